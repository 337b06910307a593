"""Git's object store, with real ids, so that real git can check out what the sandbox holds."""

import hashlib
import zlib
from collections.abc import Iterator, Mapping
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

FOLDER_MODE = "040000"


class GitFile(NamedTuple):
    content: bytes
    mode: str = "100644"


class TreeItem(NamedTuple):
    path: str
    mode: str
    sha: str


class CommitObject(NamedTuple):
    tree: str
    parents: tuple[str, ...]
    author: str
    message: str


class Objects:
    def __init__(self) -> None:
        self.blobs: dict[str, bytes] = {}
        self.trees: dict[str, list[TreeItem]] = {}
        self.commits: dict[str, CommitObject] = {}
        self._raw: dict[str, bytes] = {}

    def add_blob(self, content: bytes) -> str:
        self.blobs[sha := self._add("blob", content)] = content
        return sha

    def add_tree(self, files: Mapping[str, GitFile]) -> str:
        items = []
        for name in {path.partition("/")[0] for path in files}:
            if name in files:
                items.append(TreeItem(name, files[name].mode, self.add_blob(files[name].content)))
            else:
                below = {path.partition("/")[2]: file for path, file in files.items() if path.startswith(f"{name}/")}
                items.append(TreeItem(name, FOLDER_MODE, self.add_tree(below)))
        items.sort(key=lambda item: (item.path + "/" * (item.mode == FOLDER_MODE)).encode())
        rows = (f"{item.mode.lstrip('0')} {item.path}\0".encode() + bytes.fromhex(item.sha) for item in items)
        self.trees[sha := self._add("tree", b"".join(rows))] = items
        return sha

    def add_commit(self, commit: CommitObject, at: datetime) -> str:
        person = f"{commit.author} <{commit.author}@users.noreply.github.com> {int(at.timestamp())} +0000"
        rows = [f"tree {commit.tree}", *(f"parent {parent}" for parent in commit.parents)]
        rows += [f"author {person}", f"committer {person}", "", commit.message]
        self.commits[sha := self._add("commit", "\n".join(rows).encode())] = commit
        return sha

    def walk(self, tree: str, prefix: str = "") -> Iterator[TreeItem]:
        for item in self.trees[tree]:
            yield item._replace(path=prefix + item.path)
            if item.mode == FOLDER_MODE:
                yield from self.walk(item.sha, f"{prefix}{item.path}/")

    def files(self, tree: str) -> dict[str, GitFile]:
        return {
            item.path: GitFile(self.blobs[item.sha], item.mode) for item in self.walk(tree) if item.mode != FOLDER_MODE
        }

    def export(self, git_dir: Path, branch: str, head: str) -> None:
        """Writes everything into a bare repository."""
        for sha, raw in self._raw.items():
            if not (path := git_dir / "objects" / sha[:2] / sha[2:]).exists():
                path.parent.mkdir(exist_ok=True)
                path.write_bytes(zlib.compress(raw))
        (ref := git_dir / "refs" / "heads" / branch).parent.mkdir(parents=True, exist_ok=True)
        ref.write_text(f"{head}\n", encoding="utf-8")

    def _add(self, kind: str, content: bytes) -> str:
        raw = f"{kind} {len(content)}\0".encode() + content
        self._raw[sha := hashlib.sha1(raw, usedforsecurity=False).hexdigest()] = raw
        return sha
