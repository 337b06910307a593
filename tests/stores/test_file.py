import pytest

from tests.sandbox.gateway import Fault
from tests.support.stage import status, stored


def state_file(stage):
    return stage.folder / "state/pr-steward/api.github.test/octo-org/widgets/1.json"


def test_a_local_run_keeps_its_state_in_a_file_and_posts_nothing(stage):
    stage.go_local()
    pull, _ = stage.flaky_failure()
    stage.sweep()
    written = state_file(stage).stat().st_mtime_ns
    assert (stage.sweep().ids(), pull.comments) == (["rerun.running"], [])
    assert state_file(stage).stat().st_mtime_ns == written
    assert stage.take_effects() == ["rerun CI"]


@pytest.mark.parametrize("flags", [[], ["--dry-run"]])
def test_a_quiet_or_dry_run_leaves_no_file(stage, flags):
    stage.go_local()
    stage.open_pull().ci({"e2e": "failure" if flags else "success"})
    stage.sweep("--flaky-checks=e2e", *flags)
    assert not (stage.folder / "state").exists()


def test_a_local_run_joins_the_status_comment_and_brings_its_ledger(stage):
    action = dict(stage.environ)
    pull, _ = stage.flaky_failure(mergeable="CONFLICTING")
    stage.go_local()
    stage.sweep()
    stage.sweep(**action | {"XDG_STATE_HOME": str(stage.folder / "runner")})
    stage.sweep()
    assert "Rerunning it" in status(pull)
    assert stage.take_effects() == ["rerun CI"]


def test_a_local_run_gives_way_to_a_claim_that_appears_meanwhile(stage):
    action = stage.environ | {"XDG_STATE_HOME": str(stage.folder / "runner")}
    pull, _ = stage.flaky_failure()
    stage.go_local()
    stage.when("rerun-failed-jobs", Fault.LANDS_LATE)
    stage.meanwhile("query Pulls", lambda: stage.round(pull, **action), skip=1)
    stage.round(pull)
    assert (stage.take_effects(), stored(pull).ledger[0].outcome) == ([], "unknown")


def test_two_local_runs_share_the_file(stage):
    stage.go_local()
    pull, _ = stage.flaky_failure()
    stage.meanwhile("rerun-failed-jobs", lambda: stage.round(pull))
    assert stage.round(pull).pull()["actions"][0]["outcome"] == "done"
    assert stage.take_effects() == ["rerun CI"]


@pytest.mark.parametrize(("content", "code", "said"), [(b"\xff{", 0, "damaged"), (b'{"version":7}', 1, "delete /")])
def test_a_damaged_file_is_rebuilt_and_a_newer_one_is_kept(stage, content, code, said):
    stage.go_local()
    pull = stage.open_pull()
    state_file(stage).parent.mkdir(parents=True)
    state_file(stage).write_bytes(content)
    result = stage.round(pull)
    assert (result.code, said in result.err) == (code, True)
    assert (state_file(stage).read_bytes() == content) == bool(code)


def test_a_folder_that_cannot_be_written_means_no_action(stage):
    stage.go_local()
    pull, _ = stage.flaky_failure()
    (stage.folder / "state").write_text("a file")
    result = stage.round(pull)
    assert (result.code, "XDG_STATE_HOME" in result.err) == (1, True)
