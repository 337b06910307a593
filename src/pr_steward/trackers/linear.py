"""Cards in Linear, through its GraphQL API."""

import re
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct

from pr_steward.connection import Connection
from pr_steward.domain.cards import CardNotation, CardStatus, TrackerTraits
from pr_steward.domain.errors import NoAnswer, NotFound, Refused, StewardError
from pr_steward.system.http import post, require_success
from pr_steward.trackers.base import Tracker
from pr_steward.trackers.ids import BRANCH_PREFIX, ID_END, NUMBER, URL_TAIL

_CARD = """query Card($id: String!) {
  issue(id: $id) {
    id url title description
    state { id name type position }
    team { states(first: 100) { nodes { id name type position } } }
    comments(first: 50) { nodes { body createdAt } }
  }
}"""
_MOVE = """mutation Move($id: String!, $stateId: String!) {
  result: issueUpdate(id: $id, input: {stateId: $stateId}) { success }
}"""
_COMMENT = """mutation Comment($id: String!, $body: String!) {
  result: commentCreate(input: {issueId: $id, body: $body}) { success }
}"""

_FINAL_TYPES = ("completed", "canceled", "duplicate")
_CHECK_KEY = "Check that the API key is valid and may write to the card's team."
_UNREADABLE = "Linear's answer could not be read. Check the API's URL, and in Linear whether the card changed."

_KEY = rf"[a-z][a-z0-9]{{0,6}}-{NUMBER}"
_NO_TEAM = re.compile(
    r"AES|ARM|ASCII|BASE|BSD|CRC|CVE|CWE|ECMA|ES|GH|GHSA|GPL|GPT|HTTP|IEEE|IPV|ISO|LATIN|LGPL|MD|PEP|RFC|RSA|SHA|SSL"
    r"|TLS|UCS|UTF|X86|ALPINE|ANGULAR|DEBIAN|DJANGO|JAVA|JDK|MACOS|NODE|PHP|PYTHON|RAILS|REACT|UBUNTU|VUE|WINDOWS"
    r"|ALPHA|BETA|BUG|BUGFIX|CHORE|FEAT|FEATURE|FIX|HOTFIX|ISSUE|ISSUES|PART|PATCH|PHASE|PR|RC|RELEASE|SPRINT|STEP"
    r"|V\d*|VERSION|WEEK"
)

_T = TypeVar("_T")


class _Page(Struct, Generic[_T]):
    nodes: list[_T]


class _WorkflowState(Struct):
    id: str
    name: str
    type: str
    position: float


class _Team(Struct):
    states: _Page[_WorkflowState]


class _LinearComment(Struct, rename="camel"):
    body: str
    created_at: str


class _LinearIssue(Struct):
    id: str
    url: str
    state: _WorkflowState
    team: _Team
    comments: _Page[_LinearComment]
    title: str = ""
    description: str | None = None


class _MutationResult(Struct):
    success: bool


class _Data(Struct):
    issue: _LinearIssue | None = None
    result: _MutationResult | None = None


class _LinearError(Struct):
    message: str = ""
    extensions: dict[str, Any] | None = None


class _LinearResponse(Struct):
    data: _Data | None = None
    errors: list[_LinearError] | None = None


class Linear:
    """Linear's API. `done_state` names the state to move to, or is empty for the team's first completed one."""

    def __init__(self, url: str, api_key: str, done_state: str) -> None:
        self._url = url
        self._api_key = api_key.strip()
        self._done_state = done_state.strip()

    def read(self, card_id: str) -> CardStatus:
        issue = self._issue(card_id)
        comments = sorted(issue.comments.nodes, key=lambda comment: comment.created_at)
        bodies = tuple(comment.body for comment in comments)
        done = self._is_done(issue.state)
        text = f"{issue.title}\n\n{issue.description or ''}"
        return CardStatus(state=issue.state.name, done=done, url=issue.url, text=text, comments=bodies)

    def finish(self, card_id: str) -> None:
        issue = self._issue(card_id)
        if self._is_done(issue.state):
            return
        target = self._target(card_id, issue.team.states.nodes)
        self._write(card_id, _MOVE, id=issue.id, stateId=target.id)
        state = self._state_after_move(card_id)
        if not self._is_done(state):
            raise Refused(
                f"Linear accepted moving {card_id} to {target.name}, but it is still in {state.name}. "
                "Move it by hand, and check the team's automations."
            )

    def comment(self, card_id: str, text: str) -> None:
        self._write(card_id, _COMMENT, id=self._issue(card_id).id, body=text)

    def _is_done(self, state: _WorkflowState) -> bool:
        return state.type in _FINAL_TYPES or state.name.casefold() == self._done_state.casefold()

    def _target(self, card_id: str, states: list[_WorkflowState]) -> _WorkflowState:
        if self._done_state:
            fitting = [state for state in states if state.name.casefold() == self._done_state.casefold()]
        else:
            fitting = [state for state in states if state.type == "completed"]
        if fitting:
            return min(fitting, key=lambda state: state.position)
        wanted = f"state named '{self._done_state}'" if self._done_state else "completed state"
        names = ", ".join(state.name for state in states)
        raise Refused(f"The team of {card_id} has no {wanted}. Set the done state to one of: {names}.")

    def _state_after_move(self, card_id: str) -> _WorkflowState:
        try:
            return self._issue(card_id).state
        except Refused as refusal:
            # Not a refusal of the move, which has probably taken effect.
            raise NoAnswer(f"{card_id} was moved but could not be read back. {refusal}") from None

    def _issue(self, card_id: str) -> _LinearIssue:
        issue = self._ask(card_id, _CARD, {"id": card_id}).issue
        if issue is None:
            raise _not_found(card_id)
        return issue

    def _write(self, card_id: str, mutation: str, **variables: str) -> None:
        result = self._ask(card_id, mutation, variables).result
        if result is None:
            raise NoAnswer(_UNREADABLE)
        if not result.success:
            raise Refused(f"Linear did not change {card_id} and gave no reason. {_CHECK_KEY}")

    def _ask(self, card_id: str, query: str, variables: dict[str, str]) -> _Data:
        reply = post("Linear", self._url, {"query": query, "variables": variables}, {"Authorization": self._api_key})
        answer = _decoded(reply.content)
        if answer.errors and reply.status < 500:
            raise self._failure(card_id, answer.errors[0], reply.status)
        require_success("Linear", reply.status, f"Check the API's URL. {_CHECK_KEY}")
        if answer.data is None:
            raise NoAnswer(_UNREADABLE)
        return answer.data

    def _failure(self, card_id: str, error: _LinearError, status: int) -> StewardError:
        details = error.extensions or {}
        if details.get("code") == "RATELIMITED" or status == 429:
            return Refused("Linear's rate limit is reached. Try again later.", status)
        if error.message.lower().startswith("entity not found: issue"):
            return _not_found(card_id)
        said = str(details.get("userPresentableMessage") or error.message)
        said = said.replace(self._api_key.rpartition(" ")[2], "***") if self._api_key else said
        said = " ".join(said.split())[:200].rstrip(".")
        if status < 300 and not details.get("userError"):
            return NoAnswer(f"Linear failed on {card_id}: {said}. Check there whether the card changed.")
        return Refused(f"Linear refused the request for {card_id}: {said}. {_CHECK_KEY}", status)


def _decoded(content: bytes) -> _LinearResponse:
    try:
        return msgspec.json.decode(content, type=_LinearResponse)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return _LinearResponse()


def _not_found(card_id: str) -> NotFound:
    return NotFound(f"Linear has no card {card_id}. Check the id, and that the API key may see its team.")


def _card_id(match: re.Match[str], repository: str) -> str:
    """Return the key in upper case, or an empty string for a look-alike such as `UTF-8` outside a Linear URL."""
    key = match["key"].upper()
    return key if match.groupdict().get("url") or not _NO_TEAM.fullmatch(key.partition("-")[0]) else ""


def _connect(connection: Connection) -> Linear:
    settings = connection.settings
    return Linear(settings.linear_url, settings.linear_api_key, settings.done_state)


_NOTATION = CardNotation(
    in_text=re.compile(
        rf"(?<![\w/.-])(?P<url>https://linear\.app/[\w-]+/issue/)?(?P<key>{_KEY}){ID_END}(?(url){URL_TAIL})", re.I
    ),
    # In lower case a key looks like any word before a number, so it must open a part of the name.
    in_branch=re.compile(rf"(?:(?:^|/)(?:{BRANCH_PREFIX})?|[-_](?=(?-i:[A-Z]{{2}})))(?P<key>{_KEY}){ID_END}", re.I),
    card_id=_card_id,
    prefilter=re.compile(r"-\d"),
)

TRACKER = Tracker(
    TrackerTraits(notation=_NOTATION, key_setting="linear-api-key", init_step="init.step.linear"), _connect
)
