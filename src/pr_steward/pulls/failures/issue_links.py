"""Finds our open issue about a pull request's failure."""

from pr_steward.ci.attempts import flakes_of
from pr_steward.ci.issues.links import of_flakes, of_the_last_break, our_issues
from pr_steward.ci.verdicts import Cause, Verdict
from pr_steward.domain.checks import Job
from pr_steward.domain.evidence import Unavailable
from pr_steward.domain.issues import BROKEN_BRANCH, FLAKY_TESTS
from pr_steward.pulls.context import DecisionContext

_KINDS = {Cause.BASE: BROKEN_BRANCH, Cause.FLAKY: FLAKY_TESTS, Cause.INFRA: FLAKY_TESTS}


def issue_about(job: Job, verdict: Verdict, context: DecisionContext) -> str:
    """Return the URL of the issue about the broken base or the flake. If the look-up fails, only the link is lost."""
    kind = _KINDS.get(verdict.cause)
    if kind not in context.settings.open_issues:
        return ""
    listed = context.evidence[our_issues(context.settings, context.snapshot.viewer)]
    issues = [] if isinstance(listed, Unavailable) else [issue for issue in listed if issue.is_open]
    if kind == FLAKY_TESTS:
        found = of_flakes(issues, flakes_of(verdict.finding))
    else:
        paths = (job.workflow_path, *(path for path, _ in verdict.diagnosis.twins or ()))
        found = [issue for issue in issues if any(f"({link})" in issue.body for link in verdict.links)]
        found += (issue for path in paths for issue in of_the_last_break(issues, path, context.pull.base))
    return found[0].url if found else ""
