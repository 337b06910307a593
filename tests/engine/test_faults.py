from typing import get_args

import pytest

from pr_steward.ci import respond
from pr_steward.domain.effects import Effect, Rerun
from pr_steward.engine.perform import Performer
from pr_steward.settings.rules import TRIGGERS
from tests.sandbox.gateway import Fault
from tests.sandbox.objects import GitFile
from tests.support import fixing
from tests.support.branches import push
from tests.support.faults import EVERY_FAULT, TROUBLES, outlasts, survives, sweep, undisturbed
from tests.support.stage import INFRA, TYPE_ERROR, bring_about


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


def ruled(trigger, act):
    def scenario(stage):
        stage.configure(f"rules: {{on: {trigger}, act: '{act}'}}")
        bring_about(trigger, stage)
        stage.clock.advance(hours=1)
        if act == "rerun":
            return ["rerun CI"] if trigger == "failed" else ["cancel CI", "rerun CI"]
        return ["comment /nudge"]

    scenario.__name__ = f"{trigger}-{act[:7]}"
    return scenario


def infrastructure(stage):
    stage.open_pull().ci({"unit": INFRA})
    return ["rerun CI"]


def an_outage(stage):
    stage.configure("watch-branches: none")
    stage.main.ci({"unit": INFRA}, event="push")
    stage.open_pull().ci({"unit": INFRA})
    return ["rerun CI"]


def ending_the_outage(stage):
    """The first sweep holds the rerun. The base has passed by the next."""
    try:
        return stage.sweep()
    finally:
        if len(stage.main.commits) == 1:
            stage.main.push()
            stage.main.ci({"unit": "success"}, event="push", minutes=0.1)


def held_in_an_outage(stage):
    an_outage(stage)
    stage.sweep()
    stage.pulls[1].labels.append("hold")  # so that the round has something to write
    return []


def released_after_an_outage(stage):
    an_outage(stage)
    ending_the_outage(stage)
    return ["rerun CI"]


def notices(stage):
    stage.configure("notify-comment: true\nsilence-after: off")
    stage.connect("slack")
    stage.requested()
    return ["notify slack", "notice"]


def an_outdated_notice(stage):
    stage.configure("silence-after: off")
    pull = stage.requested()
    stage.sweep()
    stage.effects.clear()
    pull.review("maintainer")
    return ["notice", "minimize"]


def slash_rerun(stage):
    pull = stage.open_pull()
    pull.ci({"unit": TYPE_ERROR})
    pull.comment("maintainer", "/steward rerun")
    return ["rerun CI", "react"]


def slash_status(stage):
    stage.open_pull().comment("maintainer", "/steward status")
    return ["reply"]


def merged_with_a_linear_card(stage):
    stage.use_linear()
    stage.linear.add_card("ENG-12")
    stage.merge(stage.requested(body="Fixes ENG-12"))
    return ["move ENG-12 to Done"]


def closed_with_an_issue(stage):
    stage.configure("notify-on: none")
    stage.open_issue(90)
    stage.requested(body="Fixes #90").close()
    return ["comment on #90"]


def ship_oversized(stage):
    stage.configure("escalate-to: maintainer")
    stage.open_pull().comment("maintainer", "/steward ship-oversized")
    return ["edit #1", "ask maintainer", "reply"]


def a_suggestion_and_a_review(stage):
    pull = fixing.pull_with_files(stage)
    pull.review_comment("maintainer", fixing.suggestion("    return total"))
    pull.review("maintainer", "COMMENTED", "Why not in metres?")
    return ["commit", "answer", "answer"]


def a_fixed_branch(stage):
    stage.configure("open-issues: broken-branch")
    push(stage, TYPE_ERROR)
    stage.sweep()
    stage.effects.clear()
    push(stage, "success")
    return ["set #1 closed"]


def a_handoff(stage):
    stage.environ["GITHUB_OUTPUT"] = str(stage.folder / "outputs")
    stage.open_pull(mergeable="CONFLICTING")
    return ["handoff"]


def handing_off(stage):
    result = fixing.workflow(stage)
    stage.effects += ["handoff"] * len(result.json.get("handoff", ()))
    return result


def a_suggestion_in_an_executable(stage):
    stage.go_local()
    pull = fixing.pull_with_files(stage, {fixing.PATH: GitFile(fixing.WIDGET, "100755")})
    pull.review_comment("maintainer", fixing.suggestion("    return total"))
    return ["commit", "answer"]


SCENARIOS = [ship_oversized, notices, slash_rerun, slash_status, merged_with_a_linear_card, closed_with_an_issue]
SCENARIOS += [held_in_an_outage, released_after_an_outage]
SCENARIOS += [an_outdated_notice, first_rerun, infrastructure, two_runs_with_a_comment_there, local_rerun, rerequest]
SCENARIOS += [ruled(trigger, "comment(/nudge)") for trigger in TRIGGERS]
SCENARIOS += [ruled("failed", "rerun"), ruled("stale-pending", "rerun")]


PLAYS = dict.fromkeys(SCENARIOS, sweep) | {a_suggestion_and_a_review: fixing.workflow, a_handoff: handing_off}
PLAYS[an_outage] = ending_the_outage
PLAYS[a_suggestion_in_an_executable] = lambda stage: stage.cli("watch", 1, "--once", "--yes")
PLAYS[a_fixed_branch] = sweep


# A 5xx and a dropped connection take one path through the client, so here the scenarios take turns at them.
TURNS = [(Fault.ERROR_BEFORE, Fault.DROPPED_AFTER), (Fault.DROPPED_BEFORE, Fault.ERROR_AFTER)]
CASES = [(each, fault) for n, each in enumerate(PLAYS) for fault in EVERY_FAULT if fault not in TURNS[n % 2]]
CASES.remove((slash_rerun, Fault.REFUSED))  # a refused reaction becomes a reply, which has a test of its own


@pytest.mark.parametrize(("scenario", "fault"), CASES)
def test_every_effect_happens_exactly_once(scenario, fault, tmp_path):
    assert survives(scenario, fault, tmp_path, PLAYS[scenario], in_full=False)


@pytest.mark.parametrize("trouble", TROUBLES, ids=str)
@pytest.mark.parametrize("scenario", [each for each in PLAYS if each is not held_in_an_outage])  # it ends in a probe
def test_no_trouble_outlasts_its_cause(scenario, trouble, tmp_path):
    assert outlasts(scenario, trouble, tmp_path, PLAYS[scenario])


def test_every_kind_of_effect_has_a_scenario(tmp_path, monkeypatch):
    seen, perform = set(), Performer.perform
    monkeypatch.setattr(Performer, "perform", lambda *given: seen.add(type(given[2].effect)) or perform(*given))
    for scenario, play in PLAYS.items():
        undisturbed(scenario, play, tmp_path / scenario.__name__)
    assert seen == set(get_args(Effect))


def test_the_harness_catches_a_repeated_effect(tmp_path, monkeypatch):
    monkeypatch.setattr(respond, "reruns_of", lambda *_: 0)
    with pytest.raises(AssertionError, match="an effect too many"):
        survives(first_rerun, Fault.REFUSED, tmp_path)


def test_the_harness_catches_a_lost_effect(tmp_path, monkeypatch):
    monkeypatch.setattr(Rerun, "find", lambda *_: True)
    with pytest.raises(AssertionError, match="an effect is lost"):
        survives(first_rerun, Fault.KILLED_BEFORE, tmp_path)
