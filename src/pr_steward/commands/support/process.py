"""The environment, streams and timer that a command runs with."""

import logging
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TextIO

from pr_steward.domain.pulls import Repository
from pr_steward.github.client import Timer
from pr_steward.render.escape import inert_for_runner, one_line, printable
from pr_steward.settings.table import SECRET_SETTINGS
from pr_steward.text.redact import masked


@dataclass(frozen=True)
class Process:
    environ: Mapping[str, str] = field(default_factory=lambda: os.environ)
    stdout: TextIO = field(default_factory=lambda: sys.stdout)
    stderr: TextIO = field(default_factory=lambda: sys.stderr)
    timer: Timer = field(default_factory=Timer)
    stdin: TextIO = field(default_factory=lambda: sys.stdin)

    @property
    def in_actions(self) -> bool:
        return self.environ.get("GITHUB_ACTIONS") == "true"

    @property
    def secrets(self) -> list[str]:
        names = ("GITHUB_TOKEN", "GH_TOKEN", *(setting.variable for setting in SECRET_SETTINGS))
        return list(filter(None, map(self.variable, names)))

    def variable(self, name: str) -> str:
        return self.environ.get(name, "").strip()

    def workflow_in(self, repository: Repository) -> str:
        """Return the running workflow's path if it belongs to this repository.

        The variable holds `owner/name/path@ref`.
        """
        reference = self.variable("GITHUB_WORKFLOW_REF")
        prefix = f"{repository}/"
        return reference[len(prefix) :].partition("@")[0] if reference.casefold().startswith(prefix.casefold()) else ""

    def complain(self, message: str) -> None:
        text = inert_for_runner(one_line(masked(message, self.secrets), 2000))
        level = "warning" if self.variable("STEWARD_ERROR_LEVEL").casefold() == "warning" else "error"
        annotation = f"::{level} title=PR Steward::{text.replace('%', '%25')}"
        print(annotation if self.in_actions else f"error: {text}", file=self.stderr)

    @contextmanager
    def logging(self, *, verbose: bool) -> Iterator[None]:
        handler = logging.StreamHandler(self.stderr)
        handler.setFormatter(_InertFormatter(self.secrets))
        logger = logging.getLogger("pr_steward")
        logger.setLevel(logging.DEBUG if verbose else logging.INFO)
        logger.addHandler(handler)
        try:
            yield
        finally:
            logger.removeHandler(handler)


class _InertFormatter(logging.Formatter):
    def __init__(self, secrets: list[str]) -> None:
        super().__init__()
        self._secrets = secrets

    def format(self, record: logging.LogRecord) -> str:
        lines = masked(super().format(record), self._secrets).splitlines()
        return inert_for_runner("\n".join(map(printable, lines)))
