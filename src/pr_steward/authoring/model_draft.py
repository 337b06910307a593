"""Has the model write a title and a description, if one is set and the project's policy allows it."""

from functools import partial

from pr_steward.authoring.model import BranchWork
from pr_steward.authoring.text import llm_summary
from pr_steward.authoring.text.summary import ChangeSummary, summarise_work
from pr_steward.connection import Connection
from pr_steward.direction.check import policy_of
from pr_steward.direction.verdict import PolicyKind
from pr_steward.domain.errors import StewardError
from pr_steward.domain.notes import Note
from pr_steward.text.redact import redact


def summarise(
    connection: Connection, work: BranchWork, title: str, authors_text: str, *, use_model: bool, vouched: bool
) -> tuple[ChangeSummary, list[Note]]:
    """Return the model's summary, or else the one from the commits, with a note if a model was passed over.

    `vouched` means that the user read the policy and found that it allows the model. That settles only a doubt.
    """
    from_commits = summarise_work(work)
    model = connection.model() if use_model else None
    if model is None:
        return from_commits, []
    try:
        policy = policy_of(connection)
        ban = policy.evidence if policy.kind is PolicyKind.FORBIDDEN else policy.text_ban
        doubt = policy.evidence if policy.kind is PolicyKind.UNCLEAR else policy.text_doubt
        if ban or (doubt and not vouched):
            return from_commits, [Note("write.model-barred", {"line": str(ban or doubt), "forbidden": bool(ban)})]
        hide = partial(redact, secrets=connection.client.secrets)
        evidence = llm_summary.evidence_for(work, title, authors_text, hide)
        prose = model.ask(*llm_summary.question(work, evidence, connection.settings.language), llm_summary.Prose)
        return llm_summary.with_prose(from_commits, prose, work, evidence), []
    except StewardError as error:
        return from_commits, [Note("describe.no-model", {"problem": str(error)})]
