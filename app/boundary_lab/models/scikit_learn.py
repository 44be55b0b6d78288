"""What scikit-learn asks of an estimator, apart from any mathematics. It is never imported first.

Its checks look for certain words in an error, so some messages here and in `features/reading.py`
borrow them.
"""

import sys
import warnings
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from boundary_lab.arrays import Floats
from boundary_lab.features.preparation import Preparation
from boundary_lab.refusal import OptionError

# Up to here a float counts exactly.
_MOST_WEIGHT = 1e15


@dataclass(eq=False)
class Estimator:
    """Its options are its fields."""

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **options: object) -> Self:
        for name, value in options.items():
            if name not in self.get_params():
                raise OptionError(name, f"{type(self).__name__} has no such option")
            setattr(self, name, value)
        return self

    def _need_fit(self) -> None:
        if not hasattr(self, "classes_"):
            error = _their("NotFittedError", _NotFittedError)
            raise error(f"this {type(self).__name__} is not fitted; call fit(X, y) first")

    def __sklearn_tags__(self) -> object:
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags

        return Tags(
            "classifier",
            TargetTags(required=True),
            classifier_tags=ClassifierTags(),
            input_tags=InputTags(allow_nan=True, string=True, sparse=True),
        )


class Linear(Estimator):
    """A model that has `coef_` and `intercept_` under the options that make it linear."""

    classes_: NDArray[Any]
    preparation_: Preparation

    def _linear(self) -> Floats | None:
        """A row of weights on the prepared X, with the bias last, for each score. None if the
        scores are not linear in X."""
        raise NotImplementedError

    @property
    def coef_(self) -> Floats:
        """The weights, in the units of the table, with a column for each of `coef_names_`. Two
        classes have one row, which favours the second."""
        return self._on_table()[:, :-1]

    @property
    def intercept_(self) -> Floats:
        return self._on_table()[:, -1]

    @property
    def coef_names_(self) -> list[str]:
        """The table's columns, where one of categories is replaced by each of those."""
        self._on_table()
        return [one.name for one in self.preparation_.every_input()]

    def _on_table(self) -> Floats:
        self._need_fit()
        W, monomials = self._linear(), self.preparation_.monomials
        if W is None or (monomials and monomials.degree > 1):
            raise AttributeError(f"{self!r} is not linear in the columns, so it has no coef_")
        return self.preparation_.weights_on_table(np.diff(W, axis=0) if len(W) == 2 else W)


def read_labels(y: ArrayLike | None, rows: int) -> NDArray[Any]:
    if y is None:
        raise ValueError("a classifier requires y to be passed, but the target y is None")
    labels = np.asarray(y)
    if labels.shape == (rows, 1):
        message = "A column-vector y was passed when a 1d array was expected; its column is used"
        warnings.warn(message, _their("DataConversionWarning", UserWarning), stacklevel=4)
        labels = labels[:, 0]
    if labels.shape != (rows,) or not rows:
        raise ValueError(f"y must have a label for each of X's {rows} rows, not {labels.shape}")
    if labels.dtype.kind in "fcO":
        for label in set(labels.tolist()):
            if not isinstance(label, str | int) and not (
                isinstance(label, float) and label % 1 == 0
            ):
                raise ValueError(
                    f"y holds {label!r}, but a label must be text or a whole number, and neither"
                    " continuous nor missing"
                )
    return labels


def read_weights(sample_weight: ArrayLike | None, rows: int) -> Floats:
    """One number stands for the same weight on every row."""
    try:
        weights = np.asarray(1 if sample_weight is None else sample_weight, dtype=float)
    except (TypeError, ValueError):
        raise ValueError("sample_weight must be numbers") from None
    if weights.shape not in ((), (rows,)):
        need = f"a number for each of X's {rows} rows"
        raise ValueError(f"sample_weight must have {need}, not {weights.shape}")
    weights = np.full(rows, weights)
    if not (weights.min() >= 0 and weights.sum() <= _MOST_WEIGHT):
        raise ValueError(f"sample_weight must be from 0 up, and sum to at most {_MOST_WEIGHT:g}")
    if not weights.any():
        raise ValueError("sample_weight is zero for every row")
    return weights


class _NotFittedError(ValueError, AttributeError):
    """As scikit-learn's is, so that `hasattr(model, "coef_")` is False before a fit."""


def _their(name: str, otherwise: type[Any]) -> type[Any]:
    """Whoever catches one of scikit-learn's exceptions has imported it."""
    return getattr(sys.modules.get("sklearn.exceptions"), name, otherwise)
