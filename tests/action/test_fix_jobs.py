"""The workflow with the fix jobs, run by act against the sandbox."""

import re

import pytest

from tests.support import fixing
from tests.support.tools import ROOT

pytestmark = pytest.mark.isolated


def test_the_three_jobs_run_an_agent_commit_and_reply(bare_stage, act):
    pull = fixing.pull_with_files(bare_stage)
    thread = pull.review_comment("maintainer", "There is a typo in the return.")
    fixing.hire(bare_stage, pull, "mend(); answer()")
    workflow = (ROOT / "templates/workflows/fix.yml").read_text()
    workflow = re.sub(r"      - uses: actions/create-github-app-token.*\n(        .*\n)+", "", workflow)
    workflow = re.sub("# (agent-command:).*", rf"\1 {bare_stage.environ['STEWARD_AGENT_COMMAND']}", workflow)
    to_the_remote = {"GIT_CONFIG_KEY_0": bare_stage.environ["GIT_CONFIG_KEY_0"], "GIT_CONFIG_COUNT": "1"}
    workflow = workflow.replace(
        "        # env:",
        f"        env:\n          GIT_CONFIG_VALUE_0: ${{{{ env.GITHUB_API_URL }}}}/{bare_stage.full_name}.git",
    )
    act("pull_request_review", {"action": "submitted", "pull_request": {"number": 1}}, workflow, **to_the_remote)
    assert bare_stage.take_effects() == ["commit", "answer"]
    assert (fixing.content(bare_stage, pull), len(fixing.replies(thread))) == (fixing.MENDED, 1)
    (run,) = fixing.agent_runs(bare_stage)
    assert bare_stage.environ["GITHUB_TOKEN"] not in str(run["environ"])
