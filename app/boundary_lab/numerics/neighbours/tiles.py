"""A quicker search for the queries of a map, which crowd along its boundaries.

The queries' box is cut into tiles, and a tile lists the points nearest to its centre. A query in
it measures only that list. By the triangle inequality, a point that was left off is no nearer than

    (distance from the centre to the first point left off) − (distance from the centre to the query)

so a query whose k-th is nearer than that has found its true neighbours. Any other asks the blocks.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import batches
from boundary_lab.numerics.neighbours.blocks import Blocks
from boundary_lab.numerics.neighbours.embedding import norm
from boundary_lab.numerics.neighbours.shortlists import Found
from boundary_lab.numerics.rounding import TOLERANCE

# So many queries are tried first, to choose the size of a tile.
_PROBES = 32
# These keep a tile's number within 64 bits, and its side above 0.
_MOST_ALONG, _LEAST_SIDE = 2**20, 1e-300
# Tiles beyond so many share their slots. It is a prime, so that neighbours do not.
_MOST_SLOTS = 65_521
# The lists take at most 8 MB. Once that is full, other tiles stay without one.
_MOST_COORDINATES = 2**20
# Of so few tiles nearly all will be wanted, and it is quickest to list them all at once.
_FEW_TILES = 1024
# Fewer queries than this do not repay the fixed cost of making lists.
_FEWEST_ASKING = 24
_UNLISTED = -1


def list_length(k: int) -> int:
    """Over 3k, in the sixteens that numpy selects from best."""
    return 16 * (k // 5 + 1)


class Tiles:
    """A tile gets its list once two queries have come. The proof holds for any list, so a query
    that tries another tile's only loses time."""

    def __init__(self, blocks: Blocks, k: int, queries: Floats, low: Floats, high: Floats) -> None:
        self.blocks, self.k, self.length = blocks, k, list_length(k)
        self.low, spans = low[:, None], (high - low)[:, None]
        # A tile's corners are then 0.7 of the leeway from its centre.
        side = 1.4 * self._leeway(queries) / norm(np.sign(high - low), blocks.points.p)
        along = np.ceil(spans / max(side, spans.max() / _MOST_ALONG, _LEAST_SIDE)).clip(1)
        self.along, self.sides = along.astype(np.int64), np.maximum(spans / along, _LEAST_SIDE)
        self.strides = self.along.cumprod()[:, None] // self.along  # from steps to a tile's number

        slots = min(int(self.along.prod()), _MOST_SLOTS)
        self.tile_in_slot = np.arange(slots, dtype=np.int64)
        self.list_of_slot, self.visits = np.full(slots, _UNLISTED), np.zeros(slots, dtype=np.intp)
        room, self.made = min(slots, _MOST_COORDINATES // (len(low) * self.length)), 0
        self.lists = np.empty((room, self.length), np.min_scalar_type(blocks.points.count))
        self.coordinates = np.empty((len(low), room, self.length))
        self.centres, self.limits = np.empty((len(low), room)), np.empty(room)

    def nearest(self, queries: Floats) -> Iterator[Found]:
        lists, size = self._lists_for(queries), 2 * len(queries) * self.length
        unlisted = (lists == _UNLISTED).nonzero()[0]
        if 8 * len(unlisted) < len(lists):
            # It is quicker to let these few try the first list than to set them apart.
            lists[unlisted] = 0
            for batch in batches(len(lists), size):
                yield from self._from_lists(queries, batch, lists[batch])
            return
        yield from self._from_blocks(queries, unlisted)
        if len(listed := (lists != _UNLISTED).nonzero()[0]):
            for batch in batches(len(listed), size):
                yield from self._from_lists(queries, listed[batch], lists[listed[batch]])

    def _from_blocks(self, queries: Floats, which: Ints) -> Iterator[Found]:
        for found in self.blocks.nearest(queries.take(which, axis=1), self.k):
            yield replace(found, queries=which[found.queries])

    def _from_lists(self, queries: Floats, which: Ints | slice, lists: Ints) -> Iterator[Found]:
        points, own = self.blocks.points, queries[:, which]
        listed, coordinates = self.lists.take(lists, axis=0), self.coordinates.take(lists, axis=1)
        found = points.nearest(which, own, listed, coordinates, self.k)
        off_centre = points.distances(points.measure(self.centres.take(lists, axis=1) - own))
        unproven = (found.reach + off_centre >= self.limits[lists]).nonzero()[0]
        if not len(unproven):
            yield found
            return
        # The true neighbours go in the place of the others, unless ties change their number.
        numbers, kept = np.arange(queries.shape[1])[which], np.ones(len(lists), dtype=bool)
        for true in self._from_blocks(own, unproven):
            if true.points.shape[1] == found.points.shape[1]:
                found.points[true.queries] = true.points
                found.distances[true.queries] = true.distances
                found.reach[true.queries] = true.reach
            else:
                kept[true.queries] = False
                yield replace(true, queries=numbers[true.queries])
        if kept.any():
            yield found.only(kept, numbers)

    def _lists_for(self, queries: Floats) -> Ints:
        """Each query's row in `lists`, after any that are due have been made."""
        steps = ((queries - self.low) / self.sides).astype(np.int64)
        tiles = (np.minimum(steps, self.along - 1) * self.strides).sum(axis=0)
        slots = (tiles % _MOST_SLOTS).astype(np.intp)
        lists: Ints = self.list_of_slot[slots]
        asking = (lists == _UNLISTED).nonzero()[0]
        if len(asking) < _FEWEST_ASKING:
            return lists
        self.tile_in_slot[slots[asking]] = tiles[asking]
        np.add.at(self.visits, slots[asking], 1)
        enough = 0 if len(self.visits) <= min(2 * len(asking), len(self.lists), _FEW_TILES) else 2
        due = ((self.visits >= enough) & (self.list_of_slot == _UNLISTED)).nonzero()[0]
        due = due[: len(self.lists) - self.made]
        for batch in batches(len(due), 4 * self.length):
            self._make_lists(due[batch])
        lists[asking] = self.list_of_slot[slots[asking]]
        return lists

    def _make_lists(self, slots: Ints) -> None:
        new = slice(self.made, self.made + len(slots))
        steps = self.tile_in_slot[slots] // self.strides % self.along
        self.centres[:, new] = self.low + (steps + 0.5) * self.sides
        lists, limits = self.blocks.shortlists(self.centres[:, new], self.length)
        self.lists[new] = lists
        self.coordinates[:, new] = self.blocks.points.filled.take(lists, axis=1)
        self.limits[new] = limits * (1 - TOLERANCE)
        self.list_of_slot[slots], self.made = np.arange(new.start, new.stop), new.stop

    def _leeway(self, queries: Floats) -> float:
        """How much further a list goes than its k-th point, where the points are rather dense."""
        probes = queries[:, :: queries.shape[1] // _PROBES | 1]
        kth, limits = (self.blocks.shortlists(probes, n)[1] for n in (self.k - 1, self.length - 1))
        return float(np.sort(limits - kth)[3 * len(kth) // 10])
