"""Artifacts, and the runs that uploaded them."""

from urllib.parse import urljoin

from tests.sandbox import bodies
from tests.sandbox.artifacts import UploadedArtifact
from tests.sandbox.ci import WorkflowRun
from tests.sandbox.clock import iso
from tests.sandbox.messages import Refusal, Request, Response
from tests.sandbox.repo import Repo
from tests.sandbox.rest import Call, found, paged, route

STORAGE = "/artifact-storage/"
_FORKS_ID = 4242


def _run(repo: Repo, run_id: str) -> WorkflowRun:
    return found(run for run in (*repo.runs(), *repo.artifacts.runs.values()) if str(run.id) == run_id)


def _artifact(repo: Repo, artifact_id: str) -> UploadedArtifact:
    return found(artifact for artifact in repo.artifacts.uploaded if str(artifact.id) == artifact_id)


def _body(repo: Repo, artifact: UploadedArtifact) -> bodies.Body:
    run = artifact.run
    return {
        **bodies.identified(artifact.id, "AR"),
        **bodies.linked(f"/repos/{repo.full_name}/actions/artifacts/{artifact.id}", "archive_download"),
        "name": artifact.name,
        "size_in_bytes": len(artifact.archive),
        "expired": repo.artifacts.has_expired(artifact),
        "created_at": iso(artifact.created_at),
        "updated_at": iso(artifact.created_at),
        "expires_at": iso(artifact.expires_at),
        "workflow_run": {
            "id": run.id,
            "repository_id": repo.id,
            "head_repository_id": _FORKS_ID if artifact.from_fork else repo.id,
            "head_branch": run.branch,
            "head_sha": run.sha,
        },
    }


@route("GET", "/actions/runs/{run_id}", "actions=read")
def _get_run(call: Call, run_id: str) -> Response:
    run = _run(call.repo, run_id)
    return Response(200, bodies.run(call.repo, run, run.attempt))


@route("GET", "/actions/artifacts", "actions=read")
@route("GET", "/actions/runs/{run_id}/artifacts", "actions=read")
def _list(call: Call, run_id: str = "") -> Response:
    listed = [each for each in call.repo.artifacts.uploaded if run_id in ("", str(each.run.id))]
    listed = [each for each in listed if call.request.query.get("name") in (None, each.name)]
    return paged(
        call, [_body(call.repo, artifact) for artifact in sorted(listed, key=lambda each: -each.id)], "artifacts"
    )


@route("GET", "/actions/artifacts/{artifact_id}/{archive_format}", "actions=read")
def _download(call: Call, artifact_id: str, archive_format: str) -> Response:
    if call.repo.artifacts.has_expired(_artifact(call.repo, artifact_id)):
        raise Refusal(410, "Artifact has expired")
    return Response(302, headers={"location": urljoin(call.request.url, f"{STORAGE}{artifact_id}?sig=signed")})


def serve_storage(repo: Repo, request: Request) -> Response:
    """Serve an artifact as the storage host does, which refuses a token. PUT is the sandbox's own way to upload."""
    if request.authorization:
        raise Refusal(401, "InvalidAuthenticationInfo")
    last = request.path.removeprefix(STORAGE)
    if request.method != "PUT":
        return Response(200, _artifact(repo, last).archive)
    query, content = request.query, request.content or b""
    run = repo.artifacts.run(query["event"], query["workflow"], int(query["run"]))
    repo.artifacts.upload(last, {query["file"]: content.encode() if isinstance(content, str) else content}, run)
    return Response(201)
