import pytest

from pr_steward.pulls.slash_commands import verb_in
from tests.sandbox.ci import Fails
from tests.sandbox.gateway import Fault
from tests.sandbox.messages import Response
from tests.support.stage import INFRA, TYPE_ERROR, status, status_comments


@pytest.fixture(autouse=True)
def without_notices(stage):
    stage.environ["STEWARD_NOTIFY_ON"] = "none"


def say(stage, pull, author, text):
    """No event is delivered, so the sweep must find the comment. Gives our reply, if any."""
    stage.clock.advance(seconds=10)
    said = pull.comment(author, text)
    assert [stage.sweep().code, stage.sweep().code] == [0, 0]
    replies = [c.body for c in pull.comments if c.id > said.id and "pr-steward:reply" in c.body]
    assert len(replies) == stage.effects.count("reply") <= 1
    stage.effects[:] = [effect for effect in stage.effects if effect != "reply"]
    return replies[0] if replies else None


@pytest.mark.parametrize(
    ("body", "verb"),
    [
        ("/steward stop", "stop"),
        ("Thanks!\r\n/Steward  WATCH please", "watch"),
        ("> old\n\n /steward rerun.", "rerun"),
        ("/steward", "help"),
        ("/steward dance", "help"),
        ("> /steward stop", None),
        ("> quoted\n/steward stop", None),
        ("```\n/steward stop\n```", None),
        ("    /steward stop", None),
        ("`/steward stop`", None),
        ("<!--\n/steward stop\n-->", None),
        ("Try /steward stop", None),
        ("/stewardship stop", None),
    ],
)
def test_what_is_a_command(body, verb):
    assert verb_in(body) == verb


@pytest.mark.parametrize("author", ["maintainer", "octocat"])
def test_watch_requests_a_draft_and_stop_holds_until_watch(stage, author):
    pull = stage.open_pull(draft=True)
    assert "Watching this pull request." in say(stage, pull, author, "/steward watch")
    assert say(stage, pull, author, "/steward stop").count("\n\n") == 1
    pull.push()
    pull.ci({"unit": INFRA})
    assert (stage.sweep().ids(), stage.take_effects()) == (["skip.stopped"], [])
    say(stage, pull, author, "/steward watch")
    assert stage.take_effects() == ["rerun CI"]


def test_the_author_cannot_undo_a_writers_stop(stage):
    pull = stage.requested()
    say(stage, pull, "maintainer", "/steward stop")
    say(stage, pull, "octocat", "/steward stop")
    assert "only someone with write permission" in say(stage, pull, "octocat", "/steward watch")
    assert stage.sweep().ids() == ["skip.stopped"]


def test_only_a_writer_lifts_the_fork_limit(stage):
    stage.configure("forks: skip")
    pull = stage.open_pull(fork=True)
    pull.ci({"unit": INFRA})
    assert (say(stage, pull, "octocat", "/steward watch"), status_comments(pull)) == (None, [])
    pull.comments.clear()
    say(stage, pull, "maintainer", "/steward watch")
    assert stage.take_effects() == ["rerun CI"]


def test_rerun_waits_for_the_run_to_end(stage):
    pull = stage.open_pull()
    run = pull.ci({"unit": TYPE_ERROR, "slow": "in_progress"})
    say(stage, pull, "maintainer", "/steward rerun")
    run.report({"slow": "success"}, minutes=9)
    stage.sweep()
    assert stage.take_effects() == ["react", "rerun CI"]


def test_status_help_and_a_rerun_of_nothing(stage):
    stage.configure("pull-requests: requested")
    pull = stage.open_pull(mergeable="CONFLICTING")
    assert "`/steward rerun`" in say(stage, pull, "octocat", "/steward help")
    assert "only requested pull requests" in say(stage, pull, "octocat", "/steward status")
    pull.labels.append("steward")
    assert "This branch conflicts" in say(stage, pull, "octocat", "/steward status")
    assert "no failed job to rerun" in say(stage, pull, "maintainer", "/steward rerun")


def test_our_own_help_text_is_no_command_under_a_persons_token(stage):
    stage.sign_in("octocat")
    assert say(stage, stage.open_pull(), "octocat", "/steward help")


def test_watch_revives_a_stuck_pull_request(stage):
    pull, _ = stage.flaky_failure()
    stage.when("rerun-failed-jobs", Fault.REFUSED)
    stage.sweep("--max-retries=1")
    stage.environ["STEWARD_MAX_RETRIES"] = "1"
    assert stage.sweep().ids() == ["error.stuck"]
    say(stage, pull, "octocat", "/steward watch")
    assert stage.take_effects() == ["rerun CI"]


def test_a_stop_that_cannot_be_verified_is_obeyed_for_now(stage):
    pull, _ = stage.flaky_failure()
    pull.comment("maintainer", "/steward stop")
    stage.when("/permission", Fault.REFUSED)
    result = stage.sweep()
    assert (result.ids(), result.writes) == (["skip.unverified-stop"], [])


def test_an_old_stop_does_not_hide_an_error(stage):
    pull, _ = stage.flaky_failure()
    for text in ("/steward stop", "/steward watch"):
        pull.comment("maintainer", text)
    pull.ci({f"job {index}": "queued" for index in range(101)}, "Matrix")
    stage.when("query Checks", Fault.ERROR_BEFORE, times=99)
    result = stage.round(pull)
    assert (result.code, result.writes) == (1, [])


def test_a_crowd_of_strangers_stops_nothing_and_a_writer_among_them_does(stage):
    pull, _ = stage.flaky_failure()
    for index in range(70):
        pull.comment(f"stranger-{index}", "/steward stop")
    assert sum("/collaborators" in str(request) for request in stage.sweep().requests) == 1
    assert stage.take_effects() == ["rerun CI", *["reply"] * 3]
    pull.comment("maintainer", "/steward stop")
    assert ("skip.stopped" in stage.sweep().ids(), stage.take_effects()) == (True, ["reply"])


def test_a_token_that_may_not_list_the_writers_asks_about_each_of_a_crowd(stage):
    pull, _ = stage.flaky_failure()
    for login in (*(f"stranger-{index}" for index in range(45)), "maintainer"):
        pull.comment(login, "/steward stop")
    stage.when("/collaborators", Fault.REFUSED)
    assert ("skip.stopped" in stage.sweep().ids(), stage.take_effects()) == (True, ["reply"] * 4)


def test_a_token_that_is_never_told_permissions_obeys_the_author_and_no_stranger(stage):
    pull = stage.open_pull(draft=True)
    stage.when("/permission", Response(403, {"message": "Must have push access to view collaborator permission."}), 99)
    assert "Only the author" in say(stage, pull, "stranger", "/steward stop")
    assert "Watching" in say(stage, pull, "octocat", "/steward watch")


def test_a_rerun_that_a_cap_holds_back_says_so(stage):
    stage.configure("max-actions-per-hour: 0")
    (pull := stage.open_pull()).ci({"unit": TYPE_ERROR})
    assert "max-actions-per-hour" in say(stage, pull, "maintainer", "/steward rerun")


def test_an_old_command_still_grants_but_is_not_answered(stage):
    pull = stage.open_pull()
    pull.comment("maintainer", "/steward stop")
    stage.clock.advance(days=4)
    result = stage.round(pull)
    assert (result.ids(), result.writes) == (["skip.stopped"], [])


def rerun(stage, pull, author="octocat"):
    """Give the command, and return what then happened on GitHub."""
    stage.clock.advance(seconds=5)
    pull.comment(author, "/steward rerun")
    assert stage.round(pull).code == 0
    return stage.take_effects()


def test_a_stranger_is_answered_once_and_a_bot_never(stage):
    pull = stage.open_pull()
    pull.ci({"unit": "success"})
    assert [rerun(stage, pull, login) for login in ("ci[bot]", "stranger", "stranger")] == [[], ["reply"], []]


def test_a_writers_rerun_ignores_the_budget_and_is_carried_out_once(stage):
    pull = stage.open_pull()
    run = pull.ci({"unit": TYPE_ERROR, "docs": "cancelled"})
    for _ in range(2):
        assert rerun(stage, pull, "maintainer") == ["rerun CI", "react"]
        run.report({"unit": TYPE_ERROR, "docs": "cancelled"}, minutes=2)
        pull.comments.remove(status_comments(pull)[0])
        stage.sweep()
        assert set(stage.take_effects()) <= {"react"}


@pytest.mark.parametrize("loses", ["nothing", "the state", "the first command"])
def test_the_author_of_a_fork_may_rerun_once_per_commit(stage, loses):
    pull = stage.open_pull(fork=True)
    run = pull.ci({"unit": "in_progress"})
    assert rerun(stage, pull) == ["reply"]  # nothing has failed, so this one does not count
    run.report({"unit": TYPE_ERROR}, minutes=2)
    assert rerun(stage, pull) == ["rerun CI", "react"]
    run.report({"unit": TYPE_ERROR}, minutes=2)
    if loses != "nothing":
        pull.comments.remove(status_comments(pull)[0] if loses == "the state" else pull.comments[-1])
    assert [effect for effect in rerun(stage, pull) if effect != "react"] == ["reply"]
    assert "You have had your rerun" in pull.comments[-1].body
    pull.push()
    pull.ci({"unit": TYPE_ERROR})
    assert rerun(stage, pull) == ["rerun CI", "react"]


@pytest.mark.parametrize("trouble", ["deploys", "listed", "cancelled"])
def test_the_authors_rerun_covers_no_unsafe_job_and_no_cancelled_run(stage, trouble):
    stage.configure("never-rerun: unit" if trouble == "listed" else "")
    pull = stage.open_pull(fork=True)
    results = {"deploys": Fails("Error: 1 != 2", script="terraform apply"), "listed": TYPE_ERROR}
    run = pull.ci({"unit": results.get(trouble, "cancelled")})
    run.cancelled = trouble == "cancelled"
    assert rerun(stage, pull) == ["reply"]
    assert "is not rerun, because" in pull.comments[-1].body
    assert "rerun.unsafe" not in stage.round(pull).ids()


def test_a_run_that_awaits_approval_is_started_for_nobody(stage):
    stage.main.required_by_ruleset = ["unit"]
    pull = stage.open_pull(fork=True)
    pull.ci({}).held = "action_required"
    stage.clock.advance(hours=1)
    assert stage.round(pull).writes == []
    assert [rerun(stage, pull, login) for login in ("octocat", "maintainer")] == [["reply"], ["reply"]]


def test_a_token_that_may_not_react_answers_in_words(stage):
    (pull := stage.open_pull()).ci({"unit": TYPE_ERROR})
    stage.when("/reactions", Fault.REFUSED)
    assert (rerun(stage, pull), "Rerunning `CI / unit`" in pull.comments[-1].body) == (["rerun CI", "reply"], True)


def test_a_reaction_whose_reply_is_cut_short_counts_as_given(stage):
    pull = stage.open_pull()
    pull.ci({"unit": TYPE_ERROR})
    pull.comment("maintainer", "/steward rerun")
    stage.when("/reactions", Response(200, b'{"id": 1, "cre'))
    assert (stage.round(pull).code, stage.take_effects()) == (0, ["rerun CI"])


def test_a_rerun_is_carried_out_on_a_draft(stage):
    (pull := stage.open_pull(draft=True)).ci({"unit": TYPE_ERROR})
    assert rerun(stage, pull) == ["rerun CI", "react"]


def test_a_rerun_of_outside_ci_is_answered_with_the_reason(stage):
    (pull := stage.open_pull()).set_status("ci/circleci", "failure")
    assert (rerun(stage, pull), "a commit status has no rerun" in pull.comments[-1].body) == (["reply"], True)


def test_asking_during_our_own_rerun_does_not_use_up_the_authors(stage):
    run = (pull := stage.open_pull()).ci({"unit": INFRA})
    stage.round(pull)
    stage.clock.advance(minutes=1)
    assert rerun(stage, pull) == ["rerun CI", "react"]
    run.report({"unit": INFRA}, minutes=3)
    assert rerun(stage, pull) == ["rerun CI", "react"]
    run.report({"unit": INFRA}, minutes=3)
    stage.round(pull)
    assert "A maintainer can comment" in status(pull)


@pytest.mark.parametrize(("situation", "reason"), [("merged", "merged"), ("a skipped fork", "fork")])
def test_a_rerun_where_nothing_is_watched_is_answered_once_with_the_reason(stage, situation, reason):
    stage.configure("forks: skip")
    (pull := stage.open_pull(fork=situation != "merged")).ci({"unit": TYPE_ERROR})
    if situation == "merged":
        stage.merge(pull)
    assert rerun(stage, pull, "maintainer") == ["reply"]
    assert "Nothing was rerun." in pull.comments[-1].body and reason in pull.comments[-1].body
    assert stage.round(pull).writes == []


def test_a_colon_after_the_name_does_no_harm():
    assert verb_in("/steward: rerun") == "rerun"
