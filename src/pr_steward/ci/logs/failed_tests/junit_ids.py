"""Spells the id of a JUnit test case as its runner does in a log, where the report shows which runner that is."""

import re
from collections.abc import Mapping

from pr_steward.ci.logs.failed_tests.listing import stable_id, stable_name
from pr_steward.ci.logs.reading.lines import shortened

_SCRIPT = re.compile(r".+\.[cm]?[jt]sx?")
_PLAYWRIGHT = " \u203a "


def id_in_a_log(case: Mapping[str, str], suite: Mapping[str, str], *, is_of_pytest: bool) -> str:
    """`case` and `suite` are the attributes of the two elements."""
    group, name, file = (shortened(" ".join(case.get(key, "").split())) for key in ("classname", "name", "file"))
    name = stable_name(name)
    file = stable_id(file)
    if is_of_pytest:
        return _of_pytest(group, name)
    group = stable_id(group or shortened(" ".join(suite.get("name", "").split())))
    if "class" in case and file.endswith(".php"):
        return f"{shortened(case['class'])}::{name}"
    if file.endswith("_spec.rb"):
        return f"{file} {name}"
    if group == "test" and _SCRIPT.fullmatch(file):  # node:test
        return f"{file} > {name}"
    if name.startswith(group):
        return stable_id(name)
    if _SCRIPT.fullmatch(group):
        return f"{group}{_PLAYWRIGHT if _PLAYWRIGHT in name else ' > '}{name}"
    is_of_nextest = "disabled" in suite and "::" in group + name
    return (" " if is_of_nextest else ".").join(filter(None, (group, name)))


def _of_pytest(classname: str, name: str) -> str:
    """`tests.test_cart.TestTotal` is `tests/test_cart.py` and its class. With no class, a file did not load."""
    if not classname:
        return f"{name.replace('.', '/')}.py"
    parts = classname.split(".")
    in_the_path = max((place for place, part in enumerate(parts, 1) if not part[:1].isupper()), default=1)
    return "::".join((f"{'/'.join(parts[:in_the_path])}.py", *parts[in_the_path:], name))
