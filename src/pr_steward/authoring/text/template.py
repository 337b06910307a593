"""Fills in a pull request template. A section that gets a text loses its placeholder."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from markdown_it.token import Token

from pr_steward.authoring.model import IssueReference
from pr_steward.authoring.text import checkboxes, markdown
from pr_steward.text.sanitize import without_closing_keywords

# A heading belongs to the first part that it matches. `reason` takes the summary if no heading asks for that.
_PARTS = {
    "disclosure": r"\b(?-i:AI|LLMs?|IA)\b",
    "": r"check ?list|\b(?:types?|kind) of\b|\b(?:pr|change) type|screenshot|release note|changelog|user.facing"
    r"|\b(?:current|old|previous) behaviou?r|\bbefore (?:you|submit|merg)",
    "testing": r"\btest(?:s|ing|ed|é)?\b|\bverif|\bvalidat|\bqa\b",
    "breaking": r"breaking",
    "issues": r"^(?!.*(?:summary|descri)).*\b(?:related|linked|fixed)\b"
    r"|^\W*(?:issues?|tickets?|references?|fixes|closes)\W*$"
    r"|\bissue(?:\(s\)|s)? (?:this|number|link)",
    "summary": r"summary|descri|\bwhat\b|overview|\bchanges?\b|purpose|résumé|solution|new behaviou?r",
    "reason": r"motivation|\bwhy\b|context|problem",
}
_EMOJI = r"(?:(?::\w+:|[^\x00-\x7f\w]{1,8}) ?)?"
_BOLD_LINE = re.compile(rf"{_EMOJI}(\*\*|__)(?P<words>[^*_\n]{{1,100}})\1:?\s*(?:<!--.*-->\s*)?")
_LABEL_LINE = re.compile(r"(?P<words>\w+(?: \w+){0,2}):\s*")
_BOX = re.compile(r"(\s*(?:[-*+]|\d+[.)]) +\[)([ xX])(\] +)(.*)", re.DOTALL)
_PLACEHOLDER = re.compile(
    rf"(?P<item>\s*(?:[-*] (?P<box>\[ \] )?)?{_EMOJI})(?P<keyword>(?P<bold>\*\*|__|)"
    r"(?:(?:close|fixe|resolve)s|fix|(?P<label>(?:related )?issue(?: number)?(?=[*_]*:))):?(?P=bold):?) *"
    r"(?:n/a|#? ?(?:\([\w ]*\)|<[\w -]*>|\[[\w ]*\]|\{[\w ]*\})|#(?:issue\w*|x+|n+|_+|\?+|\u200b\d+|\.\.\.)?)?"
    r" *(?:<!--.*-->)?\s*",
    re.IGNORECASE,
)
_LONGEST_PLACEHOLDER = 200
# A declaration, a link, a mention, a bot's command, a field to fill in, a table or HTML.
_NO_PLACEHOLDER = re.compile(
    r"\A\W*(?:I|by \w+ing)\b|\blicen[sc]e|\b(?-i:CLA|DCO)\b|https?://|\]\(|(?<!\w)@\w"
    r"|^/\w|^\W{0,4}\w+(?: \w+)?:\W{0,4}$|^\||</\w",
    re.IGNORECASE | re.MULTILINE,
)


def fill(
    form: str, parts: Mapping[str, str], headings: Mapping[str, str], issues: Sequence[IssueReference], facts: set[str]
) -> str:
    """Insert the parts, named as in `_PARTS`, and tick supported boxes. A part with no place gets its heading."""
    text = markdown.closed("".join(line.rstrip("\r\n") + "\n" for line in markdown.lines_of(form)))
    lines = markdown.lines_of(text)
    prose = _prose_lines(text)
    for number in prose:
        lines[number] = without_closing_keywords(lines[number])  # the template's example is not the author's word
        if (box := _BOX.fullmatch(lines[number])) and checkboxes.is_supported(_label(box[4], lines, number), facts):
            lines[number] = f"{box[1]}x{box[3]}{box[4]}"
    places = _places(text, lines, prose)
    texts = {name: part for name, part in parts.items() if part}
    issue_line = _fill_placeholder(lines, prose, issues)
    if issues and issue_line is None:
        texts["issues"] = "\n".join(map(reference_line, issues))
    prompts = _prompt_lines(text) - {issue_line}
    for name in ("breaking", "issues"):
        if name in texts and name not in places:
            label = f"**{headings[name]}**\n\n" if name in headings else ""
            texts["summary"] = markdown.appended(texts.get("summary", ""), label + texts.pop(name))
    for name in sorted(texts.keys() & places.keys(), key=lambda name: -places[name].start):
        _insert(lines, places[name], prose, prompts, texts.pop(name))
    homeless = {name: f"## {headings[name]}\n\n{part}" if name in headings else part for name, part in texts.items()}
    return "\n\n".join(filter(None, (homeless.pop("summary", ""), "".join(lines).strip(), *homeless.values())))


def reference_line(reference: IssueReference) -> str:
    """Return the line for one issue. It is always English, since GitHub knows closing keywords in no other language."""
    return {"closes": "Closes {}", "named": "Issue: {}", "mentions": "Refs {}"}[reference.relation].format(reference.id)


def _prose_lines(text: str) -> set[int]:
    """The lines that are neither code nor inside a comment."""
    hidden = markdown.COMMENT.sub(lambda found: re.sub(r"[^\r\n]", "\0", found[0]), text)
    masked = markdown.lines_of(hidden)
    inline = (token for token in markdown.tokens_of(text) if token.type in ("inline", "html_block", "list_item_open"))
    shown = {
        number for token in inline for number in markdown.span(token)[: 1 if token.type == "list_item_open" else None]
    }
    return {number for number in shown if masked[number].strip("\0 \t\r\n")}


def _prompt_lines(text: str) -> set[int]:
    """Return the lines that only tell the author what to write: comments, paragraphs, quotations and plain lists."""
    lines = markdown.lines_of(text)
    prompts = set[int]()
    for token in markdown.tokens_of(text):
        if token.level == 0 and token.type not in ("fence", "code_block"):
            shown = markdown.COMMENT.sub("", "".join(lines[number] for number in markdown.span(token)))
            if not _NO_PLACEHOLDER.search(shown):
                prompts.update(markdown.span(token))
    return prompts


def _label(start: str, lines: list[str], number: int) -> str:
    """Return a checkbox's label, including the lines that it wraps onto."""
    for line in lines[number + 1 : number + 6]:
        if not re.match(r" +[^\s*+<-]", line):
            break
        start += line
    return start


def _places(text: str, lines: list[str], prose: set[int]) -> dict[str, range]:
    """Map each part to the lines under its first heading, up to a rule or a `<details>` block."""
    tokens = markdown.tokens_of(text)
    headings = sorted(_headings(tokens, lines, prose))
    stops = [markdown.span(each).start for each in tokens if each.type == "hr" or each.content.startswith("<details")]
    ends = [start for start, _, _ in headings[1:]] + [len(lines)]
    places: dict[str, range] = {}
    for (_, below, words), end in zip(headings, ends, strict=False):
        name = next((name for name, pattern in _PARTS.items() if re.search(pattern, words, re.IGNORECASE)), "")
        places.setdefault(name, range(below, min([end, *(stop for stop in stops if stop >= below)])))
    return {"summary": places["reason"]} | places if "reason" in places else places


def _headings(tokens: list[Token], lines: list[str], prose: set[int]) -> Iterator[tuple[int, int, str]]:
    """Yield each heading's first line, end and text.

    A bold line counts as one, and so may a label like `Test plan:`.
    """
    real = [(markdown.span(token), inner) for token, inner in pairwise(tokens) if token.type == "heading_open"]
    for span, inner in real:
        yield span.start, span.stop, markdown.COMMENT.sub("", inner.content)
    for number in prose:
        if found := _BOLD_LINE.fullmatch(lines[number]) or (not real and _LABEL_LINE.fullmatch(lines[number])):
            yield number, number + 1, found["words"]


def _fill_placeholder(lines: list[str], prose: set[int], references: Sequence[IssueReference]) -> int | None:
    """Put the references in a line such as `Fixes #`, and return its number. It closes only what the author closed."""
    if not references:
        return None
    for number in sorted(prose):
        if len(lines[number]) < _LONGEST_PLACEHOLDER and (found := _PLACEHOLDER.fullmatch(lines[number])):
            first, *others = references
            if found["box"] and first.relation != "closes":
                continue
            fits = (first.relation == "closes") != bool(found["label"])
            own = f"{found['keyword']} {first.id}" if fits else reference_line(first)
            item = found["item"].replace("[ ]", "[x]")
            lines[number] = "".join(f"{item}{each}\n" for each in (own, *map(reference_line, others)))
            return number
    return None


def _insert(lines: list[str], place: range, prose: set[int], prompts: set[int], text: str) -> None:
    """Put the text at the top of a section, in place of the prompts that come before its checkboxes."""
    end = next((number for number in place if number in prose and _BOX.fullmatch(lines[number])), place.stop)
    kept = "".join(lines[number] for number in range(place.start, end) if number not in prompts)
    kept = re.sub(r"\n{3,}", "\n\n", kept).strip("\n")
    lines[place.start : end] = [f"\n{markdown.appended(text, kept).rstrip()}\n\n"]
