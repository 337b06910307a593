"""The model client against a real server, such as `llama-server -m MODEL.gguf --api-key KEY`.

LOCAL_MODEL_URL=http://127.0.0.1:8080/v1 LOCAL_MODEL_KEY=KEY uv run pytest -n0 tests/system/test_model_server.py
"""

import os

import pytest
from msgspec import Struct

from pr_steward.direction.model import Stance
from pr_steward.domain.errors import Refused
from pr_steward.system.llm import EndpointModel

URL, KEY = os.environ.get("LOCAL_MODEL_URL", ""), os.environ.get("LOCAL_MODEL_KEY", "")

__test__ = bool(URL)


class Finding(Struct):
    stance: Stance


class Answer(Struct):
    finding: Finding
    certain: bool


def test_the_server_holds_even_a_tiny_model_to_the_schema():
    answer = EndpointModel("local", URL, KEY).ask("Write a long poem.", "About the sea.", Answer)
    assert answer.finding.stance in Stance


def test_a_wrong_key_is_refused_and_not_repeated():
    with pytest.raises(Refused, match="HTTP 401") as refusal:
        EndpointModel("local", URL, "wrong-key").ask("Hello.", "Hello.", Answer)
    assert "wrong-key" not in str(refusal.value)
