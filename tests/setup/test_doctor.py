import pytest

from pr_steward.domain.pulls import WORKFLOW_BOT
from pr_steward.render.templates import built_in
from pr_steward.setup.doctor.input_checks import OTHER_INPUTS
from pr_steward.setup.doctor.problems import ERRORS
from tests.action.test_definition import ACTION, SETTINGS
from tests.sandbox.gateway import Fault
from tests.sandbox.messages import Response
from tests.support.desk import SETTINGS_FILE, WORKFLOW
from tests.support.tools import ROOT

LAST = "error-level: ${{ startsWith(github.event_name, 'pull_request') && 'warning' || 'error' }}"
SLACK = "slack-webhook-url: ${{ secrets.SLACK }}"
FALLBACK = " || github.token"
STARTER, WITH_FIXES = ((ROOT / f"templates/workflows/{name}.yml").read_text("utf-8") for name in ("pr-steward", "fix"))
PERMISSIONS = STARTER[STARTER.index("    permissions:") : STARTER.index("    steps:")]


def given(*inputs):
    return {LAST: "\n          ".join([*inputs, LAST])}


HEARS_REVIEWS = {"  issue_comment:": "  pull_request_review:\n  issue_comment:"}

# What someone changed in the starter workflow, their settings file, and what is found.
MISTAKES = [
    ({}, "flaky-cheks: e2e", ["settings.invalid"]),
    (given("blocked-after: 2h"), "blocked-after: 1h", ["input.hides-file"]),
    (given("lookback: 3"), "", ["input.invalid"]),
    (given("flaky_checks: e2e"), "", ["input.unknown"]),
    (given("Flaky-Checks: e2e", "state: ${{ vars.STATE }}"), "", []),
    (given("linear-api-key: lin_api_s3cret"), "", ["input.secret-in-plain"]),
    ({"    steps:": "    env: {STEWARD_WEBHOOK_URL: x, STEWARD_MINE: y}\n    steps:"}, "", ["input.as-variable"]),
    ({"jobs:": "env: {STEWARD_FORKS: watch}\njobs:"}, "", ["input.as-variable"]),
    ({"        with:": "        env: {GITHUB_TOKEN: '${{ secrets.PAT }}'}\n        with:"}, "", ["input.as-variable"]),
    ({"        with:": "        env: {GITHUB_TOKEN: '${{ github.token }}'}\n        with:"}, "", []),
    (given("token: ghp_s3cret"), "", ["input.secret-in-plain"]),
    (given("command: swep"), "", ["input.invalid", "workflow.missing"]),
    (given("command: sweep --forks watch"), "", ["input.invalid"]),
    (given("flaky-checks: [e2e]", "rules:", "- {on: failed, act: rerun}"), "", ["input.not-text"] * 2),
    (given("rules: |", "  - {on: failed, act: rerun}"), "", []),
    (given("dry-run: maybe"), "", ["input.invalid"]),
    (given("dry-run: true"), "", ["input.dry-run"]),
    (given("dry-run: false", "command: Sweep"), "", []),
    ({"[completed]": "[completed]\n    branches: [main]"}, "", ["trigger.no-ci"]),
    ({"[completed]": "[completed]\n    branches-ignore: [main]"}, "", []),
    ({"jobs:": "jobs: ["}, "", ["workflow.invalid"]),
    (given("command: diagnose"), "", ["workflow.missing"]),
    ({"octo-org/": "OWNER/"}, "", ["workflow.placeholder"]),
    ({}, "tracker: files", ["workflow.no-checkout"]),
    ({"octo-org/pr-steward@v": "./tool-"}, "", ["workflow.no-checkout"]),
    ({"jobs:": "jobs:\n  test: {steps: [{run: make}]}"}, "", ["workflow.shared"]),
    ({"  workflow_run:": "  check_suite:"}, "", ["trigger.no-ci"]),
    ({'    workflows: ["**", "!PR Steward"]\n': ""}, "", ["trigger.no-ci"]),
    ({"[completed]": "[requested]"}, "", ["trigger.no-ci"]),
    ({'["**", "!PR Steward"]': "[CI]"}, "", ["trigger.ci-unheard"]),
    ({'["**", "!PR Steward"]': '["*", "!C\\\\+*"]'}, "", ["trigger.ci-unheard", "trigger.hears-itself"]),
    ({'["**", "!PR Steward"]': "[CI, C++]"}, "", ["trigger.ci-unheard", "trigger.unknown-ci"]),
    ({'["**", "!PR Steward"]': "['C*', '[z-a]']"}, "", ["trigger.ci-unheard", "trigger.unknown-ci"]),
    ({'["**", "!PR Steward"]': "C*"}, "", []),
    ({"  schedule:": "  push:"}, "", ["trigger.no-schedule"]),
    ({'"23 *': '"0 *'}, "", ["trigger.on-the-hour"]),
    (
        {", closed]": "]", "  issue_comment:": "  check_suite:", "  status:": "  status:\n  push:"},
        "",
        ["trigger.missing"] * 2,
    ),
    ({"  pull_request:": "  pull_request_target:"}, "", ["trigger.target"]),
    ({"  status:": "  release:", "    if:": "    name:"}, "", ["trigger.unhandled"]),
    ({"  schedule:": "  workflow_call:"}, "", []),
    ({"actions: write": "actions: read"}, "", ["permission.missing"]),
    ({"actions: write": "actions: read"}, "auto-rerun: off", []),
    ({PERMISSIONS: ""}, "", ["permission.missing"]),
    ({PERMISSIONS: "", **given("token: ${{ secrets.PAT }}")}, "", []),
    ({PERMISSIONS: "", "permissions: {}": ""}, "", ["permission.unset"]),
    ({PERMISSIONS: "", "permissions: {}": "permissions: write-all"}, "", ["permission.excess"]),
    ({"contents: read": "contents: write"}, "", ["permission.excess"]),
    ({}, "state: artifact", ["concurrency.artifact"]),
    ({"jobs:": "concurrency: ${{ github.workflow }}\njobs:"}, "state: artifact", []),
    ({"jobs:": "concurrency: {group: a, cancel-in-progress: true}\njobs:"}, "", ["concurrency.loses-events"] * 2),
    ({}, "state: file", ["state.file"]),
    ({}, "fix: reviews", ["fix.no-jobs", "trigger.missing"]),
    ({}, "tracker: linear", ["tracker.no-key"]),
    (given(SLACK), "", ["channel.no-pulls"]),
    (given(SLACK), "notify-for: all", ["trigger.missing"]),
    (given(SLACK) | HEARS_REVIEWS, "notify-for: all", []),
    (given(SLACK) | HEARS_REVIEWS, "watch-authors: octocat", []),
    ({"  workflow_dispatch:": "  repository_dispatch:"}, "", ["trigger.no-dispatch"]),
    ({"  workflow_dispatch:": "  repository_dispatch:"}, "wait-for-rerun: off", []),
    (given(SLACK), "notify-for: all\nnotify-on: none", ["channel.no-notices"]),
    ({}, "auto-rerun: off\nflaky-checks: e2e", ["flaky.reruns-off"]),
    (
        {"jobs:": "concurrency: one\njobs:", "pull-requests: write": "pull-requests: read"},
        "comments: false\nfix: ci\nrules: [{on: [failed, missing], act: comment(/retest)}]",
        ["fix.no-jobs", "fix.no-comments", "rule.no-comments"],
    ),
]
MISTAKES_IN_FIXES = [
    ({}, ["fix.token-fallback"]),
    ({FALLBACK: ""}, []),
    ({"steps.app.outputs.token" + FALLBACK: "secrets.GITHUB_TOKEN"}, ["fix.token"]),
    ({"token: ${{ steps": "# "}, ["fix.token"]),
    ({FALLBACK: "", "contents: write # the commit": "contents: read"}, []),
    ({FALLBACK: "", "pull-requests: read": "pull-requests: write"}, ["permission.agent-can-write"]),
    ({FALLBACK: "", "fix: reviews\n          # agent": "fix: ci\n          # agent"}, ["fix.no-agent"]),
    ({FALLBACK: "", "# agent-command": "review-bots: coderabbitai\n          #"}, ["fix.bots-unread"]),
    ({FALLBACK: "", "fix: reviews\n          token": "token"}, ["fix.not-set"]),
]


def install(desk, workflow=STARTER, changes=()):
    desk.write(".github/workflows/ci.yml", "name: CI\non: pull_request")
    desk.write(".github/workflows/cpp.yml", "name: C++\non: push")
    desk.write(WORKFLOW, workflow.replace("OWNER/", "octo-org/"))
    for old, new in dict(changes).items():
        desk.edit(old, new)


def push(desk):
    files = (path for path in (desk.root / ".github").rglob("*") if path.is_file())
    desk.stage.files |= {path.relative_to(desk.root).as_posix(): path.read_bytes() for path in files}


@pytest.mark.parametrize(("changes", "settings", "expected"), MISTAKES)
def test_each_mistake_is_found_offline(desk, changes, settings, expected):
    install(desk, changes=changes)
    desk.write(SETTINGS_FILE, settings)
    result = desk.doctor()
    assert [finding["id"] for finding in result.json["findings"]] == expected
    assert result.code == (
        2 if {"settings.invalid", "input.invalid"} & set(expected) else bool(set(ERRORS) & set(expected))
    )
    assert (result.requests, "s3cret" in result.out) == ([], False)


@pytest.mark.parametrize(("changes", "expected"), MISTAKES_IN_FIXES)
def test_each_mistake_in_the_fix_jobs_is_found(desk, changes, expected):
    install(desk, WITH_FIXES, changes)
    assert desk.findings() == expected


def test_every_finding_has_a_remedy_and_a_place_in_the_manual():
    page = (ROOT / "docs/commands.md").read_text("utf-8").partition("- errors:")[2]
    remedies = {
        name[len("doctor.") : -len(".remedy")]
        for name in built_in("en")
        if name.startswith("doctor.") and name.endswith(".remedy")
    }
    assert remedies > set(ERRORS)
    for names, section in zip((ERRORS, remedies - set(ERRORS)), page.split("- warnings:"), strict=True):
        assert [name for name in names if f"`{name}`" not in section] == []
    assert set(ACTION["inputs"]) == {*SETTINGS, *OTHER_INPUTS}


def test_the_terminal_gets_the_verdict_first_and_what_was_left_out_last(desk):
    install(desk, changes={"      checks: read\n": "", '["**", "!PR Steward"]': "[CI]"})
    result = desk.stage.cli("doctor", "--repo", "octo-org/widgets")
    assert result.out == (
        "Found 1 error and 1 warning.\n\n"
        "error: .github/workflows/pr-steward.yml, line 38 [permission.missing]\n"
        "  The job `steward` lacks `checks: read`, so GitHub will refuse part of its work.\n"
        "  -> Add what is missing under its `permissions`.\n\n"
        "warning: .github/workflows/pr-steward.yml, line 6 [trigger.ci-unheard]\n"
        "  `workflow_run` does not listen to `C++`, so a failure there waits for the next sweep.\n"
        '  -> Add `"C\\\\+\\\\+"` to its `workflows`.\n\n'
        "Checked `.github/workflows/pr-steward.yml`.\n"
        "Not checked: the token, and what would happen on recent pull requests. No token. Set GITHUB_TOKEN or\n"
        "GH_TOKEN, or sign in with 'gh auth login'.\n"
    )


def test_only_strict_fails_on_a_warning_and_json_stays_english(desk):
    install(desk)
    desk.write(SETTINGS_FILE, "language: fr".encode("utf-16"))
    desk.write(".github/pr_steward.yml", "")
    assert (desk.doctor().code, desk.doctor("--strict").code, desk.findings()) == (0, 3, ["settings.misplaced"])
    assert desk.stage.cli("doctor").out.startswith("Bilan : 1 avertissement.")
    assert desk.doctor().json["findings"][0]["message"] == "No run reads this file."


def test_another_tools_workflow_is_not_taken_for_ours(desk):
    desk.write(".github/workflows/a.yml", "jobs: {a: {steps: [{uses: scala-steward-org/scala-steward-action@v2}]}}")
    assert desk.findings() == ["workflow.missing"]


def test_the_two_files_of_one_name_are_swapped(desk):
    desk.write(SETTINGS_FILE, STARTER)
    desk.write(WORKFLOW, "flaky-checks: e2e")
    result = desk.doctor()
    settings, workflow = result.json["findings"]
    assert (result.code, settings["id"], workflow["place"]) == (2, "settings.is-workflow", WORKFLOW)
    assert "init --force" in workflow["remedy"]


def test_every_example_workflow_passes_beside_the_starter(desk):
    for path in (ROOT / "templates/workflows").glob("*.yml"):
        text = path.read_text("utf-8")
        install(desk, text if WORKFLOW in text else STARTER)
        desk.write(".github/workflows/other.yml", "" if WORKFLOW in text else text.replace("OWNER/", "octo-org/"))
        assert desk.findings() == ["fix.token-fallback"] * (path.name == "fix.yml"), path.name


def test_patterns_are_held_against_recent_and_required_checks(desk):
    install(desk)
    rules = "rules:\n- {on: missing, match: gate, act: comment(/test)}\n"
    rules += "- {on: [failed, stale-pending], match: ci/prwo, act: rerun}"
    desk.write(SETTINGS_FILE, f"flaky-checks: [e2e, CI / job 120, /^E2E/]\nignore-checks: zzz\n{rules}")
    push(desk)
    desk.go_online()
    assert [gap["id"] for gap in desk.doctor().json["not_checked"]] == ["no-checks"]
    desk.stage.main.required_by_ruleset = ["gate"]
    (merged := desk.stage.open_pull()).ci({"e2e (linux)": "success"} | {f"job {n}": "success" for n in range(121)})
    desk.stage.merge(merged)
    desk.stage.open_pull().set_status("ci/prow", "success")
    assert [
        (each["message"].partition(" matches")[0], each["remedy"][:24]) for each in desk.doctor().json["findings"]
    ] == [
        ("`e2e` in `flaky-checks`", "Did you mean `e2e*`?"),
        ("`zzz` in `ignore-checks`", "Write the check's name a"),
        ("`ci/prwo` in rule 2", "Did you mean `ci/prow`?"),
    ]
    offline = desk.doctor("--offline")
    assert (offline.json["findings"], offline.requests) == ([], [])


def test_recent_pull_requests_show_outside_ci_and_who_opts_in(desk):
    install(desk, changes={"  status:\n": "", **given(SLACK)})
    desk.go_online()
    desk.stage.open_pull().outside_ci("circleci", {"build": "success"})
    assert desk.findings() == ["channel.no-pulls"]
    desk.stage.requested().set_status("jenkins", "success")
    assert desk.findings() == ["trigger.outside-ci"]


def test_settings_that_are_not_on_the_default_branch_yet(desk):
    install(desk)
    desk.go_online()
    desk.write(SETTINGS_FILE, "\ufefflookback: 1d\r\nforks: watch\r\n")
    assert desk.findings() == ["settings.not-pushed"]
    desk.stage.configure("lookback: 1d\nforks: watch")
    assert desk.findings() == []


def test_the_token(desk):
    install(desk)
    desk.stage.open_pull().ci({"unit": "success"})
    desk.go_online()
    assert desk.findings() == []
    assert desk.findings(GITHUB_TOKEN="expired") == desk.findings("--repo=octo-org/nothing") == ["token.refused"]
    desk.stage.when("GET /repos", Response(200, {"private": True}, {"x-oauth-scopes": "gist, public_repo"}))
    assert "lacks the scope `repo`" in desk.doctor().json["findings"][0]["message"]
    desk.go_online("stranger")
    assert desk.findings() == ["token.cannot-write"]
    desk.go_online(WORKFLOW_BOT, contents="read", pull_requests="read", actions="read", statuses="read")
    (finding,) = desk.doctor().json["findings"]
    assert (finding["id"], "checks: read" in finding["message"]) == ("token.cannot-read", True)


@pytest.mark.parametrize("fault", [Fault.DROPPED_BEFORE, Fault.RATE_LIMITED])
@pytest.mark.parametrize("skip", [0, 1, 3])
def test_trouble_with_github_is_a_gap_and_no_finding(desk, fault, skip):
    install(desk, changes={"actions: write": "actions: read"})
    desk.go_online()
    desk.stage.when("", fault, times=99, skip=skip)
    report = desk.doctor().json
    assert ([each["id"] for each in report["findings"]], bool(report["not_checked"])) == (["permission.missing"], True)


def test_in_the_action_it_reads_the_default_branch_and_writes_the_summary(desk):
    install(desk, changes=given('"@all <b>\\n::error::x": 1'))
    desk.write(SETTINGS_FILE, "state: file")
    push(desk)
    desk.go_online(WORKFLOW_BOT)
    (workspace := desk.stage.folder / "empty").mkdir()
    job = {"GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": str(workspace), "STEWARD_COMMAND": "doctor"}
    result = desk.stage.cli("run", GITHUB_STEP_SUMMARY=str(summary := workspace / "summary.md"), **job)
    assert (result.code, result.writes, "\n::" in result.out) == (1, [], False)
    text = summary.read_text("utf-8")
    assert text.startswith("### Found 1 error and 1 warning.")
    assert "`@\u200ball <b> ::error::x`" in text
    blind = desk.stage.cli("run", **job, GITHUB_TOKEN="")
    assert (blind.code, "No problems" in blind.out, "nothing could be checked" in blind.err.lower()) == (1, False, True)
