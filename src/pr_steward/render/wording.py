"""Renders messages and pages from templates. Every printed value is escaped for the medium."""

import logging
import re
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from pr_steward.domain.decisions import TEST_GROUPS, Decision
from pr_steward.domain.notes import Note
from pr_steward.render.escape import Markdown, Medium, Plain
from pr_steward.render.facts import values_of
from pr_steward.render.templates import built_in

if TYPE_CHECKING:
    from jinja2 import Environment, Template
    from jinja2.runtime import Context

log = logging.getLogger(__name__)

NAMES_SHOWN = 6
_STRONG = re.compile("</?b>")


class Rendered(str):
    """Text that is escaped already."""


@dataclass(frozen=True)
class Messages:
    """The language, the user's own templates and the disclosure line."""

    language: str = "en"
    overrides: Mapping[str, str] = field(default_factory=dict)
    disclosure: str = ""
    _failed: set[str] = field(default_factory=set)

    def warn_once(self, name: str, error: Exception) -> None:
        if name not in self._failed:
            self._failed.add(name)
            log.warning("Your template %s failed (%s), so the built-in one is used.", name, error)

    @cached_property
    def markdown(self) -> "Wording":
        return Wording(_MARKDOWN, self)

    @cached_property
    def plain(self) -> "Wording":
        return Wording(_PLAIN, self)


_MARKDOWN = Markdown()
_PLAIN = Plain()
ENGLISH = Messages()


class Wording:
    """Renders `Messages` for one medium."""

    def __init__(self, medium: Medium, messages: Messages) -> None:
        self._medium = medium
        self._messages = messages

    def message(self, message_id: str, /, **facts: Any) -> Rendered:
        text = re.sub(r"[ \n]+", " ", self._render(message_id, facts)).strip()
        # Bold text must not begin with a space, which a part that is left out can leave behind.
        strong = self._medium.strong
        return Rendered(strong + text.removeprefix(f"{strong} ") if strong and text.startswith(f"{strong} ") else text)

    def say(self, decision: Decision, *, done: bool = False) -> Rendered:
        """Render the decision's message. With `done`, its effect has happened."""
        said = self.message(decision.id, done=done, **values_of(decision))
        # On GitHub, the merge box says which checks are required.
        is_optional = decision.facts.get("optional") and not isinstance(self._medium, Markdown)
        return Rendered(f"{said} {self.message('optional')}") if is_optional else said

    def note(self, note: Note) -> Rendered:
        return self.message(note.id, **note.facts)

    def tests(self, decision: Decision, *, folded: bool = False) -> Rendered:
        """Render a decision's failing tests, if its message has not named them all. `folded` is for a comment."""
        tests = decision.facts.get("tests")
        if not tests or (tests["count"] == 1 and tests["complete"]):
            return Rendered()
        groups = {name: tests[name] for name in TEST_GROUPS}
        values = {"count": tests["count"], "complete": tests["complete"], "base": decision.facts.get("base", "")}
        if folded:
            return Rendered(self.page("failed_tests.md.j2", groups=groups, **values).strip())
        parts: list[str] = [self.message("tests.count", **values)]
        for name, group in groups.items():
            if ids := [test["id"] for test in group["tests"] if test["id"]]:
                parts.append(f"{self.message(f'tests.{name}', **values)}: {self.names(ids, group['count'] - len(ids))}")
        return Rendered(". ".join(parts) + ".")

    def page(self, name: str, /, **values: Any) -> str:
        return re.sub(r"\n{3,}", "\n\n", self._render(name, values).strip()) + "\n"

    def post(self, name: str, by_model: bool = False, /, **values: Any) -> str:
        """Render a page behind the words that say it is automated, which no template can leave out.

        They share the first line with the verdict, since that line is the preview in an e-mail.
        """
        own, text = self._messages.disclosure, self.page(name, **values)
        if own:
            return f"{own} {self.message('disclosure.ai-note')}\n\n{text}" if by_model else f"{own}\n\n{text}"
        message_id = "disclosure.ai" if by_model else "disclosure"
        opening = self.message(message_id) or ENGLISH.plain.message(message_id)
        is_ours = self._messages.overrides.keys().isdisjoint((name, message_id))
        return f"{opening} {text}" if is_ours else f"{opening}\n\n{text}"

    def code(self, value: object) -> Rendered:
        return Rendered(self._medium.code(str(value)))

    def names(self, names: Sequence[str], more: int = 0, links: Mapping[str, str] | None = None) -> Rendered:
        shown = [_link(self._medium, self.code(name), (links or {}).get(name, "")) for name in names[:NAMES_SHOWN]]
        more += len(names) - len(shown)
        last = self.message("list.more", count=more) if more or not shown else shown.pop()
        return self.message("list.and", first=Rendered(", ".join(shown)), last=last) if shown else last

    def _render(self, name: str, values: Mapping[str, Any]) -> str:
        values = {**values, _WORDING: self}
        if name in self._messages.overrides:
            try:
                return _compiled(self._medium, self._messages.overrides[name]).render(values)
            except Exception as error:  # a user's template can raise anything, and must not cost a notice
                self._messages.warn_once(name, error)
        return _compiled(self._medium, built_in(self._messages.language)[name]).render(values)


# No template can spell this name, so none can reach the object behind it.
_WORDING = "the wording"


@lru_cache(maxsize=1024)
def _compiled(medium: Medium, source: str) -> "Template":
    template = _environment(medium).from_string(_STRONG.sub(medium.strong, source))
    template.globals = dict(template.globals)  # every rendering copies them, which is slow for Jinja's chain of maps
    return template


@cache
def _environment(medium: Medium) -> "Environment":
    from jinja2 import StrictUndefined, pass_context
    from jinja2.sandbox import ImmutableSandboxedEnvironment

    @pass_context
    def message(context: "Context", message_id: str, /, **facts: Any) -> Rendered:
        wording: Wording = context[_WORDING]
        return wording.message(message_id, **context.get_all() | facts)

    environment = ImmutableSandboxedEnvironment(
        undefined=StrictUndefined, finalize=lambda value: _escaped(medium, value), trim_blocks=True, lstrip_blocks=True
    )
    environment.globals.update(message=message)
    environment.filters.update(
        code=lambda value: Rendered(medium.code(str(value))),
        link=lambda label, url: _link(medium, label, url),
        names=pass_context(lambda context, *given, **named: context[_WORDING].names(*given, **named)),
        nested=lambda text: Rendered(textwrap.indent(_escaped(medium, text), "  ")),
        prose=lambda text: _with_code_spans(medium, text),
        time=_time,
    )
    return environment


def _escaped(medium: Medium, value: object) -> Rendered:
    return value if isinstance(value, Rendered) else Rendered(medium.text(str(value)))


def _link(medium: Medium, label: object, url: str) -> Rendered:
    return Rendered(medium.link(_escaped(medium, label), url)) if url else _escaped(medium, label)


def _with_code_spans(medium: Medium, text: str) -> Rendered:
    """Escape a model's text, keeping its code spans as the only markup."""
    parts = re.split(r"( ?)`([^`]+)`( ?)", text)
    kinds = (medium.text, str, medium.code, str)
    return Rendered("".join(kinds[index % 4](part) for index, part in enumerate(parts)))


def _time(moment: datetime) -> str:
    """Format an absolute time. A relative one would make every round edit the comment."""
    return f"{moment:%Y-%m-%d %H:%M} UTC"
