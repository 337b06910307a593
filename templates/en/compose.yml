# create, describe and link. `name` is a pull request's number, as #7.

preview.opening: "Preview. Nothing is written until you confirm:"
preview.title: "Title:"
preview.body: "Description:"
preview.replaced: "These lines of the present description are replaced:"
preview.prerequisites: "By confirming you vouch for these:"
preview.notes: "Worth knowing:"
preview.token: To carry this out, run the command again with --confirm {{ token }}
preview.workflow: >-
  To carry this out, run the workflow again with the same command and {{ 'confirm' | code }} set to {{ token | code }}.

step.merge: Merge {{ base | code }} at {{ merge }} into {{ branch | code }}.
step.push: >-
  Push {{ head }}{% if merge %} with that merge{% endif %} to the branch {{ branch | code }} of {{ head_repository }},
  without force.
step.close: Close {{ repository }}{{ name }}.
step.open: >-
  Open a {% if draft %}draft {% endif %}pull request in {{ repository }}, from {{ branch | code }} into {{ base | code }}.
step.update: >-
  Update the draft {{ repository }}{{ name }}: its description{% if title != old_title %}, and its title (so far
  {{ old_title | code }}){% endif %}. Its base {% if base == old_base %}stays{% else %}changes from {{ old_base | code }}
  to{% endif %} {{ base | code }}.
step.edit: Set the description of {{ repository }}{{ name }}, whose head is {{ head }}.
step.label: Add the label {{ label | code }}, so that the Action takes over.

ask.confirm: Write this?

write.created: Created {% if draft %}draft {% endif %}pull request {{ name }}, verified by a fresh read.
write.updated: Updated {% if draft %}draft {% endif %}pull request {{ name }}, verified by a fresh read.
write.already: "Nothing to do: the pull request already reads so."
write.rejected: Rejected. Nothing was written.
write.dry-run: The token is good. This is a dry run, so nothing was written.
write.edit-unused: "Your edit is not in the preview. {{ problem }} Choose edit to go on with it."
write.ended: The pull request is {{ state }}.
write.restore: "The previous description is kept. To restore it:"
write.previous: "It was:"

link.already: "Nothing to do: the Issues block already holds {{ issue }} and {{ ticket }}."
link.issue: "{{ issue }} is {{ title | code }}."
link.unseen: "{{ issue }} could not be read. Check the number."
link.bare: GitHub does not link a bare {{ issue }}. For a link, give it as {{ ('#' ~ issue) | code }}.

describe.empty: "Empty diff: nothing to describe."
describe.complete: "Nothing to do: the description already says all that the commits, files and checks tell."
describe.no-model: "This draft was made without the model. {{ problem }}"
write.model-barred: >-
  The model did not write this draft, since the project's policy {{ 'forbids' if forbidden else 'may forbid' }} text written
  by AI, in {{ line }} {% if not forbidden %}If you read it and it allows that, pass --policy-allows-ai. {% endif %}To give
  your own text, pass --body-file.
write.closings-dropped: The new text no longer closes {{ issues | names }}.

heading.summary: Summary
heading.look-first: Where to look first
heading.breaking: Breaking changes
heading.migrations: Migrations
heading.risks: Risks
heading.testing: Testing

body.undone: Later commits undid or rewrote part of earlier ones, so the diff may differ from their messages.
body.more: And {{ count }} more commit{{ 's' if count > 1 else '' }}.
body.issue-title: ({{ title }})
body.pointer: >-
  {{ path | code }}{% if why %}: {{ why }}{% else %} ({% if status == 'added' %}new, {% elif status != 'modified' %}{{ status }},
  {% endif %}{{ lines }} line{{ '' if lines == 1 else 's' }}){% endif %}
body.skip: "{{ count }} lock or generated file{{ 's' if count > 1 else '' }} can be passed over."
body.not-run: Not run
body.check-passed: "{{ command | code }} passed on {{ head }}{% if counts %} ({{ counts }}){% endif %}."
body.check-failed: "{{ command | code }} failed on {{ head }} with exit code {{ code }}{% if counts %} ({{ counts }}){% endif %}."
body.check-timeout: "{{ command | code }} ran out of time on {{ head }}."
body.ci-passed: "{{ checks | names }} passed on {{ head }}."
body.ci-failed: "{{ checks | names }} did not pass on {{ head }}."
body.by-model: <sub>The prose of this section was drafted by a language model.</sub>
body.disclosure: "**AI disclosure:** This change was made with the help of an AI tool."

migration.added: "New, to be run when this is deployed: {{ paths | names }}."
migration.destructive: "New, and drops or deletes data: {{ paths | names }}."
migration.changed: "Changed or removed, although a database may have run it already: {{ paths | names }}."

risk.removed: Removes {{ paths | names }}, which other code may use.
risk.sensitive: "May bear on security, going by the path: {{ paths | names }}."
risk.ci: "Changes how CI runs: {{ paths | names }}."
risk.dependencies: Locked dependencies change along with {{ paths | names }}.
risk.tests-removed: "Removes tests: {{ paths | names }}."
risk.untested: No test file changes with this code.

ask.uncommitted: There are uncommitted changes in {{ paths | names }}. What should become of them?
ask.message: "Commit message:"
ask.existing: >-
  {% if draft %}The draft{% else %}Pull request{% endif %} #{{ number }}, {{ title | code }}, is already open for this
  branch: {{ url }} (recreate closes it and opens a new one).
ask.base: Is {{ base | code }} the right base?
ask.other-base: "Base branch:"
ask.ai: "The project wants AI use disclosed, in {{ line }} Did an AI tool help with this change?"

create.stashed: Stashed. {{ 'git stash pop' | code }} brings the changes back.
create.viewed: "Nothing was written. Pull request #{{ number }} is here:"
create.has-draft: >-
  This branch already has the draft #{{ number }} ({{ url }}), so this updates it. To close it and open a new one, pass
  --recreate.
create.other-branch: >-
  #{{ number }} is from another branch, {{ branch | code }}. Nothing is pushed, and the text is made from the commits here.
create.behind: >-
  The branch is {{ count }} commit{{ 's' if count > 1 else '' }} behind {{ base | code }}. To merge that in first, pass
  --merge-base.
create.follows: "An earlier pull request from this branch was {{ 'merged' if merged else 'closed' }}: {{ url }}"
create.empty: The commits change no file.
create.conflicts-unknown: Conflicts with {{ base | code }} were not looked for, which takes git 2.38 or later.
create.base-of-fork: >-
  The parent's {{ base | code }} could not be fetched, so the fork's stands in. Add the parent as the remote
  {{ 'upstream' | code }}.
create.draft-unfinished: This is a draft, since the work is marked as unfinished.
create.draft-failing: This is a draft, since CI fails on the pushed commit.
create.undone: Part of the work was undone or rewritten by later commits. Check that the title still holds.
create.no-type: The project uses Conventional Commits, but nothing shows this change's type. Give it with --title.
create.workflow-token: >-
  CI will wait for a maintainer's approval, because the workflow's own token (GITHUB_TOKEN) is used. With an App's or a
  person's token it starts by itself.
create.verdict: "The direction verdict on {{ issue }} is {{ status | code }}: {{ reason }}"
create.rival: "{{ rival }} by {{ author }}, {{ title | code }}, is open and also concerns {{ issue }}."
create.issue-unread: "There is no direction verdict on {{ issue }}. {{ problem }}"
create.policy-unread: "Whether the project wants AI disclosed is unknown; pass --ai-assisted if AI helped. {{ problem }}"
create.ai-forbidden: The project forbids AI-generated contributions, in {{ line }}
create.ai-unclear: It is unclear whether the project welcomes AI-assisted work, given {{ line }}
create.disclosure: >-
  No AI use is disclosed, since no commit shows any. If a tool helped, pass --ai-assisted: the project asks for that, in {{ line }}
create.ai-trailer: A commit credits an AI tool, so the description says that one helped. --human leaves that out.
create.agents-barred: The project wants a person to do the submitting, in {{ line }}
create.templates: The template is {{ path | code }}. With --template you can choose {{ others | names }}.
create.template-unread: "No template was filled. {{ problem }}"

known.review-none: "Review: none is on record for this commit."
known.review-approved: "Review: this commit is approved."
known.review-changes-requested: "Review: changes are requested on this commit."
known.ci-unpushed: "CI: not run, since this commit is not pushed yet."
known.ci-unread: "CI: unknown, since the checks could not be read."
known.ci-none: "CI: no check has reported on this commit."
known.ci-passed: "CI: {{ checks | names }} passed."
known.ci-skipped: "CI: every check was skipped."
known.ci-failed: "CI: {{ checks | names }} did not pass."
known.ci-pending: "CI: still running: {{ checks | names }}."
known.ci-held: "CI: waiting for approval: {{ checks | names }}."
known.tests-none: "Tests: not run here."
known.tests-passed: "Tests: {{ command | code }} passed."
known.tests-failed: "Tests: {{ command | code }} failed."

wait.begins: Waiting for the checks of {{ url }} (Ctrl-C stops waiting).
wait.running: "Still running: {{ checks | names }}."
wait.stopped: Stopped waiting for the checks.
wait.passed: "The checks passed: {{ checks | names }}."
wait.skipped: Every check was skipped.
wait.failed: "Failing checks: {{ checks | names }}."
wait.pending: "Stopped waiting, with no result from {{ checks | names }}."
wait.held: "Not run until a maintainer approves: {{ checks | names }}."
wait.none: No checks have reported on this pull request, so nothing was verified by CI.
