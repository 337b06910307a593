"""The plain values that a message gets: text, numbers, times, lists and mappings."""

from typing import Any

import msgspec

from pr_steward.domain.decisions import Decision
from pr_steward.domain.state import Entry

NESTED_FACTS = ("about", "tried", "payload")


def values_of(decision: Decision) -> dict[str, Any]:
    """Return the decision's facts, with the first test that it is about and that test's error."""
    facts = {name: value for name, value in decision.facts.items() if name not in NESTED_FACTS}
    if "answer" in facts:
        facts["answer"] = _as_in_json(facts["answer"])
    return decision.failure | facts | {"subjects": decision.subjects}


def values_of_entry(entry: Entry) -> dict[str, Any]:
    """Return what the ledger keeps about something that was done."""
    effect = _as_in_json(entry.effect) | {"kind": entry.effect.kind}
    about = {"at": entry.at, "subjects": entry.subjects, "unconfirmed": entry.outcome.open}
    return {"error": entry.grounds.cause, **entry.facts, **about, "effect": msgspec.to_builtins(effect)}


def _as_in_json(record: msgspec.Struct) -> dict[str, Any]:
    """Return the fields by the names that `--json` shows, which users' templates rely on."""
    return {field.encode_name: getattr(record, field.name) for field in msgspec.structs.fields(record)}
