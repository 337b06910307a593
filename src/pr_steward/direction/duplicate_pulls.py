"""Pull requests that may do the work already."""

import re
from collections.abc import Iterator

from pr_steward.direction.limits import descriptions_left_out
from pr_steward.direction.model import IssueFacts, RelatedPull
from pr_steward.direction.verdict import Signal, VerdictStatus, quotation
from pr_steward.text.markdown import paragraphs_of
from pr_steward.text.words import words_of

_CLOSING = (
    r"\b(?:clos(?:e[sd]?|ing)|fix(?:e[sd]|ing)?|(?:re)?solv(?:e[sd]?|ing)|implement(?:s|ed)?|address(?:es)?)"
    r"(?: for)?(?: issue)?"
)
_OTHER_NUMBERS = r"(?:[^\s#]{0,80}#\d+,? (?:and |& )?){0,10}"
_HELD_BACK = re.compile(
    r"(?:\bnot|n['\u2019]t|\bnever|\bwithout|\bpartial(?:ly)?|\bpartly)(?: \w+){0,2} $", re.IGNORECASE
)
_FILLER = frozenset(
    re.findall(
        r"\w+",
        """a an the of to in on for with and or is are be it its as at by from when while if that this not no does do
        doesn don t s can cannot should will into after before via than then instead bug fix fixes fixed fixing feat
        feature add adds added support chore wip draft error issue use using make allow handle properly correctly
        request pr new option work works update prevent avoid stop""",
    )
)
_ENDING = re.compile(r"(?<=\w{3})(?:ations?|ing|ed|es|ers?|ly|(?<!s)s|e)$")


def pull_signals(case: IssueFacts) -> Iterator[tuple[RelatedPull, Signal]]:
    left_out = descriptions_left_out(case)
    for index, pull in enumerate(case.pulls):
        if pull.state != "closed" and (finding := _finding(case, pull, is_read=index not in left_out)):
            signal_id, status, relation = finding
            reason = f"{pull.state} pull request {pull.name} by {pull.author}, {quotation(pull.title)}, {relation}"
            yield pull, Signal(signal_id, status, reason, who=pull.author, quote=pull.title, url=pull.url)


def _finding(case: IssueFacts, pull: RelatedPull, *, is_read: bool) -> tuple[str, VerdictStatus, str] | None:
    reference = _reference(case, pull)
    body = pull.body or ""
    spoken = [passage.text for passage in paragraphs_of(body)] if is_read and str(case.number) in body else []
    if pull.linked or any(_closes(text, reference) for text in (pull.title, *spoken)):
        return "closing-pull", VerdictStatus.DUPLICATE_PR, f"closes #{case.number}"
    ask = "ask its author whether it covers this issue"
    unread = "mentioning-pull", VerdictStatus.POSSIBLE_DUPLICATE, f"is related, in words that were not read; {ask}"
    if not is_read and re.search(reference, body, re.IGNORECASE):
        return unread
    if pull.state != "open" or pull.repository:
        return None
    if re.search(reference, pull.title, re.IGNORECASE):
        return "mentioning-pull", VerdictStatus.POSSIBLE_DUPLICATE, f"names #{case.number} in its title; {ask}"
    if similar(case.title, pull.title):
        return "similar-pull", VerdictStatus.POSSIBLE_DUPLICATE, f"has a similar title; {ask}"
    if any(re.search(reference, text, re.IGNORECASE) for text in spoken):
        return "mentioning-pull", VerdictStatus.PROCEED, f"mentions #{case.number} and does not close it"
    return unread if pull.body is None else None


def _reference(case: IssueFacts, pull: RelatedPull) -> str:
    """Return how the pull request refers to the issue. A bare number means an issue of its own repository."""
    repository = re.escape(case.repository)
    forms = [f"{repository}#", rf"https?://[^/\s]+/{repository}/issues/"]
    forms += [] if pull.repository else ["#", "gh-", "issue "]
    return rf"(?<![\w/.-])(?:{'|'.join(forms)}){case.number}(?!\w)"


def _closes(text: str, reference: str) -> bool:
    flat = " ".join(text.split())
    closings = re.finditer(rf"{_CLOSING} ?[:(]? ?{_OTHER_NUMBERS}{reference}", flat, re.IGNORECASE)
    return any(not _HELD_BACK.search(flat[max(found.start() - 40, 0) : found.start()]) for found in closings)


def similar(one: str, other: str) -> bool:
    """Whether two titles share two or more words, which make up half of the shorter and a third of the longer."""
    ours, theirs = _stems(one), _stems(other)
    shared = len(ours & theirs)
    fewer, more = sorted((len(ours), len(theirs)))
    return bool(ours) and (ours == theirs or (shared >= 2 and shared * 2 >= fewer and shared * 3 >= more))


def _stems(title: str) -> set[str]:
    words = words_of(re.sub(r"#\d+", "", title[:300]))
    return {re.sub(r"(.)\1$", r"\1", _ENDING.sub("", word))[:7] for word in words if word not in _FILLER}
