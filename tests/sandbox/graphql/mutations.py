"""GraphQL's writes."""

import base64
from functools import partial
from typing import Any

from tests.sandbox.graphql.node_parts import GraphNode, error
from tests.sandbox.objects import GitFile
from tests.sandbox.repo import Repo, Token


def root(repo: Repo, token: Token) -> GraphNode:
    return {
        "createCommitOnBranch": partial(_create_commit, repo, token),
        "minimizeComment": partial(_minimize, repo, token),
    }


def _minimize(repo: Repo, token: Token, _: Any, input: GraphNode) -> GraphNode:
    if not token.allows("pull-requests=write"):
        raise error("FORBIDDEN", "Resource not accessible by integration")
    for comment in (comment for pull in repo.pulls.values() for comment in pull.comments):
        if input["subjectId"] == f"IC_{comment.id}":
            comment.minimized = input["classifier"]
            repo.effects.append("minimize")
            return {}
    raise error("NOT_FOUND", f"Could not resolve to a node with the global id of '{input['subjectId']}'")


def _create_commit(repo: Repo, token: Token, _: Any, input: GraphNode) -> GraphNode:
    """Create the commit. Whether GitHub keeps a file's mode is undocumented, so here it does not."""
    home, name = input["branch"]["repositoryNameWithOwner"], input["branch"]["branchName"]
    if not token.allows("contents=write") or not repo.lets_push(token, home):
        raise error("FORBIDDEN", "Resource not accessible by integration")
    if (branch := repo.branch_named(name)) is None:
        raise error("NOT_FOUND", f"Could not resolve to a branch named {name}")
    if branch.head.sha != input["expectedHeadOid"]:
        raise error("STALE_DATA", f'Expected branch to point to "{input["expectedHeadOid"]}" but it did not.')
    asked = input.get("fileChanges", {})
    changes: dict[str, GitFile | None] = {each["path"]: None for each in asked.get("deletions", ())}
    if absent := changes.keys() - repo.files_at(branch).keys():
        raise error("NOT_FOUND", f"A path was requested for deletion which does not exist: {absent.pop()}")
    changes |= {each["path"]: GitFile(base64.b64decode(each["contents"])) for each in asked.get("additions", ())}
    message = "\n\n".join(filter(None, (input["message"]["headline"], input["message"].get("body"))))
    repo.effects.append("commit")
    return {"commit": {"oid": repo.commit(branch, changes, message, token.login).sha}}
