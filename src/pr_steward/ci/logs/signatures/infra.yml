# Faults that a rerun may cure. The layout is that of noise.yml.

# So plain that it also explains the compile errors and failed tests around it.
outage:
  runner:
    disk: |
      no space left on device
      enospc(?!: system limit)
      not enough space on the disk
      you are running out of disk space
      you don't have enough free space
      disk quota exceeded
      database or disk is full
      not enough (?:free )?disk space
      insufficient disk space
    docker: |
      driver failed programming external connectivity
      cannot connect to the docker daemon
      error during connect: .{0,300}docker
      failed to (?:create shim task|start daemon).{0,200}(?:deadline|timed? ?out|ttrpc)
      error reading from server: eof
    mobile: |
      timeout waiting for emulator
      emulator.{0,60}(?:failed to boot|did not boot|boot timed out)
      (?:unable|failed) to boot (?:the )?(?:simulator|device)
      timed out (?:waiting for|trying to boot).{0,40}(?:simulator|device to boot|ax loaded)
      coresimulatorservice connection (?:became invalid|interrupted)
      lost connection to (?:testmanagerd|the simulator)
      test runner never began executing tests
      hdiutil: .{0,40}resource busy
      (?:failed to (?:install or )?launch the test runner|simulator device failed to (?:launch|boot|install))
      (?:device|emulator) .{0,30}(?:is )?offline
      shellcommandunresponsiveexception
    gpu: |
      uncorrectable (?:ecc|nvlink) error
      gpu has fallen off the bus
      failed to initialize nvml
      couldn't communicate with the nvidia driver
    browsers: |
      cypress verification timed out
      timed out (?:waiting for the browser to connect|after \d{1,9} ms while (?:waiting for the ws endpoint|trying to connect to the browser))
      (?:chrome|firefox)\w{0,10} ha(?:s|ve) not captured in
  registry:
    docker: |
      toomanyrequests
      pull rate limit
    compiler caches: |
      sccache: error: (?:server startup failed|timed out)

# The job or its compiler was taken away, whatever it was doing.
lost:
  runner:
    actions: |
      runner has received a shutdown signal
      lost communication with the server
      was not acquired by runner
      hosted runner encountered an error
      github actions has encountered an internal error
      job was not started because it repeatedly failed to be acquired
      received request to deprovision
      runner.{0,60}(?:did not connect|failed to pick up|went offline)
    compilers and linkers that crashed, were killed or gave no reason: |
      the compiler unexpectedly panicked|internal compiler error|^thread 'rustc' (?:\(\d{1,9}\) )?panicked|rustc interrupted by sig
      process didn't exit successfully: `\S{0,200}(?:rustc|clippy-driver|sccache)\b.{0,2000}\(signal: \d
      killed signal terminated program|unable to execute command: (?:killed|segmentation|bus error|abort)
      (?:ld|lld|mold)\S{0,10} terminated with signal|frontend command failed due to signal
      panicked at .{0,400}compiler/rustc_
      ^= note: collect2: error: ld returned 1 exit status$
      /(?:compile|link|vet): signal: (?:killed|segmentation|bus error)
    jenkins: |
      hudson\.remoting\.(?:channel\$orderlyshutdown|channelclosedexception|requestabortedexception)
      (?:agent went offline during the build|unexpected termination of the channel|agent was removed)
    cloud: |
      spot (?:instance )?(?:interruption|termination)
      the node was low on resource
      node (?:is shutting down|shutdown)
      pod failed to come online(?!.{0,400}(?:errimagepull|imagepullbackoff|invalidimagename))
      (?:instance|pod|vm) (?:was|has been) (?:preempted|evicted|reclaimed)

transient:
  registry:
    http: |
      (?:50[0234]|52[0-4]|429|408)\W{1,4}(?:internal server|server error|bad gateway|service (?:temporarily )?unavailable|gateway time|too many requests|request time|client error: too many|first byte|backend)
      (?:status|http|response|code|returned|responded|error|['"] failed)(?:/[\d.]{1,3}| code| error| status| with| of| was)?\W{1,4}(?:50[0234]|52[0-4]|429)\b(?![.:,]\d| ?(?:ms|bytes))
      status_?code\W{1,4}(?:50[0234]|429)\b
      bad gateway
      service (?:is )?(?:temporarily |currently )?unavailable
      serviceunavailable
      gateway time-?out
      internal server error
      too many (?:requests|5\d\d error)
      rate limit (?:exceeded|reached)
      (?:secondary|exceeded a|hit a|being) rate.limit
      rate exceeded
      throttlingexception
      \(slowdown\)
      try again (?:later|in a few)
      request (?:must|should|can) be retried
      no server is currently available
      our services aren't available right now
      server is (?:busy|overloaded|over capacity)
      (?:unexpected|bad|invalid) (?:http )?(?:status|response).{0,30}\b(?:50[0234]|429)\b
      (?:upstream connect error|no healthy upstream|backend (?:is unhealthy|unavailable|read error))
      (?<!resource )temporarily unavailable
      (?:is|for) (?:down for|undergoing|scheduled) maintenance
      ratelimitexceeded
      requestlimitexceeded
      something went wrong while executing your query
      https?://\S{1,500}[ :,].{0,60}(?<![\w.:/=-])(?:50[0234]|429)\)?\.?$
      \((?:requesttimeout|internalerror|internalfailure|throttling)\)
      deadlineexceeded
    node: |
      code e(?:50[0234]|429)\b
      err_pnpm_(?:fetch_(?:5|429)|meta_fetch_fail)
    apt: |
      mirror sync in progress
      hash sum mismatch
      at least one invalid signature was encountered
      ^e: failed to fetch https?://\S{1,300}\.deb\b
      temporary error \(try again later\)
      all mirrors were (?:already )?tried
    dotnet: |
      unable to load the service index
    actions: |
      failed to make request after \d
      (?:upload|download) progress stalled
    kubernetes: |
      etcdserver: (?:request timed out|leader changed)
      server is currently unable to handle the request
    bazel: |
      (?:code = |statusruntimeexception: )(?:unavailable|deadline_?exceeded)
      failed to fetch blobs
      lost inputs no longer available
      missing digest: 
    truncated downloads: |
      error on zipfile
      zip end header not found
      (?:tarball|archive|download).{0,80}(?:seems to be corrupted|is truncated|was truncated|incomplete)
      (?:retrieval|download) incomplete
      content-length.{0,40}mismatch
      download.{0,900}(?:read|received|got) \d{1,12}(?: bytes)?,? (?:but )?(?:wanted|expected) \d
      unexpected end of (?:stream|zlib input)
      download failed: (?:size mismatch|server closed)
    docker: |
      blob upload (?:unknown|invalid)
      could not fetch content descriptor
      failed to copy: .{0,300}(?:eof|timeout|closed)
  network:
    dns: |
      temporary failure (?:in name resolution|resolving)
      could(?: not|n't) resolve (?:host|proxy)
      unable to resolve host
      failed to fetch \S{1,300} +could not resolve '
      eai_again
      getaddrinfo(?: enotfound|: | failed)
      name or service not known
      nodename nor servname
      no such host
      server misbehaving
      unknownhostexception
      failed (?:host lookup|to lookup address)
      (?:remote name|host ?name|name or address) could not be resolved
    sockets: |
      \be(?:connreset|timedout|sockettimedout|netunreach|hostunreach|connaborted|connrefused)\b
      connection (?:was |has been )?(?:reset|timed out|refused|aborted|closed|broken|lost|forcibly closed|failed)
      \b(?:dial|read|write) (?:tcp|udp)[46]?(?: \S{1,120})?: \S
      (?:failed|unable|could not|couldn't|cannot) (?:to )?(?:create|open|establish|make) (?:an? )?(?:\w{1,9} )?connection
      connection ?(?:reset|timeout)(?:error|exception)
      (?:read|connect|operation|request|handshake|socket|network|download) (?:has )?timed out
      (?:i/o|handshake|request|socket|network|connect|connection|read) timeout(?![=\w]| \d)
      (?:read|connect|socket|headers)timeout(?:error|exception)
      client\.timeout exceeded
      timeout (?:was reached|awaiting|on https?:)
      socket hang up
      socket disconnected
      network is unreachable
      no route to host
      (?:failed|unable|could not|couldn't|cannot) (?:to )?(?:connect to|establish a new connection)
      remote end closed connection
      empty reply from server
      incomplete ?read
      premature (?:end of (?:content|chunk)|close|eof)
      transfer closed with
      end of response with \d{1,12} bytes missing
      : unexpected eof(?! while looking)
      "https?://\S{1,500}": (?:eof|context deadline exceeded)
      internal_error; received from peer
      http/?2:? (?:stream \d{1,9} was not closed|server sent goaway|framing layer)
      response ended prematurely
      network connection was lost
    windows: |
      winhttp\w{1,30}.{0,40}(?:\b120(?:02|07|29|30|31)|2e(?:e2|e7|fd|fe|ff))\b
    tls: |
      ssl_error_syscall
      unexpected_eof_while_reading
      eof occurred in violation of protocol
      gnutls(?:_handshake\(\) failed| recv error)
      remote host (?:terminated the|closed connection during) handshake
      ssl peer shut down
      bad.record.mac
      ssl connection could not be established
    curl: |
      curl(?: error|:) \(?(?:6|7|16|18|28|35|52|55|56|92)\b
      ^\[(?:6|7|16|18|28|35|52|55|56|92)\] [A-Z].{0,80}(?:\(|[Ee]rror|[Tt]imeout|resolve|connect)
      ssl connect error
    git: |
      rpc failed; (?:curl|http 5)
      early eof
      remote end hung up unexpectedly
      unexpected disconnect while reading
      kex_exchange_identification
      remote: (?:internal error|fatal error in commit_refs)
    python: |
      condahttperror: http (?:000|5)
    node: |
      ^npm (?:error|err!) network
      err_socket_timeout
      und_err_(?:connect_timeout|socket)
      trouble with your network connection
      net::err_(?:network_changed|name_not_resolved|internet_disconnected|connection_(?:reset|timed_out))
    rust: |
      spurious network error
    ruby: |
      net::(?:open|read)timeout
      could not reach host
    any: |
      (?:socket|network|tls|transport|connection) (?:error|failure|problem|issue)\b
      (?:download|fetch|pull|clon|upload|request|dial|connect)\w{0,4}\b.{0,200}(?:timed out|\(:timeout\)|: timeout\b|deadline exceeded)
      time(?:d )?out (?:while |when |during )?(?:download|fetch|pull|connect|upload|contact|reading)
      transient (?:error|failure)
      error (?:sending request for url|decoding response body)
      (?:write|send)\w{0,8}.{0,80}broken pipe
      use of closed network connection
      server closed (?:the |idle )?connection
      (?:keyserver receive failed|no route to keyserver)
      other side closed
      underlying connection was closed
      connection attempt failed
      failed to respond
      chunkedencodingerror
      typeerror: fetch failed
    elixir: |
      \{:failed_connect
      :(?:nxdomain|econnrefused|closed)\b
  runner:
    apt: |
      could not get lock /var/
      another (?:active homebrew|process) .{0,40}already (?:in progress|running)
      unable to acquire the dpkg frontend lock(?!.{0,80}are you root)
    node: |
      exit handler never called
      cb\(\) never called
      \b(?:ebusy|etxtbsy)\b
    windows: |
      because it is being used by another process
      the paging file is too small
      another installation is (?:already )?in progress
      eperm: operation not permitted, (?:rename|unlink|rmdir)
    jvm: |
      timeout waiting to lock
      could not connect to (?:the )?(?:gradle|kotlin compile) daemon
      timeout waiting to connect to the gradle daemon
    any: |
      text file busy
      insufficient memory for the java runtime
      fork: (?:retry: )?(?:cannot allocate memory|resource temporarily unavailable)
      input/output error
      stale file handle
    cloud: |
      insufficientinstancecapacity
      zone_resource_pool_exhausted
    terraform: |
      error acquiring the state lock
    services: |
      database system is (?:starting up|not yet accepting)
      redis is loading the dataset
