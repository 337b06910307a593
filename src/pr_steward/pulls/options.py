"""The inputs of the deciders: what was read, the command's options, and how far the round has got."""

from dataclasses import dataclass
from datetime import datetime

from pr_steward.domain.effects import Fixer
from pr_steward.domain.fixes import FixProposal
from pr_steward.domain.pulls import Snapshot
from pr_steward.domain.reports import RoundFailure
from pr_steward.domain.state import RoundError, State
from pr_steward.settings.table import Settings


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    """The choices of the command that started this process. They never change."""

    requested: bool = False
    """The user named the pull request, which opts it in to notices, card moves and fixes."""
    retry_stuck: bool = False
    """The first round also tries a pull request that has reached `max-retries`."""
    live: bool = False
    """This is a local watch that polls."""
    handoff_run: tuple[int, int] | None = None
    """The id and attempt of the workflow run that receives handoffs."""
    ends_at_handoff: bool = False
    """This is `watch --until attention`."""
    fixer: Fixer | None = None
    """Who would run a fix round that this process starts."""
    wants_next_step: bool = False
    """The caller is the author's own agent, which waits for something to do."""
    lacks_consent: bool = False
    """This is a local watch whose user has not allowed it to post in their name."""
    only_fixes: bool = False
    """This is a `propose` or `apply` job. It lacks the watch's inputs and secrets, so it does nothing but fixes."""

    def handoff_reasons(self, settings: Settings) -> tuple[str, ...]:
        """Return what this process hands off.

        `handoff-on: none` says that no job of the workflow takes handoffs. A local watch that waits for one still does.
        """
        if self.handoff_run is None:
            return ()
        return settings.handoff_on or (Settings().handoff_on if self.ends_at_handoff else ())


@dataclass(frozen=True, kw_only=True)
class RoundRequest:
    """What the caller asks of one round."""

    sweeping: bool = False
    """A sweep found the pull request, so a long idle one with no state is left alone."""
    live_since: datetime | None = None
    """When the local watch began. It counts silence from then at the earliest."""
    wants_task: bool = False
    """The caller is about to run the agent, and needs its task."""
    proposal: FixProposal | None = None
    """The result of a fix round, to verify and publish."""


@dataclass(frozen=True, kw_only=True)
class RoundInfo:
    """What the engine knows about the current round. It builds a new one each time that it decides."""

    request: RoundRequest
    in_actions: bool
    own_workflow: str
    """The path of the workflow that runs this process, if that belongs to the watched repository."""
    state_in_comment: bool
    retrying: bool
    """A pull request that has reached `max-retries` gets another try."""
    fixer: Fixer | None
    """Who would run a fix round that starts now."""
    waited: bool
    """This round has already paused for GitHub to catch up."""
    just_failed: frozenset[str]
    """The keys of the effects that were refused in this round."""
    failing_channels: frozenset[str]
    """The chat channels that have failed or asked us to wait. They are skipped for the rest of this run or poll."""
    actions_so_far: int
    """Counted over the whole process, like `handoffs_so_far`."""
    probes_so_far: int
    """The reruns started in this run or poll to test whether an outage is over."""
    handoffs_so_far: int
    sent: frozenset[str] = frozenset()
    """The kinds of the effects that have passed the gate in this round."""
    failure: RoundFailure | None = None
    """The error that has ended this round's work, and is now to be recorded."""
    error_before: RoundError | None = None
    """The error that was stored when the round began."""


@dataclass(frozen=True)
class Inputs:
    """All that a pull request is decided on, apart from the evidence that the deciders ask for."""

    snapshot: Snapshot
    state: State
    settings: Settings
    options: RunOptions
    round: RoundInfo
