import os

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.proofs.histories import Histories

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
