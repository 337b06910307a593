"""The direction check: reads an issue and its project's policy, and gives the verdict."""

from pr_steward.direction.judge import judge
from pr_steward.direction.policy_reader import read_policy
from pr_steward.direction.thread_reader import read_thread
from pr_steward.direction.verdict import Policy, Verdict
from pr_steward.engine.steward import Steward
from pr_steward.github import policies
from pr_steward.github.issue_threads import read_issue
from pr_steward.github.settings_file import settings_file


def verdict_on(steward: Steward, number: int, *, human: bool) -> Verdict:
    """Raises NotFound if the number is no issue. `human` skips the policy on AI."""
    issue = read_issue(steward.graph, number)
    steward.configure(settings_file(issue.answer, steward.client))
    policy = Policy() if human else read_policy(policies.read_documents(steward.graph, issue.answer))
    return judge(issue.case, read_thread(issue.case), policy)


def policy_of(steward: Steward) -> Policy:
    listing = policies.list_folders(steward.graph)
    steward.configure(settings_file(listing, steward.client))
    return read_policy(policies.read_documents(steward.graph, listing))
