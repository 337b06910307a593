"""`link`, and through it the gate that all three commands share."""

import json
import shutil
from pathlib import Path

import pytest

from tests.sandbox.gateway import Fault
from tests.support.uploads import job

BLOCK = "#### Issues\n\n- #12\n- ENG-34"
BODY = 'It\'s "quoted", `ticked`, $HOME and $(id).  \r\n\r\n日本語 🙂 \t'
PULL = "/repos/octo-org/widgets/pulls/1"


def link(stage, *flags, number=1, issue="#12", ticket="ENG-34"):
    return stage.cli("link", number, "--issue", issue, "--ticket", ticket, "--json", *flags)


@pytest.fixture
def pull(stage):
    stage.go_local()
    stage.open_issue(12, title="Widgets wobble")
    return stage.open_pull(body=BODY)


@pytest.fixture
def token(stage, pull):
    return link(stage).json["confirm"]


def test_the_preview_writes_nothing_and_its_token_writes_once(stage, pull):
    preview = link(stage)
    assert (preview.code, preview.json["result"], preview.writes) == (0, "preview", [])
    assert preview.json["notes"][0]["message"] == "#12 is 'Widgets wobble'."
    done = link(stage, "--confirm", preview.json["confirm"])
    assert (done.code, done.json["result"], done.json["action"]) == (0, "success", "updated")
    assert pull.body == preview.json["preview"]["body"] == f"{BODY}\n\n{BLOCK}"
    assert [str(request) for request in done.requests[-3:]] == [f"GET {PULL}", f"PATCH {PULL}", f"GET {PULL}"]
    assert [link(stage, *again).json["result"] for again in ([], ["--confirm", preview.json["confirm"]])] == [
        "no-op"
    ] * 2
    assert stage.take_effects() == ["edit #1"]


def test_a_token_works_where_its_preview_was_never_stored(stage, token):
    shutil.rmtree(stage.folder / "state")
    assert link(stage, "--confirm", f" {token.upper()} ").json["result"] == "success"
    assert stage.take_effects() == ["edit #1"]


@pytest.mark.parametrize("stored", [True, False])
@pytest.mark.parametrize("move", [lambda pull: pull.push(), lambda pull: setattr(pull, "body", BODY + " ")])
def test_a_moved_head_or_body_stops_the_write(stage, pull, token, move, stored):
    move(pull)
    if not stored:
        shutil.rmtree(stage.folder / "state")
    result = link(stage, "--confirm", token)
    assert (result.code, result.json["result"], result.json["class"], result.writes) == (
        1,
        "blocked",
        "stale-preview",
        [],
    )


def test_an_edit_just_before_the_write_is_not_lost(stage, pull, token):
    shutil.rmtree(stage.folder / "state")
    stage.meanwhile(f"GET {PULL}", lambda: setattr(pull, "body", "Newer"), skip=1)
    assert (link(stage, "--confirm", token).json["class"], pull.body) == ("stale-preview", "Newer")


@pytest.mark.parametrize("other", [{"number": 2}, {"issue": "#13"}, {"ticket": "ENG-35"}])
def test_a_token_carries_out_its_own_preview_and_no_other(stage, token, other):
    stage.open_pull(body=BODY)
    result = link(stage, "--confirm", token, **other)
    assert (result.code, result.json["class"], result.writes) == (1, "wrong-token", [])


@pytest.mark.parametrize("typed", ["", "0" * 24, "../../x", "yes"])
def test_any_other_token_is_refused(stage, token, typed):
    assert link(stage, f"--confirm={typed}").json["result"] == "blocked"


def test_a_stored_preview_that_was_altered_is_not_what_is_written(stage, pull, token):
    (path,) = stage.folder.glob(f"state/**/{token}.json")
    path.write_text(path.read_text("utf-8").replace("#### Issues", "#### Other"), "utf-8")
    link(stage, "--confirm", token)
    assert (pull.body.endswith(BLOCK), stage.take_effects()) == (True, ["edit #1"])


@pytest.mark.parametrize(
    ("fault", "result", "kind", "effects"),
    [
        (Fault.ERROR_AFTER, "success", None, ["edit #1"]),
        (Fault.DROPPED_AFTER, "success", None, ["edit #1"]),
        (Fault.ERROR_BEFORE, "partial-result", "unknown-outcome", []),
        (Fault.LANDS_LATE, "partial-result", "unknown-outcome", []),
        (Fault.REFUSED, "blocked", "permission", []),
        (Fault.RATE_LIMITED, "blocked", "rate-limit", []),
    ],
)
def test_a_write_is_sent_once_whatever_becomes_of_it(stage, token, fault, result, kind, effects):
    stage.when("PATCH", fault)
    done = link(stage, "--confirm", token)
    assert (done.json["result"], done.json["class"], done.code) == (result, kind, int(result != "success"))
    assert (done.writes, stage.take_effects()) == ([f"PATCH {PULL}"], effects)


@pytest.mark.parametrize(("field", "value"), [("title", "Other"), ("body", "Other"), ("draft", True)])
def test_a_read_back_that_differs_is_a_partial_result_and_nothing_is_undone(stage, pull, token, field, value):
    stage.meanwhile(f"GET {PULL}", lambda: setattr(pull, field, value), skip=1)
    done = link(stage, "--confirm", token)
    assert (done.code, done.json["result"], done.json["seen"][field]) == (1, "partial-result", value)
    assert (field in done.json["cause"], done.json["url"] in done.err) == (True, True)
    assert (done.json["previous_body"], stage.take_effects()) == (BODY, ["edit #1"])


def test_success_is_not_claimed_without_the_read_back(stage, token):
    stage.when(f"GET {PULL}", Fault.ERROR_BEFORE, skip=1, times=9)
    done = link(stage, "--confirm", token).json
    assert (done["result"], done["class"], done["url"][-7:]) == ("partial-result", "unverified", "/pull/1")
    assert stage.take_effects() == ["edit #1"]


def test_a_dry_run_neither_stores_nor_writes(stage, pull):
    token = link(stage, "--dry-run").json["confirm"]
    checked = link(stage, "--dry-run", "--confirm", token)
    assert (checked.json["result"], checked.writes, (stage.folder / "state").exists()) == ("preview", [], False)


def test_nothing_is_written_if_the_previous_body_cannot_be_kept(stage, pull):
    (stage.folder / "state").write_text("a file")
    result = link(stage, "--confirm", link(stage).json["confirm"])
    assert (result.json["result"], "XDG_STATE_HOME" in result.err, result.writes) == ("blocked", True, [])


@pytest.mark.parametrize(
    ("body", "kind"),
    [("Fixes #12", "outside-block"), (f"{BLOCK}\n- #13", "other-block"), ("x" * 65_530, "too-long")],
    ids=range(3),
)
def test_a_body_that_cannot_take_the_block_is_blocked(stage, pull, body, kind):
    pull.body = body
    result = link(stage)
    assert (result.code, result.json["class"], result.json["confirm"], result.writes) == (1, kind, None, [])


@pytest.mark.parametrize("issue", ["12", "GH-12", "Octo-Org/plans#12", "https://github.com/octo-org/widgets/issues/12"])
def test_references_are_used_as_given(stage, pull, issue):
    assert link(stage, issue=issue, ticket="task-007").json["preview"]["body"].endswith(f"- {issue}\n- task-007")


@pytest.mark.parametrize(
    "given",
    [
        *({"issue": text} for text in ("", "#0", "#12 ", "#12\n- #13", "#12/x", "ENG-34", "https://x.test/o/r/pull/1")),
        *({"ticket": text} for text in ("", "ENG", "ENG 34", "#34", "ENG-34\n", "@all-1")),
    ],
)
def test_a_bad_reference_is_exit_2_before_any_request(stage, given):
    result = link(stage, **given)
    assert (result.code, result.requests, f"--{next(iter(given))}" in result.err) == (2, [], True)


def test_the_preview_cannot_steer_a_terminal_or_the_runner(stage, pull):
    pull.body = "::error::boo\n##[error]boo\n\x1b[2Jgone\rover"
    shown = stage.cli("link", 1, "--issue", "#12", "--ticket", "ENG-34").out
    assert ": :error::boo\n## [error]boo\n\\x1b[2Jgone\\rover\n" in shown


def test_two_workflow_runs_are_the_two_steps(stage):
    pull = stage.open_pull(body="```\ncode\n```")
    inputs = {"STEWARD_COMMAND": "link --issue #12 --ticket ENG-34", "STEWARD_TARGET": "1"}
    first = job(stage, "workflow_dispatch", **inputs)
    assert (first.outputs["result"], first.writes) == ("preview", [])
    assert f"````text\n{pull.body}\n\n{BLOCK}\n````" in first.summary
    assert f"`{first.outputs['confirm']}`" in first.summary
    second = job(stage, "workflow_dispatch", **inputs, STEWARD_CONFIRM=first.outputs["confirm"])
    assert (second.outputs["result"], second.outputs["url"]) == ("success", f"{stage.web_url}/pull/1")
    assert json.loads(Path(second.outputs["artifact-path"]).read_bytes()) == {"body": "```\ncode\n```"}
    assert f"--name {second.outputs['artifact-name']}" in second.summary
    assert stage.take_effects() == ["edit #1"]
