import os

import pytest


def act(turn):
    if turn == "skip":
        pytest.skip()
    if turn == "interrupt":
        raise KeyboardInterrupt
    if turn == "crash":
        os._exit(1)
    if turn == "other":
        raise KeyError("coupon")
    assert turn != "fail", "the total is late"


@pytest.mark.parametrize("text", ["a b; $(touch injected) 'c' %0A ##[d]"])
def test_flaky(turn, text):
    act(turn)


class TestMore:
    def test_second(self, turn):
        act(turn)


def test_steady(turn):
    act(turn)
