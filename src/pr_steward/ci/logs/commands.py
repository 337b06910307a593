"""Tells what the commands of a step do, such as whether one of them deploys."""

from collections.abc import Collection, Sequence
from functools import cache

from pr_steward.ci.logs.catalog import Catalog, Expression, expressions


def purposes(commands: Sequence[str]) -> list[set[str]]:
    """Return for each command its kinds in commands.yml, such as `tests` or `setup`. Most commands have none."""
    return [{each.kind for each in fitting} for fitting in _fitting(commands)]


def runners_of_tests(commands: Collection[str]) -> set[str]:
    """Return the programs with which these commands run tests, such as `pytest` or `npm`."""
    listed = list(commands)
    pairs = zip(listed, _fitting(listed), strict=True)
    found = (
        each.regex.search(command.lower()) for command, fitting in pairs for each in fitting if each.kind == "tests"
    )
    return {words[1] for words in found if words}


def side_effect(commands: Sequence[str], *, has_tests: bool = False, has_a_cluster: bool = False) -> str:
    """Return the words of a command that changes the outside world, such as `terraform apply`, or an empty text.

    A job with tests migrates their own database, and a job that starts a cluster deploys to that. Neither counts.
    """
    fitting = _fitting(commands)
    kinds = {each.kind for listed in fitting for each in listed}
    excused = {"migration": has_tests or "tests" in kinds, "cluster": has_a_cluster or "starts-a-cluster" in kinds}
    found = []
    for command, listed in zip(commands, fitting, strict=True):
        if not any(each.role == "harmless" for each in listed):
            changes = (each for each in listed if each.role == "changes" and not excused.get(each.kind))
            found += [(each.kind, words[0]) for each in changes if (words := each.regex.search(command.lower()))]
    # A migration comes last, since the workflow's file may yet show tests that the job never reached.
    _, words_found = min(found, key=lambda pair: pair[0] == "migration", default=("", ""))
    return " ".join(words_found.split())[:100]


def _fitting(commands: Sequence[str]) -> list[list[Expression]]:
    catalog = _catalog()
    ranks = catalog.search(commands)
    return [[catalog.expressions[rank] for rank in sorted(ranks.get(command, ()))] for command in commands]


@cache
def _catalog() -> Catalog:
    return Catalog(expressions("commands"))
