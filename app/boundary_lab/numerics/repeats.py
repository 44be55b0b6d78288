"""Sorts rows, and finds those that are repeated, several times faster than numpy's own ways."""

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.numerics.bits import narrowed

_FEW_KEYS = 6


def row_order(X: Floats, y: Ints | None = None) -> Ints:
    """By `y`, then by the last feature, and so on to the first, as `np.lexsort` has it."""
    # Measurements seldom repeat, so the last feature alone places most rows.
    order = X[:, -1].argsort()
    last, is_alone = X[order, -1], np.ones(len(X) + 1, dtype=bool)
    is_alone[1:-1] = last[1:] > last[:-1]
    if len(tied := np.flatnonzero(~(is_alone[1:] & is_alone[:-1]))):
        rows = np.sort(order[tied])
        order[tied] = rows[_by_every_feature(X.T.take(rows, axis=1))]
    if y is None:
        return order
    # numpy sorts small integers in linear time.
    return order[y[order].astype(np.min_scalar_type(y.max(initial=0))).argsort(kind="stable")]


def _by_every_feature(keys: Floats) -> Ints:
    if len(keys) <= _FEW_KEYS:
        return np.lexsort(keys)
    # That sorts once for each key. These bytes are in the order of the numbers, and sort at once.
    bits = (keys[::-1].T + 0.0).view(np.int64)
    bits ^= (bits >> 63) | np.int64(-(2**63))
    rows = np.ascontiguousarray(bits, dtype=">i8").view(f"S{8 * len(keys)}")
    return rows[:, 0].argsort(kind="stable")


def distinct_rows(X: Floats) -> tuple[Ints, Ints]:
    """One of each kind of row, in sorted order; and which of those each row is."""
    order = row_order(X)
    ordered = X[order]
    is_new = np.concatenate([[True], (ordered[1:] != ordered[:-1]).any(axis=1)])
    kind_of = np.empty(len(X), dtype=np.intp)
    kind_of[order] = is_new.cumsum() - 1
    return order[is_new], kind_of


def take_rows(X: Floats, rows: Ints) -> Floats:
    """X[rows], stored column by column, since numpy is slow along short rows."""
    return X.T.take(rows, axis=1).T


def sorted_rows(X: Floats, y: Ints) -> tuple[Floats, Ints]:
    """Prepared rows, which may hold many 1s and 0s, in their `row_order`; and that order."""
    order = row_order(narrowed(X), y)
    return take_rows(X, order), order


def without_repeats(X: Floats) -> Floats:
    """The `distinct_rows` of prepared rows."""
    return take_rows(X, distinct_rows(narrowed(X))[0])
