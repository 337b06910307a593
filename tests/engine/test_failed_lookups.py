"""A look-up that failed never leads to blame, an all-clear, a notice, a handoff, an agent or a spent rerun.

Each scene is played whole, and then once for each of its reads with that read failing.
"""

import json
from collections import Counter
from contextlib import contextmanager

import pytest

from tests.sandbox.ci import Fails
from tests.sandbox.gateway import Fault
from tests.support.history import flake
from tests.support.stage import INFRA, TYPE_ERROR, UNRELATED_TEST, Stage, status
from tests.support.uploads import job
from tests.support.wire import wired

SETTINGS = """
fix: [reviews, ci]
handoff-on: [failure, conflict, review, passed]
test-reports: junit-*
silence-after: off
"""
CLAIMS = {"check.failed", "checks.passed", "review.approved", "base.broken", "base.fixed"}
SCENES = []


def scene(build):
    SCENES.append(build)
    return build


def on_main(stage, result):
    stage.main.push()
    return stage.main.ci({"unit": result}, event="push", minutes=1)


@scene
def a_broken_base(stage):
    on_main(stage, UNRELATED_TEST)
    return stage.requested({"unit": UNRELATED_TEST})


@scene
def a_fault_of_the_change(stage):
    return stage.requested({"unit": TYPE_ERROR})


@scene
def a_flake_of_another_pull_request(stage):
    flake(stage)
    return stage.requested({"unit": UNRELATED_TEST})


@scene
def a_flake_in_the_stored_history(stage):
    flake(stage)
    job(stage)
    return stage.requested({"unit": UNRELATED_TEST})


@scene
def a_pass_on_the_commit_before(stage):
    pull = stage.requested(files=["src/search.py"])
    pull.push().files = ["README.md"]
    pull.ci({"unit": UNRELATED_TEST})
    return pull


@scene
def a_failure_that_the_last_commit_touched(stage):
    pull = stage.requested(files=["src/search.py"])
    pull.push()
    pull.ci({"unit": UNRELATED_TEST})
    return pull


@scene
def an_outage(stage):
    on_main(stage, INFRA)
    return stage.requested({"unit": INFRA})


@scene
def a_rerun_that_a_person_has_used(stage):
    pull = stage.requested(False)
    run = pull.ci({"unit": INFRA})
    run.rerun_failed("maintainer")
    run.report({"unit": INFRA}, minutes=4)
    return pull


@scene
def a_cancelled_job_that_was_deploying(stage):
    pull = stage.requested(False)
    run = pull.ci({"unit": INFRA, "infra": "cancelled"})
    run.jobs["infra"].log = Fails("Error: interrupted", script="terraform apply -auto-approve").log
    return pull


@scene
def a_job_past_its_time_limit(stage):
    pull = stage.requested(False)
    run = pull.ci({"lint": "success", "unit": "cancelled"}, minutes=30)
    run.jobs["unit"].annotations = ["The job has exceeded the maximum execution time of 30m0s"]
    return pull


@scene
def a_broken_base_that_only_reports_show(stage):
    report = b'<testsuite><testcase classname="cart" name="adds"><failure message="1 != 2"/></testcase></testsuite>'
    stage.artifacts.upload("junit-unit", {"a.xml": report}, on_main(stage, Fails("1 of 40 did not pass")))
    pull = stage.requested(False)
    stage.artifacts.upload("junit-unit", {"a.xml": report}, pull.ci({"unit": Fails("1 of 41 did not pass")}))
    return pull


@scene
def a_failure_in_the_merge_queue(stage):
    on_main(stage, UNRELATED_TEST)
    pull = stage.requested()
    stage.enqueue(pull).ci({"unit": UNRELATED_TEST}, event="merge_group")
    pull.leave_merge_queue("failed_checks")
    return pull


@scene
def a_required_check_that_a_filter_leaves_out(stage):
    stage.main.required_by_ruleset = ["e2e"]
    stage.files[".github/workflows/e2e.yml"] = b"on: {pull_request: {paths: [docs/**]}}\njobs: {e2e: {}}"
    pull = stage.requested()
    stage.clock.advance(minutes=11)
    return pull


@scene
def an_approval_beside_an_open_thread(stage):
    pull = stage.requested()
    pull.review_comment("maintainer", "Please rename this.")
    pull.review("maintainer")
    return pull


@scene
def a_green_pull_request_on_an_open_one(stage):
    pull = stage.requested(base=stage.open_pull(draft=True))
    pull.review("maintainer")
    return pull


@scene
def a_workflow_that_has_yet_to_start(stage):
    pull = stage.requested()
    pull.ci({"e2e": "success"}, "E2E")
    pull.push()
    pull.ci({"unit": "success"}, minutes=1)
    return pull


@scene
def a_maintainers_stop(stage):
    pull = stage.requested({"unit": INFRA})
    pull.comment("maintainer", "/steward stop")
    return pull


@scene
def a_run_for_another_pull_request(stage):
    pull = stage.requested(False)
    other = stage.open_pull(branch=pull.name, base=stage.add_branch("release"))
    other.commits = pull.commits
    pull.ci({"unit": "success"}, pull_numbers=[pull.number])
    other.ci({"unit": TYPE_ERROR}, pull_numbers=[other.number])
    return pull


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
    facts = stage.round(pull, "--fix=none").decision("check.failed")["facts"]
    assert (facts["assumed"], facts["unavailable"]) == (True, ["base"])
    assert "not assumed to be the cause" in status(pull)
    assert stage.take_effects() == ["notice"]
