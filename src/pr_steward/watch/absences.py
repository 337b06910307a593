"""Why a required check has not reported, wherever GitHub shows it."""

import difflib

from pr_steward.domain.checks import CheckState
from pr_steward.domain.evidence import ChangedFiles, HeadPush, Unavailable, WorkflowFiles
from pr_steward.domain.pulls import WORKFLOW_BOT, Merge
from pr_steward.domain.state import Absence
from pr_steward.watch.situation import Situation
from pr_steward.watch.workflow_filters import excluding_filter


def why_expected(situation: Situation) -> Absence:
    for why, state in (("approval", CheckState.AWAITING_PERSON), ("queued", CheckState.QUEUED)):
        for run in (run for run in situation.picture.runs if run.state is state):
            by_token = why == "approval" and _pushed_by_the_workflow_token(situation) is True
            return Absence("workflow-token" if by_token else why, run.workflow)
    return Absence("conflict" if situation.merge is Merge.CONFLICT else "")


def why_missing(name: str, situation: Situation) -> Absence:
    picture = situation.picture
    if situation.merge is Merge.CONFLICT:
        return Absence("conflict")
    for run in (run for run in picture.runs if run.state is CheckState.FAILED and not picture.jobs(run)):
        return Absence("failed-to-start", run.workflow)
    known = situation.state.absences.get(name) or _looked_up(name, situation)
    situation.notes.absences[name] = known
    if known and known.why:
        return known
    twin = _near_identical(name, situation)
    return Absence("renamed", twin) if twin else Absence()


def _looked_up(name: str, situation: Situation) -> Absence | None:
    """The reasons that cost requests. None if a look-up failed, so that the next round tries again."""
    by_token = not situation.picture.runs and _pushed_by_the_workflow_token(situation)
    if by_token is True:
        return Absence("workflow-token")
    files = situation.evidence[WorkflowFiles(situation.pull.base)]
    failed = [answer for answer in (by_token, files) if isinstance(answer, Unavailable)]

    def changed() -> tuple[str, ...] | None:
        answer = situation.evidence[ChangedFiles(situation.pull.number, situation.pull.head)]
        failed.extend([answer] if isinstance(answer, Unavailable) else [])
        return None if isinstance(answer, Unavailable) else answer

    ran = {run.path.rpartition("/")[2] for run in situation.picture.runs}
    for file, text in () if isinstance(files, Unavailable) else files.items():
        if file not in ran and (kind := excluding_filter(text, name, situation.pull.base, changed)):
            return Absence(kind, file)
    return None if failed else Absence()


def _pushed_by_the_workflow_token(situation: Situation) -> bool | Unavailable:
    pull = situation.pull
    if pull.fork:
        return False
    push = situation.evidence[HeadPush(pull.head_repository, pull.head_branch, pull.head)]
    return push if isinstance(push, Unavailable) else push.by == WORKFLOW_BOT


def _near_identical(name: str, situation: Situation) -> str | None:
    """A check that is required itself is no renamed copy of another."""
    required = situation.notes.required
    others = {check.name.casefold(): check for check in situation.picture.checks if check.name not in required}
    wanted = name.casefold()
    extended = [key for key, check in others.items() if _extends(key, wanted) or check.label.casefold() == wanted]
    close = extended or difflib.get_close_matches(wanted, others, n=1, cutoff=0.75)
    return others[close[0]].name if close else None


def _extends(one: str, other: str) -> bool:
    shorter, longer = sorted((one, other), key=len)
    return longer.startswith((f"{shorter} (", f"{shorter} / ")) or longer.endswith(f" / {shorter}")
