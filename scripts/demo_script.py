"""Records the demo's script: plays each story through the command line against the sandbox, and saves its rounds."""

import io
import itertools
import json
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import msgspec

from pr_steward.branches import decide as branches
from pr_steward.commands import cli
from pr_steward.commands.support.process import Process
from pr_steward.domain.pulls import WORKFLOW_BOT
from pr_steward.engine import saved_round
from pr_steward.engine.progress import RoundStep, next_step
from pr_steward.engine.pull_request import PullSubject
from pr_steward.github.client import Timer
from scripts import demo_stories
from tests.sandbox.gateway import Gateway
from tests.sandbox.repo import Repo
from tests.support.stage import API
from tests.support.wire import wired


class Recorder:
    def __init__(self, folder):
        self.repo = Repo()
        self.gateway = Gateway(self.repo)
        self.folder = folder
        self.environ = {
            "GITHUB_ACTIONS": "true",
            "GITHUB_API_URL": API,
            "GITHUB_REPOSITORY": self.repo.full_name,
            "GITHUB_TOKEN": self.repo.issue_token(WORKFLOW_BOT),
            "XDG_STATE_HOME": str(folder),
        }

    def cli(self, *words, **environ):
        """Run a command, and return the saved steps of its round."""
        timer = Timer(self.repo.clock.sleep, self.repo.clock.elapsed)
        with _saving_steps() as steps:
            cli.main(
                [str(word) for word in words], Process(self.environ | environ, io.StringIO(), io.StringIO(), timer)
            )
        return steps

    def story(self, story):
        return [{"happening": happening, "rounds": self._workflow(pull.number)} for pull, happening in story(self.repo)]

    def _workflow(self, number):
        """Run the starter workflow's jobs. `propose` posts nothing, so its round is not shown."""
        event, outputs, proposal = (self.folder / name for name in ("event.json", "outputs", "proposal.json"))
        event.write_text(json.dumps({"pull_request": {"number": number}}), encoding="utf-8")
        outputs.write_text("", encoding="utf-8")
        job = {"GITHUB_EVENT_NAME": "pull_request", "GITHUB_EVENT_PATH": str(event), "GITHUB_OUTPUT": str(outputs)}
        rounds = [self.cli("run", **job, STEWARD_HANDOFF_ON="none")]
        if f"fix=[{number}]" in outputs.read_text(encoding="utf-8"):
            self.cli("propose", number, "--out", proposal, **job)
            rounds.append(self.cli("apply", number, proposal, **job))
        return rounds

    def on_main(self):
        scenes = []
        for happening in demo_stories.on_main(self.repo):
            with mock.patch("pr_steward.engine.branch.decide", wraps=branches.decide) as decide:
                self.cli("sweep")
            runs, inputs, evidence = decide.call_args_list[0].args
            lookups = saved_round.saved_lookups(evidence.answers)
            scenes.append({"happening": happening, "runs": runs, "inputs": inputs, "lookups": lookups})
        return scenes

    def ending(self):
        self.cli("flakes", GITHUB_ACTIONS="")
        (history,) = self.folder.rglob("history.json")
        return {
            "now": self.repo.clock.now.isoformat(),
            "history": json.loads(history.read_bytes()) | {"readings": {}},
            "last_rounds": [self._diagnosed(number) for number in self.repo.pulls],
        }

    def _diagnosed(self, number):
        self.cli("diagnose", number, "--state=comment", "--save", file := self.folder / "round.json", GITHUB_ACTIONS="")
        return json.loads(file.read_bytes())


@contextmanager
def _saving_steps():
    steps, decide = [], PullSubject.decide

    def saving(subject, progress):
        plan = decide(subject, progress)
        if next_step(plan, progress) in (RoundStep.CLAIM, RoundStep.SAVE):
            saved = saved_round.capture(subject.inputs, subject.answers, plan, subject._connection)
            steps.append(saved_round.without_secrets(saved, []))
        return plan

    with mock.patch.object(PullSubject, "decide", saving):
        yield steps


def demo_script():
    nonces = (f"{number:016x}" for number in itertools.count())
    with tempfile.TemporaryDirectory() as folder, mock.patch("secrets.token_hex", lambda _: next(nonces)):
        recorder = Recorder(Path(folder))
        with wired(recorder.gateway):
            script = {"first_stories": list(map(recorder.story, demo_stories.FIRST)), "settings": demo_stories.SETTINGS}
            demo_stories.configure(recorder.repo)
            script |= {"other_stories": list(map(recorder.story, demo_stories.OTHERS)), **recorder.ending()}
            script["on_main"] = recorder.on_main()
    # One saved round to a line.
    return msgspec.json.encode(script).decode().replace('{"decisions":', '\n{"decisions":') + "\n"
