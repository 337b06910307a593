"""The prompts, on a real pseudo-terminal."""

import contextlib
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from pr_steward.commands import cli
from pr_steward.commands.support.process import Process
from pr_steward.github.client import Timer
from tests.sandbox.loopback import serving
from tests.support.clones import Desk

pty = pytest.importorskip("pty")

LINK = ("link", "1", "--issue", "#12", "--ticket", "ENG-34")
END_OF_INPUT = "\x04"


def on_a_terminal(run, typed):
    """Gives what `run` returned, and the screen. Input ends after the lines typed, so no prompt can hang."""
    ours, theirs = pty.openpty()

    def screen():
        seen = b""
        with contextlib.suppress(OSError):
            while chunk := os.read(ours, 65536):
                seen += chunk
        return seen.decode().replace("\r\n", "\n")

    os.write(ours, ("".join(f"{line}\n" for line in typed) + END_OF_INPUT * 3).encode())
    with ThreadPoolExecutor(1) as pool:
        reading = pool.submit(screen)
        with os.fdopen(theirs, encoding="utf-8") as keys, os.fdopen(os.dup(theirs), "w", encoding="utf-8") as out:
            result = run(keys, out)
    os.close(ours)
    return result, reading.result()


def session(stage, words, *typed, **environ):
    def run(keys, out):
        timer = Timer(stage.clock.sleep, stage.clock.elapsed)
        return cli.main(words, Process(stage.environ | environ, stdout=out, stderr=out, timer=timer, stdin=keys))

    return on_a_terminal(run, typed)


@pytest.fixture
def opened(monkeypatch):
    urls = []
    monkeypatch.setattr("webbrowser.open", urls.append)
    return urls


@pytest.mark.parametrize(
    ("typed", "effects"),
    [(["", "maybe", "Y"], ["edit #1"]), (["c"], ["edit #1"]), (["reject"], []), (["n"], []), ([], [])],
)
def test_only_a_clear_yes_writes(stage, typed, effects):
    stage.go_local()
    stage.open_pull()
    code, screen = session(stage, LINK, *typed)
    assert (code, "#### Issues" in screen, "--confirm" in screen, stage.take_effects()) == (0, True, False, effects)


@pytest.mark.parametrize(
    ("editor", "body", "said"),
    [
        (
            "printf '#### Issues\\n- #12\\n- ENG-34\\n\\n## Später' >",
            "#### Issues\n- #12\n- ENG-34\n\n## Später",
            "Später",
        ),
        ("echo gone >", "#### Issues\n\n- #12\n- ENG-34", "Your edit is not in the preview. It needs one Issues block"),
        ("exit 4;", "#### Issues\n\n- #12\n- ENG-34", "exit code 4"),
    ],
)
def test_an_edit_is_previewed_again_before_it_is_written(stage, editor, body, said):
    stage.go_local()
    pull = stage.open_pull()
    _, screen = session(stage, LINK, "e", "y", EDITOR=editor)
    assert (screen.count("Preview."), said in screen, pull.body, stage.take_effects()) == (2, True, body, ["edit #1"])


@pytest.mark.parametrize(
    ("typed", "code", "ahead", "stashes"),
    [(["commit", "Add the `$new` file", "n"], 0, "2", 0), (["s", "stash", "n"], 0, "1", 1), (["stop"], 1, "1", 0)],
)
def test_uncommitted_changes_are_committed_stashed_or_left(desk, stage, typed, code, ahead, stashes):
    (desk.path / "new.py").touch()
    assert session(stage, ["create"], *typed)[0] == code
    assert (desk.git("rev-list", "--count", "main.."), len(desk.git("stash", "list").splitlines())) == (ahead, stashes)
    assert desk.pushed() is None


@pytest.mark.parametrize(
    ("draft", "flags", "typed", "effects", "pages"),
    [
        (False, [], ["view"], [], ["1"]),
        (False, [], ["update", "y"], [], []),
        (True, ["--no-web"], ["update", "y"], ["edit #1"], []),
        (False, [], ["recreate", "y"], ["close #1", "open #2"], ["2"]),
    ],
)
def test_an_open_pull_request_is_viewed_updated_or_recreated(desk, stage, opened, draft, flags, typed, effects, pages):
    desk.open_pull(draft=draft)
    session(stage, ["create", *flags], *typed, DISPLAY=":0")
    assert (stage.take_effects(), [url[-1] for url in opened]) == (effects, pages)


def test_quick_asks_about_the_base_merges_it_and_opens_no_browser(desk, stage, opened):
    desk.land_on_main("Add a guide", {"guide.md": "Hi"})
    desk.git("push", "origin", "main:develop")
    stage.add_branch("develop")
    code, _ = session(stage, ["create", "--quick", "--no-wait"], "n", "develop", "y", DISPLAY=":0")
    assert (code, stage.pulls[1].base.name, opened, stage.take_effects()) == (0, "develop", [], ["open #1"])
    assert desk.git("show", f"{desk.pushed()}:guide.md") == "Hi"


def test_a_whole_process_edits_the_title_confirms_and_opens_the_browser(bare_stage, built):
    desk = Desk(bare_stage, built)
    (browser := bare_stage.folder / "browser").write_text('#!/bin/sh\necho "$1" > "$0.opened"\n')
    browser.chmod(0o755)
    with serving(bare_stage.gateway) as url:
        environ = bare_stage.environ | {"GITHUB_API_URL": url, "BROWSER": str(browser), "PYTHONUTF8": "1"}
        environ["EDITOR"] = "printf 'Größer: $x\\n\\nWhy `so`\\n' >"

        def run(keys, out):
            command = [sys.executable, "-m", "pr_steward", "create"]
            return subprocess.run(
                command, cwd=desk.path, env=environ, stdin=keys, stdout=out, stderr=out, timeout=60
            ).returncode

        code, screen = on_a_terminal(run, ["edit", "confirm"])
    pull = bare_stage.pulls[1]
    assert (code, pull.title, pull.body, bare_stage.take_effects()) == (0, "Größer: $x", "Why `so`", ["open #1"])
    assert screen.splitlines()[-1].endswith(Path(f"{browser}.opened").read_text().strip())
