"""Writes what was gathered in the format of `--input`, so that someone else can do the reading."""

from collections.abc import Iterable
from typing import Any

from pr_steward.direction.duplicate_pulls import pull_signals
from pr_steward.direction.json_input import FILE_LINE, MAX_POLICY
from pr_steward.direction.model import Gathered, PolicyFile, RelatedPull
from pr_steward.direction.policy.text import is_for_contributors, statements_in


def as_input(gathered: Gathered) -> dict[str, Any]:
    case = gathered.case
    return {
        "repo": case.repository,
        "issue_number": case.number,
        "issue_title": case.title,
        "issue_body": case.body,
        "issue_author": case.author,
        "issue_author_role": case.author_role,
        "created_at": case.created_at,
        "updated_at": case.updated_at,
        "closed_as": case.closed_as,
        "asked_by": case.user,
        "labels": case.labels,
        "assignees": case.assignees,
        "comments": [
            {"author": each.author, "role": each.role, "body": each.body, "created_at": each.at, "url": each.url}
            for each in case.comments
        ],
        "unread_comments": case.unread_comments,
        "related_open_prs": [_pull(pull) for pull, _ in pull_signals(case)],
        "contributing_md": _policy(gathered.policy_files),
        "notes": gathered.notes,
    }


def _pull(pull: RelatedPull) -> dict[str, Any]:
    plain = {name: getattr(pull, name) for name in ("number", "author", "title", "body", "state", "url")}
    return plain | {"in_repo": pull.repository, "closes_issue": pull.linked}


def _policy(files: Iterable[PolicyFile]) -> str:
    """Join the files that address contributors or speak of AI, each under a line that names it."""
    joined = ""
    for file in files:
        if file.text is None or is_for_contributors(file.path) or any(each.near_ai for each in statements_in([file])):
            text = FILE_LINE.sub("\n", f"{file.text}\n")
            fits = file.text is not None and len(joined) + len(text) < MAX_POLICY * 0.9  # leaves room for more names
            kind = "default" if file.inherited else "file"
            if not fits:
                kind, text = "unread", ""
            joined += f"<!-- policy {kind}: {file.path} -->\n{text}"
    return joined or "NONE"
