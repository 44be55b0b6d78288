"""From the crossings to the lines between regions, with each shared line found once.

Every border keeps its lower label on the left, so each crossing leads out of one cell and into
another. There it is joined to the crossing that leads on between the same two labels. Where three
or more labels meet, their crossings are all joined to one *junction*.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.budget import checkpoint
from boundary_lab.tracing.crossings import Crossings
from boundary_lab.tracing.grid import Grid

OUTSIDE = -1
_NOWHERE = -1
_CORNERS = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]


class Link(NamedTuple):
    """A line's first and last vertex, by numbers that its neighbours share, and its two sides."""

    start: int
    end: int
    left: int
    right: int


@dataclass(frozen=True)
class Lines:
    """All the borders, and the edge of the square, end to end in one array."""

    points: Floats  # (2, vertices)
    is_last: Bools  # whether a vertex is the last of its line
    links: list[Link]

    def only(self, keep: Bools) -> "Lines":
        return Lines(self.points.compress(keep, axis=1), self.is_last[keep], self.links)


class _Gate(NamedTuple):
    """A crossing, as one meets it on going counter-clockwise round a cell."""

    crossing: int
    enters: bool
    ahead: int  # the label that follows it


def find_borders(grid: Grid, crossings: Crossings) -> Lines:
    nodes, upright = crossings.nodes, crossings.upright
    low = np.minimum(crossings.before, crossings.after)
    high = np.maximum(crossings.before, crossings.after)
    points = crossings.positions(grid)
    # An edge is between its node's own cell and the one below that, or to the left of it.
    other = nodes - np.where(upright, 1, grid.stride)
    into = np.where((crossings.before == low) != upright, nodes, other)
    out_of = nodes + other - into

    pair = 256 * low + high
    arrivals, departures = (cells.astype(np.int64) * 256**2 + pair for cells in (into, out_of))
    order = departures.argsort(kind="stable")
    following = order.take(departures[order].searchsorted(arrivals), mode="clip")
    leaves_square = ~grid.has_cells(into)
    following[(departures[following] != arrivals) | leaves_square] = _NOWHERE

    enters_square = ~grid.has_cells(out_of)
    reached = np.zeros(len(nodes) + 1, dtype=bool)
    reached[following] = True
    busy = out_of[~(reached[:-1] | enters_square)]
    onward: list[int] = following.tolist()
    paths = [[crossing] for crossing in enters_square.nonzero()[0].tolist()]
    junctions: list[tuple[float, float]] = []
    for gates in _meetings(grid, crossings, busy, into, out_of) if len(busy) else ():
        if len(gates) == 2:
            first, second = gates if gates[0].enters else gates[::-1]
            onward[first.crossing] = second.crossing
            continue
        junction = len(nodes) + len(junctions)
        x, y = points.take([gate.crossing for gate in gates], axis=1).tolist()
        junctions.append((sum(x) / len(x), sum(y) / len(y)))
        for crossing, enters, _ in gates:
            if enters:
                onward[crossing] = junction
            else:
                paths.append([junction, crossing])

    _walk(onward + [_NOWHERE] * len(junctions), paths)
    # A path's first or second vertex is a crossing, and junctions have the higher numbers.
    first_crossings = [min(path[:2]) for path in paths]
    sides = zip(low[first_crossings].tolist(), high[first_crossings].tolist(), strict=True)
    links = [Link(path[0], path[-1], *side) for path, side in zip(paths, sides, strict=True)]
    on_frame = (enters_square | leaves_square).nonzero()[0]
    ahead = np.where(enters_square, high, low)[on_frame]
    frame = _frame(grid, on_frame, points[:, on_frame], ahead, len(nodes) + len(junctions))
    paths += [[link.start, link.end] for link in frame]

    numbers: list[int] = []
    lasts = []
    for path in paths:
        numbers += path
        lasts.append(len(numbers) - 1)
    is_last = np.zeros(len(numbers), dtype=bool)
    is_last[lasts] = True
    points = np.concatenate([points, np.array(junctions + _CORNERS).T], axis=1)
    return Lines(points.take(np.fromiter(numbers, np.intp), axis=1), is_last, links + frame)


def _meetings(
    grid: Grid, crossings: Crossings, busy: Ints, into: Ints, out_of: Ints
) -> Iterator[list[_Gate]]:
    """The crossings to join to each other, in the `busy` cells, where they do not simply pair."""
    is_busy = np.zeros(len(grid.labels) + grid.stride, dtype=bool)  # also for cells outside
    is_busy[busy] = True
    cells = np.concatenate([into, out_of])
    rows = is_busy[cells].nonzero()[0]
    cells, numbers, enters = cells[rows], rows % len(into), rows < len(into)
    upright, shares = crossings.upright[numbers], crossings.shares[numbers]
    # Going round, the bottom and the right side of a cell run the same way as their edges.
    forward = (crossings.nodes[numbers] == cells) != upright
    around = np.where(forward, shares, 3 - shares) + upright
    ahead = np.where(forward, crossings.after[numbers], crossings.before[numbers])
    order = np.lexsort((around, cells))

    by_cell: dict[int, list[_Gate]] = {}
    for cell, *gate in np.array([cells, numbers, enters, ahead]).T[order].tolist():
        by_cell.setdefault(cell, []).append(_Gate(*gate))
    # In a saddle either of two regions could pass through, and the label at the centre says which.
    saddles = [cell for cell, own in by_cell.items() if len({g.ahead for g in own}) < len(own) - 1]
    centres = {}
    if saddles:
        labels = grid.classify(grid.positions(np.array(saddles)) + 0.5 / grid.size)
        centres = dict(zip(saddles, labels.tolist(), strict=True))
    checkpoint()
    for cell, gates in by_cell.items():
        yield from _separate(gates, centres.get(cell))


def _separate(gates: list[_Gate], centre: int | None) -> list[list[_Gate]]:
    """A label that occurs twice round a cell passes through it, and cuts it in two."""
    labels = [gate.ahead for gate in gates]
    if len(set(labels)) == len(labels):
        return [gates]
    repeated = [label for label in labels if labels.count(label) > 1]
    label = centre if centre is not None and centre in repeated else min(repeated)
    first = labels.index(label) + 1
    second = labels.index(label, first) + 1
    parts = gates[first:second], gates[second:] + gates[:first]
    return [meeting for part in parts for meeting in _separate(part, centre)]


def _walk(onward: list[int], paths: list[list[int]]) -> None:
    """Follow each of `paths` to its end, and then add the loops that are left."""

    def extend(path: list[int]) -> list[int]:
        last = path[-1]
        while (vertex := onward[last]) != _NOWHERE:
            onward[last] = _NOWHERE
            path.append(last := vertex)
        return path

    for path in paths:
        extend(path)
    paths += [extend([start]) for start, vertex in enumerate(onward) if vertex != _NOWHERE]


def _frame(grid: Grid, numbers: Ints, points: Floats, ahead: Ints, first_corner: int) -> list[Link]:
    """The edge of the square, counter-clockwise, cut at its corners and at the given crossings."""
    x, y = points
    around = np.where(x > y, x + y, 4 - x - y)
    corner_labels = grid.labels[[0, grid.size, -1, -grid.stride]].tolist()
    stops = [(side, first_corner + side, label) for side, label in enumerate(corner_labels)]
    stops += zip(around.tolist(), numbers.tolist(), ahead.tolist(), strict=True)
    stops.sort()
    return [
        Link(start, end, left, OUTSIDE)
        for (_, start, left), (_, end, _) in pairwise([*stops, stops[0]])
    ]
