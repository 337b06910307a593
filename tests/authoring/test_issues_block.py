import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pr_steward.authoring.model import Blocked
from pr_steward.authoring.text.issues_block import blocks_in, holds, mentions, with_block
from pr_steward.pulls.cards.references import cards_of
from pr_steward.trackers.base import traits_of

BLOCK = "#### Issues\n\n- #12\n- ENG-34"
PIECES = ["\n", "\r\n", "\r", "  ", "\t", "```", "~~~", "<!--", "-->", "> ", "- ", "#### Issues", "## Notes", "<div>"]
PIECES += ["#12", "#123", "ENG-34", "ENG-345", "`", "$x", "日本語", "\x0c", "\u2028", "---", BLOCK]
BODIES = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=12).map("".join)


def outcome(body):
    if holds(body, "#12", "ENG-34"):
        return "no-op"
    try:
        with_block(body, "#12", "ENG-34")
    except Blocked as stop:
        return stop.kind
    return "append"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("", "append"),
        ("See #123, #1, ENG-345, XENG-34, other/repo#12 and &#12;", "append"),
        (f"```\n{BLOCK}\n```", "append"),
        (f"~~~~\n```\n{BLOCK}\n~~~~", "append"),
        ("    #### Issues", "append"),
        ("<!-- For example: Fixes #12 -->", "append"),
        ("> #### Issues\n> - #9", "append"),
        ("#### Issues found\n\n- none", "append"),
        (BLOCK, "no-op"),
        (BLOCK.replace("\n", "  \r\n"), "no-op"),
        ("#### Issues\n* ENG-34\n* #12", "no-op"),
        (f"Fixes #12\n\n{BLOCK}\n\n## Notes\n\n- more", "no-op"),
        (f"{BLOCK}\n\nA footer by some bot.", "no-op"),
        ("Fixes #12.", "outside-block"),
        ("修复#12的问题", "outside-block"),
        ("> as **eng-34** says", "outside-block"),
        ("[the ticket](https://tracker.test/browse/ENG-34)", "outside-block"),
        ("<p>#12</p>", "outside-block"),
        ("## Issues\n\n- #12\n- ENG-34", "outside-block"),
        ("#### Issues", "other-block"),
        ("#### Issues\n\n- #12", "other-block"),
        ("#### Issues\n\n- #123\n- ENG-34", "other-block"),
        (f"{BLOCK}\n- #13", "other-block"),
        (f"{BLOCK}\n- #12", "other-block"),
        (f"{BLOCK}\n  - a detail", "other-block"),
        (f"{BLOCK}\nand more", "other-block"),
        (f"{BLOCK}\n\nAlso:\n\n- #13", "other-block"),
        ("#### Issues\n\nThese:\n\n- #12\n- ENG-34", "other-block"),
        (f"{BLOCK}\n\n{BLOCK}", "two-blocks"),
        ("```python\nopen(", "unclosed-markup"),
        ("<!-- never closed", "unclosed-markup"),
    ],
)
def test_what_a_body_calls_for(body, expected):
    assert outcome(body) == expected


@settings(max_examples=150)
@given(BODIES)
def test_an_append_keeps_every_byte_and_leaves_one_block_that_needs_no_second(body):
    if outcome(body) == "append":
        linked = with_block(body, "#12", "ENG-34")
        assert linked.startswith(body)
        assert linked.removeprefix(body) in (BLOCK, f"\n{BLOCK}", f"\n\n{BLOCK}")
        assert [block.entries for block in blocks_in(linked)] == [("#12", "ENG-34")]
        assert outcome(linked) == "no-op"


@settings(max_examples=40)
@given(BODIES)
def test_nothing_inside_a_fence_counts(body):
    assert outcome(f"{'`' * 60}\n{body}\n{'`' * 60}") == "append"


@settings(max_examples=40)
@given(st.integers(1, 99999), st.integers(1, 99999), st.sampled_from(["#", "ENG-", "o/r#"]))
def test_a_reference_is_found_only_as_itself(one, other, prefix):
    assert mentions(f"See ({prefix}{one}).", f"{prefix}{other}") == (one == other)
    assert not mentions(f"See {prefix}{one}{other}.", f"{prefix}{one}")


def test_the_watch_reads_its_cards_from_the_block():
    body = with_block("Why", "#12", "ENG-34")
    found = [cards_of("", body, "", traits_of(tracker), "o/r")[0] for tracker in ("github", "linear")]
    assert [(card.id, card.source) for card in found] == [("#12", "block"), ("ENG-34", "block")]
