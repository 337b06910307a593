name: A wrong decision
description: PR Steward did or said something on a pull request that it should not have, or left something undone.
labels: [bug]
body:
  - type: textarea
    id: what
    attributes:
      label: What happened, and what should have?
    validations:
      required: true
  - type: textarea
    id: round
    attributes:
      label: The saved round
      description: >-
        While the pull request is still in that state, run `pr-steward diagnose PR --save round.json` and attach the file.
        We replay it offline, and it becomes the test for the fix. It holds no token or secret setting, but it quotes
        titles, comments and logs, so read it before you post it.
  - type: textarea
    id: setup
    attributes:
      label: The output of `pr-steward --version` and `pr-steward doctor`
      render: text
