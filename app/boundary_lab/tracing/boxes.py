"""The tracer for labels that can change only on known lines along the axes, as a tree's do.

The lines cut the square into boxes, each of one label. Every node of the grid stands for a box,
so the thinnest box is a whole cell wide, and the borders are then moved onto the lines themselves.
"""

from collections.abc import Sequence

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.tracing.borders import Lines, find_borders
from boundary_lab.tracing.crossings import midpoints
from boundary_lab.tracing.grid import Grid, is_in_square
from boundary_lab.tracing.polygons import tile
from boundary_lab.tracing.refining import refine_fully
from boundary_lab.tracing.tiling import Labeller, Tiling

# Up to so many boxes are all classified. Of more, only those near a boundary are.
MOST_BOXES = 2**15
MOST_CUTS = 1024
# A box that is thinner than this cannot be seen, and would not survive rounding.
_THINNEST = 1e-5
# Two corners that would touch are each drawn back by this much, which keeps the rings valid.
_APART = 2e-6


def trace_boxes(classify: Labeller, cuts: Sequence[Floats], seeds: Floats) -> Tiling:
    """`cuts` holds, for each of the two axes, the places at which the label can change."""
    walls = [walls_of(one) for one in cuts]
    columns, rows = (len(one) - 1 for one in walls)
    is_small = columns * rows <= MOST_BOXES
    size = max(columns, rows) if is_small else 2 ** (max(columns, rows) - 2).bit_length()
    boxes = [_boxes_of_nodes(one, size) for one in walls]
    middles = [(one[:-1] + one[1:]) / 2 for one in walls]
    known = np.full(columns * rows, -1, dtype=np.int16)  # each box's label, once it is classified

    def classify_nodes(points: Floats) -> Ints:
        x, y = (points.T * size + 0.5).astype(np.intp)
        wanted = boxes[1][y] * columns + boxes[0][x]
        new = np.sort(wanted[known[wanted] < 0], kind="stable")  # they are nearly in order
        if len(new):
            new = new[np.append(True, new[1:] != new[:-1])]
            row, column = np.divmod(new, columns)
            known[new] = classify(np.array([middles[0][column], middles[1][row]]).T)
        return np.asarray(known[wanted], dtype=np.intp)

    if is_small:
        grid = Grid(classify_nodes, size)
        grid.begin(np.empty((0, 2)))
    else:
        nodes = [
            own.searchsorted(wall[1:-1].searchsorted(axis))
            for own, wall, axis in zip(boxes, walls, seeds[is_in_square(seeds)].T, strict=True)
        ]
        grid = refine_fully(classify_nodes, np.array(nodes).T / size, size)
    places = [
        _places(wall, own[:: size // grid.size]) for wall, own in zip(walls, boxes, strict=True)
    ]
    lines, _ = find_borders(grid, midpoints(grid))
    return tile(_square_corners(lines, grid.size, places))


def walls_of(cuts: Floats) -> Floats:
    """0, at most `MOST_CUTS` of the cuts within the square, in order, and 1."""
    cuts = np.sort(cuts[(cuts > _THINNEST) & (cuts < 1 - _THINNEST)])
    # Of the cuts that share a narrow stretch, the middle one stands for all.
    for stretches in (2**16, 2**12, 2**11, MOST_CUTS):
        firsts = np.flatnonzero(np.diff(np.floor(cuts * stretches), prepend=-1))
        if len(firsts) <= MOST_CUTS:
            break
    cuts = cuts[firsts + np.diff(firsts, append=len(cuts)) // 2]
    return np.concatenate([[0], cuts[np.diff(cuts, prepend=0) > _THINNEST], [1]])


def _boxes_of_nodes(walls: Floats, size: int) -> Ints:
    """Along one axis. Every box has a node, and the spare nodes go to the wide ones."""
    count = len(walls) - 1
    spare = walls[1:-1].searchsorted(np.linspace(0, 1, size + 1 - count))
    return np.sort(np.concatenate([np.arange(count), spare]))


def _places(walls: Floats, boxes: Ints) -> Floats:
    """Where the nodes along an axis really are, and in turn with them, the walls between."""
    places = np.empty(2 * len(boxes) - 1)
    places[::2] = (walls[boxes] + walls[boxes + 1]) / 2
    places[1::2] = walls[(boxes[:-1] + boxes[1:] + 1) // 2]
    places[[0, -1]] = 0, 1
    return places


def _square_corners(lines: Lines, size: int, places: Sequence[Floats]) -> Lines:
    """Lead each line through the centres of its cells, and keep only its ends and its corners."""

    def placed(halves: Ints) -> Floats:
        return np.array([places[0][halves[0]], places[1][halves[1]]])

    # In half steps of the grid, a node has two even numbers, a crossing one, and a junction none.
    steps, is_last = lines.points * size, lines.is_last
    halves = (np.floor(steps + 1e-9) + np.ceil(steps - 1e-9)).astype(np.intp)
    # A line turns in a cell if it goes from a level edge, 1, to an upright one, −1, or back.
    edge = halves[0] % 2 - halves[1] % 2
    turns = ((edge[:-1] * edge[1:] < 0) & ~is_last[:-1]).nonzero()[0]
    behind, ahead = halves[:, turns], halves[:, turns + 1]
    centres = np.where(behind % 2, behind, ahead)
    cells = centres[0] * (2 * size) + centres[1]
    _, cell, visits = np.unique(cells, return_inverse=True, return_counts=True)
    corners = placed(centres) + _APART * (visits[cell] > 1) * (behind + ahead - 2 * centres)

    ends = (is_last | np.append(True, is_last[:-1])).nonzero()[0]
    among_ends = ends.searchsorted(turns, "right")
    points = np.insert(placed(halves[:, ends]), among_ends, corners, axis=1)
    return Lines(points, np.insert(is_last[ends], among_ends, False), lines.links)
