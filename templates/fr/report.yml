# What only the terminal and the job summary show.

tone.problem: ❌
tone.action: 🔁
tone.waiting: ⏳
tone.good: ✅
tone.note: ➖

handoff.offer: "Placé dans la sortie {{ 'handoff' | code }} : {{ reason }}."

outcome.planned: "Prévu :"
outcome.unknown: "Sans confirmation :"
outcome.failed: "Échec :"
outcome.impossible: "Refusé :"
outcome.dropped: "Devenu inutile :"

note.none-open: Aucune pull request ouverte.
note.quiet: "{{ quiet }} {% if listed %}autres {% endif %}pull requests n'ont besoin de rien."
note.dry-run: "Simulation : rien n'a été écrit."
note.no-pull-request: Cet événement ne concerne aucune pull request ouverte.
note.low-quota: Il reste moins d'un tiers du quota de l'API. Cette bonne nouvelle attend donc un autre événement ou le prochain balayage.
note.own-run: Cet événement concerne l'exécution de PR Steward lui-même.
note.read-only: >-
  Le jeton de cet événement est en lecture seule, comme pour les forks et Dependabot : rien n'a été écrit.
  Les déclencheurs {{ 'workflow_run' | code }} et {{ 'schedule' | code }} peuvent écrire.
note.burst: "{{ burst }} nouveaux événements sont arrivés d'un coup. Seule la situation finale a été traitée."

notice.send: >-
  {% if channel == "comment" %}{{ "Mention de" if done else "Mentionner" }} {{ people | names }}
  {%- else %}{{ "Envoi de" if done else "Envoyer" }} l'avis {{ event | code }} {{ message('channel.' ~ channel) }}{% endif %}
  {%- if reason %} ({{ reason | code }}){% endif %}.
notice.minimize: "{{ 'Masquage d’un' if done else 'Masquer un' }} avis périmé."

command.reply: "{{ 'Réponse' if done else 'Répondre' }} à {{ ('/steward ' ~ verb) | code }}."

watch.terminal-only: "Aucun canal n'est réglé : les nouvelles n'arrivent que dans ce terminal."
watch.consent: >-
  Ce suivi peut publier au nom de {{ login }} :
  {% if bodies %}{{ bodies | names }} pour les règles du dépôt, {% endif %}{% if fixes %}des corrections et des réponses aux revues, {% endif +%}
  des réponses aux commandes, et son état. Autoriser ?
watch.opening: >-
  Suivi de {{ pull }} au nom de {{ login or "ce jeton" }}, toutes les {{ interval }}. Il va
  {% if reruns %}relancer les checks instables, {% endif %}{% if rules %}appliquer {{ rules }} règle{{ "s" if rules > 1 else "" }}, {% endif %}{% if fixes %}committer des corrections, {% endif %}signaler les changements{% if channels %} dans {{ channels | join(", ") }}{% endif +%}
  et clore la carte.
watch.dry-run: >-
  Suivi de {{ pull }} au nom de {{ login or "ce jeton" }}, toutes les {{ interval }}. Un essai à blanc n'écrit rien.
watch.behind: >-
  La correction a été committée sur GitHub : votre branche locale {{ branch | code }} est en retard. Lancez {{ 'git pull' | code }}.
watch.checked: Vérifié le {{ at | time }}. Ctrl-C arrête le suivi.
watch.ends: >-
  Ce suivi est terminé, et ne verra ni approbation ni fusion. Lancez {{ ('pr-steward watch ' ~ number) | code }} pour le reprendre.
watch.no-consent: Rien n'est publié en votre nom. {{ '--yes' | code }} l'autorise.

summary.would-post: "Il aurait commenté :"
summary.footer: PR Steward {{ version }}{% if event %}, sur {{ event | code }}{% endif %}. {{ requests }} requêtes.
summary.checked: "Vérifié : {% for each in checked %}{{ message('checked.' ~ each) }}{{ '.' if loop.last else ' ;' }} {% endfor %}"

checked.log: le journal
checked.base-green: le job réussit sur la base
checked.base-same: la base a le même échec
checked.base-other: la base échoue autrement
checked.base-unread: un journal de la base n'a pas pu être lu
checked.base-none: la base n'a pas de résultat pour ce job
checked.flaked: il a déjà réussi à la relance
checked.never-flaked: il n'est pas connu pour être instable
checked.diff-named: la modification touche un fichier que l'échec nomme
checked.diff-subject: la modification touche le code testé
checked.diff-touched: les derniers commits touchent ce qui échoue
checked.diff-unrelated: la modification ne touche aucun fichier que l'échec nomme
checked.diff-unclear: l'échec ne nomme aucun fichier du dépôt
checked.green-earlier: le job a réussi sur un commit précédent
checked.never-green: le job n'a réussi sur aucun commit précédent

note.lacks.workflow_run: >-
  {{ path }} n'a pas de déclencheur {{ 'workflow_run' | code }} : PR Steward ne voit pas la fin de la CI de GitHub Actions. Les relances
  et les verdicts attendent un autre événement. Ajoutez-le, ou lancez {{ 'pr-steward init' | code }}.
note.lacks.schedule: >-
  {{ path }} n'a pas de déclencheur {{ 'schedule' | code }}. Sans autre workflow de balayage, rien ne trouve les conflits, les vérifications manquantes ni les tests
  instables, et aucun délai n'est tenu. Ajoutez-le, ou lancez {{ 'pr-steward init' | code }}.
watch.no-language: >-
  docs/agents/tracker.md demande {{ language | code }}, et PR Steward n'a que l'anglais et le français. Il écrit en anglais.

rerun.superseded: "{{ message('why.' ~ why) }} Pas de relance, car elle pourrait annuler l'exécution plus récente du workflow."
issue.close: "{{ 'Ticket fermé' if done else 'Fermer le ticket' }}."
issue.reopen: "{{ 'Ticket rouvert' if done else 'Rouvrir le ticket' }}."
issue.opened: "{{ 'Ouvrirait' if dry_run else 'A ouvert' }} {{ 'un ticket' | link(issue) }}."
issue.edited: "{{ 'Modifierait' if dry_run else 'A modifié' }} {{ 'le ticket' | link(issue) }}."
note.no-issues: "Aucun ticket n'est ouvert ni modifié. {{ reason }} Les relances continuent."
note.green-branch: L'exécution a réussi, et sa branche n'a pas de ticket ouvert.
