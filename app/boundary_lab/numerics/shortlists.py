"""A quicker neighbour search for the queries of a map, which crowd along its boundaries.

The plane is cut into square tiles, and the tree is asked once for the points nearest to a tile's
centre. A query in that tile only sorts this shortlist. By the triangle inequality, a point that
was left off it is no nearer to the query than

    (distance from the centre to the first point left off) − (distance from the centre to the query)

so neighbours within that bound are the true ones. For any other query, the tree is asked.
"""

from contextvars import ContextVar

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.numerics.exhaustive import Tree

_FEWEST_QUERIES = 300
_FEWEST_QUERIES_PER_NEW_TILE = 3
_MOST_TILES_ALONG = 128
_LONGEST_LIST = 64  # a power of two
_UNLISTED = -1

# Lists grow as they are used, and a fit may serve two requests at once. So each request keeps
# its own lists, for the tree that it used last.
_latest: ContextVar[tuple[Tree, dict[int, "Shortlists"]]] = ContextVar("shortlists")


def shortlists_for(tree: Tree, width: int, p: float) -> "Shortlists":
    latest = _latest.get(None)
    if latest is None or latest[0] is not tree:
        _latest.set((tree, {}))
    by_width = _latest.get()[1]
    if width not in by_width:
        by_width[width] = Shortlists(tree, width, p)
    return by_width[width]


class Shortlists:
    """Finds `width` neighbours, as the tree does. A tile gets its list when it is first used."""

    def __init__(self, tree: Tree, width: int, p: float) -> None:
        self.tree, self.width, self.p = tree, width, p
        self.length = -(-width // 4) * 8  # twice the width, in the eights that numpy sorts best
        # A tile is then about half as wide as a neighbourhood.
        self.along = int(8 * np.sqrt(tree.n / width))
        span = 1.5 * (tree.maxes - tree.mins).max()
        self.usable = (
            tree.m == 2
            and span > 0
            and self.along <= _MOST_TILES_ALONG
            and self.length <= min(_LONGEST_LIST, tree.n - 1)
        )
        self.side = span / self.along
        self.corner = (tree.mins + tree.maxes - span)[:, None] / 2

        self.list_of_tile = np.full(self.along**2 if self.usable else 0, _UNLISTED)
        self.points = np.empty((0, self.length), dtype=np.intp)
        self.positions = np.empty((2, 0, self.length))
        self.first_left_off = np.empty(0)

    def nearest(self, queries: Floats) -> tuple[Floats, Ints]:
        """The distances and the points, each shaped (width, queries), nearest at the top."""
        if not self.usable or len(queries) < _FEWEST_QUERIES:
            return self._ask_tree(queries, self.width)
        coordinates = np.ascontiguousarray(queries.T)
        steps = ((coordinates - self.corner) / self.side).clip(0, self.along - 1).astype(np.intp)
        tiles = steps[0] * self.along + steps[1]
        unlisted = np.zeros(len(self.list_of_tile), dtype=bool)
        unlisted[tiles] = self.list_of_tile[tiles] == _UNLISTED
        new = np.flatnonzero(unlisted)
        if _FEWEST_QUERIES_PER_NEW_TILE * len(new) > len(queries):
            return self._ask_tree(queries, self.width)
        if len(new):
            self._make_lists(new)

        lists = self.list_of_tile[tiles]
        distances, points = self._sort_lists(lists, coordinates)
        off_centre = self._root(self._powers(coordinates - self._centres(steps)))
        unproven = np.flatnonzero(distances[-1] + off_centre > self.first_left_off[lists])
        if len(unproven):
            found = self._ask_tree(queries[unproven], self.width)
            distances[:, unproven], points[:, unproven] = found
        return distances, points

    def _ask_tree(self, queries: Floats, width: int) -> tuple[Floats, Ints]:
        distances, points = self.tree.query(queries, width, p=self.p)
        return np.reshape(distances, (-1, width)).T.copy(), np.reshape(points, (-1, width)).T.copy()

    def _centres(self, steps: Ints) -> Floats:
        centres: Floats = self.corner + (steps + 0.5) * self.side
        return centres

    def _make_lists(self, tiles: Ints) -> None:
        centres = self._centres(np.array(np.divmod(tiles, self.along)))
        distances, points = self._ask_tree(centres.T, self.length + 1)
        listed = points[:-1].T
        self.list_of_tile[tiles] = len(self.points) + np.arange(len(tiles))
        self.points = np.concatenate([self.points, listed])
        self.positions = np.concatenate([self.positions, self.tree.data.T.take(listed, 1)], axis=1)
        self.first_left_off = np.concatenate([self.first_left_off, distances[-1]])

    def _sort_lists(self, lists: Ints, coordinates: Floats) -> tuple[Floats, Ints]:
        offsets = self.positions.take(lists, axis=1)
        offsets -= coordinates[:, :, None]
        powers = self._powers(offsets)
        # `sort` is far quicker than `argsort`, so each number carries its place in the list in
        # its last six bits. That moves it by 1e-14 of itself, well within the tolerance of a tie.
        bits = powers.view(np.int64)
        bits &= -_LONGEST_LIST
        bits |= np.arange(self.length)
        powers.sort(axis=1)
        first = bits[:, : self.width].T.copy()
        places = first & (_LONGEST_LIST - 1)
        first -= places
        return self._root(first.view(float)), self.points.take(places + lists * self.length)

    def _powers(self, offsets: Floats) -> Floats:
        """|dx|ᵖ + |dy|ᵖ, which ranks as the distance does. Overwrites `offsets`."""
        dx, dy = np.abs(offsets, out=offsets)
        if self.p == np.inf:
            return np.asarray(np.maximum(dx, dy, out=dx))
        offsets **= self.p
        return np.asarray(np.add(dx, dy, out=dx))

    def _root(self, powers: Floats) -> Floats:
        return powers if self.p == np.inf else powers ** (1 / self.p)
