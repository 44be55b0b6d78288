"""Turns one sheet of a workbook into lines of JSON.

calamine aborts the process when it cannot have the memory that a workbook asks for. So a server
runs this module as a program, with the workbook on standard input.

The first line describes the workbook, or is null if it cannot be read. Each other line is a row.
A workbook that is too large raises MemoryError.
"""

import gc
import io
import json
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from zipfile import ZipFile

from pydantic_core import to_json
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from boundary_lab.data.workbooks.survey import Survey, as_shown, survey_ods, survey_xls, survey_xlsx

# A sheet with this many numbers at its top is no cover, and holds more than notes.
NUMBERS_IN_A_TABLE = 20
NUMBER_AS_TEXT = re.compile(r"\s*[+-]?[\d.,]+\s*")
# calamine's own check, and a size that does not fit in the engine's 32 bits.
TOO_LARGE = re.compile("limit exceeded|capacity overflow")

# Anything else is a date or a time, and is written by `str`, as a person would write it.
PLAIN = (float, str, int, bool)


def limit_this_process(memory_bytes: int) -> None:
    if sys.platform == "win32":
        return
    import resource

    for kind, most in [(resource.RLIMIT_AS, memory_bytes), (resource.RLIMIT_CORE, 0)]:
        # The system may hold a lower limit already, or not offer this one.
        with suppress(ValueError, OSError):
            resource.setrlimit(kind, (most, most))


def surveyor(content: bytes, most_cells: int) -> Callable[[str, int], Survey]:
    """From a sheet's name and position to its survey, which must come before calamine reads it."""
    if not content.startswith(b"PK"):
        by_name = survey_xls(content, most_cells)
        # xlrd's sheets refer to themselves, and calamine needs their memory.
        gc.collect()
        return lambda name, _: by_name[name]
    if "content.xml" in (archive := ZipFile(io.BytesIO(content))).namelist():
        in_order = survey_ods(archive, most_cells)
        return lambda _, position: in_order[position]
    return lambda name, _: survey_xlsx(archive, name, most_cells)


def first_table(
    load: Callable[[str], tuple[Survey, CalamineSheet]], names: list[str]
) -> tuple[Survey, CalamineSheet]:
    """The first sheet that is not merely a cover or notes. Only one is in memory at a time."""
    counts = {}
    for name in names:
        survey, sheet = load(name)
        counts[name] = sum(
            isinstance(value, float | int) or NUMBER_AS_TEXT.fullmatch(str(value)) is not None
            for values in sheet.to_python(nrows=100)
            for value in values
        )
        if counts[name] >= NUMBERS_IN_A_TABLE:
            return survey, sheet
        del survey, sheet
    return load(next(name for name in names if 4 * counts[name] >= max(counts.values())))


def read(content: bytes, name: str | None, most_cells: int) -> Iterator[object]:
    survey_of = surveyor(content, most_cells)
    with CalamineWorkbook.from_filelike(io.BytesIO(content)) as workbook:

        def load(name: str) -> tuple[Survey, CalamineSheet]:
            survey = survey_of(name, workbook.sheet_names.index(name))
            return survey, workbook.get_sheet_by_name(name, load_merged_cells=False)

        names = [
            sheet.name
            for sheet in workbook.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
        survey, sheet = first_table(load, [name] if name in names else names)
    yield {"sheets": names, "sheet": sheet.name, "uncalculated": survey.uncalculated}

    # The sheet's block may start after the first column.
    _, first_column = sheet.start or (0, 0)
    formatted = defaultdict(list)
    for (column, format), lines in survey.formats.items():
        if 0 <= column - first_column < sheet.width:
            cell = (column - first_column, format)
            for line in lines:
                formatted[line].append(cell)
    for line, values in enumerate(sheet.iter_rows() if sheet.end else [], start=1):
        cells: list[object] = [value if type(value) in PLAIN else str(value) for value in values]
        for at, format in formatted.get(line, []):
            cells[at] = as_shown(cells[at], format)
        if cells.count("") < len(cells):
            yield [line, cells, line in survey.hidden]


def json_lines(
    content: bytes, name: str | None, most_cells: int, most_bytes: int
) -> Iterator[bytes]:
    lines = read(content, name, most_cells)
    try:
        found = next(lines)
    except BaseException as error:  # A panic in calamine is not an Exception.
        if isinstance(error, MemoryError) or TOO_LARGE.search(str(error)):
            raise MemoryError from error
        found = None
    yield to_json(found) + b"\n"
    for row in lines:
        line = to_json(row, inf_nan_mode="null") + b"\n"
        # One long shared text can fill many cells, so the answer can far outgrow the file.
        if (most_bytes := most_bytes - len(line)) < 0:
            raise MemoryError
        yield line


if __name__ == "__main__":
    memory_bytes, *settings = json.loads(sys.argv[1])
    limit_this_process(memory_bytes)
    sys.stdout.buffer.writelines(json_lines(sys.stdin.buffer.read(), *settings))
