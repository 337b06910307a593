"""Input past a stated limit is refused, with the limit in the message."""

import base64
import json
import zlib
from pathlib import Path

import pytest

from pr_steward.domain.state import State
from pr_steward.stores import codec
from tests.support.issues import issue

DEEP = "[" * 100_000


def aliases(first, levels, wrap):
    return "\n".join([f"a0: &a0 {first}", *(f"a{n + 1}: &a{n + 1} {wrap(f'*a{n}')}" for n in range(levels))])


SETTINGS = {
    "size": ("#" * 131_073, "larger than 128 KiB"),
    "nesting": ("rules: " + "[" * 13, "more than 12 levels"),
    "many aliases": (aliases("x", 9, lambda alias: f"[{', '.join([alias] * 9)}]"), "more than 20000 values"),
    "long aliases": (f"flaky-checks: [&a {'x' * 9000}{', *a' * 99}]", "more than 512 KiB of text"),
    "deep aliases": (aliases("x", 13, "[{}]".format), "more than 12 levels"),
    "YAML in YAML": ("".join(f"{' ' * n}rules: |\n" for n in range(4)), "unknown key 'rules'"),
    "rules": ("rules: [" + "x," * 101 + "]", "more than 100 rules"),
    "a rule's comment": (f"rules: [{{on: failed, act: comment({'x' * 2001})}}]", "longer than 2000"),
    "signatures": ("log-signatures: [" + "x," * 101 + "]", "more than 100 signatures"),
    "a signature": ("log-signatures: " + "x" * 501, "longer than 500"),
}


@pytest.mark.parametrize("case", SETTINGS)
def test_settings(stage, case):
    text, limit = SETTINGS[case]
    stage.configure(text)
    result = stage.cli("sweep")
    assert (result.code, result.writes) == (2, [])
    assert limit in result.err


@pytest.mark.parametrize(
    ("text", "limit"), [("x" * 131_073, "larger than 128 KiB"), ("{{" + "(" * 5000, "nested too deeply")], ids=len
)
def test_templates(stage, text, limit):
    stage.files["wording/reply.md.j2"] = text.encode()
    assert limit in stage.cli("sweep", "--templates-dir", "wording").err


TOO_MANY_COMMENTS = json.dumps(issue(*["ada: Hi."] * 1001))
# A number stands for a file of that many bytes.
FILES = {
    "rules": ("sweep --rules FILE", "#" * 131_073, "larger than 128 KiB"),
    "issue": ("direction --input FILE", (4 << 20) + 1, "larger than 4 MiB"),
    "deep issue": ("direction --input FILE", DEEP, "nested too deeply"),
    "comments": ("direction --input FILE", TOO_MANY_COMMENTS, "<= 1000"),
    "proposal": ("apply 1 FILE", 20_000_001, "larger than 20 MB"),
    "deep proposal": ("apply 1 FILE", '{"x":' + DEEP, "is not a proposal"),
    "body": ("describe 1 --body-file FILE", "x" * 65_537, "65,536 characters"),
    "state file": ("diagnose --state-file FILE", 200_000_001, "larger than 200 MB"),
    "deep state file": ("diagnose --state-file FILE", DEEP, "nested too deeply"),
    "service's config": ("diagnose --state-file none --service-config FILE", "a: " + "[" * 13, "more than 12 levels"),
    "event": ("run", (32 << 20) + 1, "larger than 32 MiB"),
    "deep event": ("run", DEEP, "is unreadable"),
}


@pytest.mark.parametrize("case", FILES)
def test_files(bare_stage, case, monkeypatch):
    command, content, limit = FILES[case]
    monkeypatch.chdir(bare_stage.folder)
    with Path("FILE").open("wb") as file:
        file.truncate(content) if isinstance(content, int) else file.write(content.encode())
    result = bare_stage.cli(*command.split(), GITHUB_EVENT_PATH="FILE")
    assert (result.code, result.requests) == (2, [])
    assert limit in result.err


@pytest.mark.parametrize("text", ["{}" + " " * 4_000_000, '{"x":' + DEEP], ids=["large", "deep"])
def test_packed_state_counts_as_corrupt(text):
    envelope = json.loads(codec.encode(State()))
    packed = base64.b64encode(zlib.compress(text.encode())).decode()
    assert codec.flaw_in(json.dumps(envelope | {"packed": packed})) == "corrupt"


def test_a_local_state_file_is_rebuilt(stage):
    stage.open_pull()
    (folder := stage.folder / "state/pr-steward/api.github.test" / stage.full_name).mkdir(parents=True)
    (folder / "1.json").write_text(codec.encode(State()) + " " * 4_000_000)
    result = stage.cli("watch", 1, "--once", "--state", "file", "--dry-run")
    assert (result.code, "is damaged; rebuilding it" in result.err) == (0, True)
