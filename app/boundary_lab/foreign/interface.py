"""What is known of a model before it is asked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from boundary_lab.foreign.calling import Ask
from boundary_lab.foreign.outputs import Output, kind_of


@dataclass(frozen=True)
class Interface:
    ask: Ask
    output: Output | None = None  # None if only its answers tell, through `kind_of`
    kind_of: Callable[[NDArray[Any], Sequence[Any] | None], Output] = kind_of
    labels: Sequence[Any] | None = None
    can_fit: bool = False
    features: Sequence[Any] | None = None  # their names, if it was fitted on a data frame
    width: int | None = None
    categorical: Sequence[int] = ()  # which of its features are categories, if they are numbers
    needs_names: bool = False  # whether `features` may be in another order than an array's columns
    constant: int | None = None  # where it had a column of ones, which `ask` puts in


def regressor_error(what: str) -> TypeError:
    return TypeError(
        f"this {what} is a regressor, which has no classes; pass a classifier, or a function such"
        " as lambda X: model.predict(X) > 0.5"
    )
