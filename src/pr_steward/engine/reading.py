"""Who does the reading: a model where there is one and it behaves, and else the built-in reader."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace

from pr_steward.direction import limits, model_reading
from pr_steward.direction.case import Case, Document
from pr_steward.direction.judge import judge
from pr_steward.direction.policy_reader import no_surer_than_read, read_policy
from pr_steward.direction.readings import Reading, Stance, ThreadReading
from pr_steward.direction.thread_reader import read_thread
from pr_steward.direction.verdict import Policy, Verdict
from pr_steward.domain.errors import StewardError

if TYPE_CHECKING:
    from pr_steward.services.model import Model

T = TypeVar("T")

_MAY_OBJECT = Reading(Stance.UNSURE, "(too long to read)")


class Reader:
    """The policy and the thread go to the model apart, so that no comment can argue with the policy."""

    def __init__(self, model: "Model | None") -> None:
        self.notes: list[str] = []
        self._model = model
        self._readers: set[str] = set()

    def policy(self, documents: Sequence[Document]) -> Policy:
        documents = limits.readable(documents)
        if unread := [document.path for document in documents if document.text is None]:
            self.notes.append(f"Too large, or not text, and so not read for a policy: {', '.join(unread)}.")
        return no_surer_than_read(self._policy(documents), documents)

    def thread(self, case: Case) -> ThreadReading:
        left_out = limits.comments_left_out(case)
        remarks = [replace(each, body="") if index in left_out else each for index, each in enumerate(case.remarks)]
        thread = self._thread(replace(case, remarks=tuple(remarks)))
        if left_out:
            self.notes.append(f"The thread is too long, so {len(left_out)} of its longest comments were not read.")
        unheard = {index for index in left_out if remarks[index].by_a_maintainer}
        readings = (_MAY_OBJECT if index in unheard else each for index, each in enumerate(thread.comments))
        return replace(thread, comments=tuple(readings))

    def verdict(self, case: Case, thread: ThreadReading, policy: Policy) -> Verdict:
        return replace(judge(case, thread, policy), reader=" and ".join(sorted(self._readers)), notes=tuple(self.notes))

    def _policy(self, documents: Sequence[Document]) -> Policy:
        ours = read_policy(documents)
        if self._model is None or not (data := model_reading.policy_data(documents)):
            return ours

        def ask(model: "Model") -> Policy:
            answer = model.ask(model_reading.ABOUT_THE_POLICY, data, model_reading.PolicyAnswer)
            return model_reading.checked_policy(answer, documents, ours)

        return self._by_the_model(ask) or ours

    def _thread(self, case: Case) -> ThreadReading:
        ours = read_thread(case)

        def ask(model: "Model") -> ThreadReading:
            answer = model.ask(
                model_reading.ABOUT_THE_THREAD, model_reading.thread_data(case), model_reading.ThreadAnswer
            )
            return model_reading.checked_thread(answer, case, ours)

        return self._by_the_model(ask) or ours

    def _by_the_model(self, ask: Callable[["Model"], T]) -> T | None:
        """A model that failed once is not waited for again."""
        reading = None
        try:
            reading = ask(self._model) if self._model else None
        except StewardError as error:
            self.notes.append(f"Fell back to the built-in reader. {error}")
            self._model = None
        self._readers.add("built-in" if reading is None else "model")
        return reading
