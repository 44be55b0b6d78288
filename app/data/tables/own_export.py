"""Recognises the page's own CSV export, in which nothing has to be guessed."""

from codecs import BOM_UTF8
from dataclasses import replace

from app.data.tables.cells import Verbatim, is_number, read_name
from app.data.tables.sheet import SAMPLE_ROWS, Heading, Sheet


def with_export_header(sheet: Sheet, content: bytes) -> Sheet | None:
    """`sheet` with its headings, or None unless each row is bare numbers and a quoted `class`.

    All the numbers are features, even if they count up or are called id or year.
    """
    header, *rows = sheet.rows
    *features, label = header.cells
    is_export = (
        content.startswith(BOM_UTF8)
        and label == "class"
        and all(features)
        and all(
            len(cells) == len(header.cells)
            and isinstance(cells[-1], Verbatim)
            and all(map(is_number, cells[:-1]))
            for _, cells in rows[:SAMPLE_ROWS]
        )
    )
    if not is_export:
        return None
    headings = [Heading(read_name(name), role="feature") for name in features]
    return replace(sheet, rows=rows, headings=[*headings, Heading(label, role="label")])
