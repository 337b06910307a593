"""Each scene feeds hostile text to some commands. None of it may come alive anywhere."""

import json
import os
import tempfile
from pathlib import Path

import msgspec
import pytest

from pr_steward.domain.pulls import MARKER
from pr_steward.domain.state import State
from pr_steward.stores import codec
from pr_steward.text.sanitize import encodable
from tests.hostile.sinks import Screen, harm_in, hostile, hostile_name
from tests.sandbox.ci import Fails
from tests.sandbox.messages import Response
from tests.support import clones, fixing
from tests.support.issues import issue
from tests.support.stage import status_comments, stored

MODEL = {"STEWARD_MODEL": "m", "STEWARD_MODEL_URL": "https://model.test/v1"}


def model_says(stage, answer):
    reply = {"choices": [{"message": {"content": encodable(json.dumps(answer, ensure_ascii=False))}}]}
    stage.when("/chat/completions", lambda: Response(200, reply), times=9)


def watching(stage, tap):
    stage.connect("slack", "discord", "teams", "webhook")
    stage.configure(
        "notify-comment: true\nflaky-checks: '*fromcheck*'\nrules: {on: missing, match: x, act: comment(x)}"
    )
    stage.main.required_by_ruleset = [hostile("required")]
    pull = stage.requested(False, title=hostile("title"), branch=hostile_name("branch"), body=hostile("body"))
    pull.labels.append(hostile("label"))
    pull.head.message = hostile("commit")
    log = Fails("src/widget.py:7: error: " + encodable(hostile("log")))
    pull.ci({hostile("check"): "failure"}, workflow="Flaky")
    pull.ci({"unit": log}, workflow=hostile_name("workflow"))
    pull.set_status(hostile("status"), "failure", hostile("description"))
    pull.review_comment("maintainer", hostile("thread"), path=hostile_name("file"))
    pull.comment("maintainer", f"/steward status {hostile('comment')}")
    stage.clock.advance(minutes=30)
    tap.action()
    tap("sweep", "--json")
    tap("diagnose", 1)
    tap("diagnose", stdout=Screen(), GITHUB_ACTIONS="")


def refusals(stage, tap):
    stage.flaky_failure()
    stage.when("rerun", lambda: Response(422, {"message": hostile("error")}), times=9)
    tap.action()
    tap("watch", 1, "--max-retries", 1)
    tap("diagnose")


def stored_state(stage, tap):
    pull, _ = stage.flaky_failure()
    tap("sweep")
    text = msgspec.json.encode(stored(pull)).replace(b'"CI / e2e"', msgspec.json.encode(encodable(hostile("state"))))
    edited = msgspec.json.decode(text, type=State)
    status_comments(pull)[0].bodies.append(f"{MARKER} {codec.encode(edited)} -->\n")
    tap("diagnose", 1)
    tap.action()


def state_file(stage, tap):
    error = {"phase": hostile("phase"), "message": hostile("error"), "sha": hostile("sha")}
    entry = {"status": "error", "title": hostile("title"), "lastError": error, "baseBranch": hostile("branch")}
    prs = {"a/b#1": entry, hostile("key"): {"status": hostile("status"), hostile("field"): 1}}
    Path("state.json").write_text(json.dumps({"version": 2, "prs": prs}))
    tap.both("diagnose", "--state-file", "state.json")
    tap("diagnose", 1, "--state-file", "state.json")
    tap("diagnose", 1, "--state-file", "state.json", stdout=Screen(), GITHUB_ACTIONS="")


def triage(stage, tap):
    Path("job.log").write_text(Fails("error: " + encodable(hostile("log"))).log, encoding="utf-8")
    tap.both("triage", "job.log")


def arguments(stage, tap):
    tap.both("triage", hostile("argument").replace("\ud800", "\udcff"))
    tap.both("diagnose", "--state-file", hostile_name("file")[2:] + "\udcff")
    tap.action(STEWARD_TARGET=hostile("input"))
    stage.configure(f"{json.dumps(hostile('settings'))}: 1")
    tap.both("sweep")


def fixes(stage, tap):
    path = hostile_name("file")
    pull = fixing.pull_with_files(stage, {fixing.PATH: fixing.WIDGET, path: b"a\n"}, title=hostile("title"))
    pull.ci({hostile("check"): Fails("src/widget.py:7: error: " + encodable(hostile("log")))})
    pull.review_comment("maintainer", fixing.suggestion("b"), path=path, line=1)
    pull.review_comment("maintainer", hostile("thread"))
    edit = f"mend(); write({path!a}, 'c')"
    fixing.hire(stage, pull, f"{edit}; answer('choose', {hostile('summary')!a}, **{_answer()!a})")
    tap("propose", 1, "--dry-run")
    tap("propose", 1, "--out", "proposal.json", f"--check-command=! grep totl {fixing.PATH}")
    tap("apply", 1, "proposal.json")


def _answer():
    return {"reply": hostile("agent"), "alternative": hostile("alternative")}


def a_talking_agent(stage, tap):
    pull = fixing.pull_with_files(stage)
    thread = pull.review_comment("maintainer", "Why?")
    claim = {"id": f"PRRT_{thread.id}", "word": str(thread.comments[0].id), "action": "answer"}
    claim["reply"] = encodable(hostile("proposal"))
    proposal = {"version": 1, "repository": stage.full_name, "number": 1, "head": pull.head.sha, "patch": []}
    fixing.hire(stage, pull, f"os.write(1, {encodable(hostile('agent')).encode()}); sys.exit(1)")
    tap("propose", 1, "--out", "proposal.json")
    Path("proposal.json").write_text(json.dumps(proposal | {"answers": [claim]}))
    tap("apply", 1, "proposal.json")


def direction(stage, tap):
    found = stage.open_issue(12, title=hostile("title"), body=hostile("issue"), labels=["wontfix " + hostile("label")])
    words = "This works as intended, " + hostile("comment").replace("\n", " ")
    found.comment(stage.clock, "maintainer", words)
    stage.open_pull(hostile("rival"), "rival", body="Fixes #12")
    command = found.comment(stage.clock, "maintainer", "/steward direction")
    comment = {"id": command.id, "body": command.body, "user": {"login": "maintainer"}}
    tap.action("issue_comment", {"issue": {"number": 12}, "comment": comment})
    policy = "We do not accept AI-generated contributions, " + hostile("policy")
    Path("issue.json").write_text(json.dumps(issue(f"ada: {words}", contributing_md=policy)))
    tap.both("direction", "--input", "issue.json")


def _desk(stage):
    with tempfile.TemporaryDirectory() as folder:
        desk = clones.Desk(stage, clones.build(Path(folder)))
    stage.environ |= {"GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": str(desk.path)}
    os.chdir(desk.path)
    return desk


def writing(stage, tap):
    desk, commit = _desk(stage), encodable(hostile("commit", prose=True))
    stage.open_issue(12, title=hostile("issue"))
    desk.git("commit", "--amend", "--message", "wip")  # so that the next commit gives the title
    desk.commit(f"feat: {commit}\n\nCloses #12", {hostile_name("file"): "x\n" * 9, "fixes #77": "x\n" * 8})
    tap("create", "--confirm", tap("create", "--json").json["confirm"])
    model_says(stage, {"summary": hostile("model", prose=True), "look_first": []})
    tap("describe", 1, "--replace", "--confirm", tap("describe", 1, "--replace", "--json", **MODEL).json["confirm"])
    link = ("link", 1, "--issue", "#13", "--ticket", "ENG-1")
    tap(*link, "--confirm", tap.both(*link).json["confirm"])


def an_issue_names_the_work(stage, tap):
    desk = _desk(stage)
    stage.open_issue(12, title=hostile("issue").replace("[a](http://evil.test)", ""))
    desk.git("commit", "--amend", "--message", "wip\n\nCloses #12")
    tap("create", "--quick", f"--base={hostile_name('base')}")
    tap("create", "--quick", "--confirm", tap("create", "--quick", "--json").json["confirm"])
    tap("describe", 1, "--replace", "--confirm", tap("describe", 1, "--replace", "--json").json["confirm"])
    pull = stage.pulls[1]
    pull.name = hostile_name("branch")
    stage.merge(pull)
    tap("watch", 1, "--once", GITHUB_ACTIONS="")


def setting_up(stage, tap):
    (folder := Path(".github/workflows")).mkdir(parents=True)
    name = json.dumps(hostile("workflow"))
    (folder / "ci.yml").write_text(f"name: {name}\non: pull_request\njobs: {{}}")
    (folder / f"{hostile_name('file')}.yml").write_text("a: [")
    stage.environ["GITHUB_WORKSPACE"] = str(stage.folder)
    tap.both("init", "--force", "--uses", "octo-org/pr-steward")
    tap("init", "--dry-run")
    Path(".github/pr-steward.yml").write_text(f"flaky-checks: [{json.dumps(hostile('settings'))}]")
    stage.open_pull().ci({hostile("check"): "failure"})
    tap.both("doctor")


# Where each source must be seen to arrive, or the scene would prove nothing.
SCENES = {
    watching: {
        "markdown": "check log required status workflow",
        "summary": "check file log required status title workflow",
        "outputs": "branch description file log status thread workflow",
        "log": "check description file log required status title workflow",
        "chat": "commit log status title workflow",
        "terminal": "check title workflow",
    },
    refusals: {"markdown": "error", "summary": "error", "log": "error"},
    stored_state: {"markdown": "state", "log": "state"},
    state_file: {"summary": "branch error key status title", "log": "error key sha title", "terminal": "error title"},
    triage: {"log": "log"},
    arguments: {"summary": "file", "log": "argument file input settings"},
    fixes: {
        "markdown": "agent alternative check file log",
        "summary": "check file title",
        "log": "check file log thread title",
        "commit": "check summary",
        "git": "file",
    },
    a_talking_agent: {"markdown": "proposal", "log": "agent"},
    direction: {
        "markdown": "comment label rival",
        "summary": "comment label policy rival",
        "outputs": "label policy",
        "log": "comment label policy rival",
    },
    writing: {"title": "commit", **dict.fromkeys(("markdown", "summary", "log"), "commit file issue model")},
    an_issue_names_the_work: {"markdown": "issue", "summary": "issue", "log": "base issue"},
    setting_up: {"log": "file settings workflow", "summary": "file settings"},
}


@pytest.mark.parametrize("scene", SCENES, ids=lambda scene: scene.__name__)
def test_text_stays_text(stage, tap, scene):
    scene(stage, tap)
    sinks = tap.sinks()
    assert [(sink, harm) for sink, texts in sinks.items() for text in texts for harm in harm_in(sink, text)] == []
    expected = ((sink, source) for sink, sources in SCENES[scene].items() for source in sources.split())
    assert [(sink, source) for sink, source in expected if f"from{source}" not in "".join(sinks[sink])] == []


@pytest.mark.parametrize("sink", ["markdown", "title", "log", "terminal", "outputs", "commit"])
def test_the_judges_would_notice(sink):
    assert harm_in(sink, hostile("nowhere"))
