"""Runs the setup, agent and check commands, and redacts what they print."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass

from msgspec import Struct

from pr_steward.agent.checkout import Checkout
from pr_steward.ci.logs.classify import classify
from pr_steward.domain.fixes import Changes
from pr_steward.pulls.fixes.guards import Breach
from pr_steward.render.escape import printable
from pr_steward.settings.table import Settings
from pr_steward.system import shell
from pr_steward.text.redact import redact

log = logging.getLogger(__name__)

_LINES_LOGGED = 30


class FailedCommand(Struct, frozen=True):
    breach: Breach
    output: str


@dataclass(frozen=True)
class FixCommands:
    number: int
    settings: Settings
    secrets: tuple[str, ...]

    def set_up(self, checkout: Checkout) -> FailedCommand | None:
        return self._must_pass("setup", self.settings.setup_command, checkout)

    def check(self, checkout: Checkout) -> FailedCommand | None:
        return self._must_pass("check", self.settings.check_command, checkout)

    def check_as_committed(self, changes: Changes, checkout: Checkout) -> FailedCommand | None:
        """Run the check on a fresh checkout, where nothing can help it that the commit would not hold."""
        if not self.settings.check_command:
            return None
        with checkout.fresh_copy(changes) as copy:
            return self.set_up(copy) or self._check_unchanged(changes, copy)

    def _check_unchanged(self, changes: Changes, copy: Checkout) -> FailedCommand | None:
        """A check that formats the fix before it passes has passed something other than the fix."""
        copy.set_baseline()
        if (failure := self.check(copy)) or not (diff := copy.diff_since_baseline(changes)):
            return failure
        return FailedCommand(Breach("check", "it rewrites the changed files"), redact(diff, self.secrets))

    def run_agent(self, checkout: Checkout, task: str, variables: Mapping[str, str]) -> shell.CommandResult:
        return self._run("agent", self.settings.agent_command, checkout, task, variables)

    def end_of(self, ran: shell.CommandResult) -> str:
        return "\n".join(line[:500] for line in self._output(ran).strip().splitlines()[-_LINES_LOGGED:])

    def _must_pass(self, name: str, command: str, checkout: Checkout) -> FailedCommand | None:
        if not command or not (ran := self._run(name, command, checkout, "", {})).code:
            return None
        cause = classify([ran.output.encode()], self.settings.log_signatures, self.secrets).cause
        return FailedCommand(Breach(name, cause or self.end_of(ran).rpartition("\n")[2][:300]), self._output(ran))

    def _run(
        self, name: str, command: str, checkout: Checkout, given: str, variables: Mapping[str, str]
    ) -> shell.CommandResult:
        log.info("#%d: running the %s command.", self.number, name)
        environ = {**checkout.environ, **variables}
        ran = shell.run(command, checkout.tree, environ, self.settings.agent_timeout, given.encode(errors="replace"))
        if ran.code:
            ending = "ran out of time" if ran.timed_out else f"ended with code {ran.code}"
            log.warning("The %s command %s.\n%s", name, ending, self.end_of(ran))
        return ran

    def _output(self, ran: shell.CommandResult) -> str:
        return redact("\n".join(map(printable, ran.output.splitlines())), self.secrets)
