from itertools import pairwise

import pytest

from pr_steward.domain.pulls import WORKFLOW_BOT
from tests.sandbox.gateway import Fault
from tests.sandbox.messages import Response
from tests.support.stage import status, stored

RERUN = "rerun-failed-jobs"
READ_ONLY = {"actions": "read", "checks": "read", "contents": "read", "statuses": "read", "pull_requests": "read"}


def test_one_failure_is_recorded_on_its_pull_request_and_the_sweep_goes_on(stage):
    broken, _ = stage.flaky_failure()
    stage.flaky_failure()
    stage.when(RERUN, Fault.REFUSED)
    result = stage.sweep()
    error = stored(broken).error
    assert (result.code, error.phase, error.head, error.count) == (1, "act", broken.head.sha, 1)
    assert "needs actions: write" in error.message
    assert "at 2026-12-01 09:12 UTC (try 1 of 3)" in status(broken)
    assert stage.take_effects() == ["rerun CI"]
    assert (stage.sweep().code, stored(broken).error) == (0, None)
    assert stage.take_effects() == ["rerun CI"]


def test_a_failed_write_stops_further_actions_on_that_pull_request(stage):
    pull, _ = stage.flaky_failure()
    pull.ci({"e2e": "failure"}, workflow="Other")
    stage.when(RERUN, Fault.REFUSED)
    assert stage.round(pull).ids() == ["error.round", "hold.error", "hold.error"]


def test_a_stuck_pull_request_is_left_alone_until_the_next_push(stage):
    pull, _ = stage.flaky_failure()
    stage.when(RERUN, Fault.REFUSED, times=3)
    assert [stage.sweep().code for _ in range(3)] == [1, 1, 1]
    assert "stopped after 3 errors in a row" in status(pull)
    result = stage.sweep()
    assert (result.code, result.ids(), result.writes) == (0, ["error.stuck"], [])
    pull.push()
    pull.ci({"e2e": "failure"})
    stage.sweep()
    assert stage.take_effects() == ["rerun CI"]


def test_naming_a_stuck_pull_request_tries_it_again(stage):
    pull, _ = stage.flaky_failure()
    stage.when(RERUN, Fault.REFUSED)
    stage.sweep("--max-retries=1")
    stage.cli("watch", pull.number, "--once", "--max-retries=1")
    assert (stage.take_effects(), stored(pull).error) == (["rerun CI"], None)


def test_a_pull_request_that_github_cannot_serve_does_not_stop_the_sweep(stage):
    stage.open_pull(diff_unavailable=True)
    stage.flaky_failure()
    result = stage.sweep()
    assert (result.code, result.pull(1)["error"]["phase"], stage.take_effects()) == (1, "read", ["rerun CI"])


def test_an_unknown_outcome_is_tried_again_after_five_minutes_and_then_ever_more_slowly(stage):
    pull, _ = stage.flaky_failure()
    stage.when(RERUN, Fault.ERROR_BEFORE, times=99)
    asked = []
    for minute in range(0, 120, 3):
        asked += [minute for write in stage.round(pull).writes if RERUN in write]
        stage.clock.advance(minutes=3)
    pauses = [later - earlier for earlier, later in pairwise(asked)]
    assert (pauses[0], pauses == sorted(set(pauses)), len(pauses) >= 3) == (6, True, True)


def test_a_pull_request_that_cannot_be_read_has_that_recorded(stage):
    broken = stage.open_pull()
    broken.ci({f"job {index}": "queued" for index in range(101)})
    stage.flaky_failure()
    stage.when("query Checks", Fault.ERROR_BEFORE, times=99)
    assert (stage.sweep().code, stored(broken).error.phase) == (1, "read")
    assert stage.take_effects() == ["rerun CI"]


def test_an_error_is_not_recorded_on_a_pull_request_that_is_not_ours_to_touch(stage):
    stage.configure("forks: skip")
    fork = stage.open_pull(fork=True)
    fork.ci({f"job {index}": "queued" for index in range(101)})
    stage.when("query Checks", Fault.ERROR_BEFORE, times=99)
    result = stage.round(fork)
    assert (result.code, result.ids(), result.writes) == (0, ["skip.fork"], [])


@pytest.mark.parametrize(
    ("response", "retry_at"),
    [
        (Fault.RATE_LIMITED, "09:26:00"),
        (Response(200, {"errors": [{"type": "RATE_LIMIT", "code": "graphql_rate_limit", "message": "x"}]}), "09:07:00"),
        (Response(403, {"message": "You have exceeded a secondary rate limit"}, {"retry-after": "30"}), "09:06:30"),
        (Response(429), "09:07:00"),
    ],
)
def test_a_rate_limit_stops_the_run_and_says_when_to_try_again(stage, response, retry_at):
    stage.flaky_failure()
    stage.when("query Pulls", response)
    result = stage.sweep()
    assert (result.code, result.writes, len(result.requests)) == (1, [], 4)
    assert f"Try again after 2026-12-01 {retry_at} UTC" in result.json["error"]


def test_a_rate_limit_on_an_effect_is_not_the_pull_requests_error(stage):
    pull, _ = stage.flaky_failure()
    stage.flaky_failure()
    stage.when(RERUN, Fault.RATE_LIMITED)
    result = stage.sweep()
    assert (result.code, result.pull(1)["error"], stored(pull).error) == (1, None, None)
    assert [entry.outcome for entry in stored(pull).ledger] == ["failed"]


@pytest.mark.parametrize("sweeping", [False, True])
@pytest.mark.parametrize("scope", READ_ONLY)
def test_a_missing_read_permission_is_named_and_blamed_on_no_pull_request(stage, scope, sweeping):
    pull, _ = stage.flaky_failure()
    stage.sign_in(WORKFLOW_BOT, **READ_ONLY | {scope: "none"})
    result = stage.sweep() if sweeping else stage.round(pull)
    assert (result.code, result.writes) == (1, [])
    assert f"{scope.replace('_', '-')}: read" in result.err


@pytest.mark.parametrize(
    ("words", "environ", "said"),
    [
        (["watch", "9", "--once"], {}, "Could not resolve to a PullRequest"),
        (["sweep", "--repo", "octo-org/nope"], {}, "Check the name"),
        (["watch", "octo-org/nope#1", "--once"], {}, "Check the name"),
        (["sweep"], {"GITHUB_TOKEN": "expired"}, "wrong or has expired"),
    ],
)
def test_expected_failures_are_explained(stage, words, environ, said):
    result = stage.cli(*words, **environ)
    assert (result.code, said in result.err, result.writes) == (1, True, [])


def test_a_reply_that_is_not_json_names_the_url(stage):
    stage.when("query", Response(200), times=99)
    assert "sent no GraphQL data" in stage.sweep().err


def test_a_dry_run_prints_the_decisions_and_writes_nothing(stage):
    stage.flaky_failure()
    result = stage.cli("sweep", "--dry-run")
    assert (result.code, result.writes) == (0, [])
    assert result.out == (
        "octo-org/widgets#1 Add a widget\n"
        "  > Would do: 'CI / e2e' failed, and is listed as flaky. Rerunning it; nothing for you to do. [rerun.start]\n"
        "Dry run: nothing was written.\n"
    )


def test_writes_are_a_second_apart(stage):
    stage.flaky_failure()
    times = []
    stage.gateway.intercept = lambda request: times.append(stage.clock.elapsed()) if request.is_write else None
    stage.sweep()
    assert min(later - earlier for earlier, later in pairwise(times)) >= 1
    assert stage.take_effects() == ["rerun CI"]
