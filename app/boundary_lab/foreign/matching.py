"""Which of y's classes a model's numbers stand for. The rows decide, since codes have any order."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from boundary_lab.arrays import Floats

# A code is clearly a class's if that class gets it this much more often than any other does.
_CLEAR_LEAD = 0.25


def are_codes(labels: Sequence[Any]) -> bool:
    """0, 1, 2 and so on, or from 1, or the two signs. False and True are 0 and 1."""
    own, count = set(labels), len(labels)
    return count > 1 and own in (set(range(count)), set(range(1, count + 1)), {-1, 1})


def match_codes(counts: Floats) -> list[int] | None:
    """The code of each class, or None if the rows do not tell.

    `counts` has a row for each class, in sorted order, with how often it gets each code.
    """
    shares = counts / counts.sum(axis=1, keepdims=True)
    classes, codes = shares.shape
    if classes > codes:
        return None
    # A class that y lacks might get a code as well, so its owner must get it more often than not.
    rivals = np.vstack([shares, np.full(codes, 0.5 - _CLEAR_LEAD if classes < codes else 0)])
    second, first = np.sort(rivals, axis=0)[-2:]
    owns = (shares == first) & (first - second >= _CLEAR_LEAD)
    if (owns.sum(axis=1) == 1).all():
        return list(map(int, owns.argmax(axis=1)))
    if classes < codes:
        return None
    # Sorted order is the usual one, so it is enough that swapping any two would fit worse.
    own = np.diag(shares)
    loss = own[:, None] + own - shares - shares.T
    is_given = shares.any(axis=0)
    matters = (is_given[:, None] | is_given) & ~np.eye(classes, dtype=bool)
    return list(range(classes)) if (loss[matters] > 1e-9).all() else None


def match_clusters(counts: Floats) -> dict[int, int]:
    """Pairs a cluster with its commonest class, if it is also that class's commonest cluster."""
    classes, clusters = counts.argmax(axis=0).tolist(), counts.argmax(axis=1)
    return {cluster: own for cluster, own in enumerate(classes) if clusters[own] == cluster}
