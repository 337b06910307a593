import io
import json
import re
import shlex
import shutil

import pytest

from pr_steward.authoring.text.section import END, START
from pr_steward.render.wording import ENGLISH
from tests.sandbox.gateway import Fault
from tests.sandbox.messages import Response
from tests.support.clones import notes
from tests.support.uploads import job

AUTHORS = "My own `words`, $5.  \r\n\r\nFixes #3"
MODEL = {"STEWARD_MODEL": "m", "STEWARD_MODEL_URL": "https://model.test/v1"}


def describe(stage, *flags, **environ):
    return stage.cli("describe", 1, "--json", *flags, **environ)


def carry_out(stage, *flags):
    return describe(stage, *flags, "--confirm", describe(stage, *flags).json["confirm"])


def model_says(stage, *answers):
    replies = iter(answers)

    def reply():
        return Response(200, {"choices": [{"message": {"content": json.dumps(next(replies))}}]})

    stage.when("/chat/completions", reply, times=len(answers))


def test_it_tells_what_the_diff_cannot_and_keeps_the_authors_text(desk, stage):
    stage.open_issue(12, title="Tiny @widgets")
    files = {"db/migrations/2.sql": "DROP TABLE sizes;\n", "uv.lock": "x\n" * 500, "pyproject.toml": "x\n"}
    desk.commit("feat!: drop stored sizes\n\nBREAKING CHANGE: `Widget.size` is read-only.\nCloses #12", files)
    pull = desk.open_pull(body=AUTHORS)
    pull.ci({"unit": "success", "lint": "failure", "e2e": "in_progress"})
    done, head = carry_out(stage).json, pull.head.sha[:7]
    expected = f"""\
## Summary

- Make widgets twice as large.

  Small ones were hard to click.
- Drop stored sizes.

Closes #12 (Tiny @\u200bwidgets)

## Where to look first

- `src/widget.py` (2 lines)
- `db/migrations/2.sql` (new, 1 line)
- 1 lock or generated file can be passed over.

## Breaking changes

- `Widget.size` is read-only.

## Migrations

- New, and drops or deletes data: `db/migrations/2.sql`.

## Risks

- Locked dependencies change along with `pyproject.toml`.

## Testing

- `CI / lint` did not pass on {head}.
- `CI / unit` passed on {head}."""
    assert pull.body == f"{AUTHORS}\n\n{START}\n{expected}\n{END}"
    assert describe(stage).json["result"] == "no-op"
    restore = shlex.split(done["restore"])[1:]
    warning = stage.cli(*restore, "--json")
    assert "'#12'" in notes(warning)["write.closings-dropped"]
    stage.cli(*restore, "--confirm", warning.json["confirm"])
    assert (pull.body, stage.take_effects()) == (AUTHORS, ["edit #1"] * 2)


def test_it_repeats_nothing_that_create_wrote(desk, stage):
    desk.create()
    assert (list(notes(describe(stage))), stage.take_effects()) == (["describe.complete"], ["open #1"])


def test_replace_shows_what_goes_and_keeps_the_closing_keyword(stage):
    pull = stage.open_pull(body=AUTHORS)
    assert "are replaced:\n" + "-" * 72 + "\nMy own `words`" in stage.cli("describe", 1, "--replace").out
    carry_out(stage, "--replace")
    assert pull.body == f"{START}\n## Summary\n\nAdd a widget.\n\nCloses #3\n\n## Testing\n\nNot run\n{END}"
    assert (describe(stage).json["result"], stage.take_effects()) == ("no-op", ["edit #1"])


def test_it_does_not_contradict_the_author_or_drop_a_disclosure(stage):
    disclosure = ENGLISH.markdown.message("body.disclosure")
    stage.open_pull(body=f"I tested this by hand.\n\n{disclosure}")
    assert "Not run" not in describe(stage).json["preview"]["body"]
    assert describe(stage, "--replace").json["preview"]["body"].endswith(f"Not run\n{END}\n\n{disclosure}")


def test_a_text_can_come_from_standard_input(stage, monkeypatch):
    stage.open_pull()
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("日本 $x\r\n".encode())))
    assert describe(stage, "--body-file", "-").json["preview"]["body"] == "日本 $x\r\n"


def test_a_missing_pull_request_and_an_empty_diff_write_nothing(stage):
    missing = stage.cli("describe", 1)
    stage.open_pull(files=[])
    empty = stage.cli("describe", 1)
    assert (missing.code, "PR not found" in missing.err, missing.writes) == (1, True, [])
    assert (empty.code, empty.out.splitlines()[0], empty.writes) == (0, "Empty diff: nothing to describe.", [])


def test_the_description_follows_the_language(stage):
    stage.configure("language: fr")
    stage.open_pull(files=["a.py", "b.py"])
    shown = stage.cli("describe", 1).out
    assert (shown[:6], "## Résumé" in shown, "## Par où commencer" in shown) == ("Aperçu", True, True)


def test_a_models_prose_keeps_only_what_has_evidence(desk, stage):
    desk.commit("Add a key", {"src/key.py": "password = 'hunter2-hunter2'\n", "uv.lock": "locked\n"})
    desk.open_pull()
    summary = "Doubles `size`, @all. All tests pass. It is 40% faster. Fixes #99. See `src/other.py`. <!-- x"
    claims = [
        {"text": "Layouts may overflow.", "evidence": "size = 2"},
        {"text": "Leaks.", "evidence": "free(it) gone"},
    ]
    looks = [{"path": path, "why": "The new default."} for path in ("uv.lock", "nowhere.py", "src/widget.py")]
    model_says(stage, {"summary": summary, "look_first": looks, "breaking": [], "risks": claims})
    result = describe(stage, **MODEL)
    sections = result.json["preview"]["body"].split("\n\n")
    assert sections[1] == "Doubles `size`, @\u200ball. \\<!-- x"
    assert sections[3].splitlines()[0] == "- `src/widget.py`: The new default."
    assert sections[4:6] == ["## Risks", "- Layouts may overflow."]
    (sent,) = [json.dumps(request.body) for request in result.requests if "completions" in request.path]
    assert ("hunter2" in sent, "uv.lock" in sent) == (False, False)


@pytest.mark.parametrize("answer", [Fault.ERROR_BEFORE, "Sure!", {"summary": "All tests pass."}])
def test_without_a_usable_answer_the_built_in_draft_stands_in_and_says_so(stage, answer):
    stage.open_pull()
    stage.when("/chat/completions", answer) if isinstance(answer, Fault) else model_says(stage, answer)
    result = describe(stage, **MODEL)
    assert (list(notes(result)), "Add a widget." in result.json["preview"]["body"]) == (["describe.no-model"], True)


def test_create_has_the_model_write_from_the_diff_and_opens_what_was_previewed(desk, stage):
    desk.commit("Add a key", {"src/key.py": "password = 'hunter2-hunter2'\n"})
    model_says(stage, {"title": "feat: double the widgets' size", "summary": "Doubles `size`."})
    preview = desk.preview(**MODEL)
    (sent,) = [json.dumps(request.body) for request in preview.requests if "completions" in request.path]
    assert ("+size = 2" in sent, "hunter2" in sent) == (True, False)
    assert desk.preview("--confirm", preview.json["confirm"], **MODEL).json["result"] == "success"
    pull, credit = stage.pulls[1], ENGLISH.markdown.message("body.by-model")
    assert pull.title == "Double the widgets' size"
    assert pull.body == f"## Summary\n\nDoubles `size`.\n\n{credit}\n\n## Testing\n\nNot run"
    assert stage.take_effects() == ["open #1"]


@pytest.mark.parametrize("title", ["", " ", "Double it, fixes #9", "Speed `render` up by 40%"])
def test_a_models_title_with_no_evidence_gives_way_to_the_commits(desk, stage, title):
    model_says(stage, {"title": title, "summary": "Doubles `size`."})
    assert desk.preview(**MODEL).json["preview"]["title"] == "Make widgets twice as large"


WRITING_COMMANDS = [["create", "--human", "--recreate"], ["describe", 1]]


@pytest.mark.parametrize("command", WRITING_COMMANDS)
def test_an_unclear_policy_stops_the_model_until_the_user_has_read_it(desk, stage, command):
    stage.files["CONTRIBUTING.md"] = b"We are still thinking about AI."
    desk.open_pull()
    model_says(stage, {"summary": "The model's wording."})
    stopped = stage.cli(*command, "--json", **MODEL)
    assert "thinking about AI" in notes(stopped)["write.model-barred"]
    assert "pass --policy-allows-ai" in notes(stopped)["write.model-barred"]
    vouched = stage.cli(*command, "--json", "--policy-allows-ai", **MODEL)
    assert "The model's wording." in vouched.json["preview"]["body"]


def test_with_nothing_to_add_it_still_says_why_the_model_stopped(desk, stage):
    stage.files["CONTRIBUTING.md"] = b"We are still thinking about AI."
    desk.open_pull(body="Make widgets twice as large. Small ones were hard to click. I tested it.")
    result = stage.cli("describe", 1, **MODEL)
    assert "Nothing to do" in result.out
    assert "pass --policy-allows-ai" in result.out


@pytest.mark.parametrize(
    ("old", "closes"),
    [
        ("A second try (replacing closed #5).", False),
        ("The bug that we fixed #5 for is back.", False),
        ("**Fixes:** #5", True),
        ("Intro\r\n\r\nfixes #5", True),
        ("Intro\n## Issue\nresolves #5", True),
        ("- [x] Closes #5", True),
        ("This adds a timer and fixes #5.", True),
    ],
)
def test_replacing_keeps_only_a_closing_keyword_that_was_meant(desk, stage, old, closes):
    stage.open_issue(5, title="It never fixes #6")
    desk.open_pull(body=old)
    result = describe(stage, "--replace")
    written = re.findall(r"(?i)(?:close|fix|resolve)\w*:? #\d", result.json["preview"]["body"])
    assert written == ["Closes #5"] * closes
    assert ("write.closings-dropped" in notes(result)) is not closes


@pytest.mark.parametrize("command", WRITING_COMMANDS)
@pytest.mark.parametrize(
    "policy",
    [
        b"AI-generated contributions are not accepted.",
        b"AI tools are welcome for code. Do not use AI to write pull request descriptions.",
    ],
)
def test_no_model_writes_for_a_project_that_forbids_it(desk, stage, command, policy):
    stage.files["CONTRIBUTING.md"] = policy
    desk.open_pull()
    result = stage.cli(*command, "--json", "--policy-allows-ai", **MODEL)
    assert "forbids text written by AI, in CONTRIBUTING.md" in notes(result)["write.model-barred"]
    assert "Small ones were hard to click." in result.json["preview"]["body"]
    assert [request for request in result.requests if "completions" in request.path] == []


def test_a_models_draft_reaches_the_second_run_as_an_artifact(stage):
    pull = stage.open_pull()
    model_says(stage, {"summary": "The first wording."}, {"summary": "Another wording."})
    inputs = {"STEWARD_COMMAND": "describe 1", **MODEL}
    token = job(stage, "workflow_dispatch", **inputs).outputs["confirm"]
    shutil.rmtree(stage.folder / "state")
    lost = describe(stage, "--confirm", token, **MODEL)
    assert (lost.json["class"], lost.writes) == ("stale-preview", [])
    assert job(stage, "workflow_dispatch", **inputs, STEWARD_CONFIRM=token).outputs["result"] == "success"
    assert ("The first wording." in pull.body, stage.take_effects()) == (True, ["edit #1"])
