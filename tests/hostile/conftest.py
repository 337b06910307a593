import subprocess
from unittest.mock import patch

import pytest

from tests.hostile.sinks import Tap


@pytest.fixture
def tap(stage, monkeypatch):
    monkeypatch.chdir(stage.folder)
    with patch("subprocess.run", wraps=subprocess.run) as run:
        yield Tap(stage, run)
    stage.take_effects()
