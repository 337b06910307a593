"""Splits the output of `gh run view --log`, which has a job's name before every line, into its jobs."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby

_JOB = re.compile(rb"\n([^\t\n]{1,300}+)\t[^\t\n]{0,300}+\t(?:\xef\xbb\xbf)?\d{4}-\d\d-\d\dT")


def by_job(blocks: Iterable[bytes]) -> Iterator[tuple[str, Iterator[bytes]]]:
    """Yield each job's name and blocks. Any other log is one job with no name."""
    for name, parts in groupby(_named(iter(blocks)), key=lambda part: part[0]):
        yield name.decode(errors="replace"), (lines for _, lines in parts)


def _named(blocks: Iterator[bytes]) -> Iterator[tuple[bytes, bytes]]:
    first = next(blocks, b"")
    opening = _JOB.search(first, 0, 2000)
    name = opening[1] if opening else b""
    for block in chain([first], blocks):
        start = 0
        if name and block.count(b"\n%b\t" % name) != block.count(b"\n"):
            for line in _JOB.finditer(block):
                if line[1] != name:
                    yield name, block[start : line.start()]
                    name, start = line[1], line.start()
        yield name, block[start:]
