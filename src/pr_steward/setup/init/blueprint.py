"""Every choice that goes into the workflow."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pr_steward.domain.cards import TrackerTraits
from pr_steward.settings.table import SETTINGS, Settings
from pr_steward.setup.action_ref import PLACEHOLDER, ActionRef
from pr_steward.setup.init.schedule import Schedule, hourly
from pr_steward.setup.permissions import (
    Permission,
    keeps_an_artifact,
    needs_review_events,
    permissions_for,
    read_only,
    reruns_jobs,
    with_a_commit,
)
from pr_steward.setup.workflows import as_listed


@dataclass(frozen=True)
class Blueprint:
    """The inputs of the workflow's template.

    `settings` are those that the Action will run with. `overrides` become inputs of every job, and `watch_inputs` of
    the first. `not_ci` names the workflows that run on a pull request without testing it, and `on_branches` those that
    run only on a watched branch. `tasks_folder` is empty unless the cards are files.
    """

    tracker: TrackerTraits
    action: ActionRef = PLACEHOLDER
    ci: tuple[str, ...] = ()
    not_ci: tuple[str, ...] = ()
    on_branches: tuple[str, ...] = ()
    schedule: Schedule = field(default_factory=lambda: hourly(23))
    settings: Settings = field(default_factory=Settings)
    overrides: Mapping[str, str] = field(default_factory=dict)
    watch_inputs: Mapping[str, str] = field(default_factory=dict)
    tasks_folder: str = ""
    frugal: bool = False
    direction: bool = False
    app: bool = False
    trial: bool = False
    wakes_an_agent: bool = False

    @property
    def fixes(self) -> bool:
        return bool(self.settings.fix) and self.settings.comments and not self.trial

    @property
    def one_group(self) -> bool:
        return keeps_an_artifact(self.settings)

    @property
    def listens_to_reviews(self) -> bool:
        return needs_review_events(self.settings) or (self.wakes_an_agent and not self.one_group)

    @property
    def waits_for_reruns(self) -> bool:
        has_no_events = not (self.app or self.frugal or self.one_group or self.trial)
        return has_no_events and reruns_jobs(self.settings) and self.settings.wait_for_rerun is not None

    @property
    def answers_on_issues(self) -> bool:
        """Whether to answer `/steward direction`. It is on whenever the tracker needs the same permission anyway."""
        return self.direction or self.tracker.needs_issues_permission

    @property
    def listens_to(self) -> str:
        return f"[{as_listed((*self.ci, *self.on_branches) if self.ci else (), self.not_ci)}]"

    @property
    def pull_request_types(self) -> tuple[str, ...]:
        """The `pull_request` types to listen to.

        These jobs show as checks. In a single concurrency group they get cancelled, which looks like a failure.
        """
        if self.one_group:
            return ("closed",)
        on_pushes = () if self.frugal else ("opened", "synchronize", "reopened")
        return (*on_pushes, "ready_for_review", "labeled", "unlabeled", "dequeued", "closed")

    @property
    def inputs(self) -> dict[str, str]:
        """The inputs that every job gets."""
        key = SETTINGS.get(self.tracker.key_setting)
        return {**self.overrides, **({key.name: f"${{{{ secrets.{key.attribute.upper()} }}}}"} if key else {})}

    def permissions(self, command: str) -> list[Permission]:
        needed = permissions_for(command, self.settings, self.tracker, direction=self.answers_on_issues)
        if self.trial:
            return read_only(needed)
        return with_a_commit(needed) if command == "watch" and self.tasks_folder else needed
