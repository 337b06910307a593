"""Finds the issue of ours that is about a failure."""

import re
from collections.abc import Iterable

from pr_steward.ci.issues.flaky import failures_in
from pr_steward.ci.needs import OurIssues
from pr_steward.domain.effects import digest
from pr_steward.domain.findings import FailedTest
from pr_steward.domain.issues import Issue
from pr_steward.settings.table import Settings

_BREAK = re.compile(r"^<!-- pr-steward:broken-branch (\w+) ([0-9]{1,20}) -->\r?$", re.MULTILINE)


def our_issues(settings: Settings, viewer: str) -> OurIssues:
    return OurIssues(tuple(sorted({*settings.state_author, viewer} - {""})))


def break_line(path: str, branch: str, first_run: int) -> str:
    """Return the hidden line that names a break."""
    return f"<!-- pr-steward:broken-branch {digest(path, branch)} {first_run} -->"


def of_the_last_break(issues: Iterable[Issue], path: str, branch: str) -> list[Issue]:
    """Return the issues about the workflow's last break on the branch, oldest first. More than one is a duplicate."""
    lines = ((_BREAK.search(issue.body), issue) for issue in issues)
    found = [(int(line[2]), issue) for line, issue in lines if line and line[1] == digest(path, branch)]
    last = max((first_run for first_run, _ in found), default=0)
    return sorted((issue for first_run, issue in found if first_run == last), key=lambda issue: issue.number)


def of_flakes(issues: Iterable[Issue], failures: Iterable[FailedTest]) -> list[Issue]:
    """Return the issues about any of these failures, oldest first."""
    keys = {failure.key for failure in failures}
    found = (issue for issue in issues if any(failure.key in keys for failure in failures_in(issue.body)))
    return sorted(found, key=lambda issue: issue.number)
