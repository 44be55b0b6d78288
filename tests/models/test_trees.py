"""The decision tree's and the forest's own rules. The contract suite checks the rest."""

from decimal import Decimal
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn import tree
from sklearn.base import clone

from benchmarks.held_out import forests, held_out_errors
from boundary_lab import budget
from boundary_lab.budget import TooCostly, enforce
from boundary_lab.features.reading import read_table
from boundary_lab.models.forest import RandomForestClassifier
from boundary_lab.models.tree import DecisionTreeClassifier, path
from boundary_lab.numerics.trees.nodes import Nodes
from tests.support.mixed import QUERIES, mixed
from tests.support.references import REFERENCES
from tests.support.scenes import blobs

CRITERIA = ["gini", "entropy"]


def arrays(seed, *sizes, **shape):
    return tuple(map(np.array, blobs(seed, *sizes, **shape).values()))


def splits(model):
    """In the order in which they were made."""
    nodes = model.nodes_
    return [(nodes.feature[node], nodes.threshold[node]) for node in nodes.splits]


def assert_same_nodes(first, second):
    for name in ("asks", "threshold", "left", "branches", "answer", "depth", "counts"):
        np.testing.assert_array_equal(getattr(first, name), getattr(second, name))
    np.testing.assert_array_equal(first.feature[~first.is_leaf], second.feature[~second.is_leaf])


def assert_quick_is_plain(model, X, y, queries):
    quick, plain = (clone(model).set_params(algorithm=one).fit(X, y) for one in ("quick", "plain"))
    assert_same_nodes(quick.nodes_, plain.nodes_)
    np.testing.assert_allclose(quick.predict_proba(queries), plain.predict_proba(queries))
    return quick, plain


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("seed", range(12))
def test_growing_by_levels_gives_the_plain_rules_tree(criterion, seed):
    X, y = arrays(seed, 70, [2, 3, 7][seed % 3], 1 + seed % 4, lattice=seed % 2)
    options = {"criterion": criterion, "min_leaf": 1 + seed // 8, "max_depth": seed % 5 * 2 or None}
    assert_quick_is_plain(DecisionTreeClassifier(**options), X, y, X + 0.5)


@pytest.mark.parametrize("branches", ["two", "each"])
@pytest.mark.parametrize("seed", range(8))
def test_on_categories_the_quick_tree_is_the_plain_one_and_the_references(branches, seed):
    scene = mixed(seed, 50, 2 + seed % 3)
    # Without the numbers, leaves are mixed and many queries find no branch.
    kept = slice(1, None, 2) if seed % 2 else slice(None)
    X, queries = ([row[kept] for row in own] for own in (scene["points"], QUERIES))
    queries += [row[kept] for row in mixed(99, 20)["points"]]
    options = {
        "branches": branches,
        "criterion": CRITERIA[seed // 2 % 2],
        "min_leaf": 1 + seed // 6,
    }
    model, _ = assert_quick_is_plain(DecisionTreeClassifier(**options), X, scene["labels"], queries)
    scene |= {"points": X, "classifier": {"type": "tree"} | options}
    expected = [REFERENCES["tree"].decide(scene, x)[1] for x in queries]
    np.testing.assert_allclose(model.predict_proba(queries), expected)


@pytest.mark.parametrize("seed", range(4))
def test_on_categories_the_quick_forest_is_the_plain_one_and_the_references(seed):
    scene, options = mixed(seed, 40), {"trees": 4, "max_depth": [None, 3][seed % 2], "seed": seed}
    # Constant columns, so that the features drawn often cannot split.
    X, queries = (
        [[*row, *["same"] * 3 * seed] for row in own] for own in (scene["points"], QUERIES)
    )
    models = assert_quick_is_plain(RandomForestClassifier(**options), X, scene["labels"], queries)
    prepared = models[0].preparation_(read_table(X).values)
    np.testing.assert_allclose(*(one.votes(prepared, out_of_bag=True) for one in models))
    scene |= {"points": X, "classifier": {"type": "forest"} | options}
    expected = [REFERENCES["forest"].decide(scene, x)[1] for x in queries]
    np.testing.assert_allclose(models[0].predict_proba(queries), expected)


def test_a_column_of_hundreds_of_categories_has_a_branch_for_each():
    X, y = [[f"c{code}"] for code in range(300)], np.arange(300) % 3
    model = DecisionTreeClassifier(branches="each", columns=[{"type": "category"}]).fit(X, y)
    assert (model.steps_taken_, len(model.nodes_), model.score(X, y)) == (1, 301, 1)
    np.testing.assert_allclose(model.predict_proba([["new"], [None]]), np.full((2, 3), 1 / 3))


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("seed", range(6))
def test_every_split_is_as_good_as_scikit_learns(criterion, seed):
    """It breaks ties at random, so each node is compared by itself."""
    X, y = arrays(seed, 80, 2 + seed % 3, 1 + seed % 4)
    least = 1 + seed % 2 * 3
    model = DecisionTreeClassifier(criterion, min_leaf=least).fit(X, y)
    nodes, paths = model.nodes_, [path(model.nodes_, x) for x in X]
    for node in range(len(nodes)):
        inside = [node in visited for visited in paths]
        stump = tree.DecisionTreeClassifier(
            criterion=criterion, max_depth=1, min_samples_leaf=least
        )
        theirs = stump.fit(X[inside], y[inside]).tree_
        assert nodes.is_leaf[node] == (theirs.node_count == 1)
        if theirs.node_count > 1:
            sides = nodes.counts[nodes.left[node] :][:2]
            assert sides.sum(axis=1) @ model.impurity(sides) == pytest.approx(
                theirs.n_node_samples[1:] @ theirs.impurity[1:]
            )


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [({"steps": 5}, {"max_leaf_nodes": 6}), ({"max_depth": 3}, {"max_depth": 3})],
    ids=["steps", "depth"],
)
def test_it_is_a_tree_that_scikit_learn_grows_with_some_seed(criterion, seed, ours, theirs):
    X, y = arrays(seed, 400, 4, 3)
    queries = np.random.default_rng(seed).normal(0, 2, (300, 3))
    model = DecisionTreeClassifier(criterion, min_leaf=5, **ours).fit(X, y)
    judge = tree.DecisionTreeClassifier(criterion=criterion, min_samples_leaf=5, **theirs)
    judges = (judge.set_params(random_state=state).fit(X, y) for state in range(40))
    expected = model.predict_proba(queries)
    assert any(np.allclose(one.predict_proba(queries), expected) for one in judges)


@pytest.mark.parametrize("criterion", CRITERIA)
def test_xor_is_learnt_and_ties_go_to_the_first_feature_and_the_oldest_leaf(criterion):
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], list("ABBA")
    model = DecisionTreeClassifier(criterion).fit(X, y)
    assert splits(model) == [(0, 0.5), (1, 0.5), (1, 0.5)]
    assert model.after(2).predict(X).tolist() == list("ABAA")
    assert model.predict(X).tolist() == y


@pytest.mark.parametrize("criterion", CRITERIA)
def test_a_tie_goes_to_the_lowest_threshold_whatever_rounding_says(criterion):
    random = np.random.default_rng(0)
    for _ in range(40):
        half = random.integers(4, size=15)
        # Each split has a mirror image, with the same counts under other classes' names.
        y = np.r_[half, 3 - half[::-1]]
        model = DecisionTreeClassifier(criterion, max_depth=1).fit(np.arange(30)[:, None], y)
        assert model.nodes_.threshold[0] < 15


def test_one_stray_point_among_many_is_cut_off_exactly():
    y = np.arange(20_000) == 9_000
    model = DecisionTreeClassifier().fit(np.arange(20_000)[:, None], y)
    assert splits(model) == [(0, 9000.5), (0, 8999.5)]


@pytest.mark.parametrize("unit", ["0.1", "0.001", "1e-30", "1e11"])
def test_a_query_at_the_midpoint_in_decimals_goes_left(unit):
    for low, high in [(1, 7), (-3, 1), (-3, 3), (7, 8), (11, 23), (1001, 1004), (-58, -29)]:
        a, b, middle = (float(Decimal(unit) * Decimal(x)) for x in (low, high, (low + high) / 2))
        model = DecisionTreeClassifier().fit([[a], [b]], [0, 1])
        assert splits(model) == [(0, middle)]
        assert model.predict([[middle], [np.nextafter(middle, b)]]).tolist() == [0, 1]


@pytest.mark.parametrize("model", [DecisionTreeClassifier(), RandomForestClassifier(9)])
@pytest.mark.parametrize(
    "values", [2.0**53 + np.array([0, 2, 4, 6]), [0, 5e-324, 1e-323], [-8e307, 8e307, 9e307]]
)
def test_adjacent_and_huge_floats_are_told_apart(model, values):
    X, y = np.repeat(values, 10)[:, None], np.arange(len(values)).repeat(10)
    assert model.fit(X, y).score(X, y) == 1


def test_a_tree_that_sheds_one_point_a_level_says_early_how_long_it_will_take():
    def expect(seconds, advice):
        if seconds > 1:
            raise TooCostly("request", "too long")

    rows = np.arange(30_000)
    with enforce(SimpleNamespace(expect=expect)), pytest.raises(TooCostly):
        DecisionTreeClassifier().fit(rows[:, None], rows % 2)


def test_points_at_one_place_make_a_mixed_leaf():
    model = DecisionTreeClassifier().fit([[0], [0], [0], [1]], list("AABB"))
    np.testing.assert_allclose(model.predict_proba([[0], [1]]), [[2 / 3, 1 / 3], [0, 1]])


@pytest.mark.parametrize("features", [1, 2, 3, 5, 10])
@pytest.mark.parametrize("max_depth", [None, 2])
def test_the_forest_matches_its_reference_with_any_number_of_features(features, max_depth):
    scene = blobs(features, 30, features=features, lattice=True)
    # Few values and a constant feature, so that the features drawn often cannot split.
    X = np.array(scene["points"]).clip(-1, 1) * (np.arange(features) != 2)
    options = {"trees": 7, "max_depth": max_depth, "seed": 5}
    queries = np.random.default_rng(0).integers(-3, 4, (40, features)) / 2
    model, _ = assert_quick_is_plain(RandomForestClassifier(**options), X, scene["labels"], queries)
    scene |= {"points": X.tolist(), "classifier": {"type": "forest"} | options}
    expected = [REFERENCES["forest"].decide(scene, x)[1] for x in queries]
    np.testing.assert_allclose(model.predict_proba(queries), expected)


@pytest.mark.parametrize("features", [1, 2, 3, 4])
def test_the_forests_table_gives_what_walking_down_the_trees_does(features):
    X, y = arrays(1, 40, 3, features)
    model = RandomForestClassifier(20, max_depth=3).fit(X, y)
    random = np.random.default_rng(0)
    # Queries on the thresholds themselves, beside others.
    values = [np.r_[own, own + 0.01, -99, 99] for own in model.nodes_.thresholds(features)]
    queries = np.column_stack([random.choice(own, 500) for own in values])
    assert model.votes_.table
    looked_up = model.after(13).predict_proba(queries)
    model.votes_.table = None
    np.testing.assert_allclose(looked_up, model.after(13).predict_proba(queries))


@pytest.mark.parametrize("axes", [[0], [0, 2], [0, 1], [1, 3]], ids=str)
def test_a_maps_queries_get_the_same_votes_in_boxes_as_one_by_one(monkeypatch, axes):
    scene, random = mixed(1, 300), np.random.default_rng(0)
    model = RandomForestClassifier(20).fit(scene["points"], scene["labels"])
    X = model.preparation_(read_table(scene["points"]).values)
    queries, thresholds = np.tile(X[0], (3001, 1)), model.nodes_.thresholds(X.shape[1])
    for axis in axes:
        queries[:, axis] = random.choice(np.r_[X[:, axis], thresholds[axis], -1], len(queries))
    monkeypatch.setattr(budget, "BATCH_ELEMENTS", 10_000)
    one_by_one = model.votes_.of_each_tree(queries, 13).sum(axis=0)
    monkeypatch.setattr(Nodes, "leaves", None)
    np.testing.assert_array_equal(model.after(13).votes(queries), one_by_one)


def test_a_forest_depends_on_its_seed_and_not_on_row_order_or_on_later_trees():
    X, y = arrays(2, 400, 3, 5)
    order = np.random.default_rng(0).permutation(len(X))
    # So many trees are grown in more than one group.
    many = RandomForestClassifier(200, max_depth=4).fit(X, y)
    fewer = RandomForestClassifier(170, max_depth=4).fit(X[order], y[order])
    assert_same_nodes(many.after(170).nodes_, fewer.nodes_)
    np.testing.assert_array_equal(many.samples_[:170, order], fewer.samples_)
    other = RandomForestClassifier(1, max_depth=4, seed=2).fit(X, y)
    assert (other.samples_ != many.samples_[0]).any()


def test_each_feature_is_drawn_equally_often():
    X = np.arange(8.0)[:, None].repeat(5, axis=1)
    nodes = RandomForestClassifier(500).fit(X, np.arange(8)).nodes_
    chosen = nodes.feature[~nodes.is_leaf]
    assert np.bincount(chosen) / len(chosen) == pytest.approx([0.2] * 5, abs=0.03)


def test_the_forest_errs_about_as_often_as_scikit_learns():
    errors = held_out_errors(forests, seeds=[1])
    ours, theirs = np.mean(list(errors.values()), axis=0)
    assert ours == pytest.approx(theirs, abs=0.02)
