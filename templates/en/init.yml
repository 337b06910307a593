# What `init` says.

init.ask-forks: >-
  The repository is public. Watch pull requests from forks too? Their failed jobs are then rerun, and none of their code
  runs here.
init.wrote: Wrote {{ path }}.
init.dry-run: A dry run, so {{ path }} was not written.
init.listens: It listens to {{ ci | names }}.
init.no-ci: No workflow here runs on pull requests yet, so it listens to every workflow.
init.free: The repository is public, so its minutes on GitHub's standard runners are free.
init.cost: >-
  {% if done.private %}The repository is private, so{% else %}If the repository is private,{% endif %}
  each job is billed as a whole minute. Estimate: {{ estimate.minutes }} minutes a month
  (${{ '%.2f' | format(estimate.dollars) }} if none are included in your plan), of which {{ estimate.sweeps }} for sweeps,
  {{ estimate.ci_events }} for CI events and {{ estimate.pull_request_events }} for pull request events.
  That assumes {{ done.pulls }} pull requests a month (`--pulls-per-month`), each with {{ pushes }} pushes and
  {{ reviews }} reviews{% if frugal %}, and {{ failing }}% of CI runs failing{% endif %}.
  {% if done.blueprint.fixes %}Each fix round adds two jobs and the agent's time.{% endif %}
init.frugal: >-
  `--frugal` cuts that to {{ estimate.minutes }} minutes (${{ '%.2f' | format(estimate.dollars) }}): the slim runner, failed
  runs only, and sweeps in working hours.
init.next: "Next:"
init.step.unreadable: Mend this workflow, and add its name under `workflow_run` if it is CI. {{ problem }}
init.step.uses: >-
  Replace `OWNER/pr-steward` in it with the repository that holds your copy of the Action, or run this again with
  `--uses OWNER/NAME --force`. Until then the workflow cannot start.
init.step.other-watchers: Take PR Steward out of {{ done.other_watchers | names }}, or every event is handled twice.
init.step.linear: Add the secret `LINEAR_API_KEY` to the repository.
init.step.task-files: Add a checkout of the base branch before the Action's step, and a commit of the task files after it.
init.step.agent: Set `agent-command` in the job `propose`. Without it, only reviewers' suggestions are applied.
init.step.app: >-
  So that CI starts after a fix, add a GitHub App's variable `STEWARD_APP_CLIENT_ID` and secret `STEWARD_APP_PRIVATE_KEY`.
init.step.forks: >-
  Pull requests from forks are skipped. To rerun their flaky jobs too{% if done.private is none %}, as most public
  repositories want{% endif %}, put `forks: watch` in .github/pr-steward.yml.
init.step.commit: Run `pr-steward doctor`, then commit the workflow to the default branch.
