"""A repository in the sandbox, and the command line run against it as a user would run it."""

import io
import json
import textwrap
from dataclasses import dataclass

from pr_steward.commands import cli
from pr_steward.commands.support.process import Process
from pr_steward.domain.pulls import MARKER, WORKFLOW_BOT
from pr_steward.github.client import Timer
from pr_steward.stores.marker import state_in
from tests.sandbox.ci import Fails
from tests.sandbox.gateway import Gateway
from tests.sandbox.repo import Repo

UNRELATED_TEST = Fails(
    "FAILED tests/test_search.py::test_ranking - assert 2 == 1", "=== 1 failed, 30 passed in 4.20s ==="
)
INFRA = Fails("curl: (56) Recv failure: Connection reset by peer")
TYPE_ERROR = Fails('src/widget.py:7: error: Incompatible return value type (got "str", expected "int")  [return-value]')

API = "https://api.github.test"


@dataclass
class Result:
    code: int
    out: str
    err: str
    requests: list

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def writes(self):
        return [str(request) for request in self.requests if request.is_write]

    def pull(self, number=None):
        (pull,) = [pull for pull in self.json["pull_requests"] if number in (None, pull["number"])]
        return pull

    def ids(self, number=None):
        return [decision["id"] for decision in self.pull(number)["decisions"]]

    def decision(self, decision_id, number=None):
        (decision,) = [d for d in self.pull(number)["decisions"] if d["id"] == decision_id]
        return decision

    def subjects(self, decision_id):
        return [name for d in self.pull()["decisions"] if d["id"] == decision_id for name in d["subjects"]]


class Stage(Repo):
    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.gateway = Gateway(self)
        self.environ = {
            "GITHUB_ACTIONS": "true",
            "GITHUB_API_URL": API,
            "GITHUB_REPOSITORY": self.full_name,
            "GITHUB_TOKEN": self.issue_token(WORKFLOW_BOT),
            "PATH": str(folder),
            "XDG_STATE_HOME": str(folder / "state"),
        }

    def configure(self, text):
        self.files[".github/pr-steward.yml"] = text.encode() if isinstance(text, str) else text

    def add_workflow(self, jobs, name="ci", on="[push, pull_request]"):
        """Write a workflow file with these jobs, and return its content."""
        content = f"on: {on}\njobs:\n{textwrap.indent(jobs, '  ')}".encode()
        self.files[f".github/workflows/{name}.yml"] = content
        return content

    def sign_in(self, login, **permissions):
        self.environ["GITHUB_TOKEN"] = self.issue_token(login, **permissions)

    def connect(self, *channels):
        for channel in channels:
            variable = "STEWARD_WEBHOOK_URL" if channel == "webhook" else f"STEWARD_{channel.upper()}_WEBHOOK_URL"
            self.environ[variable] = f"https://chat.test/hooks/{channel}/s3cret"

    def use_linear(self):
        self.environ |= {"STEWARD_TRACKER": "linear", "STEWARD_LINEAR_URL": "https://linear.test/linear/graphql"}
        self.environ["STEWARD_LINEAR_API_KEY"] = self.linear.api_key

    def requested(self, results=None, **facts):
        pull = self.open_pull(labels=["steward"], **facts)
        if results is not False:
            pull.ci(results or {"unit": "success"})
        return pull

    def take_notices(self):
        """The events that the JSON webhook got since the last call."""
        bodies = [body for channel, body in self.chat if channel == "webhook"]
        self.last_notice = bodies[-1]["text"] if bodies else None
        self.chat.clear()
        self.effects[:] = [effect for effect in self.effects if effect != "notify webhook"]
        return [" ".join(filter(None, (body["event"], body["reason"]))) for body in bodies]

    def notices_of_a_sweep(self, *flags):
        self.connect("webhook")
        assert (result := self.sweep(*flags)).code == 0, result.err
        return self.take_notices()

    def go_local(self, login="octocat"):
        self.sign_in(login)
        self.environ.pop("GITHUB_ACTIONS", None)

    def cli(self, *words, sleep=None, stdout=None, **environ):
        first = len(self.gateway.requests)
        timer = Timer(sleep or self.clock.sleep, self.clock.elapsed)
        process = Process(self.environ | environ, stdout or io.StringIO(), io.StringIO(), timer)
        code = cli.main([str(word) for word in words], process)
        result = Result(code, process.stdout.getvalue(), process.stderr.getvalue(), self.gateway.requests[first:])
        assert "Unexpected" not in result.err, result.err
        return result

    def event(self, name, payload, *flags, **environ):
        path = self.folder / "event.json"
        path.write_text(json.dumps({"repository": {"id": self.id, "full_name": self.full_name}} | payload))
        return self.cli("run", "--json", *flags, GITHUB_EVENT_NAME=name, GITHUB_EVENT_PATH=str(path), **environ)

    def round(self, pull, *flags, **environ):
        """An event that names the pull request and does not make it requested."""
        return self.event("pull_request_target", {"pull_request": {"number": pull.number}}, *flags, **environ)

    def sweep(self, *flags, **environ):
        return self.cli("sweep", "--json", *flags, **environ)

    def flaky_failure(self, **facts):
        self.files.setdefault(".github/pr-steward.yml", b"flaky-checks: e2e*")
        pull = self.open_pull(**facts)
        return pull, pull.ci({"lint": "success", "e2e": UNRELATED_TEST})

    def take_effects(self):
        """What happened on GitHub since the last call. A test that leaves any untaken fails."""
        taken = self.effects.copy()
        self.effects.clear()
        return taken

    def when(self, text, act, times=1, skip=0):
        """Calls `act` just before requests that mention the text. It may give a fault or a response."""
        previous, seen = self.gateway.intercept, 0

        def intercept(request):
            nonlocal seen
            if text in str(request):
                seen += 1
                if skip < seen <= skip + times:
                    return act() if callable(act) else act
            return previous(request)

        self.gateway.intercept = intercept

    def meanwhile(self, text, act, skip=0):
        self.when(text, lambda: act() and None, skip=skip)

    def heal(self):
        self.gateway.intercept = lambda request: None


def bring_about(trigger, stage, **facts):
    """A pull request in the condition that a rule's trigger names, which begins now."""
    if trigger == "missing":
        stage.main.required_by_ruleset = ["unit"]
    pull = stage.open_pull(mergeable="CONFLICTING" if trigger == "conflict" else "MERGEABLE", **facts)
    pull.behind = trigger == "behind"
    results = {"failed": {"unit": "failure"}, "stale-pending": {"unit": "in_progress"}}
    pull.ci(results.get(trigger, {"lint": "success"}), minutes=0)
    return pull


def status_comments(pull):
    return [comment for comment in pull.comments if comment.body.startswith(MARKER)]


def status(pull):
    """The visible text of the one status comment."""
    (comment,) = status_comments(pull)
    return comment.body.partition("\n")[2]


def stored(pull):
    (comment,) = status_comments(pull)
    return state_in(comment.body)
