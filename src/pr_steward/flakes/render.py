"""The reports of `flakes` and `backtest`, as blocks for a terminal or for Markdown."""

from collections.abc import Iterator, Sequence

from msgspec.structs import asdict

from pr_steward.flakes.backtest import FAILED, Backtest, missed_flakes, wrong_blames
from pr_steward.flakes.ranking import RankedFlake, Ranking
from pr_steward.render.blocks import WARNING, Block, Heading, Table
from pr_steward.render.escape import Medium, Plain, one_line
from pr_steward.render.wording import Messages, Wording

ROWS_SHOWN = 25
_COLUMNS = ("flakes", "rate", "pulls", "minutes", "last-seen", "trend", "error", "runs")
_BARS = "▁▂▃▄▅▆▇█"
_TREND_DAYS = 14
_LINKS_SHOWN = 3
_MISTAKES_SHOWN = 5


def report_blocks(ranking: Ranking, medium: Medium, messages: Messages) -> Iterator[Block]:
    wording = Wording(medium, messages)
    yield Heading(wording.message("flakes.title", repository=ranking.repository, days=ranking.days), level=2)
    if not ranking.complete:
        yield f"{WARNING} {wording.message('flakes.incomplete', error=ranking.error)}"
    elif not (ranking.tests or ranking.jobs or ranking.left_out):
        yield wording.message("flakes.none")
    for kind, ranked in (("test", ranking.tests), ("job", ranking.jobs)):
        if ranked:
            yield Heading(wording.message(f"flakes.heading.{kind}"))
            columns = [wording.message(f"flakes.column.{name}") for name in (kind, *_COLUMNS)]
            yield Table(columns, [_row(each, medium) for each in ranked[:ROWS_SHOWN]])
        if len(ranked) > ROWS_SHOWN:
            yield wording.message("flakes.more", count=len(ranked) - ROWS_SHOWN)
    if ranking.left_out:
        yield wording.message("flakes.left-out", count=ranking.left_out)


def _row(each: RankedFlake, medium: Medium) -> list[str]:
    """A terminal cannot hide a link behind a word, so it gets the latest one in full."""
    is_plain = isinstance(medium, Plain)
    quoted = medium.text if is_plain else medium.code
    links = [medium.link(str(number), url) for number, url in enumerate(each.runs[:_LINKS_SHOWN], 1)]
    issue = medium.link(f"#{(each.issue or '').rpartition('/')[2]}", each.issue or "")
    return [
        f"{quoted(each.id)} {issue}" if each.issue else quoted(each.id),
        str(each.flakes),
        f"{each.rate:.1%}",
        *map(str, (each.pull_requests, round(each.minutes), each.last_seen.date())),
        _trend(each.by_day[-_TREND_DAYS:]),
        quoted(one_line(each.error, 120)) if each.error else "-",
        medium.text(each.runs[0]) if is_plain else " ".join(links),
    ]


def _trend(counts: Sequence[int]) -> str:
    most = max(*counts, 1)
    return "".join(_BARS[(count * len(_BARS) - 1) // most] if count else "·" for count in counts)


def backtest_blocks(result: Backtest, medium: Medium, messages: Messages) -> Iterator[Block]:
    wording = Wording(medium, messages)
    totals = asdict(result.totals)
    yield Heading(wording.message("backtest.title", repository=result.repository, days=result.days), level=2)
    if not result.complete:
        yield f"{WARNING} {wording.message('backtest.incomplete', error=result.error)}"
    if not result.totals.failed_jobs:
        yield from [wording.message("backtest.none")] if result.complete else ()
        return
    yield from (wording.message(f"backtest.{part}", **totals) for part in ("reruns", "mistakes", "time", "retry"))

    wasted = [job for job in result.jobs if job.would_rerun and job.outcome == FAILED]
    mistakes = [*wrong_blames(result.jobs), *missed_flakes(result.jobs), *wasted]
    worst = sorted(dict.fromkeys(mistakes), key=lambda job: (job.cause != "change", -job.waited, -job.minutes))
    quoted = medium.text if isinstance(medium, Plain) else medium.code
    rows = [
        [
            medium.text(job.url) if isinstance(medium, Plain) else medium.link(quoted(job.name), job.url),
            wording.message("backtest.mistake", would_rerun=job.would_rerun, cause=job.cause),
            quoted(one_line(job.error, 80)) if job.error else "-",
        ]
        for job in worst[:_MISTAKES_SHOWN]
    ]
    if rows:
        yield Table([wording.message(f"backtest.column.{name}") for name in ("job", "mistake", "error")], rows)
    yield wording.message("backtest.limits")
