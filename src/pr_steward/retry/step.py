"""Retries a command that has failed, or excuses its failures. In doubt, the step stays red."""

import shlex
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from pr_steward.ci.retry_records import RetryOutcome, RetryRecord
from pr_steward.domain.errors import StewardError
from pr_steward.domain.findings import FailedTest, Finding
from pr_steward.retry.direct_call import DirectCall
from pr_steward.retry.lookups import StepLookups
from pr_steward.retry.output import finding_in, skipped_instead
from pr_steward.retry.quarantine import is_touched
from pr_steward.retry.runners import Selection
from pr_steward.retry.running import CommandRun

_FIRST_ABNORMAL_CODE = 124  # a time limit, a missing program or a signal


class StaysRed(StewardError):
    """The message says why the failure is neither retried nor excused."""


@dataclass
class RetryStep:
    """`script` is the command as text, and `call` is given if it is one call of a runner that we know."""

    command: Sequence[str]
    script: str
    call: DirectCall | None
    tries: int
    retries_any: bool
    lookups: StepLookups
    secrets: Sequence[str]
    run: Callable[[Sequence[str]], CommandRun]
    say: Callable[[str], None]
    records: dict[tuple[str, str], RetryRecord] = field(default_factory=dict)

    def exit_code(self, first: CommandRun) -> int:
        """Go on from the first run, which has failed. `records` then has what became of each failure."""
        run = first
        try:
            finding = self._read(run)
            for number in range(1, self.tries + 1):
                tests = self._tests_to_retry(run, finding)
                self._record(finding.failures, "failed")
                earlier, run = run, self._retry(number, run, tests)
                finding = self._read(run)
                self._record_passes(tests, earlier, run, finding)
                if run.exit_code == 0:
                    return 0
            self._excuse(run, finding)
        except StewardError as reason:
            self.say(f"The step stays red. {reason}")
            return run.exit_code or first.exit_code
        return 0

    def _read(self, run: CommandRun) -> Finding:
        if run.cut_short:
            raise StaysRed("The command got a signal, or its output could not be kept.")
        if run.exit_code == 0:
            return Finding()
        return finding_in(run, self.script, self.lookups.settings.log_signatures, self.secrets)

    def _tests_to_retry(self, run: CommandRun, finding: Finding) -> Selection:
        """Return the tests to run again, or none for the whole command. Raise if nothing may be."""
        if self.retries_any:
            return []
        if finding.side_effect:
            raise StaysRed(f"`{finding.side_effect}` changes something outside the job, so it is not repeated.")
        if finding.category == "infra":
            return []
        self._require_known(run, finding)
        return self.call.select(finding.failures) if self.call and self.call.lists_every_failure(run, finding) else []

    def _require_known(self, run: CommandRun, finding: Finding) -> None:
        listed = len(finding.failures)
        stated = finding.tests.count if finding.tests else 0
        if not listed or listed < stated or (finding.has_tests and run.exit_code >= _FIRST_ABNORMAL_CODE):
            raise StaysRed("The output does not name every failure.")
        for failure in finding.failures:
            if failure.key not in self.lookups.issues:
                raise StaysRed(f"No open issue about flaky tests has this failure: {failure.summary}")

    def _retry(self, number: int, run: CommandRun, tests: Selection) -> CommandRun:
        if not (self.call and tests):
            self.say(f"Retrying the command ({number} of {self.tries}).")
            return self.run(self.command)
        arguments = self.call.narrowed_to(tests, run)
        self.say(f"Retrying the failed tests ({number} of {self.tries}): {shlex.join(arguments)}")
        return self.run(arguments)

    def _record_passes(self, tests: Selection, earlier: CommandRun, run: CommandRun, finding: Finding) -> None:
        """Record the failures that the retry shows to have passed. Raise if it left one of them out."""
        if run.exit_code and not (self.call and self.call.lists_every_failure(run, finding)):
            return
        failing = {failure.id for failure in finding.failures}
        if self.call and tests:
            have_run = self.call.shows_passes(run, [test for test in tests if test[0] not in failing])
        else:
            have_run = self.retries_any or not skipped_instead(earlier, run)
        if not have_run:
            raise StaysRed("The retry did not run every test that had failed.")
        self._record([each.failure for each in self.records.values() if each.failure.id not in failing], "passed")

    def _excuse(self, run: CommandRun, finding: Finding) -> None:
        """Excuse every failure, or raise."""
        self._require_known(run, finding)
        for failure in finding.failures:
            if not self.lookups.issues[failure.key].is_quarantined:
                raise StaysRed(f"No retries are left, and this failure is not quarantined: {failure.summary}")
        if not self.call:
            raise StaysRed("Quarantine needs a command that is one direct call of a test runner.")
        if not self.call.lists_every_failure(run, finding):
            raise StaysRed("Quarantine needs proof that every test and check ran, and that nothing else failed.")
        changed = self.lookups.changed_files()
        if changed is None:
            raise StaysRed("Quarantine needs the list of changed files, and this run has no complete one.")
        for failure in finding.failures:
            if is_touched(failure, self.call.runner, changed, self.lookups.connection.workspace):
                raise StaysRed(f"Quarantine does not hold for a change to the test's own file: {failure.id}")
        self._record(finding.failures, "excused")

    def _record(self, failures: Sequence[FailedTest], outcome: RetryOutcome) -> None:
        self.records |= {failure.key: RetryRecord(failure, outcome) for failure in failures}
