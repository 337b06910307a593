"""Lets the agent work on its items, and try again while the check fails."""

import logging
import re
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from msgspec import Struct
from msgspec.structs import asdict, replace

from pr_steward.agent.checkout import Checkout
from pr_steward.agent.commands import FailedCommand, FixCommands
from pr_steward.agent.output import AgentOutput, read_output
from pr_steward.agent.prompt import Briefing, prompt
from pr_steward.domain.errors import StewardError
from pr_steward.domain.fixes import MAX_FILES, Changes, FixItem, FixTask, ProposedAnswer, folders_of
from pr_steward.pulls.fixes import guards, merging, paths, suggestions, verify
from pr_steward.pulls.fixes.guards import Breach
from pr_steward.system import shell
from pr_steward.text.encoding import decode
from pr_steward.text.redact import holds_a_secret, redact
from pr_steward.text.sanitize import encodable

log = logging.getLogger(__name__)

_IGNORED_NAMED = 20


class AgentWork(Struct, frozen=True):
    """The agent's answers. `changes` hold the suggestions that it accepted, and are None if none passed the check."""

    answers: dict[str, ProposedAnswer]
    changes: Changes | None = None
    summary: str = ""


def failed(items: Sequence[FixItem], trouble: Breach) -> dict[str, ProposedAnswer]:
    return {
        item.id: ProposedAnswer(
            id=item.id, comment_id=item.comment_id, action="fail", reason=trouble.why, reply=trouble.about
        )
        for item in items
    }


def accepted_suggestions(task: FixTask, answers: dict[str, ProposedAnswer]) -> tuple[list[FixItem], Changes]:
    """Return the accepted suggestions that can be applied together, and their changes."""
    accepted = [item for item in task.items if item.id in answers and answers[item.id].action == "suggestion"]
    settled = suggestions.apply_all(accepted, task.files, task.guards)
    return [item for item in accepted if settled.answers[item.id].is_committed], settled.changes


class AgentTries:
    def __init__(self, task: FixTask, checkout: Checkout, commands: FixCommands, logs: Path) -> None:
        self._task = task
        self._checkout = checkout
        self._commands = commands
        self._answers_file = checkout.scratch / "answers.json"
        self._variables = {"PR_STEWARD_ANSWERS": str(self._answers_file), "PR_STEWARD_LOGS": str(logs)}

    def work_on(self, items: Sequence[FixItem], briefing: Briefing, tries: int) -> AgentWork:
        output = self._ask(items, briefing)
        if output.trouble:
            return AgentWork(failed(items, Breach(output.trouble)))
        answers = {item.id: self._answer(item, each) for item, each in zip(items, output.proposed_answers, strict=True)}
        if isinstance(edits := self._guarded_edits(), Breach):
            own = [item for item in items if answers[item.id].action != "suggestion"]
            return AgentWork(answers | failed(verify.to_blame(own, answers) or items, edits))
        accepted, _ = accepted_suggestions(self._task, answers)
        changing = verify.changing(items, answers)
        edits = edits if changing or (accepted and not verify.has_turned_one_down(answers)) else {}
        if not (changes := merging.merged_into(edits, accepted, self._task.files)):
            return AgentWork(answers, {})
        summary = "" if holds_a_secret(output.summary, self._task.guards.secrets) else output.summary
        ignored = self._ignored_paths()
        if (failure := self._failure_of(changes, ignored)) is None:
            return AgentWork(answers, changes, summary)
        if tries > 1:
            return self.work_on(items, replace(briefing, last_try=failure.output, ignored=ignored), tries - 1)
        if accepted and changing and edits and self._failure_of(edits, ignored) is None:
            return AgentWork(answers | failed(accepted, failure.breach), edits, summary)
        return AgentWork(answers | failed(changing if changing and edits else [*changing, *accepted], failure.breach))

    def _ignored_paths(self) -> tuple[str, ...]:
        ignored = [path for path in self._checkout.new_ignored_paths() if not paths.is_litter(path)][:_IGNORED_NAMED]
        if ignored:
            log.warning("Left out, since .gitignore matches them: %s.", ", ".join(ignored))
        return tuple(ignored)

    def _failure_of(self, changes: Changes, ignored: Sequence[str]) -> FailedCommand | None:
        """Check the changes. With no check to tell, an ignored file is needed if the new lines name it."""
        if self._commands.settings.check_command:
            failure = self._commands.check_as_committed(changes, self._checkout)
            missed = [path for path in ignored if failure and _is_mentioned(path, failure.output, by_folder=True)]
            return replace(failure, breach=Breach("ignored", missed[0])) if failure and missed else failure
        added = guards.new_text(changes, self._checkout.files(changes)) if ignored else ""
        missed = [path for path in ignored if _is_mentioned(path, added, by_folder=False)]
        return FailedCommand(Breach("ignored", missed[0]), f"{missed[0]} is missing.") if missed else None

    def _ask(self, items: Sequence[FixItem], briefing: Briefing) -> AgentOutput:
        self._answers_file.unlink(missing_ok=True)
        ran = self._commands.run_agent(self._checkout, prompt(self._task, items, briefing), self._variables)
        if ran.timed_out or ran.code:
            return AgentOutput(trouble="timeout" if ran.timed_out else "crashed")
        output = read_output(self._written_answers() or ran.stdout, items)
        if output.trouble:
            log.warning("The agent's answer cannot be used. It ends:\n%s", self._commands.end_of(ran))
        return output

    def _written_answers(self) -> str:
        try:
            if not self._answers_file.is_file():
                return ""
            with self._answers_file.open("rb") as file:
                return decode(file.read(shell.MAX_OUTPUT_BYTES), "the answers").strip()
        except (OSError, StewardError):
            return ""

    def _answer(self, item: FixItem, proposed: ProposedAnswer) -> ProposedAnswer:
        """Redact the agent's answer. For a suggestion that it accepts, the text is applied in place of its own edit."""
        secrets = self._task.guards.secrets
        leaking = {name: text for name, text in asdict(proposed).items() if holds_a_secret(text, secrets)}
        redacted = replace(proposed, **{name: redact(text, secrets) for name, text in leaking.items()})
        is_accepted = item.suggestions and proposed.action == "apply"
        return replace(redacted, action="suggestion", reply=redacted.reply or "Accepted.") if is_accepted else redacted

    def _guarded_edits(self) -> Changes | Breach:
        """Return the agent's edits, or the guard that they break.

        `apply` checks them again, but a secret must not even reach the proposal, which others may download.
        """
        try:
            edits = self._checkout.changes()
            edited = list(edits) if len(edits) <= MAX_FILES else []
            before = self._checkout.files({*edited, *(folder for path in edited for folder in folders_of(path))})
        except StewardError as error:
            log.warning("%s", error)
            return Breach("crashed")
        edits = guards.without_litter(edits, before, self._task.guards) if edited else edits
        found = guards.breach(edits, before, self._task.guards)
        return replace(found, about=encodable(found.about)) if found else edits


def _is_mentioned(path: str, text: str, *, by_folder: bool) -> bool:
    """An import error names the module, or only its missing package."""
    name = PurePosixPath(path)
    return any(re.search(rf"\b{re.escape(part)}\b", text) for part in (name.stem, *name.parts[:-1] * by_folder))
