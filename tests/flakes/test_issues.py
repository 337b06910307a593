import pytest

from pr_steward.ci.issues.flaky import failures_in
from pr_steward.ci.retry_records import RetryRecord, messages_for
from tests.sandbox.ci import Fails
from tests.sandbox.gateway import Fault
from tests.sandbox.messages import Response
from tests.support import faults
from tests.support.branches import push, swept, visible
from tests.support.history import flake
from tests.support.races import at_once
from tests.support.stage import INFRA, UNRELATED_TEST, status
from tests.support.texts import compare, without_ids

SETTINGS = "open-issues: flaky-tests\nwatch-branches: none\nlookback: 1s\n"


@pytest.fixture(autouse=True)
def with_issues(bare_stage):
    bare_stage.configure(SETTINGS)


def failing(**errors):
    lines = [f"FAILED tests/test_a.py::test_{name} - {error}" for name, error in errors.items()]
    return Fails(*lines, f"{len(lines)} failed in 1.0s")


def flake_on_main(stage, result=UNRELATED_TEST, **facts):
    stage.main.push()
    return flake(stage, result, on=stage.main, **facts)


def opened(stage):
    for _ in range(2):
        flake_on_main(stage)
    swept(stage)
    assert stage.take_effects() == ["open #1"]
    return stage.issues[1]


def passes(stage, count, days, results="success"):
    for _ in range(count):
        stage.clock.advance(hours=24 * days / count)
        run = push(stage, results)
    swept(stage)
    return run


@pytest.mark.parametrize("language", ["en", "fr"])
def test_an_issue_from_its_second_flake_to_its_close(stage, language):
    stage.configure(f"{SETTINGS}language: {language}")
    stage.files["CODEOWNERS"] = b"\xef\xbb\xbf* @nobody\r\n/tests/ @octo-org/core @maintainer # both\r\n/docs/ @x\r\n"
    for _ in range(8):
        push(stage, "success")
    flake_on_main(stage)
    assert swept(stage).writes == []
    for job in flake_on_main(stage).history:
        job.labels = ["windows-latest"]
    swept(stage)
    issue = stage.issues[1]
    assert (issue.labels, list(issue.assignees), swept(stage).writes) == (["flaky-test"], ["maintainer"], [])
    said = [issue.title, visible(issue)]
    passes(stage, 30, 8)
    assert (stage.take_effects(), issue.comments, swept(stage).writes) == (["open #1", "set #1 closed"], [], [])
    compare("\n---\n".join(map(without_ids, [*said, visible(issue)])), language, "flaky_issue")


def test_two_flakes_on_one_commit_are_not_enough(stage):
    for _ in range(2):
        flake(stage, on=stage.main)
    assert swept(stage).writes == []


def test_tests_that_fall_for_one_cause_share_an_issue_and_an_error_gets_its_own(stage):
    for _ in range(2):
        flake_on_main(stage, failing(a="OSError: port in use", b="OSError: port in use", c="KeyError: 'x'"))
        flake_on_main(stage, INFRA)
    swept(stage)
    assert sorted(issue.title for issue in stage.issues.values()) == [
        "Flaky failure: curl: (56) Recv failure: Connection reset by peer",
        "Flaky test: tests/test_a.py::test_a and 1 more",
        "Flaky test: tests/test_a.py::test_c",
    ]
    assert len(stage.take_effects()) == 3


def test_at_most_five_a_day_the_costliest_first(stage):
    for name, count in zip("abcdefg", (2, 2, 3, 3, 3, 3, 3), strict=True):
        for _ in range(count):
            flake_on_main(stage, failing(**{name: f"KeyError: {name}"}))
    for _ in range(3):
        swept(stage)
    assert sorted(issue.title[-1] for issue in stage.issues.values()) == list("cdefg")
    stage.clock.advance(hours=25)
    swept(stage)
    assert len(stage.take_effects()) == 7


def test_a_new_flake_edits_it_and_pull_requests_and_the_report_link_to_it(stage):
    issue = opened(stage)
    issue.title, issue.labels = "Mine", []
    flake_on_main(stage)
    swept(stage)
    assert ("flaked 3 times in 3 runs" in issue.body, issue.title, issue.comments) == (True, "Mine", [])
    (test,) = stage.cli("flakes", "--json").json["tests"]
    assert (test["rate"], test["issue"]) == (1, f"{stage.web_url}/issues/1")
    (pull := stage.open_pull()).ci({"unit": UNRELATED_TEST})
    stage.round(pull)
    assert (f"({stage.web_url}/issues/1)" in status(pull), stage.take_effects()) == (True, ["rerun CI"])


@pytest.mark.parametrize(
    ("count", "days", "results"),
    [(0, 29, None), (29, 9, "success"), (40, 5, "success"), (40, 9, {"unit": "skipped", "docs": "success"})],
)
def test_it_does_not_close_on_silence_or_on_too_little(stage, count, days, results):
    issue = opened(stage)
    passes(stage, count, days, results) if count else stage.clock.advance(days=days)
    swept(stage)
    assert issue.state == "open"


def test_a_rare_flake_needs_more_passes(stage):
    for _ in range(38):
        push(stage, "success")
    issue = opened(stage)
    passes(stage, 55, 8)  # at 5%, 59 passes in a row are luck less than one time in twenty
    assert issue.state == "open"
    passes(stage, 4, 1)
    assert stage.take_effects() == ["set #1 closed"]


@pytest.mark.parametrize("outcome", ["passed", "excused", "not rerun"])
@pytest.mark.parametrize("is_in_the_rollup", [True, False])
def test_a_retry_an_excuse_or_a_failure_starts_the_count_again(stage, outcome, is_in_the_rollup):
    issue = opened(stage)
    passes(stage, 20, 8)
    run = push(stage, UNRELATED_TEST if outcome == "not rerun" else "success")
    run.hidden = not is_in_the_rollup
    if outcome != "not rerun":
        run.jobs["unit"].notices = messages_for([RetryRecord(failures_in(issue.body)[0], outcome)])
    passes(stage, 20, 8)
    assert (issue.state, "flaked 3 times" in issue.body) == ("open", outcome != "not rerun")
    passes(stage, 10, 1)
    assert stage.take_effects() == ["set #1 closed"]


@pytest.mark.parametrize("reason", ["completed", "not_planned"])
def test_it_reopens_only_for_a_commit_that_came_after_the_close(stage, reason):
    issue = opened(stage)
    push(stage, "success")
    issue.close(stage.clock, reason)
    stage.clock.advance(hours=1)
    flake(stage, on=stage.main)
    assert swept(stage).writes == []
    flake_on_main(stage)
    swept(stage)
    assert stage.take_effects() == ["set #1 open"] * (reason == "completed")


def test_one_strangers_flakes_count_for_nothing_and_two_authors_do(stage):
    for _ in range(3):
        flake(stage, fork=True, author="stranger")
    report = stage.cli("flakes")
    assert (swept(stage).writes, "Left out: 3 flakes from forks" in report.out, "test_ranking" in report.out) == (
        [],
        True,
        False,
    )
    (pull := stage.open_pull()).ci({"unit": UNRELATED_TEST})
    assert stage.round(pull).ids() == ["check.failed"]
    flake(stage, fork=True, author="another")
    (pull := stage.open_pull()).ci({"unit": UNRELATED_TEST})
    stage.round(pull)
    swept(stage)
    assert (stage.take_effects(), stage.cli("flakes", "--json").json["left_out"]) == (["rerun CI", "open #7"], 0)


def a_new_flaky_test(stage):
    stage.configure(SETTINGS)
    for _ in range(2):
        flake_on_main(stage)
    return ["open #1"]


@pytest.mark.parametrize("fault", [fault for fault in Fault if fault is not Fault.LANDS_LATE])
def test_no_fault_repeats_or_loses_the_issue(tmp_path, fault):
    assert faults.survives(a_new_flaky_test, fault, tmp_path, in_full=False)


def test_several_sweeps_at_once_leave_one_open_issue(bare_stage):
    a_new_flaky_test(bare_stage)
    assert (at_once(bare_stage, 0, "schedule", "{}"), bare_stage.take_effects()[0]) == ([], "open #1")
    assert [issue.number for issue in bare_stage.issues.values() if issue.state == "open"] == [1]


def test_a_rare_flakes_passes_are_counted_for_longer_than_the_flake_is_kept(stage):
    passes(stage, 60, days=20)
    issue = opened(stage)
    for _ in range(4):
        assert issue.state == "open"
        passes(stage, 25, days=20)
    assert stage.take_effects() == ["set #1 closed"]


@pytest.mark.parametrize("where", ["queue", "release"])
def test_retries_in_the_merge_queue_and_on_a_watched_branch_keep_it_open(stage, where):
    stage.configure("open-issues: flaky-tests\nwatch-branches: release\nlookback: 1s")
    issue = opened(stage)
    passes(stage, 20, days=5)
    if where == "queue":
        run = stage.enqueue(stage.open_pull()).ci({"unit": "success"}, event="merge_group")
    else:
        run = push(stage, "success", branch=stage.add_branch("release"))
    run.jobs["unit"].notices = messages_for([RetryRecord(failures_in(issue.body)[0], "excused")])
    passes(stage, 20, days=5)
    assert (issue.state, "flaked 3 times" in visible(issue)) == ("open", True)


@pytest.mark.parametrize("has_its_own", [False, True])
def test_a_test_joins_no_quarantine_and_leaves_no_issue_of_its_own(stage, has_its_own):
    error = "OSError: port in use"
    for name in "aabb" if has_its_own else "aa":
        flake_on_main(stage, failing(**{name: error}))
    swept(stage)
    stage.issues[1].labels.append("quarantined")
    for _ in range(3):
        flake_on_main(stage, failing(a=error, b=error))
    swept(stage)
    swept(stage)
    assert [len(failures_in(issue.body)) for issue in stage.issues.values()] == [1, 1]
    assert stage.take_effects() == ["open #1", "open #2"]


def test_the_legs_of_one_run_are_one_flake_of_that_run(stage):
    legs = [f"unit ({name})" for name in "abc"]
    for _ in range(2):
        push(stage, dict.fromkeys(legs, "success"))
        (run := push(stage, dict.fromkeys(legs, UNRELATED_TEST))).rerun_failed("maintainer")
        run.report(dict.fromkeys(legs, "success"), minutes=4)
    swept(stage)
    assert ("2 times in 4 runs" in visible(stage.issues[1]), stage.take_effects()) == (True, ["open #1"])
    assert stage.cli("flakes", "--json").json["tests"][0]["rate"] == 0.5


def test_an_error_that_names_no_test_is_linked_too(stage):
    for _ in range(2):
        flake_on_main(stage, INFRA)
    swept(stage)
    assert stage.cli("flakes", "--json").json["jobs"][0]["issue"].endswith("/issues/1")
    (pull := stage.open_pull()).ci({"unit": INFRA})
    stage.round(pull)
    assert ("/issues/1)" in status(pull), stage.take_effects()) == (True, ["open #1", "rerun CI"])


def test_the_next_owner_is_assigned_if_the_first_cannot_be(stage):
    stage.files["CODEOWNERS"] = b"/tests/ @left-long-ago @maintainer"
    assert list(opened(stage).assignees) == ["maintainer"]


def test_codeowners_may_be_saved_as_utf_16(stage):
    stage.files["CODEOWNERS"] = "/tests/ @maintainer\r\n".encode("utf-16")
    assert list(opened(stage).assignees) == ["maintainer"]


def test_no_owner_is_guessed_from_a_list_of_files_that_github_truncated(stage):
    stage.files["CODEOWNERS"] = b"* @maintainer\n/web/ @x"
    stage.files |= {"api/tests/test_a.py": b"", "web/tests/test_a.py": b""}
    stage.quirks.largest_tree = 4
    for _ in range(2):
        flake_on_main(stage, failing(a="OSError: port in use"))
    swept(stage)
    assert (stage.take_effects(), list(stage.issues[1].assignees)) == (["open #1"], [])


def test_a_list_of_files_that_is_cut_short_is_read_again(stage):
    stage.files["CODEOWNERS"] = b"/tests/ @maintainer"
    stage.when("/git/trees/", Response(200, b'{"tree": [{"pa'))
    assert list(opened(stage).assignees) == ["maintainer"]


@pytest.mark.parametrize(
    ("folders", "assigned"),
    [(["api"], ["maintainer"]), (["api", "cli"], ["maintainer"]), (["api", "web"], []), (["", "web"], ["maintainer"])],
)
def test_a_test_that_ran_in_a_subfolder_goes_to_the_owner_of_its_real_path(stage, folders, assigned):
    stage.files["CODEOWNERS"] = b"/tests/ @maintainer\n/api/ @maintainer\n/cli/ @x @maintainer\n/web/ @x"
    stage.files |= {f"{folder}/tests/test_a.py".lstrip("/"): b"" for folder in folders}
    for _ in range(2):
        flake_on_main(stage, failing(a="OSError: port in use"))
    swept(stage)
    assert (stage.take_effects(), list(stage.issues[1].assignees)) == (["open #1"], assigned)


def test_a_dry_run_shows_the_issue_that_it_would_open(stage):
    for _ in range(2):
        flake_on_main(stage)
    result = stage.sweep("--dry-run")
    assert ([each["decisions"][0]["id"] for each in result.json["flaky_tests"]], result.writes) == (["flaky.open"], [])
