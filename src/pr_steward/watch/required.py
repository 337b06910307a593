"""Required checks that have not reported."""

from msgspec import Struct

from pr_steward.domain.checks import Requirement
from pr_steward.domain.evidence import RequiredChecks, Requirements, Unavailable
from pr_steward.domain.pulls import Merge
from pr_steward.settings.patterns import any_matches
from pr_steward.watch.situation import Situation


class Unreported(Struct, frozen=True):
    """`expected` may still come; `missing` is overdue. `unread` says why there may be more."""

    expected: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    unread: str = ""


def unreported(situation: Situation) -> Unreported:
    if situation.merge is Merge.CLEAN:
        # GitHub would call the pull request blocked if a required check were absent, so the look-up is saved.
        situation.notes.absences = {}
        return Unreported()
    required = situation.evidence[RequiredChecks(situation.pull.base)]
    if isinstance(required, Unavailable):
        required = Requirements(unread=required.reason)
    # A list that cannot be read just now is no news about the checks that were missing.
    known = (*required.checks, *(map(Requirement, situation.state.absences) if required.unread else ()))
    wanted = [each for each in known if not any_matches(situation.settings.ignore_checks, each.name)]
    absent = [requirement for requirement in wanted if not _reported(requirement, situation)]
    missing = {requirement.name for requirement in absent if _overdue(requirement, situation)}
    expected = {requirement.name for requirement in absent} - missing
    situation.notes.required.update(requirement.name for requirement in known)
    situation.notes.absences = {name: situation.state.absences.get(name) for name in missing}
    return Unreported(tuple(sorted(expected)), tuple(sorted(missing)), required.unread)


def _reported(requirement: Requirement, situation: Situation) -> bool:
    """Our own jobs are left out of the picture, but one of them may be required all the same."""
    picture = situation.picture
    return any(requirement.met_by(check) for check in (*picture.checks, *picture.restarting, *picture.left_out))


def _overdue(requirement: Requirement, situation: Situation) -> bool:
    # A job that needs other jobs has no check run until they end, so any unfinished run may still report it.
    if any(not run.state.finished and requirement.accepts(run.app_id) for run in situation.picture.runs):
        return False
    grace = situation.settings.missing_after
    return grace is not None and situation.now - situation.pushed_at >= grace
