"""What `judge` is asked, and what it answers."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pr_steward.ci.needs import JobsByCommit
from pr_steward.domain.diagnosis import Diagnosis
from pr_steward.domain.evidence import Need, Unavailable
from pr_steward.domain.findings import NO_LOG, FailedTests, FailureGroup, FailureGroups, Finding

MESSAGES_SHOWN = 5


class Change(Struct, frozen=True, kw_only=True):
    """What was tested, and against what. What costs a request is given as a need.

    A branch's own run has no `base`, and no `files` that could be blamed.
    """

    base: str = ""
    base_commit: str = ""
    head: str
    branch: str
    fork: str = ""
    pushed_at: datetime
    as_of: datetime
    files: Need[tuple[str, ...]] | None = None
    added_hosts: Need[dict[str, str]] | None = None
    earlier_heads: Need[JobsByCommit] | None = None


class Cause(StrEnum):
    INFRA = "infra"
    FLAKY = "flaky"
    BASE = "base"
    CHANGE = "change"
    PERSON = "person"
    CONSEQUENCE = "consequence"
    """It failed only because another job did."""
    UNKNOWN = "unknown"
    """Nothing that was seen tells the cause."""
    PENDING = "pending"
    """A look-up failed, and is likely to work in a later round."""


class Reason(StrEnum):
    """Which rule gave a verdict. The values are the public fact `why`."""

    INFRA = "infra"
    AUTHORIZATION = "authorization"
    AGREEMENT = "agreement"
    LABEL = "label"
    TITLE = "title"
    ACCOUNT = "account"
    SECRET = "secret"
    ADVISORY = "advisory"
    FOLLOWS = "follows"
    GATE = "gate"
    NEW_HOST = "new-host"
    INCOMPLETE = "incomplete"
    BASE = "base"
    FLAKY = "flaky"
    HISTORY = "history"
    MINORITY = "minority"
    MATRIX = "matrix"
    DETERMINISTIC = "deterministic"
    CHANGED_TEST = "changed-test"
    NEW = "new"
    QUICK = "quick"
    TOUCHED = "touched"
    GREEN_EARLIER = "green-earlier"
    COVERED = "covered"
    GREEN_BASE = "green-base"
    DEFAULT = "default"


class Verdict(Struct, frozen=True):
    """The cause of a job's failure, with the evidence for it."""

    cause: Cause
    reason: Reason
    finding: Finding = Finding()
    failures: FailureGroups | None = None
    links: tuple[str, ...] = ()
    commit: str = ""
    """The earlier commit on which the job passed."""
    otherwise: "Verdict | None" = None
    """Set if this verdict only makes a rerun worth trying. It is the one that holds without that rerun."""
    is_unrelated: bool = False
    """Its new failures are all in files that the change does not touch."""
    unseen: str = ""
    """The evidence that is lacking: `log`, `sample`, `base`, `diff` or `history`."""
    unread: Unavailable | None = None
    """The look-up that failed. It counts as transient for as long as the verdict waits for it."""
    diagnosis: Diagnosis = Diagnosis()
    """What was looked up. Given back to `judge`, it saves those look-ups."""

    def without_a_rerun(self) -> "Verdict":
        if (other := self.otherwise) is None:
            return self
        return replace(self, cause=other.cause, reason=other.reason, links=other.links, commit="", otherwise=None)

    @property
    def checked(self) -> tuple[str, ...]:
        """The evidence that was looked at, each with what it showed."""
        known = self.diagnosis
        has_flaked = self.failures is not None and self.failures.flaky.count > 0
        base = "none" if known.base == "green" and not known.passed_on_base else known.base
        shown = {
            "log": known.finding is not None and self.unseen != "log" and self.finding.kind != NO_LOG,
            f"base-{base}": base,
            "flaked" if has_flaked else "never-flaked": has_flaked or known.history_was_read,
            f"diff-{known.diff}": known.diff,
            "green-earlier" if known.green_on else "never-green": known.green_on is not None,
        }
        return tuple(name for name, was_checked in shown.items() if was_checked)

    def described(self) -> dict[str, Any]:
        """Return the facts about the failure. Beside excused failures, the cause and excerpt are the new ones'."""
        finding, groups = self.finding, self.failures
        tests = finding.tests or FailedTests()
        facts: dict[str, Any] = {
            "category": finding.category,
            "kind": finding.kind,
            "cause": finding.cause,
            "excerpt": finding.excerpt,
            "tests": None,
            "unread_reports": tests.unread_reports,
            "checked": self.checked,
        }
        if groups is None or not finding.has_a_list:
            return facts
        if groups.new.shown and (groups.base.count or groups.flaky.count):
            lines = [": ".join(filter(None, (each.id, each.message))) for each in groups.new.shown[:MESSAGES_SHOWN]]
            facts["cause"] = lines[0][:300]
            facts["excerpt"] = "\n".join(lines)
        if not finding.has_tests:
            return facts
        facts["tests"] = {
            "count": tests.count,
            "complete": tests.complete,
            "new": _listed(groups.new),
            "base": _listed(groups.base),
            "flaky": _listed(groups.flaky),
        }
        return facts


def _listed(group: FailureGroup) -> dict[str, Any]:
    tests = [{"id": each.id, "message": each.message} for each in group.shown]
    return {"count": group.count, "tests": tests, "evidence": group.links}
