"""How to ask each kind of model about rows."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from boundary_lab.foreign.boosters import booster_interface, categorical_features
from boundary_lab.foreign.calling import AnyForm, Ask, one_for_each, parameters, required
from boundary_lab.foreign.interface import Interface, regressor_error
from boundary_lab.foreign.outputs import Output
from boundary_lab.foreign.pytorch import network_interface
from boundary_lab.foreign.statsmodels import results_interface

_EXPECTED = (
    "a classifier with `predict` or `decision_function`, a network, a function of rows or of one"
    " row, or f(X, y, queries)"
)
_METHODS = "predict", "predict_proba", "decision_function"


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
    name, method = type(model).__name__, _method_of(model)
    if method and "verbose" in parameters(method) and hasattr(model, "compile"):
        return _keras(method)
    if known := network_interface(model) or booster_interface(model) or results_interface(model):
        return known
    if _role(model) == "regressor":
        raise regressor_error(name)
    if any(map(np.ndim, _listed(model))):
        raise TypeError(f"this {name} gives several labels for each row; pass one that gives one")
    if not method and is_clusterer(model):
        raise TypeError(
            f"this {name} has no `predict`, so it labels only the rows it was fitted on; pass a"
            " classifier that is fitted to those labels, such as a nearest neighbour"
        )
    if not callable(function := method or model):
        raise TypeError(f"this {name} has no `predict`; pass {_EXPECTED}")
    names = getattr(model, "feature_names_in_", None)
    # A method that is passed by itself, such as `model.predict_proba`, has its model's classes.
    is_method = getattr(function, "__name__", None) in _METHODS
    owner = getattr(function, "__self__", None) if is_method else None
    return Interface(
        asking(model, function),
        _output(model, function),
        labels=getattr(owner, "classes_", None),
        can_fit=bool(method) and callable(getattr(model, "fit", None)),
        features=None if names is None else np.asarray(names).tolist(),
        width=getattr(model, "n_features_in_", None),
        categorical=categorical_features(model),
    )


def asking(model: Any, function: Callable[..., Any]) -> Ask:
    """For one of the model's methods, or the model itself if it is a function."""
    if _is_estimator(model):
        return lambda X: one_for_each(function(X), len(X))
    if len(names := required(function)) > 1:
        title = getattr(function, "__name__", type(model).__name__)
        raise TypeError(f"{title} takes ({', '.join(names)}); pass {_EXPECTED}")
    names = required(model.function) if isinstance(model, FunctionOfData) else names
    return AnyForm(function, names[-1] if names else "")


def _output(model: Any, function: Any) -> Output | None:
    name = getattr(function, "__name__", None)
    if name == "decision_function":
        if scores_pairs(getattr(function, "__self__", model)):
            raise TypeError("this gives a score for each pair of classes; pass the model itself")
        return Output.SCORES
    lists_classes = _is_estimator(model) and hasattr(model, "classes_")
    gives_labels = _role(model) == "classifier" or lists_classes
    return Output.LABELS if name == "predict" and gives_labels else None


def _keras(predict: Callable[..., Any]) -> Interface:
    """It would print a bar for each call. Its `fit` goes on from the weights that it has."""
    options = {"verbose": 0} | ({"batch_size": 4096} if "batch_size" in parameters(predict) else {})
    quiet = partial(predict, **options)
    return Interface(lambda X: one_for_each(quiet(X), len(X)))


def is_clusterer(model: Any) -> bool:
    """Whether it is fitted with no labels."""
    fit, role = getattr(model, "fit", None), _role(model)
    if role or not callable(fit):
        return role in ("clusterer", "density_estimator")
    return len(required(fit)) == 1 and (hasattr(model, "fit_predict") or len(parameters(fit)) == 1)


def scores_pairs(model: Any) -> bool:
    """With three classes, a score for each pair has the shape of a score for each class."""
    options = model.get_params() if hasattr(model, "get_params") else {}
    is_ovo = any(key.endswith("function_shape") and own == "ovo" for key, own in options.items())
    return is_ovo and len(_listed(model)) > 2


def _listed(model: Any) -> Any:
    """A plain class may have None until it is fitted."""
    return () if (classes := getattr(model, "classes_", None)) is None else classes


def _is_estimator(model: Any) -> bool:
    """One of scikit-learn's, or one of ours, which does without it."""
    return hasattr(model, "__sklearn_clone__") or hasattr(model, "__sklearn_tags__")


def _role(model: Any) -> str | None:
    """A pipeline or a search has that of what it wraps, which only its tags tell."""
    is_tagged = hasattr(model, "__sklearn_clone__") and hasattr(model, "__sklearn_tags__")
    return model.__sklearn_tags__().estimator_type if is_tagged else None


def _method_of(model: Any) -> Any:
    return next(filter(callable, (getattr(model, name, None) for name in _METHODS)), None)
