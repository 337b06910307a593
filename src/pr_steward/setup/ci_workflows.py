"""Tells the workflows that test a pull request from labelers, title checks and releases.

A workflow that is wrongly left out makes its failures wait for the sweep, so one that cannot be placed counts as CI.
"""

import re

from pr_steward.settings.table import Settings
from pr_steward.settings.yaml_nodes import Node, at, entries, scalars, texts
from pr_steward.setup.workflows import Workflow, Workflows

_RELEASE_BRANCHES = re.compile(
    r"(releases?|rel|stable|maint|maintenance|support|lts|version|production|prod|deploy|main|master)(?![a-z])"
    r"|v[\d\[*]|[\d\[*][^/]*\.|.*[-/](stable|release|lts|maintenance)$",
    re.IGNORECASE,
)
# Words in the name of an action or a job that looks at a pull request's metadata, and not at its code.
_METADATA_WORDS = re.compile(
    r"\b(label(l?er|s|ing)?|titles?|semantic (pull request|pr)|conventional (commits?|pull request|pr)|pr lint(er)?"
    r"|(auto ?)?assign(er|ee)?|auto ?(merge|approve)|fetch metadata|release drafter|first interaction|welcome"
    r"|greetings?|stale|add to project|milestones?|cla|backport)\b"
)
_METADATA_SCRIPT = re.compile(r"\bpull_request\.(title|body|labels)\b|\bgh pr (edit|merge|review|ready|close)\b")
_PREPARING_ACTION = re.compile(r"checkout|setup|/cache|harden-runner|token|github-script|comment", re.IGNORECASE)
_PREPARING_SCRIPT = re.compile(r"(npm|pnpm|yarn|bun|pip3?|pipx) (ci|i|install|add)\b[^;&|]*")
_TESTS_OR_BUILDS = re.compile(
    r"\b(\w[\w.-]* (run )?(test|build|vet|clippy)|[\w-]*(pytest|unittest|jest|vitest|mocha|rspec|phpunit|ctest)"
    r"|playwright|cypress|tox|nox|make|cmake|bazel\w*|mvnw?|gradlew?)\b"
)
_FETCHES_THE_HEAD = re.compile(
    r"\bhead[._](sha|ref)\b|merge_commit_sha|refs/pull/|pull/.*/(head|merge)|gh pr checkout|^\./\S*checkout", re.M
)
_ONLY_AFTER_THE_MERGE = re.compile(
    r"refs/tags/|ref_type == 'tag'|pull_request\.merged\b"
    r"|github\.ref(_name)? == ('(refs/heads/)?ma(in|ster)'|.*default_branch)"
)


def ci_names(workflows: Workflows) -> tuple[str, ...]:
    """Return the names of the other workflows that test a pull request."""
    return tuple(sorted({each.name for each in workflows.others if _tests_pull_requests(each)}))


def runs_on_pull_requests(workflow: Workflow) -> bool:
    return bool(_pull_request_events(workflow))


def reaches_topic_branches(filters: Node) -> bool:
    """Whether a trigger's filters let through a branch that a pull request may come from."""
    if branches := texts(at(filters, "branches")):
        return any("*" in each and not each.startswith("!") and not _RELEASE_BRANCHES.match(each) for each in branches)
    if "branches-ignore" in entries(filters):
        return "**" not in texts(at(filters, "branches-ignore"))
    return not {"tags", "tags-ignore"} & set(entries(filters))


def _pull_request_events(workflow: Workflow) -> set[str]:
    triggers = workflow.triggers
    on_pulls = {"pull_request", "pull_request_target", "merge_group"} & set(triggers)
    events = {event for event in on_pulls if texts(at(triggers[event], "types")) != ["closed"]}
    return events | {"push"} if "push" in triggers and reaches_topic_branches(triggers["push"]) else events


def _tests_pull_requests(workflow: Workflow) -> bool:
    events, jobs = _pull_request_events(workflow), workflow.jobs
    if not events or not jobs:
        return bool(events)
    # The checkout of `pull_request_target` is the base's, unless the workflow asks for the head.
    sees_the_change = events != {"pull_request_target"} or bool(_FETCHES_THE_HEAD.search(_all_text(workflow.root)))
    return any(
        _may_test(workflow, name) and (sees_the_change or not at(job, "steps").items)
        for name, job in jobs.items()
        if not _runs_only_after_the_merge(job, jobs)
    )


def _runs_only_after_the_merge(job: Node, jobs: dict[str, Node]) -> bool:
    condition = at(job, "if").text or ""
    required = [] if re.search(r"\|\||!\s*\(", condition) else condition.split("&&")
    if any(_ONLY_AFTER_THE_MERGE.search(each) and not re.search(r"!|== false", each) for each in required):
        return True
    if re.search(r"\b(always|cancelled|failure)\(", condition):
        return False
    others = {name: each for name, each in jobs.items() if each is not job}
    return any(_runs_only_after_the_merge(others[name], others) for name in texts(at(job, "needs")) if name in others)


def _may_test(workflow: Workflow, job_id: str) -> bool:
    job = workflow.jobs[job_id]
    if called := at(job, "uses").text:
        return not _names_metadata(called.partition("@")[0].rpartition("/")[2])
    steps = at(job, "steps").items or ()
    if any(_TESTS_OR_BUILDS.search(at(step, "run").text or "") for step in steps):
        return True
    variables = entries(at(workflow.root, "env")) | entries(at(job, "env"))
    others = [step for step in steps if not _is_about_metadata(step, variables)]
    handles_metadata = len(others) < len(steps)
    works_on_code = "checkout" in _all_text(job) and not all(map(_only_prepares, others))
    if _names_metadata(f"{workflow.name} {job_id} {at(job, 'name').text or ''}"):
        return works_on_code and not handles_metadata
    return works_on_code or not handles_metadata


def _names_metadata(name: str) -> bool:
    return bool(_METADATA_WORDS.search(re.sub(r"[\W_]+", " ", name.partition("@")[0].lower())))


def _is_about_metadata(step: Node, variables: dict[str, Node]) -> bool:
    """Whether a step uses the pull request's title or labels. `variables` are those of its job and workflow."""
    if uses := at(step, "uses").text:
        return _names_metadata(uses.partition("/")[2])
    script = at(step, "run").text or ""
    used = [value for name, value in variables.items() if name in script] + [at(step, "env")]
    return any(map(_METADATA_SCRIPT.search, (script, *map(_all_text, used))))


def _only_prepares(step: Node) -> bool:
    uses = at(step, "uses").text or ""
    script = (at(step, "run").text or "").strip()
    return bool(_PREPARING_ACTION.search(uses)) if uses else all(map(_PREPARING_SCRIPT.fullmatch, script.splitlines()))


def _all_text(node: Node) -> str:
    return "\n".join(scalars(node))


def branch_workflows(workflows: Workflows, settings: Settings) -> tuple[str, ...]:
    """Return the names of the workflows that may run on a watched branch, and for no pull request."""
    if settings.watch_branches == ():
        return ()

    def runs_on_a_branch(workflow: Workflow) -> bool:
        push = workflow.triggers.get("push")
        if "schedule" in workflow.triggers or push is None:
            return "schedule" in workflow.triggers
        if branches := texts(at(push, "branches")):
            # The default branch's name is not known here, but it seldom has a slash.
            return settings.watch_branches is not None or any("/" not in each for each in branches)
        return "branches-ignore" in entries(push) or not {"tags", "tags-ignore"} & set(entries(push))

    ci = ci_names(workflows)
    others = (each for each in workflows.others if each.name not in ci and not runs_on_pull_requests(each))
    return tuple(sorted({each.name for each in others if runs_on_a_branch(each)}))
