"""JUnit XML reports."""

import pytest

from pr_steward.ci.logs.classify import classify
from pr_steward.ci.logs.failed_tests import junit
from pr_steward.ci.logs.failed_tests.junit import BadReport, read_report

FAILS = '<testcase classname="cart" name="sums"><failure message="30 != 31"/></testcase>'
PASSES = '<testcase classname="cart" name="sums"/>'


def suite(*cases):
    return f'<testsuite name="unit">{"".join(cases)}</testsuite>'


def failed(xml):
    return {test.id: test.message for test in read_report([xml.encode()]).failed}


CASES = {
    "a failure": (suite(FAILS), {"cart.sums": "30 != 31"}),
    "an error with only text": (
        suite('<testcase name="a"><error>\n  KeyError: 1\n</error></testcase>'),
        {"unit.a": "KeyError: 1"},
    ),
    "nested suites": (f"<testsuites>{suite(suite(FAILS))}</testsuites>", {"cart.sums": "30 != 31"}),
    "a retry as a second case": (suite(FAILS, PASSES), {}),
    "a retry as flakyFailure": (suite('<testcase name="a"><flakyFailure message="x"/></testcase>'), {}),
    "reruns that all failed": (suite(FAILS.replace("</", '<rerunFailure message="x"/></')), {"cart.sums": "30 != 31"}),
    "a pass in another browser": (f"<testsuites>{suite(FAILS)}{suite(PASSES)}</testsuites>", {"cart.sums": "30 != 31"}),
    "a skip after a failure": (suite(FAILS, PASSES.replace("/>", "><skipped/></testcase>")), {"cart.sums": "30 != 31"}),
    "a Go test above its subtest": (
        suite(
            '<testcase name="A"><failure message="Failed"/></testcase>',
            '<testcase name="A/b"><failure message="no"/></testcase>',
        ),
        {"unit.A/b": "no"},
    ),
    "empty lines first": (f'\n\n<?xml version="1.0"?>{suite(FAILS)}', {"cart.sums": "30 != 31"}),
}


@pytest.mark.parametrize(("xml", "expected"), CASES.values(), ids=CASES)
def test_the_failed_tests(xml, expected):
    assert failed(xml) == expected


BAD = {
    "cut off": (suite(FAILS)[:-4], "not well-formed"),
    "empty": ("", "not well-formed"),
    "another format": ("<TestRun/>", "not JUnit XML"),
    "an entity": ('<!DOCTYPE t [<!ENTITY a "aaaa">]><testsuite name="&a;"/>', "entity"),
    "too deep": ("<testsuite>" * 60 + "</testsuite>" * 60, "deep"),
    "an unknown encoding": ('<?xml version="1.0" encoding="klingon"?><testsuite/>', "not well-formed"),
}


@pytest.mark.parametrize(("xml", "reason"), BAD.values(), ids=BAD)
def test_a_bad_report_says_why(xml, reason):
    with pytest.raises(BadReport, match=reason):
        failed(xml)


def test_a_report_past_the_size_limit_is_refused(monkeypatch):
    monkeypatch.setattr(junit, "MAX_BYTES", 100)
    with pytest.raises(BadReport, match="larger than"):
        failed(suite(PASSES * 10))


def test_a_report_and_a_log_give_one_failure_the_same_key():
    xml = '<testcase classname="tests.test_a.TestB" name="test_c"><failure>E   assert 1</failure></testcase>'
    logged = classify([b"FAILED tests/test_a.py::TestB::test_c - assert 1"])
    assert read_report([suite(xml).encode()]).failed[0].key == logged.failures[0].key
