import os

import pytest
import requests
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.proofs.histories import Histories
from tests.proofs.witness import WRITER
from tests.support.stage import API

HISTORIES = int(os.environ.get("PROOF_HISTORIES", 4))
STEPS = int(os.environ.get("PROOF_STEPS", 15))
SEED = int(os.environ.get("PROOF_SEED", 0))


def test_the_promises_hold_in_any_history():
    # Shrinking takes minutes, so it is left to a run that someone has asked for.
    phases = [Phase.generate, *[Phase.shrink] * ("PROOF_SHRINK" in os.environ)]
    limits = settings(
        max_examples=HISTORIES, stateful_step_count=STEPS, phases=phases, suppress_health_check=list(HealthCheck)
    )
    run_state_machine_as_test(seed(SEED)(Histories), settings=limits)


@pytest.fixture
def history():
    yield (history := Histories())
    history.teardown()


def test_the_steps_can_lead_to_every_kind_of_deed(history):
    history.all_of_ci_reports(1, "hang", then="nothing")
    history.time_passes(1, 50, then="sweep")
    history.a_workflow_reports(1, "CI", "pass", "flake", then="event")
    history.review_comment(1, WRITER, suggests=True, line=3, in_last_thread=False, then="workflow")
    history.comment(1, WRITER, "/steward status", then="nothing")
    history.the_base_moves(1, "CONFLICTING", then="local watch")
    assert {deed.kind for deed in history.stage.deeds} == {
        *("cancel", "rerun after cancel", "rerun", "rule comment", "commit", "answer"),
        *("notice", "notice comment", "reply comment", "status comment", "status edit"),
    }


def test_a_forbidden_call_is_noticed_even_if_the_server_refuses_it(history):
    assert not requests.put(f"{API}/repos/{history.stage.full_name}/pulls/1/merge").ok
    with pytest.raises(AssertionError, match="/pulls/1/merge"):
        history.promises_are_kept()
