"""Turns the events of `go test -json` back into the text of `go test -v`, one package after another."""

from collections import defaultdict
from collections.abc import Iterator

import msgspec
from msgspec import Struct

_RESULTS = {"pass": "PASS", "fail": "FAIL", "skip": "SKIP"}
_FRAMES = ("=== ", "--- ", "FAIL\t", "ok ")


class _Event(Struct, rename="pascal"):
    action: str
    package: str = ""
    test: str = ""
    output: str = ""


_DECODER = msgspec.json.Decoder(_Event)


def as_verbose_text(text: str) -> str:
    return "\n".join(_lines(text)) if '"Action":"' in text else text


def _lines(text: str) -> Iterator[str]:
    packages: dict[str, list[str]] = defaultdict(list)
    printing: dict[str, str] = {}
    for line in text.split("\n"):
        if not (event := _event_in(line)):
            yield line
            continue
        lines = packages[event.package]
        if event.action in _RESULTS and event.test:
            lines.append(f"--- {_RESULTS[event.action]}: {event.test} (0s)")
            printing.pop(event.package, None)
        elif event.action in _RESULTS:
            yield from packages.pop(event.package)
            yield f"{'FAIL' if event.action == 'fail' else 'ok '}\t{event.package}"
        elif not event.output.lstrip().startswith(_FRAMES):
            if event.test and printing.get(event.package) != event.test:
                printing[event.package] = event.test
                lines.append(f"=== NAME {event.test}")
            lines.append(event.output.removesuffix("\n"))
        if not event.package:  # the compiler's output
            yield from packages.pop("", ())
    for unfinished in packages.values():
        yield from unfinished


def _event_in(line: str) -> _Event | None:
    try:
        return _DECODER.decode(line) if line.startswith("{") else None
    except (msgspec.DecodeError, RecursionError):
        return None
