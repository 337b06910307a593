"""What the workflow file tells: which failures follow from others, and what a rerun would repeat."""

import pytest

from tests.sandbox.ci import Fails, Runs, Step
from tests.sandbox.gateway import Fault
from tests.support.stage import INFRA, TYPE_ERROR, UNRELATED_TEST, status

OUTAGE = "curl: (22) The requested URL returned error: 503 Service Unavailable"
NO_REPORT = Fails("Error: No report files found in ./all-blob-reports")
SHARDS = """
shard: {strategy: {matrix: {part: [1, 2]}}, steps: [run: npm test]}
merge-reports: {needs: shard, if: always(), steps: [run: npx playwright merge-reports]}
"""


def outcome(stage, pull, *flags):
    report = stage.round(pull, *flags).pull()
    decisions = (each["id"] for each in (*report["actions"], *report["decisions"]))
    return [
        each for each in decisions if not each.startswith(("notice", "rerun.running", "checks.skipped"))
    ], stage.take_effects()


def sharded(stage, shard, merge, prefix=""):
    pull = stage.open_pull()
    run = pull.ci({f"{prefix}shard (1)": "success", f"{prefix}shard (2)": shard})
    run.report({f"{prefix}merge-reports": merge}, minutes=3)
    return pull, run


def test_a_job_that_failed_for_want_of_another_ones_result_neither_blocks_the_rerun_nor_gets_a_line(stage):
    stage.add_workflow(SHARDS)
    pull, _ = sharded(stage, INFRA, NO_REPORT)
    assert outcome(stage, pull) == (["rerun.start"], ["rerun CI"])
    assert "merge-reports" not in status(pull)


def test_a_consequence_of_a_real_failure_is_not_blamed_and_costs_nothing_in_later_rounds(stage):
    stage.add_workflow(SHARDS)
    pull, _ = sharded(stage, TYPE_ERROR, NO_REPORT)
    assert stage.round(pull).subjects("check.failed") == ["CI / shard (2)"]
    assert "merge-reports" not in status(pull)
    assert [str(request) for request in stage.round(pull).requests] == ["query Pulls", "query BaseCommits"]


@pytest.mark.parametrize(
    ("shard", "merge", "blamed"),
    [
        (INFRA, TYPE_ERROR, ["CI / merge-reports"]),
        (INFRA, UNRELATED_TEST, ["CI / merge-reports"]),
        (UNRELATED_TEST, UNRELATED_TEST, ["CI / shard (2)"]),
        (INFRA, Fails("SyntaxError: Unexpected token '}'"), ["CI / merge-reports"]),
        (INFRA, Fails("AttributeError: 'Cart' object has no attribute 'total'"), ["CI / merge-reports"]),
        (INFRA, Fails("./ci.sh: line 3:  2041 Segmentation fault      ./render"), ["CI / merge-reports"]),
    ],
)
def test_a_dependent_is_judged_for_failures_of_its_own(stage, shard, merge, blamed):
    stage.add_workflow(SHARDS)
    assert stage.round(sharded(stage, shard, merge)[0]).subjects("check.failed") == blamed


def test_a_job_that_only_looks_like_a_gate_is_judged(stage):
    stage.add_workflow("unit: {}\nsummary: {steps: [run: ./summarize.sh]}")
    pull = stage.open_pull()
    pull.ci({"unit": INFRA}).report({"summary": "failure"}, minutes=0.1)
    assert outcome(stage, pull) == (["check.failed", "rerun.other-failure"], [])


def test_the_log_of_a_gate_that_runs_no_program_is_not_read(stage):
    stage.add_workflow("unit: {}\ndone: {needs: unit, if: always(), steps: [run: 'test ${{ needs.unit.result }}']}")
    pull = stage.open_pull()
    pull.ci({"unit": INFRA}).report({"done": "failure"}, minutes=2)
    assert sum(str(request).endswith("/logs") for request in stage.round(pull).requests) == 1
    assert stage.take_effects() == ["rerun CI"]


def test_a_job_that_ran_past_a_tolerated_failure_has_failed_by_itself(stage):
    stage.add_workflow("unit: {continue-on-error: true}\npack: {needs: unit, steps: [run: ./pack.sh]}")
    pull = stage.open_pull()
    pull.ci({"unit": TYPE_ERROR}).report({"pack": "failure"}, minutes=2)
    assert "CI / pack" in stage.round(pull).subjects("check.failed")


@pytest.mark.parametrize("called", ["./.github/workflows/e2e.yml", "octo-org/fork/.github/workflows/e2e.yml@v1"])
def test_the_graph_reaches_into_a_called_workflow(stage, called):
    home = stage if called.startswith("./") else stage.add_fork("octo-org")
    home.files[".github/workflows/e2e.yml"] = stage.add_workflow(SHARDS, on="workflow_call")
    stage.add_workflow(f"e2e: {{uses: '{called}'}}")
    assert outcome(stage, sharded(stage, INFRA, NO_REPORT, "e2e / ")[0]) == (["rerun.start"], ["rerun CI"])


def test_the_file_is_read_at_the_runs_commit(stage):
    changed = stage.add_workflow(SHARDS)
    stage.add_workflow("shard: {strategy: {matrix: {part: [1, 2]}}}\nmerge-reports: {}")
    pull = stage.open_pull()
    stage.commit(pull, {".github/workflows/ci.yml": changed})
    pull.ci({"shard (2)": INFRA}).report({"merge-reports": NO_REPORT}, minutes=3)
    assert outcome(stage, pull) == (["rerun.start"], ["rerun CI"])


@pytest.mark.parametrize("text", [b"jobs: [", b"jobs: {a: {}}\n#" + b"x" * 600_000, b"\xff\x00"], ids=len)
def test_names_and_times_stand_in_for_a_file_that_cannot_be_read(stage, text):
    stage.files[".github/workflows/ci.yml"] = text
    pull = stage.open_pull()
    pull.ci({"unit": INFRA}).report({"all-green": "failure"}, minutes=0.1)
    assert outcome(stage, pull) == (["rerun.start"], ["rerun CI"])


def test_nothing_is_guessed_while_github_fails_to_serve_the_file(stage):
    stage.add_workflow(SHARDS)
    pull, _ = sharded(stage, INFRA, NO_REPORT)
    stage.when("query Folder", Fault.ERROR_BEFORE, times=3)
    assert {*stage.round(pull).ids()} == {"check.unread"}
    assert outcome(stage, pull) == (["rerun.start"], ["rerun CI"])


def test_a_consequence_that_passes_on_the_rerun_is_no_flake(stage):
    stage.add_workflow(SHARDS)
    _, run = sharded(stage, UNRELATED_TEST, NO_REPORT)
    run.rerun_failed("maintainer")
    run.report({"shard (2)": "success", "merge-reports": "success"}, minutes=5)
    assert [job["id"] for job in stage.cli("flakes", "--json").json["jobs"]] == ["CI / shard (2)"]


FETCH_FAILS = Step("./fetch.sh", "failure", (OUTAGE,))
STEPS = {
    "an earlier step has deployed": ([Step("terraform apply"), FETCH_FAILS], "terraform apply"),
    "a later step always publishes": ([FETCH_FAILS, Step("npm publish")], "npm publish"),
    "an earlier step has migrated": ([Step("alembic upgrade head"), FETCH_FAILS], "alembic upgrade"),
    "the deployment was never reached": ([FETCH_FAILS, Step("terraform apply", "skipped")], None),
    "the database is the tests' own": ([Step("alembic upgrade head"), Step("pytest", "failure", (OUTAGE,))], None),
    "the cluster is the job's own": ([Step("kind create cluster"), Step("helm install a ."), FETCH_FAILS], None),
}


@pytest.mark.parametrize("has_a_file", [True, False])
@pytest.mark.parametrize(("steps", "command"), STEPS.values(), ids=STEPS)
def test_every_step_that_has_run_counts(stage, steps, command, has_a_file):
    if has_a_file:
        stage.add_workflow(f"work: {{steps: {[{'run': step.script} for step in steps]}}}")
    pull = stage.open_pull()
    pull.ci({"work": Runs(*steps)})
    assert outcome(stage, pull) == ((["rerun.unsafe"], []) if command else (["rerun.start"], ["rerun CI"]))
    assert command is None or f"runs `{command}`" in status(pull)


@pytest.mark.parametrize(
    ("job", "steps", "is_safe"),
    [
        ("work", [Step("./go.sh", name="Deploy the site"), FETCH_FAILS], False),
        ("work", [Step("alembic upgrade head"), FETCH_FAILS, Step("pytest", "skipped")], True),
        ("publish", [Step("npm ci", "failure", (OUTAGE,)), Step("./go.sh", "skipped")], True),
        ("publish", [Step("./go.sh"), Step("npm ci", "failure", (OUTAGE,))], False),
    ],
)
def test_the_file_tells_what_the_log_cannot(stage, job, steps, is_safe):
    stage.add_workflow(f"{job}: {{steps: {[{'run': step.script, 'name': step.name} for step in steps]}}}")
    pull = stage.open_pull()
    pull.ci({job: Runs(*steps)})
    assert outcome(stage, pull)[1] == ["rerun CI"] * is_safe


def test_the_steps_are_known_when_the_log_is_lost_with_the_runner(stage):
    stage.add_workflow("work: {steps: [run: terraform apply, run: ./smoke.sh]}")
    pull = stage.open_pull()
    job = pull.ci({"work": Runs(Step("terraform apply"), Step("./smoke.sh", "failure"))}).jobs["work"]
    job.log, job.annotations = None, ["The hosted runner lost communication with the server."]
    stage.clock.advance(minutes=3)
    assert outcome(stage, pull) == (["rerun.unsafe"], [])


DEPLOYS = Runs(Step("wrangler deploy"))
PREVIEW = "unit: {}\npreview: {needs: unit, if: always(), steps: [run: wrangler deploy]}"


@pytest.mark.parametrize(
    ("jobs", "preview", "flags", "is_safe"),
    [
        (PREVIEW, DEPLOYS, [], False),
        (PREVIEW, DEPLOYS, ["--ignore-checks=preview"], False),
        (None, DEPLOYS, [], False),
        (PREVIEW.replace("run: wrangler deploy", "uses: ./.github/actions/show"), DEPLOYS, [], False),
        (PREVIEW.replace("steps: [run: wrangler deploy]", "environment: x, steps: [run: a]"), "success", [], False),
        (PREVIEW, "skipped", [], True),
        (PREVIEW, Runs(Step("wrangler deploy", "skipped")), [], True),
        (PREVIEW.replace("needs: unit, ", ""), DEPLOYS, [], True),
    ],
)
def test_a_dependent_that_has_deployed_is_not_restarted(stage, jobs, preview, flags, is_safe):
    if jobs:
        stage.add_workflow(jobs)
    pull = stage.open_pull()
    pull.ci({"unit": INFRA}).report({"preview": preview}, minutes=2)
    assert outcome(stage, pull, *flags)[1] == ["rerun CI"] * is_safe
    assert is_safe or "that could start `CI / preview`" in status(pull)


@pytest.mark.parametrize(
    ("written", "step"),
    [
        ("run: npm run preview", Step("npm run preview", prints=("> wrangler pages deploy dist",))),
        ("uses: acme/actions/ship@v1", Step("terraform apply -auto-approve")),
        ("uses: amondnet/vercel-action@v25", Step("amondnet/vercel-action@v25")),
        ("run: npx wrangler@3 deploy", Step("npx wrangler@3 deploy")),
        ("run: npm publish -w jest-preset", Step("npm publish -w jest-preset")),
    ],
)
def test_however_the_dependent_deployed(stage, written, step):
    stage.add_workflow(PREVIEW.replace("run: wrangler deploy", written))
    pull = stage.open_pull()
    pull.ci({"unit": INFRA}).report({"preview": Runs(step)}, minutes=2)
    assert outcome(stage, pull) == (["rerun.unsafe"], [])


def test_a_name_that_is_only_an_expression_does_not_claim_another_jobs_legs(stage):
    stage.add_workflow(
        "unit: {name: '${{ matrix.os }}', strategy: {matrix: {os: [linux, windows]}}}\n"
        "preview: {needs: unit, if: always(), strategy: {matrix: '${{ vars.M }}'}, steps: [run: wrangler deploy]}"
    )
    pull = stage.open_pull()
    pull.ci({"linux": "success", "windows": INFRA}).report({"preview (linux)": DEPLOYS}, minutes=2)
    assert outcome(stage, pull) == (["rerun.unsafe"], [])


def test_a_maintainer_can_ask_for_the_unsafe_rerun(stage):
    stage.add_workflow(PREVIEW)
    pull = stage.open_pull()
    pull.ci({"unit": INFRA}).report({"preview": DEPLOYS}, minutes=2)
    stage.round(pull)
    pull.comment("maintainer", "/steward rerun")
    assert "rerun CI" in outcome(stage, pull)[1]


ONE_OFF = """
up: {steps: [run: ./up.sh]}
build: {}
test: {needs: [up, build], runs-on: "${{ needs.up.outputs.label }}"}
down: {needs: [up, test], if: always(), steps: [run: ./down.sh]}
"""


def on_a_one_off_runner(stage, results, jobs=ONE_OFF):
    stage.add_workflow(jobs)
    pull = stage.open_pull()
    run = pull.ci({"up": "success", "build": results[0]}, needs={"test": ["up", "build"], "down": ["up", "test"]})
    run.report({"test": results[1]}, minutes=5)
    run.report({"down": "success"}, minutes=1)
    return pull, run


def test_a_job_on_a_one_off_runner_is_rerun_from_the_job_that_starts_it_and_only_once(stage):
    pull, run = on_a_one_off_runner(stage, ("success", INFRA))
    assert outcome(stage, pull) == (["rerun.start"], ["rerun CI / up"])
    assert [key for key, job in run.jobs.items() if job.status == "queued"] == ["up", "test", "down"]
    run.report({"up": "success", "test": INFRA, "down": "success"}, minutes=9)
    assert outcome(stage, pull) == (["rerun.spent"], [])


def test_no_rerun_starts_a_job_whose_one_off_runner_is_gone(stage):
    pull, _ = on_a_one_off_runner(stage, (INFRA, "skipped"))
    assert outcome(stage, pull) == (["rerun.unsafe"], [])
    assert "Re-run all jobs" in status(pull)


@pytest.mark.parametrize("script", ["echo label=big", "python ci/pick_runner.py"])
def test_a_job_that_only_chooses_a_label_is_not_repeated(stage, script):
    jobs = ONE_OFF.replace("./up.sh", f"{script} >> $GITHUB_OUTPUT").replace("[up, test]", "test")
    assert outcome(stage, on_a_one_off_runner(stage, ("success", INFRA), jobs)[0])[1] == ["rerun CI"]


@pytest.mark.parametrize(("state", "hours", "words"), [("queued", 1, "for a runner"), ("in_progress", 6, "ended")])
def test_someone_is_told_once_when_our_rerun_misses_its_deadline(stage, state, hours, words):
    pull = stage.requested(False)
    run = pull.ci({"unit": INFRA})
    stage.configure("silence-after: off")
    stage.round(pull)
    run.report({"unit": state})
    stage.clock.advance(hours=hours, minutes=-1)
    assert stage.notices_of_a_sweep() == []
    stage.clock.advance(minutes=2)
    assert (stage.notices_of_a_sweep(), stage.notices_of_a_sweep()) == (["locked persistent-failure"], [])
    assert words in status(pull)
    assert stage.take_effects()[0] == "rerun CI"


GATE_FAILS = Fails("Error: validation failed: 1 job failed")


@pytest.mark.parametrize(
    ("name", "steps"),
    [
        ("merge", "[uses: upsidr/merge-gatekeeper@v1]"),
        ("merge", "[uses: actions/checkout@v7, run: gh pr checks --watch]"),
        ("merge-gatekeeper", None),
    ],
)
def test_a_gate_in_another_workflow_is_rerun_once_the_checks_pass(stage, name, steps):
    if steps:
        stage.add_workflow(f"{name}: {{steps: {steps}}}", "gate")
    pull = stage.open_pull()
    run, gate = pull.ci({"unit": INFRA}), pull.ci({name: GATE_FAILS}, "Gate", minutes=0.5)
    assert outcome(stage, pull) == (["rerun.start", "check.rides-along"], ["rerun CI"])
    assert (outcome(stage, pull), "Gate" in status(pull)) == ((["check.rides-along"], []), False)
    run.report({"unit": "success"}, minutes=5)
    assert outcome(stage, pull) == (["rerun.start"], ["rerun Gate"])
    gate.report({name: GATE_FAILS}, minutes=1)
    assert outcome(stage, pull) == (["check.failed"], [])


def test_two_gates_do_not_wait_for_each_other(stage):
    pull = stage.open_pull()
    for name in "ab":
        stage.add_workflow("merge: {steps: [uses: upsidr/merge-gatekeeper@v1]}", name)
        pull.ci({"merge": GATE_FAILS}, name, minutes=1)
    pull.ci({"unit": "success"})
    assert outcome(stage, pull)[1] == ["rerun a", "rerun b"]


FORGIVEN = Step("./coverage.sh", "failure", (OUTAGE,), continue_on_error=True)
TEST_FAILS = Step("pytest", "failure", ("FAILED tests/test_a.py::test_b - assert 0", "=== 1 failed in 1.0s ==="))


@pytest.mark.parametrize("seconds", [5, 0])
@pytest.mark.parametrize("name", ["", "Test"])
@pytest.mark.parametrize("order", [1, -1])
def test_a_step_that_may_fail_is_never_the_cause(stage, seconds, name, order):
    steps = [FORGIVEN, Step(TEST_FAILS.script, "failure", TEST_FAILS.prints, name)][::order]
    stage.main.ci({"unit": Runs(FORGIVEN, Step("mypy", "failure", ("a.py:1: error: Bad  [misc]",)))}, event="push")
    pull = stage.open_pull()
    pull.ci({"unit": Runs(Step("npm ci"), *steps, seconds=seconds)})
    assert "test_b" in stage.round(pull).decision("check.failed")["facts"]["cause"]


def test_a_real_fault_is_rerun_although_a_test_was_allowed_to_fail(stage):
    pull = stage.open_pull()
    pull.ci({"unit": Runs(Step("pytest", "failure", TEST_FAILS.prints, continue_on_error=True), FETCH_FAILS)})
    assert outcome(stage, pull)[1] == ["rerun CI"]


def test_nor_is_it_the_cause_when_the_log_breaks_off_later(stage):
    pull = stage.open_pull()
    forgiven = Step("pytest", "failure", TEST_FAILS.prints, continue_on_error=True)
    job = pull.ci({"unit": Runs(forgiven, Step("./e2e.sh", "failure"))}).jobs["unit"]
    job.log = "".join(job.log.splitlines(keepends=True)[:-2])
    job.annotations = ["The hosted runner lost communication with the server."]
    assert outcome(stage, pull)[1] == ["rerun CI"]
