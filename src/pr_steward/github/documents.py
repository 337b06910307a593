"""GraphQL documents, put together from the files in `queries/`: one operation or fragment each."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).with_name("queries")

_SPREAD = re.compile(r"\.\.\.(\w+)")
_EACH = re.compile(r"^.*# each$", re.MULTILINE)


@cache
def document(operation: str) -> str:
    texts: dict[str, str] = {}
    wanted = [operation]
    while wanted:
        name = wanted.pop()
        if name not in texts:
            texts[name] = (FOLDER / f"{name}.graphql").read_text(encoding="utf-8")
            wanted += _SPREAD.findall(texts[name])
    return "\n".join(texts.values())


def for_each(text: str, numbers: Iterable[int]) -> str:
    return _EACH.sub(lambda line: "\n".join(line[0].replace("0", str(number)) for number in numbers), text)
