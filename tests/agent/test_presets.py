"""The presets of docs/agents.md, run by the real CLIs. This proves the plumbing, and nothing of a model's judgement."""

import json
import re

import pytest

from tests.sandbox.ci import Fails
from tests.support.agent_clis import preset, scripted_model
from tests.support.fixing import MENDED, PATH, both_halves, content, pull_with_files, replies, serve_git

pytestmark = pytest.mark.isolated

ONLY_IN_THE_LOG = "collected 41 items"
CALLS = {
    "Claude Code": lambda log: [
        ("Read", {"file_path": log}),
        ("Read", {"file_path": PATH}),
        ("Edit", {"file_path": PATH, "old_string": "totl", "new_string": "total"}),
    ],
    "Codex": lambda log: [("exec_command", {"cmd": f"cat {log} && sed -i s/totl/total/ {PATH}"})],
    "Gemini": lambda log: [
        ("read_file", {"file_path": log}),
        ("write_file", {"file_path": PATH, "content": MENDED.decode()}),
    ],
}


def answer(prompt):
    ids = dict.fromkeys(re.findall(r'"id": "([^"]+)",\n +"kind"', prompt))
    answers = [{"id": each, "action": "apply", "reply": "Renamed it."} for each in ids]
    return json.dumps({"summary": "rename totl", "answers": answers})


@pytest.mark.parametrize("cli", CALLS)
def test_the_cli_reads_the_log_edits_the_file_and_answers(stage, cli):
    pull = pull_with_files(stage)
    pull.ci({"unit": Fails(ONLY_IN_THE_LOG, *["."] * 50, "FAILED tests/test_widget.py::test_area - NameError: totl")})
    thread = pull.review_comment("maintainer", "There is a typo in the return.")
    serve_git(stage, pull)

    def calls(prompt):
        return CALLS[cli](log[1]) if (log := re.search(r'"(/\S+\.log)"', prompt)) else []

    with scripted_model(stage.folder / "home", answer, calls) as (environ, requests):
        stage.environ |= environ | {"STEWARD_AGENT_COMMAND": preset("agents.md", cli), "STEWARD_AGENT_TIMEOUT": "90s"}
        result = both_halves(stage, pull)
    assert (result.code, content(stage, pull)) == (0, MENDED), replies(thread)
    assert [ONLY_IN_THE_LOG in json.dumps(request) for request in (requests[0], requests[-1])] == [False, True]
    assert replies(thread)[0].endswith("Renamed it.")
    assert stage.take_effects() == ["commit", "answer"]
