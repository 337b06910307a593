"""The work that needs judgement. A fix round, a handoff and the author's own agent all take it from here."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pr_steward.ci.job_logs import Diagnoses
from pr_steward.domain.checks import Job
from pr_steward.domain.evidence import LookupFailed
from pr_steward.domain.findings import FailureGroups
from pr_steward.domain.fixes import FixItem
from pr_steward.pulls.checks.required import is_optional, requirements
from pr_steward.pulls.context import DecisionContext


@dataclass(frozen=True)
class Failures:
    """The failed checks that the author should look at."""

    by_job: dict[Job, dict[str, Any]]
    diagnoses: Diagnoses
    context: DecisionContext

    def facts(self, *, without: Collection[str] = ()) -> dict[Job, dict[str, Any]]:
        """Return the facts about each failure, except those with these labels."""
        return {job: facts for job, facts in self.by_job.items() if job.label not in without}

    def optional(self) -> tuple[str, ...]:
        """Return the labels that are not worth an agent's time. Where nothing is required, every check is."""
        if not self.by_job:
            return ()
        required = requirements(self.context)
        if required.unread and required.unread.transient:
            raise LookupFailed(required.unread)
        if not required.checks:
            return ()
        checks = self.context.current_checks.with_left_out
        blocking = {job.label for job in self.by_job if not is_optional(job, checks, required)}
        return tuple(sorted({job.label for job in self.by_job} - blocking))

    def in_full(self, checks: Sequence[Job]) -> dict[Job, FailureGroups | None]:
        """Return every failing test of these checks, sorted into new, on the base and flaky."""
        failed = [check for check in checks if check.failed]
        return replace(self.context.triage, known=self.diagnoses).failing_tests(failed) if failed else {}


def comment_document(item: FixItem, longest: int) -> dict[str, Any]:
    """Return a review comment as an agent is told of it."""
    return {
        "id": item.id,
        "path": item.path or None,
        "line": item.lines and item.lines[1],
        "url": item.url,
        "author": item.author,
        "body": item.text[:longest],
    }
