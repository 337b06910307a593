"""`flakes`, and the flakiest checks of `diagnose`."""

import io

import pytest

from tests.sandbox.ci import Fails
from tests.support.history import flake, green_runs, logs_read
from tests.support.stage import INFRA
from tests.support.uploads import job

RANKING = "tests/test_search.py::test_ranking"


def flakes(stage, *flags):
    stage.go_local()
    return stage.cli("flakes", "--json", *flags)


def test_tests_and_jobs_are_ranked_by_what_they_cost(stage):
    flake(stage, Fails("FAILED tests/test_cart.py::test_sum - KeyError: 'a'"))
    stage.clock.advance(days=2)
    runs = [flake(stage, name=leg) for leg in ("unit (1)", "unit (1)", "unit (2)")] + [flake(stage, on=stage.main)]
    flake(stage, INFRA, "build")
    result = flakes(stage)
    worst, other = result.json["tests"]
    assert worst | {"by_day": worst["by_day"][-3:], "runs": len(worst["runs"])} == {
        "id": RANKING,
        "flakes": 4,
        "pull_requests": 3,
        "minutes": 16.0,
        "by_day": [0, 0, 4],
        "last_seen": f"{runs[-1].history[0].completed_at:%Y-%m-%dT%H:%M:%SZ}",
        "error": "assert 2 == 1",
        "runs": 4,
        "out_of": 6,
        "rate": 0.6667,
        "issue": None,
    }
    assert other["by_day"][-3:] == [1, 0, 0]
    jobs = [(each["id"], each["flakes"]) for each in result.json["jobs"]]
    assert jobs == [("CI / unit (1)", 2), ("CI / unit", 2), ("CI / build", 1), ("CI / unit (2)", 1)]
    assert (result.code, result.json["complete"], result.writes) == (0, True, [])
    assert [each["id"] for each in flakes(stage, "--days=1").json["tests"]] == [RANKING]


def test_2000_runs_cost_at_most_250_requests_and_then_5(stage):
    for _ in range(60):
        flake(stage)
        green_runs(stage, 32)
    green_runs(stage, 20)
    first, second = flakes(stage), flakes(stage)
    assert (len(first.requests) <= 250, len(second.requests) <= 5) == (True, True)
    assert first.json == second.json and first.json["tests"][0]["flakes"] == 60


def test_more_runs_in_one_second_than_a_page_holds(stage):
    flake(stage)
    for _ in range(250):
        stage.main.ci({"docs": "success"}, "Docs", "push", minutes=0)
    assert flakes(stage).json["tests"][0]["flakes"] == 1


def test_a_longer_reach_reads_what_a_shorter_one_left(stage):
    flake(stage)
    green_runs(stage, 120)
    stage.clock.advance(days=5)
    green_runs(stage, 120)
    assert [len(flakes(stage, f"--days={days}").json["tests"]) for days in (1, 30)] == [0, 1]


def test_it_says_when_the_quota_cut_it_short_and_goes_on_from_there(stage):
    for _ in range(12):
        flake(stage)
    stage.gateway.quota.limit = 20
    first = flakes(stage)
    assert (first.code, first.json["complete"], "Try again after" in first.json["error"]) == (0, False, True)
    assert "This is not all" in stage.cli("flakes").out
    stage.clock.advance(hours=1)
    second = flakes(stage)
    assert (second.json["complete"], second.json["tests"][0]["flakes"], len(logs_read(first, second))) == (True, 12, 12)


def test_as_the_actions_command_it_starts_from_the_sweeps_history_and_uploads_nothing(stage):
    flake(stage, Fails("FAILED tests/a.py::test_a[@all|<b>] - ::error::[x](http://evil.test)"))
    job(stage)
    result = job(stage, "workflow_dispatch", STEWARD_COMMAND="flakes --days 7")
    assert (result.code, logs_read(result), result.artifact) == (0, [], None)
    assert "| `tests/a.py::test_a[@\u200ball\\|<b>]` | 1 | 100.0% | 1 | 4 |" in result.summary


def test_a_terminal_gets_a_table(stage):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    flake(stage, Fails("FAILED tests/a.py::test_a[bold red] - \x1b]0;x\x07 no"))
    stage.go_local()
    out = stage.cli("flakes", stdout=Terminal()).out
    assert "test_a[bold red]" in out and "\x07" not in out and "|" not in out


@pytest.mark.parametrize("days", ["0", "31", "x"])
def test_days_beyond_the_history_are_refused(stage, days):
    result = flakes(stage, f"--days={days}")
    assert (result.code, "--days" in result.err, result.requests) == (2, True, [])


def test_diagnose_lists_flakes_of_pull_requests_that_were_pushed_to_since(stage):
    for _ in range(3):
        flake(stage)
    for pull in stage.pulls.values():
        pull.push()
    assert stage.cli("diagnose", "--json").json["flakiest"] == [{"check": "CI / unit", "reruns": 3, "passed": 3}]
