from datetime import timedelta

import pytest

from pr_steward.domain.errors import BadInput
from pr_steward.domain.pulls import MARKER
from pr_steward.settings.sources import SettingsFile, read_overrides, resolve


def from_input(text):
    return read_overrides({}, {"STEWARD_RULES": text})["rules"]


def from_file(text):
    return resolve({}, SettingsFile("pr-steward.yml", text)).rules


@pytest.mark.parametrize(
    "text",
    [
        "- on: stale-pending\n  act: comment(/retest)   # or rerun (see the docs)\n  after: 5m\n  max-per-head: 2",
        "On: Stale_Pending\nAct: Comment( /retest )\nAfter: 5 min\nmaxPerHead: '2'",
        "rules:\n- on: stale pending\n  act: comment\n  body: /retest # why\n  after: 300s\n  max_per_head: 2",
        "[{on: [stale-pending], act: comment('/retest'), after: 5m, max-per-head: 2}]",
        '{"on":"stale-pending","act":"comment(/retest)","after":"5m","maxPerHead":2,"labels":null}',
    ],
)
def test_a_rule_as_people_write_it(text):
    indented = "".join(f"  {line}\r\n" for line in text.splitlines())
    for (rule,) in (from_input(text), from_file(f"\ufeffrules:\r\n{indented}"), from_file(f"rules: |\n{indented}")):
        assert (rule.trigger, rule.body, rule.max_per_head) == ("stale-pending", "/retest", 2)
        assert rule.after == timedelta(minutes=5)


@pytest.mark.parametrize(
    "body",
    [
        "/test (linux) #2",
        "note: see #12",
        "@dependabot rebase",
        "[ci skip]",
        "a :) b",
        "#42",
        "**now**",
        "yes",
        "é 🙂 \\n",
    ],
)
def test_a_bare_body_is_kept_whole(body):
    for written in (f"act: comment({body})", f"act: comment({body})  # why", f"act: comment\n    body: {body}"):
        assert from_file(f"rules:\n  - on: failed\n    {written}\n")[0].body == body


@pytest.mark.parametrize(
    ("written", "body"),
    [
        ("|\n  /a\n  body: @x #1\n  act: comment(y)\n", "/a\nbody: @x #1\nact: comment(y)\n"),
        ('"a # b\\n\\ud83d\\ude42"', "a # b\n🙂"),
        ("' /padded '", " /padded "),
    ],
)
def test_a_quoted_or_block_body_is_exact(written, body):
    assert from_input(f"on: failed\nact: comment\nbody: {written}")[0].body == body


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        ("{on: faild, act: rerun}", "'faild' is not a valid value. Did you mean 'failed'?"),
        ("{on: failed, act: retry}", "Did you mean 'rerun'?"),
        ("{on: failed, action: rerun}", "unknown key 'action'. Did you mean 'act'?"),
        ("{act: rerun}", "'on' is missing"),
        ("{on: failed}", "'act' is missing"),
        ("{on: missing, act: rerun}", "'rerun' cannot work with 'on: missing'"),
        ("{on: [failed, conflict], act: rerun}", "'rerun' cannot work with 'on: conflict'"),
        ("{on: behind, match: x, act: comment(y)}", "'match' has nothing to look at"),
        ("{on: missing, summary: x, act: comment(y)}", "'summary' has nothing to look at"),
        ("{on: failed, act: rerun, match: }", "'match' is empty"),
        ("{on: failed, act: comment}", "has no text"),
        ("{on: failed, act: comment()}", "has no text"),
        ("{on: failed, act: comment(x), body: y}", "given twice"),
        ("{on: failed, act: rerun, body: y}", "a rerun posts no 'body'"),
        ("{on: failed, act: comment(x}", "closing bracket"),
        ("{on: failed, act: rerun, summary: /(/}", "not a valid regular expression"),
        ("{on: failed, act: rerun, after: off}", "cannot be off"),
        ("{on: failed, act: rerun, max-per-head: many}", "not a whole number"),
        (f"{{on: failed, act: comment, body: '{MARKER}'}}", "marker"),
        ("just words", "expected 'key: value'"),
    ],
)
def test_a_wrong_rule_is_refused_with_its_position(rule, said):
    with pytest.raises(BadInput) as refusal:
        from_file(f"rules:\n- {{on: failed, act: rerun}}\n- {rule}")
    assert str(refusal.value).startswith("pr-steward.yml, line 3, rules, rule 2: ")
    assert said in str(refusal.value)
