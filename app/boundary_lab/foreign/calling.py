"""Calls a function on many rows, whether it takes them all at once or one at a time."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from inspect import Parameter, signature
from traceback import walk_tb
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from boundary_lab.foreign.outputs import MOST_CLASSES, UnclearError

Ask = Callable[[Any], NDArray[Any]]
Result = TypeVar("Result")
_NAMES_OF_MANY_ROWS = re.compile(r"[XQ](_?[a-z]+)?|queries|rows|points|samples|xs")
_NAMES_OF_ONE_ROW = ("x", "p", "q", "row", "point", "query", "sample")


class ShapeError(UnclearError):
    """The function ran, but did not give an answer for each row."""

    def __init__(self, answers: Any, rows: int) -> None:
        self.gave = "None" if answers is None else f"the shape {as_array(answers).shape}"
        super().__init__(
            f"the model gave {self.gave} for {rows:,} rows; it must take many rows at once, or"
            " one row under a name such as `row`, and give a label, a probability or a row of"
            " scores for each"
        )


class AnyForm:
    """The first call finds the form of rows that `function` takes, and later ones keep to it."""

    def __init__(self, function: Callable[[Any], Any], parameter: str = "") -> None:
        self.function, self._parameter = function, parameter
        self._form: Ask | None = None
        self.takes_arrays = False  # in place of a data frame

    def __call__(self, X: Any) -> NDArray[Any]:
        if self._form:
            return self._form(X)
        # With a mistake, code for many rows may still run on one, and give nonsense.
        is_many = _NAMES_OF_MANY_ROWS.fullmatch(self._parameter)
        errors = []
        for form in [self._at_once] if is_many else [self._at_once, self._one_by_one]:
            try:
                self._form, self.takes_arrays, answers = frame_or_array(partial(_tried, form, X), X)
            except Exception as error:
                errors.append(error)
            else:
                return answers
        # The parameter's name only chooses which of the function's own errors is shown.
        raise errors[-1 if self._parameter in _NAMES_OF_ONE_ROW else 0]

    def _at_once(self, X: Any) -> NDArray[Any]:
        return one_for_each(self.function(X), len(X))

    def _one_by_one(self, X: Any) -> NDArray[Any]:
        answers = [as_array(self.function(row)) for row in _rows(X)]
        # What `model.predict([row])` gives has one more axis.
        return np.array([one.squeeze().tolist() for one in answers])


def _tried(form: Ask, X: Any, takes_arrays: bool) -> tuple[Ask, bool, NDArray[Any]]:
    def ask(rows: Any) -> NDArray[Any]:
        return form(np.array(rows) if takes_arrays else copy_of(rows))

    answers = ask(X)
    # A function of one row may give a value for each feature or class, and so by chance one for
    # each row, but not twice.
    if len(X) <= MOST_CLASSES or len(X) == X.shape[1]:
        ask(take(X, [0] * (3 if len(X) == 2 else 2)))
    return ask, takes_arrays, answers


def frame_or_array(run: Callable[[bool], Result], X: Any) -> Result:
    """`run` is told whether to make X an array, which it must if the code fails on a data frame."""
    errors = []
    for takes_arrays in [False, True] if is_frame(X) else [False]:
        try:
            return run(takes_arrays)
        except Exception as error:
            errors.append(error)
    # Code that is written for arrays fails inside the frame's library, before its own mistake.
    *_, (frame, _) = walk_tb(errors[0].__traceback__)
    is_inside = frame.f_globals.get("__name__", "").startswith(("pandas", "polars"))
    wants_names = "only integers" in str(errors[-1]) or "'numpy.ndarray' object" in str(errors[-1])
    raise errors[-1 if is_inside and not wants_names else 0]


def one_for_each(answers: Any, rows: int) -> NDArray[Any]:
    array = as_array(answers)
    if array.shape[:1] != (rows,):
        raise ShapeError(answers, rows)
    return array


def as_array(answers: Any) -> NDArray[Any]:
    if hasattr(answers, "detach"):  # a tensor
        answers = answers.detach().cpu()
        answers = answers.double() if answers.is_floating_point() else answers
        return np.asarray(answers.numpy())
    return np.asarray(answers)


def is_frame(X: Any) -> bool:
    return hasattr(X, "columns")


def take(X: Any, rows: Any) -> Any:
    """Of an array, or a data frame of pandas or Polars."""
    return X.iloc[rows].reset_index(drop=True) if hasattr(X, "iloc") else X[rows]


def copy_of(X: Any) -> Any:
    """For a model, which may sort or scale its rows in place."""
    return X.clone() if hasattr(X, "clone") else X.copy()


def _rows(X: Any) -> Iterable[Any]:
    if hasattr(X, "iterrows"):
        return (row for _, row in X.iterrows())
    rows: Iterable[Any] = X.iter_rows(named=True) if is_frame(X) else X
    return rows


def parameters(function: Callable[..., Any]) -> dict[str, Parameter]:
    with suppress(ValueError):  # a built-in function may not tell
        return dict(signature(function).parameters)
    return {}


def required(function: Callable[..., Any]) -> list[str]:
    """The names of the positional parameters that have no default."""
    kinds = Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD
    own = parameters(function).values()
    return [one.name for one in own if one.kind in kinds and one.default is Parameter.empty]
