"""Converts GitHub's JSON to domain values."""

import re
from datetime import datetime

from msgspec.structs import replace

from pr_steward.domain.checks import WORKFLOWS_FOLDER, CheckState, Job, JobStep, Run
from pr_steward.domain.pulls import Comment, MergeState, PullRequest, QueueRemoval, Review
from pr_steward.github.errors import Json
from pr_steward.github.graphql import dig, nodes_of

DELETED_FORK = "a deleted fork"

_STATES = {
    "SUCCESS": CheckState.PASSED,
    "NEUTRAL": CheckState.SKIPPED,
    "SKIPPED": CheckState.SKIPPED,
    "FAILURE": CheckState.FAILED,
    "ERROR": CheckState.FAILED,
    "TIMED_OUT": CheckState.FAILED,
    "STARTUP_FAILURE": CheckState.FAILED,
    "CANCELLED": CheckState.CANCELLED,
    "STALE": CheckState.CANCELLED,
    "ACTION_REQUIRED": CheckState.AWAITING_PERSON,
    "WAITING": CheckState.AWAITING_PERSON,
    "IN_PROGRESS": CheckState.RUNNING,
}
_REPLACES = r"\b(?:supersed|replac|obsolet|instead of|in place of|alternative to)"
_LANDS = (
    r"^(?:pull request resolved|pr-url|pull-request|pr close|merge[sd]?(?: pull request)?|auto merge of)"
    r":? \S*[#/]{number}\b|^closes #{number} from |\A.*\(#{number}\)$"
)
_MERGES = {
    "CLEAN": MergeState.CLEAN,
    "HAS_HOOKS": MergeState.CLEAN,
    "UNSTABLE": MergeState.CLEAN,
    "BLOCKED": MergeState.BLOCKED,
    "DRAFT": MergeState.BLOCKED,
    "BEHIND": MergeState.BEHIND,
    "DIRTY": MergeState.CONFLICT,
}


def moment(text: str) -> datetime:
    return datetime.fromisoformat(text)


def optional_moment(text: str | None) -> datetime | None:
    return moment(text) if text else None


def login(actor: Json) -> str:
    """Return the login as REST spells it.

    GraphQL omits a bot's `[bot]` suffix, and gives null for a deleted account.
    """
    if not actor:
        return "ghost"
    name: str = actor["login"]
    return name.removesuffix("[bot]") + "[bot]" if actor["__typename"] == "Bot" else name


def reviewer(node: Json) -> str:
    """Return a requested reviewer's login or `org/team`, or an empty string if the token may not see it."""
    return login(node) if dig(node, "login") else dig(node, "combinedSlug") or ""


def removal(node: Json) -> QueueRemoval:
    return QueueRemoval(moment(node["createdAt"]), node["reason"] or "", dig(node, "beforeCommit", "oid") or "")


def state(name: str | None) -> CheckState:
    return _STATES.get(name or "", CheckState.QUEUED)


def progress(node: Json) -> CheckState:
    return state(node["conclusion"] if node["status"] == "COMPLETED" else node["status"])


def rest_progress(item: Json) -> CheckState:
    """Return the state of a run or a job of the REST API. One that waits for an environment is still under way."""
    if item["conclusion"]:
        return state(item["conclusion"].upper())
    return CheckState.RUNNING if item["status"] == "in_progress" else CheckState.QUEUED


def rest_run(run: Json) -> Run:
    at_home = dig(run, "head_repository", "id") == run["repository"]["id"]
    return Run(
        id=run["id"],
        workflow=run.get("name") or "",
        path=run["path"].partition("@")[0],
        event=run["event"],
        attempt=run.get("run_attempt", 1),
        state=rest_progress(run),
        created_at=moment(run["created_at"]),
        updated_at=moment(run["updated_at"]),
        url=run["html_url"],
        branch=run["head_branch"] or "",
        commit=run["head_sha"],
        fork="" if at_home else dig(run, "head_repository", "full_name") or DELETED_FORK,
        started_at=moment(run.get("run_started_at") or run["created_at"]),
        started_by=dig(run, "triggering_actor", "login") or "",
        committed_at=optional_moment(dig(run, "head_commit", "timestamp")),
    )


def rest_job(job: Json, run: Run) -> Job:
    return Job(
        id=job["id"],
        name=job["name"],
        state=rest_progress(job),
        started_at=moment(job["started_at"]),
        finished_at=optional_moment(job["completed_at"]),
        app="github-actions",
        run=replace(run, attempt=job.get("run_attempt", run.attempt)),
        url=job["html_url"] or "",
        steps=steps(job),
        platform=", ".join(job.get("labels") or ())[:100],
    )


def steps(job: Json) -> tuple[JobStep, ...]:
    return tuple(map(_step, job.get("steps") or ()))


def _step(step: Json) -> JobStep:
    times = (optional_moment(step.get(name)) for name in ("started_at", "completed_at"))
    return JobStep(step["name"], rest_progress(step), *times)


def pull_request(node: Json) -> PullRequest:
    return PullRequest(
        number=node["number"],
        title=node["title"],
        url=node["url"],
        author=login(node["author"]),
        state="merged" if _was_landed(node) else node["state"].lower(),
        draft=node["isDraft"],
        fork=node["isCrossRepository"],
        locked=node["locked"],
        labels=tuple(label["name"] for label in nodes_of(node["labels"])),
        changed_lines=node.get("additions", 0) + node.get("deletions", 0),
        head=node["headRefOid"],
        head_branch=node["headRefName"],
        head_repository=dig(node, "headRepository", "nameWithOwner") or "",
        base=node["baseRefName"],
        base_commit=node["baseRefOid"],
        merge=_merge(node) if "mergeable" in node else MergeState.UNKNOWN,
        review_decision=(node.get("reviewDecision") or "").lower().replace("_", "-"),
        created_at=moment(node["createdAt"]),
        updated_at=moment(node["updatedAt"]),
        closed_at=optional_moment(node["closedAt"]),
    )


def _was_landed(node: Json) -> bool:
    """Whether the commit that closed the pull request is its own change, which is how merge bots land one.

    GitHub calls such a pull request closed. A commit that rejects one can close it too, so closing alone shows nothing.
    """
    closes = [event for event in nodes_of(node.get("timelineItems")) if event["__typename"] == "ClosedEvent"]
    message = dig(closes[-1], "closer", "message") if closes and node["state"] == "CLOSED" else None
    if not message or re.search(rf"{_REPLACES}[^\n]{{0,40}}[#/]{node['number']}\b", message, re.I):
        return False
    subject = message.partition("\n")[0].casefold()
    own_subjects = [node["title"], *(each["commit"]["messageHeadline"] for each in nodes_of(node.get("lastCommits")))]
    has_its_subject = any(each.casefold().rstrip("….") in subject for each in own_subjects if each)
    return has_its_subject or bool(re.search(_LANDS.format(number=node["number"]), message, re.I | re.M))


def reviews(connection: Json) -> tuple[Review, ...]:
    """Convert the submitted reviews, leaving out pending ones."""
    return tuple(
        Review(
            id=node["id"],
            author=login(node["author"]),
            state=node["state"].lower().replace("_", "-"),
            commit=dig(node, "commit", "oid") or "",
            at=moment(node["submittedAt"]),
            body=node["body"],
        )
        for node in nodes_of(connection)
        if node["submittedAt"] and node["state"] != "PENDING"
    )


def _merge(node: Json) -> MergeState:
    if node["mergeable"] == "CONFLICTING":
        return MergeState.CONFLICT
    if node["mergeable"] == "UNKNOWN":
        return MergeState.UNKNOWN
    return _MERGES.get(node["mergeStateStatus"], MergeState.UNKNOWN)


def comment(node: Json) -> Comment:
    return Comment(
        id=int(node["fullDatabaseId"]),
        node_id=node["id"],
        author=login(node["author"]),
        ours=node["viewerDidAuthor"],
        body=node["body"],
        created_at=moment(node["createdAt"]),
        minimized=bool(node.get("isMinimized")),
    )


def insiders(nodes: list[Json]) -> tuple[str, ...]:
    inside = (node for node in nodes if node.get("authorAssociation") in ("OWNER", "MEMBER", "COLLABORATOR"))
    return tuple(sorted({login(node["author"]) for node in inside}))


def has_open_threads(node: Json) -> bool:
    """Whether any thread may be unresolved. Those beyond the first page are assumed to be."""
    threads = node["reviewThreads"]
    return bool(sum(thread["isResolved"] for thread in nodes_of(threads)) < threads["totalCount"])


def runs(suites: list[Json], attempts: dict[int, int]) -> dict[int, Run]:
    """Return the workflow runs by id. `attempts` gives their attempt numbers on servers that lack `runAttempt`."""
    return {run.id: run for run in (_run(suite, attempts) for suite in suites if dig(suite, "workflowRun"))}


def checks(contexts: list[Json], runs: dict[int, Run]) -> tuple[Job, ...]:
    reported = (context for context in contexts if context.get("state") != "EXPECTED")
    return tuple(_check_run(c, runs) if c["__typename"] == "CheckRun" else _commit_status(c) for c in reported)


def _run(suite: Json, attempts: dict[int, int]) -> Run:
    node = suite["workflowRun"]
    file_name = node["workflow"]["resourcePath"].partition("/actions/workflows/")[2]
    return Run(
        id=node["databaseId"],
        workflow=node["workflow"]["name"],
        path=dig(node, "file", "path") or f"{WORKFLOWS_FOLDER}/{file_name or node['workflow']['name']}",
        event=node["event"],
        attempt=node.get("runAttempt") or attempts.get(node["databaseId"], 1),
        state=progress(suite),
        created_at=moment(node["createdAt"]),
        updated_at=moment(suite["updatedAt"]),
        url=node["url"],
        app_id=dig(suite, "app", "databaseId"),
        branch=dig(suite, "branch", "name") or "",
    )


def _check_run(node: Json, runs: dict[int, Run]) -> Job:
    suite = node["checkSuite"]
    return Job(
        id=node["databaseId"],
        name=node["name"],
        state=progress(node),
        started_at=moment(node["startedAt"] or node["completedAt"] or suite["updatedAt"]),
        finished_at=optional_moment(node["completedAt"]),
        app=dig(suite, "app", "slug") or "unknown",
        app_id=dig(suite, "app", "databaseId"),
        run=runs.get(dig(suite, "workflowRun", "databaseId")),
        suite_finished=suite["status"] == "COMPLETED",
        summary="\n".join(filter(None, (node["title"], node["summary"]))),
        url=node["detailsUrl"] or "",
    )


def _commit_status(node: Json) -> Job:
    posted = moment(node["createdAt"])
    outcome = state(node["state"])
    return Job(
        name=node["context"],
        state=outcome,
        started_at=posted,
        finished_at=posted if outcome.finished else None,
        summary=node["description"] or "",
        url=node["targetUrl"] or "",
    )
