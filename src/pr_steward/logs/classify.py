"""Reads why a job failed from its log, or from what GitHub noted about it."""

from collections.abc import Iterable, Sequence

from pr_steward.domain.findings import Finding
from pr_steward.domain.signatures import Signature
from pr_steward.logs.blocks import blocks
from pr_steward.logs.clues import Clue, find_clues, with_trait
from pr_steward.logs.identity import fingerprint, named_paths
from pr_steward.logs.lines import Line, read_lines
from pr_steward.logs.quoting import MAX_EXCERPT_LINES, clipped, excerpt
from pr_steward.logs.redact import redact
from pr_steward.logs.steps import first_failing_step
from pr_steward.logs.verdict import Verdict, weigh

_RUNNER_STEPS = ("set up job", "set up runner", "complete job", "complete runner")
_MAX_NOTES = 200
_MAX_NAMING_LINES = 200
_LINES_TO_LOCATION = 2


def classify(chunks: Iterable[bytes], extra: Sequence[Signature] = (), secrets: Sequence[str] = ()) -> Finding:
    """Takes no more chunks once the first failing step has ended."""
    return _judged(read_lines(first_failing_step(blocks(chunks))), extra, secrets)


def classify_notes(
    annotations: Sequence[str], failed_step: str, extra: Sequence[Signature] = (), secrets: Sequence[str] = ()
) -> Finding:
    """For when the log is gone. `failed_step` is the name of the first step that failed, or empty."""
    notes = (note.encode(errors="replace") for note in annotations[:_MAX_NOTES])
    finding = _judged(read_lines(b"".join(blocks([b"\n".join(notes)]))), extra, secrets)
    if finding.category != "unknown" or finding.fingerprint or failed_step.strip().casefold() not in _RUNNER_STEPS:
        return finding
    cause = f"The runner's own step '{failed_step.strip()}' failed."
    return Finding(
        category="infra", kind="runner", cause=cause, excerpt=finding.excerpt, fingerprint=fingerprint(cause)
    )


def _judged(lines: Sequence[Line], extra: Sequence[Signature], secrets: Sequence[str]) -> Finding:
    clues = find_clues(lines, extra)
    verdict = weigh(clues)
    if verdict is None:
        return Finding()
    texts = redact("\n".join(line.text for line in lines), secrets).split("\n")
    shown = _fullest(verdict, clues, texts)
    return Finding(
        category=verdict.category,
        kind=verdict.kind,
        cause=clipped(texts[shown].strip()),
        excerpt=excerpt(texts[: verdict.index + MAX_EXCERPT_LINES], verdict.index),
        fingerprint="" if verdict.generic else fingerprint(texts[shown], *_context(verdict, texts)),
        paths=() if verdict.generic or verdict.category == "infra" else named_paths(_naming(verdict, clues, texts)),
    )


def _fullest(verdict: Verdict, clues: Sequence[Clue], texts: Sequence[str]) -> int:
    """Some lines only announce the next one, and pytest repeats an error beside the test's name."""
    clue = next(clue for clue in clues if clue.index == verdict.index)
    if "announces" in clue.traits and clue.index + 1 < len(texts):
        return clue.index + 1
    message = f" - {clue.text.removeprefix('E ').strip()}"
    return next((recap.index for recap in with_trait(clues, "recap") if recap.text.endswith(message)), clue.index)


def _context(verdict: Verdict, texts: Sequence[str]) -> Sequence[str]:
    """What tells two failures with one bland message apart: the test's name, or else the file."""
    if verdict.heading is not None:
        return [texts[verdict.heading]]
    if verdict.category == "infra" or named_paths([texts[verdict.index]]):
        return []
    reach = MAX_EXCERPT_LINES if verdict.kind == "test" else _LINES_TO_LOCATION
    return named_paths(texts[verdict.index : verdict.index + reach + 1])[:1]


def _naming(verdict: Verdict, clues: Sequence[Clue], texts: Sequence[str]) -> list[str]:
    """The lines that may name the failure's files, nearest first."""
    near = range(verdict.index - _LINES_TO_LOCATION, verdict.index + MAX_EXCERPT_LINES)
    around = [
        clue.index
        for clue in clues
        if clue.index in near and clue.kind not in ("passed", "generic", "advice") and "warning" not in clue.traits
    ]
    others = [clue.index for clue in clues if clue.role in ("heading", "certain")]
    return [texts[index] for index in [verdict.index, *around, *others[:_MAX_NAMING_LINES]]]
