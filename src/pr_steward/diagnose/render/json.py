"""The dashboard, and one pull request, as JSON. It stays English."""

from collections import Counter
from typing import Any

from msgspec.structs import asdict

from pr_steward import __version__
from pr_steward.diagnose.answers import answers_of, explained
from pr_steward.diagnose.dashboard import Dashboard
from pr_steward.diagnose.records import OTHER, SEVERITIES, Anomaly, LastError, Record, Skip, Wait
from pr_steward.diagnose.render.parts import DashboardParts
from pr_steward.render.escape import Plain
from pr_steward.render.reports import decision_document, issue_document
from pr_steward.render.wording import ENGLISH

JsonObject = dict[str, Any]

_RESHAPED = ("name", "errors_in_a_row", "error", "live")


def summary_json(board: Dashboard) -> JsonObject:
    parts = DashboardParts(Plain(), ENGLISH)
    return {
        "source": board.source,
        "note": None if board.records or board.general else parts.say(board.empty, source=board.source),
        "error": " ".join(board.problems) or None,
        "statuses": board.statuses,
        **board.totals,
        "max_retries": board.max_retries,
        "pull_requests": [{"pr": each.name, "status": each.status, "title": each.title} for each in board.records],
        "errors": [{"pr": record.name} | _error(record) for record in board.failing],
        "skipped": [{"pr": each.name, "title": each.title} | asdict(each.skip or Skip("")) for each in board.skipped],
        "anomalies": _anomalies(board.anomalies, board, parts),
        "waiting": [{"pr": record.name} | _wait(wait, parts) for record, wait in board.waiting],
        "flakiest": board.flakiest,
        "branches": list(map(issue_document, board.branches)),
    }


def no_single_match_json(board: Dashboard, matches: list[Record], asked: str) -> JsonObject:
    facts = {"name": asked, "source": board.source, "count": len(matches)}
    said = DashboardParts(Plain(), ENGLISH).say("several" if matches else "not-found", **facts)
    return {"error": said, "matches": [record.name for record in matches]}


def record_json(record: Record, anomalies: list[Anomaly], board: Dashboard) -> JsonObject:
    parts = DashboardParts(Plain(), ENGLISH)
    document = {"pr": record.name} | {name: value for name, value in asdict(record).items() if name not in _RESHAPED}
    document |= {
        "meaning": parts.say(f"status.{record.status or 'unknown'}"),
        "reviews": [asdict(review) | {"findings": _counts(Counter(review.findings))} for review in record.reviews],
        "findings": _counts(record.findings),
        "consecutive_errors": record.errors_in_a_row,
        "max_retries": board.max_retries,
        "last_error": record.error,
        "anomalies": _anomalies(anomalies, board, parts),
    }
    if live := record.live:
        document |= {"url": live.url, "waiting": live.wait and _wait(live.wait, parts), "ledger": live.ledger}
        document["decisions"] = list(map(decision_document, live.decisions))
        answers = answers_of(live.decisions)
        document["checks"] = [{"names": each.decision.subjects, **explained(each, parts.wording)} for each in answers]
        document["version"] = __version__
    return document


def _error(record: Record) -> JsonObject:
    return asdict(record.error or LastError()) | {"consecutive_errors": record.errors_in_a_row, "stuck": record.stuck}


def _anomalies(anomalies: list[Anomaly], board: Dashboard, parts: DashboardParts) -> list[JsonObject]:
    return [
        {"pr": each.pr, "id": each.id, "message": f"{parts.finding(each)} {parts.remedy(each, live=board.live)}"}
        for each in anomalies
    ]


def _wait(wait: Wait, parts: DashboardParts) -> JsonObject:
    return {"for": wait.decision.id if wait.decision else wait.what, "message": parts.wait(wait), "since": wait.since}


def _counts(findings: Counter[str]) -> dict[str, int]:
    return {severity: findings[severity] for severity in (*SEVERITIES, OTHER)}
