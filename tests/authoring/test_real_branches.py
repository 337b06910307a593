"""What `create` and `describe` make of branches with several commits."""

import json
import re

import pytest

from pr_steward.render.wording import ENGLISH
from tests.support.clones import notes

EXPLANATION = """\
The lamp kept its old colour after a restart. The colour was read from the
cache before the settings had loaded.

Two things change:

- the cache is filled after the settings, and
- a stale entry is dropped.

To see it, run:

    lamp --restart
    lamp --colour

Nobody noticed because the default colour is the same."""
UNDONE = ENGLISH.markdown.message("body.undone")
POLICY = b"You must disclose any use of AI tools in your pull request."


def lines(count, name="line"):
    return "".join(f"{name}_{number} = {number}\n" for number in range(count))


@pytest.fixture
def branch(desk):
    """Start a branch from main, make the commits, and return the title and the summary that `create` offers."""

    def branch(name, *commits):
        desk.git("switch", "--create", name, "main")
        for message, files in commits:
            desk.commit(message, files)
        wanted = desk.wanted()
        return wanted["title"], wanted["body"].removeprefix("## Summary\n\n").partition("\n\n## ")[0]

    return branch


def test_the_explanation_stays_whole_and_corrections_add_nothing(branch):
    assert branch(
        "colour",
        (f"Keep the colour over a restart\n\n{EXPLANATION}", {"src/lamp.py": lines(4)}),
        ("Address review nits", {"src/lamp.py": lines(5)}),
        ("spelling", {"README.md": "A lamp\n"}),
        ("more tests", {"tests/test_lamp.py": lines(80)}),
        ("Update tests/test_lamp.py", {"tests/test_lamp.py": lines(90)}),
        ("@hubot comments", {"src/lamp.py": lines(6)}),
        ("Extra fixes for #7", {"src/lamp.py": lines(7)}),
    ) == ("Keep the colour over a restart", f"Keep the colour over a restart.\n\n{EXPLANATION}")


def test_several_commits_give_the_first_real_subject_and_a_list(branch):
    assert branch(
        "solar",
        ("wip", {"src/volts.py": lines(6)}),
        ("Add a solar charger\n\nIt runs by day.\n\nSigned-off-by: A <a@example.test>", {"src/solar.py": lines(9)}),
        ("Fix a typo in the charger", {"src/solar.py": lines(9).replace("line_3", "lime_3")}),
        ("Warn when the battery is flat", {"src/battery.py": lines(120)}),
    ) == ("Add a solar charger", "- Add a solar charger.\n\n  It runs by day.\n- Warn when the battery is flat.")


def test_a_reverted_commit_is_not_announced(branch):
    assert branch(
        "lamp",
        ("Add a dimmer", {"src/lamp.py": lines(40, "dimmer")}),
        ('Revert "Add a dimmer"', {"src/lamp.py": ""}),
        ("Add a timer", {"src/lamp.py": lines(10)}),
    ) == ("Add a timer", "Add a timer.")


@pytest.mark.parametrize(
    ("subject", "left"),
    [("Address review comments", ""), ("Read it from the environment", "key = os.environ.get('LAMP_KEY', default)\n")],
)
def test_work_that_a_later_commit_took_back_gets_a_note(desk, stage, branch, subject, left):
    first = {"src/cli.py": "parser.add_argument('--token')\n", "tests/test_cli.py": lines(60)}
    assert branch("topic-2", ("Add a --token flag", first), (subject, {"src/cli.py": left}))[1].endswith(UNDONE)
    assert "create.undone" in notes(desk.preview())
    desk.git("switch", "-C", "topic")
    desk.open_pull()
    assert UNDONE in stage.cli("describe", 1, "--json").json["preview"]["body"]


@pytest.mark.parametrize(
    "subject",
    ["Fix a crash on trailing whitespace", "Support tabs for indentation", "Strip HTML from product reviews"],
)
def test_a_change_that_is_about_such_things_is_no_nit(branch, subject):
    commits = [(subject, {"src/lamp.py": lines(40)}), ("Log slow queries", {"src/log.py": lines(3)})]
    assert branch("patch-1", *commits)[0] == subject


@pytest.mark.parametrize(
    "explanation",
    [
        "For why it is slow,\nsee #4.",
        "It is queued.\n\nNote: the queue is in memory.",
        "We now send:\n\n    Reply-To: the help desk\n    Cc: the team\n\nso that replies arrive.",
    ],
)
def test_what_only_looks_like_a_trailer_stays(branch, explanation):
    assert branch("mail", (f"Send mail\n\n{explanation}", {"src/mail.py": lines(9)}))[1].startswith(
        f"Send mail.\n\n{explanation}"
    )


def test_the_title_follows_the_people_and_not_the_bots(desk, branch):
    desk.git("switch", "main")
    for version in range(5):
        bot = "--author=dependabot[bot] <support@example.test>"
        desk.git("commit", "--allow-empty", bot, "--message", f"build(deps): bump x to {version}")
    desk.git("push", "origin", "main")
    assert branch("timer", ("Add a timer", {"src/lamp.py": lines(3)}))[0] == "Add a timer"


@pytest.mark.parametrize("message", ["Add a timer (replacing closed #5)", "Add a timer\n\nIt does not fix #5."])
def test_an_issue_that_the_author_did_not_close_is_left_open(stage, branch, message):
    stage.open_issue(5)
    title, summary = branch("timer", (message, {"src/lamp.py": lines(3)}))
    assert summary.endswith("Refs #5")
    assert not re.search(r"(?i)(?:close|fix)\w* #5", title + summary)


@pytest.mark.parametrize(("exists", "ending"), [(True, "Add a timer.\n\nRefs #2"), (False, "Add a timer.")])
def test_a_number_in_the_branchs_name_does_not_fill_a_closing_keyword(desk, stage, branch, exists, ending):
    if exists:
        stage.open_issue(2)
    desk.land_on_main("Add a template", {"pull_request_template.md": "## Summary\n\nFixes #\n"})
    assert branch("fix-2-typos", ("Add a timer", {"src/lamp.py": lines(3)})) == ("Add a timer", ending)


@pytest.mark.parametrize(
    ("trailer", "discloses", "note"),
    [
        ("", False, "create.disclosure"),
        ("Co-authored-by: Claude Martin <claude@example.test>", False, "create.disclosure"),
        ("Generated-by: protoc 3.21", False, "create.disclosure"),
        ("Assisted-by: Gemini CLI", True, "create.ai-trailer"),
        ("Co-authored-by: Copilot <175728472+Copilot@users.noreply.github.com>", True, "create.ai-trailer"),
    ],
)
def test_ai_help_is_disclosed_only_on_a_sign_of_it(desk, stage, trailer, discloses, note):
    stage.files["CONTRIBUTING.md"] = POLICY
    desk.commit(f"Add a timer\n\n{trailer}", {"src/lamp.py": lines(3)})
    result = desk.preview()
    assert ("AI disclosure" in result.json["preview"]["body"], note in notes(result)) == (discloses, True)


def test_a_template_with_bold_labels_is_filled(desk, stage):
    stage.open_issue(12)
    template = "📝 **Description**\n\n<!-- What and why -->\n\n**Fixes:** # (number)\n\n🧪 **Testing**\n"
    desk.land_on_main("Add a template", {".github/pull_request_template.md": template})
    desk.commit("Tidy\n\nFixes #12")
    description, testing = desk.wanted()["body"].split("🧪 **Testing**")
    assert description.startswith("📝 **Description**")
    assert "Small ones were hard to click." in description
    assert "**Fixes:** #12" in description
    assert testing.strip() == "Not run"


@pytest.mark.parametrize(
    ("files", "first"),
    [
        ({"news/12.bugfix.rst": "Fixed.\n", "tests/test_lamp.py": lines(300)}, "tests/test_lamp.py"),
        ({"data/lamps.json": json.dumps(list(range(300)), indent=1), "README.md": "Lamps\n"}, "data/lamps.json"),
    ],
)
def test_describe_points_at_the_work(desk, stage, files, first):
    desk.git("reset", "--hard", "main")
    desk.commit("Cover every lamp", files)
    desk.open_pull()
    body = stage.cli("describe", 1, "--json").json["preview"]["body"]
    assert f"## Where to look first\n\n- `{first}`" in body
    assert "## Risks" not in body
