"""Finds the command in a step that changes the outside world, such as a deployment."""

from collections.abc import Sequence
from functools import cache

from pr_steward.ci.logs.catalog import Catalog, expressions


def side_effect(commands: Sequence[str], *, ran_tests: bool) -> str:
    """Return the words of the first such command, such as `terraform apply`, or else an empty text.

    A migration in a step that ran tests sets up the tests' own database, and does not count.
    """
    catalog = _catalog()
    found = {command: sorted(ranks) for command, ranks in catalog.search(commands).items()}
    fitting = {
        command: [catalog.expressions[rank] for rank in found[command]] for command in commands if command in found
    }
    ran_tests = ran_tests or any(each.kind == "tests" for listed in fitting.values() for each in listed)
    for command, listed in fitting.items():
        if not any(each.role == "harmless" for each in listed):
            changes = (each for each in listed if not (ran_tests and each.kind == "migration"))
            for words in filter(None, (each.regex.search(command.lower()) for each in changes)):
                return " ".join(words[0].split())[:100]
    return ""


@cache
def _catalog() -> Catalog:
    return Catalog(expressions("side_effects"))
