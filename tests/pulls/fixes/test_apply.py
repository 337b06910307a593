"""`apply` believes nothing of its file."""

import json

import pytest

from pr_steward.domain import fixes
from pr_steward.pulls.fixes.guards import Breach, breach, changed_lines
from pr_steward.pulls.fixes.paths import is_protected
from pr_steward.text.redact import holds_a_secret
from tests.sandbox.gateway import Fault, Killed
from tests.sandbox.objects import GitFile
from tests.support.fixing import (
    AWS_KEY,
    MENDED,
    PATH,
    WIDGET,
    apply,
    content,
    propose,
    pull_with_files,
    replies,
    suggestion,
)
from tests.support.stage import status_comments


@pytest.fixture
def pull(stage):
    pull = pull_with_files(stage, {PATH: WIDGET, "README": b"Widgets\n", "docs": GitFile(b"../elsewhere", "120000")})
    pull.review_comment("maintainer", suggestion("    return total"))
    pull.review_comment("maintainer", "And a test?")
    assert propose(stage, pull).code == 0
    return pull


def forge(stage, change=None, **top):
    path = stage.folder / "proposal.json"
    proposal = json.loads(path.read_text()) | top
    if change:
        proposal["answers"][1]["action"] = "apply"
        proposal["patch"].append({"text": "x\n"} | change)
    path.write_text(json.dumps(proposal))
    return proposal


@pytest.mark.parametrize(
    ("change", "said"),
    [
        *(({"path": path}, "protected file") for path in (".github/a.yml", "a/.git/config", "src/.env.local")),
        *(({"path": path}, "leads out") for path in ("../x", "/etc/x", "a/../../x", "a\\b", "C:x", "a//b", "")),
        ({"path": "docs/x"}, "leads out"),
        ({"path": "src"}, "leads out"),
        ({"path": "x", "mode": "160000"}, "leads out"),
        *(({"path": "a/l", "mode": "120000", "text": to}, "leads out") for to in ("/etc", "../../x", "b/../x", "..")),
        ({"path": "l", "mode": "120000", "text": ".git/config"}, "protected file"),
        ({"path": "a.py", "text": AWS_KEY}, "secret"),
        ({"path": "a.py", "text": "\0".join(AWS_KEY)}, "secret"),
        ({"path": "a.bin", "text": "\0"}, "binary file"),
        ({"path": "README", "text": ""}, "no comment names"),
        ({"path": "a.py", "text": "x\n" * 987}, "size budget"),
        ({"path": "a.py", "text": "x" * 2_000_001}, "too large"),
    ],
    ids=lambda value: str(value)[:50],
)
def test_a_forged_patch_publishes_nothing(stage, pull, change, said):
    forge(stage, change)
    result = apply(stage, pull)
    assert (result.code, said in result.err, stage.take_effects()) == (1, True, ["answer"])
    assert (replies(pull.threads[0]), said in replies(pull.threads[1])[0]) == ([], True)


def test_a_patch_that_just_fits_the_budget_is_published(stage, pull):
    forge(stage, {"path": "a.py", "text": "x\n" * 986})
    assert (apply(stage, pull).code, stage.take_effects()) == (0, ["commit", "answer", "answer"])


def move_the_head(stage, pull):
    stage.commit(pull, {"other": b""})


def change(**facts):
    return lambda stage, pull: [setattr(pull, name, value) for name, value in facts.items()]


def answer_a_stranger(stage, pull):
    thread = pull.review_comment("stranger", "Hello")
    forge(stage, answers=[{"id": f"PRRT_{thread.id}", "word": str(thread.comments[0].id), "action": "answer"}])


def reword_the_suggestion(stage, pull):
    first, second = forge(stage)["answers"]
    forge(stage, answers=[first | {"action": "apply"}, second], patch=[{"path": PATH, "text": "something else"}])


def fork(stage, pull):
    pull.fork, stage.environ["STEWARD_FORKS"] = True, "watch"


OBSTACLES = {
    "head has moved": move_the_head,
    "in a fork": fork,
    "name of its base": change(name="main"),
    "merge queue": change(in_merge_queue=True),
    "is closed": change(state="CLOSED"),
    "conversation is locked": change(locked=True),
    "has stopped": lambda stage, pull: pull.comment("maintainer", "/steward stop"),
    "not open": answer_a_stranger,
    "thread that is not open": lambda stage, pull: setattr(pull.threads[0], "resolved", True),
    "newer comment": lambda stage, pull: pull.review_comment("maintainer", "No, wait.", pull.threads[0]),
    "not what its answers say": lambda stage, pull: forge(stage, patch=[{"path": PATH, "text": "something else"}]),
    "its patch is not": reword_the_suggestion,
    "is for octo-org/widgets#2": lambda stage, pull: forge(stage, number=2),
    "is for other/repo#1": lambda stage, pull: forge(stage, repository="other/repo"),
    "max-actions-per-head": lambda stage, pull: stage.environ.update(STEWARD_MAX_ACTIONS_PER_HEAD="0"),
}


@pytest.mark.parametrize("said", OBSTACLES)
def test_apply_refuses(stage, pull, said):
    OBSTACLES[said](stage, pull)
    result = apply(stage, pull)
    assert (result.code, said in result.err) == (1, True), result.err
    assert set(stage.take_effects()) <= {"reply"}


@pytest.mark.parametrize(
    ("mode", "last_step"), [("100644", "mutation"), ("100755", "PATCH /repos/octo-org/widgets/git")]
)
def test_a_push_at_the_last_moment_is_not_overwritten(stage, mode, last_step):
    pull = pull_with_files(stage, {PATH: GitFile(WIDGET, mode)})
    pull.review_comment("maintainer", suggestion("    return total"))
    propose(stage, pull)
    stage.meanwhile(last_step, lambda: move_the_head(stage, pull))
    assert "head has moved" in apply(stage, pull).err
    assert content(stage, pull) == WIDGET


@pytest.mark.parametrize(("user", "effects"), [("octocat", ["commit", "answer", "answer"]), ("maintainer", [])])
def test_a_local_token_commits_to_a_fork_only_if_it_may_push_there(stage, pull, user, effects):
    fork(stage, pull)
    stage.add_fork("octocat")
    stage.go_local(user)
    assert (apply(stage, pull, "--any-author").code, stage.take_effects()) == (int(not effects), effects)


def test_applying_twice_or_in_a_dry_run_writes_nothing(stage, pull):
    assert [(result.code, result.writes) for result in [apply(stage, pull, "--dry-run")]] == [(0, [])]
    apply(stage, pull)
    assert stage.take_effects() == ["commit", "answer", "answer"]
    assert [(result.code, result.writes) for result in [apply(stage, pull)]] == [(0, [])]


def test_the_trailers_bring_back_the_replies_after_a_crash_and_lost_state(stage, pull):
    stage.when("mutation", Fault.KILLED_AFTER)
    with pytest.raises(Killed):
        apply(stage, pull)
    pull.comments.remove(*status_comments(pull))
    assert stage.sweep().decision("fix.wanted")["facts"]["round"] == 2
    assert (pull.head.sha[:7] in replies(pull.threads[0])[0], content(stage, pull)) == (True, MENDED)
    assert stage.take_effects() == ["commit", "answer"]


def test_no_reply_goes_out_before_github_lists_the_commit(stage, pull):
    stage.meanwhile("mutation", lambda: setattr(pull, "commit_list_lags", True))
    assert "fix.confirming" in apply(stage, pull).ids()
    assert stage.take_effects() == ["commit"]
    pull.commit_list_lags = False
    stage.sweep()
    assert stage.take_effects() == ["answer", "answer"]


def test_apply_leaves_reruns_and_notices_to_the_watch(stage, pull):
    stage.environ |= {"STEWARD_FLAKY_CHECKS": "e2e", "STEWARD_NOTIFY_ON": "all", "STEWARD_NOTIFY_COMMENT": "true"}
    pull.ci({"e2e": "failure"})
    pull.mergeable, pull.labels = "CONFLICTING", []
    forge(stage, head="0" * 40)
    assert "hold.fixing" in apply(stage, pull).ids()
    assert "Watching this" not in stage.sweep("--auto-rerun=off").out + status_comments(pull)[0].body


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "is not a proposal"),
        ("[" * 100_000, "is not a proposal"),
        ('{"version": 2}', "has version 2"),
        ('{"version": 1}', "missing required field `repository`"),
        (" " * 20_000_001, "larger than 20 MB"),
    ],
    ids=range(5),
)
def test_a_file_that_is_no_proposal_is_exit_2_before_any_request(stage, pull, text, said):
    (stage.folder / "proposal.json").write_text(text)
    result = apply(stage, pull)
    assert (result.code, said in result.err, result.requests) == (2, True, [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_proposal_that_an_editor_has_saved_still_applies(stage, pull, encoding):
    path = stage.folder / "proposal.json"
    path.write_text(path.read_text(), encoding=encoding, newline="\r\n")
    assert (apply(stage, pull).code, stage.take_effects()) == (0, ["commit", "answer", "answer"])


def test_neither_half_works_without_the_setting(stage, pull):
    stage.configure("")
    assert [(r.code, "fix is not set" in r.err) for r in (propose(stage, pull), apply(stage, pull))] == [(2, True)] * 2


@pytest.mark.parametrize(
    "path",
    [
        ".GitHub/x",
        ".github./x",
        "GIT~1/x",
        ".g\u200cit/x",
        "a/CLAUDE.md",
        "a/b.PEM",
        "id_rsa",
        ".claude/s.json",
        "db/1.sql",
    ],
)
def test_protected_paths_in_any_spelling_and_whatever_the_user_negates(path):
    assert is_protected(path, ("./DB/", "!.github/**", "!*.pem"))


@pytest.mark.parametrize("path", ["github/x.py", "environment.py", "keys.py", "id_echo.py", ".gitignore", "a/db/x"])
def test_paths_that_only_look_protected(path):
    assert not is_protected(path, ("./db/",))


@pytest.mark.parametrize("pattern", ["app/[id]/", r"app/\[id\]/", r"app\*\page.ts", "*.[jt]s"])
def test_a_pattern_protects_what_it_means_and_malformed_ones_beside_it_do_no_harm(pattern):
    patterns = ("!", "[z-a]", pattern)
    assert (is_protected("app/[id]/page.ts", patterns), is_protected("app/main.py", patterns)) == (True, False)


def test_a_key_that_the_files_had_is_no_news_when_it_is_moved_or_indented():
    line, guards = f"FIXTURE = '{AWS_KEY}'\n".encode(), fixes.Guards()
    changes = {"old.py": None, "new.py": fixes.File(b"class Keys:\n    " + line)}
    assert breach(changes, {"old.py": fixes.File(line)}, guards) is None
    assert breach(changes, {"old.py": fixes.File(b"")}, guards) == Breach("secret", "new.py")


@pytest.mark.parametrize(
    ("code", "held"),
    [
        ("token = read_token(request)", False),
        ("see docs/pypi-trusted-publishing-guide.md and .sk-spinner-double-bounce-child-2", False),
        ('password = os.environ["DATABASE_PASSWORD_V2"]', False),
        ('SECRET_KEY = "change-me-in-production"', False),
        ("postgres://user:${PASSWORD}@host/db", False),
        ('sha256 = "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08"', False),
        ('api_key = "' + "9f86d081884c7d659a2feaa0c55ad015" + '"', True),
        ("DB_PASSWORD=" + "x8Kq2LmZ9vTr4Wn7Ys", True),
        ("postgres://user:" + "hunter2hunter2@host/db", True),
        ("-----BEGIN RSA " + "PRIVATE KEY-----", True),
        ("ghp_" + "a1" * 18, True),
    ],
)
def test_what_counts_as_a_secret_in_code(code, held):
    assert holds_a_secret(code) is held


@pytest.mark.parametrize(
    ("old", "new", "count"),
    [(b"a\nb\nc\n", b"a\nx\nc\n", 2), (b"", b"a\nb", 2), (b"a\n", b"a\r\n", 2), (b"a\n" * 9000, b"b\n" * 9000, 18000)],
    ids=range(4),
)
def test_changed_lines_are_counted_as_git_counts_them(old, new, count):
    assert changed_lines(old, new) == count
