"""How each tracker's ids are written, in text and in branch names."""

import re

from msgspec import Struct

_NUMBER = r"[1-9]\d{0,8}"
_END = r"(?![^\W_]|\.x\b|\.\d|-\d\d-\d\d\b)"  # Neither a longer word, nor a version, nor a date.
_URL_TAIL = r"(?:[/?#][\w/?#=&%-]*)?"
_REPOSITORY = r"[\w-]{1,39}/[\w.-]{1,100}"
_KEY = rf"[a-z][a-z0-9]{{0,6}}-{_NUMBER}"
_TASK = r"task-\d{1,9}"
_KIND = r"(?:bug|bugfix|chore|docs|feat|feature|fix|hotfix)[-_]"

_NO_TEAM = re.compile(
    r"AES|ARM|ASCII|BASE|BSD|CRC|CVE|CWE|ECMA|ES|GH|GHSA|GPL|GPT|HTTP|IEEE|IPV|ISO|LATIN|LGPL|MD|PEP|RFC|RSA|SHA|SSL"
    r"|TLS|UCS|UTF|X86|ALPINE|ANGULAR|DEBIAN|DJANGO|JAVA|JDK|MACOS|NODE|PHP|PYTHON|RAILS|REACT|UBUNTU|VUE|WINDOWS"
    r"|ALPHA|BETA|BUG|BUGFIX|CHORE|FEAT|FEATURE|FIX|HOTFIX|ISSUE|ISSUES|PART|PATCH|PHASE|PR|RC|RELEASE|SPRINT|STEP"
    r"|V\d*|VERSION|WEEK"
)
_BRANCH_WITHOUT_CARD = re.compile(
    r"(?:^|/)(?:(?:dependabot|renovate|releases?|mergify)/|(?:backport|cherry-pick|revert|renovate)[-/])", re.I
)


class Notation(Struct, frozen=True):
    """`takes_lists` is whether one keyword covers `A, B and C`. On GitHub it covers only the first."""

    in_text: re.Pattern[str]
    in_branch: re.Pattern[str]
    takes_lists: bool = True


NOTATIONS = {
    "github": Notation(
        re.compile(
            rf"(?<![\w/&#.-])(?:https?://(?P<host>[\w.:-]+)/(?P<linked>{_REPOSITORY})/issues/"
            rf"|(?P<named>{_REPOSITORY})?#|gh-)(?P<number>{_NUMBER}){_END}(?(host){_URL_TAIL})",
            re.I,
        ),
        re.compile(
            rf"(?:^|/)(?:(?P<marked>(?:{_KIND})?(?:issues?|gh)[-_/]?))?"
            rf"(?P<number>{_NUMBER}){_END}(?(marked)|(?=[-_][^\W\d]))",
            re.I,
        ),
        takes_lists=False,
    ),
    "linear": Notation(
        re.compile(
            rf"(?<![\w/.-])(?P<url>https://linear\.app/[\w-]+/issue/)?(?P<key>{_KEY}){_END}(?(url){_URL_TAIL})", re.I
        ),
        # In lower case a key looks like any word before a number, so it must open a part of the name.
        re.compile(rf"(?:(?:^|/)(?:{_KIND})?|[-_](?=(?-i:[A-Z]{{2}})))(?P<key>{_KEY}){_END}", re.I),
    ),
    "files": Notation(
        re.compile(rf"(?<![\w/.-])(?P<key>{_TASK}){_END}", re.I),
        re.compile(rf"(?<![^\W_])(?P<key>{_TASK})(?![^\W_]|\.\d)", re.I),
    ),
}


def card_id(match: re.Match[str], repository: str) -> str:
    """Empty for what only looks like an id."""
    parts = match.groupdict(default="")
    if key := parts.get("key", "").upper():
        return key if parts.get("url") or not _NO_TEAM.fullmatch(key.partition("-")[0]) else ""
    home = (parts.get("linked") or parts.get("named") or repository).lower()
    if home == repository.lower():
        return f"#{parts['number']}"
    host = parts["host"].lower()
    return f"{home}#{parts['number']}" if not host or "github" in host or host.endswith(".ghe.com") else ""


def ids_in_branch(branch: str, notation: Notation, repository: str) -> list[str]:
    if _BRANCH_WITHOUT_CARD.search(branch):
        return []
    return [found for match in notation.in_branch.finditer(branch) if (found := card_id(match, repository))]
