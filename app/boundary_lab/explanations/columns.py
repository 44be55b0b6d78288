"""A sum over a model's inputs, told by the user's own columns."""

from typing import TypedDict

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.features.preparation import Preparation
from boundary_lab.models.densities import LARGEST_MATRIX
from boundary_lab.numerics.logarithms import log
from boundary_lab.planes.slice import Slice

# So many columns are all listed. Of more, only a few are worth reading.
ALL_LISTED, FEW_LISTED = 30, 10
# The page writes out vectors and matrices of up to so many numbers.
MOST_WRITTEN_OUT = 13


class ColumnTerm(TypedDict):
    input: int  #: The column's first
    term: float | Floats  #: One number, or for Gaussians one for each class


class ByColumn(TypedDict):
    """What each column adds to a sum. It is null for up to 13 plain numbers with no gap."""

    listed: list[ColumnTerm]  #: Of more than 30 columns, the 10 most telling
    others: int  #: How many are not listed
    rest: float | Floats  #: Their terms together


def has_matrices(preparation: Preparation) -> bool:
    """Whether matrices with a row and a column for each input are small enough for an answer."""
    return len(preparation.inputs) <= (LARGEST_MATRIX if preparation.is_plain else MOST_WRITTEN_OUT)


def is_short_vector(preparation: Preparation, rows: Floats) -> bool:
    """Whether these rows are a few plain numbers, whose working reads well as formulas."""
    is_short = preparation.is_plain and len(preparation.inputs) <= MOST_WRITTEN_OUT
    return is_short and not np.isnan(rows).any()


def first_inputs(preparation: Preparation) -> Ints:
    """Of each column that the model gets. A principal component is a column of its own."""
    features = [one.feature for one in preparation.inputs]
    return np.flatnonzero(
        [at == 0 or own is None or own != features[at - 1] for at, own in enumerate(features)]
    )


def most_telling(sizes: Floats) -> Ints:
    """The positions of the largest, in the columns' own order."""
    count = FEW_LISTED if len(sizes) > ALL_LISTED else len(sizes)
    # Rounded, so that equal ones keep that order on every computer.
    return np.sort(np.argsort(-log(sizes).round(6), kind="stable")[:count])


def by_column(preparation: Preparation, terms: Floats, combine: np.ufunc = np.add) -> ByColumn:
    """From a term for each input, or a row of them with one for each class."""
    firsts = first_inputs(preparation)
    own = combine.reduceat(terms, firsts)
    sizes = np.ptp(own, axis=1) if own.ndim > 1 else np.abs(own)
    listed = most_telling(sizes)
    return ByColumn(
        listed=[ColumnTerm(input=firsts[at], term=own[at]) for at in listed],
        others=len(firsts) - len(listed),
        rest=combine.reduce(np.delete(own, listed, axis=0), initial=0),
    )


def inputs_along(preparation: Preparation, plane: Slice) -> list[int] | None:
    """The input on each axis, if all are numbers that the model gets as they are."""
    numbers = {one.feature: at for at, one in enumerate(preparation.inputs) if one.kind == "number"}
    return [numbers[axis] for axis in plane.axes] if set(plane.axes) <= set(numbers) else None
