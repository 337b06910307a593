"""Opens and replaces files."""

import errno
import os
import sys
from pathlib import Path
from typing import BinaryIO

from pr_steward.domain.errors import BadInput
from pr_steward.text.encoding import decode


def open_input(name: str) -> BinaryIO:
    """Open a file that the user named, where `-` is standard input."""
    if name != "-":
        return Path(name).open("rb")
    if sys.stdin is None:
        raise OSError(errno.EBADF, "standard input is closed")
    return sys.stdin.buffer


def write_atomically(path: Path, content: bytes) -> None:
    """Replace the file in one step. A symbolic link is replaced, not followed."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def read_text(name: str, most_bytes: int) -> str:
    """Read a file that the user has named, or standard input for `-`. Raise `FileNotFoundError` or `BadInput`."""
    try:
        is_too_large = name != "-" and Path(name).stat().st_size > most_bytes
        with open_input(name) as file:
            content = b"" if is_too_large else file.read(most_bytes + 1)
    except FileNotFoundError:
        raise
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise BadInput(f"could not read {name} ({reason}). Name a file that you may read.") from None
    if is_too_large or len(content) > most_bytes:
        raise BadInput(f"{name} is larger than {most_bytes // 1_000_000} MB. Is it the right file?")
    return decode(content, name)
