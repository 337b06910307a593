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
      ^at \S
      ^File ".{1,400}", line \d
      ^Traceback \(most recent
      ^(?:During handling of the above|The above exception was)
      ^from \S{1,300}:\d{1,6}:in 
      ^\S{1,300}\.py:\d{1,6}: (?:in \S{1,100}|\w{1,80})$
      ^(?:Caused by|Error Message|Stack Trace|Failures|failures|Errors|Error Trace|Error):$
      ^[-=_*~^!⎯─ ]{3,300}$
  advice:
    any: |
      ^(?:= )?(?:note|help|hint): (?!.{0,400}(?:No space left|undefined reference|cannot find -l))
      ^\[notice\]
      ^npm (?:notice|warn deprecated|WARN deprecated)
      ^(?:Collecting|Compiling|Downloaded|Checking|Requirement already|Using cached|Unpacking|Setting up|go: downloading) [\w@]\S{0,200}(?: v?\(?\d.{0,200})?$
      a complete log of this run
      for more information
      re-run maven 
      ^> Run with --
      ^HEAD is now at 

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
    node: |
      ^npm (?:error|err!)(?: code (?:\d|elifecycle)| errno \d| path | command | lifecycle | workspace | location |$)
      elifecycle
    rust: |
      ^error: (?:could not compile|aborting due to|test failed, to rerun|test run failed|\d{1,4} targets? failed)
    jvm: |
      ^\* (?:What went wrong|Try):
      ^Execution failed for task \S{1,200}$
      ^> Task \S{1,200} FAILED
      ^> (?:Compilation (?:failed|error)|There were failing tests)
      ^\[ERROR\] ?(?:$|-> \[Help|\[Help|COMPILATION ERROR|Failures: ?$|Errors: ?$|Tests run: |To see the full)
    python: |
      ^error: (?:subprocess-exited-with-error|metadata-generation-failed)
      ^ERROR: Exception:$
      ^!{3,100} 
