"""Sets the body of a pull request, and nothing else."""

from pr_steward.authoring.github import edit_pull, get_pull
from pr_steward.authoring.model import NothingToDo, Preview, PullText, Submission, WriteResult
from pr_steward.authoring.preview_store import PreviewStore
from pr_steward.authoring.read_back import Unverified, read_back, read_pull, require_unmoved, same_body, send_once
from pr_steward.domain.notes import Note


def preview_of(previews: PreviewStore, pull: PullText, body: str, *notes: Note, by_model: bool = False) -> Preview:
    change = Submission(
        repository=previews.repository,
        action="edit",
        number=pull.number,
        head=pull.head,
        old_body=pull.body,
        body=body,
    )
    ended = () if pull.state == "open" else (Note("write.ended", {"state": pull.state}),)
    return Preview(change=change, pull=pull, notes=(*ended, *notes), by_model=by_model)


def set_body(previews: PreviewStore, change: Submission, *, dry_run: bool) -> WriteResult | None:
    """Set the description and read it back. GitHub has no compare-and-swap, so it is also read just before."""
    client = previews.client
    before = read_pull(client, change.number)
    if same_body(before.body, change.body):
        raise NothingToDo(Note("write.already"), before)
    require_unmoved(before, head=change.head, body=change.old_body)
    if dry_run:
        return None
    kept = str(previews.keep_body(change))
    doubt = send_once(lambda: edit_pull(client, change.number, body=change.body))
    expected = {name: getattr(before, name) for name in ("title", "draft", "head", "base")} | {"body": change.body}
    try:
        after = read_back(client, lambda: get_pull(client, change.number), expected, doubt)
    except Unverified as error:
        return WriteResult(
            result="partial-result",
            change=change,
            pull=error.pull,
            url=before.url,
            kept=kept,
            kind=error.kind,
            cause=str(error),
        )
    return WriteResult(result="success", change=change, pull=after, kept=kept)
