# How each test runner reports its failures. `Runner` in runners.py explains the keys.
#
# Each key holds regular expressions, one per line. They see the step without timestamps, colours, indentation and
# empty lines, as UTF-8 bytes: write (?:✓|✔) and not [✓✔]. Each starts at the start of a line, and \n leads to the next.
# Give every repeat of a wide class a bound. Put no | at the top level of an expression that has a \n.

runners:
  pytest:
    command: py\.?test
    suite-below: |
      (?P<suite>[^\s:]{1,300}\.py):\d+: 
    begins: |
      ={1,200} test session starts ={1,200}$
    captured: |
      -{3,200} Captured 
    final-list: |
      ={1,200} short test summary info ={1,200}(?=\n(?:(?:SKIPPED|XFAIL|XPASS|PASSED|RERUN) .{0,2000}\n){0,2000}(?:FAILED|ERROR|SUBFAIL))
    repeats: |
      run-last-failure: rerun previous
    retried: |
      (?P<suite>[^\s:]{1,300}\.py)::(?P<name>[^\s\[]{1,300}(?:\[.{0,500}?\])?) RERUN\b
      (?:\[gw\d+\] \[ *\d+%\] )?RERUN (?P<suite>[^\s:]{1,300}\.py)::(?P<name>[^\s\[]{1,300}(?:\[.{0,500}?\])?)(?: - .{0,2000})?$
    summary: |
      (?:={1,200} )?(?:\d+ (?:failed|passed|errors?|skipped|deselected|xfailed|xpassed)\b.{0,200}|no tests ran) in [\d.]+ ?s
    separator: "::"
    dots-classes: true
    listed: |
      (?:\[gw\d+\] \[ *\d+%\] )?(?P<outcome>FAILED|ERROR|SUBFAIL(?:ED)?(?:\S{0,200}|[\[(].{0,200}?[\])])) (?:\[[\d.]+s\] )?(?P<suite>[^\s:][^\n:]{0,300}\.\w{1,8})::(?P<name>[^\s\[]{1,300}(?:\[.{0,500}?\])?)(?: - (?P<message>(?P<crash>worker '\w+' crashed)?.{0,2000}))?$
      ERROR (?P<suite>[^\s:]{1,300}\.py)(?: - (?P<message>.{1,2000}))?$
      (?P<suite>[^\s:]{1,300}\.py)::(?P<name>[^\s\[]{1,300}(?:\[.{0,500}?\])?) (?:<- \S{1,300} )?(?P<outcome>FAILED|ERROR)(?: +[\[(].{1,80})?$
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
      !{1,200} \S.{0,300} !{1,200}$
      ={1,200} xdist: .{1,200}(?:restarting disabled|maximum crashed workers)
      INTERNALERROR>

  unittest:
    command: unittest|nosetests|nose2|manage\.py test
    summary: |
      Ran \d+ tests? in \S{1,20}\n(?:OK|FAILED)\b
    ends-at-the-failure: |
      (?:[.sxSE]{0,2000}[FE]|.{0,800} \.\.\. (?:FAIL|ERROR))\n={70}$
    stop-flag: " -[a-z]*[fx]\\b| --stop\\b"
    failure: |
      (?P<outcome>FAIL|ERROR|UNEXPECTED SUCCESS)(?: \[[\d.]+s\])?: (?P<name>(?P<crash>setUp(?:Class|Module)\b)?[\w.]{0,200} \([\w.]{1,300}\)(?: [(\[].{1,300})?)$
      ={70}\n(?P<outcome>FAIL|ERROR): (?P<name>.{1,800})(?=\n-{70}$)
    count: |
      FAILED \((?:SKIP=\d+, )?(?:failures=(\d+))?(?:, )?(?:errors=(\d+))?(?:, failures=(\d+))?(?:.{0,60}unexpected successes=(\d+))?

  Jest:
    command: jest|react-scripts test
    summary: |
      Tests: +\d.{0,100} total$
    separator: " › "
    suite: |
      (?:FAIL +|PASS +|Errors thrown in )(?P<suite>(?:[^\s>]{1,60} +){0,3}\S{1,300}\.[cm]?[jt]sx?)(?: \(.{1,60}\))?$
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
    adds-up: |
      Test Suites: (?:\d+ failed, )?(?:(\d+) skipped, )?(?:\d+ passed, )?(\d+) of (\d+) total

  Vitest:
    command: vitest
    lists-after-summary: true
    begins: |
      RUN +v\d
    summary: |
      Tests +(?:\d+ \w{1,20}|no tests).{0,100}$
    adds-up: |
      (?:Test Files|Tests) +(\d+) \w+(?: \| (\d+) [a-z ]+?)?(?: \| (\d+) [a-z ]+?)?(?: \| (\d+) [a-z ]+?)?(?: \| (\d+) \w+)? \((\d+)\)$
    retried: |
      ✓ (?P<suite>(?:[^\s>]{1,60} +){0,2}\S{1,300}\.\w{2,6}) > (?P<name>.{1,800}?)(?: \d+ms)? \(retry x\d+\)
    separator: " > "
    failure: |
      FAIL +(?P<suite>(?:[^\s>]{1,60} +){0,2}\S{1,300}\.\w{2,6}) > (?P<name>.{1,800}?)(?: \((?:initial run|\d+\w\w retry)(?:, \d+\w\w retry){0,20}\))?$
      FAIL +(?P<suite>(?:[^\s>]{1,60} +){0,2}\S{1,300}\.\w{2,6}) \[ \S{1,300} \]$
    shares-output: true
    end: |
      (?:⎯|Test Files )
    count: |
      Tests +(\d+) failed
    stopped: |
      (?:Vitest caught \d+ unhandled|Errors +\d+ errors?$)

  Mocha and Cypress:
    command: _?mocha|cypress run
    stopped: |
      Node\.js v\d
    lists-after-summary: true
    names-once: true
    summary: |
      \d+ passing\b
    ends-at-the-failure: |
      (?:1\) .{1,500}|(?:\.|,|․){0,2000}!)\n\d+ passing\b
    begins: |
      Running: +\S
    end: |
      \(Run Finished\)
    separator: " > "
    starts-closed: true
    opens: |
      \d+ failing$
    closes: |
      (?:\d+ passing\b|\(Results\)|Running: +\S)
    suite: |
      Running: +(?P<suite>\S{1,300}) +\(\d+ of \d+\)
    failure: |
      \d+\)(?: |\n)(?P<name>(?:.{1,300}+(?<!:)\n(?!\d+\) )){0,12}(?P<crash>"(?:before|after) \w{3,4}" hook)?.{0,300}):$
    count: |
      (\d+) failing$

  node:test:
    command: 'node(?: \S{1,200}){0,8} --test'
    lists-after-summary: true
    names-once: true
    summary: |
      ℹ tests \d+$
    separator: " > "
    starts-closed: true
    opens: |
      (?:✖ failing tests|Failed tests):$
    closes: |
      (?:ℹ tests \d|▶ |✔ )
    failure: |
      test at (?P<suite>\S{1,300}?):\d+:\d+\n✖ (?P<name>.{1,800}) \([\d.]+m?s\)$
    fallback: |
      ✖ (?P<name>.{1,800}) \([\d.]+m?s\)$
    count: |
      ℹ (?:fail|cancelled) (\d+)$

  TAP:
    command: bats|tape?
    separator: " > "
    names-once: true
    plan: |
      1\.\.(\d+)\b
    result: |
      (?:not )?ok \d+\b
    suite-below: |
      location: '(?P<suite>.{1,300}?):\d+:\d+'$
    failure: |
      not ok \d+ (?:- )?(?!.{0,800}(?:# (?i:TODO|SKIP)|s \{$))(?P<name>.{1,800}?)(?: # time=.{1,20}| in \d+m?s)?$
    ignored: |
      failureType: 'subtestsFailed'
    end: |
      (?:ok \d|# Subtest|1\.\.\d|\.\.\.$|# (?:tests|pass|duration_ms|Looks like) )
    count: |
      # (?:fail|cancelled) +(\d+)$
    stopped: |
      Bail out!

  prove:
    command: prove
    replaces: TAP
    separator: " > "
    needs: |
      (?:Files=\d+, Tests=\d|Test Summary Report$|Dubious, test returned)
    failure: |
      # +Failed test '(?P<name>.{1,800})'\n# +at (?P<suite>\S{1,300}) line \d
      # +Failed test (?P<name>at (?P<suite>\S{1,300}) line \d+)
    failed-suite: |
      (?P<suite>\S{1,300}) +\((?P<message>Wstat: \d+).{0,80} Tests: \d+ Failed: \d+\)$
    end: |
      (?:# Looks like|Dubious, |Test Summary Report$|\S{1,300}\.t \.)
    summary: |
      Result: (?:FAIL|PASS)$
    count: |
      \S{1,300} +\(Wstat: .{1,80} Failed: (\d+)\)$
    stopped: |
      (?:Parse errors: |Bailout called)

  Bun:
    command: bun test
    summary: |
      Ran \d+ tests? across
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
    command: deno test
    summary: |
      (?:FAILED|ok) \| \d+ passed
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
      FAILED \| .{1,60}? \| (\d+) failed

  Playwright:
    command: playwright test
    lists-after-summary: true
    begins: |
      Running \d+ tests? using
    summary: |
      \d+ failed$
    flakes: |
      \d+ flaky$
    separator: " › "
    starts-closed: true
    opens: |
      \d+ failed$
    closes: |
      \d+ (?:skipped|passed|interrupted|did not run)\b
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
    command: gotestsum
    repeats: |
      DONE \d+ runs, 
    summary: |
      DONE (?:\d+ runs, )?\d+ tests?\b
    count: |
      DONE (?:\d+ runs, )?\d+ tests?(?:, \d+ skipped)?, (\d+) failures?
    replaces: Go
    separator: .
    subtests: /
    failure: |
      === FAIL: (?P<suite>\S{1,300}) (?P<name>[^\s(]\S{0,800})(?: \(re-run (?P<attempt>\d+)\))? \(
      === FAIL: (?P<suite>\S{1,300})  \(
    end: |
      === (?:Errors|SKIP|Skipped)
    stopped: |
      (?:panic: |=== Errors$|=== FAIL: .{1,900}\(unknown\)$)

  Go:
    command: go test
    summary: |
      (?:FAIL|ok) *\t\S
    proof: |
      FAIL\n(?:(?:coverage: |exit status 1$|goos: |goarch: |pkg: ).{0,300}\n){0,4}FAIL\t
      FAIL\t\S{1,300} \[(?:build|setup) failed\]
    passed: |
      --- PASS: (?P<name>\S{1,800}) \(
    separator: .
    subtests: /
    suite-comes-last: true
    suite: |
      (?:FAIL|ok) *\t(?P<suite>\S{1,300})
    failure: |
      --- FAIL: (?P<name>\S{1,800}) \(.{0,30}
      .{0,2000}\S--- FAIL: (?P<name>\S{1,800}) \([\d.]+s\)$
      panic: (?P<message>test timed out) after \S{1,20}\nrunning tests:\n(?P<name>\S{1,800}) \(
    failed-suite: |
      FAIL\t(?P<suite>\S{1,300})(?: (?P<message>\[(?:build|setup) failed\]))?
    output: |
      === (?:RUN|CONT|NAME) +(?P<name>\S{1,800})$
    end: |
      (?:--- SKIP: |FAIL$|=== PAUSE)
    stopped: |
      (?:panic: |fatal error: )

  nextest:
    command: 'cargo(?: \S{1,40}){0,2} nextest'
    lists-after-summary: true
    begins: |
      Starting \d+ tests? across
    suite: |
      (?:TRY \d+ )?[A-Z]{3,9} \[ *[\d.]+s\] (?:\(.{1,30}?\) )?(?P<suite>\S{1,300}) \S{1,800}$
    summary: |
      Summary \[ *[\d.]+s\] \d
    replaces: cargo test
    separator: " "
    listed: |
      (?:TRY \d+ )?(?:FAIL(?: \+ LEAK)?|FL\+LK|TIMEOUT|TMT|ABORT|SIG[A-Z]{3,6}|SEGV|ABRT|LEAK-FAIL) \[ *[\d.]+s\] (?:\(.{1,30}?\) )?(?P<suite>\S{1,300}) (?P<name>\S{1,800})$
    output: |
      thread '(?P<name>\S{1,800})'(?= (?:\(\d+\) )?panicked)
    passed: |
      (?:FLAKY \d+/\d+|TRY \d+ PASS) \[ *[\d.]+s\] (?:\(.{1,30}?\) )?(?P<suite>\S{1,300}) (?P<name>\S{1,800})$
    end: |
      (?:PASS|SLOW) \[
    count: |
      Summary \[.{1,120}? (\d+) failed(?:.{0,40}? (\d+) timed out)?
    stopped: |
      (?:warning: \d+/\d+ tests? (?:was|were) not run|Summary \[ *[\d.]+s\] \d+/\d+ tests)

  cargo test:
    command: 'cargo(?: \+\S{1,40})? test'
    separator: " "
    suite: |
      Running (?:unittests )?(?:\S{1,300} \()?\S{0,300}?[/\\](?P<suite>\w{1,100})-[0-9a-f]{16}
      Doc-tests (?P<suite>\S{1,100})$
    begins: |
      running \d+ tests?$
    summary: |
      test result: 
    goes-on: '--no-fail-fast| --(?:lib|doc|test \S+|bin \S+)(?!.* --(?:lib|doc|tests?|bins?|workspace|all)\b)'
    listed: |
      test (?:\[[\w -]{1,30}\] )?(?P<name>\S{1,300}(?: - (?!should panic ).{1,300}?)?)(?: \(line \d+\))?(?: - (?:should panic|compile(?: fail)?))? \.\.\. FAILED$
    failure: |
      ---- (?:\[[\w -]{1,30}\] )?(?P<name>\S{1,300}(?: - .{1,300}?)?)(?: \(line \d+\))? stdout ----$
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
    count: |
      test result: FAILED\. \d+ passed; (\d+) failed
    stopped: |
      process didn't exit successfully: .{1,400}\(signal: 
    skips-suites: |
      error: test failed, to rerun pass .{0,200}$(?!(?:\n.{0,2000}){1,200}\nerror: \d+ targets? failed)

  Maven:
    command: 'mvnw?(?: \S{1,200}){0,20} (?:test|verify)'
    summary: |
      (?:\[\w{4,7}\] )?Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+(?:, Flakes: \d+)?$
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
      \[WARNING\] (?P<suite>(?:[a-z_]\w{0,60}\.){1,20}[A-Z][\w$]{0,200})\.(?P<name>.{1,500}?)(?:\([\w$]{1,80}(?:\.[\w$]{1,80}){1,20}\))?(?=\n\[\w+\] +Run 1: )
    end: |
      (?:\[(?:INFO|WARNING|ERROR)\]|Running \S|Results ?:)
    count: |
      (?:\[\w{4,7}\] )?Tests run: \d+, Failures: (\d+), Errors: (\d+), Skipped: \d+(?:, Flakes: \d+)?$
    stopped: |
      .{0,300}(?:The forked VM terminated|There was a timeout (?:or other error )?in the fork|Crashed tests:)
      \[ERROR\] Failed to execute goal (?!.{0,100}(?:surefire|failsafe|tycho))
    skips-suites: |
      \[INFO\] .{1,200} SKIPPED$

  Gradle:
    command: 'gradlew?(?: \S{1,200}){0,20} (?:\S{0,200}:)?(?:test|check|build)'
    summary: |
      \d+ tests? completed
    goes-on: '--continue\b'
    separator: " > "
    failure: |
      (?:Gradle Test (?:Run|Executor) \S{1,200} > ){0,2}(?P<suite>[^\s>].{0,300}?) > (?P<name>.{1,800}?)(?:\(\))? ?FAILED$
    fallback: |
      (?P<name>[\w$].{0,800}?)(?:\(\))? FAILED$(?=\n[\w.$]{1,200}(?:Error|Exception|Failure)\w{0,40}\b)
    passed: |
      (?:Gradle Test (?:Run|Executor) \S{1,200} > ){0,2}(?P<suite>[^\s>].{0,300}?) > (?P<name>.{1,800}?)(?:\(\))? PASSED$
    end: |
      (?:> Task |FAILURE: |.{1,800} (?:SKIPPED|STARTED|STANDARD_(?:OUT|ERROR))$)
    count: |
      \d+ tests? completed, (\d+) failed
    stopped: |
      .{0,40}Process 'Gradle Test Executor \d+' finished with
      Execution failed for task .{1,300}\n(?!> There were failing tests)
    skips-suites: |
      (?:> Task |Execution failed for task '):[\w.-]{1,100}:\S{1,200}(?: FAILED|'\.)$
      \d+ tests? completed, 1 failed, \d+ skipped

  Ant:
    lists-after-summary: true
    begins: |
      Testsuite: 
    summary: |
      Tests run: \d+, Failures: \d+, Errors: \d+.{0,20}, Time elapsed: [\d.,]+ sec$
    count: |
      Tests run: \d+, Failures: (\d+), Errors: (\d+).{0,20}, Time elapsed: [\d.,]+ sec$
    separator: .
    suite: |
      Testsuite: (?P<suite>\S{1,300})$
    failure: |
      Testcase: (?P<name>[^\s(]{1,300})(?:\(\S{1,300}\):\s| took .{1,20}\n)(?:Caused an ERROR|FAILED)$
    end: |
      (?:Testcase: |BUILD FAILED)

  RSpec:
    command: rspec
    lists-after-summary: true
    names-once: true
    begins: |
      (?:Failures:$|An error occurred while loading|Run options: )
    summary: |
      \d+ examples?, \d+ failures?
    ends-at-the-failure: |
      (?:[.*]{0,2000}F|.{1,800} \(FAILED - 1\))\n(?:Pending|Failures):
    repeats: |
      Run options: include \{:?last_run_status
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
    command: rails test
    needs: |
      (?:(?:\d+\) )?(?:Failure|Error):$|.{1,800} (?:FAIL|ERROR) \([\d.]+s\)$|(?:FAIL|ERROR) [A-Z])
    summary: |
      \d+ (?:runs|tests), \d+ assertions, \d+ failures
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
    command: phpunit
    begins: |
      PHPUnit \d
    summary: |
      (?:Tests: \d+, Assertions: \d|OK \(\d+ tests?, )
    ends-at-the-failure: |
      [.SIRWDN]{0,80}[FE]\nTime: 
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
      [.FESIRWDN]{1,80} +\d+ / \d+ \( ?\d\d?%\)\nTime: 

  PHPUnit with testdox:
    replaces: PHPUnit
    summary: |
      Tests: \d+, Assertions: \d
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
    command: dotnet test
    summary: |
      (?:(?:Failed|Passed)! +- Failed: |Total tests: \d|total: \d+$)
    failure: |
      (?:Failed|X) (?P<name>\S.{0,800}?) \[(?:< )?\d[\d a-z.]{0,20}s\]$
      failed (?P<name>[A-Z].{0,800}?) \(\d[\d a-z.]{0,20}s\)$
    end: |
      (?:Passed|Skipped|Failed!|Test Run |Test run summary|Results File|Total tests)
    count: |
      Failed! +- Failed: +(\d+)
      Total tests: \d+\n(?:Passed: \d+\n)?Failed: (\d+)$
      Total tests: \d+\. Passed: \d+\. Failed: (\d+)\.
      total: \d+\nfailed: (\d+)$
    stopped: |
      (?:The active test run was aborted|Test Run Aborted)

  CTest:
    command: ctest
    lists-after-summary: true
    begins: |
      (?:Test project |Start +\d+: )
    summary: |
      \d+% tests passed
    replaces: GoogleTest
    failure: |
      (?:\d+/\d+ )?Test +#\d+: (?P<name>.{1,500}?) \.{1,200}.{0,30}\*\*\*(?P<status>Failed|Exception(?:: \w{1,20})?|Timeout|Not Run(?! \(Disabled)).{0,200}
    fallback: |
      \d+ - (?P<name>.{1,500}?) \((?P<status>Failed|Timeout|SEGFAULT|Not Run|Subprocess aborted|Exception|ILLEGAL)\)
    passed: |
      Test +#\d+: (?P<name>.{1,500}?) \.{1,200} +Passed
    end: |
      (?:\d+/\d+ Test +#|test \d+$|The following tests |\d+ - .{1,500} \([\w ]{1,30}\))
    count: |
      \d+% tests passed, (\d+) tests? failed

  GoogleTest:
    lists-after-summary: true
    begins: |
      \[={10}\] Running 
    summary: |
      \[={10}\] \d+ tests? from .{1,80} ran\.
    listed: |
      \[  FAILED  \] (?P<name>[\w/]{1,300}\.[\w/]{1,300})
    output: |
      \[ RUN +\] (?P<name>\S{1,600})$
    end: |
      \[ +OK \]
    count: |
      (\d+) FAILED TESTS?$

  ExUnit:
    command: mix test
    separator: " "
    names-once: true
    failure: |
      \d+\) (?P<name>(?:doc)?test .{1,800}|property .{1,800}) \((?P<suite>[A-Z][\w.]{0,300})\)$
      \d+\) (?P<suite>[A-Z][\w.]{0,300}): failure on setup_all
    end: |
      Finished in \d
    summary: |
      (?:\d+ (?:doctests?|propert(?:y|ies)|tests?), ){1,3}\d+ failures?
    count: |
      (?:\d+ (?:doctests?|propert(?:y|ies)|tests?), ){1,3}(\d+) failures?
    stopped: |
      --max-failures reached

  Jasmine and Karma:
    command: jasmine|karma start|ng test
    failure: |
      (?:Chrom|Firefox|Headless|PhantomJS|Safari|Edge)[\w .]{1,60} \([\w ./-]{1,60}\) (?!slow )(?P<name>.{1,800}) FAILED$
      \d+\) (?P<name>.{1,800})\nMessage:$
    end: |
      .{1,120}: Executed \d
    summary: |
      (?:\d+ specs?, \d+ failures?|TOTAL: \d+ (?:FAILED|SUCCESS))
    count: |
      (?:\d+ specs?, (\d+) failures?|TOTAL: (\d+) FAILED)
    stopped: |
      (?:Incomplete: |.{0,120}Disconnected)

  XCTest:
    command: swift test
    separator: " "
    output: |
      Test [Cc]ase '(?:-\[)?(?P<name>.{1,600}?)\]?' started
    listed: |
      Test [Cc]ase '(?:-\[)?(?P<name>.{1,600}?)\]?' failed
    fallback: |
      ✗ (?P<name>test\w{1,300}), (?P<message>.{1,2000})
    passed: |
      Test [Cc]ase '(?:-\[)?(?P<name>.{1,600}?)\]?' passed
    summary: |
      Test Suite '(?:All|Selected) tests' (?:passed|failed)
    proof: |
      Test Suite '(?:All|Selected) tests' failed
    stopped: |
      Restarting after unexpected exit

  ScalaTest:
    separator: " > "
    needs: |
      .{1,800} \*\*\* FAILED \*\*\*
    suite: |
      (?:\[info\] )?(?P<suite>[A-Z][\w.]{1,200}):$
    failure: |
      (?:\[info\] +)?- (?P<name>.{1,800}?) \*\*\* FAILED \*\*\*
    end: |
      (?:\[info\] +)?(?:- |Run completed)
    summary: |
      (?:\[info\] )?Tests: succeeded \d
    count: |
      (?:\[info\] )?Tests: succeeded \d+, failed (\d+)
    stopped: |
      .{0,300}\*\*\* (?:RUN )?ABORTED

  Ginkgo:
    replaces: Go
    needs: |
      Summarizing \d+ Failures?:
    listed: |
      \[(?:FAIL|Fail|PANICKED!|Panic!|TIMEDOUT)\] (?P<name>.{1,800})$
    summary: |
      (?:FAIL|SUCCESS)! -{1,2} .{0,60}\d+ Passed
    count: |
      FAIL! .{0,80}\| (\d+) Failed
    stopped: |
      FAIL! - Interrupted

  Pester:
    failure: |
      \[-\] (?P<name>.{1,800}?) [\d.]+m?s(?: \([\d.]+m?s\|[\d.]+m?s\))?$
    end: |
      (?:\[[+!?]\] |Describing |Context |Tests completed in)
    summary: |
      Tests Passed: \d
    count: |
      Tests Passed: \d+,? Failed: (\d+)

  Dart:
    command: '(?:dart|flutter) test'
    failure: |
      \d\d:\d\d \+\d+(?: ~\d+)? -\d+: (?P<name>.{1,800}) \[E\]$
    end: |
      \d\d:\d\d \+\d
    summary: |
      \d\d:\d\d \+\d+.{0,20}: (?:Some tests failed|All tests passed)
    count: |
      \d\d:\d\d \+\d+(?: ~\d+)? -(\d+): Some tests failed

  clojure.test:
    command: lein test
    failure: |
      (?:FAIL|ERROR) in \((?P<name>\S{1,300})\) \(\S{1,300}\)
    end: |
      (?:lein test|Testing) \S
    summary: |
      Ran \d+ tests containing
    proof: |
      Ran \d+ tests containing

  testthat:
    separator: " > "
    failure: |
      (?:─|-|═){1,9} (?:\d+\. )?(?:Failure|Error) \('?(?P<suite>[^:\n]{1,300}):\d+(?::\d+)?'?\): (?P<name>.{1,800}?)(?: (?:─|-){1,200})?$
      (?:─|-){1,9} \d+\. (?:Failure|Error): (?P<name>.{1,800}?) \(@(?P<suite>[^#\n]{1,300})#\d+\)
    summary: |
      \[ FAIL \d+ \| WARN
    count: |
      \[ FAIL (\d+) \| WARN

  lit:
    failure: |
      (?P<status>FAIL|TIMEOUT|UNRESOLVED): (?P<name>\S.{0,80} :: \S{1,600}) \(\d+ of \d+\)$
    end: |
      (?:PASS|UNSUPPORTED|XFAIL): 
    summary: |
      Total Discovered Tests: 
    count: |
      (?:Failed|Timed Out|Unresolved) *: +(\d+) \(

any-runner:
  # The step says that it tries a command again.
  repeats: |
    (?:Warning: )?Attempt \d+ failed
    (?:Retrying|Re-?running) (?:the )?(?:failed )?(?:tests?|command|in \d|\(attempt)
  # The step runs the same tests in several configurations, so a pass in one says nothing about another.
  variants: |
    (?:[\w.-]{1,60}: commands\[\d|[\w.-]{1,60} run-?tests?: commands\[\d|nox > Running session)
  # What runners, coverage tools and task runners print after the last result. Any other line may be another failure.
  epilogue: |
    (?:Snapshots|Time|Duration|Start at|Seed|Coverage|Statements|Branches|Functions|Lines|Line Coverage|TOTAL|Total)\b
    (?:Ran all test suites|Randomi[sz]ed with seed|Force exiting Jest|A worker process has failed to exit|Failed examples:)
    .{0,300}(?:(?i:report|results?|coverage|xml|html|json).{0,60}(?i:written|generated|saved)|Generating .{0,40}report)
    (?:[^A-Za-z\n]{1,300}|.{0,300}\|.{0,300}\|.{0,300}|\S{1,300}(?: +[\d.,%-]{1,20}){3,40}|Name +Stmts.{0,80})$
    (?:[a-z]\w{0,40}: .{0,300},|diff: '\w+'|operator: '\S+'|'test failed')$
    (?:ℹ |# (?:suites|skipped|todo) |`--\w|`-p |\d+ actionable tasks?: |Deprecated Gradle features|You can use '--warning-mode)
    .{0,400}(?:There (?:are|were) test failures|Failed to execute goal .{1,100}(?:surefire|failsafe)|Please refer to )
    (?:You have skipped tests|Killing the following xvfb|\S{1,300} \S{1,300}/cleanup\.sh$)
    (?:\[(?:INFO|WARNING)\]|Destroying test database|Total Test time|Finished in |Done in |Test results written)
    [\w.-]{1,60}: (?:exit \d+ \(|FAIL|OK|SKIP|_exit>)
    (?:evaluation failed|ERROR: +[\w.-]{1,60}: commands failed|ERROR: InvocationError|nox > (?:Command|Session) .{0,600}failed)
  # Of the lines with which a runner says that it stopped, those that mean fail-fast and no crash.
  fails-fast: |
    .{0,200}?(?:stopping after|Bailed out after|stopped early|(?:did|was|were) not run)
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
    (?:[-=_~^.│┐├┴ ]{1,300}$|● |Failure/Error:|duration_ms: |type: |location: |severity: |exitcode: |stack: [|>]|at \S|(?:---|===) [A-Z]{3,5}\b|\[gw\d+\]|[\w\\]{1,300}::test\w|(?:> ?)?\d+ \||\[[\w -]{1,80}\] › |\S{1,300}\.\w{2,3}:\d+:\d+ |\S{1,300}\.exs:\d+$)
  # Without a mark, a line like this is preferred to the first, which may be something that the test printed.
  likely-error: |
    .{0,300}?(?:(?:Error|Exception|Failure)\b|[Aa]ssert|[Ee]xpect|error\b|[Ff]ailed|[Tt]imed out|[Tt]imeout|thrown: )
  # An error that leaves the values to a diff below it.
  before-diff: |
    .{0,60}(?:expect\(|Failed asserting that two|Expected values to be (?:strictly |loosely )?deep)
  # Lines that go on with the error, such as the two values that differed.
  detail: |
    (?:E +)?(?:(?:Expected|Received|Actual|But was|Locator)(?: [\w ]{1,20})?|left|right|got|expected|actual) {0,8}: 
    (?:Expected value to .{1,40}|Received|Message):$
    > (?!\d+ \|)\S
