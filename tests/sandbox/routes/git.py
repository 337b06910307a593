"""Blobs, trees, commits and refs."""

import base64

from tests.sandbox.bodies import Body, linked
from tests.sandbox.clock import iso
from tests.sandbox.messages import Refusal, Response
from tests.sandbox.objects import FOLDER_MODE, CommitObject, GitFile, TreeItem
from tests.sandbox.rest import Call, found, route


@route("GET", "/git/trees/{tree_sha}", "contents=read")
def _get_tree(call: Call, tree_sha: str) -> Response:
    objects, largest = call.repo.objects, call.repo.quirks.largest_tree
    sha = objects.commits[tree_sha].tree if tree_sha in objects.commits else tree_sha
    if branch := call.repo.branches.get(tree_sha):
        sha = objects.add_tree(call.repo.files_at(branch))
    items = found([objects.trees.get(sha)])
    if "recursive" not in call.request.query:
        return Response(200, _tree(call, sha, items))
    items = list(objects.walk(sha))
    return Response(200, _tree(call, sha, items[:largest]) | {"truncated": len(items) > largest})


@route("GET", "/git/blobs/{file_sha}", "contents=read")
def _get_blob(call: Call, file_sha: str) -> Response:
    content = found([call.repo.objects.blobs.get(file_sha)])
    encoded = {"content": base64.encodebytes(content).decode(), "encoding": "base64", "size": len(content)}
    return Response(200, _object(call, "blobs", file_sha) | {"node_id": f"B_{file_sha}"} | encoded)


@route("GET", "/git/commits/{commit_sha}", "contents=read")
def _get_commit(call: Call, commit_sha: str) -> Response:
    return Response(200, _commit(call, commit_sha))


@route("POST", "/git/blobs", "contents=write")
def _add_blob(call: Call) -> Response:
    sha = call.repo.objects.add_blob(base64.b64decode(call.request.body["content"]))
    return Response(201, _object(call, "blobs", sha))


@route("POST", "/git/trees", "contents=write")
def _add_tree(call: Call) -> Response:
    objects, asked = call.repo.objects, call.request.body
    if asked["base_tree"] not in objects.trees:
        raise Refusal(422, "base_tree is not a valid tree oid")
    files = objects.files(asked["base_tree"])
    for entry in asked["tree"]:
        if entry["sha"] is None:
            del files[entry["path"]]
        else:
            files[entry["path"]] = GitFile(objects.blobs[entry["sha"]], entry["mode"])
    sha = objects.add_tree(files)
    return Response(201, _tree(call, sha, objects.trees[sha]))


@route("POST", "/git/commits", "contents=write")
def _add_commit(call: Call) -> Response:
    asked = call.request.body
    made = CommitObject(asked["tree"], tuple(asked["parents"]), call.token.login, asked["message"])
    return Response(201, _commit(call, call.repo.objects.add_commit(made, call.repo.clock.now)))


@route("PATCH", "/git/refs/{ref}", "contents=write")
def _move_ref(call: Call, ref: str) -> Response:
    branch, sha = found([call.repo.branch_named(ref.removeprefix("heads/"))]), call.request.body["sha"]
    if branch.head.sha != sha:
        if branch.head.sha not in call.repo.objects.commits[sha].parents and not call.request.body.get("force"):
            raise Refusal(422, "Update is not a fast forward")
        call.repo.advance(branch, sha)
        call.repo.effects.append("commit")
    target = _object(call, "commits", sha) | {"type": "commit"}
    return Response(200, {"ref": f"refs/{ref}", "node_id": f"REF_{ref}", "url": target["url"], "object": target})


def _object(call: Call, kind: str, sha: str) -> Body:
    return {"sha": sha} | linked(f"/repos/{call.repo.full_name}/git/{kind}/{sha}")


def _tree(call: Call, sha: str, items: list[TreeItem]) -> Body:
    def entry(item: TreeItem) -> Body:
        size = {} if item.mode == FOLDER_MODE else {"size": len(call.repo.objects.blobs[item.sha])}
        return item._asdict() | size | {"type": "blob" if size else "tree"}

    return _object(call, "trees", sha) | {"truncated": False, "tree": list(map(entry, items))}


def _commit(call: Call, sha: str) -> Body:
    made, page = found([call.repo.objects.commits.get(sha)]), {"html_url": f"{call.repo.web_url}/commit/{sha}"}
    person = {"name": made.author, "email": "noreply@github.com", "date": iso(call.repo.clock.now)}
    unsigned = {"verified": False, "reason": "unsigned"} | dict.fromkeys(("signature", "payload", "verified_at"))
    return {
        **_object(call, "commits", sha),
        **page,
        "node_id": f"C_{sha}",
        "author": person,
        "committer": person,
        "message": made.message,
        "tree": _object(call, "trees", made.tree),
        "parents": [_object(call, "commits", parent) | page for parent in made.parents],
        "verification": unsigned,
    }
