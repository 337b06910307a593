# What only the terminal and the job summary show.

tone.problem: ❌
tone.action: 🔁
tone.waiting: ⏳
tone.good: ✅
tone.note: ➖

handoff.offer: "Put in the {{ 'handoff' | code }} output: {{ reason }}."

outcome.planned: "Would do:"
outcome.unknown: "Unconfirmed:"
outcome.failed: "Failed:"
outcome.impossible: "Refused:"
outcome.dropped: "No longer needed:"

note.none-open: No open pull requests.
note.quiet: "{{ quiet }} {% if listed %}other {% endif %}pull requests need nothing."
note.dry-run: "Dry run: nothing was written."
note.no-pull-request: This event concerns no open pull request.
note.low-quota: Less than a third of the API quota is left, so this good news waits for a later event or the next sweep.
note.own-run: This event is about PR Steward's own run.
note.read-only: >-
  This event's token is read-only, as it is for forks and Dependabot, so nothing was written.
  The {{ 'workflow_run' | code }} and {{ 'schedule' | code }} triggers can write.
note.burst: "{{ burst }} new events came at once. Only how things stood after them was acted on."

notice.send: >-
  {% if channel == "comment" %}{{ "Mentioned" if done else "Mention" }} {{ people | names }}
  {%- else %}{{ "Sent" if done else "Send" }} the {{ event | code }} notice {{ message('channel.' ~ channel) }}{% endif %}
  {%- if reason %} ({{ reason | code }}){% endif %}.
notice.minimize: "{{ 'Hid' if done else 'Hide' }} an outdated notice."

command.reply: "{{ 'Answered' if done else 'Answer' }} {{ ('/steward ' ~ verb) | code }}."

watch.terminal-only: No channel is set, so updates land only in this terminal.
watch.consent: >-
  This watch can post as {{ login }}:
  {% if bodies %}{{ bodies | names }} for the repository's rules, {% endif %}{% if fixes %}fixes and answers to reviews, {% endif +%}
  answers to commands, and its status. Allow that?
watch.opening: >-
  Watching {{ pull }} as {{ login or "the token's owner" }}, every {{ interval }}. It will
  {% if reruns %}rerun flaky checks, {% endif %}{% if rules %}apply {{ rules }} rule{{ "s" if rules > 1 else "" }}, {% endif %}{% if fixes %}commit fixes, {% endif %}tell you what changes{% if channels %} in {{ channels | join(", ") }}{% endif +%}
  and close the card.
watch.dry-run: >-
  Watching {{ pull }} as {{ login or "the token's owner" }}, every {{ interval }}. A dry run writes nothing.
watch.behind: >-
  The fix was committed on GitHub, so your local {{ branch | code }} is behind. Run {{ 'git pull' | code }}.
watch.checked: Checked at {{ at | time }}. Ctrl-C stops the watch.
watch.ends: >-
  This watch has ended, and will not see an approval or a merge. Run {{ ('pr-steward watch ' ~ number) | code }} to resume.
watch.no-consent: Nothing is posted in your name. {{ '--yes' | code }} allows that.

summary.would-post: "It would have commented:"
summary.footer: PR Steward {{ version }}{% if event %}, on {{ event | code }}{% endif %}. {{ requests }} requests.
summary.checked: "Checked: {% for each in checked %}{{ message('checked.' ~ each) }}{{ '.' if loop.last else ';' }} {% endfor %}"

checked.log: the log
checked.base-green: the job passes on the base
checked.base-same: the base has the same failure
checked.base-other: the base fails in another way
checked.base-unread: a log of the base could not be read
checked.base-none: the base has no result for the job
checked.flaked: it has passed on a rerun before
checked.never-flaked: it is not a known flake
checked.diff-named: the change touches a file that the failure names
checked.diff-subject: the change touches the code under test
checked.diff-touched: the latest commits touch what fails
checked.diff-unrelated: the change touches no file that the failure names
checked.diff-unclear: the failure names no file of the repository
checked.green-earlier: the job passed on an earlier commit
checked.never-green: the job has passed on no earlier commit

note.lacks.workflow_run: >-
  {{ path }} has no {{ 'workflow_run' | code }} trigger, so PR Steward does not see GitHub Actions CI end. Reruns and verdicts
  wait for another event. Add it, or run {{ 'pr-steward init' | code }}.
note.lacks.schedule: >-
  {{ path }} has no {{ 'schedule' | code }} trigger. Unless another workflow sweeps, nothing finds conflicts, missing checks or
  flaky tests, and no time limit is kept. Add it, or run {{ 'pr-steward init' | code }}.
watch.no-language: >-
  docs/agents/tracker.md asks for {{ language | code }}, and PR Steward has only English and French. It writes English.

rerun.superseded: "{{ message('why.' ~ why) }} It is not rerun, since that could cancel the workflow's newer run."
issue.close: "{{ 'Closed' if done else 'Close' }} the issue."
issue.reopen: "{{ 'Reopened' if done else 'Reopen' }} the issue."
issue.opened: "{{ 'Would open' if dry_run else 'Opened' }} {{ 'an issue' | link(issue) }}."
issue.edited: "{{ 'Would edit' if dry_run else 'Edited' }} {{ 'the issue' | link(issue) }}."
note.no-issues: "No issue is opened or edited. {{ reason }} Reruns go on."
note.green-branch: The run passed, and its branch has no open issue.
