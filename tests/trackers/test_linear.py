from types import SimpleNamespace

import pytest

from pr_steward.domain.errors import NoAnswer, NotFound, Refused
from pr_steward.trackers.linear import Linear
from tests.sandbox.linear import LinearBoard
from tests.sandbox.messages import Response
from tests.support.wire import wired

URL = "https://linear.test/graphql"


@pytest.fixture
def board():
    board = LinearBoard([])
    board.add_card("ENG-12")
    with wired(SimpleNamespace(handle=lambda request: board.answer(request))):
        yield board


def client(board, done_state=""):
    return Linear(URL, board.api_key, done_state)


def error(status, message, **extensions):
    return Response(status, {"errors": [{"message": message, "extensions": extensions}]})


@pytest.mark.parametrize(("setting", "state"), [("", "Done"), ("released", "Released"), ("IN REVIEW", "In Review")])
def test_a_card_is_moved_once(board, setting, state):
    linear = client(board, setting)
    assert not linear.read("ENG-12").done
    linear.finish("ENG-12")
    linear.finish("ENG-12")
    assert board.effects == [f"move ENG-12 to {state}"]
    assert linear.read("ENG-12").done


@pytest.mark.parametrize("state", ["Released", "Canceled", "Duplicate"])
def test_a_card_that_has_ended_keeps_its_state(board, state):
    board.add_card("ENG-1", state)
    client(board).finish("ENG-1")
    card = client(board).read("ENG-1")
    assert (card.state, card.done, board.effects) == (state, True, [])


def test_a_silent_no_op_is_an_error(board):
    board.ignores_updates = True
    with pytest.raises(Refused, match="still in In Progress"):
        client(board).finish("ENG-12")


def test_an_unknown_state_lists_those_of_the_team(board):
    with pytest.raises(Refused, match=r"'Shipped'.*Done, In Progress"):
        client(board, "Shipped").finish("ENG-12")


def test_the_latest_comments_are_read_oldest_first(board):
    board.cards["ENG-12"].comments += map(str, range(70))
    client(board).comment("ENG-12", "Closed.")
    assert client(board).read("ENG-12").comments[-2:] == ("69", "Closed.")
    assert board.effects == ["comment on ENG-12"]


def test_an_unknown_card_is_not_found(board):
    with pytest.raises(NotFound, match="ENG-99"):
        client(board).finish("ENG-99")


@pytest.mark.parametrize("key", ["lin_api_wrong", "lin_api\nwrong", "lin_api_wrong…"])
def test_a_bad_key_is_refused_and_not_repeated(board, key):
    with pytest.raises(Refused, match="key") as caught:
        Linear(URL, key, "").read("ENG-12")
    assert "wrong" not in str(caught.value)


@pytest.mark.parametrize(
    ("response", "kind", "words"),
    [
        pytest.param(error(400, "Slow down", code="RATELIMITED"), Refused, "rate limit", id="rate limit"),
        pytest.param(error(400, "Bad key lin_api_sandbox"), Refused, r"Bad key \*\*\*", id="key echoed"),
        pytest.param(Response(200, {"data": {"result": {"success": False}}}), Refused, "no reason", id="no success"),
        pytest.param(error(200, "Internal error"), NoAnswer, "Internal error", id="internal error"),
        pytest.param(Response(502, b"<html>"), NoAnswer, "502", id="server error"),
        pytest.param(Response(200, b"<html>"), NoAnswer, "could not be read", id="not JSON"),
    ],
)
def test_a_failed_move_says_whether_it_may_have_landed(board, response, kind, words):
    answer = board.answer
    board.answer = lambda request: response if "mutation" in request.body["query"] else answer(request)
    with pytest.raises(kind, match=words):
        client(board).finish("ENG-12")


def test_a_move_that_cannot_be_read_back_is_not_called_refused(board):
    answer = board.answer
    board.answer = lambda request: Response(429) if board.effects else answer(request)
    with pytest.raises(NoAnswer, match="read back"):
        client(board).finish("ENG-12")
