import os
import subprocess
import sys

import pytest
from hypothesis import settings

from tests.support import openapi, tools
from tests.support.stage import Stage
from tests.support.wire import wired

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")

pytest_plugins = ["tests.support.act", "tests.support.desk"]

ISOLATE = ["unshare", "--map-root-user", "--net"]


@pytest.fixture
def bare_stage(tmp_path):
    stage = Stage(tmp_path)
    yield stage
    assert stage.effects == [], "the test did not expect these effects"
    openapi.check_traffic(stage.gateway.served)


@pytest.fixture
def stage(bare_stage):
    with wired(bare_stage.gateway):
        yield bare_stage


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """act calls out to learn its own address, so its tests run again in a namespace that has only loopback."""
    if not pyfuncitem.get_closest_marker("isolated"):
        return None
    if os.environ.get("IN_NETWORK_NAMESPACE"):
        subprocess.run([tools.program("ip"), "link", "set", "lo", "up"], check=True)
        return None
    for name in ("act", "ip", "unshare"):
        tools.program(name)
    tools.installed("wheels")
    if subprocess.run([*ISOLATE, "true"], check=False).returncode:
        tools.lacking("permission to make a network namespace")
    command = [
        *ISOLATE,
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "--tb=short",
        "-n0",
        "-p",
        "no:cacheprovider",
        pyfuncitem.nodeid,
    ]
    environ = os.environ | {"IN_NETWORK_NAMESPACE": "1", "CI": "true"}
    inner = subprocess.run(command, cwd=tools.ROOT, env=environ, capture_output=True, text=True, check=False)
    if inner.returncode:
        pytest.fail(inner.stdout + inner.stderr, pytrace=False)
    return True
