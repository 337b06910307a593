# .github/workflows/pr-steward.yml. Most triggers start to work once it is on the default branch.
name: PR Steward

on: # zizmor: ignore[dangerous-triggers] nothing of the pull request is checked out or run
  workflow_run: # Actions CI
    workflows: ["**", "!PR Steward"]
    types: [completed]
  check_run: # outside CI
    types: [completed]
  status:
  pull_request:
    types: [opened, synchronize, reopened, ready_for_review, labeled, unlabeled, dequeued, closed]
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
    steps:
      - uses: OWNER/pr-steward@v0.3.0 # zizmor: ignore[unpinned-uses] version tags never move
        continue-on-error: ${{ startsWith(github.event_name, 'pull_request') }} # these jobs show as checks
        with: # Settings go in .github/pr-steward.yml, which local runs read too. An input overrides the file.
          error-level: ${{ startsWith(github.event_name, 'pull_request') && 'warning' || 'error' }}
