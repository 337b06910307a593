"""Writes and parses a fix commit's message.

Its trailers list the items that it answers, so that the replies can still be posted after a crash or lost state.
"""

import re
from collections.abc import Sequence

from msgspec import Struct

from pr_steward.domain.fixes import Answer, FixItem, LoggedCommit
from pr_steward.text.redact import holds_a_secret

HEADLINES = ("fix(review): ", "fix(ci): ")
_LONGEST_SUMMARY = 60
_TRAILER = re.compile(r"^Steward-(Thread|Review|Check|Round|Agent): (.*\S)", re.MULTILINE)
# In a commit message these would close an issue, ping someone or skip the CI.
_LIVE = re.compile(r"(?<!\S)\S*://\S*|[#@\[\]<>]|(?<=GH)-(?=\d)|\*\*\*", re.IGNORECASE)


class FixCommit(Struct, frozen=True, kw_only=True):
    id: str
    author: str
    round: int
    answers: tuple[Answer, ...]
    checks: frozenset[str]


def inert(text: str) -> str:
    """Remove what would close an issue, mention someone or skip CI."""
    shown = "".join(each if each.isprintable() else " " for each in text)
    return " ".join(_LIVE.sub(" ", shown).split())


def compose(summary: str, items: Sequence[FixItem], answers: Sequence[Answer], round_number: int) -> str:
    done = {answer.id: answer for answer in answers if answer.is_committed}
    fixed = [item for item in items if item.id in done]
    by_model = any(answer.by_model for answer in done.values())
    headline = HEADLINES[all(item.kind == "failure" for item in fixed)]
    trailers = [*map(_trailer, fixed), *["Agent: yes"] * by_model, f"Round: {round_number}"]
    summary = (by_model and _shortened(summary)) or _plain_summary(fixed, by_model)
    return f"{headline}{summary}\n\n" + "\n".join(f"Steward-{trailer}" for trailer in trailers)


def _trailer(item: FixItem) -> str:
    if item.kind == "failure":
        return f"Check: {inert(item.author)}"
    return f"Thread: {item.id} {item.comment_id}" if item.kind == "thread" else f"Review: {item.id}"


def _shortened(summary: str) -> str:
    text = "" if holds_a_secret(summary) else re.sub(r"^fix(\(.*?\))?: ", "", inert(summary[:1000]), flags=re.I)
    cut = text if len(text) <= _LONGEST_SUMMARY else text[: _LONGEST_SUMMARY + 1].rpartition(" ")[0]
    return cut.rstrip(".,;: ")


def _plain_summary(fixed: Sequence[FixItem], by_model: bool) -> str:
    if all(item.kind == "failure" for item in fixed):
        return "mend the failing checks"
    verb, noun = ("address", "review comment") if by_model else ("apply", "suggestion")
    return f"{verb} a {noun}" if len(fixed) == 1 else f"{verb} {len(fixed)} {noun}s"


def read(commit: LoggedCommit) -> FixCommit | None:
    """Parse a fix commit. Return None for any other commit."""
    trailers = _TRAILER.findall(commit.message) if commit.message.startswith(HEADLINES) else []
    rounds = [int(value) for name, value in trailers if name == "Round" and re.fullmatch("[0-9]{1,6}", value)]
    if not rounds:
        return None
    by_model = ("Agent", "yes") in trailers
    named = [value.split(" ") for name, value in trailers if name in ("Thread", "Review")]
    return FixCommit(
        id=commit.id,
        author=commit.author,
        round=rounds[-1],
        answers=tuple(Answer(id=ids[0], comment_id=ids[-1], verdict="applied", by_model=by_model) for ids in named),
        checks=frozenset(value for name, value in trailers if name == "Check"),
    )
