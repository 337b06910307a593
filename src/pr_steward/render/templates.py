"""Loads the built-in templates and the user's own."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from pr_steward.domain.errors import BadInput
from pr_steward.settings.suggest import nearest, quoted
from pr_steward.settings.yaml_nodes import MAX_BYTES, parse, too_large
from pr_steward.text.data_files import load_data_file

log = logging.getLogger(__name__)

SUFFIXES = (".j2", ".yml", ".yaml")

_POSTED_FILES = ("messages.yml", "fix.yml", "issues.yml", "direction.yml", "compose.yml")
_REPORT_PAGES = ("report.txt.j2", "summary.md.j2")


def templates_folder() -> Path:
    """Return the folder: inside the package in a wheel, and beside `src` in a checkout, as the Action runs it."""
    package = Path(__file__).parent.parent
    return package / "templates" if (package / "templates").is_dir() else package.parent.parent / "templates"


@cache
def built_in(language: str) -> dict[str, str]:
    """Return the messages by id and the pages by file name. Pages hold only layout, so all languages share them."""
    folder = templates_folder()
    pages = {path.name: path.read_text(encoding="utf-8") for path in (folder / "pages").iterdir()}
    files = map(load_data_file, sorted((folder / language).glob("*.yml")))
    return pages | {name: text for messages in files for name, text in messages.items()}


@cache
def _posted() -> frozenset[str]:
    """Return the names of the templates whose text is posted. Users can replace no others."""
    folder = templates_folder()
    ids = (name for file in _POSTED_FILES for name in load_data_file(folder / "en" / file))
    pages = (path.name for path in (folder / "pages").iterdir() if path.name not in _REPORT_PAGES)
    return frozenset((*ids, *pages))


def overrides(files: Mapping[str, str], language: str, folder: str) -> dict[str, str]:
    """Return the user's templates, with a warning for each that cannot be used. The language's subfolder wins."""
    if not files:
        log.warning("templates-dir: %s is missing from the default branch, or has no template.", quoted(folder))
    found: dict[str, str] = {}
    for prefix in ("", "pages/", f"{language}/"):
        for path, text in files.items():
            name = path.casefold().removeprefix(prefix)
            if path.casefold().startswith(prefix) and "/" not in name and name.endswith(SUFFIXES):
                with _only_a_warning():
                    found |= _templates_in(name, text.removeprefix("\ufeff"), f"{folder}/{path}")
    return found


@contextmanager
def _only_a_warning() -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        log.warning("%s The built-in text is used.", str(error).strip())


def _templates_in(name: str, text: str, place: str) -> dict[str, str]:
    if len(text) > MAX_BYTES:
        raise too_large(place)
    written = [(name, text, place)]
    if not name.endswith(".j2"):
        document = parse(text, place)
        if document.pairs is None and not document.empty:
            raise document.wrong("expected 'id: text' lines.")
        written = [(key.text or "", value.text or "", key.place) for key, value in document.pairs or ()]
    usable = {}
    for template, source, where in written:
        with _only_a_warning():
            _check(template, source, where)
            usable[template] = source
    return usable


def _check(name: str, source: str, place: str) -> None:
    from jinja2 import Environment, TemplateSyntaxError

    if name not in _posted():
        close = nearest(name, _posted(), cutoff=0.85)
        remedy = f"Did you mean '{close}'?" if close else "It may be gone in this version, so see the changelog."
        raise BadInput(f"{place}: {quoted(name)} is no posted template. {remedy}")
    if not source.strip():
        raise BadInput(f"{place}: {quoted(name)} has no text. Put quotes around text that starts with a brace.")
    try:
        Environment().parse(source)
    except TemplateSyntaxError as error:
        raise BadInput(f"{place}: not a valid Jinja2 template ({error.message}, in its line {error.lineno}).") from None
    except RecursionError:
        raise BadInput(f"{place}: the template is nested too deeply. Simplify it.") from None
