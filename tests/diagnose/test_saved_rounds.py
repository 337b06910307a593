"""`diagnose --save` and `--replay`, and the saved rounds of bug reports."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pr_steward.engine import saved_round
from pr_steward.pulls import decide
from tests.sandbox.gateway import Fault
from tests.support import scenes
from tests.support.fixing import AWS_KEY
from tests.support.stage import Stage
from tests.support.tools import ROOT

ROUNDS = sorted((ROOT / "tests/rounds").glob("*.json"))


@pytest.mark.parametrize("path", ROUNDS, ids=lambda path: path.stem)
def test_a_saved_round_gives_the_decisions_that_it_lists(path):
    saved = saved_round.decode(path.read_text("utf-8"))
    assert saved_round.in_short(saved.replay()) == saved.decisions


def test_there_are_saved_rounds():
    assert ROUNDS


def save(stage, pull, *flags):
    return stage.cli("diagnose", pull.number, "--save", stage.folder / "round.json", *flags)


def replay(stage, content=None, *flags):
    """Replay on another machine, which has no token and reaches nothing."""
    path = stage.folder / "round.json"
    if content is not None:
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    elsewhere, first = Stage(stage.folder), len(stage.gateway.requests)
    elsewhere.environ = {}
    result = elsewhere.cli("diagnose", "--replay", path, *flags)
    assert stage.gateway.requests[first:] == []
    return result


@pytest.fixture
def text(stage):
    stage.configure("flaky-checks: /e2e+/\nrules: [{on: failed, summary: '/timed? out/', act: rerun}]")
    assert save(stage, scenes.a_broken_base(stage)).code == 0
    return (stage.folder / "round.json").read_text("utf-8")


@pytest.mark.parametrize("has_state", [False, True])
@pytest.mark.parametrize("build", scenes.SCENES)
def test_a_replay_shows_what_diagnose_showed(stage, build, has_state):
    stage.configure(scenes.SETTINGS + "language: fr")
    stage.connect("slack")
    pull = build(stage)
    if has_state:
        stage.round(pull)
    stage.take_effects()
    for flags in ([], ["--json"]):
        live, again = save(stage, pull, *flags), replay(stage, None, *flags)
        assert (again.code, again.out, again.err) == (0, live.out, "")
        assert live.writes == []


def test_a_lookup_that_failed_fails_again(stage):
    pull = scenes.a_broken_base(stage)
    stage.when("query BaseCommits", Fault.ERROR_BEFORE, times=10)
    save(stage, pull)
    assert [each["id"] for each in replay(stage, None, "--json").json["decisions"]] == ["check.unread"]


def test_a_crash_is_saved_with_all_that_led_to_it(stage, monkeypatch):
    def crash(decisions, context):
        raise BufferError(context.current_checks.checks[0].name)

    monkeypatch.setattr(decide, "decide_check_status", crash)
    monkeypatch.setattr("pr_steward.engine.round.describe_error", lambda error, secrets: "It crashed.")
    assert save(stage, scenes.a_broken_base(stage)).code == 1
    assert [each["id"] for each in replay(stage, None, "--json").json["decisions"]] == ["error.round"]

    document = json.loads((stage.folder / "round.json").read_text("utf-8"))
    del document["inputs"]["round"]["failure"]
    with pytest.raises(BufferError, match="unit"):
        saved_round.decode(json.dumps(document)).replay()


def test_no_token_secret_or_command_is_saved(stage):
    stage.connect("slack", "discord", "teams", "webhook")
    stage.use_linear()
    stage.environ["STEWARD_AGENT_COMMAND"] = "agent --key swordfish"
    token = stage.environ["GITHUB_TOKEN"]
    leak = f"{token} {AWS_KEY} {stage.environ['STEWARD_WEBHOOK_URL']}"
    pull = stage.requested({"unit": scenes.Fails(f"error: refused {leak}")}, title=leak, body=leak)
    pull.comment("maintainer", leak)
    pull.review_comment("maintainer", leak)
    pull.review("maintainer", "COMMENTED", leak)
    assert save(stage, pull, "--fix=reviews").code == 0
    text = (stage.folder / "round.json").read_text("utf-8")
    assert [each for each in (token, AWS_KEY, "s3cret", "swordfish", stage.linear.api_key) if each in text] == []
    assert replay(stage).code == 0


def test_a_password_is_masked_wherever_it_stands(stage):
    pull = scenes.a_required_check_that_a_filter_leaves_out(stage)
    pull.title = "Set password=swordfish"
    stage.files[".github/workflows/e2e.yml"] += b"\nenv:\n  DB_PASSWORD: swordfish\n"
    save(stage, pull)
    text = (stage.folder / "round.json").read_text("utf-8")
    assert "DB_PASSWORD" in text and "swordfish" not in text


def test_words_that_a_rule_depends_on_are_not_masked(stage):
    stage.configure("rules: [{on: failed, summary: 'token: expired', act: comment(/retest token=ci)}]")
    pull = stage.open_pull(body="password=swordfish")
    pull.set_status("ci/unit", "failure", "token: expired")
    live, again = save(stage, pull, "--json"), replay(stage, None, "--json")
    assert [each["id"] for each in again.json["decisions"]] == [each["id"] for each in live.json["decisions"]]
    assert again.err == "" and "swordfish" not in (stage.folder / "round.json").read_text("utf-8")


def test_a_damaged_state_artifact_shows_in_the_replay_too(stage):
    stage.configure("state: artifact")
    stage.artifacts.upload("pr-steward-state", {"state.json": b"junk"}, stage.artifacts.run("schedule"))
    assert save(stage, stage.open_pull(), "--strict").code == replay(stage, None, "--strict").code == 3


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_replays(stage, text, encoding):
    clean = replay(stage)
    assert replay(stage, text.replace("\n", "\r\n").encode(encoding)).out == clean.out != ""


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda text: "", "is damaged"),
        (lambda text: text[: len(text) // 2], "is damaged"),
        (lambda text: "[" * 100_000, "is damaged"),
        (lambda text: '{"version": 2, "prs": {}}', "is not a saved round"),
        (lambda text: text.replace('"0.', '"9.', 1), "Replay it with that version"),
        (lambda text: text.replace("BaseCommits", "Oracle"), "unknown look-up 'Oracle'"),
        (lambda text: text.replace('"branch": "main"', '"branch": "trunk"'), "lacks the look-up BaseCommits"),
        (lambda text: text.replace(':00Z"', ':00"', 3), "is damaged"),
        (lambda text: text.replace('"settings": {', '"settings": {"language": "zz",'), "is damaged"),
        (lambda text: text.replace("e2e+", "(e2e"), "is damaged"),
    ],
)
def test_a_damaged_file_is_refused_with_its_remedy(stage, text, damage, said):
    result = replay(stage, damage(text).encode())
    assert (result.code, result.out) == (2, "")
    assert said in result.err and "round.json" in result.err and "ave it again" in result.err


def test_an_edit_that_changes_the_decisions_is_pointed_out(stage, text):
    result = replay(stage, text.replace('"state": "open"', '"state": "closed"').encode())
    assert "base.broken (base): CI / unit" in result.err


def places_in(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from places_in(inner)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=300)
@given(st.data())
def test_no_damage_ends_in_a_crash(stage, text, data):
    document = json.loads(text)
    places = list(places_in(document))
    holder, key = places[data.draw(st.integers(0, len(places) - 1))]
    holder[key] = data.draw(st.sampled_from([None, "", "(", "\ud800", -1, 10**30, [], {}, "0001-01-01T00:00:00", True]))
    assert replay(stage, document).code in (0, 1, 2)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--save", "round.json"], "--save needs one pull request"),
        (["1", "--save", "no/such/folder.json"], "Name a file in a folder that exists"),
        (["--replay", "none.json"], "there is no file none.json"),
        (["1", "--replay", "round.json"], "Drop the pull request"),
        (["--replay", "round.json", "--auto-rerun=off"], "Drop --auto-rerun"),
    ],
)
def test_a_wrong_use_is_refused(stage, monkeypatch, words, said):
    monkeypatch.chdir(stage.folder)
    stage.open_pull()
    result = stage.cli("diagnose", *words)
    assert (result.code, said in result.err) == (2, True)


def test_nothing_is_saved_of_a_pull_request_that_does_not_exist(stage):
    result = stage.cli("diagnose", 9, "--save", stage.folder / "round.json")
    assert (result.code, "Nothing was saved" in result.err, (stage.folder / "round.json").exists()) == (1, True, False)
