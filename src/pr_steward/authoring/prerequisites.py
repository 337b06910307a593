"""What is known of review, CI and tests before a pull request is written, and whether it must be a draft."""

from pr_steward.authoring import check_results
from pr_steward.authoring.model import BranchWork, CheckResults, LocalCheck, PullText
from pr_steward.authoring.text.commit_messages import parse
from pr_steward.connection import Connection
from pr_steward.domain.notes import Note
from pr_steward.domain.pulls import WORKFLOW_BOT


def summarise(
    connection: Connection, pull: PullText | None, head: str, check: LocalCheck | None, *, is_pushed: bool
) -> dict[str, Note]:
    snapshot = check_results.snapshot_of(connection, pull.number) if pull else None
    verdicts = {review.state for review in snapshot.writers_verdicts if review.commit == head} if snapshot else set()
    review = next((state for state in ("changes-requested", "approved") if state in verdicts), "none")
    if snapshot and snapshot.pull.head == head:
        ci = _ci(check_results.results_in(connection, snapshot))
    else:
        ci = _ci(check_results.results_at(connection, head)) if is_pushed else Note("known.ci-unpushed")
    tests = Note(f"known.tests-{'passed' if check.passed else 'failed'}", {"command": check.command}) if check else None
    return {"review": Note(f"known.review-{review}"), "ci": ci, "tests": tests or Note("known.tests-none")}


def reasons_for_a_draft(work: BranchWork, title: str, known: dict[str, Note]) -> list[Note]:
    """Return a note if the title, the branch's name or its last commit marks it as unfinished, or if CI is red."""
    marked = (title, *work.branch.replace("_", "-").split("/"), *work.messages[-1:])
    if any(parse(text).unfinished for text in marked):
        return [Note("create.draft-unfinished")]
    return [Note("create.draft-failing")] if known["ci"].id == "known.ci-failed" else []


def about_the_token(login: str) -> list[Note]:
    return [Note("create.workflow-token")] if login in (WORKFLOW_BOT, WORKFLOW_BOT.removesuffix("[bot]")) else []


def _ci(seen: CheckResults | None) -> Note:
    return (
        Note(f"known.ci-{seen.state}", {"checks": getattr(seen, seen.state, ())}) if seen else Note("known.ci-unread")
    )
