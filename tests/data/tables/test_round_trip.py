"""The page's CSV export comes back with the same names and numbers."""

import random
import re

import pytest

AWKWARD = ["<b>&%{x}", "it's", "=1+1", "'=1+1", "'a", "@x", "-", "-1", "'-1", "+a", "a,b", "a;5;b"]
AWKWARD += ['say "hi"', "two\nlines", "a 5 b", "NA", "None", "?", "1", "2", "01", "1.0", "1,234"]
AWKWARD += ["x₁", "猫", "°", "class", "id", "year", "species", "# a", "c", "a\tb", "a|1|b"]


def export(features, points, labels):
    def text(name, always_quote):
        if re.match(r"'*[=+\-@\t\r]", name) and not re.fullmatch(r"[+-]?\d+", name):
            name = "'" + name
        needs_quotes = always_quote or re.search(r'[",\r\n]', name)
        return '"' + name.replace('"', '""') + '"' if needs_quotes else name

    rows = [[text(name, False) for name in [*features, "class"]]]
    rows += [[*map(str, p), text(label, True)] for p, label in zip(points, labels, strict=True)]
    return "".join(",".join(row) + "\r\n" for row in rows).encode("utf-8-sig")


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
    table = read(export(features, points, labels))
    assert (table.features, table.points, table.labels) == (features, points, labels)


def test_awkward_names(read):
    generator = random.Random(0)
    for _ in range(500):
        features = generator.sample([n for n in AWKWARD if n != "class"], generator.randint(1, 3))
        labels = generator.choices(AWKWARD, k=generator.randint(1, 5))
        points = [[generator.choice([1, 2, 0.5, 1.234]) for _ in features] for _ in labels]
        table = read(export(features, points, labels))
        assert (table.features, table.points, table.labels) == (features, points, labels)
