"""A request's `plane`: a kind to make, or one that an answer gave, which is made again."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BeforeValidator, Field, JsonValue

from boundary_lab.api.limits import Limits
from boundary_lab.api.schemas.fields import Strict
from boundary_lab.api.schemas.kept import Kept, or_kept
from boundary_lab.api.schemas.rows import Row, read_row
from boundary_lab.arrays import Floats
from boundary_lab.features.encoding import Encoding, Input
from boundary_lab.features.table import Column
from boundary_lab.fit import Fit
from boundary_lab.maps.window import default_slice
from boundary_lab.planes.choosing import Plane, Planes
from boundary_lab.planes.flat import Flat
from boundary_lab.planes.sheet import MOST_ANCHORS, Sheet
from boundary_lab.planes.slice import Slice, typical_row
from boundary_lab.planes.space import Space
from boundary_lab.refusal import Refusal

Index = Annotated[int, Field(ge=0)]
Axes = Annotated[list[Index], Field(min_length=1, max_length=3)]
PlaneKind = Literal["best", "columns", "pca", "fisher", "sheet", "through"]
Vector = Annotated[list[Annotated[float, Field(ge=-1e110, le=1e110)]], Field(fail_fast=True)]
Matrix = Annotated[list[Vector], Field(fail_fast=True)]


class KeptMatrix(Kept):
    """A matrix to `keep`, or the `hash` of a kept one, with any rows to `remove` and `insert`."""

    kind = "matrix"

    keep: Matrix | None = None
    insert: Matrix | None = None


class PlaneInput(Strict):
    """Its `name` and `kind`, and the `feature` and any `category` that it comes from."""

    name: str = ""
    kind: Literal["number", "category", "gap"]
    feature: Index
    category: str | None = None


class PlaneChoice(Strict):
    """A kind with any of its options, or else all that an answer's `plane` held.

    On all but `columns`, a row is encoded as `inputs`, with `medians` for its gaps, and
    z = (inputs − `mean`) / `scale`. On a flat plane, place = `weights` (z − `origin`), and
    z = `origin` + place `directions`. A sheet has `weights`, `biases`, `centres`, `anchors`,
    `pinned` and `softness`, which the source's planes/sheet.py explains.
    """

    kind: PlaneKind = Field("through", description="How it is chosen.")
    through: Annotated[list[Index], Field(min_length=3, max_length=3)] | None = Field(
        None, description="The three points that it passes through."
    )
    standardize: bool | None = Field(None, description="By default, unless all is on one scale.")
    shrinkage: Annotated[float, Field(ge=0, le=1)] | None = Field(
        None, description="For `fisher`: of the scatter within classes."
    )
    axes: Axes | None = Field(None, description="For `columns`, in place of the request's.")
    at: Row | None = Field(None, description="Likewise.")

    titles: Annotated[list[str], Field(max_length=3)] = Field([], description="Of its axes.")
    inputs: Annotated[list[PlaneInput], Field(fail_fast=True, min_length=2)] | None = None
    medians: Vector | None = None
    mean: Vector | None = None
    scale: Vector | None = None
    weights: Matrix | None = None
    origin: Vector | None = None
    directions: Matrix | None = None
    biases: Vector | None = None
    centres: Matrix | None = None
    anchors: Annotated[Matrix, Field(min_length=1, max_length=MOST_ANCHORS)] | None = None
    pinned: Annotated[Matrix, or_kept(KeptMatrix)] | None = None
    softness: Annotated[float, Field(ge=1e-30, le=1e30)] | None = None
    # An answer gives these three for a new plane, and they play no part in making it again.
    arrows: JsonValue = Field(
        None,
        description="Up to four main inputs, each with its `name` and the `step` that a row takes"
        " when it rises by a standard deviation.",
    )
    made_of: JsonValue = Field(None, description="Each axis in words.")
    working: JsonValue = Field(
        None,
        description="How it was found: `eigenvalues` and their `shares`; for `fisher` the"
        " `shrinkage`, and the model's labels as `classes`, with their `counts`; and with up to"
        " four inputs the `covariance`, or the `means` and the scatters `within` and `between`.",
    )

    def plane(self, fit: Fit[Any], limits: Limits, planes: Planes | None = None) -> Plane:
        problem = fit.problem
        if not len(problem.points):
            raise Refusal("plane", "it needs points")
        if self.kind == "columns":
            return slice_of(self.axes, self.at, fit, (1, 2, 3) if self.axes else (1, 2), limits)
        if self.inputs is not None:
            return self._rebuilt(problem.columns, typical_row(problem.table))
        if planes is None or self.standardize is not None:
            planes = planes_of(fit, self.standardize)
        try:
            through = self.through and np.argsort(problem.rows)[self._rows(len(problem.rows))]
            return planes.make(self.kind, self.shrinkage, through, self.through)
        except ValueError as error:
            raise Refusal("plane", str(error)) from None

    def _rows(self, count: int) -> list[int]:
        if max(rows := self.through or [0]) >= count:
            raise Refusal("plane.through", f"the points are numbered from 0 to {count - 1}")
        return rows

    def _rebuilt(self, columns: Sequence[Column], rest: Floats) -> Plane:
        inputs = [_input(at, one, columns) for at, one in enumerate(self.inputs or ())]
        if (np.diff([one.feature or 0 for one in inputs]) < 0).any():
            raise Refusal("plane.inputs", "they must be in the order of their features")
        count, titles = len(inputs), self.titles
        encoding = Encoding(columns, inputs, self._array("medians", count))
        if (scale := self._array("scale", count)).min() < 1e-100:
            raise Refusal("plane.scale", "each must be above 0")
        space = Space(encoding, self._array("mean", count), scale, rest)
        if self.kind != "sheet":
            weights, directions = (
                self._array(name, 2, count) for name in ("weights", "directions")
            )
            return Flat(self.kind, titles, space, weights, self._array("origin", count), directions)

        classes, anchors = len(self.centres or ()), len(self.anchors or ())
        return Sheet(
            self.kind,
            titles,
            space,
            self._array("weights", 3 * classes or 2, count),
            self._array("biases", 3 * classes or 2),
            self._array("centres", classes, 2) if classes else None,
            self._array("anchors", anchors, 2),
            self._array("pinned", anchors, count),
            float(self._array("softness")),
        )

    def _array(self, name: str, *shape: int) -> Floats:
        given = getattr(self, name)
        if given is None or np.shape(np.array(given, dtype=object)) != shape:
            raise Refusal(f"plane.{name}", "it does not fit the rest; send a plane as it was given")
        return np.array(given)


def _input(at: int, given: PlaneInput, columns: Sequence[Column]) -> Input:
    is_there = given.feature < len(columns)
    names = columns[given.feature].categories if is_there else None
    is_listed = given.category in (names or ()) if given.kind == "category" else not given.category
    if not (is_there and is_listed and (names is None) == (given.kind == "number")):
        raise Refusal(f"plane.inputs[{at}]", "the points have no such feature or category")
    return Input(given.name, given.kind, given.feature, given.category)


PlaneOrKind = Annotated[
    PlaneChoice,
    BeforeValidator(
        lambda given: {"kind": given} if isinstance(given, str) else given,
        json_schema_input_type=PlaneKind | PlaneChoice,
    ),
]


def planes_of(fit: Fit[Any], standardize: bool | None = None) -> Planes:
    planes = Planes.of(fit.problem.table, fit.labels, fit.classify, standardize)
    return replace(planes, names=fit.problem.decisions)


def chosen_axes(axes: list[int] | None, features: int, counts: Sequence[int]) -> list[int]:
    """`axes`, of which there may be any of `counts`; by default the first features."""
    axes = axes or list(range(min(max(counts), features)))
    if len(axes) not in counts:
        raise Refusal("axes", f"this needs {' or '.join(map(str, counts))} of the features")
    if len(set(axes)) < len(axes) or max(axes) >= features:
        raise Refusal("axes", f"they must be different features, from 0 to {features - 1}")
    return axes


def slice_of(
    axes: list[int] | None, at: Row | None, fit: Fit[Any], counts: Sequence[int], limits: Limits
) -> Slice:
    problem = fit.problem
    row = default_slice(problem) if at is None else read_row("at", at, problem.columns, limits)
    return Slice.through(row, chosen_axes(axes, problem.features, counts), problem.table)
