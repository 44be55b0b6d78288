"""The ends of an option's slider on these points, and the values that a sweep tries for it."""

import math
from functools import partial

import numpy as np

from boundary_lab.api.classifier_spec import Option, Slider
from boundary_lab.api.learners import SpecLearner
from boundary_lab.api.schemas.scene import Fitted
from boundary_lab.evaluation.sweep import SweptOption, Value
from boundary_lab.refusal import Refusal

# Round numbers in about equal ratios, from the closest to those a whole decade apart.
_SERIES = ((1, 1.5, 2, 3, 5, 7), (1, 2, 5), (1, 3), (1,))


def swept_option_of(fitted: Fitted, name: str | None, learner: SpecLearner) -> SweptOption | None:
    """The option of that name, or else the classifier's main one, if it has any."""
    usable = {
        one.name: one
        for one in fitted.spec.options
        if (one.slider or one.name == fitted.spec.swept_option) and _applies(one, fitted)
    }
    if name is not None and name not in usable:
        known = f"one of {', '.join(map(repr, usable))}" if usable else "null"
        raise Refusal("knob", f"for this classifier, with these options, it must be {known}")
    option = usable.get(name or fitted.spec.swept_option or "")
    if option is None:
        return None
    values = partial(_values, option, fitted)
    return SweptOption(option.name, option.label, values, partial(learner.with_option, option.name))


def slider_ends(fitted: Fitted) -> dict[str, tuple[float, float]]:
    """Of the options whose range depends on the points."""
    return {
        one.name: _ends(one, one.slider, fitted)
        for one in fitted.spec.options
        if one.slider and (one.slider.unit_power or one.at_most_features) and _applies(one, fitted)
    }


def _applies(option: Option, fitted: Fitted) -> bool:
    return all(getattr(fitted.options, key) in own for key, own in (option.only_if or {}).items())


def _ends(option: Option, slider: Slider, fitted: Fitted) -> tuple[float, float]:
    if option.at_most_features:
        return slider.low, min(slider.high, fitted.fit.model.preparation_.most_dimensions)
    unit = _unit(slider, fitted)
    return slider.low * unit, slider.high * unit


def _values(option: Option, fitted: Fitted, count: int) -> list[Value]:
    if option.slider is None:
        return list(option.choices or ())
    schema = fitted.spec.schema.model_json_schema()["properties"][option.name]
    is_whole = any(one.get("type") == "integer" for one in schema.get("anyOf", [schema]))
    low, high = _ends(option, option.slider, fitted)
    if option.at_most_points:
        high = min(high, len(fitted.fit.problem.points) - 1)
    if is_whole:
        numbers = _whole_numbers(round(low), round(high), count)
    elif option.slider.logarithmic:
        numbers = _round_numbers(low, high, count)
    else:
        numbers = [_rounded(one) for one in np.linspace(low, high, count).tolist()]
    if isinstance(own := getattr(fitted.options, option.name), int | float):
        numbers.append(own)
    # None is no value of its own where it leaves the choice to the data.
    is_chosen = option.start is not None or hasattr(fitted.fit.model, f"{option.name}_")
    has_no_limit = schema.get("default") is None and not is_chosen
    return [*sorted(set(numbers)), *([None] if has_no_limit else [])]


def _unit(slider: Slider, fitted: Fitted) -> float:
    """The points' spread to the slider's power. A whole power of ten stays still as points come."""
    preparation = fitted.fit.preparation
    if not slider.unit_power or not preparation or preparation.standardized:
        return 1
    spread = math.sqrt(preparation.inputs_of(fitted.fit.problem.points).var(axis=0).mean()) or 1
    return float(10.0 ** math.floor(slider.unit_power * math.log10(spread) + 0.5))


def _whole_numbers(low: int, high: int, count: int) -> list[float]:
    """The first ones, and then ever wider gaps."""
    if low < 0:
        return [round(one) for one in np.linspace(low, high, count).tolist()]
    numbers = [low]
    for left in range(count - 1, 0, -1):
        if numbers[-1] < high:
            last = max(numbers[-1], 1)
            numbers.append(max(numbers[-1] + 1, round(last * (high / last) ** (1 / left))))
    return [*numbers]


def _round_numbers(low: float, high: float, count: int) -> list[float]:
    decades = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    for series in _SERIES:
        every = [float(f"{digits}e{decade}") for decade in decades for digits in series]
        within = [one for one in every if _rounded(low) <= one <= _rounded(high)]
        if len(within) <= count:
            break
    return within[:: round(len(within) / count) or 1]


def _rounded(number: float) -> float:
    return float(f"{number:.3g}")
