"""Recognises a command that is one call of a test runner, and narrows it to the failed tests."""

import os
import re
import shlex
import subprocess
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

from msgspec import Struct

from pr_steward.domain.findings import FailedTest, Finding
from pr_steward.retry.output import found_in
from pr_steward.retry.runners import RUNNERS, Selection, SelectiveRunner
from pr_steward.retry.running import CommandRun, in_a_shell

# Words, quotes and variables between comments: no operator, redirection or substitution.
_ONE_COMMAND = re.compile(
    r"""(?:\s|\#.*)*+
    (?P<words>(?:[^\n;&|<>()`'"\\\#]|(?<=\S)\#|\\[\s\S]|'[^']*'|"(?:[^"\\`$]|\\[\s\S]|\$(?!\())*+")++)
    (?:\s|\#.*)*+""",
    re.VERBOSE,
)
_FOLDER = r"(?:[^\s']*/)?"
_LAUNCHER = (
    rf"env|\w+=\S*|'\w+=[^']*'|{_FOLDER}python[\d.]*(?: -[a-zA-Z]| -[WX] \S+)* -m|(?:poetry|pipenv|pdm) run"
    r"|uv run(?: --(?:with|group|extra|python) \S+| --[\w=-]+)*|(?:npx|node|pnpm exec|yarn exec)(?: --?[\w=-]+)*"
)
# The log reader puts these in place of a secret, a long text, and what changes with every run.
_REWRITTEN = re.compile(r"\*\*\*|…|(?<![A-Z])ID(?![A-Z])")
_PYTEST_COVERAGE = r"coverage: platform|^Required test coverage"
# Vitest checks no coverage bar once a test has failed.
_VITEST_COVERAGE = r"^Coverage enabled with"


class DirectCall(Struct, frozen=True):
    """`program` are the words up to the runner's name, and `options` the rest."""

    runner: SelectiveRunner
    program: list[str]
    options: list[str]

    def lists_every_failure(self, run: CommandRun, finding: Finding) -> bool:
        """Whether it is proven that the listed tests failed, and nothing else did or was left unchecked."""
        only_tests = finding.has_tests and finding.complete and not (finding.tests and finding.tests.others)
        may_lack_coverage = "--no-cov-on-fail" in self.options or any(found_in(run, _VITEST_COVERAGE))
        return only_tests and run.exit_code == self.runner.failure_code and not may_lack_coverage

    def select(self, failures: Sequence[FailedTest]) -> Selection:
        """Return the tests by the parts of their ids, or none if the runner could not be told one of them."""
        named = [re.fullmatch(self.runner.test_id, failure.id) for failure in failures]
        tests = [test for test in named if test and not _REWRITTEN.search(test[0])]
        return tests if len(tests) == len(failures) else []

    def narrowed_to(self, tests: Selection, run: CommandRun) -> list[str]:
        """Return the arguments that run only these tests. They would miss a coverage bar, which has been checked."""
        options = [word for previous, word in pairwise(["", *self.options]) if self._is_kept(word, previous)]
        if self.runner is RUNNERS[0] and any(found_in(run, _PYTEST_COVERAGE)):
            options.append("--no-cov")
        return [*self.program, *self.runner.arguments(options, tests)]

    def shows_passes(self, run: CommandRun, tests: Selection) -> bool:
        """Whether a narrowed run names each of these tests as passed."""
        wanted = Counter(tuple(test["shown"].split()) for test in tests)
        passed = (tuple(name.split()) for name in found_in(run, self.runner.passed))
        return wanted <= Counter(name for name in passed if name in wanted)

    def _is_kept(self, word: str, previous: str) -> bool:
        """Keep the options and their values. A word that may be a value is kept, which at worst runs more tests."""
        if word.startswith("-"):
            return not re.fullmatch(self.runner.dropped, word.partition("=")[0])
        takes_a_value = re.fullmatch(r"-[^=]+", previous) and not re.fullmatch(self.runner.switches, previous)
        return bool(takes_a_value) and not re.fullmatch(self.runner.dropped, previous)


def direct_call(words: Sequence[str], environ: Mapping[str, str]) -> DirectCall | None:
    for runner in RUNNERS:
        if found := re.match(rf"(?:(?:{_LAUNCHER}) )*{_FOLDER}{runner.command}(?!\S)", shlex.join(words)):
            length = len(shlex.split(found[0]))
            stops_silently = "go test" in found[0] and "-failfast" in environ.get("GOFLAGS", "")
            return None if stops_silently else DirectCall(runner, list(words[:length]), list(words[length:]))
    return None


def arguments_of(script: str, environ: Mapping[str, str]) -> list[str]:
    """Return the arguments of a script that is one command, as the shell expands them. Any other script has none."""
    found = _ONE_COMMAND.fullmatch(script)
    if not found:
        return []
    printed = subprocess.run(in_a_shell(rf"printf '%s\0' {found['words']}"), env=environ, capture_output=True).stdout
    words = os.fsdecode(printed).split("\0")[:-1]
    return ["env", *words] if re.match(r"\w+=", found["words"]) else words
