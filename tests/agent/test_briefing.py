"""What the agent is told, and how often it may try."""

import pytest

from tests.sandbox.ci import Fails
from tests.support.fixing import (
    AWS_KEY,
    MENDED,
    PATH,
    agent_runs,
    both_halves,
    content,
    hire,
    pull_with_files,
    replies,
    workflow,
)
from tests.support.stage import TYPE_ERROR

NO_TRAILING_SPACE = f"! grep -n ' $' {PATH}"


def failing(*names):
    return [f"FAILED tests/test_widget.py::test_{name} - AssertionError: wrong {name}" for name in names]


def test_it_gets_every_new_failing_test_the_log_the_changed_files_and_the_base(stage):
    pull, names = pull_with_files(stage, branched=True), [f"case_{index:02}" for index in range(40)]
    stage.main.ci({"unit": Fails(*failing("old"))})
    pull.ci({"unit": Fails(f"export KEY={AWS_KEY}", "platform linux", *failing("old", *names))})
    hire(
        stage,
        pull,
        f"""
        (log,) = items[0]["log_files"].values()
        base = re.search(r"`git diff (\\w+) HEAD`", task)[1]
        diff = subprocess.run(["git", "diff", base, "HEAD"], capture_output=True, check=True, text=True).stdout
        assert not log.startswith(os.getcwd())
        write({str(stage.folder / "read")!r}, open(log).read() + diff)
        mend(); answer()
        """,
    )
    workflow(stage)
    (run,), read = agent_runs(stage), (stage.folder / "read").read_text()
    assert run["items"][0]["failing_tests"] == [
        {"id": f"tests/test_widget.py::test_{name}", "error": f"AssertionError: wrong {name}"} for name in names
    ]
    assert "test_old" in run["task"].partition("# Not your work")[2].partition("# The items")[0]
    assert f'"{PATH}"' in run["task"].partition("# The pull request")[2].partition("To see")[0]
    assert ("platform linux" in read, "+    return totl" in read, AWS_KEY in read) == (True, True, False)
    assert stage.take_effects() == ["commit"]


def test_a_failed_check_gives_the_agent_its_output_and_another_try(stage):
    pull = pull_with_files(stage)
    pull.review_comment("maintainer", "Typo.")
    stage.environ["STEWARD_CHECK_COMMAND"] = NO_TRAILING_SPACE
    hire(stage, pull, f"write({PATH!r}, {MENDED.decode()!r} + ('' if 'Your last try' in task else ' ')); answer()")
    assert both_halves(stage, pull).code == 0
    assert ["\n4:" in run["task"] for run in agent_runs(stage)] == [False, True]
    assert (content(stage, pull), stage.take_effects()) == (MENDED, ["commit", "answer"])


@pytest.mark.parametrize(("setting", "runs"), [("", 2), ("agent-tries: 1", 1), ("agent-tries: 3", 3)])
def test_the_tries_are_limited(stage, setting, runs):
    pull = pull_with_files(stage, settings=setting)
    thread = pull.review_comment("maintainer", "Typo.")
    stage.environ["STEWARD_CHECK_COMMAND"] = NO_TRAILING_SPACE
    hire(stage, pull, f"write({PATH!r}, 'x = 1 '); answer()")
    both_halves(stage, pull)
    assert (len(agent_runs(stage)), "`check-command` failed" in replies(thread)[0]) == (runs, True)
    assert stage.take_effects() == ["answer"]


def test_the_author_hears_of_a_failure_only_if_the_fix_round_does_not_mend_it(stage):
    pull = pull_with_files(stage)
    stage.configure("fix: ci")
    stage.connect("webhook")
    pull.ci({"types": TYPE_ERROR})
    hire(stage, pull, "answer('answer')")
    workflow(stage)
    assert stage.take_notices() == []
    workflow(stage)
    assert stage.take_notices() == ["failed"]
