"""What a model's numbers mean: labels, probabilities or scores."""

from collections.abc import Sequence
from enum import Enum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boundary_lab.arrays import Floats

MOST_CLASSES = 127
# Half precision, or rounding to two digits, leaves a sum of probabilities this far from 1.
_ROUNDING = 0.02
_MOST_FRACTIONAL_LABELS, _LABEL_DIGITS = 20, 3


class UnclearError(ValueError):
    """The model ran, but what it gave cannot be understood."""


class RangeError(UnclearError):
    """What seemed to be probabilities are a regressor's numbers."""


class Output(Enum):
    """But for labels, there is a column for each class, or one column for the second of two."""

    LABELS = "labels"
    PROBABILITIES = "probabilities"
    LOGITS = "logits"  # their softmax is the probabilities
    SCORES = "scores"  # the highest wins


def kind_of(answers: NDArray[Any], y: Sequence[Any] | None) -> Output:
    """From the answers for some rows, whose classes are `y`."""
    if answers.size == len(answers):
        return _kind_of_column(answers.ravel(), y)
    if answers.ndim == 2 and answers.dtype.kind in "biuf":
        values = _known(answers.astype(np.float64))
        if _sum_to_one(values):
            return Output.PROBABILITIES
        if (values <= 0).all() and _sum_to_one(np.exp(values)):
            return Output.LOGITS
        # Integers, bits or signs may be several labels for each row, unless they share out a vote.
        may_be_labels = answers.dtype.kind != "f" or np.isin(values, (-1, 0, 1)).all()
        if not may_be_labels or np.ptp(values.sum(axis=1)) == 0:
            return Output.SCORES
    raise UnclearError(
        f"the model gave {answers[0].size} values for each row, which are neither probabilities nor"
        " scores; it must give one label, or a float for each class"
    )


def _kind_of_column(values: NDArray[Any], y: Sequence[Any] | None) -> Output:
    if values.dtype.kind != "f":
        return Output.LABELS
    distinct, classes = np.unique(_known(values)), set(() if y is None else y)
    if (distinct == distinct.round()).all() or _are_among(distinct, classes):
        return Output.LABELS
    are_shares = distinct[0] >= 0 and distinct[-1] <= 1
    are_round = np.allclose(distinct, distinct.round(_LABEL_DIGITS), rtol=2e-7, atol=0)
    if are_round and len(distinct) <= _MOST_FRACTIONAL_LABELS and not (are_shares and classes):
        return Output.LABELS
    if are_shares:
        return Output.PROBABILITIES
    if len(classes) == 2:
        # A regression on labels of 0 and 1 has both means above 0, and its boundary elsewhere.
        means = [values[[label == one for label in y or ()]].mean() for one in classes]
        if min(means) < 0 < max(means):
            return Output.SCORES
    raise UnclearError(
        f"the model gave numbers from {distinct[0]:.3g} to {distinct[-1]:.3g}, as a regressor"
        " would; it must give labels, probabilities or a score for each class. Say where the"
        " classes part, as in lambda X: model.predict(X) > 0.5"
    )


def _are_among(values: Floats, classes: set[Any]) -> bool:
    numbers = [one for one in classes if isinstance(one, float | int)]
    return bool(np.isin(values, np.array(numbers, dtype=values.dtype)).all())


def _known(values: Floats) -> Floats:
    return values[~np.isnan(values).reshape(len(values), -1).any(axis=1)]


def _sum_to_one(values: Floats) -> bool:
    return bool((values >= 0).all() and (np.abs(values.sum(axis=1) - 1) <= _ROUNDING).all())


def by_class(answers: NDArray[Any], kind: Output) -> Floats:
    """With a column for each class."""
    values = answers.astype(np.float64).reshape(len(answers), -1)
    if np.isnan(values).any():
        raise UnclearError(f"the model gave NaN among its {kind.value} for some rows")
    if kind is Output.PROBABILITIES and (np.abs(values - 0.5) > 0.5 + 1e-6).any():
        raise RangeError(
            "the model gave numbers from 0 to 1 for the rows of X, but others elsewhere, which are"
            " no probabilities. Say where the classes part, as in lambda X: model.predict(X) > 0.5"
        )
    if values.shape[1] > 1:
        return values
    if kind is Output.PROBABILITIES:
        return np.hstack([1 - values, values])
    return np.hstack([-values / 2, values / 2])


def as_margins(scores: NDArray[Any]) -> Floats:
    """Of two classes, only the second's lead."""
    values = scores.astype(np.float64).reshape(len(scores), -1)
    if values.shape[1] > 2:
        return values
    return values[:, 1] - values[:, 0] if values.shape[1] == 2 else values[:, 0]
