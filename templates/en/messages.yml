# One Jinja2 template per message. A decision's message has the decision's id, and gets its `subjects` and facts.
# Printed values are escaped. Filters: code, link(url), names (a list of code spans), time.

disclosure: 🤖 Automated message from PR Steward.
list.and: "{{ first }} and {{ last }}"
list.more: "{{ count }} more"

tone.problem: ❌
tone.action: 🔁
tone.waiting: ⏳
tone.good: ✅
tone.note: ➖

error.round: >-
  PR Steward hit an error ({{ phase }} phase, {{ at | time }}, {{ count }} of {{ limit }} tries). {{ problem }}
error.stuck: >-
  PR Steward has stopped after {{ count }} failed rounds in a row ({{ phase }} phase, {{ at | time }}). {{ problem }}
  It tries again on the next push.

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
  {% if by == "changes-requested" %}A reviewer has asked for changes.{% else %}Waiting for a review.{% endif %}

check.failed: "{{ subjects | names | link(url) }} failed."
check.rides-along: "{{ subjects | names }} failed only because a job before it did."
run.failed: The workflow {{ subjects | names | link(url) }} failed before any job did. Check its file.
checks.awaiting-person: A maintainer must approve or act on {{ subjects | names }}.
checks.missing: >-
  Required, but not reported since the push at {{ pushed_at | time }}: {{ subjects | names }}.
checks.expected: "Required, and not reported yet: {{ subjects | names }}."
checks.running: Waiting for {{ subjects | names }}.
checks.cancelled: "Cancelled, so without a result: {{ subjects | names }}."
checks.none: No checks have reported on this commit yet.
checks.required-unknown: The checks that reported have passed, but which ones are required is unknown. {{ reason }}
checks.passed: All checks have passed.
checks.skipped: "Skipped, which counts as passed: {{ subjects | names }}."

rerun.start: "{{ subjects | names | link(url) }} failed and is listed as flaky, so it gets one rerun."
rerun.running: Waiting for the rerun of {{ subjects | names(more) }}.
rerun.unconfirmed: >-
  A rerun of {{ subjects | names(more) }} is asked for but does not show yet.
  If it is not there after 5 minutes, it is asked for again.
rerun.waiting: >-
  {{ subjects | names | link(url) }} failed and is listed as flaky. It gets one rerun when {{ workflow | code }} ends.
rerun.other-failure: >-
  {{ subjects | names }} looks flaky, but is not rerun while {{ others | names }} fails in the same run.
rerun.spent: >-
  {{ subjects | names | link(url) }} is still failing, with {{ used }} of {{ limit }} reruns used on this commit.
  It needs a person.
rerun.too-old: >-
  {{ subjects | names | link(url) }} failed, and GitHub does not rerun a run older than 30 days.
  It needs a fresh run: push a commit, or close and reopen the pull request.
rerun.unsupported: >-
  {{ subjects | names | link(url) }} failed and cannot be rerun from here:
  {% if app %}only the app {{ app | code }} may re-request it{% else %}a commit status has no rerun call{% endif %}.
rerun.refused: "{{ subjects | names | link(url) }} failed, and GitHub refused the rerun: {{ reason }}."

wish: "No rerun of {{ subjects | names }}"
hold.cap-head: "{{ message('wish', action=action, subjects=subjects) }}: all {{ limit }} actions for this commit are used."
hold.cap-hour: "{{ message('wish', action=action, subjects=subjects) }} yet: all {{ limit }} actions for this hour are used."
hold.cap-run: "{{ message('wish', action=action, subjects=subjects) }} yet: it is left for the next round, after {{ limit }} other actions."
hold.locked: "{{ message('wish', action=action, subjects=subjects) }}: the conversation is locked, so it could not be recorded."
hold.error: "{{ message('wish', action=action, subjects=subjects) }} in this round, because of the error."
hold.race: "{{ message('wish', action=action, subjects=subjects) }} in this round: another run is at work here."

did.rerun: Reran {{ subjects | names(more) }} (1 of 1 reruns used)
did.rerequest: Re-requested {{ subjects | names(more) }} (1 of 1 reruns used)

outcome.planned: Would do
outcome.done: Done
outcome.unknown: Unconfirmed
outcome.failed: Failed
outcome.impossible: Refused
outcome.dropped: No longer needed

note.dry-run: "Dry run: nothing was written."
note.no-pull-request: This event concerns no open pull request.
note.own-run: This event is about PR Steward's own run.
note.read-only: >-
  This event's token is read-only, as it is for forks and Dependabot, so nothing was written.
  The {{ 'workflow_run' | code }} and {{ 'schedule' | code }} triggers can write.
