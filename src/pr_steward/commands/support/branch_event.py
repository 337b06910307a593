"""The end of a run on a branch. Most are green, and those must cost next to nothing."""

from msgspec.structs import replace

from pr_steward.ci.issues.links import of_the_last_break, our_issues
from pr_steward.commands.support.events import BranchRun
from pr_steward.domain.errors import Forbidden, NotFound
from pr_steward.domain.issues import BROKEN_BRANCH
from pr_steward.domain.reports import Report
from pr_steward.engine.branch import branch_rounds, unsettled_break
from pr_steward.engine.watcher import Watcher
from pr_steward.github import issues
from pr_steward.github.repository import read_repository
from pr_steward.settings.sources import resolve


def branch_round(run: BranchRun, watcher: Watcher, *, has_a_pull: bool) -> Report | None:
    """Run the branch's round, or return None if the branch is not watched."""
    connection = watcher.connection
    given = resolve(connection.overrides, None)
    is_known_to_be_watched = bool(run.default_branch) and given.watches(run.branch, run.default_branch)
    if run.has_passed and is_known_to_be_watched and not _may_end_a_break(run, watcher):
        return None if has_a_pull else watcher.report([], note="note.green-branch")
    if has_a_pull and not is_known_to_be_watched:
        return None  # this spares each push to a pull request a read of the settings, and the sweep makes up for it

    repository = read_repository(connection.graph)
    connection.configure(repository.settings_file)
    settings, watcher.default_branch = connection.settings, repository.default_branch
    if connection.is_ours(run.path) or not settings.watches(run.branch, repository.default_branch):
        return None
    if run.has_passed and not of_the_last_break(watcher.issues(BROKEN_BRANCH), run.path, run.branch):
        return watcher.report([], note="note.green-branch")
    reports = tuple(branch_rounds(watcher, run.path, run.branch))
    return replace(watcher.report([]), branches=reports)


def _may_end_a_break(run: BranchRun, watcher: Watcher) -> bool:
    """Look at our newest issues, without the settings file. The sweep looks at all."""
    connection = watcher.connection
    if BROKEN_BRANCH not in connection.overrides.get("open_issues", (BROKEN_BRANCH,)):
        return False
    try:
        listed = issues.ours(connection.client, our_issues(resolve(connection.overrides, None), ""), pages=1)
    except (Forbidden, NotFound):
        return False
    found = of_the_last_break(listed, run.path, run.branch)
    return any(unsettled_break(issue, connection.client.now) for issue in found)
