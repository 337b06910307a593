"""Pull requests."""

from tests.sandbox import pull_bodies, pushed
from tests.sandbox.ci import Commit
from tests.sandbox.messages import Refusal, Response
from tests.sandbox.pulls import Branch, Pull
from tests.sandbox.rest import Call, found, paged, route

_LONGEST = {"title": 256, "body": 65_536}
_MOST_COMMITS, _MOST_FILES = 250, 3000


@route("GET", "", "metadata=read")
def _get_repository(call: Call) -> Response:
    permissions = {"admin": False, "pull": True, "push": call.token.login in call.repo.writers}
    return Response(200, pull_bodies.whole_repository(call.repo) | {"permissions": permissions})


@route("GET", "/pulls", "pull-requests=read")
def _list_pulls(call: Call) -> Response:
    query, pulls = call.request.query, reversed(call.repo.pulls.values())
    listed = [pull_bodies.pull(call.repo, pushed.follow(call.repo, pull)) for pull in pulls]
    listed = [pull for pull in listed if query.get("state", "open") in (pull["state"], "all")]
    listed = [pull for pull in listed if query.get("head") in (pull["head"]["label"], None)]
    return paged(call, [pull for pull in listed if query.get("base") in (pull["base"]["ref"], None)])


@route("GET", "/pulls/{pull_number}", "pull-requests=read")
def _get_pull(call: Call, pull_number: str) -> Response:
    return Response(200, pull_bodies.pull(call.repo, _pull(call, pull_number)))


@route("POST", "/pulls", "pull-requests=write")
def _open_pull(call: Call) -> Response:
    repo, asked = call.repo, call.request.body
    if call.token.login == "github-actions[bot]" and not repo.quirks.actions_may_open_pulls:
        raise Refusal(403, "GitHub Actions is not permitted to create or approve pull requests.")
    _check_lengths(call)
    owner, _, branch = asked["head"].rpartition(":")
    home = pushed.fork_of(repo, owner) if owner else repo
    base, fork = _base(call), home is not repo
    if not (sha := pushed.tip(home, branch) or (home and branch in home.branches and home.branches[branch].head.sha)):
        raise _invalid(field="head", code="invalid")
    if any((p.state, p.name, p.base, p.fork) == ("OPEN", branch, base, fork) for p in repo.pulls.values()):
        raise _invalid(code="custom", message=f"A pull request already exists for {asked['head']}.")
    facts = {"body": asked.get("body", ""), "draft": asked.get("draft", False), "base": base, "fork": fork}
    pull = repo.open_pull(asked["title"], call.token.login, branch=branch, **facts)
    pull.commits[:] = [next((known for known in repo.commits() if known.sha == sha), Commit(sha, repo.clock.now))]
    repo.effects.append(f"open #{pull.number}")
    return Response(201, pull_bodies.pull(repo, pull))


@route("PATCH", "/pulls/{pull_number}", "pull-requests=write")
def _edit_pull(call: Call, pull_number: str) -> Response:
    pull, asked = _pull(call, pull_number), call.request.body
    _check_lengths(call)
    pull.base = _base(call) if "base" in asked else pull.base
    pull.title, pull.body = asked.get("title", pull.title), asked.get("body", pull.body)
    pull.updated_at = call.repo.clock.now
    if asked.get("state") == "closed":
        pull.close()
    call.repo.effects.append(f"{'close' if asked.get('state') == 'closed' else 'edit'} #{pull.number}")
    return Response(200, pull_bodies.pull(call.repo, pull))


@route("GET", "/pulls/{pull_number}/files", "pull-requests=read")
def _list_files(call: Call, pull_number: str) -> Response:
    pull = _pull(call, pull_number)
    changed = pushed.files(call.repo, pull)
    if changed is None:
        changed = [pushed.Changed(path, patch=pull.patches.get(path, "")) for path in pull.files]
    return paged(call, list(map(pull_bodies.changed_file, changed[:_MOST_FILES])))


@route("GET", "/pulls/{pull_number}/commits", "pull-requests=read")
def _list_commits(call: Call, pull_number: str) -> Response:
    commits = pushed.commits(call.repo, _pull(call, pull_number))[:_MOST_COMMITS]
    return paged(call, [pull_bodies.commit(call.repo, commit) for commit in commits])


@route("GET", "/commits/{ref}", "contents=read")
def _get_commit(call: Call, ref: str) -> Response:
    commit, changed = found([pushed.find_commit(call.repo, ref)])
    return Response(200, pull_bodies.commit(call.repo, commit) | {"files": [*map(pull_bodies.changed_file, changed)]})


@route("POST", "/issues/{issue_number}/labels", "pull-requests=write")
def _add_labels(call: Call, issue_number: str) -> Response:
    pull = _pull(call, issue_number)
    for name in call.request.body["labels"]:
        pull.labels += [] if name in pull.labels else [name]
        call.repo.effects.append(f"label #{pull.number} {name}")
    return Response(200, pull_bodies.labels(call.repo, pull.labels))


def _pull(call: Call, number: str) -> Pull:
    return pushed.follow(call.repo, found([call.repo.pulls.get(int(number))]))


def _base(call: Call) -> Branch:
    if (base := call.repo.branches.get(call.request.body["base"])) is None:
        raise _invalid(field="base", code="invalid")
    return base


def _check_lengths(call: Call) -> None:
    for name, longest in _LONGEST.items():
        if len(call.request.body.get(name, "")) > longest:
            raise _invalid(code="custom", field=name, message=f"{name} is too long (maximum is {longest} characters)")


def _invalid(**error: str) -> Refusal:
    refusal = Refusal(422, "Validation Failed")
    refusal.response.body["errors"] = [{"resource": "PullRequest", **error}]
    return refusal
