"""Tells a file's format from its content, and reads it into rows of cells."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice, takewhile, zip_longest
from typing import Any

from pydantic_core import from_json

from boundary_lab.budget import checkpoint, expect
from boundary_lab.data.tables.cells import quote, quote_all
from boundary_lab.data.tables.delimited import read_delimited
from boundary_lab.data.tables.records import (
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_ROW_CHARACTERS,
    MAX_TEXT_BYTES,
    SMALLER_FILE,
    Heading,
    Layout,
    Options,
    Row,
    Sheet,
    TableLimits,
    past_limit,
)
from boundary_lab.refusal import Refusal

# With more to choose from, short Windows-1252 files are taken for other code pages.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "cp1252"]
_BINARY = re.compile(r"[\x01-\x08]")
_SAMPLE_CHARACTERS = 50_000
# What people open by mistake, by how it starts.
_OTHER_FORMATS = {
    "a picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|II\*\0|MM\0\*|BM.{4}\0{4}"
    rb"|.{4}ftyp(?:hei|mif|avi)|(?:<\?xml.{0,400}?)?<svg",
    "a PDF document": rb"%PDF",
    "an RTF document": rb"\{\\rtf",
    "a web page": rb"(?i)\s*<(?:!doctype html|html|table)",
    "XML": rb"\s*<(?:\?xml|!DOCTYPE)",
    "a compressed archive": rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a",
    "a Parquet file": rb"PAR1\x15",
    "a NumPy array": rb"\x93NUMPY",
    "a MATLAB file": rb"MATLAB \d\.\d MAT",
    "an HDF5 file": rb"\x89HDF",
    "an SPSS file": rb"\$FL[23]@",
    "a Stata file": rb"<stata_dta>",
    "an SQLite database": rb"SQLite format 3\0",
    "in LIBSVM's sparse format": rb"(?:[+-]?[\d.]+(?: [1-9]\d*:[+-]?[\d.][\d.eE+-]*)++ ?\r?\n){2}"
    rb"|[+-]?[\d.]+(?: [1-9]\d*:[+-]?[\d.][\d.eE+-]*){2}",
}
_OTHER_ZIPS = {"word/": "a Word document", "ppt/": "a slide show", "Index/": "a Numbers document"}

_ARFF_START = re.compile(r"(?:\s++|%[^\r\n]*+)*+@(?:relation|attribute)\s", re.IGNORECASE)
_ARFF_TOKEN = re.compile(r"""'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+"|\{|[^,\s{]+""")

_JSON_START = re.compile(r'\s*+(?:\{\s*"|\[\s*[\[{])')
_JSON_RECORD = re.compile(rb'(?:\xef\xbb\xbf)?[\s\[,]*+(\{(?:"(?:\\.|[^"\\])*+"|[^"{}\[])*+\})')

_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_WORKBOOK_SECONDS_PER_BYTE = 3e-8
_UNREADABLE = "it is not a workbook, or is damaged or protected by a password"


# From a workbook and a sheet's name to the lines that `workbook.py` writes. It raises
# MemoryError if the workbook is too large.
WorkbookReader = Callable[[bytes, str | None], bytes]


def read_here(content: bytes, name: str | None) -> bytes:
    """In this process, which a workbook can crash. A server uses a child process instead."""
    # Most visitors never need calamine, which takes a while to load.
    from boundary_lab.data.tables.workbook import json_lines

    written = io.BytesIO()
    for line in json_lines(content, name, MAX_CELLS, MAX_TEXT_BYTES):
        checkpoint()
        written.write(line)
    return written.getvalue()


def read_sheet(
    content: bytes,
    limits: TableLimits,
    options: Options,
    layout: Layout,
    notes: list[str],
    reader: WorkbookReader,
) -> Sheet:
    """The rows that are not empty."""
    if content.startswith((_ZIP, _OLD_EXCEL)):
        sheet = _read_workbook(content, limits, options.sheet, layout, notes, reader)
    else:
        sheet = _read_text(content, options)
    sheet = replace(sheet, rows=_bounded(sheet.rows))
    return _transposed(sheet) if options.transpose and sheet.headings is None else sheet


def _bounded(rows: Iterator[Row]) -> Iterator[Row]:
    cells = checked = 0
    for row in rows:
        if cells >= checked:
            checkpoint(SMALLER_FILE)
            checked = cells + 8192
        # An empty line takes about as long to read as a few cells do.
        cells += max(4, len(row.cells))
        if len(row.cells) > MAX_COLUMNS:
            raise past_limit(f"line {row.line}", MAX_COLUMNS, "columns")
        if cells > MAX_CELLS:
            raise past_limit("the file", MAX_CELLS, "cells, empty ones included")
        if any(row.cells):
            yield row


def _transposed(sheet: Sheet) -> Sheet:
    # Unlike a stream, these rows are all in memory at once.
    most = MAX_COLUMNS // 10
    rows = list(islice(sheet.rows, most + 1))
    if len(rows) > most:
        raise past_limit("a table with its features in rows", most, "rows", "transpose")
    if not sheet.shows_gaps and len({len(row.cells) for row in rows}) > 1:
        raise Refusal("transpose", "its rows differ in length, so its columns are not clear")
    columns = zip_longest(*(row.cells for row in rows), fillvalue="")
    turned = (
        Row(at + 1, list(cells), [any(row.typed[at : at + 1]) for row in rows])
        for at, cells in enumerate(columns)
    )
    return replace(sheet, rows=_bounded(turned))


def _other_format(name: str) -> Refusal:
    return Refusal("file", f"it is {name}, which cannot be read; save the table as CSV instead")


def _read_text(content: bytes, options: Options) -> Sheet:
    from charset_normalizer import from_bytes

    for name, signature in _OTHER_FORMATS.items():
        if re.match(signature, content[:1000], re.DOTALL):
            raise _other_format(name)
    # Judged as prose, tables in valid UTF-8 can lose to Windows-1252. With a sample of one
    # character, all that counts is which encodings can decode the whole file.
    match = from_bytes(
        content,
        cp_isolation=_ENCODINGS,
        steps=1,
        chunk_size=1,
        threshold=100,
        preemptive_behaviour=False,
    ).best()
    if match is None or _BINARY.search(str(match)):
        raise Refusal(
            "file",
            "this is not a workbook, or a table of text in UTF-8, UTF-16 or Windows-1252; "
            "save it as CSV UTF-8",
        )
    start, lines = _cleaned(str(match)[:_SAMPLE_CHARACTERS]), _lines(content, match.encoding)
    if _JSON_START.match(start):
        return _read_json(content)
    return _read_arff(lines) if _ARFF_START.match(start) else read_delimited(start, lines, options)


def _cleaned(text: str) -> str:
    """Fixed-width exports pad with NUL, and joined files keep each part's byte-order mark."""
    return text.replace("\0", "").replace("\ufeff", "")


def _lines(content: bytes, encoding: str) -> Iterator[str]:
    """Each line with its line end. Decoded all at once, text can take four times its size."""
    with io.TextIOWrapper(io.BytesIO(content), encoding, newline="") as text:
        for number, line in enumerate(iter(lambda: text.readline(MAX_ROW_CHARACTERS + 1), ""), 1):
            if len(line) > MAX_ROW_CHARACTERS:
                raise past_limit(f"line {number}", MAX_ROW_CHARACTERS, "characters")
            yield _cleaned(line)


def _read_arff(lines: Iterator[str]) -> Sheet:
    rows = _bounded(Row(number, _arff_tokens(line)) for number, line in enumerate(lines, start=1))
    headings = []
    for line, tokens, *_ in takewhile(lambda row: row.cells[0].lower() != "@data", rows):
        if tokens[0].lower() == "@attribute":
            if len(tokens) < 3:
                raise Refusal("file", f"the @attribute on line {line} needs a name and a type")
            is_numeric = tokens[2].lower() in {"numeric", "real", "integer"}
            headings.append(Heading(_unquoted(tokens[1]), categorical=not is_numeric))
        if len(headings) > MAX_COLUMNS:
            raise past_limit("the file", MAX_COLUMNS, "columns")
    if not headings:
        raise Refusal("file", "an ARFF file needs @attribute lines, then @data and rows")
    return Sheet(map(_arff_row, rows), headings, shows_gaps=False)


def _arff_tokens(line: str) -> list[str]:
    tokens = list(takewhile(lambda token: token[0] != "%", _ARFF_TOKEN.findall(line)))
    # The rest of a declaration lists an attribute's values, which may be many.
    return tokens[:3] if tokens and tokens[0].lower() == "@attribute" else tokens


def _arff_row(row: Row) -> Row:
    if "{" in row.cells:
        raise Refusal("file", f"line {row.line} is sparse or weighted ARFF; save it as CSV instead")
    # ARFF has one mark for a missing value, so NA is a name like any other.
    cells = ["" if token == "?" else _unquoted(token) for token in row.cells]
    return Row(row.line, cells, [True] * len(cells))


def _unquoted(token: str) -> str:
    if len(token) > 1 and token[0] == token[-1] and token[0] in "'\"":
        return re.sub(r"\\(\W)", r"\1", token[1:-1]).strip()
    return token


def _read_json(content: bytes) -> Sheet:
    """A list of flat records, or one to a line. Records are numbered in place of lines."""
    names: dict[str, None] = {}
    for record in _json_records(content):
        names |= dict.fromkeys(record)
        if len(names) > MAX_COLUMNS:
            raise past_limit("the file", MAX_COLUMNS, "columns")
    rows = (
        _typed_row(number, [record.get(name) for name in names])
        for number, record in enumerate(_json_records(content), start=1)
    )
    return Sheet(rows, [Heading(name.strip()) for name in names])


def _json_records(content: bytes) -> Iterator[dict[str, Any]]:
    """One at a time, since all of them at once take many times the file's size."""
    end = checked = 0
    while match := _JSON_RECORD.match(content, end, end + MAX_ROW_CHARACTERS):
        if end >= checked:
            checkpoint(SMALLER_FILE)
            checked = end + 2**16
        try:
            record = from_json(match[1], allow_inf_nan=False)
        except ValueError:
            break
        yield record
        end = match.end()
    if content[end:].strip() not in (b"", b"]"):
        raise _other_format("JSON, but not a list of flat records in UTF-8")


def _typed_row(line: int, values: list[Any], hidden: bool = False) -> Row:
    typed = [type(value) in (float, int) for value in values]
    cells = [
        repr(value).removesuffix(".0") if is_number else "" if value is None else str(value).strip()
        for value, is_number in zip(values, typed, strict=True)
    ]
    return Row(line, cells, typed, hidden)


def _read_workbook(
    content: bytes,
    limits: TableLimits,
    name: str | None,
    layout: Layout,
    notes: list[str],
    reader: WorkbookReader,
) -> Sheet:
    # The old format is not zipped, and packs a cell into a fraction of the bytes that XML needs.
    size = _unpacked_size(content, limits) if content.startswith(_ZIP) else 4 * len(content)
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
    return Sheet(_typed_row(*from_json(line)) for line in answer)


def _unpacked_size(content: bytes, limits: TableLimits) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            sizes = {member.filename: member.file_size for member in archive.infolist()}
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError):
        raise Refusal("file", _UNREADABLE) from None
    if not any(path.lower().startswith(("xl", "content.xml")) for path in sizes):
        kinds = (_OTHER_ZIPS[top] for top in _OTHER_ZIPS for path in sizes if path.startswith(top))
        raise _other_format(next(kinds, "a ZIP archive"))
    if sum(sizes.values()) > limits.unpacked_bytes:
        raise past_limit("unpacked, the workbook", limits.unpacked_bytes, "bytes")
    return sum(sizes.values())
