"""The kinds of notice, and the message that a chat channel gets."""

from msgspec import Struct

EVENTS = ("approved", "ready", "failed", "locked", "silence", "merged", "closed", "branch-broken", "branch-fixed")

# Where a notice can go besides a chat channel.
AS_COMMENT = "comment"
IN_STATUS = "status"  # in place of a comment that would mention nobody
TO_TERMINAL = "terminal"


class ChatMessage(Struct, frozen=True, kw_only=True):
    """`text` is already escaped for its channel. `reason` is empty unless the event is `locked`."""

    event: str
    reason: str
    repository: str
    number: int | None
    branch: str = ""
    url: str
    text: str
