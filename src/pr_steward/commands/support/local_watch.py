"""What a local watch tells its user at the start, and what it asks before it writes in their name."""

from contextlib import suppress
from typing import TextIO

from pr_steward.commands.support.process import Process
from pr_steward.commands.support.prompts import Terminal, is_attended
from pr_steward.connection import Connection
from pr_steward.domain.effects import digest
from pr_steward.domain.notes import Note
from pr_steward.github.repository import read_settings_file


def ask_for_consent(connection: Connection, process: Process, out: TextIO) -> None:
    """Ask before the repository's file makes the watch comment or commit as the user. A yes holds until it changes."""
    if connection.client.read_only or not is_attended(process):
        return
    connection.configure(read_settings_file(connection.graph))
    settings = connection.settings
    rules = [] if connection.is_overridden("rules") else [rule for rule in settings.rules if rule.body]
    fix = () if connection.is_overridden("fix") else settings.fix
    record = connection.state_folder / f"agreed-{digest([rule.fingerprint for rule in rules], sorted(fix))}"
    if not (rules or fix) or record.exists():
        return
    about = {"login": connection.graph.viewer, "bodies": [rule.body for rule in rules], "fixes": bool(fix)}
    if Terminal(process, connection.messages, out).choose(Note("watch.consent", about), "yes", "no") == "yes":
        with suppress(OSError):  # then it asks again
            record.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            record.touch()
    else:
        kept = tuple(rule for rule in settings.rules if rule not in rules)
        connection.override(rules=kept, fix=() if fix else settings.fix)


def opening_line(connection: Connection, number: int, interval: str) -> str:
    settings = connection.settings
    return connection.messages.plain.message(
        "watch.dry-run" if connection.client.read_only else "watch.opening",
        pull=f"{connection.client.repository}#{number}",
        login=connection.graph.viewer,
        interval=interval,
        reruns=settings.auto_rerun != "off",
        rules=len(settings.rules),
        fixes=bool(settings.fix),
        channels=tuple(settings.channels),
    )
