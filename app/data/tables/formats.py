"""Tells a file's format from its content, and hands it to that format's reader."""

import re

from app.data.tables.arff import is_arff, read_arff
from app.data.tables.cells import DecimalMark
from app.data.tables.delimited import read_delimited
from app.data.tables.limits import TableLimits
from app.data.tables.separators import find_separator
from app.data.tables.sheet import Sheet
from app.data.tables.workbook import is_workbook, read_workbook
from app.refusal import Refusal

# With more to choose from, short Windows-1252 files are taken for other code pages.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "cp1252"]
_OTHER_FORMAT = re.compile(
    r"""\s*+(?:%PDF|\{\\rtf|<\?xml|<!doctype|<html|<table|\{\s*"|\[\s*[\[{])""", re.IGNORECASE
)
_BINARY = re.compile(r"[\x01-\x08]")


def read_sheet(
    content: bytes, limits: TableLimits, labelled: bool, decimal: DecimalMark | None
) -> Sheet:
    if is_workbook(content):
        return read_workbook(content, limits)
    text = _decode(content)
    if is_arff(text):
        return read_arff(text, limits)
    return read_delimited(text, find_separator(text, labelled, decimal), limits)


def _decode(content: bytes) -> str:
    from charset_normalizer import from_bytes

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
    if match is None or _BINARY.search(str(match)) or _OTHER_FORMAT.match(str(match)):
        raise Refusal(
            "file",
            "this is not a workbook, or a table of text in UTF-8, UTF-16 or Windows-1252; "
            "save it as CSV UTF-8",
        )
    # Fixed-width exports pad with NUL, and joined files keep each part's byte-order mark.
    return str(match).replace("\0", "").replace("\ufeff", "")
