"""Compares what people read with a file. `UPDATE_TEXTS=1 pytest` rewrites the files."""

import os
import re
from pathlib import Path

TEXTS = Path(__file__).parents[1] / "render" / "texts"


def without_ids(text):
    """Ids and commits depend on how many objects the stand-in has made."""
    text = re.sub(r"https://[^)|>]*", "LINK", re.sub(r"<!--.*-->\n?", "", text))
    return re.sub(r"`[0-9a-f]{7}`|Work on \w+", "`COMMIT`", text).strip()


def compare(text, language, name):
    file = TEXTS / language / f"{name}.md"
    if os.environ.get("UPDATE_TEXTS"):
        file.write_text(text, "utf-8")
    assert text == file.read_text("utf-8")
