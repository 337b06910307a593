"""An account of a change, as the Markdown of a description."""

from collections.abc import Iterable, Iterator, Sequence

from pr_steward.compose import boxes
from pr_steward.compose.account import Account
from pr_steward.compose.template import Part, reference_line
from pr_steward.domain.changes import Note
from pr_steward.domain.work import LocalCheck, Reference, Results
from pr_steward.render.previews import said
from pr_steward.render.wording import Rendered, Wording


def summary(account: Account, wording: Wording) -> str:
    if len(account.points) == 1 and not account.more:
        return account.points[0]
    more = [Note("body.more", {"count": account.more})] if account.more else []
    return _listed([*account.points, *more], wording)


def observed(head: str, check: LocalCheck | None, results: Results | None) -> list[Note]:
    """Only what has a result. Checks that are still running have none."""
    notes = []
    if check:
        facts = {"command": check.command, "head": head[:7], "counts": boxes.counts_in(check), "code": check.code}
        notes.append(
            Note("body.check-" + ("timeout" if check.timed_out else "failed" if check.code else "passed"), facts)
        )
    for state in ("failed", "passed"):
        if names := getattr(results, state, ()):
            notes.append(Note(f"body.ci-{state}", {"checks": names, "head": head[:7]}))
    return notes


def testing(notes: Sequence[Note], wording: Wording) -> str:
    return _listed(notes, wording) or wording.message("body.not-run")


def parts_of_a_new_one(account: Account, tested: Sequence[Note], wording: Wording) -> dict[str, Part]:
    return {
        "summary": Part(wording.message("heading.summary"), summary(account, wording)),
        "breaking": Part(wording.message("heading.breaking"), _listed(account.breaking, wording)),
        "testing": Part(wording.message("heading.testing"), testing(tested, wording)),
    }


def sections(account: Account, references: Sequence[Reference], tested: str, wording: Wording) -> str:
    """Each under its heading, and only those that have something to say."""
    issues = "\n".join(_with_title(reference, wording) for reference in references)
    texts = {
        "summary": "\n\n".join(filter(None, (summary(account, wording), issues))),
        "look-first": _listed(_pointers(account), wording),
        "breaking": _listed(account.breaking, wording),
        "migrations": _listed(account.migrations, wording),
        "risks": _listed(account.risks, wording),
        "testing": tested,
    }
    return "\n\n".join(f"## {wording.message(f'heading.{name}')}\n\n{text}" for name, text in texts.items() if text)


def _with_title(reference: Reference, wording: Wording) -> str:
    title = wording.message("body.issue-title", title=reference.title) if reference.title else ""
    return f"{reference_line(reference)} {title}".rstrip()


def _pointers(account: Account) -> Iterator[Note]:
    for pointer in account.look_first:
        file = pointer.file
        yield Note(
            "body.pointer",
            {"path": file.path, "status": file.status, "lines": file.lines, "why": Rendered(pointer.why)},
        )
    if account.look_first and account.skipped:
        yield Note("body.skip", {"count": account.skipped})


def _listed(items: Iterable[Note | str], wording: Wording) -> str:
    texts = (item if isinstance(item, str) else said(wording, item) for item in items)
    return "\n".join("- " + text.replace("\n", "\n  ") for text in texts)
