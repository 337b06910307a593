"""The one thing that matters in a review service's `config.yaml`: `review.maxRetries`."""

from pr_steward.settings import values
from pr_steward.settings.document import Node, parse
from pr_steward.settings.spelling import squashed


def max_retries_in(text: str, source: str) -> int | None:
    document = parse(text, source)
    if document.pairs is None and not document.empty:
        raise document.wrong("expected 'key: value' lines, with 'maxRetries' under 'review'.")
    review = _child(document, "review")
    limit = (review and _child(review, "maxRetries")) or _child(document, "review.maxRetries")
    return None if limit is None or limit.empty else values.count(0)(limit.about("review.maxRetries"))


def _child(mapping: Node, name: str) -> Node | None:
    """A merged key (`<<`) yields to a written one. All other keys are the service's own business."""
    pairs = {key.text if key.text == "<<" else squashed(key.text or ""): value for key, value in mapping.pairs or ()}
    merged = (pairs["<<"].items or (pairs["<<"],)) if "<<" in pairs else ()
    return pairs.get(squashed(name)) or next(filter(None, (_child(source, name) for source in merged)), None)
