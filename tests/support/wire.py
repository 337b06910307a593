"""Puts the sandbox under real PyGithub and `requests`, with no socket."""

import os
import re
from contextlib import contextmanager
from unittest.mock import patch

import requests
import responses

from tests.sandbox.gateway import Dropped
from tests.sandbox.messages import Request


@contextmanager
def wired(gateway):
    def callback(prepared):
        request = Request(prepared.method, prepared.url, prepared.headers.get("Authorization", ""), prepared.body)
        request.if_none_match = prepared.headers.get("If-None-Match", "")
        try:
            response = gateway.handle(request)
        except Dropped:
            raise requests.ConnectionError("Connection aborted") from None
        return response.status, response.headers, response.content

    # Looking for a proxy in the environment would take a fifth of the tests' time.
    with responses.RequestsMock(assert_all_requests_are_fired=False) as mock, patch.dict(os.environ, no_proxy=".test"):
        for method in ("GET", "POST", "PATCH", "PUT", "DELETE"):
            mock.add_callback(method, re.compile(r"https://[\w.]+\.test\b"), callback, content_type=None)
        yield
