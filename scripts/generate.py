"""Rewrites what follows from the settings table, the workflow's template and the demo's stories."""

import json
import re
from pathlib import Path

from pr_steward.demo import script
from pr_steward.settings.table import SETTINGS, Settings
from pr_steward.setup.init.blueprint import Blueprint
from pr_steward.setup.init.workflow import workflow_text
from pr_steward.trackers.base import traits_of
from scripts.demo_script import demo_script
from scripts.schema import json_schema

ROOT = Path(__file__).resolve().parent.parent
TRACKER = traits_of(Settings().tracker)
EXAMPLES = {
    "pr-steward.yml": Blueprint(TRACKER),
    "fix.yml": Blueprint(TRACKER, settings=Settings(fix=("reviews",)), overrides={"fix": "reviews"}),
    "wake-an-agent.yml": Blueprint(TRACKER, wakes_an_agent=True),
}


def generated() -> dict[Path, str]:
    inputs = "".join(f"  {name}:\n    description: {json.dumps(_described(name))}\n" for name in SETTINGS)
    variables = "".join(f"        {each.variable}: ${{{{ inputs.{name} }}}}\n" for name, each in SETTINGS.items())
    rows = "".join(f"| `{name}` | {_code(each.default)} | {each.meaning} |\n" for name, each in SETTINGS.items())
    action, page = ROOT / "action.yml", ROOT / "docs" / "settings.md"
    workflows = {name: workflow_text(example) for name, example in EXAMPLES.items()}
    return {
        action: _filled(action, inputs=inputs, variables=variables),
        page: _filled(page, table="| setting | default | meaning |\n|---|---|---|\n" + rows),
        ROOT / "schema" / "pr-steward.schema.json": json.dumps(json_schema(), indent=2) + "\n",
        script.FILE: demo_script(),
        **{ROOT / "templates" / "workflows" / name: text for name, text in workflows.items()},
    }


def _described(name: str) -> str:
    setting = SETTINGS[name]
    return setting.meaning + (f" Default: {setting.default}." if setting.default else "")


def _code(text: str) -> str:
    return f"`{text}`" if text else "unset"


def _filled(path: Path, **blocks: str) -> str:
    text = path.read_text(encoding="utf-8")
    for name, block in blocks.items():
        found = re.search(rf"generated {name}\b.*\n((?:.*\n)*?).*end of {name}\b", text)
        if found is None:
            raise SystemExit(f"{path} has no 'generated {name}' ... 'end of {name}' block.")
        text = text[: found.start(1)] + block + text[found.end(1) :]
    return text


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_bytes(text.encode())
