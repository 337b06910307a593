import os
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def turn(request):
    """Note the test in the file `runs`, and return what its variable plans for this turn."""
    runs, name = Path(os.environ["RUNS"]), request.node.originalname.removeprefix("test_")
    with runs.open("a") as file:
        file.write(f"{name}\n")
    plan = os.environ.get(name.upper(), "pass").split()
    return plan[min(runs.read_text().split().count(name), len(plan)) - 1]
