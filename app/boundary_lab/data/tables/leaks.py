"""Columns that give the label away, so that an error would look lower than it is."""

import numpy as np

from boundary_lab.data.tables.cells import fold
from boundary_lab.data.tables.columns import GAP, MOST_TEXTS, Column, occurring
from boundary_lab.data.tables.identifiers import is_measurement
from boundary_lab.wording import quote, quote_all

# With fewer rows outside the commonest class, a true feature may follow the label by chance.
_FEWEST_TO_SHOW = 15
# So it may with fewer than this many rows to a class or a category.
_ROWS_EACH = 5


def _are_codes(column: Column) -> bool:
    """Codes count from 0 or 1, or are the two signs. Doses of 10 and 50 are a true feature."""
    own = set(column.numbers.tolist())
    return own in (set(range(len(own))), set(range(1, len(own) + 1)), {-1, 1})


class Leaks:
    def __init__(self, label: Column, columns: int) -> None:
        """The table has so many other `columns`."""
        texts, codes = label.names(as_label=True)
        self.classes = label.class_count if len(texts) <= MOST_TEXTS else 0
        names = list(map(fold, texts[:MOST_TEXTS]))
        # Each row's class, in whatever spelling.
        self.y = np.array([*map(names.index, names), GAP])[codes] if self.classes else codes
        sizes = np.bincount(self.y[self.y != GAP], minlength=1)
        self.has_evidence = (
            # One feature or two are both on the plot, and are often made to part the classes.
            columns > 2
            and sizes.sum() - sizes.max() >= _FEWEST_TO_SHOW
            and sizes.sum() >= _ROWS_EACH * self.classes
        )

    def why_left_out(self, column: Column) -> str | None:
        if column.class_count == self.classes and (not column.is_numeric or _are_codes(column)):
            is_clear = self.has_evidence or (column.class_count > 2 and not column.is_numeric)
            if is_clear and self.gives_away(column, not column.is_numeric):
                return "it is the label under other names"
        rises = column.is_whole and column.is_numeric and np.all(np.diff(column.numbers) > 0)
        if rises and not is_measurement(column) and self.gives_away(column, False):
            return "it rises down rows that are sorted by class, as a serial number would"
        return None

    def gives_away(self, column: Column, is_text: bool) -> bool:
        """Whether each category has one class, or each class a range of numbers to itself."""
        if self.classes < 2:
            return False
        return self._by_categories(column) if is_text else self._by_ranges(column)

    def _by_categories(self, column: Column) -> bool:
        texts, own = column.names(as_label=False)
        if len(texts) > MOST_TEXTS:
            return False
        known = (own != GAP) & (self.y != GAP)
        categories = len(occurring(own[known]))
        pairs = len(occurring(own[known] * (self.y.max() + 1) + self.y[known]))
        return self.classes <= pairs == categories <= int(known.sum()) / _ROWS_EACH

    def _by_ranges(self, column: Column) -> bool:
        if not self.has_evidence:
            return False
        known = ~np.isnan(column.values) & (self.y != GAP)
        values, y = column.values[known], self.y[known]
        lows, highs = np.full(MOST_TEXTS, np.inf), np.full(MOST_TEXTS, -np.inf)
        np.minimum.at(lows, y, values)
        np.maximum.at(highs, y, values)
        rising = sorted(occurring(y), key=lows.item)
        are_apart = np.all(highs[rising[:-1]] < lows[rising[1:]])
        return bool(are_apart) and len(rising) >= self.classes

    def notes(self, is_text: dict[Column, bool]) -> list[str]:
        """On the features, which are the keys of `is_text`."""
        giving = [one for one in is_text if self.gives_away(one, is_text[one])]
        notes = [
            f"{quote(one.name)} gives the label away: each of its categories has one class."
            for one in giving
            if is_text[one]
        ]
        if numbers := [one.name for one in giving if not is_text[one]]:
            notes.append(
                f"The classes do not overlap in {quote_all(numbers, 5)}. Leave out any column "
                "that the label was made from, or that is known only after it."
            )
        return notes
