"""Runs a fix round in a local watch, and reads the results that `propose` and `apply` need from a round."""

from collections.abc import Iterable, Mapping
from datetime import datetime

from msgspec.structs import replace

from pr_steward.domain.decision_ids import DecisionId, Trait
from pr_steward.domain.decisions import Decision, Plan, with_id
from pr_steward.domain.effects import PublishFix
from pr_steward.domain.errors import BadInput, RunStopped, StewardError
from pr_steward.domain.fixes import FixTask
from pr_steward.domain.reports import PullReport, Report, RoundFailure
from pr_steward.domain.state import Outcome
from pr_steward.engine.pull_request import PullSubject
from pr_steward.engine.sweep import stopped, watch
from pr_steward.engine.watcher import Watcher
from pr_steward.pulls.options import RoundRequest


def task_in(plan: Plan) -> FixTask | None:
    return next((decision.facts["payload"] for decision in with_id(plan.decisions, DecisionId.FIX_WANTED)), None)


def obstacle_in(decisions: Iterable[Decision]) -> Decision | None:
    """Return the decision that says why `propose` or `apply` could not do its work, if there is one."""

    def is_one(decision: Decision) -> bool:
        held = decision.id.topic == "hold" and decision.facts.get("action") == "publish"
        return held or decision.implies(Trait.BLOCKS_FIX)

    return next(filter(is_one, decisions), None)


def published_in(report: PullReport) -> PublishFix | None:
    """Return the fix that the round published, or in a dry run would have."""
    done = (action.decision.effect for action in report.actions if action.outcome in (Outcome.DONE, None))
    return next((effect for effect in done if isinstance(effect, PublishFix)), None)


def plan_fix(watcher: Watcher, number: int) -> Plan:
    return PullSubject(watcher, number, RoundRequest(wants_task=True)).plan_only()


def watch_and_fix(
    watcher: Watcher, number: int, environ: Mapping[str, str], live_since: datetime | None = None
) -> Report:
    """Run one round. If that starts a fix round, run the agent and then a second round that publishes its work."""
    first = watch(watcher, [number], live_since=live_since)
    if not any(pull.starts_a_fix for pull in first.pulls):
        return first
    from pr_steward.agent.propose import propose

    try:
        if (task := task_in(plan_fix(watcher, number))) is None:
            return first
        proposal = propose(task, watcher.connection, environ)
    except BadInput:
        raise
    except RunStopped as stop:
        return stopped(first, stop)
    except StewardError as error:
        return replace(first, pulls=(replace(first.pulls[0], failure=RoundFailure("propose", str(error))),))
    watcher.next_poll()
    second = watch(watcher, [number], proposal=proposal, live_since=live_since)
    whole = first.followed_by(second)
    published = published_in(whole.pulls[0])
    remarks: tuple[str, ...] = ()
    if published and published.sends_request and not (second.dry_run or watcher.connection.in_actions):
        remarks = (watcher.connection.messages.plain.message("watch.behind", branch=task.pull.head_branch),)
    return replace(whole, remarks=remarks)
