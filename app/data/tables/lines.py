"""Cuts text into lines, as an editor numbers them."""

import re
from collections.abc import Iterator

from app.data.tables.limits import MAX_ROW_CHARACTERS, past_limit

# str.splitlines would also break at form feeds and Unicode separators, and is not lazy.
_LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line, with its line end, and its number from 1."""
    for number, match in enumerate(_LINE.finditer(text), start=1):
        if match.end() - match.start() > MAX_ROW_CHARACTERS:
            raise past_limit(f"line {number}", MAX_ROW_CHARACTERS, "characters")
        yield number, match[0]
