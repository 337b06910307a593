"""The proposal file, which passes from `propose` to `apply`. A text file is stored as text, for people to read."""

import hashlib
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from pr_steward.domain.errors import BadInput
from pr_steward.domain.fixes import MAX_FILES, MAX_ITEMS, PLAIN, File, FixProposal, ProposedAnswer
from pr_steward.text import versioned

VERSION = 1
MAX_BYTES = 20_000_000
_REMEDY = "Write it again with 'pr-steward propose'."


class _FileChange(Struct, omit_defaults=True, forbid_unknown_fields=True):
    path: str
    mode: str = PLAIN
    text: str | None = None
    base64: bytes | None = None
    deleted: bool = False


class _ProposalDocument(Struct, kw_only=True, forbid_unknown_fields=True):
    version: Annotated[int, Meta(ge=1)]
    repository: str
    number: int
    head: str
    summary: str = ""
    answers: Annotated[tuple[ProposedAnswer, ...], Meta(max_length=MAX_ITEMS)]
    patch: Annotated[tuple[_FileChange, ...], Meta(max_length=MAX_FILES)]


def encode(proposal: FixProposal) -> bytes:
    document = _ProposalDocument(
        version=VERSION,
        repository=proposal.repository,
        number=proposal.number,
        head=proposal.head,
        summary=proposal.summary,
        answers=proposal.proposed_answers,
        patch=tuple(_change(path, file) for path, file in sorted(proposal.changes.items())),
    )
    return msgspec.json.format(msgspec.json.encode(document)) + b"\n"


def fingerprint(proposal: FixProposal) -> str:
    return hashlib.sha256(encode(proposal)).hexdigest()[:12]


def decode(text: str, place: str) -> FixProposal:
    try:
        document = versioned.decode_up_to(VERSION, text, _ProposalDocument)
    except versioned.LaterVersion as later:
        raise BadInput(
            f"{place} has version {later.version}, and this release reads {VERSION}. Use one release for both."
        ) from None
    except versioned.Damaged as error:
        raise BadInput(f"{place} is not a proposal ({error}). {_REMEDY}") from None
    changes = {change.path: _file(change, place) for change in document.patch}
    if len(changes) < len(document.patch):
        raise BadInput(f"{place} changes one path twice. {_REMEDY}")
    return FixProposal(
        repository=document.repository,
        number=document.number,
        head=document.head,
        proposed_answers=document.answers,
        changes=changes,
        summary=document.summary,
    )


def _change(path: str, file: File | None) -> _FileChange:
    if file is None:
        return _FileChange(path, deleted=True)
    try:
        return _FileChange(path, file.mode, text=(file.content or b"").decode())
    except UnicodeDecodeError:
        return _FileChange(path, file.mode, base64=file.content)


def _file(change: _FileChange, place: str) -> File | None:
    if (change.text is not None) + (change.base64 is not None) + change.deleted != 1:
        raise BadInput(f"{place}: each change needs exactly one of text, base64 and deleted. {_REMEDY}")
    return None if change.deleted else File(change.base64 or (change.text or "").encode(), change.mode)
