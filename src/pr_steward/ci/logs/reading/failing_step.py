"""Chooses the step that failed a job. One with `continue-on-error` fails in the log, but passes in the job's steps."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from itertools import chain

from pr_steward.ci.logs.reading.steps import LoggedStep
from pr_steward.domain.checks import CheckState, JobStep

_STAMP = re.compile(rb"\n(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)")
_TITLE = re.compile(rb"##\[group\](Run .*)")
_BY_THE_RUNNER = re.compile(r"Set up (?:job|runner)$|Initialize containers$|Pre |(?:Pull|Build) \S+[:@]\S+$")


def failing_step(logged: Iterator[LoggedStep], job_steps: Callable[[], Sequence[JobStep]]) -> LoggedStep:
    """Read the whole log, and return the step that failed the job. `job_steps` is called only if several failed."""
    first, second = next(logged), next(logged, None)
    if second is None:
        return first
    ran = [step for step in job_steps() if step.has_begun and not _BY_THE_RUNNER.match(step.name)]
    number = next((number for number, step in enumerate(ran, 1) if step.state is not CheckState.PASSED), 0)

    def likeness(step: LoggedStep) -> tuple[bool, ...]:
        """Times have only whole seconds, and a step may have a name of its own, so neither is enough."""
        if not number:
            return ()
        failed, title = ran[number - 1], _TITLE.search(step.text.abridged)
        has_its_name = title is not None and title[1].decode(errors="replace").strip() == failed.name
        return (_ran_within(step, failed), has_its_name, step.number == number)

    return max(chain([first, second], logged), key=likeness)


def _ran_within(step: LoggedStep, failed: JobStep) -> bool:
    stamp = _STAMP.search(step.text.abridged)
    if not stamp or not failed.started_at:
        return False
    try:
        began = datetime.fromisoformat(f"{stamp[1].decode()}Z")
    except ValueError:
        return False
    return failed.started_at <= began <= (failed.finished_at or began)
