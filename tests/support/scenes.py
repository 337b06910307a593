"""Pull requests whose right decisions each rest on another look-up. A scene builds one, and returns it."""

from tests.sandbox.ci import Fails, Runs, Step
from tests.support.history import flake
from tests.support.stage import INFRA, TYPE_ERROR, UNRELATED_TEST
from tests.support.uploads import job

SETTINGS = """
fix: [reviews, ci]
handoff-on: [failure, conflict, review, passed]
test-reports: junit-*
silence-after: off
"""
SCENES = []


def scene(build):
    SCENES.append(build)
    return build


def on_main(stage, result):
    stage.main.push()
    return stage.main.ci({"unit": result}, event="push", minutes=1)


@scene
def a_broken_base(stage):
    on_main(stage, UNRELATED_TEST)
    return stage.requested({"unit": UNRELATED_TEST})


@scene
def a_fault_of_the_change(stage):
    return stage.requested({"unit": TYPE_ERROR})


@scene
def a_flake_of_another_pull_request(stage):
    flake(stage)
    return stage.requested({"unit": UNRELATED_TEST})


@scene
def a_flake_in_the_stored_history(stage):
    flake(stage)
    job(stage)
    return stage.requested({"unit": UNRELATED_TEST})


@scene
def a_pass_on_the_commit_before(stage):
    pull = stage.requested(files=["src/search.py"])
    pull.push().files = ["README.md"]
    pull.ci({"unit": UNRELATED_TEST})
    return pull


@scene
def a_failure_that_the_last_commit_touched(stage):
    pull = stage.requested(files=["src/search.py"])
    pull.push()
    pull.ci({"unit": UNRELATED_TEST})
    return pull


@scene
def an_outage(stage):
    on_main(stage, INFRA)
    return stage.requested({"unit": INFRA})


@scene
def a_rerun_that_a_person_has_used(stage):
    pull = stage.requested(False)
    run = pull.ci({"unit": INFRA})
    run.rerun_failed("maintainer")
    run.report({"unit": INFRA}, minutes=4)
    return pull


@scene
def a_cancelled_job_that_was_deploying(stage):
    pull = stage.requested(False)
    run = pull.ci({"unit": INFRA, "infra": "cancelled"})
    run.jobs["infra"].log = Fails("Error: interrupted", script="terraform apply -auto-approve").log
    return pull


@scene
def a_report_that_lacks_its_shard(stage):
    stage.add_workflow("shard: {}\nmerge: {needs: shard, if: always(), steps: [run: ./merge.sh]}")
    pull = stage.requested(False)
    pull.ci({"shard": INFRA}).report({"merge": Fails("Error: no report found")}, minutes=3)
    return pull


@scene
def a_dependent_that_has_deployed(stage):
    stage.add_workflow("unit: {}\nshow: {needs: unit, if: always(), steps: [run: wrangler deploy]}")
    pull = stage.requested(False)
    pull.ci({"unit": INFRA}).report({"show": Runs(Step("wrangler deploy"))}, minutes=3)
    return pull


@scene
def a_step_that_was_allowed_to_fail(stage):
    allowed = Step("./upload.sh", "failure", ("curl: (56) Connection reset by peer",), continue_on_error=True)
    return stage.requested({"unit": Runs(allowed, Step("mypy", "failure", ("a.py:1: error: Bad  [misc]",)))})


@scene
def a_base_that_broke_many_commits_ago(stage):
    on_main(stage, UNRELATED_TEST)
    for _ in range(6):
        on_main(stage, "skipped")
    return stage.requested({"unit": UNRELATED_TEST})


@scene
def a_misspelled_host(stage):
    fault = Fails("curl: (6) Could not resolve host: get.exmaple.org")
    return stage.requested({"unit": fault}, files=["get.sh"], patches={"get.sh": "+curl https://get.exmaple.org"})


@scene
def a_job_past_its_time_limit(stage):
    pull = stage.requested(False)
    run = pull.ci({"lint": "success", "unit": "cancelled"}, minutes=30)
    run.jobs["unit"].annotations = ["The job has exceeded the maximum execution time of 30m0s"]
    return pull


@scene
def a_broken_base_that_only_reports_show(stage):
    report = b'<testsuite><testcase classname="cart" name="adds"><failure message="1 != 2"/></testcase></testsuite>'
    log = Fails("1 failed in 1.0s", script="pytest")
    stage.artifacts.upload("junit-unit", {"a.xml": report}, on_main(stage, log))
    pull = stage.requested(False)
    stage.artifacts.upload("junit-unit", {"a.xml": report}, pull.ci({"unit": log}))
    return pull


@scene
def a_failure_in_the_merge_queue(stage):
    on_main(stage, UNRELATED_TEST)
    pull = stage.requested()
    stage.enqueue(pull).ci({"unit": UNRELATED_TEST}, event="merge_group")
    pull.leave_merge_queue("failed_checks")
    return pull


@scene
def a_required_check_that_a_filter_leaves_out(stage):
    stage.main.required_by_ruleset = ["e2e"]
    stage.files[".github/workflows/e2e.yml"] = b"on: {pull_request: {paths: [docs/**]}}\njobs: {e2e: {}}"
    pull = stage.requested()
    stage.clock.advance(minutes=11)
    return pull


@scene
def an_approval_beside_an_open_thread(stage):
    pull = stage.requested()
    pull.review_comment("maintainer", "Please rename this.")
    pull.review("maintainer")
    return pull


@scene
def a_green_pull_request_on_an_open_one(stage):
    pull = stage.requested(base=stage.open_pull(draft=True))
    pull.review("maintainer")
    return pull


@scene
def a_workflow_that_has_yet_to_start(stage):
    pull = stage.requested()
    pull.ci({"e2e": "success"}, "E2E")
    pull.push()
    pull.ci({"unit": "success"}, minutes=1)
    return pull


@scene
def a_maintainers_stop(stage):
    pull = stage.requested({"unit": INFRA})
    pull.comment("maintainer", "/steward stop")
    return pull


@scene
def a_maintainers_rerun(stage):
    pull = stage.requested({"unit": TYPE_ERROR})
    pull.comment("maintainer", "/steward rerun")
    return pull


@scene
def a_maintainers_request_for_a_fix(stage):
    pull = stage.requested()
    pull.comment("maintainer", "/steward fix Rename the helper.")
    return pull


@scene
def an_optional_failure_in_the_merge_queue(stage):
    stage.main.required_by_ruleset = ["unit"]
    pull = stage.requested()
    stage.enqueue(pull).ci({"unit": "success", "docs": TYPE_ERROR}, event="merge_group")
    return pull


@scene
def a_run_for_another_pull_request(stage):
    pull = stage.requested(False)
    other = stage.open_pull(branch=pull.name, base=stage.add_branch("release"))
    other.commits = pull.commits
    pull.ci({"unit": "success"}, pull_numbers=[pull.number])
    other.ci({"unit": TYPE_ERROR}, pull_numbers=[other.number])
    return pull
