"""Opens and replaces files."""

import errno
import os
import shutil
import sys
from pathlib import Path
from typing import BinaryIO

from pr_steward.domain.errors import BadInput
from pr_steward.settings.yaml_nodes import MAX_BYTES as MAX_YAML
from pr_steward.text.encoding import decode


class NoSuchFile(BadInput):
    pass


def open_input(name: str) -> BinaryIO:
    """Open a file that the user named, where `-` is standard input."""
    if name != "-":
        return Path(name).open("rb")
    if sys.stdin is None:
        raise OSError(errno.EBADF, "standard input is closed")
    return sys.stdin.buffer


def write_atomically(path: Path, content: bytes) -> None:
    """Replace the file in one step, and keep its permissions. A symbolic link is replaced, not followed."""
    draft = path.with_name(f".pr-steward-{os.urandom(8).hex()}.tmp")
    try:
        draft.write_bytes(content)
        if path.is_file() and not path.is_symlink():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def read_yaml_text(name: str) -> str:
    most_bytes = 4 * MAX_YAML  # a character takes up to four bytes
    return read_text(name, most_bytes, limit=f"{MAX_YAML // 1024} KiB", remedy="Shorten it.")


def read_text(name: str, most_bytes: int, *, limit: str = "", remedy: str = "Is it the right file?") -> str:
    """Read a user's file, or standard input for `-`. Raise `BadInput`.

    `limit` and `remedy` are for the message about a file that is too large.
    """
    source = "standard input" if name == "-" else name
    try:
        is_too_large = name != "-" and Path(name).stat().st_size > most_bytes
        with open_input(name) as file:
            content = b"" if is_too_large else file.read(most_bytes + 1)
    except FileNotFoundError:
        raise NoSuchFile(f"there is no file {name}. Check its name and the working folder.") from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise BadInput(f"could not read {source} ({reason}). Name a file that you may read.") from None
    if is_too_large or len(content) > most_bytes:
        raise BadInput(f"{source} is larger than {limit or f'{most_bytes // 1_000_000} MB'}. {remedy}")
    return decode(content, source)
