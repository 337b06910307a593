import json

import pytest

from pr_steward.commands.support import events
from pr_steward.domain.pulls import WORKFLOW_BOT
from tests.support.tools import installed

HANDLED = "pull_request pull_request_review check_run workflow_run status issue_comment workflow_dispatch"


def named(pull, base_id=42):
    return {"head_sha": pull.head.sha, "pull_requests": [{"number": pull.number, "base": {"repo": {"id": base_id}}}]}


def pull_payload(pull, head_repository=42):
    head = {"repo": head_repository and {"id": head_repository}}
    return {"pull_request": {"number": pull.number, "head": head, "base": {"repo": {"id": 42}}}}


PAYLOADS = [
    ("pull_request", pull_payload),
    ("pull_request_review", pull_payload),
    ("pull_request_target", lambda pull: pull_payload(pull, head_repository=7)),
    ("check_run", lambda pull: {"check_run": named(pull)}),
    ("check_run", lambda pull: {"check_run": {"head_sha": pull.head.sha, "check_suite": {"head_branch": None}}}),
    ("workflow_run", lambda pull: {"workflow_run": named(pull)}),
    ("workflow_run", lambda pull: {"workflow_run": named(pull) | {"pull_requests": [], "head_branch": pull.name}}),
    ("status", lambda pull: {"sha": pull.head.sha, "branches": []}),
    ("issue_comment", lambda pull: {"issue": {"number": pull.number, "pull_request": {}}}),
    ("schedule", lambda pull: {}),
    ("workflow_dispatch", lambda pull: {}),
]


@pytest.mark.parametrize(("event", "payload"), PAYLOADS)
def test_each_event_leads_to_one_rerun_and_its_repeat_to_no_write(stage, event, payload):
    stage.open_pull()
    pull, _ = stage.flaky_failure()
    assert stage.event(event, payload(pull)).code == 0
    assert stage.event(event, payload(pull)).writes == []
    assert stage.take_effects() == ["rerun CI"]


def test_a_status_finds_its_pull_request_beyond_the_first_page(stage):
    pull, _ = stage.flaky_failure()
    for _ in range(120):
        stage.open_pull()
    stage.event("status", {"sha": pull.head.sha})
    assert stage.take_effects() == ["rerun CI"]


@pytest.mark.parametrize(
    ("event", "payload", "requests"),
    [
        ("issue_comment", {"issue": {"number": 1}}, 0),
        ("status", {"sha": "f" * 40}, 1),
        ("workflow_run", {"workflow_run": {"path": ".github/workflows/me.yml"}}, 0),
        (
            "workflow_run",
            {"workflow_run": {"head_sha": "f", "pull_requests": [{"number": 1, "base": {"repo": {"id": 7}}}]}},
            1,
        ),
    ],
)
def test_an_event_that_concerns_no_pull_request_of_ours_says_so(stage, event, payload, requests):
    stage.flaky_failure()
    result = stage.event(
        event, payload, GITHUB_WORKFLOW_REF=f"{stage.full_name}/.github/workflows/me.yml@refs/heads/main"
    )
    assert (result.code, result.json["pull_requests"], len(result.requests)) == (0, [], requests)
    assert result.json["note"]


@pytest.mark.parametrize("event", ["pull_request", "pull_request_review"])
@pytest.mark.parametrize("head_repository", [7, None])
def test_a_forks_event_gets_a_job_summary_and_no_write(stage, event, head_repository):
    pull, _ = stage.flaky_failure(fork=True)
    summary = stage.folder / "summary.md"
    result = stage.event(event, pull_payload(pull, head_repository), "--forks=watch", GITHUB_STEP_SUMMARY=str(summary))
    assert (result.code, result.writes) == (0, [])
    assert "The `workflow_run` and `schedule` triggers can write." in summary.read_text()
    assert "Would do: **[`CI / e2e`]" in summary.read_text()


@pytest.mark.parametrize("environ", [{"STEWARD_TARGET": "1"}, {"STEWARD_COMMAND": "sweep"}])
def test_a_forks_event_is_read_only_whatever_the_command(stage, environ):
    pull, _ = stage.flaky_failure(fork=True)
    result = stage.event("pull_request", pull_payload(pull, 7), "--forks=watch", **environ)
    assert (result.code, result.writes, result.ids()) == (0, [], ["rerun.start"])


def test_a_malformed_payload_or_summary_path_gives_no_traceback(stage):
    assert stage.event("status", {"repository": "a/b"}).code == 2
    assert "Could not write" in stage.event("status", {"sha": 7}, GITHUB_STEP_SUMMARY=str(stage.folder / "a/b")).err


@pytest.mark.parametrize(("actor", "code"), [("dependabot[bot]", 0), ("octocat", 1)])
def test_a_read_only_token_is_expected_on_dependabots_events_only(stage, actor, code):
    pull, _ = stage.flaky_failure(author=actor)
    stage.sign_in(WORKFLOW_BOT, actions="read", checks="read", contents="read", statuses="read", pull_requests="read")
    assert stage.event("pull_request", pull_payload(pull), GITHUB_ACTOR=actor).code == code


def test_the_actions_own_inputs(stage):
    stage.flaky_failure()
    second, _ = stage.flaky_failure(draft=True)
    output = stage.folder / "output"
    assert stage.round(second, STEWARD_COMMAND="Sweep", STEWARD_DRY_RUN="Yes").ids(1) == ["rerun.start"]
    assert stage.event("schedule", {}, STEWARD_TARGET="#2", GITHUB_OUTPUT=str(output)).pull()["number"] == 2
    assert (output.read_text(), stage.take_effects()) == (
        "actions=1\nneeds-attention=false\nhandoff=[]\nfix=[]\nstatus=\n",
        ["rerun CI"],
    )


def test_an_event_from_another_repository_names_none_of_the_targets_pull_requests(stage):
    stage.open_pull()
    payload = {"repository": {"full_name": "octo-org/hub"}, "pull_request": {"number": 99}}
    assert stage.event("pull_request", payload, STEWARD_REPO=stage.full_name).pull()["number"] == 1


@pytest.mark.parametrize(
    ("event", "environ", "said"),
    [
        ("release", {}, "does not handle 'release' events"),
        ("", {}, "GITHUB_EVENT_NAME is not set"),
        ("status", {}, "not that of a status event"),
        ("schedule", {"STEWARD_COMMAND": "swep"}, "Did you mean 'sweep'?"),
        ("schedule", {"STEWARD_COMMAND": "watch"}, "needs a target"),
        ("schedule", {"STEWARD_DRY_RUN": "ture"}, "input dry-run: 'ture'"),
        ("schedule", {"STEWARD_TARGET": "seven"}, "is not a pull request"),
    ],
)
def test_bad_input_to_the_action(stage, event, environ, said):
    result = stage.event(event, {}, **environ)
    assert (result.code, said in result.json["error"], result.requests) == (2, True, [])


def test_githubs_published_webhook_examples_are_routed():
    hooks = json.loads(installed("specs/webhooks-examples/api.github.com/index.json").read_bytes())
    examples = [
        (hook["name"], example) for hook in hooks if hook["name"] in events.EVENTS for example in hook["examples"]
    ]
    assert {name for name, _ in examples} >= set(HANDLED.split())
    for name, payload in examples:
        route = events.route(name, payload, ".github/workflows/pr-steward.yml")
        if "pull_request" in payload:
            pull = payload["pull_request"]
            assert route.numbers == (pull["number"],)
            assert events.is_read_only(name, payload) == (pull["head"]["repo"]["id"] != pull["base"]["repo"]["id"])
        elif name in ("check_run", "check_suite", "workflow_run"):
            listed = [pull["number"] for pull in payload[name]["pull_requests"]]
            assert list(route.numbers) == listed or route.head == payload[name]["head_sha"]
        elif name == "issue_comment":
            assert bool(route.numbers) == ("pull_request" in payload["issue"])
        else:
            assert route.head == payload["sha"] if name == "status" else route.sweep
