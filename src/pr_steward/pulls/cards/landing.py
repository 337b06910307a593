"""Decides whether a merged pull request's change has reached the branch that it was meant for."""

import re

from pr_steward.domain.evidence import Unavailable
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.needs import LastPullOf

MAX_STACK_DEPTH = 5

_LONG_LIVED = re.compile(
    r"main|master|trunk|dev|devel|develop|development|next|beta|canary|integration|qa|stag(?:e|ing)|prod|production"
    r"|gh-pages|(?:(?:releases?|stable|support|maint|maintenance)[-/]?)?(?:v?\d+(?:\.(?:\d+|x))*)?(?:-stable)?",
    re.IGNORECASE,
)
# `release/winter` is a release branch, unless a pull request comes from it.
_MAY_BE_A_RELEASE = re.compile(r"(?:releases?|stable|support|maint|maintenance)[-/]", re.IGNORECASE)


def is_long_lived(branch: str, context: DecisionContext) -> bool:
    return branch == context.snapshot.default_branch or _LONG_LIVED.fullmatch(branch) is not None


def why_not_landed(context: DecisionContext) -> str | Unavailable:
    """Return `stacked` or `stranded`, or an empty string if the change has landed.

    Any base but the default branch is only a step on the way, unless its name says that it is long-lived.
    """
    base, merged_at = context.pull.base, context.pull.closed_at or context.pull.updated_at
    for _ in range(MAX_STACK_DEPTH):
        if is_long_lived(base, context):
            return ""
        parent = context.evidence[LastPullOf(base)]
        if isinstance(parent, Unavailable):
            return parent
        if parent is None:
            return "" if _MAY_BE_A_RELEASE.match(base) else "stacked"
        if parent.closed_at is None:
            return "stacked"
        if not parent.merged or parent.closed_at <= merged_at:
            return "stranded"
        base, merged_at = parent.base, parent.closed_at
    return "stacked"
