"""What `link` writes and refuses. test_in_browser.py opens its links in the page."""

import json
import zlib
from base64 import urlsafe_b64decode

import numpy as np
import pandas as pd
import pytest
from sklearn.svm import SVC

import boundary_lab as bl
from tests.support.visits import visits

X, Y = [[0, 1], [2, 3], [4, 4]], [10, 9, 10]


def scene_in(link):
    return json.loads(zlib.decompress(urlsafe_b64decode(link.partition("#scene=")[2] + "==")))


def test_it_holds_the_points_exactly_and_keeps_the_address():
    rows = np.array(X) / 3
    link = bl.link(rows, np.array(Y), url="https://lab.example/course/?a=1#old")
    assert link.startswith("https://lab.example/course/?a=1#scene=")
    scene = scene_in(link)
    assert scene["points"] == rows.tolist()
    assert [scene["classes"][label]["name"] for label in scene["labels"]] == ["10", "9", "10"]


def test_a_class_that_is_named_after_a_colour_gets_it():
    assert scene_in(bl.link(X, ["a", "red", "a"]))["classes"] == [
        {"name": "a", "style": 0},
        {"name": "red", "style": 1, "colour": "#d62728"},
    ]


def test_text_and_gaps_arrive_whole(houses):
    _, X, y = houses
    scene = scene_in(bl.link(X, y, plane=None))
    assert (len(scene["points"]), scene["axes"], scene["features"]) == (120, [1, 2], list(X))
    assert scene["categories"][::4] == [["Ayr", "Bath", "Cork"], ["False", "True"]]
    assert [scene["categories"][0][row[0]] for row in scene["points"]] == X.town.tolist()
    assert [row[1] for row in scene["points"][:4]] == [None, None, None, X.area.iloc[3]]
    assert scene["slice"][:4] == [1, X.area.median(), X.age.median(), 2]


def test_columns_give_names_types_and_an_order_and_gaps_get_a_band():
    rows = [["low", 3, "1.5"], ["high", 1, " "], ["", 3, "2"]]
    columns = [
        {"name": "risk", "categories": ["low", "middle", "high"]},
        {"type": "category"},
        {"type": "number"},
    ]
    scene = scene_in(bl.link(rows, Y, columns=columns, features=["risk", 1]))
    assert scene["categories"] == [["low", "middle", "high"], ["1", "3"], None]
    assert scene["points"] == [[0, 1, 1.5], [2, 0, None], [None, 1, 2]]
    assert (scene["features"][0], scene["view"]) == ("risk", [[-0.5, 3.5], [-0.5, 1.5]])


def test_ids_and_rows_without_a_label_are_left_out_with_a_warning():
    rows, labels = [[at, f"n{at}"] for at in range(12)], [None, *[0] * 11]
    with pytest.warns(UserWarning, match="Left out") as warned:
        scene = scene_in(bl.link(rows, labels, at=rows[3]))
    assert [str(one.message)[:22] for one in warned] == [
        "Left out: 'x₂', whose ",
        "Left out: 1 of 12 rows",
    ]
    assert {one.filename for one in warned} == {__file__}
    assert scene["points"] == [[at] for at in range(1, 12)]
    for kept in ({"columns": [None, {"type": "category"}]}, {"features": [0, 1]}):
        assert len(scene_in(bl.link(rows, [0] * 12, **kept))["categories"][1]) == 12


@pytest.mark.parametrize("name", ["id", "PASSENGERID", "Unnamed: 0"])
def test_ids_that_are_numbers_are_left_out_too(name):
    X, y = pd.DataFrame({name: range(12), "lipid": range(12), "age": range(12)}), [0, 1] * 6
    with pytest.warns(UserWarning, match=f"Left out: '{name}', whose"):
        assert scene_in(bl.link(X, y))["features"] == ["lipid", "age"]
    for kept in ({"columns": [{"type": "number"}, None, None]}, {"features": [name, "age"]}):
        assert scene_in(bl.link(X, y, **kept))["features"] == [*X]


def test_the_opening_settings_give_way_to_what_is_asked_for():
    asked = [{"k": 1}, {"standardize": False}, {"type": "parzen", "width": 50}]
    plots = scene_in(bl.link(np.array(X) * [1, 100], Y, classifier=asked))["classifiers"]
    assert [one["options"][one["type"]] for one in plots] == [
        {"standardize": True, "k": 1},
        {"standardize": False},
        {"width": 50},
    ]
    assert [one["options"]["svm"] for one in plots] == [{"standardize": True}] * 3
    assert scene_in(bl.link(X, Y))["classifiers"] == [{"type": "knn", "options": {}}]


@pytest.mark.parametrize(
    ("X", "y", "options", "advice"),
    [
        (X, Y, {"classifier": {"k": 0}}, "classifier.k: it must be"),
        (X, Y, {"classifier": {"kk": 1}}, "classifier.kk: there is no such field"),
        (X, Y, {"classifier": {"metric": "minkowski"}}, "metric needs p"),
        (X, Y, {"classifier": {"type": "bayes"}}, "one of 'knn'"),
        (X, Y, {"classifier": SVC()}, "`explore` shows one"),
        (X, Y, {"classifier": [{}] * 5}, "from 1 to 4"),
        (X, Y, {"url": "lab.example"}, "a whole address"),
        (X, Y, {"columns": [None]}, "each of the 2 features"),
        (X, Y, {"columns": [None, {"categories": [1, 3]}]}, r"X\[2\]\[1\]: 4 is not one of"),
        (X, ["", "a", "b"], {}, "give that class a name"),
        (X, [None] * 3, {}, "every row lacks"),
        (np.eye(41), range(41), {}, "number of classes is 41, but the page takes 40"),
        (np.array(X) * 1e15, Y, {}, "use a larger unit"),
        (np.random.default_rng(0).random((2000, 2)), [0] * 2000, {}, "use `explore`"),
        (np.random.default_rng(0).random((60_000, 3)), [0] * 60_000, {}, r"about 2,\d{3},\d{3} ch"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_it_makes_no_link_that_the_page_would_refuse(X, y, options, advice):
    with pytest.raises((TypeError, ValueError), match=advice):
        bl.link(X, y, **options)


def test_groups_are_given_or_found_and_their_ids_stay_out_of_the_link():
    table = visits()
    y = table.pop("diagnosis").mask(table.index == 0)
    with pytest.warns(UserWarning, match="lack a label|each 'patient_id' together") as caught:
        found = scene_in(bl.link(table, y, plane=None))
    assert len(caught) == 2
    ids = table.pop("patient_id")
    with pytest.warns(UserWarning, match="lack a label"):
        assert scene_in(bl.link(table, y, groups=ids, plane=None)) == found
    assert (found["features"], found["groupedBy"]) == (list(table), "patient_id")
    assert found["groups"] == [row // 5 for row in range(1, 300)]
    with pytest.raises(ValueError, match="one entry for each of X's 300 rows"):
        bl.link(table, y, groups="patient_id")
