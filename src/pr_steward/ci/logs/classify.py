"""Reads why a job failed from its log, or from what GitHub noted about it."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from pr_steward.ci.logs.cause import finding_of_lines
from pr_steward.ci.logs.class_of_tests import has_a_clean_end, listed_by_id, with_tests
from pr_steward.ci.logs.diagnostics import diagnostic_list
from pr_steward.ci.logs.excerpt import Redacted
from pr_steward.ci.logs.failed_tests.from_log import logged_tests
from pr_steward.ci.logs.fingerprint import fingerprint, fingerprint_of_set
from pr_steward.ci.logs.line_matches import match_lines
from pr_steward.ci.logs.reading.blocks import blocks
from pr_steward.ci.logs.reading.jobs import by_job
from pr_steward.ci.logs.reading.lines import cleaned, read_lines, split_echo
from pr_steward.ci.logs.reading.script import script_of
from pr_steward.ci.logs.reading.steps import LoggedStep, first_failing_step
from pr_steward.ci.logs.side_effects import side_effect
from pr_steward.domain.errors import BadInput
from pr_steward.domain.findings import FailedTests, Finding
from pr_steward.settings.signatures import Signature
from pr_steward.text.redact import redact

_RUNNER_STEPS = ("set up job", "set up runner", "complete job", "complete runner")
MAX_JOBS = 1000
_MAX_NOTES = 200


def classify(chunks: Iterable[bytes], extra: Sequence[Signature] = (), secrets: Sequence[str] = ()) -> Finding:
    """Classify one job's log. It stops reading once the first failing step has ended."""
    return _of_step(first_failing_step(blocks(chunks)), extra, secrets)


def classify_jobs(
    chunks: Iterable[bytes], extra: Sequence[Signature] = (), secrets: Sequence[str] = ()
) -> dict[str, Finding]:
    """Classify each failed job in a log, by name. If none shows that it failed, the last one stands for the log."""
    findings: dict[str, Finding] = {}
    name, step = "", LoggedStep()
    for number, (name, job) in enumerate(by_job(blocks(chunks))):
        if number == MAX_JOBS:
            raise BadInput(f"the log has more than {MAX_JOBS} jobs. Give one job's log: gh run view --job ID --log.")
        step = first_failing_step(job)
        if not name:
            break
        if step.failed and name not in findings:
            findings[name] = _of_step(step, extra, secrets)
    return findings or {name: _of_step(step, extra, secrets)}


def classify_notes(
    annotations: Sequence[str], failed_step: str, extra: Sequence[Signature] = (), secrets: Sequence[str] = ()
) -> Finding:
    """Classify a job from its annotations, when its log is gone. `failed_step` names its first failed step, if any."""
    notes = (note.encode(errors="replace") for note in annotations[:_MAX_NOTES])
    lines = read_lines(cleaned(b"".join(blocks([b"\n".join(notes)]))))
    finding = finding_of_lines(match_lines(lines, extra), Redacted([line.text for line in lines], secrets))
    if finding.category != "unknown" or finding.fingerprint or failed_step.strip().casefold() not in _RUNNER_STEPS:
        return finding
    cause = f"The runner's own step '{failed_step.strip()}' failed."
    return Finding(
        category="infra", kind="runner", cause=cause, excerpt=finding.excerpt, fingerprint=fingerprint(cause)
    )


def _of_step(step: LoggedStep, extra: Sequence[Signature], secrets: Sequence[str]) -> Finding:
    echo, output = split_echo(cleaned(step.text.abridged))
    lines = read_lines(output)
    script = script_of(echo, lines)
    matches, texts = match_lines(lines, extra), Redacted([line.text for line in lines], secrets)
    logged = logged_tests(step.text.take_for_tests(), script, whole=step.text.has_all_tests)
    finding = finding_of_lines(matches, texts)
    if logged.failed:
        finding = with_tests(finding, logged, matches, texts, secrets)
    elif finding.deterministic and (found := diagnostic_list(matches, texts, step.text)).found:
        finding = replace(finding, tests=found, fingerprint=fingerprint_of_set(found.failed))
    elif logged.stated and finding.category == "unknown":
        finding = replace(finding, category="real", kind="test")
    closed_with = logged.stated if not logged.failed and not logged.skips_suites and has_a_clean_end(logged) else None
    tests = finding.tests or FailedTests(stated=logged.stated, complete=False, closed_with=closed_with)
    command = side_effect(script.all_commands, ran_tests=bool(logged.failed))
    return replace(
        finding,
        tests=replace(tests, retried=tuple(listed_by_id(logged.flaky, secrets).values())),
        side_effect=redact(command, secrets),
    )
