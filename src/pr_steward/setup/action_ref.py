"""Where the Action lives, as a step's `uses` names it."""

import re

from msgspec import Struct

from pr_steward import __version__
from pr_steward.domain.errors import BadInput
from pr_steward.settings.suggest import quoted

_PART = r"(?!\.\.?(?:[/@]|$))[\w.-]+"
_LOCAL = re.compile(rf"\.((?:/{_PART})*)/?", re.ASCII)
_HOST = r"(?:[\w+]+://(?:[^@/]+@)?[^/]+/|[\w.-]+@[\w.-]+:|(?:www\.)?github\.com/)"
_PAGE_OF_A_REF = re.compile(r"^(https?://[^/]+/[^/]+/[^/]+)/(?:tree|commit|releases/tag)/(.+?)/?$")
_REMOTE = re.compile(rf"{_HOST}?(?P<path>\w[\w-]*(?:/{_PART}?)+?)(?:\.git)?/?(?:@(?P<ref>\w[\w./+-]*))?", re.ASCII)


class ActionRef(Struct, frozen=True):
    uses: str

    @classmethod
    def of(cls, typed: str) -> "ActionRef":
        """Parse a `uses` value, or the URL of a repository, branch, tag or commit.

        The default ref is this version's tag.
        """
        text = _PAGE_OF_A_REF.sub(r"\1@\2", typed.strip().replace("\\", "/"))
        if local := _LOCAL.fullmatch(text):
            return cls("." + (local[1] or "/"))
        if len(text) <= 300 and (remote := _REMOTE.fullmatch(text)):
            return cls(f"{remote['path']}@{remote['ref'] or f'v{__version__}'}")
        raise BadInput(
            f"--uses: {quoted(re.sub('//[^/]*@', '//', typed))} is no place for an Action. "
            f"Write it like your-org/pr-steward@v{__version__}, or ./path for a folder of this repository."
        )

    @property
    def is_local(self) -> bool:
        return self.uses.startswith(".")

    @property
    def is_commit(self) -> bool:
        return bool(re.search(r"@[0-9a-f]{40}$", self.uses))

    @property
    def is_version(self) -> bool:
        return bool(re.search(r"@v\d+\.\d+\.\d+$", self.uses))

    @property
    def is_placeholder(self) -> bool:
        return self.uses.startswith("OWNER/")


PLACEHOLDER = ActionRef.of("OWNER/pr-steward")
