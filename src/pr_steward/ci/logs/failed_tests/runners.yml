# How each test runner reports its failures. `Runner` in runners.py explains the keys.
#
# Each key holds regular expressions, one per line. They see the step without timestamps, colours, indentation and
# empty lines, as UTF-8 bytes: write (?:✓|✔) and not [✓✔]. Each starts at the start of a line, and \n leads to the next.
# Give every repeat of a wide class a bound.

runners:
  pytest:
    hints: [FAILED, ERROR, "_ test", "_ Test"]
    separator: "::"
    listed: |
      (?:\[gw\d+\] \[ *\d+%\] )?(?:FAILED|ERROR|SUBFAIL(?:ED)?\S{0,200}) (?:\[[\d.]+s\] )?(?P<suite>[^\s:][^\n:]{0,300}\.\w{1,8})::(?P<name>[^\s\[]{1,300}(?:\[.{0,500}?\])?)(?: - (?P<message>.{1,2000}))?$
      ERROR (?P<suite>[^\s:]{1,300}\.py)(?: - (?P<message>.{1,2000}))?$
      (?P<suite>[^\s:]{1,300}\.py)::(?P<name>[^\s\[]{1,300}(?:\[.{0,500}?\])?) (?:<- \S{1,300} )?(?:FAILED|ERROR)(?: +[\[(].{1,80})?$
    output: |
      _{1,200} ERROR collecting (?P<suite>\S{1,300}) _{1,200}$
      _{1,200} (?:ERROR at \w{1,10} of |\[doctest\] )?(?P<name>[^_\s].{0,800}?) _{1,200}$
    fallback: |
      _{1,200} (?:ERROR at \w{1,10} of )?(?P<name>[Tt]est.{1,800}?) _{1,200}$
    passed: |
      (?P<suite>[^\s:]{1,300}\.py)::(?P<name>[^\s\[]{1,300}(?:\[.{0,500}?\])?) PASSED\b
      (?:\[gw\d+\] \[ *\d+%\] )?PASSED (?P<suite>[^\s:]{1,300}\.py)::(?P<name>.{1,800})$
    end: |
      ={1,200} .{1,200} ={1,200}$
    count: |
      (?:={1,200} )?(?=\d+ \w.{0,200} in [\d.]+ ?s)(?:(\d+) failed,? )?(?:\d+ (?!error)[\w ]{1,30},? )*?(?:(\d+) errors?,? )?(?:\d+ rerun )?in [\d.]+ ?s
    stopped: |
      !{1,200} .{0,40}(?:stopping after|Interrupted|KeyboardInterrupt|Exit)
      INTERNALERROR>
      \+{3,200} Timeout \+

  unittest:
    hints: ["FAIL: ", "ERROR: "]
    failure: |
      (?:FAIL|ERROR)(?: \[[\d.]+s\])?: (?P<name>[\w.]{1,200} \([\w.]{1,300}\)(?: [(\[].{1,300})?)$
    end: |
      Ran \d+ tests? in 
    count: |
      FAILED \((?:failures=(\d+))?(?:, )?(?:errors=(\d+))?

  Jest:
    hints: [FAIL, ●]
    separator: " › "
    suite: |
      (?:FAIL +|Errors thrown in )(?P<suite>(?:[^\s>]{1,60} +){0,3}\S{1,300}\.[cm]?[jt]sx?)(?: \(.{1,60}\))?$
    failure: |
      ● Test suite failed to run$
      ● (?!Console$|Test suite failed to run$|(?:Validation|Deprecation) \w+:?$|process\.exit called|Cannot log after| |\(|\S{1,60}\.service\b|(?:Unrecognized CLI|Multiple conf))(?P<name>.{1,800})$
    failed-suite: |
      FAIL +(?P<suite>(?:[^\s>]{1,60} +){0,3}\S{1,300}\.[cm]?[jt]sx?)(?: \(.{1,60}\))?$
    needs: |
      (?:FAIL +\S|Tests: +\d|Test Suites: |Errors thrown in |● .{1,800}\n(?:expect\(|\w{0,40}Error\b|thrown: |Expected))
    end: |
      (?:PASS +\S|● Console$|Summary of all failing tests|Test Suites: |Snapshot Summary|Jest has detected)
    opens: |
      (?:FAIL +\S|Errors thrown in )
    closes: |
      Jest has detected the following
    count: |
      Tests: +(\d+) failed
    stopped: |
      Test Suites: .{1,80}\d+ of \d+ total

  Vitest:
    hints: [FAIL]
    separator: " > "
    failure: |
      FAIL +(?P<suite>(?:[^\s>]{1,60} +){0,2}\S{1,300}\.\w{2,6}) > (?P<name>.{1,800})$
      FAIL +(?P<suite>(?:[^\s>]{1,60} +){0,2}\S{1,300}\.\w{2,6}) \[ \S{1,300} \]$
    shares-output: true
    end: |
      (?:⎯|Test Files )
    count: |
      Tests +(\d+) failed
    stopped: |
      (?:Vitest caught \d+ unhandled|Errors +\d+ errors?$|Test Files +1 failed \((?!1\)))

  Mocha and Cypress:
    hints: [" failing"]
    separator: " > "
    starts-closed: true
    opens: |
      \d+ failing$
    closes: |
      (?:\d+ passing\b|\(Results\)|Running: +\S)
    suite: |
      Running: +(?P<suite>\S{1,300}) +\(\d+ of \d+\)
    failure: |
      \d+\) (?P<name>(?:.{1,300}+(?<!:)\n(?!\d+\) )){0,12}.{1,300}):$
    count: |
      (\d+) failing$

  node:test:
    hints: [✖]
    separator: " > "
    starts-closed: true
    opens: |
      (?:✖ failing tests|Failed tests):$
    closes: |
      (?:ℹ tests \d|▶ |✔ )
    failure: |
      (?:test at (?P<suite>\S{1,300}?):\d+:\d+\n)?✖ (?P<name>.{1,800}) \([\d.]+m?s\)$
    count: |
      ℹ (?:fail|cancelled) (\d+)$

  TAP:
    hints: [not ok]
    failure: |
      not ok \d+ (?:- )?(?!.{0,800}# (?i:TODO|SKIP))(?P<name>.{1,800}?)(?: # time=.{1,20}| in \d+m?s)?$
    ignored: |
      failureType: 'subtestsFailed'
    end: |
      (?:ok \d|# Subtest|1\.\.\d|\.\.\.$|# tests \d)
    count: |
      # (?:fail|cancelled) +(\d+)$
    stopped: |
      Bail out!

  Bun:
    hints: [(fail)]
    separator: " > "
    output-comes-first: true
    suite: |
      (?P<suite>\S{1,300}\.[cm]?[jt]sx?):$
    opens: |
      \S{1,300}\.[cm]?[jt]sx?:$
    closes: |
      \d+ tests? failed:$
    failure: |
      \(fail\) (?P<name>.{1,800}?)(?: \(attempt \d+\))?(?: \[[\d.]+m?s\])?$(?:\n\^ (?P<message>.{1,300}))?
    passed: |
      \(pass\) (?P<name>.{1,800}?) \(attempt \d+\)
    end: |
      \((?:pass|skip|todo)\) 
    count: |
      (\d+) fail$
    stopped: |
      (?:Bailed out after|# Unhandled error between tests)

  Deno:
    hints: [FAILURES, ERRORS]
    separator: " > "
    starts-closed: true
    opens: |
      ERRORS$
    closes: |
      FAILURES$
    failure: |
      (?P<name>.{1,800}) => (?P<suite>\S{1,300}?):\d+:\d+$
      (?P<suite>\S{1,300}) \(uncaught error\)$
    count: |
      FAILED \| .{1,60} \| (\d+) failed

  Playwright:
    hints: [›]
    separator: " › "
    starts-closed: true
    opens: |
      \d+ failed$
    closes: |
      \d+ (?:flaky|skipped|passed|interrupted|did not run)\b
    listed: |
      (?P<suite>(?:\[.{1,80}\] › )?\S{1,300}?):\d+:\d+ › (?P<name>.{1,800}?)(?: (?:─){1,200})?$
    output: |
      \d+\) (?P<suite>(?:\[.{1,80}\] › )?\S{1,300}?):\d+:\d+ › (?P<name>.{1,800}?)(?: (?:─){1,200})?$
    end: |
      Retry #\d
    count: |
      (\d+) failed$
    stopped: |
      (?:\d+ (?:did not run|interrupted|errors? (?:was|were) not a part)|Testing stopped early)

  gotestsum:
    hints: ["=== FAIL: "]
    replaces: Go
    separator: .
    subtests: /
    failure: |
      === FAIL: (?P<suite>\S{1,300}) (?P<name>[^\s(]\S{0,800})(?: \(re-run (?P<attempt>\d+)\))? \(
      === FAIL: (?P<suite>\S{1,300})  \(
    end: |
      (?:DONE \d|=== (?:Errors|SKIP|Skipped))
    stopped: |
      (?:panic: |=== Errors$)

  Go:
    hints: [FAIL]
    separator: .
    subtests: /
    suite-comes-last: true
    suite: |
      (?:FAIL|ok) *\t(?P<suite>\S{1,300})
    failure: |
      --- FAIL: (?P<name>\S{1,800}) \(
    failed-suite: |
      FAIL\t(?P<suite>\S{1,300})(?: (?P<message>\[(?:build|setup) failed\]))?
    fallback: |
      panic: (?P<message>test timed out) after \S{1,20}\nrunning tests:\n(?P<name>\S{1,800}) \(
    output: |
      === (?:RUN|CONT|NAME) +(?P<name>\S{1,800})$
    end: |
      (?:--- (?:PASS|SKIP): |FAIL$|=== PAUSE)
    stopped: |
      (?:panic: |fatal error: )

  Go with -json:
    hints: ['"Action":"fail"']
    separator: .
    subtests: /
    listed: |
      \{.{0,60}"Action":"fail","Package":"(?P<suite>[^"\n]{1,300})","Test":"(?P<name>[^"\n]{1,800})"
    output: |
      \{.{0,60}"Action":"output","Package":"(?P<suite>[^"\n]{1,300})","Test":"(?P<name>[^"\n]{1,800})","Output":" +(?=\S{1,200}_test\.go:)
    end: |
      \{"Time":
    stopped: |
      \{.{0,900}(?:"Output":"panic: |"FailedBuild":)

  nextest:
    hints: ["s] "]
    replaces: cargo test
    separator: " "
    listed: |
      (?:TRY \d+ )?(?:FAIL(?: \+ LEAK)?|FL\+LK|TIMEOUT|TMT|ABORT|SIG[A-Z]{3,6}|SEGV|ABRT|LEAK-FAIL) \[ *[\d.]+s\] (?:\(.{1,30}?\) )?(?P<suite>\S{1,300}) (?P<name>\S{1,800})$
    output: |
      thread '(?P<name>\S{1,800})'(?= (?:\(\d+\) )?panicked)
    passed: |
      (?:FLAKY \d+/\d+|TRY \d+ PASS) \[ *[\d.]+s\] (?:\(.{1,30}?\) )?(?P<suite>\S{1,300}) (?P<name>\S{1,800})$
    end: |
      (?:PASS|SLOW|Summary) \[
    count: |
      Summary \[.{1,120}? (\d+) failed(?:.{0,40}? (\d+) timed out)?
    stopped: |
      (?:warning: \d+/\d+ tests? (?:was|were) not run|Summary \[ *[\d.]+s\] \d+/\d+ tests)

  cargo test:
    hints: [FAILED]
    listed: |
      test (?P<name>\S{1,300}(?: - .{1,300}?)?)(?: \(line \d+\))?(?: - (?:should panic|compile(?: fail)?))? \.\.\. FAILED$
    failure: |
      ---- (?P<name>\S{1,300}(?: - .{1,300}?)?)(?: \(line \d+\))? stdout ----$
    output: |
      thread '(?!main')(?P<name>\S{1,800})'(?= (?:\(\d+\) )?panicked)
    fallback: |
      thread '(?!main')(?P<name>\S{1,800})'(?= (?:\(\d+\) )?panicked)
    needs: |
      (?:test result: FAILED|test .{1,600} \.\.\. FAILED$)
    opens: |
      failures:$
    closes: |
      successes:$
    end: |
      test result: 
    count: |
      test result: FAILED\. \d+ passed; (\d+) failed
    stopped: |
      process didn't exit successfully: .{1,400}\(signal: 
    skips-suites: |
      error: test failed, to rerun pass

  Maven:
    hints: ["<<< ", "Tests run: "]
    separator: .
    suite: |
      (?:\[\w{4,7}\] )?Tests run: .{1,200}<<< \w+! -{1,2} in (?P<suite>.{1,300})$
    failure: |
      (?:\[ERROR\] )?(?P<name>[^\s(]{1,300}(?:\[.{0,300}\])?)\((?P<suite>[\w$]{1,80}(?:\.[\w$]{1,80}){1,20})\) +Time elapsed: .{1,30}<<< (?:FAILURE|ERROR)!
      (?:\[ERROR\] )?(?P<suite>(?:[a-z_]\w{0,60}\.){1,20}[A-Z][\w$]{0,200})(?:\.(?P<name>.{1,500}?))?(?: --)? +Time elapsed: .{1,30}<<< (?:FAILURE|ERROR)!
      (?!.{0,10}Tests run: )(?:\[ERROR\] )?(?P<name>.{1,500}?)(?: --)? +Time elapsed: .{1,30}<<< (?:FAILURE|ERROR)!
    fallback: |
      \[ERROR\] {3}(?P<suite>[A-Z][\w$]{1,200})(?:>[\w$]{1,200})?\.(?P<name>\w{1,200})(?::\S{1,300})? (?P<message>.{1,2000})
    passed: |
      \[WARNING\] (?P<suite>(?:[a-z_]\w{0,60}\.){1,20}[A-Z][\w$]{0,200})\.(?P<name>.{1,500}?)(?:\((?P=suite)\))?(?=\n\[\w+\] +Run 1: )
    end: |
      (?:\[(?:INFO|WARNING|ERROR)\]|Running \S|Results ?:)
    count: |
      (?:\[\w{4,7}\] )?Tests run: \d+, Failures: (\d+), Errors: (\d+), Skipped: \d+(?:, Flakes: \d+)?$
    stopped: |
      .{0,300}(?:The forked VM terminated|There was a timeout (?:or other error )?in the fork|Crashed tests:)
    skips-suites: |
      \[INFO\] .{1,200} SKIPPED$

  Gradle:
    hints: [" FAILED"]
    separator: " > "
    failure: |
      (?:Gradle Test (?:Run|Executor) \S{1,200} > ){0,2}(?P<suite>[^\s>].{0,300}?) > (?P<name>.{1,800}?)(?:\(\))? ?FAILED$
    passed: |
      (?:Gradle Test (?:Run|Executor) \S{1,200} > ){0,2}(?P<suite>[^\s>].{0,300}?) > (?P<name>.{1,800}?)(?:\(\))? PASSED$
    end: |
      (?:> Task |FAILURE: |.{1,800} (?:SKIPPED|STARTED|STANDARD_(?:OUT|ERROR))$)
    count: |
      \d+ tests? completed, (\d+) failed
    stopped: |
      .{0,40}Process 'Gradle Test Executor \d+' finished with
    skips-suites: |
      > There were failing tests

  Ant:
    hints: ["Testcase: "]
    separator: .
    suite: |
      Testsuite: (?P<suite>\S{1,300})$
    failure: |
      Testcase: (?P<name>[^\s(]{1,300})(?:\(\S{1,300}\):\s| took .{1,20}\n)(?:Caused an ERROR|FAILED)$
    end: |
      (?:Testcase: |BUILD FAILED)

  RSpec:
    hints: ["rspec ", "Failure/Error", "An error occurred while loading"]
    separator: " "
    listed: |
      rspec '?(?:\./)?(?P<suite>\S{1,300}?\.rb)[:\[]\S{1,60} # (?P<name>.{1,800})$
    failure: |
      An error occurred while loading (?:\./)?(?P<suite>\S{1,300}\.rb)\.(?: - Did you mean\?\n.{1,300})?
    output: |
      \d+\) (?P<name>.{1,800})$
    fallback: |
      \d+\) (?P<name>.{1,800})(?=\nFailure/Error:)
    end: |
      Finished in \d
    count: |
      \d+ examples?, (\d+) failures?
    stopped: |
      \d+ examples?, .{1,60} occurred outside of examples

  minitest:
    hints: ["Failure:", "Error:", " FAIL (", " ERROR ("]
    separator: "#"
    failure: |
      (?:\d+\) )?(?:Failure|Error):\n(?P<suite>[A-Z][^#\n]{0,300})#(?P<name>test_.{1,500}?)(?: \[.{1,300}\])?:$
      (?P<suite>[A-Z].{0,300})\n(?P<name>test_.{1,500}?) +(?:FAIL|ERROR) \([\d.]+s\)$
      (?:FAIL|ERROR) (?P<suite>[A-Z][^#\n]{0,300})#(?P<name>test_.{1,500}?) \([\d.]+s\)$
    end: |
      (?:Finished in \d|(?:bin/)?rails test )
    count: |
      \d+ (?:runs|tests), \d+ assertions, (\d+) failures, (\d+) errors
    stopped: |
      Interrupted\. Exiting

  PHPUnit:
    hints: ["There was 1 ", "There were "]
    separator: "::"
    starts-closed: true
    opens: |
      There (?:was|were) \d+ (?:error|failure)s?:$
    closes: |
      (?:There (?:was|were) \d+ (?!(?:error|failure)s?:)|\d+ tests? triggered|FAILURES!|ERRORS!)
    failure: |
      \d+\) (?P<suite>[\w\\]{1,300})::(?P<name>\w{1,300}(?: with data set (?:#\d+|".{0,300}?"(?= \(|$))|#\d+|@.{1,300}?(?= with data |$))?).{0,2000}
    count: |
      Tests: \d+, Assertions: \d+(?:, Errors: (\d+))?(?:, Failures: (\d+))?
    stopped: |
      (?:PHP )?Fatal error: 

  PHPUnit with testdox:
    hints: [✘]
    separator: "::"
    needs: |
      PHPUnit \d
    suite: |
      .{1,200} \((?P<suite>\w{1,80}(?:\\\w{1,80}){1,12})\)$
    failure: |
      ✘ (?P<name>.{1,500}?)(?: +\[?[\d.]+ ms\]?)?$
    end: |
      (?:✔ |Time: )
    count: |
      Tests: \d+, Assertions: \d+(?:, Errors: (\d+))?(?:, Failures: (\d+))?

  dotnet test:
    hints: ["Failed ", "failed "]
    failure: |
      (?:Failed|X) (?P<name>\S.{0,800}?) \[(?:< )?\d[\d a-z.]{0,20}s\]$
      failed (?P<name>[A-Z].{0,800}?) \(\d[\d a-z.]{0,20}s\)$
    end: |
      (?:Passed|Skipped|Failed!|Test Run |Test run summary|Results File|Total tests)
    count: |
      Failed! +- Failed: +(\d+)
      (?:Total tests: \d+\n(?:Passed: \d+\n)?Failed|total: \d+\nfailed): (\d+)$
    stopped: |
      (?:The active test run was aborted|Test Run Aborted)

  CTest:
    hints: ["***", "The following tests FAILED"]
    replaces: GoogleTest
    failure: |
      (?:\d+/\d+ )?Test +#\d+: (?P<name>.{1,500}?) \.{1,200}.{0,30}\*\*\*(?P<status>Failed|Exception(?:: \w{1,20})?|Timeout|Not Run(?! \(Disabled)).{0,200}
    fallback: |
      \d+ - (?P<name>.{1,500}?) \((?P<status>Failed|Timeout|SEGFAULT|Not Run|Subprocess aborted|Exception|ILLEGAL)\)
    passed: |
      Test +#\d+: (?P<name>.{1,500}?) \.{1,200} +Passed
    end: |
      (?:Start +\d+: |\d+/\d+ Test +#|test \d+$)
    count: |
      \d+% tests passed, (\d+) tests? failed

  GoogleTest:
    hints: ["[  FAILED  ]"]
    listed: |
      \[  FAILED  \] (?P<name>[\w/]{1,300}\.[\w/]{1,300})
    output: |
      \[ RUN +\] (?P<name>\S{1,600})$
    end: |
      \[ +OK \]
    count: |
      (\d+) FAILED TESTS?$

any-runner:
  # The step was ended from outside or crashed, so more tests might have failed.
  stopped: |
    (?:Error: )?Process completed with exit code (?:124|13[0-9]|143)\.
    (?:Error: )?The (?:operation was cancell?ed|runner has received a shutdown|.{0,300}(?:has timed out after|has exceeded the maximum))
    (?:Fatal Python error|FATAL ERROR: .{0,80}heap|Killed$|Segmentation fault)

  # Where a failed test's error starts in its output. The first expression that matches wins. With none, it is the
  # first line that is not `preamble`.
  error: |
    E +(?P<error>\S)
    .{0,300}panicked at .{1,300}:\n(?P<error>.)
    .{0,300}panicked at (?P<error>')
    Error Message:\n(?P<error>.)
    error: [|>]-?\n(?P<error>.)
    (?:failureType: .{1,40}\n)error: ["']?(?P<error>.)
    Error Trace:.{0,400}\n(?:.{1,400}\n){0,20}?Error:\s{1,20}(?P<error>.)
    (?P<error>panic: )
    Traceback \(most recent call last\):\n(?:.{1,400}\n){1,400}?(?P<error>(?:\w{1,60}\.){0,8}[A-Z]\w{0,80}(?:: |$))
    .{1,300}:\d+: Failure\n(?P<error>.)
    Failure/Error:\n(?:.{1,400}\n){1,12}?(?P<error>expected|\(|[A-Z][\w:]{1,80}:$)
  # The same, where the last match counts: what comes before it is the test's own logging.
  last-error: |
    (?P<error>\S{1,200}_test\.go:\d+: \S)
    \^\n(?P<error>(?:error|\w{0,60}Error): )
  preamble: |
    (?:[-=_~^.│┐├┴ ]{1,300}$|● |Failure/Error:|duration_ms: |type: |location: |severity: |exitcode: |stack: [|>]|at \S|(?:---|===) [A-Z]{3,5}\b|\[gw\d+\]|[\w\\]{1,300}::test\w|(?:> ?)?\d+ \||\[[\w -]{1,80}\] › |\S{1,300}\.\w{2,3}:\d+:\d+ )
  # Without a mark, a line like this is preferred to the first, which may be something that the test printed.
  likely-error: |
    .{0,300}?(?:(?:Error|Exception|Failure)\b|[Aa]ssert|[Ee]xpect|error\b|[Ff]ailed|[Tt]imed out|[Tt]imeout|thrown: )
  # An error that leaves the values to a diff below it.
  before-diff: |
    .{0,60}(?:expect\(|Failed asserting that two|Expected values to be (?:strictly |loosely )?deep)
  # Lines that go on with the error, such as the two values that differed.
  detail: |
    (?:E +)?(?:(?:Expected|Received|Actual|But was|Locator)(?: [\w ]{1,20})?|left|right|got|expected|actual) {0,8}: 
    > (?!\d+ \|)\S
