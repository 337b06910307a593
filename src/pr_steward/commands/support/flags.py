"""The flags that several commands share."""

import textwrap
from argparse import SUPPRESS, Action, ArgumentParser
from collections.abc import Iterable

from pr_steward.settings import values
from pr_steward.settings.table import SETTINGS

SWITCHES = (values.switch, values.switch_or_auto)
PULL_REQUEST_FORMS = "7, #7, owner/repo#7 or a URL"
MODEL_SETTINGS = ("model", "model-url", "model-command")
AGENT_SETTINGS = ("agent-command", "agent-timeout", "agent-tries", "setup-command", "check-command")
WATCH_SETTINGS = tuple(name for name, each in SETTINGS.items() if not each.secret and name not in MODEL_SETTINGS)
_SETTINGS_SHOWN = 3


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON document")


def add_common(parser: ArgumentParser) -> None:
    add_json(parser)
    parser.add_argument("--repo", metavar="OWNER/NAME", help="default: GITHUB_REPOSITORY, or the git remote")
    parser.add_argument("--dry-run", action="store_true", help="read everything and write nothing")


def add_settings(parser: ArgumentParser, names: Iterable[str]) -> None:
    """Add a flag for each setting. More than a few would fill screens, so `--help-settings` lists them then."""
    settings = [SETTINGS[name] for name in names]
    meanings = {each.name: each.meaning + (f" Default: {each.default}." if each.default else "") for each in settings}
    group = parser.add_argument_group("settings", "Also read from STEWARD_* variables and .github/pr-steward.yml.")
    is_many = len(settings) > _SETTINGS_SHOWN
    if is_many:
        listing = "".join(
            f"--{name}\n{textwrap.indent(textwrap.fill(text), '    ')}\n" for name, text in meanings.items()
        )
        group.add_argument(
            "--help-settings", action=_Print, const=listing, nargs=0, help="list the flag of each setting"
        )
    for setting in settings:
        meaning = SUPPRESS if is_many else meanings[setting.name]
        value = {"nargs": "?", "const": "true", "metavar": "BOOL"} if setting.read in SWITCHES else {"metavar": "VALUE"}
        group.add_argument(f"--{setting.name}", action="append", help=meaning, **value)  # type: ignore[arg-type]


class _Print(Action):
    def __call__(self, parser: ArgumentParser, *_: object) -> None:
        print(self.const, end="")
        parser.exit()
