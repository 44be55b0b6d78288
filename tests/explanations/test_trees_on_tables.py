"""What the tree and the forest show of a table with categories and gaps."""

import numpy as np
import pytest

from boundary_lab.api.calls import answer
from boundary_lab.api.context import Context
from boundary_lab.api.limits import Limits
from boundary_lab.budget import TooCostly
from tests.support.mixed import mixed
from tests.support.scenes import blobs, priors_and_loss
from tests.support.shared import shared_file

TREE, FOREST = {"type": "tree"}, {"type": "forest"}
ID3 = TREE | {"criterion": "entropy", "branches": "each"}
AT = [35_000, "red", 40, "day"]
BANDS = {1: ["blue", "green", "grey", "red", None], 3: ["day", "night", None]}
# Green is B. Of the others, those over 2 are C.
COLOURS = {
    "points": [[x, colour] for colour in ("blue", "green", "red") for x in (1, 3)],
    "labels": list("ACBBAC"),
}


@pytest.fixture(scope="module")
def tennis(client):
    file = shared_file("PlayTennis.csv")
    table = client.post("/api/v1/import", content=file.read_bytes()).json()
    return {name: table[name] for name in ("points", "labels", "columns")}


def names_of(found):
    return [one["name"] for one in found["preparation"]["inputs"]]


def rules(model, node=0):
    """The tree under a node that has a branch for each category."""
    own = model["nodes"][node]
    if own["leaves"] == 1:
        return own["label"]
    branches = zip(own["branches"], range(own["left"], own["right"] + 1), strict=True)
    return {names_of(model)[name]: rules(model, child) for name, child in branches}


def row_at(place, axes):
    row = list(AT)
    for axis, value in zip(axes, place, strict=True):
        row[axis] = BANDS[axis][round(value)] if axis in BANDS else value
    return row


def test_play_tennis_has_the_books_gains_and_the_books_tree(ask, tennis):
    model = ask("model", tennis, classifier=ID3)
    first, *later = (one["candidates"] for one in model["choices"])
    assert [round(one["gain"], 4) for one in first] == [0.2467, 0.0292, 0.1518, 0.0481]
    assert first[0]["counts"] == [[0, 4], [2, 3], [3, 2]]
    assert first[0]["impurities"] == pytest.approx([0, 0.971, 0.971], abs=1e-3)
    assert [round(one["gain"], 3) for one in later[1]] == [0.571, 0.971, 0.02]
    assert rules(model) == {
        "Outlook is Overcast": "Yes",
        "Outlook is Rain": {"Wind is Strong": "No", "Wind is Weak": "Yes"},
        "Outlook is Sunny": {"Humidity is High": "No", "Humidity is Normal": "Yes"},
    }


def test_a_step_makes_all_of_a_splits_branches(ask, tennis):
    models = [ask("model", tennis, classifier=ID3 | {"steps": steps}) for steps in range(5)]
    assert [one["nodes"][0]["leaves"] for one in models] == [1, 3, 4, 5, 5]
    assert [one["newest"] for one in models] == [None, [0], [0, 2], [0, 3], [0, 3]]
    assert models[-1]["history"]["loss"] == pytest.approx([0.9403, 0.6935, 0.3468, 0], abs=1e-4)


def test_the_two_questions_about_two_categories_are_one_candidate(ask, tennis):
    model = ask("model", tennis, classifier=TREE)
    root, first = model["nodes"][0], model["choices"][0]
    asked = [names_of(model)[one["feature"]] for one in first["candidates"]]
    assert (first["tried"], asked[-2:]) == (8, ["Humidity is High", "Wind is Strong"])
    assert (names_of(model)[root["feature"]], root["threshold"]) == ("Outlook is Overcast", None)
    assert model["nodes"][root["left"]]["counts"] == [0, 4]


@pytest.mark.parametrize("humidity", ["Soaking", None])
def test_a_query_with_no_branch_gets_the_shares_of_the_node_that_asked(ask, tennis, humidity):
    found = ask(
        "explain", tennis, classifier=ID3, query=["Sunny", "Hot", humidity, "Weak"], axes=[0, 2]
    )
    assert (found["path"], found["posteriors"]) == ([0, 3], pytest.approx([0.6, 0.4]))
    assert found["cell"] == [[1.5, 2.5], [1.5, None]]


def test_a_leaf_and_a_split_may_skip_a_band(ask):
    scene = COLOURS | {"classifier": TREE}
    found = ask("explain", scene, query=[None, "red"])
    assert (found["cell"], found["values"]) == (
        [[None, 2], [None, 0.5, 1.5, None]],
        [None, 2, None],
    )
    drawn = ask("regions", scene, overlays=True, view={"x": [0, 4], "y": [-0.5, 2.5]})["overlays"]
    assert [(one["name"], one["path"]) for one in drawn] == [
        ("Split 1", [[0, 0.5], [4, 0.5]]),
        ("Split 1", [[0, 1.5], [4, 1.5]]),
        ("Split 2", [[2, -0.5], [2, 0.5]]),
        ("Split 2", [[2, 1.5], [2, 2.5]]),
    ]


@pytest.mark.parametrize("axes", [[0, 1], [1, 3], [3, 2], [1]], ids=str)
@pytest.mark.parametrize(
    "options", [TREE, ID3, TREE | {"reduce": "best", "dimensions": 2}], ids=["two", "each", "best"]
)
def test_a_cell_holds_just_the_places_whose_path_is_the_querys(ask, options, axes):
    scene = mixed(3) | {"classifier": options | {"max_depth": 4}, "axes": axes}
    low, high = np.array(list(ask("regions", scene)["view"].values())).T
    places = np.random.default_rng(0).uniform(low, high, (12, len(axes))).tolist()
    found = [ask("explain", scene, query=row_at(place, axes)) for place in places]

    def holds(ends, value):
        return any(
            (low is None or low < value) and (high is None or value <= high)
            for low, high in zip(ends[::2], ends[1::2], strict=True)
        )

    for own in found:
        inside = [all(map(holds, own["cell"], place)) for place in places]
        assert inside == [other["path"] == own["path"] for other in found]


@pytest.mark.parametrize(
    ("reduce", "axes"),
    [(how, axes) for how in (None, "pca") for axes in ([0, 1], [1, 3], [1], [2])]
    + [("best", [0, 1])],
    ids=str,
)
def test_one_trees_boundary_is_drawn_where_its_label_changes(ask, reduce, axes):
    options = FOREST | {"trees": 1, "reduce": reduce, "dimensions": 3}
    scene = mixed(3) | {"classifier": options}
    scene |= {"axes": axes, "at": AT}
    found = ask("regions", scene, borders=True)
    # A single tree's own boundary takes no account of these.
    weighted = ask("regions", scene | priors_and_loss(1), reject=0.1, overlays=True)
    drawn = [place for one in weighted["overlays"] for place in one["path"]]
    if len(axes) == 1:
        expected = [[one["high"]] for one in found["intervals"][:-1]]
    else:
        expected = [place for one in found["borders"] for place in one["path"]]
    assert expected
    sides = np.ptp(list(found["view"].values()), axis=1)
    apart = np.abs((np.array(drawn)[:, None] - expected) / sides).max(axis=2)
    assert max(apart.min(axis=0).max(), apart.min(axis=1).max()) < 1e-3


def test_splits_of_principal_components_are_not_drawn_along_the_columns(ask):
    scene = blobs(1) | {"classifier": TREE | {"reduce": "pca"}}
    assert ask("regions", scene, overlays=True)["overlays"] == []
    assert ask("explain", scene, query=[0, 0])["cell"] is None


@pytest.mark.parametrize("reduce", [None, "best", "pca"])
def test_importances_are_of_the_users_columns(ask, reduce):
    colours = ["blue", "green", "red"]
    points = [[f"row {at}", "same", colours[at % 3], at * 7 % 10] for at in range(90)]
    scene = {"points": points, "labels": list("ABC") * 30}
    model = ask("model", scene, classifier=FOREST | {"reduce": reduce, "dimensions": 3})
    name, constant, colour, noise = model["importances"]
    assert (name, constant, colour + noise) == pytest.approx((0, 0, 1))
    assert colour > 0.8
    assert model["features_per_split"] == 1


def test_a_forest_is_refused_for_the_memory_that_it_needs_and_not_for_the_worst_case():
    context = Context(Limits(max_memory_bytes=4_000_000))
    scene = {"points": [[x] for x in range(1000)], "classifier": FOREST}
    assert answer("model", scene | {"labels": [x // 40 for x in range(1000)]}, context)[
        "leaves"
    ].all()
    with pytest.raises(TooCostly, match="memory"):
        answer("model", scene | {"labels": [x * x % 53 for x in range(1000)]}, context)


def test_a_forest_with_no_feature_is_refused_however_many_queries_there_are(client):
    scene = {"points": [[f"row {at}"] for at in range(30)], "labels": list("AB") * 15}
    scene |= {"classifier": FOREST, "queries": [["row 1"]] * 20_000}
    response = client.post("/api/v1/predict", json=scene)
    assert response.status_code == 422
    assert "no column can be a feature" in response.json()["detail"]
