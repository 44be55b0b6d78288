"""A search in many features, where a box around some points says little about them.

The queries are split instead, into groups of near ones. That rules out most points if the
queries lie on a slice, and none if they are scattered. The rest are measured roughly, in single
precision, and only those that come close are measured exactly.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import Pace, batches
from boundary_lab.numerics.bits import as_offsets
from boundary_lab.numerics.neighbours.products import LEAST_POWER, Products, Singles, rounding_share
from boundary_lab.numerics.neighbours.shortlists import Found, Points, kth_least
from boundary_lab.numerics.rounding import TOLERANCE

_GROUP_SIZE = 512
_MOST_LISTED = 2**14
# So many queries of a group tell which feature varies most.
_PROBES = 64
# A looser bound on the distances lets too many points through.
_MOST_STRETCH = 1.25


@dataclass(frozen=True)
class _Rough:
    """Rough distances from a group of queries to the points that can be their voters."""

    near: Ints  # those points
    powers: Callable[[slice], Singles]  # for some of the queries: (queries, points)
    bound: Callable[[Floats, slice], Floats]  # from their k-th power, the most that a voter has


def nearest_by_groups(points: Points, queries: Floats, k: int) -> Iterator[Found]:
    count = queries.shape[1]
    # With few points, a larger group spreads its fixed cost.
    groups = near_groups(queries, np.arange(count), max(_GROUP_SIZE, 2**20 // points.count))
    measure_roughly = _by_products if points.p == 2 else _by_features
    pace, done = Pace(), 0
    for group in groups:
        rough = measure_roughly(points, queries.take(group, axis=1), k)
        first, found, lengths = 0, [], np.zeros(len(group), dtype=np.intp)
        # Singles take half the room of doubles, and most are dropped at once.
        for batch in batches(len(group), len(rough.near) // 3):
            listed, lengths[batch] = _shortlists(rough, batch, k)
            found.append(listed)
            done += len(lengths[batch])
            pace.expect(done, count - done)
            # A whole group is measured at once, unless its lists are long.
            own = lengths[first : batch.stop]
            if batch.stop >= len(group) or own.size * own.max() > _MOST_LISTED:
                lists = np.full((len(own), own.max()), points.count)
                lists[np.arange(own.max()) < own[:, None]] = np.concatenate(found)
                yield from points.nearest_listed(group[first : batch.stop], queries, lists, k)
                first, found = batch.stop, []


def near_groups(queries: Floats, members: Ints, size: int) -> Iterator[Ints]:
    """Splits the queries, (features, queries), where they vary most, until each group is small."""
    count = len(members)
    if count <= size:
        yield members
        return
    probes = queries.take(members[:: 1 + count // _PROBES], axis=1)
    middles = probes.mean(axis=1, keepdims=True)
    feature = np.abs(probes - middles).sum(axis=1).argmax()
    values = queries[feature].take(members)
    # At the mean, which parts a category's 0s from its 1s, unless one side would get too few.
    cut = min(max(np.count_nonzero(values < middles[feature]), count // 4), count - count // 4)
    members = members[values.argpartition(cut)]
    yield from near_groups(queries, members[:cut], size)
    yield from near_groups(queries, members[cut:], size)


def centre_of(queries: Floats) -> Floats:
    """Their mean, shaped (features, 1). It is exact in the features that they share."""
    return np.asarray(queries[:, :1] + (queries - queries[:, :1]).mean(axis=1, keepdims=True))


def _shortlists(rough: _Rough, batch: slice, k: int) -> tuple[Ints, Ints]:
    """A list for each query that holds all its voters, end to end, and the lists' lengths.

    The points are dealt into piles, and one pass finds each pile's least power. The k-th of those
    is at least the k-th of all, and only the few piles that come within its bound are opened.
    """
    powers = rough.powers(batch)
    queries, count = powers.shape
    depth = max(1, int((count / (16 * k)) ** 0.5))
    piles, extra = divmod(count, depth)
    least = powers[:, : count - extra].reshape(queries, depth, piles).min(axis=1)
    np.minimum(least[:, :extra], powers[:, count - extra :], out=least[:, :extra])
    kth = np.maximum(kth_least(least, k), LEAST_POWER, dtype=float)
    bounds = rough.bound(kth, batch).astype(np.float32)

    rows, opened = np.divmod((least <= bounds[:, None]).ravel().nonzero()[0], piles)
    members = opened[:, None] + np.arange(0, count, piles)
    close = powers.take(members + count * rows[:, None], mode="clip") <= bounds[rows, None]
    close[:, -1] &= members[:, -1] < count
    entries = close.ravel().nonzero()[0]
    return rough.near[members.take(entries)], np.bincount(rows[entries // close.shape[1]])


def _within_reach(points: Points, queries: Floats, centre: Floats, k: int) -> tuple[Ints, float]:
    """The points that can be voters, and how far from the centre they are at most."""
    to_centre = points.distances(points.measure(points.columns - centre))
    limit = _limit(points, queries, centre, kth_least(to_centre[None], k)[0])
    return np.flatnonzero(to_centre <= limit), limit


def _limit(points: Points, queries: Floats, centre: Floats, kth: float) -> float:
    """If the centre has k points within d, a query at r from it has k within d + r, and those are
    within d + 2r of the centre."""
    radius = points.distances(points.measure(queries - centre)).max()
    return float((kth + 2 * radius) * (1 + 2 * TOLERANCE) + points.slack)


def _by_products(points: Points, queries: Floats, k: int) -> _Rough:
    centre, products = centre_of(queries), points.products
    stretch, is_fine = 1 + 2 * rounding_share(len(queries)), False
    if products and products.can_hold(queries):
        to_centre, errors = products.squares_to(centre), products.error(queries, centre)
        kth, error = float(kth_least(to_centre[None], k)[0]), errors.min()
        is_fine = 10 * error**2 < kth
    if products and is_fine:
        limit = _limit(points, queries, centre, (stretch * (kth + error**2)) ** 0.5 * products.unit)
        near = np.flatnonzero(to_centre <= stretch * (limit / products.unit) ** 2 + error**2)
        if 4 * len(near) > 3 * points.count:  # leaving out a few takes longer than measuring them
            near = np.arange(points.count)
        chosen = near
    else:
        # About the middle of all the points, rounding would hide which of these are nearest.
        near = _within_reach(points, queries, centre, k)[0]
        chosen = np.arange(len(near))
        products = Products(points.filled.take(near, axis=1), centre, queries)
        to_centre, errors = products.squares, products.error(queries, centre)

    def bound(kth: Floats, batch: slice) -> Floats:
        # The true k-th is within the error of the rough one, and so is each voter of its own.
        squares = errors[batch] ** 2
        reach = np.sqrt(stretch * (kth + squares)) + points.slack / products.unit
        return np.asarray(stretch * reach**2 + squares)

    return _Rough(near, products.of(queries, centre, to_centre, chosen), bound)


def _by_features(points: Points, queries: Floats, k: int) -> _Rough:
    centre = centre_of(queries)
    near, limit = _within_reach(points, queries, centre, k)
    # In this unit they are all within 1 of the centre, so no rough distance is off by `error`.
    unit, error = limit or 1, 1e-6 * (len(queries) + 4)
    p, stretch = _easier_order(points.p, len(queries))
    exponent, combine = (1, np.maximum) if p == np.inf else (p, np.add)
    bits = points.bits if points.bits and points.bits.suit(queries) else None
    features = np.flatnonzero(~bits.features) if bits else np.arange(len(queries))
    own, others = (
        ((columns - centre[features]) / unit).astype(np.float32)
        for columns in (queries[features], points.filled[np.ix_(features, near)])
    )

    def powers(batch: slice) -> Singles:
        totals = _sums_of_powers(others, p, own[:, batch])
        if bits:
            differing = bits.differing(queries[:, batch], near[None])
            terms = (as_offsets(np.arange(len(queries) + 1), p) / unit).clip(max=4) ** exponent
            combine(totals, terms.astype(np.float32).take(differing), out=totals)
        return totals

    def bound(kth: Floats, _: slice) -> Floats:
        reach = (kth ** (1 / exponent) + error) * stretch + points.slack / unit
        return np.asarray((reach + error) ** exponent)

    return _Rough(near, powers, bound)


def _easier_order(p: float, features: int) -> tuple[float, float]:
    """A whole number q near p, since its powers are quick, and how far it may misjudge a ratio
    of two distances: Lp and Lq lengths differ by a factor from 1 to features^|1/p − 1/q|."""
    q = float(np.round(p))
    stretch = features ** abs(1 / p - 1 / q)
    return (q, stretch) if stretch < _MOST_STRETCH else (p, 1)


def _sums_of_powers(points: Singles, p: float, queries: Singles) -> Singles:
    """Σ |qᵢ − xᵢ|ᵖ for every pair, or the largest |qᵢ − xᵢ| if p is infinite."""
    combine = np.maximum if p == np.inf else np.add
    totals = np.zeros((queries.shape[1], points.shape[1]), np.float32)
    # A few queries at a time, whose terms stay in the cache.
    for batch in batches(len(totals), 4 * points.shape[1]):
        total, terms = totals[batch], np.empty_like(totals[batch])
        for own, others in zip(queries[:, batch], points, strict=True):
            np.abs(np.subtract(others, own[:, None], out=terms), out=terms)
            combine(total, terms if p == np.inf else _power(terms, p), out=total)
    return totals


def _power(values: Singles, p: float) -> Singles:
    """By multiplying if p is whole, which is several times quicker than `**`."""
    if p % 1:
        return np.asarray(values**p)
    if p == 1:
        return values
    square = np.square(_power(values, p // 2))
    return np.multiply(square, values, out=square) if p % 2 else square
