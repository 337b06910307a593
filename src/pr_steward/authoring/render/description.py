"""Renders a change summary as the Markdown of a description."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import asdict

from pr_steward.authoring.model import CheckResults, IssueReference, LocalCheck
from pr_steward.authoring.text import checkboxes
from pr_steward.authoring.text.summary import ChangeSummary
from pr_steward.authoring.text.template import reference_line
from pr_steward.domain.notes import Note
from pr_steward.render.wording import Rendered, Wording


def summary(change_summary: ChangeSummary, wording: Wording) -> str:
    more = [Note("body.more", {"count": change_summary.more})] if change_summary.more else []
    paragraphs = [change_summary.lead, _listed([*change_summary.points, *more], wording)]
    if change_summary.partly_undone:
        paragraphs.append(wording.message("body.undone"))
    return "\n\n".join(filter(None, paragraphs))


def observed(head: str, check: LocalCheck | None, results: CheckResults | None) -> list[Note]:
    """Return a note for each test result that we have seen. Checks that are still running are left out."""
    notes = []
    if check:
        facts = {"command": check.command, "head": head[:7], "counts": checkboxes.counts_in(check), "code": check.code}
        result = "failed" if check.code else "passed"
        ending = "timeout" if check.timed_out else result
        notes.append(Note(f"body.check-{ending}", facts))
    for state in ("failed", "passed"):
        if names := getattr(results, state, ()):
            notes.append(Note(f"body.ci-{state}", {"checks": names, "head": head[:7]}))
    return notes


def testing(notes: Sequence[Note], wording: Wording) -> str:
    return _listed(notes, wording) or wording.message("body.not-run")


def parts_of_a_new_one(change_summary: ChangeSummary, tested: Sequence[Note], wording: Wording) -> dict[str, str]:
    return {
        "summary": summary(change_summary, wording) + _credit(change_summary, wording),
        "breaking": _listed(change_summary.breaking, wording),
        "testing": testing(tested, wording),
    }


def sections(change_summary: ChangeSummary, references: Sequence[IssueReference], tested: str, wording: Wording) -> str:
    """Render each section that is not empty, under its heading."""
    issues = "\n".join(_with_title(reference, wording) for reference in references)
    texts = {
        "summary": "\n\n".join(filter(None, (summary(change_summary, wording), issues))),
        "look-first": _listed(_pointers(change_summary), wording),
        "breaking": _listed(change_summary.breaking, wording),
        "migrations": _listed(change_summary.migrations, wording),
        "risks": _listed(change_summary.risks, wording),
        "testing": tested,
    }
    headed = (f"## {wording.message(f'heading.{name}')}\n\n{text}" for name, text in texts.items() if text)
    return "\n\n".join(headed) + _credit(change_summary, wording)


def _credit(change_summary: ChangeSummary, wording: Wording) -> str:
    return f"\n\n{wording.message('body.by-model')}" if change_summary.by_model else ""


def _with_title(reference: IssueReference, wording: Wording) -> str:
    title = wording.message("body.issue-title", title=reference.title) if reference.title else ""
    return f"{reference_line(reference)} {title}".rstrip()


def _pointers(change_summary: ChangeSummary) -> Iterator[Note]:
    for file, why in change_summary.look_first.items():
        yield Note("body.pointer", asdict(file) | {"why": Rendered(why)})
    if change_summary.look_first and change_summary.skipped:
        yield Note("body.skip", {"count": change_summary.skipped})


def _listed(items: Iterable[Note | str], wording: Wording) -> str:
    texts = (item if isinstance(item, str) else wording.note(item) for item in items)
    return "\n".join("- " + re.sub(r"\n(?=.)", "\n  ", text) for text in texts)
