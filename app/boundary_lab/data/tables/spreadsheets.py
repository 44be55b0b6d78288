"""Reads a workbook, from the lines that `workbooks/reader.py` makes of it."""

import io
import zipfile
from collections.abc import Callable

from pydantic_core import from_json

from boundary_lab.budget import checkpoint, expect
from boundary_lab.data.tables.records import (
    MAX_TEXT_BYTES,
    MAX_WORKBOOK_CELLS,
    SMALLER_FILE,
    Layout,
    Sheet,
    TableLimits,
    past_limit,
)
from boundary_lab.data.tables.rows import other_format, typed_row
from boundary_lab.refusal import Refusal
from boundary_lab.wording import quote, quote_all

ZIP = b"PK\x03\x04"
OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_OTHER_ZIPS = {"word/": "a Word document", "ppt/": "a slide show", "Index/": "a Numbers document"}
_WORKBOOK_SECONDS_PER_BYTE = 3e-8
_UNREADABLE = "it is not a workbook, or is damaged or protected by a password"
# From a workbook and a sheet's name to the lines that `workbooks/reader.py` writes. It
# raises MemoryError if the workbook is too large.
WorkbookReader = Callable[[bytes, str | None], bytes]


def read_here(content: bytes, name: str | None) -> bytes:
    """In this process, which a workbook can crash. A server uses a child process instead."""
    # Most visitors never need calamine, which takes a while to load.
    from boundary_lab.data.workbooks.reader import json_lines

    written = io.BytesIO()
    for line in json_lines(content, name, MAX_WORKBOOK_CELLS, MAX_TEXT_BYTES):
        checkpoint()
        written.write(line)
    return written.getvalue()


def read_workbook(
    content: bytes,
    limits: TableLimits,
    name: str | None,
    layout: Layout,
    notes: list[str],
    reader: WorkbookReader,
) -> Sheet:
    # The old format is not zipped, and packs a cell into a fraction of the bytes that XML needs.
    size = _unpacked_size(content, limits) if content.startswith(ZIP) else 4 * len(content)
    expect(size * _WORKBOOK_SECONDS_PER_BYTE, SMALLER_FILE)
    try:
        answer = io.BytesIO(reader(content, name))
    except MemoryError as failure:
        raise Refusal(
            "file",
            "the workbook is too large to read, or has cells far away from its table; "
            "copy the table into a new workbook, or save it as CSV",
        ) from failure
    found = from_json(answer.readline())
    if found is None:
        raise Refusal("file", _UNREADABLE)
    layout.sheets, layout.sheet = found["sheets"], found["sheet"]
    if name not in (None, layout.sheet):
        raise Refusal("sheet", f"there is no such sheet; choose from {quote_all(layout.sheets)}")
    if len(layout.sheets) > 1:
        notes.append(f"The table was read from the sheet {quote(found['sheet'])}.")
    if found["uncalculated"]:
        layout.warning = (
            f"Its formulas, such as the one in {found['uncalculated']}, were never calculated, so "
            "they count as missing: open the workbook in a spreadsheet, recalculate it and save it"
        )
        notes.append(f"{layout.warning}.")
    return Sheet(typed_row(*from_json(line)) for line in answer)


def _unpacked_size(content: bytes, limits: TableLimits) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            sizes = {member.filename: member.file_size for member in archive.infolist()}
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError):
        raise Refusal("file", _UNREADABLE) from None
    if not any(path.lower().startswith(("xl", "content.xml")) for path in sizes):
        kinds = (_OTHER_ZIPS[top] for top in _OTHER_ZIPS for path in sizes if path.startswith(top))
        raise other_format(next(kinds, "a ZIP archive"))
    if "xl/workbook.bin" in sizes:
        raise other_format("a binary workbook (.xlsb)")
    if sum(sizes.values()) > limits.unpacked_bytes:
        raise past_limit("unpacked, the workbook", limits.unpacked_bytes, "bytes")
    return sum(sizes.values())
