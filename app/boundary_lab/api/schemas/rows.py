"""Rows of numbers, text and gaps, and the `columns` that describe them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from types import NoneType
from typing import Annotated, Any, ClassVar, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import (
    Field,
    GetCoreSchemaHandler,
    GetPydanticSchema,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
)
from pydantic_core import CoreSchema, core_schema

from boundary_lab.api.cells import Cells
from boundary_lab.api.limits import Limits
from boundary_lab.api.schemas.fields import (
    Groups,
    Labels,
    Strict,
    at_most,
    check_shape,
    limits,
    too_large_a_value,
)
from boundary_lab.api.schemas.kept import Kept, or_kept
from boundary_lab.arrays import Floats
from boundary_lab.budget import expect
from boundary_lab.features import reading
from boundary_lab.features.table import Column, Table, unnamed
from boundary_lab.refusal import OptionError, Refusal

# A small body can name a large table, so that is announced before any copy of it is made. The
# estimate is generous, since the lanes also bound memory: it takes over 100,000 cells out of the
# quick lane, and over 400,000 to the slow one. It stops there, so as to refuse nothing.
_SECONDS_PER_CELL, _MOST_SECONDS = 1e-6, 0.5

_CELL = core_schema.nullable_schema(
    core_schema.union_schema(
        [core_schema.float_schema(allow_inf_nan=True), core_schema.str_schema()],
        mode="left_to_right",
        custom_error_type="cell_type",
        custom_error_message="it must be a number, text, or null for a gap",
    )
)
_ROW = core_schema.list_schema(_CELL, min_length=1, fail_fast=True)


def _cells(limit: str) -> GetPydanticSchema:
    """Of no more rows than the setting named by `limit`."""

    def convert(
        rows: Any,  # noqa: ANN401
        find_fault: ValidatorFunctionWrapHandler,
        info: ValidationInfo,
    ) -> Cells:
        # pydantic would copy every cell, so it is asked only where a fault is.
        is_table = type(rows) is list and all(type(row) is list and row for row in rows)
        types = set(map(type, chain.from_iterable(rows))) if is_table else {object}
        if not types <= {float, int, str, NoneType}:
            find_fault(rows)
        if not rows:
            return Cells.of([])
        check_shape(rows, getattr(limits(info), limit), limits(info))
        at_most(len(rows) * len(rows[0]), limits(info).max_cells, "cells")
        return Cells.of(rows, may_have_text=str in types)

    def schema(_: type, __: GetCoreSchemaHandler) -> CoreSchema:
        rows = core_schema.list_schema(_ROW, fail_fast=True)
        return core_schema.with_info_wrap_validator_function(convert, rows)

    return GetPydanticSchema(schema)


class KeptPoints(Kept):
    """Rows to `keep`, or the `hash` of kept ones, with any to `remove` and `insert`."""

    kind = "rows"
    limit: ClassVar[str] = "max_points"

    keep: Annotated[Cells, _cells("max_points")] | None = None
    insert: Annotated[Cells, _cells("max_points")] | None = None

    def digest(self) -> bytes:
        assert self.keep is not None
        return self.keep.digest

    def edited(self, entries: Cells, limits: Limits) -> Cells:
        expect(min(_SECONDS_PER_CELL * entries.values.size, _MOST_SECONDS))
        if self.has_edits:
            more = self.insert or Cells.of([])
            if entries and more and more.width != entries.width:
                kept = f"a kept one has {entries.width}"
                raise ValueError(f"a new row has {more.width} values, but {kept}")
            entries = entries.edited(more, self.positions(len(entries)))
        at_most(len(entries), getattr(limits, self.limit), "rows")
        at_most(entries.values.size, limits.max_cells, "cells")
        return entries


class KeptQueries(KeptPoints):
    """Rows to `keep`, or the `hash` of kept ones, with any to `remove` and `insert`."""

    limit = "max_queries"

    keep: Annotated[Cells, _cells("max_queries")] | None = None
    insert: Annotated[Cells, _cells("max_queries")] | None = None


class KeptLabels(Kept):
    """Labels to `keep`, or the `hash` of kept ones, with any to `remove` and `insert`."""

    kind = "labels"

    keep: Labels | None = None
    insert: Labels | None = None

    def edited(self, entries: list[str], limits: Limits) -> list[str]:
        names: list[str] = super().edited(entries, limits)
        at_most(len(names), limits.max_points, "labels")
        at_most(len(set(names)), limits.max_classes, "classes")
        return names


class KeptGroups(Kept):
    """Groups to `keep`, or the `hash` of kept ones, with any to `remove` and `insert`."""

    kind = "groups"

    keep: Groups | None = None
    insert: Groups | None = None


GroupsOrKept = Annotated[Groups, or_kept(KeptGroups)]
LabelsOrKept = Annotated[Labels, or_kept(KeptLabels)]
Points = Annotated[Cells, _cells("max_points"), or_kept(KeptPoints)]
Queries = Annotated[Cells, _cells("max_queries"), or_kept(KeptQueries)]
# A copy, since pydantic writes a field's description into it.
Row = Annotated[list[reading.Cell], GetPydanticSchema(lambda *_: _ROW.copy())]


class ColumnType(Strict):
    """What is known of a column. By default it is as its cells are."""

    name: str | None = Field(None, description="For notes, and for the names of inputs.")
    type: Literal["number", "category", "text"] | None = Field(
        None,
        description="`category` also makes codes such as 1, 2, 3 into categories. `text` is"
        " categories, unless it is nearly all different.",
    )
    categories: Annotated[list[str | float], Field(fail_fast=True)] | None = Field(
        None, description="All of them, in order. By default they are sorted as classes are."
    )
    feature: int | None = Field(
        None, ge=0, description="Its position in a row, by default its own. Null if it has none."
    )
    gaps: int | None = Field(None, description="As `import` gives it. It is not used.")
    gap_code: float | None = Field(None, description="Likewise.")
    fate: str | None = Field(None, description="Likewise.")

    def declared(self) -> reading.Declared:
        return {
            name: value
            for name, value in self
            if value is not None or (name == "feature" and name in self.model_fields_set)
        }


Columns = Annotated[list[ColumnType | None], Field(fail_fast=True)]


def read_table(cells: Cells, columns: Columns | None, limits: Limits) -> Table:
    """The scene's `points`."""
    declared = None if columns is None else [one.declared() if one else None for one in columns]
    found: dict[int, Column] = {}

    def read(block: NDArray[Any], features: range) -> Floats:
        own = [{"name": unnamed(at), **given[at], "feature": at - features[0]} for at in features]
        table = reading.read_table(block, own)
        found.update(zip(features, table.columns, strict=True))
        return table.values

    with _naming("points[{row}][{feature}]"):
        given = reading.by_feature(declared, cells.width)
        return Table(_bounded("points", cells.read(read), limits), tuple(found.values()))


def read_rows(field: str, cells: Cells, columns: Sequence[Column], limits: Limits) -> Floats:
    """Further rows, which must be like the scene's points."""
    return _read(field, "[{row}][{feature}]", cells, columns, limits)


def read_row(field: str, cells: Row, columns: Sequence[Column], limits: Limits) -> Floats:
    return np.asarray(_read(field, "[{feature}]", Cells.of([cells]), columns, limits)[0])


def _read(field: str, cell: str, cells: Cells, columns: Sequence[Column], limits: Limits) -> Floats:
    if not len(cells):
        return np.empty((0, len(columns)))
    if cells.width != len(columns):
        raise Refusal(field, f"a row has {cells.width} values, but the scene has {len(columns)}")
    with _naming(field + cell):
        values = cells.read(
            lambda block, own: reading.read_rows(block, [columns[at] for at in own])
        )
        return _bounded(field, values, limits)


@contextmanager
def _naming(cell: str) -> Iterator[None]:
    try:
        yield
    except reading.CellError as error:
        raise Refusal(cell.format(row=error.row, feature=error.feature), error.cause) from None
    except OptionError as error:
        raise Refusal(error.option, error.cause) from None


def _bounded(field: str, values: Floats, limits: Limits) -> Floats:
    largest = float(np.fmax.reduce(np.abs(values), axis=None, initial=0))
    if largest > limits.max_value:
        raise Refusal(field, too_large_a_value(largest, limits.max_value))
    return values + 0.0  # −0 and 0 are one value
