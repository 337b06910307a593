"""What a failing step's output means."""

import pytest

from pr_steward.ci.logs.classify import classify, classify_notes
from pr_steward.domain.findings import Finding
from pr_steward.settings import signatures
from pr_steward.settings.yaml_nodes import Node

EXIT = "##[error]Process completed with exit code 1."
RESET = "curl: (56) Recv failure: Connection reset by peer"


def judge(output: str, extra: str = "") -> Finding:
    return classify([f"{output}\n{EXIT}".encode()], signatures.read(Node("test", extra)))


# The line that is the cause starts with =>.
CASES = {
    "a full disk, and the compile errors that go on from it": (
        "infra runner",
        "=>java.io.IOException: No space left on device\n"
        + ("A.java:[1,1] error while writing A\n" + "at a.b\n" * 30) * 3,
    ),
    "a runner's pod that never starts": ("infra runner", "=>Error: pod failed to come online: backoff timeout"),
    "a dependency that no fault explains": (
        "real dependency",
        "=>[ERROR] Failed to execute goal on project a: Could not resolve dependencies for project b:a:jar:1",
    ),
    "an error after a note that sounds like one": (
        "real error",
        "• the name is not set, so a default serves\n=>\u2a2f Please specify the home page",
    ),
    "a reset download": ("infra network", f"=>{RESET}\ntar: Error is not recoverable: exiting now"),
    "a registry's 503": ("infra registry", "=>npm error 503 Service Unavailable - GET https://r.example/a"),
    "a registry's 404": ("real dependency", "npm error code E404\n=>npm error 404 Not Found - GET https://r.example/a"),
    "a registry's 403": ("real dependency", "=>curl: (22) The requested URL returned error: 403"),
    "retries that ran out": (
        "infra network",
        "=>WARNING: Retrying after connection broken by 'Temporary failure in name resolution'\n"
        "ERROR: No matching distribution found for a",
    ),
    "a retry that recovered": (
        "unknown unknown",
        f"{RESET}\nSuccessfully installed a-1\n=>error: the changelog has no entry",
    ),
    "a warning before an unknown error": (
        "unknown unknown",
        "##[warning]Failed to restore: 503 Service Unavailable\n=>error: the changelog has no entry",
    ),
    "a fetch whose loss shows later": (
        "infra network",
        f"Cloning into 'vendor/fmt'...\n=>{RESET}\na.c:1:1: fatal error: fmt/core.h: No such file or directory",
    ),
    "a fetch of something else": (
        "real compile",
        f"Cloning into 'vendor/docs'...\n{RESET}\n=>a.c:1:1: fatal error: fmt/core.h: No such file or directory",
    ),
    "an assertion about the network": (
        "real test",
        "--- FAIL: TestA (0s)\n=>a_test.go:9: got connection reset by peer, want nil",
    ),
    "a passing Go test's output": (
        "real test",
        "=== RUN TestA\na_test.go:3: no space left on device\n--- PASS: TestA (0s)\n"
        "=== RUN TestB\n=>b_test.go:4: wrong total\n--- FAIL: TestB (0s)",
    ),
    "a passing Jest test's output": (
        "real test",
        "PASS a.test.js\nError: download failed: ECONNRESET\nFAIL b.test.js\n"
        "● b adds\n=>TypeError: add is not a function",
    ),
    "a passing test's name": (
        "real test",
        "retries the download after connection reset\n.\n.\n.\n"
        "1) Cart adds\nNoMethodError:\n=>undefined method `a' for nil",
    ),
    "a test that cannot pull its image": (
        "infra registry",
        "--- FAIL: TestA (1s)\n=>a_test.go:3: Error response from daemon: toomanyrequests",
    ),
    "one test cannot pull, another is wrong": (
        "real test",
        "--- FAIL: TestA (1s)\n=>a_test.go:3: wrong total\n--- FAIL: TestB (1s)\nb_test.go:3: pull: toomanyrequests",
    ),
    "pytest's summary": (
        "real test",
        "___ test_a ___\n>   assert a() == 2\nE   assert 1 == 2\n=>FAILED tests/test_a.py::test_a - assert 1 == 2",
    ),
    "the job's own server": ("unknown unknown", "=>curl: (7) Failed to connect to localhost port 80"),
    "a full disk under the linker": (
        "infra runner",
        "error: linking with `cc` failed\n=>= note: ld: final link failed: No space left on device",
    ),
    "a lost runner": ("infra runner", "....\n=>The runner has received a shutdown signal."),
    "a lost runner after a real failure": (
        "real types",
        "=>a.py:1: error: Name 'b' is not defined\nThe runner has received a shutdown signal.",
    ),
    "a name like a network error": ("real types", "=>a.ts(1,2): error TS2304: Cannot find name 'ECONNRESET'."),
    "Clippy": ("real lint", "=>error: unneeded `return` statement\n --> src/a.rs:1:1\nerror: could not compile `a`"),
    "a lock file": ("real lockfile", "=>a.go:3:2: missing go.sum entry for module b"),
    "warnings as errors": (
        "real lint",
        "=>docs/a.rst:4: WARNING: undefined label\n"
        "build finished with problems, 1 warning (with warnings treated as errors).",
    ),
    "a host that the job should provide": ("unknown unknown", "=>curl: (6) Could not resolve host: db"),
    "a diff's body": ("real lint", "=>diff --git a/a.go b/a.go\n@@ -1 +1 @@\n-// connection reset by peer"),
    "a new error after a failed download": (
        "real config",
        f"{RESET}\ndownload failed\n=>a.sh: line 4: NAME: unbound variable",
    ),
    "a traced command": ("real error", "+ grep 'connection reset' out.txt\n=>the bundle is too large"),
    "an error that a tool declares": (
        "real error",
        "=>error: the changelog has no entry\nAdd one that does not repeat the title",
    ),
    "a declared error that may not repeat": ("unknown unknown", "=>error: the worker did not start in time"),
    "the rest of a sentence": (
        "real lint",
        "=>error: 1 file differs:\nto go on with the uncommitted changes, pass a flag",
    ),
    "an error that the step got past": (
        "infra network",
        "tee: /etc/a.json: No such file or directory\n" + "working\n" * 50 + f"=>{RESET}",
    ),
    "a Python warning": ("real runtime", "a.py:1: UserWarning: Unable to locate credentials\n=>KeyError: 'a'"),
    "a wrapper of the compiler": (
        "real compile",
        "=>a.cu(3): error: identifier is undefined\nRuntimeError: Error compiling objects for extension",
    ),
    "a snapshot version": (
        "infra registry",
        "=>[ERROR] Plugin a:b:1-SNAPSHOT: Failed to read: 503 Service Unavailable",
    ),
    "source that pytest quotes": ("real test", "___ test_a ___\nassert ok\n>   assert a == 1\n=>E   assert 2 == 1"),
    "a wrapper's traceback after a failed download": (
        "infra network",
        f"=>{RESET}\nTraceback (most recent call last):\n"
        + 'File "ci.py", line 3, in main\nrun(step)\n' * 3
        + "subprocess.CalledProcessError: Command 'get' returned non-zero exit status 56.",
    ),
    "a wrapper's traceback after another error": (
        "real config",
        f"{RESET}\n=>a.sh: line 4: NAME: unbound variable\n"
        "subprocess.CalledProcessError: Command 'a.sh' returned non-zero exit status 1.",
    ),
    "MSBuild's wrapper of a command": (
        "infra network",
        "=>WinHttpSendRequest failed with 12002\n"
        'a.targets(1,2): error MSB3073: The command "get.cmd" exited with code 1.',
    ),
    "an address like a linter's rule": ("infra network", f"Getting https://a.example/oxlint/v1/a.tgz\n=>{RESET}"),
    "a short download": ("infra registry", "=>download of a.zip ended: received 10 bytes, expected 90"),
    "a request to retry": ("infra registry", "=>push: the lease ended, the request should be retried"),
    "a name that is not resolved": ("infra network", "=>get: the host name could not be resolved"),
    "a refusal by the job's own server, named below": (
        "unknown unknown",
        "=>migrate: failed to connect to the database: Connection refused\nIs it listening on localhost?",
    ),
    "a refusal by nobody in particular": ("unknown unknown", "=>seed failed: [Errno 111] Connection refused"),
    "a refusal by an outside service": ("infra network", "=>Error: connect ECONNREFUSED 203.0.113.4:443"),
    "a refusal of a download": ("infra network", "Downloading the SDK\n=>get failed: Connection refused"),
    "a logger's error": ("real error", "=>2030-01-02 03:04:05,678 site ERROR the menu has two roots"),
    "a rejection that may follow from a timeout": (
        "unknown unknown",
        "the export timed out\n=>check failed: the report is missing",
    ),
    "a rejection long before the end": ("unknown unknown", "=>the cache is empty\n" + "working\n" * 20),
    "a failure that blames nothing": ("unknown unknown", "=>could not finish the export"),
    "a job that only waits for others": ("unknown unknown", "=>every job must succeed"),
    "a web page in place of data": ("unknown unknown", "=>error: cannot parse the answer: <!DOCTYPE html>"),
    "PowerShell's error below its source": (
        "real error",
        "Line |\n   3 |  Get-Item $a.b\n     |  ~~~~~~~~~~~~~\n     | =>The property 'b' is read-only.",
    ),
    "a fault that PowerShell reports": (
        "infra network",
        "Line |\n   3 |  iwr $url\n     |  ~~~~~~~~\n     | =>No such host is known.",
    ),
    "a wrapper's error after a fault that the step got past": (
        "real runtime",
        f"{RESET}\n"
        + "working\n" * 5
        + "=>subprocess.CalledProcessError: Command 'a' returned non-zero exit status 1.",
    ),
    "a rejection that is denied": ("unknown unknown", "=>merged with no conflicts"),
    "a label of a form": ("real error", "=>error: form elements must have labels"),
    "a compiler that was killed": (
        "infra runner",
        "error: could not compile `a`\n=>process didn't exit successfully: `rustc a.rs` (signal: 9, SIGKILL: kill)",
    ),
    "a compiler that crashed after a real error": (
        "real compile",
        "=>a.c:1:1: error: no such type\ng++: fatal error: Killed signal terminated program cc1plus",
    ),
    "a dead link beside a dead host": (
        "real dependency",
        "=>[404] https://a.example/gone\nhttps://b.example: getaddrinfo: Name or service not known",
    ),
    "a connection that fails in new words": ("infra network", "=>get: dial tcp 203.0.113.4:443: the moon is full"),
    "an outage a few lines into a test's error": (
        "infra network",
        "--- FAIL: TestA (1s)\na_test.go:3: exit status 1\ncould not download it\nhttps://a.example/b:\n=>i/o timeout",
    ),
    "saving results fails after the error": (
        "real runtime",
        "=>RuntimeError: no cart\nFailed to upload artifacts: Unable to locate credentials",
    ),
    "a banner and a passing test": (
        "real error",
        "Your version of Packer is out of date!\nunknown option fallback:   OK\n=>Please run the formatter",
    ),
    "a warning of javac": ("real compile", "A.java:[1,1] [deprecation] old\n=>B.java:[2,2] cannot find symbol"),
    "a table of results": ("real test", "opens     PASS\n=>sums      FAIL\ncloses    PASS\nTests ok 2/3"),
    "a list below its heading": ("real error", "Problems:\nLinks\n=>page 3 leads nowhere\nWrote results.json"),
    "rake's message": ("real error", "rake aborted!\n=>No Rakefile here\n/gems/rake:15:in `<main>'\nTasks: TOP => a"),
    "a wrapper's closing lines": (
        "unknown unknown",
        "=>three are left\nerror Command failed with exit code 1.\nmake: Leaving directory '/a'\nsys\t0m1.0s",
    ),
    "a compiler's own assertion": (
        "infra runner",
        "thread 'rustc' panicked at compiler/rustc_a/src/b.rs:1:1:\n=>assertion `left == right` failed",
    ),
    "a count of failures": ("real error", "Failures:\n=>the total is off by one\nFAILED: 1 Tests"),
    "a checker's closing list": (
        "real dependency",
        "404 https://a.example/allowed\nIssues:\n=>404 https://a.example/gone",
    ),
    "an unknown tool": ("real error", "Check failed\n=>page.adoc must have a title\nmake: *** [all] Error 2"),
}


@pytest.mark.parametrize(("expected", "output"), CASES.values(), ids=CASES)
def test_class_kind_and_cause(expected: str, output: str) -> None:
    finding = judge(output.replace("=>", ""))
    assert f"{finding.category} {finding.kind}" == expected
    assert finding.cause == output.partition("=>")[2].splitlines()[0]


@pytest.mark.parametrize("line", ["", "BUILD FAILED in 3s", "make: *** [all] Error 2", "npm error code 1", "Done"])
def test_a_generic_line_has_no_fingerprint(line: str) -> None:
    finding = judge(line)
    assert (finding.category, finding.fingerprint) == ("unknown", "")


SAME = {
    "systems and line numbers": (
        "/home/runner/work/r/r/src/A.cs(3,4): error CS0246: no type",
        "D:\\a\\r\\r\\src\\A.cs(9,1): error CS0246: no type",
    ),
    "addresses": ("connect ETIMEDOUT 203.0.113.4:443", "connect ETIMEDOUT 203.0.113.77:443"),
    "durations": ("--- FAIL: TestA (0.31s)", "--- FAIL: TestA (12.00s)"),
    "temporary files": ("OSError: cannot read /tmp/ab1/x at 10:00:01", "OSError: cannot read /tmp/zz9/x at 11:30:00"),
    "hashes": ("fatal: not our ref 4be1d0c97a3f", "fatal: not our ref 99aa00c97a11"),
}
DIFFERENT = {
    "tests": ("___ test_a ___\nE   assert False", "___ test_b ___\nE   assert False"),
    "files": ("error[E0308]: mismatched types\n--> a.rs:1:1", "error[E0308]: mismatched types\n--> b.rs:1:1"),
    "names": ("a.go:1:1: undefined: b", "a.go:1:1: undefined: c"),
}


@pytest.mark.parametrize(("one", "other"), SAME.values(), ids=SAME)
def test_one_failure_keeps_its_fingerprint(one: str, other: str) -> None:
    assert judge(one).fingerprint == judge(other).fingerprint != ""


@pytest.mark.parametrize(("one", "other"), DIFFERENT.values(), ids=DIFFERENT)
def test_two_failures_have_two_fingerprints(one: str, other: str) -> None:
    assert judge(one).fingerprint != judge(other).fingerprint


PATHS = {
    "Windows": ("D:\\a\\r\\r\\src\\A.cs(3,4): error CS0246: no type", ("src/A.cs",)),
    "a JVM class": ("[ERROR] com.shop.CartTest.adds -- Time elapsed: 1 s <<< FAILURE!", ("com/shop/CartTest",)),
    "a .NET class": ("Failed Shop.Tests.CartTests.Adds [4 ms]", ("CartTests",)),
    "no passing file, no library": (
        "PASS a.test.js\nFAIL b.test.js\n● adds\nTypeError: no\nat f (node_modules/c/d.js:1:1)",
        ("b.test.js",),
    ),
    "at most ten": ("\n".join(f"f{n}.go:1:1: undefined: a" for n in range(30)), tuple(f"f{n}.go" for n in range(10))),
}


@pytest.mark.parametrize(("output", "paths"), PATHS.values(), ids=PATHS)
def test_paths(output: str, paths: tuple[str, ...]) -> None:
    assert judge(output).paths == paths


def test_what_is_quoted_is_bounded_and_keeps_the_reason() -> None:
    filler = "\n".join(["word " * 100] * 20)
    finding = judge(f"{filler}\nerror: {'long ' * 900}Connection reset\n{filler}")
    assert len(finding.cause) <= 300 and finding.cause.endswith("Connection reset")
    assert len(finding.excerpt) <= 1200 and finding.cause in finding.excerpt
    assert len(judge("a\n" * 30 + RESET + "\nb" * 12).excerpt.splitlines()) == 12


def test_a_users_signature_wins() -> None:
    assert judge(RESET, "real: [connection reset]").category == "real"
    finding = judge("a.py:1: error: licence server busy", "- {pattern: licence*busy, kind: licence}")
    assert (finding.category, finding.kind) == ("infra", "licence")


NOTES = {
    "a lost runner": (["The hosted runner lost communication with the server."], "Test", "infra"),
    "the runner's own step": ([], "Set up job", "infra"),
    "an action that does not exist": (
        ["Unable to resolve action `a/b@v9`, unable to find version"],
        "Set up job",
        "real",
    ),
    "a compiler's annotation": (["a.go:1:1: undefined: b", "Process completed with exit code 1."], "Build", "real"),
    "only an exit code": (["Process completed with exit code 1."], "Test", "unknown"),
    "nothing": ([], "", "unknown"),
}


@pytest.mark.parametrize(("annotations", "step", "category"), NOTES.values(), ids=NOTES)
def test_notes_stand_in_for_a_lost_log(annotations: list[str], step: str, category: str) -> None:
    assert classify_notes(annotations, step).category == category


@pytest.mark.parametrize(
    "output",
    [
        "error: failed to publish a\n\nCaused by:\n  it is too large",
        "error: failed to publish a\n\nCaused by:\n  failed to pack\n\nCaused by:\n  it is too large",
        "Execution failed for task ':pack'.\n> A failure occurred while executing a\n   > it is too large",
    ],
)
def test_the_innermost_reason_completes_the_cause(output: str) -> None:
    assert judge(output).cause.endswith("a: it is too large")


def test_a_test_whose_import_from_a_cdn_meets_a_5xx_is_infra():
    assert judge("FAIL a.test.js\n● loads\nTypeError: Import 'https://esm.sh/a' failed: 522").category == "infra"
