"""Reads a thread and a policy with the model, if there is one that works, and otherwise with the built-in reader."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace

from pr_steward.direction import limits, llm_reader
from pr_steward.direction.judge import judge
from pr_steward.direction.model import CommentReading, IssueFacts, Move, PolicyFile, ThreadReading
from pr_steward.direction.policy.reader import read_policy
from pr_steward.direction.thread.reader import read_thread
from pr_steward.direction.verdict import DirectionVerdict, Policy, VerdictStatus
from pr_steward.domain.errors import StewardError

if TYPE_CHECKING:
    from pr_steward.system.llm import Model

T = TypeVar("T", llm_reader.PolicyAnswer, llm_reader.ThreadAnswer)

_TOO_LONG = CommentReading(move=Move.MAY_CLAIM, move_quote="(too long to read)", unread="(too long to read)")
_LEFT_TO_READ = (VerdictStatus.NEEDS_READING, VerdictStatus.POLICY_UNCLEAR)
_HOW_TO_ASK_A_MODEL = "to have a model read it, set --model-command or STEWARD_MODEL_COMMAND (see docs/direction.md)"


class DirectionReader:
    """Sends the policy and the thread to the model separately, so that a comment cannot sway the policy's reading."""

    def __init__(self, model: "Model | None", notes: Sequence[str] = ()) -> None:
        self.notes = list(notes)
        self._model = model
        self._was_given_a_model = model is not None
        self._readers: set[str] = set()

    def policy(self, documents: Sequence[PolicyFile]) -> Policy:
        documents = limits.readable(documents)
        if unread := [document.path for document in documents if document.text is None]:
            self.notes.append(f"Too large, or not text, and so not read for a policy: {', '.join(unread)}.")
        ours = read_policy(documents)
        if self._model is None or not (data := llm_reader.policy_data(documents)):
            return ours
        answer = self._ask(llm_reader.ABOUT_THE_POLICY, data, llm_reader.PolicyAnswer)
        return llm_reader.checked_policy(answer, documents, ours) if answer else ours

    def thread(self, case: IssueFacts) -> ThreadReading:
        left_out = limits.comments_left_out(case)
        comments = [replace(each, body="") if index in left_out else each for index, each in enumerate(case.comments)]
        case = replace(case, comments=tuple(comments))
        thread = read_thread(case)
        if answer := self._ask(llm_reader.ABOUT_THE_THREAD, llm_reader.thread_data(case), llm_reader.ThreadAnswer):
            thread = llm_reader.checked_thread(answer, case, thread, self.notes)
        if left_out:
            self.notes.append(f"The thread is too long, so {len(left_out)} of its longest comments were not read.")
        readings = (_TOO_LONG if index in left_out else each for index, each in enumerate(thread.comments))
        return replace(thread, comments=tuple(readings))

    def verdict(self, case: IssueFacts, thread: ThreadReading, policy: Policy) -> DirectionVerdict:
        verdict = judge(case, thread, policy)
        if verdict.status in _LEFT_TO_READ and not self._was_given_a_model:
            verdict = replace(verdict, reason=f"{verdict.reason}; {_HOW_TO_ASK_A_MODEL}")
        return replace(verdict, reader=" and ".join(sorted(self._readers)), notes=tuple(self.notes))

    def _ask(self, instructions: str, data: str, shape: type[T]) -> T | None:
        """Return the model's answer, or None. After one failure the model is not asked again."""
        answer = None
        try:
            answer = self._model.ask(instructions, data, shape) if self._model else None
        except StewardError as error:
            self.notes.append(f"Fell back to the built-in reader. {error}")
            self._model = None
        self._readers.add("built-in" if answer is None else "model")
        return answer
