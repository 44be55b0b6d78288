from itertools import product

import numpy as np
import pytest

from boundary_lab.api.calls import answer
from boundary_lab.api.context import Context
from boundary_lab.api.registry import SPECS
from tests.support import mixed, true_changes
from tests.support.scenes import blobs, named, priors_and_loss

CONTEXT = Context()
FITTED = [{"type": spec.type} for spec in SPECS if not spec.from_truth]
LINEAR = [
    {"type": "logistic"},
    {"type": "logistic", "reduce": "pca", "dimensions": 3},
    {"type": "perceptron"},
    {"type": "svm", "kernel": "linear"},
]
STAKES = [{}, {"priors": {"A": 1, "B": 4}, "loss": {"A": {"B": 7}}}, {"reject": 0.2}]
SQUARE = {"points": [[0, 0], [0, 2], [4, 0], [4, 2]], "labels": ["A", "A", "B", "B"]}


def change(scene, query, **fields):
    return answer("change", scene | {"query": query, **fields}, CONTEXT)


def predict(scene, rows):
    return answer("predict", scene | {"queries": rows}, CONTEXT)


def labels(scene, rows):
    return np.array(predict(scene, np.asarray(rows, object).tolist())["labels"], object)


def distance(scene, one, other):
    total = 0
    for cells, a, b in zip(zip(*scene["points"], strict=True), one, other, strict=True):
        known = [cell for cell in cells if cell is not None]
        if isinstance(known[0], str):
            total += a != b
        else:
            a, b = (np.median(known) if cell is None else cell for cell in (a, b))
            total += ((a - b) / np.std(known)) ** 2
    return total**0.5


def test_a_worked_example():
    """The boundary is x₁ + x₂ = 4, and the deviations are 1 and 2, so x₂ takes 4/5 of the way."""
    scene = {"points": [[1, 0], [3, 4]], "labels": ["A", "B"]}
    bells = {"A": [1, 1], "B": [3, 3]}
    scene["truth"] = {
        name: {"prior": 1, "components": [{"mean": mean, "covariance": [[1, 0], [0, 1]]}]}
        for name, mean in bells.items()
    }
    found = change(scene | {"classifier": {"type": "bayes"}}, [1.5, 0.5])
    assert (found["label"], found["exact"], found["nearest"]["label"]) == ("A", True, "B")
    assert found["nearest"]["row"] == pytest.approx([1.9, 2.1], abs=1e-5)
    assert found["nearest"]["distance"] == pytest.approx(2 / 5**0.5)
    assert [step["feature"] for step in found["nearest"]["steps"]] == [1, 0]
    assert found["single"]["steps"] == [{"feature": 1, "by": pytest.approx(2)}]

    del scene["points"], scene["labels"]
    nearest = change(scene | {"classifier": {"type": "bayes"}}, [1.5, 0.5])["nearest"]
    assert nearest["row"] == pytest.approx([2.5, 1.5], abs=0.1)


@pytest.mark.parametrize("options", LINEAR, ids=named)
@pytest.mark.parametrize("stakes", STAKES, ids=["plain", "priors and loss", "reject"])
def test_a_linear_model_is_exact_with_categories_and_gaps(options, stakes):
    """For every choice of categories, the numbers are projected onto each threshold."""
    scene = mixed.mixed(3, classes=2) | stakes | {"classifier": options}
    columns = [[cell for cell in cells if cell] for cells in zip(*scene["points"], strict=True)]
    middle, sigma = (np.array([of(columns[0]), of(columns[2])]) for of in (np.median, np.std))

    def margins(rows):
        found = predict(scene, rows)
        scores = found["scores"] if found["posteriors"] is None else np.log(found["posteriors"])
        return scores[:, 1] - scores[:, 0]

    edges = [0]
    if options["type"] == "logistic" and stakes:
        edges = [np.log(7)] if "loss" in stakes else [np.log(4), -np.log(4)]
    for query in [*mixed.QUERIES, *scene["points"][:4]]:
        x = np.where([query[0] is None, query[2] is None], middle, [query[0] or 0, query[2] or 0])
        own, best = labels(scene, [query])[0], np.inf
        colours, shifts = {*columns[1], None, query[1]}, {*columns[3], query[3]}
        for colour, shift in product(colours, shifts):
            rows = [[a, colour, b, shift] for a, b in (x + np.eye(3, 2, -1) * sigma).tolist()]
            here, *stepped = margins(rows)
            way = min(abs(here - edge) for edge in edges) / np.linalg.norm(stepped - here)
            way *= labels(scene, rows[:1])[0] == own
            best = min(best, np.sqrt(way**2 + (colour != query[1]) + (shift != query[3])))
        found = change(scene, query)
        assert found["exact"]
        assert found["nearest"]["distance"] == pytest.approx(best, rel=1e-5)


def test_a_linear_model_of_categories_alone_changes_the_fewest():
    rows = [list(row) for row in product("ab", repeat=7)]
    names = ["many" if row.count("a") > 4 else "few" for row in rows]
    scene = {"points": rows, "labels": names, "classifier": {"type": "logistic"}}
    found = change(scene, list("abbbbbb"))
    assert (found["exact"], found["single"], found["nearest"]["distance"]) == (True, None, 2)
    assert found["nearest"]["row"].count("a") == 5


@pytest.mark.parametrize("options", FITTED, ids=named)
def test_every_change_works_and_beats_the_points(options):
    stakes = priors_and_loss(3) | {"reject": 0.6}
    for own, query in [({}, mixed.QUERIES[0]), ({}, mixed.QUERIES[3]), (stakes, mixed.QUERIES[2])]:
        scene = mixed.mixed(1) | own | {"classifier": options}
        found, rounded = change(scene, query), change(scene, query, digits=1)
        assert found["label"] == labels(scene, [query])[0]
        shown = [one[kind] for one in (found, rounded) for kind in ("nearest", "single")]
        for one in filter(None, shown):
            assert labels(scene, [one["row"]])[0] == one["label"] != found["label"]
            assert one["distance"] == pytest.approx(distance(scene, query, one["row"]), abs=1e-9)
            differing = {at for at, cell in enumerate(one["row"]) if cell != query[at]}
            assert {step["feature"] for step in one["steps"]} == differing
        others = np.array(scene["points"], object)[labels(scene, scene["points"]) != found["label"]]
        bounds = [distance(scene, query, row) for row in others]
        bounds += [found["single"]["distance"]] if found["single"] else []
        assert found["nearest"]["distance"] <= min(bounds)
        assert not found["exact"]


@pytest.mark.parametrize(
    "options",
    [
        {"k": 1},
        {"k": 7},
        {"type": "tree"},
        {"type": "forest", "trees": 15},
        {"type": "svm", "kernel": "rbf"},
        {"type": "gaussian"},
        {"type": "logistic", "degree": 2},
    ],
    ids=named,
)
def test_it_is_as_near_as_brute_force_in_two_features(options):
    scene = blobs(4, 60, classes=2) | {"classifier": options}
    X = np.array(scene["points"])
    for row in X[:3] + 0.013:
        found = change(scene, row.tolist())
        reach = found["nearest"]["distance"]
        best = true_changes.on_a_grid(lambda rows: labels(scene, rows), X, row, reach, cells=100)
        assert reach <= 1.01 * best
        assert not found["exact"]

        alone = []
        for at in (0, 1):
            line = np.tile(row, (1000, 1))
            line[:, at] = np.linspace(X[:, at].min(), X[:, at].max(), 1000)
            steps = line[labels(scene, line) != found["label"], at] - row[at]
            alone += (np.abs(steps) / X[:, at].std()).tolist()
        single = found["single"] and found["single"]["distance"]
        assert single == pytest.approx(min(alone, default=None), abs=0.01)


@pytest.mark.parametrize("options", [{"k": 5}, {"type": "forest", "trees": 15}], ids=named)
def test_it_is_as_near_as_brute_force_among_categories(options):
    every = np.array(list(product("abc", repeat=7)), object)
    rows = every[np.random.default_rng(0).choice(len(every), 80)]
    names = np.where((rows == "a").sum(axis=1) > 3, "many", "few").tolist()
    scene = {"points": rows.tolist(), "labels": names, "classifier": options}
    decided = labels(scene, every)
    for at in (1000, 1500, 2186):
        fewest = (every != every[at]).sum(axis=1)[decided != decided[at]].min()
        assert change(scene, every[at].tolist())["nearest"]["distance"] == np.sqrt(fewest)


def test_rounded_steps_are_short_and_add_up_to_the_row():
    scene = SQUARE | {"classifier": {"type": "logistic"}}
    nearest = change(scene, [0.76544, 1], digits=3)["nearest"]
    assert (nearest["steps"], nearest["row"]) == ([{"feature": 0, "by": 1.24}], [2.00544, 1])
    on_the_boundary = change(scene, [2, 1], digits=3)["nearest"]
    assert abs(on_the_boundary["steps"][0]["by"]) == 0.001


def test_rounding_does_not_jump_a_narrow_region():
    scene = {"points": [[0], [10.2], [10.3], [10.4], [30]], "labels": list("AABAA")}
    single = change(scene | {"classifier": {"k": 1}}, [0], digits=1)["single"]
    assert (single["row"], single["label"]) == ([10.3], "B")


def test_one_feature_stays_in_its_range_and_the_nearest_need_not():
    scene = SQUARE | {"classifier": {"type": "logistic"}, "priors": {"A": 1e6, "B": 1}}
    found = change(scene, [1, 1])
    assert found["single"] is None
    assert found["exact"]
    assert found["nearest"]["row"][0] > 4
    # From outside, the range's own edge is the least.
    assert change(scene, [100, 1])["single"]["row"] == [4, 1]


@pytest.mark.parametrize("options", [{"k": 4}, {"type": "logistic"}], ids=named)
def test_a_model_that_never_changes_has_no_change(options):
    found = change(SQUARE | {"classifier": options, "priors": {"A": 1, "B": 0}}, [1, 1])
    assert (found["nearest"], found["single"], found["exact"]) == (None, None, False)


def test_names_and_constants_stay_as_they_are():
    rows = [[f"person {at}", at, 7] for at in range(20)]
    scene = {"points": rows, "labels": ["A"] * 10 + ["B"] * 10, "classifier": {"type": "logistic"}}
    found = change(scene, ["someone", 3, 8])
    assert found["exact"]
    assert found["nearest"]["row"] == ["someone", pytest.approx(9.5), 8]


@pytest.mark.parametrize("options", FITTED, ids=named)
def test_a_single_count_changes_by_the_least_whole_number(options):
    counts = np.random.default_rng(0).poisson([2, 3, 9], (80, 3))
    names = np.where(counts @ [1, -1, 0.3] > 1.5, "A", "B").tolist()
    scene = {"points": counts.tolist(), "labels": names, "classifier": options}
    for row in scene["points"][:4]:
        found = change(scene, row, in_range=True, digits=3)
        others = [
            [*row[:at], value, *row[at + 1 :]]
            for at, own in enumerate(counts.T)
            for value in range(own.min(), own.max() + 1)
        ]
        verdicts = zip(others, labels(scene, others), strict=True)
        working = [one for one, label in verdicts if label != found["label"]]
        assert found["single"]["row"] == min(working, key=lambda one: distance(scene, row, one))


@pytest.mark.parametrize("options", [{"type": "svm"}, {"type": "network"}], ids=named)
def test_in_range_suggests_no_negative_count(options):
    counts = np.random.default_rng(0).poisson(0.6, (80, 5))
    labels = np.where(counts @ [1, 1, -1, -1, 0.3] > 0.5, "A", "B").tolist()
    scene = {"points": counts.tolist(), "labels": labels, "classifier": options}
    free, kept = (
        [change(scene, row, in_range=flag)["nearest"] for row in scene["points"][:4]]
        for flag in (False, True)
    )
    assert min(min(one["row"]) for one in free) < 0 <= min(min(one["row"]) for one in kept)
    before = predict(scene, scene["points"][:4])["labels"]
    after = predict(scene, [one["row"] for one in kept])["labels"]
    assert all(old != new for old, new in zip(before, after, strict=True))
