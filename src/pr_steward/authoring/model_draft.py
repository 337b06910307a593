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
    connection: Connection, work: BranchWork, title: str, authors_text: str, *, use_model: bool
) -> tuple[ChangeSummary, list[Note]]:
    """Return the model's summary, or else the one from the commits, with a note if a model was passed over."""
    from_commits = summarise_work(work)
    model = connection.model() if use_model else None
    if model is None:
        return from_commits, []
    try:
        policy = policy_of(connection)
        if policy.kind in (PolicyKind.FORBIDDEN, PolicyKind.UNCLEAR):
            facts = {"line": str(policy.evidence), "forbidden": policy.kind is PolicyKind.FORBIDDEN}
            return from_commits, [Note("write.model-barred", facts)]
        hide = partial(redact, secrets=connection.client.secrets)
        evidence = llm_summary.evidence_for(work, title, authors_text, hide)
        prose = model.ask(*llm_summary.question(work, evidence, connection.settings.language), llm_summary.Prose)
        return llm_summary.with_prose(from_commits, prose, work, evidence), []
    except StewardError as error:
        return from_commits, [Note("describe.no-model", {"problem": str(error)})]
