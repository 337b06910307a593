"""The limits that every fix must keep, whoever proposed it."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections import Counter
from difflib import SequenceMatcher

from msgspec import Struct

from pr_steward.domain.fixes import (
    EXECUTABLE,
    FOLDER,
    LINK,
    MAX_FILE_BYTES,
    MAX_FILES,
    PLAIN,
    Changes,
    File,
    Files,
    Guards,
    folders_of,
)
from pr_steward.domain.pulls import ChangedFile
from pr_steward.pulls.fixes import paths
from pr_steward.text import file_kinds
from pr_steward.text.redact import holds_a_secret

ESCALATED = ("protected", "secret", "size", "binary", "deletion")
_SNIFFED_BYTES = 8000  # as git does
_COMPARED_IN_ORDER = 2000


class Breach(Struct, frozen=True):
    """A broken limit. `about` is a path or a number of lines, and never the secret itself."""

    why: str
    about: str = ""


def breach(changes: Changes, before: Files, guards: Guards) -> Breach | None:
    """Return the first limit that the changes break, if any."""
    if len(changes) > MAX_FILES:
        return Breach("too-large")
    for path in changes:
        if found := _of_file(path, changes, before, guards):
            return found
    known = {line for path in changes for line in _lines(before.get(path))}
    for path, file in changes.items():
        if holds_a_secret("\n".join(line for line in _lines(file) if line not in known), guards.secrets):
            return Breach("secret", path)
    for path, file in changes.items():
        if _is_binary(file) and not _is_binary(before.get(path)) and file not in before.values():
            return Breach("binary", path)
        if _is_deleted(path, changes, before) and not paths.is_named(path, guards.requests):
            return Breach("deletion", path)
    counted = _hand_written(changes, before, guards) if guards.room is not None else []
    lines = sum(changed_lines(_content(before.get(path)), _content(changes[path])) for path in counted)
    return Breach("size", str(lines)) if counted and lines > (guards.room or 0) else None


def new_text(changes: Changes, before: Files) -> str:
    """Return the lines of the changed files that none of them had before."""
    known = {line for file in before.values() for line in _lines(file)}
    return "\n".join(line for file in changes.values() for line in _lines(file) if line not in known)


def without_litter(changes: Changes, before: Files, guards: Guards) -> Changes:
    """Leave out new backup files, rejects and the like, unless a comment names them."""
    litter = {path for path in changes if path not in before and paths.is_litter(path)}
    return {path: file for path, file in changes.items() if path not in litter or paths.is_named(path, guards.requests)}


def _is_binary(file: File | None) -> bool:
    content = _content(file)
    return b"\0" in content[:_SNIFFED_BYTES] and not content.startswith((BOM_UTF16_LE, BOM_UTF16_BE))


def _is_deleted(path: str, changes: Changes, before: Files) -> bool:
    return _is_gone(path, changes, before) and not renamed_to(path, changes, before)


def _is_gone(path: str, changes: Changes, before: Files) -> bool:
    """Whether the file was removed or emptied."""
    if path not in before or path not in changes:
        return False
    return changes[path] is None or (not _content(changes[path]).strip() and bool(_content(before[path]).strip()))


def renamed_to(path: str, changes: Changes, before: Files) -> str:
    """Return the new file that has most of the lines of this one, if this one is gone."""
    if not _is_gone(path, changes, before):
        return ""
    old = set(filter(None, _lines(before[path])))
    shared = {
        name: len(old.intersection(_lines(file))) for name, file in changes.items() if file and name not in before
    }
    return max((name for name in shared if shared[name] * 2 >= len(old)), key=shared.__getitem__, default="")


def _hand_written(changes: Changes, before: Files, guards: Guards) -> list[str]:
    """Return the paths that count toward the size budget. A header that the fix adds marks no file as generated."""
    files = [ChangedFile(path, patch=file_kinds.as_patch(_content(before.get(path)))) for path in changes]
    return [file.path for file in file_kinds.hand_written(file_kinds.with_attributes(files, guards.gitattributes))]


def _of_file(path: str, changes: Changes, before: Files, guards: Guards) -> Breach | None:
    old, new = before.get(path), changes[path]
    if holds_a_secret(path, guards.secrets):
        return Breach("secret")
    target = paths.destination(path, _content(new)) if new and new.mode == LINK else path
    after = before | changes
    in_the_way = new and any(file and file.mode != FOLDER for file in map(after.get, folders_of(path)))
    odd = any(file and file.mode not in (PLAIN, EXECUTABLE, LINK) for file in (old, new))
    if not (paths.stays_in_the_tree(path) and target) or in_the_way or odd:
        return Breach("outside", path)
    if paths.is_protected(path, guards.protected) or paths.is_protected(target, guards.protected):
        return Breach("protected", path)
    if any(file and (file.content is None or len(file.content) > MAX_FILE_BYTES) for file in (old, new)):
        return Breach("too-large", path)
    return None


def _content(file: File | None) -> bytes:
    return (file and file.content) or b""


def _lines(file: File | None) -> list[str]:
    """Return the file's lines without indentation or NUL bytes, so that UTF-16 text can be searched as ASCII."""
    return [line.strip().decode(errors="replace") for line in _content(file).replace(b"\0", b"").splitlines()]


def changed_lines(old: bytes, new: bytes) -> int:
    """Count the added and removed lines. A diff takes quadratic time, so line order is ignored in a long change."""
    before, after = _differing(old.splitlines(keepends=True), new.splitlines(keepends=True))
    if max(len(before), len(after)) > _COMPARED_IN_ORDER:
        kept = (Counter(before) & Counter(after)).total()
    else:
        kept = sum(block.size for block in SequenceMatcher(None, before, after).get_matching_blocks())
    return len(before) + len(after) - 2 * kept


def _differing(before: list[bytes], after: list[bytes]) -> tuple[list[bytes], list[bytes]]:
    for _ in ("end", "start"):
        while before and after and before[-1] == after[-1]:
            del before[-1], after[-1]
        before.reverse()
        after.reverse()
    return before, after
