import shutil

import pytest
import yaml

from pr_steward.domain.pulls import WORKFLOW_BOT
from pr_steward.render.wording import ENGLISH
from tests.sandbox.gateway import Fault, Killed
from tests.sandbox.repo import Repo
from tests.support.clones import URL, git, notes
from tests.support.tools import ROOT
from tests.support.uploads import job

SUMMARY = "## Summary\n\nMake widgets twice as large.\n\nSmall ones were hard to click."
DISCLOSURE = ENGLISH.markdown.message("body.disclosure")
OPENING = "POST /repos/octo-org/widgets/pulls"


def assert_stopped(result, kind, way_out):
    assert (result.code, result.json["result"], result.json["class"], result.writes) == (1, "blocked", kind, [])
    assert way_out in result.json["cause"]


@pytest.fixture(scope="module")
def previewed():
    return {}


@pytest.fixture
def token_for(desk, previewed):
    """Of a preview of the untouched desk, which is made once and then copied."""

    def token_for(*flags):
        state = desk.stage.folder / "state"
        if flags in previewed:
            shutil.copytree(previewed[flags][0], state)
        else:
            token = desk.preview(*flags).json["confirm"]
            previewed[flags] = shutil.copytree(state, state.with_name("shared")), token
        return previewed[flags][1]

    return token_for


def hook(desk, name, script):
    (path := desk.stage.git_dir / "hooks" / name).parent.mkdir()
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


def test_nothing_is_pushed_before_the_confirmation_and_nothing_twice(desk, stage):
    preview = desk.preview("--hand-over")
    assert (preview.json["result"], preview.writes, desk.pushed()) == ("preview", [], None)
    assert list(preview.json["prerequisites"]) == ["review", "ci", "tests"]
    done = desk.preview("--confirm", preview.json["confirm"]).json
    assert [done[key] for key in ("result", "action", "number", "url")] == [
        "success",
        "created",
        1,
        f"{stage.web_url}/pull/1",
    ]
    pull = stage.pulls[1]
    assert (pull.title, pull.body, pull.draft) == (
        "Make widgets twice as large",
        f"{SUMMARY}\n\n## Testing\n\nNot run",
        False,
    )
    assert desk.pushed() == desk.git("rev-parse", "HEAD") == desk.git("rev-parse", "@{upstream}")
    assert desk.preview("--confirm", preview.json["confirm"]).json["result"] == "no-op"
    pull.close()
    assert_stopped(desk.preview("--confirm", preview.json["confirm"]), "stale-preview", "#1 was opened")
    again = desk.preview("--hand-over")
    assert "was closed" in notes(again)["create.follows"]
    assert desk.preview("--dry-run", "--confirm", again.json["confirm"]).json["result"] == "preview"
    assert stage.take_effects() == ["open #1", "label #1 steward"]


def test_given_text_survives_byte_for_byte_on_a_machine_that_stored_nothing(desk, stage):
    title, body = 'It\'s "$(id)" `x` 日本語', "`a` $HOME \"q\" 'r' \\n  \r\n안녕 🙂\r\n"
    (desk.path / "body.md").write_bytes(body.encode("utf-16"))
    stage.add_branch("develop")
    desk.git("push", "origin", "main:develop")
    flags = ("--title", title, "--body-file", "body.md", "--base", "develop", "--draft")
    token = desk.preview(*flags).json["confirm"]
    shutil.rmtree(stage.folder / "state")
    assert desk.preview(*flags, "--confirm", token).json["result"] == "success"
    pull = stage.pulls[1]
    assert (pull.title, pull.body, pull.base.name, pull.draft) == (title, body, "develop", True)
    assert stage.take_effects() == ["open #1"]


def diverge(desk):
    desk.commit("Their work")
    desk.git("push", "origin", "topic")
    desk.git("reset", "--hard", "HEAD~")


@pytest.mark.parametrize(
    ("arrange", "kind", "way_out"),
    [
        (lambda desk: desk.stage.environ.update(GITHUB_TOKEN="", PATH=""), "no-token", "gh auth login"),
        (lambda desk: desk.git("switch", "main"), "default-branch", "git switch -c"),
        (lambda desk: desk.git("switch", "-c", "master"), "default-branch", "git switch -c"),
        (lambda desk: setattr(desk.stage.main, "name", "topic"), "default-branch", "git switch -c"),
        (lambda desk: desk.git("switch", "--detach"), "detached-head", "git switch -c"),
        (lambda desk: (desk.path / "src/widget.py").write_text(""), "uncommitted-changes", "git stash"),
        (lambda desk: (desk.path / "forgotten.py").touch(), "uncommitted-changes", "forgotten.py"),
        (lambda desk: desk.git("reset", "--hard", "main"), "no-commits", "Commit the work"),
        (lambda desk: desk.land_on_main("Shrink", {"src/widget.py": "size = 0\n"}), "conflict", "src/widget.py"),
        (lambda desk: desk.stage.environ.update(STEWARD_CHECK_COMMAND="echo no; exit 3"), "check-failed", "--draft"),
        (
            lambda desk: desk.stage.environ.update(STEWARD_CHECK_COMMAND=": >src/widget.py"),
            "uncommitted-changes",
            "Commit",
        ),
        (diverge, "push-rejected", "git pull origin topic"),
        (lambda desk: desk.git("config", "branch.topic.gh-merge-base", "gone"), "no-base", "--base"),
        (lambda desk: desk.git("remote", "remove", "origin"), "no-remote", "git remote add"),
        (lambda desk: desk.open_pull(), "existing-pr", "/pull/1"),
    ],
)
def test_each_stop_names_its_way_out_and_writes_nothing(desk, arrange, kind, way_out):
    arrange(desk)
    before = desk.pushed()
    assert_stopped(desk.preview(), kind, way_out)
    assert desk.pushed() == before


def test_neither_a_conflict_nor_a_commit_that_came_after_the_preview_is_pushed(desk, token_for):
    token = token_for()
    desk.land_on_main("Shrink", {"src/widget.py": "size = 0\n"})
    assert_stopped(desk.preview("--confirm", token), "conflict", "git merge")
    desk.commit("Unseen")
    assert_stopped(desk.preview("--confirm", token), "stale-preview", "new preview")
    assert desk.pushed() is None


def test_a_push_that_the_remote_rejects_opens_nothing(desk):
    desk.land_on_main("Add a guide", {"guide.md": "Hi"})
    hook(desk, "pre-receive", "echo commits must be signed; exit 1")
    done = desk.create("--merge-base")
    assert_stopped(done, "push-rejected", "commits must be signed")
    assert "The merge of main stays in your clone." in done.err
    assert desk.pushed() is None


def test_a_failure_after_the_push_leaves_the_branch_and_gives_the_exact_error(desk, stage):
    desk.git("push", "origin", "main:unknown-to-github")
    done = desk.create("--base", "unknown-to-github")
    assert (done.code, done.json["result"], desk.pushed()) == (1, "partial-result", desk.git("rev-parse", "HEAD"))
    assert "(HTTP 422: Validation Failed). base is invalid. Already done, and left as it is: pushed" in done.err
    assert done.json["url"].endswith("/compare/unknown-to-github...octo-org:topic")


@pytest.mark.parametrize(
    ("fault", "result", "effects"),
    [(Fault.DROPPED_AFTER, "success", ["open #1"]), (Fault.LANDS_LATE, "partial-result", [])],
)
def test_a_creation_with_no_answer_is_looked_for_and_not_resent(desk, stage, token_for, fault, result, effects):
    stage.when(OPENING, fault)
    done = desk.preview("--confirm", token_for())
    assert (done.json["result"], done.writes, stage.take_effects()) == (result, [OPENING], effects)


def test_confirming_again_after_a_crash_opens_no_second_one(desk, stage, token_for):
    token = token_for()
    stage.when(OPENING, Fault.KILLED_AFTER)
    with pytest.raises(Killed):
        desk.preview("--confirm", token)
    again = desk.preview("--confirm", token)
    assert (again.json["result"], again.json["number"], stage.take_effects()) == ("no-op", 1, ["open #1"])


def test_a_label_that_is_refused_leaves_the_pull_request_and_says_so(desk, stage):
    stage.when("/labels", Fault.REFUSED)
    done = desk.create("--hand-over").json
    assert (done["result"], done["number"], done["done"][-1]) == ("partial-result", 1, "opened #1")
    assert stage.take_effects() == ["open #1"]


def test_a_pull_request_that_appears_after_the_preview_is_shown_and_not_doubled(desk, token_for):
    token = token_for()
    desk.open_pull(draft=True)
    assert_stopped(desk.preview("--confirm", token), "existing-pr", "/pull/1")


def test_a_pull_request_that_wins_the_last_instant_is_shown_too(desk, stage, token_for):
    token = token_for()
    desk.git("push", "origin", "topic")
    stage.meanwhile(OPENING, desk.open_pull)
    done = desk.preview("--confirm", token).json
    assert (done["result"], done["class"], done["number"], list(stage.pulls)) == ("blocked", "existing-pr", 1, [1])


def test_the_branchs_draft_is_updated_and_keeps_its_links(desk, stage):
    block = "#### Issues\n\n- #4\n- ENG-4"
    pull = desk.open_pull(draft=True, body=f"Old words. Fixes #3\n\n{DISCLOSURE}\n\n{block}")
    desk.commit("Round the corners", {"src/corner.py": "r = 1\n"})
    done = desk.create().json
    assert (done["action"], done["seen"]["head"], pull.draft) == ("updated", desk.git("rev-parse", "HEAD"), True)
    assert pull.body.endswith(f"Not run\n\n{DISCLOSURE}\n\nCloses #3\n\n{block}")
    assert (done["previous_body"][:9], stage.take_effects()) == ("Old words", ["edit #1"])
    assert desk.preview().json["result"] == "no-op"


def test_a_draft_that_became_ready_gets_neither_the_push_nor_the_text(desk):
    pull = desk.open_pull(draft=True)
    desk.commit("Round the corners")
    token, pull.draft = desk.preview().json["confirm"], False
    assert_stopped(desk.preview("--confirm", token), "stale-preview", "draft")
    assert_stopped(desk.preview("--update", 1, "--draft"), "not-a-draft", "describe 1")
    assert desk.pushed() != desk.git("rev-parse", "HEAD")


def test_a_draft_whose_head_moved_is_not_updated(desk):
    pull = desk.open_pull(draft=True)
    token = desk.preview().json["confirm"]
    pull.push()
    assert_stopped(desk.preview("--confirm", token), "stale-preview", "The head of #1 changed")


def test_a_draft_that_is_edited_during_the_push_keeps_that_edit(desk, stage):
    pull = desk.open_pull(draft=True)
    desk.commit("Round the corners")
    token = desk.preview().json["confirm"]
    stage.meanwhile("/pulls/1", lambda: setattr(pull, "body", "Newer"), skip=1)
    done = desk.preview("--confirm", token)
    assert (done.json["result"], done.writes, "Nothing was written" in done.err) == ("partial-result", [], False)


def test_another_branchs_draft_gets_only_the_text(desk, stage):
    pull = stage.open_pull(draft=True)
    assert desk.create("--update", "#1").json["action"] == "updated"
    assert (pull.title, desk.pushed(), stage.take_effects()) == ("Make widgets twice as large", None, ["edit #1"])


def test_recreate_closes_before_it_opens(desk, stage):
    desk.open_pull()
    assert (desk.create("--recreate").json["number"], stage.take_effects()) == (2, ["close #1", "open #2"])


@pytest.mark.parametrize("has_upstream", [True, False])
def test_from_a_forks_clone_the_push_goes_to_the_fork(desk, stage, has_upstream):
    stage.neighbours.append(fork := Repo("octocat/widgets"))
    fork.parent, fork.git_dir = stage, shutil.copytree(stage.git_dir, stage.folder / "hub/octocat/widgets.git")
    desk.land_on_main("Add a template", {"docs/pull_request_template.md": "## Why"})
    desk.git("remote", "set-url", "origin", URL.format(fork.full_name))
    if has_upstream:
        desk.git("remote", "add", "upstream", URL.format(stage.full_name))
    del stage.environ["GITHUB_REPOSITORY"]
    seen = desk.create().json["seen"]
    assert (seen["head_repository"], seen["head"], desk.pushed()) == (fork.full_name, desk.pushed(repo=fork), None)
    assert (seen["body"][:6], stage.take_effects()) == ("## Why", ["open #1"])


@pytest.mark.parametrize(
    ("branch", "message", "ending", "line"),
    [
        ("12-size", "", " (#12)", "Issue: #12"),
        ("14-size", "", "", ""),
        ("fix-12", "Tidy\n\nPart of #12", "", "Refs #12"),
        ("12-size", "Tidy\n\nAs in #7.\n\nCloses #13", " (#13)", "Closes #13\nIssue: #12"),
        ("me/#12-size", "", "", "Refs #12"),
        ("release-2026", "", "", ""),
        ("2026-roadmap", "", "", ""),
    ],
)
def test_the_issue_comes_from_the_commits_or_the_branch(desk, stage, branch, message, ending, line):
    stage.open_issue(12)
    desk.git("switch", "-c", branch)
    if message:
        desk.commit(message)
    wanted = desk.wanted()
    assert wanted["title"] == f"Make widgets twice as large{ending}"
    assert f"\n\n{line}\n\n## Testing" in wanted["body"] if line else "#" not in wanted["body"].replace("## ", "")


def test_the_template_is_filled_with_what_was_observed(desk):
    form = "\ufeff## Description\r\n\r\n## Testing\r\n\r\n- [ ] Tests pass\r\n- [ ] Added tests\r\n"
    desk.land_on_main("Add a template", {".github/Pull_Request_Template.md": form})
    command = 'test -z "$GITHUB_TOKEN" && echo 2 passed'
    tested = f"## Testing\n\n- `{command}` passed on {desk.git('rev-parse', 'HEAD')[:7]} (2 passed).\n\n"
    body = desk.wanted("--check-command", command)["body"]
    assert body == f"{SUMMARY.replace('Summary', 'Description')}\n\n{tested}- [x] Tests pass\n- [ ] Added tests"
    assert desk.wanted("--quick", "--check-command", "exit 1")["body"] == f"{SUMMARY}\n\n## Testing\n\nNot run"


def test_the_owners_default_template_serves_where_there_is_none(desk, stage):
    stage.neighbours.append(shared := Repo("octo-org/.github"))
    shared.files[".github/PULL_REQUEST_TEMPLATE/all.md"] = b"## Purpose"
    assert desk.wanted()["body"].startswith("## Purpose\n\nMake widgets")


def test_red_ci_on_the_pushed_head_opens_a_draft(desk, stage):
    stage.add_branch("topic").head.sha = desk.git("rev-parse", "HEAD")
    stage.branches["topic"].ci({"unit": "failure"}, event="push")
    desk.git("push", "origin", "topic")
    assert "create.draft-failing" in notes(desk.preview())
    assert (desk.create().json["seen"]["draft"], stage.take_effects()) == (True, ["open #1"])


def test_work_is_a_draft_while_its_last_commit_is_unfinished(desk):
    desk.commit("WIP: round the corners")
    preview = desk.preview()
    assert (preview.json["preview"]["draft"], "create.draft-unfinished" in notes(preview)) == (True, True)
    desk.commit("Finish the corners")
    assert not desk.wanted()["draft"]


def test_a_draft_may_fail_its_check(desk):
    assert "failed on" in desk.wanted("--draft", "--check-command", "exit 3")["body"]


def test_a_type_that_nothing_shows_is_asked_for(desk):
    desk.land_on_main("Lint commits", {"commitlint.config.js": ""})
    assert "--title" in notes(desk.preview())["create.no-type"]


@pytest.mark.parametrize(
    ("has_policy", "flags", "discloses"),
    [(False, ["--ai-assisted"], True), (True, [], False), (True, ["--human"], False)],
)
def test_the_disclosure(desk, stage, has_policy, flags, discloses):
    if has_policy:
        stage.files["CONTRIBUTING.md"] = b"You must disclose any use of AI tools in your pull request."
    (stage.folder / "body.md").write_text("Why")
    assert ("AI disclosure" in desk.wanted(*flags, "--body-file", "../body.md")["body"]) == discloses


def test_a_rival_that_appeared_after_the_direction_check_is_named(desk, stage):
    stage.open_issue(12, title="Tiny")
    desk.commit("Cover it\n\nFixes #12")
    desk.open_pull(draft=True, body="Fixes #12")
    assert "create.verdict" not in notes(desk.preview())
    stage.open_pull("Grow them", "rival", body="Fixes #12")
    assert "'block:duplicate-pr': open pull request #2 by rival" in notes(desk.preview())["create.verdict"]


def test_the_starter_workflow_opens_one_from_a_shallow_checkout_and_warns_of_its_token(desk, stage, monkeypatch):
    workflow = yaml.safe_load((ROOT / "templates/workflows/write-a-pull-request.yml").read_text())
    stage.sign_in(WORKFLOW_BOT, **workflow["jobs"]["write"]["permissions"])
    desk.git("push", "origin", "topic")
    git(stage.folder, "clone", "--depth=1", "--branch=topic", stage.git_dir.as_uri(), "runner")
    monkeypatch.chdir(stage.folder / "runner")

    def run(token=""):
        inputs = {"STEWARD_COMMAND": "create --title 'Larger widgets'", "STEWARD_CONFIRM": token}
        return job(stage, "workflow_dispatch", GITHUB_ACTIONS="true", **inputs)

    first = run()
    assert ("Larger widgets" in first.summary, "GITHUB_TOKEN" in first.summary) == (True, True)
    stage.quirks.actions_may_open_pulls = False
    assert "Settings > Actions > General" in run(first.outputs["confirm"]).err
    stage.quirks.actions_may_open_pulls = True
    assert "GITHUB_TOKEN" in notes(run(first.outputs["confirm"]))["create.workflow-token"]
    assert stage.take_effects() == ["open #1"]


def test_watch_goes_on_after_the_one_json_document(desk, stage, token_for):
    stage.meanwhile("query Pulls", lambda: stage.pulls[1].close())
    done = desk.preview("--watch", "--confirm", token_for())
    assert (done.code, done.json["result"], "closed" in done.err.splitlines()[-1]) == (0, "success", True)
    assert stage.take_effects() == ["open #1"]


def test_quick_merges_the_base_only_once_confirmed_and_retargets_the_draft(desk, stage):
    pull = desk.open_pull(draft=True, base=stage.add_branch("old"))
    desk.land_on_main("Add a guide", {"guide.md": "Hi"})
    flags, head = ("--quick", "--no-wait", "--base", "main"), desk.pushed()
    assert "--merge-base" in notes(desk.preview("--base", "main"))["create.behind"]
    token = desk.preview(*flags).json["confirm"]
    assert desk.git("rev-parse", "HEAD") == head
    done = desk.preview(*flags, "--confirm", token).json
    assert (done["result"], done["checks"], pull.base.name, stage.take_effects()) == (
        "success",
        None,
        "main",
        ["edit #1"],
    )
    assert desk.git("rev-parse", f"{desk.pushed()}^@").split() == [head, desk.git("rev-parse", "main")]


def test_quick_does_not_open_on_a_base_that_moved_after_the_preview(desk, token_for):
    token = token_for("--quick")
    desk.land_on_main("Add a guide", {"guide.md": "Hi"})
    assert_stopped(desk.preview("--confirm", token), "stale-preview", "The base main moved")
    assert desk.pushed() is None


@pytest.mark.parametrize(
    ("reads", "code", "state", "said"),
    [
        ([{"lint": "success"}, {"unit": "queued"}, {"unit": "success"}], 0, "passed", "'CI / lint' and 'CI / unit'"),
        ([{"a": "failure", "b": "queued"}, {"b": "timed_out"}], 1, "failed", "Failing checks: 'CI / a' and 'CI / b'."),
        ([{"unit": "in_progress"}], 1, "pending", "no result from 'CI / unit'"),
        ([], 0, "none", "No checks have reported"),
    ],
)
def test_quick_waits_for_the_checks(desk, stage, token_for, reads, code, state, said):
    reports = iter(reads)

    def sleep(seconds):
        stage.clock.sleep(seconds)
        if stage.pulls and (report := next(reports, None)):
            head = stage.pulls[1].head
            head.suites[0].report(report) if head.suites else stage.pulls[1].ci(report, minutes=0)

    done = desk.preview("--quick", "--wait-timeout", "40s", "--confirm", token_for("--quick"), sleep=sleep)
    assert (done.code, done.json["result"], done.json["checks"]["state"]) == (code, "success", state)
    assert (said in notes(done)[f"wait.{state}"], stage.take_effects()) == (True, ["open #1"])


def test_quick_is_not_green_while_a_required_check_is_missing(desk, stage, token_for):
    token = token_for("--quick")
    stage.main.required_by_ruleset = ["e2e"]
    stage.meanwhile("query Pulls", lambda: stage.pulls[1].ci({"lint": "success"}))
    done = desk.preview("--quick", "--wait-timeout", "7m", "--confirm", token)
    assert (done.code, done.json["checks"]["pending"], stage.take_effects()) == (1, ["e2e"], ["open #1"])


@pytest.mark.parametrize(
    "flags",
    [
        ["--title", " "],
        ["--title", "x" * 257],
        ["--body-file", "nowhere"],
        ["--ai-assisted", "--human"],
        ["--update", "x"],
    ],
)
def test_bad_usage_is_exit_2_before_any_request(stage, flags):
    result = stage.cli("create", *flags)
    assert (result.code, result.requests) == (2, [])
