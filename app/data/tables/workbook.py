"""Reads Excel and OpenDocument workbooks.

calamine holds a sheet as one dense block, so a tiny file with a cell in a far corner makes it
ask for gigabytes, and abort the process when it cannot have them. No exception
handler survives that, so it runs in a process of its own: see `workbook_process.py`.
"""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import Any

from app.data.tables.cells import StoredNumber
from app.data.tables.limits import MAX_CELLS, TableLimits, past_limit
from app.data.tables.sheet import Row, Sheet, collect
from app.data.tables.wording import quote
from app.refusal import Refusal

_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_READER = Path(__file__).with_name("workbook_process.py")
_WAIT_SECONDS = 30
_UNREADABLE = "it is not a workbook, or is damaged or protected by a password"


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(content: bytes, limits: TableLimits) -> Sheet:
    if content.startswith(_ZIP) and _unpacked_size(content) > limits.unpacked_bytes:
        raise past_limit("unpacked, the workbook", limits.unpacked_bytes, "bytes")
    found = _read_apart(content, limits)
    if found is None:
        raise Refusal("file", _UNREADABLE)
    rows = (
        Row(line, [_as_text(value) for value in values])
        for line, values in enumerate(found["rows"], start=found["first_line"])
    )
    notes = [f"The table was read from the sheet {quote(found['name'])}."]
    return Sheet(collect(rows, limits.rows), notes=notes if found["sheets"] > 1 else [])


def _unpacked_size(content: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError):
        raise Refusal("file", _UNREADABLE) from None


def _read_apart(content: bytes, limits: TableLimits) -> Any:  # noqa: ANN401 (JSON)
    command = [sys.executable, "-P", str(_READER), str(MAX_CELLS), str(limits.unpacked_bytes)]
    try:
        reader = subprocess.run(
            command, input=content, capture_output=True, timeout=_WAIT_SECONDS, check=True
        )
    except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as failure:
        raise Refusal(
            "file",
            "the workbook is too large to read, or has cells far away from its table; "
            "copy the table into a new workbook, or save it as CSV",
        ) from failure
    return json.loads(reader.stdout)


def _as_text(value: str | float) -> str:
    if isinstance(value, str):
        return value.strip()
    return StoredNumber(repr(value).removesuffix(".0"))
