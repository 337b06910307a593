import pytest
from jinja2 import Environment, nodes

from pr_steward.render.templates import built_in, templates_folder
from tests.support import fixing
from tests.support.stage import INFRA, status

LANGUAGES = [path.parent.name for path in templates_folder().glob("*/messages.yml") if path.parent.name != "en"]


def names_in(source):
    return {node.name for node in Environment().parse(source).find_all(nodes.Name)}


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_every_message_with_the_same_facts(language):
    english, other = built_in("en"), built_in(language)
    assert set(other) == set(english)
    assert [name for name in english if names_in(other[name]) != names_in(english[name])] == []


def test_everything_a_team_sees_follows_the_language_and_json_stays_english(stage):
    stage.configure("language: fr_FR")
    pull = stage.requested({"unit": INFRA}, mergeable="CONFLICTING")
    pull.comment("octocat", "/steward help")
    result = stage.round(pull, GITHUB_STEP_SUMMARY=str(summary := stage.folder / "summary.md"))
    texts = [status(pull), *(comment.body for comment in pull.comments[2:])]
    assert all(text.startswith("🤖 Message automatique : ") for text in texts)
    assert all(
        "en conflit avec `main`" in text for text in (status(pull), pull.comments[-1].body, summary.read_text("utf-8"))
    )
    assert result.decision("merge.conflict")["message"].startswith("This branch conflicts")
    assert stage.take_effects() == ["rerun CI", "reply", "notice"]


def test_a_folder_of_the_default_branch_overrides_messages_and_pages(stage):
    stage.configure("templates-dir: ./.github/steward/")
    stage.files[".github/steward/messages.yml"] = b"\xef\xbb\xbfmerge.conflict: Ouch\r\nchecks.none: Nothing yet"
    stage.files[".github/steward/en/messages.yml"] = b"merge.conflict: Clash with {{ base }}"
    stage.files[".github/steward/fr/messages.yml"] = b"checks.none: Rien"
    stage.files[".github/steward/status_comment.md.j2"] = b"{% for line in lines %}{{ line.text }}; {% endfor %}"
    pull = stage.open_pull(mergeable="CONFLICTING", base=stage.add_branch("@all"))
    stage.sweep()
    assert status(pull) == "🤖 Automated:\n\nClash with @\u200ball;\n"


def test_templates_may_be_saved_as_utf_16(stage):
    stage.configure("templates-dir: .github/steward")
    stage.files[".github/steward/messages.yml"] = "merge.conflict: Ça coince\r\n".encode("utf-16")
    pull = stage.open_pull(mergeable="CONFLICTING")
    stage.sweep()
    assert "Ça coince" in status(pull)


def test_a_template_gets_an_answer_by_the_names_that_json_shows(stage):
    pull = fixing.pull_with_files(stage, settings="templates-dir: .github/steward")
    stage.files[".github/steward/messages.yml"] = b'answer.applied: "Custom {{ answer.word }}"'
    pull.ci({"unit": "success"})
    thread = pull.review_comment("maintainer", fixing.suggestion("    return total"))
    fixing.propose(stage, pull)
    fixing.apply(stage, pull)
    assert f"Custom {thread.comments[0].id}" in thread.comments[-1].body
    stage.take_effects()


@pytest.mark.parametrize("source", ["{{ nope }}", "{{ say.__self__._voice }}", "{{ 1 / 0 }}"])
def test_a_template_that_fails_gives_way_to_the_built_in_one(stage, source):
    (stage.folder / "messages.yml").write_text(f'merge.conflict: "{source}"')
    pull = stage.open_pull(mergeable="CONFLICTING")
    assert "Your template merge.conflict failed" in stage.sweep("--templates-dir", stage.folder).err
    assert "This branch conflicts" in status(pull)


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("t/messages.yml", "merge.conflit: x", "Did you mean 'merge.conflict'?"),
        ("t/messages.yml", "merge.conflict: '{% if %}'", "t/messages.yml, line 1: not a valid Jinja2 template"),
        ("t/notice.tx.j2", "x", "Did you mean 'notice.txt.j2'?"),
        ("t/summary.md.j2", "x", "is no posted template"),
        ("t/messages.yml", "opening: x", "is no posted template"),
        ("t/messages.yml", "merge.conflict: [", "t/messages.yml"),
        ("t/status_comment.md.j2", "{{ say(decisions[0]) }}", "status_comment.md.j2 failed"),
        ("elsewhere/notice.txt.j2", "x", "is missing from the default branch"),
    ],
)
def test_a_wrong_template_is_a_warning_and_ours_is_used(stage, name, text, said):
    pull = stage.open_pull(mergeable="CONFLICTING")
    stage.files[name] = text.encode()
    result = stage.sweep("--templates-dir=t")
    assert (result.code, "This branch conflicts" in status(pull), result.err.count(said)) == (0, True, 1)
