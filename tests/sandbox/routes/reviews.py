"""Replies in review threads, and requests for review."""

from tests.sandbox import pull_bodies
from tests.sandbox.bodies import comment, identified, linked, user
from tests.sandbox.clock import iso
from tests.sandbox.messages import Refusal, Response
from tests.sandbox.rest import Call, found, paged, route


@route("POST", "/pulls/{pull_number}/comments/{comment_id}/replies", "pull-requests=write")
def _reply(call: Call, pull_number: str, comment_id: str) -> Response:
    """Reply in a thread. As on GitHub, only its first comment can be replied to."""
    pull = found([call.repo.pulls.get(int(pull_number))])
    thread = found(thread for thread in pull.threads if str(thread.comments[0].id) == comment_id)
    made = pull.review_comment(call.token.login, call.request.body["body"], thread).comments[-1]
    call.repo.effects.append("answer")
    here = linked(f"/repos/{call.repo.full_name}/pulls/{pull.number}", "pull_request")
    place = {"path": thread.path, "diff_hunk": "", "commit_id": pull.head.sha, "original_commit_id": pull.head.sha}
    links = {name: {"href": here["url"]} for name in ("self", "html", "pull_request")}
    rest = {"pull_request_review_id": made.review_id, "author_association": "NONE", "_links": links}
    return Response(201, here | comment(call.repo, made) | place | rest)


@route("GET", "/pulls/comments/{comment_id}/reactions", "pull-requests=read")
def _list_reactions(call: Call, comment_id: str) -> Response:
    threads = (thread for pull in call.repo.pulls.values() for thread in pull.threads)
    posted = found(each for thread in threads for each in thread.comments if str(each.id) == comment_id)
    given = {"content": "+1", "created_at": iso(call.repo.clock.now)}
    return paged(call, [identified(n, "REA") | given | {"user": user(by)} for n, by in enumerate(posted.thumbs_up, 1)])


@route("POST", "/pulls/{pull_number}/requested_reviewers", "pull-requests=write")
def _ask_for_review(call: Call, pull_number: str) -> Response:
    pull, asked = found([call.repo.pulls.get(int(pull_number))]), call.request.body
    people = asked.get("reviewers", [])
    if pull.author in people:
        raise Refusal(422, "Review cannot be requested from pull request author.")
    if not call.repo.writers.issuperset(people):
        raise Refusal(422, "Reviews may only be requested from collaborators.")
    if asked.get("team_reviewers") and call.token.login == "github-actions[bot]":
        unseen = "Could not resolve to a node with the global id of 'T_1'."
        return Response(422, {"message": "Validation Failed", "errors": [unseen]})
    if new := [name for name in (*people, *asked.get("team_reviewers", ())) if name not in pull.asked_to_review]:
        pull.asked_to_review += new
        call.repo.effects.append(f"ask {', '.join(new)}")
    return Response(201, pull_bodies.pull(call.repo, pull))
