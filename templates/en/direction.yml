direction.block.ai-forbidden: This project does not take AI-generated contributions.
direction.block.rejected-label: This issue has been turned down.
direction.block.duplicate-pr: A pull request already closes this issue.
direction.block.maintainer-disputed: A maintainer disputes this issue.
direction.block.discussion-not-patch: This needs a decision before a patch.
direction.yield.claimed: Someone is working on this.
direction.yield.stale-claim: Someone took this a while ago. Check in with them first.
direction.ambiguous.ai-policy-unclear: The policy on AI is unclear. Ask first.
direction.ambiguous.maintainer-disagreement: It is not clear that the maintainers want this. Ask first.
direction.ambiguous.possible-duplicate-pr: An open pull request may cover this. Ask first.
direction.ambiguous.stale-issue: This may no longer be wanted. Ask first.
direction.ambiguous.needs-reading: Read the thread before you start.
direction.proceed: Nothing stands in the way of a pull request.
direction.source: source
direction.offer: "You could write:"
direction.check-in: >-
  Hi{% if who %} @{{ who }}{% endif %}, are you still working on this? No rush if you are. If not, I would be glad to pick it up.
