import pytest

from pr_steward.direction import limits, llm_reader
from pr_steward.direction.model import PolicyFile
from pr_steward.direction.reader import DirectionReader
from tests.support.issues import verdict

BAN = "We do not accept AI-generated contributions."
LOG = "Still here. " * 20


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    for name in ("THREAD_LENGTH", "PULLS_LENGTH", "POLICY_LENGTH"):
        monkeypatch.setattr(limits, name, 300)


def test_long_comments_crowd_out_neither_a_maintainer_nor_a_claim():
    found = verdict("ada: Won't fix.", "eve: /assign", *[f"joe: {LOG}"] * 3)
    assert [signal.id for signal in found.signals] == ["dispute", "claim", "unjudged", "unjudged"]
    assert found.notes == ("The thread is too long, so 2 of its longest comments were not read.",)


def test_a_maintainer_who_was_not_read_may_have_said_no():
    assert verdict(f"ada: {LOG * 2}").status == "ambiguous:needs-reading"


def test_comments_that_were_not_fetched_need_reading_until_an_invitation():
    assert verdict(unread_comments=3).status == "ambiguous:needs-reading"
    assert verdict("ada: PR welcome.", unread_comments=3).status == "proceed"


@pytest.mark.parametrize(("words", "status"), [("Fixes #12", "ambiguous:possible-duplicate-pr"), ("#123", "proceed")])
def test_a_description_that_was_not_read_may_close_the_issue(words, status):
    pull = {"number": 13, "author": "eve", "title": "Tidy up", "body": LOG * 2 + words}
    assert verdict(related_open_prs=[pull]).status == status


def test_filler_does_not_hide_a_ban():
    assert verdict(contributing_md="Run the tests. " * 9 + BAN).status == "block:ai-forbidden"


def test_a_file_that_there_is_no_room_for_is_named():
    reader = DirectionReader(None)
    assert reader.policy([PolicyFile("README.md", LOG), PolicyFile("HACKING.md", LOG)]).kind == "unclear"
    assert reader.notes == ["Too large, or not text, and so not read for a policy: HACKING.md."]


def test_a_repeated_sentence_takes_room_each_time_that_a_model_is_shown_it(monkeypatch):
    monkeypatch.setattr(llm_reader, "POLICY_LENGTH", 30)
    assert llm_reader.policy_data([PolicyFile("CONTRIBUTING.md", LOG)]).count("Still here.") == 2
