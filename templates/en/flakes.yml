# The report of `flakes`.

flakes.title: Flakes in {{ repository }}, last {% if days > 1 %}{{ days }} days{% else %}day{% endif %}
flakes.none: No failure passed on a rerun of its commit.
flakes.incomplete: This is not all. {{ error }}
flakes.more: "{{ count }} more are in the output of {{ '--json' | code }}."
flakes.progress: Listed {{ runs }} runs, and read {{ reruns }} reruns.
flakes.heading.test: Tests
flakes.heading.job: Jobs
flakes.column.test: Test
flakes.column.job: Job
flakes.column.flakes: Flakes
flakes.column.pulls: PRs
flakes.column.minutes: Minutes
flakes.column.last-seen: Last seen
flakes.column.trend: By day
flakes.column.error: Typical error
flakes.column.runs: Latest
flakes.column.rate: Of runs
flakes.left-out: >-
  Left out: {{ count }} flake{{ "s" if count > 1 }} from forks. A failure counts once two authors have met it, or a run of this
  repository has.

backtest.title: What PR Steward would have done in {{ repository }}, last {% if days > 1 %}{{ days }} days{% else %}day{% endif %}
backtest.progress: Judged {{ done }} of {{ total }} failed runs.
backtest.incomplete: This is incomplete. {{ error }} Run it again later. In a terminal, it goes on from here.
backtest.none: No job failed on a pull request or a watched branch.
backtest.reruns: >-
  <b>It would have rerun {{ would_rerun }} of {{ failed_jobs }} failed jobs.</b>
  {% if would_rerun %}Of those, {{ passed_on_rerun }} passed when someone reran them, {{ failed_on_rerun }} failed again, and
  nobody reran the other {{ would_rerun - passed_on_rerun - failed_on_rerun }}.{% endif %}
backtest.mistakes: >-
  Flakes that it would have missed: {{ missed_flakes }}. Blames of the change that a rerun proved wrong: {{ wrong_blames }}.
backtest.time: >-
  It would have saved {{ minutes_saved }} minutes of waiting for someone to rerun, and spent about {{ minutes_spent }} runner
  minutes on its reruns.
backtest.retry: >-
  {% if retry_step_would_catch > 1 %}The retry step is worth adding: it would have cured {{ retry_step_would_catch }} known flaky
  tests inside their jobs.{% else %}The retry step would add little, since known flaky tests seldom failed a job.{% endif %}
backtest.mistake: >-
  {% if would_rerun %}rerun in vain{% elif cause == "change" %}blamed a flake{% else %}missed a flake{% endif %}
backtest.column.job: Job
backtest.column.mistake: Worst mistakes
backtest.column.error: Error
backtest.limits: >-
  It cannot know whether a job that nobody reran was flaky. It knows no flake from before these days, takes a green run to
  have passed every job, and uses today's workflow files, labels and drafts. Your rules, cancelled runs and
  outside CI are left out.
