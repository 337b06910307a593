"""The sandbox's objects as GraphQL nodes. A field that takes arguments or a permission is a function."""

from collections.abc import Callable, Iterable
from datetime import datetime
from functools import partial
from typing import Any

from tests.sandbox.ci import Commit, CommitStatus, Job, Suite, WorkflowRun, app_id
from tests.sandbox.clock import iso
from tests.sandbox.graphql import issue_nodes
from tests.sandbox.graphql.node_parts import GraphNode, actor, connection, error, page, unavailable
from tests.sandbox.pulls import PostedComment, Pull, ReviewThread, SubmittedReview
from tests.sandbox.repo import Repo, Token


def _upper(text: str | None) -> str | None:
    return text and text.upper()


def _combined(states: Iterable[str]) -> str:
    """Return the rollup's state. Replaced attempts count too, as users report of GitHub."""
    open_or_failed = set(states) - {"success", "neutral", "skipped"}
    return "FAILURE" if open_or_failed - {"pending"} else "PENDING" if open_or_failed else "SUCCESS"


class Nodes:
    def __init__(self, repo: Repo, token: Token) -> None:
        self.repo = repo
        self.token = token
        self.pulls_served = 0

    def root(self) -> GraphNode:
        return {"viewer": self._viewer, "repository": self._repository, "node": self._node}

    def needing(self, scope: str, resolve: Callable[..., Any]) -> Callable[..., Any]:
        def guarded(info: Any, **arguments: Any) -> Any:
            if not self.token.allows(f"{scope}=read"):
                raise error("FORBIDDEN", "Resource not accessible by integration")
            return resolve(info, **arguments)

        return guarded

    def _viewer(self, _: Any) -> GraphNode:
        if self.token.login.endswith("[bot]") and not self.repo.quirks.apps_see_viewer:
            raise error("FORBIDDEN", "Resource not accessible by integration")
        return {"login": self.token.login}

    def _node(self, _: Any, id: str) -> GraphNode:
        for pull in self.repo.pulls.values():
            for comment in pull.comments:
                if id == f"IC_{comment.id}":
                    return self.comment(comment)
        for issue in self.repo.issues.values():
            if id == f"I_{issue.number}":
                bodies = [*issue.earlier_bodies, issue.body] if issue.earlier_bodies else []
                edits = connection(bodies[::-1], lambda body: {"diff": body})
                return {"__typename": "Issue", "body": issue.body, "userContentEdits": edits}
        raise error("NOT_FOUND", f"Could not resolve to a node with the global id of '{id}'")

    def _repository(self, _: Any, owner: str, name: str) -> GraphNode:
        if (repo := self.repo.named(owner, name)) is None:
            raise error("NOT_FOUND", f"Could not resolve to a Repository with the name '{owner}/{name}'.")
        return (self if repo is self.repo else Nodes(repo, self.token)).repository()

    def repository(self) -> GraphNode:
        return {
            **issue_nodes.of_repository(self),
            "nameWithOwner": self.repo.full_name,
            "object": self.needing("contents", self._object),
            "defaultBranchRef": {"name": self.repo.main.name},
            "ref": self.needing("contents", self._ref),
            "pullRequest": self.needing("pull-requests", self._pull_by_number),
            "pullRequests": self.needing("pull-requests", self._pulls),
        }

    def _ref(self, _: Any, **given: str) -> GraphNode | None:
        branch = self.repo.branches.get(given["qualifiedName"].removeprefix("refs/heads/"))
        if branch is None:
            return None
        return {"target": self.commit(branch.head) | {"history": connection(branch.commits[::-1], self.commit)}}

    def _object(self, _: Any, expression: str = "", oid: str = "") -> GraphNode | None:
        if oid:
            return next((self.commit(commit) for commit in self.repo.commits() if commit.sha == oid), None)
        ref, _, path = expression.partition(":")
        files = self.repo.files
        if commit := self.repo.objects.commits.get(ref):
            files = {name: file.content for name, file in self.repo.objects.files(commit.tree).items()}
        return self._file(path, files)

    def _file(self, path: str, files: dict[str, bytes]) -> GraphNode | None:
        content = files.get(path)
        if content is None:
            folder = f"{path}/".lstrip("/")
            below = (name.removeprefix(folder) for name in files if name.startswith(folder))
            names = sorted({name.partition("/")[0] for name in below})
            entries = [{"name": name, "object": self._file(folder + name, files)} for name in names]
            return {"__typename": "Tree", "entries": entries} if entries else None
        text = None if b"\0" in content else content.decode(errors="replace")
        return {"__typename": "Blob", "byteSize": len(content), "text": text}

    def _pull_by_number(self, _: Any, number: int) -> GraphNode:
        if number not in self.repo.pulls:
            raise error("NOT_FOUND", f"Could not resolve to a PullRequest with the number of {number}.")
        return self.pull(self.repo.pulls[number])

    def _pulls(self, _: Any, **given: Any) -> GraphNode:
        pulls = [pull for pull in self.repo.pulls.values() if pull.state in given["states"]]
        pulls = [pull for pull in pulls if given.get("headRefName") in (None, pull.name)]
        order = given["orderBy"]
        pulls.sort(key=lambda pull: getattr(pull, order["field"].lower()), reverse=order["direction"] == "DESC")
        return page(pulls, self.pull, given)

    def pull(self, pull: Pull) -> GraphNode:
        self.pulls_served += 1
        shown = pull.commits[:-1] if pull.commit_list_lags else pull.commits
        pushes = list(zip([None, *shown], shown, strict=False))
        forced = [(before, after) for before, after in pushes if after.forced]
        events = [
            *map(self._force_push, forced),
            *(_enqueuing(at, by) for at, by in pull.enqueuings),
            *map(self._removal, pull.removals),
            *map(_base_change, pull.base_changes),
            *([self._closing(pull)] if pull.closed_at else []),
        ]
        listed = [commit for commit in shown if all(commit is not before for before, _ in forced)]
        return {
            "__typename": "PullRequest",
            "number": pull.number,
            "title": pull.title,
            "url": f"{self.repo.web_url}/pull/{pull.number}",
            "state": pull.state,
            "isDraft": pull.draft,
            "isCrossRepository": pull.fork,
            "locked": pull.locked,
            "additions": unavailable if pull.diff_unavailable else pull.changed_lines,
            "deletions": 0,
            "createdAt": iso(pull.created_at),
            "updatedAt": iso(pull.updated_at),
            "author": actor(pull.author),
            "headRefOid": pull.head.sha,
            "headRefName": pull.name,
            "headRepository": {"nameWithOwner": f"{pull.author}/fork" if pull.fork else self.repo.full_name},
            "baseRefName": pull.base.name,
            "body": pull.body,
            "closedAt": iso(pull.closed_at),
            "isInMergeQueue": pull.in_merge_queue,
            "stack": pull.stack_base and {"baseRefName": pull.stack_base.name},
            "reviews": connection(pull.reviews, self._review),
            "latestOpinionatedReviews": connection(self._writers_verdicts(pull), self._review),
            "reviewRequests": connection(pull.asked_to_review, lambda login: {"requestedReviewer": _reviewer(login)}),
            "baseRefOid": pull.base_commit,
            "reviewThreads": connection(pull.threads, lambda thread: self._thread(thread, pull)),
            "mergeable": pull.mergeable,
            "mergeStateStatus": pull.merge_state(self.token.login),
            "reviewDecision": pull.review_decision,
            "files": connection(pull.files, lambda path: {"path": path}),
            "labels": connection(pull.labels, lambda name: {"name": name}),
            "comments": connection(pull.comments, self.comment),
            "timelineItems": partial(_timeline, events),
            "commits": self.needing("contents", connection(listed, lambda commit: {"commit": self.commit(commit)})),
            "statusCheckRollup": self.commit(listed[-1])["statusCheckRollup"],
        }

    def _closing(self, pull: Pull) -> GraphNode:
        closer = pull.closer and self.commit(pull.closer)
        return {"__typename": "ClosedEvent", "createdAt": iso(pull.closed_at), "closer": closer}

    def _force_push(self, push: tuple[Commit | None, Commit]) -> GraphNode:
        before, after = push
        commits = {"beforeCommit": before and self.commit(before), "afterCommit": self.commit(after)}
        return {"__typename": "HeadRefForcePushedEvent", "createdAt": iso(after.pushed_at)} | commits

    def _removal(self, removal: tuple[datetime, str, Commit | None]) -> GraphNode:
        at, reason, commit = removal
        facts = {"createdAt": iso(at), "reason": reason, "beforeCommit": commit and self.commit(commit)}
        return {"__typename": "RemovedFromMergeQueueEvent", **facts}

    def _writers_verdicts(self, pull: Pull) -> list[SubmittedReview]:
        verdicts = (
            review for review in pull.reviews if review.state != "COMMENTED" and review.author in self.repo.writers
        )
        return list({review.author: review for review in verdicts}.values())

    def _review(self, review: SubmittedReview) -> GraphNode:
        made = {"id": f"PRR_{review.id}", "author": actor(review.author), "submittedAt": iso(review.submitted_at)}
        said = {"fullDatabaseId": str(review.id), "state": review.state, "body": review.body}
        said["authorAssociation"] = self._association(review.author)
        return made | said | {"commit": self.commit(review.commit)}

    def _thread(self, thread: ReviewThread, pull: Pull) -> GraphNode:
        def comment(each: PostedComment) -> GraphNode:
            return self.comment(each) | {
                "state": "PENDING" if each.pending else "SUBMITTED",
                "url": f"{self.repo.web_url}/pull/{pull.number}#discussion_r{each.id}",
                "pullRequestReview": lambda _: next(
                    (self._review(r) for r in pull.reviews if r.id == each.review_id), None
                ),
            }

        return {
            "id": f"PRRT_{thread.id}",
            "path": thread.path,
            "line": thread.line,
            "startLine": thread.line and thread.start_line,
            "diffSide": thread.side,
            "startDiffSide": thread.start_line and thread.side,
            "subjectType": "LINE",
            "isOutdated": thread.line is None,
            "isResolved": thread.resolved,
            "comments": connection(thread.comments, comment),
        }

    def comment(self, comment: PostedComment) -> GraphNode:
        order = self.repo.quirks.edit_history
        kept = comment.bodies[-100:] if len(comment.bodies) > 1 and order != "none" else []
        return {
            "__typename": "IssueComment",
            "id": f"IC_{comment.id}",
            "fullDatabaseId": str(comment.id),
            "body": comment.body,
            "createdAt": iso(comment.created_at),
            "author": actor(comment.author),
            "authorAssociation": self._association(comment.author),
            "viewerDidAuthor": comment.author == self.token.login,
            "isMinimized": bool(comment.minimized),
            "userContentEdits": connection(kept if order == "oldest-first" else kept[::-1], lambda b: {"diff": b}),
        }

    def _association(self, login: str) -> str:
        return "MEMBER" if login in self.repo.writers else "NONE"

    def commit(self, commit: Commit) -> GraphNode:
        return {
            "__typename": "Commit",
            "oid": commit.sha,
            "author": {"name": commit.author},
            "associatedPullRequests": lambda _, **given: page(
                [pull for pull in self.repo.pulls.values() if pull.merge_commit is commit], self.pull, given
            ),
            "parents": connection(["0" * 40, *filter(None, [commit.merges])], lambda sha: {"oid": sha}),
            "message": commit.message or f"Work on {commit.sha[:4]}",
            "messageHeadline": commit.message.partition("\n")[0] or f"Work on {commit.sha[:4]}",
            "status": {"state": _combined(each.state for each in commit.statuses.values())}
            if commit.statuses
            else None,
            "checkSuites": self.needing("checks", connection(commit.suites, self._suite)),
            "statusCheckRollup": self.needing("checks", self.needing("statuses", lambda _: self._rollup(commit))),
        }

    def _rollup(self, commit: Commit) -> GraphNode | None:
        suites = {suite: self._suite(suite) for suite in commit.suites}
        jobs = [(suite, job) for suite in commit.shown_suites for job in self._listed_jobs(suite)]
        contexts = [self._check_run(job, suite, suites[suite]) for suite, job in jobs]
        contexts += [_status(name, status) for name, status in commit.statuses.items()]
        states = [job.conclusion or "pending" for _, job in jobs] + [each.state for each in commit.statuses.values()]
        rollup = {"commit": self.commit(commit), "contexts": connection(contexts, dict), "state": _combined(states)}
        return rollup if contexts else None

    def _listed_jobs(self, suite: Suite) -> Iterable[Job]:
        only_last_attempt = isinstance(suite, WorkflowRun) and not self.repo.quirks.lists_earlier_attempts
        return suite.jobs.values() if only_last_attempt else suite.history

    def _check_run(self, job: Job, suite: Suite, suite_node: GraphNode) -> GraphNode:
        return {
            "__typename": "CheckRun",
            "databaseId": job.id,
            "name": job.name,
            "status": job.status.upper(),
            "conclusion": _upper(job.conclusion),
            "startedAt": iso(job.started_at),
            "completedAt": iso(job.completed_at),
            "summary": job.summary,
            "annotations": connection([*job.annotations, *job.notices], lambda message: {"message": message}),
            "detailsUrl": f"{self.repo.web_url}/actions/runs/{suite.id}/job/{job.id}",
            "checkSuite": suite_node,
        }

    def _suite(self, suite: Suite) -> GraphNode:
        return {
            "status": suite.status.upper(),
            "conclusion": _upper(suite.conclusion),
            "createdAt": iso(suite.created_at),
            "updatedAt": iso(suite.updated_at),
            "app": {"slug": suite.app, "databaseId": app_id(suite.app)},
            "branch": {"name": suite.branch} if suite.branch else None,
            "workflowRun": self.needing("actions", lambda _: self._run(suite))
            if isinstance(suite, WorkflowRun)
            else None,
        }

    def _run(self, run: WorkflowRun) -> GraphNode:
        page = f"/{self.repo.full_name}/actions/workflows/{run.path.rpartition('/')[2]}"
        return {
            "databaseId": run.id,
            "runAttempt": run.attempt,
            "event": run.event,
            "url": f"{self.repo.web_url}/actions/runs/{run.id}",
            "createdAt": iso(run.created_at),
            "file": {"path": run.path},
            "workflow": {"name": run.workflow, "resourcePath": page},
        }


def _timeline(events: list[GraphNode], _: Any, **given: Any) -> GraphNode:
    wanted = {name.replace("_", "") for name in given["itemTypes"]}
    listed = (event for event in events if event["__typename"].upper() in wanted)
    return page(sorted(listed, key=lambda event: event["createdAt"]), dict, given)


def _enqueuing(at: datetime, by: str) -> GraphNode:
    enqueuer = None if by.endswith("[bot]") else actor(by)
    return {"__typename": "AddedToMergeQueueEvent", "createdAt": iso(at), "enqueuer": enqueuer}


def _base_change(at: datetime) -> GraphNode:
    return {"__typename": "BaseRefChangedEvent", "createdAt": iso(at)}


def _reviewer(name: str) -> GraphNode | None:
    return {"__typename": "Team", "combinedSlug": name} if "/" in name else actor(name)


def _status(name: str, status: CommitStatus) -> GraphNode:
    return {
        "__typename": "StatusContext",
        "context": name,
        "state": status.state.upper(),
        "description": status.description,
        "targetUrl": "https://ci.example.com/builds/1",
        "createdAt": iso(status.created_at),
    }
