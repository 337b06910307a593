import contextlib
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pr_steward.domain.errors import BadInput
from pr_steward.settings.patterns import Pattern
from pr_steward.settings.sources import SettingsFile, read_overrides, resolve
from pr_steward.settings.table import SETTINGS, Settings

CLEAN = "flaky-checks:\n  - e2e*\n  - test (linux, 3.10)\nmissing-after: 10m\nlookback: off\nforks: watch\n"


def from_file(text):
    return resolve({}, SettingsFile("pr-steward.yml", text))


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "---\n# ours\n" + CLEAN.replace("  ", "\t") + "...\n",
        CLEAN + "---\n",
        "Flaky_Checks: e2e*, test (linux, 3.10)\nmissingAfter: 10 min\nLOOKBACK: Off\nForks: Watch",
        "flaky checks: [e2e*, test (linux, 3.10)]\nmissing-after: 600 seconds\nlookback: false\nforks: 'watch'\nstate:",
        "flaky-checks: |\n  e2e*\n\n  # slow\n  test (linux, 3.10)\nlookback: never\n<<: {forks: watch, lookback: 1d}",
        '{\n\t"flaky-checks": ["e2e*", "test (linux, 3.10)"],\n\t"lookback": false, "forks": "watch", "state": null}',
    ],
)
def test_a_file_as_people_write_it(text):
    settings = from_file(text)
    assert [pattern.text for pattern in settings.flaky_checks] == ["e2e*", "test (linux, 3.10)"]
    assert (settings.missing_after, settings.lookback, settings.forks) == (timedelta(minutes=10), None, "watch")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_editors_save_it(stage, encoding):
    stage.configure("flaky-checks: [intégration]".encode(encoding))
    stage.open_pull().ci({"Intégration": "failure"})
    assert stage.sweep("--dry-run").ids() == ["rerun.start"]


@pytest.mark.parametrize("text", ["", "\n", "# nothing yet\n", "---\n", "{}"])
def test_an_empty_file_means_the_defaults(text):
    assert from_file(text) == Settings()


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("a, b", ["a", "b"]),
        ("a\nb,c,\n", ["a", "b", "c"]),
        ("- a\n- b, c", ["a", "b, c"]),
        ("- *a\n- b", ["*a", "b"]),
        ('["a, b", "c"]', ["a, b", "c"]),
        ("[*a*, b]", ["*a*", "b"]),
        ("[linux] build, 'x, y'", ["[linux] build", "x, y"]),
        ("/a{1,2}/, ci/prow/*, /b/", ["/a{1,2}/", "ci/prow/*", "/b/"]),
        ("test (*, build (a, b)", ["test (*", "build (a, b)"]),
    ],
)
def test_lists_in_an_input(typed, expected):
    patterns = read_overrides({}, {"STEWARD_FLAKY_CHECKS": typed})["flaky_checks"]
    assert [pattern.text for pattern in patterns] == expected


@pytest.mark.parametrize(
    ("typed", "seconds"), [("90s", 90), ("1h30m", 5400), ("1.5 Hours", 5400), ("3d", 259_200), ("0", 0)]
)
def test_durations(typed, seconds):
    assert from_file(f"lookback: {typed}").lookback == timedelta(seconds=seconds)


@pytest.mark.parametrize(
    ("pattern", "name", "matches"),
    [
        ("E2E*", "e2e (linux)", True),
        ("e2e", "pre-e2e", False),
        ("e2e", "e2e-slow", False),
        ("test [linux]", "test [linux]", True),
        ("shard-[12]", "shard-2", True),
        ("/e2e|smoke/", "nightly SMOKE tests", True),
    ],
)
def test_patterns(pattern, name, matches):
    assert Pattern(pattern).matches(name) == matches


def test_the_strongest_source_wins_and_an_empty_input_is_unset():
    environ = {"STEWARD_WATCH_LABEL": "env", "STEWARD_MAX_RETRIES": "5", "STEWARD_FORKS": " ", "STEWARD_MINE": "x"}
    file = SettingsFile("f", "watch-label: file\nmax-retries: 9\nforks: watch")
    settings = resolve(read_overrides({"watch-label": "flag"}, environ), file)
    assert (settings.watch_label, settings.max_retries, settings.forks) == ("flag", 5, "watch")


BOMB = "a: &a [x, x]\n" + "".join(f"{'a' * n}: &{'a' * n} [{f'''*{'a' * (n - 1)}, ''' * 9}]\n" for n in range(2, 12))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("forks: skip\nflakey-checks: x", "line 2: unknown setting 'flakey-checks'. Did you mean 'flaky-checks'?"),
        ("\nforks: wacth", "line 2, forks: 'wacth' is not a valid value. Did you mean 'watch'?"),
        ("forks: skip\nForks: watch", "line 2: 'forks' is given twice"),
        ("missing-after: 10", "Did you mean '10m'?"),
        ("missing-after: -5m", "is not a duration"),
        ("lookback: 999999999w", "more than ten years"),
        ("max-retries: 0", "not a whole number of 1 or more"),
        ("max-diff-lines: 1.500", "not a whole number"),
        ("any-author: [yes]", "expected a single value"),
        ("flaky-checks:\n  - ok\n  - /(/", "line 3, flaky-checks: '/(/' is not a valid regular expression"),
        ("flaky-checks: [/a,b/]", "a comma ended the regular expression"),
        ("flaky-checks: *e2e", "Put quotes around '*e2e'"),
        ("flaky-checks: !e2e", "leading ! as a tag"),
        ("forks: [skip\n", "not valid YAML"),
        ('forks: "\\U99999999"', "not valid YAML"),
        ("disclosure: off", "cannot be switched on or off"),
        ("slack-webhook-url: https://x.test/s", "may not stand in a file"),
        ("linear-url: https://x.test", "may not stand in a file"),
        ("tasks-dir: ../other", "inside the repository"),
        ("templates-dir: /etc", "inside the repository"),
        ("forks:watch", "with a space after the colon"),
        ("forks: skip\n---\nforks: watch", "a second YAML document"),
        ("[" * 5000, "levels deep"),
        (BOMB, "counting aliases"),
        ("#" * 200_000, "larger than 128 KiB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_wrong_file_is_exit_2_with_place_cause_and_remedy_before_any_write(stage, text, said):
    stage.flaky_failure()
    stage.configure(text)
    result = stage.sweep()
    assert (result.code, result.writes) == (2, [])
    assert result.json["error"].startswith(".github/pr-steward.yml")
    assert said in result.json["error"]


@given(st.sampled_from(list(SETTINGS)), st.text("ab1 ,:-[]{}()/*&!'\"#|\n\t\\.m\x00é", max_size=20))
def test_any_text_gives_a_value_or_a_clear_error(name, text):
    with contextlib.suppress(BadInput):
        assert isinstance(from_file(f"{name}: {text}"), Settings)
    with contextlib.suppress(BadInput):
        assert isinstance(resolve(read_overrides({name: text}, {}), None), Settings)
