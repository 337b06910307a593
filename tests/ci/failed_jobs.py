"""A failed job and all that could be looked up about it, as plain values. Nothing here makes a request."""

from collections import Counter
from datetime import UTC, datetime, timedelta

from pr_steward.ci import needs
from pr_steward.ci.graph.graph import JobGraph
from pr_steward.ci.job_logs import RunEvidence, diagnosis_key, positions_in
from pr_steward.ci.judge import judge
from pr_steward.ci.reruns.budget import Ledger
from pr_steward.ci.verdicts import Change
from pr_steward.domain.checks import CheckState, Job, Run
from pr_steward.domain.evidence import Evidence, Unavailable
from pr_steward.domain.findings import FailedTest, FailedTests, Finding
from pr_steward.domain.history import FailedAttempt
from pr_steward.settings.table import Settings

PUSHED = datetime(2026, 12, 1, 9, tzinfo=UTC)
NOW = PUSHED + timedelta(hours=1)
BAD_GATEWAY = Unavailable("502", transient=True)
FORBIDDEN = Unavailable("403")
GONE = Unavailable("404", missing=True)

# `judge` takes any need for these three, so the tests do without a pull request's.
CHANGED_FILES = needs.ChangedSince("base", "head")
EARLIER_HEADS = needs.BaseCommits("topic")
ADDED_HOSTS = needs.WorkflowFiles("the diff")
BASE = needs.BaseCommits("main")


def run(run_id=1, *, attempt=1, event="pull_request", at=PUSHED):
    return Run(
        id=run_id,
        workflow="CI",
        path=".github/workflows/ci.yml",
        event=event,
        attempt=attempt,
        state=CheckState.FAILED,
        created_at=at,
        updated_at=at,
        url=f"runs/{run_id}",
    )


def job(job_id=10, name="unit", *, state=CheckState.FAILED, minutes=10, of=None):
    of = of or run()
    began = of.created_at + timedelta(minutes=20 * (of.attempt - 1))
    return Job(
        id=job_id,
        name=name,
        state=state,
        started_at=began,
        finished_at=began + timedelta(minutes=minutes),
        app="github-actions",
        run=of,
        url=f"jobs/{job_id}",
    )


def failure(name, error="assert"):
    return FailedTest(f"tests/test_search.py::{name}", error, f"print of {error}", ("tests/test_search.py",))


def failing(*names, error="assert", complete=True):
    """The finding of a log in which these tests failed."""
    failed = tuple(failure(name, error) for name in names)
    tests = FailedTests(failed=failed, found=len(failed), complete=complete)
    return Finding(category="real", kind="test", cause=error, fingerprint=f"{error} {names}", tests=tests)


def finding(category, kind):
    """The finding of a log that names no test."""
    return Finding(category=category, kind=kind, cause=kind, fingerprint=kind, tests=FailedTests())


def on_the_base(*findings, commit="base", hours_earlier=1, name="unit"):
    """The answers for a base whose shards failed so, or passed where the finding is None."""
    of = run(100 + hours_earlier, event="push", at=PUSHED - timedelta(hours=hours_earlier))
    jobs, logs = [], {}
    for shard, found in enumerate(findings):
        state = CheckState.FAILED if found else CheckState.PASSED
        jobs.append(job(of.id * 10 + shard, f"{name} ({shard})" if shard else name, state=state, of=of))
        logs[needs.JobFinding(jobs[-1].id)] = found
    return {BASE: {commit: tuple(jobs)}, **logs}


def flaked_elsewhere(name, *, days_ago=1):
    attempt = FailedAttempt(
        job_id=70,
        run_id=7,
        workflow="CI",
        path=".github/workflows/ci.yml",
        job="unit",
        url="jobs/70",
        at=NOW - timedelta(days=days_ago),
        pull=7,
        result="success",
        flakes=(failure(name),),
    )
    return {needs.KnownFlakes: (attempt,), needs.LatestRuns: (run(7, attempt=2),)}


def passed_earlier(*changed_since):
    earlier = job(50, state=CheckState.PASSED, of=run(5))
    return {EARLIER_HEADS: {"earlier": (earlier,)}, needs.ChangedSince("earlier", "head"): changed_since}


def evidence(answers):
    """An answer is found under its need, or else under the need's class. By default nothing else ever ran."""
    answers = {
        BASE: {"base": ()},
        CHANGED_FILES: ("src/widget.py",),
        EARLIER_HEADS: {},
        needs.ChecksAt: {"base": ()},
        needs.WorkflowFiles: {},
        ADDED_HOSTS: {},
        needs.KnownFlakes: (),
        needs.LatestRuns: (),
        needs.RecentFlakes: (),
        needs.RunArtifacts: (),
    } | answers
    return Evidence(lambda need: answers[need] if need in answers else answers[type(need)])


def verdict_on(failed, log, answers=None, *, beside=(), others=(), known=None, now=NOW, lookups=None):
    """Judge the job with this log. `beside` failed in its run with the same log, and `others` are the rest."""
    jobs = [*beside, failed]
    lookups = lookups or evidence({needs.JobFinding(each.id): log for each in jobs} | (answers or {}))
    change = Change(
        base="main",
        base_commit="base",
        head="head",
        branch="topic",
        pushed_at=PUSHED,
        as_of=now,
        files=CHANGED_FILES,
        added_hosts=ADDED_HOSTS,
        earlier_heads=EARLIER_HEADS,
    )
    diagnoses = {diagnosis_key(failed): known} if known else {}
    graph = JobGraph([*jobs, *others], "head", lookups, positions_in(diagnoses))
    return judge(failed, change, RunEvidence(jobs, graph, lookups, diagnoses, Settings(), now))


def ledger(failed, *entries, answers=None):
    return Ledger(entries, [failed.run] if failed.run else [], Counter([failed.identity]), evidence(answers or {}))
