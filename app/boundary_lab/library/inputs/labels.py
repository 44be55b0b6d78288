"""Labels of any type, as positions in a list of classes."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

import narwhals as nw
import numpy as np
from numpy.typing import NDArray

from boundary_lab.arrays import Ints
from boundary_lab.names import name_order

MISSING = -1
_WHOLE = re.compile(r"0|-?[1-9][0-9]*")


class Classes:
    """Grows as labels are met. Those that are equal or read alike, as 1, 1.0 and "1", are one."""

    def __init__(self, labels: Iterable[Any] = ()) -> None:
        self.labels: list[Any] = []
        self.names: list[str] = []
        self._codes: dict[Any, int] = {}
        self.encode(list(labels))

    def __len__(self) -> int:
        return len(self.labels)

    def encode(self, labels: list[Any]) -> Ints:
        for label in dict.fromkeys(labels):
            if label not in self._codes:
                self._codes[label] = MISSING if is_missing(label) else self._add(label)
        return np.fromiter(map(self._codes.__getitem__, labels), np.intp, len(labels))

    def _add(self, label: Any) -> int:
        name = name_of(label)
        if name not in self._codes:
            self._codes[name] = len(self)
            self.labels.append(label)
            self.names.append(name)
        return self._codes[name]

    def labels_named(self, names: list[str]) -> NDArray[Any]:
        """The labels of these names. With a class that is new, they must all be of one type: so
        they are the names, unless the labels and the new names are all whole numbers."""
        label_of = dict(zip(self.names, self.labels, strict=True))
        new = set(names) - set(label_of)
        if all(map(_WHOLE.fullmatch, [*label_of, *new])) and str not in map(type, self.labels):
            label_of |= {name: int(name) for name in new}
        elif new:
            return np.array(names)
        return np.array([label_of[name] for name in names] or self.labels)[: len(names)]

    def in_order(self, first: Sequence[Any] = ()) -> "Classes":
        """Those that come `first`, and then the others in the order that the page gives them."""
        own = (self.labels[self._codes[name]] for name in name_order(self.names))
        return Classes([*first, *own])


def name_of(label: Any) -> str:
    if isinstance(label, bytes):
        return label.decode(errors="replace")
    return str(int(label) if isinstance(label, float) and label.is_integer() else label)


def is_missing(value: Any) -> bool:
    """None, NaN, NaT, or pandas' NA, whose comparisons give NA again."""
    same = value == value
    return value is None or not (isinstance(same, bool | np.bool_) and same)


def is_blank(cell: Any) -> bool:
    """Missing, or text that has nothing in it."""
    return not cell.strip() if isinstance(cell, str) else is_missing(cell)


def category_order(cells: Any) -> list[Any]:
    """The categories of an ordered categorical of pandas, or an enum of Polars. Else none."""
    own = nw.from_native(cells, eager_only=True, allow_series=True, pass_through=True)
    series = nw.to_native(own[:, 0] if isinstance(own, nw.DataFrame) else own, pass_through=True)
    # Narwhals would give them as text, and in the order of the rows.
    dtype: Any = getattr(series, "dtype", None)
    is_ordered = getattr(dtype, "ordered", False) or type(dtype).__name__ == "Enum"
    return list(dtype.categories.to_list()) if is_ordered else []


def read_labels(y: Any, rows: int) -> list[Any]:
    labels = np.asarray(y, dtype=object)
    if labels.shape not in ((rows,), (rows, 1)):
        advice = "; for one-hot rows, pass y.argmax(axis=1)" if labels.ndim == 2 else ""
        raise ValueError(
            f"y must have one label for each of X's {rows:,} rows, but its shape is"
            f" {labels.shape}{advice}"
        )
    given: list[Any] = labels.ravel().tolist()
    if not any(issubclass(kind, np.generic) for kind in set(map(type, given))):
        return given
    return [one.item() if isinstance(one, np.generic) else one for one in given]
