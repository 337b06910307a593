"""The workflow with the fix jobs, run by act against the sandbox."""

import re

import pytest

from tests.sandbox import bodies
from tests.sandbox.ci import Fails
from tests.support import fixing
from tests.support.tools import ROOT

pytestmark = pytest.mark.isolated


def test_a_failing_test_is_mended_on_the_agents_second_try(bare_stage, act):
    test = b"from src.widget import area\nassert area(2, 3) == 6\n"
    pull = fixing.pull_with_files(bare_stage, {fixing.PATH: fixing.WIDGET, "test_widget.py": test})
    run = pull.ci({"unit": Fails("FAILED test_widget.py::test_area - NameError: name 'totl' is not defined")})
    thread = pull.review_comment("maintainer", "There is a typo in the return.")
    wrong = f"write({fixing.PATH!r}, 'def area(w, h): return w + h')"
    right = f"write({fixing.PATH!r}, {fixing.MENDED.decode()!r})"
    fixing.hire(bare_stage, pull, f"{right} if 'AssertionError' in task else {wrong}; answer()")
    workflow = (ROOT / "templates/workflows/fix.yml").read_text().replace("fix: reviews", "fix: reviews, ci")
    workflow = re.sub(r"      - uses: actions/create-github-app-token.*\n(        .*\n)+", "", workflow)
    workflow = re.sub("# (agent-command:).*", rf"\1 {bare_stage.environ['STEWARD_AGENT_COMMAND']}", workflow)
    workflow = re.sub("# (check-command:).*", r"\1 python test_widget.py", workflow)
    to_the_remote = {"GIT_CONFIG_KEY_0": bare_stage.environ["GIT_CONFIG_KEY_0"], "GIT_CONFIG_COUNT": "1"}
    workflow = workflow.replace(
        "        # env:",
        f"        env:\n          GIT_CONFIG_VALUE_0: ${{{{ env.GITHUB_API_URL }}}}/{bare_stage.full_name}.git",
    )
    payload = {"action": "completed", "workflow_run": bodies.run(bare_stage, run, 1)}
    act("workflow_run", payload, workflow, **to_the_remote)
    assert bare_stage.take_effects() == ["commit", "answer"]
    assert (fixing.content(bare_stage, pull), len(fixing.replies(thread))) == (fixing.MENDED, 1)
    first, second = fixing.agent_runs(bare_stage)
    assert second["items"][1]["failing_tests"][0]["id"] == "test_widget.py::test_area"
    assert bare_stage.environ["GITHUB_TOKEN"] not in str(first["environ"])
