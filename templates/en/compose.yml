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
  Update the draft {{ repository }}{{ name }}: its description{% if title != old_title %}, and its title, which is now
  {{ old_title | code }}{% endif %}. Its base {% if base == old_base %}stays{% else %}changes from {{ old_base | code }}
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
