"""Everything that is posted apart from the status comment: notices, replies, callouts and comments on cards."""

import re
from collections.abc import Sequence

from pr_steward.domain.decisions import Decision
from pr_steward.domain.effects import AnswerReview, CommentOnCard, NoteSize, Notify, Reply
from pr_steward.domain.fixes import AnswerMark
from pr_steward.domain.notices import AS_COMMENT
from pr_steward.domain.state import Outcome, State
from pr_steward.render.facts import values_of, values_of_entry
from pr_steward.render.wording import Messages, Rendered, Wording

_REASONS_SHOWN = 10
_LOGIN = re.compile(r"[\w-]+(?:/[\w.-]+)?")


def notice(decision: Decision, effect: Notify, repository: str, wording: Wording) -> str:
    facts, on_the_pull = decision.facts, effect.channel == AS_COMMENT
    lines = [wording.say(each) for each in facts["about"]]
    if effect.event in ("ready", "merged", "closed"):
        lines.insert(0, wording.message(f"notice.{effect.event}", in_doubt=bool(lines)))
    if effect.event == "closed" and not on_the_pull:
        lines.append(wording.message("notice.branch", pull=facts["pull"]))
    if effect.event == "silence" and facts["live"]:
        lines.append(wording.message("notice.ends", pull=facts["pull"]))
    text = wording.post(
        "notice.txt.j2",
        **{name: facts[name] for name in ("event", "reason", "people", "pull", "cards", "ci", "commits")},
        lines=lines,
        mention=mention(facts["people"], wording, on_github=on_the_pull),
        tried=[wording.message("did", **values_of_entry(entry)) for entry in facts["tried"]],
        repository=repository,
        on_the_pull=on_the_pull,
    )
    return f"{text}\n{effect.mark}\n" if on_the_pull else text


def mention(people: Sequence[str], wording: Wording, *, on_github: bool) -> Rendered:
    """Mention the people on GitHub. In a chat only name them, since a login may be someone else's handle there."""
    if on_github:
        return Rendered("".join(f"@{name} " for name in people if _LOGIN.fullmatch(name)))
    return Rendered(f"{wording.message('notice.for', people=people)} " if people else "")


def reply(decision: Decision, effect: Reply, messages: Messages) -> str:
    wording = messages.markdown
    values = values_of(decision)
    about = decision.facts["about"][:_REASONS_SHOWN]
    lines = [wording.say(each) for each in about]
    if values["refusal"]:
        lines = [wording.message(f"refusal.{values['refusal']}", **values)]
    elif values["verb"] != "status":
        lines.insert(0, wording.message(f"reply.{values['verb']}", has_reasons=bool(about), **values))
        lines += [wording.message(f"help.{verb}") for verb in values.get("offered", ())]
    return f"{wording.post('reply.md.j2', verb=values['verb'], lines=lines)}\n{effect.mark}\n"


def answer(decision: Decision, effect: AnswerReview, messages: Messages) -> str:
    said = decision.facts["answer"]
    text = messages.markdown.post("answer.md.j2", said.by_model, **values_of(decision))
    return f"{text}\n{AnswerMark(effect.comment_id, effect.round, said.verdict, said.why)}\n"


def with_size_note(decision: Decision, effect: NoteSize, messages: Messages) -> str:
    callout = messages.markdown.message("size.callout", **decision.facts)
    return f"{effect.mark}\n> [!WARNING]\n> {callout}\n\n{decision.facts['payload']}"


def card_comment(decision: Decision, effect: CommentOnCard, messages: Messages) -> str:
    """Render the comment for a card. Its mark is a link definition, which every tracker keeps and none shows."""
    return f"{messages.markdown.post('card_comment.md.j2', **values_of(decision))}\n[{effect.mark}]: #\n"


def lost_notices(state: State, wording: Wording) -> list[Rendered]:
    """Name the chat messages that failed or may have, since nobody would know of them otherwise."""
    lines = []
    for entry in {entry.effect.key: entry for entry in state.on_head()}.values():
        notice = entry.effect
        may_be_lost = entry.outcome in (Outcome.FAILED, Outcome.UNKNOWN)
        if may_be_lost and isinstance(notice, Notify) and notice.channel != AS_COMMENT:
            about = {"event": notice.event, "channel": notice.channel, "unconfirmed": entry.outcome.open}
            lines.append(wording.message("comment.unsent", **about))
    return lines
