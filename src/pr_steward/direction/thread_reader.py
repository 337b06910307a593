"""The built-in reading of an issue's thread."""

from pr_steward.direction.case import Case
from pr_steward.direction.readings import Reading, ThreadReading


def read_thread(case: Case) -> ThreadReading:
    return ThreadReading(comments=tuple(Reading() for _ in case.remarks))
