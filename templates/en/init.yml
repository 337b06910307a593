# What `init` says.

init.wrote: >-
  Wrote {{ path }}{% if file.text %} and {{ file.path }}{% endif %}.
init.dry-run: >-
  A dry run, so {{ path }} was not written{% if file.text %}, nor was {{ file.path }}{% endif %}.
init.listens: The workflow listens to {{ ci | names }}.
init.left-out: It leaves out {{ workflows | names }}, which seem not to test the code; add any that do under `workflow_run`.
init.needs-file: "The workflow goes with this {{ path }}:"
init.no-ci: No workflow here tests pull requests yet, so it listens to any that you add.
init.free: The repository is public, so its minutes on GitHub's standard runners are free.
init.cost: >-
  {% if done.private %}The repository is private, so{% else %}If the repository is private,{% endif %}
  each job is billed as a whole minute. Estimate: {{ estimate.minutes }} minutes a month
  (${{ '%.2f' | format(estimate.dollars) }} if none are included in your plan), of which {{ estimate.sweeps }} for sweeps,
  {{ estimate.ci_events }} for CI events and {{ estimate.pull_request_events }} for pull request events.
  That assumes {{ done.pulls }} pull requests a month (`--pulls-per-month`), each with {{ pushes }} pushes{% if
  done.blueprint.listens_to_reviews %} and {{ reviews }} reviews{% endif %}{% if frugal %}, and {{ failing }}% of CI runs failing{% endif %}.
  {% if estimate.waiting %}The other {{ estimate.waiting }} are spent waiting, if {{ rerun }}% of CI runs get a rerun of
  {{ rerun_minutes }} minutes.{% endif +%}
  Each result from CI outside Actions adds a job.
  {% if done.blueprint.fixes %}Each fix round adds two jobs and the agent's time.{% endif %}
init.frugal: >-
  `--frugal` cuts that to {{ estimate.minutes }} minutes (${{ '%.2f' | format(estimate.dollars) }}): the slim runner, failed
  runs only, no waiting for reruns, and sweeps in working hours.
init.effects: "Once this is on the default branch:"
init.effect.always: >-
  On every pull request{% if settings.skip_drafts %} that is not a draft{% endif %}{% if settings.forks == 'skip' %},
  except those from forks{% endif %}, PR Steward {{ work | join(', and ') }}.
init.effect.requested: >-
  Only with the label {{ settings.watch_label | code }}, or after the comment `/steward watch`, it {{ work | join(', and ') }}.
init.effect.notify-for: To get notices and closing without the label, set `notify-for` to `all`.
init.feature.rerun: reruns flaky CI once
init.feature.explain: >-
  says in {% if settings.comments and settings.state != 'artifact' %}one comment{% else %}the job summary{% endif %} why a
  check failed
init.feature.notify: mentions whoever can act when the pull request is ready, failed or stuck
init.feature.close: marks its issue or ticket done after the merge
init.feature.fix: commits fixes
init.next: "Next:"
init.step.unreadable: Mend this workflow, and add its name under `workflow_run` if it is CI. {{ problem }}
init.step.uses: >-
  Replace `OWNER/pr-steward` in the workflow with the repository that holds your copy of the Action, or run this again with
  `--uses OWNER/NAME --force`. Until then the workflow cannot start.
init.step.other-watchers: Take PR Steward out of {{ done.other_watchers | names }}, or every event is handled twice.
init.step.linear: Add the secret `LINEAR_API_KEY` to the repository.
init.step.dropped: >-
  The old workflow's other jobs also set {{ done.lost_inputs | names }}. Put back what you still want; `git diff` shows the values.
init.step.move-inputs: >-
  Move {{ moved | names }} from the workflow into {{ done.settings.path }}, so that local runs agree with the Action.
init.step.task-files: >-
  The workflow pushes finished task files to the default branch. If that is protected, give its checkout step a `token`
  that may push there.
init.step.agent: Set `agent-command` in the job `propose`. Without it, only reviewers' suggestions are applied.
init.step.app: >-
  {% if done.blueprint.app %}Install a GitHub App with the job's permissions, and add its{% else %}So that CI starts after a fix,
  add a GitHub App's{% endif %} variable `STEWARD_APP_CLIENT_ID` and secret `STEWARD_APP_PRIVATE_KEY`.
init.step.commit: Commit {{ "both files" if done.settings.text else "the workflow" }} to the default branch.
init.step.doctor: Run `pr-steward doctor`. With a token, it says what would happen on your recent pull requests.
init.effect.trial: >-
  This is a trial. Its token can only read, and each run's summary shows the comments and reruns that it would have made.
init.effect.branches: >-
  On the default branch and in nightly runs it {% if reruns %}reruns flaky jobs and {% endif %}explains failures
  {% if opens_issues %}in an issue.{% else %}in the job summary. `--open-issues` makes that an issue.{% endif %}
