"""The fault harness: fails each request of a scenario in turn, in each way, and then plays clean rounds.

A scenario sets the stage and returns the effects that must happen, each exactly once, whatever goes wrong.
Only a notice may be lost, and then the status comment must show it as unconfirmed.
"""

import contextlib
from collections import Counter

from pr_steward.sandbox.gateway import Fault, Killed
from tests.support.stage import Stage, status_comments
from tests.support.wire import wired

# Minutes between clean rounds: at once, while a late write is in transit, after it lands, and past the time of doubt.
PAUSES = (0, 1, 1, 4, 1)
FEWER_PAUSES = (0, 6)

# A read changes nothing, so it is all one whether it fails before or after GitHub has served it.
FOR_A_READ = (Fault.REFUSED, Fault.RATE_LIMITED, Fault.ERROR_BEFORE, Fault.DROPPED_BEFORE, Fault.KILLED_BEFORE)


def sweep(stage):
    return stage.sweep()


def finish_ci(stage):
    """Between rounds, whatever was started again fails again, so that a second rerun would be possible."""
    stage.clock.advance(seconds=2)
    for suite in stage.suites():
        queued = [name for name, job in suite.jobs.items() if job.status == "queued" and suite.attempt > 1]
        again = [name for name, job in suite.jobs.items() if job.conclusion == "failure" and suite.reset]
        if queued or again:
            suite.report(dict.fromkeys(queued + again, "failure"))


def survives(scenario, fault, folder, play=sweep, *, in_full=True):
    """Returns the number of faults tried. Unless `in_full`, each read gets one kind, and fewer rounds follow."""
    tried, pauses = 0, PAUSES if in_full or fault is Fault.LANDS_LATE else FEWER_PAUSES
    for position, request in enumerate(undisturbed(scenario, play, folder / "undisturbed")):
        its_turn = in_full or FOR_A_READ[position % len(FOR_A_READ)] is fault
        if request.is_write or (fault in FOR_A_READ and its_turn):
            with _staged(folder / f"{position}") as stage:
                expected = scenario(stage)
                hit = _play_with_fault(stage, play, fault, position)
                _recover(stage, play, pauses, expected, f"{fault} at request {position}, {hit}")
            tried += 1
    return tried


@contextlib.contextmanager
def _staged(folder):
    folder.mkdir()
    stage = Stage(folder)
    with wired(stage.gateway):
        yield stage


def undisturbed(scenario, play, folder):
    with _staged(folder) as stage:
        scenario(stage)
        stage.gateway.requests.clear()
        play(stage)
        return stage.gateway.requests


def _play_with_fault(stage, play, fault, position):
    """A read is tried again, so it keeps failing for the rest of the process. A write fails once."""
    first, hit = len(stage.gateway.requests), []

    def intercept(request):
        if len(stage.gateway.requests) - first - 1 == position:
            hit.append(request)
            return fault
        return fault if hit and not hit[0].is_write and str(request) == str(hit[0]) else None

    stage.gateway.intercept = intercept
    with contextlib.suppress(Killed):
        assert play(stage).code in (0, 1)
    stage.heal()
    return hit[0]


def _recover(stage, play, pauses, expected, where):
    for minutes in pauses:
        stage.clock.advance(minutes=minutes)
        stage.gateway.land_late_writes()
        finish_ci(stage)
        play(stage)
        assert not Counter(stage.effects) - Counter(expected), f"{where}: an effect too many in {stage.effects}"
    lost = Counter(expected) - Counter(stage.effects)
    shown = "".join(comment.body for pull in stage.pulls.values() for comment in status_comments(pull))
    excused = all(effect.startswith("noti") for effect in lost) and shown.count("unconfirmed") >= lost.total()
    assert excused, f"{where}: an effect is lost, only {stage.effects}"
    finish_ci(stage)
    play(stage)
    last = play(stage)
    assert (last.code, last.writes) == (0, []), f"{where}: it does not come to rest: {last.err}"
    for pull in stage.pulls.values():
        assert len(status_comments(pull)) <= 1, f"{where}: more than one status comment"


EVERY_FAULT = list(Fault)
