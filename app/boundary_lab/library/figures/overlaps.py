"""Keeps one class's points from hiding another's."""

from collections.abc import Callable, Iterator

import numpy as np

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.maps.window import Window

_OF_A_STEP = 0.3
# Of the view. The least lets one marker show beside another, and the most stays in its margin.
_LEAST_REACH, _MOST_REACH = 0.007, 0.07
# Of the points. If fewer share a place with another class, numbers are left exact.
_HIDDEN = 0.02
_RING = 6
_TOP_ROUND, _GROWTH = 24, 2.3


def spread_in_bands(points: Floats, is_band: Bools) -> Floats:
    """Along each axis of categories. All across a band the colour is the same."""
    if not is_band.any():
        return points
    shares = np.random.default_rng(0).uniform(-1, 1, points.shape)
    return points + _OF_A_STEP * shares * is_band


def spread_piles(
    points: Floats, codes: Ints, is_band: Bools, window: Window, classify: Callable[[Floats], Ints]
) -> Floats:
    """Along each axis of numbers, if classes coincide. `classify` gives the region that is drawn
    at places, and no point moves into another."""
    if is_band.all() or window.dimensions == 1 or not len(points):
        return points
    unit = window.unit(points)
    # One number for each place sorts several times as fast as its two do.
    keys = unit @ [1, 1000 * np.pi]
    if (np.diff(np.sort(keys)) == 0).sum() < _HIDDEN / 2 * len(points):
        return points
    _, firsts, pile, sizes = np.unique(keys, True, True, True)
    is_mixed = np.bincount(pile, codes != codes[firsts][pile]) > 0
    if sizes[is_mixed].sum() < _HIDDEN * len(points):
        return points

    steps = np.array([np.diff(np.unique(own)).min(initial=np.inf) for own in points.T])
    rows = np.flatnonzero((sizes[pile] > 1) & (np.abs(unit - 0.5) < 0.5).all(axis=1))
    reach = np.minimum(_OF_A_STEP * steps, _MOST_REACH * window.sides.diagonal())
    if is_band.any():  # whose width is room enough, unless the other axis has steps too
        reach *= ~is_band & (reach > _LEAST_REACH * window.sides.diagonal())
    else:
        reach = np.maximum(reach, window.coordinates(unit[rows] + _LEAST_REACH) - points[rows])
    moves = reach * _offsets(pile[rows])
    if not moves.any():
        return points
    piles, which = np.unique(pile[rows], return_inverse=True)
    spread, labels = points.copy(), classify(points[firsts[piles]])[which]
    for way in (1, -1):
        places = points[rows] + way * moves
        stays = classify(places) == labels
        spread[rows[stays]] = places[stays]
        rows, moves, labels = rows[~stays], moves[~stays], labels[~stays]
    return spread


def _offsets(piles: Ints) -> Floats:
    """From −1 to 1. A few points stand in a ring, since chance would leave some hidden."""
    order = piles.argsort(kind="stable")
    ranks = np.empty(len(piles))
    ranks[order] = np.arange(len(piles)) - piles[order].searchsorted(piles[order])
    sizes = np.bincount(piles)[piles]
    angles = 2 * np.pi * ranks / sizes + np.pi / 4
    anywhere = np.random.default_rng(1).uniform(-1, 1, (len(piles), 2))
    return np.where(sizes[:, None] <= _RING, np.c_[np.cos(angles), np.sin(angles)], anywhere)


def in_rounds(rows: Ints, codes: Ints) -> Iterator[tuple[int, Ints]]:
    """A class and some of its rows, in the order to draw them. The classes take turns, with ever
    fewer points, so each is as likely to be on top, however small it is."""
    rows = np.random.default_rng(0).permutation(rows)
    own = codes[rows]
    present = np.flatnonzero(np.bincount(own - own.min(initial=0))) + own.min(initial=0)
    classes = [(code, rows[own == code]) for code in present.tolist()]
    sizes = sorted(len(one) for _, one in classes)
    # Under the second largest class, the largest has none to take turns with.
    ends = [0]
    while len(sizes) > 1 and ends[-1] < sizes[-2]:
        ends.append(round(_TOP_ROUND + _GROWTH * ends[-1]))
    for turn, (start, end) in reversed(list(enumerate(zip(ends, [*ends[1:], None], strict=True)))):
        for code, one in classes[:: -1 if turn % 2 else 1]:
            if len(one) > start:
                yield code, np.sort(one[start:end])
