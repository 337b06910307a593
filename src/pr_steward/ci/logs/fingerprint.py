"""What stays the same when a failure repeats: its fingerprint, and the files that it names."""

import re
from collections.abc import Iterable
from functools import lru_cache

from pr_steward.domain.effects import digest
from pr_steward.domain.findings import FailedTest

_MAX_PATHS = 10

_WORKSPACE = re.compile(
    r"(?:file://)?(?:/(?:home|Users)/[\w.-]{1,40}/work|/__w|/?\b[A-Za-z]:/a|(?<![\w./-])[\w./:-]{0,100}/_work)"
    r"/[^/\s]{1,100}/[^/\s]{1,100}/|/github/workspace/"
)
_WORKSPACE_SIGNS = ("work/", "/__w/", ":/a/", "/workspace/")
_NUMBER = r"-?\d[\d.]{0,20}"
_BOUND = r"(?:less|greater|below|above|under|within|at (?:most|least)|close to|exceed)"
_VOLATILE = tuple(
    (re.compile(source), stand_in)
    for source, stand_in in (
        (
            r"\d{4}[-/]\d\d[-/]\d\d(?:[T _]\d\d[:_]\d\d[:_]\d\d[\d._]{0,10}Z?)?|\b\d\d?:\d\d:\d\d(?:[.,]\d{1,9})?",
            "TIME",
        ),
        (r"(?:/private)?(?:/tmp|/var/folders|(?:\b[A-Z]:)?(?<!\w)[\w/~.-]{0,80}/(?:_temp|Temp))/[^\s'\"]*", "TEMP"),
        (r"(?<!\S)\S{0,200}/(?:site-packages|hostedtoolcache)/", "LIB/"),
        # What was measured: a quantity with its unit, a long fraction, and what was compared with a bound.
        (r"(?<![\w.])\d(?:[\d.,]{0,20} ?(?:[kKMG]i?B|bytes|%|fps)(?!\w)|\d{0,11}\.\d{4,20}(?:e-?\d+)?\b)", "N"),
        (rf"(?<![\w.]){_NUMBER}\)?(?= (?:[<>]=? |(?:to be |is |was )?(?:not )?{_BOUND}))", "N"),
        (rf"(xpected:? (?:[<>]=?|(?:a value )?{_BOUND}).{{1,60}}(?:Received|got|was):? +<?){_NUMBER}", r"\1N"),
        (r"\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\b0x[0-9a-fA-F]{6,16}\b|@[0-9a-f]{6,8}\b", "ID"),
        (r"\b(?=[a-f]{0,20}\d)(?=\d{0,20}[a-f])[0-9a-f]{7,128}\b|\b\d{9,20}\b|\bref \w{1,40}::\w{1,40}", "ID"),
        (r"(?:\b\d{1,3}(?:\.\d{1,3}){3}|\blocalhost|\[[0-9a-f:]{2,40}\])(?::\d{1,5})?", "ADDRESS"),
        (r"\b(?:\d{1,6}[hm] ?){0,2}\d{1,9}(?:\.\d{1,9})? ?(?:[nµum]?s|sec(?:ond)?s?|min(?:ute)?s?)\b", "DURATION"),
        (r"(\.\w{1,8})(?::\d{1,7}(?::\d{1,5})?|:?[(\[]\d{1,7}(?:, ?\d{1,5}){0,3}[)\]])", r"\1"),
        (r"(?i)\b(line|column|col|pid|process|port|attempt|goroutine|stream id)[ :=]\d{1,9}", r"\1"),
        (
            r"^(?:#?\d{1,6}[):]?\d{0,4} |not ok \d{1,6})|\[ *\d{1,3}%\]|\[gw\d{1,3}\]|\(\d{1,7}\)(?= panicked)|\.exe\b",
            "",
        ),
        (r"[_=-]{3,}|\s+", " "),
    )
)
_EXTENSIONS = (
    "py|pyi|js|jsx|mjs|cjs|ts|tsx|mts|cts|vue|svelte|go|rs|java|kt|kts|scala|groovy|clj|cs|fs|vb|rb|php|c|cc|cpp|cxx|h|hpp"
    "|m|mm|swift|dart|ex|exs|erl|hs|ml|lua|pl|t|R|jl|zig|sh|ps1|bats|tf|nix|bzl|proto|sql|css|scss|html|md|mdx|rst"
    "|yml|yaml|toml|json|feature"
)
_FILE = re.compile(rf"(?<![\w@./+-])[\w@./+-]{{1,300}}\.(?:{_EXTENSIONS})(?![\w/-]|\.\w|\(\D)")
_TEST_CLASS = re.compile(
    r"(?<![\w.])((?:\w{1,60}\.){0,12})([A-Z]\w{1,80}(?:Tests?|Spec|Suite|IT))"
    r"(?=[.$:(]| >|$)(?!\.[A-Z]\w{0,80}Tests?\b|\.(?:dll|csproj))"
)
# A log and a report of one failure differ in whether they have this prefix.
_ANY_ERROR = re.compile(r"^(?:(?:error|Error|AssertionError)(?: \[ERR_\w{1,20}\])?: )+")
_URL = re.compile(r"https?://\S+")
_FOREIGN = re.compile(
    r"(?:^|/)(?:node_modules|site-packages|dist-packages|hostedtoolcache|\.cargo|\.rustup|rustc|pkg/mod|gems|_temp|_actions)/"
    r"|^/(?:usr/(?!src/app)|opt/|tmp/)|^Node\.js$"
)
_FRAMEWORKS = ("org.junit.", "junit.", "Xunit.", "NUnit.", "Microsoft.", "org.scalatest.")


def portable(text: str) -> str:
    """Remove the runner's workspace from paths, and use forward slashes."""
    text = text.replace("\\\\", "/").replace("\\", "/")
    return _WORKSPACE.sub("", text) if any(sign in text for sign in _WORKSPACE_SIGNS) else text


def fingerprint(*texts: str) -> str:
    return digest(*dict.fromkeys(map(_normalised, texts)))


def fingerprint_of_errors(errors: Iterable[str]) -> str:
    """Return one fingerprint for the errors of a test's attempts, in any order."""
    return digest(*sorted({_normalised(_ANY_ERROR.sub("", error)) for error in errors}))


def fingerprint_of_set(tests: Iterable[FailedTest]) -> str:
    """Return one fingerprint for a job's failures, in any order."""
    return digest(*sorted({" ".join(test.key) for test in tests}))


@lru_cache(maxsize=4096)
def _normalised(text: str) -> str:
    text = portable(text.strip())
    for volatile, stand_in in _VOLATILE:
        text = volatile.sub(stand_in, text)
    return text.strip()


def named_paths(texts: Iterable[str]) -> tuple[str, ...]:
    found: dict[str, None] = {}
    for text in texts:
        plain = portable(_URL.sub("", text))
        files = [re.sub(r"^(?:\.\.?/)+", "", path) for path in _FILE.findall(plain) if not _FOREIGN.search(path)]
        found.update(dict.fromkeys(files or _test_classes(plain)))
        if len(found) >= _MAX_PATHS:
            break
    return tuple(found)[:_MAX_PATHS]


def _test_classes(text: str) -> list[str]:
    """Return the paths of the test classes in the text. A JVM package becomes folders; a .NET namespace does not."""
    return [
        (package.replace(".", "/") if package.islower() else "") + name
        for package, name in _TEST_CLASS.findall(text)
        if not package.startswith(_FRAMEWORKS)
    ]
