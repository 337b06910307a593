"""A look-up that failed never leads to blame, an all-clear, a notice, a handoff, an agent or a spent rerun.

Each scene is played whole, and then once for each of its reads with that read failing.
"""

import json
from collections import Counter
from contextlib import contextmanager

import pytest

from tests.sandbox.ci import Fails
from tests.sandbox.gateway import Fault
from tests.support.scenes import SCENES, SETTINGS, a_job_past_its_time_limit, on_main
from tests.support.stage import TYPE_ERROR, UNRELATED_TEST, Stage, status
from tests.support.uploads import job
from tests.support.wire import wired

CLAIMS = {"check.failed", "checks.passed", "review.approved", "base.broken", "base.fixed"}


@contextmanager
def staged(build, folder):
    stage = Stage(folder)
    with wired(stage.gateway):
        stage.configure(SETTINGS)
        stage.connect("webhook")
        pull = build(stage)
        stage.take_notices()
        yield stage, pull


def play(stage, pull):
    """Run a round. Return it, with all that it set off and each thing that it stated as a fact."""
    result = job(stage, "pull_request_target", {"pull_request": {"number": pull.number}})
    acts = [*stage.take_notices(), *stage.take_effects(), *(each["reason"] for each in result.json["handoff"])]
    if json.loads(result.outputs.get("fix") or "[]"):
        acts.append("an agent")
        result.run.report({"fix": "in_progress"})
    stated = (each for each in result.pull()["decisions"] if not each["facts"].get("assumed"))
    return result, Counter(acts), {each["id"] for each in stated} & CLAIMS


def lookups_of(result):
    reads = dict.fromkeys(str(request) for request in result.requests if not request.is_write)
    return [read for read in reads if read not in ("query Pulls", "query Revisions") and "/comments" not in read]


def with_each_read_failing(build, fault, folder):
    """Yield the read, the stage and the pull request, and what the round does and states when nothing fails."""
    with staged(build, folder) as (stage, pull):
        result, true_acts, true_claims = play(stage, pull)
    assert lookups_of(result)
    for read in lookups_of(result):
        with staged(build, folder) as (stage, pull):
            stage.gateway.intercept = lambda request, read=read: fault if str(request) == read else None
            yield read, stage, pull, true_acts, true_claims


@pytest.mark.parametrize("build", SCENES)
def test_a_server_error_sets_nothing_off_and_the_next_round_makes_up_for_it(build, tmp_path):
    for read, stage, pull, true_acts, true_claims in with_each_read_failing(build, Fault.ERROR_BEFORE, tmp_path):
        _, acts, claims = play(stage, pull)
        assert acts <= true_acts and claims <= true_claims, read

        stage.heal()
        _, later_acts, claims = play(stage, pull)
        assert (acts + later_acts, claims) == (true_acts, true_claims), read


@pytest.mark.parametrize("build", SCENES)
def test_a_refusal_may_last_so_it_holds_back_all_but_the_news_of_what_was_seen(build, tmp_path):
    for read, stage, pull, true_acts, true_claims in with_each_read_failing(build, Fault.REFUSED, tmp_path):
        _, acts, claims = play(stage, pull)
        if read.endswith("/permission"):
            continue  # an outside contributor's token may never ask, so the command is then passed over
        seen = Counter(approved=len(pull.reviews), failed=true_acts["an agent"])
        assert acts <= true_acts | seen and claims <= true_claims, read


def sharing_a_broken_base(stage):
    stage.configure(SETTINGS)
    base_log = f"/jobs/{on_main(stage, UNRELATED_TEST).jobs['unit'].id}/logs"
    return base_log, [stage.requested({"unit": UNRELATED_TEST}) for _ in range(6)]


def test_one_failed_read_of_the_base_is_not_kept_for_the_rest_of_the_sweep(stage):
    base_log, pulls = sharing_a_broken_base(stage)
    stage.when(base_log, Fault.ERROR_BEFORE, times=3)
    result = stage.sweep()
    assert sorted(result.ids(pull.number)[0] for pull in pulls) == ["base.broken"] * 5 + ["check.unread"]
    assert result.json["handoff"] == []


def test_after_fifteen_minutes_the_failure_is_reported_without_blame(stage):
    base_log, (*_, pull) = sharing_a_broken_base(stage)
    stage.when(base_log, Fault.ERROR_BEFORE, times=1000)
    assert stage.round(pull).ids() == ["check.unread"]
    stage.clock.advance(minutes=15)
    result, acts, _ = play(stage, pull)
    facts = result.decision("check.failed")["facts"]
    assert (facts["assumed"], facts["unavailable"]) == (True, ["base"])
    assert "The comparison with the base branch was unavailable." in status(pull)
    assert acts == Counter(["notice"])


def test_a_log_of_the_base_that_is_not_uploaded_yet_is_waited_for(stage):
    stage.configure(SETTINGS)
    pull = stage.requested({"unit": TYPE_ERROR})
    base_job = on_main(stage, TYPE_ERROR).jobs["unit"]
    log, base_job.log = base_job.log, None
    assert play(stage, pull)[1:] == (Counter(), set())
    base_job.log = log
    assert play(stage, pull)[1:] == (Counter(), {"base.broken"})


def test_a_lasting_refusal_is_named_and_a_waiting_agent_is_sent_to_a_person(stage):
    pull = a_job_past_its_time_limit(stage)
    stage.when("/annotations", Fault.REFUSED, times=1000)
    stage.go_local()
    result = stage.cli("watch", pull.number, "--until", "settled", "--silence-after=off", "--timeout=20m")
    assert "ask-person" in result.out and "checks: read" in result.out


def test_a_log_that_shows_its_end_needs_no_annotations(stage):
    pull = stage.open_pull()
    pull.ci({"unit": Fails("something odd happened")})
    stage.when("/annotations", Fault.REFUSED)
    assert stage.round(pull).decision("check.failed")["facts"]["cause"] == "something odd happened"


def test_a_rules_budget_is_not_granted_afresh_while_the_time_of_the_push_is_unread(stage):
    stage.configure("rules: [{on: failed, act: comment(/retest)}]")
    pull = stage.open_pull()
    stage.clock.advance(minutes=1)
    pull.comment("github-actions[bot]", "/retest")
    stage.clock.advance(minutes=5)
    pull.comment("octocat", "Still red.")
    pull.set_status("ci/unit", "failure")
    stage.when("/activity", Fault.ERROR_BEFORE, times=3)
    assert [stage.round(pull).ids()[0] for _ in range(2)] == ["check.unread", "rule.spent"]
