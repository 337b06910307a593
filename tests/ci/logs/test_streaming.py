"""Logs as they arrive: in any encoding, cut anywhere, with many steps."""

from collections.abc import Iterator

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pr_steward.ci.logs.classify import classify

STAMP = "2025-03-04T05:06:07.1234567Z "
CAUSE = "café.go:1:2: undefined: total"
RESET = "curl: (56) Recv failure: Connection reset by peer"
EXIT = "##[error]Process completed with exit code 1."


def step(*output: str, script: str = "make") -> list[str]:
    return [
        f"##[group]Run {script}",
        f"\x1b[36;1m{script}\x1b[0m",
        "shell: /usr/bin/bash -e {0}",
        "##[endgroup]",
        *output,
    ]


def action(*output: str) -> list[str]:
    return ["##[group]Run some/action@v1", "with:", "  retry-on: connection reset", "##[endgroup]", *output]


def inside(lines: list[str], outcome: str, conclusion: str) -> list[str]:
    end = f"##[end-action id=a.b;outcome={outcome};conclusion={conclusion};duration_ms=5]"
    return ["##[start-action display=A step;id=a.b]", *lines, end]


def written(lines: list[str], prefix: str = STAMP, end: str = "\n") -> str:
    return "".join(prefix + line + end for line in lines)


LOG = [*step(RESET), *step(f"\x1b[31m{CAUSE}\x1b[0m", EXIT), "Post job cleanup.", f"##[error]{RESET}"]
FORMS = {
    "plain": written(LOG).encode(),
    "byte order mark": written(LOG).encode("utf-8-sig"),
    "UTF-16": written(LOG, end="\r\n").encode("utf-16"),
    "UTF-16, big end first": ("\ufeff" + written(LOG)).encode("utf-16-be"),
    "lone CR": written(LOG, end="\r").encode(),
    "no timestamps": written(LOG, prefix="").encode(),
    "gh run view": written(LOG, prefix=f"test (3.12)\tRun make\t{STAMP}").encode(),
    "invalid UTF-8": b"\xc3\x28\xff\n" + written(LOG).encode(),
    "no markers": CAUSE.encode(),
}


@pytest.mark.parametrize("size", [1, 7, 10_000])
@pytest.mark.parametrize("log", FORMS.values(), ids=FORMS)
def test_every_form_gives_the_same_cause(log: bytes, size: int) -> None:
    assert classify(log[start : start + size] for start in range(0, len(log), size)).cause == CAUSE


STEPS = {
    "a later step fails too": [*step(CAUSE, EXIT), *step(RESET, EXIT)],
    "an action fails first": [*action(f"##[error]{CAUSE}"), *step(RESET, EXIT)],
    "a matcher's error in a step that passed": [*step("##[error]a.py:1: error: old"), *step(CAUSE, EXIT)],
    "a matcher's error in mid-step": step("##[error]slow", "##[group]more", "##[endgroup]", CAUSE, EXIT),
    "a checkout that recovered": [
        *action("##[error]fatal: early EOF", "Waiting 16 seconds before trying again", "HEAD is now at 1"),
        *step(CAUSE, EXIT),
    ],
    "an echoed script": step(CAUSE, EXIT, script="echo 'b.go:1:1: undefined: x'"),
    "a tail that starts in the echo": step(CAUSE, EXIT, script="b.go:1:1: undefined: x")[1:],
    "a marker in mid-line": step(f"printed {EXIT}", CAUSE, EXIT),
    "a post step fails": [*step("fine"), "Post job cleanup.", f"##[error]{CAUSE}"],
    "a log that breaks off": [*step(RESET), *step(CAUSE)],
    "a giant line": step("x" * 500_000, CAUSE, EXIT),
    "a forgiven step of a composite action": [
        *action(),
        *inside(step(RESET, EXIT), "failure", "success"),
        *step(CAUSE, EXIT),
    ],
    "a forgiven composite action": [
        *action(),
        *inside(
            [*inside(step(RESET, EXIT), "failure", "failure"), *inside([], "skipped", "skipped")], "failure", "success"
        ),
        *inside(step(CAUSE, EXIT), "failure", "failure"),
    ],
    "a composite action that fails": [
        *action(),
        *inside(step(CAUSE, EXIT), "failure", "failure"),
        *inside(step(RESET, EXIT), "failure", "success"),
        *step(RESET, EXIT),
    ],
    "many steps": [*step("fine") * 2000, *step(CAUSE, EXIT)],
    "deep in a long step": step(*["fine " * 40] * 3000, f"##[error]{CAUSE}", *["fine " * 40] * 3000, EXIT),
}


@pytest.mark.parametrize("lines", STEPS.values(), ids=STEPS)
def test_the_first_failing_step_is_judged(lines: list[str]) -> None:
    assert classify([written(lines).encode()]).cause == CAUSE


def test_reading_stops_with_the_failing_step() -> None:
    def chunks() -> Iterator[bytes]:
        yield written(step(CAUSE, EXIT)).encode()
        raise AssertionError("read too far")

    assert classify(chunks()).cause == CAUSE


def test_an_empty_log_is_unknown() -> None:
    assert classify([]).category == "unknown"


PIECES = [*LOG, "--- FAIL: TestA", "NoMethodError:", "Successfully installed a", "toomanyrequests", "Expected: 1", "İ"]


@settings(max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES).map(str.encode) | st.binary(max_size=20), max_size=15))
def test_any_bytes_give_a_bounded_finding(lines: list[bytes]) -> None:
    finding = classify([b"\n".join(lines)])
    assert len(finding.cause) <= 300 and len(finding.excerpt) <= 1200
