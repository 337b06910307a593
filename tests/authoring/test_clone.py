import base64
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from pr_steward.authoring.clone import Clone, GitFailed
from pr_steward.commands.support.remotes import choose_remotes
from pr_steward.domain.pulls import ChangedFile, Repository
from tests.support.clones import PLAIN, commit, git


@pytest.fixture
def folder(tmp_path):
    git(tmp_path, "init", "--template=", "--initial-branch=topic")
    return tmp_path


def test_renamed_binary_and_oddly_named_files_are_read(folder):
    commit(folder, "Start", {"old.txt": "a\nb\nc\n", "gone": "x\n"})
    git(folder, "mv", "old.txt", "new name.txt")
    git(folder, "rm", "gone")
    commit(folder, "Change", {"日本\t語.png": b"\0\xff"})
    clone = Clone(PLAIN, folder)
    expected = (
        ChangedFile("gone", "removed", 1, "@@ -1 +0,0 @@\n-x"),
        ChangedFile("new name.txt", "renamed"),
        ChangedFile("日本\t語.png", "added"),
    )
    assert (clone.changed("HEAD~", "HEAD"), clone.content("HEAD", "日本\t語.png")) == (expected, b"\0\xff")


def test_a_file_that_becomes_a_link_keeps_the_later_patches_in_step(folder):
    commit(folder, "Start", {"a": "x\n", "b": "1\n"})
    (folder / "a").unlink()
    (folder / "a").symlink_to("b")
    commit(folder, "Change", {"b": "2\n"})
    assert Clone(PLAIN, folder).changed("HEAD~", "HEAD")[1] == ChangedFile("b", "modified", 2, "@@ -1 +1 @@\n-1\n+2")


def test_the_token_goes_to_its_own_host_only_and_into_no_message(folder):
    offered = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            offered.append(base64.b64decode(self.headers.get("authorization", "Basic ").split(" ")[1]).decode())
            self.send_response(401)
            self.send_header("www-authenticate", 'Basic realm="git"')
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        here, clone = (
            f"http://127.0.0.1:{server.server_port}",
            Clone(PLAIN | {"GIT_ALLOW_PROTOCOL": "http"}, folder, ["s3cret"]),
        )
        for web, expected in (("https://github.test", []), (here, ["x-access-token:s3cret"])):
            clone.sign_in(web, "s3cret")
            with pytest.raises(GitFailed) as failure:
                clone.fetch(f"{here}/s3cret/r.git", "main")
            assert (list(filter(None, offered)), "s3cret" in str(failure.value)) == (expected, False)
        server.shutdown()


HOME, FORK = "git@github.test:Octo/app.git", "https://github.test/me/app"


@pytest.mark.parametrize(
    ("config", "base_from", "push_to", "head"),
    [
        ({"remote.origin.url": HOME}, "origin", "origin", "Octo/app"),
        ({"remote.origin.url": "/srv/app.git"}, "origin", "origin", "octo/app"),
        ({"remote.origin.url": HOME, "remote.fork.url": FORK}, "origin", "fork", "me/app"),
        ({"remote.origin.url": HOME, "remote.origin.pushurl": FORK}, "origin", "origin", "me/app"),
        ({"remote.origin.url": HOME, "remote.x.url": FORK, "remote.pushDefault": "x"}, "origin", "x", "me/app"),
        (
            {"remote.upstream.url": HOME, "remote.x.url": FORK, "branch.topic.remote": "upstream"},
            "upstream",
            "x",
            "me/app",
        ),
        ({"remote.upstream.url": "/srv/a.git", "remote.origin.url": "/srv/b.git"}, "upstream", "origin", "viewer/app"),
        ({"remote.origin.url": FORK}, "https://github.test/octo/app", "origin", "me/app"),
    ],
)
def test_which_remote_has_the_base_and_which_takes_the_push(folder, config, base_from, push_to, head):
    for name, value in config.items():
        git(folder, "config", name, value)
    route = choose_remotes(Clone(PLAIN, folder), Repository("octo", "app"), "viewer")
    assert (route.base_from[0], route.push_to, route.head_repository) == (base_from, push_to, head)
