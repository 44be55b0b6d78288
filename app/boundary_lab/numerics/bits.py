"""Features that are only ever 0 or 1, as those of categories are.

Under any Lp distance all that matters is how many of them differ, so one number stands for them
all, and that number is quick to count.
"""

import numpy as np
from numpy.typing import NDArray

from boundary_lab.arrays import Bools, Floats, Ints

# Fewer are as quick to measure one by one.
FEWEST_BITS = 12
_EXACT_BELOW = 2.0**53


def are_bits(columns: Floats) -> Bools:
    return np.asarray(((columns == 0) | (columns == 1)).all(axis=1))


class Bits:
    def __init__(self, columns: Floats, features: Bools) -> None:
        """`columns` is shaped (features, points)."""
        self.features, self.words = features, _packed(columns[features] == 1)

    def suit(self, queries: Floats) -> bool:
        return bool(are_bits(queries[self.features]).all())

    def differing(self, queries: Floats, lists: Ints) -> NDArray[np.uint16]:
        """Between each query and the points in its row of `lists`, or in the only row."""
        counts = np.zeros((queries.shape[1], lists.shape[1]), np.uint16)
        for own, others in zip(_packed(queries[self.features] == 1), self.words, strict=True):
            counts += np.bitwise_count(others.take(lists, mode="clip") ^ own[:, None])
        return counts


def as_offsets(differing: NDArray[np.integer], p: float) -> Floats:
    """The one difference that adds as much to a distance as so many differences of 1."""
    counts = np.arange(differing.max(initial=0) + 1.0)
    return np.asarray((counts.clip(max=1) if p == np.inf else counts ** (1 / p))[differing])


def narrowed(X: Floats) -> Floats:
    """Rows that sort and repeat as these do, with each run of bits as one whole number."""
    if X.shape[1] < FEWEST_BITS:
        return X
    columns: list[Floats] = []
    place = _EXACT_BELOW
    for column, is_bit in zip(X.T, are_bits(X.T), strict=True):
        if is_bit and place < _EXACT_BELOW:
            columns[-1] = columns[-1] + place * column
            place *= 2
        else:
            columns.append(column)
            place = 2 if is_bit else _EXACT_BELOW
    return np.array(columns).T


def _packed(values: Bools) -> NDArray[np.uint64]:
    """Shaped (words, points)."""
    padded = np.zeros((values.shape[1], -(-len(values) // 64) * 64), dtype=bool)
    padded[:, : len(values)] = values.T
    return np.packbits(padded, axis=1).view(np.uint64).T.copy()
