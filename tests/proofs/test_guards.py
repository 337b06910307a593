"""Keeps the table of benchmarks/guards.py true, and holds the tests of guards that no other scenario needs."""

import ast

import pytest

from benchmarks.guards import PACKAGE, ROOT, guards
from pr_steward.domain.errors import RunStopped
from pr_steward.domain.pulls import Repository
from pr_steward.github.client import Client, Hosts, Timer
from tests.sandbox.gateway import Fault
from tests.support.fixing import WIDGET, apply, content, propose, pull_with_files, suggestion
from tests.support.stage import API, status, status_comments, stored


@pytest.mark.parametrize("guard", guards(), ids=lambda guard: guard.name)
def test_the_removal_still_applies_and_its_test_exists(guard):
    ast.parse(guard.removed_from((ROOT / PACKAGE / guard.file).read_text("utf-8")))
    file, name = guard.test.split("::")
    assert f"\ndef {name}(" in (ROOT / "tests" / file).read_text("utf-8")


def test_of_two_first_comments_the_later_gives_way(stage):
    """The rival's rerun is in transit, so only its comment shows that it was first."""
    pull, _ = stage.flaky_failure()
    stage.when("rerun-failed-jobs", Fault.LANDS_LATE)
    stage.meanwhile("POST", lambda: stage.round(pull))
    assert (stage.round(pull).pull()["actions"], len(status_comments(pull)), stage.effects) == ([], 1, [])


def test_a_rerun_whose_answer_was_lost_is_found(stage):
    pull, _ = stage.flaky_failure()
    stage.when("rerun-failed-jobs", Fault.DROPPED_AFTER)
    stage.round(pull)
    stage.clock.advance(minutes=6)
    stage.round(pull)
    assert ([entry.outcome for entry in stored(pull).ledger], stage.take_effects()) == (["done"], ["rerun CI"])


def test_a_notice_whose_answer_was_lost_is_never_sent_again(stage):
    pull = stage.requested()
    stage.connect("webhook")
    stage.when("/hooks/", Fault.DROPPED_AFTER)
    stage.round(pull)
    stage.clock.advance(minutes=6)
    stage.round(pull)
    assert (stage.take_notices(), "may not have been sent" in status(pull)) == (["ready"], True)


def test_a_client_that_must_not_write_sends_nothing(stage):
    """No command gets this far unless another guard is broken."""
    hosts, timer = Hosts(API, f"{API}/graphql", "https://github.test"), Timer(stage.clock.sleep, stage.clock.elapsed)
    client = Client(hosts, stage.environ["GITHUB_TOKEN"], Repository("octo-org", "widgets"), timer, read_only=True)
    with pytest.raises(RunStopped, match="must not write"):
        client.write("POST", client.url(f"/issues/{stage.open_pull().number}/comments"), "comment", "", {"body": "Hi"})
    assert stage.gateway.requests == []


def test_a_push_after_the_second_look_is_not_built_on(stage):
    pull = pull_with_files(stage)
    pull.review_comment("maintainer", suggestion("    return total"))
    propose(stage, pull)
    handle, pushes = stage.gateway.handle, iter([lambda: stage.commit(pull, {"other": b""})])

    def push_after_the_read_that_follows_the_claim(request):
        response = handle(request)
        if str(request) == "query PullCommits" and status_comments(pull):
            next(pushes, lambda: None)()
        return response

    stage.gateway.handle = push_after_the_read_that_follows_the_claim
    assert ("head has moved" in apply(stage, pull).err, content(stage, pull)) == (True, WIDGET)
