"""What each verdict leads to, under each policy and with the rerun used or not."""

import pytest
from msgspec.structs import replace

from pr_steward.ci import needs
from pr_steward.ci.reruns.budget import rerun_budget
from pr_steward.ci.respond import RerunPolicy, RerunRequest, respond
from pr_steward.ci.verdicts import Cause, Reason, Verdict
from pr_steward.domain.checks import CheckState
from pr_steward.domain.diagnosis import Diagnosis
from pr_steward.domain.effects import Rerun
from pr_steward.domain.evidence import LookupFailed
from pr_steward.domain.state import Entry, Outcome
from pr_steward.settings.sources import SettingsFile, resolve
from tests.ci.failed_jobs import BAD_GATEWAY, NOW, job, ledger, run

FIRST, SECOND = job(), job(12, of=run(attempt=2))
OUR_RERUN = Entry(
    effect=Rerun(1, 1), attempt=1, nonce="n", head="head", at=NOW, outcome=Outcome.DONE, spends=(rerun_budget(FIRST),)
)

INFRA = Verdict(Cause.INFRA, Reason.INFRA)
FLAKE = Verdict(Cause.FLAKY, Reason.HISTORY)
BASE = Verdict(Cause.BASE, Reason.BASE)
CHANGE = Verdict(Cause.CHANGE, Reason.DETERMINISTIC)
UNKNOWN = Verdict(Cause.UNKNOWN, Reason.DEFAULT)
PASSED_EARLIER = Verdict(Cause.FLAKY, Reason.GREEN_EARLIER, commit="earlier", otherwise=UNKNOWN)
MINORITY = Verdict(Cause.FLAKY, Reason.MINORITY, otherwise=UNKNOWN, is_unrelated=True)
PENDING = Verdict(Cause.PENDING, Reason.DEFAULT, unseen="base", unread=BAD_GATEWAY)


def response(verdict, settings="", failed=FIRST, *entries, answers=None):
    policy = RerunPolicy(resolve({}, SettingsFile("pr-steward.yml", settings)))
    return respond(failed, verdict, policy, ledger(failed, *entries, answers=answers))


def in_short(result):
    return f"{'rerun' if isinstance(result, RerunRequest) else result.id} {result.facts['why']}"


@pytest.mark.parametrize(
    ("verdict", "settings", "at_first", "after_the_rerun"),
    [
        (INFRA, "", "rerun infra", "rerun.spent infra"),
        (INFRA, "auto-rerun: off", "rerun.off infra", "rerun.spent infra"),
        (FLAKE, "", "rerun history", "rerun.spent history"),
        (FLAKE, "auto-rerun: off", "rerun.off history", "rerun.spent history"),
        (PASSED_EARLIER, "auto-rerun: likely", "rerun green-earlier", "check.failed default"),
        (PASSED_EARLIER, "auto-rerun: evidence", "check.failed default", "check.failed default"),
        (replace(PASSED_EARLIER, otherwise=CHANGE), "", "rerun green-earlier", "check.failed deterministic"),
        (MINORITY, "", "rerun minority", "rerun.spent unrelated"),
        (MINORITY, "auto-rerun: evidence", "check.failed default", "rerun.spent unrelated"),
        (BASE, "", "base.broken base", "base.broken base"),
        (replace(BASE, diagnosis=Diagnosis(base_is_fixed=True)), "", "base.fixed base", "base.fixed base"),
        (CHANGE, "", "check.failed deterministic", "check.failed deterministic"),
        (CHANGE, "flaky-checks: unit", "rerun listed", "check.failed deterministic"),
        (CHANGE, "flaky-checks: unit\nauto-rerun: off", "check.failed deterministic", "check.failed deterministic"),
        (Verdict(Cause.PERSON, Reason.LABEL), "", "check.needs-person label", "check.needs-person label"),
        (UNKNOWN, "", "check.failed default", "check.failed default"),
        (replace(UNKNOWN, is_unrelated=True), "flaky-checks: unit", "rerun listed", "rerun.spent unrelated"),
        (PENDING, "", "check.unread base", "check.unread base"),
    ],
)
def test_a_verdict_before_and_after_its_rerun(verdict, settings, at_first, after_the_rerun):
    assert in_short(response(verdict, settings)) == at_first
    assert in_short(response(verdict, settings, SECOND, OUR_RERUN)) == after_the_rerun


@pytest.mark.parametrize(("verdict", "assumed"), [(CHANGE, False), (UNKNOWN, True)])
def test_only_an_unknown_cause_is_assumed(verdict, assumed):
    assert response(verdict).facts["assumed"] is assumed


@pytest.mark.parametrize(
    ("first_attempt", "expected"), [(CheckState.FAILED, "rerun.spent infra"), (CheckState.SKIPPED, "rerun infra")]
)
def test_anyones_rerun_counts_if_the_job_ran_in_both_attempts(first_attempt, expected):
    answers = {needs.RunJobs: (job(state=first_attempt), SECOND)}
    assert in_short(response(INFRA, "", SECOND, answers=answers)) == expected


def test_no_rerun_is_granted_while_the_earlier_ones_cannot_be_counted():
    with pytest.raises(LookupFailed):
        response(INFRA, "", SECOND, answers={needs.RunJobs: BAD_GATEWAY})
