"""The visible part of the status comment."""

from msgspec.structs import asdict

from pr_steward.domain.decisions import Plan
from pr_steward.domain.effects import HandOff
from pr_steward.domain.state import Outcome
from pr_steward.render.wording import Rendered, markdown
from pr_steward.settings.table import Settings

_LINES_SHOWN = (30, 10, 3, 0)


def prose(plan: Plan, room: int, settings: Settings) -> str:
    """Shows fewer lines until the text fits in `room` bytes."""
    entries = plan.state.on_head()
    done = [e for e in entries if e.outcome in (Outcome.DONE, Outcome.UNKNOWN) and not isinstance(e.effect, HandOff)]
    for shown in _LINES_SHOWN:
        text = markdown().page(
            "status_comment.md.j2",
            disclosure=Rendered(settings.disclosure) or markdown().message("disclosure"),
            decisions=[decision for decision in plan.decisions if not isinstance(decision.effect, HandOff)],
            shown=shown,
            done=[(entry, asdict(entry.grounds)) for entry in done],
            head=plan.state.head,
            budgets=plan.budgets[:shown],
            used=sum(entry.is_action for entry in entries),
            limit=settings.max_actions_per_head,
        )
        if len(text.encode()) <= room:
            break
    return text.encode()[:room].decode(errors="ignore")
