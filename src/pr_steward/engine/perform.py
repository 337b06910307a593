"""Carries out each kind of effect. Only the gate calls this."""

from functools import partial
from typing import assert_never

from pr_steward.channels.base import channel_named
from pr_steward.channels.send import send
from pr_steward.connection import Connection
from pr_steward.domain import effects
from pr_steward.domain.decisions import Decision
from pr_steward.domain.notices import AS_COMMENT, ChatMessage
from pr_steward.github import comments, git_data, issues, reviews
from pr_steward.github.actions import control
from pr_steward.render import issue_text, posts
from pr_steward.render.wording import Wording
from pr_steward.trackers.base import open_tracker


class Performer:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def comment_for(self, decision: Decision) -> str:
        """Return the text of our own that the decision posts in the conversation, if it posts one."""
        effect, messages = decision.effect, self._connection.messages
        if isinstance(effect, effects.Notify) and effect.channel == AS_COMMENT:
            return posts.notice(decision, effect, str(self._connection.client.repository), messages.markdown)
        return posts.reply(decision, effect, messages) if isinstance(effect, effects.Reply) else ""

    def perform(self, number: int, decision: Decision, effect: effects.Effect) -> None:  # noqa: C901
        """Make the write that the decision asks for. mypy fails here if a kind of effect has no case."""
        client, messages = self._connection.client, self._connection.messages
        match effect:
            case effects.Rerun():
                control.rerun(client, effect)
            case effects.Rerequest():
                control.rerequest(client, effect)
            case effects.Cancel():
                control.cancel(client, effect)
            case effects.PostComment():
                comments.post(client, number, effect.body)
            case effects.Reply():
                if not (decision.facts.get("thumbs_up") and comments.thumbs_up(client, effect.comment_id)):
                    comments.post(client, number, self.comment_for(decision))
            case effects.Notify():
                self._notify(number, decision, effect)
            case effects.Minimize():
                comments.minimize(client, effect.node_id)
            case effects.FinishCard():
                open_tracker(self._connection).finish(effect.card)
            case effects.CommentOnCard():
                open_tracker(self._connection).comment(effect.card, posts.card_comment(decision, effect, messages))
            case effects.PublishFix():
                if effect.sends_request:
                    git_data.commit(client, decision.facts["payload"])
            case effects.AnswerReview():
                self._answer(number, decision, effect)
            case effects.NoteSize():
                reviews.set_description(client, number, posts.with_size_note(decision, effect, messages))
            case effects.AskForReview():
                reviews.ask_for_review(client, number, effect.reviewers)
            case effects.SetIssueState(is_open=is_open):
                state, reason = ("open", "reopened") if is_open else ("closed", "completed")
                issues.edit(client, number, state=state, state_reason=reason)
            case effects.HandOff() | effects.StartFix():
                pass  # the report delivers these, once the round's state is stored
            case _:
                assert_never(effect)

    def _answer(self, number: int, decision: Decision, answer: effects.AnswerReview) -> None:
        client = self._connection.client
        text = posts.answer(decision, answer, self._connection.messages)
        if answer.thread_root_id:
            reviews.reply(client, number, answer.thread_root_id, text)
        else:
            comments.post(client, number, text)

    def _notify(self, number: int, decision: Decision, notice: effects.Notify) -> None:
        client, messages = self._connection.client, self._connection.messages
        repository = str(client.repository)
        if notice.channel == AS_COMMENT:
            comments.post(client, number, self.comment_for(decision))
        elif notice.sends_request:  # the report or the status comment shows any other
            wording = Wording(channel_named(notice.channel).medium, messages)
            about = partial(ChatMessage, event=notice.event, reason=notice.reason, repository=repository)
            if "pull" in decision.facts:
                text = posts.notice(decision, notice, repository, wording)
                message = about(number=number, url=decision.facts["pull"]["url"], text=text)
            else:
                text = issue_text.branch_notice(decision, repository, wording)
                facts = decision.facts["about"][0].facts
                message = about(number=None, branch=facts["branch"], url=facts["issue"], text=text)
            client.take_turn()
            send(notice.channel, self._connection.settings.channels[notice.channel], message)
