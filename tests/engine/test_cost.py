import pytest

from tests.support.stage import INFRA, TYPE_ERROR, status


def green_pulls(stage, count):
    stage.configure("flaky-checks: e2e")
    stage.main.required_by_ruleset = ["lint", "e2e"]
    pulls = [stage.open_pull() for _ in range(count)]
    for pull in pulls:
        pull.ci({"lint": "success", "e2e": "success"}, minutes=1)
    return pulls


def idle_sweep(stage):
    stage.sweep()
    return stage.sweep()


def test_a_quiet_green_pull_request_costs_one_request(stage):
    (pull,) = green_pulls(stage, 1)
    in_actions = stage.round(pull)
    stage.go_local()
    for result in (in_actions, stage.cli("watch", 1, "--once", "--json")):
        assert (len(result.requests), result.writes, result.ids()) == (1, [], ["checks.passed"])


def test_a_sweep_of_a_hundred_costs_four(stage):
    green_pulls(stage, 100)
    result = idle_sweep(stage)
    assert (len(result.requests), len(result.json["pull_requests"])) == (4, 100)
    assert stage.cli("sweep").out == "100 pull requests need nothing.\n"


def test_and_eight_when_each_has_many_comments(stage):
    for pull in green_pulls(stage, 100):
        for _ in range(21):
            pull.comment("github-actions[bot]", "Coverage: 93%")
    result = idle_sweep(stage)
    assert (len(result.requests), result.writes) == (8, [])


def test_and_ten_when_each_waits_for_a_review(stage):
    for pull in green_pulls(stage, 100):
        pull.review_decision = "REVIEW_REQUIRED"
    result = idle_sweep(stage)
    assert (len(result.requests), result.writes) == (10, [])


def test_a_sweep_reads_every_page(stage):
    last = green_pulls(stage, 130)[-1]
    last.mergeable = "CONFLICTING"
    stage.sweep()
    assert "conflicts" in status(last)


@pytest.mark.parametrize("way", ["timeout", "error", "nulls"])
def test_a_query_that_is_too_heavy_is_made_smaller(stage, way):
    for pull in green_pulls(stage, 40):
        pull.set_status("slow", "pending")
    stage.quirks.heaviest_query, stage.quirks.when_too_heavy = 12, way
    result = stage.sweep()
    assert (result.code, {pull["decisions"][0]["id"] for pull in result.json["pull_requests"]}) == (
        0,
        {"checks.running"},
    )
    assert len(result.json["pull_requests"]) == 40


def test_a_batch_that_has_grown_old_is_read_again(stage):
    first, second, third = (stage.open_pull(mergeable="CONFLICTING") for _ in range(3))

    def time_passes():
        stage.clock.advance(minutes=2)
        second.mergeable = "MERGEABLE"

    stage.meanwhile("POST", time_passes)
    stage.sweep()
    assert [len(pull.comments) for pull in (first, second, third)] == [1, 0, 1]


@pytest.mark.parametrize(("required", "requests"), [([], 11), (["unit"], 11)])
def test_an_infrastructure_failure_is_triaged_rerun_and_recorded_in_eleven(stage, required, requests):
    stage.main.required_by_ruleset = required
    (pull := stage.open_pull()).ci({"unit": INFRA})
    assert (len(stage.round(pull).requests), stage.take_effects()) == (requests, ["rerun CI"])


def test_a_sweep_of_two_hundred_with_half_of_them_read_in_full_costs_21_points(stage):
    for pull in green_pulls(stage, 200)[:100]:
        pull.set_status("slow", "pending")
    stage.sweep()
    assert stage.gateway.quota.used["graphql"] == 21


def test_a_huge_pull_request_is_seen_whole_and_its_comment_fits(stage):
    pull = stage.requested(False)
    pull.ci({f"job {n}": "success" for n in range(499)} | {"the last": TYPE_ERROR})
    for n in range(999):
        pull.comment("octocat", f"Note {n}")
    pull.comment("maintainer", "/steward status")
    for n in range(300):
        pull.review_comment("maintainer", "Why?", line=n + 1)
    result = stage.round(pull, "--notify-on=none")
    assert (result.subjects("check.failed"), len(result.subjects("review.open"))) == (["CI / the last"], 300)
    assert (len(status(pull)) < 5000, stage.take_effects()) == (True, ["reply"])


def test_a_sweep_leaves_a_tenth_of_the_quota_and_an_event_may_use_it(stage):
    stage.gateway.quota.limit = 100
    pulls = [stage.open_pull(mergeable="CONFLICTING") for _ in range(90)]
    result = stage.sweep()
    assert (result.code, "left to the repository's other work. Try again after" in result.err) == (1, True)
    assert 85 < max(stage.gateway.quota.used.values()) < 95
    waiting = next(pull for pull in pulls if not pull.comments)
    assert (stage.round(waiting).code, "conflicts" in status(waiting)) == (0, True)


def test_sweeps_that_always_stop_early_do_not_leave_out_the_same_pull_requests(stage):
    stage.gateway.quota.limit = 13
    for pull in green_pulls(stage, 100):
        pull.set_status("slow", "pending")
    seen = set()
    for _ in range(4):
        stage.clock.advance(hours=1)
        result = stage.sweep("--lookback=off")
        assert result.code == 1
        seen |= {pull["number"] for pull in result.json["pull_requests"]}
    assert len(seen) > 75


def green_push(stage, pull, play):
    """The requests of a push with 15 workflows: one event for the push, and one for the end of each."""
    pull.push()
    runs = [pull.ci({f"job {n}": "in_progress"}, f"Workflow {n}", minutes=0) for n in range(15)]
    requests = play().requests
    for number, run in enumerate(runs):
        run.report({f"job {number}": "success"}, minutes=0.1)
        requests += play().requests
    return [str(request) for request in requests if request.path != "/graphql"]


@pytest.mark.parametrize(("labels", "requests", "edits"), [([], 2, 0), (["steward"], 6, 3)])
def test_a_green_push_with_15_workflows_costs_little(stage, labels, requests, edits):
    stage.configure("notify-on: none")
    stage.main.required_by_ruleset = ["job 0"]
    pull = stage.open_pull(review_decision="REVIEW_REQUIRED", labels=labels)
    stage.round(pull)
    stage.gateway.quota.used.clear()
    made = green_push(stage, pull, lambda: stage.round(pull))
    assert len(made) <= requests
    assert sum(each.startswith("PATCH") for each in made) <= edits
    assert stage.gateway.quota.used["graphql"] <= 24


@pytest.mark.parametrize("sweeping", [False, True])
def test_unknown_mergeability_is_asked_for_again(stage, sweeping):
    (pull := stage.open_pull(mergeable="UNKNOWN")).ci({"unit": "success"})
    stage.meanwhile("query Pulls", lambda: setattr(pull, "mergeable", "CONFLICTING"), skip=1)
    assert "merge.conflict" in (stage.sweep() if sweeping else stage.round(pull)).ids()


def test_but_only_within_a_bound(stage):
    (pull := stage.open_pull(mergeable="UNKNOWN")).ci({"unit": "success"})
    assert sum(request.path == "/graphql" for request in stage.round(pull).requests) == 3
