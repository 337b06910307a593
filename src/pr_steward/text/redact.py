"""Hides secrets in text that is quoted from a log. Every expression here runs in linear time."""

import re
from collections.abc import Sequence
from urllib.parse import quote

from pr_steward.text.random_text import random_spans

MASK = "***"
_SHORTEST_SECRET = 4

_PRIVATE_KEY = re.compile(
    r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY.*"
    r"(?:\n(?:.{0,12}[A-Za-z0-9+/=]{16}.*|[ ]{0,40}[\w+/=]{0,16}$|[\w-]{4,12}: .*))*+",
    re.MULTILINE,
)
_TOKEN = re.compile(
    r"""
      (?<![a-z])(?:gh[pousr]_|github_pat_)[\w.-]{16,}
    | (?<![A-Za-z0-9])(?:
          (?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}
        | AIza[\w-]{30,} | ya29\.[\w.-]{20,}
        | (?:xox[a-z]|xapp|glpat|pypi|sk)-[\w-]{20,}
        | (?:npm|hf|lin_api|dckr_pat|[sr]k_live|[sr]k_test)_[A-Za-z0-9-]{20,}
        | SG\.[\w-]{20,30}\.[\w-]{20,}
      )
    | (?<![\w-])eyJ[\w-]{8,}+\.[\w-]{4,}+\.[\w-]*
    | ^[ ]{0,40}(?=.{0,63}[g-z])(?=.{0,63}[G-Z])(?=.{0,63}\d)[A-Za-z0-9+/]{64,76}={0,2}$  # a row of a key's body
    """,
    re.VERBOSE | re.MULTILINE,
)
# The first group stays, and the rest of the match is hidden.
_LABELLED = tuple(
    re.compile(source, re.IGNORECASE)
    for source in (
        r"(://)[^\s/]{1,2000}(?=@)",
        r"(hooks\.slack\.com/|discord(?:app)?\.com/api/webhooks/|webhook\.office\.com/|api\.telegram\.org/bot)[^\s\"']+",
        r"([?&;](?:sig|key|code|jwt|auth|[\w-]{0,30}(?:signature|credential))=)[^\s&\"']+",
        r"""((?:authorization|cookie)["']?[ ]{0,3}[:=][ ]{0,3}["']?)[^\n"']+""",
        r"(\bbearer )(?=[a-z]{0,30}[\d._-])[\w.~+/=-]{8,}",
        r"(--(?:password|token|api-key|secret)[ ])[^\s-]\S*",
        r"(\b(?:mysql\w{0,5}|mariadb|sshpass)\b.{0,200}? -p ?)[^\s-]\S{3,}",
        r"""((?<![a-z])(?:pass|pwd|key|auth|creds?|pat|pin)["']?=["']?)(?=[^\s"']{0,60}\d)[^\s"'/]{8,}+(?!/)""",
        r"((?<!\S)(?:-u|--user) [^\s:]{1,100}:)\S+",
        # A parser's "unexpected token: x" is no secret.
        r"""((?:passw(?:or)?d|passphrase|secret|(?<![a-z][ ])(?<!id-)(?<!/)token"""
        r"""|(?:api|access|account|private|secret)[_-]?key)"""
        r"""["']?[ ]{0,3}(?:=>|=(?!=)|:(?!:))[ ]{0,3})(?:"[^"\n]{0,2000}"|'[^'\n]{0,2000}'|[^\s&]+)""",
        r"""(token[:=][ ]{0,3})(?=[^\s]{0,40}\d)[\w.~+/=-]{12,}|(token=)\S+""",
    )
)


# Code names secrets all the time, so there it takes a literal that looks like one.
_IN_CODE = re.compile(
    r"""
      ://[^\s/:@]{1,100}:(?=[^\s/@]{0,100}\d)[^\s/@$<{*]{10,200}@
    | hooks\.slack\.com/services/T\w{1,20}/B\w{1,20}/\w{20} | discord(?:app)?\.com/api/webhooks/\d{15,25}/[\w-]{30}
    | (?i:passw(?:or)?d|secret|token|(?:api|access|account|private|secret)[_-]?key)["']?[ ]{0,3}(?::=|=>|[=:])[ ]{0,3}
      (?:["']|(?<==))(?=[\w+/=-]{0,80}\d[A-Za-z]{1,12}\d)[\w+/=-]{16,200}(?:["']|$)
    """,
    re.VERBOSE | re.MULTILINE,
)
_WORDS = re.compile(r"[a-z]{1,15}(?:[-_.](?:[a-z]{1,15}|\d{1,4}))++")  # a name that only starts like a token


def holds_a_secret(code: str, secrets: Sequence[str] = ()) -> bool:
    """Whether source code contains one of these secrets, or a literal that looks like one."""
    token = any(not _WORDS.fullmatch(found[0]) for found in _TOKEN.finditer(code))
    shaped = token or _PRIVATE_KEY.search(code) or _IN_CODE.search(code)
    return bool(shaped) or any(literal in code for literal in _spellings(secrets))


def redact(text: str, secrets: Sequence[str] = ()) -> str:
    """Mask these secrets and anything that looks like one, keeping the number of lines."""
    text = masked(text, secrets, _SHORTEST_SECRET)
    text = _PRIVATE_KEY.sub(lambda key: "\n".join([MASK] * (key[0].count("\n") + 1)), text)
    text = _TOKEN.sub(MASK, text)
    for labelled in _LABELLED:
        text = labelled.sub(lambda match: match[match.lastindex or 1] + MASK, text)
    kept, end = [], 0
    for start, next_end in random_spans(text):
        kept.append(text[end:start])
        end = next_end
    return MASK.join([*kept, text[end:]])


def masked(text: str, secrets: Sequence[str], shortest: int = 8) -> str:
    """Mask only these secrets. In our own messages, masking a very short one would only garble the words."""
    for literal in _spellings(secrets, shortest):
        text = text.replace(literal, MASK)
    return text


def _spellings(secrets: Sequence[str], shortest: int = _SHORTEST_SECRET) -> list[str]:
    """Return each secret, plain and URL-encoded, longest first so that one that contains another is masked whole."""
    rows = {row.strip() for secret in secrets for row in secret.splitlines()}
    rows = {row for row in rows if len(row) >= shortest}
    return sorted(rows | {quote(row, safe="", errors="replace") for row in rows}, key=len, reverse=True)
