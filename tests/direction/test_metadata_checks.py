import pytest

from tests.support.issues import ago, verdict


@pytest.mark.parametrize(
    "label",
    [
        *("wontfix", "Status: Won't Fix", "by-design", "🚫 Invalid", "R-duplicate", "not planned", "intentional"),
        *("closed-as-duplicate", "closed as designed", "🚫 status-wontfix", ":x: resolved-invalid"),
    ],
)
def test_a_rejecting_label_in_any_spelling(label):
    found = verdict("ada: PR welcome.", labels=["bug", label])
    assert (found.status, found.reason) == ("block:rejected-label", f'the issue has the label "{label}"')


@pytest.mark.parametrize(
    "label", ["area/invalid-input", "area: duplicate", "📦 area: duplicate", "design", "cache-invalidation"]
)
def test_a_topic_is_no_rejection(label):
    assert verdict(labels=[label]).status == "proceed"


@pytest.mark.parametrize(
    ("pull", "status"),
    [
        ({"body": "Fixes #12"}, "block:duplicate-pr"),
        ({"body": "closes: octo-org/widgets#12", "state": "MERGED"}, "block:duplicate-pr"),
        ({"body": "Resolves https://github.com/octo-org/widgets/issues/12"}, "block:duplicate-pr"),
        ({"title": "Tidy up (fixes #12)"}, "block:duplicate-pr"),
        ({"body": "Fixes #123"}, "proceed"),
        ({"body": "Fixes other/repo#12"}, "proceed"),
        ({"body": "This does not fix #12"}, "proceed"),
        ({"body": "<!-- Fixes #12 -->"}, "proceed"),
        ({"body": "Fixes #12", "state": "closed"}, "proceed"),
        ({}, "ambiguous:possible-duplicate-pr"),
        ({"title": "Fix crash on empty history file"}, "ambiguous:possible-duplicate-pr"),
    ],
)
def test_a_rival_pull_request(pull, status):
    assert verdict(related_open_prs=[{"number": 13, "author": "eve", "title": "Tidy up"} | pull]).status == status


def test_only_people_keep_an_old_issue_alive():
    old = {"created_at": ago(200), "updated_at": ago(2)}
    assert verdict((2, "stale[bot]: Anyone there?"), **old).status == "ambiguous:stale-issue"
    assert verdict((2, "eve: Still happens."), **old).status == "proceed"
    assert verdict(created_at=ago(170)).status == "proceed"


def test_the_strongest_finding_is_the_verdict_and_all_are_listed():
    found = verdict("eve: /assign", "ada: Won't fix.", labels=["invalid"], contributing_md="No AI-generated code.")
    assert [signal.id for signal in found.signals] == ["ai-forbidden", "rejected-label", "dispute", "claim"]
    assert found.status == "block:ai-forbidden"


def test_help_wanted_with_a_maintainer_in_the_thread_is_a_strong_signal():
    assert verdict("ada: Thanks!", labels=["help wanted"]).reason.startswith("strong signal: ")


def test_asking_for_a_verdict_does_not_change_it_and_quoting_our_reply_does_not_mute():
    assert verdict("ada: /steward direction", created_at=ago(200)).status == "ambiguous:stale-issue"
    assert verdict("ada: Won't fix.\n<!-- pr-steward:reply 1 -->").status == "proceed"
    assert verdict("ada: > <!-- pr-steward:reply 1 -->\n\nWon't fix.").status == "block:maintainer-disputed"


def test_the_repository_may_be_given_as_its_address():
    pull = {"number": 13, "author": "eve", "title": "Tidy up", "body": "Fixes octo-org/widgets#12"}
    assert (
        verdict(repo="https://github.com/octo-org/widgets.git", related_open_prs=[pull]).status == "block:duplicate-pr"
    )


def test_an_empty_name_is_no_assignee():
    assert verdict(assignees=[""]).status == "proceed"
