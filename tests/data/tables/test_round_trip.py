"""The page's CSV export comes back with the same names and numbers."""

import csv
import io
import json
import random
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

from boundary_lab.features.reading import read_table

AWKWARD = ["<b>&%{x}", "it's", "=1+1", "'=1+1", "'a", "@x", "-", "-1", "'-1", "+a", "a,b", "a;5;b"]
AWKWARD += ['say "hi"', "two\nlines", "a 5 b", "NA", "None", "?", "1", "2", "01", "1.0", "1,234"]
AWKWARD += ["x₁", "猫", "°", "class", "id", "year", "species", "# a", "c", "a\tb", "a|1|b"]
AWKWARD += ["a;=1+1;b", "a;'=1", 'a;"=1', "a; =1", "a\n@b", "a\t\t+b", "a,=1,b", "1;-2", "''-1"]
WRITER = """
import { readFileSync } from "node:fs";
import { csv, quoted } from "./static/js/exporting/csv.js";
const [tables, separator] = JSON.parse(readFileSync(0, "utf8"));
const field = (cell) => (typeof cell === "string" ? quoted(cell) : cell);
const files = tables.map((rows) => csv(rows.map((row) => row.map(field)), separator).text());
console.log(JSON.stringify(await Promise.all(files)));
"""


def in_node(script, given):
    command = ["node", "--input-type=module", "--eval", script]
    root = Path(__file__).parents[3]
    return json.loads(subprocess.check_output(command, input=json.dumps(given).encode(), cwd=root))


def written(tables, separator=","):
    """The text of each table, from the function that writes all the page's CSV."""
    return in_node(WRITER, [tables, separator])


EXPORTER = """
import { readFileSync } from "node:fs";
import { pointsCsv } from "./static/js/exporting/csv.js";
const files = JSON.parse(readFileSync(0, "utf8")).map((scene) => pointsCsv(scene).text());
console.log(JSON.stringify(await Promise.all(files)));
"""


def test_categories_and_gaps(read):
    generator, scenes = random.Random(0), []
    names = [*AWKWARD, "Yes", "yes", "n/a", "5 mm", "2020-01-02"]
    for _ in range(300):
        features = generator.sample([n for n in AWKWARD if n != "class"], generator.randint(1, 3))
        categories = [generator.choice([None, generator.sample(names, 3)]) for _ in features]
        columns = [generator.sample([0, 1, 2, 2, None], 5) for _ in features]
        points = [list(row) for row in zip(*columns, strict=True)]
        classes = {"classes": [{"name": "a"}], "labels": [0] * 5, "held": [], "groups": []}
        scenes.append({"features": features, "categories": categories, "points": points} | classes)
    for scene, text in zip(scenes, in_node(EXPORTER, scenes), strict=True):
        table = read(text.encode("utf-8-sig"))
        assert table.features == scene["features"]
        assert [column.categories for column in table.columns[:-1]] == scene["categories"], text
        values = read_table(table.points, [vars(column) for column in table.columns]).values
        np.testing.assert_array_equal(values, np.array(scene["points"], dtype=float))


def assert_come_back(read, scenes):
    tables = [
        [[*features, "class"], *([*p, label] for p, label in zip(points, labels, strict=True))]
        for features, points, labels in scenes
    ]
    for scene, text in zip(scenes, written(tables), strict=True):
        table = read(text.encode("utf-8-sig"))
        assert (table.features, table.points, table.labels) == scene


@pytest.mark.parametrize(
    "points",
    [
        [[1, 2007], [2, 2008], [3, 2009], [4, 2010]],
        [[row, 1 - row % 2] for row in range(40)],
        [[1e-7, -0.1], [1.234, 123456789012345.6]],
        [[1], [2], [3]],
        [[5, 6]],
    ],
)
@pytest.mark.parametrize("features", [["x₁", "x₂"], ["id", "year"]])
def test_numbers(read, points, features):
    features = features[: len(points[0])]
    labels = [str(row % 2) for row in range(len(points))]
    assert_come_back(read, [(features, points, labels)])


def test_no_rule_for_other_files_takes_a_value_a_column_or_a_row(read):
    nines = [[999 if row < 2 else row % 5, -99 if row == 3 else row % 7] for row in range(40)]
    leaks = [[3 * row, row // 20, 20240101 + row % 9] for row in range(40)]
    labels = ["a"] * 20 + ["b"] * 20
    scenes = [(["u", "v"], nines, labels), (["u", "v", "w"], leaks, labels)]
    # The one point of a third class is at the mean of the others, or at their sum.
    scenes += [(["u"], [[1], [3]] * 20 + [[last]], [*labels, "c"]) for last in (2, 80)]
    assert_come_back(read, scenes)


def test_awkward_names(read):
    generator, scenes = random.Random(0), []
    for _ in range(500):
        features = generator.sample([n for n in AWKWARD if n != "class"], generator.randint(1, 3))
        labels = generator.choices(AWKWARD, k=generator.randint(1, 5))
        points = [[generator.choice([1, 2, 0.5, 1.234]) for _ in features] for _ in labels]
        scenes.append((features, points, labels))
    assert_come_back(read, scenes)


@pytest.mark.parametrize("separator", ",;")
def test_no_text_is_a_formula_whichever_separator_a_spreadsheet_splits_on(separator):
    generator = random.Random(0)
    texts = ["".join(generator.choices("a=+-@,;\t\r\n'\" ", k=5)) for _ in range(3000)]
    files = written([[[7, text, "b"]] for text in ["a;=1+1;b", "a,=1+1,b", *texts]], separator)
    for expected in ",;\t":
        for file in files:
            rows = csv.reader(io.StringIO(file, newline=""), delimiter=expected)
            assert not any(re.match(r" *=|[+\-@]", cell) for row in rows for cell in row), file


def test_text_that_no_spreadsheet_would_run_is_left_alone():
    assert written([[["1,-2", "(1, -2)", "a; b", "-1"]]]) == ['"1,-2","(1, -2)","a; b","-1"\r\n']
