"""Files that are too large, damaged, or no table at all."""

import gzip
import io
import random
import zipfile

import pytest

from boundary_lab import budget
from boundary_lab.features.reading import read_table
from boundary_lab.refusal import Refusal
from tests.support.workbooks import workbook

SMALL = "x,y,class\n1.5,2,a\n2.5,30,b\n3.5,4,cat\n"
CELLS = [["x", "class"], [1.5, "a"], [2.5, "b"]]
ARFF = "@relation r\n@attribute x real\n@attribute class {a,b}\n@data\n"


def zipped(path):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(path, SMALL)
    return content.getvalue()


BAD_FILES = {
    "it is empty": b"",
    "no rows below its header": "x,y,class\n",
    "no rows with numbers": "Dear all,\nhere is the data, as promised.\n",
    "a picture": b"\x89PNG\r\n\x1a\n\x00\x00\x01\x02",
    "a PDF document": "%PDF-1.7\n1 0 obj\n",
    "a web page": "<!DOCTYPE html>\n<table>\n",
    "a compressed archive": gzip.compress(SMALL.encode()),
    "a Word document": zipped("word/document.xml"),
    "a binary workbook": zipped("xl/workbook.bin"),
    "a ZIP archive": zipped("iris.csv"),
    "not a workbook, or a table": b"\x00\x00\x01\x02",
    "JSON, but record 1 is not a flat object": '[{"x": [1, 2], "class": "a"}]',
    "JSON, but record 1 .* other text before it": '```json\n[{"x": 1, "class": "a"}]\n```',
    "JSON, but record 2": '[{"x": 1, "class": "a"}, {"x": 2',
    "damaged": b"PK\x03\x04 and no more",
    "protected by a password": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600),
    "on line 3 is not closed": 'x,class\n1,a\n2,"b\n3,a\n',
    "on line 2 is not closed": 'x,class\n1,"a\n2,b\n3,"a\n4,b\n',
    "on line 2, the table has 3 columns, but this row has 5": "x,y,class\n1,5,2,5,a\n3,5,4,5,b\n",
    "line 5 is sparse": ARFF + "{0 1, 1 b}\n",
    "then @data and rows": "@relation r\n@data\n1,a\n",
    "100,000 characters": "1," * 500_000,
    "2,000 columns": "1," * 3_000,
    "50,000 rows, which is the limit; set sample": "1,a\n" * 60_000,
    "8,000,000 cells": ("," * 1_900 + "\n") * 4_300,
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(read, cause):
    with pytest.raises(Refusal, match=f"^file: .*{cause}"):
        read(BAD_FILES[cause])


@pytest.mark.parametrize(
    ("limit", "most", "message"),
    [
        ("rows", 3, "file: the table has more than 2 rows"),
        ("cells", 6, "file: the table has more than 5 cells"),
        ("features", 2, "feature: 2 features are too many; choose at most 1 of “x”, “y”"),
        ("classes", 3, "label: “class” has 3 different values, and the limit is 2"),
        ("name_length", 5, "label: the name “class” has more than 4 characters"),
        ("value", 30, "file: 30 in “y” on line 3 is past the limit of 29"),
    ],
)
def test_each_limit_is_exact(read, limit, most, message):
    assert len(read(SMALL, limits={limit: most}).points) == 3
    with pytest.raises(Refusal, match=message):
        read(SMALL, limits={limit: most - 1})


def test_an_empty_label_column_is_named(read):
    with pytest.raises(Refusal, match="label: “species” is empty"):
        read("x,y,species\n1.5,2.5,\n3.5,4.5,\n")


def test_a_chosen_label_is_held_to_the_class_limit(read):
    with pytest.raises(Refusal, match="label: “y” has more than 2 classes"):
        read(SMALL, limits={"classes": 2}, label="y")


def test_a_workbook_that_unpacks_too_far(read):
    with pytest.raises(Refusal, match="unpacked, the workbook has more than 100,000 bytes"):
        read(workbook(Data=[*CELLS, " " * 200_000]), limits={"unpacked_bytes": 100_000})


@pytest.mark.parametrize(("column", "line"), [("XFD", 1048576), ("CZ", 900_000), ("CZ", 30_000)])
def test_a_workbook_with_a_cell_in_a_far_corner(read, column, line):
    corner = f'<row r="{line}"><c r="{column}{line}"><v>1</v></c></row>'
    with pytest.raises(Refusal, match="cells far away"):
        read(workbook(Data=[*CELLS, corner]))


def test_import_stops_when_its_time_is_up(read):
    class Spent:
        def expect(self, seconds, advice):
            raise budget.TooCostly("file", advice)

    with budget.enforce(Spent()), pytest.raises(budget.TooCostly, match="fewer rows"):
        read(SMALL)


def mutate(content, generator):
    pieces = [
        b"",
        b'"',
        b"'",
        b",",
        b";",
        b"\t",
        b" ",
        b"\n",
        b"\r",
        b"\0",
        b"\xff",
        b"1e999",
        b"#",
    ]
    for _ in range(generator.randint(1, 5)):
        start = generator.randint(0, len(content))
        piece = generator.choice([*pieces, generator.randbytes(1), content[:start]])
        content = content[:start] + piece + content[start + generator.choice([0, 1, 1, 8]) :]
    return content


def test_mutated_files_give_a_sound_table_or_a_refusal(read):
    generator = random.Random(0)
    texts = [SMALL.replace(",", separator) for separator in [",", ";", "\t", "  "]]
    texts += [ARFF + "1,a\n2,'b'\n", "x\ty\nc\td\n\tclass\n1\ta\n2\tb\n", '\ufeffx,class\n1,"a"\n']
    texts += ['[{"x": 1.5, "c": "a"},\n{"x": 2, "c": "b"}]', "x,c\n1 mm,'a'\n2 mm,'b'\n"]
    texts += ["s,n,c\ndry,1,a\nwet,,b\ndry,4+,a\n?,2,b\n", "s,c\nu,a\nv,b\nu,a\nv,a\n"]
    samples = [text.encode() for text in texts] + [SMALL.encode("utf-16")]
    files = [mutate(sample, generator) for sample in samples * 200]
    files += [mutate(workbook(Data=CELLS), generator) for _ in range(20)]
    row = b'<row r="4"><c r="A4"><v>3</v></c><c r="B4" t="str"><v>a</v></c></row>'
    files += [workbook(Data=[*CELLS, mutate(row, generator).decode("latin-1")]) for _ in range(10)]
    accepted = 0
    for content in files:
        try:
            table = read(content)
        except Refusal:
            continue
        accepted += 1
        assert len(table.points) == len(table.labels) == len(table.rows) > 0
        assert {len(point) for point in table.points} == {len(table.features)}
        assert all(table.labels)
        read_table(table.points)
    assert 0 < accepted < len(files)
