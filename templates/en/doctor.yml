# What `doctor` says. Each finding has a message and a remedy, which get the same facts.

doctor.verdict: >-
  {% if not errors and not warnings %}No problems found.{% else %}Found {% if errors %}{{ errors }}
  error{{ "s" if errors > 1 else "" }}{% endif %}{% if errors and warnings %} and
  {% endif %}{% if warnings %}{{ warnings }} warning{{ "s" if warnings > 1 else "" }}{% endif %}.{% endif %}
doctor.error: "error:"
doctor.warning: "warning:"
doctor.checked: Checked {{ files | names }}.
doctor.checked-on-github: >-
  Read GitHub{% if viewer %} as {{ viewer | code }}{% endif %}, with {{ pulls }} recent pull
  request{{ "s" if pulls != 1 else "" }}.
doctor.forecast: >-
  Of the last {% if seen > 1 %}{{ seen }} pull requests{% else %}pull request{% endif %}, {{ watched }} would be
  watched.{% if followed < watched %} {{ followed }} of those asked for notices and closing, by label, command or
  author.{% endif +%}
  {% if reasons %}Skipped: {{ reasons | join(', ') }}.{% endif %}
doctor.forecast.skip.fork: "{{ count }} from a fork"
doctor.forecast.skip.stopped: "{{ count }} after `/steward stop`"
doctor.forecast.skip.draft: "{{ count }} in draft"
doctor.forecast.skip.wip-title: "{{ count }} with a work-in-progress title"
doctor.forecast.skip.not-requested: "{{ count }} without the label"
doctor.forecast.skip.diff-too-large: "{{ count }} over `max-diff-lines`"
doctor.gap.github: "Not checked: the token, and what would happen on recent pull requests. {{ reason }}"
doctor.gap.pulls: "Not checked: what would happen on recent pull requests. {{ reason }}"
doctor.gap.settings: "Not checked: the settings file of the default branch. {{ reason }}"
doctor.gap.workflows: "Not checked: the workflows of the default branch. {{ reason }}"
doctor.gap.checks: "Not checked: whether patterns match recent checks. {{ reason }}"
doctor.gap.no-checks: "Not checked: patterns, since no recent pull request has a check."

doctor.settings.invalid: "{{ error }}"
doctor.settings.invalid.remedy: >-
  Correct it. Until then every run ends with exit code 2, and any other finding here assumes the defaults.

doctor.settings.is-workflow: This is a workflow, in the place of the settings file, so GitHub never runs it.
doctor.settings.is-workflow.remedy: Move it to .github/workflows/.

doctor.settings.not-pushed: >-
  The default branch does not have this version of the settings file, and runs read only that branch.
doctor.settings.not-pushed.remedy: Merge it into the default branch, or pull if yours is the older one.

doctor.settings.misplaced: No run reads this file.
doctor.settings.misplaced.remedy: Move its settings to .github/pr-steward.yml.

doctor.input.invalid: "{{ error }}"
doctor.input.invalid.remedy: Correct that input. Until then the step ends with exit code 2.

doctor.input.not-text: The input {{ name | code }} is a list or a mapping, so GitHub rejects the whole workflow.
doctor.input.not-text.remedy: Make it text, with quotes or with `|` after the colon, or move it to .github/pr-steward.yml.

doctor.input.unknown: The Action has no input {{ name | code }}, so it is ignored.
doctor.input.unknown.remedy: "{% if close %}Did you mean {{ close | code }}?{% else %}Remove it.{% endif %}"

doctor.input.secret-in-plain: "{{ name | code }} is a secret, and anyone who can read the workflow can read it."
doctor.input.secret-in-plain.remedy: >-
  Revoke it, store a new one as a secret of the repository, and write {{ wanted | code }}.

doctor.input.as-variable: >-
  {{ variable | code }} under `env` never reaches PR Steward: the Action sets it from its input.
doctor.input.as-variable.remedy: Give it under `with`, as {{ name | code }}.

doctor.input.hides-file: The input {{ name | code }} overrides another value in {{ hidden }}.
doctor.input.hides-file.remedy: Remove one of the two. Local runs read only the file.

doctor.input.dry-run: This step is a dry run, so it reruns nothing and tells nobody.
doctor.input.dry-run.remedy: Remove `dry-run` once you trust what the job summary shows.

doctor.workflow.missing: No workflow has a step in which PR Steward watches this repository.
doctor.workflow.missing.remedy: >-
  {% if taken %}Give this file such a step, or replace it with `pr-steward init --force`. Settings belong in
  .github/pr-steward.yml, one folder up.{% else %}Run `pr-steward init`.{% endif %}

doctor.workflow.invalid: "{{ error }}"
doctor.workflow.invalid.remedy: Correct it, or write it afresh with `pr-steward init --force`.

doctor.workflow.unreadable: "{{ error }}"
doctor.workflow.unreadable.remedy: Correct it. If it is CI, see that its name stands under `workflow_run`.

doctor.workflow.placeholder: "`OWNER/pr-steward` is a placeholder, so the workflow cannot start."
doctor.workflow.placeholder.remedy: Replace it, in each `uses`, with the repository that holds your copy of the Action.

doctor.workflow.no-checkout: >-
  {% if tasks %}`tracker: {{ tracker }}`{% else %}An Action in a folder of this repository{% endif %} needs a checkout, and the
  job has none.
doctor.workflow.no-checkout.remedy: >-
  Add `actions/checkout` before this step{% if tasks %}, for the default branch, and commit the task files after it.
  `pr-steward init --dry-run` shows both steps{% endif %}.

doctor.workflow.shared: PR Steward leaves out every check of its own workflow, so it will never see {{ jobs | names }}.
doctor.workflow.shared.remedy: Keep CI and PR Steward in separate workflow files.

doctor.trigger.no-ci: >-
  No `workflow_run` trigger listens for a pull request's CI to finish, so a failed job waits for the next sweep.
doctor.trigger.no-ci.remedy: >-
  Under `on`, put {{ ('workflow_run: {workflows: [' ~ wanted ~ '], types: [completed]}') | code }}.

doctor.trigger.ci-unheard: >-
  `workflow_run` does not listen to {{ names | names }}, so a failure there waits for the next sweep.
doctor.trigger.ci-unheard.remedy: Add {{ wanted | code }} to its `workflows`.

doctor.trigger.unknown-ci: "`workflow_run` listens to {{ name | code }}, which matches no workflow here."
doctor.trigger.unknown-ci.remedy: >-
  {% if close %}Did you mean {{ close | code }}?{% else %}Write the workflow's `name`, not its file, or remove
  it.{% endif %}
doctor.trigger.hears-itself: "`workflow_run` also listens to this workflow, so each of its runs starts more of them."
doctor.trigger.hears-itself.remedy: Add {{ pattern | code }}, in quotes, as the last of its `workflows`.

doctor.trigger.outside-ci: >-
  Nothing listens to {{ names | names }}, from outside Actions, so a failure there waits for the next sweep.
doctor.trigger.outside-ci.remedy: Add {{ event | code }} under `on`.

doctor.trigger.no-schedule: >-
  There is no `schedule`. Conflicts, missing checks and clocks raise no event, so they go unnoticed.
doctor.trigger.no-schedule.remedy: >-
  Under `on`, put `schedule: [{cron: "23 * * * *"}]`.

doctor.trigger.no-dispatch: >-
  There is no `workflow_dispatch`, so a long wait for a rerun cannot be handed on. Its result then waits for the next sweep.
doctor.trigger.no-dispatch.remedy: Add `workflow_dispatch` under `on`.

doctor.token.followers: >-
  A rerun that the workflow's own token asks for raises no `workflow_run` event. So {{ names | names }} will not run after it.
doctor.token.followers.remedy: Let PR Steward act as a GitHub App, with `pr-steward init --app --force`.

doctor.trigger.on-the-hour: The sweep is due on the hour, when GitHub delays and drops the most scheduled runs.
doctor.trigger.on-the-hour.remedy: Pick an odd minute, such as 23.

doctor.trigger.missing: >-
  {% if event == 'pull_request' %}A merge or a close{% elif event == 'issue_comment' %}A `/steward` command{% else %}A
  review{% endif %} starts no run, so it waits for the next sweep.
doctor.trigger.missing.remedy: >-
  {% if event == 'pull_request' %}Add `closed` to the `types` of `pull_request`{% elif event == 'issue_comment' %}Add
  `issue_comment` under `on`{% else %}Add `pull_request_review` under `on`{% endif %}.
doctor.trigger.types: >-
  `pull_request` lacks {{ types | names }}.
  {% if 'unlabeled' in types %}When a hold label is taken off, `ready` waits for the next sweep.{% endif +%}
  {% if 'dequeued' in types %}A removal from the merge queue waits for the next sweep.{% endif %}
doctor.trigger.types.remedy: Add {{ types | names }} to its `types`.

doctor.trigger.unhandled: PR Steward does not handle {{ event | code }} events, so each of those runs fails.
doctor.trigger.unhandled.remedy: Remove that trigger, or give the step a `command`.

doctor.trigger.target: >-
  GitHub blocks `pull_request_target` by default in public repositories, and PR Steward does not need it.
doctor.trigger.target.remedy: Use `pull_request`. Forks are served by `workflow_run` and the sweep.

doctor.permission.missing: The job {{ job | code }} lacks {{ wanted | names }}, so GitHub will refuse part of its work.
doctor.permission.missing.remedy: Add what is missing under its `permissions`.

doctor.permission.unset: >-
  The job {{ job | code }} names no `permissions`. It gets the repository's default, which is either too little or too
  much.
doctor.permission.unset.remedy: Add `permissions` with {{ wanted | names }}.

doctor.permission.excess: The job {{ job | code }} has {{ granted | names }}, which is more than it needs.
doctor.permission.excess.remedy: Keep to {{ wanted | names }}.

doctor.permission.agent-can-write: >-
  The job {{ job | code }} runs an agent and the pull request's code, and has {{ granted | names }}.
doctor.permission.agent-can-write.remedy: Give it only `read` permissions, and run `apply` in a job of its own.

doctor.concurrency.artifact: >-
  State is kept in an artifact, but runs of the job {{ job | code }} can overlap, and then each may act.
doctor.concurrency.artifact.remedy: "Give it one group for the whole repository: `concurrency: {group: pr-steward}`."

doctor.concurrency.loses-events: >-
  {% if cancels %}A newer run cancels one that may be in the middle of an action.{% else %}All runs share one group,
  which keeps only one of them waiting, so other pull requests' events are lost.{% endif %}
doctor.concurrency.loses-events.remedy: >-
  {% if cancels %}Remove `cancel-in-progress`.{% else %}Use the group that `pr-steward init --dry-run` shows.{% endif %}

doctor.state.file: "With `state: file`, what a run has done is forgotten when its runner is, so notices repeat."
doctor.state.file.remedy: "Remove it, or use `state: artifact`."

doctor.fix.no-jobs: "`fix` is set, but no job runs {{ missing | names }}, so nothing will be fixed."
doctor.fix.no-jobs.remedy: >-
  Run `pr-steward init --fix --force`. That drops your edits to the workflow; to keep them, pass `--dry-run` too, and
  copy the new jobs and the first job's `outputs` and `id`.

doctor.fix.not-set: The job {{ job | code }} does not see the setting `fix`, so it has nothing to do.
doctor.fix.not-set.remedy: "Put `fix: reviews` in .github/pr-steward.yml, which every job reads."

doctor.fix.no-comments: "Fixes reply in comments, so `comments: false` withholds them all."
doctor.fix.no-comments.remedy: Remove `fix`, or allow comments.

doctor.fix.no-agent: "`fix: ci` needs an agent, and the job {{ job | code }} has none."
doctor.fix.no-agent.remedy: Give its step the input `agent-command`.
doctor.fix.bots-unread: >-
  The job {{ job | code }} has no agent, so a bare suggestion of one of `review-bots` is committed unread.
doctor.fix.bots-unread.remedy: Give its step the input `agent-command`, or take the bots out of `review-bots`.

doctor.fix.token: >-
  The job {{ job | code }} commits with the workflow's own token, so CI waits for approval after every fix.
doctor.fix.token.remedy: Give its step a GitHub App's or a person's token as the input `token`.

doctor.fix.token-fallback: >-
  Until its other token is set up, the job {{ job | code }} commits with the workflow's own, and CI waits for approval
  after every fix.
doctor.fix.token-fallback.remedy: >-
  Set that token up (the workflow of `init` takes a GitHub App's `STEWARD_APP_CLIENT_ID` and `STEWARD_APP_PRIVATE_KEY`),
  then remove `|| github.token`.

doctor.tracker.no-key: "`tracker: {{ tracker }}` needs a key, and this step has none."
doctor.tracker.no-key.remedy: Give it the input `{{ input }}`, from a secret.

doctor.channel.no-notices: "`notify-on` is `none`, so nothing is ever sent to {{ channels | names }}."
doctor.channel.no-notices.remedy: Name some notices in `notify-on`, or remove the channel.

doctor.channel.no-pulls: >-
  {% if all_skipped %}Every recent pull request would be skipped, so nothing is sent to {{ channels | names }}.
  {%- else %}Notices go to {{ channels | names }} only for a pull request with the label {{ label | code }}, a comment
  `/steward watch` or an author in `watch-authors`.{% if seen %} None of the last {{ seen }} would send any.{% endif %}
  {%- endif %}
doctor.channel.no-pulls.remedy: >-
  {% if all_skipped %}Change the setting that skips them, or remove the channel.{% else %}Set `notify-for: all`, or name
  people in `watch-authors`.{% endif %}

doctor.tracker.no-pulls: >-
  {% if all_skipped %}Every recent pull request would be skipped, so no card is closed.
  {%- else %}A card is closed only for a pull request with the label {{ label | code }}, a comment `/steward watch` or an
  author in `watch-authors`. None of the last {{ seen }} would close one.{% endif %}
doctor.tracker.no-pulls.remedy: >-
  {% if all_skipped %}Change the setting that skips them.{% else %}Set `notify-for: all`, name people in `watch-authors`,
  or add the label.{% endif %}

doctor.tracker.few-pulls: >-
  {{ missed }} of the {{ naming }} recent pull requests that name a card would not close it, since they lack the label
  {{ label | code }}.
doctor.tracker.few-pulls.remedy: "Set `notify-for: all`, name people in `watch-authors`, or add the label."

doctor.tracker.no-cards: No recent pull request names a card for `tracker` {{ tracker | code }}.
doctor.tracker.no-cards.remedy: Put the card's id in the title or the branch name, or after `Fixes` in the description.

doctor.pulls.skipped: >-
  {{ count }} of the last {{ seen }} pull requests would be skipped,
  {% if setting == 'pull-requests' %}since none has the label
  {{ label | code }}{% else %}since they are larger than `max-diff-lines`{% endif %}.
doctor.pulls.skipped.remedy: >-
  {% if setting == 'pull-requests' %}Add the label, name people in `watch-authors`, or set `pull-requests: all`.
  {%- else %}Raise or remove that limit.{% endif %}

doctor.review-bots.unlisted: >-
  `review-bots` does not list {{ bots | names }}, which reviewed recent pull requests. Their comments and verdicts are
  ignored.
doctor.review-bots.unlisted.remedy: Add {{ bots | names }} to `review-bots`. If no bot should count, set it to `[]`.

doctor.review-bots.unmatched: >-
  {{ pattern | code }} in `review-bots` matches no bot on the last
  {% if seen > 1 %}{{ seen }} pull requests{% else %}pull request{% endif %}.
doctor.review-bots.unmatched.remedy: >-
  {% if close %}Did you mean {{ close | code }}?{% elif person %}Remove it. {{ person | code }} is a user account, whose
  reviews count if it has write access.{% else %}Write the login that the bot's comments show, or remove it.{% endif %}

doctor.flaky.reruns-off: "With `auto-rerun: off`, the checks in `flaky-checks` get no rerun."
doctor.flaky.reruns-off.remedy: "Set `auto-rerun: evidence`, or write a rule for them."

doctor.rule.no-comments: "Rule {{ rule }} posts a comment, which `comments: false` withholds."
doctor.rule.no-comments.remedy: Remove the rule, or allow comments.

doctor.pattern.unmatched: >-
  {{ pattern | code }} in {% if rule %}rule {{ rule }}{% else %}{{ setting | code }}{% endif %} matches no check of the
  last {% if seen > 1 %}{{ seen }} pull requests{% else %}pull request{% endif %}.
doctor.pattern.unmatched.remedy: >-
  {% if close %}Did you mean {{ close | code }}?{% else %}Write the check's name as a pull request shows it, or remove
  the pattern.{% endif %}

doctor.token.refused: "{{ error }}"
doctor.token.refused.remedy: Check the name {{ repository | code }}, and set `GITHUB_TOKEN` to a token that can see it.

doctor.token.cannot-read: "{{ error }}"
doctor.token.cannot-read.remedy: >-
  Give the token read access to actions, checks, contents, pull requests and commit statuses.

doctor.token.cannot-write: >-
  {% if lacks_scope %}The token lacks the scope `repo`{% else %}{{ viewer | code }} has no write access here{% endif %},
  so a local watch cannot rerun jobs. The workflow has a token of its own.
doctor.token.cannot-write.remedy: >-
  {% if lacks_scope %}Run `gh auth refresh --scopes repo`, or make a token with that scope{% else %}Ask for write
  access, or leave reruns to the workflow{% endif %}.

doctor.trigger.branches: >-
  {% if names %}The runs of {{ names | names }} start no round{% else %}The job's `if` drops the default branch's runs{% endif %}, so a
  broken branch waits for the next sweep.
doctor.trigger.branches.remedy: Run `pr-steward init --force`, which keeps your settings.
