direction.block.ai-forbidden: Ce projet n'accepte pas les contributions générées par IA.
direction.block.rejected-label: Ce ticket a été refusé.
direction.block.duplicate-pr: Une pull request ferme déjà ce ticket.
direction.block.maintainer-disputed: Un mainteneur conteste ce ticket.
direction.block.discussion-not-patch: Il faut une décision avant un correctif.
direction.yield.claimed: Quelqu'un y travaille.
direction.yield.stale-claim: Quelqu'un s'en est chargé il y a un moment. Prenez d'abord de ses nouvelles.
direction.ambiguous.ai-policy-unclear: La politique sur l'IA n'est pas claire. Demandez d'abord.
direction.ambiguous.maintainer-disagreement: Il n'est pas sûr que les mainteneurs en veuillent. Demandez d'abord.
direction.ambiguous.possible-duplicate-pr: Une pull request ouverte traite peut-être ce sujet. Demandez d'abord.
direction.ambiguous.stale-issue: Ce n'est peut-être plus d'actualité. Demandez d'abord.
direction.ambiguous.needs-reading: Lisez la discussion avant de commencer.
direction.proceed: Rien ne s'oppose à une pull request.
direction.source: source
direction.offer: "Vous pourriez écrire :"
direction.check-in: >-
  Bonjour{% if who %} @{{ who }}{% endif %}, travaillez-vous toujours sur ce sujet ? Si oui, rien ne presse. Sinon, je le reprendrais volontiers.
