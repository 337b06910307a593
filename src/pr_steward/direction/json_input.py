"""An issue written as JSON, for a verdict with no GitHub."""

import json
import re
from datetime import datetime
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from pr_steward.direction.model import (
    MAINTAINERS,
    Assignee,
    Gathered,
    IssueComment,
    IssueFacts,
    PolicyFile,
    RelatedPull,
)
from pr_steward.domain.errors import BadInput
from pr_steward.domain.pulls import PullState
from pr_steward.settings.suggest import nearest, quoted, spelled, squashed, suggestion
from pr_steward.text.sanitize import encodable
from pr_steward.text.times import parse_time

MAX_BYTES = 4 << 20
MAX_POLICY = 500_000
FILE_LINE = re.compile(r"^<!-- policy (file|default|unread): (.*) -->\n", re.MULTILINE)

_WRAPPING = re.compile(r"\A```(?:json)?|```\Z|\x1a\Z")
_AROUND_THE_NAME = re.compile(r"\A(?:https?://[^/]+|github\.com)/|(?:\.git)?/?\Z")
_ROLES = (*sorted(MAINTAINERS), "CONTRIBUTOR", "FIRST_TIME_CONTRIBUTOR", "FIRST_TIMER", "MANNEQUIN", "BOT", "NONE")
_STATES: dict[str, PullState] = {"open": "open", "draft": "open", "closed": "closed", "merged": "merged"}
_Number = Annotated[int, Meta(ge=1, le=999_999_999)]
_Name = Annotated[str, Meta(max_length=1_000)]
_MAX_FIELDS = 1_000
_NEEDED_FOR_A_FULL_VERDICT = ("issue_body", "contributing_md", "related_open_prs")


class _Label(Struct):
    name: _Name


class _Account(Struct):
    login: _Name
    since: str | None = None


class _CommentInput(Struct):
    author: _Name | _Account | None
    role: _Name | None
    body: str | None
    created_at: str
    url: _Name | None = None


class _PullInput(Struct):
    number: _Number
    author: _Name | _Account | None
    title: _Name
    body: str | None = None
    state: _Name | None = None
    url: _Name | None = None
    in_repo: _Name | None = None
    closes_issue: bool = False


class _IssueInput(Struct):
    repo: _Name
    issue_number: _Number
    issue_title: str
    labels: Annotated[list[_Name | _Label], Meta(max_length=1_000)]
    comments: Annotated[list[_CommentInput], Meta(max_length=1_000)]
    issue_body: str | UnsetType | None = UNSET
    contributing_md: Annotated[str, Meta(max_length=MAX_POLICY)] | UnsetType | None = UNSET
    related_open_prs: Annotated[list[_PullInput], Meta(max_length=1_000)] | UnsetType = UNSET
    issue_author: _Name | None = None
    issue_author_role: _Name | None = None
    closed_as: _Name | None = None
    asked_by: _Name | None = None
    created_at: str | None = None
    updated_at: str | None = None
    unread_comments: Annotated[int, Meta(ge=0, le=999_999_999)] = 0
    assignees: Annotated[list[_Name | _Account], Meta(max_length=100)] | None = None


_FIELDS = {
    squashed(name): name for shape in (_IssueInput, _CommentInput, _PullInput) for name in shape.__struct_fields__
}


def read_case(text: str, source: str, now: datetime) -> Gathered:
    try:
        issue = _issue(text)
        absent = [name for name in _NEEDED_FOR_A_FULL_VERDICT if getattr(issue, name) is UNSET]
        notes = [f"Not in the input, and so not checked: {', '.join(absent)}."] if absent else []
        return Gathered(_case(issue, now), _policy_files(issue.contributing_md or ""), notes)
    except BadInput as error:
        raise BadInput(f"{source}: {error}") from None


def _policy_files(text: str) -> list[PolicyFile]:
    """Split the policy at the lines with which `--evidence` names each file."""
    unnamed, *rest = FILE_LINE.split(text)
    files = [] if unnamed.strip().upper() in ("", "NONE") else [PolicyFile("CONTRIBUTING.md", unnamed)]
    named = zip(rest[::3], rest[1::3], rest[2::3], strict=True)
    return files + [
        PolicyFile(path, None if kind == "unread" else body, kind == "default") for kind, path, body in named
    ]


def moment(text: str, field: str) -> datetime:
    try:
        return parse_time(text)
    except ValueError:
        raise BadInput(f"{field}: {quoted(text)} is not a time. Write it like 2026-12-01T09:30:00Z.") from None


def _issue(text: str) -> _IssueInput:
    try:
        document = json.loads(_WRAPPING.sub("", text.strip()), object_pairs_hook=_with_proper_names, parse_constant=str)
        issue = msgspec.json.decode(encodable(json.dumps(document, ensure_ascii=False)), type=_IssueInput, strict=False)
    except msgspec.DecodeError as error:
        raise BadInput(_explained(str(error))) from None
    except RecursionError:
        raise BadInput("it is nested too deeply. Give one object that describes the issue.") from None
    except ValueError as error:
        raise BadInput(f"not valid JSON ({error}). Give one object that describes the issue.") from None
    for name in document.keys() - _IssueInput.__struct_fields__:
        if (close := nearest(name, _IssueInput.__struct_fields__, cutoff=0.9)) and close not in document:
            raise BadInput(f"unknown field {quoted(name)}. Did you mean '{close}'?")
    return issue


def _with_proper_names(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(pairs) > _MAX_FIELDS:
        raise BadInput(f"an object has more than {_MAX_FIELDS:,} fields. Leave out those that are not needed.")
    fields: dict[str, Any] = {}
    for typed, value in pairs:
        name = _FIELDS.get(squashed(typed), typed)
        if fields.setdefault(name, value) != value:
            raise BadInput(f"the field {quoted(name)} is given twice. Keep one.")
    return fields


def _explained(complaint: str) -> str:
    problem, _, path = complaint.replace("`", "").partition(" - at $")
    if missing := re.fullmatch(r"Object missing required field (\w+)", problem):
        return f"the field {f'{path}.{missing[1]}'.lstrip('.')} is missing. Add it, even if it is empty."
    return f"{path.lstrip('.') or 'the top level'}: {problem.lower()}. See docs/direction.md for the format."


def _case(issue: _IssueInput, now: datetime) -> IssueFacts:
    comments = [_comment(comment, f"comments[{index}]") for index, comment in enumerate(issue.comments)]
    return IssueFacts(
        repository=_AROUND_THE_NAME.sub("", issue.repo.strip()),
        number=issue.issue_number,
        title=issue.issue_title,
        body=issue.issue_body or "",
        now=now,
        labels=tuple(label if isinstance(label, str) else label.name for label in issue.labels),
        author=issue.issue_author or "",
        author_role=_one_of(_ROLES, issue.issue_author_role or "NONE", "issue_author_role"),
        closed_as=issue.closed_as or "",
        user=issue.asked_by or "",
        assignees=tuple(_assignee(account) for account in issue.assignees or () if account),
        comments=tuple(sorted(comments, key=lambda comment: comment.at)),
        unread_comments=issue.unread_comments,
        pulls=tuple(_pull(pull, f"related_open_prs[{at}]") for at, pull in enumerate(issue.related_open_prs or ())),
        created_at=moment(issue.created_at, "created_at") if issue.created_at else None,
        updated_at=moment(issue.updated_at, "updated_at") if issue.updated_at else None,
    )


def _assignee(account: str | _Account) -> Assignee:
    since = account.since if isinstance(account, _Account) else None
    return Assignee(_login(account), moment(since, "assignees.since") if since else None)


def _comment(comment: _CommentInput, place: str) -> IssueComment:
    return IssueComment(
        author=_login(comment.author),
        role=_one_of(_ROLES, comment.role or "NONE", f"{place}.role"),
        body=comment.body or "",
        at=moment(comment.created_at, f"{place}.created_at"),
        url=comment.url or "",
    )


def _pull(pull: _PullInput, place: str) -> RelatedPull:
    state = _one_of(tuple(_STATES), pull.state or "open", f"{place}.state")
    return RelatedPull(
        number=pull.number,
        author=_login(pull.author),
        title=pull.title,
        body=pull.body or None,
        state=_STATES[state],
        url=pull.url or "",
        repository=pull.in_repo or "",
        linked=pull.closes_issue,
    )


def _login(account: str | _Account | None) -> str:
    return (account.login if isinstance(account, _Account) else account or "").strip().removeprefix("@") or "ghost"


def _one_of(names: tuple[str, ...], typed: str, field: str) -> str:
    """Return the proper spelling of a name, or raise: a misspelt role must not turn a maintainer into an outsider."""
    if name := spelled(typed, names):
        return name
    raise BadInput(f"{field}: {quoted(typed)} is unknown. {suggestion(typed, names)}")
