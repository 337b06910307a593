"""Compares `review-bots` with the bots that take part in recent pull requests."""

import re
from collections import Counter
from collections.abc import Iterator

from pr_steward.domain.pulls import OUR_MARKS, WORKFLOW_BOT, is_bot
from pr_steward.settings.patterns import matches_bot
from pr_steward.settings.suggest import nearest
from pr_steward.setup.doctor.input_checks import StepSettings
from pr_steward.setup.doctor.problems import Problem
from pr_steward.setup.doctor.recent import RecentActivity, RecentPull

# Bots also comment about coverage, previews and licences, so a plain comment is a review only from one of these.
_REVIEWER_NAMES = re.compile(
    r"reviewer|code-?review|coderabbit|gemini-code|greptile|sourcery|codex|qodo|codium|ellipsis|^(claude|cursor)\[",
    re.IGNORECASE,
)


def check_review_bots(configured: StepSettings, recent: RecentActivity) -> Iterator[Problem]:
    if not recent.pulls or "review-bots" in configured.unknown:
        return
    listed = configured.settings.review_bots
    place = configured.place_of("review-bots")
    seen = len(recent.pulls)
    reviewers = Counter(bot for each in recent.pulls for bot in sorted(_reviewing_bots(each)))
    unlisted = [bot for bot, _ in reviewers.most_common() if not matches_bot(listed, bot)]
    wants_none = "review-bots" in configured.given and not listed
    if unlisted and not wants_none:
        yield Problem("review-bots.unlisted", place, {"bots": unlisted})
    everyone = {comment.author for each in recent.pulls for comment in each.comments}
    everyone |= {review.author for each in recent.pulls for review in each.reviews}
    # A bot that reviews through a check may write nothing else.
    names = {*filter(is_bot, everyone), *(name for check in recent.checks for name in (check.app, check.name) if name)}
    for pattern in listed:
        if not any(matches_bot((pattern,), name) for name in names):
            person = next((name for name in sorted(everyone) if pattern.matches(name)), "")
            facts = {"pattern": pattern.text, "person": person, "close": _meant(pattern.text, unlisted)}
            yield Problem("review-bots.unmatched", place, facts | {"seen": seen})


def _reviewing_bots(recent: RecentPull) -> set[str]:
    """Return the bots that reviewed a pull request. A bot that only approves has not reviewed it."""
    authors = {review.author for review in recent.reviews if review.state != "approved"}
    authors |= {comment.author for comment in recent.comments if _REVIEWER_NAMES.search(comment.author)}
    ourselves = {comment.author for comment in recent.comments if OUR_MARKS in comment.body}
    return set(filter(is_bot, authors)) - {WORKFLOW_BOT, recent.pull.author, *ourselves}


def _meant(written: str, bots: list[str]) -> str:
    word = written.removesuffix("[bot]").casefold()
    return next((bot for bot in bots if word in bot.casefold()), "") or nearest(written, bots, cutoff=0.6) or ""
