"""What the name of a job or a step says about it."""

import re

from pr_steward.domain.checks import Job
from pr_steward.domain.findings import Finding

_MATRIX_VALUES = re.compile(r"\(.*|\d+|ubuntu|linux|windows|macos|latest|\barm|\bx(?=\d)|[\W_]", re.IGNORECASE)
_AGGREGATE_NAME = re.compile(
    r"\b(gate|gatekeeper|alls?[ -]?(green|checks|jobs|tests|passed|good|done|ok|required)|required[ -](checks|jobs)"
    r"|ci[ -]?(ok|done|status|results?|success|passe[ds]|complete|required))\b"
    r"|^(required|conclusion|summary|status|results?|success)$"
)
_OUTWARD = re.compile(
    r"\b(deploy(?:s|ment|ing)?|publish(?:ing)?|apply|migrate|migrations?|destroy|rollout|promote|upload to)\b|^push$"
)
_DESTINATION = re.compile(r"(?<=\bto )test\b|\btest(?= (?:env\w*|server|cluster|site|py ?pi)\b)")
_RELEASE = re.compile(r"^(?:\w+ )?release(?: (?:to|on|please)\b.*)?$")
# With one of these, a name is about a deployment without making one: "test deploy script", "publish coverage".
_HARMLESS = re.compile(
    r"\b(?:tests?|testing|checks?|lint|validate|verify|dry|plan|e2e|specs?|coverage|reports?|results?|format\w*"
    r"|runners?)\b"
)
_BUILDS = re.compile(r"\b(?:build|compile|debug)\b")
_BETWEEN_CLAUSES = re.compile(r"\band\b|\bthen\b|[&+/,]")
_DEPLOYING_STEP = re.compile(r"deploy\b|publish\b|promote\b|roll ?out\b|(?:release|ship|migrate) (?:to |prod|stag)")
_ABOUT_PROSE = re.compile(r"doc|lint|spell|typo|link|markdown|format|prettier|commit|change ?log|site|book|vale|style")
_FOR_A_PERSON = {
    "agreement": re.compile(r"(?<![a-z])(?:easy)?cla(?![a-z])|contributor.licen[cs]e"),
    "title": re.compile(r"\b(?:pr|pull request) title\b|\bsemantic (?:pr|pull request)\b"),
    "label": re.compile(r"\b(?:check|required?|enforce|verify) (?:pr )?labels?\b|\blabels? check"),
}


def matrix_of(name: str) -> str:
    """Return the name without what differs between the shards and legs of a matrix."""
    return _MATRIX_VALUES.sub("", name)


def may_share_tests(one: str, other: str) -> bool:
    """Whether two jobs may be shards with names of their own, such as `test-api` and `test-web`."""
    return _words(one).split()[:1] == _words(other).split()[:1]


def changes_the_outside(job: Job) -> bool:
    """Whether its name, or else its workflow's, says that the job deploys, publishes, applies or migrates."""
    name = _words(job.name)
    if _has_an_outward_clause(name):
        return True
    workflow = _words(job.run.workflow) if job.run and not only_tests_or_builds(job) else ""
    return bool(_OUTWARD.match(workflow)) and _has_an_outward_clause(workflow)


def only_tests_or_builds(job: Job) -> bool:
    name = _words(job.name)
    return bool(_HARMLESS.search(name) or _BUILDS.search(name))


def says_it_deploys(step_name: str) -> bool:
    """Whether a step's name starts with such a verb. Steps also apply patches, and migrate a test's database."""
    return any(map(_DEPLOYING_STEP.match, _clauses(_words(step_name))))


def may_check_prose(job: Job) -> bool:
    return _ABOUT_PROSE.search(_words(job.label)) is not None


def reason_for_a_person(job: Job, finding: Finding) -> str:
    """Return the kind of failure if only a person can clear it. Such a check often says nothing at all."""
    if finding.needs_a_person:
        return finding.kind
    by_name = (kind for kind, name in _FOR_A_PERSON.items() if name.search(_words(job.name)))
    return next(by_name, "") if finding.category == "unknown" else ""


def has_an_aggregate_name(name: str) -> bool:
    return bool(_AGGREGATE_NAME.search(name.partition("(")[0].strip().casefold().replace("_", "-")))


def _words(name: str) -> str:
    """Return the name in lower case, with spaces between its words and without its matrix values."""
    split_at_capitals = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", name.partition("(")[0])
    return re.sub(r"[-_:.\s]+", " ", split_at_capitals).strip().casefold()


def _clauses(words: str) -> list[str]:
    """Split a name into its clauses, without those that are harmless."""
    clauses = _BETWEEN_CLAUSES.split(_DESTINATION.sub("", words))
    return [clause.strip() for clause in clauses if not _HARMLESS.search(clause)]


def _has_an_outward_clause(name: str) -> bool:
    return any(_OUTWARD.search(each) or (_RELEASE.match(each) and not _BUILDS.search(each)) for each in _clauses(name))
