"""Reads which tests failed, from a log or from a JUnit report."""
