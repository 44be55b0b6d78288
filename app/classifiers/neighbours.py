"""Finding the nearest training points, and every point that ties with the last of them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from scipy.spatial import cKDTree

from app.arrays import Bools, Floats, Ints
from app.budget import batches, expect
from app.classifiers.decision import at_most
from app.classifiers.distances import norm
from app.classifiers.shortlists import Shortlists


@dataclass(frozen=True)
class Neighbours:
    """The sites around some queries: a column per query, nearest at the top."""

    queries: Ints  # (queries,) positions among all the queries that were asked about
    sites: Ints  # (width, queries)
    distances: Floats  # (width, queries)
    counts: Floats  # (width, queries) how many training points each site stands for
    slack: float

    def voters(self, k: int) -> Floats:
        """How many points vote from each site: the k nearest, and all as near as the k-th."""
        return self.counts * at_most(self.distances, self._kth_distance(k), self.slack)

    def open_ended(self, k: int) -> Bools:
        """The queries whose furthest site votes, so that sites beyond it might as well."""
        return at_most(self.distances[-1], self._kth_distance(k), self.slack)

    def _kth_distance(self, k: int) -> Floats:
        if (self.counts == 1).all():
            return np.asarray(self.distances[k - 1])
        enough = self.counts.cumsum(axis=0) >= k
        return np.asarray(np.where(enough, self.distances, np.inf).min(axis=0))

    def enough_for(self, k: int) -> "Neighbours":
        """Without the far rows that cannot vote for this k, even with one point left out."""
        furthest = self.distances[min(k, len(self.distances) - 1)]
        width = int(at_most(self.distances, furthest, self.slack).any(axis=1).sum()) or 1
        return Neighbours(
            self.queries,
            self.sites[:width],
            self.distances[:width],
            self.counts[:width],
            self.slack,
        )

    def without(self, sites: Ints) -> "Neighbours":
        """With one point fewer at each query's entry in `sites`."""
        return replace(self, counts=self.counts - (self.sites == sites[self.queries]))


class NeighbourSearch:
    """Repeated rows of one class are merged into one *site*, or their ties would cost n² steps."""

    def __init__(self, points: Floats, codes: Ints, p: float, slack: float) -> None:
        order = np.lexsort((*points.T, codes))
        points, codes = points[order], codes[order]
        first = np.r_[True, (points[1:] != points[:-1]).any(axis=1) | (codes[1:] != codes[:-1])]
        self.positions, self.codes = points[first], codes[first]
        self.site_of_point = np.empty_like(order)
        self.site_of_point[order] = first.cumsum() - 1
        self.counts = np.bincount(self.site_of_point).astype(float)
        self.p, self.slack = p, slack

        # The tree raises differences to the power p as they are. A power of two rescales them
        # without rounding, and any that would still overflow or vanish go the long way instead.
        self.zoom = 2.0 ** (20 - np.frexp(np.ptp(self.positions, axis=0).max())[1])
        self.safe_size = 10 ** (280 / (p if p < np.inf else 1)) / self.zoom
        gaps = np.diff(np.sort(self.positions, axis=0), axis=0) * self.zoom
        self.resolved = not ((gaps > 0) & (gaps < 1 / (self.safe_size * self.zoom))).any()
        self.tree = cKDTree(self.positions * self.zoom)
        self._shortlists: dict[int, Shortlists] = {}

    def around(self, queries: Floats, k: int) -> Iterator[Neighbours]:
        """Enough neighbours of each query to hold all its voters, for this k or a smaller one."""
        pending = np.arange(len(queries))
        width = k + 1
        while len(pending):
            width = min(width, len(self.positions))
            # A tree saves less with each feature, and nothing once there are dozens.
            visited = min(len(self.positions), width * 2 ** (queries.shape[1] // 2))
            steps = width + visited * queries.shape[1] // 100
            expect(6e-8 * steps * len(pending), "use fewer queries or points, or a smaller k")
            tied_to_the_end = []
            for batch in batches(len(pending), steps):
                found = self._nearest(queries, pending[batch], width)
                open_ended = found.open_ended(k) & (width < len(self.positions))
                tied_to_the_end.append(found.queries[open_ended])
                if not open_ended.all():
                    yield self._columns(found, np.flatnonzero(~open_ended))
            pending = np.concatenate(tied_to_the_end)
            width *= 2

    def _nearest(self, queries: Floats, chosen: Ints, width: int) -> Neighbours:
        rows = queries if len(chosen) == len(queries) else queries[chosen]
        if self.resolved and np.abs(rows - self.positions[0]).max() < self.safe_size:
            if width not in self._shortlists:
                self._shortlists[width] = Shortlists(self.tree, width, self.p)
            distances, sites = self._shortlists[width].nearest(rows * self.zoom)
            distances /= self.zoom
        else:
            distances, sites = self._measure_all(rows, width)
        return Neighbours(chosen, sites, distances, self.counts.take(sites), self.slack)

    def _measure_all(self, rows: Floats, width: int) -> tuple[Floats, Ints]:
        """The plain way: measure the distance to every site, and sort."""
        distances = np.empty((len(rows), width))
        sites = np.empty((len(rows), width), dtype=np.intp)
        for batch in batches(len(rows), self.positions.size):
            to_all = norm(rows[batch, None] - self.positions, self.p)
            sites[batch] = np.argsort(to_all, axis=1, kind="stable")[:, :width]
            distances[batch] = np.take_along_axis(to_all, sites[batch], axis=1)
        return distances.T, sites.T

    @staticmethod
    def _columns(found: Neighbours, kept: Ints) -> Neighbours:
        if len(kept) == len(found.queries):
            return found
        return Neighbours(
            found.queries[kept],
            found.sites.take(kept, axis=1),
            found.distances.take(kept, axis=1),
            found.counts.take(kept, axis=1),
            found.slack,
        )
