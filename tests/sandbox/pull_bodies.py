"""Pull requests, their commits, files and labels as REST bodies."""

from tests.sandbox import bodies
from tests.sandbox.bodies import Body, identified, linked, user
from tests.sandbox.clock import iso
from tests.sandbox.pulls import Branch, Pull
from tests.sandbox.pushed import Changed, Logged
from tests.sandbox.repo import Repo

_LINKS = ("comments", "commits", "statuses", "html", "issue", "review_comments", "review_comment", "self")
_COUNTS = "forks forks_count open_issues open_issues_count size stargazers_count watchers watchers_count"


def pull(repo: Repo, pull: Pull) -> Body:
    here = f"/repos/{repo.full_name}/pulls/{pull.number}"
    links = linked(here, "comments commits diff issue patch review_comment review_comments statuses")
    home = f"{pull.author}/{repo.full_name.partition('/')[2]}" if pull.fork else repo.full_name
    return {
        **identified(pull.number, "PR"),
        **links,
        **dict.fromkeys(("assignee", "auto_merge", "merge_commit_sha", "merged_by", "milestone")),
        "_links": {name: {"href": links["url"]} for name in _LINKS},
        "html_url": f"{repo.web_url}/pull/{pull.number}",
        "number": pull.number,
        "state": "open" if pull.state == "OPEN" else "closed",
        "title": pull.title,
        "body": pull.body or None,
        "draft": pull.draft,
        "locked": pull.locked,
        "user": user(pull.author),
        "author_association": "COLLABORATOR" if pull.author in repo.writers else "CONTRIBUTOR",
        "labels": labels(repo, pull.labels),
        "head": _end(repo, home, pull),
        "base": _end(repo, repo.full_name, pull.base),
        "created_at": iso(pull.created_at),
        "updated_at": iso(pull.updated_at),
        "closed_at": iso(pull.closed_at),
        "merged_at": iso(pull.closed_at) if pull.state == "MERGED" else None,
        "merged": pull.state == "MERGED",
        "mergeable": {"MERGEABLE": True, "CONFLICTING": False}.get(pull.mergeable),
        "mergeable_state": pull.merge_state(pull.author).lower(),
        "maintainer_can_modify": False,
        "additions": pull.changed_lines,
        "deletions": 0,
        "changed_files": len(pull.files),
        "commits": len(pull.commits),
        "comments": len(pull.comments),
        "review_comments": sum(len(thread.comments) for thread in pull.threads),
    }


def labels(repo: Repo, names: list[str]) -> list[Body]:
    """Return label bodies. `archived_by` names a user, since the OpenAPI description allows no null there."""
    looks = {"color": "ededed", "default": False, "description": "", "archived_at": None, "archived_by": user("ghost")}
    here = linked(f"/repos/{repo.full_name}/labels")
    return [identified(sum(name.encode()), "LA") | here | looks | {"name": name} for name in names]


def commit(repo: Repo, logged: Logged) -> Body:
    here = linked(f"/repos/{repo.full_name}/commits/{logged.sha}", "html comments")
    tree = {"sha": logged.sha, "url": here["url"]}
    git = {"author": None, "committer": None, "comment_count": 0, "message": logged.message, "tree": tree}
    return {
        **here,
        "sha": logged.sha,
        "node_id": f"C_{logged.sha}",
        "author": {},
        "committer": {},
        "parents": [{"sha": sha, "url": here["url"]} for sha in logged.parents],
        "commit": git | {"url": here["url"]},
    }


def comparison(repo: Repo, base: str, commits: list[str], files: list[str]) -> Body:
    start, *since = (commit(repo, Logged(sha, [], "")) for sha in (base, *commits))
    return {
        **linked(
            f"/repos/{repo.full_name}/compare/{base}...{since[-1]['sha'] if since else base}",
            "html permalink diff patch",
        ),
        "base_commit": start,
        "merge_base_commit": start,
        "status": "ahead" if since else "identical",
        "ahead_by": len(since),
        "behind_by": 0,
        "total_commits": len(since),
        "commits": since,
        "files": [bodies.changed_file(path) for path in files],
    }


def changed_file(changed: Changed) -> Body:
    added, deleted = (changed.patch.count(f"\n{sign}") for sign in "+-")
    counts = {"additions": added, "deletions": deleted, "changes": added + deleted}
    patch = {"patch": changed.patch} if changed.patch else {}
    return bodies.changed_file(changed.path) | counts | patch | {"status": changed.status}


def repository(repo: Repo, full_name: str) -> Body:
    """Return the short body of the repository or a fork, as it is nested in a pull request."""
    owner, name = full_name.split("/")
    return {
        **bodies.repository(repo),
        **linked(f"/repos/{full_name}", "clone git ssh svn"),
        **dict.fromkeys(_COUNTS.split(), 0),
        **dict.fromkeys(("has_downloads", "has_issues", "has_projects", "has_wiki"), True),
        **dict.fromkeys(("archived", "disabled", "has_pages"), False),
        **dict.fromkeys(("homepage", "language", "license", "mirror_url")),
        **dict.fromkeys(("created_at", "updated_at"), iso(repo.main.commits[0].pushed_at)),
        "pushed_at": iso(max(branch.head.pushed_at for branch in (repo.main, *repo.pulls.values()))),
        "name": name,
        "full_name": full_name,
        "owner": user(owner),
        "fork": full_name != repo.full_name,
    }


def whole_repository(repo: Repo) -> Body:
    counts = {"network_count": 0, "subscribers_count": 0, "has_discussions": False}
    forked = {"fork": True, "parent": repository(repo.parent, repo.parent.full_name)} if repo.parent else {}
    return repository(repo, repo.full_name) | counts | forked


def _end(repo: Repo, full_name: str, branch: Branch) -> Body:
    owner = full_name.partition("/")[0]
    place = {"label": f"{owner}:{branch.name}", "ref": branch.name, "sha": branch.head.sha}
    return place | {"repo": repository(repo, full_name), "user": user(owner)}
