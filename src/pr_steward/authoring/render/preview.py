"""Renders a preview and a result for a terminal, a job summary and JSON."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import asdict

from pr_steward.authoring.model import Preview, Submission, WriteResult
from pr_steward.domain.notes import Note
from pr_steward.render.escape import inert_for_runner
from pr_steward.render.wording import ENGLISH, Messages, Rendered, Wording
from pr_steward.text.sanitize import CONTROL, fenced

_RULE = "-" * 72
_DONE = {"edit": "updated", "update": "updated", "open": "created", "recreate": "created"}


def preview_for_terminal(preview: Preview, messages: Messages) -> str:
    return inert_for_runner(
        "\n".join(_preview(preview, messages.plain, lambda text: f"{_RULE}\n{text}\n{_RULE}")) + "\n"
    )


def for_terminal(outcome: WriteResult, messages: Messages, restore: str) -> str:
    """Render the result. An error is left out, since that goes to standard error."""
    shown = preview_for_terminal(outcome.preview, messages) + "\n" if outcome.preview else ""
    lines = [*_ending(outcome, messages.plain)]
    lines += [f"{messages.plain.message('write.restore')}\n  {restore}"] if restore else []
    return shown + inert_for_runner("".join(f"{line}\n" for line in lines))


def for_job_summary(outcome: WriteResult, messages: Messages, restore: str) -> str:
    wording = messages.markdown
    parts = [f"## PR Steward: {outcome.result}"]
    parts += ["\n".join(_preview(outcome.preview, wording, fenced))] if outcome.preview else []
    parts += [fenced(failure_line(outcome))] if outcome.kind else []
    parts += _ending(outcome, wording, in_a_workflow=True)
    if restore and outcome.change:
        parts += [wording.message("write.restore"), fenced(restore)]
        parts += [wording.message("write.previous"), fenced(_visible(outcome.change.old_body))]
    return "\n\n".join(parts) + "\n"


def failure_line(outcome: WriteResult) -> str:
    done = f" Already done, and left as it is: {', '.join(outcome.done)}." if outcome.done else ""
    link = f" See {outcome.link}" if outcome.link and outcome.link not in outcome.cause else ""
    return f"{outcome.result} ({outcome.kind}): {outcome.cause}{done}{link}"


def document(outcome: WriteResult, restore: str) -> dict[str, Any]:
    preview, pull = outcome.preview, outcome.pull
    change = preview.change if preview else outcome.change
    notes = (*(preview.notes if preview else ()), *outcome.notes)
    known = preview.prerequisites if preview else {}
    return {
        "result": outcome.result,
        "confirm": outcome.token or None,
        "class": outcome.kind or None,
        "cause": outcome.cause or None,
        "number": pull.number if pull else None,
        "url": outcome.link or None,
        "action": _DONE[change.action] if change and outcome.result == "success" else None,
        "preview": _wanted(preview.change) if preview else None,
        "prerequisites": {name: ENGLISH.plain.note(note) for name, note in known.items()} or None,
        "notes": [{"id": note.id, "message": ENGLISH.plain.note(note)} for note in notes],
        "seen": asdict(pull) if pull else None,
        "done": outcome.done,
        "previous_body": change.old_body if change and outcome.kept else None,
        "restore": restore or None,
        "checks": {"state": outcome.checks.state, **asdict(outcome.checks)} if outcome.checks else None,
    }


def _wanted(change: Submission) -> dict[str, Any]:
    fields = asdict(change)
    return fields | (asdict(proposal) if (proposal := fields.pop("proposal")) else {})


def _preview(preview: Preview, wording: Wording, framed: Callable[[str], str]) -> Iterator[str]:
    change, proposal = preview.change, preview.change.proposal
    yield wording.message("preview.opening")
    yield ""
    yield from (f"- {wording.note(step)}" for step in _steps(change))
    if proposal:
        yield f"\n{wording.message('preview.title')}\n{framed(_visible(proposal.title))}"
    yield f"\n{wording.message('preview.body')}\n{framed(_visible(change.body))}"
    if lost := _lost_lines(change):
        yield f"\n{wording.message('preview.replaced')}\n{framed(_visible(lost))}"
    if preview.prerequisites:
        yield f"\n{wording.message('preview.prerequisites')}\n"
        yield from (f"- {wording.note(note)}" for note in preview.prerequisites.values())
    if preview.notes:
        yield f"\n{wording.message('preview.notes')}\n"
        yield from (f"- {wording.note(note)}" for note in preview.notes)


def _steps(change: Submission) -> Iterator[Note]:
    facts = _wanted(change) | {"head": change.head[:7], "name": Rendered(f"#{change.number}")}
    if facts.get("merge"):
        yield Note("step.merge", facts | {"merge": facts["merge"][:7]})
    if facts.get("pushes"):
        yield Note("step.push", facts)
    if change.action == "recreate":
        yield Note("step.close", facts)
    yield Note("step.open" if change.action == "recreate" else f"step.{change.action}", facts)
    if facts.get("label"):
        yield Note("step.label", facts)


def _ending(outcome: WriteResult, wording: Wording, *, in_a_workflow: bool = False) -> Iterator[str]:
    if outcome.token:
        yield wording.message("preview.workflow" if in_a_workflow else "preview.token", token=outcome.token)
    if outcome.result == "success" and outcome.change and outcome.pull:
        name = Rendered(f"#{outcome.pull.number}")
        done = wording.message(f"write.{_DONE[outcome.change.action]}", name=name, draft=outcome.pull.draft)
        yield f"{done} {_visible(outcome.link)}"
    yield from (wording.note(note) for note in outcome.notes)
    if outcome.result == "no-op" and outcome.link:
        yield _visible(outcome.link)


def _lost_lines(change: Submission) -> str:
    old = change.old_body.splitlines()
    new = change.body.splitlines()
    if change.old_body in change.body:
        return ""
    kept = set(new)
    return "\n".join(line for line in old if line.strip() and line not in kept)


def _visible(text: str) -> str:
    """Show control characters as escapes, so that they cannot steer a terminal or hide text from the reader."""
    return CONTROL.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))
