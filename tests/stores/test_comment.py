import contextlib
import secrets

import pytest

from pr_steward.domain.pulls import MARKER, WORKFLOW_BOT
from tests.sandbox.gateway import Fault, Killed
from tests.support.stage import UNRELATED_TEST, status, status_comments, stored


def rerun_and_fail_again(stage):
    pull, run = stage.flaky_failure()
    stage.round(pull)
    run.report({"e2e": UNRELATED_TEST}, minutes=5)
    stage.round(pull)
    assert stage.take_effects() == ["rerun CI"]
    return pull, status_comments(pull)[0]


@pytest.mark.parametrize("login", [WORKFLOW_BOT, "my-app[bot]", "octocat"])
def test_one_comment_of_ours_under_any_token_and_a_strangers_copy_is_ignored(stage, login):
    stage.sign_in(login)
    pull, _ = stage.flaky_failure()
    forged = [pull.comment(name, f'{MARKER} {{"version":99}} -->') for name in ("stranger", "github-actions", "ghost")]
    quoted = pull.comment(login, f"> {MARKER} {{}} -->")
    assert [stage.round(pull).code, stage.round(pull).code] == [0, 0]
    assert [comment.author for comment in pull.comments[4:]] == [login]
    assert all(len(comment.bodies) == 1 for comment in (*forged, quoted))
    assert stage.take_effects() == ["rerun CI"]


def test_our_comment_is_found_on_any_page(stage):
    pull = stage.open_pull(mergeable="CONFLICTING")
    for index in range(250):
        pull.comment("octocat", f"Remark {index}")
    stage.round(pull)
    pull.mergeable = "MERGEABLE"
    pull.ci({"lint": "success"})
    stage.sweep()
    assert "All checks have passed" in status(pull)


def test_another_apps_comment_is_trusted_only_when_named(stage):
    stage.sign_in("old-app[bot]")
    pull = stage.open_pull(mergeable="CONFLICTING")
    stage.round(pull)
    stage.sign_in("new-app[bot]")
    assert stage.round(pull, "--state-author", "old-app[bot]").writes == []
    stage.round(pull)
    assert len(status_comments(pull)) == 2


def test_a_refused_state_write_means_no_action_and_names_the_permission(stage):
    pull, _ = stage.flaky_failure()
    stage.sign_in(WORKFLOW_BOT, actions="write", checks="read", contents="read", statuses="read", pull_requests="read")
    result = stage.round(pull)
    assert (result.code, len(result.writes)) == (1, 1)
    assert "needs pull-requests: write" in result.err


@pytest.mark.parametrize("history", ["newest-first", "none"])
@pytest.mark.parametrize(
    "damage",
    [
        lambda body: body[:60],
        lambda body: body.replace('"done"', '"failed"'),
        lambda body: f"{MARKER} [] -->",
        lambda body: f"{MARKER} {'[' * 50_000} -->",
        lambda body: f'{MARKER} {{"version":1,"check":"x","packed":"!"}} -->',
    ],
)
def test_damaged_state_is_rebuilt_and_grants_nothing(stage, damage, history):
    pull, comment = rerun_and_fail_again(stage)
    comment.bodies.append(damage(comment.body))
    stage.quirks.edit_history = history
    result = stage.round(pull)
    assert (result.code, result.ids()) == (0, ["rerun.spent"])
    assert "damaged" in result.err
    assert [entry.outcome for entry in stored(pull).ledger] == ([] if history == "none" else ["done"])


def test_deleted_state_is_rebuilt_and_grants_nothing(stage):
    pull, _ = rerun_and_fail_again(stage)
    pull.comments.clear()
    stage.round(pull)


def test_saving_the_comment_in_a_browser_changes_nothing(stage):
    pull, comment = rerun_and_fail_again(stage)
    comment.bodies.append(comment.body.strip().replace("\n", "\r\n"))
    result = stage.round(pull)
    assert (result.writes, result.err) == ([], "")


def test_state_from_a_newer_version_is_left_alone(stage):
    pull, _ = stage.flaky_failure()
    pull.comment(WORKFLOW_BOT, f'{MARKER} {{"version":99,"anything":[]}} -->')
    result = stage.round(pull)
    assert (result.code, result.writes) == (1, [])
    assert "Upgrade PR Steward, or delete the status comment" in result.err


def test_old_heads_are_pruned_but_pruning_alone_is_no_reason_to_write(stage):
    pull, _ = rerun_and_fail_again(stage)
    pull.push()
    stage.round(pull)
    stage.clock.advance(hours=2)
    assert (stage.round(pull).writes, len(stored(pull).ledger)) == ([], 1)
    pull.ci({"e2e": "success"})
    stage.round(pull)
    assert stored(pull).ledger == ()


def test_the_comment_fits_with_hundreds_of_long_failures_and_keeps_all_live_state(stage):
    stage.configure("flaky-checks: e2e*")
    pull = stage.open_pull()
    for workflow in range(8):
        pull.ci({f"e2e {secrets.token_hex(100)}": "failure" for _ in range(150)}, workflow=f"W{workflow}", minutes=0)
    for index in range(300):
        pull.set_status(f"{index} {'💥' * 250}", "failure")
    assert stage.round(pull).code == 0
    assert len(status_comments(pull)[0].body.encode()) <= 65_536
    assert sum(len(entry.spends) for entry in stored(pull).ledger) == 1200
    assert len(stage.take_effects()) == 8


@pytest.mark.parametrize("history", ["newest-first", "oldest-first", "none"])
@pytest.mark.parametrize(("has_comment", "position"), [*((False, n) for n in range(6)), *((True, n) for n in range(6))])
def test_a_second_run_at_any_point_of_the_first_repeats_nothing(stage, history, has_comment, position):
    stage.quirks.edit_history = history
    pull = stage.open_pull()
    if has_comment:
        pull.set_status("cla", "failure")
        stage.round(pull)
    stage.configure("flaky-checks: e2e")
    run = pull.ci({"e2e": "failure"})

    def rival():
        stage.heal()
        assert stage.round(pull).code == 0
        if run.attempt > 1 and run.status != "completed":
            run.report({"e2e": UNRELATED_TEST}, minutes=0.1)

    stage.meanwhile("", rival, skip=position)
    result = stage.round(pull)
    assert result.code == 0
    assert len(status_comments(pull)) == 1
    assert stage.take_effects() == ["rerun CI"]


def test_the_edit_history_settles_a_claim_that_overwrote_another(stage):
    """The rival has claimed but not yet acted, so nothing on GitHub but the history shows it."""
    pull, _ = stage.flaky_failure()
    pull.set_status("cla", "failure")
    stage.round(pull, "--max-actions-per-head=0")

    def rival_claims_and_stalls():
        stage.when("rerun-failed-jobs", Fault.LANDS_LATE)
        stage.round(pull)

    stage.meanwhile("PATCH", rival_claims_and_stalls)
    result = stage.round(pull)
    assert (result.code, result.pull()["actions"]) == (0, [])
    stage.clock.advance(minutes=2)
    stage.round(pull)
    assert stage.take_effects() == ["rerun CI"]


def failing_beside_a_comment(stage):
    pull, _ = stage.flaky_failure()
    stage.round(pull, "--max-actions-per-head=0")
    return pull


@pytest.mark.parametrize("fault", [None, Fault.KILLED_AFTER])
def test_of_two_first_comments_the_older_owns_the_intents_even_if_the_other_run_dies(stage, fault):
    """Both runs have read the pull request before either posts. A notice is the effect that nothing else guards."""
    stage.connect("slack")
    pull = stage.requested()

    def rival_posts_too():
        stage.heal()
        comments, pull.comments = pull.comments, []
        stage.meanwhile("POST", lambda: pull.comments.extend(comments))
        stage.when("query Comments", fault)
        with contextlib.suppress(Killed):
            stage.round(pull)

    stage.meanwhile("query Comments", rival_posts_too)
    for _ in range(2):
        assert stage.round(pull).code == 0
    assert (stage.take_effects(), len(status_comments(pull))) == (["notify slack"], 1)


def test_without_edit_history_it_reads_the_body_back_and_says_so(stage):
    stage.quirks.edit_history = "none"
    pull = failing_beside_a_comment(stage)
    assert "edit history is unavailable" in stage.round(pull).err
    assert stage.take_effects() == ["rerun CI"]


def test_a_claim_buried_under_twenty_edits_is_given_up(stage):
    pull = failing_beside_a_comment(stage)
    stage.meanwhile("query Revisions", lambda: pull.comments[0].bodies.extend(f"{MARKER} {n}" for n in range(20)))
    result = stage.round(pull)
    assert (result.code, result.ids()) == (0, ["hold.race"])


def test_a_stale_edit_gives_back_the_entry_that_it_overwrote(stage):
    stage.configure("flaky-checks: e2e")
    pull = stage.open_pull()
    pull.mergeable = "CONFLICTING"
    stage.round(pull)
    pull.mergeable = "MERGEABLE"
    run = pull.ci({"e2e": "in_progress"})
    stage.meanwhile("PATCH", lambda: (run.report({"e2e": UNRELATED_TEST}), stage.round(pull)))
    stage.round(pull)
    assert [entry.outcome for entry in stored(pull).ledger] == ["done"]
    assert stage.take_effects() == ["rerun CI"]


@pytest.mark.parametrize("first_comment", [True, False])
def test_a_run_that_pauses_after_its_claim_does_not_use_it(stage, first_comment):
    pull = stage.flaky_failure()[0] if first_comment else failing_beside_a_comment(stage)
    stage.meanwhile("query Comments" if first_comment else "query Revisions", lambda: stage.clock.advance(minutes=3))
    result = stage.round(pull)
    assert [action["outcome"] for action in result.pull()["actions"]] == ["dropped", "done"]
    assert stage.take_effects() == ["rerun CI"]


def test_duplicates_are_merged_into_the_oldest_comment(stage):
    pull, comment = rerun_and_fail_again(stage)
    pull.comment(WORKFLOW_BOT, comment.body)
    del comment.bodies[1:]
    stage.round(pull)
    assert (status_comments(pull), len(stored(pull).ledger)) == ([comment], 1)
