# What is posted on a pull request or sent to a chat. docs/settings.md says how to replace a message.
# Each is a Jinja2 template. A decision's message has the decision's id, and gets its `subjects` and facts.
# <b> marks the verdict. message(id) renders another message with the same values. Printed values are escaped.

# Parts of many messages
disclosure: "🤖 Automated:"
list.and: "{{ first }} and {{ last }}"
list.more: "{{ count }} more"
evidence.links: "{% for url in evidence %}{{ ('run ' ~ loop.index) | link(url) }}{% if not loop.last %}, {% endif %}{% endfor %}"
tests.count: "{% if not complete %}At least {% endif %}{{ count }} test{{ 's' if count > 1 }} failed"
tests.new: New
tests.base: Also failing on {{ base | code }}
tests.flaky: Flaky
reports.unread: >-
  {% if unread_reports | default(()) %}Could not read {{ unread_reports | names }} as a test report.{% endif %}
optional: That does not block the merge.
unavailable.log: The log could not be read.
unavailable.sample: The log was not read, since the run has too many failures.
unavailable.base: The comparison with the base branch was unavailable.
unavailable.diff: The changed files could not be listed.
unavailable.history: Earlier runs could not be looked up.
unavailable.outage: Whether there is an outage could not be looked up, so the rerun waits.
unavailable.safety: What a rerun would repeat could not be looked up, so the rerun waits.
unavailable.workflow: The workflow file could not be read.
unavailable.runs: How that run ended could not be looked up.
on.failed: "{{ subjects | names(links=links) }} failed"
on.missing: "{{ subjects | names }} has not reported"
on.stale-pending: "{{ subjects | names(links=links) }} is still pending"
on.conflict: The branch conflicts
on.behind: The branch is behind its base
seen: "{{ message('on.' ~ (trigger | default('failed'))) }}"
comment.more: … and {{ count }} more.
comment.done: History
comment.unsent: >-
  The {{ event | code }} notice {{ "may not have been" if unconfirmed else "could not be" }} sent {{ message("channel." ~ channel) }}.
channel.slack: to Slack
channel.discord: to Discord
channel.teams: to Teams
channel.webhook: to the webhook
channel.comment: as a comment
channel.status: in the status comment only, with nobody to mention
channel.terminal: to this terminal
what: >-
  {% if test %}{{ test | code }}{% if other_tests %} and {{ other_tests }} more test{{ "s" if other_tests > 1 }}{% endif %}
  {% else %}{{ subjects | names(more | default(0), links | default({})) }}{% endif %}
log: "{% if test and subjects %}Log: {{ subjects | names(more | default(0), links | default({})) }}.{% endif %}"
error: "{% if error %}{{ error | code }}{% endif %}"
not-yours: "{% if not on_branch | default(false) %}Not your change:{% endif %}"
tracked: >-
  {% if issue | default("") %}It is tracked in {{ 'this issue' | link(issue) }}.{% endif %}
ask-again: >-
  {{ "A maintainer can comment" if attempts | default(0) > 2 else "Comment" }} {{ '/steward rerun' | code }} to try once more.

# Failed checks
check.failed: >-
  {% if on_branch | default(false) %}<b>{{ message('what') }} failed.</b>{% else %}{{ message('blame.' ~ why) }}{% endif +%}
  {{ message('error') }}
  {% for what in unavailable %}{{ message('unavailable.' ~ what) }} {% endfor +%}
  {{ message('reports.unread') }} {{ message('log') }}
check.unread: >-
  <b>No verdict yet on {{ subjects | names(links=links) }}.</b> {{ message('unavailable.' ~ why) }}
  {{ refusal if refusal is defined else 'PR Steward will try again.' }}
check.needs-person: <b>{{ subjects | names(links=links) }} needs a person, not a fix:</b> {{ message('person.' ~ why) }}. {{ message('error') }}
check.rides-along: "{{ subjects | names }} failed only because another job did."
blame.matrix: <b>{{ message('what') }} failed the same way in several jobs.</b>
blame.deterministic: <b>{{ message('what') }} failed, and a rerun will not help.</b>
blame.changed-test: <b>{{ message('what') }} failed, in a test file that you changed.</b>
blame.new: <b>{{ message('what') }} failed, and that is new with this change.</b>
blame.touched: <b>{{ message('what') }} failed, in code that you changed since it passed on {{ commit | code }}.</b>
blame.covered: <b>{{ message('what') }} failed, and you changed {{ file | code }}.</b>
blame.green-base: <b>{{ message('what') }} failed here, but {{ 'passed' | link(evidence[0]) }} on {{ base | code }}.</b>
blame.new-host: <b>{{ message('what') }} could not reach {{ host | code }}, which you add in {{ file | code }}.</b>
blame.quick: "{{ message('blame.default') }}"
blame.default: <b>{{ message('what') }} failed{% if used %} on the rerun{% endif %}.</b>
blame.incomplete: >-
  <b>{{ subjects | names(links=links) }} failed.</b> None of the listed failures is new, but the list may be incomplete.
person.authorization: someone must authorise it
person.agreement: an agreement must be signed
person.label: the pull request's labels must change
person.account: the account behind it needs attention, such as its billing or its quota
person.secret: it needs a secret or a permission that runs for Dependabot or a fork are not given
person.advisory: a new advisory concerns dependencies that this pull request does not change, so {{ base | code }} needs an update
person.title: the pull request's title must change
base.broken: >-
  <b>Not your change: {{ message('what') }} {{ 'failed' | link(evidence[0]) }} on {{ base | code }} too.</b>
  {% if will_hear | default(false) %}You will hear when that is fixed.{% endif %} {{ message('tracked') }}
base.fixed: <b>{{ base | code }} is fixed.</b> Press <b>Update branch</b> for a fresh run.
run.failed: >-
  <b>The workflow {{ subjects | names(links=links) }} failed{% if started %}.</b>{% else %} to start.</b> Check its file.{% endif %}

# Reruns
why.listed: <b>{{ subjects | names(more | default(0), links | default({})) }} failed, and {{ "are" if subjects | length > 1 else "is" }} listed as flaky.</b>
why.infra: <b>{{ message('not-yours') }} {{ message('what') }} hit an infrastructure fault.</b> {{ message('error') }} {{ message('tracked') }}
why.history: >-
  <b>{{ message('not-yours') }} {{ message('what') }}
  {{ ('are known flakes' if other_tests else 'is a known flake') | link(evidence | first | default("")) }}.</b>
why.green-earlier: <b>{{ message('what') }} failed, and may be flaky.</b> It passed on {{ commit | code }}.
why.minority: >-
  <b>{{ message('what') }} failed, and may be flaky.</b> Most of the matrix passed, and only documentation has changed.
why.gate: <b>{{ subjects | names(more | default(0), links | default({})) }} only waited for other checks,</b> which have passed since.
why.command: <b>A rerun of {{ subjects | names(more | default(0), links | default({})) }} was asked for.</b>
why.rule: <b>{{ message('seen') }}, which matches rule {{ rule }}.</b>
why.author: "{{ message('why.command') }}"
rerun.start: "{{ message('why.' ~ why) }} Rerunning it{% if not on_branch | default(false) %}; nothing for you to do{% endif %}."
rerun.waiting: "{{ message('why.' ~ why) }} It gets a rerun when {{ workflow | code }} ends; nothing for you to do."
rerun.held: >-
  <b>{{ message('not-yours') }} {{ message('what') }} hit what looks like an outage.</b> {{ message('error') }}
  {% if on_base %}{{ base | code }} has{% else %}Other pull requests have{% endif +%}
  {{ 'the same fault' | link(evidence | first | default("")) }}. It gets a rerun when that is over, by {{ until | time }} at the latest.
rerun.other-failure: "{{ message('why.' ~ why) }} It is not rerun while {{ others | names }} fails in the same run."
rerun.running: >-
  {% if why in ("", "command", "author") %}<b>Rerunning {{ subjects | names(more) }}.</b>
  {% elif why == "rule" %}<b>Rerunning {{ subjects | names(more) }},</b> as rule {{ rule }} says.
  {% else %}{{ message('rerun.start') }}{% endif %}
rerun.unconfirmed: >-
  <b>A rerun of {{ subjects | names(more) }} was asked for, and does not show yet.</b> It is asked for again after 5 minutes.
rerun.cancelling: <b>Cancelling the run of {{ subjects | names(more) }}.</b> It gets a rerun once it has stopped.
rerun.resume: <b>Rerunning {{ subjects | names(more) }},</b> now that its run has stopped.
rerun.spent: >-
  {% if why == "flaky" %}<b>{{ message('what') }} failed on the rerun,</b> but {{ 'passed' | link(evidence[0]) }} earlier on this commit.
  {% elif why == "history" %}<b>{{ message('what') }} failed {{ "again" if attempts > 2 else "twice" }}.</b>
  {{ ('They are known flakes' if other_tests else 'It is a known flake') | link(evidence | first | default("")) }}.
  {% elif why == "gate" %}{{ message('why.gate') }}
  {% elif why == "infra" %}<b>{{ message('not-yours') }} the rerun of {{ message('what') }} hit an infrastructure fault.</b> {{ message('error') }}
  {% else %}<b>{{ message('what') }} failed on the rerun,</b> in files that this change does not touch. {{ message('error') }}{% endif +%}
  {% if not on_branch | default(false) %}{{ message('ask-again') }}{% endif +%} {{ message('log') }}
rerun.unsafe: >-
  {% if why != "author" %}{{ message('why.' ~ why) }} It{% else %}{{ subjects | names(links=links) }}{% endif %} is not rerun, because
  {% if unsafe == "cancelled" %}its run was cancelled.
  {% else %}{% if job in subjects %}it{% else %}that could start {{ job | code }}, which{% endif +%}
  {% if unsafe == "setting" %}is listed in {{ 'never-rerun' | code }}.
  {% elif unsafe == "command" %}runs {{ command | code }}.
  {% elif unsafe == "runner" %}needs a runner that was started for one run only.
  {% elif unsafe == "environment" %}has an environment.
  {% else %}seems by its name to deploy or publish.{% endif %}{% endif +%}
  {% if unsafe == "runner" %}Use "Re-run all jobs" on the run's page.
  {% elif not on_branch | default(false) %}If a second run is safe, a maintainer can comment {{ '/steward rerun' | code }}.{% endif %}
rerun.overdue: >-
  <b>The rerun of {{ subjects | names(more, links=links) }} {% if started %}has not ended{% else %}still waits for a runner{% endif %}.</b>
  It was asked for at {{ since | time }}. A maintainer can cancel it and re-run all jobs.
rerun.off: "{{ message('why.' ~ why) }} Automatic reruns are off here. {{ message('ask-again') if not on_branch | default(false) }}"
rerun.too-old: >-
  <b>{{ message('seen') }}, and GitHub does not rerun a run older than 30 days.</b>
  Push a commit, or close and reopen the pull request.
rerun.unsupported: >-
  <b>{{ message('seen') }}, and cannot be rerun from here:</b>
  {% if lacks_access | default(false) %}this token has no write access. {{ message('ask-again') }}
  {% else %}{% if not app %}a commit status has no rerun
  {%- elif pending %}another app's unfinished check has no rerun
  {%- else %}only the app {{ app | code }} can do that{% endif %}.
  If that CI obeys a command, add a rule with {{ 'act: comment(...)' | code }}.{% endif %}
rerun.refused: "<b>{{ message('seen') }}, and GitHub refused the rerun:</b> {{ reason }}."
rerun.passed: >-
  <b>Passed on a rerun.</b> {{ message('what') }}
  {% if why == "history" %}{{ ('are known flakes' if other_tests else 'is a known flake') | link(evidence | first | default("")) }}.
  {% elif why == "infra" %}had hit an infrastructure fault.
  {% else %}had {{ 'failed' | link(url) }} on this commit.{% endif %}

# Rules
rule.act: "{% if body %}posts {{ body | code }}{% elif trigger == 'failed' %}reruns it{% else %}cancels and reruns it{% endif %}"
rule.comment: "<b>{{ message('seen') }},</b> so rule {{ rule }} {{ message('rule.act') }}."
rule.cancel: "{{ message('rule.comment') }}"
rule.waiting: <b>{{ message('seen') }}.</b> If that lasts until {{ until | time }}, rule {{ rule }} {{ message('rule.act') }}.
rule.watching: >-
  {% if until %}{{ message('rule.waiting') }}{% else %}{{ message('seen') }}, and rule {{ rule }} has had all its tries.{% endif %}
rule.done: >-
  <b>{{ message('seen') }},</b> so rule {{ rule }} {% if body %}posted {{ body | code }}{% else %}asked for a rerun{% endif %}.
  Waiting for the result.
rule.unheeded: >-
  <b>{{ message('seen') }}, and has not run again</b> in the 2 hours since rule {{ rule }}
  {% if body %}posted {{ body | code }}{% else %}asked for a rerun{% endif %}. That CI may ignore this account, so start it by hand.
rule.unconfirmed: >-
  <b>{{ message('seen') }},</b> so rule {{ rule }} sent {{ body | code }}. That does not show yet, and is sent again after 5 minutes.
rule.unverified: >-
  <b>{{ message('seen') }}.</b> Someone has posted {{ body | code }} already, and rule {{ rule }} waits until it can tell
  whether they may. {{ reason }}
rule.spent: <b>{{ message('seen') }}, and rule {{ rule }} did not help.</b> It needs a person; the rule tries again after a push.

# Checks that have not ended
checks.awaiting-person: <b>{{ subjects | names }} must be approved by a maintainer.</b> Look at the change first.
checks.missing: >-
  <b>{{ subjects | names }} is required, and has not reported</b> since the push at {{ pushed_at | time }}.
  {% if why %}{{ message('absent.' ~ why) }}{% endif %}
checks.expected: "Waiting for the required {{ subjects | names }} to start. {% if why %}{{ message('absent.' ~ why) }}{% endif %}"
checks.running: Waiting for {{ subjects | names }}.
checks.unfinished: CI is running on {{ commit | code }}.
checks.due: >-
  {% if why == "previous" %}Waiting for {{ subjects | names }}, which the previous commit had,
  {% elif why == "unread" %}The previous commit's checks could not be read. Waiting for more
  {% else %}Only checks that ended at once have reported. Waiting for more{% endif +%}
  until {{ until | time }}. {% if why == "base-changed" %}{{ message('absent.' ~ why) }}{% endif %}
checks.cancelled: "{{ subjects | names }} was cancelled, and has no result."
checks.none: Waiting for CI to start on this commit. {% if why %}{{ message('absent.' ~ why) }}{% endif %}
checks.required-unknown: The checks that reported have passed, but which ones are required is unknown. {{ reason }}
checks.passed: >-
  {% if queued | default(false) %}The branch's own checks have{% else %}All checks have{% endif %} passed.
checks.skipped: "Skipped, which counts as passed: {{ subjects | names }}."
absent.conflict: GitHub starts no pull request workflow while the branch conflicts.
absent.approval: The workflow {{ detail | code }} awaits a maintainer's approval.
absent.queued: The workflow {{ detail | code }} is still queued.
absent.failed-to-start: The workflow {{ detail | code }} failed to start.
absent.workflow-token: >-
  The push was made with a workflow's own token, which starts no CI by itself.
  {% if detail %}Approve the waiting run, or push{% else %}Push{% endif %} with another token.
absent.paths: The path filter of {{ detail | code }} leaves out every file that this pull request changes.
absent.branches: The branch filter of {{ detail | code }} leaves out this base branch.
absent.base-changed: >-
  The base was changed to {{ detail | code }}, which starts no CI. Push a commit, or close and reopen the pull request.
absent.renamed: "{{ detail | code }} did report. If the job was renamed, update the required checks."

# Reviews and merging
merge.conflict: <b>This branch conflicts with {{ base | code }}.</b> Resolve the conflict and push.
merge.behind: <b>This branch is behind {{ base | code }}.</b> Press <b>Update branch</b> so that it can merge.
merge.blocked: >-
  {% if reviewers %}Waiting for a review by {{ reviewers | names }}.
  {% elif changes_from %}<b>{{ changes_from | names }} asked for changes.</b>
  {% elif by == "changes-requested" %}A reviewer asked for changes.
  {% else %}Waiting for a review{% if not is_asked %}, which nobody has been asked for yet{% endif %}.{% endif %}
merge.held: On hold while it has the label{{ 's' if subjects | length > 1 }} {{ subjects | names }}.
merge.stacked: >-
  {% if parent %}Stacked on {{ ('#' ~ parent) | link(url) }}, which must merge first.
  {% else %}Whether {{ base | code }} is another open pull request's branch could not be looked up.{% endif %}
merge.unresolved: >-
  {% if count %}{{ (count ~ (' open thread' if count == 1 else ' open threads')) | link(url) }} with {{ subjects | names }}.
  {% else %}The review threads could not be read.{% endif %}
merge.unknown: >-
  {% if computing | default(false) %}Waiting for GitHub to work out whether it can merge.
  {% else %}GitHub does not confirm that it can merge, and shows no reason. The merge box has the answer.{% endif %}
merge.queued: Waiting in the merge queue.
merge.queue-failed: "{{ message('queue.' ~ why) }} {{ message('tracked') }} {{ message('reports.unread') }} {{ message('log') }}"
merge.dequeued: "Removed from the merge queue at {{ at | time }}{% if reason %}: {{ reason }}{% endif %}."
merge.long-blocked: >-
  {% if by == "draft" %}<b>This is still a draft.</b> Mark it ready for review when it is.
  {% elif by %}<b>Open review threads may be what blocks the merge.</b> Resolve them.
  {% elif turn != "reviewer" %}It cannot merge, and has not changed since {{ since | time }}.
  {% elif reviewers %}<b>Waiting for a review by {{ reviewers | names }}</b> since {{ since | time }}.
  {% elif is_asked %}<b>Waiting for a review</b> since {{ since | time }}.
  {% else %}<b>This needs a review, and nobody has been asked.</b> Request one.{% endif %}
review.unread: "Part of the reviews or the required checks could not be read. {{ reason }}"
review.stuck: <b>The review by {{ subjects | names }} seems stuck</b> since {{ since | time }}. Restart it, or go on without it.
review.approved: >-
  <b>{{ subjects | names }} has approved{% if commit %}</b> {{ commit | code }}, and only the base has been merged in since.
  {% else %}.</b>{% endif %}
queue.infra: >-
  <b>An infrastructure fault threw this out of the merge queue</b> ({{ message('what') }}). {{ message('error') }}
  {{ message('queue.again') }}
queue.flaky: >-
  <b>A flaky {{ "test" if test else "job" }} threw this out of the merge queue</b> ({{ message('what') }}). {{ message('queue.again') }}
queue.base: "{{ message('queue.failed') }} It fails on {{ base | code }} too, so queue again once that is fixed."
queue.clash: >-
  {{ message('queue.failed') }} It passed on this branch alone, so merge {{ base | code }} in and look for a clash.
queue.queue-only: "{{ message('queue.failed') }} It runs only in the queue. Fix it, then queue again."
queue.person: "{{ message('queue.failed') }} It needs a person, not a fix."
queue.unknown: "{{ message('queue.failed') }} Read the log before you queue again."
queue.again: "{% if requeue %}It is safe to queue again.{% endif %}"
queue.failed: <b>{{ message('what') }} failed in the merge queue.</b> {{ message('error') }}
watch.silent: <b>Nothing has happened since {{ since | time }}.</b> {{ message('turn.' ~ turn) }}
turn.author: It is the author's turn.
turn.maintainer: It is a maintainer's turn.
turn.reviewer: It is a reviewer's turn.
turn.ci: It waits for CI.
turn.parent: It waits for the pull request that it is stacked on.
turn.merger: It waits for a maintainer to merge it.

# What was done, and what was held back
wish: "{{ message('wish.' ~ action) }}"
wish.comment: Not posting {{ body | code }}
wish.rerun: No rerun of {{ subjects | names }}
wish.rerequest: "{{ message('wish.rerun') }}"
wish.cancel: "{{ message('wish.rerun') }}"
hold.cap-head: "{{ message('wish') }}: this commit has reached {{ 'max-actions-per-head' | code }}."
hold.cap-hour: "{{ message('wish') }} yet: this hour has reached {{ 'max-actions-per-hour' | code }}."
hold.cap-run: "{{ message('wish') }} yet: this run has reached {{ 'max-actions-per-run' | code }}."
hold.locked: "{{ message('wish') }}: the conversation is locked, and no comment may be written."
hold.no-comments: "{{ message('wish') }}: {{ message('no-comments') }}."
hold.error: "{{ message('wish') }} for now, because of the error."
hold.closing: The conversation is locked, so nothing can be recorded. No card is moved and no notice is sent.
hold.race: "{{ message('wish') }} for now: another run of PR Steward is at work here."
did: >-
  {{ at | time }}: {{ message("did." ~ effect.kind) }}
  {%- if rule %}, by rule {{ rule }}{% elif why in ("command", "author") %}, as asked{% endif %}
  {%- if unconfirmed %} (unconfirmed){% endif %}.
did.finish-card: Moved {{ effect.card | code }} to done
did.card-comment: Commented on {{ effect.card | code }}
did.rerun: Reran {{ subjects | names(more, links) }}
did.rerequest: Re-requested {{ subjects | names(more) }}
did.cancel: Cancelled the run of {{ subjects | names(more) }}
did.comment: Posted {{ effect.body | code }}{% if subjects %} for {{ subjects | names(more) }}{% endif %}
no-comments: "{{ 'comments' | code }} is false, or this watch was not given {{ '--yes' | code }}"

# Errors and skips
error.round: >-
  <b>PR Steward hit an error</b> at {{ at | time }}{% if not retry_at %} (try {{ count }} of {{ limit }}){% endif %}.
  {{ problem }} {% if retry_at %}It tries again by itself, from {{ retry_at | time }} on.{% endif %}
error.stuck: >-
  <b>PR Steward has stopped after {{ count }} errors in a row.</b> {{ problem }}
  Once that is fixed, push or comment {{ '/steward watch' | code }}.
skip.closed: "Skipped: the pull request is {{ state }}."
skip.fork: "Skipped: it comes from a fork, and {{ 'forks' | code }} is {{ 'skip' | code }}."
skip.other-author: >-
  Skipped: it is by {{ author | code }} and the token is {{ viewer | code }}'s own.
  Set {{ 'any-author: true' | code }} to act on other people's pull requests.
skip.not-requested: "Skipped: only requested pull requests are watched. Add the label {{ label | code }}."
skip.draft: "Skipped while it is a draft. Add the label {{ label | code }} to watch it anyway."
skip.wip-title: "Skipped while its title says work in progress. Add the label {{ label | code }} to watch it anyway."
skip.diff-too-large: >-
  Skipped: it changes {{ lines }} lines and the limit is {{ limit }}. Add the label {{ label | code }} to watch it anyway.
skip.idle: "Skipped: idle since {{ since | time }}, which is longer than {{ 'lookback' | code }}."
skip.stopped: "{{ by | code }} has stopped PR Steward here. {{ '/steward watch' | code }} resumes."
skip.unverified-stop: "Left alone: someone gave a command, and whether they may is unknown. {{ reason }}"

# After the end
pull.merged: Merged into {{ base | code }}.
pull.closed: Closed without merging.
card.name: "{{ subjects[0] | code | link(url) }}"
card.error: <b>{{ subjects | names }} could not be updated.</b> {{ problem }}
card.move: Move {{ message('card.name') }} from {{ state | code }} to done.
card.comment: Say on {{ message('card.name') }} that the pull request was closed.
card.pending: >-
  {% if needs_commit %}{{ subjects | names }} is pending: the default branch does not show its changed task file yet. If no
  step of the job commits it, change it by hand.{% else %}The work is committed up to {{ head | code }}. Still pending:
  {{ subjects | names }}, and then the notice.{% endif %}
card.waiting: Waiting for {{ message('card.name') }} to show the change.
card.done: "{{ message('card.name') }} is {{ state | code }}."
card.commented: "{{ message('card.name') }} stays {{ state | code }}, and has a comment that says why."
card.not-found: "{{ subjects | names }} does not exist, or the token may not see it."
card.kept: "{{ message('card.name') }} is still {{ state | code }}: {{ message('kept.' ~ why) }}"
card.remark: "{{ ('Pull request ' ~ number) | link(pull_url) }} ({{ title }}) was closed without merging, so this is not done."
kept.unmerged: nothing was merged.
kept.mentioned: this pull request only mentions it.
kept.stacked: >-
  the change went into a branch that is not merged yet, and has not reached the default branch. Name the card in that
  branch's pull request.
kept.stranded: >-
  the change went into a branch whose pull request had already ended, so it never reached the default branch. Open a new
  pull request for it.
kept.partial: this pull request is only a part of it.
kept.shared: another open pull request is for it too.
kept.no-keyword: GitHub closes an issue only for a closing keyword in the description. {{ message('kept.remedy') }}
kept.other-base: GitHub closes issues only on a merge into the default branch. {{ message('kept.remedy') }}
kept.auto-close-off: this repository seems to have the automatic closing of issues turned off. {{ message('kept.remedy') }}
kept.remedy: Close it by hand, or set {{ 'close-issues' | code }}.

# Notices
notice.for: "For {{ people | names }}:"
notice.ready: >-
  {% if in_doubt %}<b>The checks have passed, and it looks ready to merge.</b>{% else %}<b>Ready to merge.</b>{% endif %}
notice.merged: <b>Merged.</b>
notice.closed: <b>Closed without merging.</b>
notice.tried: "Tried:"
notice.ends: This watch has ended. Run {{ ('pr-steward watch ' ~ pull.number) | code }} to resume.
notice.branch: The branch {{ pull.head_branch | code }} is still there; delete it if the work is abandoned.
notice.ci: "CI: {% if ci.passed + ci.failed + ci.pending %}{{ ci.passed }} passed, {{ ci.failed }} failed, {{ ci.pending }} pending{% else %}no checks{% endif %}"
notice.card: "Card: {{ card | link(url) }}"
notice.commits: "Last commits:"

# Answers to commands
reply.watch: Watching this pull request. {{ '/steward stop' | code }} ends that.
reply.stop: Stopped. Nothing more happens here until {{ '/steward watch' | code }}.
reply.rerun: >-
  {% if subjects %}Rerunning {{ subjects | names }}.
  {% elif has_reasons %}Nothing was rerun.{% else %}There is no failed job to rerun.{% endif %}
reply.help: >-
  {% if unknown %}{{ ('/steward ' ~ unknown) | code }} is not a command.{% endif +%} Start a line with one of these:
refusal.writers-only: "{{ ('/steward ' ~ verb) | code }} needs write permission."
refusal.stopped-by-writer: A maintainer has stopped the watch, so only someone with write permission can resume it.
refusal.stopped: The watch is stopped. Comment {{ '/steward watch' | code }} first.
refusal.fixes-off: Fixes are off in this repository. The setting {{ 'fix' | code }} turns them on.
refusal.no-text: Say what to change, as in {{ '/steward fix rename totl to total' | code }}.
refusal.strangers: Only the author and people with write permission can use {{ '/steward' | code }} here.
refusal.once-per-commit: You have had your rerun of this commit. Push a commit, or ask a maintainer for another.
help.status: "{{ '/steward status' | code }}: what this pull request waits for"
help.rerun: "{{ '/steward rerun' | code }}: rerun the failed jobs (the author may, once per commit)"
help.watch: "{{ '/steward watch' | code }}: hear when it is ready or needs someone"
help.stop: "{{ '/steward stop' | code }}: leave it alone"
help.fix: "{{ '/steward fix TEXT' | code }}: ask for a change (maintainers)"
help.ship-oversized: "{{ '/steward ship-oversized' | code }}: lift the size budget (maintainers)"
