"""The sandbox's objects as REST bodies, with every field that GitHub's OpenAPI description requires."""

import base64
from typing import Any

from tests.sandbox.ci import Commit, Job, WorkflowRun
from tests.sandbox.clock import iso
from tests.sandbox.pulls import Branch, PostedComment
from tests.sandbox.repo import Repo

Body = dict[str, Any]

_API = "https://api.github.com"
_USER_LINKS = "avatar events followers following gists html organizations received_events repos starred subscriptions"
_REPOSITORY_LINKS = """archive assignees blobs branches collaborators comments commits compare contents contributors
    deployments downloads events forks git_commits git_refs git_tags hooks html issue_comment issue_events issues keys
    labels languages merges milestones notifications pulls releases stargazers statuses subscribers subscription tags
    teams trees"""


def linked(path: str, links: str = "") -> Body:
    return {"url": _API + path} | {f"{link}_url": f"{_API}{path}/{link}" for link in links.split()}


def identified(number: int, kind: str) -> Body:
    return {"id": number, "node_id": f"{kind}_{number}"}


def user(login: str) -> Body:
    kind = "Bot" if login.endswith("[bot]") else "User"
    facts = {"login": login, "type": kind, "site_admin": False, "gravatar_id": ""}
    return identified(sum(login.encode()), "U") | linked(f"/users/{login.removesuffix('[bot]')}", _USER_LINKS) | facts


def repository(repo: Repo) -> Body:
    owner, name = repo.full_name.split("/")
    facts = {"name": name, "full_name": repo.full_name, "owner": user(owner), "default_branch": repo.main.name}
    flags = {"private": repo.private, "fork": False, "description": None}
    return identified(repo.id, "R") | linked(f"/repos/{repo.full_name}", _REPOSITORY_LINKS) | facts | flags


def comment(repo: Repo, comment: PostedComment) -> Body:
    links = linked(f"/repos/{repo.full_name}/issues/comments/{comment.id}", "html issue")
    times = {"created_at": iso(comment.created_at), "updated_at": iso(repo.clock.now)}
    return identified(comment.id, "IC") | links | times | {"user": user(comment.author), "body": comment.body}


def run(repo: Repo, run: WorkflowRun, attempt: int) -> Body:
    starter, started_at = run.starters[attempt - 1]
    links = "html jobs logs check_suite cancel rerun artifacts workflow"
    return {
        **identified(run.id, "WFR"),
        **linked(f"/repos/{repo.full_name}/actions/runs/{run.id}", links),
        "name": run.title or run.workflow,
        "display_title": run.title or "Add a widget",
        "path": run.path,
        "workflow_id": 1,
        "run_number": 1,
        "event": run.event,
        "status": run.status,
        "conclusion": [*run.past_conclusions, run.conclusion][attempt - 1],
        "run_attempt": attempt,
        "head_branch": run.branch,
        "head_sha": run.sha,
        "head_commit": None,
        "pull_requests": [_pull_of_run(repo, run, number) for number in run.pull_numbers],
        "created_at": iso(run.created_at),
        "updated_at": iso(run.updated_at),
        "run_started_at": iso(started_at),
        "repository": repository(repo),
        "head_repository": repository(repo) | ({"id": repo.id + 1, "full_name": run.fork} if run.fork else {}),
        "triggering_actor": user(starter),
    }


def _pull_of_run(repo: Repo, run: WorkflowRun, number: int) -> Body:
    home = {"id": repo.id, "url": _API, "name": repo.full_name.partition("/")[2]}
    base = repo.pulls[number].base
    sides = {"head": {"ref": run.branch, "sha": run.sha}, "base": {"ref": base.name, "sha": base.head.sha}}
    return {
        "id": number,
        "number": number,
        "url": _API,
        **{name: side | {"repo": home} for name, side in sides.items()},
    }


def job(repo: Repo, run: WorkflowRun, job: Job) -> Body:
    started_at = iso(job.started_at or run.updated_at)
    return {
        **identified(job.id, "CR"),
        **linked(f"/repos/{repo.full_name}/actions/jobs/{job.id}", "html run check_run"),
        "name": job.name,
        "status": job.status,
        "conclusion": job.conclusion,
        "run_attempt": job.attempt,
        "run_id": run.id,
        "workflow_name": run.workflow,
        "head_sha": run.sha,
        "head_branch": run.branch,
        "created_at": started_at,
        "started_at": started_at,
        "completed_at": iso(job.completed_at),
        "labels": job.labels,
        "steps": _steps(job),
        **dict.fromkeys(("runner_id", "runner_name", "runner_group_id", "runner_group_name")),
    }


def _steps(job: Job) -> list[Body]:
    listed = [{"name": "Set up job", "conclusion": "success"}]
    for step, start, end in job.steps:
        name = step.name or f"Run {step.script.splitlines()[0]}"
        listed.append({"name": name, "conclusion": step.conclusion, "started_at": iso(start), "completed_at": iso(end)})
    if not job.steps:
        listed = [{"name": job.failed_step, "conclusion": job.conclusion}]
    return [step | {"number": number, "status": "completed"} for number, step in enumerate(listed, 1)]


def annotation(message: str, level: str = "failure") -> Body:
    place = {
        "path": ".github",
        "blob_href": _API,
        "start_line": 1,
        "end_line": 1,
        "start_column": None,
        "end_column": None,
    }
    return place | {"annotation_level": level, "title": None, "message": message, "raw_details": None}


def changed_file(path: str) -> Body:
    counts = {"additions": 1, "deletions": 0, "changes": 1}
    links = dict.fromkeys(("blob_url", "contents_url", "raw_url"), _API)
    return {"filename": path, "status": "modified", "sha": None, **counts, **links}


def branch(repo: Repo, branch: Branch) -> Body:
    here, sha, names = f"/repos/{repo.full_name}", branch.head.sha, branch.required_by_protection
    git = {"author": None, "committer": None, "comment_count": 0, "message": "", "tree": {"sha": sha, "url": _API}}
    commit: Body = {"sha": sha, "node_id": f"C_{sha}", "author": {}, "committer": {}, "parents": []}
    required = {"contexts": names, "checks": [{"context": name, "app_id": None} for name in names]}
    return {
        "name": branch.name,
        "commit": commit | linked(f"{here}/commits/{sha}", "html comments") | {"commit": git | linked(here)},
        "_links": {"html": repo.web_url, "self": _API + here},
        "protected": bool(names),
        "protection": {"enabled": bool(names), "required_status_checks": required},
        "protection_url": f"{_API}{here}/protection",
    }


def rules(branch: Branch) -> list[Body]:
    checks = [{"context": name} for name in branch.required_by_ruleset]
    parameters = {"required_status_checks": checks, "strict_required_status_checks_policy": False}
    return [{"type": "deletion"}, {"type": "required_status_checks", "parameters": parameters}] if checks else []


def activity(branch: Branch, commit: Commit) -> Body:
    index = branch.commits.index(commit)
    return {
        **identified(index + 1, "PSH"),
        "before": branch.commits[index - 1].sha if index else "0" * 40,
        "after": commit.sha,
        "ref": f"refs/heads/{branch.name}",
        "timestamp": iso(commit.pushed_at),
        "actor": user(branch.pusher),
        "activity_type": "force_push" if commit.forced else "push",
    }


def file(repo: Repo, path: str, content: bytes) -> Body:
    links = linked(f"/repos/{repo.full_name}/contents", "git html download")
    return {
        **links,
        "type": "file",
        "name": path.rpartition("/")[2],
        "path": path,
        "sha": "0" * 40,
        "size": len(content),
        "encoding": "base64",
        "content": base64.encodebytes(content).decode(),
        "_links": {"git": None, "html": None, "self": links["url"]},
    }
