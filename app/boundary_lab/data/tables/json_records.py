"""Reads JSON."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic_core import from_json

from boundary_lab.budget import checkpoint
from boundary_lab.data.tables.records import (
    MAX_COLUMNS,
    MAX_ROW_CHARACTERS,
    SMALLER_FILE,
    Heading,
    Sheet,
    past_limit,
)
from boundary_lab.data.tables.rows import typed_row
from boundary_lab.refusal import Refusal

_RECORD = re.compile(rb'(?:\xef\xbb\xbf)?[\s\[,]*+(\{(?:"(?:\\.|[^"\\])*+"|[^"{}\[])*+\})')


def read_json(content: bytes) -> Sheet:
    """A list of flat records, or one to a line. Records are numbered in place of lines."""
    names: dict[str, None] = {}
    for record in _records(content):
        names |= dict.fromkeys(record)
        if len(names) > MAX_COLUMNS:
            raise past_limit("the file", MAX_COLUMNS, "columns")
    rows = (
        typed_row(number, [record.get(name) for name in names])
        for number, record in enumerate(_records(content), start=1)
    )
    return Sheet(rows, [Heading(name.strip()) for name in names])


def _records(content: bytes) -> Iterator[dict[str, Any]]:
    """One at a time, since all of them at once take many times the file's size."""
    end = checked = count = 0
    while match := _RECORD.match(content, end, end + MAX_ROW_CHARACTERS):
        if end >= checked:
            checkpoint(SMALLER_FILE)
            checked = end + 2**16
        try:
            record = from_json(match[1])
        except ValueError:
            break
        yield record
        end, count = match.end(), count + 1
    if content[end:].strip(b", \t\r\n") not in (b"", b"]"):
        cause = f"record {count + 1} is not a flat object, is malformed or has other text before it"
        raise Refusal("file", f"it is JSON, but {cause}")
