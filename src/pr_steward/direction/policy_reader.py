"""The built-in reading of a project's policy on AI."""

import re
from collections.abc import Sequence

from pr_steward.direction.case import Document
from pr_steward.direction.verdict import Policy, PolicyKind, PolicyLine


def read_policy(documents: Sequence[Document]) -> Policy:
    for document in documents:
        for number, text in enumerate((document.text or "").splitlines(), 1):
            line = PolicyLine(document.path, number, text)
            if re.search(r"\b(?:AI|LLM)", text) and re.search("not accept|forbid|prohibit", text):
                return Policy(PolicyKind.FORBIDDEN, line)
            if re.search(r"\b(?:AI|LLM)", text) and "disclos" in text:
                return Policy(PolicyKind.DISCLOSURE, line, line)
    return Policy()
