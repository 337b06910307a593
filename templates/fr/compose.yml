preview.opening: "Aperçu. Rien n'est écrit avant votre confirmation :"
preview.title: "Titre :"
preview.body: "Description :"
preview.replaced: "Ces lignes de la description actuelle sont remplacées :"
preview.prerequisites: "En confirmant, vous répondez de ces points :"
preview.notes: "Bon à savoir :"
preview.token: Pour l'appliquer, relancez la commande avec --confirm {{ token }}
preview.workflow: >-
  Pour l'appliquer, relancez le workflow avec la même commande et {{ 'confirm' | code }} à {{ token | code }}.

step.merge: Fusionner {{ base | code }} ({{ merge }}) dans {{ branch | code }}.
step.push: >-
  Pousser {{ head }}{% if merge %} avec cette fusion{% endif %} vers la branche {{ branch | code }} de
  {{ head_repository }}, sans forcer.
step.close: Fermer {{ repository }}{{ name }}.
step.open: >-
  Ouvrir une pull request {% if draft %}en brouillon {% endif %}dans {{ repository }}, de {{ branch | code }} vers
  {{ base | code }}.
step.update: >-
  Mettre à jour le brouillon {{ repository }}{{ name }} : sa description{% if title != old_title %}, et son titre,
  actuellement {{ old_title | code }}{% endif %}. Sa base {% if base == old_base %}reste{% else %}passe de
  {{ old_base | code }} à{% endif %} {{ base | code }}.
step.edit: Écrire la description de {{ repository }}{{ name }}, dont la tête est {{ head }}.
step.label: Ajouter le label {{ label | code }}, pour que l'Action prenne le relais.

ask.confirm: Écrire ceci ?

write.created: Pull request {{ name }} créée{% if draft %} en brouillon{% endif %}, puis vérifiée par une relecture.
write.updated: Pull request {{ name }} {% if draft %}(brouillon) {% endif %}mise à jour, puis vérifiée par une relecture.
write.already: "Rien à faire : la pull request a déjà ce contenu."
write.rejected: Refusé. Rien n'a été écrit.
write.dry-run: Le jeton est valable. C'est une simulation, donc rien n'a été écrit.
write.edit-unused: "Votre modification n'est pas dans l'aperçu. {{ problem }} Choisissez edit pour la reprendre."
write.ended: La pull request est {{ 'fusionnée' if state == 'merged' else 'fermée' }}.
write.restore: "La description précédente est conservée. Pour la rétablir :"
write.previous: "La voici :"

link.already: "Rien à faire : le bloc Issues contient déjà {{ issue }} et {{ ticket }}."
link.issue: "{{ issue }} est {{ title | code }}."
link.unseen: "Impossible de lire {{ issue }}. Vérifiez le numéro."
link.bare: GitHub ne fait pas de lien pour {{ issue }} seul. Pour un lien, écrivez {{ ('#' ~ issue) | code }}.
