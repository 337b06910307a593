# The issues about a broken branch and about flaky tests. messages.yml explains the format.

issue.duplicate: "Duplicate of #{{ number }}"

branch.title: "{{ workflow }} is failing on {{ branch }}"
branch.failing: <b>{{ workflow | code }} is failing on {{ branch | code }}</b> since {{ since | time | link(url) }}.
branch.broken: >-
  {{ message('branch.failing') }} {% if subjects %}{{ message('what') }} failed. {{ message('error') }} {{ message('log') }}{% endif %}
branch.fixed: <b>{{ workflow | code }} {{ 'passes' | link(url) }} on {{ branch | code }} again.</b>
branch.was-failing: It had been failing since {{ since | time | link(first_url) }}.
branch.job: >-
  {% if name %}{{ name | code | link(url) }}{% if test %}: {{ message('what') }}{% endif %}{% if error %}: {{ message('error') }}{% endif %}
  {% else %}The workflow {{ 'failed to start' | link(url) }}. Check its file.{% endif %}
branch.culprit: The same failure has been seen twice, and only your change came before it.
branch.range: >-
  {% if not range %}No earlier pass was found, so what broke it is unknown.
  {% elif not range.commits %}The same commit passed before, so the cause is likely outside the repository.
  {% else %}{{ (range.commits ~ (' commit' if range.commits == 1 else ' commits')) | link(range.url) }} came between the last
  pass and the first failure:{% endif %}
branch.closes: This issue closes by itself when these jobs pass on a newer commit{% if is_nightly %} or in a later scheduled run{% endif %}.

flaky.title: >-
  {% if test %}Flaky test: {{ test }}{% if other_tests %} and {{ other_tests }} more{% endif %}{% else %}Flaky failure: {{ error }}{% endif %}
flaky.what: "{% if test %}{{ message('what') }}{% else %}This failure{% endif %}"
flaky.open: >-
  <b>{{ message('flaky.what') }} flaked {{ flakes }} times in {{ runs }} runs</b> in the 30 days up to {{ last_at | time }}.
  {% if minutes %}Reruns took {{ minutes }} minutes.{% endif %}
flaky.over: <b>{{ message('flaky.what') }} no longer seems flaky:</b> its job has passed {{ passes }} times since.
flaky.error: "Error: {{ message('error') }}"
flaky.where: "Where: {{ places | names }}"
flaky.latest: >-
  Latest: {{ 'the failure' | link(failed_url) }}{% if passed_url %}, and {{ 'its pass' | link(passed_url) }} on the same commit{% endif %}
flaky.together: "{{ count }} tests fail together"
flaky.closes: >-
  This issue closes by itself after enough passes.
  {% if test %}With PR Steward's retry step, the label {{ 'quarantined' | code }} stops this error from failing the job.{% endif %}
