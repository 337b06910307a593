"""The fault harness: fails each request of a scenario in turn, in each way, and then plays clean rounds.

A scenario sets the stage and returns the effects that must happen, each exactly once, whatever goes wrong.
Only a notice to a chat may be lost, since nothing shows whether it arrived. The status comment must then show it as
unconfirmed.
"""

import contextlib
from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

from tests.sandbox.gateway import Fault, Killed
from tests.support.stage import Stage, status_comments
from tests.support.wire import wired

# Minutes between clean rounds: at once, while a late write is in transit, after it lands, and past the time of doubt.
PAUSES = (0, 1, 1, 4, 1)
FEWER_PAUSES = (0, 6)

# A read changes nothing, so it is all one whether it fails before or after GitHub has served it.
FOR_A_READ = (Fault.REFUSED, Fault.ERROR_BEFORE, Fault.DROPPED_BEFORE, Fault.KILLED_BEFORE)


@dataclass(frozen=True)
class Trouble:
    """A fault that meets every later request to GitHub for some minutes. The primary limit is that of one API."""

    fault: Fault
    minutes: int

    def __str__(self):
        return f"{self.fault} for {self.minutes} minutes"

    def meets(self, request, first):
        is_same_api = (request.path == "/graphql") == (first.path == "/graphql")
        return _is_to_github(request) and (is_same_api or self.fault is not Fault.RATE_LIMITED)


TROUBLES = [Trouble(Fault.RATE_LIMITED, 20), Trouble(Fault.SECONDARY_LIMIT, 1), Trouble(Fault.ERROR_BEFORE, 8)]


def _is_to_github(request):
    return request.path.startswith(("/graphql", "/repos/"))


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


def outlasts(scenario, trouble, folder, play=sweep):
    """Begins the trouble at each request in turn, and plays rounds during it. Returns the number of beginnings."""
    positions = [n for n, each in enumerate(undisturbed(scenario, play, folder / "undisturbed")) if _is_to_github(each)]
    for position in positions:
        with _staged(folder / f"{position}") as stage:
            expected = scenario(stage)
            hit = _play_during(trouble, stage, play, position)
            _recover(stage, play, (0, 10), expected, f"{trouble} from request {position}, {hit}")
    return len(positions)


def _play_during(trouble, stage, play, position):
    first, began = len(stage.gateway.requests), []

    def intercept(request):
        if len(stage.gateway.requests) - first - 1 == position:
            began.extend([request, stage.clock.now + timedelta(minutes=trouble.minutes)])
        return trouble.fault if began and stage.clock.now < began[1] and trouble.meets(request, began[0]) else None

    stage.gateway.intercept = intercept
    assert play(stage).code in (0, 1)
    while stage.clock.now < began[1]:
        assert play(stage).code in (0, 1)
        stage.clock.advance(minutes=trouble.minutes / 2)
    stage.heal()
    return began[0]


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
    shown += "".join(issue.body for issue in stage.issues.values())
    excused = (
        all(effect.startswith("notify ") for effect in lost) and shown.count("may not have been sent") >= lost.total()
    )
    assert excused, f"{where}: an effect is lost, only {stage.effects}"
    finish_ci(stage)
    play(stage)
    last = play(stage)
    assert (last.code, last.writes) == (0, []), f"{where}: it does not come to rest: {last.err}"
    for pull in stage.pulls.values():
        assert len(status_comments(pull)) <= 1, f"{where}: more than one status comment"


EVERY_FAULT = [fault for fault in Fault if fault not in (Fault.RATE_LIMITED, Fault.SECONDARY_LIMIT)]
