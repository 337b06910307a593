"""Artifacts."""

from pr_steward.sandbox.messages import Refusal, Request, Response
from pr_steward.sandbox.repo import Repo

STORAGE = "/artifact-storage/"


def at_storage(repo: Repo, request: Request) -> Response:
    raise Refusal(404, "Not Found")
