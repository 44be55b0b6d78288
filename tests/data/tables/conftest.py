import io
import zipfile
from dataclasses import replace
from xml.sax.saxutils import escape

import pytest

from app.data.tables import TableLimits, import_table

LIMITS = TableLimits(
    rows=20_000, features=64, classes=20, name_length=100, value=1e15, unpacked_bytes=64 * 2**20
)
SCHEMAS = "http://schemas.openxmlformats.org"
MAIN = f'xmlns="{SCHEMAS}/spreadsheetml/2006/main"'
RELATIONS = f"{SCHEMAS}/officeDocument/2006/relationships"


@pytest.fixture
def read():
    """Imports text or bytes under the default limits, or with some of them changed."""

    def read(content, limits=None, **options):
        content = content.encode() if isinstance(content, str) else content
        return import_table(content, replace(LIMITS, **limits or {}), **options)

    return read


def cell_xml(place, value):
    if isinstance(value, str):
        return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
    return f'<c r="{place}"><v>{value}</v></c>'


def sheet_xml(rows):
    """`rows` is a list of rows of values, or of ready-made XML."""
    parts = []
    for line, row in enumerate(rows, start=1):
        if not isinstance(row, str):
            cells = [cell_xml(f"{chr(65 + i)}{line}", v) for i, v in enumerate(row) if v != ""]
            row = f'<row r="{line}">{"".join(cells)}</row>'
        parts.append(row)
    return f"<worksheet {MAIN}><sheetData>{''.join(parts)}</sheetData></worksheet>"


def relationships(kind, targets):
    links = "".join(
        f'<Relationship Id="{name}" Type="{RELATIONS}/{kind}" Target="{target}"/>'
        for name, target in targets.items()
    )
    return f'<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{links}</Relationships>'


@pytest.fixture
def workbook():
    """Builds the smallest .xlsx that holds the given sheets."""

    def workbook(**sheets):
        listed = "".join(
            f'<sheet name="{name}" sheetId="{number}" r:id="{name}"/>'
            for number, name in enumerate(sheets, start=1)
        )
        paths = {name: f"worksheets/{name}.xml" for name in sheets}
        book = f'<workbook {MAIN} xmlns:r="{RELATIONS}"><sheets>{listed}</sheets></workbook>'
        members = {
            "_rels/.rels": relationships("officeDocument", {"book": "xl/workbook.xml"}),
            "xl/workbook.xml": book,
            "xl/_rels/workbook.xml.rels": relationships("worksheet", paths),
            **{f"xl/{paths[name]}": sheet_xml(rows) for name, rows in sheets.items()},
        }
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:
            for path, xml in members.items():
                archive.writestr(zipfile.ZipInfo(path), xml, zipfile.ZIP_DEFLATED)
        return content.getvalue()

    return workbook
