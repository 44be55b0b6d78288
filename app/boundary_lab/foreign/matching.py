"""Which of y's classes a model's labels stand for. The rows decide, since codes have any order."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from boundary_lab.arrays import Floats

# A code is clearly a class's if that class gets it this much more often than any other does.
_CLEAR_LEAD = 0.25
_MOST_IN_NOTE = 4
Names = dict[Any, Any]  # the class that each of a model's own labels stands for


def may_be_coded(labels: Sequence[Any], classes: Sequence[Any]) -> bool:
    """Whether a model's labels may be codes for y's classes, or those codes for its labels.

    Codes count from 0 or 1, or are the two signs. False and True are 0 and 1.
    """
    own, count = set(labels), len(labels)
    codings = set(range(count)), set(range(1, count + 1)), {-1, 1}
    # y may lack some of the classes.
    if count < 2 or not any(own == codes or set(classes) <= codes for codes in codings):
        return False
    shared = sum(one in own or _text(one) in map(_text, own) for one in classes)
    return shared < len(classes) and (not shared or count == len(classes))


def _text(label: Any) -> str:
    return str(label).removesuffix(".0")


def one_hot(values: ArrayLike, labels: Sequence[Any]) -> Floats:
    """A row for each value, with 1 in the column of its label."""
    return np.asarray(np.array(values, object)[:, None] == np.array(labels, object), float)


def match_codes(counts: Floats, labels: Sequence[Any], classes: Sequence[Any]) -> Names:
    """Empty unless each class clearly has a code of its own."""
    shares = _shares(counts)
    # A class that y lacks might get a code as well, perhaps half of the time.
    rivals = np.vstack([shares, np.full(len(labels), 0.5 if len(classes) < len(labels) else 0)])
    second, first = np.sort(rivals, axis=0)[-2:]
    owns = (shares == first) & (first - second >= _CLEAR_LEAD)
    if (owns.sum(axis=1) != 1).any():
        return {}
    return {labels[at]: one for at, one in zip(owns.argmax(axis=1), classes, strict=True)}


def fits_in_order(counts: Floats) -> bool:
    """Sorted order is the usual one, so it is enough that any swap of two would fit worse."""
    shares = _shares(counts)
    own, is_given = np.diag(shares), shares.any(axis=0)
    loss = own[:, None] + own - shares - shares.T
    matters = np.logical_or.outer(is_given, is_given) & ~np.eye(len(own), dtype=bool)
    return bool((loss[matters] > 1e-9).all())


def _shares(counts: Floats) -> Floats:
    totals = counts.sum(axis=1, keepdims=True)
    shares: Floats = counts / np.where(totals > 0, totals, 1)
    return shares


def match_clusters(counts: Floats, labels: Sequence[Any], classes: Sequence[Any]) -> Names:
    """A cluster is a class if it holds most of that class's rows, and most of its own are those."""
    is_most = 2 * counts > np.maximum(counts.sum(axis=0), counts.sum(axis=1, keepdims=True))
    matched = {labels[cluster]: classes[own] for own, cluster in np.argwhere(is_most)}
    return {label: matched.get(label, f"cluster {label}") for label in labels}


def describe(names: Names, prefix: str) -> str | None:
    pairs = [
        f"{prefix}{own} as {names[own]}"
        for own in distinct(names)
        if names[own] not in (own, f"cluster {own}")
    ]
    listed = ", ".join(pairs[:_MOST_IN_NOTE]) + (", and so on" if pairs[_MOST_IN_NOTE:] else "")
    return f"Matched by the points: {listed}." if pairs else None


def distinct(labels: Iterable[Any]) -> list[Any]:
    """Sorted, with numbers before text. None and NaN are no labels."""
    known = {one for one in labels if one is not None and one == one}
    return sorted(
        known, key=lambda one: (0, one) if isinstance(one, int | float) else (1, str(one))
    )
