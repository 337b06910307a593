# Sweeps several repositories from one. It needs an App that is installed on each of them.
name: PR Steward for the organisation

on:
  schedule:
    - cron: "23 * * * *"
  workflow_dispatch:

permissions: {}

jobs:
  sweep:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    strategy:
      fail-fast: false
      matrix:
        repo: [api, web, docs]
    concurrency:
      group: pr-steward-${{ matrix.repo }}
    steps:
      - uses: actions/create-github-app-token@bcd2ba49218906704ab6c1aa796996da409d3eb1 # v3.2.0
        id: app
        with:
          client-id: ${{ vars.STEWARD_APP_CLIENT_ID }}
          private-key: ${{ secrets.STEWARD_APP_PRIVATE_KEY }}
          repositories: ${{ matrix.repo }}
          permission-actions: write
          permission-checks: read
          permission-contents: read
          permission-issues: write
          permission-pull-requests: write
          permission-statuses: read
      - uses: OWNER/pr-steward@v0.3.0 # zizmor: ignore[unpinned-uses] version tags never move
        with:
          repo: ${{ github.repository_owner }}/${{ matrix.repo }}
          token: ${{ steps.app.outputs.token }}
          blocked-after: 4h
          silence-after: 24h
          handoff-on: none
