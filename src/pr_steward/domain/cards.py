"""The card that a pull request works on, in whichever tracker."""

from typing import Literal

from msgspec import Struct


class Card(Struct, frozen=True):
    """`id` is `#9`, `owner/name#9`, `ENG-12` or `TASK-001`. A mere part of it does not finish it."""

    id: str
    source: Literal["keyword", "block", "title", "branch", "part", "mention"]
    finishes: bool = True


class CardStatus(Struct, frozen=True, kw_only=True):
    """`state` is the tracker's own name for it. `comments` are the bodies of the latest ones.

    `text` is its title and description.
    """

    state: str
    done: bool
    url: str = ""
    text: str = ""
    comments: tuple[str, ...] = ()
