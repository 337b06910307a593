"""The rules that the built-in signatures must keep."""

import re

import pytest

from pr_steward.ci.logs.catalog import expressions

FILES = ("noise", "traits", "real", "infra", "commands")


@pytest.mark.parametrize("file", FILES)
def test_only_spaces_repeat_without_a_bound(file: str) -> None:
    for expression in expressions(file):
        bare = re.sub(r"\[[^]]*\]", "x", re.sub(r"\\.", "x", expression.regex.pattern))
        assert not re.search(r"[^ ][*+]|,\}", bare), expression.regex.pattern


@pytest.mark.parametrize("file", FILES)
def test_no_signature_matches_every_line(file: str) -> None:
    assert [each.regex.pattern for each in expressions(file) if each.regex.search("\nhello there")] == []
