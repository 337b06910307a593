"""What a local watch tells its user at the start, and what it asks before it writes in their name."""

import logging
from datetime import timedelta
from typing import TextIO

from pr_steward.commands.support.process import Process
from pr_steward.commands.support.prompts import Terminal, is_attended
from pr_steward.connection import Connection
from pr_steward.domain.notes import Note
from pr_steward.domain.pulls import is_a_person
from pr_steward.settings.agent_notes import language_in
from pr_steward.settings.sources import given_in
from pr_steward.settings.values import LANGUAGES

log = logging.getLogger(__name__)

LOCAL_DEFAULTS = {"blocked_after": timedelta(minutes=10), "silence_after": timedelta(minutes=30)}


def has_consent(connection: Connection, process: Process, out: TextIO) -> bool:
    """Whether this watch may post in its user's name. With a terminal it asks, and the answer is not kept."""
    if process.in_actions or connection.client.read_only or _was_asked_to_post(connection):
        return True
    if not is_attended(process):
        return False
    connection.read_settings()
    settings, login = connection.settings, connection.graph.viewer
    if not is_a_person(login) or not settings.comments:
        return True
    about = {"login": login, "bodies": [rule.body for rule in settings.rules if rule.body], "fixes": bool(settings.fix)}
    return Terminal(process, connection.messages, out).choose(Note("watch.consent", about), "yes", "no") == "yes"


def _was_asked_to_post(connection: Connection) -> bool:
    """Whether the user's own flags or variables, and not the repository's file, call for comments or commits."""
    given = connection.overrides
    posts_a_body = any(rule.body for rule in given.get("rules", ()))
    return bool(posts_a_body or given.get("fix") or given.get("notify_comment") or given.get("state") == "comment")


def warn_of_a_language_that_we_lack(connection: Connection) -> None:
    language = language_in(connection.settings_file.tracker_notes)
    is_chosen = "language" in connection.overrides or "language" in given_in(connection.settings_file)
    if language and language.casefold() not in LANGUAGES and not is_chosen:
        log.warning("%s", connection.messages.plain.message("watch.no-language", language=language))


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
