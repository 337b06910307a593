"""Keeps what matters of a step's text, within a bound on memory."""

import io
from collections import deque

from pr_steward.ci.logs.pattern_set import TextSet
from pr_steward.ci.logs.reading.lines import cleaned, plain_text

_HEAD_BYTES = 16 * 1024
_MIDDLE_BYTES = 64 * 1024
_TAIL_BYTES = 64 * 1024
_AROUND_LANDMARK = 2 * 1024
_TEST_BYTES = 20_000_000

# In order of how surely each marks a failure.
_LANDMARKS = (
    b"No space left",
    b"--- FAIL",
    b"##[error]",
    b": error",
    b": fatal error",
    b"error[E",
    b"FAILED",
    b"FAIL ",
    b"FAILURE!",
    b"not ok ",
)
# Every runner in runners.yml prints one of these with a failed test.
_TEST_LANDMARKS = (
    b"FAIL",
    b"<<< ",
    b"___",
    b"not ok ",
    b"(fail)",
    b" failing",
    b"Fail",
    b"Error",
    b"failure",
    b"[-] ",
    b" [E]",
    *(sign.encode() for sign in "●✖✗"),
)
_ALL_LANDMARKS = TextSet(*dict.fromkeys((*_LANDMARKS, *_TEST_LANDMARKS)))


class StepText:
    """Keeps a step's start, its end, and the parts in between that show signs of failure."""

    def __init__(self) -> None:
        self.has_all_tests = True
        self.is_abridged = False
        self.omits_a_landmark = False
        self._head = bytearray()
        self._middle = bytearray()
        self._tail: deque[bytes] = deque()
        self._tail_bytes = 0
        self._with_tests: deque[bytes] = deque()
        self._test_bytes = 0
        self._previous_had_tests = True

    @property
    def abridged(self) -> bytes:
        """The start, the kept middle and the end: small enough to match line by line."""
        return b"".join((self._head, self._middle, *self._tail))

    def take_for_tests(self) -> bytes:
        """Return the parts that may name failed tests, as plain text. It frees their memory, so call it once."""
        parts, self._with_tests = self._with_tests, deque()
        parts.appendleft(bytes(self._head))
        parts.extend(self._tail)
        text = io.BytesIO()
        while parts:
            text.write(plain_text(cleaned(parts.popleft())))
        return text.getvalue()

    def add(self, lines: bytes) -> None:
        if len(self._head) < _HEAD_BYTES:
            end = lines.find(b"\n", _HEAD_BYTES - len(self._head))
            self._head += lines if end < 0 else lines[:end]
            lines = b"" if end < 0 else lines[end:]
        self._tail.append(lines)
        self._tail_bytes += len(lines)
        while self._tail_bytes - len(self._tail[0]) >= _TAIL_BYTES:
            leaving = self._tail.popleft()
            self._tail_bytes -= len(leaving)
            landmarks = _ALL_LANDMARKS.found_in(leaving)
            self._keep_landmark(leaving, [each for each in landmarks if each in _LANDMARKS])
            self._keep_tests(leaving, has_tests=any(each in _TEST_LANDMARKS for each in landmarks))

    def _keep_landmark(self, lines: bytes, landmarks: list[bytes]) -> None:
        self.is_abridged = True
        self.omits_a_landmark |= bool(landmarks)
        if landmarks and len(self._middle) < _MIDDLE_BYTES:
            place = lines.find(landmarks[0])
            start = lines.rfind(b"\n", 0, max(1, place - _AROUND_LANDMARK))
            end = lines.find(b"\n", place + _AROUND_LANDMARK)
            self._middle += lines[start : end if end >= 0 else None]

    def _keep_tests(self, lines: bytes, *, has_tests: bool) -> None:
        """Keep a part that may name a failed test, and the next. Runners sum up at the end, so the oldest go first."""
        if has_tests or self._previous_had_tests:
            self._with_tests.append(lines)
            self._test_bytes += len(lines)
        self._previous_had_tests = has_tests
        while self._test_bytes > _TEST_BYTES:
            self._test_bytes -= len(self._with_tests.popleft())
            self.has_all_tests = False
