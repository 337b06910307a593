"""Which of a clone's remotes has the base, and which one takes the push."""

import re
from contextlib import suppress

from pr_steward.authoring.branch_checks import Remotes
from pr_steward.authoring.clone import Clone
from pr_steward.authoring.model import Blocked
from pr_steward.commands.support import targets
from pr_steward.domain.errors import BadInput
from pr_steward.domain.pulls import Repository


def choose_remotes(clone: Clone, home: Repository, viewer: str) -> Remotes:
    """Choose where to fetch the base and where to push.

    A remote whose URL names no repository, such as a mirror's path, is judged by its name, such as `upstream`.
    """
    urls = clone.remotes()
    if not urls:
        raise Blocked("no-remote", "This clone has no remote to push to. Add one with 'git remote add origin URL'.")
    remote = _for_pushing(clone, urls)
    homes = [name for name, url in urls.items() if home.is_named(_named_by(url))]
    homes += [name for name in ("upstream", remote) if name in urls and not _named_by(urls[name])]
    pushed_to = _named_by(clone.setting(f"remote.{remote}.pushurl") or urls[remote])
    if not pushed_to:
        is_fork = "upstream" in homes and remote != "upstream" and urls[remote] != urls["upstream"] and viewer
        pushed_to = f"{viewer}/{home.name}" if is_fork else str(home)
    # With only the fork as a remote, its parent is reached the same way, under the parent's name.
    sources = homes[:1] or [re.sub(r"[^/:]+/[^/]+?(\.git)?/?$", rf"{home}\1", urls[remote]), remote]
    return Remotes(base_from=tuple(sources), push_to=remote, head_repository=pushed_to)


def _for_pushing(clone: Clone, urls: dict[str, str]) -> str:
    """Choose the push remote as git does, except that a branch started from `upstream/main` is not pushed there."""
    branch = clone.current_branch()
    tracks_itself = clone.setting(f"branch.{branch}.merge") == f"refs/heads/{branch}"
    names = (
        clone.setting(f"branch.{branch}.pushRemote"),
        clone.setting("remote.pushDefault"),
        clone.setting(f"branch.{branch}.remote") if tracks_itself else "",
        "fork",
        "origin",
        *sorted(urls, key=lambda name: name == "upstream"),
    )
    return next(name for name in names if name in urls)


def _named_by(url: str) -> str:
    with suppress(BadInput):
        if (found := targets.repository(url)).host:
            return str(found.repository)
    return ""
