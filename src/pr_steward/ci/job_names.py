"""What a job's name says about it. The API shows neither a matrix, nor `needs`, nor what a job does."""

import re
from datetime import timedelta
from typing import Literal

from pr_steward.domain.checks import Job

_MATRIX_VALUES = re.compile(r"\(.*|\d+|ubuntu|linux|windows|macos|latest|\barm|\bx(?=\d)|[\W_]", re.IGNORECASE)
_AGGREGATE_NAME = re.compile(
    r"\b(gate|gatekeeper|alls?[ -]?(green|checks|jobs|tests|passed|good|done|ok|required)|required[ -](checks|jobs)"
    r"|ci[ -]?(ok|done|status|results?|success|passe[ds]|complete|required))\b"
    r"|^(required|conclusion|summary|status|results?|success)$"
)
_QUICK = timedelta(seconds=45)
_OUTWARD = re.compile(
    r"\b(deploy(?:s|ment|ing)?|publish(?:ing)?|apply|migrate|migrations?|destroy|rollout|promote|upload to)\b|^push$"
)
_DESTINATION = re.compile(r"(?<=\bto )test\b|\btest(?= (?:env\w*|server|cluster|site|py ?pi)\b)")
_RELEASE = re.compile(r"^(?:\w+ )?release(?: (?:to|on|please)\b.*)?$")
# With one of these, a name is about a deployment without making one: "test deploy script", "publish coverage".
_HARMLESS = re.compile(
    r"\b(?:tests?|testing|checks?|lint|validate|verify|dry|plan|e2e|specs?|coverage|reports?|results?|format\w*)\b"
)
_BUILDS = re.compile(r"\b(?:build|compile|debug)\b")
_BETWEEN_CLAUSES = re.compile(r"\band\b|\bthen\b|[&+/,]")
_AGREEMENT = re.compile(r"(?<![a-z])(?:easy)?cla(?![a-z])|contributor.licen[cs]e", re.IGNORECASE)


def matrix_of(name: str) -> str:
    """Return the name without what differs between the shards and legs of a matrix."""
    return _MATRIX_VALUES.sub("", name)


def may_share_tests(one: Job, other: Job) -> bool:
    """Whether two jobs may be shards with names of their own, such as `test-api` and `test-web`."""
    return _words(one.name).split()[:1] == _words(other.name).split()[:1]


def changes_the_outside(job: Job) -> bool:
    """Whether its name, or else its workflow's, says that the job deploys, publishes, applies or migrates."""
    name = _words(job.name)
    if _has_an_outward_clause(name):
        return True
    says_what_it_does = _HARMLESS.search(name) or _BUILDS.search(name)
    workflow = _words(job.run.workflow) if job.run and not says_what_it_does else ""
    return bool(_OUTWARD.match(workflow)) and _has_an_outward_clause(workflow)


def checks_an_agreement(check: Job) -> bool:
    return _AGREEMENT.search(check.name) is not None


def is_aggregate_job(job: Job, siblings: list[Job]) -> Literal["sure", "likely"] | None:
    """Guess whether the job only sums up the other jobs of its run. The API does not show `needs`.

    `sure`: it has such a name, and started after another job failed. `likely`: its log must decide.
    """
    wrong = [other for other in siblings if other != job and other.state.finished and not other.state.passing]
    causes = [other for other in wrong if not has_an_aggregate_name(other.name)]
    if not any(other.changed_at <= job.changed_at for other in causes):
        return None
    if has_an_aggregate_name(job.name):
        return "sure" if any(other.changed_at <= job.started_at for other in causes) else "likely"
    came_last = all(other.started_at < job.started_at and other.changed_at <= job.started_at for other in causes)
    return "likely" if came_last and job.changed_at - job.started_at <= _QUICK else None


def has_an_aggregate_name(name: str) -> bool:
    return bool(_AGGREGATE_NAME.search(name.partition("(")[0].strip().casefold().replace("_", "-")))


def _words(name: str) -> str:
    """Return the name in lower case, with spaces between its words and without its matrix values."""
    return (
        re.sub(r"[-_:.\s]+", " ", re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", name.partition("(")[0])).strip().casefold()
    )


def _has_an_outward_clause(name: str) -> bool:
    clauses = (
        clause.strip() for clause in _BETWEEN_CLAUSES.split(_DESTINATION.sub("", name)) if not _HARMLESS.search(clause)
    )
    return any(_OUTWARD.search(each) or (_RELEASE.match(each) and not _BUILDS.search(each)) for each in clauses)
