import os
import re
import shlex
import subprocess

import pytest

from pr_steward.commands import cli


@pytest.mark.parametrize(
    "target",
    [
        "1",
        "#1",
        "Octo-Org/widgets#1",
        "https://github.com/octo-org/widgets/pull/1",
        "https://github.test/octo-org/widgets/pull/1/files?w=1#r2",
    ],
)
def test_every_form_of_a_pull_request(stage, target):
    stage.open_pull()
    assert stage.cli("watch", "--any-author", target, "--once", "--json").pull()["number"] == 1


@pytest.mark.parametrize(
    "remote",
    [
        "git@github.com:octo-org/widgets.git",
        "https://x:y@github.com/octo-org/widgets/",
        "ssh://git@github.com:22/octo-org/widgets",
    ],
)
def test_the_repository_comes_from_the_git_remote(stage, monkeypatch, remote):
    monkeypatch.chdir(stage.folder)
    subprocess.run(f"git init -q && git remote add origin {remote}", shell=True, check=True)
    assert stage.sweep(GITHUB_REPOSITORY="", PATH=os.environ["PATH"]).json["repository"] == "octo-org/widgets"


@pytest.mark.parametrize(
    ("remote", "server", "hosts"),
    [
        ("https://ghes.test/octo-org/widgets", "", ("ghes.test", "github.test")),
        ("git@gitlab.com:octo-org/widgets.git", "", ("gitlab.com", "github.test")),
        ("git@github.com:octo-org/widgets.git", "https://ghes.test", ("github.com", "ghes.test")),
    ],
)
def test_a_clone_from_another_host_is_refused_before_the_token_is_sent(stage, monkeypatch, remote, server, hosts):
    monkeypatch.chdir(stage.folder)
    subprocess.run(f"git init -q && git remote add origin {remote}", shell=True, check=True)
    result = stage.sweep(GITHUB_REPOSITORY="", GITHUB_SERVER_URL=server, PATH=os.environ["PATH"])
    assert (result.code, result.requests) == (2, [])
    assert "remote is on {}, but the API is that of {}.".format(*hosts) in result.err


def test_an_alias_of_ssh_stands_for_its_host(stage, monkeypatch):
    monkeypatch.chdir(stage.folder)
    subprocess.run("git init -q && git remote add origin git@work:octo-org/widgets", shell=True, check=True)
    (ssh := stage.folder / "ssh").write_text("#!/bin/sh\necho hostname github.com\n")
    ssh.chmod(0o755)
    result = stage.sweep(GITHUB_REPOSITORY="", PATH=f"{stage.folder}:{os.environ['PATH']}")
    assert result.json["repository"] == "octo-org/widgets"


def test_the_token_comes_from_gh_when_no_variable_has_one(stage):
    (gh := stage.folder / "gh").write_text(f"#!/bin/sh\necho {stage.environ['GITHUB_TOKEN']}\n")
    gh.chmod(0o755)
    assert stage.sweep(GITHUB_TOKEN="").code == 0


@pytest.mark.parametrize(
    ("words", "environ", "said"),
    [
        ([], {}, "required: COMMAND"),
        (["swep"], {}, "Did you mean 'sweep'?"),
        (["sweep", "--flaky-check", "x"], {}, "Did you mean '--flaky-checks'?"),
        (["sweep", "--forks", "wach"], {}, "--forks: 'wach' is not a valid value. Did you mean 'watch'?"),
        (["sweep"], {"STEWARD_LOOKBACK": "3"}, "input lookback (STEWARD_LOOKBACK): '3' is not a duration"),
        (["sweep"], {"STEWARD_FLAKY_CHECK": "x"}, "Did you mean STEWARD_FLAKY_CHECKS?"),
        (["sweep"], {"GITHUB_TOKEN": ""}, "no token"),
        (["sweep"], {"GITHUB_TOKEN": "two words"}, "Copy it again"),
        (["sweep"], {"GITHUB_REPOSITORY": ""}, "Pass --repo"),
        (["sweep"], {"GITHUB_API_URL": "api.github.com"}, "GITHUB_API_URL is not a URL"),
        (["sweep"], {"GITHUB_API_URL": "http://127.0.0.1:99999"}, "GITHUB_API_URL is not a URL"),
        (["sweep", "--slack-webhook-url", "x"], {}, "Set STEWARD_SLACK_WEBHOOK_URL instead"),
        (["sweep"], {"STEWARD_WEBHOOK_URL": "hooks.test/s3cret"}, "(STEWARD_WEBHOOK_URL): not a URL. It must"),
        (["watch", "1", "--interval=off"], {}, "must be a time to wait"),
        (["sweep", "--repo", "../etc"], {}, "is not a repository"),
        (["watch", "0", "--once"], {}, "is not a pull request"),
        (["watch", "a/b#1", "--once", "--repo", "c/d"], {}, "different repositories"),
        (["watch", "https://ghes.test/a/b/pull/1", "--once"], {}, "Set GITHUB_SERVER_URL"),
        (["watch", "https://github.com/a/b/pull/1"], {"GITHUB_SERVER_URL": "https://ghes.test"}, "is on github.com"),
    ],
)
def test_bad_usage_is_exit_2_before_any_request(stage, words, environ, said):
    result = stage.cli(*words, **environ)
    assert (result.code, result.requests) == (2, [])
    assert said in result.err


def test_json_is_one_document_with_the_decisions_and_actions(stage):
    pull, run = stage.flaky_failure()
    document = stage.sweep().json
    assert {key: document[key] for key in ("repository", "dry_run", "error", "writes")} == {
        "repository": "octo-org/widgets",
        "dry_run": False,
        "error": None,
        "writes": 3,
    }
    (report,) = document["pull_requests"]
    (action,) = report["actions"]
    assert (report["head"], action["id"], action["outcome"]) == (pull.head.sha, "rerun.start", "done")
    assert action["effect"] == {"kind": "rerun", "run_id": run.id, "run_attempt": 1}
    assert stage.take_effects() == ["rerun CI"]


def test_the_demo_tells_three_stories_in_a_hundred_lines(bare_stage):
    result = bare_stage.cli("demo")
    assert (result.code, result.err) == (0, "")
    assert len(result.out.splitlines()) <= 100
    for said in ("ECONNRESET", "[rerun.start]", "New:", "Also failing on main", "Flaky", "Status: merged"):
        assert said in result.out


def test_the_whole_demo_plays_through_the_real_engine(bare_stage):
    result = bare_stage.cli("demo", "--all")
    assert (result.code, result.err) == (0, "")
    for decision in (
        "checks.passed",
        "rerun.start",
        "rerun.waiting",
        "rerun.spent",
        "merge.conflict",
        "rule.comment",
        "base.fixed",
    ):
        assert f"[{decision}]" in result.out
    assert "Status: merged" in result.out
    assert "| CI / e2e | 2 | 1 |" in result.out.rpartition("### Flakiest checks")[2]


@pytest.mark.parametrize("command", cli._COMMANDS)
def test_help_ends_with_examples_that_parse(command, capsys):
    with pytest.raises(SystemExit):
        cli.parse([*command.split(), "--help"])
    examples = re.findall(r"pr-steward (\w[^|&<>\n]*)", capsys.readouterr().out.partition("examples:")[2])
    assert {cli.parse(shlex.split(example.partition(" # ")[0])).command for example in examples} >= {command}


@pytest.mark.parametrize("command", ["", *cli._COMMANDS])
def test_help_fits_a_screen_of_45_lines(command, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    with pytest.raises(SystemExit):
        cli.parse([*command.split(), "--help"])
    assert sum(len(line) // 81 + 1 for line in capsys.readouterr().out.splitlines()) <= 45


def test_a_misspelt_flag_is_refused_without_its_value(bare_stage):
    result = bare_stage.cli("watch", "--Flaky_Checks=a b")
    assert (result.code, "Did you mean '--flaky-checks'?" in result.err, "a b" in result.err) == (2, True, False)
