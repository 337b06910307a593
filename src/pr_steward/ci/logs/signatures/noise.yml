# Lines that are no evidence. Layout: role, kind, ecosystem, then one regular expression a line.
# An expression with a capital letter heeds case. Lines are matched without their indentation.
# Give every repeat of a wide class a bound, and let no expression match a line feed.

noise:
  passed:
    any: |
      ^[✓✔√] .
      ^(?:ok|PASS|PASSED|SKIPPED|XFAIL|Passed|Skipped)[ \t:]
      ^(?:=== (?:RUN|CONT|PAUSE|NAME)|--- (?:PASS|SKIP))
      ^\[ +(?:RUN|OK|PASSED|SKIPPED) +\]
       (?:PASSED|SKIPPED|XFAIL)\b
       \.\.\. (?:ok|ignored|skipped)\b
      ^Test [Cc]ase .{1,300} (?:passed|started)
      ^\S{1,300}::test\S{0,300}$
      (?:\.\.\.|  |:) ?[\[(]? ?(?:OK|PASS(?:ED)?|Ok|Pass(?:ed)?|SUCCESS|✓|✔) ?[\])]?(?: +[\[(]?[\d.]{1,9} ?m?s(?:ecs?)?[\])]?)?$
      \.\.\. ?(?:ok|skipped|passed)\b
      \.{3}(?:\(no files to check\))?(?:Passed|Skipped)$
  source:
    any: |
      ^\+{1,4} \S
      ^\$ \S
      ^(?:echo|printf) ["']
      ^(?:[>❯] ?)?\d{0,6} {0,4}[|│](?: |$)
      ^#\d{1,4} \[.{1,60}\] (?:RUN|COPY|ADD|ENV|ARG)\b
      ^> \[.{1,60}\] (?:RUN|COPY|ADD)\b
    python: |
      ^> {3,40}\S
      ^(?:raise|except|def|async def|with|return|class|self\.\w{1,60} =) \S
      ^(?:self|cls|args|kwargs|mocker|monkeypatch) = 
      ^(?::param|:raises|"""|@\w|# [a-zA-Z])
      ^(?:mocker|monkeypatch|responses|respx|httpx_mock)\.\w
      side_effect ?=
    node: |
      ^(?:throw|const|let|await) \S
  trace:
    any: |
      ^at (?:[^l]|l[^e])
      ^File ".{1,400}", line \d
      ^Traceback \(most recent
      ^(?:During handling of the above|The above exception was)
      ^(?:# |from )?\S{1,300}:\d{1,6}:in [`'][^']{1,200}'$
      ^\S{1,300}\.go:\d{1,6}(?: \+0x\w{1,9})?$
      ^(?:#\d{1,3} |\d{1,3}: {1,20})(?:0x|/)
      ^\S{1,300}\.py:\d{1,6}: (?:in \S{1,100}|\w{1,80})$
      ^(?:Caused by|Error Message|Stack Trace|Failures|failures|Errors|Error Trace|Error):$
      ^[-=_*~^!⎯─ ]{3,300}$
  advice:
    any: |
      ^(?:= )?(?:note|help|hint): (?!.{0,400}(?:No space left|undefined reference|cannot find -l|collect2))
      ^\S{1,300}:\d{1,6}(?::\d{1,4})?: note: 
      ^\[notice\]
      ^npm (?:notice|warn deprecated|WARN deprecated)
      ^(?:Collecting|Compiling|Downloaded|Checking|Requirement already|Using cached|Unpacking|Setting up|go: downloading) [\w@]\S{0,200}(?: v?\(?\d.{0,200})?$
      a complete log of this run
      for more information
      re-run maven 
      ^(?:> )?Run with --
      ^HEAD is now at 
    banners: |
      ^(?:\W{1,4})?(?:your version of \S{1,40} is out of date|an? (?:new(?:er)?|updated?) (?:\w{1,20} ){0,2}(?:version|release)\b|update available)
      ^g?make(?:\[\d{1,3}\])?: (?:entering|leaving) directory
      ^(?:real|user|sys)\s{1,9}\d{1,5}m[\d.,]{1,9}s$

closing:
  stopped:
    actions: |
      has exceeded the maximum execution time
      has timed out after \d{1,5} minutes
      the operation was cancell?ed\.$
  generic:
    any: |
      ^(?:error: )?process completed with exit code
      ^(?:error:? )?(?:the )?(?:process|command|script) .{0,300}(?:failed|exited) with (?:exit )?(?:code|status):? \d{1,10}\.?$
      ^exit (?:status|code):? \d
      ^(?:Build step '.{1,80}' marked build as failure|Finished: FAILURE|Done\. Your build exited|Your build has been stopped)
      ^(?:\[\w{1,8}\] |\*\* |failure: |error: )?(?:build|tests?|test run|archive) fail(?:ed|ure)(?:\.|!| \*\*| in .{1,20}| with an exception\.)?$
      ^g?make(?:\[\d{1,3}\])?: \*\*\* (?:\[|waiting)
      ^(?:FAIL|FAILED|FAILURES!|ERRORS!|Failed to compile\.)$
      ^FAIL\t
      ^={2,200} .{1,200} ={2,200}$
      ^ninja: build stopped
      ^\d{1,6} (?:errors?|failing|failed|problems?|(?:tests?|examples?|runs)(?: completed)?,|warnings? and)
      ^(?:Found \d{1,6} errors?|✖ \d{1,6} problems?|Tests?(?: Suites| Files)?:? {1,9}\d|Failed! |FAILED \(|test result: )
      did not complete successfully: exit code
      ^(?:\[ERROR\] )?Found \d{1,6} errors?
      ^ERROR: Build did NOT complete
      ^(?:compilation terminated|collect2: error|clang(?:\+\+)?: error: linker command)
      ^(?:error )?Command failed\.?$
      ^(?:The following (?:tests FAILED|build commands failed)|Errors while running CTest|Testing failed:)
      ^\d{1,3}% tests passed
      ^\W{0,4}(?:(?:failed|failures|errors?): {1,9}\d{1,6}(?: tests?)?|\d{1,6}(?: (?:out )?of \d{1,6})? (?:tests?|specs?|checks?) failed)(?:[.!]| \(.{1,30}\))?$
      ^\S{1,200}:\d{1,6}: recipe for target .{1,200} failed$
      ^(?:error: )?(?:recipe \S{1,80} failed|task: failed to run task|job failed: )
      ^(?:Executed \d{1,6} tests?, with|Result: FAIL$|Files=\d{1,6}, Tests=)
      ^(?:Your build exited|The command .{1,2000} (?:failed and exited|exited) with \d)
    node: |
      ^npm (?:error|err!)(?: code (?:\d|elifecycle)| errno \d| path | command | lifecycle | workspace | location |$)
      elifecycle
      ^npm (?:error|err!) (?:test failed|exit status|failed at the |this is probably not|\S{1,100}@\S{1,40} [\w:-]{1,60}: `| {4}/)
      ^(?:info Visit https?://\S{1,100} for documentation|The script called ".{1,100}" which runs )
      ^(?:Aborted due to warnings|Warning: Task ".{1,100}" failed|>> Exited with code|Execution Time \()
      ^lerna err! .{0,200}(?:exited|failed)
    ruby: |
      ^(?:rake|rails) aborted!$
      ^(?:Tasks: TOP => |\(See full trace by running|Command failed with status \()
    rust: |
      ^error: (?:could not compile|aborting due to|test failed, to rerun|test run failed|\d{1,4} targets? failed)
    jvm: |
      ^\* (?:What went wrong|Try):
      ^Execution failed for task \S{1,200}$
      ^> Task \S{1,200} FAILED
      ^> (?:Compilation (?:failed|error)|There were failing tests)
      ^\[ERROR\] ?(?:$|-> \[Help|\[Help|COMPILATION ERROR|Failures: ?$|Errors: ?$|Tests run: |To see the full)
    others: |
      ^(?:Execution halted|Tests failed\.|-- {1,2}While building (?:custom Setup\.hs for )?package|Logs have been written to|Process exited with code: )
      ^\[error\] (?:Total time: |\(\S{1,100}(?: / \S{1,60}){0,3}\) |Failed(?: tests)?: |\w{1,9} errors? found)
      ^(?:! Emergency stop|!  ==> Fatal error occurred)
    python: |
      ^error: (?:subprocess-exited-with-error|metadata-generation-failed)
      ^ERROR: Exception:$
      ^!{3,100} 
