"""Tells a file's format from its content, and reads it into rows of cells."""

import codecs
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, zip_longest

from boundary_lab.data.tables.arff import read_arff
from boundary_lab.data.tables.delimited import read_delimited
from boundary_lab.data.tables.encodings import ENCODINGS, UNICODE, guess_encoding
from boundary_lab.data.tables.json_records import read_json
from boundary_lab.data.tables.records import (
    MAX_ROW_CHARACTERS,
    ImportedTable,
    Layout,
    Options,
    Row,
    Sheet,
    TableLimits,
    past_limit,
)
from boundary_lab.data.tables.rows import bounded, other_format
from boundary_lab.data.tables.spreadsheets import OLD_EXCEL, ZIP, WorkbookReader, read_workbook
from boundary_lab.refusal import Refusal

_BINARY = re.compile(r"[\x01-\x08]")
_SAMPLE_BYTES = 50_000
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

_ARFF_START = re.compile(r"(?:\s++|%[^\r\n]*+)*+@(?:relation|attribute)\s", re.IGNORECASE)

_JSON_START = re.compile(r'(?:\s++|(?://|```).*+)*+(?:\{\s*"|\[\s*[\[{])')


def read_sheet(
    content: bytes,
    limits: TableLimits,
    options: Options,
    layout: Layout,
    table: ImportedTable,
    reader: WorkbookReader,
) -> Sheet:
    """The rows that are not empty."""
    if content.startswith((ZIP, OLD_EXCEL)):
        sheet = read_workbook(content, limits, options.sheet, layout, table.notes, reader)
    else:
        sheet = _read_text(content, options, layout, table)
    layout.separator = sheet.separator
    sheet = replace(sheet, rows=bounded(sheet.rows))
    return _transposed(sheet) if options.transpose and sheet.headings is None else sheet


def _transposed(sheet: Sheet) -> Sheet:
    # Unlike a stream, these rows are all in memory at once.
    most = 100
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
    return replace(sheet, rows=bounded(turned))


def _read_text(content: bytes, options: Options, layout: Layout, table: ImportedTable) -> Sheet:
    for name, signature in _OTHER_FORMATS.items():
        if re.match(signature, content[:1000], re.DOTALL):
            raise other_format(name)
    table.encoding = encoding = options.encoding or guess_encoding(content)
    start = _cleaned(content[:_SAMPLE_BYTES].decode(encoding, "replace"))
    if _BINARY.search(start) and not options.encoding:
        raise Refusal("file", "this is not a workbook, or a table of text; save it as CSV UTF-8")
    if options.encoding or encoding not in UNICODE:
        layout.encodings = ENCODINGS
        table.notes.append(f"The text was read as {ENCODINGS[encoding]}.")
    try:
        codecs.getincrementaldecoder(encoding)().decode(content, final=True)
    except UnicodeError as error:
        layout.encodings = ENCODINGS
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        cause = f"line {line} is not text in {ENCODINGS[encoding]}"
        raise Refusal("encoding", f"{cause}; choose another encoding") from None
    lines = _lines(content, encoding)
    if _JSON_START.match(start):
        return read_json(content if encoding == "utf-8" else content.decode(encoding).encode())
    return read_arff(lines) if _ARFF_START.match(start) else read_delimited(start, lines, options)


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
