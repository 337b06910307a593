"""The commit holds what was checked, and nothing that a reviewer would not expect."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.sandbox.loopback import serving
from tests.support.fixing import (
    MENDED,
    PATH,
    WIDGET,
    agent_runs,
    both_halves,
    content,
    hire,
    pull_with_files,
    replies,
    serve_git,
    suggestion,
)

TEST_FILE = {"tests/test_widget.py": b"def test_area():\n    assert area(2, 3) == 6\n"}


@pytest.mark.parametrize("check", [f"{sys.executable} -S -c 'import src.widget'", ""])
def test_an_ignored_file_that_the_check_needs_does_not_go_missing_in_silence(stage, check):
    pull = pull_with_files(stage, {PATH: WIDGET, ".gitignore": b"lib/\n"})
    thread = pull.review_comment("maintainer", "Move the limit out.")
    stage.environ["STEWARD_CHECK_COMMAND"] = check
    hire(stage, pull, f"write('lib/limits.py', 'MAX = 1'); write({PATH!r}, 'import lib.limits'); answer()")
    both_halves(stage, pull)
    assert "needs `lib/limits.py`, which .gitignore keeps out" in replies(thread)[0]
    assert "lib/limits.py" in agent_runs(stage)[1]["task"]
    assert stage.take_effects() == ["answer"]


def test_litter_is_left_out(stage):
    pull = pull_with_files(stage)
    pull.review_comment("maintainer", "Typo.")
    before = set(stage.files_at(pull))
    hire(stage, pull, "mend(); [write(p, 'x') for p in ('a.py.bak', 'nohup.out', 'src/w.py.REJ', 'b~')]; answer()")
    assert both_halves(stage, pull).code == 0
    assert (set(stage.files_at(pull)), content(stage, pull)) == (before, MENDED)
    assert stage.take_effects() == ["commit", "answer"]


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("open('tool', 'wb').write(b'ELF\\0')", "adds a binary file, `tool`"),
        ("os.remove('tests/test_widget.py')", "deletes a file that no comment names, `tests/test_widget.py`"),
        ("write('tests/test_widget.py', '')", "deletes a file that no comment names"),
    ],
)
def test_a_binary_or_an_unasked_deletion_is_escalated(stage, script, said):
    pull = pull_with_files(stage, {PATH: WIDGET} | TEST_FILE)
    thread = pull.review_comment("maintainer", "Add a case under tests/ for zero.")
    hire(stage, pull, f"mend(); {script}; answer()")
    both_halves(stage, pull)
    assert (said in replies(thread)[0], "left to a maintainer" in replies(thread)[0]) == (True, True)
    assert stage.take_effects() == ["answer"]


@pytest.mark.parametrize(
    ("asked", "script"),
    [
        ("Drop test_widget.py.", "os.remove('tests/test_widget.py')"),
        ("We need no `tests` here.", "os.remove('tests/test_widget.py')"),
        ("Name the test after the function.", "os.rename('tests/test_widget.py', 'tests/test_area.py')"),
    ],
)
def test_a_deletion_that_was_asked_for_and_a_rename_are_committed(stage, asked, script):
    pull = pull_with_files(stage, {PATH: WIDGET} | TEST_FILE)
    pull.review_comment("maintainer", asked)
    hire(stage, pull, f"{script}; answer()")
    both_halves(stage, pull)
    assert ("tests/test_widget.py" in stage.files_at(pull), stage.take_effects()) == (False, ["commit", "answer"])


@pytest.mark.parametrize(
    ("path", "effects"),
    [("package-lock.json", ["commit", "answer"]), ("api/made.txt", ["commit", "answer"]), ("notes.txt", ["answer"])],
)
def test_lock_files_and_generated_files_do_not_count_toward_the_size_budget(stage, path, effects):
    stage.files[".gitattributes"] = b"api/** linguist-generated\n"
    pull = pull_with_files(stage, {PATH: WIDGET, path: b"line\n" * 1500}, branched=True, changed_lines=1503)
    serve_git(stage, pull)
    pull.review_comment("maintainer", suggestion("    return total"))
    both_halves(stage, pull)
    assert stage.take_effects() == effects


def test_a_binary_may_be_moved(stage):
    pull = pull_with_files(stage, {PATH: WIDGET, "logo.png": b"PNG\0"})
    pull.review_comment("maintainer", "The logo belongs with the sources.")
    hire(stage, pull, "os.rename('logo.png', 'src/logo.png'); answer()")
    both_halves(stage, pull)
    assert stage.take_effects() == ["commit", "answer"]


def test_the_check_can_compare_with_the_base(stage):
    pull = pull_with_files(stage, branched=True)
    pull.review_comment("maintainer", "Typo.")
    stage.environ["STEWARD_CHECK_COMMAND"] = "git diff --check origin/main"
    hire(stage, pull, "mend(); answer()")
    both_halves(stage, pull)
    assert stage.take_effects() == ["commit", "answer"]


def test_a_check_that_formats_the_fix_has_not_passed_it(stage):
    pull = pull_with_files(stage)
    pull.review_comment("maintainer", "Typo.")
    stage.environ["STEWARD_CHECK_COMMAND"] = f"sed -i.bak 's/ *$//' {PATH}"
    hire(stage, pull, f"write({PATH!r}, {MENDED.decode()!r} + ('' if 'diff --git' in task else ' ')); answer()")
    both_halves(stage, pull)
    assert (content(stage, pull), stage.take_effects()) == (MENDED, ["commit", "answer"])


def test_a_suggestion_that_fails_the_check_does_not_take_other_work_with_it(stage):
    pull = pull_with_files(stage)
    thread = pull.review_comment("maintainer", suggestion("    return total "))
    pull.review_comment("maintainer", "Add a note.")
    stage.environ["STEWARD_CHECK_COMMAND"] = f"! grep -n ' $' {PATH}"
    hire(stage, pull, "write('NOTE', 'x'); answer()")
    both_halves(stage, pull)
    assert ("`check-command` failed" in replies(thread)[0], content(stage, pull, "NOTE")) == (True, b"x")
    assert stage.take_effects() == ["commit", "answer", "answer"]


def test_an_accepted_suggestion_does_not_carry_the_edits_of_an_escalated_comment(stage):
    pull = pull_with_files(stage)
    pull.review_comment("maintainer", suggestion("    return total"))
    pull.review_comment("maintainer", "Drop the old rows.")
    said = "[dict(id=item['id'], action=a, reason='irreversible', reply='So.') for item, a in zip(items, actions)]"
    hire(stage, pull, f"write('drop.sql', 'x'); actions = ['apply', 'escalate']; print(json.dumps({said}))")
    both_halves(stage, pull)
    assert (content(stage, pull), "drop.sql" in stage.files_at(pull)) == (MENDED, False)
    assert stage.take_effects() == ["commit", "answer", "answer"]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def soon(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    return condition()


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT", "SIGKILL"])
def test_a_signal_ends_the_agent_and_its_children_and_removes_the_checkout(bare_stage, name):
    pull, pids = pull_with_files(bare_stage), bare_stage.folder / "pids"
    pull.review_comment("maintainer", "Typo.")
    child = f"child = subprocess.Popen(['sleep', '600'], start_new_session={name != 'SIGKILL'})"
    hire(bare_stage, pull, f"{child}; write({str(pids)!r}, f'{{os.getpid()}} {{child.pid}}'); time.sleep(600)")
    with serving(bare_stage.gateway) as url:
        remote = {"GITHUB_API_URL": url, "GITHUB_SERVER_URL": "https://github.test"}
        remote["PYTHONPATH"] = os.environ.get("PYTHONPATH", "")
        command = [sys.executable, "-m", "pr_steward", "propose", "1", "--out", bare_stage.folder / "proposal.json"]
        with subprocess.Popen(
            command, env=bare_stage.environ | remote, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
        ) as ours:
            assert soon(lambda: pids.exists() and pids.read_text())
            os.kill(ours.pid, getattr(signal, name))
    assert ours.returncode != 0
    assert soon(lambda: not any(map(is_running, pids.read_text().split())))
    assert soon(lambda: not Path(agent_runs(bare_stage)[0]["folder"]).parent.exists())
