# The French messages, model-translated from ../en/messages.yml, which explains the format.

# Parts of many messages
disclosure: "🤖 Message automatique :"
list.and: "{{ first }} et {{ last }}"
list.more: "{{ count }} de plus"
evidence.links: "{% for url in evidence %}{{ ('exécution ' ~ loop.index) | link(url) }}{% if not loop.last %}, {% endif %}{% endfor %}"
tests.count: "{% if not complete %}Au moins {% endif %}{{ count }} {{ 'tests ont' if count > 1 else 'test a' }} échoué"
tests.new: Nouveaux
tests.base: En échec aussi sur {{ base | code }}
tests.flaky: Instables
reports.unread: >-
  {% if unread_reports | default(()) %}Impossible de lire {{ unread_reports | names }} comme rapport de tests.{% endif %}
optional: Cela ne bloque pas la fusion.
unavailable.log: Le journal n'a pas pu être lu.
unavailable.sample: Le journal n'a pas été lu, car l'exécution compte trop d'échecs.
unavailable.base: La comparaison avec la branche de base était indisponible.
unavailable.diff: Les fichiers modifiés n'ont pas pu être listés.
unavailable.history: Les exécutions précédentes n'ont pas pu être consultées.
unavailable.outage: Impossible de savoir s'il y a une panne ; la relance attend donc.
unavailable.safety: Impossible de savoir ce qu'une relance répéterait ; la relance attend donc.
unavailable.workflow: Le fichier du workflow n'a pas pu être lu.
unavailable.runs: L'issue de cette exécution n'a pas pu être consultée.
on.failed: "{{ subjects | names(links=links) }} {{ 'ont' if subjects | length > 1 else 'a' }} échoué"
on.missing: "{{ subjects | names }} {{ 'restent' if subjects | length > 1 else 'reste' }} sans résultat"
on.stale-pending: "{{ subjects | names(links=links) }} {{ 'sont' if subjects | length > 1 else 'est' }} toujours en attente"
on.conflict: La branche est en conflit
on.behind: La branche est en retard sur sa base
seen: "{{ message('on.' ~ (trigger | default('failed'))) }}"
comment.more: … et {{ count }} de plus.
comment.done: Historique
comment.unsent: >-
  L'avis {{ event | code }} {{ "n'a peut-être pas été" if unconfirmed else "n'a pas pu être" }} envoyé {{ message("channel." ~ channel) }}.
channel.slack: sur Slack
channel.discord: sur Discord
channel.teams: sur Teams
channel.webhook: au webhook
channel.comment: en commentaire
channel.status: dans le seul commentaire de suivi, faute de personne à mentionner
channel.terminal: dans ce terminal
what: >-
  {% if test %}{{ test | code }}{% if other_tests %} et {{ other_tests }} {{ "autres tests" if other_tests > 1 else "autre test" }}{% endif %}
  {% else %}{{ subjects | names(more | default(0), links | default({})) }}{% endif %}
log: "{% if test and subjects %}Journal : {{ subjects | names(more | default(0), links | default({})) }}.{% endif %}"
error: "{% if error %}{{ error | code }}{% endif %}"
not-yours: "{% if not on_branch | default(false) %}Ce n'est pas votre modification :{% endif %}"
tracked: >-
  {% if issue | default("") %}Le suivi est dans {{ 'ce ticket' | link(issue) }}.{% endif %}
ask-again: >-
  {{ "Un mainteneur peut commenter" if attempts | default(0) > 2 else "Commentez" }} {{ '/steward rerun' | code }} pour réessayer.

# Failed checks
check.failed: >-
  {% if on_branch | default(false) %}<b>Échec de {{ message('what') }}.</b>{% else %}{{ message('blame.' ~ why) }}{% endif +%}
  {{ message('error') }}
  {% for what in unavailable %}{{ message('unavailable.' ~ what) }} {% endfor +%}
  {{ message('reports.unread') }} {{ message('log') }}
check.unread: >-
  <b>Pas encore de verdict sur {{ subjects | names(links=links) }}.</b> {{ message('unavailable.' ~ why) }}
  {{ refusal if refusal is defined else 'PR Steward réessaiera.' }}
check.needs-person: >-
  <b>{{ subjects | names(links=links) }} attend une personne, pas un correctif :</b> {{ message('person.' ~ why) }}. {{ message('error') }}
check.rides-along: "L'échec de {{ subjects | names }} ne vient que de celui d'un autre job."
blame.matrix: <b>Échec de {{ message('what') }}, identique dans plusieurs jobs.</b>
blame.deterministic: <b>Échec de {{ message('what') }}, et une relance n'y fera rien.</b>
blame.changed-test: <b>Échec de {{ message('what') }}, dans un fichier de test que vous avez modifié.</b>
blame.new: <b>Échec de {{ message('what') }}, nouveau avec cette modification.</b>
blame.touched: <b>Échec de {{ message('what') }}, dans du code que vous avez modifié depuis sa réussite sur {{ commit | code }}.</b>
blame.covered: <b>Échec de {{ message('what') }}, et vous avez modifié {{ file | code }}.</b>
blame.green-base: <b>Échec de {{ message('what') }} ici, mais {{ 'réussite' | link(evidence[0]) }} sur {{ base | code }}.</b>
blame.new-host: <b>{{ message('what') }} n'a pas pu joindre {{ host | code }}, que vous ajoutez dans {{ file | code }}.</b>
blame.quick: "{{ message('blame.default') }}"
blame.default: <b>Échec de {{ message('what') }}{% if used %} à la relance{% endif %}.</b>
blame.incomplete: >-
  <b>Échec de {{ subjects | names(links=links) }}.</b> Aucun des échecs listés n'est nouveau, mais la liste est peut-être incomplète.
person.authorization: quelqu'un doit l'autoriser
person.agreement: un accord doit être signé
person.label: les étiquettes de la pull request doivent changer
person.account: le compte concerné demande une intervention, par exemple sur sa facturation ou son quota
person.secret: il lui faut un secret ou un droit que les exécutions de Dependabot ou d'un fork ne reçoivent pas
person.advisory: un nouvel avis de sécurité vise des dépendances que cette pull request ne modifie pas, et {{ base | code }} doit être mis à jour
person.title: le titre de la pull request doit changer
base.broken: >-
  <b>Ce n'est pas votre modification : {{ 'échec' | link(evidence[0]) }} de {{ message('what') }} sur {{ base | code }} aussi.</b>
  {% if will_hear | default(false) %}Vous saurez quand ce sera corrigé.{% endif %} {{ message('tracked') }}
base.fixed: <b>{{ base | code }} est réparée.</b> Cliquez sur <b>Update branch</b> pour une nouvelle exécution.
run.failed: >-
  <b>Le workflow {{ subjects | names(links=links) }} {% if started %}a échoué.</b>{% else %}n'a pas démarré.</b> Vérifiez son fichier.{% endif %}

# Reruns
why.listed: <b>Échec de {{ subjects | names(more | default(0), links | default({})) }}, qui {{ "figurent" if subjects | length > 1 else "figure" }} parmi les vérifications instables.</b>
why.infra: <b>{{ message('not-yours') }} une panne d'infrastructure a touché {{ message('what') }}.</b> {{ message('error') }} {{ message('tracked') }}
why.history: >-
  <b>{{ message('not-yours') }} {{ message('what') }}
  {{ ('sont instables' if other_tests else 'est instable') | link(evidence | first | default("")) }}.</b>
why.green-earlier: <b>Échec de {{ message('what') }}, peut-être instable.</b> Il avait réussi sur {{ commit | code }}.
why.minority: >-
  <b>Échec de {{ message('what') }}, peut-être instable.</b> L'essentiel de la matrice a réussi, et seule la documentation a changé.
why.gate: >-
  <b>{{ subjects | names(more | default(0), links | default({})) }} ne faisait qu'attendre d'autres vérifications,</b> qui ont réussi depuis.
why.command: <b>Une relance de {{ subjects | names(more | default(0), links | default({})) }} a été demandée.</b>
why.rule: <b>{{ message('seen') }}, ce qui correspond à la règle {{ rule }}.</b>
why.author: "{{ message('why.command') }}"
rerun.start: "{{ message('why.' ~ why) }} Relance en cours{% if not on_branch | default(false) %} ; vous n'avez rien à faire{% endif %}."
rerun.waiting: "{{ message('why.' ~ why) }} La relance aura lieu à la fin de {{ workflow | code }} ; vous n'avez rien à faire."
rerun.held: >-
  <b>{{ message('not-yours') }} une panne générale semble toucher {{ message('what') }}.</b> {{ message('error') }}
  {% if on_base %}{{ base | code }} a{% else %}D'autres pull requests ont{% endif +%}
  {{ 'la même erreur' | link(evidence | first | default("")) }}. La relance aura lieu à la fin de la panne, au plus tard le {{ until | time }}.
rerun.other-failure: "{{ message('why.' ~ why) }} Pas de relance tant que {{ others | names }} échoue dans la même exécution."
rerun.running: >-
  {% if why in ("", "command", "author") %}<b>Relance de {{ subjects | names(more) }} en cours.</b>
  {% elif why == "rule" %}<b>Relance de {{ subjects | names(more) }} en cours,</b> selon la règle {{ rule }}.
  {% else %}{{ message('rerun.start') }}{% endif %}
rerun.unconfirmed: >-
  <b>Une relance de {{ subjects | names(more) }} a été demandée, et n'apparaît pas encore.</b> Elle sera redemandée après 5 minutes.
rerun.cancelling: <b>Annulation de l'exécution de {{ subjects | names(more) }}.</b> Elle sera relancée une fois arrêtée.
rerun.resume: <b>Relance de {{ subjects | names(more) }},</b> dont l'exécution s'est arrêtée.
rerun.spent: >-
  {% if why == "flaky" %}<b>Échec de {{ message('what') }} à la relance,</b> après une {{ 'réussite' | link(evidence[0]) }} sur ce commit.
  {% elif why == "history" %}<b>{{ "Nouvel" if attempts > 2 else "Deuxième" }} échec de {{ message('what') }}.</b>
  {{ ('Ils sont connus pour être instables' if other_tests else 'Il est connu pour être instable') | link(evidence | first | default("")) }}.
  {% elif why == "gate" %}{{ message('why.gate') }}
  {% elif why == "infra" %}<b>{{ message('not-yours') }} une panne d'infrastructure a touché la relance de {{ message('what') }}.</b> {{ message('error') }}
  {% else %}<b>Échec de {{ message('what') }} à la relance,</b> dans des fichiers que cette modification ne touche pas. {{ message('error') }}{% endif +%}
  {% if not on_branch | default(false) %}{{ message('ask-again') }}{% endif +%} {{ message('log') }}
rerun.unsafe: >-
  {% if why != "author" %}{{ message('why.' ~ why) }} Pas de relance{% else %}Pas de relance de {{ subjects | names(links=links) }}{% endif %}, car
  {% if unsafe == "cancelled" %}son exécution a été annulée.
  {% else %}{% if job in subjects %}ce job{% else %}cela pourrait démarrer {{ job | code }}, qui{% endif +%}
  {% if unsafe == "setting" %}figure dans {{ 'never-rerun' | code }}.
  {% elif unsafe == "command" %}exécute {{ command | code }}.
  {% elif unsafe == "runner" %}dépend d'un runner démarré pour une seule exécution.
  {% elif unsafe == "environment" %}a un environnement.
  {% else %}semble, d'après son nom, déployer ou publier.{% endif %}{% endif +%}
  {% if unsafe == "runner" %}Utilisez "Re-run all jobs" sur la page de l'exécution.
  {% elif not on_branch | default(false) %}Si une seconde exécution est sans risque, un mainteneur peut commenter {{ '/steward rerun' | code }}.{% endif %}
rerun.overdue: >-
  <b>La relance de {{ subjects | names(more, links=links) }} {% if started %}n'est pas terminée{% else %}attend toujours un runner{% endif %}.</b>
  Elle a été demandée le {{ since | time }}. Un mainteneur peut l'annuler et relancer tous les jobs.
rerun.off: "{{ message('why.' ~ why) }} Les relances automatiques sont désactivées ici. {{ message('ask-again') if not on_branch | default(false) }}"
rerun.too-old: >-
  <b>{{ message('seen') }}, et GitHub ne relance pas une exécution de plus de 30 jours.</b>
  Poussez un commit, ou fermez et rouvrez la pull request.
rerun.unsupported: >-
  <b>{{ message('seen') }}, sans relance possible d'ici :</b>
  {% if lacks_access | default(false) %}ce jeton n'a pas le droit d'écriture. {{ message('ask-again') }}
  {% else %}{% if not app %}un statut de commit ne se relance pas
  {%- elif pending %}la vérification inachevée d'une autre application ne se relance pas
  {%- else %}seule l'application {{ app | code }} peut le faire{% endif %}.
  Si cette CI obéit à une commande, ajoutez une règle avec {{ 'act: comment(...)' | code }}.{% endif %}
rerun.refused: "<b>{{ message('seen') }}, et GitHub a refusé la relance :</b> {{ reason }}."
rerun.passed: >-
  <b>Réussi à la relance.</b> {{ message('what') }}
  {% if why == "history" %}{{ ('sont instables' if other_tests else 'est instable') | link(evidence | first | default("")) }}.
  {% elif why == "infra" %}avait subi une panne d'infrastructure.
  {% else %}avait {{ 'échoué' | link(url) }} sur ce commit.{% endif %}

# Rules
rule.act: "{% if body %}publie {{ body | code }}{% elif trigger == 'failed' %}fait une relance{% else %}annule et relance{% endif %}"
rule.comment: "<b>{{ message('seen') }},</b> donc la règle {{ rule }} {{ message('rule.act') }}."
rule.cancel: "{{ message('rule.comment') }}"
rule.waiting: <b>{{ message('seen') }}.</b> Si cela dure jusqu'au {{ until | time }}, la règle {{ rule }} {{ message('rule.act') }}.
rule.watching: >-
  {% if until %}{{ message('rule.waiting') }}{% else %}{{ message('seen') }}, et la règle {{ rule }} a épuisé ses essais.{% endif %}
rule.done: >-
  <b>{{ message('seen') }},</b> donc la règle {{ rule }} a {% if body %}publié {{ body | code }}{% else %}demandé une relance{% endif %}.
  En attente du résultat.
rule.unheeded: >-
  <b>{{ message('seen') }}, et rien n'a redémarré</b> dans les 2 heures après que la règle {{ rule }} a
  {% if body %}publié {{ body | code }}{% else %}demandé une relance{% endif %}. Cette CI ignore peut-être ce compte : lancez-la à la main.
rule.unconfirmed: >-
  <b>{{ message('seen') }},</b> donc la règle {{ rule }} a envoyé {{ body | code }}. Cela n'apparaît pas encore, et sera renvoyé après 5 minutes.
rule.unverified: >-
  <b>{{ message('seen') }}.</b> Quelqu'un a déjà publié {{ body | code }}, et la règle {{ rule }} attend de savoir s'il en a
  le droit. {{ reason }}
rule.spent: <b>{{ message('seen') }}, et la règle {{ rule }} n'a pas suffi.</b> Il faut une personne ; la règle réessaiera après un push.

# Checks that have not ended
checks.awaiting-person: <b>Un mainteneur doit approuver {{ subjects | names }}.</b> Examinez d'abord la modification.
checks.missing: >-
  <b>{{ subjects | names }} est requis, et reste sans résultat</b> depuis le push du {{ pushed_at | time }}.
  {% if why %}{{ message('absent.' ~ why) }}{% endif %}
checks.expected: "En attente du démarrage de {{ subjects | names }}, qui est requis. {% if why %}{{ message('absent.' ~ why) }}{% endif %}"
checks.running: En attente de {{ subjects | names }}.
checks.unfinished: La CI tourne sur {{ commit | code }}.
checks.due: >-
  {% if why == "previous" %}En attente de {{ subjects | names }}, que le commit précédent avait,
  {% elif why == "unread" %}Les vérifications du commit précédent n'ont pas pu être lues. En attente des autres
  {% else %}Seules des vérifications instantanées ont répondu. En attente des autres{% endif +%}
  jusqu'au {{ until | time }}. {% if why == "base-changed" %}{{ message('absent.' ~ why) }}{% endif %}
checks.cancelled: "Annulé, donc sans résultat : {{ subjects | names }}."
checks.none: En attente du démarrage de la CI sur ce commit. {% if why %}{{ message('absent.' ~ why) }}{% endif %}
checks.required-unknown: Les vérifications reçues ont réussi, mais on ignore lesquelles sont requises. {{ reason }}
checks.passed: >-
  {% if queued | default(false) %}Les vérifications de la branche elle-même{% else %}Toutes les vérifications{% endif %} ont réussi.
checks.skipped: "Sauté, ce qui vaut réussite : {{ subjects | names }}."
absent.conflict: GitHub ne lance aucun workflow de pull request tant que la branche est en conflit.
absent.approval: Le workflow {{ detail | code }} attend l'approbation d'un mainteneur.
absent.queued: Le workflow {{ detail | code }} est toujours en file d'attente.
absent.failed-to-start: Le workflow {{ detail | code }} n'a pas pu démarrer.
absent.workflow-token: >-
  Le push a été fait avec le jeton d'un workflow, qui ne lance aucune CI de lui-même.
  {% if detail %}Approuvez l'exécution en attente, ou poussez{% else %}Poussez{% endif %} avec un autre jeton.
absent.paths: Le filtre de chemins de {{ detail | code }} exclut tous les fichiers que cette pull request modifie.
absent.branches: Le filtre de branches de {{ detail | code }} exclut cette branche de base.
absent.base-changed: >-
  La base est devenue {{ detail | code }}, ce qui ne lance aucune CI. Poussez un commit, ou fermez puis rouvrez la pull request.
absent.renamed: "{{ detail | code }} a bien répondu. Si le job a été renommé, mettez à jour les vérifications requises."

# Reviews and merging
merge.conflict: <b>Cette branche est en conflit avec {{ base | code }}.</b> Résolvez le conflit et poussez.
merge.behind: <b>Cette branche est en retard sur {{ base | code }}.</b> Cliquez sur <b>Update branch</b> pour pouvoir la fusionner.
merge.blocked: >-
  {% if reviewers %}En attente d'une revue de {{ reviewers | names }}.
  {% elif changes_from %}<b>Modifications demandées par {{ changes_from | names }}.</b>
  {% elif by == "changes-requested" %}Une revue demande des modifications.
  {% else %}En attente d'une revue{% if not is_asked %}, que personne n'a encore été invité à faire{% endif %}.{% endif %}
merge.held: >-
  En suspens tant qu'elle porte {{ 'les étiquettes' if subjects | length > 1 else "l'étiquette" }} {{ subjects | names }}.
merge.stacked: >-
  {% if parent %}Empilée sur {{ ('#' ~ parent) | link(url) }}, qui doit être fusionnée d'abord.
  {% else %}Impossible de savoir si {{ base | code }} est la branche d'une autre pull request ouverte.{% endif %}
merge.unresolved: >-
  {% if count %}{{ (count ~ (' fil ouvert' if count == 1 else ' fils ouverts')) | link(url) }} avec {{ subjects | names }}.
  {% else %}Les fils de revue n'ont pas pu être lus.{% endif %}
merge.unknown: >-
  {% if computing | default(false) %}GitHub calcule encore si elle peut être fusionnée.
  {% else %}GitHub ne confirme pas qu'elle peut être fusionnée, sans dire pourquoi. L'encadré de fusion le dira.{% endif %}
merge.queued: En attente dans la file de fusion.
merge.queue-failed: "{{ message('queue.' ~ why) }} {{ message('tracked') }} {{ message('reports.unread') }} {{ message('log') }}"
merge.dequeued: "Retirée de la file de fusion le {{ at | time }}{% if reason %} : {{ reason }}{% endif %}."
merge.long-blocked: >-
  {% if by == "draft" %}<b>C'est encore un brouillon.</b> Marquez-la prête pour la revue quand elle le sera.
  {% elif by %}<b>Des fils de revue ouverts bloquent peut-être la fusion.</b> Résolvez-les.
  {% elif turn != "reviewer" %}Elle ne peut pas être fusionnée, et n'a pas changé depuis le {{ since | time }}.
  {% elif reviewers %}<b>En attente d'une revue de {{ reviewers | names }}</b> depuis le {{ since | time }}.
  {% elif is_asked %}<b>En attente d'une revue</b> depuis le {{ since | time }}.
  {% else %}<b>Il faut une revue, et personne n'a été sollicité.</b> Demandez-en une.{% endif %}
review.unread: "Une partie des revues ou des vérifications requises n'a pas pu être lue. {{ reason }}"
review.stuck: <b>La revue de {{ subjects | names }} semble bloquée</b> depuis le {{ since | time }}. Redémarrez-la, ou continuez sans elle.
review.approved: >-
  <b>{{ subjects | names }} a approuvé{% if commit %}</b> {{ commit | code }}, et seule la base y a été fusionnée depuis.
  {% else %}.</b>{% endif %}
queue.infra: >-
  <b>Une panne d'infrastructure l'a sortie de la file de fusion</b> ({{ message('what') }}). {{ message('error') }}
  {{ message('queue.again') }}
queue.flaky: >-
  <b>Un {{ "test" if test else "job" }} instable l'a sortie de la file de fusion</b> ({{ message('what') }}). {{ message('queue.again') }}
queue.base: "{{ message('queue.failed') }} Il échoue aussi sur {{ base | code }} : remettez-la dans la file une fois cela corrigé."
queue.clash: >-
  {{ message('queue.failed') }} Il avait réussi sur la branche seule : fusionnez-y {{ base | code }} et cherchez l'incompatibilité.
queue.queue-only: "{{ message('queue.failed') }} Il ne tourne que dans la file. Corrigez-le, puis remettez-la dans la file."
queue.person: "{{ message('queue.failed') }} Il faut une personne, pas un correctif."
queue.unknown: "{{ message('queue.failed') }} Lisez le journal avant de la remettre dans la file."
queue.again: "{% if requeue %}Vous pouvez l'y remettre.{% endif %}"
queue.failed: <b>Échec de {{ message('what') }} dans la file de fusion.</b> {{ message('error') }}
watch.silent: <b>Rien ne s'est passé depuis le {{ since | time }}.</b> {{ message('turn.' ~ turn) }}
turn.author: C'est à l'auteur d'agir.
turn.maintainer: C'est à un mainteneur d'agir.
turn.reviewer: C'est à un relecteur d'agir.
turn.ci: C'est à la CI de répondre.
turn.parent: Elle attend la pull request sur laquelle elle est empilée.
turn.merger: Il ne reste qu'à fusionner.

# What was done, and what was held back
wish: "{{ message('wish.' ~ action) }}"
wish.comment: Pas de publication de {{ body | code }}
wish.rerun: Pas de relance de {{ subjects | names }}
wish.rerequest: "{{ message('wish.rerun') }}"
wish.cancel: "{{ message('wish.rerun') }}"
hold.cap-head: "{{ message('wish') }} : ce commit a atteint {{ 'max-actions-per-head' | code }}."
hold.cap-hour: "{{ message('wish') }} pour l'instant : cette heure a atteint {{ 'max-actions-per-hour' | code }}."
hold.cap-run: "{{ message('wish') }} pour l'instant : cette exécution a atteint {{ 'max-actions-per-run' | code }}."
hold.locked: "{{ message('wish') }} : la conversation est verrouillée, et aucun commentaire n'est permis."
hold.no-comments: "{{ message('wish') }} : {{ message('no-comments') }}."
hold.error: "{{ message('wish') }} pour l'instant, à cause de l'erreur."
hold.closing: La conversation est verrouillée et rien ne peut y être noté. Aucune carte n'est déplacée, aucun avis envoyé.
hold.race: "{{ message('wish') }} pour l'instant : une autre exécution de PR Steward travaille ici."
did: >-
  {{ at | time }} : {{ message("did." ~ effect.kind) }}
  {%- if rule %}, selon la règle {{ rule }}{% elif why in ("command", "author") %}, sur demande{% endif %}
  {%- if unconfirmed %} (sans confirmation){% endif %}.
did.finish-card: Passage de {{ effect.card | code }} à l'état terminé
did.card-comment: Commentaire sur {{ effect.card | code }}
did.rerun: Relance de {{ subjects | names(more, links) }}
did.rerequest: Nouvelle demande de {{ subjects | names(more) }}
did.cancel: Annulation de l'exécution de {{ subjects | names(more) }}
did.comment: Publication de {{ effect.body | code }}{% if subjects %} pour {{ subjects | names(more) }}{% endif %}
no-comments: "{{ 'comments' | code }} vaut false, ou ce suivi n'a pas reçu {{ '--yes' | code }}"

# Errors and skips
error.round: >-
  <b>PR Steward a rencontré une erreur</b> le {{ at | time }}{% if not retry_at %} (essai {{ count }} sur {{ limit }}){% endif %}.
  {{ problem }} {% if retry_at %}Il réessaiera de lui-même, à partir du {{ retry_at | time }}.{% endif %}
error.stuck: >-
  <b>PR Steward s'est arrêté après {{ count }} erreurs d'affilée.</b> {{ problem }}
  Une fois cela corrigé, poussez ou commentez {{ '/steward watch' | code }}.
skip.closed: "Ignorée : la pull request est {{ 'fusionnée' if state == 'merged' else 'fermée' }}."
skip.fork: "Ignorée : elle vient d'un fork, et {{ 'forks' | code }} vaut {{ 'skip' | code }}."
skip.other-author: >-
  Ignorée : elle est de {{ author | code }} et le jeton est celui de {{ viewer | code }}.
  Réglez {{ 'any-author: true' | code }} pour agir sur les pull requests des autres.
skip.not-requested: "Ignorée : seules les pull requests demandées sont suivies. Ajoutez le label {{ label | code }}."
skip.draft: Ignorée tant que c'est un brouillon. Ajoutez le label {{ label | code }} pour la suivre quand même.
skip.wip-title: Ignorée tant que son titre la dit en cours. Ajoutez le label {{ label | code }} pour la suivre quand même.
skip.diff-too-large: >-
  Ignorée : elle modifie {{ lines }} lignes et la limite est de {{ limit }}.
  Ajoutez le label {{ label | code }} pour la suivre quand même.
skip.idle: "Ignorée : inactive depuis le {{ since | time }}, soit plus que {{ 'lookback' | code }}."
skip.stopped: "{{ by | code }} a arrêté PR Steward ici. {{ '/steward watch' | code }} reprend le suivi."
skip.unverified-stop: "Laissée telle quelle : quelqu'un a donné une commande, et on ignore s'il en a le droit. {{ reason }}"

# After the end
pull.merged: Fusionnée dans {{ base | code }}.
pull.closed: Fermée sans fusion.
card.name: "{{ subjects[0] | code | link(url) }}"
card.error: <b>{{ subjects | names }} n'a pas pu être mis à jour.</b> {{ problem }}
card.move: Passer {{ message('card.name') }} de {{ state | code }} à l'état terminé.
card.comment: Indiquer sur {{ message('card.name') }} que la pull request a été fermée.
card.pending: >-
  {% if needs_commit %}{{ subjects | names }} est en attente : la branche par défaut ne montre pas encore son fichier modifié.
  Si aucune étape du job ne le commite, modifiez-le à la main.{% else %}Le travail est commité jusqu'à {{ head | code }}.
  Reste à faire : {{ subjects | names }}, puis l'avis.{% endif %}
card.waiting: En attente que {{ message('card.name') }} reflète le changement.
card.done: "{{ message('card.name') }} est à l'état {{ state | code }}."
card.commented: "{{ message('card.name') }} reste à l'état {{ state | code }}, avec un commentaire qui l'explique."
card.not-found: "{{ subjects | names }} n'existe pas, ou le jeton ne peut pas le voir."
card.kept: "{{ message('card.name') }} est toujours à l'état {{ state | code }} : {{ message('kept.' ~ why) }}"
card.remark: "La {{ ('pull request ' ~ number) | link(pull_url) }} ({{ title }}) a été fermée sans fusion : ceci n'est pas terminé."
kept.unmerged: rien n'a été fusionné.
kept.mentioned: cette pull request ne fait que la mentionner.
kept.stacked: >-
  le changement est allé dans une branche pas encore fusionnée, et n'a pas atteint la branche par défaut. Nommez la carte
  dans la pull request de cette branche.
kept.stranded: >-
  le changement est allé dans une branche dont la pull request était déjà terminée, et n'a donc jamais atteint la branche
  par défaut. Ouvrez une nouvelle pull request.
kept.partial: cette pull request n'en est qu'une partie.
kept.shared: une autre pull request ouverte la concerne aussi.
kept.no-keyword: GitHub ne ferme un ticket que sur un mot-clé de fermeture dans la description. {{ message('kept.remedy') }}
kept.other-base: GitHub ne ferme les tickets que lors d'une fusion dans la branche par défaut. {{ message('kept.remedy') }}
kept.auto-close-off: la fermeture automatique des tickets semble désactivée dans ce dépôt. {{ message('kept.remedy') }}
kept.remedy: Fermez-le à la main, ou activez {{ 'close-issues' | code }}.

# Notices
notice.for: "Pour {{ people | names }} :"
notice.ready: >-
  {% if in_doubt %}<b>Les vérifications ont réussi, et elle semble prête à fusionner.</b>{% else %}<b>Prête à fusionner.</b>{% endif %}
notice.merged: <b>Fusionnée.</b>
notice.closed: <b>Fermée sans fusion.</b>
notice.tried: "Déjà tenté :"
notice.ends: Ce suivi est terminé. Lancez {{ ('pr-steward watch ' ~ pull.number) | code }} pour le reprendre.
notice.branch: La branche {{ pull.head_branch | code }} existe toujours ; supprimez-la si le travail est abandonné.
notice.ci: >-
  CI : {% if ci.passed + ci.failed + ci.pending %}{{ ci.passed }} en succès, {{ ci.failed }} en échec, {{ ci.pending }} en attente
  {% else %}aucune vérification{% endif %}
notice.card: "Carte : {{ card | link(url) }}"
notice.commits: "Derniers commits :"

# Answers to commands
reply.watch: Cette pull request est suivie. {{ '/steward stop' | code }} y met fin.
reply.stop: Suivi arrêté. Plus rien ne se passe ici jusqu'à {{ '/steward watch' | code }}.
reply.rerun: >-
  {% if subjects %}Relance de {{ subjects | names }}.
  {% elif has_reasons %}Aucune relance.{% else %}Il n'y a aucun job en échec à relancer.{% endif %}
reply.help: >-
  {% if unknown %}{{ ('/steward ' ~ unknown) | code }} n'est pas une commande.{% endif +%} Commencez une ligne par l'une de celles-ci :
refusal.writers-only: "{{ ('/steward ' ~ verb) | code }} demande le droit d'écriture."
refusal.stopped-by-writer: Un mainteneur a arrêté le suivi ; seule une personne ayant le droit d'écriture peut le reprendre.
refusal.stopped: Le suivi est arrêté. Commentez d'abord {{ '/steward watch' | code }}.
refusal.fixes-off: Les corrections sont désactivées dans ce dépôt. Le réglage {{ 'fix' | code }} les active.
refusal.no-text: Dites quoi changer, par exemple {{ '/steward fix renommer totl en total' | code }}.
refusal.strangers: Seuls l'auteur et les personnes ayant le droit d'écriture peuvent utiliser {{ '/steward' | code }} ici.
refusal.once-per-commit: Vous avez déjà eu votre relance sur ce commit. Poussez un commit, ou demandez-en une autre à un mainteneur.
help.status: "{{ '/steward status' | code }} : ce qu'attend cette pull request"
help.rerun: "{{ '/steward rerun' | code }} : relancer les jobs en échec (l'auteur le peut, une fois par commit)"
help.watch: "{{ '/steward watch' | code }} : savoir quand elle est prête ou a besoin de quelqu'un"
help.stop: "{{ '/steward stop' | code }} : la laisser tranquille"
help.fix: "{{ '/steward fix TEXTE' | code }} : demander un changement (mainteneurs)"
help.ship-oversized: "{{ '/steward ship-oversized' | code }} : lever la limite de taille (mainteneurs)"
