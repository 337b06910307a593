"""The records of all tracked pull requests, and their totals."""

from collections import Counter
from datetime import UTC, datetime

from msgspec import Struct

from pr_steward.diagnose.records import Anomaly, Record, ReviewStatus, Wait
from pr_steward.domain.history import FailedAttempt
from pr_steward.domain.reports import IssueReport
from pr_steward.flakes.ranking import RerunCount, reruns_by_job

FLAKIEST_SHOWN = 10
_NEVER = datetime.max.replace(tzinfo=UTC)


class Dashboard(Struct, frozen=True, kw_only=True):
    """The data behind `diagnose`.

    `source` is a repository or a file. `empty` says why there are no records: `none`, `no-file` or `empty-file`.
    `general` anomalies concern no single pull request. `stopped` holds the error that ended the reading early.
    """

    source: str
    max_retries: int
    records: tuple[Record, ...] = ()
    live: bool = False
    empty: str = "none"
    general: tuple[Anomaly, ...] = ()
    attempts: tuple[FailedAttempt, ...] = ()
    branches: tuple[IssueReport, ...] = ()
    stopped: tuple[str, ...] = ()

    @property
    def problems(self) -> list[str]:
        """The errors that left the data incomplete."""
        unread = (anomaly for anomaly in self.anomalies if anomaly.id == "unreadable")
        return [*self.stopped, *(f"{anomaly.pr}: {anomaly.facts['problem']}" for anomaly in unread)]

    @property
    def statuses(self) -> dict[ReviewStatus, int]:
        counts = Counter(record.status for record in self.records)
        return {status: counts[status] for status in ReviewStatus}

    @property
    def totals(self) -> dict[str, int]:
        """The counts of records. One with no status is neither active nor terminal, and is counted as `unread`."""
        statuses = self.statuses
        total, terminal = sum(statuses.values()), sum(count for status, count in statuses.items() if status.terminal)
        return {"total": total, "active": total - terminal, "terminal": terminal, "unread": len(self.records) - total}

    @property
    def failing(self) -> list[Record]:
        return sorted((record for record in self.records if record.failing), key=lambda record: not record.stuck)

    @property
    def skipped(self) -> list[Record]:
        return [record for record in self.records if record.status is ReviewStatus.SKIPPED]

    @property
    def anomalies(self) -> list[Anomaly]:
        return [*self.general, *(anomaly for record in self.records for anomaly in record.anomalies)]

    @property
    def waiting(self) -> list[tuple[Record, Wait]]:
        """The pull requests that wait for something, the longest wait first."""
        waits = [(record, record.live.wait) for record in self.records if record.live and record.live.wait]
        return sorted(waits, key=lambda pair: pair[1].since or _NEVER)

    @property
    def flakiest(self) -> list[RerunCount]:
        return reruns_by_job(self.attempts)[:FLAKIEST_SHOWN]

    def find(self, number: int) -> list[Record]:
        return [record for record in self.records if record.number == number]
