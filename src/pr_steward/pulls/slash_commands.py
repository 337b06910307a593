"""`/steward` commands. Every round reads them from the comments, so a lost event loses no command."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, timedelta
from functools import lru_cache, partial
from itertools import islice
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pr_steward.domain.checks import labels
from pr_steward.domain.decision_ids import DecisionId, Trait
from pr_steward.domain.decisions import Decision, in_the_status, with_id
from pr_steward.domain.effects import Reply, Rerun
from pr_steward.domain.evidence import Unavailable
from pr_steward.domain.fixes import AnswerMark
from pr_steward.domain.pulls import OUR_MARKS, Comment, is_bot
from pr_steward.pulls.context import DecisionContext
from pr_steward.pulls.permissions import can_write
from pr_steward.settings.table import Settings
from pr_steward.text.markdown import parser

FIX, OVERSIZED = "fix", "ship-oversized"
VERBS = ("watch", "stop", "status", "rerun", FIX, OVERSIZED, "help")
FOR_THE_AUTHOR = ("watch", "stop", "status", "rerun", "help")
ANSWERED_WITHIN = timedelta(days=3)
_REPLIES_PER_ROUND = 3
_STRANGERS_ANSWERED = 3
_NO_RERUN = (DecisionId.RERUN_TOO_OLD, DecisionId.RERUN_REFUSED, DecisionId.RERUN_UNSUPPORTED)
_NOT_FOR_A_RERUN = (DecisionId.MERGE_QUEUE_FAILED, DecisionId.CHECKS_AWAITING_PERSON, DecisionId.RUN_FAILED)
_LEFT_ALONE = (DecisionId.SKIP_CLOSED, DecisionId.SKIP_FORK, DecisionId.PULL_MERGED, DecisionId.PULL_CLOSED)
_AUTHORS_RERUN = "author:"
_PARAGRAPHS_READ, _LONGEST_PARAGRAPH = 3, 5000
_MAY_COMMAND = re.compile(r"^[ \t]*/steward\b", re.IGNORECASE | re.MULTILINE)
_COMMAND = re.compile(r"/steward:?(?:\s+([\w-]+)|\s*$)", re.IGNORECASE)
_BARE_FIX = re.compile(r"\s*/steward\s+fix\W*", re.IGNORECASE)


class SlashCommand(Struct, frozen=True):
    """One command. `refusal` says why it is not carried out."""

    verb: str
    comment: Comment
    by_writer: bool
    refusal: str = ""

    @property
    def budget(self) -> str:
        """What the budgets of an author's rerun begin with."""
        return f"{_AUTHORS_RERUN}{self.comment.id}:"


class SlashCommands(Struct, frozen=True):
    """A pull request's commands.

    `in_force` is the `watch` or `stop` that holds. `doubt` holds the error if a commenter's permission could not be
    checked, and they said `stop` or a later round is likely to tell.
    """

    given: tuple[SlashCommand, ...] = ()
    in_force: SlashCommand | None = None
    doubt: str = ""

    def holds(self, verb: str) -> bool:
        return self.in_force is not None and self.in_force.verb == verb

    @property
    def lift_the_fork_limit(self) -> bool:
        return any(command.verb == "watch" and command.by_writer for command in self.given)

    @property
    def fix_requests(self) -> list[Comment]:
        return [command.comment for command in self.given if command.verb == FIX and not command.refusal]

    def watched_since(self, moment: datetime) -> bool:
        return self.in_force is not None and self.holds("watch") and self.in_force.comment.created_at > moment


def may_hold_a_command(comment: Comment) -> bool:
    return "/steward" in comment.body.casefold() and not is_bot(comment.author) and OUR_MARKS not in comment.body


@lru_cache(maxsize=256)
def command_in(body: str) -> str | None:
    """Return the word after the first `/steward` that starts a line outside quotes, lists, code and HTML."""

    # Anyone may comment, and reading inside a paragraph is the slow part.
    blocks = parser(inline=False).parse(body)
    paragraphs = (token.content for token in blocks if token.type == "inline" and token.level == 1)
    for paragraph in islice(filter(_MAY_COMMAND.search, paragraphs), _PARAGRAPHS_READ):
        children = parser().parseInline(paragraph[:_LONGEST_PARAGRAPH])[0].children or []
        for before, child in zip([None, *children], children, strict=False):
            starts_a_line = before is None or before.type in ("softbreak", "hardbreak")
            if starts_a_line and child.type == "text" and (found := _COMMAND.match(child.content)):
                return (found[1] or "").casefold()
    return None


def verb_in(body: str) -> str | None:
    word = command_in(body)
    return word if word is None or word in VERBS else "help"


def read_commands(context: DecisionContext) -> SlashCommands:
    is_writer = partial(can_write, context=context)
    commands = commands_among(context.snapshot.comments, context.pull.author, context.settings, is_writer)
    return replace(commands, given=tuple(_with_one_rerun_for_the_author(commands.given, context)))


def _with_one_rerun_for_the_author(given: Iterable[SlashCommand], context: DecisionContext) -> Iterator[SlashCommand]:
    """Refuse the author's further reruns of this commit, and drop every rerun that was asked for an earlier one.

    A command that was answered in words had nothing to rerun, so it does not count.
    """
    spent = [budget for entry in context.state.spent() for budget in entry.spends if budget.startswith(_AUTHORS_RERUN)]
    # With the state lost, a rerun that the ledger does not explain may have been the author's.
    ours = Counter(entry.effect.run_id for entry in context.state.spent() if isinstance(entry.effect, Rerun))
    was_rerun = any(run.attempt > 1 + ours[run.id] for run in context.snapshot.runs)
    is_used = False
    for command in given:
        if command.verb != "rerun" or command.refusal:
            yield command
        elif command.comment.created_at < context.pushed_at:
            continue
        elif command.by_writer:
            yield command
        elif is_used or (spent and not any(budget.startswith(command.budget) for budget in spent)):
            yield replace(command, refusal="once-per-commit")
        else:
            failures = (check for check in context.snapshot.checks if check.state.finished and not check.state.passing)
            is_spent = any(budget.startswith(command.budget) for budget in spent)
            had_work = is_spent or was_rerun or any(each.changed_at <= command.comment.created_at for each in failures)
            is_used = had_work and not Reply(command.comment.id).find(context.snapshot)
            yield command


def commands_among(
    comments: Iterable[Comment], author: str, settings: Settings, is_writer: Callable[[str], bool | Unavailable]
) -> SlashCommands:
    """Read the commands in the comments of a pull request by `author`."""
    given: list[SlashCommand] = []
    in_force, doubt = None, ""
    for comment in sorted(filter(may_hold_a_command, comments), key=lambda comment: comment.id):
        if (verb := verb_in(comment.body)) is None:
            continue
        writer = is_writer(comment.author)
        by_author = comment.author == author != "ghost"
        if isinstance(writer, Unavailable):
            # A writer's rerun covers more than an author's.
            is_for_writers = bool(_refusal(verb, False, in_force)) or (verb == "rerun" and writer.transient)
            needs_it = is_for_writers or not by_author
            if needs_it and (verb == "stop" or (writer.transient and verb not in ("status", "help"))):
                doubt = writer.reason
            if needs_it:
                continue  # a later round carries it out or refuses it
            writer = False
        if writer and verb == "watch":
            doubt = ""
        if writer or by_author:
            refusal = _refusal(verb, writer, in_force) or (_refusal_of_fix(comment, settings) if verb == FIX else "")
            command = SlashCommand(verb, comment, writer, refusal)
            given.append(command)
            in_force = command if _replaces(command, in_force) else in_force
        elif _is_a_new_stranger(comment.author, given):
            given.append(SlashCommand(verb, comment, by_writer=False, refusal="strangers"))
    return SlashCommands(tuple(given), in_force, doubt)


def _is_a_new_stranger(login: str, given: list[SlashCommand]) -> bool:
    """Anyone may comment, so only the first few are told that their commands do not count, and each once."""
    answered = [command.comment.author for command in given if command.refusal == "strangers"]
    return login not in answered and len(answered) < _STRANGERS_ANSWERED


def _refusal(verb: str, by_writer: bool, in_force: SlashCommand | None) -> str:
    if not by_writer and verb not in FOR_THE_AUTHOR:
        return "writers-only"
    if not by_writer and verb in ("watch", "rerun") and _is_a_writers_stop(in_force):
        return "stopped-by-writer"
    return "stopped" if verb in ("rerun", FIX, OVERSIZED) and in_force and in_force.verb == "stop" else ""


def _refusal_of_fix(comment: Comment, settings: Settings) -> str:
    if not settings.fix:
        return "fixes-off"
    return "no-text" if _BARE_FIX.fullmatch(comment.body) else ""


def _replaces(command: SlashCommand, in_force: SlashCommand | None) -> bool:
    return command.verb in ("watch", "stop") and (command.by_writer or not _is_a_writers_stop(in_force))


def _is_a_writers_stop(command: SlashCommand | None) -> bool:
    return command is not None and command.verb == "stop" and command.by_writer


def recent(commands: SlashCommands, context: DecisionContext) -> list[SlashCommand]:
    return [command for command in commands.given if context.now - command.comment.created_at <= ANSWERED_WITHIN]


def reruns_asked_for(commands: SlashCommands, context: DecisionContext) -> list[SlashCommand]:
    return [command for command in recent(commands, context) if command.verb == "rerun" and not command.refusal]


def replies(
    commands: SlashCommands, decisions: list[Decision], context: DecisionContext, refused: tuple[Decision, ...] = ()
) -> Iterator[Decision]:
    """Answer the latest commands. `refused` says why a rerun leaves some jobs out."""
    spent = {entry.effect.key for entry in context.state.ledger if entry.outcome.spends}
    no_round = tuple(with_id(decisions, DecisionId.FIX_BARRED, DecisionId.FIX_SPENT))
    answered_here = (each for each in recent(commands, context) if _is_answered_here(each, bool(no_round), context))
    effects = {command: Reply(command.comment.id) for command in answered_here}
    owed = [each for each, effect in effects.items() if not (effect.key in spent or effect.find(context.snapshot))]
    status = tuple(in_the_status(decisions))
    for command in owed[:_REPLIES_PER_ROUND]:
        verb = "status" if command.verb == "watch" and context.pull.state != "open" else command.verb
        facts: dict[str, Any] = {"verb": verb, "refusal": command.refusal, "about": ()}
        subjects: tuple[str, ...] = ()
        if not command.refusal and verb == "rerun":
            subjects = _rerun_so_far(command, decisions, context)
            if not subjects and any(each.is_pending for each in decisions):
                continue  # a later round can tell what there is to rerun
            reasons = (*refused, *(each for each in status if each.id.topic == "hold" or each.id in _NO_RERUN))
            about = tuple({(each.id, each.subjects): each for each in reasons}.values())
            about += () if subjects else tuple(each for each in status if each.id in (*_NOT_FOR_A_RERUN, *_LEFT_ALONE))
            facts |= {"about": about, "thumbs_up": bool(subjects) and not about}
        elif not command.refusal and verb == "help":
            word = command_in(command.comment.body) or ""
            facts |= {"unknown": "" if word in VERBS else word[:40], "offered": _offered(context.settings)}
        elif not command.refusal:
            facts["about"] = {"status": status, FIX: no_round}.get(verb, ())
        yield Decision(DecisionId.COMMAND_REPLY, subjects, facts, effects[command])


def _offered(settings: Settings) -> tuple[str, ...]:
    for_fixes = (FIX, OVERSIZED) if settings.size_budget else (FIX,)
    return ("status", "rerun", "watch", "stop", *(for_fixes if settings.fix else ()))


def _is_answered_here(command: SlashCommand, no_fix_round: bool, context: DecisionContext) -> bool:
    """The fix loop answers the two commands that it carries out."""
    if command.refusal or command.verb not in (FIX, OVERSIZED):
        return True
    marks = (AnswerMark.ending(comment.body) for comment in context.snapshot.comments)
    has_an_answer = any(mark and mark.comment_id == f"comment-{command.comment.id}" for mark in marks)
    return command.verb == FIX and no_fix_round and not has_an_answer


def _rerun_so_far(command: SlashCommand, decisions: list[Decision], context: DecisionContext) -> tuple[str, ...]:
    """Return the labels of the checks that are being rerun, will be when their run ends, or have been since."""
    coming = [name for decision in decisions if decision.implies(Trait.RERUNNING) for name in decision.subjects]
    since = (job for job in context.snapshot.checks if job.attempt > 1 and job.started_at >= command.comment.created_at)
    return tuple(dict.fromkeys(coming)) or labels((*context.current_checks.restarting, *since))
