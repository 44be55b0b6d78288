"""The neighbour search beside measuring every distance, and beside scipy's KD-tree."""

from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context

import numpy as np
import pytest
from scipy.spatial import cKDTree

from boundary_lab import budget
from boundary_lab.budget import TooCostly, enforce
from boundary_lab.models import KNeighborsClassifier
from boundary_lab.numerics.bits import narrowed
from boundary_lab.numerics.neighbours import search, tiles
from boundary_lab.numerics.neighbours.blocks import Blocks
from boundary_lab.numerics.neighbours.grouped_queries import centre_of
from boundary_lab.numerics.neighbours.products import rounding_share
from boundary_lab.numerics.neighbours.shortlists import Points
from boundary_lab.numerics.repeats import distinct_rows
from tests.support.scenes import METRICS, named

SHAPES = {
    "a cloud": lambda random, size: random.normal(size=size),
    "a lattice": lambda random, size: random.integers(-6, 7, size).astype(float),
    "long tails": lambda random, size: random.standard_cauchy(size),
    "a line": lambda random, size: random.normal(size=size) * (np.arange(size[1]) == 0),
    "uneven units": lambda random, size: random.normal(size=size) * 1e3 ** np.arange(size[1]),
    "far from the origin": lambda random, size: random.normal(size=size) + 1e13,
}


def crowds(random, shape, points, size):
    """Queries in crowds, so that tiles get lists. Some are on a point, and some far from all."""
    centres = SHAPES[shape](random, (20, points.shape[1])) + 30 * (np.arange(20)[:, None] == 19)
    centres[:5] = points[:5]
    steps = random.integers(-2, 3, (size // 20, *centres.shape)) / 16
    return (centres + steps).reshape(-1, points.shape[1])


def assert_as_brute_force(points, all_queries, k, **options):
    labels = np.arange(len(points)) % 3
    quick, plain = (
        KNeighborsClassifier(k, **options, algorithm=algorithm).fit(points, labels)
        for algorithm in ("quick", "plain")
    )
    for queries in all_queries:
        found, expected = quick.decide(queries), plain.decide(queries[::7])
        np.testing.assert_allclose(found.posteriors[::7], expected.posteriors, atol=1e-7)
        np.testing.assert_array_equal(found.labels[::7], expected.labels)


@pytest.fixture
def measured(monkeypatch):
    """How many distances each step of the search works out."""
    sizes, measure = [], Points.measure

    def counted(*arguments):
        sizes.append((values := measure(*arguments)).size)
        return values

    monkeypatch.setattr(Points, "measure", counted)
    return sizes


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("p", [1, 2, 3.5, np.inf])
@pytest.mark.parametrize(("features", "k"), [(1, 4), (2, 1), (2, 6), (3, 15), (4, 2), (7, 3)])
def test_it_finds_the_distances_that_a_kd_tree_does(shape, p, features, k):
    random = np.random.default_rng(k)
    points = SHAPES[shape](random, (900, features))
    options = {"metric": "chebyshev"} if p == np.inf else {"metric": "minkowski", "p": p}
    model = KNeighborsClassifier(k, **options).fit(points, np.arange(900) % 3)
    tree = cKDTree(model.X_)
    queries = crowds(random, shape, points, 600)
    # The later calls use the tiles of the first, and give more of them lists.
    for some in (queries, queries[::-2], queries[:9]):
        expected = tree.query(some, [k], p=p)[0][:, 0]
        voters = tree.query_ball_point(some, expected * (1 + 1e-9), p=p, return_length=True)
        kth, counts = np.full((2, len(some)), np.nan)
        for found in model.search_.voters(some, k):
            kth[found.queries] = np.where(found.counts > 0, found.distances, 0).max(axis=1)
            counts[found.queries] = found.counts.sum(axis=1)
        np.testing.assert_allclose(kth, expected, rtol=2e-9)
        np.testing.assert_array_equal(counts, voters)


@pytest.mark.parametrize("metric", METRICS, ids=named)
@pytest.mark.parametrize("shape", ["a cloud", "a lattice"])
@pytest.mark.parametrize(("features", "free"), [(2, 2), (3, 1), (6, 2), (6, 3), (6, 6)])
def test_maps_and_slices_get_the_votes_of_brute_force(metric, shape, features, free):
    random = np.random.default_rng(features)
    points = SHAPES[shape](random, (900, features))
    first, second = (crowds(random, shape, points, 400) for _ in range(2))
    first[:, free:], second[:, free:] = points[0, free:], points[0, free:]
    another_slice = first + (np.arange(features) >= free)
    weights = "uniform" if shape == "a lattice" else "distance"
    all_queries = [first, second, another_slice, points[:300]]
    assert_as_brute_force(points, all_queries, 5, **metric, weights=weights)


@pytest.mark.parametrize("metric", METRICS, ids=named)
@pytest.mark.parametrize("shape", ["a cloud", "a lattice"])
def test_the_one_nearest_of_a_few_points(metric, shape):
    random = np.random.default_rng(0)
    points = SHAPES[shape](random, (40, 2))
    all_queries = [random.normal(size=(4000, 2)), crowds(random, shape, points, 200)]
    assert_as_brute_force(points, all_queries, 1, **metric)


@pytest.mark.parametrize(("p", "unit"), [(2, 1e-200), (2, 1e200), (20, 1e-20), (20, 1e20)])
@pytest.mark.parametrize("features", [2, 5])
def test_powers_that_would_vanish_or_overflow(p, unit, features):
    random = np.random.default_rng(0)
    points, queries = (unit * random.normal(size=(300, features)) for _ in range(2))
    assert_as_brute_force(points, [queries], 4, metric="minkowski", p=p, weights="distance")


@pytest.mark.parametrize("p", [1.05, 1.5, 2.4, 3, 3.5, 20])
def test_a_rough_order_loses_no_neighbour_among_points_that_are_almost_equally_far(p):
    random = np.random.default_rng(0)
    # Some lie along an axis and some along a diagonal, where two orders differ most.
    directions = random.normal(size=(500, 12)) ** random.choice([1, 9], (500, 1))
    lengths = np.linalg.norm(directions, p, axis=1, keepdims=True)
    points = directions / lengths * random.uniform(1, 1.0001, (500, 1))
    queries = random.normal(0, 1e-4, (140, 12))
    assert_as_brute_force(points, [queries], 5, metric="minkowski", p=p, weights="distance")


def test_dot_products_lose_no_neighbour_among_scales_far_apart():
    random = np.random.default_rng(0)
    points = random.normal(size=(400, 12)) + 1e9 * random.normal(size=(4, 12)).repeat(100, axis=0)
    assert_as_brute_force(points, [points + random.normal(size=points.shape)], 3)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("features", [5, 9])
def test_a_rough_product_is_within_its_error(shape, features):
    random = np.random.default_rng(0)
    points, queries = (SHAPES[shape](random, (size, features)).T for size in (300, 40))
    queries[::2] = queries[::2, :1]
    products, centre = Points(points, 2, 0).products, centre_of(queries)
    rough = products.of(queries, centre, products.squares_to(centre), np.arange(300))(slice(None))
    true = (((queries[:, :, None] - points[:, None]) / products.unit) ** 2).sum(axis=0)
    allowed = rounding_share(features) * true + products.error(queries, centre)[:, None] ** 2
    assert (np.abs(rough - true) <= allowed).all()


@pytest.mark.parametrize("far", [1e5, 1e12, 1e100])
def test_one_far_point_or_query_loses_the_others_no_neighbour(far):
    points, queries = np.random.default_rng(0).normal(size=(2, 700, 8))
    points[0], one_far = far, np.vstack([np.full(8, -3 * far), queries])
    assert_as_brute_force(points, [queries, one_far], 5, weights="distance")


def test_narrowed_rows_sort_and_repeat_as_the_whole_ones_do():
    random = np.random.default_rng(0)
    rows = (random.random((300, 130)) < 0.02).astype(float)
    rows[:, [3, 70]] = random.integers(-1, 2, (300, 2))
    rows = rows[random.integers(0, 300, 500)]
    assert narrowed(rows).shape == (500, 7)
    np.testing.assert_array_equal(distinct_rows(narrowed(rows))[1], distinct_rows(rows)[1])


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("p", [1, 2, 3.5])
def test_no_point_off_a_shortlist_is_within_its_limit(shape, p):
    random = np.random.default_rng(0)
    points = SHAPES[shape](random, (700, 2))
    places = crowds(random, shape, points, 100)
    lists, limits = Blocks(Points(points.T, p, 0)).shortlists(places.T, 16)
    distances = np.linalg.norm(places[:, None] - points, p, axis=2)
    np.testing.assert_allclose(limits, np.sort(distances)[:, 16], rtol=1e-11)
    np.put_along_axis(distances, lists, np.inf, axis=1)
    assert (limits <= distances.min(axis=1) * (1 + 1e-14)).all()


def test_the_lists_of_tiles_stay_within_their_limit(monkeypatch):
    monkeypatch.setattr(tiles, "_MOST_COORDINATES", 5000)
    random = np.random.default_rng(0)
    points, queries = random.normal(size=(500, 2)), random.normal(size=(3000, 2))
    context = copy_context()
    context.run(assert_as_brute_force, points, [queries, queries[:500]], 3)
    used = context[search._latest].tiles
    assert used.made == len(used.lists)
    assert used.coordinates.size <= 5000


def test_threads_that_start_from_one_context_do_not_share_tiles():
    points = np.random.default_rng(0).normal(size=(500, 2))
    model, parent = KNeighborsClassifier().fit(points, np.arange(500) % 2), copy_context()
    parent.run(model.predict, points)
    same_thread, other_thread = parent.copy(), parent.copy()
    same_thread.run(model.predict, points)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(other_thread.run, model.predict, points).result()
    assert same_thread[search._latest] is parent[search._latest]
    assert other_thread[search._latest] is not parent[search._latest]


def test_queries_so_far_away_that_all_points_tie():
    random = np.random.default_rng(0)
    points, queries = random.normal(size=(400, 2)), random.normal(size=(300, 2))
    far = [1e12 + queries, 1e9 * queries, 1e200 * queries]
    assert_as_brute_force(points, far, 3, metric="minkowski", p=2)


@pytest.mark.parametrize(("features", "free", "share"), [(2, 2, 0.05), (20, 2, 0.05), (4, 4, 0.3)])
def test_most_distances_are_never_measured(measured, features, free, share):
    random = np.random.default_rng(0)
    points, queries = random.normal(size=(2, 6000, features))
    queries[:, free:] = 0
    KNeighborsClassifier(5, "manhattan").fit(points, np.arange(6000) % 2).predict(queries)
    assert 0 < sum(measured) < share * 6000**2


@pytest.mark.parametrize("shape", ["a cloud", "a lattice"])
@pytest.mark.parametrize("room", [10, 10**6])
def test_the_errors_in_many_features_share_one_search(shape, room, monkeypatch):
    searches, nearest = [], search.nearest
    monkeypatch.setattr(search, "nearest", lambda *given: searches.append(1) or nearest(*given))
    monkeypatch.setattr(search, "_MOST_OWN_ENTRIES", room)
    points = SHAPES[shape](np.random.default_rng(0), (300, 6))
    points[:20] = points[20:40]
    model = KNeighborsClassifier(metric="manhattan").fit(points, np.arange(300) % 2)
    expected = cKDTree(points).query(points, 51, p=1)[0]
    for k in (5, 6, 51):
        kth = np.full(300, np.nan)
        for found in model.search_.around(points, k):
            kth[found.queries] = found.kth_distance(k)[:, 0]
        np.testing.assert_allclose(kth, expected[:, k - 1], rtol=1e-12)
    assert len(searches) == (3 if room == 10 else 1)


class OneSecond:
    def expect(self, seconds, advice):
        if seconds > 1:
            raise TooCostly("request", advice or "")


def test_too_many_neighbours_are_refused_before_any_is_measured(measured):
    points = np.random.default_rng(0).normal(size=(20_000, 2))
    model = KNeighborsClassifier(10_000).fit(points, np.arange(20_000) % 2)
    with enforce(OneSecond()), pytest.raises(TooCostly, match="smaller k"):
        model.predict(points)
    assert not measured


def test_a_slow_search_in_many_features_is_refused_within_its_first_group(measured, monkeypatch):
    # Each step of the search seems to take 40 ms.
    monkeypatch.setattr(budget, "cpu_seconds", lambda: 0.04 * len(measured))
    points = np.random.default_rng(0).normal(size=(10_000, 8))
    model = KNeighborsClassifier(metric="manhattan").fit(points, np.arange(10_000) % 2)
    with enforce(OneSecond()), pytest.raises(TooCostly):
        model.predict(-points)
    assert len(measured) == 2  # the group's radius, and its centre's distances


@pytest.mark.parametrize("metric", METRICS, ids=named)
@pytest.mark.parametrize("numbers", [0, 2])
def test_many_ties_among_features_of_0_or_1(metric, numbers):
    random = np.random.default_rng(numbers)
    bits = np.eye(14)[random.integers(0, 14, (400, 5))].reshape(400, -1)
    points = np.hstack([random.integers(0, 4, (400, numbers)) / 2, bits])
    # Its own points, others, and queries that are no longer 0 or 1.
    assert_as_brute_force(points[:300], [points[:300], points[300:], points[300:] / 2], 5, **metric)
