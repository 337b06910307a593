"""A local watch writes in its user's name, so it says what it does and asks first."""

import io

import pytest

from pr_steward.commands import cli
from pr_steward.commands.support.process import Process
from pr_steward.domain.pulls import WORKFLOW_BOT
from pr_steward.github.client import Timer
from pr_steward.settings.patterns import matches_bot
from pr_steward.settings.sources import SettingsFile, resolve
from tests.support.desk import Screen
from tests.support.fixing import pull_with_files, suggestion
from tests.support.stage import status_comments

RULE = "rules: {on: failed, act: comment(/retest)}"


@pytest.fixture(autouse=True)
def local(stage, monkeypatch):
    stage.go_local()
    monkeypatch.chdir(stage.folder)


def at_a_terminal(stage, *words, typed=""):
    screen, timer = Screen(), Timer(stage.clock.sleep, stage.clock.elapsed)
    cli.main(["watch", "1", "--once", *words], Process(stage.environ, screen, io.StringIO(), timer, Screen(typed)))
    return screen.getvalue()


@pytest.mark.parametrize(("typed", "effects"), [("y\n", ["comment /retest"]), ("n\n", [])])
def test_each_watch_asks_before_it_posts_as_the_user(stage, typed, effects):
    stage.configure(RULE)
    stage.open_pull().ci({"unit": "failure"})
    assert "post as octocat: `/retest` for" in at_a_terminal(stage, typed=typed).replace("'", "`")
    assert stage.take_effects() == effects
    assert "Allow that?" in at_a_terminal(stage)


def test_it_does_not_ask_about_the_users_own_settings(stage):
    stage.configure("fix: reviews")
    stage.open_pull()
    assert ["Allow that?" in at_a_terminal(stage, *flags) for flags in ([], ["--fix=reviews"])] == [True, False]


def test_after_a_fix_it_says_that_the_local_branch_is_behind(stage):
    pull = pull_with_files(stage)
    pull.review_comment("maintainer", suggestion("    return total"))
    assert "is behind" in at_a_terminal(stage, typed="y\n")
    assert stage.take_effects() == ["commit", "answer"]


def test_a_notice_to_the_terminal_rings_the_bell_once(stage):
    stage.open_pull().ci({"unit": "success"})
    assert ["\a" in at_a_terminal(stage) for _ in range(2)] == [True, False]


@pytest.mark.parametrize(("settings", "comments"), [("", 1), ("comments: false", 0)])
def test_a_notice_to_a_shared_channel_is_recorded_on_the_pull_request(stage, settings, comments):
    stage.configure(settings)
    stage.connect("webhook")
    (pull := stage.open_pull()).ci({"unit": "success"})
    assert "\a" not in at_a_terminal(stage, "--yes")
    assert (stage.take_notices(), len(pull.comments), len(status_comments(pull))) == (["ready"], comments, comments)
    stage.environ["XDG_STATE_HOME"] = str(stage.folder / "another machine")
    at_a_terminal(stage)
    assert stage.take_notices() == ["ready"] * (1 - comments)


def test_the_action_does_not_repeat_that_notice_and_its_comment_takes_over(stage):
    stage.connect("webhook")
    pull = stage.requested()
    at_a_terminal(stage)
    assert stage.take_notices() == ["ready"]
    stage.round(pull, GITHUB_ACTIONS="true", GITHUB_TOKEN=stage.issue_token(WORKFLOW_BOT))
    at_a_terminal(stage)
    assert (stage.take_notices(), [comment.author for comment in pull.comments]) == ([], [WORKFLOW_BOT])


@pytest.mark.parametrize(("flags", "effects"), [([], []), (["--yes"], ["comment /retest", "reply"])])
def test_with_no_terminal_only_the_flag_lets_it_post(stage, flags, effects):
    stage.configure(RULE)
    (pull := stage.open_pull()).ci({"unit": "failure"})
    pull.comment("maintainer", "/steward status")
    result = stage.cli("watch", 1, "--once", *flags)
    assert (stage.take_effects(), "not given '--yes'" in result.out) == (effects, not flags)


@pytest.mark.parametrize(
    "notes",
    [
        "- bot: `coderabbitai[bot]`\n- escalation: @lead\n",
        "\ufeff**Bot username**: coderabbitai[bot] (the app)\r\n**Escalation target**: @lead\r\n",
        'reviewer_bot: "coderabbitai[bot]" # ours\nescalate_to: lead',
        "| Bot | `coderabbitai[bot]` |\n| Escalate to | @lead |",
    ],
)
def test_the_bot_and_the_escalation_target_come_from_reviewer_md(notes):
    settings = resolve({}, SettingsFile("", "", reviewer_notes=notes))
    assert (matches_bot(settings.review_bots, "coderabbitai[bot]"), settings.escalate_to) == (True, ("lead",))
    assert resolve({}, SettingsFile("a.yml", "escalate-to: boss", reviewer_notes=notes)).escalate_to == ("boss",)


def test_prose_and_an_unfilled_reviewer_md_give_nothing():
    notes = "bot: <login>\nEscalation: ask whoever is on call\nreviewer: none"
    assert resolve({}, SettingsFile("", "", reviewer_notes=notes)) == resolve({}, None)


def test_reviewer_md_may_be_saved_as_utf_16(stage):
    stage.files["docs/agents/reviewer.md"] = "- escalation: @lead\r\n".encode("utf-16")
    stage.open_pull()
    saved = stage.folder / "round.json"
    stage.cli("diagnose", 1, "--save", saved)
    assert '"lead"' in saved.read_text("utf-8")


def test_it_warns_of_a_language_that_we_lack(stage):
    stage.files["docs/agents/tracker.md"] = b"language: Portuguese"
    stage.open_pull()
    assert stage.cli("watch", 1, "--once").err.count("'Portuguese'") == 1


@pytest.mark.parametrize(("words", "minutes"), [(["watch", 1, "--once"], 30), (["sweep"], 24 * 60)])
def test_only_a_local_watch_has_the_short_clocks(stage, words, minutes):
    stage.requested(review_decision="REVIEW_REQUIRED")
    for wait, is_silent in ((minutes - 1, False), (1, True)):
        stage.clock.advance(minutes=wait)
        assert ("watch.silent" in stage.cli(*words, "--json").ids()) == is_silent
