# Properties of a line that change how much its signature weighs. The layout is that of noise.yml.

trait:
  # The program carried on.
  warning:
    any: |
      ^(?:\S{1,30} ){0,2}\W{0,2}warn(?:ing)?\b
      : warning\b
      [a-z]Warning: 
      ^W: 
      \.java:\[\d{1,6},\d{1,4}\] (?:warning: |\[(?:deprecation|unchecked|rawtypes|removal|serial|cast|options)\])
      ^• 
      ^(?:\[\w{1,8}\] )?(?:retrying|retry |attempt \d|waiting for )
      retrying(?! failed)
      will (?:retry|try again|be retried)
      trying again
      (?:tries|retries|attempts) (?:remaining|left)
      falling back
      continuing (?:without|anyway|with)
      \(ignored\)
      non-fatal
      level=(?:warn|info|debug)
      "level": ?"(?:warn|info|debug)
      \bretry \d
  # Whatever went wrong before was overcome.
  success:
    any: |
      ^Successfully (?:installed|built|pulled|downloaded|tagged)
      ^(?:added \d{1,6} packages|Installed \d{1,6} packages|Bundle complete!|Pod installation complete|Got dependencies)
      ^(?:Status: Downloaded newer image|Login Succeeded|Cache restored|Terraform has been successfully)
      ^(?:\[INFO\] )?BUILD SUCCESS
      ^(?:Finished .{1,80} target\(s\)|Setting up \S{1,80} \(\d|Generating (?:optimized )?autoload)
      ^(?:collected \d{1,6} items?|={3,200} test session starts|running \d{1,6} tests?$|Running \d{1,6} tests? using)
      succeeded (?:on|after) (?:attempt|retry|\d)
      (?:retry|attempt \d{1,2}(?:/\d{1,2})?|download):? (?:succeeded|ok\b|complete)
      completed after \d{1,2} attempt
      - accepting connections
      ^(?:server|service|database|db|postgres|redis|mysql|app) is (?:up|ready)
      ^(?:Restored \S{1,300}proj|Done in \d|Installing the current project|Submodule path .{1,200} checked out)
      ^\d{4}-.{1,200} saved \[\d
  # The other end is this machine or a bare name, so the job itself should have started it.
  local:
    any: |
      localhost
      127\.0\.0\.1(?!:53\b)
      (?:\[| )::1[\]:]
      0\.0\.0\.0:
      (?:resolve host(?:name)?:? (?!name |address )|host='|enotfound |eai_again |dial tcp: lookup )[\w${}-]{1,60}(?:[ ',;:]|$)
      ^(?:GET|POST|PUT|DELETE) /
  # Nothing listens at the other end.
  refused:
    any: |
      connection refused|econnrefused|actively refused
  # A test made the fault up.
  staged:
    any: |
      \b(?:mock|mocked|simulated|injected|stubbed|fake)\b(?![-=/.@])
      \.(?:invalid|test)(?:[:/'" ]|$)
      smoke.test.{0,20}failed
  # Something was being fetched from outside the job.
  fetch:
    any: |
      download
      (?:to|not|n't|error|while) (?:fetch|pull|retriev|clon|install|transfer|upload|push)
      registry
      docker
      from daemon
      testcontainers
      huggingface
      github(?:usercontent)?\.com(?:'|:443| port|$)
      temporary failure in name resolution
      eai_again
      (?:npmjs|pypi|pythonhosted|rubygems|golang|nuget|maven|gradle|crates|ghcr|quay)\.(?:org|io)
      import\b.{0,40}https?://
      https://(?:cdn[\w-]{0,20}\.|unpkg\.|esm\.|jsr\.io|deno\.land)
  # Names a service outside the job.
  remote:
    any: |
      https?://[\w-]{1,60}\.
      [a-z]\.(?:com|org|io|co|net|dev)\b(?!\.[a-z]{3})
      (?::|port )443\b
      (?:docker|daemon|testcontainers|registry|huggingface)
      temporary failure in name resolution
      eai_again
  error:
    any: |
      (?:error|exception)s?(?:$|[^\w./: -]|[-./](?:$|\W)|:(?:$|[^ ]| [^0])| [^0]|: 0\w| 0\w)
      fatal\b
      \[(?:emerg|crit)\]
      fail(?:ed|ure)\b(?!s?: 0|=0|[-_./]\w)(?<! 0 failed)
      (?:^|\s)\[?FAIL\]?(?:$|[\s:])
      ^fail:
      ^(?:E:|ERR!?|Err:|curl:|[✗✖✘×❌⨯])
  # A tool says that this is its error.
  declared:
    any: |
      ^(?:[\w./-]{1,40}: )?(?:error|fatal|fatal error|failure)(?:\[\w{1,30}\])?(?:: | - | from | response from )\S
      ^\[(?:error|fatal)\] {1,9}\S
      ^(?:npm (?:error|err!)|yarn error|err_pnpm_\w{1,40}|e:) {1,3}\S
      ^(?:ERROR|FATAL|error) {1,3}\S
      ^[✗✖✘❌⨯] {1,3}\S
    loggers: |
      ^\W?\d[\d:.,/TZ -]{6,30}\W{0,4}(?:[\w.-]{1,40}[ |:-]{1,12})?\[?(?:ERROR|FATAL|CRITICAL)\b
      ^\W{1,2}(?:error|fatal)\W{1,2} \S
      level=(?:error|fatal) msg="
  # The next line is the tool's error.
  explained:
    any: |
      ^(?:\* What went wrong:|Execution failed for task \S{1,200}|(?:rake|rails) aborted!)$
  # The rest of a sentence that began on an earlier line.
  continues:
    any: |
      ^(?![A-Z])[a-z]{1,20} [a-z]{1,20},? [a-z]
  # Something waited in vain, was cut off or crashed, which may not happen again.
  interrupted:
    any: |
      time[d ]{0,2}out|deadline|did not (?:start|respond|finish|become)|not (?:ready|healthy)|unhealthy
      killed|signal|cancell?ed|terminated|crash|out of memory|exit(?:ed with)? code:? (?:124|13\d|143)
      (?<!rake )(?<!rails )aborted(?! due to)
      network|connect|unreachable|unavailable|try again|temporar|\b(?:429|50\d|52\d)\b(?![:,.]\d)
      <!doctype|<html|unexpected token .?<|checksum|corrupt
      failed to initialize|unknown error|internal error|unexpected error|something went wrong
  # The last line of a Python traceback.
  raised:
    python: |
      ^(?:[a-z_]\w{0,40}\.){1,6}[A-Z]\w{0,60}: 
      ^(?:Key|Value|Runtime|OS|Attribute|Name|Index|FileNotFound|Import|ModuleNotFound|Timeout|Connection\w{0,10})Error: 
  # Says that something failed, where another line may say how.
  summary:
    any: |
      unable to load the service index(?!.{0,400}(?:50\d|timed out))
      ^npm (?:error|err!) network (?:this is|in most|if you)
      failed to run custom build command
      ^(?:> )?(?:[\w:'-]{1,40} {1,3}){1,5}(?:failed|error)[.!:]?$
      ^(?:> )?(?:a problem|an error|a failure) (?:has )?occurred.{0,120}[.:]$
      (?:exited|failed|finished) with (?:exit |status |error ){0,2}(?:code|status|problems|errors)
      returned (?:non-zero exit status|(?:exit )?code:? \d)
      error compiling objects for extension|failed (?:building|to build) (?:installable )?wheels?
      ^(?:\[error\] {1,3})?(?:the build could not read|the project \S{1,200} \(.{1,300}\) has \d|after correcting the problems|mvn <)
      ^npm (?:error|err!) (?:code e\d|failed at the |test failed|exit status|this is probably not)
      ^the command ".{1,400}" (?:failed|exited)
      see (?:the )?(?:logs?|output|above|errors? above)
      ^dependency failed to start
      level=(?:error|fatal) msg=\S{1,20}$
      error MSB(?:3073|6006|8066): 
    git: |
      early eof|remote end hung up
  # The message is on the next line.
  announces:
    any: |
      ^[A-Z][\w:.]{0,80}(?:Error|Exception|::[A-Z])\w{0,40}:$
      ^CMake Error at .{1,300}:$
      panicked at \S{1,300}:$
      error originated from your (?:application|test) code
      ^Problem \d{1,3}$
      ^Warning, treated as error:$
      \.hs:\d{1,6}:[\d-]{1,9}: error:(?: \[.{1,80}\])?$
  # An error, although it also speaks of a warning or a retry.
  fatal:
    any: |
      error [A-Z]{2,6}\d{3,5}: Warning
      ^error\b.{0,400}: warning
      (?:giving up|not retrying|no more retries)
      ^Warning, treated as error
      ^\[warn\] (?:Code style issues|\S{1,300}\.\w{1,6}$)
  # Warnings fail this step.
  strict:
    any: |
      warnings?,? (?:\(with warnings )?(?:being |are )?treated as errors?
      warnings? (?:found and -werror|in strict mode)
      (?:--warnings-as-errors|too many warnings|-xfatal-warnings)
  # Points at a place in a file.
  located:
    any: |
      \.[a-z]{1,6}(?::\d{1,6}\b|\(\d{1,6},)(?<!:443)(?<!:80)
      ^warning +- +doc file
      ^\d{1,6}:\d{1,4} +warning +\S
  # A result in a table of results, as a runner that we do not know prints it.
  verdict:
    any: |
      \S(?:\s{2,200}|\.{3,200} ?)\[? ?(?:FAIL|FAILED|ERROR|Failed|Fail) ?\]?(?: +\(?[\d.]{1,9} ?m?s\)?)?$
      ^\[? ?(?:FAIL|FAILED|Fail|Failed) ?[\]:] {1,9}\S
  # About keeping the results, which a script also does after a failure.
  housekeeping:
    any: |
      (?:to|not|n't|while|error) (?:upload|save|load|send|submit|collect|archive|pars|remov|clean)\w{0,3} .{0,30}(?:artifact|coverage|report|result|test output|cache|logs?\b|metrics|stats)
  # The next lines list what is wrong.
  list:
    any: |
      ^\W{0,4}(?:(?:the )?following |found |\d{1,6} )?(?:failing |failed |broken |dead )?(?:issues|problems|errors|failures|violations|offenses|(?:failing|failed) tests?)\b(?: [\w()]{1,40}){0,3} ?[:!][-( ]{0,3}$
      ^issues found$
  # Points at the place of the diagnostic above it, as Rust's tools do.
  arrow:
    rust: |
      ^--> \S
  # Something that should have been installed is not there.
  absent:
    any: |
      no module named
      cannot find (?:module|package)
      no such file or directory
      (?:command|file|:) not found
      could not import
      cannot load such file
      can't resolve '
      no required module provides
  # Repeats an error at the end, beside the test's name.
  recap:
    python: |
      ^(?:FAILED|ERROR) \S{1,300}\.py.{0,300} - 
