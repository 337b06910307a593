"""Which paths a fix may touch."""

import posixpath
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

from pr_steward.domain.fixes import folders_of

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_GIT = ".git .gitmodules .gitattributes .github codeowners"
_KEYS = """.env* .aws .git-credentials .netrc .npmrc .pypirc .ssh *.jks *.key *.keystore *.p8 *.p12 *.pem *.pfx *.ppk
    id_dsa* id_ecdsa* id_ed25519* id_rsa*"""
_AGENTS = """.agents .aider* .claude .clinerules .coderabbit.y*ml .codex .cursor .cursorrules .gemini .mcp.json
    .opencode .windsurf .windsurfrules agents.md agents.override.md claude.md claude.local.md gemini.md
    opencode.json*"""
PROTECTED = tuple(f"{_GIT} {_KEYS} {_AGENTS}".split())
_LITTER = """*.bak *.backup *.old *.orig *.rej *~ .*.sw? .#* \\#*# *.tmp *.pyc nohup.out *-debug.log yarn-error.log
    /*.log /*.patch /*.diff .coverage thumbs.db .ds_store"""

_REMOVAL = re.compile(r"(?i)\b(?:remov|delet|drop|rm\b|get rid|need no\b|no longer|unused|obsolete|supprim|retir)")
_MAX_LENGTH = 1000
_ODD = re.compile(r"[\x00-\x1f\x7f\\\ud800-\udfff]|^[A-Za-z]:")


def stays_in_the_tree(path: str) -> bool:
    return len(path) <= _MAX_LENGTH and not _ODD.search(path) and not {"", ".", ".."} & set(path.split("/"))


def destination(link: str, target: bytes) -> str:
    """Return the path that a symbolic link points to, or an empty string if it may lie outside the repository.

    A `..` after a name is refused, since that name could be a link too.
    """
    text = target.decode(errors="surrogateescape")
    if text.startswith("/") or ".." in re.sub(r"^(\.\.?/)+", "", text).split("/"):
        return ""
    path = posixpath.normpath(posixpath.join(posixpath.dirname(link), text))
    return path if stays_in_the_tree(path) else ""


def is_protected(path: str, more: tuple[str, ...]) -> bool:
    """Whether our patterns or the user's match. They are matched apart, so that a user's `!` cannot lift ours."""
    return _matcher(PROTECTED).match_file(_as_opened(path)) or _matcher(more).match_file(_as_opened(path))


def is_litter(path: str) -> bool:
    return _matcher(tuple(_LITTER.split())).match_file(path.casefold())


def is_named(path: str, texts: Iterable[str]) -> bool:
    """Whether a text names the file, or asks to remove a folder of it. A folder needs a slash or backticks."""
    file = _as_a_name(f"{re.escape(path)}|{re.escape(posixpath.basename(path))}")
    folders = [_as_a_name(rf"{re.escape(folder)}(?:/|(?=`))") for folder in folders_of(path)]
    return any(file.search(text) or (_REMOVAL.search(text) and any(f.search(text) for f in folders)) for text in texts)


def _as_a_name(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w/.-])(?:\./)?(?:{pattern})(?![\w/-]|\.\w)")


def _as_opened(path: str) -> str:
    """Normalise a path as Windows and macOS do, since they open one file under many spellings."""
    visible = "".join(each for each in unicodedata.normalize("NFKC", path) if unicodedata.category(each) != "Cf")
    names = (name.partition("::$")[0].rstrip(". ") for name in visible.casefold().split("/"))
    return "/".join(re.sub(r"^(git|github)~\d$", r".\1", name) for name in names)


@lru_cache(maxsize=8)
def _matcher(patterns: tuple[str, ...]) -> "GitIgnoreSpec":
    """Compile `.gitignore` patterns. As in git, a malformed pattern matches nothing."""
    from pathspec import GitIgnoreSpec

    matcher = GitIgnoreSpec([])
    for line in (line for pattern in patterns for line in _readings(pattern)):
        with suppress(ValueError, re.error):
            matcher += GitIgnoreSpec.from_lines([line])
    return matcher


def _readings(pattern: str) -> set[str]:
    """Return what the pattern may mean. A backslash may be a Windows separator, and brackets part of a name."""
    folded = unicodedata.normalize("NFKC", pattern).casefold()
    slashed = re.sub(r"^\./", "/", re.sub(r"\\(?![][#! ])", "/", folded))
    return {slashed, re.sub(r"(?<!\\)[][]", r"\\\g<0>", slashed)}
