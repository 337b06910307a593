"""A table for each of the judge's rules: the cases that it takes, and the near misses that it leaves to others."""

from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from pr_steward.ci import judge, needs
from pr_steward.ci.verdicts import Cause
from pr_steward.domain.checks import CheckState
from pr_steward.domain.findings import NO_LOG, Finding
from tests.ci.failed_jobs import (
    ADDED_HOSTS,
    BAD_GATEWAY,
    BASE,
    CHANGED_FILES,
    EARLIER_HEADS,
    FORBIDDEN,
    GONE,
    NOW,
    evidence,
    failing,
    finding,
    flaked_elsewhere,
    job,
    on_the_base,
    passed_earlier,
    run,
    verdict_on,
)

UNIT = job()
A, AB = failing("a"), failing("a", "b")
NETWORK, LINT, NOTHING = finding("infra", "network"), finding("real", "lint"), Finding()
LEGS = [job(11 + leg, f"unit ({leg})") for leg in range(7)]
SECOND_TRY = job(12, of=run(attempt=2))
ITS_FILE_CHANGED = {CHANGED_FILES: ("tests/test_search.py",)}
ITS_SUBJECT_CHANGED = {CHANGED_FILES: ("src/search.py",)}
ONLY_PROSE = {CHANGED_FILES: ("README.md", "docs/guide.rst")}
GREEN_BASE = on_the_base(None)
PASSED_LEGS = [job(21 + leg, f"unit ({leg})", state=CheckState.PASSED) for leg in range(4)]
BUILD = job(9, "build", minutes=2)
PASSED_LATER = job(9, "e2e", state=CheckState.PASSED, minutes=30, of=replace(run(2), state=CheckState.PASSED))
NO_SUCH_HOST = replace(NETWORK, cause="getaddrinfo ENOTFOUND npm.exmaple.org")


def workflow(jobs):
    return {needs.WorkflowFiles: {"ci.yml": f"on: pull_request\njobs: {jobs}"}}


NEEDS_BUILD = workflow("{build: {}, unit: {needs: build, if: always(), steps: [run: ./merge.sh]}}")
WATCHES = workflow("{unit: {steps: [uses: upsidr/merge-gatekeeper@v1]}}")


def first_try(log):
    """The answers for a job whose first attempt failed so, or passed if `log` is None."""
    first = job(state=CheckState.FAILED if log else CheckState.PASSED)
    return {needs.RunJobs: (first, SECOND_TRY), needs.JobFinding(first.id): log}


def row(expected, log, *answers, of=UNIT, beside=(), others=()):
    merged = {need: answer for each in answers for need, answer in each.items()}
    return expected, lambda: verdict_on(of, log, merged, beside=beside, others=others)


TABLES = {
    judge.follows_another_failure: [
        row("consequence follows", NOTHING, NEEDS_BUILD, others=[BUILD]),
        row("consequence follows", finding("real", "coverage"), NEEDS_BUILD, others=[BUILD]),
        row("change deterministic", LINT, NEEDS_BUILD, others=[BUILD]),
        row("unknown default", finding("real", "runtime"), NEEDS_BUILD, others=[BUILD]),
        row("unknown default", A, NEEDS_BUILD, others=[BUILD]),
        row("unknown default", NOTHING, workflow("{build: {}, unit: {}}"), others=[BUILD]),
        row("unknown default", NOTHING, NEEDS_BUILD, others=[replace(BUILD, state=CheckState.PASSED)]),
        row("pending workflow", NOTHING, {needs.WorkflowFiles: BAD_GATEWAY}, others=[BUILD]),
    ],
    judge.only_watched_other_checks: [
        row("flaky gate", NOTHING, WATCHES, others=[PASSED_LATER]),
        row("consequence gate", NETWORK, WATCHES, others=[replace(PASSED_LATER, state=CheckState.RUNNING)]),
        row("consequence gate", NOTHING, WATCHES, others=[job(9, "e2e", of=run(2))]),
        row("unknown default", NOTHING, WATCHES, others=[replace(PASSED_LATER, finished_at=UNIT.started_at)]),
        row("unknown default", NOTHING, workflow("{unit: {steps: [run: ./ci.sh]}}"), others=[PASSED_LATER]),
    ],
    judge.adds_a_host_that_does_not_answer: [
        row("change new-host", NO_SUCH_HOST, {ADDED_HOSTS: {"npm.exmaple.org": ".npmrc"}}),
        row("infra infra", NO_SUCH_HOST, {ADDED_HOSTS: {"cdn.example.org": "index.html"}}),
        row("infra infra", replace(NETWORK, cause="503 from https://a.example.org"), {ADDED_HOSTS: BAD_GATEWAY}),
        row("pending diff", NO_SUCH_HOST, {ADDED_HOSTS: BAD_GATEWAY}),
    ],
    judge.infrastructure: [
        row("infra infra", NETWORK),
        row("infra infra", NETWORK, on_the_base(NETWORK)),
        row("infra infra", NETWORK, {BASE: BAD_GATEWAY}),
        row("unknown default", NOTHING),
    ],
    judge.needs_a_person: [
        row("person authorization", finding("real", "authorization")),
        row("person label", finding("real", "label")),
        row("person account", finding("real", "account")),
        row("person agreement", NOTHING, of=job(name="CLA assistant")),
        row("change deterministic", LINT, of=job(name="CLA assistant")),
        row("unknown default", NOTHING, of=job(name="clang")),
    ],
    judge.log_was_not_read: [
        row("pending log", BAD_GATEWAY),
        row("unknown log", FORBIDDEN),
        row("unknown sample", NOTHING, beside=[job(30 + n, "abcdef"[n]) for n in range(6)]),
    ],
    judge.list_is_incomplete: [
        row("unknown incomplete", failing("a", complete=False), on_the_base(A)),
        row("change new", failing("a", "b", complete=False), on_the_base(A)),
    ],
    judge.fails_on_the_base: [
        row("base base", A, on_the_base(A)),
        row("base base", A, on_the_base(AB)),
        row("base base", AB, on_the_base(A, failing("b"))),
        row("base base", LINT, on_the_base(LINT)),
        row("base base", A, on_the_base(A), ITS_FILE_CHANGED),
        row("unknown default", A, on_the_base(failing("a", error="timeout"))),
        row("unknown default", A, on_the_base(failing("b", complete=False))),
    ],
    judge.known_flake: [
        row("flaky history", A, flaked_elsewhere("a")),
        row("flaky history", A, flaked_elsewhere("a"), on_the_base(A)),
        row("flaky flaky", A, first_try(None), of=SECOND_TRY),
        row("flaky flaky", A, first_try(failing("b")), of=SECOND_TRY),
        row("unknown default", A, first_try(failing("b", complete=False)), of=SECOND_TRY),
        row("unknown default", A, first_try(A), of=SECOND_TRY),
        row("unknown default", A, flaked_elsewhere("a", days_ago=31)),
        row("unknown default", failing("a", error="timeout"), flaked_elsewhere("a")),
        row("change changed-test", A, flaked_elsewhere("a"), ITS_FILE_CHANGED),
    ],
    judge.base_was_read_in_part: [
        row("unknown base", A, on_the_base(*[failing("z")] * 5, A), ITS_FILE_CHANGED),
        row("unknown base", LINT, on_the_base(Finding(kind=NO_LOG))),
        row("base base", A, on_the_base(*[failing("z")] * 4, A, A)),
    ],
    judge.meets_a_new_advisory: [
        row("person advisory", finding("real", "audit"), GREEN_BASE),
        row("change green-base", finding("real", "audit"), GREEN_BASE, {CHANGED_FILES: ("Cargo.lock",)}),
        row("change green-base", replace(finding("real", "audit"), cause="leaks found: 1"), GREEN_BASE),
        row("unknown default", finding("real", "audit")),
    ],
    judge.fails_on_a_minority_of_legs: [
        row("flaky minority", A, ONLY_PROSE, others=PASSED_LEGS),
        row("flaky minority", A, ONLY_PROSE, beside=LEGS[5:6], others=PASSED_LEGS),
        row("change matrix", A, ONLY_PROSE, beside=LEGS[4:], others=PASSED_LEGS),
        row("unknown default", A, ONLY_PROSE, others=PASSED_LEGS[:1]),
        row("unknown default", A, others=PASSED_LEGS),
        row("unknown default", A, {CHANGED_FILES: ("requirements.txt",)}, others=PASSED_LEGS),
        row("unknown default", A, {CHANGED_FILES: ("tests/data/page.md",)}, others=PASSED_LEGS),
        row("change deterministic", LINT, ONLY_PROSE, others=PASSED_LEGS),
    ],
    judge.fails_across_its_matrix: [
        row("change matrix", A, beside=LEGS[:1]),
        row("change matrix", A, flaked_elsewhere("a"), beside=LEGS),
        row("unknown default", A, beside=[job(11, "smoke")]),
    ],
    judge.follows_from_the_source: [
        *(row("change deterministic", finding("real", kind)) for kind in ("compile", "lint", "types", "lockfile")),
        row("change deterministic", LINT, passed_earlier()),
        row("unknown default", finding("real", "crash")),
    ],
    judge.in_a_changed_test: [
        row("change changed-test", A, ITS_FILE_CHANGED),
        row("change covered", A, ITS_SUBJECT_CHANGED),
    ],
    judge.new_beside_known_failures: [
        row("change new", AB, on_the_base(A)),
        row("change new", AB, flaked_elsewhere("a")),
        row("base base", AB, on_the_base(A), flaked_elsewhere("b")),
    ],
    judge.covers_a_changed_file: [
        row("change covered", A, ITS_SUBJECT_CHANGED),
        row("change covered", A, ITS_SUBJECT_CHANGED, of=job(minutes=1)),
        row("flaky history", A, ITS_SUBJECT_CHANGED, flaked_elsewhere("a")),
        row("unknown default", A, {CHANGED_FILES: ("docs/search.md", "src/widget.py")}),
    ],
    judge.passes_on_the_base: [
        row("change green-base", A, GREEN_BASE),
        row("change green-base", NOTHING, GREEN_BASE),
        row("change green-base", A, on_the_base(failing("b"))),
        row("change green-base", NOTHING, on_the_base(None, name="docs"), ONLY_PROSE, of=job(name="docs")),
        row("unknown default", A, GREEN_BASE, ONLY_PROSE),
        row("unknown default", A, on_the_base(None, name="lint")),
        row("unknown default", Finding(kind=NO_LOG), GREEN_BASE),
        row("unknown default", NOTHING, on_the_base(NOTHING)),
    ],
    judge.failed_quickly: [
        row("unknown quick", A, passed_earlier(), of=job(minutes=5)),
        row("flaky green-earlier", A, passed_earlier(), of=job(minutes=6)),
        row("flaky history", A, flaked_elsewhere("a"), of=job(minutes=1)),
    ],
    judge.passed_on_an_earlier_commit: [
        row("flaky green-earlier", A, passed_earlier("src/search.py")),
        row("flaky green-earlier", A, passed_earlier("README.md"), ITS_SUBJECT_CHANGED),
        row("change touched", A, passed_earlier("src/search.py"), ITS_SUBJECT_CHANGED),
        row("unknown default", replace(A, tests=replace(A.tests, stated=2, complete=False)), passed_earlier()),
        row("unknown default", A),
    ],
}


def in_short(verdict):
    return f"{verdict.cause} {verdict.unseen or verdict.reason}"


@pytest.mark.parametrize(
    ("expected", "judged"),
    [pytest.param(*row, id=f"{rule.__name__}-{n}") for rule, rows in TABLES.items() for n, row in enumerate(rows)],
)
def test_a_rule(expected, judged):
    assert in_short(judged()) == expected


@pytest.mark.parametrize("rule", judge.RULES, ids=lambda rule: rule.__name__)
def test_each_rule_has_a_table_that_fails_without_it(rule, monkeypatch):
    monkeypatch.setattr(judge, "RULES", [each for each in judge.RULES if each is not rule])
    assert any(in_short(judged()) != expected for expected, judged in TABLES[rule])


@pytest.mark.parametrize(
    ("need", "topic", "answers"),
    [
        (BASE, "base", {}),
        (needs.ChecksAt, "base", {BASE: {}}),
        (needs.JobFinding(1010), "base", on_the_base(A)),
        (CHANGED_FILES, "diff", {}),
        (needs.KnownFlakes, "history", {}),
        (needs.RecentFlakes, "history", {}),
        (EARLIER_HEADS, "history", {}),
        (needs.ChangedSince("earlier", "head"), "diff", passed_earlier() | ITS_SUBJECT_CHANGED),
    ],
)
def test_a_failed_lookup_leaves_the_verdict_open(need, topic, answers):
    results = [verdict_on(UNIT, A, answers | {need: error}) for error in (BAD_GATEWAY, FORBIDDEN, GONE)]
    assert [in_short(each) for each in results] == [f"pending {topic}", f"unknown {topic}", f"unknown {topic}"]
    assert [each.unread and each.unread.transient for each in results] == [True, True, None]


@pytest.mark.parametrize(("minutes", "cause"), [(14, Cause.PENDING), (15, Cause.UNKNOWN)])
def test_a_verdict_is_pending_for_fifteen_minutes_from_the_first_failure(minutes, cause):
    known = verdict_on(UNIT, A, {BASE: BAD_GATEWAY}).diagnosis
    later = verdict_on(UNIT, A, {BASE: BAD_GATEWAY}, known=known, now=NOW + timedelta(minutes=minutes))
    assert (later.cause, later.unread.transient) == (cause, cause is Cause.PENDING)


def test_each_lookup_that_fails_gets_a_wait_of_its_own():
    known = verdict_on(UNIT, BAD_GATEWAY).diagnosis
    later = verdict_on(UNIT, A, {BASE: BAD_GATEWAY}, known=known, now=NOW + timedelta(minutes=16))
    assert in_short(later) == "pending base"


def test_a_diagnosis_saves_the_costly_lookups():
    first = verdict_on(UNIT, A, passed_earlier())
    lookups = evidence({})
    assert verdict_on(UNIT, A, known=first.diagnosis, lookups=lookups) == first
    assert list(lookups.answers) == [BASE]


SITUATIONS = [on_the_base(A), on_the_base(LINT), flaked_elsewhere("a"), flaked_elsewhere("b"), passed_earlier()]
SITUATIONS += [GREEN_BASE, ONLY_PROSE, passed_earlier("src/search.py"), ITS_FILE_CHANGED, ITS_SUBJECT_CHANGED]


@given(st.sampled_from([A, AB, LINT, NETWORK, NOTHING]), st.lists(st.sampled_from(SITUATIONS), max_size=3), st.data())
def test_a_failed_lookup_gives_the_true_cause_or_none(log, situations, data):
    answers = {needs.JobFinding(UNIT.id): log} | {need: answer for each in situations for need, answer in each.items()}
    lookups = evidence(answers)
    true = verdict_on(UNIT, log, lookups=lookups)
    failed = data.draw(st.sampled_from(list(lookups.answers)))
    assert verdict_on(UNIT, log, answers | {failed: BAD_GATEWAY}).cause in (true.cause, Cause.PENDING)
