import pytest

from pr_steward.engine import gate
from pr_steward.sandbox.gateway import Fault
from pr_steward.watch import reruns
from tests.support.faults import EVERY_FAULT, survives


def first_rerun(stage):
    stage.main.required_by_ruleset = ["e2e"]
    stage.flaky_failure()
    return ["rerun CI"]


def two_runs_with_a_comment_there(stage):
    pull = stage.open_pull(mergeable="CONFLICTING")
    stage.sweep()
    stage.configure("flaky-checks: e2e")
    pull.ci({"e2e": "failure"}, workflow="A")
    pull.ci({"e2e": "failure"}, workflow="B")
    return ["rerun A", "rerun B"]


def local_rerun(stage):
    stage.go_local()
    return first_rerun(stage)


def rerequest(stage):
    stage.configure("flaky-checks: build")
    stage.sign_in("acme-ci[bot]")
    stage.open_pull().outside_ci("acme-ci", {"build": "failure"})
    return ["rerequest build"]


@pytest.mark.parametrize("fault", EVERY_FAULT)
@pytest.mark.parametrize("scenario", [first_rerun, two_runs_with_a_comment_there, local_rerun, rerequest])
def test_every_effect_happens_exactly_once(scenario, fault, tmp_path):
    assert survives(scenario, fault, tmp_path) >= 4


def test_the_harness_catches_a_repeated_effect(tmp_path, monkeypatch):
    monkeypatch.setattr(reruns, "_rerun_by_anyone", lambda *_: False)
    monkeypatch.setattr(reruns, "digest", lambda *_: gate.secrets.token_hex(4))
    with pytest.raises(AssertionError, match="an effect too many"):
        survives(first_rerun, Fault.REFUSED, tmp_path)


def test_the_harness_catches_a_lost_effect(tmp_path, monkeypatch):
    monkeypatch.setattr(reruns.Rerun, "find", lambda *_: True)
    with pytest.raises(AssertionError, match="an effect is lost"):
        survives(first_rerun, Fault.KILLED_BEFORE, tmp_path)
