# The report of `flakes`.

flakes.title: Échecs intermittents de {{ repository }}, {% if days > 1 %}{{ days }} derniers jours{% else %}dernier jour{% endif %}
flakes.none: Aucun échec n'a disparu à la relance de son commit.
flakes.incomplete: Ce n'est pas tout. {{ error }}
flakes.more: "{{ count }} autres figurent dans la sortie de {{ '--json' | code }}."
flakes.progress: "{{ runs }} exécutions listées, {{ reruns }} relances lues."
flakes.heading.test: Tests
flakes.heading.job: Jobs
flakes.column.test: Test
flakes.column.job: Job
flakes.column.flakes: Échecs
flakes.column.pulls: PR
flakes.column.minutes: Minutes
flakes.column.last-seen: Dernier
flakes.column.trend: Par jour
flakes.column.error: Erreur habituelle
flakes.column.runs: Récents
flakes.column.rate: Des exécutions
flakes.left-out: >-
  Non comptés : {{ count }} échec{{ "s" if count > 1 }} venant de forks. Un échec compte quand deux auteurs l'ont rencontré, ou une
  exécution de ce dépôt.

backtest.title: Ce que PR Steward aurait fait dans {{ repository }}, {% if days > 1 %}ces {{ days }} derniers jours{% else %}ce dernier jour{% endif %}
backtest.progress: "{{ done }} exécutions en échec jugées sur {{ total }}."
backtest.incomplete: C'est incomplet. {{ error }} Relancez-le plus tard. Dans un terminal, il reprendra ici.
backtest.none: Aucun job n'a échoué sur une pull request ou une branche suivie.
backtest.reruns: >-
  <b>Il aurait relancé {{ would_rerun }} des {{ failed_jobs }} jobs en échec.</b>
  {% if would_rerun %}Parmi eux, {{ passed_on_rerun }} ont réussi quand quelqu'un les a relancés, {{ failed_on_rerun }} ont encore échoué, et
  personne n'a relancé les {{ would_rerun - passed_on_rerun - failed_on_rerun }} autres.{% endif %}
backtest.mistakes: >-
  Échecs instables qu'il aurait manqués : {{ missed_flakes }}. Mises en cause qu'une relance a démenties : {{ wrong_blames }}.
backtest.time: >-
  Il aurait évité {{ minutes_saved }} minutes d'attente d'une relance, et consacré environ {{ minutes_spent }} minutes de runner
  à ses relances.
backtest.retry: >-
  {% if retry_step_would_catch > 1 %}L'étape retry vaut la peine : elle aurait rattrapé {{ retry_step_would_catch }} tests instables
  connus dans leur job.{% else %}L'étape retry apporterait peu, car les tests instables connus ont rarement fait échouer un job.{% endif %}
backtest.mistake: >-
  {% if would_rerun %}relance inutile{% elif cause == "change" %}mise en cause à tort{% else %}échec instable manqué{% endif %}
backtest.column.job: Job
backtest.column.mistake: Pires erreurs
backtest.column.error: Erreur
backtest.limits: >-
  Il ne peut pas savoir si un job que personne n'a relancé était instable. Il ignore les échecs antérieurs à cette période,
  suppose qu'une exécution verte a réussi tous ses jobs, et utilise les workflows, les étiquettes et les
  brouillons actuels. Vos règles, les exécutions annulées et les CI externes sont laissées de côté.
