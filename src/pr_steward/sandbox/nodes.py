"""The sandbox's objects as GraphQL nodes. A field that takes arguments or a permission is a function."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from typing import Any

from graphql import GraphQLError

from pr_steward.sandbox.ci import Commit, Job, Run, Status, Suite, app_id
from pr_steward.sandbox.clock import iso
from pr_steward.sandbox.pulls import Comment, Pull, Review, Thread
from pr_steward.sandbox.repo import Repo, Token

Node = dict[str, Any]
MAX_PAGE = 100


def _error(kind: str, message: str) -> GraphQLError:
    return GraphQLError(message, extensions={"type": kind})


def _unavailable(_: Any) -> None:
    raise _error("SERVICE_UNAVAILABLE", "Something went wrong while executing your query.")


def _page(items: Sequence[Any], node: Callable[[Any], Node], paging: dict[str, Any]) -> Node:
    """Schema validation misses these limits, but GitHub enforces them."""
    size = paging.get("first") or paging.get("last")
    if size is None:
        raise _error("MISSING_PAGINATION_BOUNDARIES", "You must provide a `first` or `last` value.")
    if size > MAX_PAGE:
        raise _error("EXCESSIVE_PAGINATION", f"Requesting {size} records exceeds the limit of {MAX_PAGE}.")
    start = int(paging.get("after") or 0) if "first" in paging else max(len(items) - size, 0)
    return {
        "nodes": lambda _: [node(item) for item in items[start : start + size]],
        "totalCount": len(items),
        "pageInfo": {"hasNextPage": start + size < len(items), "endCursor": str(start + size)},
    }


def _connection(items: Sequence[Any], node: Callable[[Any], Node], **extra: Any) -> Callable[..., Node]:
    return lambda _, **paging: _page(items, node, paging) | extra


def _actor(login: str) -> Node | None:
    if login == "ghost":
        return None
    return {"__typename": "Bot" if login.endswith("[bot]") else "User", "login": login.removesuffix("[bot]")}


def _upper(text: str | None) -> str | None:
    return text and text.upper()


def _counts(states: Iterable[str]) -> list[Node]:
    return [{"state": state.upper(), "count": count} for state, count in Counter(states).items()]


class Nodes:
    def __init__(self, repo: Repo, token: Token) -> None:
        self._repo = repo
        self._token = token
        self.pulls_served = 0

    def root(self) -> Node:
        return {"viewer": self._viewer, "repository": self._repository, "node": self._node}

    def _needing(self, scope: str, resolve: Callable[..., Any]) -> Callable[..., Any]:
        def guarded(info: Any, **arguments: Any) -> Any:
            if not self._token.allows(f"{scope}=read"):
                raise _error("FORBIDDEN", "Resource not accessible by integration")
            return resolve(info, **arguments)

        return guarded

    def _viewer(self, _: Any) -> Node:
        if self._token.login.endswith("[bot]") and not self._repo.quirks.apps_see_viewer:
            raise _error("FORBIDDEN", "Resource not accessible by integration")
        return {"login": self._token.login}

    def _node(self, _: Any, id: str) -> Node:
        for pull in self._repo.pulls.values():
            for comment in pull.comments:
                if id == f"IC_{comment.id}":
                    return self._comment(comment)
        raise _error("NOT_FOUND", f"Could not resolve to a node with the global id of '{id}'")

    def _repository(self, _: Any, owner: str, name: str) -> Node:
        if f"{owner}/{name}".casefold() != self._repo.full_name.casefold():
            raise _error("NOT_FOUND", f"Could not resolve to a Repository with the name '{owner}/{name}'.")
        return {
            "object": self._needing("contents", self._object),
            "defaultBranchRef": {"name": self._repo.main.name},
            "ref": self._needing("contents", self._ref),
            "pullRequest": self._needing("pull-requests", self._pull_by_number),
            "pullRequests": self._needing("pull-requests", self._pulls),
        }

    def _ref(self, _: Any, **given: str) -> Node | None:
        branch = self._repo.branches.get(given["qualifiedName"].removeprefix("refs/heads/"))
        if branch is None:
            return None
        return {"target": self._commit(branch.head) | {"history": _connection(branch.commits[::-1], self._commit)}}

    def _object(self, _: Any, expression: str = "", oid: str = "") -> Node | None:
        if oid:
            return next((self._commit(commit) for commit in self._repo.commits() if commit.sha == oid), None)
        return self._file(expression.partition(":")[2])

    def _file(self, path: str) -> Node | None:
        content = self._repo.files.get(path)
        if content is None:
            below = (name.removeprefix(f"{path}/") for name in self._repo.files if name.startswith(f"{path}/"))
            names = sorted({name.partition("/")[0] for name in below})
            entries = [{"name": name, "object": self._file(f"{path}/{name}")} for name in names]
            return {"__typename": "Tree", "entries": entries} if entries else None
        text = None if b"\0" in content else content.decode(errors="replace")
        return {"__typename": "Blob", "byteSize": len(content), "text": text}

    def _pull_by_number(self, _: Any, number: int) -> Node:
        if number not in self._repo.pulls:
            raise _error("NOT_FOUND", f"Could not resolve to a PullRequest with the number of {number}.")
        return self._pull(self._repo.pulls[number])

    def _pulls(self, _: Any, **given: Any) -> Node:
        pulls = [pull for pull in self._repo.pulls.values() if pull.state in given["states"]]
        pulls = [pull for pull in pulls if given.get("headRefName") in (None, pull.name)]
        order = given["orderBy"]
        pulls.sort(key=lambda pull: getattr(pull, order["field"].lower()), reverse=order["direction"] == "DESC")
        return _page(pulls, self._pull, given)

    def _pull(self, pull: Pull) -> Node:
        self.pulls_served += 1
        shown = pull.commits[:-1] if pull.commit_list_lags else pull.commits
        pushes = list(zip([None, *shown], shown, strict=False))
        forced = [(before, after) for before, after in pushes if after.forced]
        events = [*map(self._force_push, forced), *map(_removal, pull.removals)]
        listed = [commit for commit in shown if all(commit is not before for before, _ in forced)]
        return {
            "number": pull.number,
            "title": pull.title,
            "url": f"{self._repo.web_url}/pull/{pull.number}",
            "state": pull.state,
            "isDraft": pull.draft,
            "isCrossRepository": pull.fork,
            "locked": pull.locked,
            "additions": _unavailable if pull.diff_unavailable else pull.changed_lines,
            "deletions": 0,
            "createdAt": iso(pull.created_at),
            "updatedAt": iso(pull.updated_at),
            "author": _actor(pull.author),
            "headRefOid": pull.head.sha,
            "headRefName": pull.name,
            "headRepository": {"nameWithOwner": f"{pull.author}/fork" if pull.fork else self._repo.full_name},
            "baseRefName": pull.base.name,
            "body": pull.body,
            "closedAt": iso(pull.closed_at),
            "isInMergeQueue": pull.in_merge_queue,
            "reviews": _connection(pull.reviews, self._review),
            "latestOpinionatedReviews": _connection(self._writers_verdicts(pull), self._review),
            "reviewRequests": _connection(pull.asked_to_review, lambda login: {"requestedReviewer": _actor(login)}),
            "baseRefOid": pull.base_commit,
            "reviewThreads": _connection(pull.threads, self._thread),
            "mergeable": pull.mergeable,
            "mergeStateStatus": pull.merge_state,
            "reviewDecision": pull.review_decision,
            "labels": _connection(pull.labels, lambda name: {"name": name}),
            "comments": _connection(pull.comments, self._comment),
            "timelineItems": _connection(sorted(events, key=lambda event: event["createdAt"]), dict),
            "commits": self._needing("contents", _connection(listed, lambda commit: {"commit": self._commit(commit)})),
            "statusCheckRollup": self._commit(listed[-1])["statusCheckRollup"],
        }

    def _force_push(self, push: tuple[Commit | None, Commit]) -> Node:
        before, after = push
        commits = {"beforeCommit": before and self._commit(before), "afterCommit": self._commit(after)}
        return {"__typename": "HeadRefForcePushedEvent", "createdAt": iso(after.pushed_at)} | commits

    def _writers_verdicts(self, pull: Pull) -> list[Review]:
        verdicts = (
            review for review in pull.reviews if review.state != "COMMENTED" and review.author in self._repo.writers
        )
        return list({review.author: review for review in verdicts}.values())

    def _review(self, review: Review) -> Node:
        made = {"id": f"PRR_{review.id}", "author": _actor(review.author), "submittedAt": iso(review.submitted_at)}
        return made | {"state": review.state, "commit": self._commit(review.commit)}

    def _thread(self, thread: Thread) -> Node:
        def comment(each: Comment) -> Node:
            return self._comment(each) | {"state": "SUBMITTED", "url": f"{self._repo.web_url}#discussion_r{each.id}"}

        place = {"id": f"PRRT_{thread.id}", "path": thread.path, "line": thread.line}
        return place | {"isResolved": thread.resolved, "comments": _connection(thread.comments, comment)}

    def _comment(self, comment: Comment) -> Node:
        order = self._repo.quirks.edit_history
        kept = comment.bodies[-100:] if len(comment.bodies) > 1 and order != "none" else []
        return {
            "__typename": "IssueComment",
            "id": f"IC_{comment.id}",
            "fullDatabaseId": str(comment.id),
            "body": comment.body,
            "createdAt": iso(comment.created_at),
            "author": _actor(comment.author),
            "viewerDidAuthor": comment.author == self._token.login,
            "userContentEdits": _connection(kept if order == "oldest-first" else kept[::-1], lambda b: {"diff": b}),
        }

    def _commit(self, commit: Commit) -> Node:
        return {
            "__typename": "Commit",
            "oid": commit.sha,
            "messageHeadline": f"Work on {commit.sha[:4]}",
            "checkSuites": self._needing("checks", _connection(commit.suites, self._suite)),
            "statusCheckRollup": self._needing("checks", self._needing("statuses", lambda _: self._rollup(commit))),
        }

    def _rollup(self, commit: Commit) -> Node | None:
        suites = {suite: self._suite(suite) for suite in commit.suites}
        jobs = [(suite, job) for suite in commit.suites for job in suite.history]
        contexts = [self._check_run(job, suite, suites[suite]) for suite, job in jobs]
        contexts += [_status(name, status) for name, status in commit.statuses.items()]
        counts = {
            "checkRunCountsByState": _counts(job.conclusion or job.status for _, job in jobs),
            "statusContextCountsByState": _counts(status.state for status in commit.statuses.values()),
        }
        return {"commit": self._commit(commit), "contexts": _connection(contexts, dict, **counts)} if contexts else None

    def _check_run(self, job: Job, suite: Suite, suite_node: Node) -> Node:
        return {
            "__typename": "CheckRun",
            "databaseId": job.id,
            "name": job.name,
            "status": job.status.upper(),
            "conclusion": _upper(job.conclusion),
            "startedAt": iso(job.started_at),
            "completedAt": iso(job.completed_at),
            "summary": job.summary,
            "detailsUrl": f"{self._repo.web_url}/actions/runs/{suite.id}/job/{job.id}",
            "checkSuite": suite_node,
        }

    def _suite(self, suite: Suite) -> Node:
        return {
            "status": suite.status.upper(),
            "conclusion": _upper(suite.conclusion),
            "createdAt": iso(suite.created_at),
            "updatedAt": iso(suite.updated_at),
            "app": {"slug": suite.app, "databaseId": app_id(suite.app)},
            "workflowRun": self._needing("actions", lambda _: self._run(suite)) if isinstance(suite, Run) else None,
        }

    def _run(self, run: Run) -> Node:
        page = f"/{self._repo.full_name}/actions/workflows/{run.path.rpartition('/')[2]}"
        return {
            "databaseId": run.id,
            "runAttempt": run.attempt,
            "event": run.event,
            "url": f"{self._repo.web_url}/actions/runs/{run.id}",
            "createdAt": iso(run.created_at),
            "file": {"path": run.path},
            "workflow": {"name": run.workflow, "resourcePath": page},
        }


def _removal(removal: tuple[datetime, str]) -> Node:
    return {"__typename": "RemovedFromMergeQueueEvent", "createdAt": iso(removal[0]), "reason": removal[1]}


def _status(name: str, status: Status) -> Node:
    return {
        "__typename": "StatusContext",
        "context": name,
        "state": status.state.upper(),
        "description": status.description,
        "targetUrl": "https://ci.example.com/builds/1",
        "createdAt": iso(status.created_at),
    }
