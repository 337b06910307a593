"""What the project expects of a new pull request: its template, its policy, and its view of the issue."""

from collections.abc import Sequence

from pr_steward.authoring.clone import Clone
from pr_steward.authoring.github import template_candidates
from pr_steward.authoring.model import IssueReference
from pr_steward.authoring.text import template_files
from pr_steward.connection import Connection
from pr_steward.direction.check import policy_of, verdict_on
from pr_steward.direction.verdict import DirectionVerdict, Policy, PolicyKind, VerdictStatus
from pr_steward.domain.errors import BadInput, NoAnswer, Refused
from pr_steward.domain.notes import Note
from pr_steward.github.files import file_text
from pr_steward.text.encoding import decode


def expectations(
    connection: Connection, references: Sequence[IssueReference], own_number: int, *, human: bool
) -> tuple[str, list[Note]]:
    """Return the policy's line that asks for AI use to be disclosed, and notes on the policy and the branch's issue.

    The direction check is run again because a competing pull request may have appeared since the work began.
    """
    issue = next((each.id for each in references if each.id.startswith("#")), "")
    notes, policy = [], Policy() if human else None
    if issue:
        try:
            verdict = verdict_on(connection, int(issue[1:]), human=human)
            notes, policy = _about_the_issue(verdict, issue, own_number), verdict.policy
        except (Refused, NoAnswer) as error:
            notes.append(Note("create.issue-unread", {"issue": issue, "problem": str(error)}))
    try:
        policy = policy or policy_of(connection)
    except (Refused, NoAnswer) as error:
        return "", [*notes, Note("create.policy-unread", {"problem": str(error)})]
    is_the_verdict = any(
        note.facts.get("status") in (VerdictStatus.AI_FORBIDDEN, VerdictStatus.POLICY_UNCLEAR) for note in notes
    )
    if policy.kind in (PolicyKind.FORBIDDEN, PolicyKind.UNCLEAR) and not is_the_verdict:
        notes.append(Note(f"create.ai-{policy.kind}", {"line": str(policy.evidence)}))
    if policy.agents_barred:
        notes.append(Note("create.agents-barred", {"line": str(policy.agents_barred)}))
    return str(policy.disclosure or ""), notes


def _about_the_issue(verdict: DirectionVerdict, issue: str, own_number: int) -> list[Note]:
    """Return notes on the verdict and on competing pull requests, apart from the one that is being updated."""
    own = {pull.url for pull in verdict.open_pulls if pull.number == own_number and not pull.repository}
    against = [each for each in verdict.signals if each.status is not VerdictStatus.PROCEED and each.url not in own]
    notes = [
        Note("create.verdict", {"issue": issue, "status": str(each.status), "reason": each.reason})
        for each in against[:1]
    ]
    for pull in verdict.open_pulls:
        if pull.url not in own and not any(each.url == pull.url for each in against[:1]):
            notes.append(
                Note("create.rival", {"issue": issue, "rival": pull.name, "author": pull.author, "title": pull.title})
            )
    return notes[:6]


def template_of(
    connection: Connection, clone: Clone, default_tip: str, change_type: str, wanted: str
) -> tuple[str, list[Note]]:
    """Return the pull request template, from the default branch or else from the owner's `.github` repository.

    `default_tip` is the default branch's tip if the clone has it, which saves the requests.
    """
    repository = connection.client.repository
    if default_tip and (found := template_files.templates_among(clone.paths_at(default_tip))):
        path = template_files.choose(found, change_type, wanted)
        try:
            return decode(clone.content(default_tip, path), path), _which(path, found)
        except BadInput as error:
            return "", [Note("create.template-unread", {"problem": str(error)})]
    try:
        for name in dict.fromkeys((repository.name, ".github")):
            if found := template_files.templates_among(template_candidates(connection.graph, name)):
                path = template_files.choose(found, change_type, wanted)
                return file_text(connection.client, path, f"{repository.owner}/{name}") or "", _which(path, found)
    except (Refused, NoAnswer) as error:
        return "", [Note("create.template-unread", {"problem": str(error)})]
    return template_files.choose([], change_type, wanted), []


def _which(path: str, found: list[str]) -> list[Note]:
    others = [each for each in found if each != path]
    return [Note("create.templates", {"path": path, "others": others})] if others else []
