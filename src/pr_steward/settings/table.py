"""The one table of settings. Flags, environment variables, file keys and the Action's inputs follow from it."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from datetime import timedelta
from typing import Any, TypeVar

from pr_steward.domain.checks import Job
from pr_steward.domain.issues import BROKEN_BRANCH, FLAKY_TESTS
from pr_steward.domain.notices import EVENTS
from pr_steward.domain.pulls import WORKFLOW_BOT
from pr_steward.settings import values
from pr_steward.settings.patterns import Pattern, any_matches
from pr_steward.settings.rules import Rule
from pr_steward.settings.rules import read as read_rules
from pr_steward.settings.signatures import Signature
from pr_steward.settings.signatures import read as read_signatures
from pr_steward.settings.yaml_nodes import Node

T = TypeVar("T")


@dataclass(frozen=True)
class Setting:
    name: str
    read: Callable[[Node], Any]
    default: str
    meaning: str
    secret: bool = False
    in_file: bool = True
    channel: str = ""

    @property
    def attribute(self) -> str:
        return self.name.replace("-", "_")

    @property
    def variable(self) -> str:
        return "STEWARD_" + self.attribute.upper()


def _setting(read: Callable[[Node], T], default: str, meaning: str, **more: bool | str) -> T:
    value = read(Node("default", default))
    return field(
        default=value,
        repr=not more.get("secret"),
        metadata={"read": read, "default": default, "meaning": meaning, **more},
    )


def _secret(read: Callable[[Node], str], meaning: str) -> str:
    """Declare a secret. It is masked in all output, may not be in the file, and has no flag that others could read."""
    return _setting(read, "", meaning, secret=True, in_file=False)


def _channel(name: str, meaning: str) -> str:
    """Declare the secret URL that turns on the chat channel `channels/NAME.py`."""
    return _setting(values.url, "", meaning, secret=True, in_file=False, channel=name)


def _command(meaning: str) -> str:
    """Declare a shell command. It may not be in the file, or its editors could run code on a watcher's machine."""
    return _setting(values.text, "", meaning, in_file=False)


@dataclass(frozen=True)
class Settings:
    pull_requests: str = _setting(
        values.Choice(("all", "requested")), "all", "Which pull requests to watch: all, or only requested ones."
    )
    watch_label: str = _setting(values.line, "steward", "The label that makes a pull request requested.")
    watch_authors: tuple[Pattern, ...] = _setting(
        values.login_patterns, "", "Authors whose pull requests are requested."
    )
    forks: str = _setting(
        values.Choice(("skip", "watch"), off="skip"),
        "watch",
        "watch or skip pull requests from forks.",
    )
    watch_branches: tuple[Pattern, ...] | None = _setting(
        values.patterns_if_given, "", "Branches whose own runs are watched, or none. If unset, the default branch."
    )
    open_issues: tuple[str, ...] = _setting(
        values.Choices((BROKEN_BRANCH, FLAKY_TESTS)),
        "none",
        "What gets an issue: any of broken-branch and flaky-tests.",
    )
    any_author: bool = _setting(values.switch, "false", "Lets a person's token act on other people's pull requests.")
    skip_drafts: bool = _setting(values.switch, "true", "Skip drafts and WIP titles, unless requested.")
    max_diff_lines: int | None = _setting(
        values.limit, "off", "Skip pull requests that change more lines than this, unless requested."
    )
    lookback: timedelta | None = _setting(
        values.duration, "3d", "A sweep does not adopt a pull request that has no state and has been idle for longer."
    )
    rules: tuple[Rule, ...] = _setting(
        read_rules, "", "Your own rules for checks that failed, never reported or hang, as YAML or JSON."
    )
    flaky_checks: tuple[Pattern, ...] = _setting(
        values.patterns, "", "Checks to rerun once per commit when they fail, by name or as 'workflow / job'."
    )
    never_rerun: tuple[Pattern, ...] = _setting(
        values.patterns, "", "More checks that are never rerun unasked, beside those that deploy or publish."
    )
    ignore_checks: tuple[Pattern, ...] = _setting(values.patterns, "", "Checks to leave out altogether.")
    hold_labels: tuple[Pattern, ...] = _setting(
        values.patterns,
        "*do?not?merge*, don*t?merge, no?merge, dnm, hold, hold *, *[ :/-]hold, blocked*, *[ :/-]blocked",
        "Labels that withhold the ready notice.",
    )
    auto_rerun: str = _setting(
        values.Choice(("likely", "evidence", "off"), off="off"),
        "likely",
        "When to rerun with no rule: likely, evidence (only on a log, history or flaky-checks) or off.",
    )
    wait_for_rerun: timedelta | None = _setting(
        values.duration, "1h", "How long the Action follows a rerun that it started, since its end may raise no event."
    )
    read_logs: bool = _setting(values.switch, "true", "Read the logs of failed jobs to tell why they failed.")
    test_reports: tuple[Pattern, ...] = _setting(
        values.patterns, "", "Names of the artifacts in which your CI uploads JUnit XML reports."
    )
    log_signatures: tuple[Signature, ...] = _setting(
        read_signatures, "", "Your own patterns for lines of a log, each marked infra or real."
    )
    handoff_on: tuple[str, ...] = _setting(
        values.Choices(("failure", "conflict", "review", "passed")),
        "failure, conflict, review",
        "What the handoff output offers: any of failure, conflict, review and passed. Unset, none if no step reads it.",
    )
    review_bots: tuple[Pattern, ...] = _setting(values.login_patterns, "", "Bots whose review comments count.")
    missing_after: timedelta | None = _setting(
        values.duration, "10m", "How long after a push a required check that has not reported counts as missing."
    )
    blocked_after: timedelta | None = _setting(
        values.duration, "4h", "How long a requested pull request may stay blocked. A local watch takes 10m."
    )
    reviewer_stuck_after: timedelta | None = _setting(values.duration, "15m", "How long a review bot may be at work.")
    silence_after: timedelta | None = _setting(
        values.duration, "24h", "How long a requested pull request may go without any event. A local watch takes 30m."
    )
    approval_from: str = _setting(
        values.Choice(("any", "people", "bot", "both")), "any", "Whose approval counts: any, people, bot or both."
    )
    notify_for: str = _setting(
        values.Choice(("requested", "all")),
        "requested",
        "Which pull requests get notices and card moves: requested or all.",
    )
    notify_on: tuple[str, ...] = _setting(
        values.Choices(EVENTS), "all", f"Which notices: all, none, or any of {', '.join(EVENTS)}."
    )
    notify_comment: bool | None = _setting(
        values.switch_or_auto,
        "auto",
        "Notices as a comment that mentions whoever can act. auto: when no other channel is set.",
    )
    slack_webhook_url: str = _channel("slack", "A Slack incoming webhook for notices.")
    discord_webhook_url: str = _channel("discord", "A Discord webhook for notices.")
    teams_webhook_url: str = _channel("teams", "A Microsoft Teams Workflows webhook for notices.")
    webhook_url: str = _channel("webhook", "A URL that gets each notice as JSON.")
    tracker: str = _setting(
        values.Choice(("github", "linear", "files", "none"), off="none"),
        "github",
        "Where cards are: github, linear, files or none.",
    )
    close_issues: bool = _setting(values.switch, "false", "After a merge, close an issue that GitHub left open.")
    linear_api_key: str = _secret(values.text, "A Linear API key.")
    linear_url: str = _setting(
        values.url, "https://api.linear.app/graphql", "Linear's GraphQL endpoint.", in_file=False
    )
    done_state: str = _setting(
        values.line, "", "The state of a finished card. If unset, Linear's first completed state, or done in a file."
    )
    tasks_dir: str = _setting(values.line, "tasks", "The folder of the files tracker.")
    fix: tuple[str, ...] = _setting(
        values.Choices(("reviews", "ci")), "none", "What to fix on a requested pull request: reviews, ci, both or none."
    )
    max_fix_rounds: int = _setting(values.Count(0), "5", "The most fix rounds on one pull request.")
    agent_command: str = _command("The coding agent: a shell command that gets the task on standard input.")
    agent_timeout: timedelta | None = _setting(
        values.duration, "15m", "How long each of the setup, agent and check commands may take."
    )
    agent_tries: int = _setting(values.Count(1), "2", "How often the agent may run in one fix round.")
    setup_command: str = _command("A shell command that prepares the agent's checkout.")
    check_command: str = _command("A shell command that must pass before a fix or a new pull request is published.")
    guidelines: tuple[str, ...] = _setting(
        values.names,
        "AGENTS.md, CLAUDE.md, CONTRIBUTING.md, .github/CONTRIBUTING.md, .github/copilot-instructions.md",
        "Files of the base branch that hold the project's guidelines.",
    )
    protected_paths: tuple[str, ...] = _setting(
        values.names, "", "More paths that no fix may touch, written as in .gitignore."
    )
    size_budget: int | None = _setting(
        values.limit, "1000", "The most lines that a pull request may change once it is fixed."
    )
    escalate_to: tuple[str, ...] = _setting(
        values.logins, "", "People or org/team names to ask when a maintainer must decide or review."
    )
    model: str = _setting(values.line, "", "The name of the model at model-url.")
    model_url: str = _setting(
        values.url, "", "An OpenAI-compatible endpoint, for reading issues and writing prose.", in_file=False
    )
    model_api_key: str = _secret(values.text, "The key for model-url.")
    model_command: str = _command("A shell command that takes a prompt and prints the answer, in place of model-url.")
    max_actions_per_head: int = _setting(values.Count(0), "10", "The most actions on one commit.")
    max_actions_per_hour: int = _setting(values.Count(0), "20", "The most actions on one pull request in an hour.")
    max_actions_per_run: int = _setting(values.Count(0), "50", "The most actions by one process.")
    max_retries: int = _setting(
        values.Count(1), "3", "Failed rounds in a row before a pull request is left alone until its next push."
    )
    state: str = _setting(
        values.Choice(("auto", "comment", "file", "artifact")),
        "auto",
        "Where state is kept: comment, file or artifact. auto is comment in Actions and file elsewhere.",
    )
    comments: bool = _setting(
        values.switch, "true", "false where automated comments are not allowed. State is then kept in an artifact."
    )
    state_author: tuple[str, ...] = _setting(
        values.logins, WORKFLOW_BOT, "Whose status comment to trust, beside the token's own."
    )
    language: str = _setting(values.language, "en", "The language of everything that a team sees: en or fr.")
    templates_dir: str = _setting(values.line, "", "A folder of the default branch whose templates replace ours.")
    disclosure: str = _setting(values.sentence, "", "Replaces the words that open everything PR Steward posts.")

    def watches(self, branch: str, default_branch: str) -> bool:
        return branch == default_branch if self.watch_branches is None else any_matches(self.watch_branches, branch)

    def ignores(self, check: Job) -> bool:
        return any_matches(self.ignore_checks, check.name, check.label)

    def trusts(self, login: str) -> bool:
        """Whether this login's comments and reruns count as ours."""
        return login.casefold() in map(str.casefold, self.state_author)

    @property
    def channels(self) -> dict[str, str]:
        """The URL of each chat channel that has one."""
        return {name: url for name, setting in CHANNEL_SETTINGS.items() if (url := getattr(self, setting.attribute))}

    @property
    def secrets(self) -> list[str]:
        """The value of each secret setting that has one."""
        return [value for setting in SECRET_SETTINGS if (value := getattr(self, setting.attribute))]


SETTINGS: dict[str, Setting] = {
    setting.name: setting
    for setting in (Setting(column.name.replace("_", "-"), **column.metadata) for column in fields(Settings))
}
SECRET_SETTINGS = [setting for setting in SETTINGS.values() if setting.secret]
CHANNEL_SETTINGS = {setting.channel: setting for setting in SETTINGS.values() if setting.channel}
