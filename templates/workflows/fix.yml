# .github/workflows/pr-steward.yml. Most triggers start to work once it is on the default branch.
name: PR Steward

on: # zizmor: ignore[dangerous-triggers] the pull request's code runs only in a job that cannot write
  workflow_run: # Actions CI
    workflows: ["**", "!PR Steward"]
    types: [completed]
  check_run: # outside CI
    types: [completed]
  status:
  pull_request:
    types: [opened, synchronize, reopened, ready_for_review, labeled, unlabeled, dequeued, closed]
  pull_request_review:
    types: [submitted]
  issue_comment:
    types: [created]
  schedule: # conflicts and missing checks raise no event
    - cron: "23 * * * *"
  workflow_dispatch:
    inputs: # a job that cannot wait for a rerun hands it on to a new run
      follow:
        description: The pull requests to look at. Leave it empty for all.

permissions: {}

jobs:
  steward:
    if: >- # not for our own runs, a check that has not ended, an ordinary comment, or a fork's event, which cannot write
      github.event.workflow_run.name != github.workflow
      && github.event.state != 'pending'
      && (!github.event.comment || contains(github.event.comment.body, '/steward'))
      && github.event.pull_request.head.repo.id == github.event.pull_request.base.repo.id
    runs-on: ubuntu-latest
    timeout-minutes: 15
    concurrency: # by commit for CI events; none for jobs that show as checks, since a cancelled one looks failed
      group: >-
        pr-steward-${{ github.event.workflow_run.head_sha || github.event.check_run.head_sha || github.event.sha
        || (github.event_name == 'schedule' && 'sweep') || github.run_id }}
    permissions:
      actions: write # rerun jobs
      checks: read
      contents: read
      issues: write # comment on a card, or close it; answer /steward direction
      pull-requests: write # the status comment
      statuses: read
    outputs:
      fix: ${{ steps.steward.outputs.fix }}
    steps:
      - uses: OWNER/pr-steward@v0.3.0 # zizmor: ignore[unpinned-uses] version tags never move
        continue-on-error: ${{ startsWith(github.event_name, 'pull_request') }} # these jobs show as checks
        id: steward
        with: # Settings go in .github/pr-steward.yml, which local runs read too. An input overrides the file.
          error-level: ${{ startsWith(github.event_name, 'pull_request') && 'warning' || 'error' }}
          fix: reviews

  propose: # runs the agent and the pull request's code, with a token that can only read
    needs: steward
    if: ${{ !cancelled() && needs.steward.outputs.fix != '' && needs.steward.outputs.fix != '[]' }}
    runs-on: ubuntu-latest
    timeout-minutes: 190
    strategy:
      fail-fast: false
      matrix:
        number: ${{ fromJSON(needs.steward.outputs.fix) }}
    concurrency:
      group: pr-steward-propose-${{ matrix.number }}
    permissions:
      actions: read
      checks: read
      contents: read
      issues: read
      pull-requests: read
      statuses: read
    steps:
      # - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0 # only Codex needs this, for its sandbox
      - uses: OWNER/pr-steward@v0.3.0 # zizmor: ignore[unpinned-uses] version tags never move
        continue-on-error: ${{ startsWith(github.event_name, 'pull_request') }} # these jobs show as checks
        with: # With no agent-command, suggestions are applied and other comments are left for the author.
          command: propose
          target: ${{ matrix.number }}
          error-level: ${{ startsWith(github.event_name, 'pull_request') && 'warning' || 'error' }}
          fix: reviews
          # agent-command: npx --yes @anthropic-ai/claude-code -p --bare --permission-mode acceptEdits --add-dir "$PR_STEWARD_LOGS"
          # setup-command: npm ci
          # check-command: npm test
        # env:
        #   ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}

  apply: # can write, and runs nothing of the pull request
    needs: [steward, propose]
    if: ${{ !cancelled() && needs.propose.result != 'skipped' }}
    runs-on: ubuntu-latest
    timeout-minutes: 15
    strategy:
      fail-fast: false
      matrix:
        number: ${{ fromJSON(needs.steward.outputs.fix) }}
    concurrency:
      group: pr-steward-apply-${{ matrix.number }}
    permissions:
      actions: read
      checks: read
      contents: write # the commit
      issues: read
      pull-requests: write # the replies
      statuses: read
    steps:
      # CI waits for approval after a commit by the workflow's own token. An App's token starts it at once.
      - uses: actions/create-github-app-token@bcd2ba49218906704ab6c1aa796996da409d3eb1 # v3.2.0
        id: app
        if: vars.STEWARD_APP_CLIENT_ID != '' && github.actor != 'dependabot[bot]' # its runs get no secrets
        with:
          client-id: ${{ vars.STEWARD_APP_CLIENT_ID }}
          private-key: ${{ secrets.STEWARD_APP_PRIVATE_KEY }}
          permission-actions: read
          permission-checks: read
          permission-contents: write
          permission-issues: read
          permission-pull-requests: write
          permission-statuses: read
      - uses: OWNER/pr-steward@v0.3.0 # zizmor: ignore[unpinned-uses] version tags never move
        continue-on-error: ${{ startsWith(github.event_name, 'pull_request') }} # these jobs show as checks
        with:
          command: apply
          target: ${{ matrix.number }}
          error-level: ${{ startsWith(github.event_name, 'pull_request') && 'warning' || 'error' }}
          fix: reviews
          token: ${{ steps.app.outputs.token || github.token }}
