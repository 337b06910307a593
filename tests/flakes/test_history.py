"""The sweep keeps the repository's flakes, and triage uses them."""

import json
from pathlib import Path

import pytest

from pr_steward.domain.history import HISTORY_VERSION
from pr_steward.flakes import store
from tests.sandbox.ci import Fails
from tests.sandbox.gateway import Fault
from tests.support.history import event, flake, green_runs, logs_read
from tests.support.stage import UNRELATED_TEST, status
from tests.support.uploads import job

NAME = "pr-steward-history"


def failing(name, error="assert 2 == 1"):
    return Fails(f"FAILED tests/test_search.py::test_{name} - {error}", "1 failed, 30 passed in 4.20s")


def verdict(stage, result=UNRELATED_TEST, name="unit"):
    """What becomes of a new pull request with this failure."""
    pull = stage.open_pull()
    pull.ci({name: result})
    stage.last = event(stage, pull)
    effects = stage.take_effects()
    return "rerun" if effects == ["rerun CI"] else stage.last.ids()[0]


def hide_from_the_bounded_look_up(stage):
    stage.clock.advance(days=15)


def test_a_flake_on_another_leg_is_known_although_others_have_flaked_since(stage):
    first = flake(stage, name="unit (3.12)")
    for other in "abcdef":
        flake(stage, failing(other), "unit (3.13)")
    assert job(stage).artifact.name == NAME
    assert verdict(stage, name="unit (3.13)") == "rerun"
    assert f"jobs/{first.history[0].id}/html" in status(stage.pulls[8])
    assert len(logs_read(stage.last)) == 1


def test_a_known_flake_costs_at_most_18_requests(stage):
    stage.main.required_by_ruleset = ["unit"]
    flake(stage)
    job(stage)
    assert (verdict(stage), len(stage.last.requests) <= 18) == ("rerun", True)


@pytest.mark.parametrize(
    "result",
    [
        failing("ranking", "KeyError: 'rank'"),
        Fails(*(f"FAILED tests/test_search.py::test_{name} - assert 2 == 1" for name in ("ranking", "new"))),
    ],
    ids=["another error", "beside a new failure"],
)
def test_a_known_flaky_test_is_not_excused(stage, result):
    flake(stage)
    job(stage)
    assert verdict(stage, result) == "check.failed"


def mended_by_a_push(stage):
    pull = stage.open_pull()
    pull.ci({"unit": UNRELATED_TEST})
    pull.push()
    pull.ci({"unit": "success"})


def merged_since(stage):
    flake(stage)
    stage.merge(stage.pulls[1])


CHANGED = {"files": ["tests/test_search.py"]}
EVIDENCE = {
    "the default branch": (lambda stage: flake(stage, on=stage.main), "rerun"),
    "a merged pull request": (merged_since, "rerun"),
    "one that changed the test": (lambda stage: flake(stage, **CHANGED), "check.failed"),
    "one that changed it and much else": (
        lambda stage: flake(stage, files=[*(f"{n}.py" for n in range(150)), *CHANGED["files"]]),
        "check.failed",
    ),
    "two that changed it": (lambda stage: [flake(stage, **CHANGED) for _ in range(2)], "rerun"),
    "forks": (lambda stage: [flake(stage, fork=True) for _ in range(2)], "check.failed"),
    "a push that mended it": (mended_by_a_push, "check.failed"),
    "a rerun that failed alike": (lambda stage: flake(stage, then=UNRELATED_TEST), "check.failed"),
}


@pytest.mark.parametrize("swept", [True, False], ids=["in the history", "in the latest runs"])
@pytest.mark.parametrize(("happen", "expected"), EVIDENCE.values(), ids=EVIDENCE)
def test_what_counts_as_a_flake(stage, happen, expected, swept):
    happen(stage)
    if swept:
        job(stage)
        hide_from_the_bounded_look_up(stage)
    assert verdict(stage) == expected


def test_a_test_that_passed_in_a_rerun_that_failed_another_is_a_flake(stage):
    flake(stage, then=failing("other"))
    job(stage)
    assert [verdict(stage, result) for result in (UNRELATED_TEST, failing("other"))] == ["rerun", "check.failed"]


def test_a_test_that_passed_on_a_retry_within_the_job_is_a_flake(stage):
    both = [f"FAILED tests/test_search.py::test_{name} - assert 2 == 1" for name in ("ranking", "other")]
    retried = Fails(*both, "2 failed in 1.0s", both[1], "1 failed in 1.0s", script="pytest || pytest --lf")
    flake(stage, retried, then=failing("other"))
    job(stage)
    assert [verdict(stage, result) for result in (UNRELATED_TEST, failing("other"))] == ["rerun", "check.failed"]


def test_a_cause_with_no_test_is_known_for_its_own_job_only(stage):
    crash = Fails("Segmentation fault (core dumped)")
    flake(stage, crash, "e2e (chrome)")
    job(stage)
    hide_from_the_bounded_look_up(stage)
    assert [verdict(stage, crash, name) for name in ("e2e (firefox)", "build")] == ["rerun", "check.failed"]


def test_a_flake_is_kept_for_30_days(stage):
    flake(stage)
    job(stage)
    stage.clock.advance(days=31)
    assert verdict(stage) == "check.failed"


@pytest.mark.parametrize(
    "cases",
    [
        '<testcase {}><flakyFailure message="assert 2 == 1"/></testcase>',
        '<testcase {}><failure message="assert 2 == 1"/></testcase><testcase {}/>',
    ],
)
def test_a_reports_own_retry_counts(stage, cases):
    stage.configure("test-reports: junit-*")
    cases = cases.replace("{}", 'classname="tests.test_search" name="test_ranking"')
    run = stage.open_pull().ci({"unit": "success"})
    stage.artifacts.upload("junit-unit", {"report.xml": f"<testsuite>{cases}</testsuite>".encode()}, run)
    assert (job(stage).artifact.name, job(stage).artifact) == (NAME, None)
    assert verdict(stage) == "rerun"


def for_the_history(result):
    return [
        each
        for each in result.requests
        if "/actions/" in each.path or "storage" in each.path or "Branches" in str(each)
    ]


def test_a_backlog_is_read_over_several_sweeps_each_log_once(stage):
    for number in range(40):
        flake(stage, failing(number), state="MERGED")
        green_runs(stage, 30)
    sweeps = [job(stage)]
    while sweeps[-1].artifact:
        sweeps.append(job(stage))
    assert max(len(for_the_history(sweep)) for sweep in sweeps) <= 60
    assert len(logs_read(*sweeps)) == len(set(logs_read(*sweeps))) == 40
    assert sum(each.path.startswith("/repos/") for each in sweeps[-1].requests) == 4
    assert verdict(stage, failing(0)) == "rerun"


def test_a_late_rerun_of_an_old_run_is_found(stage):
    run = stage.open_pull(state="MERGED").ci({"unit": UNRELATED_TEST})
    green_runs(stage, 250)
    job(stage)
    run.rerun_failed("maintainer")
    run.report({"unit": "success"}, minutes=4)
    green_runs(stage, 1)
    assert len(logs_read(job(stage))) == 1


def test_a_rerun_that_is_under_way_is_read_once_it_has_ended(stage):
    run = flake(stage, then="in_progress", state="MERGED")
    assert logs_read(job(stage)) == []
    run.report({"unit": "success"})
    assert len(json.loads(*job(stage).artifact.files.values())["attempts"]) == 1
    assert verdict(stage) == "rerun"


def test_the_sweep_leaves_the_quotas_reserve(stage):
    for number in range(12):
        flake(stage, failing(number), state="MERGED")
    stage.gateway.quota.limit = 20
    result = job(stage)
    assert (result.code, stage.gateway.quota.used["core"] < 20, result.artifact.name) == (0, True, NAME)


@pytest.mark.parametrize("failing_request", ["/actions/runs", "/logs", "/artifacts", "PullsOfBranches"])
def test_trouble_with_the_history_fails_nothing_and_passes(stage, failing_request):
    flake(stage, state="MERGED")
    stage.when(failing_request, Fault.ERROR_BEFORE, times=99)
    assert job(stage).code == 0
    stage.heal()
    job(stage)
    hide_from_the_bounded_look_up(stage)
    assert verdict(stage) == "rerun"


@pytest.mark.parametrize(
    ("content", "note", "rebuilt"),
    [(b'{"version":1,"attempts":[{', "damaged", True), (b'{"version":99}', "a later release", False)],
)
def test_a_damaged_or_newer_history_is_passed_over_with_a_note(stage, content, note, rebuilt):
    flake(stage)
    stage.artifacts.upload(NAME, {"history.json": content})
    assert (verdict(stage), note in stage.last.err) == ("rerun", True)
    result = job(stage)
    assert (result.code, note in result.err, bool(result.artifact)) == (0, True, rebuilt)


@pytest.mark.parametrize("forger", [{"event": "pull_request_review"}, {"path": ".github/workflows/ci.yml"}])
def test_a_history_that_another_run_uploaded_excuses_nothing(stage, forger):
    flake(stage)
    files = job(stage).artifact.files
    stage.artifacts.uploaded.clear()
    stage.artifacts.upload(NAME, files, stage.artifacts.run(**forger))
    hide_from_the_bounded_look_up(stage)
    assert (verdict(stage), any(each.path.endswith("/zip") for each in stage.last.requests)) == ("check.failed", False)


def test_the_oldest_flakes_give_way_to_the_size_limit(stage, monkeypatch):
    monkeypatch.setattr(store, "MAX_BYTES", 1500)
    for number in range(6):
        flake(stage, failing(number), state="MERGED")
    (content,) = job(stage).artifact.files.values()
    assert len(content) <= 1500 and b"test_5" in content and b"test_0" not in content


def test_on_enterprise_server_nothing_is_uploaded(stage):
    flake(stage)
    assert job(stage, GITHUB_API_URL=stage.environ["GITHUB_API_URL"] + "/api/v3").artifact is None


def test_a_local_sweep_keeps_it_in_a_file(stage):
    stage.go_local()
    flake(stage, state="MERGED")
    assert (len(logs_read(stage.sweep())), logs_read(stage.sweep())) == (1, [])


@pytest.mark.parametrize("version", range(1, HISTORY_VERSION + 1))
def test_every_version_opens(stage, version):
    stage.artifacts.upload(NAME, {"history.json": Path(__file__).with_name(f"history-v{version}.json").read_bytes()})
    assert verdict(stage) == "rerun"


def test_a_run_under_way_past_the_first_page_is_not_lost(stage):
    run = stage.open_pull(state="MERGED").ci({"unit": "in_progress"}, minutes=1)
    green_runs(stage, 110)
    job(stage)
    run.report({"unit": UNRELATED_TEST}, minutes=1)
    run.rerun_failed("maintainer")
    run.report({"unit": "success"}, minutes=4)
    green_runs(stage, 5)
    job(stage), job(stage)
    result = ranking(stage).json
    assert (result["complete"], len(result["tests"])) == (True, 1)


def test_large_pull_requests_stay_within_60_requests_and_make_progress(stage):
    for number in range(25):
        flake(stage, failing(number), state="MERGED", files=[f"src/f{n}.py" for n in range(250)])
    sweeps = [job(stage) for _ in range(3)]
    costs = [len(sweep.requests) for sweep in sweeps]
    assert max(costs) <= 63 and logs_read(*sweeps), (costs, len(logs_read(*sweeps)))


def test_one_log_that_never_comes_does_not_stop_the_history(stage):
    flake(stage, state="MERGED")
    bad = flake(stage, failing("bad"), state="MERGED")
    stage.when(f"/jobs/{bad.history[0].id}/logs", Fault.ERROR_BEFORE, times=999)
    for _ in range(5):
        job(stage)
        stage.clock.advance(days=3)
    assert verdict(stage) == "rerun"


@pytest.mark.parametrize("name", ["workflow_run", "issue_comment"])
def test_a_run_that_tests_a_pull_request_under_the_default_branchs_name(stage, name):
    run = stage.main.ci({"unit": UNRELATED_TEST}, "Ok to test", name)
    run.rerun_failed("maintainer")
    run.report({"unit": "success"}, minutes=4)
    job(stage)
    assert verdict(stage) == "check.failed"


@pytest.mark.parametrize("ran_flakes", [False, True])
def test_an_old_local_file_does_not_hide_the_sweeps_history(stage, ran_flakes):
    environ = dict(stage.environ)
    green_runs(stage, 1)
    if ran_flakes:
        ranking(stage)
    stage.environ = environ
    flake(stage, state="MERGED")
    assert job(stage).artifact
    stage.clock.advance(days=15)
    stage.go_local()
    (pull := stage.open_pull()).ci({"unit": UNRELATED_TEST})
    stage.cli("watch", pull.number, "--json")
    assert stage.take_effects() == ["rerun CI"]


def test_flakes_resumes_although_the_repositorys_artifact_is_newer(stage):
    flake(stage)
    stage.artifacts.upload(NAME, {"history.json": b'{"version":99}'})
    assert (len(logs_read(ranking(stage))), logs_read(ranking(stage))) == (1, [])


def ranking(stage, *flags):
    stage.go_local()
    return stage.cli("flakes", "--json", *flags)
