from tests.support.stage import status


def green_pulls(stage, count):
    stage.configure("flaky-checks: e2e")
    stage.main.required_by_ruleset = ["lint", "e2e"]
    pulls = [stage.open_pull() for _ in range(count)]
    for pull in pulls:
        pull.ci({"lint": "success", "e2e": "success"}, minutes=1)
    return pulls


def test_a_quiet_green_pull_request_costs_one_request(stage):
    (pull,) = green_pulls(stage, 1)
    in_actions = stage.round(pull)
    stage.go_local()
    for result in (in_actions, stage.cli("watch", 1, "--once", "--json")):
        assert (len(result.requests), result.writes, result.ids()) == (1, [], ["checks.passed"])


def test_a_sweep_of_a_hundred_costs_one(stage):
    green_pulls(stage, 100)
    result = stage.sweep()
    assert (len(result.requests), len(result.json["pull_requests"])) == (1, 100)
    assert stage.cli("sweep").out == "100 pull requests need nothing.\n"


def test_and_three_when_each_has_many_comments(stage):
    for pull in green_pulls(stage, 100):
        for _ in range(21):
            pull.comment("github-actions[bot]", "Coverage: 93%")
    result = stage.sweep()
    assert (len(result.requests), result.writes) == (3, [])


def test_and_five_when_each_waits_for_a_review(stage):
    for pull in green_pulls(stage, 100):
        pull.review_decision = "REVIEW_REQUIRED"
    result = stage.sweep()
    assert (len(result.requests), result.writes) == (5, [])


def test_a_sweep_reads_every_page(stage):
    last = green_pulls(stage, 130)[-1]
    last.mergeable = "CONFLICTING"
    stage.sweep()
    assert "conflicts" in status(last)


def test_a_query_that_times_out_is_halved(stage):
    for pull in green_pulls(stage, 40):
        pull.set_status("slow", "pending")
    stage.quirks.heaviest_query = 12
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
