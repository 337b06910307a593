"""Servers and tokens that differ from github.com and its workflow token."""

import subprocess
import sys

from pr_steward.sandbox.loopback import serving
from tests.support.stage import UNRELATED_TEST, status_comments


def test_an_enterprise_server_without_the_attempt_field(stage):
    del stage.environ["GITHUB_API_URL"]
    stage.environ["GITHUB_SERVER_URL"] = "https://ghes.test"
    stage.quirks.knows_run_attempt = False
    pull, run = stage.flaky_failure()
    urls = {request.url.partition("/repos")[0] for request in stage.round(pull).requests}
    assert urls == {"https://ghes.test:443/api/graphql", "https://ghes.test:443/api/v3"}
    run.report({"e2e": UNRELATED_TEST}, minutes=5)
    pull.comments.clear()
    assert stage.round(pull).ids() == ["rerun.spent"]
    assert stage.take_effects() == ["rerun CI"]


def test_an_app_that_may_not_ask_who_it_is(stage):
    stage.quirks.apps_see_viewer = False
    stage.flaky_failure()
    assert (stage.sweep().code, stage.take_effects()) == (0, ["rerun CI"])


def test_real_processes_racing_on_loopback_rerun_once(bare_stage):
    pull, _ = bare_stage.flaky_failure()
    with serving(bare_stage.gateway) as url:
        command = [sys.executable, "-m", "pr_steward", "sweep"]
        environ = bare_stage.environ | {"GITHUB_API_URL": url}
        racers = [subprocess.Popen(command, env=environ, stdout=subprocess.DEVNULL) for _ in range(4)]
        assert [racer.wait(timeout=120) for racer in racers] == [0] * 4
    assert (bare_stage.take_effects(), len(status_comments(pull))) == (["rerun CI"], 1)
