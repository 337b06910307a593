"""When a list of failures is complete, and what makes two failures the same. These logs are written, not run."""

from pathlib import Path
from uuid import UUID

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pr_steward.ci.logs.catalog import expressions
from pr_steward.ci.logs.classify import classify
from pr_steward.ci.logs.failed_tests.junit import read_report
from pr_steward.ci.logs.failed_tests.runners import LinePatterns, SearchedText, runner_catalog
from pr_steward.ci.logs.pattern_set import PatternSet
from pr_steward.ci.logs.reading.lines import cleaned, plain_text
from tests.sandbox.ci import job_log

ONE = "FAILED t.py::test_a - assert 0\n1 failed in 0.1s"
OTHER = "FAILED t.py::test_b - assert 0\n1 failed in 0.1s"
BOTH = "FAILED t.py::test_a - assert 0\nFAILED t.py::test_b - assert 0\n2 failed in 0.1s"
B_PASSES = f"t.py::test_b PASSED\n{ONE}"


def read(output, script="./ci.sh"):
    return classify([job_log(*output.splitlines(), script=script).encode()])


@pytest.mark.parametrize(
    ("script", "output", "failed", "complete"),
    [
        ("./ci.sh", ONE, "a", True),
        ("./ci.sh", "FAILED t.py::test_a - assert 0", "a", False),
        ("./ci.sh", ONE.replace("1 failed", "2 failed"), "a", False),
        ("./ci.sh", BOTH.replace("2 failed", "1 failed"), "ab", False),
        ("./ci.sh", f"{ONE}\nthe docs differ", "a", False),
        ("./ci.sh", f"{ONE}\nmake: *** [test] Error 1\nreal\t0m1.0s", "a", True),
        ("./ci.sh", f"{ONE}\n=== test session starts ===\nt.py ..", "a", False),
        ("./ci.sh", f"{ONE}\n{OTHER}", "ab", True),
        ("uv run pytest", f"{ONE}\nclosing the database", "a", True),
        ("pip install pytest && pytest", ONE, "a", True),
        ("pytest unit && npx jest", ONE, "a", False),
        ("pytest && ./integration.sh", ONE, "a", False),
        ("pytest && mypy", ONE, "a", True),
        ("for part in a b; do pytest $part; done", ONE, "a", False),
        ("./check || code=1; pytest || code=1; exit $code", ONE, "a", False),
        ("DB=a pytest; DB=b pytest", f"{BOTH}\n{B_PASSES}", "ab", True),
        ("pytest unit || pytest e2e", f"{ONE}\n{OTHER}", "ab", True),
        ("pytest || pytest", f"{BOTH}\n{ONE}", "a", True),
        ("DB=a pytest || DB=a pytest", f"{BOTH}\n{ONE}", "a", True),
        ("pytest || pytest", f"{BOTH}\nFAILED t.py::test_a - assert 0", "ab", False),
        ("./ci.sh", f"{BOTH}\n{ONE}", "ab", True),
        ("./ci.sh", f"{BOTH}\n{B_PASSES}", "a", False),
        ("./ci.sh", f"{BOTH}\nRetrying the failed tests\n{B_PASSES}", "a", True),
        ("tox", f"py311: commands[0]> pytest\n{BOTH}\npy312: commands[0]> pytest\n{B_PASSES}", "ab", True),
    ],
)
def test_what_a_step_proves(script, output, failed, complete):
    finding = read(output, script)
    assert ("".join(test.id[-1] for test in finding.failures), finding.complete) == (failed, complete)


@pytest.mark.parametrize(("suites", "complete"), [("2 skipped, 1 of 3", True), ("1 skipped, 1 of 3", False)])
def test_suites_that_jest_skipped_are_no_early_stop(suites, complete):
    output = f"FAIL a.test.js\n● sums\nError: no\nTest Suites: 1 failed, {suites} total\nTests: 1 failed, 1 total"
    assert read(output).complete == complete


@pytest.mark.parametrize(
    ("output", "ids", "others", "complete"),
    [
        ("--- FAIL: TestA (0s)\nworking--- FAIL: TestB (0.00s)\nFAIL\nFAIL\tp", ["p.TestA", "p.TestB"], 0, True),
        ("test a - should panic ... FAILED\ntest result: FAILED. 0 passed; 1 failed;", ["a"], 0, True),
        ("running 1 test\ntest a ... FAILED\ntest result: FAILED. 0 passed; 1 failed;\n" * 2, ["a"], 0, False),
        ("UNEXPECTED SUCCESS: a (b)\nRan 1 test in 1s\nFAILED (unexpected successes=1)", ["a (b)"], 0, True),
        ("ERROR: setUpClass (b)\nRan 0 tests in 1s\nFAILED (errors=1)", ["setUpClass (b)"], 1, True),
        ('1 passing\n1 failing\n1) "before all" hook:\nError: no', ['"before all" hook'], 1, True),
        ("1 passing\n1 failing\n1) a:\nError: no\nNode.js v24.1.0", ["a"], 0, False),
        ("___ test_a ___\nE   assert 0\nt.py:3: AssertionError\n1 failed in 1.0s", ["t.py::test_a"], 0, True),
    ],
)
def test_an_unusual_result(output, ids, others, complete):
    tests = read(output).tests
    assert ([test.id for test in tests.failed], tests.others, tests.complete) == (ids, others, complete)


@pytest.mark.parametrize(
    "form",
    [
        "/tmp/shop/{}.js\n1:7  error  'a' is never used  no-unused-vars",
        "/tmp/shop/{}.js\n1:7  warning  'a' is never used  no-unused-vars\nESLint found too many warnings",
        "error[E0308]: mismatched types\n--> a.rs:2:5\n|\n2 |  x\n|  ^ expected {}",
    ],
)
def test_two_diagnostics_differ_by_their_file_or_label(form):
    assert read(form.format("a")).fingerprint != read(form.format("b")).fingerprint


def test_tests_that_could_not_be_listed_are_never_complete():
    finding = read("AssertionError: 30 != 31")
    assert (finding.kind, finding.complete, finding.tests.complete) == ("test", False, False)


@pytest.mark.parametrize(
    ("output", "test_id"),
    [
        ("shop.CartTest.sums FAILED\njava.lang.AssertionError: no\n3 tests completed, 1 failed", "shop.CartTest.sums"),
        (f"{'=' * 70}\nFAIL: shop.test_sums\n{'-' * 70}\nno\nRan 3 tests in 1s\nFAILED (failures=1)", "shop.test_sums"),
        ("2 passing\n1 failing\n1)\nCart\nsums:\nError: no\nat a.js:1:1", "Cart > sums"),
        ("[-] sums 12ms (10ms|2ms)\nExpected 31\nTests Passed: 2, Failed: 1, Skipped: 0", "sums"),
        ("[info] CartSpec:\n[info] - sums *** FAILED ***\n[info] Tests: succeeded 2, failed 1", "CartSpec > sums"),
        ("Failures:\n1) Cart sums\nMessage:\nExpected 30 to be 31.\n3 specs, 1 failure", "Cart sums"),
        ("00:01 +2 -1: Cart sums [E]\nExpected: <31>\n00:01 +2 -1: Some tests failed.", "Cart sums"),
        ("FAIL in (sums) (cart_test.clj:3)\nexpected: 31\nRan 3 tests containing 3 assertions.", "sums"),
        ("── Failure ('test-a.R:3:1'): sums ──\nno\n[ FAIL 1 | WARN 0 | SKIP 0 | PASS 2 ]", "test-a.R > sums"),
        ("Summarizing 1 Failure:\n[FAIL] Cart sums\nFAIL! -- 2 Passed | 1 Failed | 0 Pending", "Cart sums"),
        ("FAIL: Shop :: sums.c (1 of 3)\nTotal Discovered Tests: 3\nFailed: 1 (33%)", "Shop :: sums.c"),
        ("Test Case 'Cart.testSums' failed (0 seconds)\nTest Suite 'All tests' failed at 1", "Cart.testSums"),
    ],
)
def test_a_runner_that_has_no_real_sample(output, test_id):
    finding = read(output)
    assert ([test.id for test in finding.failures], finding.complete) == ([test_id], True)


def key(name="test_a", error="assert 0"):
    return read(f"FAILED t.py::{name} - {error}").failures[0].key


@given(st.uuids(), st.integers(2**40, 2**47), st.from_regex(r"tmp[a-z0-9_]{8}", fullmatch=True))
def test_what_changes_with_every_run_is_no_part_of_an_id(uuid, address, folder):
    def name(*parts):
        return "test_a[{}-<Cart object at {}>-/tmp/{}/a.db]".format(*parts)

    assert key(name(uuid, hex(address), folder)) == key(name(UUID(int=0), hex(2**44), "tmp1"))


@pytest.mark.parametrize(
    "error",
    [
        "assert {} < 100",
        "assert 1798801{}.25 < 0",
        "assert 0.{}4321 == approx(0.5)",
        "AssertionError: {} not less than 100",
        "AssertionError: expected {} to be below 100",
        "Expected: < 100 Received: {}",
        "it took {}ms",
        "it used {} MB",
    ],
)
def test_a_measured_value_is_no_part_of_a_fingerprint(error):
    assert key(error=error.format(123)) == key(error=error.format(4567))


def test_a_fixed_value_is():
    assert key("test_a[0x10]") != key("test_a[0x20]") != key("test_a[0xdeadbeef]")
    assert key(error="assert 30 == 31") != key(error="assert 29 == 31")


def test_two_cases_of_one_name_in_a_report_leave_it_incomplete():
    case = '<testcase classname="works" name="works"><failure>no</failure></testcase>'
    for suites in ([case, case], [case * 2]):
        xml = "".join(f"<testsuite>{each}</testsuite>" for each in suites)
        assert not read_report([f"<testsuites>{xml}</testsuites>".encode()]).complete


def test_diagnostics_that_the_tool_counts_but_we_did_not_find_leave_the_list_incomplete():
    error = "a.py:1: error: Name 'b' is not defined"
    assert [read(f"{error}\nFound {count} errors in 1 file").complete for count in (1, 2)] == [True, False]


def test_diagnostics_that_reach_into_the_part_left_out_are_incomplete():
    assert not read("\n".join(f"a{n}.py:1:1: F401 'os' imported but unused {'.' * 400}" for n in range(900))).complete


SAMPLES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*/*.log")))


def test_re2_passes_over_no_line_that_a_runners_pattern_fits():
    text = plain_text(cleaned(b"\n" + SAMPLES))
    searched = SearchedText(text)
    for patterns in map(LinePatterns, runner_catalog().sources):
        found = {each.start() for each in searched.matches(patterns)}
        assert found >= {each.start() for each in patterns.all_in(text)}, patterns.sources


@pytest.mark.parametrize("file", ["noise", "real", "infra", "traits"])
def test_re2_passes_over_no_line_that_a_signature_fits(file):
    lines = sorted(set(plain_text(cleaned(b"\n" + SAMPLES)).split(b"\n")))
    listed = expressions(file)
    for line, numbers in zip(lines, PatternSet(each.source for each in listed).fitting(lines), strict=True):
        fitting = {number for number, each in enumerate(listed) if each.regex.search(line.decode())}
        assert fitting <= set(numbers or ()), line
