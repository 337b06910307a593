"""Finds the token, the repository and the hosts, and builds the connection."""

import re
import subprocess
import sys
from argparse import Namespace
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import urlsplit

from pr_steward.commands.support import targets
from pr_steward.commands.support.process import Process
from pr_steward.connection import Connection
from pr_steward.domain.errors import BadInput, NoToken
from pr_steward.domain.pulls import Repository
from pr_steward.github.client import Client, Hosts
from pr_steward.settings.sources import Overrides, read_overrides
from pr_steward.settings.suggest import quoted
from pr_steward.settings.table import SETTINGS
from pr_steward.system.files import read_yaml_text
from pr_steward.system.git import Git


def connect(
    arguments: Namespace,
    process: Process,
    target: targets.Target | None = None,
    *,
    read_only: bool = False,
    overrides: Overrides | None = None,
) -> Connection:
    """Build the connection that the flags and the environment describe. It sends no request to GitHub.

    `read_only` and `overrides` are the command's own, and outrank what the user gave.
    """
    overrides = overrides_of(arguments, process) | (overrides or {})
    hosts = _hosts(process)
    repository = _repository(arguments.repo, target, process, hosts)
    client = Client(hosts, _token(process, hosts), repository, process.timer, read_only=read_only or arguments.dry_run)
    return Connection(
        client,
        overrides,
        environ=process.environ,
        workspace=workspace(process),
        state_folder=_state_folder(process.environ, hosts.rest, repository),
        in_actions=process.in_actions,
        own_workflow=process.workflow_in(repository),
    )


def overrides_of(arguments: Namespace, process: Process) -> Overrides:
    given = {name: getattr(arguments, setting.attribute, None) for name, setting in SETTINGS.items()}
    flags = {name: "\n".join(repeats) for name, repeats in given.items() if repeats}
    if "rules" in flags:
        flags["rules"] = _rules_from(flags["rules"])
    return read_overrides(flags, process.environ)


def workspace(process: Process) -> Path:
    """Return the root of the checkout, also when run from one of its subfolders."""
    here = Path(process.variable("GITHUB_WORKSPACE") or Path.cwd())
    if process.in_actions:
        return here
    return next((folder for folder in (here, *here.parents) if (folder / ".git").exists()), here)


def _rules_from(flag: str) -> str:
    """Return the rules that `--rules` gives, inline or in a file. Inline rules have a colon beside a space or quote."""
    if re.search(r""":\s|["']:|^\s*(\[\s*]|none|off)\s*$""", flag):
        return flag
    try:
        return read_yaml_text(flag.removeprefix("@"))
    except BadInput as error:
        raise BadInput(f"--rules: {quoted(flag)} is neither YAML rules nor a readable file: {error}") from None


def _hosts(process: Process) -> Hosts:
    web, rest, graphql = (_url(process, f"GITHUB_{name}_URL") for name in ("SERVER", "API", "GRAPHQL"))
    rest = rest or ("https://api.github.com" if web in ("", "https://github.com") else f"{web}/api/v3")
    graphql = graphql or rest.removesuffix("/v3") + "/graphql"
    return Hosts(rest, graphql, web or rest.removesuffix("/api/v3").replace("://api.", "://"))


def _url(process: Process, variable: str) -> str:
    url = process.variable(variable).rstrip("/")
    found = re.fullmatch(r"https?://([\w.-]+|\[[\da-f:]+\])(:(?P<port>\d{1,5}))?(/\S*)?", url, re.ASCII)
    if url and (found is None or int(found["port"] or 0) > 65535):
        raise BadInput(f"{variable} is not a URL. Write it like https://github.example.com/api/v3.")
    return url


def _repository(flag: str | None, target: targets.Target | None, process: Process, hosts: Hosts) -> Repository:
    given = [*([target] if target else []), *([targets.repository(flag)] if flag else [])]
    named = {str(where.repository).casefold(): where.repository for where in given if where.repository}
    if len(named) > 1:
        raise BadInput(f"the pull request and --repo name different repositories ({' and '.join(named)}). Drop one.")
    for where in given:
        _refuse_another_host(where.host, "that URL", hosts, process)
    if named:
        return named.popitem()[1]
    if found := process.variable("GITHUB_REPOSITORY") or _git_remote(process):
        where = targets.repository(found)
        is_ssh = bool(where.host) and not found.startswith("http")
        may_be_an_alias = is_ssh and not _is_ours(where.host, hosts, process)
        host = _behind_an_alias(where.host, process) if may_be_an_alias else where.host
        _refuse_another_host(host, "this clone's remote", hosts, process)
        if where.repository:
            return where.repository
    raise BadInput("no repository. Pass --repo owner/name, or run this inside a clone.")


def _refuse_another_host(host: str, what: str, hosts: Hosts, process: Process) -> None:
    """A repository of that name on our host is another one, and the token may be meant for neither."""
    if host and not _is_ours(host, hosts, process):
        raise BadInput(
            f"{what} is on {host}, but the API is that of {urlsplit(hosts.web).hostname}. Set GITHUB_SERVER_URL to "
            f"https://{host} to use that host, or name a repository on this one with --repo."
        )


def _is_ours(host: str, hosts: Hosts, process: Process) -> bool:
    """An API that is not an Enterprise's, and whose server is not named, is taken for a proxy of github.com's."""
    web = urlsplit(hosts.web).hostname or ""
    is_enterprise = hosts.rest.endswith("/api/v3") or web.endswith(".ghe.com") or process.variable("GITHUB_SERVER_URL")
    return host.removeprefix("www.").removeprefix("ssh.") in (web, web if is_enterprise else "github.com")


def _behind_an_alias(host: str, process: Process) -> str:
    """Return the host that ssh's configuration gives for a name such as `github-work`."""
    settings = _output_of(["ssh", "-G", "--", host], process)
    found = re.search(r"^hostname (\S+)", settings, re.MULTILINE)
    return found[1].lower() if found else host


def _git_remote(process: Process) -> str:
    """Return the URL of the main remote. `upstream` comes first, since a fork's pull requests are there."""
    remotes = Git(process.environ).remotes()
    return next((remotes[name] for name in ("upstream", "origin", *remotes) if name in remotes), "")


def _token(process: Process, hosts: Hosts) -> str:
    token = process.variable("GITHUB_TOKEN") or process.variable("GH_TOKEN")
    token = token or _output_of(["gh", "auth", "token", "--hostname", urlsplit(hosts.web).netloc], process)
    if not token:
        raise NoToken("no token. Set GITHUB_TOKEN or GH_TOKEN, or sign in with 'gh auth login'.")
    if not re.fullmatch(r"[!-~]+", token):
        raise BadInput("the token contains spaces or characters that no token has. Copy it again.")
    return token


def _output_of(command: list[str], process: Process) -> str:
    try:
        done = subprocess.run(command, capture_output=True, env=process.environ, timeout=20, check=True)
    except (OSError, subprocess.SubprocessError):
        return ""
    return done.stdout.decode(errors="replace").strip()


def _state_folder(environ: Mapping[str, str], api_url: str, repository: Repository) -> Path:
    root = environ.get("XDG_STATE_HOME") or (environ.get("LOCALAPPDATA") if sys.platform == "win32" else None)
    home = Path(root) if root else Path(environ.get("HOME") or Path.home(), ".local", "state")
    host = urlsplit(api_url).netloc.replace(":", "_")
    return home / "pr-steward" / host / repository.owner.casefold() / repository.name.casefold()
