"""GitHub's reviews as a review history. Severities are the labels of Conventional Comments."""

import re
from collections.abc import Iterable

from pr_steward.diagnose.records import OTHER, PastReview
from pr_steward.domain.pulls import FullReview, Review
from pr_steward.text.markdown import paragraphs_of

_SEVERITY_OF = {
    **dict.fromkeys(("issue", "todo", "chore", "typo"), "issue"),
    **dict.fromkeys(("suggestion", "polish"), "suggestion"),
    **dict.fromkeys(("nitpick", "nit", "quibble"), "nitpick"),
    **dict.fromkeys(("thought", "note"), OTHER),
    "question": "question",
    "praise": "praise",
}
_DECORATIONS = r"!?\s?(?:\([^()\n]{0,80}\))?!?\s?"
_LABEL = re.compile(rf"^[^\w\n\ufffc]{{0,8}}({'|'.join(_SEVERITY_OF)}){_DECORATIONS}:", re.I | re.M)


def may_be_a_reply(review: Review) -> bool:
    """Whether the review may be just a reply in a thread, which GitHub wraps in a review of its own."""
    return review.state == "commented" and not review.body.strip()


def history(reviews: Iterable[FullReview], author: str) -> tuple[PastReview, ...]:
    """Return the reviews, oldest first, without the author's own and without mere replies."""
    counted = (
        each
        for each in reviews
        if (each.review.author != author or author == "ghost")
        and not (may_be_a_reply(each.review) and each.replies and not each.openers)
    )
    return tuple(_past(each) for each in sorted(counted, key=lambda each: each.review.at))


def _past(each: FullReview) -> PastReview:
    review = each.review
    in_threads = (next(iter(severities_in(comment)), OTHER) for comment in each.openers)
    return PastReview(
        commit=review.commit,
        at=review.at,
        verdict=review.state.replace("-", "_").upper(),
        posted=True,
        findings=(*severities_in(review.body), *in_threads),
        author=review.author,
        review_id=each.number or review.id,
    )


def severities_in(markdown: str) -> list[str]:
    """Return a severity for each line that starts with a label, outside quotes and code."""
    if ":" not in markdown:
        return []
    labels = (label for paragraph in paragraphs_of(markdown) for label in _LABEL.findall(paragraph.text))
    return [_SEVERITY_OF.get(label.casefold(), OTHER) for label in labels]
