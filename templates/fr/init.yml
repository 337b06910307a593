# Ce que dit `init`.

init.wrote: >-
  {{ path }}{% if file.text %} et {{ file.path }} sont écrits.{% else %}.{% endif %}
init.dry-run: >-
  Simulation : {{ path }} n'a pas été écrit{% if file.text %}, ni {{ file.path }}{% endif %}.
init.listens: Le workflow écoute {{ ci | names }}.
init.left-out: >-
  Il laisse de côté {{ workflows | names }}, qui ne semblent pas tester le code ; sinon, ajoutez-les sous `workflow_run`.
init.needs-file: "Le workflow va avec ce {{ path }} :"
init.no-ci: Aucun workflow ne teste encore les pull requests, il écoutera donc ceux que vous ajouterez.
init.free: Le dépôt est public, ses minutes sur les runners standard de GitHub sont donc gratuites.
init.cost: >-
  {% if done.private %}Le dépôt est privé, donc{% else %}Si le dépôt est privé,{% endif %}
  chaque job est facturé une minute entière. Estimation : {{ estimate.minutes }} minutes par mois
  ({{ '%.2f' | format(estimate.dollars) | replace('.', ',') }} $ si votre offre n'en inclut aucune), dont {{ estimate.sweeps }} pour les balayages,
  {{ estimate.ci_events }} pour les événements de CI et {{ estimate.pull_request_events }} pour ceux des pull requests.
  Cela suppose {{ done.pulls }} pull requests par mois (`--pulls-per-month`), chacune avec {{ pushes }} pushs{% if
  done.blueprint.listens_to_reviews %} et {{ reviews }} revues{% endif %}{% if frugal %}, et {{ failing }} % d'exécutions de CI en échec{% endif %}.
  {% if estimate.waiting %}Les {{ estimate.waiting }} autres passent à attendre, si {{ rerun }} exécutions de CI sur 100 ont une
  relance de {{ rerun_minutes }} minutes.{% endif +%}
  Chaque résultat d'une CI extérieure à Actions ajoute un job.
  {% if done.blueprint.fixes %}Chaque tour de correction ajoute deux jobs et le temps de l'agent.{% endif %}
init.frugal: >-
  `--frugal` ramène cela à {{ estimate.minutes }} minutes ({{ '%.2f' | format(estimate.dollars) | replace('.', ',') }} $) : le runner
  léger, les échecs seulement, aucune attente des relances, et des balayages aux heures de bureau.
init.effects: "Une fois sur la branche par défaut :"
init.effect.always: >-
  Sur chaque pull request{% if settings.skip_drafts %} qui n'est pas un brouillon{% endif %}{% if settings.forks == 'skip' %},
  sauf celles des forks{% endif %}, PR Steward {{ work | join(', et ') }}.
init.effect.requested: >-
  Seulement avec l'étiquette {{ settings.watch_label | code }}, ou après le commentaire `/steward watch`, il
  {{ work | join(', et ') }}.
init.effect.notify-for: Pour avoir les avis et la clôture sans l'étiquette, réglez `notify-for` sur `all`.
init.feature.rerun: relance une fois la CI instable
init.feature.explain: >-
  dit dans {% if settings.comments and settings.state != 'artifact' %}un seul commentaire{% else %}le résumé du
  job{% endif %} pourquoi une vérification a échoué
init.feature.notify: mentionne qui peut agir quand la pull request est prête, en échec ou bloquée
init.feature.close: termine son issue ou son ticket après la fusion
init.feature.fix: committe des corrections
init.next: "Ensuite :"
init.step.unreadable: Réparez ce workflow, et ajoutez son nom sous `workflow_run` s'il s'agit de CI. {{ problem }}
init.step.uses: >-
  Dans le workflow, remplacez `OWNER/pr-steward` par le dépôt qui contient votre copie de l'Action, ou relancez avec
  `--uses OWNER/NAME --force`. D'ici là, le workflow ne peut pas démarrer.
init.step.other-watchers: Retirez PR Steward de {{ done.other_watchers | names }}, sinon chaque événement est traité deux fois.
init.step.linear: Ajoutez le secret `LINEAR_API_KEY` au dépôt.
init.step.dropped: >-
  Les autres jobs de l'ancien workflow réglaient aussi {{ done.lost_inputs | names }}. Remettez ce que vous voulez garder ;
  `git diff` montre les valeurs.
init.step.move-inputs: >-
  Déplacez {{ moved | names }} du workflow vers {{ done.settings.path }}, pour que les exécutions locales s'accordent
  avec l'Action.
init.step.task-files: >-
  Le workflow pousse les fichiers des tâches terminées sur la branche par défaut. Si elle est protégée, donnez à son étape
  de checkout un `token` qui peut y pousser.
init.step.agent: Renseignez `agent-command` dans le job `propose`. Sans cela, seules les suggestions des relecteurs sont appliquées.
init.step.app: >-
  {% if done.blueprint.app %}Installez une GitHub App qui a les permissions du job, et{% else %}Pour que la CI démarre après une
  correction,{% endif %} ajoutez la variable `STEWARD_APP_CLIENT_ID` et le secret `STEWARD_APP_PRIVATE_KEY`
  {% if done.blueprint.app %}de cette App{% else %}d'une GitHub App{% endif %}.
init.step.commit: Committez {{ "les deux fichiers" if done.settings.text else "le workflow" }} sur la branche par défaut.
init.step.doctor: Lancez `pr-steward doctor`. Avec un jeton, il dit ce qui arriverait à vos pull requests récentes.
init.effect.trial: >-
  C'est un essai. Son jeton ne peut que lire, et le résumé de chaque exécution montre les commentaires et les relances qu'il aurait faits.
init.effect.branches: >-
  Sur la branche par défaut et la nuit, il {% if reruns %}relance les jobs instables et {% endif %}explique les échecs
  {% if opens_issues %}dans un ticket.{% else %}dans le résumé du job. `--open-issues` en fait un ticket.{% endif %}
