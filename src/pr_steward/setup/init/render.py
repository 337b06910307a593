"""What `init` says: what it wrote, what that costs, what will happen, and what is left to do."""

from collections.abc import Iterator

from msgspec import Struct, structs

from pr_steward.render.escape import Backticks, inert_for_runner
from pr_steward.render.wording import ENGLISH, Messages, Wording
from pr_steward.setup.init import cost
from pr_steward.setup.init.blueprint import Blueprint
from pr_steward.setup.init.settings_file import SettingsPlacement
from pr_steward.setup.wrap import wrapped


class Installation(Struct, frozen=True, kw_only=True):
    """What `init` did. `private` is None if the repository's visibility is unknown."""

    path: str
    text: str
    settings: SettingsPlacement
    written: bool
    blueprint: Blueprint
    private: bool | None
    pulls: int
    estimate: cost.Estimate
    if_frugal: cost.Estimate
    unreadable: tuple[str, ...]
    other_watchers: tuple[str, ...]
    lost_inputs: tuple[str, ...]


def for_terminal(done: Installation, messages: Messages) -> str:
    wording = Wording(Backticks(), messages)
    paragraphs = [wrapped(paragraph) for paragraph in _paragraphs(done, wording)]
    effects = [wording.message("init.effects"), *(wrapped(effect, "  - ") for effect in _effects(done, wording))]
    steps = [wrapped(step, f"  {number}. ") for number, step in enumerate(_steps(done, wording), 1)]
    lists = ["\n".join(effects), "\n".join([wording.message("init.next"), *steps])]
    if done.settings.text and not done.written:
        paragraphs.insert(
            1, f"{wording.message('init.needs-file', path=done.settings.path)}\n{done.settings.text}".strip()
        )
    return inert_for_runner("\n\n".join([*paragraphs, *lists]) + "\n")


def as_document(done: Installation) -> dict[str, object]:
    blueprint, estimate = done.blueprint, done.estimate
    return {
        "path": done.path,
        "written": done.written,
        "uses": blueprint.action.uses,
        "ci_workflows": blueprint.ci,
        "cron": blueprint.schedule.crons,
        "permissions": {each.scope: each.level for each in blueprint.permissions("watch")},
        "private": done.private,
        "estimate": {"minutes": estimate.minutes, "dollars": estimate.dollars, **structs.asdict(estimate)},
        "next": list(_steps(done, Wording(Backticks(), ENGLISH))),
        "workflow": done.text,
        "settings_path": done.settings.path,
        "settings": done.settings.text or None,
    }


def _paragraphs(done: Installation, wording: Wording) -> Iterator[str]:
    blueprint = done.blueprint
    wrote = wording.message("init.wrote" if done.written else "init.dry-run", path=done.path, file=done.settings)
    listens = wording.message("init.listens" if blueprint.ci else "init.no-ci", ci=blueprint.ci)
    left_out = [wording.message("init.left-out", workflows=blueprint.not_ci)] if blueprint.not_ci else []
    yield " ".join([wrote, listens, *left_out])
    if done.private is False:
        yield wording.message("init.free")
        return
    assumed = {"pushes": cost.PUSHES_A_PULL, "reviews": cost.REVIEWS_A_PULL, "failing": cost.FAILING_PERCENT}
    assumed |= {"rerun": cost.RERUN_PERCENT, "rerun_minutes": cost.RERUN_MINUTES}
    yield wording.message("init.cost", done=done, estimate=done.estimate, frugal=blueprint.frugal, **assumed)
    if not blueprint.frugal:
        yield wording.message("init.frugal", estimate=done.if_frugal)


def _effects(done: Installation, wording: Wording) -> Iterator[str]:
    """Say what happens on every pull request, and what only on one that has the label."""
    blueprint, settings = done.blueprint, done.blueprint.settings
    if blueprint.trial:
        yield wording.message("init.effect.trial")
        return
    basic = {"rerun": settings.auto_rerun != "off", "explain": True}
    followed = {
        "notify": settings.comments and bool(settings.notify_on),
        "close": blueprint.tracker.needs_us_to_close(close_issues=settings.close_issues),
    }
    always = basic if settings.pull_requests == "all" else {}
    always |= followed if always and settings.notify_for == "all" else {}
    requested = {name: on for name, on in (basic | followed | {"fix": blueprint.fixes}).items() if name not in always}
    for scope, features in (("always", always), ("requested", requested)):
        if work := [wording.message(f"init.feature.{name}", settings=settings) for name, on in features.items() if on]:
            yield wording.message(f"init.effect.{scope}", work=work, settings=settings)
    if always and settings.notify_for != "all" and any(followed.values()):
        yield wording.message("init.effect.notify-for")
    if settings.watch_branches != ():
        opens_issues = "broken-branch" in settings.open_issues
        yield wording.message("init.effect.branches", reruns=basic["rerun"], opens_issues=opens_issues)


def _steps(done: Installation, wording: Wording) -> Iterator[str]:
    blueprint, settings = done.blueprint, done.settings
    facts = {"moved": list(settings.as_inputs)}
    wanted = {
        "init.step.uses": blueprint.action.is_placeholder,
        "init.step.other-watchers": done.other_watchers,
        "init.step.dropped": done.lost_inputs,
        "init.step.move-inputs": settings.as_inputs,
        blueprint.tracker.init_step: blueprint.tracker.init_step,
        "init.step.agent": blueprint.fixes,
        "init.step.app": blueprint.fixes or blueprint.app,
    }
    yield from (wording.message("init.step.unreadable", problem=problem) for problem in done.unreadable)
    yield from (wording.message(step, done=done, **facts) for step, applies in wanted.items() if applies)
    yield wording.message("init.step.commit", done=done)
    yield wording.message("init.step.doctor")
