"""Signals from the issue's labels, state and dates. No reader can overrule them."""

import re
from collections.abc import Iterator
from datetime import timedelta

from pr_steward.direction.model import IssueFacts
from pr_steward.direction.verdict import Signal, VerdictStatus, cited, quotation, signal_from

OLD_AFTER = timedelta(days=182)
QUIET_AFTER = timedelta(days=90)

_REJECTING = re.compile(
    r"(?:wont|willnot)(?:fix|do|implement|add|support|merge|befixed)|(?:works?|working)?as(?:designed|intended|expected)"
    r"|bydesign|invalid(?:issue|report|bug)?|duplicated?(?:issue)?|dupe?|notplanned|nota?bug|notanissue|notourbug"
    r"|outofscope|rejected|declined|wai|nofix|(?:intended|expected)behaviou?r|intended|intentional|notadefect"
)
_DISCUSSING = re.compile(
    r"discussion|discuss|rfc|proposal|requestforcomments?|(?:needs?|under|in)(?:design)?discussion"
)
_INVITING = re.compile(r"helpwanted|goodfirst(?:issue|bug)|(?:prs?|contributions?)welcome|acceptingprs|upforgrabs")
_SETTLED = re.compile(r"(?:proposal|rfc)?(?:accepted|approved)|ready(?:forimplementation|forpr|toimplement)?")
_GROUP = re.compile(r"^(?:[a-z]|status|state|resolution|resolved|closed?|reason|triage|type|kind|issue|result)[-_ ]+")
_ORNAMENT = re.compile(r"^(?:(?<!\w):\w+:|\W)+|(?<!\w):\w+:")
_CLOSED_AS = re.compile(r"^(?:closed|resolved)[-_ ]as[-_ ](?!designed|intended|expected)")
_TOPIC = re.compile(r"(?:area|component|module|rule|feature|topic|scope|pkg|package) ?[:/]")


def _spellings(label: str) -> set[str]:
    """Return the forms of a label to match: `Status: Won't Fix` gives `wontfix`, but `area: duplicate` gives none."""
    plain = _ORNAMENT.sub("", label.casefold()).strip()
    parts = [] if _TOPIC.match(plain) else [plain, _GROUP.sub("", plain), *re.split(r"[:/|]| - ", plain)]
    return {re.sub(r"[^a-z]", "", _CLOSED_AS.sub("", part)) for part in parts}


def _labelled(case: IssueFacts, pattern: re.Pattern[str]) -> list[str]:
    return [label for label in case.labels if any(map(pattern.fullmatch, _spellings(label)))]


def invites_a_patch(case: IssueFacts) -> bool:
    return bool(_labelled(case, _INVITING) or _labelled(case, _SETTLED))


def label_signals(case: IssueFacts) -> Iterator[Signal]:
    for label in _labelled(case, _REJECTING):
        yield Signal(
            "rejected-label", VerdictStatus.REJECTED_LABEL, f"the issue has the label {quotation(label)}", quote=label
        )
    for label in [] if invites_a_patch(case) else _labelled(case, _DISCUSSING):
        reason = f"the issue has the label {quotation(label)}, so it asks for a decision before a patch"
        yield Signal("discussion-label", VerdictStatus.DISCUSSION, reason, quote=label)
    engaged = [comment for comment in case.comments if comment.by_a_maintainer]
    for label in _labelled(case, _INVITING)[:1]:
        reason = f"the issue has the label {quotation(label)}"
        if engaged:
            last = engaged[-1]
            reason = f"strong signal: {reason}, and a maintainer is engaged, {cited(last, last.body)}"
            yield signal_from(last, "", "help-wanted", VerdictStatus.PROCEED, reason)
        else:
            yield Signal("help-wanted", VerdictStatus.PROCEED, reason, quote=label)


def state_signals(case: IssueFacts) -> Iterator[Signal]:
    if case.closed_as in ("not planned", "duplicate"):
        yield Signal("closed", VerdictStatus.REJECTED_LABEL, f"the issue was closed as {case.closed_as}")
    elif case.closed_as:
        yield Signal("closed", VerdictStatus.STALE_ISSUE, "the issue is closed; ask whether anything is left to do")
    else:
        yield from _staleness(case)


def _staleness(case: IssueFacts) -> Iterator[Signal]:
    opened = case.created_at or min((comment.at for comment in case.comments), default=case.updated_at)
    if opened is None or case.now - opened < OLD_AFTER:
        return
    by_people = [comment.at for comment in case.comments if comment.by_a_person]
    by_people += [assignee.since for assignee in case.assignees if assignee.since]
    # A bot's comment moves updated_at too, so it counts only when no bot explains it.
    by_bots = [comment.at for comment in case.comments if not comment.by_a_person]
    if case.updated_at and all(case.updated_at - moment > timedelta(days=1) for moment in by_bots):
        by_people.append(case.updated_at)
    last = max([opened, *by_people])
    if case.now - last > QUIET_AFTER:
        reason = f"opened on {opened:%Y-%m-%d}, with no activity by a person since {last:%Y-%m-%d}"
        yield Signal("stale-issue", VerdictStatus.STALE_ISSUE, f"{reason}; ask whether it is still wanted", at=last)
