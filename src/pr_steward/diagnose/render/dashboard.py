"""The dashboard of all tracked pull requests."""

from collections.abc import Iterator
from functools import partial

from pr_steward.diagnose.dashboard import Dashboard
from pr_steward.diagnose.records import LastError, Record, Skip, Wait
from pr_steward.diagnose.render.parts import DashboardParts, warned
from pr_steward.render.blocks import Block, Heading
from pr_steward.render.wording import Rendered


def summary(board: Dashboard, parts: DashboardParts) -> Iterator[Block]:
    if not (board.records or board.general or board.branches):
        yield parts.say(board.empty, source=board.source)
        return
    yield Heading(parts.say("title", source=board.source), level=2)
    yield from (warned(parts.say("incomplete", problem=problem)) for problem in board.problems[:3])
    for branch in board.branches:
        yield Heading(parts.link(parts.text(branch.name), branch.issue))
        yield from (parts.wording.say(each) for each in branch.decisions if not each.in_the_background)
    counts = list(board.statuses.items())
    yield from parts.section("statuses", "status count", counts, lambda pair: [str(cell) for cell in pair])
    failing = board.failing
    yield from parts.section("errors", "pr phase message commit time errors stuck", failing, partial(_error, parts))
    if any(record.stuck for record in failing):
        yield parts.say("stuck-means", limit=board.max_retries, live=board.live)
    yield from parts.section("skipped", "pr title reason lines", board.skipped, partial(_skipped, parts))
    yield from parts.anomalies(board.anomalies, live=board.live)
    yield parts.say("totals", **board.totals)
    if board.live:
        yield from parts.section("waiting", "pr title status waits-for since", board.waiting, partial(_waiting, parts))
        yield from parts.section(
            "flakiest",
            "check reruns passed",
            board.flakiest,
            lambda each: [parts.text(each.check), str(each.reruns), str(each.passed)],
        )


def no_single_match(board: Dashboard, matches: list[Record], asked: str, parts: DashboardParts) -> Iterator[Block]:
    asked = parts.name(asked) if "/" in asked else asked
    if not matches:
        yield parts.say("not-found", name=Rendered(asked), source=board.source)
        return
    yield parts.say("several", name=Rendered(asked), count=len(matches))
    yield from parts.table(
        "pr status title",
        matches,
        lambda record: [parts.name(record.name), parts.text(record.status), parts.text(record.title)],
    )


def _error(parts: DashboardParts, record: Record) -> list[str]:
    error = record.error or LastError()
    return [
        warned(parts.name(record.name)),
        parts.text(f"{error.phase} ({error.kind})".strip() if error.kind else error.phase),
        parts.text(error.message),
        parts.commit(error.commit),
        parts.time(error.at),
        str(record.errors_in_a_row),
        parts.switch(record.stuck),
    ]


def _skipped(parts: DashboardParts, record: Record) -> list[str]:
    skip = record.skip or Skip("")
    return [parts.name(record.name), parts.text(record.title), parts.text(skip.reason), parts.text(skip.lines)]


def _waiting(parts: DashboardParts, pair: tuple[Record, Wait]) -> list[str]:
    record, wait = pair
    return [
        parts.name(record.name),
        parts.text(record.title),
        parts.text(record.status),
        parts.wait(wait),
        parts.time(wait.since),
    ]
