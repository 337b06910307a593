"""Templates and messages. Every value that a template prints is escaped for the medium, unless a filter made it."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import yaml

from pr_steward.domain.decisions import Decision
from pr_steward.render.escape import Markdown, Medium, Plain

if TYPE_CHECKING:
    from jinja2 import Environment, Template
    from jinja2.runtime import Context

NAMES_SHOWN = 6


class Rendered(str):
    """Text that is escaped already."""


def templates_folder() -> Path:
    """Inside the package in a wheel; beside `src` in a checkout, which is how the Action runs."""
    package = Path(__file__).parent.parent
    return package / "templates" if (package / "templates").is_dir() else package.parent.parent / "templates"


class Wording:
    def __init__(self, medium: Medium) -> None:
        self._medium = medium
        self._folder = templates_folder() / "en"
        self._compiled: dict[str, Template] = {}

    @cached_property
    def messages(self) -> dict[str, str]:
        loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
        return dict(yaml.load((self._folder / "messages.yml").read_text(encoding="utf-8"), loader))

    def message(self, message_id: str, /, **facts: Any) -> Rendered:
        if message_id not in self._compiled:
            self._compiled[message_id] = self._environment.from_string(self.messages[message_id])
        return Rendered(" ".join(self._compiled[message_id].render(facts).split()))

    def say(self, decision: Decision) -> Rendered:
        return self.message(decision.id, subjects=decision.subjects, **decision.facts)

    def evidence(self, decision: Decision) -> Rendered:
        """The class and the cause line, for a decision that has them."""
        return self.message("finding", **decision.facts) if decision.facts.get("cause") else Rendered()

    def page(self, name: str, /, **values: Any) -> str:
        return re.sub(r"\n{3,}", "\n\n", self._environment.get_template(name).render(values).strip()) + "\n"

    @cached_property
    def _environment(self) -> "Environment":
        from jinja2 import FileSystemLoader, StrictUndefined, pass_context
        from jinja2.sandbox import ImmutableSandboxedEnvironment

        environment = ImmutableSandboxedEnvironment(
            loader=FileSystemLoader(self._folder),
            undefined=StrictUndefined,
            finalize=self._escaped,
            trim_blocks=True,
            lstrip_blocks=True,
        )

        @pass_context
        def message(context: "Context", message_id: str, /, **facts: Any) -> Rendered:
            return self.message(message_id, **context.get_all() | facts)

        environment.globals.update(message=message, say=self.say, evidence=self.evidence)
        environment.filters.update(code=self._code, link=self._link, names=self._names, time=_time)
        return environment

    def _escaped(self, value: object) -> Rendered:
        return value if isinstance(value, Rendered) else Rendered(self._medium.text(str(value)))

    def _code(self, value: object) -> Rendered:
        return Rendered(self._medium.code(str(value)))

    def _link(self, label: object, url: str) -> Rendered:
        return Rendered(self._medium.link(self._escaped(label), url))

    def _names(self, names: Sequence[str], more: int = 0, links: Mapping[str, str] | None = None) -> Rendered:
        shown = [self._link(self._code(name), (links or {}).get(name, "")) for name in names[:NAMES_SHOWN]]
        more += len(names) - len(shown)
        last = self.message("list.more", count=more) if more else shown.pop()
        return self.message("list.and", first=Rendered(", ".join(shown)), last=last) if shown else last


def _time(moment: datetime) -> str:
    """Never relative, or the comment would need an edit on every round."""
    return f"{moment:%Y-%m-%d %H:%M} UTC"


@cache
def markdown() -> Wording:
    return Wording(Markdown())


@cache
def plain() -> Wording:
    return Wording(Plain())
