"""The Action's launcher as a process: its streams, signals, exit code and environment."""

import os
import signal
import subprocess
import sys
from functools import partial

import pytest

from tests.support.tools import ROOT

# With -S, an import from outside the standard library fails.
START = [sys.executable, "-I", "-S", "-B", ROOT / "retry/start.py"]
PEAK = "import resource as r, subprocess as s, sys; s.run(sys.argv[1:], stdout=s.DEVNULL); print(r.getrusage(-1)[2])"


def environ(script, **inputs):
    variables = {f"STEWARD_RETRY_{name.upper()}": value for name, value in ({"run": script} | inputs).items()}
    return variables | {"PATH": os.environ["PATH"], "PIP_NO_INDEX": "1", "PIP_CONFIG_FILE": os.devnull}


def start(script, stdin=b"", **inputs):
    return subprocess.run(START, env=environ(script, **inputs), input=stdin, capture_output=True, timeout=60)


def test_a_green_run_passes_its_streams_on_and_installs_nothing():
    done = start(r"cat; printf 'b\377' >&2", b"a\r\n\0")
    assert (done.returncode, done.stdout, done.stderr.rpartition(b"::endgroup::\n")[2]) == (0, b"a\r\n\0", b"b\xff")


def test_the_command_does_not_get_the_token():
    assert b"s3cret" not in start("env", token="s3cret").stdout


def test_a_failure_in_a_pipe_ends_the_script_and_keeps_its_code_if_nothing_can_be_installed():
    done = start("(exit 7) | cat\necho went on")
    assert (done.returncode, b"went on" in done.stdout, b"Nothing was retried" in done.stdout) == (7, False, True)


@pytest.mark.parametrize(("trap", "code"), [("", 143), ("trap 'exit 9' TERM INT;", 9)])
def test_output_is_live_and_a_signal_reaches_the_command_and_ends_the_step(trap, code):
    script = f"{trap} sh -c 'sleep 0.05; printf ready; exec sleep 600'; true"
    heeding = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a test run in the background ignores it
    with subprocess.Popen(START, env=environ(script), stdout=subprocess.PIPE, preexec_fn=heeding) as step:
        assert step.stdout.read(5) == b"ready"
        step.send_signal(signal.SIGINT if trap else signal.SIGTERM)
        assert (step.wait(60), step.stdout.read()) == (code, b"")


def test_a_background_process_does_not_hold_the_step():
    done = start("sleep 600 & echo $!")
    os.kill(int(done.stdout), signal.SIGKILL)
    assert done.returncode == 0


def test_memory_does_not_grow_with_the_output():
    def peak(megabytes):
        script = f"head -c {megabytes}000000 /dev/zero"
        return int(
            subprocess.run([sys.executable, "-c", PEAK, *START], env=environ(script), capture_output=True).stdout
        )

    assert peak(100) < 1.5 * peak(1)


@pytest.mark.parametrize(("name", "value"), [("run", " "), ("tries", "two"), ("tries", "11"), ("when", "always")])
def test_a_bad_input_is_named_before_anything_runs(name, value):
    done = start("echo ran", **{name: value})
    assert (done.returncode, done.stdout, f"The input {name} ".encode() in done.stderr) == (1, b"", True)
