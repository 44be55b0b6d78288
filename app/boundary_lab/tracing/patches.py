"""Gives a point that a tiling has in the wrong region a small rectangle of its own label.

No grid can do without this. A point may be nearer to a border than the precision, or in a region
that is thinner than a cell, or on a tie. Its *patch* replaces whatever lay there, and merges
with any region of its label that it reaches.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.tracing.borders import OUTSIDE, Link
from boundary_lab.tracing.polygons import close_rings, nest
from boundary_lab.tracing.segments import labels_at, pairs_within, segments_of
from boundary_lab.tracing.tiling import Border, Ring, Tiling

# A patch's half-sides, at most: a fraction of a pixel, and more than a smooth border's error.
# Round data would put a border through the corners of a square.
_HALF_SIDES = 2.0**-12 * np.array([1.0471976, 0.9549297])
# It goes less than half the way to any other point, so no two patches meet.
_SHARE_OF_ROOM = 0.4472136
_CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
_DIGITS = 12


class _Cut(NamedTuple):
    """Where a path enters or leaves a patch."""

    segment: int  # its position in the path
    share: float  # of the way along that
    enters: bool
    vertex: int


@dataclass
class _Patches:
    centres: Floats  # from left to right
    half_sides: Floats
    first_vertex: int  # the number of the first that is `added` to the tiling's
    added: list[list[float]] = field(default_factory=list)

    def add_vertex(self, place: list[float]) -> int:
        self.added.append(place)
        return self.first_vertex + len(self.added) - 1


def patched(tiling: Tiling, points: Floats, labels: Ints, finest: float) -> Tiling:
    """`tiling`, with each of `points` that is inside the square in the region of its label.

    Places that are nearer to each other than `finest` cannot be told apart.
    """
    inside = ((points > finest) & (points < 1 - finest)).all(axis=1)
    points, labels = points[inside], labels[inside]
    strays = np.flatnonzero(labels_at(tiling, points) != labels)
    if not len(strays):
        return tiling
    strays, half_sides = _with_room(points, strays, finest)
    patches = _Patches(points[strays], half_sides, len(tiling.vertices))
    ring_labels, rings = tiling.rings()
    paths = rings + [border.path for border in tiling.borders]
    cuts, on_outline = _find_cuts(tiling.vertices, paths, patches)

    links, pieces = [], []
    borders = [one for at, one in enumerate(tiling.borders, len(rings)) if at not in cuts]
    for at, own in cuts.items():
        for piece in _outside(paths[at], own):
            if at < len(rings):
                links.append(Link(piece[0], piece[-1], ring_labels[at], OUTSIDE))
                pieces.append(piece)
            else:
                borders.append(replace(tiling.borders[at - len(rings)], path=piece))
    # A ring that leaves a patch has its region on the left, which is counter-clockwise from there.
    ahead = {link.start: link.left for link in links}
    at_corners = labels_at(tiling, patches.centres + half_sides).tolist()
    for patch, label in enumerate(labels[strays].tolist()):
        for arc in _arcs(patches, patch, on_outline[patch]):
            if (beyond := ahead.get(arc[0], at_corners[patch])) != label:
                links.append(Link(arc[0], arc[-1], label, beyond))
                pieces.append(arc)
                borders.append(Border(arc, label, beyond))

    closed = zip(*close_rings(links, pieces), strict=True)
    every = [(ring_labels[at], ring) for at, ring in enumerate(rings) if at not in cuts]
    every += [(label, loop) for label, ring in closed for loop in _loops(ring)]
    vertices = np.concatenate([tiling.vertices, np.reshape(patches.added, (-1, 2))])
    polygons = nest(vertices.T, [label for label, _ in every], [ring for _, ring in every])
    return Tiling(vertices, polygons, borders, max(tiling.digits, _DIGITS))


def _with_room(points: Floats, strays: Ints, finest: float) -> tuple[Ints, Floats]:
    """One of the `strays` for each place, from left to right, and the half-sides of its patch."""
    strays = strays[np.unique(points[strays] @ [1, 1j], return_index=True)[1]]
    centres, far = points[strays], _HALF_SIDES[0] / _SHARE_OF_ROOM
    rank = np.full(len(points), len(strays))
    rank[strays] = np.arange(len(strays))
    room = np.minimum(centres, 1 - centres).min(axis=1).clip(max=far)
    is_repeat = np.zeros(len(strays), dtype=bool)
    for other, own in pairs_within(points[:, 0] - far, points[:, 0] + far, centres[:, 0]):
        distances = np.abs(points[other] - centres[own]).max(axis=1)
        np.minimum.at(room, own, np.where(distances < finest, far, distances))
        is_repeat[own[(distances < finest) & (rank[other] < own)]] = True
    return strays[~is_repeat], room[~is_repeat, None] / far * _HALF_SIDES


def _find_cuts(
    vertices: Floats, paths: list[list[int]], patches: _Patches
) -> tuple[dict[int, list[_Cut]], dict[int, dict[tuple[float, ...], int]]]:
    """The cuts of each path that meets a patch, and each patch's cut vertices by their places."""
    starts, ends, owners = segments_of(paths)
    places = vertices[:, 0] + 1j * vertices[:, 1]  # these compare by x, and then by y
    # All the paths along a segment must cut it at the very same place, whichever way they run.
    is_back = places[starts] > places[ends]
    first = vertices.take(np.where(is_back, ends, starts), axis=0)
    last = vertices.take(np.where(is_back, starts, ends), axis=0)
    bottom, top = np.minimum(first[:, 1], last[:, 1]), np.maximum(first[:, 1], last[:, 1])

    cuts: dict[int, list[_Cut]] = {}
    on_outline: dict[int, dict[tuple[float, ...], int]] = defaultdict(dict)
    (x, y), reach = patches.centres.T, _HALF_SIDES[0]
    for segments, near in pairs_within(first[:, 0] - reach, last[:, 0] + reach, x):
        is_near = (bottom[segments] - reach < y[near]) & (y[near] < top[segments] + reach)
        segments, near = segments[is_near], near[is_near]
        origins, steps = first[segments], last[segments] - first[segments]
        shares = _shares_within(origins - patches.centres[near], steps, patches.half_sides[near])
        for hit in np.flatnonzero(shares[0].clip(min=0) < shares[1].clip(max=1)).tolist():
            segment, patch = int(segments[hit]), int(near[hit])
            own, back = cuts.setdefault(int(owners[segment]), []), bool(is_back[segment])
            position = segment - int(owners.searchsorted(owners[segment]))
            for share, enters in zip(shares[:, hit].tolist(), (not back, back), strict=True):
                if 0 < share < 1:
                    place = (origins[hit] + share * steps[hit]).tolist()
                    if (key := tuple(place)) not in on_outline[patch]:
                        on_outline[patch][key] = patches.add_vertex(place)
                    along = 1 - share if back else share
                    own.append(_Cut(position, along, enters, on_outline[patch][key]))
    return cuts, on_outline


def _shares_within(origins: Floats, steps: Floats, half_sides: Floats) -> Floats:
    """From which share of its step each line is in a rectangle about 0, and up to which."""
    with np.errstate(divide="ignore", invalid="ignore"):
        one, other = (-half_sides - origins) / steps, (half_sides - origins) / steps
    return np.array([np.minimum(one, other).max(axis=1), np.maximum(one, other).min(axis=1)])


def _outside(path: list[int], cuts: list[_Cut]) -> Iterator[list[int]]:
    """The pieces of `path` that lie in no patch. With no cuts, it is wholly in one."""
    if not cuts:
        return
    cuts = sorted(cuts)
    yield from (
        [left.vertex, *path[left.segment + 1 : entered.segment + 1], entered.vertex]
        for left, entered in pairwise(cuts)
        if entered.enters
    )
    head = [*path[: cuts[0].segment + 1], cuts[0].vertex] if cuts[0].enters else []
    tail = [] if cuts[-1].enters else [cuts[-1].vertex, *path[cuts[-1].segment + 1 :]]
    yield from filter(None, [tail + head[1:]] if path[0] == path[-1] else [head, tail])


def _arcs(patches: _Patches, patch: int, cuts: dict[tuple[float, ...], int]) -> list[list[int]]:
    """A patch's outline, counter-clockwise from each cut to the next, or else as one loop."""
    centre = patches.centres[patch]
    places = (centre + _CORNERS * patches.half_sides[patch]).tolist()
    corners = list(map(patches.add_vertex, places))
    if not cuts:
        return [[*corners, corners[0]]]
    x, y = (np.array([*cuts, *places]) - centre).T
    loop = np.array([*cuts.values(), *corners])[np.arctan2(y, x).argsort()].tolist()
    stops = [at for at, vertex in enumerate(loop) if vertex not in corners]
    return [(2 * loop)[start : end + 1] for start, end in pairwise([*stops, stops[0] + len(loop)])]


def _loops(ring: Ring) -> list[Ring]:
    """A patch may join two wedges, whose ring then touches itself at the apex, and is cut there."""
    if len(set(ring)) == len(ring) - 1:
        return [ring]
    ((apex, _),) = Counter(ring[:-1]).most_common(1)
    visits = [at for at, vertex in enumerate(ring[:-1]) if vertex == apex]
    twice = 2 * ring[:-1]
    ends = pairwise([*visits, visits[0] + len(ring) - 1])
    # None starts at the apex, since a hole is placed by its first vertex.
    return [[*twice[start + 1 : end + 1], twice[start + 1]] for start, end in ends]
