"""Downloads from the signed addresses that GitHub redirects to for logs and artifacts."""

from collections.abc import Iterator
from contextlib import contextmanager

from pr_steward.domain.errors import NoAnswer, NotFound
from pr_steward.github.client import Client

_CHUNK = 1 << 20


@contextmanager
def signed_download(client: Client, address: str, what: str, max_seconds: int) -> Iterator[Iterator[bytes]]:
    """Yield the content as a stream of chunks. `what` completes the phrase "Could not download ...".

    The address is a credential and on another host, so it gets no token and appears in no message.
    """
    import requests

    failed = f"Could not download {what}"
    deadline = client.timer.elapsed() + max_seconds

    def in_time(chunks: Iterator[bytes]) -> Iterator[bytes]:
        for chunk in chunks:
            yield chunk
            if client.timer.elapsed() > deadline:
                raise NoAnswer(f"{failed} within {max_seconds} seconds. A later run tries again.")

    client.requests += 1
    try:
        # Without an `auth`, requests would take credentials from .netrc.
        with requests.get(address, stream=True, timeout=30, auth=lambda request: request) as response:
            if response.status_code in (404, 410):
                raise NotFound(f"{failed}: it is gone.")
            if response.status_code != 200:
                raise NoAnswer(f"{failed} (HTTP {response.status_code}). A later run tries again.")
            yield in_time(response.iter_content(_CHUNK))
    except requests.RequestException as error:
        raise NoAnswer(f"{failed} ({type(error).__name__}). A later run tries again.") from None
