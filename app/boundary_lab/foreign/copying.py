"""A copy of a model that has learnt nothing yet."""

import pickle
from contextlib import suppress
from copy import deepcopy
from functools import partial
from inspect import isroutine
from typing import Any

from boundary_lab.foreign.calling import parameters


def unfitted_copy(model: Any, may_be_fitted: bool) -> Any:
    """A frozen estimator gives itself."""
    if not hasattr(model, "get_params"):
        rebuilt = _rebuilt(model) if may_be_fitted else None
        return deepcopy(model) if rebuilt is None else rebuilt
    if hasattr(model, "__sklearn_clone__"):
        copy = model.__sklearn_clone__()
    else:
        copy = type(model)(**deepcopy(model.get_params(deep=False)))
    options = copy.get_params()
    # The same points must give the same fit, or the map and the errors would be of two models.
    changes: dict[str, Any] = {
        key: 0 for key in options if key.endswith("random_state") and options[key] is None
    }
    # XGBoost puts this in place of its default when it meets three classes, and then fails on two.
    for key in options:
        if key.endswith("objective") and options[key] == "multi:softprob":
            is_own = key.replace("objective", "num_class") in options
            changes[key] = options[key] if is_own else "binary:logistic"
    if changes:
        copy.set_params(**changes)
    return copy


def options_of(model: Any) -> dict[str, Any]:
    """Of a function, its keywords. Of a plain class, the arguments that it keeps by their names."""
    if _is_function(model):
        keywords = parameters(model).values()
        return {one.name: one.default for one in keywords if one.default is not one.empty}
    if hasattr(model, "get_params"):
        return dict(model.get_params())
    own = getattr(model, "__dict__", {})
    return {name: own[name] for name in parameters(type(model)) if name in own}


def can_be_remade(model: Any) -> bool:
    """Whether its options are all that it holds, unlike a trained network."""
    return _is_function(model) or not looks_fitted(model)


def with_options(model: Any, values: dict[str, Any]) -> Any:
    """An estimator is changed, so it must be a copy."""
    if _is_function(model):
        return partial(model, **values)
    if hasattr(model, "set_params"):
        model.set_params(**values)
        return model
    return type(model)(**options_of(model) | values)


def _is_function(model: Any) -> bool:
    return isroutine(model) or isinstance(model, partial)


def looks_fitted(model: Any) -> bool:
    """By scikit-learn's convention. A plain class is, unless it is as its constructor made it."""
    if hasattr(model, "__sklearn_is_fitted__"):
        return bool(model.__sklearn_is_fitted__())
    if hasattr(model, "get_params"):
        return any(name.endswith("_") and not name.startswith("__") for name in vars(model))
    return (rebuilt := _rebuilt(model)) is None or not _are_same(vars(rebuilt), vars(model))


def _rebuilt(model: Any) -> Any:
    """From its constructor, if it keeps each argument as it is, under the argument's name."""
    with suppress(Exception):
        options = options_of(model)
        rebuilt = type(model)(**deepcopy(options))
        if all(_are_same(vars(rebuilt)[name], options[name]) for name in parameters(type(model))):
            return rebuilt
    return None


def _are_same(one: Any, other: Any) -> bool:
    """Unlike ==, it takes arrays, and objects that hold them."""
    with suppress(Exception):
        return one is other or pickle.dumps(one) == pickle.dumps(other)
    return False
