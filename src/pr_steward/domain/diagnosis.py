"""What has been looked up about a check. The state caches it between rounds."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pr_steward.domain.findings import FailureGroups, Finding
from pr_steward.domain.issues import Moment


class Outage(Struct, frozen=True, omit_defaults=True):
    """Links to other jobs that failed from the same fault. A pass after `failed_at` ends the outage."""

    links: tuple[str, ...]
    failed_at: Moment
    on_base: bool = False


class Role(StrEnum):
    """How a failed job stands to the other failures of its commit."""

    WORKS = "works"
    FOLLOWS = "follows"
    """It ran after a job that it needs had failed."""
    SUMS_UP = "sums-up"
    """It follows a failure, and has nothing that could fail by itself."""
    MAY_SUM_UP = "may-sum-up"
    WATCHES = "watches"
    """It only waits for other checks, and reports their result."""


class GraphPosition(Struct, frozen=True, omit_defaults=True):
    """A job's position in the graph. `matrix` is the lowest id among the `legs` of its matrix."""

    matrix: int = 0
    legs: int = 1
    role: Role = Role.WORKS


class Diagnosis(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The results of the look-ups for one failed job. A field at its default has not been looked up."""

    finding: Finding | None = None
    position: GraphPosition | None = None
    was_cut_off: bool = False
    groups: FailureGroups | None = None
    base: Literal["", "green", "same", "other", "unread"] = ""
    """Whether the base's run passed, had any of these failures, had only others, or had logs that were not read."""
    base_job: str = ""
    """The first job of the base that has one of these failures."""
    base_is_fixed: bool = False
    passed_on_base: str = ""
    """The link to a job of the base in which what fails here passed."""
    twins: tuple[tuple[str, str], ...] | None = None
    """The other workflows that run this job on a branch, each with the job's name there."""
    history_was_read: bool = False
    flaked_elsewhere: bool = False
    """Whether a failure counts as flaky because of other commits, and not of another attempt on this one."""
    diff: str = ""
    """How the failures' files relate to the change."""
    changed_file: str = ""
    """The changed file that the failure names or tests, or that adds the host which did not answer."""
    scope: str = ""
    """Whether the change is only to `prose`, or also to `code`, or also to `dependencies`."""
    added_host: str | None = None
    hazard: dict[str, str] | None = None
    """Why the job's steps rule out a rerun. Empty if they do not."""
    green_on: str | None = None
    """The latest earlier commit on which the job passed."""
    outage: Outage | None = None
    pending_since: Moment | None = None
    pending_on: str = ""
    """Which look-up has been failing since then."""

    def without_quotes(self) -> "Diagnosis":
        finding, groups = self.finding, self.groups
        return replace(self, finding=finding and finding.without_quotes(), groups=groups and groups.without_quotes())


class Absence(Struct, frozen=True, omit_defaults=True):
    """Why a required check has not reported."""

    why: str = ""
    detail: str = ""
