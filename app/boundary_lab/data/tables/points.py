"""Makes points of the columns that were chosen as features, and says what became of each."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.data.tables.categories import Spellings, as_cells, read_categories
from boundary_lab.data.tables.columns import Column
from boundary_lab.data.tables.numbers import check_unit, find_gap_code, read_among_words
from boundary_lab.data.tables.records import ColumnSummary, Source, SourceColumn
from boundary_lab.features.table import as_positions
from boundary_lab.refusal import Refusal
from boundary_lab.wording import counted, quote, quote_all


class Feature:
    """Once it is read, its column's values are numbers or positions in `categories`."""

    def __init__(
        self,
        column: Column,
        at: int,
        as_text: bool | None,
        like: Source | None,
        summary: ColumnSummary,
    ) -> None:
        """`as_text` is the caller's choice of its type, if there is one."""
        self.column, self.at, self.summary = column, at, summary
        self.first = like.features[at] if like else None
        is_text = not column.holds_numbers if as_text is None else as_text
        self.is_text = self.first.categories is not None if self.first else is_text
        self.gap_code = self.first.gap_code if self.first else None
        self.categories: list[str] = []
        summary.feature = at
        summary.type = "text" if self.is_text else "number"
        summary.fate = "categories" if self.is_text else "numbers"

    def read(self, kept: Bools, spellings: Spellings, notes: list[str]) -> list[str]:
        """Gives the marks that its gaps have."""
        if self.is_text:
            known = (self.first and self.first.categories) or []
            self.categories, marks = read_categories(self.column, known, kept, spellings, notes)
        else:
            marks = read_among_words(self.column, self.first, kept, notes)
            check_unit(self.column, self.first, notes)
        if not self.first and not len(self.column.numbers) and kept.any():
            raise Refusal("feature", f"{quote(self.column.name)} has no values")
        return marks

    def read_gap_code(self, kept: Bools, keeps_nines: bool, notes: list[str]) -> None:
        values = self.column.values
        if not (self.first or self.is_text or self.column.heading.verbatim):
            self.gap_code = self.summary.gap_code = find_gap_code(self.column, kept)
        if keeps_nines:
            self.gap_code = None
        if self.gap_code and (rows := int(np.count_nonzero(values[kept] == self.gap_code))):
            values[values == self.gap_code] = np.nan
            notes.append(
                f"In {quote(self.column.name)}, {self.gap_code:.15g} looks like a code for a "
                f"missing value, and was read as a gap in {counted(rows, 'row')}."
            )

    def describe(self, rows: Ints, order: Column | None) -> SourceColumn:
        """Sum it up as it is in these rows. `order` ranks each row's category."""
        column, summary, values = self.column, self.summary, self.column.values[rows]
        summary.gaps = int(np.count_nonzero(np.isnan(values)))
        if not self.is_text:
            if len(rows) > 1 and np.all(values == values[0]):
                summary.fate = "the same number in every row"
            coded = self.first.values if self.first else None
            return SourceColumn(
                column.name, column.position, column.unit, coded, None, self.gap_code
            )
        names = self.categories
        if not self.first:
            codes, at = np.unique(values, return_index=True)
            ranked = codes[np.argsort(order.values[rows[at]], kind="stable")] if order else codes
            names = [names[int(code)] for code in ranked[~np.isnan(ranked)]]
        summary.categories = names
        summary.fate = "1 category" if len(names) == 1 else f"{len(names):,} categories"
        return SourceColumn(column.name, column.position, categories=names)


def read_features(
    features: list[Feature], kept: Bools, spellings: Spellings, notes: list[str]
) -> None:
    marked: dict[str, list[str]] = {}
    for feature in features:
        for mark in filter(None, feature.read(kept, spellings, notes)):
            marked.setdefault(mark, []).append(feature.column.name)
    notes.extend(
        f"{quote(mark)} was read as a gap in {quote_all(names, 5)}."
        for mark, names in marked.items()
    )


def values_of(features: list[Feature], width: int, rows: Ints) -> Floats:
    """A feature that the file lacks is all gaps."""
    values = np.full((len(rows), width), np.nan)
    for feature in features:
        values[:, feature.at] = feature.column.values[rows]
    return values


def points_of(features: list[Feature], values: Floats) -> NDArray[Any]:
    """With each category's name. An array is written as lists, in a fraction of their memory."""
    texts = [feature for feature in features if feature.is_text]
    points = values.astype(object) if texts else values
    for feature in texts:
        codes = as_positions(values[:, feature.at])
        # The rows may have only some of the categories, and those may all be codes.
        named = feature.summary.categories or feature.categories
        cells = dict(zip(named, as_cells(named), strict=True))
        points[:, feature.at] = np.array([*map(cells.get, feature.categories), None], object)[codes]
    return points
