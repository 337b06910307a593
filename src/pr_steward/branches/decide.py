"""Decides on one workflow of a watched branch. It uses no network, environment or clock."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pr_steward.branches import breaks
from pr_steward.branches.runs import Judged, branch_policy, judge_run
from pr_steward.ci.issues.inputs import IssueInputs
from pr_steward.domain.checks import CheckState, Run
from pr_steward.domain.decision_ids import DecisionId, Trait
from pr_steward.domain.decisions import Decision, Plan, grouped, ranked, unread_checks
from pr_steward.domain.effects import Notify
from pr_steward.domain.evidence import Evidence, LookupFailed
from pr_steward.domain.issues import Break
from pr_steward.domain.state import Cache


def decide(
    listed: Sequence[Run], inputs: IssueInputs, evidence: Evidence, *, may_rerun: bool = True, may_probe: bool = True
) -> Plan:
    """`listed` are the workflow's runs on the branch, newest first."""
    state = inputs.state
    known = state.issue if isinstance(state.issue, Break) else None
    runs = [run for run in listed if run.is_of_its_branch and run.state.finished]
    if not runs:
        return Plan((), state, read_only=True)
    decisions: list[Decision] = []
    if known is None or known.seen != (runs[0].id, runs[0].attempt):
        policy = branch_policy(inputs.settings, may_probe=may_probe)
        try:
            judged = {
                run: judge_run(run, inputs, policy, evidence, is_newest=run == listed[0])
                for run in _to_judge(runs, known, inputs)
            }
            known = _brought_up_to_date(known, judged, runs, inputs, evidence) if inputs.may_open else None
        except LookupFailed as failed:
            return unread_plan(runs[0], failed, inputs)
        decisions = grouped(each for result in judged.values() for each in result.decisions)
        diagnoses = {key: each for result in judged.values() for key, each in result.diagnoses.items()}
        is_open = not all(map(_is_settled, judged.values()))
        state = replace(state, cache=Cache(diagnoses=diagnoses if is_open else {}))
    if not may_rerun:
        limit = inputs.settings.max_actions_per_run
        decisions = [each.held(DecisionId.HOLD_CAP_RUN, limit=limit) if each.effect else each for each in decisions]
    decisions = [each.with_facts(on_branch=True) for each in decisions]
    if known:
        state = replace(state, head=str(known.first_run), issue=known)
        decisions += _about_the_break(known, inputs)
    return Plan(ranked(decisions), state)


def unread_plan(run: Run, failed: LookupFailed, inputs: IssueInputs) -> Plan:
    """Say that a look-up has failed, and write nothing."""
    failed.topic = failed.topic or "runs"
    return Plan((unread_checks((run.workflow,), failed),), inputs.state, read_only=True)


def _to_judge(runs: Sequence[Run], known: Break | None, inputs: IssueInputs) -> list[Run]:
    """Return the newest run if it failed. For an issue, a push does not hide a nightly failure, or the reverse."""
    results = [run for run in runs if run == runs[0] or run.state in (CheckState.PASSED, CheckState.FAILED)]
    last_of_its_event = {run.event: run for run in reversed(results) if run.state is not CheckState.CANCELLED}
    wanted = {runs[0], *last_of_its_event.values()} if inputs.may_open else {runs[0]}
    # GitHub calls a run cancelled if a job hit its time limit or lost its runner.
    troubled = (run for run in wanted if run.state in (CheckState.FAILED, CheckState.CANCELLED))
    unseen = (run for run in troubled if known is None or (run.id, run.attempt) > known.seen)
    return sorted(unseen, key=lambda run: run.id)


def _is_settled(judged: Judged) -> bool:
    return not any(each.is_pending or each.implies(Trait.IN_FLIGHT) for each in judged.decisions)


def _brought_up_to_date(
    known: Break | None, judged: dict[Run, Judged], runs: Sequence[Run], inputs: IssueInputs, evidence: Evidence
) -> Break | None:
    is_closed, settings = inputs.issue is not None and not inputs.issue.is_open, inputs.settings
    failing = {job.name: job for job in (known.jobs if known else ())}
    fresh = {job.name: job for run, result in judged.items() for job in breaks.broken_jobs(run, result)}
    # An issue that a person has closed takes on no other job's failure.
    failing |= {name: job for name, job in fresh.items() if name in failing or not (is_closed and failing)}
    passes = {name: breaks.later_pass(job, runs, evidence) for name, job in failing.items()}
    jobs = tuple(job for name, job in failing.items() if not passes[name])
    if jobs and not (known and known.jobs):
        known = replace(breaks.new_break(jobs[0], runs, evidence, reads_logs=settings.read_logs), reopens=is_closed)
    elif known is None or not known.jobs:
        return known
    elif jobs and jobs[0].name != known.jobs[0].name and any(run.id == jobs[0].run_id for run in runs):
        # The range was that of a job which passes again.
        traced = breaks.new_break(jobs[0], runs, evidence, reads_logs=settings.read_logs)
        if traced.first_url != known.first_url:
            known = replace(traced, first_run=known.first_run, reopens=known.reopens)

    for result in judged.values():
        known = breaks.with_its_culprit(known, result, runs, evidence)
    last_pass = max(filter(None, passes.values()), key=lambda run: run.id, default=None)
    is_settled = all(map(_is_settled, judged.values()))
    return replace(
        known,
        jobs=jobs,
        seen=(runs[0].id, runs[0].attempt) if is_settled else known.seen,
        fixed_url=last_pass.url if last_pass and not jobs else "",
    )


def _about_the_break(known: Break, inputs: IssueInputs) -> Iterator[Decision]:
    decision_id = DecisionId.BRANCH_BROKEN if known.jobs else DecisionId.BRANCH_FIXED
    first = known.jobs[0] if known.jobs else None
    facts = {
        "workflow": known.workflow,
        "branch": known.branch,
        "since": known.since,
        "url": known.first_url if first else known.fixed_url,
        "issue": inputs.issue.url if inputs.issue else "",
        "links": {job.name: job.url for job in known.jobs},
        **({"test": first.test, "other_tests": first.other_tests, "error": first.error} if first else {}),
    }
    status = Decision(decision_id, tuple(job.name for job in known.jobs if job.name), facts)
    yield status

    occasion = str(known.first_run)
    if known.reopens or not known.jobs:
        yield from inputs.set_state(occasion, is_open=bool(known.jobs))
    event = decision_id.replace(".", "-")
    if event not in inputs.settings.notify_on:
        return
    for channel in inputs.settings.channels:
        effect = Notify(event, "", occasion, channel)
        if inputs.state.may_try(effect, inputs.now) and channel not in inputs.paused_channels:
            about = {"event": event, "reason": "", "channel": channel, "about": (status,)}
            yield Decision(DecisionId.NOTICE_SEND, (), about, effect)
