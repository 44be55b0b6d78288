"""From the crossings to the lines between regions, with each shared line found once.

Every border keeps its lower label on the left, so each crossing leads out of one cell and into
another. There it is joined to the crossing that leads on between the same two labels. Where three
or more labels meet, their crossings are all joined to one *junction*.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

import numpy as np

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.tracing.crossings import Crossings
from boundary_lab.tracing.grid import Grid

OUTSIDE = -1
NOWHERE = -1
_CORNERS = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]

# A crossing, as one meets it on going counter-clockwise round a cell: its number, whether it
# leads into the cell, and the label that follows it.
_Gate = tuple[int, bool, int]


class Link(NamedTuple):
    """A line's first and last vertex, by their numbers, and the labels on its two sides."""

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


def find_borders(grid: Grid, crossings: Crossings) -> tuple[Lines, Ints]:
    """The lines, and the number of each vertex: first come the crossings, in their order."""
    count, points = len(crossings.nodes), crossings.positions(grid)
    low = np.minimum(crossings.before, crossings.after)
    high = np.maximum(crossings.before, crossings.after)
    # An edge is between its node's own cell and the one below that, or to the left of it.
    other = crossings.nodes - np.where(crossings.upright, 1, grid.stride)
    into = np.where((crossings.before == low) != crossings.upright, crossings.nodes, other)
    cells = np.array([into, crossings.nodes + other - into])
    leaves_square, enters_square = ~grid.has_cells(cells)

    arrivals, departures = cells.astype(np.int64) * 256**2 + (256 * low + high)
    order = departures.argsort(kind="stable")
    following = order.take(departures[order].searchsorted(arrivals), mode="clip")
    following[(departures[following] != arrivals) | leaves_square] = NOWHERE
    reached = np.zeros(count + 1, dtype=bool)
    reached[following] = True
    busy = cells[1][~(reached[:-1] | enters_square)]

    onward: list[int] = following.tolist()
    paths = [[crossing] for crossing in enters_square.nonzero()[0].tolist()]
    junctions: list[tuple[float, float]] = []
    for gates in _meetings(grid, crossings, cells, busy) if len(busy) else ():
        if len(gates) == 2:
            (first, _, _), (second, _, _) = gates if gates[0][1] else gates[::-1]
            onward[first] = second
            continue
        junction = count + len(junctions)
        x, y = points.take([crossing for crossing, _, _ in gates], axis=1).tolist()
        junctions.append((sum(x) / len(x), sum(y) / len(y)))
        for crossing, enters, _ in gates:
            if enters:
                onward[crossing] = junction
            else:
                paths.append([junction, crossing])
    walk(onward + [NOWHERE] * len(junctions), paths)

    # A path's first or second vertex is a crossing, and junctions have the higher numbers.
    sides = np.array([low, high]).take([min(path[:2]) for path in paths], axis=1).tolist()
    links = [Link(path[0], path[-1], *side) for path, *side in zip(paths, *sides, strict=True)]
    on_frame = (enters_square | leaves_square).nonzero()[0]
    ahead = np.where(enters_square, high, low)[on_frame]
    frame = _frame(grid, on_frame, points[:, on_frame], ahead, count + len(junctions))
    paths += [[link.start, link.end] for link in frame]

    numbers = np.fromiter(chain.from_iterable(paths), np.intp)
    is_last = np.zeros(len(numbers), dtype=bool)
    is_last[[stop - 1 for stop in accumulate(map(len, paths))]] = True
    points = np.concatenate([points, np.array(junctions + _CORNERS).T], axis=1)
    return Lines(points.take(numbers, axis=1), is_last, links + frame), numbers


def _meetings(grid: Grid, crossings: Crossings, cells: Ints, busy: Ints) -> Iterator[list[_Gate]]:
    """The crossings to join to each other in the `busy` cells, where they do not simply pair.

    `cells` holds the cell that each crossing leads into, and below that the one it leads out of.
    """
    is_busy = np.zeros(len(grid.labels) + grid.stride, dtype=bool)  # also for cells outside
    is_busy[busy] = True
    rows = is_busy[cells.ravel()].nonzero()[0]
    leaves, numbers = np.divmod(rows, cells.shape[1])
    cells, upright, shares = cells.take(rows), crossings.upright[numbers], crossings.shares[numbers]
    # Going round, the bottom and the right side of a cell run the same way as their edges.
    forward = (crossings.nodes[numbers] == cells) != upright
    around = np.where(forward, shares, 3 - shares) + upright
    ahead = np.where(forward, crossings.after[numbers], crossings.before[numbers])
    in_order = np.array([cells, numbers, leaves, ahead]).take(np.lexsort((around, cells)), axis=1)

    by_cell: dict[int, list[_Gate]] = {}
    for cell, number, leaving, label in zip(*in_order.tolist(), strict=True):
        by_cell.setdefault(cell, []).append((number, not leaving, label))
    for cell, gates in by_cell.items():
        yield from _separate(gates, crossings.centres.get(cell, NOWHERE))


def _separate(gates: list[_Gate], centre: int) -> list[list[_Gate]]:
    """A label that occurs twice round a cell passes through it, and cuts it in two. If either of
    two labels could, the one at the `centre` does."""
    labels = [label for _, _, label in gates]
    if len(set(labels)) == len(labels):
        return [gates]
    repeated = [label for label in labels if labels.count(label) > 1]
    label = centre if centre in repeated else min(repeated)
    first = labels.index(label) + 1
    second = labels.index(label, first) + 1
    one, other = gates[first:second], gates[second:] + gates[:first]
    return _separate(one, centre) + _separate(other, centre)


def walk(onward: list[int], paths: list[list[int]]) -> None:
    """Follow each of `paths` to its end, and then add the loops that are left."""

    def extend(path: list[int]) -> list[int]:
        last = path[-1]
        while (vertex := onward[last]) != NOWHERE:
            onward[last] = NOWHERE
            path.append(last := vertex)
        return path

    for path in paths:
        extend(path)
    paths += [extend([start]) for start, vertex in enumerate(onward) if vertex != NOWHERE]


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
