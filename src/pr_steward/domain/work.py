"""The work on a branch: its commits, its files, the issues that it names, and what was seen of its checks."""

from typing import Literal

from msgspec import Struct


class Touched(Struct, frozen=True):
    """A changed file. `patch` is empty where it was not read. `generated` is what .gitattributes says."""

    path: str
    status: str = "modified"
    lines: int = 0
    patch: str = ""
    generated: bool = False


class Reference(Struct, frozen=True):
    """`named` is by a branch or a subject, which does not tell whether the work finishes the issue."""

    id: str
    bond: Literal["closes", "named", "mentions"]
    title: str = ""


class Work(Struct, frozen=True, kw_only=True):
    """`messages` are those of the commits, oldest first and without merges. `references` are strongest first."""

    branch: str
    messages: tuple[str, ...]
    files: tuple[Touched, ...]
    references: tuple[Reference, ...] = ()


class LocalCheck(Struct, frozen=True):
    """A run of `check-command`."""

    command: str
    code: int
    output: str = ""
    timed_out: bool = False

    @property
    def passed(self) -> bool:
        return self.code == 0 and not self.timed_out


class Results(Struct, frozen=True, kw_only=True):
    """The checks of one commit, by name. `held` ones wait for a person."""

    passed: tuple[str, ...] = ()
    skipped: tuple[str, ...] = ()
    failed: tuple[str, ...] = ()
    pending: tuple[str, ...] = ()
    held: tuple[str, ...] = ()

    @property
    def state(self) -> str:
        return next(
            (name for name in ("failed", "pending", "held", "passed", "skipped") if getattr(self, name)), "none"
        )
