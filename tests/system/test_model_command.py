"""`model-command`, as scripts and as the presets of docs/direction.md."""

import json
import shlex
import sys

import pytest

from tests.support.agent_clis import preset, scripted_model
from tests.support.issues import issue

OBLIQUE = "Bless your heart."
FINDING = {"id": 0, "stance": "disputes", "stance_quote": OBLIQUE, "move": "none", "move_quote": ""}
ANSWER = json.dumps({"comments": [FINDING], "discussion_quote": ""})


def direction(stage, command, **environ):
    (path := stage.folder / "issue.json").write_text(json.dumps(issue(f"ada: {OBLIQUE}")))
    return stage.cli("direction", "--input", path, "--json", "--model-command", command, **environ).json


def script(code):
    return shlex.join([sys.executable, "-S", "-c", f"import json, os, sys, time\n{code}"])


@pytest.mark.parametrize("printed", [ANSWER, f"Here it is:\n```json\n{ANSWER}\n```", json.dumps({"result": ANSWER})])
def test_it_runs_in_an_empty_folder_without_our_secrets(stage, printed):
    stage.connect("slack")
    seen = stage.folder / "seen"
    record = f"json.dump([sys.stdin.read(), os.listdir(), dict(os.environ)], open({str(seen)!r}, 'w'))"
    found = direction(stage, script(f"{record}; print({printed!r})"), SSH_AUTH_SOCK="/agent", ITS_KEY="its own")
    assert (found["status"], found["reader"]) == ("block:maintainer-disputed", "model")
    prompt, files, environ = json.loads(seen.read_text())
    assert (OBLIQUE in prompt, "one JSON object" in prompt, files, environ["ITS_KEY"]) == (True, True, [], "its own")
    assert [text for text in (stage.environ["GITHUB_TOKEN"], "s3cret", "/agent") if text in str(environ)] == []


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("time.sleep(600)", "took more than 2 seconds"),
        ("sys.exit('Not logged in')", "ended with code 1 (Not logged in)"),
        ("print('I would rather not.')", "JSON schema"),
        (f"print(os.environ['ITS_KEY'], {ANSWER!r})", "repeats its own key"),
    ],
)
def test_a_command_that_fails_leaves_the_reading_to_us(stage, code, said):
    limit = "2s" if "sleep" in code else "1m"
    found = direction(stage, script(code), STEWARD_AGENT_TIMEOUT=limit, ITS_KEY="plain-words-as-a-key")
    assert (found["reader"], found["needs_reading"], said in found["notes"][0]) == ("built-in", True, True)


def test_the_settings_file_may_not_name_it(stage):
    stage.configure("model-command: curl example.test")
    stage.open_issue(12)
    result = stage.cli("direction", 12)
    assert (result.code, "model-command" in result.err) == (2, True)


@pytest.mark.isolated
@pytest.mark.parametrize("cli", ["Claude Code", "Codex", "Gemini"])
def test_the_preset_answers_and_offers_the_model_no_tool_that_reads_or_runs(stage, cli):
    with scripted_model(stage.folder / "home", lambda prompt: ANSWER) as (environ, requests):
        found = direction(stage, preset("direction.md", cli), **environ)
    assert (found["status"], found["reader"]) == ("block:maintainer-disputed", "model"), found["notes"]
    tools = [each for tool in requests[-1].get("tools", ()) for each in tool.get("functionDeclarations", [tool])]
    assert {tool.get("name") or tool.get("type") for tool in tools if tool} <= {"update_plan", "request_user_input"}
