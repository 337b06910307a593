"""What `doctor` says: the verdict first, then each finding with its remedy, then what was and was not checked."""

from collections.abc import Iterator

from pr_steward.render.escape import Backticks, inert_for_runner, one_line
from pr_steward.render.terminal_text import wrapped
from pr_steward.render.wording import ENGLISH, Voice, Wording
from pr_steward.setup.checkup import Checkup, Gap
from pr_steward.setup.problems import Problem

MOST_IN_A_JOB_SUMMARY = 200


def for_terminal(checkup: Checkup, voice: Voice) -> str:
    wording = Wording(Backticks(), voice)
    blocks = [_verdict(checkup, wording), *(_paragraph(problem, wording) for problem in checkup.problems)]
    return inert_for_runner("\n\n".join([*blocks, "\n".join(map(wrapped, _coverage(checkup, wording)))]).strip() + "\n")


def for_job_summary(checkup: Checkup, voice: Voice) -> str:
    wording = voice.markdown
    items = [
        f"- {'❌' if problem.is_error else '⚠️'} **{wording.code(problem.place)}**: {_message(problem, wording)}\n"
        f"  - {_remedy(problem, wording)} <sub>{wording.code(problem.id)}</sub>"
        for problem in checkup.problems[:MOST_IN_A_JOB_SUMMARY]
    ]
    blocks = [f"### {_verdict(checkup, wording)}", "\n".join(items), *_coverage(checkup, wording)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def as_document(checkup: Checkup) -> dict[str, object]:
    wording = Wording(Backticks(), ENGLISH)
    findings = [
        {
            "id": problem.id,
            "severity": _severity(problem),
            "place": problem.place,
            "message": _message(problem, wording),
            "remedy": _remedy(problem, wording),
        }
        for problem in checkup.problems
    ]
    gaps = [{"id": gap.what, "message": _gap(gap, wording)} for gap in checkup.gaps]
    return {"ok": not checkup.errors, "findings": findings, "checked": checkup.checked, "not_checked": gaps}


def _verdict(checkup: Checkup, wording: Wording) -> str:
    return wording.message("doctor.verdict", errors=checkup.errors, warnings=len(checkup.problems) - checkup.errors)


def _paragraph(problem: Problem, wording: Wording) -> str:
    heading = f"{wording.message(f'doctor.{_severity(problem)}')} {one_line(problem.place)} [{problem.id}]"
    return "\n".join([heading, wrapped(_message(problem, wording), "  "), wrapped(_remedy(problem, wording), "  -> ")])


def _severity(problem: Problem) -> str:
    return "error" if problem.is_error else "warning"


def _message(problem: Problem, wording: Wording) -> str:
    return wording.message(f"doctor.{problem.id}", **problem.facts)


def _remedy(problem: Problem, wording: Wording) -> str:
    return wording.message(f"doctor.{problem.id}.remedy", **problem.facts)


def _coverage(checkup: Checkup, wording: Wording) -> Iterator[str]:
    if checkup.checked:
        yield wording.message("doctor.checked", files=checkup.checked)
    if (seen := checkup.on_github).reached:
        yield wording.message("doctor.checked-on-github", viewer=seen.viewer, pulls=len(seen.recent.pulls))
    yield from (_gap(gap, wording) for gap in checkup.gaps)


def _gap(gap: Gap, wording: Wording) -> str:
    return wording.message(f"doctor.gap.{gap.what}", reason=gap.reason[:1].upper() + gap.reason[1:])
