"""A report for the terminal, for the job summary, and as JSON."""

import json
import textwrap
from typing import Any

import msgspec

from pr_steward import __version__
from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Decision
from pr_steward.domain.reports import Action, IssueReport, PullReport, Report
from pr_steward.domain.state import Outcome
from pr_steward.render.escape import inert_for_runner, one_line
from pr_steward.render.facts import NESTED_FACTS
from pr_steward.render.next_step import next_document
from pr_steward.render.wording import ENGLISH, Messages, Rendered, Wording
from pr_steward.text.sanitize import CONTROL, encodable

MAX_SUMMARY_BYTES = 1_000_000
_QUIET_LISTED = 20
_PLANNED = "planned"


def for_terminal(report: Report, messages: Messages) -> str:
    return inert_for_runner(messages.plain.page("report.txt.j2", **_listing(report, messages.plain, folded=False)))


def for_job_summary(report: Report, messages: Messages, event: str) -> str:
    about = {"version": __version__, "event": event, "requests": report.requests, "stopped": report.stopped}
    text = messages.markdown.page("summary.md.j2", **_listing(report, messages.markdown, folded=True), **about).encode()
    return text.decode() if len(text) <= MAX_SUMMARY_BYTES else text[:MAX_SUMMARY_BYTES].rpartition(b"\n")[0].decode()


def problems(report: Report) -> list[str]:
    failed = [f"{report.repository}{_name(each)}: {each.failure.message}" for each in report.rounds if each.failure]
    return [one_line(problem, 2000) for problem in (*failed, report.stopped) if problem]


def _name(report: PullReport | IssueReport) -> str:
    return f"#{report.number}" if isinstance(report, PullReport) else f": {report.name}"


def _listing(report: Report, wording: Wording, *, folded: bool) -> dict[str, Any]:
    """Choose the pull requests to list. In a large sweep, those that need nothing are only counted."""
    eventful = [pull for pull in report.pulls if _eventful(pull)]
    listed = list(report.pulls) if len(report.pulls) - len(eventful) <= _QUIET_LISTED else eventful
    notes = []
    if quiet := len(report.pulls) - len(listed):
        notes.append(wording.message("note.quiet", quiet=quiet, listed=listed))
    if report.no_issues:
        notes.append(wording.message("note.no-issues", reason=report.no_issues))
    if report.note or report.dry_run or not (report.rounds or report.stopped):
        notes.append(wording.message(report.note or ("note.dry-run" if report.dry_run else "note.none-open")))
    shown: list[PullReport | IssueReport] = [*report.branches, *report.flakes, *listed]
    sections = [_section(each, report, wording, folded=folded) for each in shown]
    return {"repository": str(report.repository), "listed": sections, "notes": notes}


def _lines(report: PullReport | IssueReport, wording: Wording, *, folded: bool) -> list[dict[str, Any]]:
    def line(decision: Decision, mark: str, text: str) -> dict[str, Any]:
        about = {"tests": wording.tests(decision, folded=folded), "checked": decision.facts.get("checked")}
        return {"id": decision.id, "mark": Rendered(mark), "text": Rendered(text), **about}

    lines = []
    for action in report.actions:
        is_done = action.outcome is Outcome.DONE
        outcome = "" if is_done else f"{wording.message(f'outcome.{action.outcome or _PLANNED}')} "
        lines.append(line(action.decision, ">", outcome + wording.say(action.decision, done=is_done)))
    # The line of a rerun that this round started says all that its status would.
    started = [action.decision.subjects[:1] for action in report.actions if action.decision.is_action]
    for each in report.decisions:
        if not each.effect and not (each.id is DecisionId.RERUN_RUNNING and each.subjects[:1] in started):
            lines.append(line(each, wording.message(f"tone.{each.tone}"), wording.say(each)))
    handoffs = report.handoffs if isinstance(report, PullReport) else ()
    return lines + [line(each, ">", wording.say(each)) for each in handoffs]


def _section(report: PullReport | IssueReport, whole: Report, wording: Wording, *, folded: bool) -> dict[str, Any]:
    is_told = bool(report.decisions) and report.decisions[0].id.topic == "error"
    section = {
        "name": _name(report),
        "failure": report.failure.message if report.failure and not is_told else "",
        "lines": _lines(report, wording, folded=folded),
    }
    if isinstance(report, IssueReport):
        about = {"issue": report.issue, "dry_run": whole.dry_run}
        notes = [wording.message(f"issue.{report.written}", **about)] if report.written else []
        return section | {"heading": report.name, "title": "", "url": report.issue, "notes": notes, "comments": ()}
    return section | {
        "heading": f"PR {report.number}",
        "title": report.pull.title if report.pull else "",
        "url": report.pull.url if report.pull else "",
        "notes": [wording.message("note.burst", burst=report.burst)] if report.burst else [],
        "comments": [Rendered(textwrap.indent(text, "> ", lambda _: True)) for text in report.unposted],
    }


def _eventful(pull: PullReport) -> bool:
    return bool(pull.failure or pull.actions or pull.handoffs) or any(each.tone.tells for each in pull.decisions)


def report_document(report: Report) -> dict[str, Any]:
    steps = [next_document(pull.next_step, pull) for pull in report.pulls if pull.next_step]
    return ({"next": steps[0]} if steps else {}) | {
        "repository": str(report.repository),
        "dry_run": report.dry_run,
        "note": ENGLISH.plain.message(report.note) if report.note else None,
        "error": report.stopped or None,
        "requests": report.requests,
        "writes": report.writes,
        "pull_requests": [_pull(pull) for pull in report.pulls],
        "branches": list(map(issue_document, report.branches)),
        "flaky_tests": list(map(issue_document, report.flakes)),
        "status": report.status,
        "handoff": handoff_items(report),
    }


def handoff_items(report: Report) -> list[dict[str, Any]]:
    return [
        {"number": pull.number, "url": pull.url, "head": pull.head, "branch": pull.head_branch, "fork": pull.fork}
        | decision.facts
        for each in report.pulls
        for decision in each.handoffs
        if (pull := each.pull)
    ]


def as_json(document: object) -> str:
    """Format JSON, with escapes for anything that would steer a terminal or the Actions runner."""
    try:
        text = msgspec.json.format(msgspec.json.encode(document, enc_hook=str)).decode()
    except UnicodeEncodeError:  # an argument or a file's name that is not UTF-8
        text = encodable(json.dumps(msgspec.to_builtins(document, enc_hook=str), indent=2, ensure_ascii=False))
    return CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text).replace("##[", "#\\u0023[") + "\n"


def _pull(report: PullReport) -> dict[str, Any]:
    return {
        "number": report.number,
        **{name: getattr(report.pull, name, None) for name in ("title", "url", "head")},
        **_of_a_round(report),
    }


def issue_document(report: IssueReport) -> dict[str, Any]:
    return {"name": report.name, "branch": report.branch or None, "issue": report.issue or None, **_of_a_round(report)}


def _of_a_round(report: PullReport | IssueReport) -> dict[str, Any]:
    return {
        "decisions": [decision_document(decision) for decision in report.decisions],
        "actions": [_action(action) for action in report.actions],
        "error": report.failure and {"phase": report.failure.phase, "message": report.failure.message},
    }


def decision_document(decision: Decision) -> dict[str, Any]:
    return {
        "id": decision.id,
        "subjects": decision.subjects,
        "facts": {
            "class" if name == "category" else name: value
            for name, value in decision.facts.items()
            if name not in NESTED_FACTS
        },
        "effect": decision.effect,
        "message": ENGLISH.plain.say(decision),
    }


def _action(action: Action) -> dict[str, Any]:
    return decision_document(action.decision) | {"outcome": action.outcome or _PLANNED}
