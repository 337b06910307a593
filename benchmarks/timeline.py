"""Runs work that overlaps, such as jobs that wait, on the sandbox's clock. Only one piece runs at a time."""

import heapq
import itertools
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from tests.sandbox.clock import Clock

_MOST_AT_ONCE = 2000


class Timeline:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._due: list[tuple[float, int, Callable[[], object]]] = []
        self._order = itertools.count()
        self._has_paused = threading.Semaphore(0)
        self._threads = ThreadPoolExecutor(_MOST_AT_ONCE)
        self._started: list[Future[object]] = []

    def start(self, work: Callable[[], object], after: float = 0) -> None:
        def begin() -> None:
            self._started.append(future := self._threads.submit(work))
            future.add_done_callback(lambda _: self._has_paused.release())

        self._plan(after, begin)

    def sleep(self, seconds: float) -> None:
        """Let other work run for so long."""
        is_due = threading.Event()
        self._plan(seconds, is_due.set)
        self._has_paused.release()
        is_due.wait()

    def play(self) -> None:
        while self._due:
            moment, _, resume = heapq.heappop(self._due)
            self._clock.advance(seconds=max(moment - self._clock.elapsed(), 0))
            resume()
            self._has_paused.acquire()
        for future in self._started:
            future.result()

    def _plan(self, seconds: float, resume: Callable[[], object]) -> None:
        heapq.heappush(self._due, (self._clock.elapsed() + seconds, next(self._order), resume))
