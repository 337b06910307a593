import json
import os
import re
import subprocess
import sys
import textwrap
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import ANY

import pytest
import yaml

from pr_steward import __version__
from pr_steward.domain.errors import BadInput
from pr_steward.domain.pulls import WORKFLOW_BOT
from pr_steward.setup.action_ref import ActionRef
from pr_steward.setup.init import schedule
from tests.sandbox.gateway import Fault
from tests.support.act import OLD_STARTER
from tests.support.desk import CHECKOUT, SETTINGS_FILE, TITLE_CHECK, WORKFLOW, workflow_of
from tests.support.stage import INFRA
from tests.support.tools import ROOT, program

VARIANTS = [
    (),
    ("--frugal", "--forks"),
    ("--fix", "--uses", "octo-org/tools/steward@main"),
    ("--fix", "both", "--frugal", "--state", "artifact", "--tracker", "linear", "--uses", "./tools/steward"),
    ("--tracker", "files"),
    ("--app",),
    ("--app", "--fix", "both"),
    ("--comments", "false", "--tracker", "none", "--uses", f"octo-org/pr-steward@{'a' * 40}"),
]


@pytest.mark.parametrize(("flags", "waits"), [((), True), (("--frugal",), False)])
def test_a_frugal_workflow_does_not_wait_for_reruns(desk, flags, waits):
    desk.init(*flags)
    assert (desk.root / SETTINGS_FILE).exists() != waits
    assert waits or "wait-for-rerun: off" in (desk.root / SETTINGS_FILE).read_text()
    assert bool(desk.workflow["on"]["workflow_dispatch"]) == waits


def test_the_workflows_that_miss_our_reruns_are_named_until_an_app_asks_for_them(desk):
    desk.write(".github/workflows/ci.yml", "name: CI\non: pull_request\njobs: {unit: {steps: [run: make]}}")
    for name, trigger in {"Coverage": "types: [completed]", "Deploy": "branches: [main]"}.items():
        text = f"name: {name}\non: {{workflow_run: {{workflows: [CI], {trigger}}}}}\njobs: {{a: {{steps: [run: a]}}}}"
        desk.write(f".github/workflows/{name}.yml", text)
    desk.init()
    assert "So `Coverage` will not run after it." in " ".join(desk.stage.cli("doctor").out.split())
    desk.init("--force", "--app")
    assert "token.followers" not in desk.findings()
    with_an_app = desk.text
    desk.init("--force")
    assert desk.text == with_an_app


def test_an_empty_folder_with_no_token_gets_a_workflow_that_listens_to_everything(desk):
    (desk.root / ".git").rmdir()
    result = desk.stage.cli("init")
    assert (result.code, result.requests, desk.workflow["on"]["workflow_run"]["workflows"]) == (
        0,
        [],
        ["**", "!PR Steward"],
    )
    assert "Replace `OWNER/pr-steward`" in result.out
    assert desk.findings() == ["workflow.placeholder"]


def test_every_variant_passes_the_linters_and_doctor(desk):
    desk.write(".github/workflows/ci.yml", 'name: "C++ [it\'s] \\"é\\": #1 👩\u200d💻\\x85x"\non: pull_request')
    files = []
    for number, flags in enumerate(VARIANTS):
        (desk.root / SETTINGS_FILE).unlink(missing_ok=True)
        desk.init("--force", *flags)
        assert set(desk.findings()) <= {"fix.token-fallback", "fix.no-agent"}, flags
        desk.write(name := f"variant{number}.yml", desk.text)
        files.append(name)
    python = [sys.executable, "-m"]
    for linter in (
        [program("actionlint")],
        [*python, "check_jsonschema", "--builtin-schema", "vendor.github-workflows"],
        [Path(sys.executable).with_name("zizmor"), "--offline", "--quiet", "--strict-collection"],
    ):
        done = subprocess.run([*linter, *files], capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr


def test_it_listens_to_each_ci_workflow_however_it_was_saved(desk, monkeypatch):
    desk.write(".github/workflows/a.yaml", "name: Tests é\r\non: push\r\n".encode("utf-16"))
    desk.write(".github/workflows/b.yml", "\ufeffname: C++ [linux]\non: pull_request")
    desk.write(".github/workflows/c.yml", "on: pull_request")
    desk.write(".github/workflows/d.yml", "name: [broken")
    desk.write(".github/workflows/e.yml.off", "name: Off\non: push")
    monkeypatch.chdir(desk.root / ".github")
    said = " ".join(desk.init().out.split())
    assert (said.startswith("Wrote workflows/pr-steward.yml."), "d.yml, line 1: not valid YAML" in said) == (True, True)
    desk.init("--force")
    assert desk.workflow["on"]["workflow_run"]["workflows"] == [
        ".github/workflows/c.yml",
        r"C\+\+ \[linux\]",
        "Tests é",
    ]
    assert desk.findings() == ["workflow.unreadable"]


@pytest.mark.parametrize(
    ("settings", "flags", "writes"),
    [
        ("", (), "actions issues pull-requests"),
        ("tracker: none", (), "actions pull-requests"),
        ("tracker: none", ("--direction",), "actions issues pull-requests"),
        ("auto-rerun: off", ("--tracker=none", "--comments=false"), ""),
        ("auto-rerun: off\nrules: [{on: failed, act: rerun}]", ("--tracker=linear",), "actions pull-requests"),
    ],
)
def test_it_grants_only_what_the_features_need(desk, settings, flags, writes):
    desk.write(SETTINGS_FILE, settings)
    desk.init(*flags)
    assert [scope for scope, level in desk.job["permissions"].items() if level == "write"] == writes.split()
    assert ("github.event.issue.pull_request" in desk.job["if"]) == ("issues" not in writes)


def test_the_fewest_permissions_are_enough_for_a_rerun(desk):
    desk.init("--tracker=none")
    desk.go_online(WORKFLOW_BOT, **desk.job["permissions"])
    desk.stage.open_pull().ci({"e2e": INFRA})
    assert (desk.stage.sweep(GITHUB_ACTIONS="true").code, desk.stage.take_effects()) == (0, ["rerun CI"])


def test_the_settings_file_chooses_features_and_no_input_hides_it(desk):
    desk.write(SETTINGS_FILE, "Fix: ci\nblocked_after: 1h\nstate: artifact")
    desk.stage.environ["STEWARD_TRACKER"] = "linear"
    desk.init("--fix")
    jobs = desk.workflow["jobs"]
    assert desk.job["steps"][0]["with"] == {"error-level": ANY}
    assert [name for name, job in jobs.items() if job["permissions"]["contents"] == "write"] == ["apply"]
    assert set(jobs["propose"]["permissions"].values()) == {"read"}
    assert desk.job["concurrency"] == jobs["apply"]["concurrency"] == {"group": "pr-steward"}


@pytest.mark.parametrize("path", [WORKFLOW, ".github/workflows/pr-steward.yaml", ".github/workflows/bots.yml"])
def test_it_replaces_nothing_and_adds_no_second_watch_without_force(desk, path):
    desk.write(path, mine := "jobs: {a: {steps: [{uses: octo-org/pr-steward@v1}]}}")
    refused, preview = desk.stage.cli("init"), desk.stage.cli("init", "--dry-run")
    assert (refused.code, path in refused.err, "--force" in refused.err) == (2, True, True)
    assert (preview.code, preview.out.splitlines()[1]) == (0, "name: PR Steward")
    assert [each.read_text() for each in (desk.root / ".github/workflows").iterdir()] == [mine]
    forced = desk.init("--force")
    assert (
        ((desk.root / path).read_text() == mine)
        == ("bots" in path)
        == ("handled twice" in " ".join(forced.out.split()))
    )


@pytest.mark.parametrize("uses", ["octo-org/bot@v2", "./tools/bot"])
def test_the_action_is_known_under_any_name_and_keeps_its_address_when_written_afresh(desk, uses):
    desk.write(SETTINGS_FILE, "blocked-after: 1h\nsilence-after: 1d\nhandoff-on: none")
    desk.init("--uses", uses)
    assert desk.findings() == []
    assert desk.stage.cli("init", "--fix", "--force", "--json").json["uses"] == uses


def test_force_replaces_a_link_and_not_what_it_points_at(desk):
    desk.write(".github/workflows/precious.txt", "mine")
    (desk.root / WORKFLOW).symlink_to("precious.txt")
    desk.init("--force")
    assert (desk.root / ".github/workflows/precious.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("files", "flags", "code", "said"),
    [
        ({}, ("--uses", "a/b@v1\n  run: x"), 2, "no place for an Action"),
        ({}, ("--fix", "review"), 2, "Did you mean 'reviews'?"),
        ({}, ("--fix", "--comments", "no"), 2, "fixes reply in comments"),
        ({}, ("--state", "file"), 2, "Use comment or artifact"),
        ({}, ("--pulls-per-month", "many"), 2, "not a whole number"),
        ({}, ("--public", "--private"), 2, "not allowed with"),
        ({SETTINGS_FILE: "trakcer: none"}, (), 2, "line 1: unknown setting"),
        ({".github": "a file"}, (), 1, "Could not write"),
    ],
)
def test_bad_input_writes_nothing(desk, files, flags, code, said):
    for path, text in files.items():
        desk.write(path, text)
    result = desk.stage.cli("init", *flags)
    assert (result.code, said in result.err, (desk.root / WORKFLOW).exists()) == (code, True, False)


@pytest.mark.parametrize(
    ("typed", "uses"),
    [
        ("octo-org/pr-steward", f"octo-org/pr-steward@v{__version__}"),
        ("git+https://github.com/octo-org/pr.steward.git@release/1", "octo-org/pr.steward@release/1"),
        ("git@github.com:octo-org/pr-steward.git", f"octo-org/pr-steward@v{__version__}"),
        ("github.com/octo-org/tools/steward/@v2", "octo-org/tools/steward@v2"),
        ("https://github.com/octo-org/bot/tree/release/1/", "octo-org/bot@release/1"),
        ("https://github.com/octo-org/bot/releases/tag/v2.0.0", "octo-org/bot@v2.0.0"),
        (".", "./"),
        (".\\tools\\steward\\", "./tools/steward"),
    ],
)
def test_every_form_of_an_address(typed, uses):
    assert ActionRef.of(typed).uses == uses


@pytest.mark.parametrize(
    "typed", ["", "pr-steward", "../pr-steward", "/opt/pr-steward", "a/../b", "a/b@", "a/${{ x }}"]
)
def test_what_is_no_address(typed):
    with pytest.raises(BadInput):
        ActionRef.of(typed)


@pytest.mark.parametrize(("host", "uses"), [("github.com", "octo-org/fork@abc123"), ("git.test", "OWNER/pr-steward@")])
def test_an_install_from_github_is_the_default_address(desk, monkeypatch, host, uses):
    origin = json.dumps({"url": f"https://{host}/octo-org/fork.git", "vcs_info": {"commit_id": "abc123"}})
    monkeypatch.setattr("importlib.metadata.distribution", lambda name: SimpleNamespace(read_text=lambda file: origin))
    assert desk.stage.cli("init", "--json").json["uses"].startswith(uses)


def test_the_sweep_is_at_an_odd_minute_that_differs_between_repositories():
    minutes = {schedule.minute_for(f"repository{number}") for number in range(100)}
    assert len(minutes) > 10
    assert all(minute % 2 and minute % 5 for minute in minutes)


@pytest.mark.parametrize(
    ("hours_east", "crons"),
    [
        (0, ("7 9-17 * * 1-5",)),
        (-8, ("7 17-23 * * 1-5", "7 0-1 * * 2-6")),
        (10, ("7 23 * * 0-4", "7 0-7 * * 1-5")),
    ],
)
def test_working_hours_are_local(hours_east, crons):
    assert schedule.in_working_hours(7, hours_east).crons == crons


def test_the_estimate_counts_events_and_frugal_cuts_it_as_the_manual_says(desk):
    page = (ROOT / "docs/setup.md").read_text("utf-8")
    row = "| {sweeps} | {ci_events} | {pull_request_events} | {waiting} | {minutes} | ${dollars:.2f} |"
    for flags in ((), ("--frugal",)):
        assert row.format(**desk.init("--force", "--json", *flags).json["estimate"]) in page
    assert (desk.job["runs-on"], "workflow_run.conclusion" in desk.job["if"]) == ("ubuntu-slim", True)
    for name in "abc":
        desk.write(f".github/workflows/{name}.yml", "on: push")
    assert desk.init("--force", "--json", "--pulls-per-month=10").json["estimate"]["minutes"] == 720 + 150 + 60


def test_a_busy_repository_pays_only_for_the_workflows_that_test(desk):
    for name in ("unit", "lint", "e2e", "docs"):
        desk.write(f".github/workflows/{name}.yml", workflow_of(name, "pull_request", CHECKOUT, "run: make"))
    desk.write(".github/workflows/a.yml", workflow_of("Triage", "pull_request_target", "uses: actions/labeler@v5"))
    desk.write(".github/workflows/b.yml", workflow_of("Name", "pull_request", TITLE_CHECK))
    desk.write(".github/workflows/c.yml", workflow_of("Ship", "{push: {branches: ['release/*']}}", "run: make dist"))
    done = desk.init("--json", "--pulls-per-month=400").json
    assert desk.workflow["on"]["workflow_run"]["workflows"] == ["docs", "e2e", "lint", "unit"]
    assert done["estimate"]["minutes"] == 720 + 400 * 5 * 4 + 400 * 6 + 2400
    assert "leaves out `Triage` and `Name`" in " ".join(desk.init("--force").out.split())


def test_settings_go_into_the_file_and_only_the_secret_into_the_workflow(desk):
    desk.init("--forks", "--tracker", "linear", "--fix", "both")
    settings = yaml.safe_load((desk.root / SETTINGS_FILE).read_text())
    assert settings == {"fix": "reviews, ci", "forks": "watch", "tracker": "linear"}
    assert set(desk.job["steps"][0]["with"]) == {"error-level", "linear-api-key"}


@pytest.mark.parametrize("path", [SETTINGS_FILE, ".github/pr-steward.yaml"])
def test_a_settings_file_is_never_overwritten_and_a_flag_still_takes_effect(desk, path):
    desk.write(path, mine := "\ufeff# ours\r\nforks: skip\r\nblocked-after: 1h\r\n")
    said = " ".join(desk.init("--force", "--forks").out.split())
    assert [each.read_bytes().decode() for each in (desk.root / ".github").glob("*.y*ml")] == [mine]
    assert desk.job["steps"][0]["with"]["forks"] == "watch"
    assert "Move `forks` from the workflow" in said


EARLIER_INPUTS = """\
tracker: linear
flaky-checks: '*e2e: all'
rules: |
  - on: failed
    act: comment(/retest)
dry-run: true
token: ${{ secrets.BOT }}
linear-api-key: ${{ secrets.OUR_KEY }}
"""


@pytest.mark.parametrize("file", [None, "tracker: github"])
def test_writing_afresh_loses_no_input_of_the_watch(desk, file):
    old = OLD_STARTER.replace("OWNER", "octo-org").replace("blocked-after: 4h", "blocked-after: 12h")
    desk.write(WORKFLOW, old + textwrap.indent(EARLIER_INPUTS, " " * 10))
    before = {name: value.strip() for name, value in desk.job["steps"][0]["with"].items()}
    if file:
        desk.write(SETTINGS_FILE, file)
    desk.stage.cli("init", "--force")
    assert {name: value.strip() for name, value in desk.job["steps"][0]["with"].items()} == before | {
        "error-level": ANY
    }
    assert desk.doctor().json["ok"]


def test_writing_afresh_names_the_inputs_of_other_jobs_that_are_gone(desk):
    desk.init("--fix")
    desk.edit("# check-command: npm test", "check-command: npm test")
    assert "also set `check-command`." in " ".join(desk.init("--force").out.split())


def test_a_dry_run_that_is_saved_as_the_workflow_keeps_its_flags(desk):
    desk.write(WORKFLOW, desk.init("--dry-run", "--comments=false", "--forks", "--tracker=linear").out)
    inputs = desk.job["steps"][0]["with"]
    assert (inputs["comments"], inputs["forks"], inputs["tracker"]) == ("false", "watch", "linear")
    assert desk.findings() == []


def test_a_dry_run_writes_neither_file(desk):
    assert "forks: watch" in desk.init("--dry-run", "--forks", "--json").json["settings"]
    assert "\nforks: watch\n" in desk.init("--dry-run", "--forks").err
    assert not (desk.root / ".github").exists()


@pytest.mark.parametrize(
    ("settings", "always", "with_the_label"),
    [
        ("tracker: linear", "reruns says", "mentions marks"),
        ("tracker: linear\nnotify-for: all\nfix: ci", "reruns says mentions marks", "commits"),
        ("auto-rerun: off\nnotify-on: none", "says", ""),
        ("pull-requests: requested", "", "reruns says mentions"),
    ],
)
def test_it_ends_with_what_needs_the_label_and_the_next_command(desk, settings, always, with_the_label):
    desk.write(SETTINGS_FILE, settings)
    said = " ".join(desk.init().out.split())
    for opening, verbs in (("On every pull request", always), ("Only with the label `steward`", with_the_label)):
        sentence = said.partition(opening)[2].partition(". ")[0]
        assert re.findall(r"reruns|says|mentions|marks|commits", sentence) == verbs.split()
    assert "Run `pr-steward doctor`" in said.rpartition("Commit")[2]


def test_the_workflow_commits_a_finished_task_file_although_the_branch_has_moved(desk, tmp_path):
    desk.init("--tracker", "files")
    step = desk.job["steps"][-1]
    script = f"""
        git init --quiet --bare --initial-branch main origin && git clone --quiet origin job && cd job
        mkdir -p "$TASKS" && echo open > "$TASKS/T-1.md" && git add . && git commit -qm first && git push -q
        git commit -qm later --allow-empty && git push -q && git reset -q --hard HEAD~
        echo done > "$TASKS/T-1.md" && touch stray
        ({step["run"]}) && ({step["run"]})
        git -C ../origin log --format=%s --name-only
    """
    names = {f"GIT_{who}_{what}": "test" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")}
    environ = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), **names, **step["env"]}
    done = subprocess.run(["bash", "-ec", script], cwd=tmp_path, env=environ, capture_output=True, text=True)
    task = f"{step['env']['TASKS']}/T-1.md"
    assert done.stdout.endswith(f"Mark finished tasks as done\n\n{task}\nlater\nfirst\n\n{task}\n"), done.stderr


@pytest.mark.parametrize("private", [True, False])
def test_github_says_whether_to_count_minutes(desk, private):
    desk.go_online()
    desk.stage.private = private
    assert ("Estimate:" in desk.init().out) == private


def test_an_unreachable_github_is_asked_once_and_the_minutes_are_told(desk):
    desk.go_online()
    desk.stage.when("", Fault.DROPPED_BEFORE, times=9)
    result = desk.init()
    assert (len(result.requests), "Estimate:" in result.out) == (1, True)


def test_a_trial_can_only_read_and_ends_when_the_workflow_is_written_afresh(desk):
    desk.init("--trial", "--fix", "--open-issues")
    assert (set(desk.job["permissions"].values()), list(desk.workflow["jobs"])) == ({"read"}, ["steward"])
    assert (desk.job["steps"][0]["with"]["dry-run"], desk.findings()) == ("true", [])
    desk.init("--force")
    assert ("dry-run" in desk.job["steps"][0]["with"], desk.job["permissions"]["actions"]) == (False, "write")


@pytest.mark.parametrize(
    ("settings", "heard"),
    [
        ("", ["Main", "Nightly"]),
        ("watch-branches: release/*", ["Main", "Nightly", "Ship"]),
        ("watch-branches: none", []),
    ],
)
def test_it_listens_to_the_workflows_of_watched_branches(desk, settings, heard):
    desk.write(SETTINGS_FILE, settings)
    triggers = {
        "CI": "pull_request",
        "Main": "{push: {branches: [main]}}",
        "Nightly": "{schedule: [{cron: '1 1 * * *'}]}",
        "Ship": "{push: {branches: ['release/*']}}",
        "Tag": "{push: {tags: ['v*']}}",
    }
    for name, on in triggers.items():
        desk.write(f".github/workflows/{name}.yml", workflow_of(name, on, CHECKOUT, "run: make"))
    desk.init()
    assert desk.workflow["on"]["workflow_run"]["workflows"] == ["CI", *heard]


def test_writing_afresh_moves_a_versions_tag_to_this_version(desk):
    desk.init("--uses", "octo-org/pr-steward@v0.2.0")
    assert desk.stage.cli("init", "--force", "--json").json["uses"] == f"octo-org/pr-steward@v{__version__}"
