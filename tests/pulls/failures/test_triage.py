"""The causes of docs/triage.md, through whole rounds."""

import pytest

from tests.sandbox.ci import Fails
from tests.sandbox.gateway import Fault
from tests.support.stage import INFRA, TYPE_ERROR, UNRELATED_TEST, status, status_comments

OTHER_TEST = Fails("FAILED tests/test_login.py::test_expiry - KeyError: 'token'")
CHANGED_TEST = Fails("FAILED tests/test_widget.py::test_size - assert 3 == 4")


def failing(stage, result, minutes=6, was_green=False, **facts):
    pull = stage.open_pull(**facts)
    if was_green:
        pull.ci({"unit": "success"})
        pull.push(force=was_green == "forced")
    return pull, pull.ci({"unit": result}, minutes=minutes)


def verdict(stage, pull, *flags):
    report = stage.round(pull, *flags).pull()
    first = (report["actions"] + report["decisions"])[0]
    return first["id"], first["facts"].get("why")


def logs_read(stage):
    return sum(request.path.endswith("/logs") for request in stage.gateway.requests)


def on_main(stage, result, name="unit"):
    stage.main.push()
    return stage.main.ci({name: result}, event="push")


def recovered_elsewhere(stage, result, then="success"):
    _, run = failing(stage, result, state="MERGED")
    run.rerun_failed("maintainer")
    run.report({"unit": then}, minutes=5)
    return run


def test_1_an_ignored_check_is_ignored_silently(stage):
    stage.configure("ignore-checks: [optional, CI / slow]\nrules: {on: failed, act: comment(/retest)}")
    pull = stage.open_pull()
    pull.ci({"unit": "success", "optional": INFRA})
    pull.ci({"slow": "in_progress"}, event="push")
    result = stage.round(pull)
    assert (result.ids(), result.writes, logs_read(stage)) == (["checks.passed"], [], 0)


def test_1_an_ignored_failure_does_not_hold_a_rerun_back(stage):
    pull = stage.open_pull()
    pull.ci({"unit": INFRA, "optional": TYPE_ERROR})
    stage.round(pull, "--ignore-checks=optional")
    assert stage.take_effects() == ["rerun CI"]


def test_1_a_gate_that_only_reports_a_cancel_has_not_failed(stage):
    pull = stage.open_pull()
    pull.ci({"unit": "cancelled", "all-green": "failure"}).cancelled = True
    result = stage.round(pull)
    assert (result.ids(), result.writes, logs_read(stage)) == (["checks.cancelled"], [], 0)


def test_1_but_a_job_cancelled_at_its_time_limit_has_failed(stage):
    pull, run = failing(stage, "cancelled", minutes=30)
    run.jobs["unit"].annotations = ["The job has exceeded the maximum execution time of 30m0s"]
    assert verdict(stage, pull, "--flaky-checks=unit") == ("rerun.start", "listed")
    assert stage.take_effects() == ["rerun CI"]


def test_2_a_rule_decides_before_the_log_is_read(stage):
    pull, _ = failing(stage, INFRA)
    stage.round(pull, "--rules={on: failed, act: comment(/retest)}")
    assert (stage.take_effects(), logs_read(stage)) == (["comment /retest"], 0)


def test_3_an_infrastructure_fault_is_rerun_with_no_settings_and_the_comment_shows_why(stage):
    pull, run = failing(stage, INFRA, minutes=1)
    result = stage.round(pull)
    assert (len(result.requests), stage.take_effects()) == (11, ["rerun CI"])
    assert f"/job/{run.history[0].id}) hit an infrastructure fault." in status(pull)
    assert "`curl: (56) Recv failure: Connection reset by peer`" in status(pull)


@pytest.mark.parametrize(
    ("again", "expected"),
    [
        (INFRA, ("rerun.spent", "infra")),
        (UNRELATED_TEST, ("rerun.spent", "unrelated")),
        (TYPE_ERROR, ("check.failed", "deterministic")),
        (CHANGED_TEST, ("check.failed", "touched")),
        (Fails(), ("check.failed", "default")),
    ],
)
def test_3_the_new_log_decides_after_the_rerun_and_there_is_no_second_one(stage, again, expected):
    pull, run = failing(stage, INFRA, was_green=True)
    stage.round(pull)
    run.report({"unit": again}, minutes=6)
    assert verdict(stage, pull) == expected
    assert stage.take_effects() == ["rerun CI"]


def test_3_annotations_stand_in_for_a_log_that_is_gone(stage):
    pull, run = failing(stage, "failure")
    run.jobs["unit"].log = None
    run.jobs["unit"].annotations = ["The hosted runner lost communication with the server."]
    assert verdict(stage, pull) == ("rerun.start", "infra")
    assert stage.take_effects() == ["rerun CI"]


def test_3_the_users_own_signature_counts(stage):
    pull, _ = failing(stage, Fails("device farm: no phone is free"))
    stage.round(pull, "--log-signatures=no phone is free")
    assert stage.take_effects() == ["rerun CI"]


def test_3_a_run_that_also_holds_a_real_failure_is_not_rerun(stage):
    pull = stage.open_pull()
    pull.ci({"unit": INFRA, "types": TYPE_ERROR})
    assert stage.round(pull).ids() == ["check.failed", "rerun.other-failure"]


@pytest.mark.parametrize(("result", "expected"), [(INFRA, "rerun.off"), (UNRELATED_TEST, "check.failed")])
def test_auto_rerun_off_reruns_nothing(stage, result, expected):
    stage.configure("auto-rerun: off\nflaky-checks: unit")
    pull, _ = failing(stage, result, was_green=True)
    assert verdict(stage, pull)[0] == expected


def test_4_a_broken_base_gets_no_rerun_and_then_the_advice_to_update(stage):
    on_main(stage, TYPE_ERROR)
    pull, _ = failing(stage, TYPE_ERROR, was_green=True)
    assert verdict(stage, pull) == ("base.broken", "base")
    on_main(stage, TYPE_ERROR)
    on_main(stage, "in_progress")
    assert stage.round(pull).writes == []
    on_main(stage, "success")
    assert (stage.round(pull).ids()[0], stage.take_effects()) == ("base.fixed", ["notice"])
    assert ("Update branch" in status(pull), logs_read(stage)) == (True, 2)


@pytest.mark.parametrize("commits_since", [1, 9])
def test_4_the_old_base_failed_and_the_new_one_is_green(stage, commits_since):
    on_main(stage, UNRELATED_TEST)
    pull, _ = failing(stage, UNRELATED_TEST, was_green=True)
    for _ in range(commits_since):
        on_main(stage, "success")
    assert (stage.round(pull).ids()[0], stage.take_effects()) == ("base.fixed", [])


def test_4_a_base_that_breaks_later_with_the_same_cause_counts(stage):
    on_main(stage, "success")
    pull, _ = failing(stage, UNRELATED_TEST)
    assert verdict(stage, pull) == ("check.failed", "green-base")
    on_main(stage, UNRELATED_TEST)
    assert verdict(stage, pull) == ("base.broken", "base")


@pytest.mark.parametrize(("result", "name"), [(OTHER_TEST, "unit"), (UNRELATED_TEST, "nightly")])
def test_4_another_cause_or_another_check_on_the_base_does_not(stage, result, name):
    on_main(stage, result, name)
    assert verdict(stage, failing(stage, UNRELATED_TEST)[0]) == ("check.failed", "default")


def test_4_and_7_a_shared_closing_line_is_no_shared_cause(stage):
    closing = "make: *** [Makefile:12: test] Error 2"
    on_main(stage, Fails(closing))
    recovered_elsewhere(stage, Fails(closing))
    assert verdict(stage, failing(stage, Fails(closing))[0]) == ("check.failed", "default")


def test_4_a_failed_look_up_never_clears_twelve_failing_jobs(stage):
    jobs = {f"test ({index})": UNRELATED_TEST for index in range(12)}
    stage.main.ci(jobs, event="push")
    pull = stage.open_pull()
    pull.ci(jobs)
    stage.when("query BaseCommits", Fault.ERROR_BEFORE, times=3)
    assert stage.round(pull).ids() == ["check.unread"]
    assert "The comparison with the base branch was unavailable." in status(pull)
    assert stage.round(pull).ids() == ["base.broken"]


@pytest.mark.parametrize("look_up", ["/logs", "query BaseCommits", "/files", "/workflows/", "query EarlierCommits"])
def test_no_failed_look_up_leads_to_a_rerun(stage, look_up):
    pull, _ = failing(stage, UNRELATED_TEST, was_green=True)
    stage.when(look_up, Fault.REFUSED)
    result = stage.round(pull)
    assert (result.code, len(result.decision("check.failed")["facts"]["unavailable"])) == (0, 1)


def test_5_one_cause_in_a_matrix_is_the_pull_requests_and_is_shown_once(stage):
    pull, _ = failing(stage, "success")
    pull.push()
    pull.ci({"test (linux)": UNRELATED_TEST, "test (windows)": UNRELATED_TEST, "test (mac)": "cancelled"})
    assert stage.round(pull).decision("check.failed")["facts"]["why"] == "matrix"
    assert (status(pull).count("test_ranking"), status(pull).count("/job/")) == (1, 2)


@pytest.mark.parametrize("causes", [1, 60])
def test_a_60_job_matrix_costs_at_most_eight_logs_however_many_rounds_follow(stage, causes):
    def jobs(file):
        return {
            f"test ({n})": Fails(f"FAILED tests/{file}.py::test_{'x' * (n % causes)} - assert 0") for n in range(60)
        }

    stage.configure("watch-branches: none")
    stage.main.ci(jobs("other"), event="push")
    pull = stage.open_pull()
    pull.ci(jobs("a"))
    assert len(stage.round(pull).subjects("check.failed")) == 60
    assert [stage.round(pull).writes, stage.sweep().writes] == [[], []]
    assert logs_read(stage) == 3 + 5  # of this commit, and of the base


def test_a_matrix_that_an_outage_took_down_is_rerun_on_a_sample(stage):
    pull = stage.open_pull()
    pull.ci({f"test ({index})": INFRA for index in range(60)})
    stage.round(pull)
    assert (stage.take_effects(), logs_read(stage)) == (["rerun CI"], 3)


def test_a_job_outside_the_sample_is_not_given_anothers_cause(stage):
    pull = stage.open_pull()
    pull.ci(dict.fromkeys("abcde", UNRELATED_TEST) | {"types": TYPE_ERROR})
    (unread,) = [d for d in stage.round(pull).pull()["decisions"] if d["subjects"] == ["CI / types"]]
    assert (unread["facts"]["cause"], unread["facts"]["unavailable"]) == ("", ["sample"])


def test_a_small_matrix_is_read_whole(stage):
    pull = stage.open_pull()
    pull.ci({f"test ({name})": TYPE_ERROR if name == "b" else INFRA for name in "abcd"})
    assert stage.round(pull).subjects("check.failed") == ["CI / test (b)"]


def test_a_base_that_is_broken_in_two_ways(stage):
    jobs = {"lint": TYPE_ERROR} | {f"test ({index})": UNRELATED_TEST for index in range(8)}
    stage.main.ci(jobs, event="push")
    pull = stage.open_pull()
    pull.ci(jobs)
    assert stage.round(pull).ids() == ["base.broken", "base.broken"]


def test_a_base_whose_run_ends_after_ours_is_still_compared(stage):
    on_main(stage, "success")
    base_run = on_main(stage, "in_progress")
    pull, _ = failing(stage, TYPE_ERROR)
    stage.round(pull)
    base_run.report({"unit": TYPE_ERROR})
    on_main(stage, "success")
    assert (stage.round(pull).ids()[0], stage.take_effects()) == ("base.fixed", [])
    pull.base = stage.add_branch("release")
    pull.base_commit = pull.base.head.sha
    assert verdict(stage, pull) == ("check.failed", "deterministic")


def test_jobs_that_time_out_long_after_a_failure_are_all_shown_with_their_cause(stage):
    pull = stage.open_pull()
    slow = [f"slow ({index})" for index in range(5)]
    run = pull.ci({"unit": TYPE_ERROR} | dict.fromkeys(slow, "in_progress"), minutes=1)
    run.report(dict.fromkeys(slow, "cancelled"), minutes=59)
    for name in slow:
        run.jobs[name].annotations = ["The job has exceeded the maximum execution time of 1h0m0s"]
    assert len(stage.round(pull).subjects("check.failed")) == 6
    assert "maximum execution time" in status(pull)
    assert not any("annotations" in str(request) for request in stage.round(pull).requests)


def test_a_log_that_is_not_there_yet_is_asked_for_again(stage):
    pull, run = failing(stage, INFRA)
    run.jobs["unit"].log = None
    stage.round(pull)
    run.jobs["unit"].log = INFRA.log
    stage.round(pull)
    assert stage.take_effects() == ["rerun CI"]


def test_a_job_named_like_a_gate_that_ran_beside_the_others_is_judged_by_its_log(stage):
    pull = stage.open_pull()
    pull.ci({"docs": INFRA, "all-tests": "in_progress"}).report({"all-tests": TYPE_ERROR}, minutes=12)
    assert stage.round(pull).ids() == ["check.failed", "rerun.other-failure"]


def test_a_log_is_read_once_while_its_run_goes_on(stage):
    pull = stage.open_pull()
    run = pull.ci({"unit": INFRA, "slow": "in_progress"})
    stage.round(pull)
    stage.round(pull)
    run.report({"slow": "success"})
    stage.round(pull)
    assert (stage.take_effects(), logs_read(stage)) == (["rerun CI"], 1)


@pytest.mark.parametrize(("result", "why"), [(TYPE_ERROR, "deterministic"), (CHANGED_TEST, "changed-test")])
def test_6_is_the_pull_requests_whatever_the_history_says(stage, result, why):
    recovered_elsewhere(stage, result)
    pull, _ = failing(stage, result, was_green=True, files=["pkg/tests/test_widget.py"])
    assert verdict(stage, pull) == ("check.failed", why)


def test_7_a_cause_that_recently_passed_on_a_rerun_is_flaky_and_linked(stage):
    earlier = recovered_elsewhere(stage, UNRELATED_TEST)
    pull, _ = failing(stage, UNRELATED_TEST, minutes=2)
    assert verdict(stage, pull, "--auto-rerun=evidence") == ("rerun.start", "history")
    assert f"jobs/{earlier.history[0].id}/html)" in status(pull)
    assert stage.take_effects() == ["rerun CI"]


@pytest.mark.parametrize(
    ("result", "then", "days"),
    [(OTHER_TEST, "success", 0), (UNRELATED_TEST, "failure", 0), (UNRELATED_TEST, "success", 15)],
)
def test_7_needs_the_same_cause_a_pass_and_a_recent_run(stage, result, then, days):
    recovered_elsewhere(stage, result, then)
    stage.clock.advance(days=days)
    assert verdict(stage, failing(stage, UNRELATED_TEST)[0]) == ("check.failed", "default")


def test_7_is_bounded_and_looked_up_once(stage):
    for _ in range(20):
        recovered_elsewhere(stage, OTHER_TEST)
    pull, _ = failing(stage, UNRELATED_TEST)
    stage.round(pull)
    assert logs_read(stage) == 3
    assert [str(request) for request in stage.round(pull).requests] == ["query Pulls", "query BaseCommits"]


def test_8_a_failure_within_five_minutes_of_the_push_is_the_pull_requests(stage):
    pull, _ = failing(stage, UNRELATED_TEST, minutes=5, was_green=True)
    assert verdict(stage, pull) == ("check.failed", "quick")


@pytest.mark.parametrize("was_green", [True, "forced"])
def test_9_green_on_an_earlier_commit_is_probably_flaky(stage, was_green):
    pull, _ = failing(stage, UNRELATED_TEST, was_green=was_green)
    assert verdict(stage, pull, "--auto-rerun=evidence") == ("check.failed", "default")
    assert verdict(stage, pull) == ("rerun.start", "green-earlier")
    assert f"It passed on `{pull.commits[0].sha[:7]}`" in status(pull)
    assert stage.take_effects() == ["rerun CI"]


def test_10_otherwise_the_cause_is_unknown(stage):
    pull, _ = failing(stage, UNRELATED_TEST)
    assert verdict(stage, pull) == ("check.failed", "default")


def test_without_logs_the_steps_that_need_one_drop_out(stage):
    stage.configure("read-logs: no")
    on_main(stage, TYPE_ERROR)
    assert verdict(stage, failing(stage, INFRA)[0]) == ("check.failed", "default")
    assert verdict(stage, failing(stage, TYPE_ERROR, was_green=True)[0]) == ("rerun.start", "green-earlier")
    assert (stage.take_effects(), logs_read(stage)) == (["rerun CI"], 0)


def test_a_quick_last_job_with_an_error_of_its_own_is_no_gate(stage):
    pull, run = failing(stage, INFRA)
    run.report({"types": TYPE_ERROR}, minutes=0.2)
    assert stage.round(pull).ids() == ["check.failed", "rerun.other-failure"]


def test_a_secret_in_a_log_reaches_neither_the_comment_nor_the_state(stage):
    token = stage.environ["GITHUB_TOKEN"]
    pull, _ = failing(stage, Fails(f"src/a.c:1:1: error: unknown type name '{token}'"))
    assert token not in stage.round(pull).out + status_comments(pull)[0].body
    assert "unknown type name" in status(pull)


def test_whoever_was_told_of_a_broken_base_hears_of_its_fix_after_a_push_too(stage):
    on_main(stage, TYPE_ERROR)
    pull, _ = failing(stage, TYPE_ERROR)
    stage.round(pull)
    assert "You will hear" in status(pull)
    pull.push()
    run = pull.ci({"unit": "in_progress"})
    on_main(stage, "success")
    run.report({"unit": TYPE_ERROR}, minutes=2)
    assert (stage.round(pull).ids()[0], stage.take_effects()) == ("base.fixed", ["notice"])


def test_no_mention_is_promised_that_the_settings_forbid(stage):
    on_main(stage, TYPE_ERROR)
    pull, _ = failing(stage, TYPE_ERROR)
    assert (stage.round(pull, "--notify-on=ready").ids()[0], "You will hear" in status(pull)) == ("base.broken", False)
