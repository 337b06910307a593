"""Trouble passes: what fails for a while happens afterwards, and runs that meet keep each other's state."""

import json
import re
import subprocess
import sys

import pytest

from tests.sandbox.ci import Fails
from tests.sandbox.gateway import Fault
from tests.sandbox.messages import Response
from tests.support.stage import API, INFRA, TYPE_ERROR, status, stored

RERUN = "rerun-failed-jobs"


def test_three_502s_in_half_a_minute_leave_nothing_stuck(stage):
    pull = stage.open_pull()
    pull.ci({"unit": INFRA} | {f"job {index}": "success" for index in range(101)})
    stage.when("query Checks", Fault.ERROR_BEFORE, times=999)
    for _ in range(3):
        stage.round(pull)
        stage.clock.advance(seconds=10)
    stage.heal()
    stage.clock.advance(minutes=15)
    assert (stage.sweep().code, stage.take_effects(), stored(pull).error) == (0, ["rerun CI"], None)


def test_githubs_trouble_is_tried_ever_more_slowly_and_never_given_up(stage):
    pull = stage.open_pull()
    pull.ci({f"job {index}": "queued" for index in range(101)})
    stage.when("query Checks", Fault.ERROR_BEFORE, times=9999)
    tried = []
    for minute in range(0, 600, 5):
        stage.sweep()
        tried.append((stored(pull).error.at, minute))
        stage.clock.advance(minutes=5)
    error = stored(pull).error
    assert (error.count, "stopped after" in status(pull)) == (0, False)
    assert 4 < len(dict(tried)) < 30


def test_a_channels_retry_after_is_obeyed(stage):
    stage.connect("webhook")
    pull = stage.requested()
    stage.when("/hooks/", Response(429, b"", {"retry-after": "120"}))
    for _ in range(6):
        stage.round(pull)
        stage.clock.advance(seconds=8)
    assert (sum("/hooks/" in str(request) for request in stage.gateway.requests), stage.take_notices()) == (1, [])
    stage.clock.advance(minutes=2)
    assert stage.notices_of_a_sweep() == ["ready"]


@pytest.mark.parametrize("limit", [Fault.RATE_LIMITED, Fault.SECONDARY_LIMIT])
@pytest.mark.parametrize("with_a_comment", [False, True])
def test_a_notice_that_was_claimed_and_never_sent_is_sent_later(stage, limit, with_a_comment):
    stage.connect("webhook")
    run = (pull := stage.requested(False)).ci({"unit": "in_progress"})
    if with_a_comment:
        stage.round(pull)
    run.report({"unit": "success"})
    claimed = lambda: any("ready" in comment.body.partition("\n")[0] for comment in pull.comments)  # noqa: E731
    stage.when("query", lambda: limit if claimed() else None, times=99)
    assert (stage.round(pull).code, stage.take_notices(), "unconfirmed" in status(pull)) == (1, [], False)
    stage.heal()
    stage.clock.advance(minutes=20)
    assert stage.notices_of_a_sweep() == ["ready"]


def test_a_notice_comment_that_did_not_arrive_is_posted_later(stage):
    run = (pull := stage.requested(False)).ci({"unit": "in_progress"})
    stage.round(pull)
    run.report({"unit": "success"})
    stage.when("POST /repos", Fault.ERROR_BEFORE)
    stage.round(pull)
    assert stage.take_effects() == []
    stage.clock.advance(minutes=15)
    stage.sweep()
    assert stage.take_effects() == ["notice"]


def test_a_failing_channel_is_left_alone_for_the_rest_of_the_sweep(stage):
    stage.connect("webhook")
    for _ in range(12):
        stage.requested()
    stage.when("/hooks/", Response(503), times=99)
    assert sum("/hooks/" in str(request) for request in stage.sweep().requests) == 1
    stage.heal()
    stage.clock.advance(minutes=15)
    assert len(stage.notices_of_a_sweep()) >= 11


def test_a_run_without_the_rules_clears_no_lock_that_they_raised(stage):
    stage.connect("webhook")
    stage.configure("notify-on: locked")
    pull = stage.requested()
    pull.set_status("ci/prow", "failure")
    rules = {"STEWARD_RULES": "{on: failed, match: ci/prow, act: comment(/retest), max-per-head: 1}"}
    stage.round(pull, **rules)
    stage.clock.advance(minutes=30)
    pull.set_status("ci/prow", "failure")
    for _ in range(3):
        stage.round(pull, **rules)
        stage.cli("watch", 1, "--once")
    assert (stage.take_notices(), stage.take_effects()) == (["locked rule-budget"], ["comment /retest"])


@pytest.mark.parametrize("moment", ["query Revisions", "PATCH"])
def test_a_request_survives_a_run_that_races_it(stage, moment):
    stage.configure("notify-on: none")
    pull = stage.open_pull(mergeable="CONFLICTING")
    stage.round(pull)
    pull.ci({"unit": TYPE_ERROR})
    stage.meanwhile(moment, lambda: stage.event("workflow_dispatch", {}, STEWARD_TARGET="1"))
    stage.round(pull)
    assert stored(pull).watch.requested


@pytest.mark.parametrize("moment", ["/logs", "PATCH"])
def test_a_slow_sweep_does_not_bring_back_an_old_commits_verdict(stage, moment):
    stage.configure("notify-on: none")
    run = (pull := stage.requested(False)).ci({"unit": "in_progress"})
    stage.round(pull)
    run.report({"unit": TYPE_ERROR})

    def a_push_and_its_round():
        pull.push()
        pull.ci({"unit": "success"})
        stage.round(pull)

    stage.meanwhile(moment, a_push_and_its_round)
    stage.sweep()
    assert (stored(pull).head, "needs a change" in status(pull)) == (pull.head.sha, False)


def test_cached_evidence_gives_way_before_the_state_overflows(stage):
    pull = stage.open_pull()
    for run in range(25):
        errors = (
            "\n".join(f"src/m{run}/f{job}.py:{n}: error: Name {'é' * 60}{n} is not defined" for n in range(1, 13))
            for job in range(5)
        )
        pull.ci({f"job {run} {job}": Fails(error) for job, error in enumerate(errors)}, f"Workflow {run}", minutes=0.1)
    results = [stage.round(pull) for _ in range(4)]
    assert [result.code for result in results] == [0] * 4
    assert len(results[-1].subjects("check.failed")) == 125
    assert len(stored(pull).cache.diagnoses) > 0


def test_there_is_no_blame_while_the_log_may_still_come(stage):
    (pull := stage.open_pull()).ci({"unit": INFRA})
    stage.when("/logs", Fault.ERROR_BEFORE, times=99)
    assert stage.round(pull).ids() == ["check.unread"]
    stage.heal()
    stage.clock.advance(minutes=1)
    assert (stage.round(pull).code, stage.take_effects()) == (0, ["rerun CI"])


def test_a_log_that_never_comes_is_not_waited_for_long(stage):
    (pull := stage.open_pull()).ci({"unit": INFRA})
    stage.when("/logs", Fault.ERROR_BEFORE, times=99)
    stage.round(pull)
    stage.clock.advance(minutes=15)
    assert stage.round(pull).ids() == ["check.failed"]


def test_the_cap_per_commit_does_not_refuse_a_writers_rerun(stage):
    pull = stage.open_pull()
    runs = [pull.ci({f"job {n}": INFRA}, f"Workflow {n}", minutes=0.1) for n in range(10)]
    stage.round(pull, "--max-actions-per-hour=30")
    assert len(stage.take_effects()) == 10
    for n, run in enumerate(runs):
        run.report({f"job {n}": "success" if n else INFRA}, minutes=7)
    pull.comment("maintainer", "/steward rerun")
    stage.round(pull)
    assert stage.take_effects() == ["rerun Workflow 0", "react"]


@pytest.mark.parametrize("place", [".", "missing/outputs", "/dev/full"])
def test_a_handoff_that_could_not_be_given_is_offered_again(stage, place):
    pull = stage.open_pull(mergeable="CONFLICTING")
    failed = stage.round(pull, GITHUB_OUTPUT=str(stage.folder / place))
    assert (failed.code, "GITHUB_OUTPUT" in failed.err) == (1, True)
    again = stage.round(pull, GITHUB_OUTPUT=str(stage.folder / "outputs"))
    assert [item["reason"] for item in again.json["handoff"]] == ["conflict"]


def test_the_runners_masker_finds_nothing_in_the_outputs(stage):
    secretive = "password=hunter2 Bearer abc pwd=x https://me:pw@db.test/"
    (pull := stage.open_pull(secretive)).ci({secretive: Fails(f"src/db.py:7: error: Bad {secretive}  [misc]")})
    stage.round(pull, GITHUB_OUTPUT=str(outputs := stage.folder / "outputs"))
    values = dict(line.split("=", 1) for line in outputs.read_text().splitlines())
    assert not re.search(r"(?i)bearer \S|password=|pwd=|://[^\s/]*:[^\s/]*@", "\n".join(values.values()))
    assert "password=" in json.dumps(json.loads(values["handoff"]))


def test_a_write_follows_a_renamed_repository(stage):
    (pull := stage.open_pull()).ci({"unit": INFRA})
    moved = lambda: Response(307, {"message": "Moved"}, {"location": API + stage.gateway.requests[-1].path})  # noqa: E731
    stage.when(RERUN, moved)
    assert (stage.round(pull).code, stage.take_effects()) == (0, ["rerun CI"])


def test_but_not_to_another_host(stage):
    (pull := stage.open_pull()).ci({"unit": INFRA})
    stage.when(RERUN, Response(307, {"message": "Moved"}, {"location": "https://api.github.test.other.test/x"}))
    result = stage.round(pull)
    assert (result.code, [each for each in result.requests if each.path == "/x"]) == (1, [])


def test_a_fine_grained_token_is_told_that_it_cannot_read_checks(stage):
    refusal = {"type": "FORBIDDEN", "message": "Resource not accessible by personal access token"}
    stage.when("query", Response(200, {"data": None, "errors": [refusal | {"path": ["statusCheckRollup"]}]}), times=9)
    assert "classic token" in stage.round(stage.open_pull()).err


def test_a_team_that_the_token_cannot_ask_does_not_keep_people_from_being_asked(stage):
    stage.configure("escalate-to: [maintainer, octo-org/leads]")
    (pull := stage.open_pull()).comment("maintainer", "/steward ship-oversized")
    assert (stage.round(pull).code, stage.take_effects()) == (0, ["edit #1", "ask maintainer", "reply"])
    assert "members: read" in "".join(comment.body for comment in pull.comments)


def test_an_app_asks_the_team_too(stage):
    stage.configure("escalate-to: [maintainer, octo-org/leads]")
    stage.sign_in("acme-steward[bot]")
    (pull := stage.open_pull()).comment("maintainer", "/steward ship-oversized")
    assert (stage.round(pull).code, stage.take_effects()) == (0, ["edit #1", "ask maintainer, leads", "reply"])


@pytest.mark.parametrize(("level", "shown"), [("", "::error"), ("warning", "::warning")])
def test_error_level_makes_a_failure_a_warning_and_keeps_the_exit_code(stage, level, shown):
    stage.configure("flaky-cheks: e2e")
    result = stage.round(stage.open_pull(), STEWARD_ERROR_LEVEL=level)
    assert (result.code, re.findall(r"::(?:error|warning)", result.err)) == (2, [shown])


def test_a_closed_pipe_ends_quietly():
    command = [sys.executable, "-m", "pr_steward", "demo"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def about_to_be_ready(stage, *, with_a_status_comment):
    pull = stage.requested(False)
    run = pull.ci({"unit": "in_progress"})
    if with_a_status_comment:
        stage.round(pull)
    run.report({"unit": "success"})
    return pull


@pytest.mark.parametrize("fault", [Fault.ERROR_AFTER, Fault.DROPPED_AFTER, Fault.ERROR_BEFORE])
@pytest.mark.parametrize("write", ["PATCH", "POST /repos"])
def test_a_notice_is_not_lost_when_its_claim_gets_no_answer(stage, fault, write):
    stage.connect("webhook")
    pull = about_to_be_ready(stage, with_a_status_comment=write == "PATCH")
    stage.when(write, fault)
    stage.round(pull)
    stage.clock.advance(minutes=10)
    assert (stage.notices_of_a_sweep(), "unconfirmed" in status(pull)) == (["ready"], False)


def test_a_run_that_acted_does_not_undo_what_a_push_wrote_meanwhile(stage):
    run = (pull := stage.requested(False)).ci({"unit": "in_progress"})
    stage.configure("notify-on: none")
    stage.round(pull)
    run.report({"unit": INFRA})

    def push():
        pull.push()
        pull.ci({"unit": "success"})
        stage.round(pull)

    stage.meanwhile("rerun-failed-jobs", push)
    stage.sweep()
    assert (stored(pull).head, stage.take_effects()) == (pull.head.sha, ["rerun CI"])


def test_a_run_that_acted_keeps_a_request_that_came_meanwhile(stage):
    pull = stage.open_pull(mergeable="CONFLICTING")
    stage.round(pull)
    pull.mergeable = "MERGEABLE"
    pull.ci({"unit": INFRA})
    stage.meanwhile("PATCH", lambda: stage.event("workflow_dispatch", {}, STEWARD_TARGET="1"), skip=1)
    stage.round(pull)
    assert (stored(pull).watch.requested, stage.take_effects()) == (True, ["rerun CI"])


def test_a_channels_wait_holds_for_the_other_pull_requests_of_later_sweeps(stage):
    stage.connect("webhook")
    for _ in range(3):
        stage.requested()
    stage.when("/hooks/", Response(429, b"", {"retry-after": "120"}), times=99)
    for _ in range(3):
        stage.sweep()
        stage.clock.advance(seconds=10)
    assert sum("/hooks/" in str(request) for request in stage.gateway.requests) == 1
