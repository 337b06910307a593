"""What the workflow costs on a private repository, where each job is billed as a whole minute."""

from msgspec import Struct

from pr_steward.setup.init.blueprint import Blueprint

# Assumptions, not measurements. `init` prints them beside the estimate.
PULLS_A_MONTH = 40
PUSHES_A_PULL = 4
REVIEWS_A_PULL = 2
FAILING_PERCENT = 15
RERUN_PERCENT = 3
RERUN_MINUTES = 10

_DOLLARS_A_MINUTE = {False: 0.006, True: 0.002}


class Estimate(Struct, frozen=True):
    """The number of jobs in 30 days, by what starts them, and the minutes that they spend waiting for reruns."""

    sweeps: int
    ci_events: int
    pull_request_events: int
    waiting: int
    dollars_a_minute: float

    @property
    def minutes(self) -> int:
        return self.sweeps + self.ci_events + self.pull_request_events + self.waiting

    @property
    def dollars(self) -> float:
        return round(self.minutes * self.dollars_a_minute, 2)


def estimate(blueprint: Blueprint, pulls: int) -> Estimate:
    """Estimate the jobs, assuming that all CI runs for each push and each merge."""
    ci_runs = pulls * (PUSHES_A_PULL + 1) * max(len(blueprint.ci), 1)
    per_type = {"opened": 1, "synchronize": PUSHES_A_PULL - 1, "labeled": 1, "closed": 1}
    per_pull = sum(per_type.get(kind, 0) for kind in blueprint.pull_request_types)
    return Estimate(
        sweeps=round(blueprint.schedule.sweeps_a_week * 30 / 7),
        ci_events=round(ci_runs * FAILING_PERCENT / 100) if blueprint.frugal else ci_runs,
        pull_request_events=pulls * (per_pull + REVIEWS_A_PULL * blueprint.listens_to_reviews),
        waiting=round(ci_runs * RERUN_PERCENT / 100 * RERUN_MINUTES) * blueprint.waits_for_reruns,
        dollars_a_minute=_DOLLARS_A_MINUTE[blueprint.frugal],
    )
