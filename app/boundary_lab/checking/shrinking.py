"""Makes a scene as small and as round as it can be while the code still goes wrong in it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.budget import cpu_seconds
from boundary_lab.checking.scenes import Random, Scene

# At which of a scene's queries the code goes wrong, in the way that is to be shown.
Failing = Callable[[Scene], Bools]
# Places that are worth asking about, among these points.
Places = Callable[[Floats, Ints], Floats]

SMALL = 8  # points, which can be worked by hand
_FRESH_STARTS = 12  # on each size of grid
_MOST_ROUNDINGS = 120


@dataclass
class Shrinker:
    """Each step tries a simpler scene, and keeps it if the code still fails."""

    scene: Scene
    failing: Failing
    places: Places
    unit: float
    fewest_points: int
    deadline: float  # for the search for round numbers, in CPU time
    random: Random = field(default_factory=lambda: np.random.default_rng(0))

    def shrink(self, keeps_labels: bool) -> Scene:
        if self.scene.has_integers:
            self._keep_if_failing(replace(self.scene, has_integers=False))
        self._drop_queries()
        if not keeps_labels:
            self._renumber()
        self._drop_features()
        self._drop_points(lambda X, y: np.concatenate([self.scene.queries, self.places(X, y)]))
        if self._move_to_grid():
            self._drop_points(self._grid_places)
        else:
            self._round_each_value()
        if not keeps_labels:
            self._renumber()
        return self.scene

    def _keep_if_failing(self, scene: Scene) -> bool:
        if fails := bool(self.failing(scene).any()):
            self.scene = scene
        return fails

    def _try_points(self, X: Floats, y: Ints, places: Places) -> bool:
        """Other points move the boundary, so the query is looked for afresh. The one that is
        nearest to them is the easiest to work with."""
        scene = replace(self.scene, X=X, y=y)
        if len(y) < self.fewest_points or len(set(y)) < 2:
            return False
        if len(scene.queries) > 1:
            return self._keep_if_failing(scene)
        queries = places(X, y)
        failing = queries[self.failing(replace(scene, queries=queries))]
        if not _is_among(scene.queries, self.scene.X).any():
            failing = failing[~_is_among(failing, X)]  # one would hide the other
        nearest = np.argsort(np.abs(failing - X.mean(axis=0)).sum(axis=1))[:2]
        return any(self._keep_if_failing(replace(scene, queries=failing[[at]])) for at in nearest)

    def _drop_queries(self) -> None:
        """Several stay only if the code fails just when it is asked about them together."""
        queries = self.scene.queries
        for at in np.flatnonzero(self.failing(self.scene))[:3]:
            if self._keep_if_failing(replace(self.scene, queries=queries[[at]])):
                return
        _drop(
            len(queries),
            lambda kept: self._keep_if_failing(replace(self.scene, queries=queries[kept])),
        )

    def _renumber(self) -> None:
        classes, codes = np.unique(self.scene.y, return_inverse=True)
        if not np.array_equal(classes, np.arange(len(classes))):
            self._keep_if_failing(replace(self.scene, y=codes))

    def _drop_features(self) -> None:
        """Two stay, so that it can be drawn."""
        X, queries = self.scene.X, self.scene.queries
        _drop(
            X.shape[1],
            lambda kept: self._keep_if_failing(
                replace(self.scene, X=X[:, kept], queries=queries[:, kept])
            ),
            2,
        )

    def _drop_points(self, places: Places) -> None:
        for label in np.unique(self.scene.y):
            X, y = self.scene.X, self.scene.y
            self._try_points(X[y != label], y[y != label], places)
        X, y = self.scene.X, self.scene.y
        _drop(len(y), lambda kept: self._try_points(X[kept], y[kept], places))

    def _move_to_grid(self) -> bool:
        """To a few whole units. Points that coincide hide each other, so no more of them may."""
        repeats = _repeats(self.scene.X)
        return len(self.scene.queries) == 1 and any(
            self._try_points(_tidy(X * self.unit), y, self._grid_places)
            for X, y in self._on_grids(self.scene.X, self.scene.y)
            if _repeats(X) <= repeats and cpu_seconds() < self.deadline
        )

    def _on_grids(self, X: Floats, y: Ints) -> Iterator[tuple[Floats, Ints]]:
        """The same points if they will do, and else new ones, with a few more if need be."""
        for more, size in enumerate((4, 6, 9)):
            yield np.round((X - X.min(axis=0)) / (np.ptp(X, axis=0).max() or 1) * size), y
            yield np.round(X / (np.abs(X).max() or 1) * size), y
            for _ in range(_FRESH_STARTS):
                labels = np.r_[y, self.random.choice(y, more if len(y) + more <= SMALL else 0)]
                low = self.random.choice([0, -size // 2])
                yield low + self.random.integers(0, size + 1, (len(labels), X.shape[1])), labels

    def _grid_places(self, X: Floats, y: Ints) -> Floats:
        low, high = X.min(axis=0) / self.unit - 1.5, X.max(axis=0) / self.unit + 1.5
        places = np.round(self.random.uniform(low, high, (64, X.shape[1])))
        return _tidy(np.unique(places, axis=0) * self.unit)

    def _round_each_value(self) -> None:
        """All at once or else one at a time, to ever more digits."""
        y, tries = self.scene.y, 0

        def keep(table: Floats) -> bool:
            return self._keep_if_failing(
                replace(self.scene, X=table[: len(y)], queries=table[len(y) :])
            )

        for digits in range(1, 5):
            table = _values(self.scene)
            steps = 10 ** (np.ceil(np.log10(np.ptp(table, axis=0).clip(1e-12))) - digits)
            rounded = _tidy(np.round(table / steps) * steps)
            if keep(rounded):
                return
            for cell in map(
                tuple, np.argwhere(rounded != table)[: max(_MOST_ROUNDINGS - tries, 0)]
            ):
                other = _values(self.scene)
                other[cell], tries = rounded[cell], tries + 1
                if cpu_seconds() < self.deadline:
                    keep(other)


def is_round(scene: Scene, unit: float) -> bool:
    units = _values(scene) / unit
    return np.allclose(units, units.round(), rtol=0)


def _is_among(queries: Floats, X: Floats) -> Bools:
    return np.asarray((queries[:, None] == X).all(axis=2).any(axis=1))


def _repeats(X: Floats) -> int:
    return len(X) - len(np.unique(X, axis=0))


def _values(scene: Scene) -> Floats:
    return np.concatenate([scene.X, scene.queries])


def _tidy(values: Floats) -> Floats:
    """3 × 0.1 becomes 0.3."""
    return np.array([float(f"{one + 0:.12g}") for one in values.flat]).reshape(values.shape)


def _drop(count: int, is_enough: Callable[[Ints], bool], fewest: int = 1) -> None:
    """Leaves out halves, then quarters and so on, and at last single items until none can go."""
    kept, size = np.arange(count), max(count // 2, 1)
    while size:
        before, start = len(kept), 0
        while start < len(kept):
            rest = np.delete(kept, slice(start, start + size))
            if len(rest) >= fewest and is_enough(rest):
                kept = rest
            else:
                start += size
        if size > 1 or len(kept) == before:
            size //= 2
