"""Whatever a parser is given, it answers with a value or a StewardError.

Random characters seldom get past the first check, so texts are made of each format's own words, and documents are
valid ones with a part replaced. `FUZZ_EXAMPLES=5000` searches for longer.
"""

import json
import os
import re
from contextlib import suppress

import msgspec
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from pr_steward.agent.output import read_output
from pr_steward.authoring.text import closing_keywords, commit_messages, issues_block, sanitize, section, template
from pr_steward.ci.logs.classify import classify
from pr_steward.commands.support import targets
from pr_steward.diagnose.dashboard import Dashboard
from pr_steward.diagnose.render.json import record_json, summary_json
from pr_steward.diagnose.state_file.reader import max_retries_in, records_in
from pr_steward.direction.json_input import read_case
from pr_steward.direction.reader import DirectionReader
from pr_steward.domain.effects import Rerun
from pr_steward.domain.errors import StewardError
from pr_steward.domain.fixes import AnswerMark, FixItem, LoggedCommit
from pr_steward.domain.state import Entry, Outcome, State
from pr_steward.pulls.cards.references import cards_of
from pr_steward.pulls.checks.workflow_filters import excluding_filter
from pr_steward.pulls.fixes import commit_message, proposal_file, suggestions
from pr_steward.pulls.slash_commands import verb_in
from pr_steward.render.escape import Markdown
from pr_steward.render.reports import as_json
from pr_steward.settings.sources import SettingsFile, resolve
from pr_steward.settings.table import SETTINGS
from pr_steward.settings.yaml_nodes import Node
from pr_steward.setup.ci_workflows import ci_names
from pr_steward.setup.workflows import Workflows
from pr_steward.stores import codec
from pr_steward.text.encoding import decode
from pr_steward.text.sanitize import encodable
from pr_steward.trackers.base import traits_of
from tests.hostile.sinks import harm_in
from tests.support.issues import NOW, issue

searching = settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", 15)))

ODD = ["\n", "\r\n", "\r", " ", "    ", "\t", "\0", "\x1b[", "\x85", "\ufeff", "\u2028", "²", "٣", "İ", "9" * 5000]
MARKDOWN = r"` ``` ~~~ \ * _ # #### > - 1. [ ] ( ) ![ <!-- --> <b> </b> <![ <? & &#64; | === @zed /zap x :"
YAML = r"""- : [ ] { } , ' " # &a *a << ! !!str | > ? --- % \ "\ud800" "\U99999999" / * ( ) (?i) {9,1} x 1 0 off"""
RULES = "on: failed missing act: rerun comment( body: match: after: 5m 1.5h class: real pattern: regex: max-per-head:"


def made_of(*vocabularies, more=()):
    words = [*ODD, *more, *(word + gap for each in vocabularies for word in each.split() for gap in ("", " "))]
    return st.lists(st.sampled_from(words), max_size=25).map("".join)


VALUES = st.sampled_from([
    None, True, -1, 0, 1.5, 1e308, float("nan"), 10**30, "", " ", "x", "7", "\ud800", "\0", "²", [], {}, [None], [[]],
    [{}], {"x": []}, "0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59", "9999-12-31T23:59:59Z", "2026-02-30",
])  # fmt: skip


@st.composite
def damaged(draw, document):
    def change(node):
        if not isinstance(node, dict | list) or not node or draw(st.integers(0, 9)) == 9:
            return draw(VALUES)
        key = draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        copy = node.copy()
        copy[key] = change(node[key])
        return copy

    text = json.dumps(change(change(document)) if draw(st.booleans()) else change(document))
    return text[: draw(st.integers(0, len(text)))] if draw(st.integers(0, 9)) == 9 else text


def judge_issue(text):
    case, documents, _ = read_case(text, "issue", NOW)
    reader = DirectionReader(None)
    return reader.verdict(case, reader.thread(case), reader.policy(documents))


def every_setting(text):
    for setting in {setting.read: setting for setting in SETTINGS.values()}.values():
        with suppress(StewardError):
            setting.read(Node("here", text))


def settings_file(text):
    resolve({}, SettingsFile("file", text))


def read_description(text):
    filled = template.fill(text, {"summary": "x", "testing": "x"}, {}, (), {"fix"})
    return section.with_section(text, "x"), filled, commit_messages.parse(text).vague, closing_keywords.only_meant(text)


def show_state_file(text):
    board = Dashboard(source="file", max_retries=3, records=tuple(records_in(text, "file", 3)))
    return as_json([summary_json(board), *(record_json(each, [], board) for each in board.records)])


def read_workflow(text):
    return excluding_filter(text, "unit", "main", lambda: ["a.py"]), ci_names(Workflows.read({"ci.yml": text}))


ITEM = FixItem(kind="thread", id="T", comment_id="1", author="ada", text="x")
ANSWERS = {"summary": "x", "answers": [{"id": "T", "action": "apply", "reply": "x", "reason": "size"}]}
PROPOSAL = {"version": 1, "repository": "a/b", "number": 1, "head": "f", "summary": "x"}
PROPOSAL |= {"answers": [{"id": "T", "word": "1", "action": "apply"}], "patch": [{"path": "a", "base64": "eA=="}]}
RULE = {"on": ["failed"], "act": "comment", "body": "x", "match": ["a*"], "summary": "/x/", "after": "5m"}
FILE = {"rules": [RULE], "log-signatures": [{"regex": "x", "class": "real"}], "fix": ["ci"], "tasks-dir": "a"}
WORKFLOW = {"name": "CI", "on": {"pull_request": {"paths": ["*.md"]}}, "jobs": {"unit": {"steps": [{"uses": "a"}]}}}
REVIEW = {"sha": "f", "reviewedAt": "2026-03-01T12:00:00Z", "posted": True, "findings": [{"severity": "issue"}]}
RECORD = {"status": "error", "number": 1, "reviews": [REVIEW], "lastError": {"occurredAt": None}, "updatedAt": None}
ISSUE = issue("ada: Go ahead.", "eve: I'll take this.", labels=["bug"], assignees=["eve"], created_at="2026-01-01")
ENTRY = Entry(effect=Rerun(1, 1), attempt=1, nonce="n", head="f", at=NOW, outcome=Outcome.DONE)
STATE = json.loads(codec.encode(State(head="f", ledger=(ENTRY,))))
LOG = "##[error] ##[group]Run ##[endgroup] 2026-12-01T09:00:00.0Z error: FAILED a.py::t Traceback ECONNRESET token= --"
TRAILERS = ["\nSteward-Round: ", "\nSteward-Thread: ", "\nSteward-Check: ", "<!-- pr-steward:answer ", " -->", "1"]
CARDS = "fixes part of and #1 GH-2 ENG-3 task-4 a/b#5 https://github.com/a/b/issues/6 Issues"

PARSERS = {
    "values": (made_of(YAML, RULES, more=["\udcff"]), every_setting),
    "settings as text": (made_of(YAML, RULES, "rules: log-signatures: flaky-checks:"), settings_file),
    "settings": (damaged(FILE), settings_file),
    "encodings": (st.binary(), lambda content: max_retries_in(decode(content, "file"), "file")),
    "workflow": (damaged(WORKFLOW), read_workflow),
    "target": (made_of("https:// a b / # pull 7 @ : .git .."), targets.pull_request),
    "state": (damaged(STATE), lambda text: (codec.flaw_in(text), codec.decode(text, "reset"))),
    "slash command": (made_of(MARKDOWN, "/steward stop"), verb_in),
    "cards": (
        made_of(MARKDOWN, CARDS),
        lambda x: [cards_of(x, x, x, traits_of(t), "a/b") for t in ("github", "linear", "files")],
    ),
    "suggestions": (made_of(MARKDOWN, "```suggestion"), suggestions.suggestions_in),
    "trailers": (
        made_of(more=TRAILERS),
        lambda x: (commit_message.read(LoggedCommit("f", "a", f"fix(ci): {x}")), AnswerMark.ending(x)),
    ),
    "proposal": (damaged(PROPOSAL), lambda text: proposal_file.encode(proposal_file.decode(text, "file"))),
    "agent's answers": (damaged(ANSWERS), lambda text: read_output(text, [ITEM])),
    "log": (made_of(LOG), lambda text: classify([text.encode()[:40], text.encode()[40:]])),
    "issue": (damaged(ISSUE), judge_issue),
    "thread and policy": (
        made_of(MARKDOWN, "AI not accept won't fix I'll take this. ?"),
        lambda text: judge_issue(json.dumps(issue(f"ada: {text}", issue_body=text, contributing_md=text))),
    ),
    "Issues block": (
        made_of(MARKDOWN, CARDS, more=["\n#### Issues\n"]),
        lambda x: issues_block.with_block(x, "#1", "A-1"),
    ),
    "description": (
        made_of(MARKDOWN, "Testing feat: wip", more=["- [ ] ", section.START, section.END]),
        read_description,
    ),
    "service's state": (damaged({"version": 2, "prs": {"a/b#1": RECORD}}), show_state_file),
}


@pytest.mark.parametrize("name", PARSERS)
@searching
@given(data=st.data())
def test_a_value_or_a_clear_error(name, data):
    inputs, parse = PARSERS[name]
    with suppress(StewardError):
        parse(data.draw(inputs))


@searching
@given(st.text())
def test_state_survives_a_comment(text):
    state = State(head=text, ledger=(msgspec.structs.replace(ENTRY, subjects=(text, "--> @zed")),))
    line = codec.encode(state)
    assert codec.decode(line, "reset") == state
    assert not re.search("[<>@\n]", line)


@searching
@given(made_of(MARKDOWN).filter(lambda text: "/zap" not in text))
@example(r"\`@zed <b>`")
@example("`a\n` @zed <b> `")
@example("x\n\n\t<b> @zed")
def test_quoted_prose_never_comes_alive(text):
    kept = sanitize.inert(text)
    assert harm_in("markdown", kept) == harm_in("markdown", "- " + kept.replace("\n", "\n  ")) == []


@searching
@given(made_of(MARKDOWN))
@example("1. /zap")
def test_a_value_that_opens_a_line_opens_no_block(text):
    shown = Markdown().text(text)
    assert [token.type for token in MarkdownIt().parse(shown)][:1] == ["paragraph_open"] * bool(shown)
    assert not re.match(r"/zap( |$)", shown)


@searching
@given(made_of("##[error] :: \\", more=["\udcff", "\x9b", "\u202e"]))
def test_json_keeps_its_value_and_steers_nothing(text):
    assert json.loads(as_json([text])) == [encodable(text)]
    assert harm_in("log", as_json([text])) == []
