"""Takes a job's failing tests from the JUnit reports that its run uploaded. An artifact does not name its job."""

import re
from collections.abc import Sequence
from datetime import timedelta

from msgspec.structs import replace

from pr_steward.ci.logs.failed_tests.listing import finding_of_report, merged
from pr_steward.ci.needs import ReportedTests, RunArtifacts
from pr_steward.domain.checks import Artifact, Job
from pr_steward.domain.evidence import Evidence
from pr_steward.domain.findings import NO_LOG, FailedTest, FailedTests, Finding
from pr_steward.settings.patterns import Pattern, any_matches

REPORTS_PER_JOB = 5
_UPLOAD_SLACK = timedelta(minutes=1)


def with_reports(
    finding: Finding, job: Job, siblings: Sequence[Job], patterns: tuple[Pattern, ...], evidence: Evidence
) -> Finding:
    """Return the finding with the tests of the reports like `patterns`, unless the log's list is complete or longer."""
    is_about_tests = finding.category != "infra" and not finding.deterministic and not finding.needs_a_person
    if not (patterns and job.run and is_about_tests):
        return finding
    artifacts = [each for each in evidence.require(RunArtifacts(job.run.id)) if any_matches(patterns, each.name)]
    reported = _read(_uploaded_by(job, artifacts, siblings, may_guess=not finding.has_tests), evidence)
    logged = finding.tests or FailedTests()
    if not reported.found or reported.found < logged.found or (logged.found and logged.complete):
        return replace(finding, tests=replace(logged, unread_reports=reported.unread_reports))
    # A runner that stopped early or crashed writes a report all the same, so the log must show that it ended.
    complete = reported.complete and logged.closed_with == reported.found - reported.others
    shown = _as_logged(reported.failed, finding)
    found = finding_of_report(replace(reported, failed=shown, complete=complete))
    found = replace(found, side_effect=finding.side_effect)
    knows_the_cause = finding.category == "real" and finding.kind == "test"
    return replace(found, cause=finding.cause, excerpt=finding.excerpt) if knows_the_cause else found


def _as_logged(reported: Sequence[FailedTest], finding: Finding) -> tuple[FailedTest, ...]:
    """Prefer the log's own entry for a test. Drop other messages if the step may have had a secret."""
    logged = [test for test in finding.failures if test.id]
    may_hold_a_secret = finding.had_secrets or finding.kind == NO_LOG
    # Some reports leave out the file, with which the id starts in a log.
    by_name = {
        " ".join(words[start:]): test for test in logged for words in [test.name_key.split()] for start in range(8)
    }
    exact = {test.name_key: test for test in logged}
    return tuple(
        exact.get(test.name_key)
        or by_name.get(test.name_key)
        or (replace(test, message="") if may_hold_a_secret else test)
        for test in reported
    )


def _uploaded_by(job: Job, artifacts: list[Artifact], siblings: Sequence[Job], *, may_guess: bool) -> list[Artifact]:
    """Return the artifacts made since the job began whose names fit no other job better.

    One that fits another failed job equally well may hold that job's tests, so it is taken only with `may_guess`.
    """
    # A later attempt may have uploaded the same name again.
    reruns = (other.started_at for other in siblings if other.name == job.name and other.attempt > job.attempt)
    rerun_at = min(reruns, default=None)
    in_time = [each for each in artifacts if job.started_at <= each.created_at]
    if rerun_at:
        in_time = [each for each in in_time if each.created_at <= min(rerun_at, job.changed_at + _UPLOAD_SLACK)]
    siblings = [other for other in siblings if other.attempt == job.attempt]
    chosen: dict[str, Artifact] = {}
    for artifact in in_time:
        fit = _fit(artifact, job)
        others = [other for other in siblings if other.name != job.name]
        tied = any(_fit(artifact, other) == fit and other.failed for other in others)
        if all(_fit(artifact, other) <= fit for other in others) and (may_guess or not tied):
            chosen.setdefault(artifact.name, artifact)
    return list(chosen.values())


def _fit(artifact: Artifact, job: Job) -> int:
    """Count the words and numbers that both names have, such as `ubuntu` and `3.12`."""
    names = (set(re.findall(r"[a-z]+|\d+(?:\.\d+)*", _without_total(name))) for name in (artifact.name, job.name))
    return len(set.intersection(*names))


def _without_total(name: str) -> str:
    """Drop the 4 of "1/4" and "1 of 4", which every shard has."""
    return re.sub(r"(?<=\d)(?:/|[ _-]of[ _-])\d+", "", name.casefold())


def _read(artifacts: list[Artifact], evidence: Evidence) -> FailedTests:
    parts = [evidence.require(ReportedTests(artifact)) for artifact in artifacts[:REPORTS_PER_JOB]]
    return merged([FailedTests(complete=len(artifacts) <= REPORTS_PER_JOB), *parts])
