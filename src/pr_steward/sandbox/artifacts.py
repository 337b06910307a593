"""What workflow runs have uploaded."""

from dataclasses import dataclass

from pr_steward.sandbox.clock import Clock


@dataclass
class Artifacts:
    clock: Clock
