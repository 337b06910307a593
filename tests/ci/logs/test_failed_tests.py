"""Which tests failed. The files in samples/ are what the runners printed for one small project with four failures."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pr_steward.ci.logs.classify import classify
from pr_steward.ci.logs.failed_tests.runners import runner_catalog
from tests.sandbox.ci import job_log

SAMPLES = Path(__file__).with_name("samples")
# One of the four, with part of its error. In each "retry" sample a fifth test fails once and then passes.
EXPECTED = {
    "bun-retry": ("test/cart.test.js > Cart > discounts > applies a coupon", "Expected: 85 Received: 90"),
    "cargo-nofailfast": ("cart discounts::applies_coupon", "left: 90 right: 85"),
    "ctest-retry": ("checkout.shipping/New Zealand", "expected 12, got 5"),
    "deno-retry": ("test/cart.test.js > discounts ... applies a coupon", "90 !== 85"),
    "go-json": ("example.com/widgets/cart.TestDiscount/applies_coupon", "Discount() = 90, want 85"),
    "go-retry": ("cart.TestDiscount/applies_coupon", "Discount() = 90, want 85"),
    "go-verbose": ("example.com/widgets/cart.TestDiscount/applies_coupon", "Discount() = 90, want 85"),
    "gradle-default": ("CartTest > Discounts > appliesCoupon", "AssertionFailedError"),
    "jest-retry": (
        "test/cart.test.js \u203a Cart \u203a discounts \u203a applies a coupon",
        "Expected: 85 Received: 90",
    ),
    "maven-default": ("shop.CartTest.appliesCoupon", "expected: <85> but was: <90>"),
    "maven-retry": ("shop.CheckoutTest$Rates.shipping[New Zealand]", "expected:<12> but was:<5>"),
    "minitest-default": ("CheckoutTest#test_unknown_item", 'KeyError: key not found: "durian"'),
    "mocha-retry": ("Cart > discounts > applies a coupon", "90 !== 85"),
    "nextest-retry": ("widgets::cart discounts::applies_coupon", "left: 90 right: 85"),
    "node-spec": ("test/cart.test.js > applies a coupon", "90 !== 85"),
    "node-tap": ("node/test/cart.test.js > applies a coupon", "90 !== 85"),
    "phpunit-default": ('Shop\\Tests\\CheckoutTest::testShipping with data set "New Zealand"', "5 is identical to 12"),
    "playwright-retry-list": ("[api] \u203a tests/cart.spec.js \u203a sums the prices", "Expected: 31 Received: 30"),
    "pytest-retry": ("tests/test_checkout.py::test_shipping[New Zealand-12]", "assert 5 == 12"),
    "pytest-xdist-verbose": ("tests/test_cart.py::TestDiscount::test_applies_coupon", "assert 90 == 85"),
    "rspec-retry": ("spec/cart_spec.rb Cart with discounts applies a coupon", "expected: 85 got: 90"),
    "unittest-default": ("test_total (tests.test_cart.CartTest.test_total)", "30 != 31"),
    "vitest-retry": ("test/cart.test.js > Cart > discounts > applies a coupon", "expected 90 to be 85"),
}


def read(text, **options):
    return classify([job_log(*text.splitlines()).encode()], **options)


def errors(finding):
    return {test.id: test.message for test in finding.tests.failed}


@pytest.mark.parametrize("sample", sorted(SAMPLES.iterdir()), ids=lambda path: path.stem)
def test_each_runners_real_output(sample):
    finding = classify([sample.read_bytes()])
    test_id, error = EXPECTED[sample.stem]
    assert (finding.category, finding.kind, finding.tests.found) == ("real", "test", 4)
    # What unittest's tests printed comes after its summary, and the sample does not show that nothing else ran.
    assert finding.complete == (sample.stem != "unittest-default")
    assert (
        finding.tests.stated == (None if sample.stem in ("go-json", "go-verbose") else 4) or sample.stem == "go-retry"
    )
    assert error in errors(finding)[test_id]


@pytest.mark.parametrize("sample", sorted(SAMPLES.iterdir()), ids=lambda path: path.stem)
def test_timestamps_line_ends_and_a_long_step_change_nothing(sample):
    lines = sample.read_text("utf-8").split("\n")
    log = job_log(*["compiling " * 20] * 1000, *lines, *["cleaning " * 20] * 2000).replace("\n", "\r\n")
    assert classify([log.encode()]).fingerprint == classify([sample.read_bytes()]).fingerprint


# These two could not be run here, so their output is written from their documentation.
DOTNET = """\
  Failed Shop.CartTests.Sums(count: 2) [12 ms]
  Error Message:
   Assert.Equal() Failure: Values differ
Expected: 31
Actual:   30
  Stack Trace:
     at Shop.CartTests.Sums(Int32 count) in D:\\a\\shop\\shop\\CartTests.cs:line 9
Failed!  - Failed:     1, Passed:     6, Skipped:     0, Total:     7, Duration: 40 ms - Shop.dll (net8.0)"""
CYPRESS = """\
  Running:  cart.cy.js                                                     (1 of 2)
  Cart
    (Attempt 1 of 2) opens
    ✓ opens (310ms)
    1) sums
    ✓ closes (20ms)
  2 passing (5s)
  1 failing
  1) Cart
       sums:
     AssertionError: expected '30' to equal '31'
  (Results)
  Running:  search.cy.js                                                   (2 of 2)
  1 passing (1s)"""


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        (DOTNET, {"Shop.CartTests.Sums(count: 2)": "Assert.Equal() Failure: Values differ Expected: 31 Actual: 30"}),
        (
            CYPRESS,
            {"cart.cy.js > Cart > sums": "AssertionError: expected '30' to equal '31'"},
        ),
    ],
    ids=["dotnet", "cypress"],
)
def test_runners_without_a_sample(log, expected):
    finding = read(log)
    assert (errors(finding), finding.tests.stated, finding.complete) == (expected, 1, True)


def test_an_id_and_a_fingerprint_are_the_same_on_every_system():
    linux = read("FAILED tests/a/test_b.py::test_c - OSError: /home/runner/work/r/r/data/x took 1.2s")
    windows = read("FAILED tests\\a\\test_b.py::test_c - OSError: D:\\a\\r\\r\\data\\x took 3.4s")
    assert [test.key for test in linux.failures] == [test.key for test in windows.failures]
    assert list(errors(windows)) == ["tests/a/test_b.py::test_c"]


def test_two_tests_of_one_name_keep_their_own_errors():
    sections = "\n".join(f"___ test_a ___\nE   assert {n}\ntests/{file}.py:1: Error" for n, file in enumerate("xy", 1))
    finding = read(f"{sections}\n=== short test summary info ===\nFAILED tests/x.py::test_a\nFAILED tests/y.py::test_a")
    assert errors(finding) == {"tests/x.py::test_a": "assert 1", "tests/y.py::test_a": "assert 2"}


def test_a_file_that_did_not_load_is_a_failure():
    finding = read("FAIL src/a.test.ts\n● Test suite failed to run\nCannot find module './b'\nTests: 3 passed, 3 total")
    assert errors(finding) == {"src/a.test.ts": "Cannot find module './b'"}


@pytest.mark.parametrize(
    "ending", ["=== 2 failed in 1.0s ===", "##[error]The operation was canceled.", "Fatal Python error: Aborted"]
)
def test_a_list_that_is_short_or_broke_off_is_incomplete(ending):
    assert not read(f"FAILED tests/a.py::test_a - assert 0\n{ending}").complete


def test_a_flag_that_stops_at_the_first_failure_makes_the_list_incomplete():
    output = ["  3 passing (1ms)", "  1 failing", "  1) Cart", "       sums:", "     AssertionError: 30 !== 31"]
    complete = [classify([job_log(*output, script=f"mocha{flag}").encode()]).complete for flag in ("", " --bail")]
    assert complete == [True, False]


@pytest.mark.parametrize("prefix", ["packages/web test: ", "web:test: "], ids=["pnpm", "turbo"])
def test_a_monorepo_tools_prefix_hides_no_test(prefix):
    lines = (SAMPLES / "jest-retry.log").read_text("utf-8").splitlines()
    assert errors(read("\n".join(prefix + line for line in lines))) == errors(read("\n".join(lines)))


@pytest.mark.parametrize(
    "log",
    [
        "FAILED tests/a.py::test_a - assert 0\nERROR: Coverage failure: total of 71 is less than fail-under=90",
        "FAIL Required test coverage of 90% not reached. Total coverage: 71.00%\nFAILED tests/a.py::test_a - assert 0",
        "--- FAIL: TestA (0.00s)\n    a_test.go:3: no\nFAIL\tshop/a\t0.1s\nFAIL\tshop/b [build failed]",
    ],
    ids=["coverage", "coverage in the summary", "a package that did not build"],
)
def test_what_fails_beside_the_tests_is_a_failure_of_its_own(log):
    assert read(log).tests.found == 2


def test_a_test_that_fails_in_two_runs_of_one_step_is_one_failure():
    finding = read("FAILED tests/a.py::test_a - assert 0\n=== 1 failed in 1.0s ===\n" * 2)
    assert (finding.tests.found, finding.complete) == (1, True)


def test_an_error_that_only_announces_a_diff_takes_the_changed_lines():
    def error(total):
        diff = f"- Expected  - 1\n+ Received  + 1\n  Object {{\n-   total: 31,\n+   total: {total},\n  }}"
        return read(f"FAIL a.test.js\n● sums\nexpect(received).toEqual(expected) // deep equality\n{diff}").fingerprint

    assert error(30) != error(29)


def test_secrets_are_redacted_in_ids_and_errors():
    finding = read(
        "FAILED tests/a.py::test_a[hunter2hunter2] - assert 'hunter2hunter2' == 'x'", secrets=["hunter2hunter2"]
    )
    assert errors(finding) == {"tests/a.py::test_a[***]": "assert '***' == 'x'"}


def test_ten_thousand_failures_are_all_found():
    lines = [f"FAILED tests/test_a.py::test_{number} - assert {number}" for number in range(10_000)]
    tests = read("\n".join([*lines, "=== 10000 failed in 99.0s ==="])).tests
    assert (tests.found, tests.stated, tests.complete) == (10_000, 10_000, True)


DISK = "OSError: [Errno 28] No space left on device"
FETCH = "HTTPError: 503 Server Error: Service Unavailable for url: https://huggingface.co/a"
ERRORS = [
    "assert 1 == 2",
    "KeyError: 'a'",
    "FileNotFoundError: No such file or directory: 'a'",
    "SyntaxError: bad",
    DISK,
    FETCH,
]


@pytest.mark.parametrize(
    ("messages", "category"),
    [
        ([DISK, ERRORS[2]], "infra"),
        ([FETCH, FETCH], "infra"),
        ([FETCH, ERRORS[0]], "real"),
        ([DISK, ERRORS[1]], "real"),
        ([ERRORS[2]], "real"),
    ],
)
def test_failed_tests_are_infra_only_if_a_fault_explains_them_all(messages, category):
    lines = (f"FAILED tests/a.py::test_{number} - {message}" for number, message in enumerate(messages))
    assert read("\n".join(lines)).category == category


FORMATS = [
    "FAILED tests/test_{n}.py::test_{n} - {error}",
    "FAIL src/{n}.test.js\n● case {n}\n{error}",
    "--- FAIL: Test{n} (0.00s)\n    a_test.go:{n}: {error}",
    "[ERROR] shop.ATest.case{n} -- Time elapsed: 0.1 s <<< ERROR!\n{error}",
]


@settings(max_examples=60, deadline=None)
@given(st.sampled_from(FORMATS), st.lists(st.sampled_from(ERRORS), min_size=2, max_size=5), st.randoms())
def test_the_order_of_printing_changes_nothing_that_a_verdict_rests_on(form, messages, random):
    def grounds(failures):
        finding = read("\n".join(failures))
        return (
            finding.category,
            finding.deterministic,
            finding.tests,
            finding.category == "real" and finding.fingerprint,
        )

    failures = [form.format(n=number, error=error) for number, error in enumerate(messages)]
    assert grounds(failures) == grounds(random.sample(failures, len(failures)))


def test_errors_with_no_test_are_compared_as_a_set_too():
    one, two = (
        "src/a.ts(1,1): error TS2304: Cannot find name 'a'.",
        "src/b.ts(2,2): error TS2304: Cannot find name 'b'.",
    )
    assert read(f"{one}\n{two}").fingerprint == read(f"{two}\n{one}").fingerprint != read(one).fingerprint


def test_a_runner_replaces_only_a_runner_that_exists():
    runners = runner_catalog().runners
    assert {runner.replaces for runner in runners.values()} - {""} <= runners.keys()


def test_a_method_has_one_id_with_and_without_pytests_summary():
    finding = read(
        "=== FAILURES ===\n___ TestA.test_b[1.5] ___\nE   assert 0\n\ntests/a.py:3: AssertionError\n1 failed in 1.0s"
    )
    assert [test.id for test in finding.tests.failed] == ["tests/a.py::TestA::test_b[1.5]"]
