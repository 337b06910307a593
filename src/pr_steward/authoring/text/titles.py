"""Builds a pull request's title, in the project's convention."""

import re
from collections.abc import Sequence

from pr_steward.authoring.model import BranchWork
from pr_steward.authoring.text import closing_keywords
from pr_steward.authoring.text.commit_messages import TYPE_NAMED, CommitMessage, capitalised, parse
from pr_steward.text import file_kinds
from pr_steward.text.sanitize import CONTROL

LONGEST_SUMMARY = 150
COMMITS_FOR_A_CONVENTION = 5

_CONFIGURED = re.compile(r"(?:\.commitlintrc|commitlint\.config|\.?cz|\.czrc|\.versionrc|cog)(?:\.\w+)?")
_WRITTEN_BY_A_TOOL = re.compile(r"(?:initial commit|revert|merge|bump|release)\b(?![:(])", re.IGNORECASE)
_TYPE_OF_KIND = {"docs": "docs", "test": "test", "ci": "ci"}
_TYPE_OF_VERB = {"add": "feat", "fix": "fix", "refactor": "refactor", "revert": "revert"}


def uses_conventional_commits(work: BranchWork, history: Sequence[str], top_files: Sequence[str]) -> bool:
    """Tell from the project's configuration, or else from its latest subjects, or else from the branch."""
    typed = [bool(parse(subject).type) for subject in history if not _WRITTEN_BY_A_TOOL.match(subject)]
    if any(map(_CONFIGURED.fullmatch, top_files)) or typed.count(True) > typed.count(False):
        return True
    return typed.count(False) < COMMITS_FOR_A_CONVENTION and bool(_stated_type(first_subject(work), work))


def first_subject(work: BranchWork) -> CommitMessage:
    """Return the first message whose subject names a change, or else the first with any, or else the branch's name."""
    messages = [message for message in map(parse, work.messages) if message.summary]
    named = [message for message in messages if not message.vague]
    return next(iter(named or messages), parse(re.sub(r"[-_]", " ", work.branch.rpartition("/")[2])))


def title_of(subject: CommitMessage, work: BranchWork, *, conventional: bool) -> str:
    """Return the subject as a title, with its issue's number. It has no type if nothing shows one."""
    summary = closing_keywords.only_meant(CONTROL.sub("", subject.summary or work.branch))
    if len(summary) > LONGEST_SUMMARY:
        summary = summary[:LONGEST_SUMMARY].rsplit(" ", 1)[0] + "…"
    issue = next((each.id for each in work.references if "/" not in each.id and each.relation != "mentions"), "")
    if issue and not re.search(rf"(?<!\w){re.escape(issue)}(?!\d)", summary):
        summary += f" ({issue})"
    change_type = type_of(subject, work)
    if not (conventional and change_type):
        return capitalised(summary)
    if summary.partition(" ")[0].isalpha() and summary.partition(" ")[0].istitle():
        summary = summary[0].lower() + summary[1:]
    scope = f"({subject.scope})" if subject.scope else ""
    bang = "!" if any(parse(text).breaking for text in work.messages) else ""
    return f"{change_type}{scope}{bang}: {summary}"


def type_of(subject: CommitMessage, work: BranchWork) -> str:
    """Return the Conventional Commits type of the work, or an empty string if nothing shows it."""
    kinds = {file_kinds.kind_of(file) for file in file_kinds.hand_written(work.files)}
    by_files = _TYPE_OF_KIND.get(kinds.pop()) if len(kinds) == 1 else None
    verb = subject.summary.partition(" ")[0].casefold()
    return _stated_type(subject, work) or by_files or _TYPE_OF_VERB.get(verb, "")


def _stated_type(subject: CommitMessage, work: BranchWork) -> str:
    folders = work.branch.casefold().split("/")[:-1]
    return subject.type or next((TYPE_NAMED[folder] for folder in folders if folder in TYPE_NAMED), "")
