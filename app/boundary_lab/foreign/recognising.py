"""How to ask each kind of model about rows."""

from collections.abc import Callable
from functools import partial
from typing import Any

from boundary_lab.foreign.calling import AnyForm, one_for_each, parameters, required
from boundary_lab.foreign.frameworks import Interface, framework_interface
from boundary_lab.foreign.outputs import Output

EXPECTED = (
    "a classifier with `predict` or `decision_function`, a network, a function of rows or of one"
    " row, or f(X, y, queries)"
)


class FunctionOfData:
    """f(X, y, queries), as a class."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function

    def fit(self, X: Any, y: Any) -> None:
        self.X, self.y = X, y

    def predict(self, queries: Any) -> Any:
        return self.function(self.X, self.y, queries)

    def __deepcopy__(self, _: object) -> "FunctionOfData":
        return FunctionOfData(self.function)


def takes_data(thing: Any) -> bool:
    return callable(thing) and not _method_of(thing) and len(required(thing)) == 3


def interface_of(model: Any) -> Interface:
    if interface := framework_interface(model):
        return interface
    name, method = type(model).__name__, _method_of(model)
    if role(model) == "regressor":
        raise TypeError(
            f"this {name} is a regressor, which has no classes; pass a classifier, or a function"
            " such as lambda X: model.predict(X) > 0.5"
        )
    if not method and hasattr(model, "fit_predict"):
        raise TypeError(
            f"this {name} has no `predict`, so it labels only the rows it was fitted on; pass a"
            " classifier that is fitted to those labels, such as a nearest neighbour"
        )
    function = method or model
    if not callable(function):
        raise TypeError(f"this {name} has no `predict`; pass {EXPECTED}")
    names = required(function)
    if len(names) > 1:
        title = getattr(function, "__name__", name)
        raise TypeError(f"{title} takes ({', '.join(names)}); pass {EXPECTED}")
    is_score = getattr(function, "__name__", "") == "decision_function"
    can_fit = bool(method) and callable(getattr(model, "fit", None))
    if hasattr(model, "__sklearn_clone__") and hasattr(model, "predict"):
        kind = Output.LABELS if role(model) == "classifier" else None
        return Interface(lambda X: one_for_each(function(X), len(X)), kind, can_fit=can_fit)
    if hasattr(model, "compile") and "verbose" in parameters(function):
        # Keras would print a bar for each call, and its `fit` goes on from the weights it has.
        return Interface(lambda X: one_for_each(partial(function, verbose=0)(X), len(X)))
    if isinstance(model, FunctionOfData):
        names = required(model.function)
    ask = AnyForm(function, names[-1] if names else "")
    return Interface(ask, Output.SCORES if is_score else None, can_fit=can_fit)


def role(model: Any) -> str | None:
    """A pipeline or a search has that of what it wraps, which only its tags tell."""
    is_tagged = hasattr(model, "__sklearn_clone__") and hasattr(model, "__sklearn_tags__")
    return model.__sklearn_tags__().estimator_type if is_tagged else None


def _method_of(model: Any) -> Any:
    methods = (
        getattr(model, name, None) for name in ("predict", "predict_proba", "decision_function")
    )
    return next(filter(callable, methods), None)
