"""Sets the body of a pull request, and nothing else."""

from pr_steward.domain.changes import Change, Note, NothingToDo, Outcome, Preview, Written
from pr_steward.engine.writing import verifying
from pr_steward.github import pull_writes
from pr_steward.stores.previews import Previews


def preview_of(previews: Previews, pull: Written, body: str, *notes: Note, by_model: bool = False) -> Preview:
    change = Change(
        repository=previews.repository,
        action="edit",
        number=pull.number,
        head=pull.head,
        old_body=pull.body,
        body=body,
    )
    ended = () if pull.state == "open" else (Note("write.ended", {"state": pull.state}),)
    return Preview(change=change, pull=pull, notes=(*ended, *notes), by_model=by_model)


def set_body(previews: Previews, change: Change, *, dry_run: bool) -> Outcome | None:
    """GitHub has no compare-and-swap, so the last thing before the write is a read."""
    client = previews.client
    before = verifying.read_pull(client, change.number)
    if verifying.same_text(before.body, change.body):
        raise NothingToDo(Note("write.already"), before)
    verifying.require_unmoved(before, head=change.head, body=change.old_body)
    if dry_run:
        return None
    kept = str(previews.keep_body(change))
    doubt = verifying.send(lambda: pull_writes.edit(client, change.number, body=change.body))
    expected = verifying.expected_after(change, before)
    try:
        after = verifying.read_back(client, lambda: pull_writes.read(client, change.number), expected, doubt)
    except verifying.Unverified as error:
        return Outcome(
            result="partial-result",
            change=change,
            pull=error.pull,
            url=before.url,
            kept=kept,
            kind=error.kind,
            cause=str(error),
        )
    return Outcome(result="success", change=change, pull=after, kept=kept)
