import pytest

from tests.sandbox.gateway import Fault
from tests.sandbox.messages import Response
from tests.support.branches import push
from tests.support.history import flake, green_runs, logs_read
from tests.support.stage import INFRA, TYPE_ERROR, UNRELATED_TEST
from tests.support.texts import compare, without_ids
from tests.support.uploads import job


def backtest(stage, *flags):
    result = stage.cli("backtest", "--json", *flags)
    assert (result.code, result.writes) == (0, []), result.err
    return result


def judged(stage, *flags):
    jobs = sorted(backtest(stage, *flags).json["jobs"], key=lambda job: job["id"])
    return [(job["cause"], job["would_rerun"], job["outcome"]) for job in jobs]


def a_fortnight(stage):
    push(stage, "success")
    for _ in range(3):
        flake(stage)
    flake(stage, INFRA, then=INFRA)
    stage.open_pull().ci({"unit": TYPE_ERROR})
    stage.clock.advance(hours=2)
    push(stage, INFRA)


def test_each_job_is_judged_with_only_what_was_known_then(stage):
    a_fortnight(stage)
    assert judged(stage) == [
        ("change", False, "passed-on-rerun"),
        ("flaky", True, "passed-on-rerun"),
        ("flaky", True, "passed-on-rerun"),
        ("infra", True, "failed-on-rerun"),
        ("infra", False, "not-rerun"),
        ("change", False, "not-rerun"),
        ("infra", True, "not-rerun"),
    ]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_screen_and_the_job_summary(stage, language):
    a_fortnight(stage)
    result = job(stage, "workflow_dispatch", STEWARD_COMMAND="backtest", STEWARD_LANGUAGE=language)
    assert result.summary == stage.cli("backtest", "--language", language).out
    compare(without_ids(result.summary), language, "backtest")


def test_a_rerun_that_ended_later_and_a_base_that_broke_later_were_not_known(stage):
    slow = stage.open_pull().ci({"unit": UNRELATED_TEST})
    slow.rerun_failed("maintainer")
    stage.open_pull().ci({"unit": UNRELATED_TEST})
    slow.report({"unit": "success"}, minutes=9)
    stage.open_pull().ci({"lint": TYPE_ERROR})
    push(stage, {"lint": TYPE_ERROR})
    stage.open_pull().ci({"lint": TYPE_ERROR})
    assert [cause for cause, _, _ in judged(stage)] == ["unknown", "unknown", "change", "change", "base"]


@pytest.mark.parametrize(
    ("flags", "reruns"),
    [
        ([], [True, False, True]),
        (["--auto-rerun=off"], [False] * 3),
        (["--flaky-checks=lint"], [True] * 3),
        (["--never-rerun=unit"], [False] * 3),
        (["--forks=skip", "--watch-branches=none"], [False]),
    ],
)
def test_it_takes_the_actions_settings(stage, flags, reruns):
    stage.open_pull(fork=True).ci({"unit": INFRA})
    stage.open_pull().ci({"lint": TYPE_ERROR})
    stage.clock.advance(hours=2)
    push(stage, INFRA)
    assert [would for _, would, _ in judged(stage, *flags)] == reruns


def test_days_reach_beyond_the_historys_thirty(stage):
    flake(stage, INFRA)
    stage.clock.advance(days=50)
    green_runs(stage, 120)
    assert [len(judged(stage, *flags)) for flags in ([], ["--days=60"])] == [0, 1]
    assert stage.cli("backtest", "--days=0").code == 2


def test_it_goes_on_where_the_quota_stopped_it_and_shares_its_cache_with_flakes(stage):
    a_fortnight(stage)
    stage.when("/logs", Fault.RATE_LIMITED, skip=3)
    first = backtest(stage)
    assert (first.json["complete"], "rate limit" in first.json["error"]) == (False, True)
    stage.clock.advance(hours=1)
    second = backtest(stage)
    assert (second.json["complete"], len(second.json["jobs"]), len(logs_read(first, second))) == (True, 7, 8)
    third = backtest(stage)
    assert (third.json, len(third.requests) <= 5, logs_read(stage.cli("flakes"))) == (second.json, True, [])


def test_a_later_commits_files_are_no_evidence(stage):
    push(stage, "success")
    for _ in range(2):
        flake(stage)
    (pull := stage.open_pull()).head.files = ["src/widget.py"]
    flake(stage, on=pull)
    stage.clock.advance(days=1)
    pull.push().files, pull.files = ["tests/test_search.py"], ["src/widget.py", "tests/test_search.py"]
    assert judged(stage)[-1] == ("flaky", True, "passed-on-rerun")
    assert not [request for request in backtest(stage).requests if "/compare/" in str(request)]


def test_what_the_action_would_skip_is_not_rerun(stage):
    stage.open_pull(draft=True).ci({"unit": INFRA})
    run = (pull := stage.open_pull()).ci({"unit": "in_progress"}, minutes=1)
    pull.push()
    pull.ci({"unit": "success"}, minutes=2)
    run.report({"unit": INFRA}, 3)
    assert judged(stage) == [("infra", False, "not-rerun")]
    assert len(judged(stage, "--skip-drafts=false")) == 2


def test_the_result_does_not_depend_on_what_was_read_before(stage):
    for _ in range(2):
        flake(stage)
    stage.clock.advance(days=19)
    push(stage, "success")
    flake(stage)
    assert judged(stage, "--days=30")[-1][0] == "flaky"
    assert judged(stage) == [("change", False, "passed-on-rerun")]


def test_a_diff_that_is_gone_blames_nobody(stage):
    push(stage, "success")
    for _ in range(2):
        flake(stage)
    flake(stage, on=(pull := stage.open_pull()))
    pull.push().files = pull.files = ["tests/test_search.py"]
    stage.when("/compare/", Response(404, {"message": "Not Found"}), times=9)
    assert judged(stage)[-1][0] != "change"
