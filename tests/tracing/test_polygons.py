"""The tracer on functions whose regions are known, with no classifier in sight."""

import numpy as np
import pytest

from boundary_lab.maps.geojson import multipolygon, vertices_of
from boundary_lab.maps.window import view_window
from boundary_lab.planes.slice import Slice
from boundary_lab.tracing.boxes import trace_boxes
from boundary_lab.tracing.intervals import trace_line
from boundary_lab.tracing.polygons import trace
from boundary_lab.tracing.surfaces import trace_surfaces
from boundary_lab.tracing.wedges import trace_wedges
from tests.support.tiling import check_borders, check_tiling

UNIT = {"x": [0, 1], "y": [0, 1]}
NO_SEEDS = np.empty((0, 2))


def shapes_of(tiling):
    square = view_window(Slice.of_numbers(np.zeros(2), [0, 1]), np.array([[0.0, 1], [0, 1]]))
    places = vertices_of(tiling, square)
    regions = {at: multipolygon(tiling, places, at) for at in range(max(tiling.polygons) + 1)}
    borders = [
        {"between": (one.left, one.right), "path": [places[vertex] for vertex in one.path]}
        for one in tiling.borders
    ]
    check_borders(borders, regions, UNIT)
    return check_tiling(regions, UNIT)


def traced(function, seeds=NO_SEEDS, smooth=True):
    return shapes_of(trace(lambda xy: function(*xy.T).astype(int), np.array(seeds), smooth=smooth))


def test_one_label_gives_the_square():
    assert len(traced(lambda x, y: 0 * x)[0].geoms[0].exterior.coords) == 5


def test_a_line_is_two_vertices_and_leaves_no_band_of_the_label_between():
    shapes = traced(lambda x, y: 2 * (y > 0.2 + 0.5 * x))
    assert shapes[1].is_empty
    assert shapes[0].area == pytest.approx(0.45, abs=1e-4)
    assert len(shapes[0].geoms[0].exterior.coords) <= 6


@pytest.mark.parametrize(("teeth", "fewest", "most"), [(2, 0, 4000), (45, 8000, 10**5)])
def test_long_facets_take_a_coarser_grid_than_short_ones(teeth, fewest, most):
    asked = []

    def zigzag(x, y):
        asked.append(len(x))
        return y > 0.3 + 4 * np.abs(x * teeth % 1 - 0.5) / max(teeth, 20)

    area = traced(zigzag, smooth=False)[0].area
    assert area == pytest.approx(0.3 + 1 / max(teeth, 20), abs=2e-4)
    assert fewest < sum(asked) < most


def test_each_hole_goes_to_the_ring_just_around_it():
    shapes = traced(lambda x, y: (np.hypot(x - 0.5, y - 0.5) // 0.1).clip(0, 4) % 2)
    assert sorted(len(polygon.interiors) for polygon in shapes[0].geoms) == [0, 1, 1]
    assert shapes[1].area == pytest.approx(np.pi * (0.04 - 0.01 + 0.16 - 0.09), abs=2e-4)


def test_four_labels_meet_at_a_point():
    shapes = traced(lambda x, y: (x > 0.3) + 2 * (y > 0.6))
    assert [shape.area for shape in shapes.values()] == pytest.approx(
        [0.18, 0.42, 0.12, 0.28], abs=2e-4
    )


def test_a_chequerboard_is_all_saddles():
    shapes = traced(lambda x, y: (x * 8 // 1 + y * 8 // 1) % 2)
    assert shapes[0].area == pytest.approx(0.5, abs=1e-3)


def test_a_label_that_holds_only_on_a_line_is_not_drawn():
    assert list(traced(lambda x, y: (x == 0.5) | (x == y) | (y == 1) | (x + y == 1))) == [0]


def test_a_seed_finds_an_island_that_the_coarse_grid_misses():
    def speck(x, y):
        return np.hypot(x - 0.513, y - 0.487) < 0.002

    assert list(traced(speck)) == [0]
    assert traced(speck, [[0.513, 0.487]])[1].area == pytest.approx(np.pi * 0.002**2, rel=0.25)


def test_a_sliver_is_followed_from_one_seed_and_stays_in_one_piece():
    shapes = traced(lambda x, y: abs(y - 0.11 - 0.7 * x) < 0.0008, [[0.5, 0.46]])
    assert len(shapes[1].geoms) == 1
    assert shapes[1].area == pytest.approx(0.0016, rel=0.05)


@pytest.mark.parametrize("seed", range(3))
def test_noise_still_tiles(seed):
    noise = np.random.default_rng(seed).integers(0, 5, (301, 301))

    def patch(x, y):
        return noise[(x * 300).astype(int), (y * 300).astype(int)] * (np.hypot(x, y) < 0.2)

    assert len(traced(patch, smooth=False)) == 5


@pytest.mark.parametrize("width", [2e-4, 1e-3, 5e-3])
def test_a_band_between_two_labels_stays_whole_however_thin(width):
    shapes = traced(lambda x, y: np.digitize(np.hypot(x - 0.5, y - 0.45), [0.3, 0.3 + width]))
    (ring,) = shapes[1].geoms
    assert len(ring.interiors) == 1
    assert ring.area == pytest.approx(2 * np.pi * 0.3 * width, rel=0.1)


@pytest.mark.parametrize("seed", range(4))
def test_thin_bands_meet_where_their_regions_do(seed):
    centres = np.random.default_rng(seed).random((12, 2))

    def cells(x, y):
        distances = np.hypot(x[:, None] - centres[:, 0], y[:, None] - centres[:, 1])
        nearest, second = np.sort(distances)[:, :2].T
        return np.where(second - nearest < 6e-4, 255, distances.argmin(axis=1))

    shapes = traced(cells, smooth=False)
    assert [len(shapes[label].geoms) for label in range(12)] == [1] * 12
    bare = sum((shapes[a] & shapes[b]).length for a in range(12) for b in range(a))
    assert bare < 0.01 * shapes[255].length / 2


def boxes(cuts, table):
    def classify(xy):
        return table[cuts[0].searchsorted(xy[:, 0]), cuts[1].searchsorted(xy[:, 1])]

    tiling = trace_boxes(classify, cuts, NO_SEEDS)
    widths, heights = (np.diff(np.r_[0, one.clip(0, 1), 1]) for one in cuts)
    areas = np.bincount(table.ravel(), np.outer(widths, heights).ravel())
    return tiling, [shape.area for shape in shapes_of(tiling).values()], areas


@pytest.mark.parametrize(("columns", "rows"), [(1, 1), (1, 4), (2, 2), (9, 30), (40, 25)])
def test_boxes_are_exact_with_square_corners(columns, rows):
    random = np.random.default_rng(rows)
    cuts = [np.sort(random.uniform(-0.1, 1.1, count - 1)) for count in (columns, rows)]
    tiling, areas, expected = boxes(cuts, random.integers(0, 4, (columns, rows)))
    assert areas == pytest.approx(expected, abs=2e-5)
    for border in tiling.borders:
        assert abs(np.diff(tiling.vertices[border.path], axis=0)).min(axis=1).max() < 5e-6


@pytest.mark.parametrize(("count", "error"), [(300, 2e-5), (2000, 5e-4)])
def test_many_boxes_are_followed_along_the_boundary(count, error):
    cuts = np.sort(np.random.default_rng(0).normal(0.5, 0.2, (2, count)))
    x, y = np.meshgrid(*[np.r_[0, one] for one in cuts], indexing="ij", sparse=True)
    _, areas, expected = boxes(cuts, (np.hypot(x - 0.5, y - 0.5) < 0.3) + 2 * (x > y))
    assert areas == pytest.approx(expected, abs=error)


APEXES = [
    [0.5, 0.5],
    [0.3, 0],
    [0, 0],
    [1, 1],
    [-0.5, 0.4],
    [-1, -2],
    [0.2, 7],
    [1 + 1e-9, 0.5],
    [-1e6, 3e6],
]


@pytest.mark.parametrize("apex", APEXES, ids=str)
@pytest.mark.parametrize("turn", [0, 0.37])
def test_wedges(apex, turn):
    sectors = 24 * max(1, round(np.hypot(*apex)))

    def fan(xy):
        angles = np.arctan2(*(xy - apex).T[::-1]) / (2 * np.pi)
        return (np.floor(angles * sectors + turn) % 3).astype(int)

    shapes = shapes_of(trace_wedges(fan, np.array(apex, float), NO_SEEDS))
    labels = fan(np.random.default_rng(0).random((100_000, 2)))
    for label, shape in shapes.items():
        assert shape.area == pytest.approx((labels == label).mean(), abs=0.006)


def test_thresholds_are_exact_and_a_tie_at_a_point_is_no_interval():
    def steps(x):
        return np.select(
            [abs(x[:, 0] - 0.3) < 1e-10, x[:, 0] < 0.3, x[:, 0] < 0.70001], [2, 0, 1], 0
        )

    found = trace_line(steps, np.array([0.3]), 1e-12)
    assert found.labels.tolist() == [0, 1, 0]
    assert found.ends == pytest.approx([0, 0.3, 0.70001, 1], abs=1e-9)


@pytest.mark.parametrize("seeds", [0, 20_000])
def test_noise_along_a_line_costs_little_and_spoils_no_other_threshold(seeds):
    random, asked = np.random.default_rng(0), []

    def noisy(x):
        asked.append(len(x))
        assert sum(asked) < 2_000_000
        return np.where(x[:, 0] < 0.8, random.integers(2, size=len(x)), 2 + (x[:, 0] > 0.9))

    found = trace_line(noisy, np.linspace(0, 1, seeds), 1e-12)
    assert (np.diff(found.ends) > 0).all()
    assert (found.labels[-1], found.ends[-2]) == (3, pytest.approx(0.9, abs=1e-11))


def test_a_flat_surface_is_flat_and_reaches_the_faces():
    (surface,) = trace_surfaces(lambda xyz: (xyz @ [0.2, 0.3, 1] > 0.7).astype(int), 12)
    assert surface.vertices @ [0.2, 0.3, 1] == pytest.approx(0.7, abs=3e-4)
    a, b, c = surface.vertices[surface.triangles.T]
    assert np.cross(b - a, c - a)[:, 2].sum() / 2 == pytest.approx(1)


def test_a_thin_band_has_two_whole_surfaces():
    surfaces = trace_surfaces(lambda xyz: np.digitize(xyz @ [0.2, 0.3, 1], [0.7, 0.702]), 12)
    assert [surface.between for surface in surfaces] == [(0, 1), (1, 2)]
    for surface in surfaces:
        a, b, c = surface.vertices[surface.triangles.T]
        assert np.cross(b - a, c - a)[:, 2].sum() / 2 == pytest.approx(1)


@pytest.mark.parametrize(("width", "more_cuts"), [(0.01, 0), (0.42, 0), (0.42, 50)])
def test_a_box_between_two_labels_is_closed_and_has_its_whole_volume(width, more_cuts):
    def classify(xyz):
        return np.where((abs(xyz - 0.53) < width / 2).all(axis=1), 0, 1 + (xyz[:, 0] > 0.53))

    cuts = np.r_[0.53 + width * np.array([-0.5, 0, 0.5]), np.linspace(0, 1, more_cuts)]
    *halves, _ = trace_surfaces(classify, 12, [cuts] * 3)
    volume = sum(np.linalg.det(one.vertices[one.triangles]).sum() for one in halves) / 6
    assert abs(volume) == pytest.approx(width**3, rel=0.01 if width > 0.1 else 0.2)
