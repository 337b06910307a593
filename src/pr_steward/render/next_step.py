"""The result of `watch --until settled`. It stays English, since agents read it."""

from collections.abc import Iterator
from typing import Any

from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Decision, NextStep
from pr_steward.domain.reports import PullReport
from pr_steward.render.escape import inert_for_runner, one_line
from pr_steward.render.wording import ENGLISH

_TESTS_LISTED = 20


def next_document(step: NextStep, report: PullReport) -> dict[str, Any]:
    about = {name: getattr(report.pull, name, None) for name in ("head", "base", "draft")}
    items = [*step.work, *map(_reason, step.reasons)]
    return {"action": step.action, "items": items, **about, "base_remote": step.base_remote or None}


def _reason(decision: Decision) -> dict[str, Any]:
    item = {"id": decision.id, "message": ENGLISH.plain.say(decision), "subjects": decision.subjects}
    if decision.id is DecisionId.MERGE_QUEUE_FAILED:
        facts = decision.facts
        item |= {"url": next(iter(facts["links"].values())), "cause": facts["cause"], "excerpt": facts["excerpt"]}
        item["tests"] = facts["tests"]["new"]["tests"] if facts["tests"] else []
    return item


def next_as_text(step: NextStep, report: PullReport) -> str:
    lines = [f"Next: {step.action}", *(line for item in step.work for line in _lines_of(item))]
    lines += [f"- {ENGLISH.plain.say(decision)}" for decision in step.reasons]
    lines += ["- It is a draft."] if report.pull and report.pull.draft else []
    if step.action in ("resolve-conflict", "update-branch") and report.pull and step.base_remote:
        lines.append(one_line(f"- The base is {report.pull.base} on {step.base_remote}."))
    return inert_for_runner("".join(f"{line}\n" for line in lines))


def _lines_of(item: dict[str, Any]) -> Iterator[str]:
    if "check" not in item:
        place = f"{item['path']}:{item['line'] or ''}".rstrip(":") if item["path"] else "conversation"
        names = item["id"] + (f", reply to {item['reply_to']}" if item["reply_to"] else "")
        yield one_line(f"- {place} ({names}) {item['author']}: {item['body']}", 600)
        return
    tests = item["tests"]
    yield one_line(f"- {item['check']} {item['url']}")
    yield from (f"  {one_line(test['id'])}: {one_line(test['message'])}" for test in tests[:_TESTS_LISTED])
    if len(tests) > _TESTS_LISTED:
        yield f"  and {len(tests) - _TESTS_LISTED} more, which --json lists"
    if not tests and item["cause"]:
        yield f"  {one_line(item['cause'])}"
    if item["not_yours"]:
        yield f"  Not this change's: {one_line(', '.join(item['not_yours']), 600)}"
