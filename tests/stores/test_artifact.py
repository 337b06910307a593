import contextlib
import json
from datetime import timedelta

import pytest

from pr_steward.github.actions import artifacts
from pr_steward.stores import archive
from tests.sandbox.gateway import Fault, Killed
from tests.sandbox.messages import Response
from tests.support import fixing
from tests.support.faults import survives
from tests.support.stage import UNRELATED_TEST, status, stored
from tests.support.uploads import job

NAME = "pr-steward-state"
NO_ARTIFACTS = {"total_count": 0, "artifacts": []}
RULE = "rules: [{on: failed, match: ci/*, act: comment(/retest)}]"


@pytest.fixture
def stage(stage):
    stage.configure("state: artifact\nflaky-checks: e2e*")
    stage.connect("webhook")
    return stage


def pulls_in(artifact):
    return json.loads(artifact.files["state.json"])["pulls"]


def round_on(stage, pull, **given):
    return job(stage, "pull_request", {"pull_request": {"number": pull.number}}, **given)


def test_a_round_is_remembered_with_no_comment_and_an_unchanged_one_uploads_nothing(stage):
    pull = stage.requested()
    stage.open_pull().ci({"unit": "success"})
    first = job(stage)
    assert (first.json["writes"], stage.take_notices(), pull.comments) == (0, ["ready"], [])
    assert (first.state.name, list(pulls_in(first.state))) == (NAME, ["1"])
    second = job(stage)
    assert (second.state, stage.take_notices(), len(second.requests)) == (None, [], 8)


def test_with_comments_false_the_pull_request_is_never_commented_on(stage):
    stage.configure(f"comments: false\nstate: comment\nflaky-checks: e2e*\nnotify-comment: true\n{RULE}")
    pull = stage.requested({"e2e": UNRELATED_TEST}, mergeable="CONFLICTING")
    pull.set_status("ci/unit", "failure")
    pull.comment("octocat", "/steward status")
    result = job(stage)
    assert ("hold.no-comments" in result.ids(), bool(result.state)) == (True, True)
    assert (stage.take_notices(), stage.take_effects()) == (["locked conflict"], ["rerun CI"])
    stage.merge(pull)
    job(stage)
    stage.go_local()
    assert stage.cli("watch", "1", "--once").code == 0
    assert (stage.take_notices(), len(pull.comments)) == (["merged"], 1)


def test_a_failed_round_is_uploaded_too_so_that_errors_add_up(stage):
    stage.flaky_failure()
    stage.when("rerun", Response(403, {"message": "Resource not accessible by integration"}), times=9)
    assert [job(stage).code for _ in range(4)] == [1, 1, 1, 0]
    assert job(stage).ids() == ["error.stuck"]


def test_a_process_that_is_killed_leaves_its_intent_for_the_upload_step(stage):
    stage.requested()
    stage.when("hooks", Fault.KILLED_AFTER)
    with contextlib.suppress(Killed):
        job(stage)
    job(stage)
    assert stage.take_notices() == ["ready"]


def rerun_and_rule(stage):
    stage.configure(f"state: artifact\nflaky-checks: e2e*\n{RULE}")
    stage.flaky_failure()[0].set_status("ci/unit", "failure")
    return ["rerun CI", "comment /retest"]


def job_whose_upload_is_lost(stage):
    try:
        return job(stage)
    finally:
        stage.artifacts.uploaded.clear()


@pytest.mark.parametrize(("play", "fault"), [(job, Fault.LANDS_LATE), (job_whose_upload_is_lost, Fault.KILLED_AFTER)])
def test_no_rerun_and_no_rule_comment_is_repeated_whatever_is_interrupted(tmp_path, play, fault):
    assert survives(rerun_and_rule, fault, tmp_path, play, in_full=False)


def test_after_expiry_only_a_notice_is_repeated(stage):
    rerun_and_rule(stage)
    stage.pulls[1].labels, stage.pulls[1].mergeable = ["steward"], "CONFLICTING"
    stage.artifacts.retention = timedelta(minutes=1)
    job(stage)
    assert (stage.take_notices(), sorted(stage.take_effects())) == (
        ["locked conflict"],
        ["comment /retest", "rerun CI"],
    )
    next(stage.runs()).report({"e2e": UNRELATED_TEST}, minutes=2)
    stage.pulls[1].set_status("ci/unit", "failure")
    job(stage)
    assert ("locked conflict" in stage.take_notices(), stage.take_effects()) == (True, [])


def test_an_artifact_past_half_its_life_is_renewed(stage):
    stage.artifacts.retention = timedelta(days=1)
    stage.requested()
    uploads = []
    for _ in range(5):
        uploads.append(bool(job(stage, STEWARD_SILENCE_AFTER="off").state))
        stage.clock.advance(hours=7)
    assert (uploads, stage.take_notices()) == ([True, False, True, False, True], ["ready"])


def test_runs_that_overlap_lose_nothing(stage):
    one, other = stage.requested(), stage.requested()
    slow = round_on(stage, one).state
    stage.artifacts.uploaded.remove(slow)
    round_on(stage, other)
    stage.artifacts.upload(NAME, slow.files, slow.run)
    assert sorted(pulls_in(job(stage).state)) == ["1", "2"]
    assert (job(stage).state, stage.take_notices()) == (None, ["ready", "ready"])


def test_two_ledgers_of_one_pull_request_are_merged(stage):
    stage.requested()
    slow = job(stage).state
    stage.artifacts.uploaded.remove(slow)
    stage.connect("slack")
    job(stage, STEWARD_WEBHOOK_URL="")
    stage.artifacts.upload(NAME, slow.files, slow.run)
    job(stage)
    assert stage.take_effects() == ["notify webhook", "notify slack"]


@pytest.mark.parametrize(
    ("run", "from_fork"),
    [(["pull_request"], True), (["pull_request_review"], False), (["schedule", ".github/workflows/ci.yml"], False)],
)
def test_state_from_an_untrusted_run_is_not_believed(stage, run, from_fork):
    stage.requested()
    forged = job(stage).state
    stage.artifacts.uploaded.clear()
    stage.artifacts.upload(NAME, forged.files, stage.artifacts.run(*run), from_fork=from_fork)
    job(stage)
    assert stage.take_notices() == ["ready", "ready"]


@pytest.mark.parametrize(
    ("event", "head"), [("pull_request_review", {}), ("pull_request_target", {"head": {"repo": None}})]
)
def test_a_run_whose_upload_would_not_be_believed_leaves_the_work_to_the_next(stage, event, head):
    stage.requested()
    result = job(stage, event, {"pull_request": {"number": 1, **head}})
    assert (result.code, result.state, stage.take_notices()) == (0, None, [])
    assert "the next sweep acts" in result.summary
    job(stage)
    assert stage.take_notices() == ["ready"]


@pytest.mark.parametrize("content", [b"[]", b"\xff", b" " * 20_000], ids=["shape", "bytes", "size"])
def test_a_damaged_or_oversized_artifact_gives_way_to_the_one_before(stage, monkeypatch, content):
    monkeypatch.setattr(artifacts, "MAX_FILE_BYTES", 10_000)
    stage.requested()
    job(stage)
    stage.artifacts.upload(NAME, {"state.json": content})
    result = job(stage)
    assert (result.code, "artifact" in result.err, stage.take_notices()) == (0, True, ["ready"])
    assert job(stage).err == ""


def test_nothing_is_done_while_the_state_is_unreadable_or_newer(stage):
    stage.flaky_failure()
    stage.when("artifacts", Response(502), times=3)
    down = job(stage)
    assert (down.code, down.state, "Could not list the artifacts" in down.err) == (1, None, True)
    stage.artifacts.upload(NAME, {"state.json": b'{"version": 99}'})
    newer = job(stage)
    assert (newer.code, newer.state, "Upgrade PR Steward" in newer.err) == (1, None, True)


def test_nothing_is_done_if_the_intent_cannot_be_written_and_a_dry_run_uploads_nothing(stage):
    stage.flaky_failure()
    result = job(stage, RUNNER_TEMP=str(stage.folder / "gone"))
    assert (result.code, "Check RUNNER_TEMP" in result.err) == (1, True)
    assert job(stage, STEWARD_DRY_RUN="true").state is None


@pytest.mark.parametrize(
    "stores",
    ["comment artifact comment", "artifact comment artifact", "file artifact", "artifact file", "file comment"],
)
def test_switching_stores_carries_the_ledger_over(stage, stores):
    pull = stage.requested()
    for store in stores.split():
        stage.clock.advance(minutes=1)
        job(stage, STEWARD_STATE=store)
        assert stage.take_notices() == ([] if pull.reviews else ["ready"])
        pull.review("maintainer")
        job(stage, STEWARD_STATE=store)
        assert stage.take_notices() == ["approved"]


def test_the_first_status_comment_tells_what_was_done_before_it(stage):
    pull, run = stage.flaky_failure()
    job(stage)
    run.report({"e2e": UNRELATED_TEST})
    job(stage, STEWARD_STATE="comment")
    assert ("failed on the rerun" in status(pull), len(stored(pull).ledger), stage.take_effects()) == (
        True,
        1,
        ["rerun CI"],
    )


def test_a_local_run_reads_the_artifact_and_keeps_its_own_work_in_a_file(stage):
    pull = stage.requested()
    job(stage)
    pull.review("maintainer")
    stage.go_local()
    stage.sweep()
    stage.sweep()
    assert (stage.take_notices(), pull.comments, len(stage.artifacts.uploaded)) == (["ready", "approved"], [], 1)


def test_closed_pull_requests_are_forgotten_in_time_and_first_when_room_is_short(stage, monkeypatch):
    stage.environ |= {"STEWARD_NOTIFY_ON": "none", "STEWARD_SILENCE_AFTER": "off"}
    old, closed = stage.requested(), stage.requested()
    job(stage)
    closed.close()
    job(stage)
    stage.clock.advance(days=29)
    assert sorted(pulls_in(round_on(stage, stage.requested()).state)) == ["1", "2", "3"]
    stage.clock.advance(days=1)
    kept = round_on(stage, stage.requested()).state
    assert sorted(pulls_in(kept)) == ["1", "3", "4"]
    monkeypatch.setattr(archive, "MAX_BYTES", len(kept.files["state.json"]))
    old.push()
    stage.pulls[4].close()
    assert sorted(pulls_in(job(stage).state)) == ["1", "3"]


def test_a_close_and_a_reopening_are_kept_even_if_they_change_no_state(stage):
    pull = stage.open_pull(mergeable="CONFLICTING")
    job(stage)
    pull.close()
    assert "closed_at" in pulls_in(round_on(stage, pull).state)["1"]
    pull.state, pull.closed_at = "OPEN", None
    assert "closed_at" not in pulls_in(round_on(stage, pull).state)["1"]


def test_the_state_of_another_repository_is_kept_in_the_runs_own(stage):
    stage.requested()
    asked = []
    stage.when("/repos/octo-org/hub/actions/artifacts", lambda: asked.append(1) or Response(200, NO_ARTIFACTS))
    result = job(stage, GITHUB_REPOSITORY="octo-org/hub", STEWARD_REPO=stage.full_name)
    assert (result.state.name, asked, stage.take_notices()) == (f"{NAME}-octo-org-widgets", [1], ["ready"])


def test_the_jobs_of_a_fix_hand_the_state_on_within_their_run(stage):
    pull = fixing.pull_with_files(stage, settings="state: artifact")
    pull.review_comment("maintainer", fixing.suggestion("    return total"))
    (run := stage.artifacts.run()).report({"steward": "in_progress"}, minutes=0)
    assert job(stage, run=run).outputs["fix"] == "[1]"
    proposed = job(stage, run=run, STEWARD_COMMAND="propose", STEWARD_TARGET="1")
    assert (bool(proposed.artifact), proposed.state) == (True, None)
    applied = job(stage, run=run, STEWARD_COMMAND="apply", STEWARD_TARGET="1")
    ledger = pulls_in(applied.state)["1"]["state"]["state"]["ledger"]
    assert sorted(entry["effect"]["kind"] for entry in ledger) == ["answer", "fix", "publish"]
    assert (fixing.content(stage, pull), len(stage.take_effects()), pull.comments) == (fixing.MENDED, 2, [])
