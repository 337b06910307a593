"""The plain values that a message gets: text, numbers, times, lists and mappings."""

from typing import Any

import msgspec

from pr_steward.domain.decisions import Decision
from pr_steward.domain.state import Entry

TEST_GROUPS = ("new", "base", "flaky")
NESTED_FACTS = ("about", "tried", "payload")


def values_of(decision: Decision) -> dict[str, Any]:
    """Return the decision's facts, with the first test that it is about and that test's error."""
    facts = {name: value for name, value in decision.facts.items() if name not in NESTED_FACTS}
    if "answer" in facts:
        facts["answer"] = msgspec.structs.asdict(facts["answer"])
    failure = {"test": "", "other_tests": 0, "error": facts.get("cause", "")}
    groups = [facts["tests"][name] for name in TEST_GROUPS] if facts.get("tests") else []
    group = next((group for group in groups if group["count"]), None)
    # Tests that a fault brought down are not the news.
    if group and group["tests"] and group["tests"][0]["id"] and facts.get("why") != "infra":
        first = group["tests"][0]
        failure = {"test": first["id"], "other_tests": group["count"] - 1, "error": first["message"]}
    return failure | facts | {"subjects": decision.subjects}


def values_of_entry(entry: Entry) -> dict[str, Any]:
    """Return what the ledger keeps about something that was done."""
    effect = msgspec.structs.asdict(entry.effect) | {"kind": entry.effect.kind}
    about = {"at": entry.at, "subjects": entry.subjects, "unconfirmed": entry.outcome.open}
    return {"error": entry.grounds.cause, **entry.facts, **about, "effect": msgspec.to_builtins(effect)}
