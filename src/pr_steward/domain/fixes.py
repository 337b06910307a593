"""The values of a fix round: its task, its proposal, and the verified answer to each item."""

import re
from typing import Literal

from msgspec import Struct, field

from pr_steward.domain.findings import FailureGroups
from pr_steward.domain.pulls import OUR_MARKS, PullRequest

PLAIN = "100644"
EXECUTABLE = "100755"
LINK = "120000"
FOLDER = "040000"
UNREAD = "unread"
"""Why a suggestion was left: its comment says more, and no agent was there to read it."""
MAX_ITEMS = 20
MAX_FILES = 100
MAX_FILE_BYTES = 2_000_000

AnswerStatus = Literal["applied", "chosen", "declined", "answered", "escalated", "left", "unfixed"]


class File(Struct, frozen=True):
    """A file in git, with git's mode. `content` is None for a folder, a submodule or a file over the size limit."""

    content: bytes | None
    mode: str = PLAIN


Files = dict[str, File]
Changes = dict[str, File | None]


class FixItem(Struct, frozen=True, kw_only=True):
    """One thing for a fix round to address: a review thread, a review's body, `/steward fix` or a failed check.

    `comment_id` names the comment that needs an answer. For a failed check it is the commit, and `author` the check's
    label. `lines` is a thread's range in the head, and `history` its earlier comments as (author, text).
    """

    kind: Literal["thread", "review", "command", "failure"]
    id: str
    comment_id: str = field(name="word")
    text: str
    author: str = ""
    url: str = ""
    path: str = ""
    lines: tuple[int, int] | None = None
    history: tuple[tuple[str, str], ...] = ()
    suggestions: tuple[str, ...] = ()
    needs_reading: bool = False
    """Whether its suggestion comes with words, and the pull request's author has not given it a thumbs up."""

    @property
    def name(self) -> str:
        if self.kind != "thread":
            return self.author
        return f"{self.path}:{self.lines[1]}" if self.lines else self.path


class Guards(Struct, frozen=True):
    """The limits on a fix. `room` is how many lines it may change, or None for no limit.

    `requests` are the paths and texts of the comments, since a file may be deleted only if one names it.
    """

    protected: tuple[str, ...] = ()
    room: int | None = None
    secrets: tuple[str, ...] = ()
    requests: tuple[str, ...] = ()
    gitattributes: str = ""


class FailedJob(Struct, frozen=True, kw_only=True):
    """A failed check, as the agent is told of it. `item` is empty if it needs no fix. `id` is 0 with no log."""

    item: str
    label: str
    id: int
    tests: FailureGroups | None


class FixTask(Struct, frozen=True, kw_only=True):
    """The input to a fix round.

    `sources` maps the names of guideline files and cards to their text. `files` holds the head's version of the files
    concerned.
    """

    pull: PullRequest
    items: tuple[FixItem, ...]
    guards: Guards
    description: str = ""
    sources: dict[str, str] = {}
    files: Files = {}
    changed_paths: tuple[str, ...] = ()
    failed_jobs: tuple[FailedJob, ...] = ()


class ProposedAnswer(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A proposal's unverified answer to one item. Only the first five actions can come from the agent."""

    id: str
    comment_id: str = field(name="word")
    action: Literal["apply", "choose", "decline", "answer", "escalate", "suggestion", "leave", "fail"]
    reply: str = ""
    quote: str = ""
    alternative: str = ""
    reason: str = ""


class FixProposal(Struct, frozen=True, kw_only=True):
    repository: str
    number: int
    head: str
    proposed_answers: tuple[ProposedAnswer, ...] = ()
    changes: Changes = {}
    summary: str = ""


class Answer(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A verified answer to one item.

    `why` is a reason code. `aside` is the quoted guideline, the alternative not taken, or the detail of `why`.
    """

    id: str
    comment_id: str = field(name="word")
    verdict: AnswerStatus
    why: str = ""
    text: str = ""
    aside: str = ""
    source: str = ""
    by_model: bool = False

    @property
    def is_committed(self) -> bool:
        return self.verdict in ("applied", "chosen")


class AnswerMark(Struct, frozen=True):
    """The hidden last line of our reply. It keeps a record of the answer on GitHub, in case the state is lost."""

    comment_id: str
    round: int
    verdict: str
    why: str

    def __str__(self) -> str:
        return f"{OUR_MARKS}answer {self.comment_id} {self.round} {self.verdict}:{self.why} -->"

    @classmethod
    def ending(cls, body: str) -> "AnswerMark | None":
        """Parse the mark at the end of a comment, if there is one."""
        found = re.fullmatch(rf"{OUR_MARKS}answer (\S+) ([0-9]{{1,6}}) (\w+):(\S*) -->", body.rstrip().split("\n")[-1])
        return cls(found[1], int(found[2]), found[3], found[4]) if found else None


class LoggedCommit(Struct, frozen=True):
    id: str
    author: str
    message: str


class NewCommit(Struct, frozen=True, kw_only=True):
    """A commit to create. `has_plain_modes` is true if no file in it is, or becomes, an executable or a link."""

    repository: str
    branch: str
    parent: str
    message: str
    changes: Changes
    has_plain_modes: bool


def folders_of(path: str) -> list[str]:
    """Return the path's parent folders, outermost first."""
    parts = path.split("/")
    return ["/".join(parts[:end]) for end in range(1, len(parts))]
