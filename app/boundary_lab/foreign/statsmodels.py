"""The results of a model of statsmodels."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boundary_lab.foreign.interface import Interface, regressor_error
from boundary_lab.foreign.outputs import Output
from boundary_lab.names import NUMBER

_WITH_CLASSES = {"BinaryModel", "OrderedModel", "Binomial", "Multinomial"}
# A name in quotes, or a bare one that is no function, module, attribute or keyword argument.
_VARIABLE = re.compile(r"""'([^']*)'|"([^"]*)"|`([^`]*)`|(?<![\w.])(\w+)\b(?!\s*(?:[(.]|=[^=]))""")


def results_interface(results: Any) -> Interface | None:
    if hasattr(results, "exog_names") and hasattr(results, "fit"):
        raise TypeError(f"pass this {type(results).__name__}'s results, which its fit() gives")
    model: Any = getattr(results, "model", None)
    if not (hasattr(model, "exog_names") and hasattr(results, "params")):
        return None
    kinds = *type(model).__mro__, type(getattr(model, "family", None))
    if _WITH_CLASSES.isdisjoint(kind.__name__ for kind in kinds):
        raise regressor_error(type(model).__name__)
    labels, has_formula = _labels(model), hasattr(model, "formula")
    constant = None if has_formula else model.data.const_idx

    def ask(X: Any) -> NDArray[Any]:
        if has_formula:
            in_pandas = type(model.data.orig_exog)
            rows = X if hasattr(X, "iloc") else in_pandas(X.to_dict(as_series=False))
        else:
            rows = np.array(X, dtype=np.float64)
            if constant is not None:
                rows = np.insert(rows, constant, model.exog[0, constant], axis=1)
        shares = np.asarray(results.predict(rows))
        # Of two classes that have names, a GLM gives the probability of the first.
        return 1 - shares if labels and shares.ndim == 1 else shares

    if has_formula:
        used = [name for found in _VARIABLE.findall(model.formula.split("~")[1]) for name in found]
        names = [name for name in model.data.frame if name and name in used]
        is_unsure = names != sorted(names, key=used.index)
        return Interface(
            ask, Output.PROBABILITIES, labels=labels, features=names, needs_names=is_unsure
        )
    own = getattr(model.data.orig_exog, "columns", range(model.exog.shape[1]))
    names = [name for at, name in enumerate(own) if at != constant]
    return Interface(
        ask,
        Output.PROBABILITIES,
        labels=labels,
        features=names if all(isinstance(name, str) for name in names) else None,
        width=len(names),
        constant=constant,
    )


def _labels(model: Any) -> Sequence[Any] | None:
    """None if they are 0 and 1."""
    if hasattr(model, "labels"):  # ordered classes
        return list(np.asarray(model.labels).tolist())
    if hasattr(model, "_ynames_map"):  # multinomial
        return [_label(name) for name in model._ynames_map.values()]
    names = model.endog_names
    are_levels = isinstance(names, list) and all(name.endswith("]") for name in names)
    return list(map(_label, names)) if are_levels else None


def _label(name: Any) -> Any:
    """statsmodels has it as text, and a formula's in brackets, as in "sex[female]"."""
    text = re.sub(r"^[^\[]*\[(.*)\]$", r"\1", str(name))
    if NUMBER.fullmatch(text) and text in (str(float(text)), f"{float(text):.0f}"):
        return int(float(text)) if float(text).is_integer() else float(text)
    return {"True": True, "False": False}.get(text, text)
