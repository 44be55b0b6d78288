"""Turns one sheet of a workbook into lines of JSON.

calamine holds a sheet as one dense block, so a tiny file with a cell in a far corner makes it
ask for gigabytes, and abort the process when it cannot have them. So a server runs this file
as a program, with the workbook on standard input.

The first line describes the workbook, or is null if it cannot be read. Each other line is a row.
A workbook that is too large raises MemoryError. Nothing is imported from the application, so that
the program starts quickly.
"""

import io
import json
import re
import sys
from array import array
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from xml.etree import ElementTree
from zipfile import ZipFile

from pydantic_core import to_json
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MEMORY_BYTES = 176 * 2**20
# A sheet with this many numbers at its top is no cover, and holds more than notes.
NUMBERS_IN_A_TABLE = 20
NUMBER_AS_TEXT = re.compile(r"\s*[+-]?[\d.,]+\s*")
# calamine's own check, and a size that does not fit in the engine's 32 bits.
TOO_LARGE = re.compile("limit exceeded|capacity overflow")

# Anything else is a date or a time, and is written by `str`, as a person would write it.
PLAIN = (float, str, int, bool)

XLSX_ROW = re.compile(rb"<(?:\w+:)?row\b([^>]*)>")
XLSX_FORMULA = re.compile(
    rb'<(?:\w+:)?c\s[^>]*?\br="([A-Z]+)(\d+)"[^>]*>\s*'
    rb"<(?:\w+:)?f\b[^>]*?(?:/>|>[^<]*<[^>]+>)\s*(?:<(?:\w+:)?v>([^<]*))?"
)
ODS_SHEET_OR_ROW = re.compile(rb"<table:table(-row)?(\s[^>]*)?>")


def limit_this_process() -> None:
    if sys.platform == "win32":
        return
    import resource

    for kind, most in [(resource.RLIMIT_AS, MEMORY_BYTES), (resource.RLIMIT_CORE, 0)]:
        # The system may hold a lower limit already, or not offer this one.
        with suppress(ValueError, OSError):
            resource.setrlimit(kind, (most, most))


def first_table(workbook: CalamineWorkbook, names: list[str]) -> CalamineSheet:
    """The first sheet that is not merely a cover or notes. Only one is in memory at a time."""
    counts = {}
    for name in names:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
        counts[name] = sum(
            isinstance(value, float | int) or NUMBER_AS_TEXT.fullmatch(str(value)) is not None
            for values in sheet.to_python(nrows=100)
            for value in values
        )
        if counts[name] >= NUMBERS_IN_A_TABLE:
            return sheet
        del sheet
    name = next(name for name in names if 4 * counts[name] >= max(counts.values()))
    return workbook.get_sheet_by_name(name, load_merged_cells=False)


def pieces(archive: ZipFile, path: str) -> Iterator[bytes]:
    """A sheet's XML, cut between rows. Patterns search it far faster than a parser would."""
    rest = b""
    with archive.open(path) as xml:
        while more := xml.read(2**20):
            whole, end, rest = (rest + more).rpartition(b"row>")
            yield whole + end
    yield rest


def attribute(tag: bytes, name: bytes) -> bytes:
    match = re.search(rb"\s%b=[\"']([^\"']*)" % name, tag)
    return match[1] if match else b""


def inspect_xlsx(archive: ZipFile, name: str) -> tuple[set[int], dict[bytes, "array[int]"]]:
    """The hidden rows, and by column the rows whose formulas were never calculated."""
    paths = {path.lower().replace("\\", "/"): path for path in archive.namelist()}
    book = ElementTree.fromstring(archive.read(paths["xl/workbook.xml"]))
    links = ElementTree.fromstring(archive.read(paths["xl/_rels/workbook.xml.rels"]))
    sheet = next(one for one in book.iterfind(".//{*}sheet") if one.get("name") == name)
    link = next(value for key, value in sheet.items() if key.endswith("}id"))
    target = next(one.attrib["Target"] for one in links if one.get("Id") == link).lower()
    # A program that cannot calculate stores 0 or nothing, and asks the next one to do it.
    settings = book.find("{*}calcPr")
    is_calculated = settings is not None and settings.get("fullCalcOnLoad") not in ("1", "true")

    hidden, line, calculated = set(), 0, set()
    formulas: dict[bytes, array[int]] = defaultdict(lambda: array("I"))
    for xml in pieces(archive, paths["xl/" + target.lstrip("/").removeprefix("xl/")]):
        for tag in XLSX_ROW.findall(xml):
            line = int(attribute(tag, b"r") or line + 1)
            if attribute(tag, b"hidden") in (b"1", b"true"):
                hidden.add(line)
        if not is_calculated and (b"<f" in xml or b":f" in xml):
            for column, row, value in XLSX_FORMULA.findall(xml):
                formulas[column].append(int(row))
                if value not in (b"", b"0"):
                    calculated.add(column)
    return hidden, {column: rows for column, rows in formulas.items() if column not in calculated}


def hidden_in_ods(archive: ZipFile, position: int, last_line: int) -> set[int]:
    hidden: set[int] = set()
    sheet, line = -1, 1
    for xml in pieces(archive, "content.xml"):
        for is_row, tag in ODS_SHEET_OR_ROW.findall(xml):
            if not is_row:
                sheet, line = sheet + 1, 1
            elif sheet == position:
                first, line = line, line + int(attribute(tag, b"table:number-rows-repeated") or 1)
                if attribute(tag, b"table:visibility") in (b"collapse", b"filter"):
                    hidden.update(range(first, min(line, last_line + 1)))
    return hidden


def hidden_in_xls(content: bytes, name: str) -> set[int]:
    from xlrd import open_workbook

    book = open_workbook(
        file_contents=content, formatting_info=True, on_demand=True, logfile=io.StringIO()
    )
    return {row + 1 for row, info in book.sheet_by_name(name).rowinfo_map.items() if info.hidden}


def read(content: bytes, name: str | None, most_cells: int) -> Iterator[object]:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    names = [
        sheet.name
        for sheet in workbook.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]
    sheet = first_table(workbook, [name] if name in names else names)
    position = workbook.sheet_names.index(sheet.name)
    workbook.close()
    last_line, last_column = (at + 1 for at in sheet.end or (-1, -1))
    if sheet.height * sheet.width > most_cells:
        raise MemoryError

    hidden: set[int] = set()
    formulas: dict[bytes, array[int]] = {}
    if not content.startswith(b"PK"):
        hidden = hidden_in_xls(content, sheet.name)
    elif "content.xml" in (archive := ZipFile(io.BytesIO(content))).namelist():
        hidden = hidden_in_ods(archive, position, last_line)
    elif "xl/workbook.bin" not in archive.namelist():
        hidden, formulas = inspect_xlsx(archive, sheet.name)
    example = next((f"{column.decode()}{rows[0]}" for column, rows in formulas.items()), None)
    yield {"sheets": names, "sheet": sheet.name, "uncalculated": example}

    # Columns are lettered in base 26, and the sheet's block may start after the first.
    blanks = defaultdict(list)
    for column, rows in formulas.items():
        number = sum((letter - 64) * 26**power for power, letter in enumerate(column[::-1]))
        if 0 <= (at := number - 1 - (last_column - sheet.width)) < sheet.width:
            for row in rows:
                blanks[row].append(at)
    for line, values in enumerate(sheet.iter_rows() if sheet.end else [], start=1):
        for at in blanks.get(line, []):
            values[at] = ""
        if values.count("") < len(values):
            cells = [value if type(value) in PLAIN else str(value) for value in values]
            yield [line, cells, line in hidden]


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
    limit_this_process()
    sys.stdout.buffer.writelines(json_lines(sys.stdin.buffer.read(), *json.loads(sys.argv[1])))
