"""Which commands are direct calls, and the arguments that narrow them. real_runners.py tries them for real."""

import os
import re
import shlex
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pr_steward.domain.findings import FailedTest
from pr_steward.retry.direct_call import arguments_of, direct_call
from pr_steward.retry.quarantine import is_touched
from pr_steward.retry.running import CommandRun

ENVIRON = {"PATH": os.environ["PATH"], "FLAGS": "-q -x"}
TITLES = st.text("ab >›|$^()[]\\.*'\"-", min_size=1, max_size=8).map(lambda title: f"t{title}t")  # noqa: RUF001


def call_of(script):
    return direct_call(arguments_of(script, ENVIRON), ENVIRON)


def narrowed(script, test_id):
    call = direct_call(shlex.split(script), {})
    tests = call.select([FailedTest(test_id)])
    return tests and call.narrowed_to(tests, run_with(os.devnull))


def run_with(output):
    return CommandRun(1, Path(output))


@pytest.mark.parametrize(
    ("script", "options"),
    [
        ("pytest", []),
        ("# the unit tests\npytest -q \\\n  tests # it's quick\n", ["-q", "tests"]),
        ('TZ="a b" .venv/bin/python3.12 -X dev -m pytest $FLAGS -k "a; b"', ["-q", "-x", "-k", "a; b"]),
        ("uv run --frozen --with rich pytest -q", ["-q"]),
        ("npx --no-install jest --ci", ["--ci"]),
        ("pnpm exec vitest run", []),
        ("cargo +nightly nextest run -E 'all()'", ["-E", "all()"]),
    ],
)
def test_a_direct_call(script, options):
    assert call_of(script).options == options


@pytest.mark.parametrize(
    "script",
    [
        *(f"pytest {rest}" for rest in ("&& x", "|| x", "; x", "| x", "&", "\nx", "> x", "$(x)", '"$(x)"', "`x`")),
        "pytest # it's\nx # '",
        "x\npytest",
        "! pytest",
        "bash -c pytest",
        "npm test",
        "pytest-watch",
        "coverage run -m pytest",
        "echo pytest",
    ],
)
def test_no_direct_call(script):
    assert call_of(script) is None


def test_go_is_no_direct_call_where_it_stops_without_a_sign():
    assert direct_call(["go", "test"], {"GOFLAGS": "-failfast"}) is None


@given(st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=6), max_size=4))
@settings(max_examples=50)
def test_the_words_of_a_quoted_command_are_its_arguments(words):
    assert arguments_of(shlex.join(["pytest", *words]), ENVIRON) == ["pytest", *words]


@pytest.mark.parametrize(
    ("script", "test_id", "expected"),
    [
        (
            "pytest -q a --cov src -n 2 b --splits=4",
            "a/t.py::x[1 2]",
            "pytest -q --cov src -n 2 -rfEp 'a/t.py::x[1 2]'",
        ),
        (
            "go test -race ./... -run X",
            "a.io/b.v2.TestC/d.e",
            r"go test -count=1 -v '-run=^TestC$/^d\.e$' a.io/b.v2 -race",
        ),
        ("cargo test x -- --exact", "shop a::b", "cargo test -- --format=pretty --exact a::b"),
        (
            "cargo nextest run -E x",
            "s::m a::b",
            "cargo nextest run --status-level=pass -E '(binary_id(=s::m) & test(=a::b))'",
        ),
        ("vitest run -t x", "|ui| a.ts > b", "vitest run --reporter=verbose '--testNamePattern=^ ?(?:b)$' a.ts"),
        ("pytest", "t.py::x[ID]", ""),
        ("pytest", "t.py::x[***]", ""),
        ("pytest", "--co.py::x", ""),
        ("cargo test", "shop src/lib.rs - total", ""),
    ],
)
def test_the_narrowed_arguments_or_none_for_the_whole_command(script, test_id, expected):
    assert narrowed(script, test_id) == shlex.split(expected)


@given(st.lists(TITLES, min_size=1, max_size=3), st.sampled_from([("jest", " \u203a "), ("vitest", " > ")]))
def test_a_name_pattern_fits_that_name_and_no_longer_one(titles, runner):
    arguments = narrowed(runner[0], runner[1].join(["a.test.js", *titles]))
    pattern, name = arguments[-2].removeprefix("--testNamePattern="), " ".join(titles)
    assert re.search(pattern, name) and not re.search(pattern, f"{name} 2") and not re.search(pattern, f"2 {name}")


@pytest.mark.parametrize(
    ("script", "test_id", "passed", "not_passed"),
    [
        ("go test", "a.io/b.TestC", "--- PASS: TestC (0.00s)", "--- SKIP: TestC (0.00s)\nok \ta.io/b"),
        ("jest", "a.js \u203a b \u203a c", "    ✓ c (2 ms)", "    ○ skipped c"),
        ("vitest", "a.js > b > c", " \x1b[32m✓\x1b[39m a.js > b > c 1ms", " ✓ a.js > b > c too 1ms"),
        ("cargo test", "shop a::b", "test a::b ... ok", "test a::b ... ignored"),
        ("cargo nextest run", "shop a::b", "  PASS [   0.004s] (1/1) shop a::b", "  SKIP [   0.004s] (1/1) shop a::b"),
    ],
)
def test_only_a_line_that_names_the_test_shows_a_pass(tmp_path, script, test_id, passed, not_passed):
    call = direct_call(script.split(), {})
    for output in (passed, not_passed):
        (tmp_path / "log").write_text(f"{output}\n", "utf-8")
        assert call.shows_passes(run_with(tmp_path / "log"), call.select([FailedTest(test_id)])) == (output == passed)


@pytest.mark.parametrize(
    ("paths", "changed", "touched"),
    [(["lib.rs"], "src/lib.rs", True), (["lib.rs"], "more.rs", True), (["lib.rs"], "x.rs", False), ([], "x.rs", True)],
)
def test_a_rust_tests_file_is_one_that_its_error_names_or_that_defines_it(tmp_path, paths, changed, touched):
    (tmp_path / "more.rs").write_text("#[test]\nfn total() {}\n")
    (tmp_path / "x.rs").write_text("#[test]\nfn total_again() {}\n")
    runner = direct_call(["cargo", "test"], {}).runner
    assert is_touched(FailedTest("more total", paths=tuple(paths)), runner, [changed], tmp_path) == touched
