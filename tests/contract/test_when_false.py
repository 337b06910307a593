"""What the product does where an assumption is false. docs/development.md lists the assumptions."""

import json

import pytest

from pr_steward.domain.pulls import WORKFLOW_BOT
from tests.sandbox.messages import Response
from tests.support.fixing import WIDGET, both_halves, content, pull_with_files, suggestion
from tests.support.stage import INFRA, status_comments, stored


def distort(stage, text, instead):
    """Every reply of the server has this replacement made in its JSON."""
    handle = stage.gateway.handle

    def distorted(request):
        response = handle(request)
        if not isinstance(response.body, dict):
            return response
        return Response(response.status, json.loads(json.dumps(response.body).replace(text, instead)), response.headers)

    stage.gateway.handle = distorted


def test_comments_in_another_order_are_read_by_their_ids(stage):
    pull, _ = stage.flaky_failure()
    for text in ("/steward watch", "/steward stop"):
        pull.comment("maintainer", text)
    pull.comments.reverse()
    assert ("skip.stopped" in stage.round(pull).ids(), stage.take_effects()) == (True, ["reply", "reply"])


def test_a_rivals_comment_that_is_listed_late_is_merged_and_its_rerun_is_not_repeated(stage):
    pull, _ = stage.flaky_failure()
    unlisted = []

    def rival():
        stage.round(pull)
        unlisted.append(pull.comments.pop())

    stage.meanwhile("POST", rival)
    stage.round(pull)
    pull.comments[:0] = unlisted
    stage.round(pull)
    assert (status_comments(pull), [entry.outcome for entry in stored(pull).ledger]) == (unlisted, ["done"])
    assert sum("rerun" in str(request) for request in stage.gateway.requests) == 1
    assert stage.take_effects() == ["rerun CI"]


def test_a_rerun_that_never_shows_is_not_asked_for_again(stage):
    pull, _ = stage.flaky_failure()
    stage.when("rerun-failed-jobs", Response(201, {}))
    stage.round(pull)
    stage.clock.advance(hours=1)
    assert stage.round(pull).ids() == ["rerun.spent"]


def test_a_refusal_in_other_words_is_an_error_and_spends_nothing(stage):
    pull, _ = stage.flaky_failure()
    stage.when("rerun-failed-jobs", Response(403, {"message": "Not just now"}))
    refused = stage.round(pull)
    assert (refused.code, "Not just now" in refused.err) == (1, True)
    assert (stage.round(pull).code, stage.take_effects()) == (0, ["rerun CI"])


def test_a_job_that_is_not_found_under_its_checks_id_is_not_rerun(stage):
    (pull := stage.open_pull()).ci({"unit": INFRA})
    stage.when("/actions/jobs/", Response(404, {"message": "Not Found"}), times=99)
    assert stage.round(pull).ids() == ["check.failed"]


def test_protection_that_is_hidden_gets_a_ready_that_promises_less(stage):
    stage.main.required_by_protection = ["e2e"]
    stage.requested()
    distort(stage, '"required_status_checks"', '"hidden"')
    stage.clock.advance(minutes=11)
    assert stage.notices_of_a_sweep() == ["ready"]
    assert "GitHub does not confirm" in stage.last_notice and "looks ready" in stage.last_notice


def test_a_missing_check_goes_unnoticed_if_github_calls_the_pull_request_clean(stage):
    stage.main.required_by_ruleset = ["e2e"]
    stage.requested()
    distort(stage, '"BLOCKED"', '"CLEAN"')
    assert stage.notices_of_a_sweep() == ["ready"]


@pytest.mark.parametrize(("login", "flags"), [(WORKFLOW_BOT, []), ("my-app[bot]", ["--state-author=my-app[bot]"])])
def test_a_bot_that_is_not_told_its_own_comments_knows_them_by_state_author(stage, login, flags):
    stage.sign_in(login)
    pull, _ = stage.flaky_failure()
    distort(stage, '"viewerDidAuthor": true', '"viewerDidAuthor": false')
    stage.round(pull, *flags)
    assert (stage.round(pull, *flags).writes, stage.take_effects()) == ([], ["rerun CI"])


def test_a_stale_head_that_is_refused_in_other_words_is_an_error_and_gets_no_reply(stage):
    pull = pull_with_files(stage)
    pull.review_comment("maintainer", suggestion("    return total"))
    distort(stage, "STALE_DATA", "UNPROCESSABLE")
    stage.meanwhile("mutation", lambda: stage.commit(pull, {"other": b""}))
    assert (both_halves(stage, pull).code, content(stage, pull)) == (1, WIDGET)
