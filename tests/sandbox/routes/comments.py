"""Comments on pull requests and issues."""

import re

from tests.sandbox import bodies
from tests.sandbox.messages import Refusal, Response
from tests.sandbox.pulls import PostedComment, Pull
from tests.sandbox.rest import Call, found, require, route

MAX_COMMENT = 65_536


def _comment(call: Call, comment_id: str) -> tuple[Pull, PostedComment]:
    return found((pull, c) for pull in call.repo.pulls.values() for c in pull.comments if str(c.id) == comment_id)


def _comment_body(call: Call, pull: Pull) -> str:
    if pull.locked and call.token.login.endswith("[bot]"):
        raise Refusal(403, "Unable to create comment because issue is locked.")
    if len(call.request.body["body"]) > MAX_COMMENT:
        raise Refusal(422, f"Body is too long (maximum is {MAX_COMMENT} characters)")
    return str(call.request.body["body"])


@route("POST", "/issues/{issue_number}/comments", "metadata=read")
def _post_comment(call: Call, issue_number: str) -> Response:
    """Add a comment. Issues and pull requests share the route, but need different permissions."""
    if issue := call.repo.issues.get(int(issue_number)):
        require(call, "issues=write")
        clock = call.repo.clock
        issue.comments.append(PostedComment(clock.next_id(), call.token.login, clock.now, [call.request.body["body"]]))
        call.repo.effects.append(f"comment on #{issue.number}")
        return Response(201, bodies.comment(call.repo, issue.comments[-1]))
    require(call, "pull-requests=write")
    pull = found([call.repo.pulls.get(int(issue_number))])
    comment = pull.comment(call.token.login, _comment_body(call, pull))
    if not comment.body.startswith("<!--"):
        mark = re.search(r"<!-- pr-steward:(\w+)", comment.body)
        call.repo.effects.append(mark[1] if mark else f"comment {comment.body}")
    return Response(201, bodies.comment(call.repo, comment))


@route("PATCH", "/issues/comments/{comment_id}", "pull-requests=write")
def _edit_comment(call: Call, comment_id: str) -> Response:
    pull, comment = _comment(call, comment_id)
    if call.token.login in call.repo.outsiders and comment.author != call.token.login:
        raise Refusal(403, "Must have admin rights to Repository.")
    if (body := _comment_body(call, pull)) != comment.body:
        comment.bodies.append(body)
    return Response(200, bodies.comment(call.repo, comment))


@route("DELETE", "/issues/comments/{comment_id}", "pull-requests=write")
def _delete_comment(call: Call, comment_id: str) -> Response:
    pull, comment = _comment(call, comment_id)
    pull.comments.remove(comment)
    return Response(204)
