import contextlib

import pytest

from pr_steward.diagnose.reviews import severities_in
from pr_steward.domain.pulls import WORKFLOW_BOT
from tests.sandbox.gateway import Fault, Killed
from tests.sandbox.messages import Response
from tests.support.fixing import pull_with_files, suggestion
from tests.support.stage import INFRA, TYPE_ERROR, UNRELATED_TEST, status_comments
from tests.support.tables import tables_in
from tests.support.uploads import job


def diagnose(stage, *words, **environ):
    result = stage.cli("diagnose", *words, **environ)
    assert result.writes == []
    return result


def board(stage, *words):
    return diagnose(stage, "--json", *words).json


def statuses(stage, *words):
    return [each["status"] for each in board(stage, *words)["pull_requests"]]


def anomalies(stage, *words):
    return [anomaly["id"] for anomaly in board(stage, *words)["anomalies"]]


def green(stage, **facts):
    pull = stage.open_pull(**facts)
    pull.ci({"unit": "success"})
    return pull


def fail_rounds(stage, count, play):
    stage.when("rerun", Response(403, {"message": "Resource not accessible by integration"}), times=count)
    for _ in range(count):
        assert play().code == 1
        stage.clock.advance(minutes=1)


def test_with_nothing_tracked_it_says_so_and_stops(stage):
    assert diagnose(stage, "--strict").out == "No pull requests are tracked in octo-org/widgets.\n"
    result = diagnose(stage, "7")
    assert (result.code, result.out) == (1, "Pull request #7 was not found in octo-org/widgets.\n")


def test_every_status_of_a_healthy_pull_request_and_no_anomaly_whoever_asks(stage):
    stage.configure("review-bots: rabbit\nmax-diff-lines: 500")
    green(stage)
    green(stage).outside_ci("rabbit", {"review": "in_progress"}, minutes=0)
    green(stage).review("maintainer")
    (pushed := stage.open_pull()).review("maintainer", "CHANGES_REQUESTED")
    pushed.push()
    for facts in ({"draft": True}, {"title": "WIP: a|b"}, {"changed_lines": 900}):
        stage.open_pull(**facts)
    stage.open_pull().close()
    stage.merge(stage.open_pull())
    stage.go_local("someone-else")
    assert " ".join(statuses(stage)) == (
        "pending_review reviewing reviewed changes_pushed skipped skipped skipped closed merged"
    )
    result = diagnose(stage, "--strict")
    assert [row[2:] for row in tables_in(result.out)["Skipped"]] == [
        ["draft", "-"],
        ["wip_title", "-"],
        ["diff_too_large", "900"],
    ]
    assert (result.code, "⚠" in result.out, "9 total, 7 active, 2 terminal" in result.out) == (0, False, True)
    assert board(stage, "5")["status"] == "skipped"


def test_replies_the_authors_own_words_and_dismissed_reviews_are_no_review_of_the_head(stage):
    pull = stage.open_pull()
    pull.review(pull.author, "COMMENTED", "note: see line 3")
    assert statuses(stage) == ["pending_review"]
    thread = pull.review_comment("maintainer", "issue: this leaks")
    assert statuses(stage) == ["reviewed"]
    pull.push()
    pull.review_comment(WORKFLOW_BOT, "Fixed.", thread)
    assert statuses(stage) == ["changes_pushed"]
    pull.review("maintainer", "DISMISSED")
    assert statuses(stage) == ["changes_pushed"]


def test_a_review_bot_is_an_anomaly_only_once_it_is_overdue(stage):
    stage.configure("review-bots: rabbit")
    green(stage).outside_ci("rabbit", {"review": "in_progress"}, minutes=0)
    stage.clock.advance(minutes=14)
    assert anomalies(stage) == []
    stage.clock.advance(minutes=1)
    assert (anomalies(stage), diagnose(stage, "--strict").code) == (["left-reviewing"], 3)


def start_a_fix(stage):
    pull = pull_with_files(stage)
    pull.ci({"unit": "success"})
    thread = pull.review_comment("maintainer", suggestion("    return total"))
    (run := stage.artifacts.run()).report({"steward": "in_progress"}, minutes=0)
    job(stage, run=run)
    return thread, run


def outline(stage):
    (wait,) = (document := board(stage))["waiting"]
    found = [anomaly["id"] for anomaly in document["anomalies"]]
    return document["pull_requests"][0]["status"], found, wait["for"], wait["since"][:16]


def test_a_fix_round_is_an_anomaly_once_it_is_overdue_or_abandoned_with_work_left(stage):
    thread, run = start_a_fix(stage)
    began = f"{stage.clock.now:%Y-%m-%dT%H:%M}"
    stage.clock.advance(minutes=184)
    assert outline(stage) == ("reviewing", [], "fix.running", began)
    stage.clock.advance(minutes=2)
    assert anomalies(stage) == ["left-reviewing"]
    run.report({"steward": "cancelled"})
    assert outline(stage) == ("reviewed", ["abandoned-fix"], "fix.wanted", began)
    thread.resolved = True
    assert outline(stage) == ("reviewed", [], "approval", began)


def test_a_fix_round_shows_although_only_the_action_was_told_to_fix(stage):
    start_a_fix(stage)
    stage.configure("")
    assert outline(stage)[:3] == ("reviewing", [], "reviewer")
    stage.clock.advance(hours=4)
    assert outline(stage)[:3] == ("reviewed", ["abandoned-fix"], "review.open")


def test_a_merge_ends_the_errors_and_intents_from_before_it(stage):
    pull, _ = stage.flaky_failure()
    stage.when("rerun", Fault.DROPPED_BEFORE)
    stage.sweep()
    document = board(stage)
    assert (len(document["errors"]), document["anomalies"][0]["id"], document["flakiest"]) == (1, "open-intent", [])
    stage.clock.advance(minutes=1)
    stage.merge(pull)
    assert "⚠" not in diagnose(stage).out


def test_what_only_local_runs_did_shows_although_the_store_is_the_artifact(stage):
    stage.configure("comments: false\nflaky-checks: e2e\nmax-retries: 1")
    stage.flaky_failure()
    stage.go_local()
    fail_rounds(stage, 1, stage.sweep)
    assert anomalies(stage) == ["stuck"]


@pytest.mark.parametrize("store", ["comment", "file", "artifact"])
def test_errors_and_the_stuck_from_each_store(stage, store):
    stage.configure(f"state: {store}\nflaky-checks: e2e\nmax-retries: 2")
    pull, _ = stage.flaky_failure()
    fail_rounds(stage, 1, lambda: job(stage))
    (error,) = (document := board(stage))["errors"]
    assert (error["phase"], error["consecutive_errors"], error["stuck"], document["anomalies"]) == ("act", 1, False, [])
    fail_rounds(stage, 1, lambda: job(stage))
    stage.go_local()
    (row,) = tables_in(diagnose(stage).out)["Errors"]
    assert (row[0], row[3], row[5:]) == ("⚠ octo-org/widgets#1", pull.head.sha[:7], ["2", "yes"])
    assert anomalies(stage, "1") == ["stuck"]


def test_a_stuck_pull_request_is_freed_by_a_command_and_its_error_cleared_by_a_push(stage):
    stage.configure("flaky-checks: e2e\nmax-retries: 1")
    pull, _ = stage.flaky_failure()
    fail_rounds(stage, 1, stage.sweep)
    pull.comment("octocat", "/steward watch")
    assert anomalies(stage) == []
    pull.push()
    assert statuses(stage) == ["pending_review"]


@pytest.mark.parametrize(
    ("fault", "shown"), [(Fault.KILLED_BEFORE, "does not show"), (Fault.KILLED_AFTER, "shows that")]
)
def test_an_intent_with_no_outcome_until_a_round_settles_it(stage, fault, shown):
    stage.flaky_failure()
    stage.when("rerun", fault)
    with contextlib.suppress(Killed):
        stage.sweep()
    (anomaly,) = board(stage)["anomalies"]
    assert (anomaly["id"], f"GitHub {shown}" in anomaly["message"]) == ("open-intent", True)
    stage.clock.advance(minutes=5)
    stage.sweep()
    assert (anomalies(stage), stage.take_effects()) == ([], ["rerun CI"])


@pytest.mark.parametrize(
    ("answer", "expected"),
    [(None, []), (Fault.DROPPED_AFTER, ["unconfirmed-notice"]), (Response(404), ["failed-notice"])],
)
def test_notices(stage, answer, expected):
    stage.requested()
    stage.connect("webhook")
    stage.when("hooks", answer)
    stage.sweep()
    stage.take_notices()
    assert anomalies(stage) == expected


@pytest.mark.parametrize(
    ("tamper", "expected"),
    [
        (lambda body: body + "\nA word from a maintainer.", []),
        (lambda body: body.replace('"outcome":"done"', '"outcome":"failed"'), ["edited-state"]),
        (lambda body: body.replace('"ledger":[', '"ledger":'), ["corrupt-state"]),
        (lambda body: body.replace('{"version":', '{"version":9'), ["newer-state"]),
    ],
)
@pytest.mark.parametrize("store", ["comment", "file"])
def test_state_that_was_tampered_with(stage, store, tamper, expected):
    pull, _ = stage.flaky_failure()
    stage.sweep(f"--state={store}")
    for comment in status_comments(pull):
        comment.bodies.append(tamper(comment.body))
    for file in stage.folder.rglob("1.json"):
        file.write_text(tamper(file.read_text()) if expected else file.read_text())
    result = diagnose(stage, "--json", f"--state={store}")
    assert ([each["id"] for each in result.json["anomalies"]], result.json["total"], result.code) == (expected, 1, 0)
    assert stage.take_effects() == ["rerun CI"]


def test_a_second_status_comment_is_a_duplicate_unless_a_stranger_posted_it(stage):
    pull = stage.open_pull(mergeable="CONFLICTING")
    stage.sweep()
    pull.comment("stranger", pull.comments[0].body)
    assert anomalies(stage) == []
    pull.comment(WORKFLOW_BOT, pull.comments[0].body)
    assert anomalies(stage) == ["duplicate-state"]


@pytest.mark.parametrize(("content", "expected"), [(b"{", "corrupt-state"), (b'{"version": 99}', "newer-state")])
def test_a_whole_artifact_that_cannot_be_read(stage, content, expected):
    green(stage)
    stage.artifacts.upload("pr-steward-state", {"state.json": content})
    document = board(stage, "--state=artifact")
    assert ([each["id"] for each in document["anomalies"]], document["total"]) == ([expected], 1)
    assert (anomalies(stage, "1", "--state=artifact"), diagnose(stage, "9", "--state=artifact").code) == ([expected], 1)
    assert anomalies(stage) == []


def test_the_flakiest_checks_and_a_budget_that_is_spent_in_vain(stage):
    runs = [stage.flaky_failure()[1] for _ in range(3)]
    runs.append(stage.open_pull().ci({"build": INFRA}))
    stage.sweep()
    for run, result in zip(runs, ("success", "success", UNRELATED_TEST, "in_progress"), strict=True):
        run.report({"e2e" if "e2e" in run.jobs else "build": result})
    stage.merge(stage.pulls[1])
    stage.pulls[2].push()
    document = board(stage)
    assert document["flakiest"] == [
        {"check": "CI / e2e", "reruns": 3, "passed": 2},
        {"check": "CI / build", "reruns": 1, "passed": 0},
    ]
    assert [(each["pr"], each["id"]) for each in document["anomalies"]] == [("octo-org/widgets#3", "spent-budget")]
    assert stage.take_effects() == ["rerun CI"] * 4


def test_what_each_waits_for_and_since_when(stage):
    def note(what):
        expected.append((what, f"{stage.clock.now:%Y-%m-%dT%H:%M:%SZ}"))
        stage.clock.advance(minutes=1)

    expected = []
    unreviewed = stage.open_pull()
    unreviewed.ci({"unit": "success"}, minutes=0)
    note("review")
    stage.open_pull().ci({"types": TYPE_ERROR})
    note("check.failed")
    for verdict, what in (("APPROVED", "merge"), ("CHANGES_REQUESTED", "author")):
        green(stage).review("maintainer", verdict)
        note(what)
    stage.open_pull(mergeable="CONFLICTING")
    assert board(stage)["waiting"][-1]["since"] is None
    stage.sweep()
    expected.append(("merge.conflict", f"{stage.pulls[5].comments[0].created_at:%Y-%m-%dT%H:%M}"))
    stage.clock.advance(hours=2)
    waiting = [(each["for"], each["since"][:16]) for each in board(stage)["waiting"]]
    assert waiting == [(what, since[:16]) for what, since in expected]


def test_old_news_costs_little(stage):
    stage.open_pull().close()
    remembered = stage.open_pull(mergeable="CONFLICTING")
    stage.sweep()
    stage.merge(remembered)
    stage.open_pull().ci({"types": TYPE_ERROR})
    for _ in range(10):
        green(stage)
    stage.clock.advance(days=10)
    result = diagnose(stage, "--json")
    assert (result.json["statuses"]["merged"], result.json["statuses"]["closed"], result.json["active"]) == (1, 0, 11)
    assert ({each["for"] for each in result.json["waiting"]}, len(result.requests)) == ({"idle", "review"}, 6)


def test_one_pull_request_has_its_reviews_its_ledger_and_the_decisions_of_now(stage):
    pull, _ = stage.flaky_failure()
    stage.sweep()
    first = pull.review("maintainer", "CHANGES_REQUESTED", "praise: neat\n\n**question (non-blocking):** why?")
    for body in ("issue (blocking): it leaks", "nit: a name", "Hmm."):
        thread = pull.review_comment("maintainer", body)
        thread.comments[0].review_id = first.id
        pull.reviews.pop()
    pull.review_comment(pull.author, "question: which?", thread)
    pull.push()
    pull.ci({"e2e": UNRELATED_TEST})
    tables = tables_in(diagnose(stage, "1").out)
    ((commit, _, *review),) = tables["Review history"]
    assert (commit, " ".join(review)) == (
        first.commit.sha[:7],
        "maintainer CHANGES_REQUESTED 1 0 1 1 1 1",
    )
    assert [row[2:] for row in tables["Ledger"]] == [["rerun", "CI / e2e", "1", "done"]]
    assert [(row[0], row[2]) for row in tables["Decisions a round would take now"]] == [("rerun.start", "rerun")]
    document = board(stage, "1")
    assert (document["status"], document["decisions"][0]["id"]) == ("changes_pushed", "rerun.start")
    assert stage.take_effects() == ["rerun CI"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**Suggestion** (security, if-minor): escape it", ["suggestion"]),
        ("🐛 issue: one\ntypo: two\n\n- nitpick: three\n- thought: four", ["issue", "issue", "nitpick", "other"]),
        ("> issue: quoted\n\n```\nissue: code\n```\n<!-- issue: hidden -->", []),
        ("issue(security)!: escape it", ["issue"]),
        ("The issue: it is slow. Issues: none.", []),
        ("```suggestion\nx: 1\n```", []),
    ],
)
def test_conventional_comments_labels(text, expected):
    assert severities_in(text) == expected


def test_a_pull_request_that_cannot_be_read_does_not_hide_the_others(stage):
    green(stage)
    stage.open_pull(diff_unavailable=True)
    result = diagnose(stage, "--json")
    assert (result.code, result.json["total"], result.json["anomalies"][0]["id"]) == (1, 1, "unreadable")
    assert "octo-org/widgets#2" in result.err


def test_a_rate_limit_on_the_way_leaves_what_was_seen(stage):
    green(stage)
    stage.open_pull().ci({"types": TYPE_ERROR})
    stage.when("/logs", Response(429, {"message": "rate limit"}, {"retry-after": "60"}))
    result = diagnose(stage)
    assert (result.code, "⚠ This is incomplete. GitHub's rate limit" in result.out) == (1, True)
    assert "1 total" in result.out


def test_the_action_writes_the_job_summary_with_a_token_that_only_reads_and_uploads_nothing(stage):
    stage.flaky_failure()
    scopes = ("actions", "checks", "contents", "statuses", "pull-requests")
    stage.sign_in(WORKFLOW_BOT, **dict.fromkeys(scopes, "read"))
    result = job(stage, STEWARD_COMMAND="diagnose --strict", STEWARD_STATE="artifact")
    assert (result.code, result.writes, result.state) == (0, [], None)
    assert tables_in(result.summary)["Status"][0] == ["pending_review", "1"]
    assert "Rerun: due." in job(stage, STEWARD_COMMAND="diagnose", STEWARD_TARGET="#1").summary
