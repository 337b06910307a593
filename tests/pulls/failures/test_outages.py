"""Reruns wait out an outage."""

from collections import Counter

import pytest

from tests.sandbox.ci import Fails
from tests.support.stage import INFRA, TYPE_ERROR, UNRELATED_TEST, status


def down(package="left-pad"):
    return Fails(f"npm error 503 Service Unavailable - GET https://registry.npmjs.org/{package}")


def on_main(stage, result, **facts):
    stage.main.push()
    return stage.main.ci({"unit": result}, event="push", minutes=1, **facts)


def failing(stage, result=None, **facts):
    pull = stage.open_pull(**facts)
    pull.ci({"unit": result or down()}, minutes=1)
    return pull


def finish_reruns(stage, result):
    for run in (run for run in stage.runs() if run.status != "completed"):
        run.report({"unit": result}, minutes=0.1)


@pytest.mark.parametrize("base_fails_first", [True, False])
def test_80_pull_requests_each_get_their_one_rerun_after_the_outage(stage, base_fails_first):
    stage.configure("max-actions-per-run: 50")
    if base_fails_first:
        on_main(stage, down())
    for number in range(80):
        pull = stage.open_pull()
        pull.ci({"unit": down(f"package-{number}")}, minutes=0.3)
        stage.round(pull)
        finish_reruns(stage, down())
    into_it = len(stage.take_effects())
    assert into_it == (0 if base_fails_first else 2)
    on_main(stage, "success")
    for expected in (50, 30 - into_it, 0):
        stage.sweep()
        assert len(stage.take_effects()) == expected
        finish_reruns(stage, "success")
    assert Counter(pull.head.suites[0].attempt for pull in stage.pulls.values()) == {2: 80}


def test_a_held_failure_says_why_and_is_no_lock_and_blames_nobody(stage):
    stage.configure("watch-branches: none")
    stage.main.required_by_ruleset = ["unit"]
    base = on_main(stage, down())
    pull = failing(stage, labels=["steward"])
    stage.clock.advance(minutes=20)
    assert (stage.notices_of_a_sweep("--silence-after=5m"), stage.sweep().ids()) == ([], ["rerun.held"])
    assert "outage" in status(pull) and f"/{base.history[0].id}/" in status(pull)
    assert stage.sweep().writes == []


def old_on_the_base(stage):
    on_main(stage, down())
    stage.clock.advance(hours=2)


def over_already(stage):
    on_main(stage, down())
    stage.open_pull().ci({"unit": "success"})


def twice_in_one_other(stage):
    pull = failing(stage, state="CLOSED")
    pull.push()
    pull.ci({"unit": down()}, minutes=1)


@pytest.mark.parametrize(
    "before",
    [lambda stage: None, old_on_the_base, over_already, twice_in_one_other, lambda stage: on_main(stage, INFRA)],
    ids=["alone", "old on the base", "passed since", "one other", "another fault"],
)
def test_what_is_no_outage_is_rerun_at_once(stage, before):
    before(stage)
    stage.round(failing(stage))
    assert stage.take_effects() == ["rerun CI"]


@pytest.mark.parametrize(
    ("results", "released"),
    [({"unit": "success", "lint": TYPE_ERROR}, True), ({"unit": "skipped", "lint": "success"}, False)],
)
def test_only_that_job_passing_releases_it(stage, results, released):
    on_main(stage, down())
    stage.round(pull := failing(stage))
    stage.open_pull().ci(results, minutes=1)
    stage.round(pull)
    assert stage.take_effects() == ["rerun CI"] * released


def test_with_no_news_one_tries_now_and_then_and_no_hold_lasts_over_3_hours(stage):
    stage.configure("watch-branches: none")
    on_main(stage, down())
    for _ in range(10):
        stage.round(failing(stage))
    tried = []
    for _ in range(12):
        stage.clock.advance(minutes=15)
        stage.sweep()
        tried.append(len(stage.take_effects()))
        finish_reruns(stage, down())
    assert tried == [0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 5]


def test_a_writers_command_is_not_held(stage):
    on_main(stage, down())
    stage.round(pull := failing(stage))
    pull.comment("maintainer", "/steward rerun")
    stage.round(pull)
    assert stage.take_effects() == ["rerun CI", "react"]


def test_once_a_broken_base_is_green_its_victims_hear_once_to_update(stage):
    on_main(stage, UNRELATED_TEST)
    stage.requested({"unit": UNRELATED_TEST})
    stage.open_pull().ci({"unit": UNRELATED_TEST})
    told = []
    for result in (UNRELATED_TEST, "success", UNRELATED_TEST, "success"):
        on_main(stage, result)
        told.append(stage.notices_of_a_sweep())
    assert told == [[], ["locked base-fixed"], [], []]
    assert stage.take_effects() == ["notice", "notice"]


def count_reruns(stage):
    return sum(effect.startswith("rerun") for effect in stage.take_effects())


def test_a_straggler_that_passes_after_the_base_failed_does_not_end_all_holds(stage):
    slow = stage.open_pull().ci({"unit": "in_progress"}, minutes=1)
    on_main(stage, down())
    slow.report({"unit": "success"}, minutes=1)
    for _ in range(20):
        stage.round(failing(stage))
        finish_reruns(stage, down())
    assert count_reruns(stage) <= 2


def many_held(stage):
    on_main(stage, down())
    held = [failing(stage) for _ in range(6)]
    for pull in held:
        stage.round(pull)
    for _ in range(100):
        stage.open_pull(state="CLOSED").ci({"unit": down()}, minutes=0.1)
    assert count_reruns(stage) == 0
    stage.clock.advance(minutes=31)
    return held


def test_released_when_the_job_passes_beside_a_leg_that_is_broken(stage):
    stage.main.push()
    stage.main.ci({"unit (linux)": down(), "unit (windows)": "success"}, event="push", minutes=1)
    (pull := stage.open_pull()).ci({"unit (linux)": down(), "unit (windows)": "success"}, minutes=1)
    assert "rerun.held" in stage.round(pull).ids()
    stage.open_pull().ci({"unit (linux)": "success", "unit (windows)": TYPE_ERROR}, minutes=1)
    stage.round(pull)
    assert count_reruns(stage) == 1


def test_released_when_two_runs_that_skip_the_job_follow_the_pass(stage):
    on_main(stage, down())
    stage.round(pull := failing(stage))
    on_main(stage, "success")
    for _ in range(2):
        stage.open_pull().ci({"unit": "skipped", "docs": "success"}, minutes=1)
    stage.round(pull)
    assert count_reruns(stage) == 1


def test_released_when_the_job_passes_in_a_run_that_goes_on(stage):
    on_main(stage, down())
    stage.round(pull := failing(stage))
    stage.open_pull().ci({"unit": "success", "e2e": "in_progress"}, minutes=1)
    stage.round(pull)
    assert count_reruns(stage) == 1


def test_held_when_the_bases_job_failed_and_its_run_goes_on(stage):
    stage.main.push()
    stage.main.ci({"unit": down(), "e2e": "in_progress"}, event="push", minutes=1)
    stage.round(failing(stage))
    assert count_reruns(stage) == 0


def test_held_when_the_base_has_another_failing_leg_too(stage):
    stage.main.push()
    stage.main.ci({"unit (1)": UNRELATED_TEST, "unit (2)": down()}, event="push", minutes=1)
    (pull := stage.open_pull()).ci({"unit (1)": "success", "unit (2)": down()}, minutes=1)
    stage.round(pull)
    assert count_reruns(stage) == 0


def test_a_probe_is_made_although_unrelated_runs_keep_failing(stage):
    on_main(stage, down())
    stage.round(pull := failing(stage))
    for _ in range(8):
        stage.open_pull(state="CLOSED").ci({"lint": TYPE_ERROR, "unit": "skipped"}, minutes=20)
        stage.round(pull)
    assert count_reruns(stage) == 1


def test_base_fixed_once_with_two_workflows_mended_apart(stage):
    def main(a, b):
        stage.main.push()
        stage.main.ci({"unit": a}, "CI", "push", minutes=1), stage.main.ci({"e2e": b}, "E2E", "push", minutes=1)

    main(UNRELATED_TEST, TYPE_ERROR)
    stage.requested({"unit": UNRELATED_TEST}).ci({"e2e": TYPE_ERROR}, "E2E")
    told = [stage.notices_of_a_sweep()]
    main("success", TYPE_ERROR)
    told.append(stage.notices_of_a_sweep())
    main("success", "success")
    told.append(stage.notices_of_a_sweep())
    assert told == [[], [], ["locked base-fixed"]]
    assert stage.take_effects() == ["notice"]


def test_runs_past_the_newest_100_are_probed_only_by_a_sweep_and_one_at_a_time(stage):
    for pull in many_held(stage):
        stage.round(pull)
    assert count_reruns(stage) == 0
    stage.sweep()
    assert count_reruns(stage) == 1


def test_a_scripts_name_is_no_host(stage):
    on_main(stage, Fails("./setup.sh: line 3: echo: write error: No space left on device"))
    stage.round(failing(stage, Fails("./setup.sh: line 9: curl: (56) Recv failure: Connection reset by peer")))
    assert count_reruns(stage) == 1
