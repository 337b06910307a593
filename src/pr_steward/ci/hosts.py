"""Finds the hosts that an error or a diff names."""

import re
from collections.abc import Mapping

from pr_steward.ci.diff import is_prose
from pr_steward.domain.findings import Finding

_NAME = r"(?:[a-z\d][a-z\d-]{0,62}\.){1,8}[a-z]{2,24}"
_IN_AN_ERROR = re.compile(
    rf"(?://|\b(?:host(?:name)?|address|lookup|resolv(?:e|ing)|to|tcp|eai_again|enotfound)\W{{1,3}})({_NAME})\b(?![.-]\w)"
)
_IN_A_FILE = re.compile(rf"(?<![\w.-]){_NAME}(?![\w-])")
_NO_ANSWER = re.compile(
    r"enotfound|eai_again|getaddrinfo|resol(?:ve|ving|ution)|no such host|not known|unknown ?host|nxdomain|dns error"
    r"|econnrefused|refused|unreachable|no route|failed to connect|connect(?:ion)? ?(?:timed? ?out|etimedout)"
)
_COMMENT = re.compile(r"\+\s*(?:#|;|/[/*] |\* |<!--)")
_MAX_HOSTS = 5000


def named_in(error: str) -> list[str]:
    return list(dict.fromkeys(_IN_AN_ERROR.findall(error.casefold())))


def that_did_not_answer(finding: Finding) -> list[str]:
    """Return the hosts of a fault in which no server was reached. One that answers with a 503 does exist."""
    lines = f"{finding.cause}\n{finding.excerpt}".casefold().splitlines()
    errors = "\n".join(line for line in lines if _NO_ANSWER.search(line))
    named = named_in(errors) or (named_in(finding.excerpt) if errors else [])
    return [host for host in named if not re.search(r"(?:^|\.)github(?:usercontent)?\.com$", host)]


def added_by(patches: Mapping[str, str]) -> dict[str, str]:
    """Map each host that is new in these patches to its file. One in a removed or an unchanged line is not new."""
    added: dict[str, str] = {}
    known = set()
    for path, patch in patches.items():
        for line in patch.casefold().splitlines():
            names = _IN_A_FILE.findall(line[1:2000])
            if not line.startswith("+"):
                known.update(names)
            elif not (is_prose(path) or _COMMENT.match(line)) and len(added) < _MAX_HOSTS:
                added |= {name: path for name in names if name not in added}
    return {name: path for name, path in added.items() if name not in known}
