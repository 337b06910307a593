"""The local watch. Each pause between rounds plays the next step of a script, on the sandbox's clock."""

import io
import json
import os
import subprocess

import pytest

from tests.sandbox.gateway import Fault
from tests.support.stage import INFRA, TYPE_ERROR, status


@pytest.fixture(autouse=True)
def local(stage, monkeypatch):
    stage.action = dict(stage.environ, XDG_STATE_HOME=str(stage.folder / "runner"))
    stage.go_local()
    stage.environ |= {"PATH": os.environ["PATH"], "HOME": str(stage.folder)}
    (stage.folder / "clone").mkdir()
    monkeypatch.chdir(stage.folder / "clone")


def watch(stage, *words, steps=(), **options):
    steps, stage.pauses = list(steps), []

    def sleep(seconds):
        stage.clock.sleep(seconds)
        if seconds >= 30:
            stage.pauses.append(seconds)
            assert len(stage.pauses) < 50, "the watch does not end"
            steps and steps.pop(0)()

    return stage.cli("watch", *words, sleep=sleep, **options)


def interrupt():
    raise KeyboardInterrupt


def git(*words):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    return subprocess.run(["git", *identity, *words], check=True, capture_output=True, text=True).stdout.strip()


@pytest.fixture
def clone(stage):
    """On the branch topic-1, with a remote that stands for the repository on GitHub."""
    url = f"https://github.com/{stage.full_name}.git"
    git("init", "-q", "--bare", "../remote.git")
    git("init", "-q", "-b", "main")
    git("config", f"url.{stage.folder / 'remote.git'}.insteadOf", url)
    git("remote", "add", "origin", url)
    os.makedirs("tasks")  # noqa: PTH103
    (stage.folder / "clone/tasks/TASK-001-a.md").write_text("---\nid: TASK-001\nstatus: doing\n---\n")
    git("add", ".")
    git("commit", "-qm", "Start")
    git("push", "-q", "origin", "main")
    git("switch", "-qc", "topic-1")
    git("commit", "-qm", "Work", "--allow-empty")
    del stage.environ["GITHUB_REPOSITORY"]


@pytest.mark.usefixtures("clone")
def test_it_sees_the_current_branchs_pull_request_through_to_the_merge(stage):
    pull = stage.open_pull(body="Closes TASK-001")
    run = pull.ci({"unit": INFRA})

    def merge():
        git("push", "-q", "origin", "topic-1:main")
        stage.merge(pull)

    result = watch(stage, "--tracker=files", steps=[list, list, lambda: run.report({"unit": "success"}), list, merge])
    lines = result.out.splitlines()
    assert (result.code, stage.pauses, stage.take_effects(), pull.comments) == (0, [180] * 5, ["rerun CI"], [])
    assert lines[0].startswith("Watching octo-org/widgets#1 as octocat, every 3 min. It will rerun flaky checks")
    assert lines[1:3] == [
        "Nothing is posted in your name. '--yes' allows that.",
        "No channel is set, so updates land only in this terminal.",
    ]
    assert [result.out.count(text) for text in ("[rerun.start]", "'ready' notice", "'merged' notice")] == [1, 1, 1]
    assert lines[-1] == "Status: merged · PR #1 · card TASK-001 → done · branch deleted · commit the moved task file"
    assert git("branch", "--format=%(refname:short)") == "main"


@pytest.mark.usefixtures("clone")
@pytest.mark.parametrize(
    ("how", "said"), [("squash", "Kept the branch topic-1"), ("dirty", "uncommitted"), ("closed", "")]
)
def test_the_branch_is_kept_and_it_says_so(stage, how, said):
    stage.open_pull().close(merged=how != "closed")
    if how != "squash":
        git("push", "-q", "origin", "topic-1:main")
    if how == "dirty":
        (stage.folder / "clone/notes.txt").touch()
    *_, remark, last = watch(stage).out.splitlines()
    assert (said in remark, "branch kept" in last, "topic-1" in git("branch")) == (True, True, True)


@pytest.mark.parametrize(("setup", "said"), [([], "no branch is checked out"), (["init", "-q"], "no remote")])
def test_with_no_clone_or_remote_it_says_which_forms_it_accepts(stage, setup, said):
    setup and git(*setup)
    result = watch(stage, GITHUB_REPOSITORY="")
    assert (result.code, said in result.err, "owner/repo#7 or its URL" in result.err) == (2, True, True)


@pytest.mark.usefixtures("clone")
def test_a_forks_pull_request_from_a_branch_of_the_same_name_is_not_ours(stage):
    stage.open_pull(fork=True, author="stranger")
    result = watch(stage)
    assert (result.code, "no pull request from the branch topic-1" in result.err) == (2, True)


def test_silence_ends_it_with_a_warning_and_each_watch_gets_a_full_period(stage):
    stage.open_pull().ci({"unit": "success"})
    stage.clock.advance(hours=5)
    for first in (True, False):
        result = watch(stage, 1, "--interval=10m")
        assert (result.code, stage.pauses, "'ready' notice" in result.out) == (0, [600] * 3, first)
        assert "will not see an approval or a merge" in result.out
        assert result.out.endswith(
            "Status: stopped · PR #1 · card none → unchanged · branch kept · run pr-steward watch 1 to resume\n"
        )


def test_ctrl_c_stops_cleanly_and_it_resumes_from_its_state(stage):
    stage.open_pull().ci({"unit": INFRA})
    for _ in range(2):
        result = watch(stage, 1, steps=[interrupt])
        assert (result.code, result.err, result.out.splitlines()[-1][:15]) == (0, "", "Status: stopped")
    assert stage.take_effects() == ["rerun CI"]


@pytest.mark.parametrize("settings", ["", "handoff-on: none"])
def test_until_attention_ends_at_the_first_handoff_and_prints_it(stage, settings):
    stage.configure(settings)
    run = stage.open_pull().ci({"unit": "in_progress"})
    result = watch(stage, 1, "--until", "attention", steps=[list, lambda: run.report({"unit": TYPE_ERROR})])
    item = json.loads(result.out[result.out.index("{\n") : result.out.rindex("}") + 1])
    assert (result.code, len(stage.pauses), item["reason"]) == (0, 2, "failure")
    again = watch(stage, 1, "--until=attention", "--json", steps=[interrupt])
    assert (again.json["handoff"], again.json["status"][0][:15]) == ([], "Status: stopped")


def test_beside_the_action_nothing_happens_twice(stage):
    stage.connect("webhook")
    action = stage.action | {"STEWARD_WEBHOOK_URL": stage.environ["STEWARD_WEBHOOK_URL"]}
    pull = stage.open_pull()
    run = pull.ci({"unit": INFRA})
    stage.sweep(**action)
    steps = [
        lambda: (run.report({"unit": "success"}), stage.sweep(**action)),
        lambda: pull.comment("maintainer", "/steward stop"),
    ]
    result = watch(stage, 1, "--yes", steps=steps)
    assert result.out.endswith("comment /steward watch to resume\n")
    assert "`maintainer` has stopped" in status(pull)
    assert stage.sweep(**action).writes == []
    assert (stage.take_notices(), stage.take_effects()) == (["ready"], ["rerun CI", "reply"])


def test_the_action_does_not_repeat_a_local_reply(stage):
    stage.open_pull().comment("maintainer", "/steward watch")
    watch(stage, 1, "--once")
    stage.sweep(**stage.action)
    assert stage.take_effects() == ["reply"]


def test_a_new_lock_is_told_after_joining_the_actions_comment(stage):
    pull = stage.open_pull()
    for mergeable in ("CONFLICTING", "MERGEABLE"):
        pull.mergeable = mergeable
        watch(stage, 1, "--once")
    pull.mergeable = "CONFLICTING"
    stage.sweep(**stage.action)
    assert "'locked' notice" in watch(stage, 1, "--once").out


def test_it_sits_out_a_rate_limit_and_a_passing_fault(stage):
    pull = stage.open_pull()
    steps = [
        lambda: stage.when("query", Fault.RATE_LIMITED),
        lambda: stage.when("query", Fault.ERROR_BEFORE, 6),
        pull.close,
    ]
    assert (watch(stage, 1, steps=steps).code, stage.pauses) == (0, [180, 1200, 180])


def test_an_error_that_lasts_ends_it_as_blocked(stage):
    stage.open_pull().ci({"unit": INFRA})
    stage.when("rerun-failed-jobs", Fault.REFUSED, times=99)
    result = watch(stage, 1)
    assert (result.code, len(stage.pauses), result.out.splitlines()[-1][:15]) == (1, 2, "Status: blocked")
    assert watch(stage, 99).code == 1


def test_a_terminal_gets_a_live_view(stage, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setenv("TERM", "xterm")
    stage.open_pull().ci({"unit": "in_progress"})
    out = watch(stage, 1, steps=[list, interrupt], stdout=Terminal()).out
    assert ("\x1b[2K" in out, "Checked at 2026-12-01 09:09 UTC" in out) == (True, True)


@pytest.mark.parametrize("words", [[], [1]])
@pytest.mark.parametrize("has_upstream", [False, True])
def test_a_clone_of_a_fork_finds_the_pull_request_and_the_base_in_its_parent(stage, words, has_upstream):
    fork = stage.add_fork("octocat")
    fork.parent, fork.pulls = stage, {}
    stage.open_pull(fork=True, mergeable="CONFLICTING")
    git("init", "-q", "-b", "topic-1")
    git("remote", "add", "origin", "https://github.com/octocat/fork.git")
    if has_upstream:
        git("remote", "add", "upstream", f"{stage.web_url}.git")
    del stage.environ["GITHUB_REPOSITORY"]
    step = watch(stage, *words, "--until=settled", "--json").json["next"]
    assert (step["action"], step["base_remote"]) == ("resolve-conflict", "upstream" if has_upstream else stage.web_url)
