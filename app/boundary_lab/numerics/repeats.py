"""Finds the rows that are repeated, several times faster than `np.unique(axis=0)`."""

import numpy as np

from boundary_lab.arrays import Floats, Ints


def distinct_rows(X: Floats) -> tuple[Ints, Ints]:
    """One of each kind of row, in sorted order; and which of those each row is."""
    order = np.lexsort(X.T)
    ordered = X[order]
    is_new = np.concatenate([[True], (ordered[1:] != ordered[:-1]).any(axis=1)])
    kind_of = np.empty(len(X), dtype=np.intp)
    kind_of[order] = is_new.cumsum() - 1
    return order[is_new], kind_of
