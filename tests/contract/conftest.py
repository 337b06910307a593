import os
import time

import pytest

from tests.contract.scratch import Scratch
from tests.sandbox.loopback import serving

NEEDED = ("CONTRACT_REPOSITORY", "CONTRACT_PULL_REQUEST", "CONTRACT_TOKEN")


@pytest.fixture
def github(request):
    """The sandbox, unless a maintainer names a scratch repository. No other token is ever picked up."""
    scratch = _supplied() if any(map(os.environ.get, NEEDED)) else request.getfixturevalue("sandboxed")
    yield scratch
    scratch.tidy()


def _supplied():
    if lacking := [name for name in NEEDED if not os.environ.get(name)]:
        pytest.exit(f"A scratch repository also needs {' and '.join(lacking)}.", returncode=2)
    if os.environ.get("PYTEST_XDIST_WORKER"):
        pytest.fail("The tests share one pull request, so run them with -n0.", pytrace=False)
    repository, number, token = map(os.environ.get, NEEDED)
    api = os.environ.get("CONTRACT_API_URL", "https://api.github.com").rstrip("/")
    return Scratch(api, f"{api.removesuffix('/v3')}/graphql", repository, int(number), token, lambda: time.sleep(5))


@pytest.fixture
def sandboxed(bare_stage):
    """Set up as docs/development.md asks of a scratch repository."""
    stage = bare_stage
    stage.main.required_by_ruleset, stage.main.required_by_protection = ["by-ruleset"], ["by-protection"]
    stage.writers.add("octocat")
    pull = stage.open_pull()
    for content in (b"one", b"two"):
        stage.commit(pull, {"notes": content})
    run = pull.ci({"fails": "failure"})

    def pause():
        run.report({name: "failure" for name, job in run.jobs.items() if job.status != "completed"}, minutes=1)

    with serving(stage.gateway) as url:
        yield Scratch(url, f"{url}/graphql", stage.full_name, pull.number, stage.environ["GITHUB_TOKEN"], pause)
    stage.take_effects()
