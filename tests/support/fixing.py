"""A pull request with real files in a real git repository, and an agent that is a real process."""

import json
import os
import re
import shlex
import subprocess
import sys
import textwrap

from pr_steward.domain.pulls import OUR_MARKS

WIDGET = b"def area(w, h):\n    total = w * h\n    return totl\n"
MENDED = WIDGET.replace(b"totl", b"total")
PATH = "src/widget.py"
# Put together here, so that no scanner takes this file for a leak.
AWS_KEY = "AKIA" + "IOSFODNN7EXAMPLQ"

_PRELUDE = """
import json, os, pathlib, re, subprocess, sys, time
task = sys.stdin.read()
items = json.loads(re.search(r"# The items\\n\\n(`+)json\\n(.*)\\n\\1", task, re.S)[2])
with open({seen!r}, "a") as seen:
    print(json.dumps({{"task": task, "items": items, "environ": dict(os.environ), "folder": os.getcwd()}}), file=seen)

def write(path, text):
    pathlib.Path(path).parent.mkdir(parents=True, exist_ok=True)
    pathlib.Path(path).write_text(text)

def mend():
    write("src/widget.py", pathlib.Path("src/widget.py").read_text().replace("totl", "total"))

def answer(action="apply", summary="mend the area", **said):
    answers = [{{"id": item["id"], "action": action, "reply": "Done as asked."}} | said for item in items]
    write(os.environ["PR_STEWARD_ANSWERS"], json.dumps({{"summary": summary, "answers": answers}}))
"""


def suggestion(text):
    return f"```suggestion\n{text}\n```"


def pull_with_files(stage, files=None, settings="", *, branched=False, **facts):
    """With `branched`, its commit has the base's as its parent."""
    stage.configure(f"fix: [reviews, ci]\nnotify-on: [locked]\nnotify-comment: false\n{settings}")
    stage.environ["GITHUB_OUTPUT"] = str(stage.folder / "outputs")
    stage.commit(stage.main, {})
    pull = stage.requested(False, **facts)
    if branched:
        pull.head.sha = stage.main.head.sha
    stage.commit(pull, files or {PATH: WIDGET})
    return pull


def serve_git(stage, pull):
    """The server's URL leads to a bare repository on disk."""
    stage.git_dir = stage.folder / "remote.git"
    subprocess.run(["git", "init", "--quiet", "--bare", "--template=", stage.git_dir], check=True)
    for branch in (pull.base, pull):
        stage.objects.export(stage.git_dir, branch.name, branch.head.sha)
    stage.environ |= {"PATH": os.environ["PATH"], "GITHUB_WORKSPACE": str(stage.folder), "GIT_CONFIG_COUNT": "1"}
    stage.environ["GIT_CONFIG_KEY_0"] = f"url.{stage.git_dir}.insteadOf"
    stage.environ["GIT_CONFIG_VALUE_0"] = f"https://github.test/{stage.full_name}.git"


def hire(stage, pull, script):
    if not stage.git_dir:
        serve_git(stage, pull)
    (stage.folder / "agent.py").write_text(_PRELUDE.format(seen=str(stage.folder / "seen")) + textwrap.dedent(script))
    stage.environ["STEWARD_AGENT_COMMAND"] = shlex.join([sys.executable, "-S", str(stage.folder / "agent.py")])


def agent_runs(stage):
    seen = stage.folder / "seen"
    return [json.loads(line) for line in seen.read_text().splitlines()] if seen.exists() else []


def propose(stage, pull, *flags):
    result = stage.cli("propose", pull.number, "--out", stage.folder / "proposal.json", *flags)
    assert result.writes == []
    return result


def apply(stage, pull, *flags):
    return stage.cli("apply", pull.number, stage.folder / "proposal.json", "--json", *flags)


def both_halves(stage, pull):
    assert (proposed := propose(stage, pull)).code == 0, proposed.err
    return apply(stage, pull)


def workflow(stage):
    """The three jobs of the workflow, in a run that has ended when this returns. A killed job was cancelled."""
    run, outputs = stage.artifacts.run("schedule"), stage.folder / "outputs"
    run.report({"steward": "in_progress"}, minutes=0)
    outputs.write_text("")
    conclusion = "cancelled"
    try:
        result = stage.event("schedule", {}, GITHUB_RUN_ID=str(run.id))
        for number in json.loads((re.search("^fix=(.*)", outputs.read_text(), re.M) or "  ")[1].strip() or "[]"):
            if (result := propose(stage, stage.pulls[number])).code == 0:
                result = apply(stage, stage.pulls[number])
        conclusion = "failure" if result.code else "success"
        return result
    finally:
        run.report({"steward": conclusion}, minutes=0)


def content(stage, pull, path=PATH):
    return stage.files_at(pull)[path].content


def replies(thread):
    """What a reader sees of each of ours, after the disclosure."""
    bodies = (comment.body for comment in thread.comments if f"{OUR_MARKS}answer" in comment.body)
    return [body.partition(": ")[2].partition(OUR_MARKS)[0].strip() for body in bodies]
