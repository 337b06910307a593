import pytest

from tests.support.stage import status

SKIPS = [
    ({"fork": True}, [], "skip.fork", ["--forks", "watch"]),
    ({"draft": True}, [], "skip.draft", ["--skip-drafts", "no"]),
    ({"title": "[WIP] Add it"}, [], "skip.wip-title", ["--watch-authors", "@Octo*"]),
    ({"changed_lines": 501, "labels": ["Go"]}, ["--max-diff-lines=500"], "skip.diff-too-large", ["--watch-label=go"]),
    ({"author": "renovate[bot]"}, ["--pull-requests=requested"], "skip.not-requested", ["--watch-authors=renovate"]),
]


@pytest.mark.parametrize("sweeping", [False, True])
@pytest.mark.parametrize(("facts", "flags", "reason", "remedy"), SKIPS)
def test_a_skip_gives_its_reason_and_can_be_lifted(stage, sweeping, facts, flags, reason, remedy):
    stage.configure("flaky-checks: e2e*\nforks: skip")
    pull, _ = stage.flaky_failure(**facts)
    play = stage.sweep if sweeping else lambda *flags: stage.round(pull, *flags)
    result = play(*flags)
    assert (result.code, result.ids(), result.writes) == (0, [reason], [])
    play(*flags, *remedy)
    assert stage.take_effects() == ["rerun CI"]


@pytest.mark.parametrize("title", ["WIP: x", "wip x", "Draft: x", "x (WIP)", "[Do not merge] x", "🚧 x"])
def test_titles_that_say_work_in_progress(stage, title):
    assert stage.round(stage.open_pull(title)).ids() == ["skip.wip-title"]


@pytest.mark.parametrize("title", ["Wipe the cache", "Draft mode for posts", "WIP-123 Fix login", "Skip WIP titles"])
def test_titles_that_do_not(stage, title):
    assert stage.round(stage.open_pull(title)).ids() == ["checks.none"]


def test_a_label_does_not_lift_the_fork_limit(stage):
    pull, _ = stage.flaky_failure(fork=True, labels=["steward"])
    assert stage.cli("watch", pull.number, "--once", "--json", "--forks=skip").ids() == ["skip.fork"]


def test_the_watch_command_requests_a_draft(stage):
    pull, _ = stage.flaky_failure(draft=True)
    stage.cli("watch", pull.number, "--once")
    assert stage.take_effects() == ["rerun CI"]


@pytest.mark.parametrize("state", ["CLOSED", "MERGED"])
def test_a_closed_pull_request_is_left_alone(stage, state):
    pull, _ = stage.flaky_failure(state=state)
    result = stage.round(pull)
    assert (result.ids(), result.writes) == (["skip.closed"], [])


def test_a_persons_token_acts_on_their_own_pull_requests_only(stage):
    stage.sign_in("Hubot")
    stage.flaky_failure(author="hubot")
    other, _ = stage.flaky_failure(author="ghost")
    assert stage.sweep().ids(other.number) == ["skip.other-author"]
    assert stage.take_effects() == ["rerun CI"]
    stage.sweep("--any-author")
    assert stage.take_effects() == ["rerun CI"]


def test_a_comment_that_exists_says_when_the_pull_request_becomes_a_draft(stage):
    pull = stage.open_pull(mergeable="CONFLICTING")
    stage.sweep()
    pull.draft = True
    stage.sweep()
    assert "Skipped while it is a draft" in status(pull)


def test_a_locked_conversation_gets_no_comment_and_so_no_unrecorded_action(stage):
    pull, _ = stage.flaky_failure(locked=True)
    result = stage.round(pull)
    assert (result.code, result.ids(), result.writes) == (0, ["hold.locked"], [])
    stage.round(pull, "--state", "file")
    assert (stage.take_effects(), pull.comments) == (["rerun CI"], [])


@pytest.mark.parametrize("chatter", [None, "Coverage: 93%"])
def test_a_sweep_adopts_no_idle_pull_request_but_keeps_those_it_has(stage, chatter):
    adopted = stage.open_pull(mergeable="CONFLICTING")
    stage.sweep()
    idle, _ = stage.flaky_failure()
    if chatter:
        idle.comment("github-actions[bot]", chatter)
    stage.clock.advance(days=4)
    result = stage.sweep()
    assert (result.ids(idle.number), result.ids(adopted.number)[0]) == (["skip.idle"], "merge.conflict")
    stage.round(idle)
    assert stage.take_effects() == ["rerun CI"]
