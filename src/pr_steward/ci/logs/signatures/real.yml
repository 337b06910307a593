# Failures that a rerun will repeat. The layout is that of noise.yml.

# Neither a rerun nor a change to the code can clear it.
person:
  authorization:
    any: |
      authori[sz]ation required to deploy
      must have access to the project on vercel
      a member of the team (?:first )?needs to authorize
      (?:deploy(?:ment)?|build|workflow|run)(?: request)? (?:is )?(?:pending|awaiting|waiting for|requires|needs) (?:an? )?(?:maintainer'?s? |manual )?(?:approval|authori[sz]ation|review)
      needs? (?:an? )?`?/?ok.to.test
      ^\d{1,3}/\d{1,3} rules approved
  agreement:
    any: |
      (?:\bcla\b(?![./_-]\w)|contributor licen[sc]e agreement|contributor agreement).{0,60}(?:not (?:been |yet )?signed|unsigned|is required|missing|not covered)
      (?:missing|unsigned|not signed|(?:must|to|please) sign|signature required).{0,40}(?:\bcla\b(?![./_-]\w)|contributor licen[sc]e agreement)
  title:
    any: |
      (?:pr|pull request) title .{0,200}(?:does not|doesn't|must|should|invalid|is not)
      (?:found|specified) in pull request title
      (?:invalid|non-conventional) (?:pr|pull request) title
  label:
    any: |
      label error\. requires
      (?:missing|lacks|needs|requires|must have|does not have|doesn't have)(?: (?:an?|the|at least|exactly|one|1|any|of|these|following|required|valid)){1,6} (?:[`'"]\S{1,40}(?: \S{1,20})?[`'"] )?labels?(?: ?[:.]|$| (?:before|from|to (?:merge|be merged))\b)(?<!element must have labels)(?<!elements must have labels)
      (?:pr|pull request) .{0,30}(?:missing|needs|requires|must have|does not have|has no) .{0,50}\blabels?\b
      required labels? .{0,60}(?:missing|not (?:found|present|set))(?!.{0,12} (?:resource|pod|image|container|metric|node|element))
      not mergeable\. (?:needs|should not have) .{1,100} labels?
      (?:no matching labels? found|please add .{1,60} label to (?:the|this|your) (?:pr|pull request))
  account:
    any: |
      spending limit needs to be increased
      recent account payments have failed
      account is locked due to a billing issue
      actions budget is preventing further use
      (?:exceeded its lfs budget|repository is over its data quota)
      artifact storage quota has been hit

# Names a test that failed. What went wrong is on another line.
heading:
  test:
    python: |
      ^_{1,200} (?:ERROR (?:at|collecting) |[Tt]est|\[doctest\]).{1,300} _{1,200}$
      ^(?:FAILED|ERROR) \S{1,300}\.py(?:::\S{1,300})?$
      ::\S{1,300} (?:FAILED|ERROR)\b
      ^(?:FAIL|ERROR): \w{1,200} \(\S{1,300}\)
    node: |
      ^● (?!Console|Validation|Deprecation).
      ^FAIL {1,3}(?:\[|.{0,300}[./\\:_][a-z_])
      ^[✕×✘] .{1,300}\d ?m?s\)?$
      ^not ok \d
    go: |
      ^--- FAIL: 
      ^\[FAIL\] 
    rust: |
      ^test \S{1,300} \.\.\. FAILED
      ^---- \S{1,300} stdout ----
    jvm: |
      ^\S{1,200} > .{1,300} FAILED$
      <<< (?:FAILURE|ERROR)!$
      \*\*\* FAILED \*\*\*
    dotnet: |
      ^Failed \S.{0,300} \[.{1,20}\]$
       \[FAIL\]$
    ruby, php, elixir, mocha, playwright: |
      ^\d{1,3}\) \S
      ^rspec \./\S
      ^\w{1,100}#test_\S
    c: |
      ^\[  FAILED  \] \w{1,200}[./]
      Test {1,4}#\d{1,5}: .{1,200}\*\*\*(?:Failed|Exception|Timeout)
    swift: |
      ^Test [Cc]ase .{1,300} failed
    dart: |
      ^\d\d:\d\d \+\d.{1,300} \[E\]$
    bazel: |
      ^//\S{1,300} {1,200}(?:FAILED|TIMEOUT) in 

# The job's own error, even where the line also mentions the network.
certain:
  test:
    any: |
      assertion(?:failed)?error(?:: \S| \[)
      assertion .{0,200}failed(?!.{0,400}compiler/rustc_)
      ^(?:E +)?assert \S
       - assert \S
      expected:? .{1,300}(?:but (?:was|got|received|found)|, got|to (?:equal|be|eq|have|include|contain|match|throw|raise))\b
      DID NOT RAISE
      (?<![-/.])snapshot.{0,60}(?:mismatch|does not match|failed)
      (?:test timed out (?:after|in)|test timeout of \d|exceeded timeout of \d|timeout of \d{1,9}ms exceeded\. (?:for async|ensure))
      Failed: Timeout >
    go: |
      _test\.go:\d{1,6}: .{0,400}\b(?:want|wanted|got|expected)\b
      ^Error: {2,20}\t?(?:Not equal|Should|Expected|An error is expected)
      WARNING: DATA RACE
      ^fatal error: (?:concurrent map|all goroutines)
    node: |
      Timed out (?:retrying after|\d{1,9}ms waiting for expect)
      (?:locator|page)\.\w{1,30}: Timeout \d
      strict mode violation
      TestingLibraryElementError
    jvm: |
      (?:ComparisonFailure|Wanted but not invoked|TooManyActualInvocations)
    dotnet: |
      ^Assert\.\w{1,40}(?:\(\) Failure| failed)
    ruby: |
      ^expected:? \S
      ^Expected .{1,300} to \w
    php: |
      ^Failed asserting that
      ^Expected response status code
    c: |
      (?:Address|Leak|Thread|Memory|UndefinedBehavior)Sanitizer: 
      :\d{1,6}: (?:FAILED:|Failure$)
    swift: |
      XCT\w{1,40} failed
      Expectation failed: 
    elixir: |
      ^(?:match \(=\) failed|Assertion with \S{1,6} failed|Expected (?:truthy|false or nil))
  lockfile:
    any: |
      (?:lock ?file|\.lock|-lock\.\w{4}|\.lock\.hcl)\W.{0,200}(?:out of date|outdated|not up.to.date|needs? (?:to be updated|updates)|would have been modified|out of sync|had changes|is inconsistent|does not satisfy)
      inconsistent dependency lock file
    node: |
      can only install (?:packages when|with an existing)
      ERR_PNPM_(?:OUTDATED_LOCKFILE|LOCKFILE_|NO_LOCKFILE)
    python: |
      pyproject\.toml changed significantly
    go: |
      missing go\.sum entry
      updates to go\.mod needed
      inconsistent vendoring
    rust: |
      --locked was (?:passed|provided)
    ruby: |
      (?:gemspecs for path gems|dependencies in your gemfile) changed
      your bundle only supports platforms
    php: |
      is not present in the lock file
    dotnet: |
      error NU1004
  types:
    python: |
      \.pyi?:\d{1,6}(?::\d{1,4})?: error: 
      \.pyi?:\d{1,6}:\d{1,4} - error: 
    node: |
      error TS\d{4}
      ^Type error: 
    php: |
      ^\d{1,6} {2,8}(?:Method|Parameter|Call to|Access to|Property|Function|Cannot|Undefined|Variable|Class|Instantiated) 
      ^ERROR: [A-Z]\w{5,60} - \S{1,300}\.php
  lint:
    any: |
      ^\S{1,300}:\d{1,6}:\d{1,4}: [A-Z]{1,5}\d{3,4}\b
      ^[A-Z]{1,4}\d{3,4} (?:\[\*\] )?[A-Z`]
      ^\d{1,6}:\d{1,4} {1,9}(?:error|✖) {1,9}\S
      would (?:reformat|be reformatted)
      code style issues (?:found|were found)
      (?:not|n't|incorrectly) (?:properly |correctly )?(?:formatted|sorted)
      files were modified by this hook
      (?:had|has) format violations
      too many warnings
      ^>>> Lint for \S
      ^✖ {1,4}\d{1,6}:\d{1,4} {1,9}\S
      ^\S{1,300}:\d{1,6}: \S{1,60} ==> \S
      ^error: `.{1,60}` should be `
       - Unknown word \(
      \bMD\d{3}/[a-z]
      \bSC\d{4}\b
      \bDL\d{4}\b
      ^✖ {1,4}.{1,200} \[[a-z-]{5,40}\]$
      ^\S.{0,80}\.{3}Failed$
      ^\S{1,300}\.pyi?:\d{1,6}:\d{1,4}: \w{5}: 
      ^\d{1,6}:\d{1,4} {2,9}error {2,9}
      \[(?:syntax-check|expression|shellcheck|runner-label)\]$
    node: |
      lint/(?<!\Slint/)\w{1,20}/\w
    rust: |
      ^Diff in \S
    prettier: |
      ^\[warn\] \S{1,300}\.\w{1,6}$
    ruby: |
      :\d{1,6}:\d{1,4}: [CWEF]: 
    jvm: |
      ^\[(?:ERROR|ant:checkstyle)\] .{1,300}\.java:\[?\d{1,6}.{1,300} \[[A-Z]\w{3,60}\]$
    php: |
      ^\d{1,6} {1,4}\| ERROR +\| 
    dart: |
      ^(?:error|warning|info) [•-] .{1,300} [•-] 
    swift: |
      error: .{1,80} Violation: 
    docs: |
      Docusaurus found broken
      contains a link .{1,300} not found
      ^Warning, treated as error
  compile:
    c, swift, java, haskell: |
      \.(?:c|cc|cpp|cxx|h|hh|hpp|hxx|cuh|inc|inl|ipp|tcc|f90|m|mm|cu|swift|java|hs|zig|dart|proto|scala):\d{1,6}(?::[\d-]{1,9})?: (?:fatal )?[Ee]rror:
      undefined (?:reference to|symbols? for|symbol:)
      multiple definition of
      \.(?:cu|cuh|h|hpp|cpp)\(\d{1,6}\): (?:fatal )?error
      error (?:C|LNK)\d{4}
      Could NOT find \w
      cannot find -l\w
      ld: library .{0,80}not found
    rust: |
      ^error\[E\d{4}\]
    go: |
      \.go:\d{1,6}:\d{1,4}: (?:undefined|cannot use|syntax error|declared and|missing return|too many|not enough|invalid|unknown field|assignment mismatch|.{1,200} (?:imported and not used|undefined \(|redeclared))
      import cycle not allowed
    jvm: |
      \.java:\[\d{1,6},\d{1,4}\] 
      ^e: \S{1,400}\.kts?\b
      ^\[error\] (?:-- .{0,60})?\S{1,400}\.scala:\d
      ^\[ERROR\] \S{1,400}\.(?:kts?: ?\(|scala:|groovy: )\d
      AAPT: error
      Manifest merger failed
      Duplicate class \S{1,200} found
      \.xml:\d{1,6}(?::[\d-]{1,9})?: [Ee]rror: 
      (?:invalid (?:target|source) release|release version \d{1,3} not supported|Unsupported class file major version)
    dotnet: |
      error (?:CS|FS|BC|CA|IDE|SA|NETSDK|RZ)\d{4}
    node: |
      Module not found: 
      (?:Rollup failed|Failed) to resolve import
      \[ERROR\] (?:Could not resolve "|Expected|Unexpected|No matching export)
      is not exported by
      ^(?:error during build: )?Could not resolve "\.
    python: |
      \.p(?:yx|xd):\d{1,6}:\d{1,4}: \S
      ^(?:E +)?(?:Indentation|Tab)Error: 
      ^(?:E +)?SyntaxError: (?!Unexpected (?:token .{1,3}<|end of JSON))
    tex: |
      ^! (?:LaTeX Error|Undefined control sequence|Package \S{1,40} Error|Missing \S{1,20} inserted)
    php: |
      Parse error: 
    elixir: |
      \*\* \((?:Compile|Syntax|TokenMissing)Error\)
      ^error: undefined (?:function|variable) 
  coverage:
    any: |
      coverage.{0,120}(?:not met|not reached|does not meet|is below|below the|less than)
      rule violated for .{1,200}covered
  dependency:
    http: |
      40[134]\W{1,4}(?:not found|unauthorized|client error: (?:not found|unauth))
      (?:status|http|response|code|returned|error)(?: code| error| status)?\W{1,4}(?:401|404|410)\b(?![.:,]\d)
      not found - 404
      ^(?:\* )?\[40[14]\] 
      (?:^|[\s\[(])(?:404|410)[^\w.]{1,4}https?://
      https?://\S{1,500}\s\W{0,4}(?:http_)?(?:404|410)\b
    node: |
      code (?:E404|E401|E403|ENEEDAUTH|EBADENGINE)\b(?!$)
      no matching version found
      unable to resolve dependency tree
      ERESOLVE could not resolve
      couldn't find any versions for
      the engine "node" is incompatible
      ERR_PNPM_(?:NO_MATCHING_VERSION|PEER_DEP|UNSUPPORTED_ENGINE|BAD_PM)
    python: |
      conflicting dependencies
      requires a different python
      version solving failed
      no solution found when resolving
      (?:PackagesNotFound|ResolvePackageNotFound|Unsatisfiable)Error
    go: |
      unknown revision
      no required module provides package
      requires go >= 
    rust: |
      failed to select a version for
      no matching package named
      requires rustc \d
    jvm: |
      could not find artifact
      ^> Could not find [\w.-]{1,100}:[\w.-]{1,100}:
    dotnet: |
      error NU(?:110[1-8]|1202|1605|190\d)
    ruby: |
      could not find (?:gem '|compatible versions)
      requires ruby version
      your ruby version is .{1,40} but
    php: |
      ^- .{1,200} requires .{1,400}(?:missing from your system|does not satisfy|but it|could not be found)
    docker: |
      manifest unknown
      no matching manifest for
      pull access denied
      failed to resolve source metadata for .{1,300}: not found
    brew, choco: |
      no available formula
    actions: |
      unable to resolve action.{1,200}(?:not found|unable to find version)
      version .{1,60} was not found for
      unable to find (?:node|go|java) version
      could not find satisfied version
    system libraries: |
      the system library .{1,120} was not found
      pg_config executable not found
    apt: |
      no longer has a release file
      does not have a release file
      NO_PUBKEY
    haskell: |
      cabal.{0,20}: could not resolve dependencies
  config:
    actions: |
      resource not accessible by
      input required and not supplied
      can't find 'action\.yml'
      uses a deprecated version of
      the (?:template|workflow) is not valid
      an artifact with this name already exists
      artifact not found for name
      dependencies lock file is not found
      ensure github_token has permission
      refusing to allow an? .{1,40} to create or update workflow
      github actions is not permitted to
      no files were found with the provided path
    credentials: |
      bad credentials
      (?:token|key|credentials?|password) (?:is|has|have|was) (?:been )?(?:expired|revoked)
      requires you to be logged in
      permission denied \(publickey
      permission to \S{1,200} denied
      could not read username
      authentication failed(?: for|: )
      username and password required
      (?:unauthorized|denied): (?:authentication required|incorrect|requested access|permission|installation not)
      (?:could not load|unable to locate) credentials
      not authorized to perform
      no (?:signing certificate|profiles for)
    git: |
      couldn't find remote ref
      not our ref
      did not contain [0-9a-f]{7}
      repository (?:'.{1,300}' )?not found
      ^CONFLICT \(
      detected dubious ownership
      protected branch (?:update failed|hook declined)
      pathspec .{1,200} did not match
      fatal: (?:ambiguous argument|bad (?:revision|object)|no url found for submodule)
    docker: |
      failed to (?:calculate checksum|compute cache key)(?!.{0,400}from remote).{0,400}not found
      dockerfile parse error
      exec format error
      invalid reference format
    apt: |
      \(13: permission denied\)
    terraform: |
      ^Error: (?:Unsupported|Missing required|Reference to undeclared|Invalid (?:value|reference|resource|index|count)|Duplicate|Cycle)
    kubernetes: |
      error (?:validating data|converting yaml)
      no matches for kind
      (?:nil pointer evaluating|yaml parse error on|field is immutable)
    nix: |
      hash mismatch in fixed-output
      error: (?:undefined variable|attribute '.{1,100}' missing|infinite recursion)
    make: |
      no rule to make target
    node: |
      missing script: 
    publishing: |
      cannot publish over (?:the )?previously published
      file already exists \(
      crate version .{1,60} is already uploaded
    bazel: |
      (?:no such target|is not visible from|not declared in package)
  audit:
    any: |
      ^(?:found )?\d{1,5} (?:\w{1,9} severity |known )vulnerabilit
      ^Vulnerability #\d
      ^error: \d{1,5} vulnerabilit(?:y|ies) found
      error\[(?:vulnerability|rejected|banned)\]
      leaks found: \d

# Proves that a test failed, but says less than the test's name.
bland:
  test:
    any: |
      expect\((?:received|jest\.fn\(\)|locator|page)\)\.
      ^(?:E +)?AssertionError$
      ^Expected(?: \w{1,12})?: 

# What a failed fetch looks like afterwards. Without a fault before it, it stands for itself. The first listed wins.
symptom:
  dependency:
    any: |
      no matching distribution found
      could not find a version that satisfies
      unable to locate package
      has no installation candidate
      \(no such package\)
      unable to select packages
      was not found in the pkg-config search path
      (?:403\W{1,4}forbidden|(?:status|http|code|error)\W{1,4}403\b)
      requirements could not be resolved
      could not resolve (?:dependencies for project|all (?:files|dependencies|artifacts) for)
  unknown:
    any: |
      (?:failed|unable|could not|couldn't|cannot) (?:to )?(?:download|fetch|pull|retrieve|transfer|clone|install|restore|upload|push|resolve|get|access|query)\b
      (?:download|fetch|pull|clone|install|installation|upload) failed
      (?:giving up|gave up|retries exhausted|all \d{0,3} ?attempts failed|after \d{1,3} (?:attempts|retries|tries))
      (?:not in gzip format|unexpected end of file|unexpected eof in archive|error is not recoverable)
      failed to (?:update|load|read) (?:packages|source|metadata)

# Has the shape of the job's own error, but yields to a network fault on the same line.
likely:
  test:
    go: |
      _test\.go:\d{1,6}: \S
    rust: |
      panicked at 
    python: |
      ^E {2,9}[\w.]{1,100}(?:Error|Exception|Exist|Failed)\b
      ^(?:FAILED|ERROR) \S{1,300}\.py\S{0,300} - 
  lint:
    any: |
      ^\S{1,300}:\d{1,6}(?::\d{1,4})?: .{1,400} \([a-z][\w-]{2,30}\)$
      ^\S{1,300}\.\w{1,6}:\d{1,6}(?::\d{1,4})?:? [A-Z]{1,6}-?\d{2,4}\b
      (?:broken|dead) links?\b
      (?:out of date|not up.to.date|uncommitted changes|working (?:tree|directory) is dirty)
      ^diff --git 
  compile:
    any: |
      ^\S{1,300}\.\w{1,6}:\d{1,6}:\d{1,4}:? \S
      ^CMake Error
      ^configure: error
      error [A-Z]{2,6}\d{3,5}:
      ^\S{1,300}\.\w{1,6}:\d{1,6}: (?:error|ERROR)\b
      ^(?:❌|\[x\])\W{0,4}\S{1,300}\.\w{1,6}:\d{1,6}:\d{1,4}: \S
  config:
    shell: |
      command not found
      : not found$
      is not recognized as (?:an internal|the name|a name)
      no such file or directory
      permission denied
      unbound variable
      (?:unrecognized|unknown|unexpected|invalid|illegal) (?:option|argument|flag|command)
      (?:is not set|must be set)\b
      unknown directive
      syntax error
      certificate (?:has expired|verify failed|signed by unknown)
      address already in use
      stack Error: 
      from config\.webServer
  runtime:
    any: |
      ^(?:Caused by: |Uncaught |Unhandled exception\. |Exception in thread \S{1,60} )?[\w.:\\]{1,120}(?:Error|Exception)(?: \[\w{1,60}\]| )?(?::|$)
      cannot find (?:module|package) 
      ^panic: 
      segmentation fault
      heap out of memory
      PHP Fatal error
      undefined (?:method|local variable)
      ^\*\* \(\w
      ^\S{1,300}:\d{1,6}:in [`'][^']{1,200}': \S
      ^Error in \S.{0,200} : 
      ^[A-Z]\w{1,40}(?:::[A-Z]\w{1,40}){1,4}(?::$|: )
      ^(?:Error: )?E(?!RROR)[A-Z]{4,9}: 

# Sounds like trouble. The best guess where nothing else matches.
vague:
  # Finds fault with the input, which a rerun does not change.
  rejection:
    any: |
      (?<![-_/])(?<!\bno )(?<!\b0 )(?:invalid|illegal|malformed|unsupported|unrecogni[sz]ed|undefined|missing|duplicate|conflicts?|violat(?:es|ions?))\b(?![-_./=]\w|: 0)
      not (?:allowed|permitted|supported|valid|defined)|(?:not|could be) found(?<!cache not found)|does(?: not|n't) (?:exist|match)
      must (?!pass|succeed)|is (?:required|empty)|already exists|too (?:large|long)
      ^\W{0,4}please (?:run|fix|update|add|commit|remove|use|format|regenerate|rebase|change|specify|set|install|provide)\b
      \b(?:forgot to|you (?:need to|should|must)|run .{1,80} to (?:fix|update|format|regenerate))\b
      (?:limit|budget|threshold|size) (?:has |was |is )?(?:been )?exceeded by|not (?:currently )?installed|unknown (?:attribute|variable|type|name|property|key)
      (?:more than|over|above|exceeds) the .{0,30}(?:maximum|limit|threshold)|over (?:limit|budget)
  unknown:
    any: |
      (?:cannot|can't|could not|couldn't|unable to|does not|doesn't|must )
      (?:invalid|missing|denied|forbidden|unexpected|mismatch|exceed|violat|timed out|killed|aborted)
      (?:unknown|undefined|unsupported|not found|no such|conflict|duplicate|differs?\b)
