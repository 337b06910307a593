# The French messages, model-translated from ../en/messages.yml, which explains the format.

disclosure: 🤖 Message automatique de PR Steward.
list.and: "{{ first }} et {{ last }}"
list.more: "{{ count }} de plus"

tone.problem: ❌
tone.action: 🔁
tone.waiting: ⏳
tone.good: ✅
tone.note: ➖

error.round: >-
  PR Steward a rencontré une erreur (phase {{ phase }}, le {{ at | time }}{% if not retry_at %}, essai {{ count }} sur {{ limit }}{% endif %}).
  {{ problem }} {% if retry_at %}Il réessaiera de lui-même, à partir du {{ retry_at | time }}.{% endif %}
error.stuck: >-
  PR Steward s'est arrêté après {{ count }} passages en échec d'affilée (phase {{ phase }}, {{ at | time }}). {{ problem }}
  Il réessaie au prochain push, ou sur {{ '/steward watch' | code }}.

skip.closed: "Ignorée : la pull request est {{ 'fusionnée' if state == 'merged' else 'fermée' }}."
skip.fork: "Ignorée : elle vient d'un fork. Réglez {{ 'forks: watch' | code }} pour inclure les forks."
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
skip.stopped: Suivi arrêté par {{ by | code }}. {{ '/steward watch' | code }} le reprend.
skip.unverified-stop: "Laissée telle quelle : quelqu'un a donné une commande, et on ignore s'il en a le droit. {{ reason }}"

merge.conflict: Cette branche est en conflit avec {{ base | code }}. Résolvez le conflit et poussez.
merge.behind: Cette branche doit être mise à jour avec {{ base | code }} avant la fusion.
merge.blocked: >-
  {% if reviewers %}En attente d'une revue de {{ reviewers | names }}.
  {% elif by == "changes-requested" %}Une revue demande des modifications.{% else %}En attente d'une revue.{% endif %}
merge.held: >-
  En suspens tant qu'elle porte {{ 'les étiquettes' if subjects | length > 1 else "l'étiquette" }} {{ subjects | names }}.
merge.stacked: >-
  {% if parent %}Empilée sur {{ ('#' ~ parent) | link(url) }}, qui doit être fusionnée d'abord.
  {% else %}Impossible de savoir si {{ base | code }} est la branche d'une autre pull request ouverte.{% endif %}
merge.unresolved: >-
  {% if count %}{{ ('Un fil' if count == 1 else count ~ ' fils') | link(url) }} avec {{ subjects | names }}
  {{ "n'est pas résolu" if count == 1 else "ne sont pas résolus" }}.{% else %}Les fils de revue n'ont pas pu être lus.{% endif %}
merge.unknown: >-
  GitHub ne confirme pas qu'elle peut être fusionnée, sans dire pourquoi. Il se peut que seul le jeton de PR Steward ne le
  puisse pas ; l'encadré de fusion le dira.
merge.queued: En attente dans la file de fusion.
merge.queue-failed: >-
  {{ subjects | names(links=links) }} a échoué dans la file de fusion. {{ message('queue.' ~ why) }} {{ message('reports.unread') }}
queue.infra: "La panne vient de l'infrastructure : la remettre dans la file devrait suffire."
queue.flaky: "Cet échec est connu pour être instable : la remettre dans la file devrait suffire."
queue.base: Le même échec survient sur {{ base | code }}, qu'il faut corriger d'abord.
queue.clash: >-
  Il avait réussi sur la branche seule : la modification se heurte sans doute à {{ base | code }} ou à ce qui la précède.
queue.queue-only: >-
  Il n'a pas tourné sur la branche seule : la cause peut être la modification elle-même, ou ce qui la précède.
queue.person: Ni un retour dans la file ni une modification du code n'y changeront rien.
queue.unknown: Rien n'indique si un retour dans la file suffira.
merge.dequeued: "Retirée de la file de fusion le {{ at | time }}{% if reason %} : {{ reason }}{% endif %}."
merge.long-blocked: >-
  {% if turn == "reviewer" and not by %}Elle attend{% else %}La fusion est bloquée{% endif %} depuis le {{ since | time }}.
  {% if by == "draft" %}C'est encore un brouillon.
  {% elif by %}Des fils de revue ne sont pas résolus, ce que la branche de base peut exiger.{% endif %}
review.stuck: La revue de {{ subjects | names }} est en cours depuis le {{ since | time }}.
review.approved: >-
  {{ subjects | names }} a approuvé
  {% if commit %}{{ commit | code }}, et seule la base y a été fusionnée depuis.{% else %}le dernier commit.{% endif %}
watch.silent: Rien ne s'est passé depuis le {{ since | time }}. {{ message('turn.' ~ turn) }}
turn.author: C'est à l'auteur d'agir.
turn.maintainer: C'est à un mainteneur d'agir.
turn.reviewer: C'est à un relecteur d'agir.
turn.ci: C'est à la CI de répondre.
turn.parent: Elle attend la pull request sur laquelle elle est empilée.
turn.merger: Il ne reste qu'à fusionner.

finding: >-
  {{ {"unknown": "Non classé", "infra": "Infrastructure", "real": "Erreur réelle"}[category] }}
  {% if category != "unknown" %}({{ kind }}) {% endif %}: {{ cause | code }}
evidence.links: "{% for url in evidence %}{{ ('exécution ' ~ loop.index) | link(url) }}{% if not loop.last %}, {% endif %}{% endfor %}"
check.failed: >-
  {{ message('seen') }} {{ message('blame.' ~ why) }}.
  {% if used %}{{ used }} relance sur {{ limit }} utilisée sur ce commit.{% endif +%}
  {% for what in unavailable %}{{ message('unavailable.' ~ what) }} {% endfor +%}
  {{ message('reports.unread') }}
check.unread: >-
  Rien n'est encore décidé pour {{ subjects | names(links=links) }}. {{ message('unavailable.' ~ why) }}
  {{ refusal if refusal is defined else 'Le prochain passage réessaiera.' }}
blame.matrix: pour une même cause dans plusieurs jobs, ce qui désigne cette modification
blame.deterministic: sur une erreur qu'une relance ne corrige pas, ce qui désigne cette modification
blame.changed-test: dans un fichier de test que cette pull request modifie
blame.new: avec de nouveaux échecs à côté de ceux déjà connus, ce qui désigne cette modification
blame.touched: dans du code modifié depuis sa réussite sur {{ commit | code }}
blame.covered: dans du code que cette pull request modifie ({{ file | code }})
blame.green-base: mais {{ 'réussit' | link(evidence[0]) }} sur {{ base | code }}, ce qui désigne cette modification
blame.new-host: à joindre {{ host | code }}, que cette pull request ajoute dans {{ file | code }}
blame.quick: moins de 5 minutes après le push. Rien n'en montre la raison ; cette modification n'est donc pas présumée en cause
blame.default: et rien n'en montre la raison ; cette modification n'est donc pas présumée en cause
blame.incomplete: sans nouvel échec parmi ceux qui sont listés, mais la liste est peut-être incomplète
tests.count: >-
  {% if not tests.complete %}Au moins {% endif %}{{ tests.count }} {{ "tests ont" if tests.count > 1 else "test a" }} échoué.
tests.new: "{{ count }} {{ 'sont nouveaux' if count > 1 else 'est nouveau' }} :"
tests.more: "{{ count }} de plus"
tests.base: "{{ count }} {{ 'échouent' if count > 1 else 'échoue' }} aussi sur {{ base }}"
tests.flaky: "{{ count }} {{ 'sont instables' if count > 1 else 'est instable' }}"
tests.evidence: "Preuves : {{ message('evidence.links') }}."
tests.line: >-
  {{ message('tests.count') }}
  {% for name in ("new", "base", "flaky") if tests[name].count %}
  {% if tests[name].count < tests.count or name != "new" %}{{ message('tests.' ~ name, count=tests[name].count) }}{% if name != "new" %} :{% endif %}{% endif +%}
  {{ tests[name].tests | map(attribute="id") | select | list | names(tests[name].count - tests[name].tests | selectattr("id") | list | length) }}
  {%- if tests[name].evidence %} ({{ message('evidence.links', evidence=tests[name].evidence) }}){% endif %}.
  {% endfor %}
reports.unread: >-
  {% if unread_reports | default(()) %}Impossible de lire {{ unread_reports | names }} comme rapport de tests.{% endif %}
optional: Cela ne bloque pas la fusion.
check.needs-person: >-
  {{ message('seen') }} : {{ message('person.' ~ why) }}.
  {% if why != "advisory" %}Ni une relance ni une modification du code n'y changeront rien.{% endif %}
person.authorization: quelqu'un doit l'autoriser
person.agreement: un accord doit être signé
person.label: les étiquettes de la pull request doivent être modifiées
person.account: le compte concerné demande une intervention, par exemple sur sa facturation ou son quota
person.secret: il lui faut un secret ou un droit que les exécutions de Dependabot ou d'un fork ne reçoivent pas
person.advisory: un nouvel avis de sécurité vise des dépendances que cette pull request ne modifie pas, et {{ base | code }} doit être mis à jour
unavailable.log: Le journal n'a pas pu être lu.
unavailable.sample: Le journal n'a pas été lu, car l'exécution compte trop d'échecs.
unavailable.base: La comparaison avec la branche de base était indisponible.
unavailable.diff: Les fichiers modifiés n'ont pas pu être listés.
unavailable.history: Les exécutions précédentes n'ont pas pu être consultées.
unavailable.outage: Impossible de savoir s'il y a une panne ; la relance attend donc.
unavailable.safety: Impossible de savoir ce qu'une relance répéterait ; la relance attend donc.
unavailable.workflow: Le fichier du workflow n'a pas pu être lu.
unavailable.runs: L'issue de cette exécution n'a pas pu être consultée.
review.unread: "Une partie des revues ou des vérifications requises n'a pas pu être lue. {{ reason }}"
base.broken: >-
  {{ message('seen') }}, mais {{ 'le même échec' | link(evidence[0]) }} survient sur {{ base | code }} : cette modification
  n'est pas en cause. Une relance n'y ferait rien ; c'est {{ base | code }} qu'il faut corriger.
base.fixed: >-
  {{ message('seen') }} parce que {{ base | code }} {{ 'était cassée' | link(evidence[0]) }}, et elle est de nouveau au vert.
  Mettez cette branche à jour ; une relance testerait l'ancienne fusion.
check.rides-along: "L'échec de {{ subjects | names }} ne vient que de celui d'un autre job."
run.failed: >-
  Le workflow {{ subjects | names(links=links) }} a échoué{% if started %}.{% else %} avant tout job. Vérifiez son fichier.{% endif %}
checks.awaiting-person: Un mainteneur doit approuver ou traiter {{ subjects | names }}.
checks.missing: >-
  Requis, mais sans résultat depuis le push du {{ pushed_at | time }} : {{ subjects | names }}.
  {% if why %}{{ message('absent.' ~ why) }}{% endif %}
checks.expected: "Requis, et encore sans résultat : {{ subjects | names }}. {% if why %}{{ message('absent.' ~ why) }}{% endif %}"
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
checks.running: En attente de {{ subjects | names }}.
checks.unfinished: En attente de la fin des vérifications.
checks.due: >-
  {% if why == "previous" %}En attente de {{ subjects | names }}, que le commit précédent avait,
  {% elif why == "unread" %}Les vérifications du commit précédent n'ont pas pu être lues. En attente des autres
  {% else %}Seules des vérifications instantanées ont répondu. En attente des autres{% endif +%}
  jusqu'au {{ until | time }}. {% if why == "base-changed" %}{{ message('absent.' ~ why) }}{% endif %}
checks.cancelled: "Annulé, donc sans résultat : {{ subjects | names }}."
checks.none: >-
  Aucune vérification n'a encore répondu sur ce commit. {% if why %}{{ message('absent.' ~ why) }}{% endif %}
checks.required-unknown: Les vérifications reçues ont réussi, mais on ignore lesquelles sont requises. {{ reason }}
checks.passed: >-
  {% if queued | default(false) %}Les vérifications de la branche elle-même{% else %}Toutes les vérifications{% endif %} ont réussi.
checks.skipped: "Sauté, ce qui vaut réussite : {{ subjects | names }}."

on.failed: "{{ subjects | names(links=links) }} {{ 'ont' if subjects | length > 1 else 'a' }} échoué"
on.missing: "{{ subjects | names }} {{ 'restent' if subjects | length > 1 else 'reste' }} sans résultat"
on.stale-pending: "{{ subjects | names(links=links) }} {{ 'sont' if subjects | length > 1 else 'est' }} toujours en attente"
on.conflict: La branche est en conflit
on.behind: La branche est en retard sur sa base
seen: "{{ message('on.' ~ (trigger | default('failed'))) }}"
why.listed: figure parmi les vérifications instables
why.infra: son journal montre une panne d'infrastructure
why.history: a récemment échoué ainsi, puis réussi à la relance ({{ message('evidence.links') }})
why.green-earlier: est sans doute instable, car il a réussi sur {{ commit | code }}
why.minority: est sans doute instable, car la plupart des variantes de sa matrice n'ont pas échoué et seule la documentation a changé
why.gate: ne faisait qu'attendre d'autres vérifications, qui ont réussi depuis
why.command: a fait l'objet d'une commande de relance
why.rule: correspond à la règle {{ rule }}

rerun.start: "{{ message('seen') }} et {{ message('why.' ~ why) }}, d'où une relance."
rerun.waiting: "{{ message('seen') }} et {{ message('why.' ~ why) }}. La relance aura lieu à la fin de {{ workflow | code }}."
rerun.held: >-
  {{ message('seen') }} pendant ce qui ressemble à une panne : {% if on_base %}{{ base | code }} vient{% else %}d'autres pull requests viennent{% endif +%}
  d'échouer pour la même cause ({{ message('evidence.links') }}). Sa relance attend que ce job réussisse ailleurs, au plus tard
  jusqu'au {{ until | time }}.
rerun.other-failure: >-
  {{ message('seen') }} et {{ message('why.' ~ why) }}, mais aucune relance n'a lieu tant que {{ others | names }} échoue
  dans la même exécution.
rerun.running: En attente de la relance de {{ subjects | names(more) }}.
rerun.unconfirmed: >-
  Une relance de {{ subjects | names(more) }} est demandée, mais n'apparaît pas encore.
  Si elle manque toujours après 5 minutes, elle sera redemandée.
rerun.cancelling: L'exécution de {{ subjects | names(more) }} est en cours d'annulation, et sera relancée une fois arrêtée.
rerun.resume: L'exécution annulée de {{ subjects | names(more) }} s'est arrêtée, d'où une relance.
rerun.spent: >-
  {{ subjects | names(links=links) }} échoue toujours, avec {{ used }} relance sur {{ limit }} utilisée sur ce commit.
  {% if why == "flaky" %}Ce qui échoue maintenant a aussi réussi sur ce commit ({{ message('evidence.links') }})
  {%- elif why == "history" %}Ce qui échoue est connu pour être instable ({{ message('evidence.links') }})
  {%- elif why == "gate" %}Ce job ne faisait qu'attendre d'autres vérifications, qui ont réussi depuis
  {%- elif why == "infra" %}La cause est dans l'infrastructure
  {%- else %}La cause est dans des fichiers que cette modification ne touche pas{% endif +%}
  : il faut une personne, pas un correctif ici.
rerun.unsafe: >-
  {{ message('seen') }} et {{ message('why.' ~ why) }}, mais n'est pas relancé :
  {% if unsafe == "cancelled" %}son exécution a été annulée.
  {% else %}{% if job in subjects %}il{% else %}cela pourrait redémarrer {{ job | code }}, qui{% endif +%}
  {% if unsafe == "setting" %}figure dans {{ 'never-rerun' | code }}.
  {% elif unsafe == "command" %}a déjà exécuté {{ command | code }}.
  {% elif unsafe == "runner" %}dépend d'un runner démarré pour une seule exécution.
  {% else %}semble, d'après son nom, agir en dehors de la CI.{% endif %}{% endif +%}
  {% if unsafe == "runner" %}Utilisez "Re-run all jobs" sur la page de l'exécution.
  {% else %}Si une seconde exécution est sans risque, une personne ayant le droit d'écriture peut commenter
  {{ '/steward rerun' | code }}.{% endif %}
rerun.overdue: >-
  La relance de {{ subjects | names(more, links=links) }}, demandée le {{ since | time }},
  {% if started %}n'est pas terminée.{% else %}attend toujours un runner.{% endif +%}
  Il faut examiner l'exécution, et au besoin l'annuler puis relancer tous les jobs.
rerun.off: "{{ message('seen') }} et {{ message('why.' ~ why) }}. Pas de relance, car {{ 'auto-rerun' | code }} est désactivé."
rerun.too-old: >-
  {{ message('seen') }}, et GitHub ne relance pas une exécution de plus de 30 jours.
  Il en faut une nouvelle : poussez un commit, ou fermez et rouvrez la pull request.
rerun.unsupported: >-
  {{ message('seen') }}, sans relance possible d'ici :
  {% if not app %}un statut de commit ne se relance pas
  {%- elif pending %}la vérification inachevée d'une autre application ne se relance pas
  {%- else %}seule l'application {{ app | code }} peut la redemander{% endif %}.
  Si cette CI obéit à une commande, une règle avec {{ 'act: comment(...)' | code }} est la solution.
rerun.refused: "{{ message('seen') }}, et GitHub a refusé la relance : {{ reason }}."

rule.act: "{% if body %}publie {{ body | code }}{% elif trigger == 'failed' %}fait une relance{% else %}annule et relance{% endif %}"
rule.budget: "{{ used }} sur {{ limit }}"
rule.comment: "{{ message('seen') }}, donc la règle {{ rule }} {{ message('rule.act') }}."
rule.cancel: "{{ message('seen') }}, donc la règle {{ rule }} {{ message('rule.act') }}."
rule.waiting: >-
  {{ message('seen') }}. Si cela dure jusqu'au {{ until | time }}, la règle {{ rule }} {{ message('rule.act') }}
  ({{ message('rule.budget') }}).
rule.watching: >-
  {% if until %}{{ message('rule.waiting') }}
  {% else %}{{ message('seen') }}, et la règle {{ rule }} est épuisée ({{ message('rule.budget') }}).{% endif %}
rule.done: >-
  {{ message('seen') }}, et {% if body %}{{ body | code }} a été publié{% else %}une relance a été demandée{% endif +%}
  (règle {{ rule }}, {{ message('rule.budget') }}). En attente du résultat.
rule.unheeded: >-
  {{ message('seen') }}, et rien n'a redémarré dans les 2 heures après
  {% if body %}la publication de {{ body | code }}{% else %}la demande de relance{% endif +%}
  (règle {{ rule }}, {{ message('rule.budget') }}). La CI ignore peut-être ce compte. Il faut une personne.
rule.unconfirmed: >-
  {{ message('seen') }}, et la règle {{ rule }} a envoyé {{ body | code }}, qui n'apparaît pas encore.
  S'il manque toujours après 5 minutes, il sera renvoyé.
rule.unverified: >-
  {{ message('seen') }}, et quelqu'un a déjà publié {{ body | code }}. La règle {{ rule }} attend de savoir s'il en a
  le droit. {{ reason }}
rule.spent: "{{ message('seen') }}, et la règle {{ rule }} est épuisée sur ce commit ({{ message('rule.budget') }}). Il faut une personne."

wish: "{{ message('wish.' ~ action) }}"
wish.comment: Pas de publication de {{ body | code }}
wish.rerun: Pas de relance de {{ subjects | names }}
wish.rerequest: "{{ message('wish.rerun') }}"
wish.cancel: "{{ message('wish.rerun') }}"
hold.cap-head: "{{ message('wish') }} : les {{ limit }} actions de ce commit sont utilisées."
hold.cap-hour: "{{ message('wish') }} pour l'instant : les {{ limit }} actions de cette heure sont utilisées."
hold.cap-run: "{{ message('wish') }} pour l'instant : ce sera au prochain passage, après {{ limit }} autres actions."
hold.locked: "{{ message('wish') }} : la conversation est verrouillée, et aucun commentaire n'est permis."
hold.no-comments: "{{ message('wish') }} : {{ 'comments' | code }} vaut false."
hold.error: "{{ message('wish') }} à ce passage, à cause de l'erreur."
hold.closing: La conversation est verrouillée et rien ne peut y être noté. Aucune carte n'est déplacée, aucun avis envoyé.
hold.race: "{{ message('wish') }} à ce passage : une autre exécution travaille ici."

did: >-
  {{ message("did." ~ entry.effect.kind, subjects=entry.subjects, more=entry.more_subjects, effect=entry.effect) }}
  {%- if rule %} (règle {{ rule }}, {{ used + 1 }} sur {{ limit }})
  {%- elif why == "command" %}, sur demande
  {%- elif why %} ({{ used + 1 }} relance sur {{ limit }} utilisée){% endif %}
  {%- if entry.outcome.open %}, sans confirmation{% endif %}.
  {% if why and not rule and why != "command" %}Le job {{ "a échoué" | link(url) }} et {{ message("why." ~ why) }}.{% endif %}
did.notice: >-
  {% if effect.channel == "status" %}Consignation{% elif entry.outcome == "failed" %}Échec de l'envoi{% else %}Envoi{% endif +%}
  de l'avis {{ effect.event | code }}
  {% if effect.reason %}({{ effect.reason | code }}) {% endif %}{{ message("channel." ~ effect.channel) }}
did.finish-card: Passage de {{ effect.card | code }} à l'état terminé
did.card-comment: Commentaire sur {{ effect.card | code }}
did.rerun: Relance de {{ subjects | names(more) }}
did.rerequest: Nouvelle demande de {{ subjects | names(more) }}
did.cancel: Annulation de l'exécution de {{ subjects | names(more) }}
did.comment: Publication de {{ effect.body | code }}{% if subjects %} pour {{ subjects | names(more) }}{% endif %}

handoff.offer: "Transmis à un agent : {{ reason }}."

outcome.planned: "Prévu :"
outcome.done: "Fait :"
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

opening: >-
  Cette pull request est suivie jusqu'à sa fusion : PR Steward {% if reruns %}relance une fois les vérifications
  instables, {% endif %}dit quand elle est prête ou a besoin de quelqu'un{% if card %}, et s'occupe de sa carte{% endif %}.
  {{ '/steward stop' | code }} y met fin.
comment.more: … et {{ count }} de plus.
comment.burst: Un passage a trouvé {{ burst }} nouveaux événements. Seule la situation finale a été traitée.
comment.done: "Déjà fait :"
comment.entry: "{{ entry.at | time }} : {{ message('did') }}"
comment.budget: "Commit {{ head[:7] | code }} · actions restantes : {{ left }} sur {{ limit }}"
comment.rule-budget: "règle {{ rule }} : {{ message('rule.budget') }}"

pull.merged: Fusionnée dans {{ base | code }}.
pull.closed: Fermée sans fusion.
card.name: "{{ subjects[0] | code | link(url) }}"
card.error: La carte {{ subjects | names }} n'a pas pu être traitée. {{ problem }}
card.move: Passer {{ message('card.name') }} de {{ state | code }} à l'état terminé.
card.comment: Indiquer sur {{ message('card.name') }} que la pull request a été fermée.
card.pending: >-
  {% if needs_commit %}{{ subjects | names }} est en attente : la branche par défaut ne montre pas encore son fichier modifié.
  Si aucune étape du job ne le commite, modifiez-le à la main.{% else %}Le travail est commité jusqu'à {{ head | code }}.
  Reste à faire : {{ subjects | names }}, puis l'avis.{% endif %}
card.waiting: En attente que {{ message('card.name') }} reflète le changement.
card.done: "{{ message('card.name') }} est à l'état {{ state | code }}."
card.commented: "{{ message('card.name') }} reste à l'état {{ state | code }}, avec un commentaire qui l'explique."
card.not-found: La carte {{ subjects | names }} n'existe pas, ou le jeton ne peut pas la voir.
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

notice.send: Envoyer l'avis {{ event | code }} {% if reason %}({{ reason | code }}) {% endif %}{{ message('channel.' ~ channel) }}.
notice.minimize: Masquer un avis périmé.
channel.slack: sur Slack
channel.discord: sur Discord
channel.teams: sur Teams
channel.webhook: au webhook
channel.comment: en commentaire
channel.status: dans le seul commentaire de suivi, faute de personne à mentionner
channel.terminal: dans ce terminal
notice.for: "Pour {{ people | names }} :"
notice.approved: ✅ Approuvée.
notice.ready: >-
  ✅ {% if about %}Les vérifications ont réussi, et elle semble prête à fusionner.
  {% else %}Prête à fusionner : les vérifications ont réussi et rien ne la bloque.{% endif %}
notice.failed: ❌ Une vérification a échoué, et il faut {% if assumed %}peut-être {% endif %}une correction.
notice.locked: >-
  {% if turn == "reviewer" %}👀 Une revue est attendue.
  {% elif reason == "base-fixed" %}🔧 La base est de nouveau au vert.
  {% elif reason == "merge-queue" %}🔒 Elle n'a pas passé la file de fusion.{% else %}🔒 Une personne doit intervenir.{% endif %}
notice.silence: 💤 Plus rien ne se passe ici.
notice.merged: 🎉 Fusionnée.
notice.closed: 🚪 Fermée sans fusion.
notice.tried: "Déjà tenté :"
notice.nothing-tried: rien, car aucune action automatique n'aiderait.
notice.rounds-tried: l'étape en échec, une fois à chacun de ces passages.
notice.next: "Que faire : {{ step }}"
notice.sleeps: Le suivi se met en veille, et se réveillera seul au prochain push, commentaire, avis de revue ou résultat.
notice.ends: "{{ message('watch.ends', number=pull.number) }}"
notice.branch: Garder la branche {{ pull.head_branch | code }} ? Elle est intacte ; supprimez-la si le travail est abandonné.
notice.ci: >-
  CI : {% if ci.passed + ci.failed + ci.pending %}{{ ci.passed }} en succès, {{ ci.failed }} en échec, {{ ci.pending }} en attente
  {% else %}aucune vérification{% endif %}
notice.card: "Carte : {{ card | link(url) }}"
notice.commits: "Derniers commits :"
next.conflict: intégrer la base dans la branche, résoudre le conflit et pousser.
next.persistent-failure: ouvrir la vérification en échec, en corriger la cause ou attendre qu'elle passe, puis relancer si c'est sans risque.
next.needs-person: ouvrir la vérification, et faire ce qu'elle demande.
next.base-fixed: mettre la branche à jour, ce qui relance la CI sur la base corrigée.
next.rule-budget: chercher pourquoi l'action de la règle n'a pas suffi. Un nouveau push lui rend son budget.
next.approval: un mainteneur doit examiner la modification et approuver l'exécution. PR Steward ne le fait jamais.
next.merge-queue: >-
  {% if requeue %}une fois la pull request retirée de la file, l'y remettre.
  {% else %}corriger ce que la file a signalé, puis y remettre la pull request.{% endif %}
next.reviewer: redémarrer le robot de revue, ou continuer sans lui.
next.stuck: corriger l'erreur, puis commenter {{ '/steward watch' | code }}.
next.blocked: >-
  {% if turn != "reviewer" %}lever ce qui est listé ci-dessus.
  {% elif pull.author in people %}demander une revue, car personne n'a été sollicité.{% else %}la relire, ou transmettre la demande.{% endif %}

command.reply: Répondre à {{ ('/steward ' ~ verb) | code }}.
reply.watch: Cette pull request est suivie. {{ '/steward stop' | code }} y met fin.
reply.stop: Suivi arrêté. Plus rien ne se passe ici jusqu'à {{ '/steward watch' | code }}.
reply.status: "Où en sont les choses :"
reply.rerun: >-
  {% if subjects %}Relance de {{ subjects | names }}, dès la fin de chaque exécution.
  {% else %}Aucune relance{% if about %}.{% else %} : aucune vérification en échec ne peut être relancée maintenant.{% endif %}{% endif %}
reply.help: >-
  Commencez une ligne par {{ '/steward watch' | code }} pour être tenu au courant de cette pull request,
  {{ '/steward fix TEXTE' | code }} pour demander un changement (droit d'écriture requis),
  {{ '/steward ship-oversized' | code }} pour lever la limite de taille (droit d'écriture requis),
  {{ '/steward stop' | code }} pour qu'elle soit laissée tranquille, {{ '/steward status' | code }} pour voir ce qu'elle attend,
  {{ '/steward rerun' | code }} pour relancer ses jobs en échec (droit d'écriture requis), ou {{ '/steward help' | code }}.
refusal.writers-only: "{{ ('/steward ' ~ verb) | code }} demande le droit d'écriture."
refusal.stopped-by-writer: Un mainteneur a arrêté le suivi ; seule une personne ayant le droit d'écriture peut le reprendre.
refusal.stopped: Le suivi est arrêté. Commentez d'abord {{ '/steward watch' | code }}.
refusal.fixes-off: Les corrections sont désactivées dans ce dépôt. Le réglage {{ 'fix' | code }} les active.
refusal.no-text: Dites quoi changer, par exemple {{ '/steward fix renommer totl en total' | code }}.

watch.terminal-only: "Aucun canal n'est réglé : les nouvelles n'arrivent que dans ce terminal."
watch.consent: >-
  Les réglages du dépôt demandent à ce suivi de
  {% if bodies %}publier {{ bodies | names }}{% endif %}{{ " et de " if bodies and fixes else "" }}{% if fixes %}committer des corrections et répondre aux revues{% endif +%}
  au nom de {{ login or "votre compte" }}. Autoriser ?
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
