# Save as .github/workflows/write-a-pull-request.yml, and run it twice from the Actions tab.
# The first run writes nothing: its summary holds a preview and a token. The second, given that token, writes.
# For create, choose the branch under "Use workflow from".
name: Write a pull request

on:
  workflow_dispatch:
    inputs:
      command:
        description: "Such as: create --draft, describe 7, or link 7 --issue #12 --ticket ENG-34"
        required: true
      confirm:
        description: The token from the first run. Leave it empty for a preview.

permissions: {}

concurrency: # two confirmations of one preview take turns, so the second finds nothing to do
  group: pr-steward-write-${{ inputs.confirm || github.run_id }}

jobs:
  write:
    runs-on: ubuntu-latest
    timeout-minutes: 40 # create --quick waits up to 30 minutes for the checks
    permissions:
      actions: read # the stored preview, and the checks
      checks: read
      contents: read # create --merge-base pushes, and needs write
      issues: read
      pull-requests: write
      statuses: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        if: startsWith(inputs.command, 'create')
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: OWNER/pr-steward@v0.3.0 # zizmor: ignore[unpinned-uses] version tags never move
        with:
          command: ${{ inputs.command }}
          confirm: ${{ inputs.confirm }}
          # With the workflow's own token, a new pull request's CI waits for approval. An App's token avoids that.
          # token: ${{ secrets.STEWARD_TOKEN }}
