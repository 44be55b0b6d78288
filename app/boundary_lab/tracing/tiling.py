"""What the tracers take and give. They all work on the unit interval, square or cube."""

from collections.abc import Callable
from dataclasses import dataclass

from boundary_lab.arrays import Floats, Ints

# Gives the label, from 0 to 255, of each row of an array of points.
Labeller = Callable[[Floats], Ints]

# Positions in `Tiling.vertices`, with the first repeated at the end.
Ring = list[int]
# The outer ring, counter-clockwise, and then the holes, clockwise.
Polygon = list[Ring]


@dataclass(frozen=True)
class Border:
    """A line from one junction to the next, or a closed loop, and the label on each side."""

    path: list[int]  # positions among the vertices
    left: int
    right: int


@dataclass(frozen=True)
class Tiling:
    """Polygons that cover the unit square, with no gap and no overlap."""

    vertices: Floats  # (vertices, 2)
    polygons: dict[int, list[Polygon]]  # by label; a label that is nowhere has no entry
    borders: list[Border]  # between two regions, each once
    digits: int  # the vertices can be rounded to this many places without harm

    def rings(self) -> tuple[list[int], list[Ring]]:
        """Every ring's label, and the rings."""
        each = [(at, ring) for at, own in self.polygons.items() for one in own for ring in one]
        return [label for label, _ in each], [ring for _, ring in each]

    def area(self, label: int) -> float:
        """By the shoelace formula."""
        polygons = self.polygons.get(label, [])
        rings = (self.vertices[ring].T for polygon in polygons for ring in polygon)
        return float(sum((x[:-1] - x[1:]) @ (y[:-1] + y[1:]) for x, y in rings) / 2)
