"""Rewrites what follows from the settings table: the inputs of action.yml and the table in docs/settings.md."""

import json
import re
from pathlib import Path

from pr_steward.settings.table import SETTINGS

ROOT = Path(__file__).resolve().parent.parent


def generated() -> dict[Path, str]:
    inputs = "".join(f"  {name}:\n    description: {json.dumps(_described(name))}\n" for name in SETTINGS)
    variables = "".join(f"        {each.variable}: ${{{{ inputs.{name} }}}}\n" for name, each in SETTINGS.items())
    rows = "".join(f"| `{name}` | {_code(each.default)} | {each.meaning} |\n" for name, each in SETTINGS.items())
    action, page = ROOT / "action.yml", ROOT / "docs" / "settings.md"
    return {
        action: _filled(action, inputs=inputs, variables=variables),
        page: _filled(page, table="| setting | default | meaning |\n|---|---|---|\n" + rows),
    }


def _described(name: str) -> str:
    setting = SETTINGS[name]
    return setting.meaning + (f" Default: {setting.default}." if setting.default else "")


def _code(text: str) -> str:
    return f"`{text}`" if text else "none"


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
        path.write_text(text, encoding="utf-8")
