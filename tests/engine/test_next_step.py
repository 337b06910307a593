import pytest

from pr_steward.domain.decision_ids import DecisionId
from pr_steward.domain.decisions import Decision, Plan
from pr_steward.domain.effects import Rerun
from pr_steward.domain.state import State
from pr_steward.engine.progress import MAX_CLAIMS, MAX_WAITS, Progress, RoundStep, next_step

RERUN = Decision(DecisionId.RERUN_START, effect=Rerun(1, 1))
OWNED = [("an intent", RERUN)]


@pytest.mark.parametrize(
    ("decisions", "should_wait", "progress", "expected"),
    [
        ((), False, Progress(), RoundStep.SAVE),
        ((RERUN,), False, Progress(), RoundStep.CLAIM),
        ((RERUN,), True, Progress(), RoundStep.CLAIM),
        ((RERUN,), False, Progress(owned=OWNED), RoundStep.PERFORM),
        ((), False, Progress(owned=OWNED), RoundStep.PERFORM),
        ((), True, Progress(), RoundStep.WAIT),
        ((), True, Progress(waits=MAX_WAITS), RoundStep.SAVE),
        ((RERUN,), True, Progress(claims=MAX_CLAIMS), RoundStep.SAVE),
    ],
)
def test_the_next_step(decisions, should_wait, progress, expected):
    assert next_step(Plan(decisions, State(), should_wait=should_wait), progress) is expected
