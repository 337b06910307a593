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
  Mettre à jour le brouillon {{ repository }}{{ name }} : sa description{% if title != old_title %}, et son titre
  (jusqu'ici {{ old_title | code }}){% endif %}. Sa base {% if base == old_base %}reste{% else %}passe de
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

describe.empty: "Diff vide : rien à décrire."
describe.complete: "Rien à faire : la description dit déjà tout ce qu'apprennent les commits, les fichiers et les vérifications."
describe.no-model: "Ce texte a été rédigé sans le modèle. {{ problem }}"
write.model-barred: >-
  Le modèle n'a pas rédigé ce texte, car la politique du projet {{ 'interdit' if forbidden else 'interdit peut-être' }} les
  textes écrits par une IA, dans {{ line }} {% if not forbidden %}Si vous l'avez lue et qu'elle les permet, passez
  --policy-allows-ai. {% endif %}Pour donner votre propre texte, passez --body-file.
write.closings-dropped: Le nouveau texte ne ferme plus {{ issues | names }}.

heading.summary: Résumé
heading.look-first: Par où commencer
heading.breaking: Changements incompatibles
heading.migrations: Migrations
heading.risks: Risques
heading.testing: Tests

body.undone: Des commits ont annulé ou réécrit une partie des précédents, le diff peut donc différer de leurs messages.
body.more: Et {{ count }} commit{{ 's' if count > 1 else '' }} de plus.
body.issue-title: ({{ title }})
body.pointer: >-
  {{ path | code }}{% if why %} : {{ why }}{% else %}
  ({{ lines }} ligne{{ 's' if lines > 1 else '' }}{% if status == 'added' %}, nouveau{% elif status == 'removed' %},
  supprimé{% elif status == 'renamed' %}, renommé{% endif %}){% endif %}
body.skip: "Fichiers de verrouillage ou générés, à ignorer : {{ count }}."
body.not-run: Non exécutés
body.check-passed: "{{ command | code }} a réussi sur {{ head }}{% if counts %} ({{ counts }}){% endif %}."
body.check-failed: "{{ command | code }} a échoué sur {{ head }} avec le code {{ code }}{% if counts %} ({{ counts }}){% endif %}."
body.check-timeout: "{{ command | code }} a dépassé le délai sur {{ head }}."
body.ci-passed: "Réussite sur {{ head }} : {{ checks | names }}."
body.ci-failed: "Échec sur {{ head }} : {{ checks | names }}."
body.by-model: <sub>Le texte de cette section a été rédigé par un modèle de langage.</sub>
body.disclosure: "**Déclaration d'usage de l'IA :** ce changement a été réalisé avec l'aide d'un outil d'IA."

migration.added: "Nouveau, à exécuter au déploiement : {{ paths | names }}."
migration.destructive: "Nouveau, et supprime des données : {{ paths | names }}."
migration.changed: "Modifié ou supprimé, alors qu'une base a pu déjà l'exécuter : {{ paths | names }}."

risk.removed: Supprime {{ paths | names }}, dont un autre code peut dépendre.
risk.sensitive: "Peut toucher à la sécurité, d'après le chemin : {{ paths | names }}."
risk.ci: "Modifie la CI : {{ paths | names }}."
risk.dependencies: Les dépendances verrouillées changent avec {{ paths | names }}.
risk.tests-removed: "Supprime des tests : {{ paths | names }}."
risk.untested: Aucun fichier de test ne change avec ce code.

ask.uncommitted: Des modifications ne sont pas validées dans {{ paths | names }}. Qu'en faire ?
ask.message: "Message du commit :"
ask.existing: >-
  La pull request #{{ number }}{% if draft %} (brouillon){% endif %}, {{ title | code }}, est déjà ouverte pour cette
  branche : {{ url }} (recreate la ferme et en ouvre une autre).
ask.base: La base est-elle bien {{ base | code }} ?
ask.other-base: "Branche de base :"
ask.ai: "Le projet exige de déclarer l'IA, dans {{ line }} Un outil d'IA a-t-il aidé pour ce changement ?"

create.stashed: Modifications remisées. {{ 'git stash pop' | code }} les rétablit.
create.viewed: "Rien n'a été écrit. La pull request #{{ number }} est ici :"
create.has-draft: >-
  Cette branche a déjà le brouillon #{{ number }} ({{ url }}), qui sera mis à jour. Pour le fermer et en ouvrir un autre,
  passez --recreate.
create.other-branch: >-
  #{{ number }} vient d'une autre branche, {{ branch | code }}. Rien n'est poussé, et le texte vient des commits d'ici.
create.behind: >-
  La branche a {{ count }} commit{{ 's' if count > 1 else '' }} de retard sur {{ base | code }}. Pour fusionner la base
  d'abord, passez --merge-base.
create.follows: "Une pull request précédente de cette branche a été {{ 'fusionnée' if merged else 'fermée' }} : {{ url }}"
create.empty: Les commits ne modifient aucun fichier.
create.conflicts-unknown: Les conflits avec {{ base | code }} n'ont pas été cherchés, car il faut git 2.38 ou plus.
create.base-of-fork: >-
  La branche {{ base | code }} du dépôt parent est inaccessible, celle du fork la remplace. Ajoutez le parent sous le nom
  {{ 'upstream' | code }}.
create.draft-unfinished: C'est un brouillon, car le travail est marqué comme inachevé.
create.draft-failing: C'est un brouillon, car la CI échoue sur le commit poussé.
create.undone: Une partie du travail a été annulée ou réécrite par des commits ultérieurs. Vérifiez que le titre reste juste.
create.no-type: Le projet suit Conventional Commits, mais rien n'indique le type de ce changement. Donnez-le avec --title.
create.workflow-token: >-
  La CI attendra l'accord d'un mainteneur, car le jeton utilisé est celui du workflow (GITHUB_TOKEN). Avec celui d'une App
  ou d'une personne, elle démarre seule.
create.verdict: "Le verdict de direction sur {{ issue }} est {{ status | code }} : {{ reason }}"
create.rival: "{{ rival }} de {{ author }}, {{ title | code }}, est ouverte et concerne aussi {{ issue }}."
create.issue-unread: "Pas de verdict de direction sur {{ issue }}. {{ problem }}"
create.policy-unread: "On ignore si le projet exige de déclarer l'IA ; passez --ai-assisted si elle a servi. {{ problem }}"
create.ai-forbidden: Le projet interdit les contributions générées par IA, dans {{ line }}
create.ai-unclear: On ne sait pas si le projet accepte l'aide de l'IA, vu {{ line }}
create.disclosure: >-
  Aucun usage d'IA n'est déclaré, car aucun commit n'en montre. Si un outil a aidé, passez --ai-assisted : le projet le
  demande, dans {{ line }}
create.ai-trailer: Un commit crédite un outil d'IA, donc la description le signale. --human retire cette mention.
create.agents-barred: Le projet veut qu'une personne fasse la soumission, dans {{ line }}
create.templates: Le modèle est {{ path | code }}. Avec --template, vous pouvez choisir {{ others | names }}.
create.template-unread: "Aucun modèle de description n'a été rempli. {{ problem }}"

known.review-none: "Revue : aucune n'est enregistrée pour ce commit."
known.review-approved: "Revue : ce commit est approuvé."
known.review-changes-requested: "Revue : des changements sont demandés sur ce commit."
known.ci-unpushed: "CI : non exécutée, ce commit n'étant pas encore poussé."
known.ci-unread: "CI : inconnue, les vérifications étant illisibles."
known.ci-none: "CI : aucune vérification sur ce commit."
known.ci-passed: "CI : réussite de {{ checks | names }}."
known.ci-skipped: "CI : toutes les vérifications ont été ignorées."
known.ci-failed: "CI : échec de {{ checks | names }}."
known.ci-pending: "CI : en cours : {{ checks | names }}."
known.ci-held: "CI : en attente d'un accord : {{ checks | names }}."
known.tests-none: "Tests : non exécutés ici."
known.tests-passed: "Tests : {{ command | code }} a réussi."
known.tests-failed: "Tests : {{ command | code }} a échoué."

wait.begins: Attente des vérifications de {{ url }} (Ctrl-C pour ne plus attendre).
wait.running: "En cours : {{ checks | names }}."
wait.stopped: Attente des vérifications interrompue.
wait.passed: "Vérifications réussies : {{ checks | names }}."
wait.skipped: Toutes les vérifications ont été ignorées.
wait.failed: "Vérifications en échec : {{ checks | names }}."
wait.pending: "Fin de l'attente, sans résultat de {{ checks | names }}."
wait.held: "En attente de l'accord d'un mainteneur : {{ checks | names }}."
wait.none: Aucune vérification ne s'est annoncée sur cette pull request, la CI n'a donc rien vérifié.
