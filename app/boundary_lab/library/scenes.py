"""A user's data as a scene of the page. docs/scenes.md describes the format."""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from boundary_lab.api.encoding import SCENE_FORMAT, Json
from boundary_lab.api.limits import Limits
from boundary_lab.api.opening import opening_options
from boundary_lab.api.palette import COLOURS
from boundary_lab.api.registry import SPEC_OF_TYPE, SPECS
from boundary_lab.arrays import Floats, Ints
from boundary_lab.data.tables.identifiers import are_named_identifiers
from boundary_lab.features.encoding import identifiers
from boundary_lab.features.table import Column, Table
from boundary_lab.library.colours import class_colours
from boundary_lab.library.inputs.groups import Groups
from boundary_lab.library.inputs.labels import MISSING, Classes, name_of, read_labels
from boundary_lab.library.inputs.predictor import Predictor
from boundary_lab.library.inputs.table import UserTable
from boundary_lab.library.planes import Framing, Plane, plane_window
from boundary_lab.library.windows import choose_slice, choose_window, named_axes, ranges_of
from boundary_lab.maps.window import Window
from boundary_lab.planes.describing import describe
from boundary_lab.planes.slice import Slice
from boundary_lab.wording import listed


@dataclass(frozen=True)
class Points:
    rows: Floats
    labels: list[Any]
    kept: Ints | None = None  # their positions in X, if these are only some of its rows

    def only(self, rows: Ints) -> Self:
        kept = rows if self.kept is None else self.kept[rows]
        return type(self)(self.rows[rows], [self.labels[row] for row in rows.tolist()], kept)


def labelled_points(table: UserTable, y: Any) -> Points:
    """A row that has no label is left out, with a warning."""
    points = Points(table.values, read_labels(y, len(table)))
    has_label = Classes().encode(points.labels) != MISSING
    if not has_label.any():
        raise ValueError("every row lacks a label; give each its class")
    if lost := int((~has_label).sum()):
        warnings.warn(
            f"Left out: {lost:,} of {len(table):,} rows, which lack a label.", stacklevel=3
        )
    return points.only(np.flatnonzero(has_label))


def without_identifiers(table: UserTable, plane: Any, features: Any, groups: Groups) -> UserTable:
    """Names and ids are no features, unless they are to be drawn, or there are no others."""
    drawn = plane.features if isinstance(plane, Plane) else named_axes(table, features)
    lost = {*identifiers(table), *_numbered(table), groups.column} - {*drawn, None}
    if len(lost) in (0, len(table.columns)):
        return table
    unsaid = lost - {groups.column}  # that one has had its warning
    if names := [one.name for at, one in enumerate(table.columns) if at in unsaid]:
        warnings.warn(
            f"Left out: {listed(names)}, whose values look like names or ids. To keep one, give it"
            " the type 'category' or 'number' in `columns`.",
            stacklevel=3,
        )
    return table.only([at for at in range(len(table.columns)) if at not in lost])


def _numbered(table: UserTable) -> Iterator[int]:
    """The columns of ids that are numbers. If the rows are sorted by class, they give it away."""
    for at, column in enumerate(table.columns):
        if column.categories is None and not column.is_declared:
            numbers = table.known(at)
            if are_named_identifiers(column.name, numbers) and np.all(numbers % 1 == 0):
                yield at


def opening_classifiers(
    table: UserTable, points: Points, given: list[dict[str, Any]]
) -> list[Json]:
    """As a scene has them. Each that is `given` is a type and its options, as in the API."""
    is_number = [column.categories is None for column in table.columns]
    opening = opening_options(SPECS, points.rows, list(map(name_of, points.labels)), is_number)
    return [_classifier(one, opening) for one in given]


def opening_window(table: UserTable, points: Points, classifier: Json, framing: Framing) -> Window:
    """Where the user has no model, a plane is made for the page's first classifier."""
    plane, features, at, view = framing
    if plane is None or isinstance(plane, Plane):
        surface = plane.on(table) if plane else choose_slice(table, features, at)
        return choose_window(table, surface, view)
    spec = SPEC_OF_TYPE[classifier["type"]]
    given = {"type": spec.type, **classifier["options"].get(spec.type, {})}
    model = spec.unfitted(spec.schema.model_validate(given))
    classes = Classes(points.labels)
    names = np.array(classes.names)[classes.encode(points.labels)]
    model.fit(Table(points.rows, table.columns), names)
    return plane_window(_OnTable(model, table), plane, view)[1]


class _OnTable(Predictor):
    """One of our models, fitted to rows that have been read already."""

    def as_input(self, rows: Floats) -> Table:
        return replace(self.table, values=rows)


def make_scene(
    table: UserTable,
    points: Points,
    classes: Classes,
    window: Window,
    classifiers: list[Json],
    limits: Limits,
) -> dict[str, Any]:
    """Raises `ValueError` if a page with these limits would refuse it."""
    view, columns, plane = ranges_of(window), table.columns, window.plane
    at = plane.at if isinstance(plane, Slice) else plane.space.rest
    if "" in classes.names:
        raise ValueError("a label is empty text; give that class a name")
    largest = max(
        np.fmax.reduce(np.abs(values), axis=None, initial=0)
        for values in (points.rows, at, np.array(view))
    )
    longest = max(map(_length, classes.names))
    for size, limit, what, advice in (
        (len(points.rows), limits.max_points, "number of rows", "pass a sample"),
        (len(columns), limits.max_features, "number of features", "pass fewer"),
        (points.rows.size, limits.max_cells, "number of cells", "pass a sample"),
        (len(classes), limits.max_classes, "number of classes", "pass fewer"),
        (longest, limits.max_name_length, "length of a label", "shorten it"),
        (largest, limits.max_value, "largest value", "use a larger unit"),
    ):
        if size > limit:
            raise ValueError(f"the {what} is {size:,g}, but the page takes {limit:,g}; {advice}")
    if isinstance(plane, Slice):
        is_slice = len(columns) > window.dimensions
        drawn = {
            "axes": [*plane.axes],
            "slice": cells_of(at[None], columns)[0] if is_slice else None,
        }
    else:
        drawn = {"axes": [0, 1], "slice": None, "plane": describe(plane, columns)}
    return {
        **SCENE_FORMAT,
        "features": [shortened(column.name, limits.max_name_length) for column in columns],
        "categories": [column.categories for column in columns],
        "classes": _styled(classes.names),
        "points": cells_of(points.rows, columns),
        "labels": classes.encode(points.labels).tolist(),
        "classifiers": classifiers,
        **drawn,
        "view": view,
        "equalUnits": False,
    }


def group_fields(groups: Groups, points: Points, limits: Limits) -> Json:
    """Those of a scene."""
    ids = groups.of(points.kept)
    name = shortened(groups.name, limits.max_name_length)
    return {"groups": ids, "groupedBy": name} if ids else {}


def cells_of(rows: Floats, columns: Sequence[Column]) -> Any:
    cells, is_category = rows.astype(object), [bool(one.categories) for one in columns]
    cells[:, is_category] = np.nan_to_num(rows[:, is_category]).astype(np.intp)
    cells[np.isnan(rows)] = None
    return cells.tolist()


def _classifier(given: dict[str, Any], opening: dict[str, dict[str, bool]]) -> dict[str, Any]:
    """The options that were given come before those that suit the table."""
    kind = given["type"]
    own = {name: value for name, value in given.items() if name != "type" and value is not None}
    # A width or the first weights were meant in the table's own units.
    has_units = any(
        isinstance(own[one.name], list) or (one.slider and one.slider.unit_power)
        for spec in SPECS
        for one in spec.options
        if spec.type == kind and one.name in own
    )
    suited = {} if has_units else opening.get(kind, {})
    return {"type": kind, "options": opening | ({kind: suited | own} if own else {})}


def _styled(names: list[str]) -> list[dict[str, Any]]:
    """A class has a `colour` only if that is not its style's own."""
    styled = []
    for at, (name, colour) in enumerate(zip(names, class_colours(names), strict=True)):
        style = at % len(COLOURS)
        own = {} if colour == COLOURS[style] else {"colour": colour}
        styled.append({"name": name, "style": style, **own})
    return styled


def shortened(name: str, longest: int) -> str:
    if _length(name) <= longest:
        return name
    return name.encode("utf-16-le")[: 2 * longest - 2].decode("utf-16-le", "ignore") + "…"


def _length(text: str) -> int:
    """As JavaScript counts it."""
    return len(text.encode("utf-16-le")) // 2
