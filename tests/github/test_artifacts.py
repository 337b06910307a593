from datetime import timedelta

import pytest

from pr_steward.domain.errors import NoAnswer
from pr_steward.domain.pulls import Repository
from pr_steward.github.actions import artifacts
from pr_steward.github.client import Client, Hosts, Timer
from tests.sandbox.artifacts import STEWARDS_WORKFLOW
from tests.sandbox.gateway import Fault
from tests.sandbox.messages import Response
from tests.support.stage import API


def newest(stage, workflow=STEWARDS_WORKFLOW, **given):
    hosts, timer = Hosts(API, f"{API}/graphql", API), Timer(stage.clock.sleep, stage.clock.elapsed)
    client = Client(hosts, stage.environ["GITHUB_TOKEN"], Repository("octo-org", "widgets"), timer, read_only=True)
    return artifacts.newest(client, "memo", workflow, **given)


def upload(stage, content, *run, **facts):
    return stage.artifacts.upload("memo", {"memo.json": content}, stage.artifacts.run(*run), **facts)


def test_the_newest_of_that_name_is_read_and_the_storage_host_gets_no_token(stage):
    assert newest(stage) is None
    upload(stage, b"old")
    upload(stage, b"new")
    stage.artifacts.upload("coverage", {"a": b"other"})
    assert newest(stage) == b"new"
    assert stage.gateway.requests[-1].authorization == ""


def test_no_order_is_relied_on(stage):
    for number in range(120):
        upload(stage, b"%d" % number)
    stage.artifacts.uploaded.reverse()
    assert newest(stage) == b"119"


@pytest.mark.parametrize(
    ("run", "facts"),
    [
        (["pull_request"], {"from_fork": True}),
        (["pull_request_target"], {"from_fork": True}),
        (["pull_request_review"], {}),
        (["pull_request_review_comment"], {}),
        (["schedule", ".github/workflows/ci.yml"], {}),
    ],
)
def test_an_untrusted_run_is_passed_over_unless_it_is_asked_for(stage, run, facts):
    upload(stage, b"ours", "pull_request")
    theirs = upload(stage, b"theirs", *run, **facts)
    assert newest(stage) == b"ours"
    assert newest(stage, run_id=theirs.run.id) == b"theirs"


def test_with_no_workflow_named_any_of_the_repositorys_counts(stage):
    upload(stage, b"ours", "schedule", ".github/workflows/other.yml")
    upload(stage, b"theirs", "pull_request", from_fork=True)
    assert newest(stage, "") == b"ours"


def test_untrusted_runs_cannot_use_up_the_rate_limit(stage, monkeypatch):
    monkeypatch.setattr(artifacts, "MAX_RUNS_CHECKED", 2)
    for _ in range(3):
        upload(stage, b"theirs", "pull_request_review")
    with pytest.raises(NoAnswer, match="2 runs that cannot be trusted"):
        newest(stage)


def test_one_that_expired_or_went_after_the_listing_gives_way(stage):
    upload(stage, b"old")
    upload(stage, b"gone")
    upload(stage, b"expired").expires_at = stage.clock.now - timedelta(days=1)
    stage.when("/zip", Response(410, {"message": "Gone"}))
    assert newest(stage) == b"old"


def test_a_failed_download_is_not_taken_for_no_artifact(stage):
    upload(stage, b"ours")
    stage.when("artifact-storage", Fault.DROPPED_BEFORE)
    with pytest.raises(NoAnswer, match=r"^Could not download the artifact memo \(ConnectionError"):
        newest(stage)


def test_sizes_are_bounded_whatever_the_listing_says(stage, monkeypatch):
    monkeypatch.setattr(artifacts, "MAX_ARCHIVE_BYTES", 1000)
    monkeypatch.setattr(artifacts, "MAX_FILE_BYTES", 5000)
    artifact = upload(stage, bytes(5001))
    with pytest.raises(artifacts.Unusable, match="is larger than"):
        newest(stage)
    stage.when("artifact-storage", Response(200, bytes(1001)))
    with pytest.raises(artifacts.Unusable, match="is larger than"):
        newest(stage)
    artifact.archive = bytes(1001)
    with pytest.raises(artifacts.Unusable, match="is larger than"):
        newest(stage)
    assert "/zip" not in str(stage.gateway.requests[-1])


def test_an_archive_must_be_a_zip_of_one_file(stage):
    artifact = stage.artifacts.upload("memo", {"a": b"", "b": b""})
    with pytest.raises(artifacts.Unusable, match="holds 2 files"):
        newest(stage)
    artifact.archive = artifact.archive[:-30]
    with pytest.raises(artifacts.Unusable, match="not a readable zip"):
        newest(stage)
