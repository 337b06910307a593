"""Finds the command in a step that changes the outside world, such as a deployment."""

import re
from collections.abc import Sequence

from pr_steward.ci.logs.catalog import JoinedLines, expressions
from pr_steward.ci.logs.lines import Line

_SEPARATOR = re.compile(r"&&|\|\||[;|]")
_ONLY_TEXT = re.compile(r"""(?:^|(?<=\s))#.*|\b(?:echo|printf|grep)\b(?:"[^"]*+"|'[^']*+'|[^;&|"'])*+""")
# npm, Yarn and `set -x` print the commands that a script goes on to run.
_TRACED = re.compile(r"[>$+] (?=\S)")


def side_effect(script: Sequence[str], output: Sequence[Line], *, ran_tests: bool) -> str:
    """Return the words of the first such command, such as `terraform apply`, or else an empty text.

    A migration in a step that ran tests sets up the tests' own database, and does not count.
    """
    traced = [line.text for line in output if line.level == "command" or _TRACED.match(line.text)]
    lines = "\n".join([*script, *traced]).replace("\\\n", " ").split("\n")
    commands = [part.strip() for line in lines for part in _SEPARATOR.split(_ONLY_TEXT.sub("", line))]
    joined = JoinedLines(commands)
    signatures = expressions("side_effects")
    harmless = joined.search(each for each in signatures if each.role == "harmless")
    ran_tests = ran_tests or any(each.kind == "tests" for each in harmless.values())
    found = joined.search(
        each for each in signatures if each.role == "changes" and not (ran_tests and each.kind == "migration")
    )
    for index in sorted(found.keys() - harmless.keys()):
        if words := found[index].regex.search(f"\n{commands[index].lower()}"):
            return " ".join(words[0].split())[:100]
    return ""
