"""Finds the cause of a job's failure. The first of `RULES` that fits gives the verdict."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta

from msgspec.structs import replace

from pr_steward.ci.cancels import was_cancelled_on_purpose
from pr_steward.ci.case import Case
from pr_steward.ci.consequences import may_be_a_gate, watched_by
from pr_steward.ci.job_logs import RunEvidence
from pr_steward.ci.job_names import reason_for_a_person
from pr_steward.ci.verdicts import Cause, Change, Reason, Verdict
from pr_steward.domain.checks import Job
from pr_steward.domain.diagnosis import Role
from pr_steward.domain.evidence import LookupFailed
from pr_steward.domain.findings import NO_LOG

PENDING_FOR = timedelta(minutes=15)
QUICK = timedelta(minutes=5)
_UNKNOWN = Verdict(Cause.UNKNOWN, Reason.DEFAULT)


def judge(job: Job, change: Change, evidence: RunEvidence) -> Verdict:
    """Return the verdict. A look-up that fails ends the judging, so that no later rule takes it for an answer."""
    case = Case(job, change, evidence)
    try:
        verdict = _first_of(RULES, case)
        is_unrelated = verdict.reason is Reason.MINORITY or case.is_unrelated()
        verdict = replace(verdict, finding=case.shown_finding, is_unrelated=is_unrelated)
    except LookupFailed as failed:
        unknown = Verdict(Cause.UNKNOWN, Reason.DEFAULT, case.shown_finding, diagnosis=case.diagnosis)
        return left_open(unknown, failed, change.as_of)
    return replace(verdict, failures=case.sorted_so_far, diagnosis=case.diagnosis)


def _first_of(rules: Sequence[Callable[[Case], Verdict | None]], case: Case) -> Verdict:
    return next(filter(None, (rule(case) for rule in rules)), _UNKNOWN)


def left_open(verdict: Verdict, failed: LookupFailed, now: datetime) -> Verdict:
    """Return the verdict after a failed look-up: pending while that is likely to work, and otherwise unknown.

    Either way nothing is to come of it for `PENDING_FOR`. After that, the failure is reported with no cause.
    """
    known = verdict.diagnosis
    since = (known.pending_on == failed.topic and known.pending_since) or now
    unread = replace(failed.error, transient=now - since < PENDING_FOR)
    # That a thing is gone is an answer. And whoever takes the failure on can try the job's own log themselves.
    is_settled = unread.missing or (failed.topic == "log" and not unread.transient)
    return Verdict(
        Cause.PENDING if unread.transient and failed.error.transient else Cause.UNKNOWN,
        Reason.DEFAULT,
        verdict.finding,
        unseen=failed.topic,
        unread=None if is_settled else unread,
        diagnosis=replace(known, pending_since=since, pending_on=failed.topic),
    )


def follows_another_failure(case: Case) -> Verdict | None:
    return Verdict(Cause.CONSEQUENCE, Reason.FOLLOWS) if case.is_a_consequence() else None


def only_watched_other_checks(case: Case) -> Verdict | None:
    """Such a gate does not run again when they do. So it needs a rerun of its own, once they have all passed."""
    gate, graph = case.job, case.graph

    def explains_it(other: Job) -> bool:
        return other != gate and (not other.state.passing or other.changed_at > gate.changed_at)

    if not (may_be_a_gate(case.finding) and any(map(explains_it, graph.jobs))):
        return None
    watched = watched_by(gate, graph) if graph.position_of(gate).role is Role.WATCHES else []
    if not any(map(explains_it, watched)):
        return None
    have_passed = all(other.state.passing and (not other.run or other.run.state.finished) for other in watched)
    return Verdict(Cause.FLAKY if have_passed else Cause.CONSEQUENCE, Reason.GATE)


def adds_a_host_that_does_not_answer(case: Case) -> Verdict | None:
    if case.finding.category == "infra" and case.added_host():
        return Verdict(Cause.CHANGE, Reason.NEW_HOST)
    return None


def infrastructure(case: Case) -> Verdict | None:
    return Verdict(Cause.INFRA, Reason.INFRA) if case.finding.category == "infra" else None


def needs_a_person(case: Case) -> Verdict | None:
    reason = reason_for_a_person(case.job, case.finding)
    return Verdict(Cause.PERSON, Reason(reason)) if reason else None


def log_was_not_read(case: Case) -> Verdict | None:
    if case.log.unread:
        raise LookupFailed(case.log.unread, "log")
    return Verdict(Cause.UNKNOWN, Reason.DEFAULT, unseen="sample") if case.log.is_inferred else None


def list_is_incomplete(case: Case) -> Verdict | None:
    """No listed failure is new, but one that is not listed may be. Only a rerun can risk that."""
    is_enough = case.finding.complete if case.groups.base.count else case.finding.may_be_a_known_flake
    return None if case.groups.new.count or is_enough else Verdict(Cause.UNKNOWN, Reason.INCOMPLETE)


def fails_on_the_base(case: Case) -> Verdict | None:
    if case.groups.new.count or not case.groups.base.count:
        return None
    case.look_whether_the_base_is_fixed()
    return Verdict(Cause.BASE, Reason.BASE, links=case.groups.base.links)


def known_flake(case: Case) -> Verdict | None:
    if case.groups.new.count:
        return None
    reason = Reason.HISTORY if case.diagnosis.flaked_elsewhere else Reason.FLAKY
    return Verdict(Cause.FLAKY, reason, links=case.groups.flaky.links)


def base_was_read_in_part(case: Case) -> Verdict | None:
    """What looks new may be in a log of the base that is gone, or that was one too many to read."""
    return Verdict(Cause.UNKNOWN, Reason.DEFAULT, unseen="base") if case.diagnosis.base == "unread" else None


def meets_a_new_advisory(case: Case) -> Verdict | None:
    """The base passed the audit with the same dependencies, so the advisory has come out since."""
    is_about_dependencies = case.finding.kind == "audit" and "leak" not in case.finding.cause
    if is_about_dependencies and case.passed_on_the_base() and case.scope() != "dependencies":
        return Verdict(Cause.PERSON, Reason.ADVISORY)
    return None


def fails_on_a_minority_of_legs(case: Case) -> Verdict | None:
    if case.groups.base.count or len(case.graph.siblings(case.job)) < 2 or not case.cannot_be_the_change():
        return None
    return Verdict(Cause.FLAKY, Reason.MINORITY, otherwise=_UNKNOWN) if case.fails_on_a_minority_of_legs() else None


def fails_across_its_matrix(case: Case) -> Verdict | None:
    return Verdict(Cause.CHANGE, Reason.MATRIX) if case.fails_across_its_matrix else None


def follows_from_the_source(case: Case) -> Verdict | None:
    return Verdict(Cause.CHANGE, Reason.DETERMINISTIC) if case.finding.deterministic else None


def in_a_changed_test(case: Case) -> Verdict | None:
    if case.finding.kind == "test" and case.relation() == "named":
        return Verdict(Cause.CHANGE, Reason.CHANGED_TEST)
    return None


def new_beside_known_failures(case: Case) -> Verdict | None:
    return Verdict(Cause.CHANGE, Reason.NEW) if case.groups.base.count or case.groups.flaky.count else None


def passed_on_an_earlier_commit(case: Case) -> Verdict | None:
    if failed_quickly(case):
        return None  # a failure this soon after the push is seldom a flake
    tests = case.finding.tests
    if tests and 0 < tests.found - tests.others < tests.count:
        return None  # the commits since may touch a test that is not listed
    commit = case.green_on()
    if not commit:
        return None
    if case.is_touched_since(commit):
        return Verdict(Cause.CHANGE, Reason.TOUCHED, commit=commit)
    return Verdict(Cause.FLAKY, Reason.GREEN_EARLIER, commit=commit, otherwise=_first_of(_LAST_RULES, case))


def covers_a_changed_file(case: Case) -> Verdict | None:
    return Verdict(Cause.CHANGE, Reason.COVERED) if case.relation() in ("named", "subject") else None


def passes_on_the_base(case: Case) -> Verdict | None:
    """That shows nothing if the log is gone, or if a cancel or another failure may be all that ended the job."""
    may_be_no_failure = case.finding.only_reports or was_cancelled_on_purpose(case.job, case.graph)
    was_stopped = case.finding.category == "unknown" and may_be_no_failure
    if case.finding.kind == NO_LOG or was_stopped or not case.passed_on_the_base() or case.cannot_be_the_change():
        return None
    return Verdict(Cause.CHANGE, Reason.GREEN_BASE, links=(case.passed_on_the_base(),))


def failed_quickly(case: Case) -> Verdict | None:
    is_quick = case.job.changed_at - case.change.pushed_at <= QUICK
    return Verdict(Cause.UNKNOWN, Reason.QUICK) if is_quick else None


_LAST_RULES = (covers_a_changed_file, passes_on_the_base, failed_quickly)
RULES = (
    follows_another_failure,
    only_watched_other_checks,
    adds_a_host_that_does_not_answer,
    infrastructure,
    needs_a_person,
    log_was_not_read,
    list_is_incomplete,
    fails_on_the_base,
    known_flake,
    base_was_read_in_part,
    meets_a_new_advisory,
    fails_on_a_minority_of_legs,
    fails_across_its_matrix,
    follows_from_the_source,
    in_a_changed_test,
    new_beside_known_failures,
    passed_on_an_earlier_commit,
    *_LAST_RULES,
)
