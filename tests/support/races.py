"""Eight real processes on one pull request: events, sweeps and a local watch, each request delayed at random."""

import json
import random
import subprocess
import sys
import time
from collections import Counter

from tests.sandbox.loopback import serving
from tests.support.stage import INFRA, status_comments, stored
from tests.support.wire import wired

LONGEST_DELAY = 0.15
SETTINGS = """
rules: {on: failed, match: ci/prow, act: comment(/retest)}
state-author: ["github-actions[bot]", octocat]
notify-on: [locked]
"""


def race(stage, seed):
    """What went wrong, if anything. Three ways in which the local watch may meet the Action take turns."""
    dice, local = random.Random(seed), ("joins", "comment", "file")[seed % 3]
    stage.configure(SETTINGS + ("notify-comment: true" if local == "file" else ""))
    pull = stage.requested(False)
    if local == "joins":
        with wired(stage.gateway):
            stage.round(pull)
    if local != "file":
        stage.connect("slack")
    pull.ci({"unit": INFRA})
    pull.set_status("ci/prow", "failure")
    pull.mergeable = "CONFLICTING"
    (stage.folder / "racing.json").write_text(json.dumps({"pull_request": {"number": pull.number}}))
    with serving(_Slow(stage.gateway, dice)) as url:
        racers = [_start(stage, url, role, local) for role in dice.sample(["run"] * 4 + ["sweep"] * 3 + ["watch"], 8)]
        errors = [racer.communicate(timeout=300)[1] for racer in racers]
    happened = Counter(stage.take_effects())
    expected = Counter(["rerun CI", "comment /retest", "notice" if local == "file" else "notify slack"])
    problems = [error for racer, error in zip(racers, errors, strict=True) if racer.returncode]
    problems += [f"{local}: {dict(happened)}"] * (happened != expected)
    return problems + [f"{len(status_comments(pull))} status comments"] * (len(status_comments(pull)) != 1)


def at_once(stage, seed, event, payload):
    """Start three sweeps and three runs on the event. Returns the errors."""
    (stage.folder / "racing.json").write_text(payload)
    with serving(_Slow(stage.gateway, random.Random(seed))) as url:
        racers = [_start(stage, url, role, "", {"GITHUB_EVENT_NAME": event}) for role in ("run", "sweep") * 3]
        errors = [racer.communicate(timeout=300)[1] for racer in racers]
    return [error for racer, error in zip(racers, errors, strict=True) if racer.returncode]


class _Slow:
    def __init__(self, gateway, dice):
        self._gateway, self._dice = gateway, dice

    def handle(self, request):
        time.sleep(self._dice.uniform(0, LONGEST_DELAY))
        response = self._gateway.handle(request)
        time.sleep(self._dice.uniform(0, LONGEST_DELAY))
        return response


def _start(stage, url, role, local, inputs=()):
    event = stage.folder / "racing.json"
    environ = {name: value.replace("https://chat.test", url) for name, value in stage.environ.items()}
    environ |= {"GITHUB_API_URL": url, "GITHUB_EVENT_NAME": "pull_request", "GITHUB_EVENT_PATH": str(event)}
    environ |= dict(inputs)
    words = [role]
    if role == "watch":
        environ |= {"GITHUB_ACTIONS": "", "GITHUB_TOKEN": stage.issue_token("octocat")}
        stage.writers.add("octocat")
        words += ["1", "--once", "--yes", *["--state=comment"] * (local == "comment")]
    else:
        environ["XDG_STATE_HOME"] = str(stage.folder / "runner")
    command = [sys.executable, "-m", "pr_steward", *words]
    return subprocess.Popen(command, env=environ, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)


def race_with_other_settings(stage, seed):
    """What went wrong when runs with a rule, runs without it and a run with `target` meet, twice over."""
    dice, rule = random.Random(seed), {"STEWARD_RULES": "{on: failed, match: ci/prow, act: comment(/retest)}"}
    stage.configure("notify-on: [locked]")
    stage.connect("slack")
    pull = stage.open_pull(mergeable="CONFLICTING")
    pull.ci({"unit": INFRA})
    pull.set_status("ci/prow", "failure")
    (stage.folder / "racing.json").write_text(json.dumps({"pull_request": {"number": pull.number}}))
    problems = []
    with serving(_Slow(stage.gateway, dice)) as url:
        for named in ({"STEWARD_TARGET": "1"}, {}):
            roles = [("run", rule), ("sweep", rule), ("run", {}), ("sweep", {}), ("run", named)]
            racers = [_start(stage, url, role, "", inputs) for role, inputs in dice.sample(roles, len(roles))]
            errors = [racer.communicate(timeout=300)[1] for racer in racers]
            problems += [error for racer, error in zip(racers, errors, strict=True) if racer.returncode]
    happened = Counter(stage.take_effects())
    problems += [f"{dict(happened)}"] * (happened != Counter(["rerun CI", "comment /retest", "notify slack"]))
    return problems + ["the request is lost"] * (not stored(pull).watch.requested)
