"""A user's X as a `Table`, whose rows can go back into the form that their model takes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any, Self

import narwhals as nw
import numpy as np
from numpy.typing import NDArray

from boundary_lab.arrays import Floats
from boundary_lab.features.reading import Declared, by_feature
from boundary_lab.features.table import Column, Table, as_positions
from boundary_lab.library.inputs.columns import Source
from boundary_lab.library.inputs.labels import Classes, is_blank
from boundary_lab.wording import listed

ARGUMENT_ORDER = "the order is plot(model, X, y), but explore(X, y, model)"
Columns = Sequence[Declared | None] | None


@dataclass(frozen=True)
class UserTable(Table):
    sources: Sequence[Source]
    backend: Any = None  # the library of X, if it is a data frame
    unused: Sequence[Any] = ()  # the names of X's columns that are no features

    @classmethod
    def of(cls, sources: Sequence[Source], columns: Columns = None, backend: Any = None) -> Self:
        declared = by_feature(columns, len(sources))
        sources, read, values = zip(*map(Source.read, sources, declared), strict=True)
        return cls(np.array(values).T, read, sources, backend)

    def __len__(self) -> int:
        return len(self.values)

    @property
    def given_width(self) -> int:
        """How many columns X has."""
        return len(self.columns) + len(self.unused)

    def known(self, at: int) -> Floats:
        """The values of one feature, without its gaps."""
        values: Floats = self.values[~np.isnan(self.values[:, at]), at]
        return values

    def find(self, feature: Any) -> int:
        """Where in `columns` a name, or else a position in X, is."""
        for at, (source, column) in enumerate(zip(self.sources, self.columns, strict=True)):
            if feature is not None and feature in (source.name, column.name):
                return at
        for at, source in enumerate(self.sources):
            if feature in (source.position, source.position - self.given_width):
                return at
        known = [one.key for one in self.sources]
        raise ValueError(f"{feature!r} is not one of the model's features; use {listed(known)}")

    def value(self, at: int, cell: Any) -> float:
        """One of the user's own, as it is held here."""
        column, labels = self.columns[at], self.sources[at].labels
        if 0 <= (code := Classes(labels).encode([cell])[0]) < len(labels):
            return float(code)
        if is_blank(cell):
            return np.nan
        if column.categories:
            raise ValueError(f"{column.name} has no {cell!r}; use {listed(labels)}")
        if not isinstance(cell, Real | np.bool_):
            raise ValueError(f"{column.name} holds numbers, so it cannot be {cell!r}")
        return float(cell)

    def only(self, features: Sequence[int]) -> Self:
        others = [one.name for at, one in enumerate(self.sources) if at not in features]
        return replace(
            self,
            values=self.values[:, features],
            columns=[self.columns[at] for at in features],
            sources=[self.sources[at] for at in features],
            unused=[*self.unused, *others],
        )

    def with_names(self, names: Sequence[str]) -> tuple[Self, list[str]]:
        """Only the columns of these names, and what X calls them, in the order of `names`.

        Columns with no names of their own are given these.
        """
        own = [source.name for source in self.sources]
        if not any(isinstance(name, str) for name in own):
            sources = [replace(one, name=new) for one, new in zip(self.sources, names, strict=True)]
            columns = [replace(one, name=new) for one, new in zip(self.columns, names, strict=True)]
            return replace(self, columns=columns, sources=sources), [*names]
        # LightGBM lists a name with underscores in place of its spaces.
        spelling = {str(name).replace(" ", "_"): name for name in own} | {
            name: name for name in own
        }
        if lacking := [name for name in names if name not in spelling]:
            raise ValueError(
                f"X lacks {listed(lacking)}; pass the columns that the model was fitted on"
            )
        order = [spelling[name] for name in names]
        return self.only([at for at, name in enumerate(own) if name in order]), order

    def is_like(self, columns: Sequence[Column]) -> bool:
        """Whether they are as many, with numbers and categories in the same places."""
        own, other = ([one.categories is None for one in each] for each in (self.columns, columns))
        return own == other

    def with_categories_of(self, others: Sequence[Column]) -> Self:
        """Any that are new come after its own, which keep their positions."""
        columns, sources = list(self.columns), list(self.sources)
        for at, (column, other) in enumerate(zip(self.columns, others, strict=True)):
            own = column.categories or ()
            if more := sorted(set(other.categories or ()) - set(own)):
                columns[at] = replace(column, categories=(*own, *more))
                sources[at] = sources[at].with_categories(more)
        return replace(self, columns=columns, sources=sources)

    def rows_of(self, other: Table) -> Floats:
        """Those of a table whose categories are among its own, with their positions here."""
        rows = other.values.copy()
        for values, own, column in zip(rows.T, self.columns, other.columns, strict=True):
            if own.categories and column.categories and own.categories != column.categories:
                position = {name: at for at, name in enumerate(own.categories)}
                codes = np.array([*(position[name] for name in column.categories), np.nan])
                values[:] = codes[as_positions(values)]
        return rows

    def with_rows_of(self, other: Self) -> Self:
        """Its own columns, with the rows of another X. They go by name, or else by position."""
        named = {source.name: source for source in other.sources}
        names, sources = [source.name for source in self.sources], other.sources
        if all(any(isinstance(name, str) for name in own) for own in (named, names)):
            if lacking := [name for name in names if name not in named]:
                raise ValueError(f"X lacks {listed(lacking)}, which the plane was made with")
            sources = [named[name] for name in names]
        elif len(sources) != len(names):
            raise ValueError(f"the plane has {len(names)} features, but X has {len(sources)}")
        types: Columns = [
            {"type": "category" if one.categories else "number"} for one in self.columns
        ]
        read, sources, columns = self.of(sources, types), list(self.sources), list(self.columns)
        for at, (own, values) in enumerate(zip(self.columns, read.values.T, strict=True)):
            if own.categories:
                found, count = Classes(sources[at].labels), len(own.categories)
                codes = np.append(found.encode([*read.sources[at].labels]), np.nan)
                values[:] = codes[as_positions(values)]
                sources[at] = sources[at].with_labels(found.labels[count:])
                own = replace(own, categories=(*own.categories, *found.names[count:]))
            elif (levels := sources[at].levels) is not None:
                sources[at] = replace(sources[at], levels=np.union1d(levels, read.known(at)))
            columns[at] = replace(own, takes_gaps=own.takes_gaps or read.columns[at].takes_gaps)
        return replace(self, values=read.values, columns=columns, sources=sources)

    def as_frame(self, rows: Floats, order: Sequence[Any], backend: Any) -> Any:
        restored = {one.name: one.restore(rows[:, at]) for at, one in enumerate(self.sources)}
        native = {name: nw.to_native(restored[name], pass_through=True) for name in order}
        return nw.maybe_reset_index(nw.from_dict(native, backend=backend)).to_native()

    def as_array(self, rows: Floats) -> NDArray[Any]:
        types = {source.dtype for source in self.sources}
        dtype = object if object in types else np.float32 if types == {np.float32} else float
        array = np.empty(rows.shape, dtype)
        for cells, values, source in zip(array.T, rows.T, self.sources, strict=True):
            restored = source.restore(values)
            cells[:] = restored.to_numpy() if isinstance(restored, nw.Series) else restored
            if dtype is object and isinstance(source.cells, np.ndarray):
                cells[np.isnan(values)] = source.gap
        return array


def read_table(X: Any, columns: Columns = None) -> UserTable:
    frame = nw.from_native(X, eager_only=True, pass_through=True)
    if isinstance(frame, nw.DataFrame):
        _check_shape(frame.shape)
        # A series of pandas would give the name 12 as np.int64(12).
        named = zip(frame.columns, frame.iter_columns(), strict=True)
        sources = [Source(at, name, cells) for at, (name, cells) in enumerate(named)]
        return UserTable.of(sources, columns, frame.implementation)
    if hasattr(X, "predict"):
        raise TypeError(f"X is a model; {ARGUMENT_ORDER}")
    if hasattr(X, "toarray"):
        raise TypeError("X is a sparse matrix; pass X.toarray()")
    # Left to itself, numpy would turn the numbers in a row with text into text.
    array = np.asarray(X, dtype=object if isinstance(X, list | tuple) else None)
    if array.ndim == 1 and len(array) and np.ndim(array[0]):
        raise ValueError("X's rows differ in length; give each a value for every feature")
    _check_shape(array.shape)
    return UserTable.of([Source(at, None, cells) for at, cells in enumerate(array.T)], columns)


def other_table(own: UserTable, points: Table) -> UserTable:
    """Some of the user's columns stay as they are in X. Any other table comes as an array."""
    position = {column.name: at for at, column in enumerate(own.columns)}
    some = own.only([position[one.name] for one in points.columns if one.name in position])
    if some.is_like(points.columns):
        return some.with_categories_of(points.columns)
    return as_user_table(points)


def as_user_table(table: Table) -> UserTable:
    """As if its rows had come in an array."""
    cells = table.values.astype(object)
    for own, values, column in zip(cells.T, table.values.T, table.columns, strict=True):
        if column.categories:
            names = np.array([*column.categories, np.nan], object)
            own[:] = names[as_positions(values)]
    return read_table(cells, [{"categories": one.categories} for one in table.columns])


def _check_shape(shape: tuple[int, ...]) -> None:
    if len(shape) != 2 or 0 in shape:
        is_flat = len(shape) == 1 and shape[0]
        advice = "; for one feature, pass np.reshape(X, (-1, 1))" if is_flat else ""
        raise ValueError(
            f"X must have a row for each point and a column for each feature, but its shape is"
            f" {shape}{advice}"
        )
