"""The first half of a fix round: has each item weighed, checks the result, and builds a proposal."""

from collections.abc import Mapping

from msgspec.structs import replace

from pr_steward.agent import checkout
from pr_steward.agent.checkout import Checkout, FetchSource
from pr_steward.agent.commands import FixCommands
from pr_steward.agent.job_logs import save_logs
from pr_steward.agent.prompt import Briefing
from pr_steward.agent.tries import AgentTries, AgentWork, accepted_suggestions, failed
from pr_steward.connection import Connection
from pr_steward.domain.fixes import FixItem, FixProposal, FixTask, ProposedAnswer
from pr_steward.pulls.fixes import suggestions
from pr_steward.pulls.fixes.guards import Breach
from pr_steward.system import shell
from pr_steward.system.git import Git


def propose(task: FixTask, connection: Connection, environ: Mapping[str, str]) -> FixProposal:
    settings, secrets = connection.settings, connection.client.secrets
    task = replace(task, guards=replace(task.guards, secrets=(*secrets, *shell.keys_in(environ))))
    answers = {item.id: _without_an_agent(item, task) for item in task.items}
    work = AgentWork(answers, accepted_suggestions(task, answers)[1])
    items = items_for_the_agent(task) if settings.agent_command else []
    if items or (work.changes and settings.check_command):
        sources = _sources(connection, environ)
        without_ours = shell.without_secrets(environ, *secrets)
        with checkout.checked_out(task.pull.head, sources, without_ours) as work_tree:
            commands = FixCommands(task.pull.number, settings, task.guards.secrets)
            briefing = Briefing(base_commit=work_tree.add_base(task.pull.base, task.pull.base_commit))
            work = _ask_the_agent(items, task, briefing, work_tree, commands, connection) if items else AgentWork({})
            work = replace(work, answers=answers | work.answers)
            if work.changes is None:
                work = _suggestions_alone(task, work.answers, work_tree, commands)
    return FixProposal(
        repository=str(connection.client.repository),
        number=task.pull.number,
        head=task.pull.head,
        proposed_answers=tuple(work.answers.values()),
        changes=work.changes or {},
        summary=work.summary,
    )


def items_for_the_agent(task: FixTask) -> list[FixItem]:
    """Return all items but the suggestions that cannot be applied, whatever the agent thinks of them."""
    return [
        item for item in task.items if not (item.suggestions and suggestions.obstacle(item, task.files, task.guards))
    ]


def _without_an_agent(item: FixItem, task: FixTask) -> ProposedAnswer:
    # Only `propose` knows the agent's keys, so `apply` could not find such a secret by itself.
    stop = suggestions.obstacle(item, task.files, task.guards) if item.suggestions else None
    if stop and stop.why == "secret":
        return failed([item], stop)[item.id]
    is_settled = item.suggestions and (stop or not item.needs_reading)  # `apply` says what stops it
    return ProposedAnswer(id=item.id, comment_id=item.comment_id, action="suggestion" if is_settled else "leave")


def _sources(connection: Connection, environ: Mapping[str, str]) -> list[FetchSource]:
    clone, client = connection.workspace, connection.client
    nearby = [str(clone), *Git(environ, clone).remotes().values()] if (clone / ".git").exists() else []
    server = checkout.authenticated_source(f"{client.web_url}.git", client.token, environ)
    return [*(FetchSource(url, environ, clone) for url in nearby), server]


def _ask_the_agent(
    items: list[FixItem],
    task: FixTask,
    briefing: Briefing,
    work_tree: Checkout,
    commands: FixCommands,
    connection: Connection,
) -> AgentWork:
    """Set up and brief the agent. A failed check that passes here is left alone, since no fix could be verified."""
    if failure := commands.set_up(work_tree):
        return AgentWork(failed(items, failure.breach))
    failures = [item for item in items if item.kind == "failure"]
    reproduced = commands.check(work_tree) if failures else None
    dropped = failures if connection.settings.check_command and not reproduced else []
    work = AgentWork({})
    if items := [item for item in items if item not in dropped]:
        work_tree.set_baseline()
        (folder := work_tree.scratch / "logs").mkdir()
        logs = save_logs(connection.client, task.failed_jobs, folder, task.guards.secrets)
        briefing = replace(briefing, logs=logs, reproduced=reproduced.output if reproduced else "")
        work = AgentTries(task, work_tree, commands, folder).work_on(items, briefing, connection.settings.agent_tries)
    return replace(work, answers=work.answers | failed(dropped, Breach("not-reproduced")))


def _suggestions_alone(
    task: FixTask, answers: dict[str, ProposedAnswer], work_tree: Checkout, commands: FixCommands
) -> AgentWork:
    accepted, changes = accepted_suggestions(task, answers)
    if changes and (failure := commands.check_as_committed(changes, work_tree)):
        return AgentWork(answers | failed(accepted, failure.breach), {})
    return AgentWork(answers, changes)
