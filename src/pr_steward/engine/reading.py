"""Who does the reading: a model where there is one and it behaves, and else the built-in reader."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace

from pr_steward.direction import model_reading
from pr_steward.direction.case import Case, Document
from pr_steward.direction.judge import judge
from pr_steward.direction.policy_reader import read_policy
from pr_steward.direction.readings import ThreadReading
from pr_steward.direction.thread_reader import read_thread
from pr_steward.direction.verdict import Policy, Verdict
from pr_steward.domain.errors import StewardError

if TYPE_CHECKING:
    from pr_steward.services.model import Model

T = TypeVar("T")


class Reader:
    """The policy and the thread go to the model apart, so that no comment can argue with the policy."""

    def __init__(self, model: "Model | None") -> None:
        self.notes: list[str] = []
        self._model = model
        self._readers: set[str] = set()

    def policy(self, documents: Sequence[Document]) -> Policy:
        ours = read_policy(documents)
        if self._model is None or not (data := model_reading.policy_data(documents)):
            return ours

        def ask(model: "Model") -> Policy:
            answer = model.ask(model_reading.ABOUT_THE_POLICY, data, model_reading.PolicyAnswer)
            return model_reading.checked_policy(answer, documents, ours)

        return self._by_the_model(ask) or ours

    def thread(self, case: Case) -> ThreadReading:
        ours = read_thread(case)

        def ask(model: "Model") -> ThreadReading:
            answer = model.ask(
                model_reading.ABOUT_THE_THREAD, model_reading.thread_data(case), model_reading.ThreadAnswer
            )
            return model_reading.checked_thread(answer, case, ours)

        return self._by_the_model(ask) or ours

    def verdict(self, case: Case, thread: ThreadReading, policy: Policy) -> Verdict:
        return replace(judge(case, thread, policy), reader=" and ".join(sorted(self._readers)), notes=tuple(self.notes))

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
