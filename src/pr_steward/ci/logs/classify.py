"""Reads why a job failed from its log, or from what GitHub noted about it."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from pr_steward.ci.logs.cause import finding_of_lines
from pr_steward.ci.logs.class_of_tests import has_a_clean_end, listed_by_id, with_tests
from pr_steward.ci.logs.commands import purposes, side_effect
from pr_steward.ci.logs.diagnostics import diagnostic_list
from pr_steward.ci.logs.excerpt import Redacted
from pr_steward.ci.logs.failed_tests.from_log import logged_tests
from pr_steward.ci.logs.fingerprint import fingerprint, fingerprint_of_set
from pr_steward.ci.logs.line_matches import match_lines
from pr_steward.ci.logs.missing_secret import lacks_a_secret
from pr_steward.ci.logs.reading.blocks import blocks
from pr_steward.ci.logs.reading.failing_step import failing_step
from pr_steward.ci.logs.reading.jobs import by_job
from pr_steward.ci.logs.reading.lines import cleaned, read_lines, split_echo
from pr_steward.ci.logs.reading.script import script_of
from pr_steward.ci.logs.reading.steps import LoggedStep, failing_steps
from pr_steward.ci.logs.reading.whole_job import WholeJob
from pr_steward.domain.checks import JobStep
from pr_steward.domain.errors import BadInput
from pr_steward.domain.findings import FailedTests, Finding
from pr_steward.settings.signatures import Signature
from pr_steward.text.redact import MASK, redact

_RUNNER_STEPS = ("set up job", "set up runner", "complete job", "complete runner")
MAX_JOBS = 1000
_MAX_NOTES = 200


def classify(chunks: Iterable[bytes], extra: Sequence[Signature] = (), secrets: Sequence[str] = ()) -> Finding:
    """Classify one job's log by its first failing step. It stops reading once that has ended."""
    job = WholeJob()
    return _of_step(next(failing_steps(job.watch(blocks(chunks)))), job, extra, secrets)


def classify_job(
    chunks: Iterable[bytes], steps: Callable[[], Sequence[JobStep]], extra: Sequence[Signature], secrets: Sequence[str]
) -> Finding:
    """Classify a job whose steps can be looked up, and note whether any of them changed the outside world."""
    job = WholeJob()
    step = failing_step(failing_steps(job.watch(blocks(chunks))), steps)
    finding = _of_step(step, job, extra, secrets)
    commands = [*job.commands(), finding.side_effect]
    return replace(finding, side_effect=redact(side_effect(commands, has_tests=finding.has_tests), secrets))


def classify_jobs(
    chunks: Iterable[bytes], extra: Sequence[Signature] = (), secrets: Sequence[str] = ()
) -> dict[str, Finding]:
    """Classify each failed job in a log, by name. If none shows that it failed, the last one stands for the log."""
    findings: dict[str, Finding] = {}
    name = ""
    step = LoggedStep()
    job = WholeJob()
    for number, (name, its_blocks) in enumerate(by_job(blocks(chunks))):
        if number == MAX_JOBS:
            raise BadInput(f"the log has more than {MAX_JOBS} jobs. Give one job's log: gh run view --job ID --log.")
        job = WholeJob()
        step = next(failing_steps(job.watch(its_blocks)))
        if not name:
            break
        if step.failed and name not in findings:
            findings[name] = _of_step(step, job, extra, secrets)
    return findings or {name: _of_step(step, job, extra, secrets)}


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


def _of_step(step: LoggedStep, job: WholeJob, extra: Sequence[Signature], secrets: Sequence[str]) -> Finding:
    echo, output = split_echo(cleaned(step.text.abridged))
    lines = read_lines(output)
    script = script_of(echo, lines)
    matches = match_lines(lines, extra)
    texts = Redacted([line.text for line in lines], secrets)
    logged = logged_tests(step.text.take_for_tests(), script, whole=step.text.has_all_tests)
    finding = finding_of_lines(matches, texts)
    if logged.failed:
        finding = with_tests(finding, logged, matches, texts, secrets)
    elif finding.deterministic and (found := diagnostic_list(matches, texts, step.text)).found:
        finding = replace(finding, tests=found, fingerprint=fingerprint_of_set(found.failed))
    elif logged.stated and finding.category == "unknown":
        finding = replace(finding, category="real", kind="test")
    closed_with = logged.stated if not logged.failed and not logged.stopped_early and has_a_clean_end(logged) else None
    tests = finding.tests or FailedTests(stated=logged.stated, complete=False, closed_with=closed_with)
    if job.lacks_secrets and lacks_a_secret(finding, echo):
        finding = replace(finding, category="real", kind="secret")
    command = side_effect(script.all_commands, has_tests=bool(logged.failed))
    return replace(
        finding,
        tests=replace(tests, retried=tuple(listed_by_id(logged.flaky, secrets).values())),
        only_reports=bool(script.all_commands) and all("shell" in kinds for kinds in purposes(script.all_commands)),
        had_secrets=any(MASK in row for row in echo) or MASK in output,
        side_effect=redact(command, secrets),
    )
