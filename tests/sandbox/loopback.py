"""The sandbox on a loopback port, for whole processes."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import urljoin

from tests.sandbox.gateway import Dropped, Gateway
from tests.sandbox.messages import Request


@contextmanager
def serving(gateway: Gateway) -> Iterator[str]:
    """Serve the gateway on a free port, and yield the base URL."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def respond(self) -> None:
            content = self.rfile.read(int(self.headers.get("content-length", 0)))
            url = urljoin(f"http://{self.headers['host']}", self.path)  # a proxy's client sends the whole URL
            authorization, etag = (self.headers.get(name, "") for name in ("authorization", "if-none-match"))
            try:
                response = gateway.handle(Request(self.command, url, authorization, content, etag))
            except Dropped:
                self.close_connection = True
                return
            body = response.content
            self.send_response_only(response.status)
            for name, value in (response.headers | {"content-length": str(len(body))}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        do_GET = do_POST = do_PATCH = do_PUT = do_DELETE = respond  # noqa: N815

        def log_message(self, format: str, *args: Any) -> None:
            """Log nothing, since the gateway records each request."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
