"""What calamine does not tell: a sheet's size before it is read, and how it shows its cells.

calamine holds a sheet as one dense block, so a tiny file with a cell in a far corner makes it ask
for gigabytes. Each function here raises MemoryError if that block has more than `most_cells`.
"""

import io
import re
from array import array
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from xml.etree import ElementTree
from zipfile import ZipFile

# A number format for identifiers, such as 00000, 000-00 or P000, without its quotes.
ID_FORMAT = re.compile(r"(?:[A-Za-z]+-?)?0[0-]*0")
UNCALCULATED = ""

XLSX_ROW = re.compile(rb"<(?:\w+:)?row\b([^>]*)>")
# The column and line of a cell that holds something, and the rest of its tag.
XLSX_CELL = rb' r="([A-Z]+)(\d+)"[^>]*+(?<!/)>\s*+(?=<[^/])'
XLSX_FORMULA = re.compile(
    XLSX_CELL + rb"<(?:\w+:)?f\b[^>]*?(?:/>|>[^<]*<[^>]+>)\s*(?:<(?:\w+:)?v>([^<]*))?"
)
ODS_TAG = re.compile(
    rb"<table:(table|table-row|(?:covered-)?table-cell)(?![\w-])([^>]*)>"
    rb"(?:\s*<text:p>((?:[A-Za-z]+-?)?\d[\d-]*\d)<)?"
)


@dataclass
class Survey:
    """Lines count from 1, and columns from 0."""

    hidden: set[int] = field(default_factory=set)
    # For a column and an `ID_FORMAT` or `UNCALCULATED`, the lines whose cells have it.
    formats: dict[tuple[int, str], "array[int]"] = field(
        default_factory=lambda: defaultdict(partial(array, "I"))
    )
    # The first cell whose formula was never calculated, such as C3.
    uncalculated: str | None = None


class Block:
    """Counts the cells of the smallest rectangle around each sheet's values."""

    def __init__(self, most_cells: int) -> None:
        self.cells_left = most_cells
        self.lines: list[int] = []
        self.columns: list[int] = []

    def include(self, lines: list[int], columns: list[int]) -> None:
        lines, columns = self.lines + lines, self.columns + columns
        self.lines, self.columns = [min(lines), max(lines)], [min(columns), max(columns)]
        if self.cells() > self.cells_left:
            raise MemoryError

    def cells(self) -> int:
        (top, bottom), (left, right) = self.lines or (1, 0), self.columns or (1, 0)
        return (bottom - top + 1) * (right - left + 1)

    def next_sheet(self) -> "Block":
        return Block(self.cells_left - self.cells())


def as_shown(value: object, format: str) -> object:
    """00007 for 7 in the format 00000. Other values than whole numbers stay as they are."""
    if format == UNCALCULATED:
        return ""
    if not (isinstance(value, float | int) and value >= 0 and value % 1 == 0):
        return value
    # The first 0 takes any digits that the format has no room for.
    before, *after = format.split("0")
    digits = str(int(value)).zfill(len(after))
    spare = len(digits) - len(after)
    return before + digits[:spare] + "".join(map(str.__add__, digits[spare:], after))


def id_format(code: str) -> str | None:
    """The `ID_FORMAT` in one of Excel's format codes, if there is one."""
    code = code.partition(";")[0]
    plain = re.sub(r'["\\]', "", code)
    return plain if ID_FORMAT.fullmatch(plain) else None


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


def column_number(letters: bytes) -> int:
    """Columns are lettered in base 26."""
    return sum((letter - 64) * 26**power for power, letter in enumerate(letters[::-1])) - 1


def survey_xlsx(archive: ZipFile, name: str, most_cells: int) -> Survey:
    paths = {path.lower().replace("\\", "/"): path for path in archive.namelist()}
    book = ElementTree.fromstring(archive.read(paths["xl/workbook.xml"]))
    links = ElementTree.fromstring(archive.read(paths["xl/_rels/workbook.xml.rels"]))
    sheet = next(one for one in book.iterfind(".//{*}sheet") if one.get("name") == name)
    link = next(value for key, value in sheet.items() if key.endswith("}id"))
    target = next(one.attrib["Target"] for one in links if one.get("Id") == link).lower()
    id_cells = xlsx_id_cells(archive.read(path)) if (path := paths.get("xl/styles.xml")) else {}
    # A program that cannot calculate stores 0 or nothing, and asks the next one to do it.
    settings = book.find("{*}calcPr")
    is_calculated = settings is not None and settings.get("fullCalcOnLoad") not in ("1", "true")

    survey, block, line, calculated = Survey(), Block(most_cells), 0, set()
    formulas: dict[bytes, array[int]] = defaultdict(partial(array, "I"))
    for xml in pieces(archive, paths["xl/" + target.lstrip("/").removeprefix("xl/")]):
        # The size that the sheet declares also counts cells that are only formatted.
        if places := re.findall(XLSX_CELL, xml):
            columns, lines = {column for column, _ in places}, {row for _, row in places}
            block.include([*map(int, lines)], [*map(column_number, columns)])
        for tag in XLSX_ROW.findall(xml):
            line = int(attribute(tag, b"r") or line + 1)
            if attribute(tag, b"hidden") in (b"1", b"true"):
                survey.hidden.add(line)
        for format, pattern in id_cells.items():
            for column, row in re.findall(pattern, xml):
                survey.formats[column_number(column), format].append(int(row))
        if not is_calculated and (b"<f" in xml or b":f" in xml):
            for column, row, value in XLSX_FORMULA.findall(xml):
                formulas[column].append(int(row))
                if value not in (b"", b"0"):
                    calculated.add(column)
    for column, rows in formulas.items():
        if column not in calculated:
            survey.formats[column_number(column), UNCALCULATED] = rows
            survey.uncalculated = survey.uncalculated or f"{column.decode()}{rows[0]}"
    return survey


def xlsx_id_cells(xml: bytes) -> dict[str, bytes]:
    """For each `ID_FORMAT` among the styles, a pattern that finds its cells."""
    root, styles = ElementTree.fromstring(xml), defaultdict(list)
    codes = {one.get("numFmtId"): one for one in root.iterfind("{*}numFmts/{*}numFmt")}
    for number, style in enumerate(root.iterfind("{*}cellXfs/{*}xf")):
        code = codes.get(style.get("numFmtId"))
        if code is not None and (format := id_format(code.get("formatCode", ""))):
            styles[format].append(b"%d" % number)
    return {
        format: rb'<(?=[^>]* s="(?:%b)")[^>]*?' % b"|".join(numbers) + XLSX_CELL
        for format, numbers in styles.items()
    }


def survey_ods(archive: ZipFile, most_cells: int) -> list[Survey]:
    """Of every sheet, since calamine reads them all at once."""
    surveys, block, column, first, after = [], Block(most_cells), 0, 1, 1
    padded, is_hidden = set(), False
    for xml in pieces(archive, "content.xml"):
        for kind, tag, text in ODS_TAG.findall(xml):
            if kind == b"table":
                surveys.append(Survey())
                block, after = block.next_sheet(), 1
            elif kind == b"table-row":
                column, first, after = 0, after, after + repeats(tag, b"rows")
                is_hidden = attribute(tag, b"table:visibility") in (b"collapse", b"filter")
            else:
                at, column = column, column + repeats(tag, b"columns")
                if b"value-type" not in tag:
                    continue
                block.include([first, after - 1], [at, column - 1])
                if is_hidden:
                    surveys[-1].hidden.update(range(first, after))
                # The file has each cell's text as it is shown, from which its format follows.
                if text and b'"float"' in tag and (text[:1] == b"0" or not text.isdigit()):
                    format = re.sub(r"\d", "0", text.decode())
                    for one in range(at, column):
                        surveys[-1].formats[one, format].extend(range(first, after))
                        if re.match(rb"\D*0", text):
                            padded.add((len(surveys) - 1, one))
    # With no leading 0 in its column, R150 is a sum of money.
    for sheet, survey in enumerate(surveys):
        survey.formats = {key: v for key, v in survey.formats.items() if (sheet, key[0]) in padded}
    return surveys


def repeats(tag: bytes, things: bytes) -> int:
    if b"-repeated" not in tag:
        return 1
    return int(attribute(tag, b"table:number-%b-repeated" % things) or 1)


def survey_xls(content: bytes, most_cells: int) -> dict[str, Survey]:
    """Likewise, but by name, since xlrd does not count a sheet that is only a chart."""
    from xlrd import XL_CELL_BLANK, XL_CELL_EMPTY, open_workbook

    book = open_workbook(
        file_contents=content,
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
        logfile=io.StringIO(),
    )
    codes = {key: id_format(one.format_str or "") for key, one in book.format_map.items()}
    formats = [codes.get(style.format_key) for style in book.xf_list]
    surveys, block, has_ids = {}, Block(most_cells), any(formats)
    for sheet in book:
        survey = Survey({row + 1 for row, info in sheet.rowinfo_map.items() if info.hidden})
        for row in range(sheet.nrows):
            kinds = enumerate(sheet.row_types(row))
            columns = [at for at, kind in kinds if kind not in (XL_CELL_EMPTY, XL_CELL_BLANK)]
            if columns:
                block.include([row], columns)
            for column in columns if has_ids else []:
                if format := formats[sheet.cell_xf_index(row, column)]:
                    survey.formats[column, format].append(row + 1)
        surveys[sheet.name] = survey
        block = block.next_sheet()
        book.unload_sheet(sheet.name)
    return surveys
