# Le tableau de bord. Voir templates/en/diagnose.yml.

diagnose.title: Pull requests de {{ source }}
diagnose.none: Aucune pull request n'est suivie dans {{ source }}.
diagnose.no-file: "Aucune pull request n'est suivie : le fichier d'état {{ source }} n'existe pas."
diagnose.empty-file: "Aucune pull request n'est suivie : le fichier d'état {{ source }} est vide."
diagnose.not-found: "La pull request {{ name }} est introuvable dans {{ source }}."
diagnose.several: "{{ name }} correspond à {{ count }} pull requests. Donnez le nom complet de l'une d'elles."
diagnose.incomplete: Ce tableau est incomplet. {{ problem }}
diagnose.nothing: "{{ topic }} : rien à signaler."
diagnose.more: … et {{ count }} de plus. La sortie redirigée et {{ '--json' | code }} donnent tout.
diagnose.yes: oui
diagnose.no: non
diagnose.totals: >-
  Total : {{ total }}, actives : {{ active }}, terminées (fermées et fusionnées) : {{ terminal }}.
  {% if unread %}Non comptées, faute de statut : {{ unread }}.{% endif %}
diagnose.stuck-means: >-
  À la limite d'essais ({{ limit }}), une pull request est bloquée : elle est laissée de côté jusqu'à
  {% if live %}un nouveau push ou {{ '/steward watch' | code }}{% else %}une revue forcée par un commentaire {{ '/review' | code }}{% endif %}.
diagnose.errors-of: "{{ count }} (la limite est de {{ limit }})"
diagnose.review-totals: >-
  Total : {{ reviews }} revue{{ "s" if reviews > 1 else "" }}, {{ findings }} remarque{{ "s" if findings > 1 else "" }}
  ({% for name, count in counts %}{{ count }} {{ name }}{% if not loop.last %}, {% endif %}{% endfor %}).

diagnose.heading.statuses: Statut
diagnose.heading.errors: Erreurs
diagnose.heading.skipped: Ignorées
diagnose.heading.anomalies: Anomalies
diagnose.heading.waiting: En attente
diagnose.heading.flakiest: Vérifications les plus instables
diagnose.heading.overview: Aperçu
diagnose.heading.reviews: Historique des revues
diagnose.heading.skip: Mise à l'écart
diagnose.heading.error: Dernière erreur
diagnose.heading.tracking: Suivi du commentaire et de la revue
diagnose.heading.timestamps: Dates
diagnose.heading.ledger: Registre
diagnose.heading.decisions: Décisions que prendrait un passage maintenant

diagnose.label.anomaly: Anomalie
diagnose.label.attempt: Essai
diagnose.label.author: Par
diagnose.label.base: Base
diagnose.label.check: Vérification
diagnose.label.closed: Fermeture
diagnose.label.comment-id: Id du commentaire
diagnose.label.comment-verified: Commentaire vérifié
diagnose.label.commit: Commit
diagnose.label.count: Nombre
diagnose.label.decision: Décision
diagnose.label.draft: Brouillon
diagnose.label.effect: Effet
diagnose.label.errors: Erreurs de suite
diagnose.label.field: Champ
diagnose.label.first-seen: Première apparition
diagnose.label.head: Tête
diagnose.label.issue: issue
diagnose.label.kind: Type
diagnose.label.lines: Lignes
diagnose.label.message: Message
diagnose.label.nitpick: nitpick
diagnose.label.number: Numéro
diagnose.label.other: autres
diagnose.label.outcome: Résultat
diagnose.label.passed: Réussies ensuite
diagnose.label.phase: Phase
diagnose.label.posted: Publiée
diagnose.label.pr: PR
diagnose.label.praise: praise
diagnose.label.pushed: Dernier push
diagnose.label.question: question
diagnose.label.reason: Motif
diagnose.label.remedy: Que faire
diagnose.label.repository: Dépôt
diagnose.label.reruns: Relances
diagnose.label.review-id: Id de la revue
diagnose.label.review-verified: Revue vérifiée
diagnose.label.reviewed: Dernière revue
diagnose.label.reviewed-commit: Dernier commit relu
diagnose.label.since: Depuis
diagnose.label.status: Statut
diagnose.label.stuck: Bloquée
diagnose.label.subject: Objet
diagnose.label.suggestion: suggestion
diagnose.label.time: Date
diagnose.label.title: Titre
diagnose.label.updated: Mise à jour
diagnose.label.value: Valeur
diagnose.label.verdict: Verdict
diagnose.label.waits-for: Attend
diagnose.label.why: Pourquoi

diagnose.status.pending_review: elle attend sa première revue.
diagnose.status.reviewing: une revue ou une série de corrections est en cours.
diagnose.status.reviewed: elle a été relue, et aucune autre revue n'est nécessaire avant le prochain push.
diagnose.status.changes_pushed: des commits ont été poussés après la dernière revue.
diagnose.status.error: le dernier passage a échoué.
diagnose.status.skipped: elle est laissée de côté, pour le motif donné plus bas.
diagnose.status.closed: elle a été fermée sans fusion.
diagnose.status.merged: elle a été fusionnée.
diagnose.status.unknown: son statut est illisible.

diagnose.wait.review: Une revue du dernier commit.
diagnose.wait.reviewer: La revue ou la série de corrections en cours.
diagnose.wait.author: L'auteur, à qui des changements sont demandés.
diagnose.wait.approval: Une approbation. Le dernier commit n'a reçu que des commentaires.
diagnose.wait.merge: Que quelqu'un la fusionne.
diagnose.wait.idle: Que quelqu'un examine une vérification en échec. Elle est inactive depuis plus que {{ 'lookback' | code }}.

anomaly.left-reviewing: >-
  Restée en reviewing{% if since %} depuis {{ since | time }}{% endif %} : un plantage, ou un passage encore en cours.
remedy.left-reviewing: >-
  {% if live %}Regardez l'exécution du bot de revue ou de l'agent. Si elle s'est arrêtée, relancez-la.
  {% else %}Revenez dans quelques minutes. Si rien n'y travaille, redémarrez le service.{% endif %}
anomaly.abandoned-fix: La série de corrections lancée le {{ since | time }} a pris fin sans résultat, et son travail reste à faire.
remedy.abandoned-fix: Cherchez pourquoi son exécution s'est arrêtée. Le prochain passage réessaie, si {{ 'max-fix-rounds' | code }} le permet.
anomaly.stuck: >-
  Bloquée à la limite d'essais : {{ count }} erreurs de suite, pour une limite de {{ limit }}.
  {% if is_permanent %}La dernière erreur est {{ 'permanent' | code }}, ce qui porte aussitôt le compte à la limite.{% endif %}
remedy.stuck: >-
  Corrigez la cause de l'erreur, puis {% if live %}poussez un commit ou commentez {{ '/steward watch' | code }}.
  {% else %}commentez {{ '/review' | code }} sur la pull request pour forcer une revue. Seule une revue achevée remet le compte à zéro.{% endif %}
anomaly.no-tracking-id: Relue, mais sans id de commentaire ni id de revue.
remedy.no-tracking-id: Vérifiez que la revue est sur GitHub. Sinon, désactivez le mode simulation du service et commentez {{ '/review' | code }}.
anomaly.stale-review: Relue à {{ reviewed }}, alors que la tête est {{ head }}.
remedy.stale-review: Le service a manqué un push. Vérifiez qu'il tourne, ou commentez {{ '/review' | code }}.
anomaly.tracking-cleared: >-
  Relue, mais l'id {% if comment %}du commentaire{% endif %}{% if comment and review %} comme celui {% endif %}
  {%- if review %}de la revue{% endif %} a été vérifié puis effacé.
remedy.tracking-cleared: La revue a sans doute été supprimée ou rejetée sur GitHub. Commentez {{ '/review' | code }} pour en obtenir une autre.
anomaly.broken-entry: >-
  Entrée abîmée :
  {% if not is_object %}ce n'est pas un objet JSON.
  {% elif not counted %}{% if status %}le statut {{ status | code }} est inconnu.{% else %}elle n'a pas de statut.{% endif +%}
  {% else %}impossible de lire {{ fields | names }}.{% endif %}
remedy.broken-entry: Arrêtez le service, puis réparez ou supprimez l'entrée.

anomaly.open-intent: >-
  Une intention est sans résultat : {{ kind | code }}{% if subjects %} pour {{ subjects | names }}{% endif %}, notée le {{ at | time }}.
  {% if found %}GitHub montre que l'effet a eu lieu.{% else %}GitHub n'en montre rien.{% endif %}
remedy.open-intent: >-
  Un passage est en cours, ou a été interrompu. Lancez un balayage : il note ce qui a eu lieu, et retente le reste après 5 minutes.
anomaly.unconfirmed-notice: L'avis {{ event | code }} {{ message('channel.' ~ channel) }} du {{ at | time }} n'est pas confirmé.
remedy.unconfirmed-notice: Vérifiez qu'il est arrivé, et transmettez-le vous-même sinon. Il n'est jamais renvoyé.
anomaly.failed-notice: L'avis {{ event | code }} {{ message('channel.' ~ channel) }} a été refusé le {{ at | time }}. {{ problem }}
remedy.failed-notice: Vérifiez l'URL du canal. Les passages suivants réessaient, 5 fois en tout.
anomaly.spent-budget: "Un budget est épuisé ({{ decision | code }}){% if subjects %} pour {{ subjects | names }}{% endif %}."
remedy.spent-budget: Plus rien n'est tenté, il faut donc une personne. Corrigez la cause et poussez, ou relevez la limite.
anomaly.duplicate-state: Il y a plusieurs commentaires de statut, et l'état est donc en double.
remedy.duplicate-state: Lancez un balayage, qui les réunit dans le plus ancien et supprime les autres.
anomaly.edited-state: "L'état enregistré a été modifié à la main : sa somme de contrôle ne correspond plus."
remedy.edited-state: Lancez un balayage, qui annule la modification. Pour piloter PR Steward, utilisez les réglages et les commandes.
anomaly.corrupt-state: L'état enregistré est corrompu.
remedy.corrupt-state: Lancez un balayage, qui le reconstruit d'après GitHub. Un avis peut être répété.
anomaly.newer-state: L'état a été écrit par une version plus récente de PR Steward, et reste intact.
remedy.newer-state: Mettez PR Steward à jour, ou supprimez l'état pour repartir de zéro.
anomaly.unreadable: Elle n'a pas pu être examinée. {{ problem }}
remedy.unreadable: Réessayez. Si cela dure, lancez {{ 'pr-steward doctor' | code }}.

note.untrusted-run: >-
  L'état est gardé dans un artefact, et celui que déposerait l'exécution de cet événement ne se distinguerait pas de celui
  d'un fork. Rien n'a donc été écrit, et le prochain balayage agira.

diagnose.rerun.due: "Relance : à faire. {{ 'auto-rerun: off' | code }} ou {{ 'never-rerun' | code }} l'empêcherait."
diagnose.rerun.done: "Relance : lancée. {{ 'auto-rerun: off' | code }} ou {{ 'never-rerun' | code }} l'aurait empêchée."
diagnose.rerun.spent: >-
  Pas d'autre relance : il a eu la sienne sur ce commit. Une règle avec {{ 'max-per-head' | code }} en donne plus, tout comme
  {{ '/steward rerun' | code }}.
diagnose.rerun.off: "Pas de relance : {{ 'auto-rerun' | code }} est désactivé. Réglez-le sur {{ 'likely' | code }} ou {{ 'evidence' | code }}."
diagnose.rerun.unsafe: "Pas de relance : elle pourrait être risquée. Lister le job dans {{ 'flaky-checks' | code }} dit le contraire."
diagnose.rerun.never-rerun: "Pas de relance : retirez le job de {{ 'never-rerun' | code }} pour en permettre une."
diagnose.rerun.other-failure: "Pas de relance : l'exécution resterait rouge. {{ 'ignore-checks' | code }} écarte l'autre job."
diagnose.rerun.impossible: "Pas de relance : GitHub n'en offre pas ici. Une règle avec {{ 'act: comment(...)' | code }} peut solliciter une CI externe."
diagnose.rerun.unread: "Pas encore de relance : une lecture a échoué, et rien n'est fait au jugé. {{ 'pr-steward doctor' | code }} vérifie le jeton."
diagnose.rerun.useless: "Pas de relance : elle échouerait de même. {{ 'flaky-checks' | code }} le relancerait malgré tout."
diagnose.rerun.follows: Il est relancé avec ce job, et jamais seul.
diagnose.rerun.blamed: "Pas de relance : les preuves désignent la modification. {{ 'flaky-checks' | code }} le relancerait malgré tout."
diagnose.rerun.no-evidence: >-
  Pas de relance : rien ne montre une instabilité ou une panne. {{ 'flaky-checks' | code }} le relancerait malgré tout, et
  {{ 'log-signatures' | code }} peut classer son erreur comme une panne.
diagnose.rerun.only-likely: >-
  Pas de relance : sa réussite antérieure est le seul indice. {{ 'auto-rerun: likely' | code }} ou {{ 'flaky-checks' | code }} relance un tel job.
diagnose.rerun.rule: Vos {{ 'rules' | code }} décident de cette vérification.
diagnose.rerun.held: Le réglage ou l'état cité ci-dessus le retient.
