"""The title and the body of an issue of ours, and the chat notice about a branch."""

import re
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from pr_steward.ci.issues.flaky import FLAKY_TEST, hidden_line
from pr_steward.ci.issues.links import break_line
from pr_steward.domain.decisions import Decision
from pr_steward.domain.issues import BROKEN_BRANCH, Break, Flakiness
from pr_steward.domain.state import State
from pr_steward.render.escape import one_line
from pr_steward.render.posts import lost_notices, mention
from pr_steward.render.wording import Messages, Rendered, Wording
from pr_steward.text.sanitize import INVISIBLE_BREAK

_LONGEST_TITLE = 200


def title_and_label(state: State, messages: Messages) -> tuple[str, str]:
    about = state.issue
    if isinstance(about, Flakiness):
        first = about.failures[0]
        values = {"test": first.id, "other_tests": len(about.failures) - 1, "error": first.message or about.places[0]}
        return _as_a_title(messages.plain.message("flaky.title", **values)), FLAKY_TEST
    return _as_a_title(messages.plain.message("branch.title", **_values(about))), BROKEN_BRANCH


def _as_a_title(text: str) -> str:
    """A title has no markup, but GitHub still finds mentions in it."""
    return one_line(re.sub(r"(?<!\w)@(?=\w)", f"@{INVISIBLE_BREAK}", text), _LONGEST_TITLE)


def body(state: State, messages: Messages) -> str:
    """Render the page, and the hidden line by which the issue is found."""
    about, wording = state.issue, messages.markdown
    if isinstance(about, Flakiness):
        return f"{wording.post('flaky_issue.md.j2', **_values(about))}\n{hidden_line(about.failures)}\n"
    if isinstance(about, Break):
        culprit = mention([about.culprit] if about.culprit else [], wording, on_github=True)
        text = wording.post(
            "broken_branch_issue.md.j2", mention=culprit, notes=lost_notices(state, wording), **_values(about)
        )
        return f"{text}\n{break_line(about.path, about.branch, about.first_run)}\n"
    return ""


def duplicate_of(number: int, messages: Messages) -> Rendered:
    return messages.markdown.message("issue.duplicate", number=number)


def branch_notice(decision: Decision, repository: str, wording: Wording) -> str:
    (status,) = decision.facts["about"]
    values = {name: status.facts[name] for name in ("branch", "issue")}
    return wording.post("branch_notice.txt.j2", line=wording.say(status), repository=repository, **values)


def _values(record: Any) -> dict[str, Any]:
    """Return a record as plain values, with those at their defaults too."""
    return {name: _plain(value) for name, value in asdict(record).items()}


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return list(map(_plain, value))
    return _values(value) if isinstance(value, Struct) else value
