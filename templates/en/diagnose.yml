# The dashboard. An anomaly's message gets its facts. Its remedy gets `live`, which is false for a state file.

diagnose.title: Pull requests in {{ source }}
diagnose.none: No pull requests are tracked in {{ source }}.
diagnose.no-file: "No pull requests are tracked: the state file {{ source }} does not exist."
diagnose.empty-file: "No pull requests are tracked: the state file {{ source }} is empty."
diagnose.not-found: "Pull request {{ name }} was not found in {{ source }}."
diagnose.several: "{{ name }} matches {{ count }} pull requests. Name one of them in full."
diagnose.incomplete: This is incomplete. {{ problem }}
diagnose.nothing: "{{ topic }}: none."
diagnose.more: … and {{ count }} more. Piped output and {{ '--json' | code }} have them all.
diagnose.yes: "yes"
diagnose.no: "no"
diagnose.totals: >-
  {{ total }} total, {{ active }} active, {{ terminal }} terminal (closed and merged).
  {% if unread %}Not counted, for lack of a status: {{ unread }}.{% endif %}
diagnose.stuck-means: >-
  At the retry limit ({{ limit }}) a pull request is stuck: it is left alone until
  {% if live %}a new push or {{ '/steward watch' | code }}{% else %}someone forces a review with a {{ '/review' | code }} comment{% endif %}.
diagnose.errors-of: "{{ count }} (the limit is {{ limit }})"
diagnose.review-totals: >-
  Total: {{ reviews }} review{{ "s" if reviews != 1 else "" }}, {{ findings }} finding{{ "s" if findings != 1 else "" }}
  ({% for name, count in counts %}{{ count }} {{ name }}{% if not loop.last %}, {% endif %}{% endfor %}).

diagnose.heading.statuses: Status
diagnose.heading.errors: Errors
diagnose.heading.skipped: Skipped
diagnose.heading.anomalies: Anomalies
diagnose.heading.waiting: Waiting
diagnose.heading.flakiest: Flakiest checks
diagnose.heading.overview: Overview
diagnose.heading.reviews: Review history
diagnose.heading.skip: Skip
diagnose.heading.error: Last error
diagnose.heading.tracking: Comment and review tracking
diagnose.heading.timestamps: Timestamps
diagnose.heading.ledger: Ledger
diagnose.heading.decisions: Decisions a round would take now

diagnose.label.anomaly: Anomaly
diagnose.label.attempt: Attempt
diagnose.label.author: By
diagnose.label.base: Base
diagnose.label.check: Check
diagnose.label.closed: Closed
diagnose.label.comment-id: Comment id
diagnose.label.comment-verified: Comment verified
diagnose.label.commit: Commit
diagnose.label.count: Count
diagnose.label.decision: Decision
diagnose.label.draft: Draft
diagnose.label.effect: Effect
diagnose.label.errors: Consecutive errors
diagnose.label.field: Field
diagnose.label.first-seen: First seen
diagnose.label.head: Head
diagnose.label.issue: issue
diagnose.label.kind: Kind
diagnose.label.lines: Lines
diagnose.label.message: Message
diagnose.label.nitpick: nitpick
diagnose.label.number: Number
diagnose.label.other: other
diagnose.label.outcome: Outcome
diagnose.label.passed: Then passed
diagnose.label.phase: Phase
diagnose.label.posted: Posted
diagnose.label.pr: PR
diagnose.label.praise: praise
diagnose.label.pushed: Last push
diagnose.label.question: question
diagnose.label.reason: Reason
diagnose.label.remedy: What to do
diagnose.label.repository: Repository
diagnose.label.reruns: Reruns
diagnose.label.review-id: Review id
diagnose.label.review-verified: Review verified
diagnose.label.reviewed: Last review
diagnose.label.reviewed-commit: Last reviewed commit
diagnose.label.since: Since
diagnose.label.status: Status
diagnose.label.stuck: Stuck
diagnose.label.subject: Subject
diagnose.label.suggestion: suggestion
diagnose.label.time: Time
diagnose.label.title: Title
diagnose.label.updated: Updated
diagnose.label.value: Value
diagnose.label.verdict: Verdict
diagnose.label.waits-for: Waits for
diagnose.label.why: Why

diagnose.status.pending_review: it has no review yet, and waits for one.
diagnose.status.reviewing: a review or a fix round is in progress.
diagnose.status.reviewed: it has been reviewed, and needs no new review until the next push.
diagnose.status.changes_pushed: commits were pushed after the last review.
diagnose.status.error: the last round on it failed.
diagnose.status.skipped: it is left alone for now, for the reason given below.
diagnose.status.closed: it was closed without merging.
diagnose.status.merged: it was merged.
diagnose.status.unknown: its status could not be read.

diagnose.wait.review: A review of the latest commit.
diagnose.wait.reviewer: The review or fix round that is in progress.
diagnose.wait.author: The author, who was asked for changes.
diagnose.wait.approval: An approval. The latest commit has only had comments.
diagnose.wait.merge: Someone to merge it.
diagnose.wait.idle: Someone to look at a failed check. It has been idle for longer than {{ 'lookback' | code }}.

anomaly.left-reviewing: >-
  Left in reviewing{% if since %} since {{ since | time }}{% endif %}: a crash, or a round that is still under way.
remedy.left-reviewing: >-
  {% if live %}Look at the run of the review bot or the agent. If it has died, start it again.
  {% else %}Look again in a few minutes. If nothing is at work on it, restart the service.{% endif %}
anomaly.abandoned-fix: The fix round that began at {{ since | time }} ended with no result, and its work is still to do.
remedy.abandoned-fix: See why its workflow run or local watch stopped. The next round tries again, if {{ 'max-fix-rounds' | code }} allows.
anomaly.stuck: >-
  Stuck at max retries: {{ count }} consecutive errors, and the limit is {{ limit }}.
  {% if is_permanent %}The last error is {{ 'permanent' | code }}, which sets the count to the limit at once.{% endif %}
remedy.stuck: >-
  Mend the cause of the error, then {% if live %}push a commit or comment {{ '/steward watch' | code }}.
  {% else %}comment {{ '/review' | code }} on the pull request to force a review. Only a finished review resets the count.{% endif %}
anomaly.no-tracking-id: Reviewed, but with neither a comment id nor a review id.
remedy.no-tracking-id: See whether the review is on GitHub. If not, turn off the service's dry run and comment {{ '/review' | code }}.
anomaly.stale-review: Reviewed at {{ reviewed }}, but the head is {{ head }}.
remedy.stale-review: The service has missed a push. See that it is running, or comment {{ '/review' | code }}.
anomaly.tracking-cleared: >-
  Reviewed, but its {% if comment %}comment id{% endif %}{% if comment and review %} and its {% endif %}
  {%- if review %}review id{% endif %} was verified and then cleared.
remedy.tracking-cleared: It was probably deleted or dismissed on GitHub. Comment {{ '/review' | code }} for a new one.
anomaly.broken-entry: >-
  Broken entry:
  {% if not is_object %}it is not a JSON object.
  {% elif not counted %}{% if status %}{{ status | code }} is no known status.{% else %}it has no status.{% endif +%}
  {% else %}{{ fields | names }} could not be read.{% endif %}
remedy.broken-entry: Stop the service, then mend or remove the entry.

anomaly.open-intent: >-
  An intent has no outcome: {{ kind | code }}{% if subjects %} for {{ subjects | names }}{% endif %}, stored at {{ at | time }}.
  {% if found %}GitHub shows that it happened.{% else %}GitHub does not show it.{% endif %}
remedy.open-intent: >-
  A round is under way, or was interrupted. Run a sweep: it records what happened, and after 5 minutes tries again what did not.
anomaly.unconfirmed-notice: The {{ event | code }} notice {{ message('channel.' ~ channel) }} of {{ at | time }} is unconfirmed.
remedy.unconfirmed-notice: See whether it arrived, and pass it on by hand if not. It is never sent again.
anomaly.failed-notice: The {{ event | code }} notice {{ message('channel.' ~ channel) }} was refused at {{ at | time }}. {{ problem }}
remedy.failed-notice: Check the channel's URL. Later rounds try again, 5 times in all.
anomaly.spent-budget: "A budget is spent ({{ decision | code }}){% if subjects %} for {{ subjects | names }}{% endif %}."
remedy.spent-budget: Nothing more is tried, so a person must look. Mend the cause and push, or raise the limit.
anomaly.duplicate-state: There is more than one status comment, so the state is duplicated.
remedy.duplicate-state: Run a sweep, which merges them into the oldest and deletes the rest.
anomaly.edited-state: "The stored state was edited by hand: its checksum no longer fits."
remedy.edited-state: Run a sweep, which undoes the edit. To steer PR Steward, use settings and slash commands.
anomaly.corrupt-state: The stored state is corrupt.
remedy.corrupt-state: Run a sweep, which rebuilds it from what GitHub shows. A notice may be repeated.
anomaly.newer-state: The state was written by a newer version of PR Steward, and is left alone.
remedy.newer-state: Upgrade PR Steward, or delete the state to start afresh.
anomaly.unreadable: It could not be examined. {{ problem }}
remedy.unreadable: Try again. If it lasts, run {{ 'pr-steward doctor' | code }}.

note.untrusted-run: >-
  State is kept in an artifact, and one that this event's run uploads could not be told from a fork's. So nothing was
  written, and the next sweep acts.

diagnose.rerun.due: "Rerun: due. {{ 'auto-rerun: off' | code }} or {{ 'never-rerun' | code }} would prevent it."
diagnose.rerun.done: "Rerun: started. {{ 'auto-rerun: off' | code }} or {{ 'never-rerun' | code }} would have prevented it."
diagnose.rerun.spent: >-
  No further rerun: it has had its one on this commit. A rule with {{ 'max-per-head' | code }} gives more, and so does
  {{ '/steward rerun' | code }}.
diagnose.rerun.off: "No rerun: {{ 'auto-rerun' | code }} is off. Set it to {{ 'likely' | code }} or {{ 'evidence' | code }}."
diagnose.rerun.unsafe: "No rerun: it may not be safe. Listing the job in {{ 'flaky-checks' | code }} says that it is."
diagnose.rerun.never-rerun: "No rerun: take the job out of {{ 'never-rerun' | code }} to allow one."
diagnose.rerun.other-failure: "No rerun: the run would stay red. {{ 'ignore-checks' | code }} leaves the other job out."
diagnose.rerun.impossible: "No rerun: GitHub offers none here. A rule with {{ 'act: comment(...)' | code }} can ask an outside CI."
diagnose.rerun.unread: "No rerun yet: a look-up has failed, and nothing is done on a guess. {{ 'pr-steward doctor' | code }} checks the token."
diagnose.rerun.useless: "No rerun: it would fail in the same way. {{ 'flaky-checks' | code }} would rerun it all the same."
diagnose.rerun.follows: It is rerun together with that job, and never alone.
diagnose.rerun.blamed: "No rerun: the evidence points to the change. {{ 'flaky-checks' | code }} would rerun it all the same."
diagnose.rerun.no-evidence: >-
  No rerun: nothing shows a flake or an infrastructure fault. {{ 'flaky-checks' | code }} would rerun it all the same, and
  {{ 'log-signatures' | code }} can mark its error as infrastructure.
diagnose.rerun.only-likely: >-
  No rerun: its earlier pass is the only sign of a flake. {{ 'auto-rerun: likely' | code }} or {{ 'flaky-checks' | code }} reruns such a job.
diagnose.rerun.rule: Your {{ 'rules' | code }} decide on this check.
diagnose.rerun.held: The setting or the state named above holds it back.
