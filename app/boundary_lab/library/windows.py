"""From a user's `features`, `at` and `view` to the part of the feature space that is drawn."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import narwhals as nw
import numpy as np

from boundary_lab.arrays import Floats
from boundary_lab.foreign.outputs import RangeError
from boundary_lab.library.inputs.category_codes import attempt
from boundary_lab.library.inputs.predictor import Predictor
from boundary_lab.library.inputs.table import UserTable
from boundary_lab.maps.window import MARGIN, NARROWEST_SHARE, Window, ranges_around, view_window
from boundary_lab.planes.choosing import Plane
from boundary_lab.planes.slice import Slice, median_row
from boundary_lab.refusal import Refusal


def model_slice(predictor: Predictor, features: Any, at: Any) -> Slice:
    """As `choose_slice`, once the model has shown which values it can take there."""
    table = predictor.table
    # A median may lie between two codes.
    between = np.flatnonzero(~(table.values == median_row(table)).any(axis=0)).tolist()
    predictor.find_codes({*_axes(table, features, at), *between})
    return choose_slice(predictor.table, features, at)


def model_window(predictor: Predictor, plane: Plane, view: Any) -> Window:
    window = choose_window(predictor.table, plane, view)
    return _within_reach(predictor, window) if view is None and isinstance(plane, Slice) else window


def _within_reach(predictor: Predictor, window: Window) -> Window:
    """With no margin where the model fails: below 0 for a logarithm, or beyond X for a spline."""
    table, axes, ranges = predictor.table, window.slice.axes, np.array(ranges_of(window))
    known = [table.known(axis) for axis in axes]
    least = np.array([values.min() for values in known])

    def ask(rows: Floats) -> bool:
        with suppress(RangeError):  # a smaller view would hide that
            predictor.answer(rows)
        return True

    def takes(at: int, value: float) -> bool:
        place = np.where(np.arange(len(least)) == at, value, least)
        return bool(attempt(ask, window.plane.rows(place[None])))

    for at, source in enumerate(table.sources[axis] for axis in axes):
        if source.labels or source.levels is not None:
            continue
        (low, high), half = ranges[at], [least[at] / 2] if least[at] >= 0 >= ranges[at, 0] else []
        for side, ends in enumerate([[low, *half, least[at]], [high, known[at].max()]]):
            # If the margin is not the cause, the map will raise the error.
            ranges[at, side] = next((end for end in ends if takes(at, end)), ends[0])
    return view_window(window.plane, ranges)


def choose_slice(table: UserTable, features: Any, at: Any) -> Slice:
    axes = _axes(table, features, at)
    return Slice.through(_fixed_values(table, axes, at), axes, table)


def choose_window(table: UserTable, plane: Plane, view: Any) -> Window:
    axes = len(plane.axes) if isinstance(plane, Slice) else 2
    try:
        return view_window(plane, _around(table, plane) if view is None else _ranges(view, axes))
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None


def named_axes(table: UserTable, features: Any) -> list[int]:
    if features is None:
        return []
    return [table.find(one) for one in (features if np.ndim(features) else [features])]


def ranges_of(window: Window) -> list[list[float]]:
    """A low and a high value for each axis."""
    assert window.high is not None
    ranges: list[list[float]] = np.column_stack([window.low, window.high]).tolist()
    return ranges


def _axes(table: UserTable, features: Any, at: Any) -> list[int]:
    if features is None:
        every, named = range(len(table.columns)), _by_name(table, at) or {}
        free = [feature for feature in every if feature not in named]
        if not free and isinstance(at, Mapping) and len(every) <= 2:
            raise ValueError("at holds every feature; leave out the one or two to draw")
        # A whole row says nothing of which features to draw.
        numbers_first = sorted(free or every, key=lambda one: bool(table.columns[one].categories))
        return sorted(numbers_first[:2])
    axes = named_axes(table, features)
    if len(axes) not in (1, 2) or len(set(axes)) < len(axes):
        raise ValueError(f"features must be one or two different columns, not {features!r}")
    return axes


def medians_of(table: UserTable) -> Floats:
    medians = zip(table.sources, median_row(table)[:, None], strict=True)
    return np.concatenate([source.nearest(median) for source, median in medians])


def _fixed_values(table: UserTable, axes: list[int], at: Any) -> Floats:
    row = medians_of(table)
    for feature, value in _by_feature(table, axes, at).items():
        if feature not in axes:
            row[feature] = table.value(feature, value)
    return row


def _by_name(table: UserTable, at: Any) -> dict[int, Any] | None:
    """The value of each feature that `at` names, or None if it is a bare list of values."""
    if at is None:
        return {}
    frame = nw.from_native(at, eager_only=True, pass_through=True)
    if isinstance(frame, nw.DataFrame) and len(frame) == 1:
        at = frame.rows(named=True)[0]
    if hasattr(at, "items") and np.ndim(at) < 2:
        return {table.find(key): value for key, value in at.items() if key not in table.unused}
    return None


def _by_feature(table: UserTable, axes: list[int], at: Any) -> dict[int, Any]:
    if (named := _by_name(table, at)) is not None:
        return named
    values, width = np.asarray(at, dtype=object).ravel(), table.given_width
    others = [feature for feature in range(len(table.columns)) if feature not in axes]
    if len(values) == width:
        return {feature: values[source.position] for feature, source in enumerate(table.sources)}
    if len(values) == len(others):
        return dict(zip(others, values, strict=True))
    raise ValueError(
        f"at has {len(values)} values; give a whole row of {width}, the {len(others)} that are off"
        " the axes, or a dict from features to values"
    )


def _ranges(view: Any, axes: int) -> Floats:
    problem = ValueError(f"view must be a finite (low, high) for each axis, not {view!r}")
    try:
        ranges = np.array(view, dtype=float, ndmin=2)
    except (TypeError, ValueError):
        raise problem from None
    if ranges.shape != (axes, 2) or not np.isfinite(ranges).all():
        raise problem
    return ranges


def _around(table: UserTable, plane: Plane) -> Floats:
    """As in the page, but each axis has a unit of its own, and each code has a whole step."""
    ranges = ranges_around(table.values, plane)
    if not isinstance(plane, Slice):
        return ranges
    for own, axis in zip(ranges, plane.axes, strict=True):
        column, levels, known = table.columns[axis], table.sources[axis].levels, table.known(axis)
        if not len(known):
            advice = "choose other `features`, or give a `view`"
            raise ValueError(f"{column.name} has no values; {advice}")
        if levels is not None and len(levels) > 1:
            own[:] = levels[[0, -1]] + np.diff(levels)[[0, -1]] * [-0.5, 0.5]
        elif not column.categories and MARGIN * np.ptp(known) <= NARROWEST_SHARE * abs(known[0]):
            own[:] = known[0] + (abs(known[0]) / 2 or 1) * np.array([-1, 1])
    return ranges
