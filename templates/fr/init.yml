# Ce que dit `init`.

init.ask-forks: >-
  Le dépôt est public. Surveiller aussi les pull requests des forks ? Leurs jobs en échec seront relancés, sans que leur
  code s'exécute ici.
init.wrote: "{{ path }} est écrit."
init.dry-run: "Simulation : {{ path }} n'a pas été écrit."
init.listens: Il écoute {{ ci | names }}.
init.no-ci: Aucun workflow ne s'exécute encore sur les pull requests, il les écoute donc tous.
init.free: Le dépôt est public, ses minutes sur les runners standard de GitHub sont donc gratuites.
init.cost: >-
  {% if done.private %}Le dépôt est privé, donc{% else %}Si le dépôt est privé,{% endif %}
  chaque job est facturé une minute entière. Estimation : {{ estimate.minutes }} minutes par mois
  ({{ '%.2f' | format(estimate.dollars) | replace('.', ',') }} $ si votre offre n'en inclut aucune), dont {{ estimate.sweeps }} pour les balayages,
  {{ estimate.ci_events }} pour les événements de CI et {{ estimate.pull_request_events }} pour ceux des pull requests.
  Cela suppose {{ done.pulls }} pull requests par mois (`--pulls-per-month`), chacune avec {{ pushes }} pushs et
  {{ reviews }} revues{% if frugal %}, et {{ failing }} % d'exécutions de CI en échec{% endif %}.
  {% if done.blueprint.fixes %}Chaque tour de correction ajoute deux jobs et le temps de l'agent.{% endif %}
init.frugal: >-
  `--frugal` ramène cela à {{ estimate.minutes }} minutes ({{ '%.2f' | format(estimate.dollars) | replace('.', ',') }} $) : le runner
  léger, les échecs seulement, et des balayages aux heures de bureau.
init.next: "Ensuite :"
init.step.unreadable: Réparez ce workflow, et ajoutez son nom sous `workflow_run` s'il s'agit de CI. {{ problem }}
init.step.uses: >-
  Remplacez-y `OWNER/pr-steward` par le dépôt qui contient votre copie de l'Action, ou relancez avec
  `--uses OWNER/NAME --force`. D'ici là, le workflow ne peut pas démarrer.
init.step.other-watchers: Retirez PR Steward de {{ done.other_watchers | names }}, sinon chaque événement est traité deux fois.
init.step.linear: Ajoutez le secret `LINEAR_API_KEY` au dépôt.
init.step.task-files: Ajoutez un checkout de la branche de base avant l'étape de l'Action, et un commit des fichiers de tâches après.
init.step.agent: Renseignez `agent-command` dans le job `propose`. Sans cela, seules les suggestions des relecteurs sont appliquées.
init.step.app: >-
  Pour que la CI démarre après une correction, ajoutez la variable `STEWARD_APP_CLIENT_ID` et le secret
  `STEWARD_APP_PRIVATE_KEY` d'une GitHub App.
init.step.forks: >-
  Les pull requests des forks sont ignorées. Pour relancer aussi leurs jobs instables{% if done.private is none %}, ce que
  veulent la plupart des dépôts publics{% endif %}, mettez `forks: watch` dans .github/pr-steward.yml.
init.step.commit: Lancez `pr-steward doctor`, puis committez le workflow sur la branche par défaut.
