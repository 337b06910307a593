"""Decides which checkboxes of a template the evidence supports. All others are left for the author."""

import re

from pr_steward.authoring.model import BranchWork, LocalCheck
from pr_steward.authoring.text import titles
from pr_steward.authoring.text.commit_messages import parse
from pr_steward.text import file_kinds
from pr_steward.text.words import words_of

_FILLER = re.compile(
    r"\b(?:i|we|have|has|ve|had|been|is|are|was|were|a|an|the|this|that|my|our|these|all|any|it|pr|pull request|to"
    r"|in|of|for|with|changes?|code|relevant|corresponding|necessary|appropriate|accordingly|locally|successfully"
    r"|unit|new|existing|only|contains|includes|type)\b"
)
_CONDITION = re.compile(
    r"<!--.*?-->|\b(?:if|where|when|as) (?:needed|necessary|applicable|appropriate|required)\b|\(if [^()]*\)"
)
_ASIDE = re.compile(r"\([^()]*\)")
_ADDED = r"(?:add(?:ed|s)?|included|written|wrote|updated?|updates|made)(?: or (?:added|updated))?"
_CLAIMS = {
    "fix": r"bug ?fix(?:es)?|fix(?:es)?(?: bug)?",
    "feat": r"feat(?:ure)?|adds feature",
    "refactor": r"refactor(?:ing)?",
    "perf": r"performance(?: improvements?)?",
    "breaking": r"(?:introduces )?breaking",
    "docs": rf"(?:{_ADDED} )?(?:docs|documentation)(?: {_ADDED})?",
    "changelog": rf"(?:{_ADDED} )?(?:entry )?(?:changelog|changeset)(?: md)?(?: entry)?(?: {_ADDED})?",
    "tests-added": rf"{_ADDED} tests?(?: cover| prove fix effective or feature works)?|tests? {_ADDED}",
    "tests-pass": r"(?:tests?|test suite) (?:still )?pass(?:es|ed|ing)?|(?:ran|run) (?:tests|test suite)",
    "lint-passes": r"lint(?:er|ers|ing)? pass(?:es|ed)?|(?:ran|run) lint(?:er|ers)?",
    "issue": r"(?:linked|links|references|referenced) (?:related )?issues?|(?:related )?issues? (?:linked|referenced)",
    "signed-off": r"(?:commits )?signed off(?: commits)?",
    "ai": r"used ai(?: tools?| assistance)?|ai (?:assisted|(?:tools? |assistance )?used)",
}
_RUNS = {
    "tests-pass": r"(?<![a-z])(?:(?:py|vi|c|unit|doc|nex|run|nose)?tests?|tox|nox|jest|mocha|rspec|phpunit)(?![a-z])",
    "lint-passes": r"lint|\b(?:ruff|flake8|clippy|rubocop)\b",
}
_PROVES_NOTHING = re.compile(r"(?:^|[;&|(])\s*test\s[^;&|]*|[^;&|]*(?:\|\||--collect-only)[^;&]*")
_COUNT = re.compile(r"\b\d+ (?:passed|passing|failed|failing|skipped)\b")


def evidence_in(work: BranchWork, check: LocalCheck | None, *, ai_assisted: bool) -> set[str]:
    messages = [parse(text) for text in work.messages]
    present = [file for file in work.files if file.status != "removed"]
    logs = list(filter(file_kinds.is_change_note, present))
    breaking = any(message.breaking for message in messages)
    change_type = titles.type_of(titles.first_subject(work), work)
    facts = {
        change_type: not breaking,  # templates describe a fix and a feature as non-breaking
        "breaking": breaking,
        "docs": any(file not in logs for file in file_kinds.of_kind(present, "docs")),
        "changelog": bool(file_kinds.of_kind(logs, "docs")),
        "tests-added": bool(file_kinds.of_kind(present, "test")),
        "issue": bool(work.references),
        "signed-off": bool(messages) and all(message.signed_off for message in messages),
        "ai": ai_assisted,
    }
    if check and check.passed:
        command = _PROVES_NOTHING.sub("", check.command)
        counts = counts_in(check)
        facts |= {fact: bool(re.search(words, command)) for fact, words in _RUNS.items()}
        facts["tests-pass"] = (facts["tests-pass"] or "pass" in counts) and not re.search(r"\b[1-9]\d* fail", counts)
    return {fact for fact, holds in facts.items() if holds}


def counts_in(check: LocalCheck) -> str:
    """Return the test counts, such as `12 passed, 1 skipped`, from the last line of output that has any."""
    lines = (_COUNT.findall(line) for line in reversed(check.output.splitlines()[-30:]))
    return ", ".join(next(filter(None, lines), ()))


def is_supported(label: str, evidence: set[str]) -> bool:
    """Whether the evidence supports every clause of a checkbox's label.

    A remark in parentheses is ignored after a kind of change, but rules out a test result, as in `Tests pass (on
    Windows)`.
    """
    plain = _CONDITION.sub(" ", label[:500].casefold()).replace("(breaking", ", breaking (")
    if _ASIDE.search(plain):
        evidence = evidence - _RUNS.keys()
    plain = re.sub(r"and/or|/", " or ", _ASIDE.sub(" ", plain).replace("new and existing", ""))
    phrases = (" ".join(words_of(each)) for each in re.split(r"\band\b|[,;&]", plain))
    clauses = list(filter(None, (" ".join(_FILLER.sub(" ", phrase).split()) for phrase in phrases)))
    known = [_CLAIMS[fact] for fact in evidence if fact in _CLAIMS]
    return bool(clauses) and all(any(re.fullmatch(claim, clause) for claim in known) for clause in clauses)
