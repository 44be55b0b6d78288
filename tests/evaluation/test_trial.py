"""The errors of a boundary that the user has drawn."""

import math

import numpy as np
import pytest
import shapely

from boundary_lab.evaluation.drawn import is_on_left


def bell(mean, prior):
    return {"prior": prior, "components": [{"mean": mean, "covariance": [[1, 0], [0, 1]]}]}


SCENE = {
    "points": [[-2, 0], [-1, 1], [0.5, 3], [2, 0], [-0.5, -1]],
    "labels": ["A", "A", "A", "B", "B"],
    "truth": {"A": bell([-1, 0], 0.25), "B": bell([1, 0], 0.75)},
    "classifier": {"type": "knn", "k": 1},
    "parts": [],
}
UPRIGHT = {"path": [[0.2, 0], [0.2, 1e-3]], "label": "A"}


def tail(x):
    return math.erfc(x / math.sqrt(2)) / 2


@pytest.mark.parametrize("is_loop", [False, True])
def test_the_sides_are_those_of_the_polygon_in_any_units(is_loop):
    random = np.random.default_rng(1)
    for _ in range(40):
        path, places = random.normal(size=(6, 2)), 2 * random.normal(size=(200, 2))
        path[-1] = path[0] if is_loop else path[-1]
        ends = [path[0] + 1e6 * (path[0] - path[1]), path[-1] + 1e6 * (path[-1] - path[-2])]
        start, end = (math.atan2(y, x) for x, y in ends)
        angles = np.linspace(end, end + (start - end) % math.tau, 20)
        around = 1e8 * np.column_stack([np.cos(angles), np.sin(angles)])
        ring = path if is_loop else np.vstack([ends[0], path, ends[1], around])
        inside = shapely.contains_xy(shapely.Polygon(ring), *places.T)
        left = is_on_left(path, places)
        # A path that crosses itself leaves it open which of its two sides the polygon is.
        is_simple = shapely.is_simple(shapely.LineString(ring))
        assert (left == inside).all() or (not (is_loop or is_simple) and (left != inside).all())
        assert (is_on_left(path * [1e-20, 1e20], places * [1e-20, 1e20]) == left).all()


def test_the_arms_of_a_cup_may_be_parallel():
    cup = np.array([[-1.0, 1], [-1, 0], [1, 0], [1, 1]])
    places = np.array([[0.0, 99], [2, 99], [-2, 99], [0, -1]])
    assert is_on_left(cup, places).tolist() == [True, False, False, False]
    assert is_on_left(cup[::-1], places).tolist() == [False, True, True, True]


def test_a_straight_line_is_counted_and_integrated(ask):
    test = {"points": [[0.1, 900], [0.3, -900]], "labels": ["B", "B"]}
    loss = {"A": {"A": 0, "B": 3}, "B": {"A": 1, "B": 0}}
    answer = ask("evaluate", SCENE, trial={"lines": [UPRIGHT], "rest": "B"}, test=test, loss=loss)
    assert answer["trial_training"]["confusion"] == [[2, 1], [1, 1]]
    assert (answer["trial_training"]["risk"], answer["trial_test"]["error"]) == (0.8, 0.5)
    missed = [0.25 * tail(1.2), 0.75 * tail(0.8)]
    assert answer["trial"]["error"] == pytest.approx(sum(missed), abs=1e-5)
    assert answer["trial"]["risk"] == pytest.approx(3 * missed[0] + missed[1], abs=1e-5)


def test_the_first_line_that_takes_a_place_has_it(ask):
    square = {"path": [[-1, -2], [0, -2], [0, 0], [-1, 0], [-1, -2]], "label": "B"}
    first, second = (
        ask("evaluate", SCENE, trial={"lines": lines, "rest": "B"}, reject=0.01)
        for lines in ([square, UPRIGHT], [UPRIGHT, square])
    )
    assert [one["trial_training"]["error"] for one in (first, second)] == [0.2, 0.4]
    gain = (0.5 - tail(2)) * (0.25 * (0.5 - tail(1)) - 0.75 * (tail(1) - tail(2)))
    assert first["trial"]["error"] - second["trial"]["error"] == pytest.approx(gain, abs=1e-4)


def test_a_rule_on_some_of_the_features_is_only_counted(ask):
    rule = {"thresholds": [0.5], "labels": ["B", "A"], "axes": [1]}
    answer = ask("evaluate", SCENE, trial=rule)
    assert (answer["trial_training"]["error"], answer["trial"]) == (0.2, None)
    turned = {"lines": [UPRIGHT | {"side": "right"}], "rest": "B", "axes": [1, 0]}
    answer = ask("evaluate", SCENE, trial=turned)
    assert answer["trial_training"]["error"] == 0.2
    expected = 0.25 * (1 - tail(0.2)) + 0.75 * tail(0.2)
    assert answer["trial"]["error"] == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(
    ("trial", "start"),
    [
        ({"lines": [UPRIGHT]}, "trial: give `thresholds` and `labels`, or else"),
        ({"lines": [UPRIGHT], "rest": "Z"}, "trial.rest: “Z” is not one of the classes"),
        ({"lines": [UPRIGHT], "rest": "B", "axes": [0, 2]}, "trial.axes: they must be different"),
        ({"lines": [UPRIGHT | {"path": [[1, 1]] * 2}], "rest": "B"}, "trial.lines[0].path: each"),
        ({"lines": [UPRIGHT] * 9, "rest": "B"}, "trial.lines: "),
    ],
)
def test_a_bad_rule_is_refused(client, trial, start):
    response = client.post("/api/v1/evaluate", json=SCENE | {"trial": trial})
    assert (response.status_code, response.json()["detail"][: len(start)]) == (422, start)
