"""Which logs are read. Each is read once, and a workflow run has a small budget however many of its jobs fail."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, zip_longest

from msgspec import Struct

from pr_steward.domain.checks import Check
from pr_steward.domain.evidence import JobFinding, SummaryFinding, Unavailable
from pr_steward.domain.findings import Finding
from pr_steward.watch.situation import Situation

LOGS_PER_RUN = 5
LOGS_PER_MATRIX = 3


class Reading(Struct, frozen=True):
    """`assumed`: not read, but like the samples of its matrix. `unread` says why there is no finding."""

    finding: Finding = Finding()
    assumed: bool = False
    unread: str = ""


class Readings:
    """The failed jobs of one run, or one check of an outside CI."""

    def __init__(self, failures: list[Check], situation: Situation) -> None:
        self._situation = situation
        self._compared: set[int] = set()
        self._by_check = self._read_sample(failures) if situation.settings.read_logs else {}
        crowded = len(failures) > LOGS_PER_RUN or len(self._by_check) < len(failures)
        self._comparisons_left = LOGS_PER_RUN - len(self._by_check) * crowded
        for check in failures:
            if situation.settings.read_logs and check not in self._by_check:
                self._by_check[check] = self._inferred(check)

    def __getitem__(self, check: Check) -> Reading:
        return self._by_check.get(check, Reading())

    def sharing_a_cause_with(self, check: Check) -> list[Check]:
        fingerprint = self[check].finding.fingerprint
        return [other for other in self._by_check if fingerprint and self[other].finding.fingerprint == fingerprint]

    def same_cause(self, check: Check, other: Check | int) -> bool | Unavailable | None:
        """Compares with a failure of another commit. None if the budget of logs is used up."""
        if isinstance(other, Check) and other.run is None:
            found = self._situation.evidence[SummaryFinding(other.summary)]
        else:
            job_id = other if isinstance(other, int) else other.id
            if job_id not in self._compared and len(self._compared) >= self._comparisons_left:
                return None
            self._compared.add(job_id)
            found = self._situation.evidence[JobFinding(job_id)]
        return found if isinstance(found, Unavailable) else found.fingerprint == self[check].finding.fingerprint

    def _read_sample(self, failures: list[Check]) -> dict[Check, Reading]:
        known = [check for check in failures if self._situation.diagnosis(check).finding]
        budget = LOGS_PER_RUN - (len(failures) > LOGS_PER_RUN)
        samples = [_spread(matrix, known) for matrix in _matrices(failures).values()]
        fresh = [check for check in chain(*zip_longest(*samples)) if check]
        return {check: self._read(check) for check in (*known, *fresh[: max(budget - len(known), 0)])}

    def _read(self, check: Check) -> Reading:
        situation = self._situation
        found: Finding | Unavailable | None = situation.diagnosis(check).finding
        if found is None:
            found = situation.evidence[JobFinding(check.id) if check.run else SummaryFinding(check.summary)]
        if isinstance(found, Unavailable):
            return Reading(unread=found.reason)
        if check.run:
            situation.note(check, finding=found)
        return Reading(found)

    def _inferred(self, check: Check) -> Reading:
        read = {other: reading for other, reading in self._by_check.items() if not reading.assumed}
        kin = [reading for other, reading in read.items() if _matrix(other) == _matrix(check)]
        samples = kin if len(kin) > 1 else list(read.values())
        findings = [sample.finding for sample in samples]
        one_cause = len({finding.fingerprint for finding in findings}) == 1 and findings[0].fingerprint
        if one_cause or all(finding.category == "infra" for finding in findings):
            return Reading(findings[0], assumed=True)
        return Reading(assumed=True, unread=next((sample.unread for sample in samples if sample.unread), ""))


def _matrix(check: Check) -> str:
    return re.sub(r"\(.*|\d+", "", check.name).strip()


def _matrices(checks: Iterable[Check]) -> dict[str, list[Check]]:
    matrices: dict[str, list[Check]] = defaultdict(list)
    for check in checks:
        matrices[_matrix(check)].append(check)
    return matrices


def _spread(matrix: list[Check], known: list[Check]) -> list[Check]:
    """The first, the last and the middle job are the likeliest to differ."""
    unread = [check for check in matrix if check not in known]
    picks = list(dict.fromkeys(unread[index] for index in (0, -1, len(unread) // 2))) if unread else []
    return picks[: max(LOGS_PER_MATRIX - (len(matrix) - len(unread)), 0)]
