"""A plane as plain numbers and words: all that is needed to draw on it, and to make it again."""

from collections.abc import Sequence
from dataclasses import asdict

from boundary_lab.features.table import Column
from boundary_lab.planes.choosing import Plane
from boundary_lab.planes.slice import Slice


def describe(plane: Plane, columns: Sequence[Column]) -> dict[str, object]:
    if isinstance(plane, Slice):
        at = [column.cell(value) for column, value in zip(columns, plane.at, strict=True)]
        titles = [columns[axis].name for axis in plane.axes]
        return {"kind": "columns", "titles": titles, "axes": plane.axes, "at": at}
    space = plane.space
    return {
        **{name: value for name, value in vars(plane).items() if name != "space"},
        "inputs": list(map(asdict, space.encoding.inputs)),
        "medians": space.encoding.medians,
        "mean": space.mean,
        "scale": space.scale,
    }
