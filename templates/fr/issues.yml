# The French messages, model-translated from ../en/issues.yml.

issue.duplicate: "Duplicate of #{{ number }}" # GitHub recognises only these words

branch.title: "{{ workflow }} échoue sur {{ branch }}"
branch.failing: <b>{{ workflow | code }} échoue sur {{ branch | code }}</b> depuis le {{ since | time | link(url) }}.
branch.broken: >-
  {{ message('branch.failing') }} {% if subjects %}Échec de {{ message('what') }}. {{ message('error') }} {{ message('log') }}{% endif %}
branch.fixed: <b>{{ workflow | code }} {{ 'réussit' | link(url) }} de nouveau sur {{ branch | code }}.</b>
branch.was-failing: Il échouait depuis le {{ since | time | link(first_url) }}.
branch.job: >-
  {% if name %}{{ name | code | link(url) }}{% if test %} : {{ message('what') }}{% endif %}{% if error %} : {{ message('error') }}{% endif %}
  {% else %}Le workflow {{ "n'a pas démarré" | link(url) }}. Vérifiez son fichier.{% endif %}
branch.culprit: Le même échec a été vu deux fois, et seule votre modification l'a précédé.
branch.range: >-
  {% if not range %}Aucune réussite antérieure n'a été trouvée : on ignore ce qui l'a cassé.
  {% elif not range.commits %}Le même commit avait réussi : la cause est sans doute hors du dépôt.
  {% else %}{{ (range.commits ~ (' commit' if range.commits == 1 else ' commits')) | link(range.url) }} entre la dernière
  réussite et le premier échec :{% endif %}
branch.closes: Ce ticket se fermera de lui-même quand ces jobs réussiront sur un commit plus récent{% if is_nightly %} ou lors d'une prochaine exécution planifiée{% endif %}.

flaky.title: >-
  {% if test %}Test instable : {{ test }}{% if other_tests %} et {{ other_tests }} de plus{% endif %}{% else %}Échec instable : {{ error }}{% endif %}
flaky.what: "{% if test %}{{ message('what') }}{% else %}Cet échec{% endif %}"
flaky.open: >-
  <b>{{ message('flaky.what') }} : {{ flakes }} échecs instables en {{ runs }} exécutions</b> dans les 30 jours précédant le {{ last_at | time }}.
  {% if minutes %}Les relances ont pris {{ minutes }} minutes.{% endif %}
flaky.over: "<b>{{ message('flaky.what') }} : plus d'instabilité apparente.</b> Son job a réussi {{ passes }} fois depuis."
flaky.error: "Erreur : {{ message('error') }}"
flaky.where: "Où : {{ places | names }}"
flaky.latest: >-
  Dernière fois : {{ "l'échec" | link(failed_url) }}{% if passed_url %}, et {{ 'sa réussite' | link(passed_url) }} sur le même commit{% endif %}
flaky.together: "{{ count }} tests échouent ensemble"
flaky.closes: >-
  Ce ticket se fermera de lui-même après assez de réussites.
  {% if test %}Avec l'étape retry de PR Steward, le label {{ 'quarantined' | code }} empêche cette erreur de faire échouer le job.{% endif %}
