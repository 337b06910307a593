"""A user's regular expression that backtracks is named in a warning, counts as no match, and stops nothing."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pr_steward.text import timed_regex
from pr_steward.text.timed_regex import TimedRegex
from tests.sandbox.ci import Fails

SLOW = "/^(a|aa)+$/"
TRAP = "a" * 80 + "!"
WARNING = f"The pattern '{SLOW}' is too slow"


@pytest.fixture(autouse=True)
def short_limit(monkeypatch):
    monkeypatch.setattr(timed_regex, "MAX_SECONDS", 0.02)


@pytest.mark.parametrize(
    "setting",
    [
        *(f"{name}: ['{SLOW}']" for name in ("flaky-checks", "ignore-checks", "watch-authors", "log-signatures")),
        *(f"rules: [{{on: failed, act: rerun, {key}: ['{SLOW}']}}]" for key in ("match", "labels", "authors", "base")),
    ],
)
def test_a_slow_pattern_in_any_setting_is_no_match(stage, setting):
    stage.configure(setting)
    stage.open_pull(author=TRAP, labels=[TRAP], base=stage.add_branch(TRAP)).ci({TRAP: Fails(TRAP)})
    result = stage.sweep()
    assert (result.code, result.ids(), result.err.count(WARNING)) == (0, ["check.failed"], 1)


def test_it_still_matches_on_the_other_pull_requests_of_the_sweep(stage):
    stage.configure(f"ignore-checks: ['{SLOW}']")
    stage.open_pull().ci({f"{TRAP}{number}": "failure" for number in range(20)})
    stage.open_pull().ci({"aaaa": "failure", "unit": "success"})
    result = stage.sweep()
    assert (result.code, result.ids(2), result.err.count(WARNING)) == (0, ["checks.passed"], 1)


def test_a_signature_reads_on_past_a_slow_line(stage):
    (log := stage.folder / "job.log").write_text(f"{TRAP}\naaaa\n")
    result = stage.cli("triage", log, "--json", "--log-signatures", SLOW)
    assert (result.json["class"], result.json["cause"], WARNING in result.err) == ("infra", "aaaa", True)


def test_a_signature_gives_up_on_a_log_full_of_slow_lines():
    lines = ["aa", *(f"{TRAP}{number}" for number in range(timed_regex.MAX_SLOW_LINES)), "aa"]
    assert TimedRegex(SLOW.strip("/"), "").matching(lines) == {len(lines) - 1}


@pytest.mark.parametrize("source", ["(a{9999}){9999}", "a{99999999}", "(" * 40 + "a" + ")+" * 40])
def test_a_pattern_that_would_exhaust_memory_while_compiling_is_refused(source):
    with pytest.raises(re.error, match="repeats"):
        TimedRegex(source, "")


def test_repeats_side_by_side_add_up():
    assert TimedRegex(r"(\d){40} (\d){40} (\d){40}", "").search(" ".join(["1" * 40] * 3))


PIECES = [
    *"abeB.^$|*+?()[]-{},12 ",
    r"\d",
    r"\b",
    r"\{",
    r"\\",
    "(?:",
    "(?!",
    "{2}",
    "{1,}",
]


@pytest.mark.filterwarnings("ignore::FutureWarning")
@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join), st.text("abe{}[]12 \\", max_size=6))
def test_a_pattern_means_what_it_means_to_re(source, text):
    try:
        expected = re.search(source, text, re.IGNORECASE) is not None
    except re.error:
        with pytest.raises(re.error):
            TimedRegex(source, "")
    else:
        assert TimedRegex(source, "", re.IGNORECASE).search(text) is expected
