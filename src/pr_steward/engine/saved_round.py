"""A round's inputs and evidence as one JSON document, from which it can be decided again with no network."""

import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, get_args

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pr_steward import __version__
from pr_steward.connection import Connection
from pr_steward.domain.cards import TrackerTraits
from pr_steward.domain.decisions import Plan
from pr_steward.domain.errors import BadInput, StewardError
from pr_steward.domain.evidence import Evidence, Need, Unavailable
from pr_steward.domain.pulls import FullReview
from pr_steward.pulls.decide import decide
from pr_steward.pulls.options import Inputs
from pr_steward.settings.table import SETTINGS, Settings
from pr_steward.system.files import read_text
from pr_steward.text import versioned
from pr_steward.text.redact import MASK, holds_a_secret, redact
from pr_steward.trackers.base import prefixes_in, traits_of

log = logging.getLogger(__name__)

MAX_BYTES = 50_000_000
_MASK_IN_TEXT = "REDACTED"  # in a workflow file, YAML would read asterisks as an alias
_REMEDY = "Save it again with 'pr-steward diagnose PR --save FILE'."


class SavedLookup(Struct, frozen=True, omit_defaults=True):
    """A need, by the name of its class and its fields, with its answer or its failure."""

    need: str
    of: Any
    answer: Any = None
    failure: Unavailable | None = None


class SavedRound(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """`decisions` are what was decided, for a test to compare. The last four fields are only shown by `diagnose`."""

    version: str
    decisions: tuple[str, ...]
    repository: str
    inputs: Inputs
    card_prefixes: tuple[str, ...] = ()
    lookups: tuple[SavedLookup, ...] = ()
    flaws: frozenset[str] = frozenset()
    repository_anomalies: tuple[str, ...] = ()
    reviews: tuple[FullReview, ...] | None = None
    problem: str = ""

    @property
    def tracker(self) -> TrackerTraits:
        return traits_of(self.inputs.settings.tracker, self.card_prefixes)

    def answers(self) -> dict[Need[Any], object]:
        return _answers(self.lookups)

    def replay(self) -> Plan:
        return decide(self.inputs, self.tracker, saved_evidence(self.lookups))


def saved_evidence(lookups: Iterable[SavedLookup]) -> Evidence:
    answers = _answers(lookups)

    def saved_answer(need: Need[Any]) -> object:
        if need not in answers:
            raise versioned.Damaged(f"it lacks the look-up {type(need).__name__}")
        return answers[need]

    return Evidence(saved_answer)


def _answers(lookups: Iterable[SavedLookup]) -> dict[Need[Any], object]:
    kinds = {kind.__name__: kind for kind in Need.__subclasses__()}
    answers = {}
    for lookup in lookups:
        if not (kind := kinds.get(lookup.need)):
            raise versioned.Damaged(f"it names the unknown look-up {lookup.need!r}")
        (answer_type,) = get_args(kind.__orig_bases__[0])  # type: ignore[attr-defined]
        answer = lookup.failure or msgspec.convert(lookup.answer, answer_type, str_keys=True)
        answers[msgspec.convert(lookup.of, kind)] = answer
    return answers


class _Release(Struct):
    version: str


def capture(inputs: Inputs, answers: dict[Need[Any], object], plan: Plan, connection: Connection) -> SavedRound:
    return SavedRound(
        version=__version__,
        decisions=in_short(plan),
        repository=str(connection.client.repository),
        inputs=inputs,
        card_prefixes=prefixes_in(connection),
        lookups=saved_lookups(answers),
    )


def saved_lookups(answers: dict[Need[Any], object]) -> tuple[SavedLookup, ...]:
    lookups = []
    for need, answer in answers.items():
        lookup = SavedLookup(type(need).__name__, _plain(need))
        if isinstance(answer, Unavailable):
            lookups.append(replace(lookup, failure=answer))
        else:
            lookups.append(replace(lookup, answer=_plain(answer)))
    return tuple(lookups)


def in_short(plan: Plan) -> tuple[str, ...]:
    """Return each decision as one line, such as `check.failed (deterministic): CI / lint`."""
    lines = []
    for decision in plan.decisions:
        why = f" ({decision.facts['why']})" if decision.facts.get("why") else ""
        subjects = f": {', '.join(decision.subjects)}" if decision.subjects else ""
        lines.append(f"{decision.id}{why}{subjects}")
    return tuple(lines)


def without_secrets(saved: SavedRound, secrets: list[str]) -> Any:
    """Return the round as plain values, with no token, secret setting, URL or command, and with all text redacted.

    A line with a mere word after a label such as `token:` is kept if the decisions depend on it, as a rule's may.
    """
    document, defaults = _plain(saved), _plain(Settings())
    given = {name: value for name, value in document["inputs"]["settings"].items() if value != defaults[name]}
    # Deciders only ask whether a private setting is given.
    given |= {each.attribute: MASK for each in SETTINGS.values() if not each.in_file and each.attribute in given}
    document["inputs"]["settings"] = given

    redacted = {text: redact(text, secrets) for text in sorted(set(_texts_in(document)))}
    masks = {text: each.replace(MASK, _MASK_IN_TEXT) for text, each in redacted.items() if each != text}
    if not _decides_the_same(_with_masks(document, masks)):
        doubtful = {text: masks.pop(text) for text in list(masks) if _may_stay(text, secrets)}
        for text, masked in doubtful.items():
            if _decides_the_same(_with_masks(document, masks | {text: masked})):
                masks[text] = masked
    return _with_masks(document, masks)


def _may_stay(text: str, secrets: list[str]) -> bool:
    return "\n" not in text and not holds_a_secret(text, secrets)


def _decides_the_same(document: Any) -> bool:
    try:
        saved = decode(msgspec.json.encode(document))
        return in_short(saved.replay()) == tuple(document["decisions"])
    except (versioned.Damaged, re.error):
        return False


def decode(text: str | bytes) -> SavedRound:
    """Read a round that any version saved. Raise `Damaged`."""
    return versioned.decode(text, SavedRound)


def read(path: str) -> SavedRound:
    """Read a user's file, and warn if it no longer gives its decisions. Call it within `blamed_on`."""
    text = read_text(path, MAX_BYTES)
    version = versioned.decode(text, _Release).version
    if version != __version__:
        raise BadInput(
            f"{path} was saved by PR Steward {version[:20]}, and this is {__version__}, which may decide "
            "otherwise. Replay it with that version, or save it again with this one."
        )
    saved = decode(text)
    if in_short(saved.replay()) != saved.decisions:
        log.warning("%s has been edited. When it was saved, it gave: %s.", path, "; ".join(saved.decisions))
    return saved


@contextmanager
def blamed_on(path: str) -> Iterator[None]:
    """Report any error as damage to the file, since this version has decided and shown the round once."""
    try:
        yield
    except (StewardError, OSError):
        raise
    except Exception as error:
        log.debug("The saved round cannot be replayed.", exc_info=True)
        raise BadInput(f"{path} is damaged, or is not a saved round ({str(error)[:200]}). {_REMEDY}") from None


def _plain(value: object) -> Any:
    return msgspec.to_builtins(value, builtin_types=(bytes,), str_keys=True, order="deterministic")


def _texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(each)


def _with_masks(value: Any, masks: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {name: _with_masks(each, masks) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return [_with_masks(each, masks) for each in value]
    return masks.get(value, value) if isinstance(value, str) else value
