# Fix rounds, and the replies to reviews.

disclosure.ai: "🤖 Automated, and written by an AI agent:"
disclosure.ai-note: Written by an AI agent.

fix.work: >-
  {% if comments %}{{ comments }} review comment{{ "s" if comments > 1 else "" }}{% endif +%}
  {% if comments and checks %}and {% endif %}{% if checks %}{{ checks | names }}{% endif %}
fix.wanted: "Waiting for a fix round: {{ message('fix.work') }}."
fix.start: Start fix round {{ round }} of {{ limit }}.
fix.running: Fix round {{ round }} of {{ limit }} is at work on {{ message('fix.work') }}.
fix.publish: "{% if paths %}Commit the fix to {{ paths | names }}.{% else %}End fix round {{ round }} with no commit.{% endif %}"
fix.confirming: A fix has been sent and does not show yet. Its replies follow when it does.
fix.pushed: This commit is fix round {{ round }} of {{ limit }}, for {{ message('fix.work') }}.
fix.ci-waits: >-
  The fix was committed with the workflow's own token, so its CI waits until a maintainer approves the run.
  With an App's token it would start by itself.
fix.unread: No fix for now. {{ reason }}
fix.barred: "Nothing is fixed here: {{ message('refused.' ~ why) }}"
fix.refused: "The proposed fix was refused: {{ message('refused.' ~ why) }}"
refused.fork: the branch is in a fork that this token cannot push to.
refused.main-line: the pull request's branch has the name of its base or of the default branch.
refused.merge-queue: the pull request is in the merge queue.
refused.no-comments: no reply may be written. The conversation is locked, or {{ message('no-comments') }}.
refused.moved: the head has moved since it was made. Propose again.
refused.unasked: it answers a thread that is not open, or that has a newer comment. Propose again.
refused.unexplained: its patch is not what its answers say. Propose again.
refused.empty: it answers nothing.
fix.spent: >-
  <b>All {{ limit }} fix rounds are used, and there is more to do.</b> Finish it by hand, or raise {{ 'max-fix-rounds' | code }}.
fix.gave-up: <b>{{ subjects | names }} still fails after {{ count }} fix commits in a row.</b> Finish it by hand.
fix.dropped: "{{ subjects | names }} is not required, so it gets no fix round."
fix.unfixed: >-
  {{ subjects | names }} was not fixed:
  {% if answer.verdict == "left" %}only suggestions are applied here.
  {% elif answer.verdict == "unfixed" %}{{ message('because.' ~ answer.why) }}
  {% else %}the AI agent changed nothing. {{ answer.text | prose }}{% endif %}
fix.escalated: >-
  <b>The fix for {{ subjects | names }} needs a person:</b> {{ message('because.' ~ answer.why) }}
  {% if answer.text %}The AI agent says: {{ answer.text | prose }}{% endif +%}
  {% if answer.why == "size" %}{{ message('size.way-out') }}{% endif %}

review.open: "Open review comments: {{ subjects | names(links=links) }}."
review.ignored: >-
  Ignored the review comments of {{ subjects | names }}: only writers and {{ 'review-bots' | code }} count.
review.capped: No more replies on {{ subjects | names(links=links) }}, after {{ limit }}. It is left for the author.
review.escalated: >-
  <b>A maintainer must decide on {{ subjects | names(links=links) }}:</b> {{ message('escalated.' ~ why) }}.
  Reply there, or resolve the thread.
review.answer: Answer {{ subjects | names }} ({{ answer.verdict }}).
escalated.irreversible: the change could not be undone
escalated.far-reaching: the change would reach far beyond this pull request
escalated.contradicts-card: the request contradicts the card
escalated.protected: the change touches a protected file
escalated.secret: the change seems to add a secret
escalated.size: the change would take this pull request over its size budget
escalated.binary: the change adds a binary file
escalated.deletion: the change deletes a file that no comment names

answer.to-review: "On the review by {{ subjects | names }}:"
answer.to-command: "On the request by {{ subjects | names }}:"
answer.commit: "{{ commit[:7] | code | link(commit_url) }}"
answer.applied: Applied in {{ message('answer.commit') }}. {{ answer.text | prose }}
answer.chosen: Applied in {{ message('answer.commit') }}. {{ answer.text | prose }}
answer.other-way: "The other way: {{ answer.aside | prose }} Say so if you prefer it."
answer.declined: "Not applied. {{ answer.text | prose }} {{ answer.source | code }} says:"
answer.quote: “{{ answer.aside | prose }}”
answer.answered: >-
  {% if answer.why %}No change: the lines already read like this.{% else %}No change. {{ answer.text | prose }}{% endif %}
answer.escalated: "Not applied, and left to a maintainer: {{ message('because.' ~ answer.why) }} {{ answer.text | prose }}"
answer.way-out: >-
  {% if answer.why == "size" %}{{ message('size.way-out') }}
  {% else %}The pull request counts as blocked until someone with write permission replies{% if in_thread %} or resolves
  this thread{% endif %}.{% endif %}
answer.left: >-
  {% if answer.why == "unread" %}Not applied, since the comment says more than its suggestion.
  It is applied once the pull request's author gives it a 👍.
  {% else %}This is left for the author, since only suggestions are applied here.{% endif %}
answer.unfixed: "Not applied: {{ message('because.' ~ answer.why) }} It is left for the author."

because.irreversible: "{{ message('escalated.irreversible') }}."
because.far-reaching: "{{ message('escalated.far-reaching') }}."
because.contradicts-card: "{{ message('escalated.contradicts-card') }}."
because.protected: "{{ message('escalated.protected') }}{% if answer.aside %}, {{ answer.aside | code }}{% endif %}."
because.secret: "{{ message('escalated.secret') }}{% if answer.aside %}, in {{ answer.aside | code }}{% endif %}."
because.size: "{{ message('escalated.size') }}."
because.binary: "{{ message('escalated.binary') }}{% if answer.aside %}, {{ answer.aside | code }}{% endif %}."
because.deletion: "{{ message('escalated.deletion') }}{% if answer.aside %}, {{ answer.aside | code }}{% endif %}."
because.outdated: the suggestion is outdated, or is not on lines that the latest commit has.
because.overlapping: the suggestion overlaps another one, so only a person can choose.
because.not-text: "{{ answer.aside | code }} is no text file that the suggestion fits into."
because.overwritten: the agent's work replaced the suggested lines.
because.outside: the change is to no ordinary file, or leads out of the repository, {{ answer.aside | code }}.
because.too-large: >-
  {% if answer.aside %}{{ answer.aside | code }} is too large{% else %}the change has too many files{% endif %}.
because.timeout: the agent ran out of time, so none of its work was published.
because.crashed: the agent failed, so none of its work was published.
because.garbled: the agent gave no valid answer, so none of its work was published.
because.unasked: the agent answered something that it was not asked, so none of its work was published.
because.unanswered: the agent gave no answer to this.
because.no-change: the agent said that it had made a change, and no file had changed.
because.unquoted: the agent declined, on a quote that is in neither the guidelines nor the card.
because.groundless: the agent wanted to escalate, for none of the reasons that allow it.
because.setup: "{{ 'setup-command' | code }} failed{% if answer.aside %} ({{ answer.aside | code }}){% endif %}."
because.check: "{{ 'check-command' | code }} failed with the change{% if answer.aside %} ({{ answer.aside | code }}){% endif %}."
because.ignored: the change needs {{ answer.aside | code }}, which .gitignore keeps out of the commit.
because.not-reproduced: "{{ 'check-command' | code }} passes on this commit, so a fix could not be checked."

size.way-out: Someone with write permission can answer {{ '/steward ship-oversized' | code }} to go over the budget.
size.note: Add a size callout to the description.
size.review: Ask {{ subjects | names }} for a review.
size.callout: >-
  **Large pull request.** {{ by | code }} has lifted its size budget{% if budget %} of {{ budget }} changed lines{% endif %}.
  It changed {{ lines }} lines then.
reply.ship-oversized: >-
  The size budget is lifted, and the description says so.
  {% if why %}{{ subjects | names }} could not be asked for a review: {{ why }}.
  {% elif subjects %}Asked {{ subjects | names }} for a review.
  {% else %}No review was requested, since {{ 'escalate-to' | code }} is not set, or names only the author.{% endif %}
reply.fix: No fix round can take this.

wish.fix: No fix round is started
wish.publish: No fix is published
wish.size-note: No size callout
wish.review-request: No request for review
hold.fixing: "{{ message('wish') }} in this job, which only fixes. The next round of the watch sees to it."
did.publish: Ended fix round {{ effect.round }}
did.size-note: Added the size callout
did.review-request: Asked {{ effect.reviewers | names }} for a review
