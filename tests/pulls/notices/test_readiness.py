"""`ready` and `approved` say only what is true, for stacks too."""

import pytest

from tests.sandbox.gateway import Fault
from tests.support.stage import TYPE_ERROR, status


@pytest.fixture(autouse=True)
def without_silence(stage):
    stage.environ["STEWARD_SILENCE_AFTER"] = "off"


def only_an_instant_status(stage, pull):
    stage.clock.advance(seconds=10)
    pull.set_status("license/cla", "success")


@pytest.mark.parametrize("force", [False, True])
def test_ready_waits_for_what_the_previous_commit_had(stage, force):
    pull = stage.requested({"build": "success"})
    pull.push(force=force)
    only_an_instant_status(stage, pull)
    assert stage.notices_of_a_sweep() == []
    assert "CI is running" in status(pull)
    pull.ci({"build, renamed": "success"}, minutes=2)
    assert stage.notices_of_a_sweep() == ["ready"]


@pytest.mark.parametrize("first_commit", [False, True])
def test_but_only_until_missing_after(stage, first_commit):
    pull = stage.requested(False if first_commit else None)
    if not first_commit:
        pull.push()
    only_an_instant_status(stage, pull)
    assert stage.notices_of_a_sweep() == []
    stage.clock.advance(minutes=10)
    assert stage.notices_of_a_sweep() == ["ready"]


def test_an_instant_check_is_all_of_ci_if_it_is_all_that_is_required(stage):
    stage.main.required_by_ruleset = ["license/cla"]
    only_an_instant_status(stage, stage.requested(False))
    assert stage.notices_of_a_sweep() == ["ready"]


@pytest.mark.parametrize(
    "label",
    ["do-not-merge", "DO NOT MERGE", "do-not-merge/hold", "don't merge", "on hold", "status: blocked", "S-blocked"],
)
def test_a_hold_label_withholds_ready_until_it_is_taken_off(stage, label):
    pull = stage.requested()
    pull.labels += [label, "unblocked", "threshold", "blocker"]
    assert stage.notices_of_a_sweep() == []
    assert f"On hold while it has the label `{label}`." in status(pull)
    pull.labels.remove(label)
    assert stage.notices_of_a_sweep() == ["ready"]


def test_hold_labels_replaces_the_default(stage):
    stage.configure("hold-labels: frozen")
    stage.requested().labels.append("hold")
    stage.requested().labels.append("Frozen")
    assert stage.notices_of_a_sweep() == ["ready"] and "#1" in stage.last_notice


def test_only_a_writers_unresolved_thread_withholds_it(stage):
    stage.writers.add("octocat")
    pull = stage.requested()
    pull.review_comment("stranger", "Hm?")
    pull.review_comment("octocat", "Moved unchanged.")
    thread = pull.review_comment("maintainer", "Why?")
    pull.review_comment("octocat", "Because.", thread)
    assert stage.notices_of_a_sweep() == []
    assert "with `maintainer`." in status(pull)
    thread.resolved = True
    assert stage.notices_of_a_sweep() == ["ready"]


def stacked(stage, **facts):
    parent = stage.open_pull()
    return parent, stage.requested(base=parent, **facts)


def test_a_stacked_pull_request_names_its_parent_and_is_ready_once_that_has_merged(stage):
    parent, child = stacked(stage)
    assert stage.notices_of_a_sweep() == []
    assert f"]({stage.web_url}/pull/1), which must merge first." in status(child)
    stage.merge(parent)
    child.retarget(stage.main)
    assert stage.notices_of_a_sweep() == ["ready"]


def test_a_forks_branch_of_the_same_name_is_no_parent(stage):
    stage.open_pull(branch="release", fork=True)
    stage.requested(base=stage.add_branch("release"))
    assert stage.notices_of_a_sweep() == ["ready"]


@pytest.mark.parametrize("query", ["query Heads", "query Threads"])
def test_a_hold_that_cannot_be_looked_up_withholds_it(stage, query):
    stage.requested(base=stage.add_branch("topic")).review_comment("stranger", "Hm?")
    stage.when(query, Fault.REFUSED)
    assert [stage.notices_of_a_sweep() for _ in range(2)] == [[], ["ready"]]


def test_one_of_githubs_stacks_takes_its_required_checks_from_the_stacks_base(stage):
    stage.main.required_by_ruleset = ["e2e"]
    _, child = stacked(stage, stack_base=stage.main)
    stage.clock.advance(minutes=10)
    assert stage.round(child, "--notify-on=none").subjects("checks.missing") == ["e2e"]


@pytest.mark.parametrize(("required", "decision"), [(["unit"], "checks.missing"), ([], "checks.none")])
def test_a_change_of_base_is_named_as_why_ci_never_came(stage, required, decision):
    stage.main.required_by_ruleset = required
    _, child = stacked(stage, results=False)
    stage.clock.advance(hours=1)
    child.retarget(stage.main)
    assert stage.round(child, "--notify-on=none").decision(decision)["facts"]["why"] == "base-changed"
    assert "close and reopen" in status(child)


def test_blocked_only_for_our_token_is_ready_in_words_that_promise_less_and_no_lock(stage):
    stage.requested(workflow_token_could_not_merge=True)
    assert stage.notices_of_a_sweep() == ["ready"]
    assert "looks ready" in stage.last_notice and "nothing blocks" not in stage.last_notice
    stage.clock.advance(hours=5)
    assert stage.notices_of_a_sweep() == []


def test_a_required_check_that_is_ignored_still_explains_blocked(stage):
    stage.configure("ignore-checks: e2e")
    stage.main.required_by_ruleset = ["e2e"]
    stage.requested({"unit": "success", "e2e": "failure"})
    assert stage.notices_of_a_sweep() == []


@pytest.mark.parametrize("then_pushed", [False, True])
def test_an_approval_counts_over_merges_of_the_base_and_over_nothing_else(stage, then_pushed):
    pull = stage.requested(review_decision="APPROVED")
    approved = pull.review("maintainer").commit.sha
    pull.update_branch()
    if then_pushed:
        pull.push()
    pull.update_branch()
    pull.ci({"unit": "success"})
    assert stage.notices_of_a_sweep() == ["ready" if then_pushed else "approved"]
    assert then_pushed or approved[:7] in stage.last_notice


@pytest.mark.parametrize(
    ("results", "optional"),
    [
        ({"unit": "success", "docs": TYPE_ERROR}, True),
        ({"unit": TYPE_ERROR, "docs": "success"}, False),
        ({"unit": "in_progress", "docs": TYPE_ERROR}, False),
    ],
    ids=["not required", "required", "a required job may need it"],
)
def test_a_failure_that_does_not_block_the_merge_says_so(stage, results, optional):
    stage.main.required_by_ruleset = ["unit"]
    stage.requested(results, review_decision="REVIEW_REQUIRED")
    assert stage.notices_of_a_sweep() == ["failed"]
    assert ("does not block the merge" in stage.last_notice) == optional


def test_a_head_that_was_replaced_within_seconds_does_not_hide_the_build(stage):
    pull = stage.requested({"build": "success"})
    for _ in range(2):
        pull.push()
        only_an_instant_status(stage, pull)
    assert (stage.notices_of_a_sweep(), "CI is running" in status(pull)) == ([], True)


def test_a_merge_of_another_branch_ends_an_approval(stage):
    pull = stage.requested(review_decision="APPROVED")
    unreviewed = pull.head
    pull.push()
    pull.review("maintainer")
    pull.push().merges = unreviewed.sha
    pull.ci({"unit": "success"})
    assert stage.notices_of_a_sweep() == ["ready"]


def test_a_failure_that_a_required_gate_sums_up_blocks_the_merge(stage):
    stage.main.required_by_ruleset = ["all-green"]
    pull = stage.requested({"unit": TYPE_ERROR})
    pull.set_status("all-green", "failure")
    stage.notices_of_a_sweep("--ignore-checks=all-green")
    assert "failed" in status(pull) and "does not block" not in status(pull)
