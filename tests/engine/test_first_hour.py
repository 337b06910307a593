"""Where github.com differs from a simple picture of it: held runs, unreliable lists, and a quota that is shared."""

import pytest

from tests.support.history import flake
from tests.support.stage import INFRA, TYPE_ERROR, UNRELATED_TEST, status_comments
from tests.support.uploads import job


@pytest.mark.parametrize("event", ["pull_request_review", "pull_request_review_comment"])
def test_the_run_that_copilots_review_leaves_is_not_ci(stage, event):
    pull = stage.open_pull()
    pull.ci({"unit": "success"})
    pull.ci({}, "On review", event).held = "action_required"
    assert (stage.round(pull).ids(), status_comments(pull)) == (["checks.passed"], [])
    assert "query Pulls" not in map(str, stage.sweep().requests)


def test_but_a_check_that_it_should_give_is_missed(stage):
    stage.main.required_by_ruleset = ["approved"]
    pull = stage.open_pull()
    pull.ci({"unit": "success"}, minutes=20)
    pull.ci({}, "On review", "pull_request_review").held = "action_required"
    assert stage.round(pull).subjects("checks.missing") == ["approved"]


def test_a_run_with_many_jobs_is_read_in_small_pages(stage):
    pull = stage.open_pull()
    run = pull.ci({f"part {n}": "success" for n in range(120)} | {"unit": UNRELATED_TEST})
    run.rerun_failed("maintainer")
    run.report({"unit": "success"}, minutes=5)
    assert len(stage.cli("flakes", "--json").json["tests"]) == 1


def test_the_newest_artifact_is_found_on_a_later_page(stage):
    pull = stage.open_pull()
    pull.ci({"unit": INFRA})
    newest = job(stage, STEWARD_STATE="artifact").state
    stage.take_effects()
    for _ in range(105):
        stage.artifacts.upload(newest.name, {"state.json": b"{}"}).created_at = pull.created_at
    asked = [str(request) for request in job(stage, STEWARD_STATE="artifact").requests]
    assert next(request for request in asked if request.endswith("/zip")).endswith(f"/{newest.id}/zip")


def test_old_artifacts_are_not_all_listed(stage):
    stage.open_pull().ci({"unit": TYPE_ERROR})
    state = job(stage, STEWARD_STATE="artifact").state
    for _ in range(350):
        stage.clock.advance(minutes=5)
        stage.artifacts.upload(state.name, state.files)
    assert (
        sum(request.query.get("name") == state.name for request in job(stage, STEWARD_STATE="artifact").requests) == 1
    )


def fill(stage, count, result="success"):
    pull = stage.open_pull(state="MERGED")
    return [pull.ci({"lint": result}, "Lint", minutes=0.1) for _ in range(count)]


@pytest.mark.parametrize(("empty_pages", "found"), [(1, 1), (3, 1), (50, 0)])
def test_an_empty_filtered_page_is_no_proof(stage, empty_pages, found):
    flake(stage)
    fill(stage, 120)
    stage.quirks.empty_filtered_pages = empty_pages
    report = stage.cli("flakes", "--json").json
    assert (len(report["tests"]), report["complete"]) == (found, bool(found))
    stage.quirks.empty_filtered_pages = 0
    assert len(stage.cli("flakes", "--json").json["tests"]) == 1


def test_an_empty_page_does_not_make_another_pull_requests_run_ours(stage):
    pull = stage.open_pull()
    other = stage.open_pull(branch=pull.name, base=stage.add_branch("release"))
    other.commits = pull.commits
    pull.ci({"unit": "success"}, pull_numbers=[pull.number])
    other.ci({"unit": TYPE_ERROR}, pull_numbers=[other.number])
    stage.quirks.empty_filtered_pages = 9
    assert stage.round(pull).ids() == ["checks.passed"]


def test_a_late_rerun_is_counted_behind_any_number_of_failed_runs(stage):
    late = stage.open_pull().ci({"unit": UNRELATED_TEST})
    fill(stage, 230, "failure")
    assert stage.cli("flakes", "--json").json["tests"] == []
    late.rerun_failed("maintainer")
    late.report({"unit": "success"}, minutes=5)
    result = stage.cli("flakes", "--json")
    assert (len(result.json["tests"]), result.json["complete"], len(result.requests) < 15) == (1, True, True)


def test_a_run_name_does_not_split_a_jobs_flakes(stage):
    stage.files[".github/workflows/ci.yml"] = b"name: CI\nrun-name: CI for ${{ github.actor }}\njobs: {unit: {}}"
    for number in range(2):
        flake(stage)
        [*stage.runs()][-1].title = f"CI for author {number}"
    assert [(each["id"], each["flakes"]) for each in stage.cli("flakes", "--json").json["jobs"]] == [("CI / unit", 2)]


@pytest.mark.parametrize("forged", [1, 3])
def test_a_history_that_a_forks_review_run_uploads_is_ignored(stage, forged):
    flake(stage)
    real = job(stage).artifact
    for _ in range(forged):
        stage.clock.advance(minutes=1)
        stage.artifacts.upload(real.name, {"h.json": b'{"version":99}'}, stage.artifacts.run("pull_request_review"))
    flake(stage)
    learnt = job(stage)
    assert (learnt.err, next(iter(learnt.artifact.files.values())).count(b'"job_id"')) == ("", 2)


def ci_event(stage, pull, conclusion):
    run = {"conclusion": conclusion, "pull_requests": [{"number": pull.number}]}
    return stage.event("workflow_run", {"workflow_run": run})


@pytest.mark.parametrize("quota", ["core", "graphql"])
def test_good_news_spends_nothing_of_the_last_third_of_either_quota(stage, quota):
    pull = stage.open_pull()
    pull.ci({"unit": INFRA})
    stage.gateway.quota.limit = 1000
    stage.gateway.quota.charge(quota, 667)
    results = [ci_event(stage, pull, "success"), stage.event("status", {"sha": pull.head.sha, "state": "success"})]
    assert [(result.code, list(map(str, result.requests))) for result in results] == [(0, ["GET /rate_limit"])] * 2
    ci_event(stage, pull, "failure")
    assert stage.take_effects() == ["rerun CI"]


def test_an_outside_status_costs_one_point(stage):
    pull = stage.open_pull()
    pull.set_status("ci/outside", "success")
    for branch, expected in ((pull, 1), (stage.main, 0)):
        stage.gateway.quota.used.clear()
        branches = [{"name": branch.name, "commit": {"sha": branch.head.sha}}]
        result = stage.event("status", {"sha": branch.head.sha, "state": "success", "branches": branches})
        assert (len(result.json["pull_requests"]), stage.gateway.quota.used["graphql"]) == (expected, expected)


def test_the_base_is_looked_at_again_only_once_ci_has_ended(stage):
    stage.main.ci({"unit": "success"}, event="push")
    pull = stage.open_pull()
    pull.ci({"unit": TYPE_ERROR})
    slow = pull.ci({"e2e": "in_progress"}, "E2E")
    stage.round(pull)
    stage.main.push()
    stage.main.ci({"unit": TYPE_ERROR}, event="push")
    assert list(map(str, stage.round(pull).requests)) == ["query Pulls"]
    slow.report({"e2e": "success"})
    assert stage.round(pull).ids() == ["base.broken"]
