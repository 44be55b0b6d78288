"""Seeded scenes that tell right from nearly right, and the places to ask about in them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boundary_lab.arrays import Floats, Ints
from boundary_lab.checking.textbook import Decide, Textbook

Random = np.random.Generator
# In no order and with gaps. None is negative, so that `np.bincount` is a fair way to count.
_ODD_LABELS = (7, 2, 5, 11, 3, 20, 14, 9, 30, 16, 12, 25)


@dataclass(frozen=True)
class Scene:
    X: Floats
    y: Ints
    queries: Floats
    has_integers: bool = False

    @property
    def given_X(self) -> NDArray[Any]:
        """A copy, with the type that the code gets."""
        return self.X.astype(int if self.has_integers and not (self.X % 1).any() else float)


@dataclass(frozen=True)
class Recipe:
    classes: int = 2
    features: int = 2
    extra: int = 4  # a class has up to so many points more than its covariance needs
    apart: float = 4  # how far the classes' centres lie from the middle
    units: tuple[float, ...] = (1,)  # of each feature, in turn
    offset: float = 0
    grid: float = 1 / 64  # of whole numbers, many distances are equal
    has_integers: bool = False  # as the type of X
    is_sorted: bool = False
    has_repeats: bool = False
    has_odd_labels: bool = False
    has_lone_point: bool = False  # as a class of its own
    queries: int | None = None  # exactly so many are asked about; 0 for as many as there are points


# The plainest come first, since the first difference that is found is the one that is shown.
RECIPES = (
    *[Recipe(), Recipe(classes=3), Recipe(extra=12), Recipe(classes=3, apart=2)] * 3,
    *[Recipe(apart=8), Recipe(grid=1), Recipe(classes=3, grid=1), Recipe(classes=4, apart=1)] * 2,
    *[Recipe(units=(8, 0.5)), Recipe(classes=3, units=(1, 4)), Recipe(units=(0.125,))] * 2,
    Recipe(offset=10, apart=8),
    Recipe(classes=3, offset=-20),
    Recipe(offset=1000),
    Recipe(classes=3, units=(1000,)),
    Recipe(units=(100_000,)),
    Recipe(classes=3, units=(1 / 1024,)),
    *[Recipe(features=3), Recipe(classes=3, features=4), Recipe(features=8, apart=2)],
    *[Recipe(classes=6, extra=1), Recipe(classes=12, extra=1, apart=8)],
    *[Recipe(is_sorted=True), Recipe(classes=3, is_sorted=True, extra=12)],
    *[Recipe(has_repeats=True), Recipe(classes=3, has_repeats=True, grid=1)] * 2,
    *[Recipe(has_odd_labels=True), Recipe(classes=3, has_odd_labels=True)] * 2,
    *[Recipe(has_integers=True), Recipe(classes=3, has_integers=True)] * 2,
    Recipe(classes=3, has_lone_point=True),
    *[Recipe(queries=1), Recipe(classes=3, queries=1), Recipe(queries=2), Recipe(queries=0)],
    Recipe(extra=0, queries=1100),
    Recipe(classes=3, extra=40),
    Recipe(extra=320, apart=6),
)


def draw_points(
    recipe: Recipe, textbook: Textbook, labels: Sequence[int] | None, random: Random
) -> tuple[Floats, Ints]:
    """Each class is a tilted cloud of its own size. `labels` are the only ones allowed."""
    names = sorted(labels or ()) or (
        _ODD_LABELS if recipe.has_odd_labels else range(recipe.classes)
    )
    classes, features = min(recipe.classes, len(names)), recipe.features
    least = max(features + 1, -(-(textbook.fewest_points() + 2) // classes))
    sizes = least + random.integers(recipe.extra // 8, recipe.extra + 1, classes)
    sizes[0] = 1 if recipe.has_lone_point else max(sizes[0], least + recipe.extra * 3 // 4)
    clouds = [
        random.uniform(-recipe.apart, recipe.apart, features)
        + random.normal(size=(size, features))
        @ (np.eye(features) + random.normal(0, 0.4, (features, features)))
        * random.uniform(1, 2.5)
        for size in sizes
    ]
    X = np.round(np.concatenate(clouds) / recipe.grid) * recipe.grid + recipe.offset
    y = np.repeat(random.permutation(names[:classes]), sizes)
    rows = random.permutation(len(y))
    if recipe.has_repeats:
        rows = random.permutation(np.r_[rows, random.choice(rows[:4], 6)])
    if recipe.is_sorted:
        rows = np.argsort(y, kind="stable")
    X = X[rows] * np.resize(recipe.units, features) * textbook.unit()
    return X.round() if recipe.has_integers else X, y[rows].astype(np.intp)


def draw_queries(
    X: Floats, deciders: Sequence[Decide], random: Random, count: int | None = None
) -> Floats:
    """Among the points, on them, far from them, and just inside each decider's boundaries."""
    spread = X.std(axis=0)

    def near(count: int, reach: float) -> Floats:
        return random.normal(random.choice(X, count), reach * spread)

    usual = np.concatenate([near(max(2 * (count or 0), 24), 0.7), near(4, 0), near(4, 3)])
    edges = [_edges(decide, usual, 24 // len(deciders), random) for decide in deciders]
    return np.concatenate([usual, *edges])


def _edges(decide: Decide, places: Floats, count: int, random: Random) -> Floats:
    """By bisection, the last place that is settled on the way from one class to another."""
    labels, is_settled = decide(places)
    pairs = np.argwhere(is_settled[:64, None] & (labels[:64, None] != labels[:64]))
    if not len(pairs):
        return places[:0]
    first, second = random.choice(pairs, count).T
    inside, outside = places[first], places[second]
    for _ in range(12):
        middle = (inside + outside) / 2
        found, is_settled = decide(middle)
        stays = (is_settled & (found == labels[first]))[:, None]
        inside, outside = np.where(stays, middle, inside), np.where(stays, outside, middle)
    return inside
