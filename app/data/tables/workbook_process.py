"""A program that turns a workbook on standard input into one sheet of JSON on standard output.

It prints null for a file that it cannot read, and fails on one that is too large. It imports
nothing from the application, so that it starts quickly.
"""

import io
import json
import re
import sys
from contextlib import suppress

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MEMORY_BYTES = 300 * 2**20
CPU_SECONDS = 4
NUMBER_AS_TEXT = re.compile(r"\s*[+-]?[\d.,]+\s*")


def limit_this_process() -> None:
    if sys.platform == "win32":
        return
    import resource

    for kind, most in [
        (resource.RLIMIT_AS, MEMORY_BYTES),
        (resource.RLIMIT_CPU, CPU_SECONDS),
        (resource.RLIMIT_CORE, 0),
    ]:
        # The system may hold a lower limit already, or not offer this one.
        with suppress(ValueError, OSError):
            resource.setrlimit(kind, (most, most))


def count_numbers(sheet: CalamineSheet) -> int:
    return sum(
        isinstance(value, float | int) or NUMBER_AS_TEXT.fullmatch(str(value)) is not None
        for values in sheet.to_python(nrows=100)
        for value in values
    )


def read_table_sheet(content: bytes, most_cells: int) -> dict[str, object]:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = [
        workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
        for sheet in workbook.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]
    # The first sheet that is not merely a cover or notes.
    counts = [count_numbers(sheet) for sheet in sheets]
    sheet = next(s for s, count in zip(sheets, counts, strict=True) if 4 * count >= max(counts))
    if sheet.height * sheet.width > most_cells:
        raise MemoryError
    return {
        "name": sheet.name,
        "sheets": len(sheets),
        "first_line": sheet.start[0] + 1 if sheet.start else 1,
        "rows": [
            [value if type(value) in (float, int) else str(value) for value in values]
            for values in sheet.to_python()
        ],
    }


def main(most_cells: int, most_bytes: int) -> None:
    limit_this_process()
    try:
        found = read_table_sheet(sys.stdin.buffer.read(), most_cells)
    except BaseException as error:  # A panic in calamine is not an Exception.
        if isinstance(error, MemoryError) or "limit exceeded" in str(error):
            raise
        found = None
    answer = json.dumps(found)
    # One long shared text can fill many cells, so the answer can far outgrow the file.
    if len(answer) > most_bytes:
        raise MemoryError
    sys.stdout.write(answer)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
