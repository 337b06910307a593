# Les passes de correction, et les réponses aux revues.

disclosure.ai: "🤖 Message automatique, écrit par un agent IA :"
disclosure.ai-note: Rédigé par un agent d'IA.

fix.work: >-
  {% if comments %}{{ comments }} commentaire{{ "s" if comments > 1 else "" }} de revue{% endif +%}
  {% if comments and checks %}et {% endif %}{% if checks %}{{ checks | names }}{% endif %}
fix.wanted: "En attente d'une passe de correction : {{ message('fix.work') }}."
fix.start: Lancer la passe de correction {{ round }} sur {{ limit }}.
fix.running: La passe de correction {{ round }} sur {{ limit }} traite {{ message('fix.work') }}.
fix.publish: "{% if paths %}Publier la correction de {{ paths | names }}.{% else %}Clore la passe {{ round }} sans commit.{% endif %}"
fix.confirming: Une correction a été envoyée et n'apparaît pas encore. Ses réponses suivront.
fix.pushed: Ce commit est la passe de correction {{ round }} sur {{ limit }}, pour {{ message('fix.work') }}.
fix.ci-waits: >-
  La correction a été publiée avec le jeton du workflow : sa CI attend donc l'approbation d'un mainteneur.
  Avec le jeton d'une App, elle démarrerait seule.
fix.unread: Pas de correction pour l'instant. {{ reason }}
fix.barred: "Rien n'est corrigé ici : {{ message('refused.' ~ why) }}"
fix.refused: "La correction proposée a été refusée : {{ message('refused.' ~ why) }}"
refused.fork: la branche est dans un fork où ce jeton ne peut pas pousser.
refused.main-line: la branche de la pull request porte le nom de sa base ou de la branche par défaut.
refused.merge-queue: la pull request est dans la file de fusion.
refused.no-comments: aucune réponse n'est permise. La conversation est verrouillée, ou {{ message('no-comments') }}.
refused.moved: la branche a avancé depuis. Proposez à nouveau.
refused.unasked: elle répond à un fil qui n'est pas ouvert, ou qui a reçu un nouveau commentaire. Proposez à nouveau.
refused.unexplained: son patch ne correspond pas à ses réponses. Proposez à nouveau.
refused.empty: elle ne répond à rien.
fix.spent: >-
  Les {{ limit }} passes de correction sont utilisées, et il reste du travail. Il faut une personne, ou un
  {{ 'max-fix-rounds' | code }} plus élevé.
fix.gave-up: "{{ subjects | names }} échoue encore après {{ count }} commits de correction de suite. Il faut une personne."
fix.dropped: "{{ subjects | names }} n'est pas obligatoire, et ne reçoit donc pas de correction."
fix.unfixed: >-
  Pas de correction pour {{ subjects | names }} :
  {% if answer.verdict == "left" %}aucun agent n'est configuré.
  {% elif answer.verdict == "unfixed" %}{{ message('because.' ~ answer.why) }}
  {% else %}l'agent d'IA n'a rien modifié. {{ answer.text | prose }}{% endif %}
fix.escalated: >-
  La correction de {{ subjects | names }} demande une personne : {{ message('because.' ~ answer.why) }}
  {% if answer.text %}Selon l'agent d'IA : {{ answer.text | prose }}{% endif +%}
  {% if answer.why == "size" %}{{ message('size.way-out') }}{% endif %}

review.open: "Commentaires de revue ouverts : {{ subjects | names(links=links) }}."
review.ignored: >-
  Les commentaires de revue de {{ subjects | names }} sont ignorés : seuls comptent ceux qui ont le droit d'écriture
  et {{ 'review-bots' | code }}.
review.capped: Plus de réponse sur {{ subjects | names(links=links) }}, après {{ limit }}. La suite revient à l'auteur.
review.escalated: >-
  Un mainteneur doit trancher sur {{ subjects | names(links=links) }} : {{ message('escalated.' ~ why) }}.
  Répondez-y, ou résolvez le fil.
review.answer: Répondre à {{ subjects | names }} ({{ answer.verdict }}).
escalated.irreversible: la modification serait irréversible
escalated.far-reaching: la modification dépasserait de loin cette pull request
escalated.contradicts-card: la demande contredit la carte
escalated.protected: la modification touche un fichier protégé
escalated.secret: la modification semble ajouter un secret
escalated.size: la modification ferait dépasser à cette pull request sa limite de taille
escalated.binary: le changement ajoute un fichier binaire
escalated.deletion: le changement supprime un fichier qu'aucun commentaire ne nomme

answer.to-review: "Au sujet de la revue de {{ subjects | names }} :"
answer.to-command: "À propos de la demande de {{ subjects | names }} :"
answer.commit: "{{ commit[:7] | code | link(commit_url) }}"
answer.applied: Appliqué dans {{ message('answer.commit') }}. {{ answer.text | prose }}
answer.chosen: Appliqué dans {{ message('answer.commit') }}. {{ answer.text | prose }}
answer.other-way: "L'autre option : {{ answer.aside | prose }} Dites-le si vous la préférez."
answer.declined: "Non appliqué. {{ answer.text | prose }} {{ answer.source | code }} dit :"
answer.quote: « {{ answer.aside | prose }} »
answer.answered: >-
  {% if answer.why %}Aucune modification : ces lignes sont déjà ainsi.{% else %}Aucune modification. {{ answer.text | prose }}{% endif %}
answer.escalated: "Non appliqué, et laissé à un mainteneur : {{ message('because.' ~ answer.why) }} {{ answer.text | prose }}"
answer.way-out: >-
  {% if answer.why == "size" %}{{ message('size.way-out') }}
  {% else %}La pull request est tenue pour bloquée jusqu'à ce qu'une personne ayant le droit d'écriture
  réponde{% if in_thread %} ou résolve ce fil{% endif %}.{% endif %}
answer.left: >-
  {% if answer.why == "unread" %}Non appliqué, car le commentaire ne se limite pas à sa suggestion et aucun agent n'est là pour le
  lire. Elle sera appliquée si l'auteur de la pull request y met un 👍.
  {% else %}Ceci revient à l'auteur, car seules les suggestions sont appliquées ici.{% endif %}
answer.unfixed: "Non appliqué : {{ message('because.' ~ answer.why) }} La suite revient à l'auteur."

because.irreversible: "{{ message('escalated.irreversible') }}."
because.far-reaching: "{{ message('escalated.far-reaching') }}."
because.contradicts-card: "{{ message('escalated.contradicts-card') }}."
because.protected: "{{ message('escalated.protected') }}{% if answer.aside %}, {{ answer.aside | code }}{% endif %}."
because.secret: "{{ message('escalated.secret') }}{% if answer.aside %}, dans {{ answer.aside | code }}{% endif %}."
because.size: "{{ message('escalated.size') }}."
because.binary: "{{ message('escalated.binary') }}{% if answer.aside %}, {{ answer.aside | code }}{% endif %}."
because.deletion: "{{ message('escalated.deletion') }}{% if answer.aside %}, {{ answer.aside | code }}{% endif %}."
because.outdated: la suggestion est périmée, ou ne porte pas sur des lignes du dernier commit.
because.overlapping: la suggestion en chevauche une autre, et seule une personne peut choisir.
because.not-text: "{{ answer.aside | code }} n'est pas un fichier texte où la suggestion puisse entrer."
because.overwritten: le travail de l'agent a remplacé les lignes suggérées.
because.outside: la modification ne porte pas sur un fichier ordinaire, ou sort du dépôt, {{ answer.aside | code }}.
because.too-large: >-
  {% if answer.aside %}{{ answer.aside | code }} est trop gros{% else %}la modification contient trop de fichiers{% endif %}.
because.timeout: l'agent a dépassé son délai, donc rien de son travail n'a été publié.
because.crashed: l'agent a échoué, donc rien de son travail n'a été publié.
because.garbled: l'agent n'a donné aucune réponse valide, donc rien de son travail n'a été publié.
because.unasked: l'agent a répondu à autre chose que ce qui lui était demandé, donc rien de son travail n'a été publié.
because.unanswered: l'agent n'a pas répondu à ce point.
because.no-change: l'agent dit avoir fait une modification, et aucun fichier n'a changé.
because.unquoted: l'agent a refusé, sur une citation qui ne figure ni dans les consignes ni dans la carte.
because.groundless: l'agent a voulu en appeler à une personne, sans aucun des motifs qui le permettent.
because.setup: "{{ 'setup-command' | code }} a échoué{% if answer.aside %} ({{ answer.aside | code }}){% endif %}."
because.check: "{{ 'check-command' | code }} échoue avec la modification{% if answer.aside %} ({{ answer.aside | code }}){% endif %}."
because.ignored: la modification a besoin de {{ answer.aside | code }}, que .gitignore exclut du commit.
because.not-reproduced: "{{ 'check-command' | code }} réussit sur ce commit, donc une correction ne pourrait pas être vérifiée."

size.way-out: Une personne ayant le droit d'écriture peut répondre {{ '/steward ship-oversized' | code }} pour dépasser la limite.
size.note: Ajouter un avertissement de taille à la description.
size.review: Demander une revue à {{ subjects | names }}.
size.callout: >-
  **Grande pull request.** {{ by | code }} a levé sa limite de taille{% if budget %} de {{ budget }} lignes modifiées{% endif %}.
  Elle en modifiait alors {{ lines }}.
reply.ship-oversized: >-
  La limite de taille est levée, et la description le signale.
  {% if why %}La revue n'a pas pu être demandée à {{ subjects | names }} : {{ why }}.
  {% elif subjects %}Une revue est demandée à {{ subjects | names }}.
  {% else %}Aucune revue n'est demandée, car {{ 'escalate-to' | code }} est vide, ou ne nomme que l'auteur.{% endif %}
reply.fix: Aucun tour de correction ne peut prendre cette demande.

wish.fix: Pas de passe de correction
wish.publish: Pas de correction publiée
wish.size-note: Pas d'avertissement de taille
wish.review-request: Pas de demande de revue
hold.fixing: "{{ message('wish') }} dans ce job, qui ne fait que corriger. Le prochain passage s'en charge."
did.publish: Passe de correction {{ effect.round }} close
did.size-note: Avertissement de taille ajouté
did.review-request: Revue demandée à {{ effect.reviewers | names }}
