"""Branches, files and permissions."""

from tests.sandbox import bodies, pull_bodies
from tests.sandbox.messages import Refusal, Response
from tests.sandbox.pulls import Branch
from tests.sandbox.rest import Call, found, paged, route


@route("GET", "/collaborators/{username}/permission", "metadata=read")
def _get_permission(call: Call, username: str) -> Response:
    if call.token.login in call.repo.outsiders:
        raise Refusal(403, "Must have push access to view collaborator permission.")
    level = "write" if username in call.repo.writers else "read"
    return Response(
        200, {"permission": level, "role_name": level, "user": bodies.user(username) | {"role_name": level}}
    )


@route("GET", "/collaborators", "metadata=read")
def _list_writers(call: Call) -> Response:
    role = {"role_name": "write", "permissions": {"pull": True, "push": True, "admin": False}}
    return paged(call, [bodies.user(login) | role for login in sorted(call.repo.writers)])


@route("GET", "/rules/branches/{branch}", "metadata=read")
def _get_rules(call: Call, branch: str) -> Response:
    return paged(call, bodies.rules(found([call.repo.branches.get(branch)])))


@route("GET", "/branches/{branch}", "contents=read")
def _get_branch(call: Call, branch: str) -> Response:
    return Response(200, bodies.branch(call.repo, found([call.repo.branches.get(branch)])))


@route("GET", "/activity", "contents=read")
def _list_activity(call: Call) -> Response:
    pulls = [pull for pull in call.repo.pulls.values() if call.request.query["ref"] == f"refs/heads/{pull.name}"]
    return Response(200, [bodies.activity(pull, commit) for pull in pulls for commit in reversed(pull.commits)])


@route("GET", "/contents/{path}", "contents=read")
def _get_file(call: Call, path: str) -> Response:
    return Response(200, bodies.file(call.repo, path, found([call.repo.files.get(path)])))


@route("GET", "/compare/{basehead}", "contents=read")
def _compare(call: Call, basehead: str) -> Response:
    """Compare two commits of one branch, or a pull request's commit with one of its base, from where they parted."""
    base, _, head = basehead.partition("...")
    branches = (*call.repo.pulls.values(), *call.repo.branches.values())

    def has(branch: Branch, sha: str) -> bool:
        return any(commit.sha == sha for commit in branch.commits)

    heads = (branch for branch in branches if has(branch, head))
    pull = found([each for each in heads if has(each, base) or has(getattr(each, "base", each), base)])
    shas = [commit.sha for commit in pull.commits]
    since = pull.commits[shas.index(base) + 1 if base in shas else 0 : shas.index(head) + 1]
    files = {
        path for commit in since for path in (getattr(pull, "files", ()) if commit.files is None else commit.files)
    }
    return Response(200, pull_bodies.comparison(call.repo, base, [commit.sha for commit in since], sorted(files)))
