# One Jinja2 template per message. A decision's message has the decision's id, and gets its `subjects` and facts.
# message(id) renders another message with the same values.
# Printed values are escaped. Filters: code, link(url), names (a list of code spans), prose (keeps code spans), time,
# nested (indents a block under a list item).

disclosure: 🤖 Automated message from PR Steward.
list.and: "{{ first }} and {{ last }}"
list.more: "{{ count }} more"

tone.problem: ❌
tone.action: 🔁
tone.waiting: ⏳
tone.good: ✅
tone.note: ➖

error.round: >-
  PR Steward hit an error ({{ phase }} phase, {{ at | time }}{% if not retry_at %}, {{ count }} of {{ limit }} tries{% endif %}).
  {{ problem }} {% if retry_at %}It tries again by itself, from {{ retry_at | time }} on.{% endif %}
error.stuck: >-
  PR Steward has stopped after {{ count }} failed rounds in a row ({{ phase }} phase, {{ at | time }}). {{ problem }}
  It tries again on the next push, or on {{ '/steward watch' | code }}.

skip.closed: "Skipped: the pull request is {{ state }}."
skip.fork: "Skipped: it comes from a fork. Set {{ 'forks: watch' | code }} to include forks."
skip.other-author: >-
  Skipped: it is by {{ author | code }} and the token is {{ viewer | code }}'s own.
  Set {{ 'any-author: true' | code }} to act on other people's pull requests.
skip.not-requested: "Skipped: only requested pull requests are watched. Add the label {{ label | code }}."
skip.draft: "Skipped while it is a draft. Add the label {{ label | code }} to watch it anyway."
skip.wip-title: "Skipped while its title says work in progress. Add the label {{ label | code }} to watch it anyway."
skip.diff-too-large: >-
  Skipped: it changes {{ lines }} lines and the limit is {{ limit }}. Add the label {{ label | code }} to watch it anyway.
skip.idle: "Skipped: idle since {{ since | time }}, which is longer than {{ 'lookback' | code }}."

merge.conflict: This branch conflicts with {{ base | code }}. Resolve the conflict and push.
merge.behind: This branch must be brought up to date with {{ base | code }} before it can merge.
merge.blocked: >-
  {% if reviewers %}Waiting for a review by {{ reviewers | names }}.
  {% elif by == "changes-requested" %}A reviewer has asked for changes.{% else %}Waiting for a review.{% endif %}
merge.held: On hold while it has the label{{ 's' if subjects | length > 1 }} {{ subjects | names }}.
merge.stacked: >-
  {% if parent %}Stacked on {{ ('#' ~ parent) | link(url) }}, which must merge first.
  {% else %}Whether {{ base | code }} is another open pull request's branch could not be looked up.{% endif %}
merge.unresolved: >-
  {% if count %}{{ ('A thread' if count == 1 else count ~ ' threads') | link(url) }} with {{ subjects | names }}
  {{ "is" if count == 1 else "are" }} unresolved.{% else %}The review threads could not be read.{% endif %}
merge.unknown: >-
  GitHub does not confirm that it can merge, and shows no reason. That may only mean that PR Steward's own token could not
  merge it; the merge box has the answer.

finding: >-
  {% if category == "unknown" %}Unclassified{% else %}{{ category | capitalize }} ({{ kind }}){% endif %}: {{ cause | code }}
evidence.links: "{% for url in evidence %}{{ ('run ' ~ loop.index) | link(url) }}{% if not loop.last %}, {% endif %}{% endfor %}"
check.failed: >-
  {{ message('seen') }} {{ message('blame.' ~ why) }}.
  {% if used %}{{ used }} of {{ limit }} reruns used on this commit.{% endif +%}
  {% for what in unavailable %}{{ message('unavailable.' ~ what) }} {% endfor +%}
  {{ message('reports.unread') }}
check.unread: >-
  Nothing is decided yet for {{ subjects | names(links=links) }}. {{ message('unavailable.' ~ why) }}
  {{ refusal if refusal is defined else 'The next round tries again.' }}
blame.matrix: "with one cause in several jobs, which points to this change"
blame.deterministic: "with an error that a rerun cannot mend, which points to this change"
blame.changed-test: "in a test file that this pull request changes"
blame.new: "with new failures beside the known ones, which points to this change"
blame.touched: "in code that has changed since it passed on {{ commit | code }}"
blame.covered: "in code that this pull request changes ({{ file | code }})"
blame.green-base: "but {{ 'passes' | link(evidence[0]) }} on {{ base | code }}, which points to this change"
blame.new-host: "to reach {{ host | code }}, which this pull request adds in {{ file | code }}"
blame.quick: "within 5 minutes of the push. Nothing shows why, so this change is not assumed to be the cause"
blame.default: "and nothing shows why, so this change is not assumed to be the cause"
blame.incomplete: "with no new failure among those listed, but more may have failed"
tests.count: >-
  {% if not tests.complete %}At least {% endif %}{{ tests.count }} test{{ "s" if tests.count > 1 else "" }} failed.
tests.new: "{{ count }} {{ 'are' if count > 1 else 'is' }} new:"
tests.more: "{{ count }} more"
tests.base: "{{ count }} fail{{ '' if count > 1 else 's' }} on {{ base }} too"
tests.flaky: "{{ count }} {{ 'are' if count > 1 else 'is' }} flaky"
tests.evidence: "Evidence: {{ message('evidence.links') }}."
tests.line: >-
  {{ message('tests.count') }}
  {% for name in ("new", "base", "flaky") if tests[name].count %}
  {% if tests[name].count < tests.count or name != "new" %}{{ message('tests.' ~ name, count=tests[name].count) }}{% if name != "new" %}:{% endif %}{% endif +%}
  {{ tests[name].tests | map(attribute="id") | select | list | names(tests[name].count - tests[name].tests | selectattr("id") | list | length) }}
  {%- if tests[name].evidence %} ({{ message('evidence.links', evidence=tests[name].evidence) }}){% endif %}.
  {% endfor %}
reports.unread: >-
  {% if unread_reports | default(()) %}Could not read {{ unread_reports | names }} as a test report.{% endif %}
optional: That does not block the merge.
check.needs-person: >-
  {{ message('seen') }}: {{ message('person.' ~ why) }}.
  {% if why != "advisory" %}Neither a rerun nor a change to the code can clear that.{% endif %}
person.authorization: someone must authorise it
person.agreement: an agreement must be signed
person.label: the pull request's labels must be changed
person.account: the account behind it needs attention, such as its billing or its quota
person.secret: it needs a secret or a permission that runs for Dependabot or a fork are not given
person.advisory: a new advisory concerns dependencies that this pull request does not change, so {{ base | code }} needs an update
unavailable.log: The log could not be read.
unavailable.sample: The log was not read, since the run has too many failures.
unavailable.base: The comparison with the base branch was unavailable.
unavailable.diff: The changed files could not be listed.
unavailable.history: Earlier runs could not be looked up.
unavailable.outage: Whether there is an outage could not be looked up, so the rerun waits.
unavailable.safety: What a rerun would repeat could not be looked up, so the rerun waits.
unavailable.workflow: The workflow file could not be read.
unavailable.runs: How that run ended could not be looked up.
review.unread: "Part of the reviews or the required checks could not be read. {{ reason }}"
base.broken: >-
  {{ message('seen') }}, but {{ 'the same failure' | link(evidence[0]) }} occurs on {{ base | code }}, so it is not this change.
  A rerun would not help; {{ base | code }} needs the fix.
base.fixed: >-
  {{ message('seen') }} because {{ base | code }} {{ 'was broken' | link(evidence[0]) }}, and it is green again.
  Update this branch; a rerun would test the old merge.
check.rides-along: "{{ subjects | names }} failed only because another job did."
run.failed: >-
  The workflow {{ subjects | names(links=links) }} failed{% if started %}.{% else %} before any job did. Check its file.{% endif %}
checks.awaiting-person: A maintainer must approve or act on {{ subjects | names }}.
checks.missing: >-
  Required, but not reported since the push at {{ pushed_at | time }}: {{ subjects | names }}.
  {% if why %}{{ message('absent.' ~ why) }}{% endif %}
checks.expected: "Required, and not reported yet: {{ subjects | names }}. {% if why %}{{ message('absent.' ~ why) }}{% endif %}"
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
checks.running: Waiting for {{ subjects | names }}.
checks.unfinished: Waiting for the checks to finish.
checks.due: >-
  {% if why == "previous" %}Waiting for {{ subjects | names }}, which the previous commit had,
  {% elif why == "unread" %}The previous commit's checks could not be read. Waiting for more
  {% else %}Only checks that ended at once have reported. Waiting for more{% endif +%}
  until {{ until | time }}. {% if why == "base-changed" %}{{ message('absent.' ~ why) }}{% endif %}
checks.cancelled: "Cancelled, so without a result: {{ subjects | names }}."
checks.none: No checks have reported on this commit yet. {% if why %}{{ message('absent.' ~ why) }}{% endif %}
checks.required-unknown: The checks that reported have passed, but which ones are required is unknown. {{ reason }}
checks.passed: >-
  {% if queued | default(false) %}The branch's own checks have{% else %}All checks have{% endif %} passed.
checks.skipped: "Skipped, which counts as passed: {{ subjects | names }}."

on.failed: "{{ subjects | names(links=links) }} failed"
on.missing: "{{ subjects | names }} has not reported"
on.stale-pending: "{{ subjects | names(links=links) }} is still pending"
on.conflict: The branch conflicts
on.behind: The branch is behind its base
seen: "{{ message('on.' ~ (trigger | default('failed'))) }}"
why.listed: is listed as flaky
why.infra: its log shows a fault of the infrastructure
why.history: has recently failed this way and passed on a rerun ({{ message('evidence.links') }})
why.green-earlier: is probably flaky, having passed on {{ commit | code }}
why.minority: is probably flaky, since most legs of its matrix did not, and only documentation has changed
why.gate: only waited for other checks, which have passed since
why.command: was named in a rerun command
why.rule: matches rule {{ rule }}

rerun.start: "{{ message('seen') }} and {{ message('why.' ~ why) }}, so it gets a rerun."
rerun.waiting: "{{ message('seen') }} and {{ message('why.' ~ why) }}. It gets a rerun when {{ workflow | code }} ends."
rerun.held: >-
  {{ message('seen') }} in what looks like an outage: {% if on_base %}{{ base | code }} has{% else %}other pull requests have{% endif +%}
  just failed from the same fault ({{ message('evidence.links') }}). Its rerun waits until that job passes anywhere, or until
  {{ until | time }}.
rerun.other-failure: >-
  {{ message('seen') }} and {{ message('why.' ~ why) }}, but is not rerun while {{ others | names }} fails in the same run.
rerun.running: Waiting for the rerun of {{ subjects | names(more) }}.
rerun.unconfirmed: >-
  A rerun of {{ subjects | names(more) }} is asked for but does not show yet.
  If it is not there after 5 minutes, it is asked for again.
rerun.cancelling: The run of {{ subjects | names(more) }} is being cancelled, and is rerun once it has stopped.
rerun.resume: The cancelled run of {{ subjects | names(more) }} has stopped, so it is rerun.
rerun.spent: >-
  {{ subjects | names(links=links) }} is still failing, with {{ used }} of {{ limit }} reruns used on this commit.
  {% if why == "flaky" %}What fails now has also passed on this commit ({{ message('evidence.links') }})
  {%- elif why == "history" %}What fails is known to be flaky ({{ message('evidence.links') }})
  {%- elif why == "gate" %}It only waited for other checks, which have passed since
  {%- elif why == "infra" %}The cause is in the infrastructure
  {%- else %}The cause is in files that this change does not touch{% endif %},
  so it needs a person and not a fix here.
rerun.unsafe: >-
  {{ message('seen') }} and {{ message('why.' ~ why) }}, but is not rerun:
  {% if unsafe == "cancelled" %}its run was cancelled.
  {% else %}{% if job in subjects %}it{% else %}that could restart {{ job | code }}, which{% endif +%}
  {% if unsafe == "setting" %}is listed in {{ 'never-rerun' | code }}.
  {% elif unsafe == "command" %}has already run {{ command | code }}.
  {% elif unsafe == "runner" %}needs a runner that was started for one run only.
  {% else %}seems by its name to change something outside CI.{% endif %}{% endif +%}
  {% if unsafe == "runner" %}Use "Re-run all jobs" on the run's page.
  {% else %}If a second run is safe, someone with write permission can comment {{ '/steward rerun' | code }}.{% endif %}
rerun.overdue: >-
  The rerun of {{ subjects | names(more, links=links) }}, asked for at {{ since | time }},
  {% if started %}has not ended.{% else %}still waits for a runner.{% endif +%}
  Someone should look at the run, and perhaps cancel it and re-run all jobs.
rerun.off: "{{ message('seen') }} and {{ message('why.' ~ why) }}. It is not rerun, since {{ 'auto-rerun' | code }} is off."
rerun.too-old: >-
  {{ message('seen') }}, and GitHub does not rerun a run older than 30 days.
  It needs a fresh run: push a commit, or close and reopen the pull request.
rerun.unsupported: >-
  {{ message('seen') }} and cannot be rerun from here:
  {% if not app %}a commit status has no rerun call
  {%- elif pending %}another app's unfinished check has no rerun call
  {%- else %}only the app {{ app | code }} may re-request it{% endif %}.
  If that CI obeys a command, a rule with {{ 'act: comment(...)' | code }} is the way.
rerun.refused: "{{ message('seen') }}, and GitHub refused the rerun: {{ reason }}."

rule.act: "{% if body %}posts {{ body | code }}{% elif trigger == 'failed' %}reruns it{% else %}cancels and reruns it{% endif %}"
rule.budget: "{{ used }} of {{ limit }} used"
rule.comment: "{{ message('seen') }}, so rule {{ rule }} {{ message('rule.act') }}."
rule.cancel: "{{ message('seen') }}, so rule {{ rule }} {{ message('rule.act') }}."
rule.waiting: >-
  {{ message('seen') }}. If that lasts until {{ until | time }}, rule {{ rule }} {{ message('rule.act') }}
  ({{ message('rule.budget') }}).
rule.watching: >-
  {% if until %}{{ message('rule.waiting') }}
  {% else %}{{ message('seen') }}, and rule {{ rule }} is used up ({{ message('rule.budget') }}).{% endif %}
rule.done: >-
  {{ message('seen') }}, and {% if body %}{{ body | code }} has been posted{% else %}a rerun has been asked for{% endif +%}
  (rule {{ rule }}, {{ message('rule.budget') }}). Waiting for the result.
rule.unheeded: >-
  {{ message('seen') }}, and has not run again in the 2 hours since
  {% if body %}{{ body | code }} was posted{% else %}a rerun was asked for{% endif +%}
  (rule {{ rule }}, {{ message('rule.budget') }}). The CI may ignore this account. It needs a person.
rule.unconfirmed: >-
  {{ message('seen') }}, and rule {{ rule }} has sent {{ body | code }}, which does not show yet.
  If it is not there after 5 minutes, it is sent again.
rule.unverified: >-
  {{ message('seen') }}, and someone has posted {{ body | code }} already. Rule {{ rule }} waits until it can tell
  whether they may. {{ reason }}
rule.spent: "{{ message('seen') }}, and rule {{ rule }} is used up on this commit ({{ message('rule.budget') }}). It needs a person."

wish: "{{ message('wish.' ~ action) }}"
wish.comment: Not posting {{ body | code }}
wish.rerun: No rerun of {{ subjects | names }}
wish.rerequest: "{{ message('wish.rerun') }}"
wish.cancel: "{{ message('wish.rerun') }}"
hold.cap-head: "{{ message('wish') }}: all {{ limit }} actions for this commit are used."
hold.cap-hour: "{{ message('wish') }} yet: all {{ limit }} actions for this hour are used."
hold.cap-run: "{{ message('wish') }} yet: it is left for the next round, after {{ limit }} other actions."
hold.locked: "{{ message('wish') }}: the conversation is locked, and no comment may be written."
hold.no-comments: "{{ message('wish') }}: {{ 'comments' | code }} is false."
hold.error: "{{ message('wish') }} in this round, because of the error."
hold.closing: The conversation is locked, so nothing can be recorded. No card is moved and no notice is sent.
hold.race: "{{ message('wish') }} in this round: another run is at work here."

did: >-
  {{ message("did." ~ entry.effect.kind, subjects=entry.subjects, more=entry.more_subjects, effect=entry.effect) }}
  {%- if rule %} (rule {{ rule }}, {{ used + 1 }} of {{ limit }} used)
  {%- elif why == "command" %}, as asked
  {%- elif why %} ({{ used + 1 }} of {{ limit }} reruns used){% endif %}
  {%- if entry.outcome.open %}, unconfirmed{% endif %}.
  {% if why and not rule and why != "command" %}It {{ "failed" | link(url) }} and {{ message("why." ~ why) }}.{% endif %}
did.notice: >-
  {% if effect.channel == "status" %}Recorded{% elif entry.outcome == "failed" %}Could not send{% else %}Sent{% endif +%}
  the {{ effect.event | code }} notice
  {% if effect.reason %}({{ effect.reason | code }}) {% endif %}{{ message("channel." ~ effect.channel) }}
did.finish-card: Moved {{ effect.card | code }} to done
did.card-comment: Commented on {{ effect.card | code }}
did.rerun: Reran {{ subjects | names(more) }}
did.rerequest: Re-requested {{ subjects | names(more) }}
did.cancel: Cancelled the run of {{ subjects | names(more) }}
did.comment: Posted {{ effect.body | code }}{% if subjects %} for {{ subjects | names(more) }}{% endif %}

handoff.offer: "Handed off to an agent: {{ reason }}."

outcome.planned: "Would do:"
outcome.done: "Done:"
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

opening: >-
  Watching this pull request until it is merged: PR Steward {% if reruns %}reruns flaky checks once, {% endif %}says
  when it is ready or needs someone{% if card %}, and follows up on its card{% endif %}.
  {{ '/steward stop' | code }} ends that.
comment.more: … and {{ count }} more.
comment.burst: One round found {{ burst }} new events. Only how things stood after them was acted on.
comment.done: "Done so far:"
comment.entry: "{{ entry.at | time }}: {{ message('did') }}"
comment.budget: Commit {{ head[:7] | code }} · {{ left }} of {{ limit }} actions left
comment.rule-budget: "rule {{ rule }}: {{ message('rule.budget') }}"

skip.stopped: Stopped by {{ by | code }}. {{ '/steward watch' | code }} resumes.
skip.unverified-stop: "Left alone: someone gave a command, and whether they may is unknown. {{ reason }}"
merge.queued: Waiting in the merge queue.
merge.queue-failed: >-
  {{ subjects | names(links=links) }} failed in the merge queue. {{ message('queue.' ~ why) }} {{ message('reports.unread') }}
queue.infra: The fault is in the infrastructure, so queueing again should do.
queue.flaky: What failed is known to be flaky, so queueing again should do.
queue.base: The same failure occurs on {{ base | code }}, which needs the fix first.
queue.clash: >-
  It passed on this branch alone, so the change probably clashes with {{ base | code }} or with what is ahead of it.
queue.queue-only: >-
  It did not run on this branch alone, so the cause may be the change itself or a clash with what is ahead of it.
queue.person: Neither queueing again nor a change to the code can clear that.
queue.unknown: Nothing shows whether queueing again will do.
merge.dequeued: "Removed from the merge queue at {{ at | time }}{% if reason %}: {{ reason }}{% endif %}."
merge.long-blocked: >-
  {% if turn == "reviewer" and not by %}It has waited since{% else %}Blocked from merging since{% endif %} {{ since | time }}.
  {% if by == "draft" %}It is still a draft.
  {% elif by %}It has unresolved review threads, which the base branch may require to be resolved.{% endif %}
review.stuck: The review by {{ subjects | names }} has been in progress since {{ since | time }}.
review.approved: >-
  {{ subjects | names }} has approved
  {% if commit %}{{ commit | code }}, and only the base has been merged in since.{% else %}the latest commit.{% endif %}
watch.silent: Nothing has happened since {{ since | time }}. {{ message('turn.' ~ turn) }}
turn.author: It is the author's turn.
turn.maintainer: It is a maintainer's turn.
turn.reviewer: It is a reviewer's turn.
turn.ci: It is the CI's turn.
turn.parent: It waits for the pull request that it is stacked on.
turn.merger: It is the turn of whoever merges.

pull.merged: Merged into {{ base | code }}.
pull.closed: Closed without merging.
card.name: "{{ subjects[0] | code | link(url) }}"
card.error: The card {{ subjects | names }} could not be settled. {{ problem }}
card.move: Move {{ message('card.name') }} from {{ state | code }} to done.
card.comment: Say on {{ message('card.name') }} that the pull request was closed.
card.pending: >-
  {% if needs_commit %}{{ subjects | names }} is pending: the default branch does not show its changed task file yet. If no
  step of the job commits it, change it by hand.{% else %}The work is committed up to {{ head | code }}. Still pending:
  {{ subjects | names }}, and then the notice.{% endif %}
card.waiting: Waiting for {{ message('card.name') }} to show the change.
card.done: "{{ message('card.name') }} is {{ state | code }}."
card.commented: "{{ message('card.name') }} stays {{ state | code }}, and has a comment that says why."
card.not-found: There is no card {{ subjects | names }}, or the token may not see it.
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

notice.send: Send the {{ event | code }} notice {% if reason %}({{ reason | code }}) {% endif %}{{ message('channel.' ~ channel) }}.
notice.minimize: Minimise an outdated notice.
channel.slack: to Slack
channel.discord: to Discord
channel.teams: to Teams
channel.webhook: to the webhook
channel.comment: as a comment
channel.status: in the status comment only, with nobody to mention
channel.terminal: to this terminal
notice.for: "For {{ people | names }}:"
notice.approved: ✅ Approved.
notice.ready: >-
  ✅ {% if about %}The checks have passed, and it looks ready to merge.
  {% else %}Ready to merge: the checks have passed and nothing blocks it.{% endif %}
notice.failed: ❌ A check failed, and it {% if assumed %}may need{% else %}needs{% endif %} a change.
notice.locked: >-
  {% if turn == "reviewer" %}👀 Waiting for a review.
  {% elif reason == "base-fixed" %}🔧 The base is green again.
  {% elif reason == "merge-queue" %}🔒 This did not get through the merge queue.{% else %}🔒 This needs a person.{% endif %}
notice.silence: 💤 This has gone quiet.
notice.merged: 🎉 Merged.
notice.closed: 🚪 Closed without merging.
notice.tried: "Tried:"
notice.nothing-tried: nothing, since no automatic step would help.
notice.rounds-tried: the step that failed, once in each of those rounds.
notice.next: "What to do: {{ step }}"
notice.sleeps: The watch sleeps now, and wakes by itself on the next push, review, comment or check.
notice.ends: "{{ message('watch.ends', number=pull.number) }}"
notice.branch: Keep the branch {{ pull.head_branch | code }}? It has not been touched; delete it if the work is abandoned.
notice.ci: "CI: {% if ci.passed + ci.failed + ci.pending %}{{ ci.passed }} passed, {{ ci.failed }} failed, {{ ci.pending }} pending{% else %}no checks{% endif %}"
notice.card: "Card: {{ card | link(url) }}"
notice.commits: "Last commits:"
next.conflict: bring the base into the branch, resolve the conflict and push.
next.persistent-failure: open the failed check, mend its cause or wait for that to pass, and rerun it if that is safe.
next.needs-person: open the check, and do what it asks for.
next.base-fixed: update the branch, which runs CI on the mended base.
next.rule-budget: look into why the rule's action did not help. A new push gives the rule a new budget.
next.approval: a maintainer must look at the change and approve the run. PR Steward never does.
next.merge-queue: >-
  {% if requeue %}once GitHub has taken it out of the queue, add it again.
  {% else %}mend what the queue reported, and add the pull request again.{% endif %}
next.reviewer: restart the review bot, or go on without it.
next.stuck: mend the error, then comment {{ '/steward watch' | code }}.
next.blocked: >-
  {% if turn != "reviewer" %}clear what is listed above.
  {% elif pull.author in people %}request a review, since nobody has been asked.{% else %}review it, or pass the request on.{% endif %}

command.reply: Answer {{ ('/steward ' ~ verb) | code }}.
reply.watch: Watching this pull request. {{ '/steward stop' | code }} ends that.
reply.stop: Stopped. Nothing more happens here until {{ '/steward watch' | code }}.
reply.status: "How things stand:"
reply.rerun: >-
  {% if subjects %}Rerunning {{ subjects | names }}, as soon as each run has ended.
  {% else %}Nothing was rerun{% if about %}.{% else %}: no check has failed that can be rerun now.{% endif %}{% endif %}
reply.help: >-
  Start a line with {{ '/steward watch' | code }} to be told how this pull request fares,
  {{ '/steward stop' | code }} to have it left alone, {{ '/steward status' | code }} to see what it waits for,
  {{ '/steward rerun' | code }} to rerun its failed jobs, {{ '/steward fix TEXT' | code }} to ask for a change and
  {{ '/steward ship-oversized' | code }} to lift the size budget (these three need write permission), or {{ '/steward help' | code }}.
refusal.writers-only: "{{ ('/steward ' ~ verb) | code }} needs write permission."
refusal.stopped-by-writer: A maintainer has stopped the watch, so only someone with write permission can resume it.
refusal.stopped: The watch is stopped. Comment {{ '/steward watch' | code }} first.
refusal.fixes-off: Fixes are off in this repository. The setting {{ 'fix' | code }} turns them on.
refusal.no-text: Say what to change, as in {{ '/steward fix rename totl to total' | code }}.

watch.terminal-only: No channel is set, so updates land only in this terminal.
watch.consent: >-
  The repository's settings would have this watch
  {% if bodies %}post {{ bodies | names }}{% endif %}{{ " and " if bodies and fixes else "" }}{% if fixes %}commit fixes and answer reviews{% endif +%}
  as {{ login or "you" }}. Allow that?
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
