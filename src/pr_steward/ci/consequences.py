"""Tells the jobs that failed only because another one did."""

import re
from collections.abc import Iterable

from pr_steward.ci.graph.graph import JobGraph
from pr_steward.domain.checks import CheckState, Job
from pr_steward.domain.diagnosis import Role
from pr_steward.domain.findings import FailedTest, Finding

_LACKS_AN_INPUT = re.compile(
    r"not ?found|no such|enoent|missing|empty|does not exist|cannot (?:find|open)|(?:could not|failed to) (?:find|open)"
    r"|\bno (?:\w+ ){0,3}(?:found|files?|data|reports?|results?|artifacts?)\b|\b(?:jobs?|shards?|checks?|tests?)\b",
    re.IGNORECASE,
)
_IS_BROKEN = re.compile(r"command not found|ModuleNotFoundError|segmentation fault", re.IGNORECASE)


def role_in_its_run(job: Job, graph: JobGraph) -> Role:
    """Return the job's role. The workflow file is read only if another job of the run went wrong."""
    return graph.position_of(job).role if graph.unsuccessful_siblings(job) else Role.WORKS


def is_a_consequence(role: Role, finding: Finding, failed_before: Iterable[FailedTest] = ()) -> bool:
    """Whether a job in this role has no failure of its own. One that merges reports repeats what `failed_before`."""
    if role is Role.MAY_SUM_UP:
        return finding.category == "unknown"
    if role is not Role.FOLLOWS:
        return role is Role.SUMS_UP
    if finding.has_tests:
        earlier = {failure.name_key for failure in failed_before}
        return bool(finding.failures) and all(failure.name_key in earlier for failure in finding.failures)
    if _IS_BROKEN.search(finding.cause):
        return False
    if finding.kind in ("runtime", "audit"):
        return _LACKS_AN_INPUT.search(finding.cause) is not None
    return not (finding.category == "infra" or finding.deterministic or finding.needs_a_person)


def may_be_a_gate(finding: Finding) -> bool:
    """Whether the log leaves it open that the job only watched other checks."""
    return not (finding.has_a_list or finding.deterministic or finding.needs_a_person)


def watched_by(gate: Job, graph: JobGraph) -> list[Job]:
    """Return the checks that a gate may have waited for. Two gates do not wait for each other."""

    def is_a_gate(job: Job) -> bool:
        return job.state in (CheckState.FAILED, CheckState.RESTARTING) and graph.position_of(job).role is Role.WATCHES

    return [other for other in graph.jobs if other != gate and not is_a_gate(other)]
