"""Where a tree's nodes lie in the plane that is drawn, and the lines along which they are split.

Principal components mix the columns, so their splits do not run along the axes, and have none.
"""

import heapq
import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from boundary_lab.arrays import Floats
from boundary_lab.budget import checkpoint
from boundary_lab.features.preparation import Preparation
from boundary_lab.maps.window import Window
from boundary_lab.models.tree import answers, path
from boundary_lab.numerics.trees.nodes import Asks, Nodes
from boundary_lab.planes.slice import Slice


class Stretch(NamedTuple):
    low: float
    high: float
    value: float  # one that the model gets there: a number's `high`, or a band's category


# Along each axis, one stretch of numbers or any of the bands.
Cell = list[list[Stretch]]


class TreeCells:
    """Of one tree, and only as far as they are within `window`, if that is given."""

    def __init__(
        self, nodes: Nodes, preparation: Preparation, plane: Slice, window: Window | None = None
    ) -> None:
        self.nodes, self.at = nodes, preparation(plane.at[None])[0]
        self.view = [(-math.inf, math.inf)] * len(plane.axes)
        if window:
            self.view = list(zip(window.low, window.low + window.sides.sum(axis=0), strict=True))
        columns = preparation.encoding.features[preparation.firsts].tolist()
        # A column that the preparation left out is never asked about.
        self.axis_of = {
            columns.index(column): axis
            for axis, column in enumerate(plane.axes)
            if column in columns
        }
        self.whole: Cell = [[Stretch(-math.inf, math.inf, math.inf)] for _ in plane.axes]
        for feature, axis in self.axis_of.items():
            if (count := plane.categories[axis]) is not None:
                places = plane.places(plane.at[None]).repeat(count + 1, axis=0)
                places[:, axis] = range(count + 1)
                values = preparation(plane.rows(places))[:, feature].tolist()
                edges = [-math.inf, *np.arange(0.5, count).tolist(), math.inf]
                bands = map(Stretch, edges, edges[1:], values)
                self.whole[axis] = [one for one in bands if self._is_in_view(one, axis)]

    def around(self, query: Floats) -> list[list[float]]:
        """Where a path ends as the query's does: along each axis, low and high ends in turn."""
        visited = path(self.nodes, query)
        cell = self._cell_of(visited) or [[] for _ in self.whole]
        if self.nodes.branches[visited[-1]]:
            cell = self._divided(cell, visited[-1])[0].get(visited[-1], [[] for _ in cell])
        return [[end for ends in _joined(own) for end in ends] for own in cell]

    def lines(self) -> Iterator[tuple[int, Floats]]:
        """With their nodes, in the order of the splits."""
        nodes, waiting = self.nodes, [(0, 0, self.whole)]
        while waiting:
            checkpoint()
            _, node, cell = heapq.heappop(waiting)
            parts, places = self._divided(cell, node)
            yield from ((node, line) for line in self._across(cell, node, places))
            for child, part in parts.items():
                if child != node and nodes.branches[child]:
                    heapq.heappush(waiting, (int(nodes.left[child]), child, part))

    def lines_of(self, node: int) -> list[Floats]:
        cell = self._cell_of(self.nodes.path_to(node))
        return self._across(cell, node, self._divided(cell, node)[1]) if cell else []

    def _cell_of(self, visited: list[int]) -> Cell | None:
        cell: Cell | None = self.whole
        for node, child in pairwise(visited):
            cell = cell and self._divided(cell, node)[0].get(child)
        return cell

    def _divided(self, cell: Cell, node: int) -> tuple[dict[int, Cell], list[float]]:
        """Each child's part of the cell, with what has no branch under the node's own number; and
        the places where they meet."""
        nodes, feature = self.nodes, int(self.nodes.feature[node])
        asks, threshold = int(nodes.asks[node]), float(nodes.threshold[node])
        child_of = {int(nodes.answer[child]): child for child in nodes.children(node)}

        def next_node(value: float) -> int:
            return child_of.get(int(answers(asks, value, threshold)), node)

        if (axis := self.axis_of.get(feature)) is None:
            return {next_node(self.at[feature]): cell}, []
        stretches = cell[axis]
        if asks == Asks.AT_MOST:
            ((low, high, _),) = stretches
            stretches = [Stretch(low, threshold, threshold), Stretch(threshold, high, high)]
        going = [(next_node(one.value), one) for one in stretches]
        parts: dict[int, Cell] = {}
        for child, one in going:
            if self._is_in_view(one, axis):
                parts.setdefault(child, [*cell[:axis], [], *cell[axis + 1 :]])[axis].append(one)
        meetings = [(a.high, b.low) for (one, a), (other, b) in pairwise(going) if one != other]
        return parts, sorted({place for both in meetings for place in both})

    def _across(self, cell: Cell, node: int, places: list[float]) -> list[Floats]:
        if not places:
            return []
        axis = self.axis_of[int(self.nodes.feature[node])]
        places = [one for one in places if self.view[axis][0] <= one <= self.view[axis][1]]
        if len(cell) == 1:
            return [np.array([[place]]) for place in places]
        least, most = self.view[1 - axis]
        lines = [
            np.array([[place, max(low, least)], [place, min(high, most)]])
            for place in places
            for low, high in _joined(cell[1 - axis])
        ]
        return [line[:, ::-1] for line in lines] if axis else lines

    def _is_in_view(self, stretch: Stretch, axis: int) -> bool:
        return stretch.low < self.view[axis][1] and self.view[axis][0] < stretch.high


def _joined(stretches: list[Stretch]) -> list[list[float]]:
    """Neighbouring bands become one."""
    ends: list[list[float]] = []
    for low, high, _ in stretches:
        if ends and ends[-1][1] == low:
            ends[-1][1] = high
        else:
            ends.append([low, high])
    return ends
