"""Carries out each kind of effect. Only the gate calls this."""

from typing import assert_never

from pr_steward.channels.base import channel_named
from pr_steward.channels.send import send
from pr_steward.connection import Connection
from pr_steward.domain import effects
from pr_steward.domain.decisions import Decision
from pr_steward.domain.notices import AS_COMMENT, ChatMessage
from pr_steward.github import actions, comments, git_data, reviews
from pr_steward.render import posts
from pr_steward.render.wording import Wording
from pr_steward.trackers.base import open_tracker


class Performer:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def perform(self, number: int, decision: Decision, effect: effects.Effect) -> None:  # noqa: C901
        """Make the write that the decision asks for. mypy fails here if a kind of effect has no case."""
        client, messages = self._connection.client, self._connection.messages
        match effect:
            case effects.Rerun():
                actions.rerun(client, effect)
            case effects.Rerequest():
                actions.rerequest(client, effect)
            case effects.Cancel():
                actions.cancel(client, effect)
            case effects.PostComment():
                comments.post(client, number, effect.body)
            case effects.Reply():
                if not (decision.facts.get("thumbs_up") and comments.thumbs_up(client, effect.comment_id)):
                    comments.post(client, number, posts.reply(decision, effect, messages))
            case effects.Notify():
                self._notify(number, decision, effect)
            case effects.Minimize():
                comments.minimize(client, effect.node_id)
            case effects.FinishCard():
                open_tracker(self._connection).finish(effect.card)
            case effects.CommentOnCard():
                open_tracker(self._connection).comment(effect.card, posts.card_comment(decision, effect, messages))
            case effects.PublishFix():
                if effect.leaves_the_process:
                    git_data.commit(client, decision.facts["payload"])
            case effects.AnswerReview():
                self._answer(number, decision, effect)
            case effects.NoteSize():
                reviews.set_description(client, number, posts.with_size_note(decision, effect, messages))
            case effects.AskForReview():
                reviews.ask_for_review(client, number, effect.reviewers)
            case effects.HandOff() | effects.StartFix():
                pass  # the report delivers these, once the round's state is stored
            case _:
                assert_never(effect)

    def _answer(self, number: int, decision: Decision, answer: effects.AnswerReview) -> None:
        client, text = self._connection.client, posts.answer(decision, answer, self._connection.messages)
        if answer.under:
            reviews.reply(client, number, answer.under, text)
        else:
            comments.post(client, number, text)

    def _notify(self, number: int, decision: Decision, notice: effects.Notify) -> None:
        client, messages = self._connection.client, self._connection.messages
        repository = str(client.repository)
        if notice.channel == AS_COMMENT:
            comments.post(client, number, posts.notice(decision, notice, repository, messages.markdown))
        elif notice.leaves_the_process:  # the report or the status comment shows any other
            text = posts.notice(decision, notice, repository, Wording(channel_named(notice.channel).medium, messages))
            url = decision.facts["pull"]["url"]
            message = ChatMessage(
                event=notice.event, reason=notice.reason, repository=repository, number=number, url=url, text=text
            )
            client.take_turn()
            send(notice.channel, self._connection.settings.channels[notice.channel], message)
