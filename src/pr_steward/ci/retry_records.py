"""The retry step's annotations, as the step writes them and the sweep reads them.

A record is one line, so a message that was cut or masked loses only the lines that it hit. Installed steps write these
lines, so their format only grows.
"""

import re
from collections.abc import Iterable
from typing import Literal

import msgspec

from pr_steward.domain.findings import FailedTest
from pr_steward.text import versioned

TITLE = "PR Steward retry"

RetryOutcome = Literal["passed", "failed", "excused"]

_MAX_MESSAGE = 4000  # the runner cuts a message at 4,096 characters
_LABELS: dict[RetryOutcome, str] = {"passed": "Passed on a retry", "failed": "Still failing", "excused": "Excused"}
_OUTCOMES = {label: outcome for outcome, label in _LABELS.items()}
_STRING = r'"(?:[^"\\]|\\.)*+"'
_LINE = re.compile(rf"({'|'.join(_OUTCOMES)}): ({_STRING}), error ({_STRING}), fingerprint (\w{{0,64}}), in (\[.*\])")


class RetryRecord(msgspec.Struct, frozen=True):
    """A failure that the step retried or excused, and what became of it."""

    failure: FailedTest
    outcome: RetryOutcome


def messages_for(records: Iterable[RetryRecord]) -> list[str]:
    """Return the messages of as few annotations as hold these records."""
    messages: list[str] = []
    for line in map(_line, records):
        if messages and len(messages[-1]) + len(line) < _MAX_MESSAGE:
            messages[-1] += f"\n{line}"
        else:
            messages.append(line)
    return messages


def records_in(message: str) -> tuple[RetryRecord, ...]:
    """Return the records in an annotation's message. Any job can write one, so other lines are passed over."""
    records = []
    for line in filter(None, map(_LINE.fullmatch, re.split(r"\r?\n", message[: 2 * _MAX_MESSAGE]))):
        label, test, error, fingerprint, files = line.groups()
        try:
            test, error, paths = versioned.decode(f"[{test},{error},{files}]", tuple[str, str, tuple[str, ...]])
        except versioned.Damaged:
            continue
        records.append(RetryRecord(FailedTest(test[:1000], error[:300], fingerprint, paths[:10]), _OUTCOMES[label]))
    return tuple(records)


def _line(record: RetryRecord) -> str:
    failure = record.failure
    test, error, files = map(_quoted, (failure.id, failure.message, failure.paths))
    return f"{_LABELS[record.outcome]}: {test}, error {error}, fingerprint {failure.fingerprint}, in {files}"


def _quoted(value: object) -> str:
    """Return JSON without `##[`, which the runner obeys anywhere in a line."""
    return msgspec.json.encode(value).decode().replace("##[", "##\\u005b")
