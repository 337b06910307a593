"""Finds the steps that failed. Works on blocks, since a large log has too many lines to visit one by one."""

import re
from collections.abc import Iterable, Iterator

from pr_steward.ci.logs.pattern_set import TextSet
from pr_steward.ci.logs.reading.step_text import StepText

_MAX_FORGIVEN_STEPS = 1000
_MANY_STEPS = 20


class _Marker:
    """Text that the runner writes at the start of a line."""

    def __init__(self, *texts: bytes) -> None:
        self.texts = texts
        # The look-behind follows the text, so that the search can skip ahead to it.
        self._searches = [
            (text, re.compile(rb"%b(?:(?<=[\n\t]%b)|(?<=\dZ %b))" % ((re.escape(text),) * 3))) for text in texts
        ]

    def lines(self, block: bytes) -> list[int]:
        """Return the offsets of the lines that start with the marker."""
        found = (match for text, regex in self._searches if text in block for match in regex.finditer(block))
        return sorted(block.rfind(b"\n", 0, match.start()) for match in found)

    def first(self, block: bytes) -> int | None:
        found = (regex.search(block) for text, regex in self._searches if text in block)
        return min((match.start() for match in found if match), default=None)


_CLEAN_UP_TEXTS = (
    b"Post job cleanup.",
    b"Cleaning up orphan processes",
    b"Stop and remove container",
    b"Print service container logs",
)
_CLEAN_UP = _Marker(*_CLEAN_UP_TEXTS)
_COMPOSITE = _Marker(b"##[start-action ", b"##[end-action ")
_RUN = b"##[group]Run "
_START = _Marker(_RUN, b"##[start-action ", b"##[end-action ", *_CLEAN_UP_TEXTS)
_ERROR = _Marker(b"##[error]")
_EXIT = _Marker(
    b"##[error]Process completed with exit code",
    b"Error: Process completed with exit code",
    b"Build step 'Execute shell' marked build as failure",  # Jenkins
)
_SHELL = _Marker(b"shell: ")
_STOPPED = _Marker(b"##[error]The ", b"##[error]Executing the custom container", b"##[error]An error occurred trying")
_ANY_MARKER = TextSet(*dict.fromkeys((*_START.texts, *_ERROR.texts, *_EXIT.texts)))
_OUTCOME = re.compile(rb"##\[end-action .{0,400}?outcome=(\w+);conclusion=(\w+)")
_RETRIES = re.compile(rb"seconds before (?:trying again|retry)|[Rr]etrying in \d")


class LoggedStep:
    """One step of a log."""

    def __init__(self) -> None:
        self.text = StepText()
        self.number = 0
        """Its position among the steps that ran, from 1. The steps of composite actions count too."""
        self.has_error = False
        self.exited = False
        self.stopped = False
        """Whether the runner said that the step failed."""

    @property
    def failed(self) -> bool:
        """Whether the step failed, also where it has no exit code line.

        An error line is not enough, since problem matchers write them too. A failed script would have ended with its
        exit code, and a failed action does not go on to retry.
        """
        if self.stopped or not self.has_error:
            return self.stopped
        text = self.text.abridged + b"\n"
        return _SHELL.first(text) is None and not _RETRIES.search(text, text.find(b"\n", text.rfind(b"##[error]")))

    def add_unmarked(self, lines: bytes) -> None:
        if not self.exited:
            self.text.add(lines)

    def add(self, lines: bytes) -> None:
        """Add the lines, but none after an exit code."""
        if self.exited:
            return
        if (exit_at := _EXIT.first(lines)) is not None:
            lines, self.exited = _through_line(lines, exit_at), True
        if self.exited or _ERROR.first(lines) is not None:
            self.has_error = True
            self.stopped = self.stopped or self.exited or _STOPPED.first(lines) is not None
        self.text.add(lines)


class _Search:
    """Follows a log's steps until one has failed and no composite action around it can forgive that."""

    def __init__(self) -> None:
        self.step = self._last_work = LoggedStep()
        self._suspect: LoggedStep | None = None
        self._suspects = 0
        self._failure: LoggedStep | None = None
        self._depth = 0
        """How many steps of composite actions have started since the failure, and not ended."""

    @property
    def best(self) -> LoggedStep:
        return self._failure or (self.step if self.step.has_error else self._suspect or self._last_work)

    def goes_past(self, line: bytes) -> bool:
        """Start a step at this line, unless the failure is final."""
        outcome = _OUTCOME.search(line)
        if self._failure is None and self.step.has_error:
            too_many = self._suspects >= _MAX_FORGIVEN_STEPS
            if too_many or (outcome[1] != b"success" if outcome else self.step.failed):
                self.step.stopped = True
                self._failure, self._depth = self.step, 0
            else:
                self._suspect, self._suspects = self.step, self._suspects + 1
        if self._failure and not self._may_be_forgiven(line, outcome):
            return False
        self.step = LoggedStep()
        if _CLEAN_UP.first(line) is None and _COMPOSITE.first(line) is None:
            self._last_work = self.step
        return True

    def _may_be_forgiven(self, line: bytes, outcome: re.Match[bytes] | None) -> bool:
        if outcome and self._depth:
            self._depth -= 1
        elif outcome and outcome.groups() == (b"failure", b"success") and self._failure:  # continue-on-error
            self._failure.stopped = False
            self._suspect, self._failure = self._failure, None
        elif b"##[start-action " in line:
            self._depth += 1
        return bool(outcome or self._depth)


def failing_steps(blocks: Iterable[bytes]) -> Iterator[LoggedStep]:
    """Yield each step that failed, and the last one if the log breaks off. A log does not show `continue-on-error`.

    If none failed, yield the last step with an error, or else the last one.
    """
    search = _Search()
    has_composite = has_yielded = is_cut_off = False
    begun = 0
    for block in blocks:
        if not _ANY_MARKER.found_in(block):
            search.step.add_unmarked(block)
            continue
        has_composite = has_composite or _COMPOSITE.first(block) is not None
        for starts_step, lines in _parts(block):
            if starts_step:
                line = _through_line(lines, 1)
                if not search.goes_past(line):
                    yield search.best
                    search, has_yielded = _Search(), True
                is_cut_off = _RUN in line
                search.step.number = begun + 1
                begun += lines.count(_RUN)
            search.step.add(lines)
            if search.step.exited and not has_composite:
                yield search.step
                search, has_yielded, is_cut_off = _Search(), True, False
    if not has_yielded or search.best.failed:
        yield search.best
    elif is_cut_off:
        yield search.step


def _through_line(block: bytes, place: int) -> bytes:
    end = block.find(b"\n", place)
    return block if end < 0 else block[:end]


def _parts(block: bytes) -> Iterator[tuple[bool, bytes]]:
    """Split the block where steps start. Yield each part with whether it starts a step."""
    starts = _START.lines(block)
    if (
        len(starts) > _MANY_STEPS
        and b"outcome=failure" not in block
        and _ERROR.first(block) is None
        and _EXIT.first(block) is None
    ):
        starts = [starts[0], starts[-1]]
    for index, (start, end) in enumerate(zip([0, *starts], [*starts, len(block)], strict=True)):
        yield index > 0, block[start:end]
