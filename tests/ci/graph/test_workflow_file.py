"""Reading a workflow file, and finding the definition behind each name that GitHub shows."""

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from pr_steward.ci.graph.workflow_file import read_workflow

WORKFLOW = """
on: [push, pull_request]
jobs:
  lint: {}
  lint-docs: {name: lint (docs)}
  Test:
    needs: lint
    strategy: {matrix: {os: [ubuntu, windows], python: ["3.10", "3.13"]}}
  browsers:
    name: ${{ matrix.browser }}
    strategy: {matrix: {browser: [chrome, firefox]}}
  databases:
    name: ${{ matrix.engine }}
    strategy: {matrix: {include: [{engine: postgres}, {engine: sqlite}]}}
  shards:
    name: E2E ${{ matrix.shard }}/${{ strategy.job-total }}
    needs: [test]
    strategy: {matrix: "${{ fromJSON(needs.lint.outputs.shards) }}"}
  wheels:
    name: Build / wheels
    uses: ./.github/workflows/wheels.yml
    strategy: {matrix: {os: [mac]}}
  twin-1: {name: twin}
  twin-2: {name: twin}
"""


@pytest.mark.parametrize(
    ("name", "key", "rest"),
    [
        ("lint", "lint", ""),
        ("lint (docs)", "lint-docs", ""),
        ("Test (windows, 3.10)", "test", ""),
        ("Test", "test", ""),
        (f"Test ({'x' * 91}...", "test", ""),
        ("firefox", "browsers", ""),
        ("sqlite", "databases", ""),
        ("E2E 2/8", "shards", ""),
        ("Build / wheels (mac) / sign / notarize (a / b)", "wheels", "sign / notarize (a / b)"),
        ("Build / wheels", "wheels", ""),
        ("twin", None, None),
        ("added on the base", None, None),
    ],
)
def test_a_name_is_matched_with_its_definition(name, key, rest):
    match = read_workflow(WORKFLOW).match(name)
    assert (match and match.definition.key, match and match.rest) == (key, rest)


@pytest.mark.parametrize("saved", [WORKFLOW, f"\ufeff{WORKFLOW.lstrip()}", WORKFLOW.replace("\n", "\r\n")])
def test_needs_are_followed_through_other_jobs_in_any_letter_case(saved):
    assert read_workflow(saved).needed_by("shards") == {"test", "lint"}


def test_jobs_may_share_their_settings_by_an_anchor():
    file = read_workflow("jobs:\n  a: {}\n  b: &late {needs: a}\n  c: *late")
    assert file.needed_by("c") == {"a"}


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 11))


@pytest.mark.parametrize(
    "text",
    ["", "jobs: [", "- a list", "jobs: 3", f"{BOMB}jobs: {{a: {{}}}}", "jobs: {a: {}}\n#" + "x" * 600_000, "[" * 9000],
    ids=["empty", "broken", "a list", "no jobs", "alias bomb", "too large", "too deep"],
)
def test_a_file_that_is_not_a_workflow_cannot_be_read(text):
    assert read_workflow(text) is None


KEYS = st.sampled_from(["a", "b", "name", "needs", "steps", "run", "uses", "with", "strategy", "matrix", "runs-on"])
TEXTS = KEYS | st.sampled_from(["${{ matrix.a }}", "${{", "a / b", "a (b)", ""]) | st.text(max_size=5)
VALUES = st.recursive(
    TEXTS | st.none(), lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4)
)


@given(st.dictionaries(KEYS, VALUES, min_size=1, max_size=4), TEXTS)
def test_any_shape_of_jobs_is_read_without_an_error(jobs, name):
    file = read_workflow(yaml.safe_dump({"jobs": jobs}))
    if file and (match := file.match(name)):
        assert file.needed_by(match.definition.key) <= set(jobs)


WORDS = st.text("abc-. 1", min_size=1, max_size=40).map(str.strip).filter(bool)


@given(st.lists(WORDS, min_size=1, max_size=5))
def test_every_leg_is_found_under_the_name_that_github_gives_it(values):
    matrix = {f"axis{place}": [value] for place, value in enumerate(values)}
    file = read_workflow(yaml.safe_dump({"jobs": {"test": {"strategy": {"matrix": matrix}}, "test-all": {}}}))
    name = f"test ({', '.join(values)})"
    assert file.match(name if len(name) <= 100 else f"{name[:97]}...").definition.key == "test"
