"""How much text the readers take on, so that no issue can hold up a run."""

from collections.abc import Sequence

from msgspec.structs import replace

from pr_steward.direction.model import IssueFacts, PolicyFile
from pr_steward.direction.sentences import MAX_COMMENT

THREAD_LENGTH = 200_000  # characters, like the others
PULLS_LENGTH = 200_000
POLICY_LENGTH = 1_000_000


def comments_left_out(case: IssueFacts) -> set[int]:
    """Return the indexes of the comments that do not fit. Maintainers' comments are kept first, then the shortest."""
    said = {index: comment for index, comment in enumerate(case.comments) if comment.by_a_person}
    order = sorted(said, key=lambda index: (not said[index].by_a_maintainer, len(said[index].body), -index))
    lengths = {index: len(said[index].body) for index in order}
    too_long = {index for index, length in lengths.items() if length > MAX_COMMENT}
    return too_long | beyond(THREAD_LENGTH, {index: lengths[index] for index in order if index not in too_long})


def descriptions_left_out(case: IssueFacts) -> set[int]:
    """Return the indexes of the pull requests that mention the issue's number but whose descriptions do not fit."""
    bodies = (pull.body or "" for pull in case.pulls)
    lengths = {index: len(body) for index, body in enumerate(bodies) if str(case.number) in body}
    return beyond(PULLS_LENGTH, dict(sorted(lengths.items(), key=lambda each: each[1])))


def readable(documents: Sequence[PolicyFile]) -> list[PolicyFile]:
    """Return the documents, likeliest first, with those that do not fit marked as unreadable."""
    left_out = beyond(POLICY_LENGTH, {index: len(each.text or "") for index, each in enumerate(documents)})
    return [replace(each, text=None) if index in left_out else each for index, each in enumerate(documents)]


def beyond(room: int, lengths: dict[int, int]) -> set[int]:
    """Return the keys of the lengths that do not fit in the room, taken in order."""
    left_out = set()
    for index, length in lengths.items():
        if length > room:
            left_out.add(index)
        else:
            room -= length
    return left_out
