"""No token, key or webhook URL is written anywhere, whoever repeats it to us. Every command here has --verbose."""

import io
import json
from pathlib import Path

import pytest

from pr_steward.commands import cli
from pr_steward.commands.support.process import Process
from pr_steward.github.client import Timer
from tests.sandbox.ci import Fails
from tests.sandbox.gateway import Fault
from tests.sandbox.messages import Response
from tests.support import clones, fixing
from tests.support.issues import issue

# They have no telling shape, so only knowing them can hide them.
CORE = "hush4hush"
TOKEN = f"github{CORE}"
SECRETS = {
    "GITHUB_TOKEN": TOKEN,
    "STEWARD_LINEAR_API_KEY": f"linear{CORE}",
    "STEWARD_MODEL_API_KEY": f"model{CORE}",
    "STEWARD_SLACK_WEBHOOK_URL": f"https://chat.test/hooks/slack/{CORE}",
    "STEWARD_WEBHOOK_URL": f"https://chat.test/hooks/webhook/{CORE}",
}
ALL = "got " + " and ".join(SECRETS.values())


@pytest.fixture(autouse=True)
def nothing_leaks(stage, tap):
    stage.tokens[TOKEN] = stage.tokens[stage.environ["GITHUB_TOKEN"]]
    stage.environ |= SECRETS
    yield
    kept = [path for pattern in ("state/**/*.*", "pr-steward-*/*") for path in stage.folder.glob(pattern)]
    written = tap.sinks() | {str(path): [path.read_text("utf-8")] for path in kept if path.is_file()}
    assert [(place, text) for place, texts in written.items() for text in texts if CORE in text] == []


@pytest.mark.parametrize("store", ["comment", "file", "artifact"])
def test_checks_that_print_them(stage, tap, store):
    pull = stage.requested({"unit": Fails(f"src/widget.py:7: error: {ALL}")})
    pull.outside_ci("buildkite", {"deploy": "failure"}).jobs["deploy"].summary = f"error: {ALL}"
    pull.set_status("coverage", "failure", ALL[:140].rpartition(" ")[0])
    stage.clock.advance(minutes=30)
    run = stage.artifacts.run("schedule")
    runner = {"GITHUB_RUN_ID": str(run.id), "GITHUB_WORKFLOW_REF": f"{stage.full_name}/{run.path}@refs/heads/main"}
    assert "got *** and ***" in tap.action(STEWARD_STATE=store, **runner).out
    assert stage.chat


def test_a_log_on_disk(tap):
    Path("job.log").write_text(Fails(f"error: {ALL}").log)
    assert "got *** and ***" in tap("triage", "job.log").out


def echo(status, said=ALL):
    return Response(status, {"message": said, "errors": [{"message": said}]}, {"location": said.split()[-1]})


@pytest.mark.parametrize("status", [200, 401, "dropped"])
def test_every_service_fails_and_quotes_the_request(stage, tap, status):
    failing = ["/hooks/", "/linear/", "/chat/completions"]

    def fail(request):
        if any(service in str(request) for service in failing):
            return (
                Fault.DROPPED_BEFORE if status == "dropped" else echo(status, f"{request.authorization} {request.url}")
            )
        return None

    stage.environ |= {"STEWARD_TRACKER": "linear", "STEWARD_LINEAR_URL": "https://linear.test/linear/graphql"}
    stage.merge(stage.requested(body="Fixes ENG-1"))
    stage.requested(mergeable="CONFLICTING")
    stage.clock.advance(minutes=30)
    stage.gateway.intercept = fail
    assert "Linear" in tap("sweep").err
    assert any("/hooks/" in request.url for request in stage.gateway.requests)
    Path("issue.json").write_text(json.dumps(issue("ada: Hmm.")))
    assert "model" in tap("direction", "--input", "issue.json", "--model=m", "--model-url=https://model.test/v1").out
    failing.append("query")
    assert tap("sweep", "--json").code == 1


def test_a_refused_write_that_quotes_them_is_stored_without(stage, tap):
    stage.flaky_failure()
    stage.when("rerun", echo(422))
    assert "got *** and ***" in tap.action().err


@pytest.mark.parametrize("where", ["query", "rerun"])
def test_an_unforeseen_error_shows_a_traceback_only_on_request(stage, where):
    def crash():
        raise LookupError(ALL)

    pull, _ = stage.flaky_failure()
    stage.when(where, crash, times=9)
    for flags in ([], ["--verbose"]):
        pull.push()
        pull.ci({"e2e": "failure"})
        printed = io.StringIO()
        assert (
            cli.main(["sweep", "--json", *flags], Process(stage.environ, printed, printed, Timer(stage.clock.sleep)))
            == 1
        )
        assert "Unexpected LookupError: got ***" in printed.getvalue()
        assert CORE not in printed.getvalue()
        assert ("Traceback" in printed.getvalue()) == bool(flags)


def test_they_are_given_in_the_wrong_place(stage, tap):
    url, unknown = SECRETS["STEWARD_WEBHOOK_URL"], f"https://chat.test/other/{CORE}"
    assert tap("sweep", "--json", f"--webhook-url={unknown}").code == 2
    assert tap("sweep", "--json", url).code == 2
    assert tap("sweep", STEWARD_WEBHOOK_URL=f"chat.test/{CORE}").code == 2
    assert tap("sweep", "--repo", f"https://me:{CORE}@github.test/widgets").code == 2
    assert tap("watch", f"https://me:{CORE}@github.test/octo-org/widgets/pull/").code == 2
    stage.configure(f"webhook-url: {unknown}")
    assert tap("sweep").code == tap("doctor").code == 2


def test_an_agent_that_has_found_them(stage, tap):
    pull = fixing.pull_with_files(stage)
    pull.review_comment("maintainer", "There is a typo.")
    stage.environ["STEWARD_CHECK_COMMAND"] = f"echo 'error: {ALL}'; exit 1"
    fixing.hire(stage, pull, f"mend(); answer(summary={ALL!r}, reply={ALL!r})")
    assert "got *** and ***" in tap("propose", 1).err
    (proposal,) = stage.folder.glob("pr-steward-*/*")
    tap("apply", 1, proposal)
    assert fixing.replies(pull.threads[0])


def test_a_hook_and_a_check_that_print_them(stage, tap, tmp_path_factory, monkeypatch):
    desk = clones.Desk(stage, clones.build(tmp_path_factory.mktemp("built")))
    stage.tokens[TOKEN] = stage.tokens[stage.environ["GITHUB_TOKEN"]]
    stage.environ |= SECRETS
    monkeypatch.chdir(desk.path)
    (hook := desk.path / ".git/hooks/pre-push").parent.mkdir()
    hook.write_text(f"#!/bin/sh\necho 'error: {ALL}' >&2; exit 1")
    hook.chmod(0o755)
    assert "got *** and ***" in tap("create", STEWARD_CHECK_COMMAND=str(hook)).err
    assert "got *** and ***" in tap("create", "--confirm", tap("create", "--json").json["confirm"]).err
