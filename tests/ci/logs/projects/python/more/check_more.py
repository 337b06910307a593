import uuid

import pytest

pytest_plugins = ["pytester"]


@pytest.fixture
def leaky():
    yield
    raise RuntimeError("still open")


def test_teardown(leaky):
    assert leaky == 1


@pytest.mark.parametrize("order", [str(uuid.uuid4()), repr(object())])
def test_order(order):
    assert 0.1 + uuid.uuid4().int % 9973 / 7919 < 0.1


def test_plugin(pytester):
    pytester.makepyfile("def test_inner(): assert 0")
    assert pytester.runpytest().ret == 0
