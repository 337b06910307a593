# Properties of a line that change how much its signature weighs. The layout is that of noise.yml.

trait:
  # The program carried on.
  warning:
    any: |
      ^(?:\S{1,30} ){0,2}\W{0,2}warn(?:ing)?\b
      : warning\b
      ^W: 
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
  # The other end is this machine, so the job itself should have started it.
  local:
    any: |
      localhost
      127\.0\.0\.1(?!:53\b)
      (?:\[| )::1[\]:]
      0\.0\.0\.0:
  # A test made the fault up.
  staged:
    any: |
      \b(?:mock|mocked|simulated|injected|stubbed|fake)\b(?![-=/.@])
      \.(?:invalid|test)(?:[:/'" ]|$)
  # Something was being fetched from outside the job.
  fetch:
    any: |
      download
      (?:to|not|n't|error|while) (?:fetch|pull|retriev|clon|install|transfer|upload|push)
      registry
      docker
      testcontainers
      huggingface
      github(?:usercontent)?\.com(?:'|:443| port|$)
      temporary failure in name resolution
      eai_again
  error:
    any: |
      (?:error|exception)s?\b(?![-_./]\w|s?: 0| 0)
      fatal\b
      fail(?:ed|ure)\b(?!s?: 0|=0)
      ^(?:E:|ERR!?|Err:|curl:|[✗✖✘×❌])
  # The last line of a Python traceback.
  raised:
    python: |
      ^(?:[a-z_]\w{0,40}\.){1,6}[A-Z]\w{0,60}: 
      ^(?:Key|Value|Runtime|OS|Attribute|Name|Index|FileNotFound|Import|ModuleNotFound|Timeout|Connection\w{0,10})Error: 
  # Says that a fetch failed, where another line may say how.
  summary:
    any: |
      unable to load the service index(?!.{0,400}(?:50\d|timed out))
      ^npm (?:error|err!) network (?:this is|in most|if you)
  # The message is on the next line.
  announces:
    any: |
      ^[A-Z][\w:.]{0,80}(?:Error|Exception|Violation|Invalid|NotFound)\w{0,20}:$
      ^CMake Error at .{1,300}:$
      panicked at \S{1,300}:$
