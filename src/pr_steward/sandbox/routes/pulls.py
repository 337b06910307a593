"""Pull requests."""

from pr_steward.sandbox import bodies
from pr_steward.sandbox.messages import Response
from pr_steward.sandbox.rest import Call, found, paged, route


@route("GET", "/pulls/{pull_number}/files", "pull-requests=read")
def _list_files(call: Call, pull_number: str) -> Response:
    return paged(call, [bodies.changed_file(path) for path in found([call.repo.pulls.get(int(pull_number))]).files])
