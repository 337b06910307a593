"""Decides a story's rounds again, and shows what PR Steward says and posts."""

import re

from rich.console import Console
from rich.markdown import Markdown
from rich.padding import Padding
from rich.panel import Panel
from rich.text import Text

from pr_steward.branches import decide as branches
from pr_steward.demo.script import BranchScene, Scene
from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.pulls import MARKER, OUR_MARKS, Repository, Thread
from pr_steward.domain.reports import Action, PullReport, Report
from pr_steward.domain.state import Outcome
from pr_steward.engine.saved_round import SavedRound, saved_evidence
from pr_steward.pulls.cards.references import cards_in
from pr_steward.pulls.needs import Threads
from pr_steward.render import issue_text, reports, status_comment
from pr_steward.render.status_line import with_status_lines
from pr_steward.render.wording import ENGLISH
from pr_steward.stores.marker import MAX_BODY


def play(story: list[Scene], console: Console) -> None:
    pull = story[0].rounds[0][0].inputs.snapshot.pull
    console.rule(Text(f"#{pull.number} {pull.title}", "bold"), align="left")
    for scene in story:
        now = scene.rounds[0][0].inputs.snapshot.now
        console.print(Text.assemble((f"{now:%H:%M} ", "dim"), (scene.happening, "bold")))
        for line in (line for steps in scene.rounds for line in _said_by(steps)):
            console.print(Padding(Text(line.strip()), (0, 0, 0, 6), expand=False))
    for title, body in our_comments(story[-1].rounds[-1][-1]):
        console.print(Panel(Markdown(body), title=title, title_align="left"))
    console.print()


def play_branch(story: list[BranchScene], console: Console) -> None:
    console.rule(Text("The default branch", "bold"), align="left")
    for scene in story:
        plan = branches.decide(scene.runs, scene.inputs, saved_evidence(scene.lookups))
        console.print(Text.assemble((f"{scene.inputs.now:%H:%M} ", "dim"), (scene.happening, "bold")))
        for decision in plan.decisions:
            console.print(Padding(Text(ENGLISH.plain.say(decision, done=True)), (0, 0, 0, 6), expand=False))
        if plan.has(DecisionId.BRANCH_BROKEN):
            title, _ = issue_text.title_and_label(plan.state, ENGLISH)
            body = Markdown(_unfolded(issue_text.body(plan.state, ENGLISH)))
            console.print(Panel(body, title=f"The issue: {title}", title_align="left"))
    console.print()


def _said_by(steps: list[SavedRound]) -> list[str]:
    """Return the lines that the round prints."""
    *acting, last = (step.replay() for step in steps)
    saved, snapshot = steps[-1], steps[-1].inputs.snapshot
    cards = cards_in(snapshot, saved.tracker)
    result = PullReport(
        number=snapshot.pull.number,
        pull=snapshot.pull,
        decisions=last.decisions,
        actions=tuple(Action(decision, Outcome.DONE) for plan in acting for decision in plan.actions.values()),
        card=cards[0].id if cards else "",
        changed=True,
    )
    report = with_status_lines(Report(repository=Repository(*saved.repository.split("/")), pulls=(result,)))
    _title, *lines = reports.for_terminal(report, ENGLISH).strip().splitlines()
    return [*lines, *report.status]


def our_comments(saved: SavedRound) -> list[tuple[str, str]]:
    """Return a title and the text of each thread and comment of ours, as they stand after this round."""
    snapshot, plan = saved.inputs.snapshot, saved.replay()
    shown = []
    threads = saved.answers().get(Threads(snapshot.pull.number))
    for thread in threads if isinstance(threads, tuple) else tuple[Thread, ...]():
        said = (f"**{each.author}:** {each.body.partition(OUR_MARKS)[0]}" for each in thread.comments)
        shown.append((f"A thread on {thread.path}", "\n\n".join(said)))
    if plan.worth_keeping:
        body = status_comment.prose(plan, MAX_BODY, ENGLISH)
        shown.append(("The status comment now", _unfolded(body)))
    notices = [each.body for each in snapshot.comments if OUR_MARKS in each.body and not each.body.startswith(MARKER)]
    return shown + [("A new comment", _unfolded(body)) for body in notices[-1:]]  # the others are minimised


def _unfolded(body: str) -> str:
    """Return a comment without its hidden marks, and with its folded sections open. Rich shows no HTML."""
    return re.sub(r"<!--.*?-->|</?(details|summary)>", "", body, flags=re.DOTALL).strip()
