"""Published files, which are kept beside the repository and not in it."""

import json
from collections import Counter

import pytest

from boundary_lab.refusal import Refusal
from tests.support.shared import DATA

if not DATA.is_dir():
    pytest.skip("../shared/data is absent", allow_module_level=True)


def each_file(folder):
    cases = json.loads((DATA / folder / "expected.json").read_bytes())
    pairs = [pytest.param(DATA / folder / case["file"], case, id=case["file"]) for case in cases]
    return pytest.mark.parametrize(("path", "expected"), pairs)


def numeric_part(table):
    """The features that are numbers, in the rows that have all of them."""
    numeric = [
        one.feature for one in table.columns if one.feature is not None and not one.categories
    ]
    rows = [[point[at] for at in numeric] for point in table.points]
    pairs = [pair for pair in zip(rows, table.labels, strict=True) if None not in pair[0]]
    return [row for row, _ in pairs], Counter(label for _, label in pairs)


@each_file("tables")
def test_a_table_comes_in_whole(read, path, expected):
    table = read(path.read_bytes())
    constant = sum("the same in every row" in column.fate for column in table.columns)
    assert (table.label, table.label_choices, table.skipped) == (expected["label"], [], [])
    assert len(table.features) + constant == expected["features"]
    assert Counter(table.labels) == expected["classes"]


def test_stray_tabs_and_question_marks_make_no_categories(read):
    columns = read((DATA / "tables" / "kidney.csv").read_bytes()).columns
    assert Counter(len(column.categories or []) for column in columns[1:-1]) == {0: 14, 2: 10}


@each_file("files")
def test_a_real_file_needs_no_options(read, path, expected):
    points, classes = numeric_part(read(path.read_bytes()))
    assert (points[0], classes) == (expected["first_point"], expected["classes"])


@each_file("more-files")
def test_nor_does_an_awkward_one(read, path, expected):
    if name := expected["may_refuse_naming"]:
        with pytest.raises(Refusal, match=f"(?i){name}"):
            read(path.read_bytes())
        return
    points, classes = numeric_part(read(path.read_bytes()))
    assert (len(points), points[0]) == (expected["rows"], expected["first"])
    assert sorted(classes) == expected["classes"]
    assert classes == (expected["counts"] or classes)
