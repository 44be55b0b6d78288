"""A short stand-in for a kernel's φ. With few features, a smooth kernel is nearly of low rank."""

from collections.abc import Callable

import numpy as np

from boundary_lab.arrays import Floats
from boundary_lab.budget import checkpoint

_HIGHEST_RANK = 400
_MOST_VALUES = 3_000_000
# If this share of the diagonal is left after so many columns, the rest will not do either.
_EARLY_RANK, _HOPELESS = 64, 0.05


def pivoted_cholesky(
    kernel: Callable[[Floats, Floats], Floats], X: Floats, diagonal: Floats, error: float
) -> Floats | None:
    """G, with a row for each of X's, such that G Gᵀ is within `error` of K; or None if no narrow G
    is. Each column is that of the point which those before it explain least."""
    columns = np.empty((min(_HIGHEST_RANK, _MOST_VALUES // len(X), len(X) // 3), len(X)))
    left = diagonal.copy()
    for rank, column in enumerate(columns):
        checkpoint()
        pivot = int(left.argmax())
        if rank and left[pivot] <= error:
            return columns[:rank].T
        if rank == _EARLY_RANK and left.sum() > _HOPELESS * diagonal.sum():
            return None
        column[:] = kernel(X, X[[pivot]])[:, 0] - columns[:rank, pivot] @ columns[:rank]
        column /= np.sqrt(left[pivot])
        left -= column**2
    # Somewhat more error only makes for a rougher start.
    return columns.T if left.max() <= 1000 * error else None
