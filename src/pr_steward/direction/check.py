"""The direction check: reads an issue and its project's policy, and gives the verdict."""

from msgspec.structs import replace

from pr_steward.connection import Connection
from pr_steward.direction.github import IssueThread, list_policy_folders, read_issue, read_policy_files
from pr_steward.direction.model import WRITER, Gathered, IssueFacts, Move, Stance, ThreadReading
from pr_steward.direction.reader import DirectionReader
from pr_steward.direction.verdict import DirectionVerdict, Policy
from pr_steward.domain.errors import NoAnswer, Refused
from pr_steward.github.permissions import can_write
from pr_steward.github.repository import settings_file
from pr_steward.pulls.needs import CanWrite

MAX_REQUESTS_PER_VERDICT = 6

_MAINTAINER_MOVES = (Move.GRANTS, Move.ASSIGNS, Move.RELEASES)


def verdict_on(connection: Connection, number: int, *, human: bool, user: str = "") -> DirectionVerdict:
    """Judge an issue on GitHub. `human` skips the policy on AI. Raise `NotFound` if the number is not an issue."""
    return verdict_from(connection, open_issue(connection, number), human=human, user=user)


def policy_of(connection: Connection) -> Policy:
    listing = list_policy_folders(connection.graph)
    connection.configure(settings_file(listing, connection.client))
    return DirectionReader(None).policy(read_policy_files(connection.graph, listing))


def open_issue(connection: Connection, number: int) -> IssueThread:
    issue = read_issue(connection.graph, number)
    connection.configure(settings_file(issue.answer, connection.client))
    return issue


def verdict_from(connection: Connection, issue: IssueThread, *, human: bool, user: str = "") -> DirectionVerdict:
    """Judge an issue that has been read. `user` is who wants to do the work, if not the token's owner."""
    reader = DirectionReader(connection.model())
    policy = Policy() if human else reader.policy(read_policy_files(connection.graph, issue.answer))
    thread = reader.thread(issue.case)
    return reader.verdict(_with_writers(issue, thread, user, connection, reader.notes), thread, policy)


def evidence_on(connection: Connection, number: int, *, human: bool, user: str = "") -> Gathered:
    """Gather what a verdict would rest on, and ask no model."""
    issue = open_issue(connection, number)
    reader = DirectionReader(None)
    files = [] if human else read_policy_files(connection.graph, issue.answer)
    case = _with_writers(issue, reader.thread(issue.case), user, connection, reader.notes)
    return Gathered(case, list(files), reader.notes)


def _with_writers(
    issue: IssueThread, thread: ThreadReading, user: str, connection: Connection, notes: list[str]
) -> IssueFacts:
    """Return the issue with the role of those who only look like outsiders corrected."""
    if issue.case.unread_comments:
        notes.append(f"The oldest {issue.case.unread_comments} comments were not read.")
    case, last_request = issue.case, issue.requests_before + MAX_REQUESTS_PER_VERDICT
    writers = _writers_among(_may_be_private_members(case, thread), connection, last_request, notes)
    comments = tuple(replace(each, role=WRITER) if each.author in writers else each for each in case.comments)
    return replace(case, comments=comments, user=user or case.user)


def _may_be_private_members(case: IssueFacts, thread: ThreadReading) -> list[str]:
    """Return apparent outsiders whose comments would matter if they were maintainers: objectors, then the latest."""
    outsiders = [(comment, reading) for comment, reading in thread.by_people(case)[::-1] if not comment.by_a_maintainer]
    objectors = [comment.author for comment, reading in outsiders if reading.stance in (Stance.DISPUTES, Stance.DEFERS)]
    # GitHub shows a private member who has commits in the repository as a contributor.
    others = [
        comment.author
        for comment, reading in outsiders
        if reading.move in _MAINTAINER_MOVES or (reading.unread and comment.role == "CONTRIBUTOR")
    ]
    return [login for login in dict.fromkeys(objectors + others) if login != "ghost"]


def _writers_among(logins: list[str], connection: Connection, last_request: int, notes: list[str]) -> set[str]:
    writers = set()
    unchecked = list(logins)
    try:
        while unchecked and connection.client.requests < last_request:
            if can_write(connection.client, CanWrite(unchecked[0])):
                writers.add(unchecked[0])
            del unchecked[0]
    except (Refused, NoAnswer) as error:
        notes.append(str(error))
    if unchecked:
        notes.append(f"Counted as outsiders, with no check of their permission: {', '.join(unchecked)}.")
    return writers
