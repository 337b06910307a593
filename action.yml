name: PR Steward
description: Watches pull requests, tells flaky failures from real ones, reruns once, and says what each one waits for.
branding:
  icon: git-pull-request
  color: blue

inputs:
  token:
    description: The token to read and write with.
    default: ${{ github.token }}
  repo:
    description: The repository, as owner/name. Default is this one.
  command:
    description: >-
      watch, sweep, or one of direction, create, describe, link, propose, apply, diagnose, flakes, backtest and
      doctor with its flags. Default is chosen by the event.
  target:
    description: The pull request or issue, as 7, owner/repo#7 or its URL.
  confirm:
    description: The token of a preview by create, describe or link, to carry it out.
  dry-run:
    description: true reads everything, writes nothing and prints the decisions.
  error-level:
    description: error or warning. How a failure of this step is annotated; its exit code stays. Default is error.
  # No setting has a default here, or it would override the settings file.
  # generated inputs (scripts/generate.py)
  pull-requests:
    description: "Which pull requests to watch: all, or only requested ones. Default: all."
  watch-label:
    description: "The label that makes a pull request requested. Default: steward."
  watch-authors:
    description: "Authors whose pull requests are requested."
  forks:
    description: "watch or skip pull requests from forks. Default: watch."
  watch-branches:
    description: "Branches whose own runs are watched, or none. If unset, the default branch."
  open-issues:
    description: "What gets an issue: any of broken-branch and flaky-tests. Default: none."
  any-author:
    description: "Lets a person's token act on other people's pull requests. Default: false."
  skip-drafts:
    description: "Skip drafts and WIP titles, unless requested. Default: true."
  max-diff-lines:
    description: "Skip pull requests that change more lines than this, unless requested. Default: off."
  lookback:
    description: "A sweep does not adopt a pull request that has no state and has been idle for longer. Default: 3d."
  rules:
    description: "Your own rules for checks that failed, never reported or hang, as YAML or JSON."
  flaky-checks:
    description: "Checks to rerun once per commit when they fail, by name or as 'workflow / job'."
  never-rerun:
    description: "More checks that are never rerun unasked, beside those that deploy or publish."
  ignore-checks:
    description: "Checks to leave out altogether."
  hold-labels:
    description: "Labels that withhold the ready notice. Default: *do?not?merge*, don*t?merge, no?merge, dnm, hold, hold *, *[ :/-]hold, blocked*, *[ :/-]blocked."
  auto-rerun:
    description: "When to rerun with no rule: likely, evidence (only on a log, history or flaky-checks) or off. Default: likely."
  wait-for-rerun:
    description: "How long the Action follows a rerun that it started, since its end may raise no event. Default: 1h."
  read-logs:
    description: "Read the logs of failed jobs to tell why they failed. Default: true."
  test-reports:
    description: "Names of the artifacts in which your CI uploads JUnit XML reports."
  log-signatures:
    description: "Your own patterns for lines of a log, each marked infra or real."
  handoff-on:
    description: "What the handoff output offers: any of failure, conflict, review and passed. Unset, none if no step reads it. Default: failure, conflict, review."
  review-bots:
    description: "Bots whose review comments count."
  missing-after:
    description: "How long after a push a required check that has not reported counts as missing. Default: 10m."
  blocked-after:
    description: "How long a requested pull request may stay blocked. A local watch takes 10m. Default: 4h."
  reviewer-stuck-after:
    description: "How long a review bot may be at work. Default: 15m."
  silence-after:
    description: "How long a requested pull request may go without any event. A local watch takes 30m. Default: 24h."
  approval-from:
    description: "Whose approval counts: any, people, bot or both. Default: any."
  notify-for:
    description: "Which pull requests get notices and card moves: requested or all. Default: requested."
  notify-on:
    description: "Which notices: all, none, or any of approved, ready, failed, locked, silence, merged, closed, branch-broken, branch-fixed. Default: all."
  notify-comment:
    description: "Notices as a comment that mentions whoever can act. auto: when no other channel is set. Default: auto."
  slack-webhook-url:
    description: "A Slack incoming webhook for notices."
  discord-webhook-url:
    description: "A Discord webhook for notices."
  teams-webhook-url:
    description: "A Microsoft Teams Workflows webhook for notices."
  webhook-url:
    description: "A URL that gets each notice as JSON."
  tracker:
    description: "Where cards are: github, linear, files or none. Default: github."
  close-issues:
    description: "After a merge, close an issue that GitHub left open. Default: false."
  linear-api-key:
    description: "A Linear API key."
  linear-url:
    description: "Linear's GraphQL endpoint. Default: https://api.linear.app/graphql."
  done-state:
    description: "The state of a finished card. If unset, Linear's first completed state, or done in a file."
  tasks-dir:
    description: "The folder of the files tracker. Default: tasks."
  fix:
    description: "What to fix on a requested pull request: reviews, ci, both or none. Default: none."
  max-fix-rounds:
    description: "The most fix rounds on one pull request. Default: 5."
  agent-command:
    description: "The coding agent: a shell command that gets the task on standard input."
  agent-timeout:
    description: "How long each of the setup, agent and check commands may take. Default: 15m."
  agent-tries:
    description: "How often the agent may run in one fix round. Default: 2."
  setup-command:
    description: "A shell command that prepares the agent's checkout."
  check-command:
    description: "A shell command that must pass before a fix or a new pull request is published."
  guidelines:
    description: "Files of the base branch that hold the project's guidelines. Default: AGENTS.md, CLAUDE.md, CONTRIBUTING.md, .github/CONTRIBUTING.md, .github/copilot-instructions.md."
  protected-paths:
    description: "More paths that no fix may touch, written as in .gitignore."
  size-budget:
    description: "The most lines that a pull request may change once it is fixed. Default: 1000."
  escalate-to:
    description: "People or org/team names to ask when a maintainer must decide or review."
  model:
    description: "The name of the model at model-url."
  model-url:
    description: "An OpenAI-compatible endpoint, for reading issues and writing prose."
  model-api-key:
    description: "The key for model-url."
  model-command:
    description: "A shell command that takes a prompt and prints the answer, in place of model-url."
  max-actions-per-head:
    description: "The most actions on one commit. Default: 10."
  max-actions-per-hour:
    description: "The most actions on one pull request in an hour. Default: 20."
  max-actions-per-run:
    description: "The most actions by one process. Default: 50."
  max-retries:
    description: "Failed rounds in a row before a pull request is left alone until its next push. Default: 3."
  state:
    description: "Where state is kept: comment, file or artifact. auto is comment in Actions and file elsewhere. Default: auto."
  comments:
    description: "false where automated comments are not allowed. State is then kept in an artifact. Default: true."
  state-author:
    description: "Whose status comment to trust, beside the token's own. Default: github-actions[bot]."
  language:
    description: "The language of everything that a team sees: en or fr. Default: en."
  templates-dir:
    description: "A folder of the default branch whose templates replace ours."
  disclosure:
    description: "Replaces the words that open everything PR Steward posts."
  # end of inputs

outputs:
  actions:
    description: How many actions this run took.
    value: ${{ steps.steward.outputs.actions }}
  needs-attention:
    description: true if the handoff has any item, else false.
    value: ${{ steps.steward.outputs.needs-attention }}
  handoff:
    description: What needs judgement, as a JSON list that can serve as a matrix.
    value: ${{ steps.steward.outputs.handoff }}
  status:
    description: The last line of a watch that has ended, or empty.
    value: ${{ steps.steward.outputs.status }}
  fix:
    description: The numbers of the pull requests that wait for a fix round, as a JSON list.
    value: ${{ steps.steward.outputs.fix }}
  verdict:
    description: The status that direction gives, such as proceed or block:duplicate-pr.
    value: ${{ steps.steward.outputs.verdict }}
  reason:
    description: The evidence for the verdict, in one line.
    value: ${{ steps.steward.outputs.reason }}
  disclosure-required:
    description: true if the project's policy wants the use of AI disclosed.
    value: ${{ steps.steward.outputs.disclosure-required }}
  needs-reading:
    description: true if a maintainer's words on the issue, or a possible claim to it, still need reading.
    value: ${{ steps.steward.outputs.needs-reading }}
  result:
    description: How create, describe or link ended. One of preview, success, no-op, blocked and partial-result.
    value: ${{ steps.steward.outputs.result }}
  confirm:
    description: The token that carries out the preview.
    value: ${{ steps.steward.outputs.confirm }}
  url:
    description: The pull request that create, describe or link wrote.
    value: ${{ steps.steward.outputs.url }}

runs:
  using: composite
  steps:
    - id: steward
      shell: bash
      run: exec "$(command -v python3 || command -v python || echo python3)" -I "$GITHUB_ACTION_PATH/action/launch.py"
      env:
        GITHUB_TOKEN: ${{ inputs.token || github.token }} # a secret is empty on a fork's event
        STEWARD_REPO: ${{ inputs.repo }}
        STEWARD_COMMAND: ${{ inputs.command }}
        STEWARD_TARGET: ${{ inputs.target }}
        STEWARD_CONFIRM: ${{ inputs.confirm }}
        STEWARD_ERROR_LEVEL: ${{ inputs.error-level }}
        STEWARD_DRY_RUN: ${{ inputs.dry-run }}
        # generated variables (scripts/generate.py)
        STEWARD_PULL_REQUESTS: ${{ inputs.pull-requests }}
        STEWARD_WATCH_LABEL: ${{ inputs.watch-label }}
        STEWARD_WATCH_AUTHORS: ${{ inputs.watch-authors }}
        STEWARD_FORKS: ${{ inputs.forks }}
        STEWARD_WATCH_BRANCHES: ${{ inputs.watch-branches }}
        STEWARD_OPEN_ISSUES: ${{ inputs.open-issues }}
        STEWARD_ANY_AUTHOR: ${{ inputs.any-author }}
        STEWARD_SKIP_DRAFTS: ${{ inputs.skip-drafts }}
        STEWARD_MAX_DIFF_LINES: ${{ inputs.max-diff-lines }}
        STEWARD_LOOKBACK: ${{ inputs.lookback }}
        STEWARD_RULES: ${{ inputs.rules }}
        STEWARD_FLAKY_CHECKS: ${{ inputs.flaky-checks }}
        STEWARD_NEVER_RERUN: ${{ inputs.never-rerun }}
        STEWARD_IGNORE_CHECKS: ${{ inputs.ignore-checks }}
        STEWARD_HOLD_LABELS: ${{ inputs.hold-labels }}
        STEWARD_AUTO_RERUN: ${{ inputs.auto-rerun }}
        STEWARD_WAIT_FOR_RERUN: ${{ inputs.wait-for-rerun }}
        STEWARD_READ_LOGS: ${{ inputs.read-logs }}
        STEWARD_TEST_REPORTS: ${{ inputs.test-reports }}
        STEWARD_LOG_SIGNATURES: ${{ inputs.log-signatures }}
        STEWARD_HANDOFF_ON: ${{ inputs.handoff-on }}
        STEWARD_REVIEW_BOTS: ${{ inputs.review-bots }}
        STEWARD_MISSING_AFTER: ${{ inputs.missing-after }}
        STEWARD_BLOCKED_AFTER: ${{ inputs.blocked-after }}
        STEWARD_REVIEWER_STUCK_AFTER: ${{ inputs.reviewer-stuck-after }}
        STEWARD_SILENCE_AFTER: ${{ inputs.silence-after }}
        STEWARD_APPROVAL_FROM: ${{ inputs.approval-from }}
        STEWARD_NOTIFY_FOR: ${{ inputs.notify-for }}
        STEWARD_NOTIFY_ON: ${{ inputs.notify-on }}
        STEWARD_NOTIFY_COMMENT: ${{ inputs.notify-comment }}
        STEWARD_SLACK_WEBHOOK_URL: ${{ inputs.slack-webhook-url }}
        STEWARD_DISCORD_WEBHOOK_URL: ${{ inputs.discord-webhook-url }}
        STEWARD_TEAMS_WEBHOOK_URL: ${{ inputs.teams-webhook-url }}
        STEWARD_WEBHOOK_URL: ${{ inputs.webhook-url }}
        STEWARD_TRACKER: ${{ inputs.tracker }}
        STEWARD_CLOSE_ISSUES: ${{ inputs.close-issues }}
        STEWARD_LINEAR_API_KEY: ${{ inputs.linear-api-key }}
        STEWARD_LINEAR_URL: ${{ inputs.linear-url }}
        STEWARD_DONE_STATE: ${{ inputs.done-state }}
        STEWARD_TASKS_DIR: ${{ inputs.tasks-dir }}
        STEWARD_FIX: ${{ inputs.fix }}
        STEWARD_MAX_FIX_ROUNDS: ${{ inputs.max-fix-rounds }}
        STEWARD_AGENT_COMMAND: ${{ inputs.agent-command }}
        STEWARD_AGENT_TIMEOUT: ${{ inputs.agent-timeout }}
        STEWARD_AGENT_TRIES: ${{ inputs.agent-tries }}
        STEWARD_SETUP_COMMAND: ${{ inputs.setup-command }}
        STEWARD_CHECK_COMMAND: ${{ inputs.check-command }}
        STEWARD_GUIDELINES: ${{ inputs.guidelines }}
        STEWARD_PROTECTED_PATHS: ${{ inputs.protected-paths }}
        STEWARD_SIZE_BUDGET: ${{ inputs.size-budget }}
        STEWARD_ESCALATE_TO: ${{ inputs.escalate-to }}
        STEWARD_MODEL: ${{ inputs.model }}
        STEWARD_MODEL_URL: ${{ inputs.model-url }}
        STEWARD_MODEL_API_KEY: ${{ inputs.model-api-key }}
        STEWARD_MODEL_COMMAND: ${{ inputs.model-command }}
        STEWARD_MAX_ACTIONS_PER_HEAD: ${{ inputs.max-actions-per-head }}
        STEWARD_MAX_ACTIONS_PER_HOUR: ${{ inputs.max-actions-per-hour }}
        STEWARD_MAX_ACTIONS_PER_RUN: ${{ inputs.max-actions-per-run }}
        STEWARD_MAX_RETRIES: ${{ inputs.max-retries }}
        STEWARD_STATE: ${{ inputs.state }}
        STEWARD_COMMENTS: ${{ inputs.comments }}
        STEWARD_STATE_AUTHOR: ${{ inputs.state-author }}
        STEWARD_LANGUAGE: ${{ inputs.language }}
        STEWARD_TEMPLATES_DIR: ${{ inputs.templates-dir }}
        STEWARD_DISCLOSURE: ${{ inputs.disclosure }}
        # end of variables
    # Only a `uses:` step may upload. State must be kept after a round that failed or was cancelled, too.
    - if: always() && steps.steward.outputs.state-path != ''
      uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
      with:
        name: ${{ steps.steward.outputs.state-name }}
        path: ${{ steps.steward.outputs.state-path }}
        if-no-files-found: error
        retention-days: 30 # a sweep uploads it anew after half of that
        overwrite: true # it holds all that an earlier job of this run uploaded
    # A proposal, a preview, or the history of flakes, which is only a cache.
    - if: always() && steps.steward.outputs.artifact-name != '' && steps.steward.outputs.artifact-path != ''
      continue-on-error: ${{ startsWith(steps.steward.outputs.artifact-name, 'pr-steward-history') }}
      uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
      with:
        name: ${{ steps.steward.outputs.artifact-name }}
        path: ${{ steps.steward.outputs.artifact-path }}
        if-no-files-found: error
        retention-days: ${{ steps.steward.outputs.artifact-days }}
        overwrite: true # a rerun of the job, or a second step of it, uploads the same name
