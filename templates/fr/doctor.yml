# Ce que dit `doctor`. Chaque constat a un message et un remède, qui reçoivent les mêmes faits.

doctor.verdict: >-
  {% if not errors and not warnings %}Aucun problème trouvé.{% else %}Bilan : {% if errors %}{{ errors }}
  erreur{{ "s" if errors > 1 else "" }}{% endif %}{% if errors and warnings %} et
  {% endif %}{% if warnings %}{{ warnings }} avertissement{{ "s" if warnings > 1 else "" }}{% endif %}.{% endif %}
doctor.error: "erreur :"
doctor.warning: "avertissement :"
doctor.checked: "Vérifié : {{ files | names }}."
doctor.checked-on-github: >-
  GitHub a été lu{% if viewer %} en tant que {{ viewer | code }}{% endif %}, avec {{ pulls }} pull
  request{{ "s récentes" if pulls > 1 else " récente" }}.
doctor.forecast: >-
  Pull requests récentes : {{ seen }}. Seraient surveillées : {{ watched }}{% if followed < watched %}, dont {{ followed }} ayant
  demandé les avis et la clôture, par étiquette, commande ou auteur{% endif %}.
  {% if reasons %}Ignorées : {{ reasons | join(', ') }}.{% endif %}
doctor.forecast.skip.fork: "{{ count }} d'un fork"
doctor.forecast.skip.stopped: "{{ count }} après `/steward stop`"
doctor.forecast.skip.draft: "{{ count }} en brouillon"
doctor.forecast.skip.wip-title: "{{ count }} au titre de travail en cours"
doctor.forecast.skip.not-requested: "{{ count }} sans l'étiquette"
doctor.forecast.skip.diff-too-large: "{{ count }} au-delà de `max-diff-lines`"
doctor.gap.github: >-
  Non vérifié : le jeton, et ce qui arriverait aux pull requests récentes. {{ reason }}
doctor.gap.pulls: "Non vérifié : ce qui arriverait aux pull requests récentes. {{ reason }}"
doctor.gap.settings: "Non vérifié : le fichier de réglages de la branche par défaut. {{ reason }}"
doctor.gap.workflows: "Non vérifié : les workflows de la branche par défaut. {{ reason }}"
doctor.gap.checks: "Non vérifié : la correspondance des motifs avec les vérifications récentes. {{ reason }}"
doctor.gap.no-checks: "Non vérifié : les motifs, car aucune pull request récente n'a de vérification."

doctor.settings.invalid: "{{ error }}"
doctor.settings.invalid.remedy: >-
  Corrigez-le. D'ici là, chaque exécution finit avec le code 2, et les autres constats supposent les valeurs par défaut.

doctor.settings.is-workflow: Ceci est un workflow, à la place du fichier de réglages, GitHub ne le lance donc jamais.
doctor.settings.is-workflow.remedy: Déplacez-le dans .github/workflows/.

doctor.settings.not-pushed: >-
  La branche par défaut n'a pas cette version du fichier de réglages, et les exécutions ne lisent que cette branche.
doctor.settings.not-pushed.remedy: >-
  Fusionnez-la dans la branche par défaut, ou faites un pull si la vôtre est la plus ancienne.

doctor.settings.misplaced: Aucune exécution ne lit ce fichier.
doctor.settings.misplaced.remedy: Déplacez ses réglages dans .github/pr-steward.yml.

doctor.input.invalid: "{{ error }}"
doctor.input.invalid.remedy: Corrigez cette entrée. D'ici là, l'étape finit avec le code 2.

doctor.input.not-text: L'entrée {{ name | code }} est une liste ou une table, GitHub rejette donc tout le workflow.
doctor.input.not-text.remedy: >-
  Faites-en du texte, avec des guillemets ou `|` après les deux-points, ou déplacez-la dans .github/pr-steward.yml.

doctor.input.unknown: L'Action n'a pas d'entrée {{ name | code }}, elle est donc ignorée.
doctor.input.unknown.remedy: "{% if close %}Vouliez-vous dire {{ close | code }} ?{% else %}Supprimez-la.{% endif %}"

doctor.input.secret-in-plain: "{{ name | code }} est un secret, lisible par quiconque lit le workflow."
doctor.input.secret-in-plain.remedy: >-
  Révoquez-le, enregistrez-en un nouveau comme secret du dépôt, et écrivez {{ wanted | code }}.

doctor.input.as-variable: >-
  {{ variable | code }} sous `env` n'atteint jamais PR Steward : l'Action la définit d'après son entrée.
doctor.input.as-variable.remedy: Donnez-la sous `with`, comme {{ name | code }}.

doctor.input.hides-file: L'entrée {{ name | code }} masque une autre valeur dans {{ hidden }}.
doctor.input.hides-file.remedy: Supprimez une des deux. Les exécutions locales ne lisent que le fichier.

doctor.input.dry-run: Cette étape n'est qu'une simulation, elle ne relance donc rien et ne prévient personne.
doctor.input.dry-run.remedy: Retirez `dry-run` quand le résumé du job vous aura convaincu.

doctor.workflow.missing: Aucun workflow n'a d'étape où PR Steward surveille ce dépôt.
doctor.workflow.missing.remedy: >-
  {% if taken %}Ajoutez une telle étape à ce fichier, ou remplacez-le avec `pr-steward init --force`. Les réglages vont
  dans .github/pr-steward.yml, un dossier plus haut.{% else %}Lancez `pr-steward init`.{% endif %}

doctor.workflow.invalid: "{{ error }}"
doctor.workflow.invalid.remedy: Corrigez-le, ou réécrivez-le avec `pr-steward init --force`.

doctor.workflow.unreadable: "{{ error }}"
doctor.workflow.unreadable.remedy: Corrigez-le. S'il s'agit de CI, vérifiez que son nom figure sous `workflow_run`.

doctor.workflow.placeholder: "`OWNER/pr-steward` n'est qu'un exemple, le workflow ne peut donc pas démarrer."
doctor.workflow.placeholder.remedy: Remplacez-le, dans chaque `uses`, par le dépôt qui contient votre copie de l'Action.

doctor.workflow.no-checkout: >-
  {% if tasks %}`tracker: {{ tracker }}`{% else %}Une Action située dans ce dépôt{% endif %} exige un checkout, et le job n'en a
  pas.
doctor.workflow.no-checkout.remedy: >-
  Ajoutez `actions/checkout` avant cette étape{% if tasks %}, sur la branche par défaut, et committez ensuite les
  fichiers de tâches. `pr-steward init --dry-run` montre les deux étapes{% endif %}.

doctor.workflow.shared: >-
  PR Steward ignore toutes les vérifications de son propre workflow, il ne verra donc jamais {{ jobs | names }}.
doctor.workflow.shared.remedy: Gardez la CI et PR Steward dans des fichiers de workflow distincts.

doctor.trigger.no-ci: >-
  Aucun déclencheur `workflow_run` n'écoute la fin de la CI d'une pull request, un job en échec attend donc le prochain
  balayage.
doctor.trigger.no-ci.remedy: >-
  Sous `on`, mettez {{ ('workflow_run: {workflows: [' ~ wanted ~ '], types: [completed]}') | code }}.

doctor.trigger.ci-unheard: >-
  `workflow_run` n'écoute pas {{ names | names }}, un échec y attend donc le prochain balayage.
doctor.trigger.ci-unheard.remedy: Ajoutez {{ wanted | code }} à ses `workflows`.

doctor.trigger.unknown-ci: "`workflow_run` écoute {{ name | code }}, qui ne correspond à aucun workflow."
doctor.trigger.unknown-ci.remedy: >-
  {% if close %}Vouliez-vous dire {{ close | code }} ?{% else %}Écrivez le `name` du workflow, pas son fichier, ou
  supprimez-le.{% endif %}
doctor.trigger.hears-itself: >-
  `workflow_run` écoute aussi ce workflow : chacune de ses exécutions en déclenche d'autres.
doctor.trigger.hears-itself.remedy: Ajoutez {{ pattern | code }}, entre guillemets, à la fin de ses `workflows`.

doctor.trigger.outside-ci: >-
  Rien n'écoute {{ names | names }}, hors d'Actions, un échec y attend donc le prochain balayage.
doctor.trigger.outside-ci.remedy: Ajoutez {{ event | code }} sous `on`.

doctor.trigger.no-schedule: >-
  Il n'y a pas de `schedule`. Conflits, vérifications manquantes et délais ne lèvent aucun événement, et passent donc
  inaperçus.
doctor.trigger.no-schedule.remedy: >-
  Sous `on`, mettez `schedule: [{cron: "23 * * * *"}]`.

doctor.trigger.no-dispatch: >-
  Il n'y a pas de `workflow_dispatch`, et la longue attente d'une relance ne peut donc pas être transmise. Son résultat attend
  alors le prochain balayage.
doctor.trigger.no-dispatch.remedy: Ajoutez `workflow_dispatch` sous `on`.

doctor.token.followers: >-
  Une relance demandée avec le jeton du workflow ne lève aucun événement `workflow_run`. Elle ne déclenchera donc pas
  {{ names | names }}.
doctor.token.followers.remedy: Faites agir PR Steward comme une GitHub App, avec `pr-steward init --app --force`.

doctor.trigger.on-the-hour: >-
  Le balayage est prévu à l'heure pile, quand GitHub retarde et abandonne le plus d'exécutions.
doctor.trigger.on-the-hour.remedy: Choisissez une minute quelconque, comme 23.

doctor.trigger.missing: >-
  {% if event == 'pull_request' %}Une fusion ou une fermeture{% elif event == 'issue_comment' %}Une commande
  `/steward`{% else %}Une revue{% endif %} ne lance rien, et attend donc le prochain balayage.
doctor.trigger.missing.remedy: >-
  {% if event == 'pull_request' %}Ajoutez `closed` aux `types` de
  `pull_request`{% elif event == 'issue_comment' %}Ajoutez `issue_comment` sous `on`{% else %}Ajoutez
  `pull_request_review` sous `on`{% endif %}.
doctor.trigger.types: >-
  Il manque {{ types | names }} à `pull_request`.
  {% if 'unlabeled' in types %}Après le retrait d'une étiquette de mise en suspens, `ready` attend le prochain balayage.{% endif +%}
  {% if 'dequeued' in types %}Un retrait de la file de fusion attend le prochain balayage.{% endif %}
doctor.trigger.types.remedy: Ajoutez {{ types | names }} à ses `types`.

doctor.trigger.unhandled: >-
  PR Steward ne traite pas les événements {{ event | code }}, chacune de ces exécutions échoue donc.
doctor.trigger.unhandled.remedy: Supprimez ce déclencheur, ou donnez une `command` à l'étape.

doctor.trigger.target: >-
  GitHub bloque `pull_request_target` par défaut dans les dépôts publics, et PR Steward n'en a pas besoin.
doctor.trigger.target.remedy: Utilisez `pull_request`. Les forks sont servis par `workflow_run` et le balayage.

doctor.permission.missing: >-
  Il manque {{ wanted | names }} au job {{ job | code }}, GitHub refusera donc une partie de son travail.
doctor.permission.missing.remedy: Ajoutez ce qui manque sous ses `permissions`.

doctor.permission.unset: >-
  Le job {{ job | code }} n'indique pas de `permissions`. Il reçoit celles du dépôt, insuffisantes ou excessives.
doctor.permission.unset.remedy: Ajoutez `permissions` avec {{ wanted | names }}.

doctor.permission.excess: Le job {{ job | code }} a {{ granted | names }}, plus qu'il ne lui faut.
doctor.permission.excess.remedy: Tenez-vous à {{ wanted | names }}.

doctor.permission.agent-can-write: >-
  Le job {{ job | code }} exécute un agent et le code de la pull request, et a {{ granted | names }}.
doctor.permission.agent-can-write.remedy: >-
  Ne lui donnez que des permissions `read`, et lancez `apply` dans un job à part.

doctor.concurrency.artifact: >-
  L'état est gardé dans un artefact, mais les exécutions du job {{ job | code }} peuvent se chevaucher, et chacune agir.
doctor.concurrency.artifact.remedy: "Donnez-lui un seul groupe pour tout le dépôt : `concurrency: {group: pr-steward}`."

doctor.concurrency.loses-events: >-
  {% if cancels %}Une exécution plus récente en annule une autre, peut-être en pleine action.{% else %}Toutes les
  exécutions partagent un groupe, qui n'en garde qu'une en attente : les événements d'autres pull requests se
  perdent.{% endif %}
doctor.concurrency.loses-events.remedy: >-
  {% if cancels %}Supprimez `cancel-in-progress`.{% else %}Utilisez le groupe que montre
  `pr-steward init --dry-run`.{% endif %}

doctor.state.file: "Avec `state: file`, ce qu'a fait une exécution disparaît avec son runner, et les avis se répètent."
doctor.state.file.remedy: "Supprimez-le, ou utilisez `state: artifact`."

doctor.fix.no-jobs: "`fix` est défini, mais aucun job ne lance {{ missing | names }} : rien ne sera corrigé."
doctor.fix.no-jobs.remedy: >-
  Lancez `pr-steward init --fix --force`. Vos modifications du workflow sont alors perdues ; pour les garder,
  ajoutez `--dry-run`, et copiez les nouveaux jobs ainsi que `outputs` et `id` du premier.

doctor.fix.not-set: Le job {{ job | code }} ne voit pas le réglage `fix`, il n'a donc rien à faire.
doctor.fix.not-set.remedy: "Mettez `fix: reviews` dans .github/pr-steward.yml, que lisent tous les jobs."

doctor.fix.no-comments: "Les corrections répondent par des commentaires, `comments: false` les retient donc toutes."
doctor.fix.no-comments.remedy: Supprimez `fix`, ou autorisez les commentaires.

doctor.fix.no-agent: "`fix: ci` exige un agent, et le job {{ job | code }} n'en a pas."
doctor.fix.no-agent.remedy: Donnez à son étape l'entrée `agent-command`.
doctor.fix.bots-unread: >-
  Le job {{ job | code }} n'a pas d'agent : les suggestions de `review-bots` sont committées sans relecture.
doctor.fix.bots-unread.remedy: Donnez à son étape l'entrée `agent-command`, ou retirez les bots de `review-bots`.

doctor.fix.token: >-
  Le job {{ job | code }} committe avec le jeton du workflow, la CI attend donc une approbation après chaque correction.
doctor.fix.token.remedy: Donnez à son étape le jeton d'une GitHub App ou d'une personne, par l'entrée `token`.

doctor.fix.token-fallback: >-
  Tant que son autre jeton n'est pas en place, le job {{ job | code }} committe avec celui du workflow, et la CI attend
  une approbation après chaque correction.
doctor.fix.token-fallback.remedy: >-
  Mettez ce jeton en place (le workflow d'`init` prend `STEWARD_APP_CLIENT_ID` et `STEWARD_APP_PRIVATE_KEY` d'une
  GitHub App), puis retirez `|| github.token`.

doctor.tracker.no-key: "`tracker: {{ tracker }}` exige une clé, et cette étape n'en a pas."
doctor.tracker.no-key.remedy: Donnez-lui l'entrée `{{ input }}`, depuis un secret.

doctor.channel.no-notices: "`notify-on` vaut `none`, rien n'est donc envoyé à {{ channels | names }}."
doctor.channel.no-notices.remedy: Nommez des avis dans `notify-on`, ou supprimez le canal.

doctor.channel.no-pulls: >-
  {% if all_skipped %}Toutes les pull requests récentes seraient ignorées : rien n'est envoyé à {{ channels | names }}.
  {%- else %}{{ channels | names }} ne reçoit d'avis que pour une pull request qui a l'étiquette {{ label | code }}, un
  commentaire `/steward watch` ou un auteur de `watch-authors`.{% if seen %} Aucune des {{ seen }} dernières n'en
  enverrait.{% endif %}{% endif %}
doctor.channel.no-pulls.remedy: >-
  {% if all_skipped %}Changez le réglage qui les écarte, ou retirez le canal.{% else %}Mettez `notify-for: all`, ou nommez
  des personnes dans `watch-authors`.{% endif %}

doctor.tracker.no-pulls: >-
  {% if all_skipped %}Toutes les pull requests récentes seraient ignorées : aucune carte n'est terminée.
  {%- else %}Une carte n'est terminée que pour une pull request qui a l'étiquette {{ label | code }}, un commentaire
  `/steward watch` ou un auteur de `watch-authors`. Aucune des {{ seen }} dernières n'en terminerait.{% endif %}
doctor.tracker.no-pulls.remedy: >-
  {% if all_skipped %}Changez le réglage qui les écarte.{% else %}Mettez `notify-for: all`, nommez des personnes dans
  `watch-authors`, ou ajoutez l'étiquette.{% endif %}

doctor.tracker.few-pulls: >-
  {{ missed }} des {{ naming }} pull requests récentes qui nomment une carte ne la termineraient pas, faute de l'étiquette
  {{ label | code }}.
doctor.tracker.few-pulls.remedy: "Mettez `notify-for: all`, nommez des personnes dans `watch-authors`, ou ajoutez l'étiquette."

doctor.tracker.no-cards: >-
  Aucune pull request récente ne nomme de carte pour le `tracker` {{ tracker | code }}.
doctor.tracker.no-cards.remedy: >-
  Mettez l'identifiant de la carte dans le titre ou le nom de la branche, ou après `Fixes` dans la description.

doctor.pulls.skipped: >-
  {{ count }} des {{ seen }} dernières pull requests seraient ignorées,
  {% if setting == 'pull-requests' %}car aucune n'a l'étiquette
  {{ label | code }}{% else %}car elles dépassent `max-diff-lines`{% endif %}.
doctor.pulls.skipped.remedy: >-
  {% if setting == 'pull-requests' %}Ajoutez l'étiquette, nommez des personnes dans `watch-authors`, ou mettez
  `pull-requests: all`.{% else %}Relevez ou retirez cette limite.{% endif %}

doctor.review-bots.unlisted: >-
  `review-bots` ne cite pas {{ bots | names }}, qui a relu des pull requests récentes. Ces commentaires et verdicts sont
  ignorés.
doctor.review-bots.unlisted.remedy: >-
  Ajoutez {{ bots | names }} à `review-bots`. Si aucun bot ne doit compter, réglez-le sur `[]`.

doctor.review-bots.unmatched: >-
  {{ pattern | code }}, dans `review-bots`, ne correspond à aucun bot
  {% if seen > 1 %}des {{ seen }} dernières pull requests{% else %}de la dernière pull request{% endif %}.
doctor.review-bots.unmatched.remedy: >-
  {% if close %}Vouliez-vous dire {{ close | code }} ?{% elif person %}Retirez-le. {{ person | code }} est un compte
  d'utilisateur, dont les revues comptent s'il a le droit d'écrire.{% else %}Écrivez l'identifiant qu'affichent les
  commentaires du bot, ou retirez-le.{% endif %}

doctor.flaky.reruns-off: "Avec `auto-rerun: off`, les vérifications de `flaky-checks` ne sont pas relancées."
doctor.flaky.reruns-off.remedy: "Mettez `auto-rerun: evidence`, ou écrivez une règle pour elles."

doctor.rule.no-comments: "La règle {{ rule }} publie un commentaire, que `comments: false` retient."
doctor.rule.no-comments.remedy: Supprimez la règle, ou autorisez les commentaires.

doctor.pattern.unmatched: >-
  {{ pattern | code }} dans {% if rule %}la règle {{ rule }}{% else %}{{ setting | code }}{% endif %} ne correspond à
  aucune vérification {% if seen > 1 %}des {{ seen }} dernières pull requests{% else %}de la dernière pull
  request{% endif %}.
doctor.pattern.unmatched.remedy: >-
  {% if close %}Vouliez-vous dire {{ close | code }} ?{% else %}Écrivez le nom de la vérification tel qu'une pull
  request l'affiche, ou supprimez le motif.{% endif %}

doctor.token.refused: "{{ error }}"
doctor.token.refused.remedy: >-
  Vérifiez le nom {{ repository | code }}, et mettez dans `GITHUB_TOKEN` un jeton qui peut le voir.

doctor.token.cannot-read: "{{ error }}"
doctor.token.cannot-read.remedy: >-
  Donnez au jeton la lecture des actions, des checks, du contenu, des pull requests et des statuts de commit.

doctor.token.cannot-write: >-
  {% if lacks_scope %}Le jeton n'a pas la portée `repo`{% else %}{{ viewer | code }} n'a pas l'accès en
  écriture{% endif %}, une surveillance locale ne peut donc pas relancer de jobs. Le workflow a son propre jeton.
doctor.token.cannot-write.remedy: >-
  {% if lacks_scope %}Lancez `gh auth refresh --scopes repo`, ou créez un jeton avec cette portée{% else %}Demandez
  l'accès en écriture, ou laissez les relances au workflow{% endif %}.

doctor.trigger.branches: >-
  {% if names %}Les exécutions de {{ names | names }} ne déclenchent rien{% else %}Le `if` du job écarte les exécutions de la branche par défaut{% endif %} :
  une branche cassée attend donc le prochain balayage.
doctor.trigger.branches.remedy: Lancez `pr-steward init --force`, qui garde vos réglages.
