"""Reads what `doctor` needs from GitHub. A failed read is reported, and the other checks go on."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import TypeVar

from pr_steward.ci.needs import WorkflowFiles
from pr_steward.connection import Connection
from pr_steward.domain.checks import WORKFLOWS_FOLDER
from pr_steward.domain.errors import BadInput, NoAnswer, RateLimited, Refused, RunStopped, StewardError
from pr_steward.domain.pulls import is_bot
from pr_steward.github import branches, files
from pr_steward.github.permissions import can_write
from pr_steward.github.repository import read_repository
from pr_steward.pulls.needs import CanWrite, RequiredChecks
from pr_steward.pulls.slash_commands import may_hold_a_command
from pr_steward.setup.doctor.checks import Collected, Unchecked
from pr_steward.setup.doctor.problems import Problem
from pr_steward.setup.doctor.recent import RecentActivity, RecentPull
from pr_steward.setup.github import Access, read_access, read_recent_checks, read_recent_pulls
from pr_steward.setup.workflows import Workflows

T = TypeVar("T")

_TOKEN = "token"
_MOST_PERMISSIONS_READ = 20


def collect_from_github(connection: Connection) -> Collected:
    try:
        access = read_access(connection.client)
    except (NoAnswer, RateLimited) as error:
        return Collected(gaps=(Unchecked("github", str(error)),))
    except (Refused, RunStopped) as error:
        facts = {"error": str(error), "repository": str(connection.client.repository)}
        return Collected(problems=(Problem("token.refused", _TOKEN, facts),), gaps=(Unchecked("github", ""),))
    reads, graph = _Reads(), connection.graph
    home = reads.attempt("settings", lambda: read_repository(graph))
    texts = reads.attempt("workflows", lambda: files.workflow_files(graph, WorkflowFiles("HEAD")))
    recent = _recent_activity(connection, home.default_branch if home else "", reads)
    by_path = {f"{WORKFLOWS_FOLDER}/{name}": text for name, text in (texts or {}).items()}
    return Collected(
        settings_file=home.settings_file if home else None,
        workflows=None if texts is None else Workflows.read(by_path),
        recent=recent,
        viewer=graph.viewer,
        reached=home is not None,
        problems=(*reads.problems, *_lack_of_write_access(access, graph.viewer)),
        gaps=tuple(reads.gaps),
    )


class _Reads:
    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.gaps: list[Unchecked] = []

    def attempt(self, what: str, read: Callable[[], T]) -> T | None:
        try:
            return read()
        except BadInput as error:
            self.problems.append(Problem.from_error("settings.invalid", ".github", error))
        except (NoAnswer, RateLimited) as error:
            self.gaps.append(Unchecked(what, str(error)))
        except StewardError as error:
            self.problems.append(Problem("token.cannot-read", _TOKEN, {"error": str(error)}))
            self.gaps.append(Unchecked(what, ""))
        return None


def _recent_activity(connection: Connection, default_branch: str, reads: _Reads) -> RecentActivity:
    pulls = reads.attempt("pulls", lambda: read_recent_pulls(connection.graph))
    checks = reads.attempt("checks", lambda: read_recent_checks(connection.graph))
    if checks == ():
        reads.gaps.append(Unchecked("no-checks", ""))
    required = None
    if checks and default_branch:
        need = RequiredChecks(default_branch)
        required = reads.attempt("checks", lambda: branches.required_checks(connection.client, need))
    names = tuple(each.name for each in required.checks) if required else ()
    return RecentActivity(pulls or (), checks or (), names, _writers_with_commands(connection, pulls or ()))


def _writers_with_commands(connection: Connection, pulls: tuple[RecentPull, ...]) -> frozenset[str]:
    """Look up who gave slash commands. A token that may not read permissions finds no writers, as its watch would."""
    logins = dict.fromkeys(each.author for pull in pulls for each in pull.comments if may_hold_a_command(each))
    writers = set()
    for login in islice(logins, _MOST_PERMISSIONS_READ):
        with suppress(StewardError):
            if can_write(connection.client, CanWrite(login)):
                writers.add(login)
    return frozenset(writers)


def _lack_of_write_access(access: Access, viewer: str) -> Iterator[Problem]:
    """Report a person's token that cannot write. For an App's token, only a write would show that."""
    enough = {"repo"} if access.private else {"repo", "public_repo"}
    lacks_scope = bool(access.scopes) and not enough & set(access.scopes or ())
    if viewer and not is_bot(viewer) and (lacks_scope or access.may_push is False):
        yield Problem("token.cannot-write", _TOKEN, {"viewer": viewer, "lacks_scope": lacks_scope})
