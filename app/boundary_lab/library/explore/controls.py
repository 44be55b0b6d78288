"""`explore`'s `options`: a slider or a menu for each of some options of the user's models."""

import math
from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from difflib import get_close_matches
from numbers import Integral, Real
from typing import Any, Literal

import numpy as np

from boundary_lab.api.classifier_spec import Option, Slider
from boundary_lab.api.limits import Limits
from boundary_lab.library.scenes import shortened
from boundary_lab.wording import listed

# A range whose ends are so many times apart is logarithmic.
_WIDE = 100
_STEPS, _LOG_STEP = 100, 0.02
_MOST_CHOICES, _LONGEST_CHOICE = 100, 40
_LARGEST = Limits().max_value


@dataclass(frozen=True)
class Control:
    """On the page a value is a number, None, or the title of any other."""

    name: str  # the model's own for this option
    option: Option
    annotation: Any  # of its values on the page
    start: Any
    titled: Mapping[str, Any]  # the value behind each title

    def value(self, on_page: Any) -> Any:
        """A copy, since setting `svc__C` would change the user's own choice of `svc`."""
        return deepcopy(self.titled.get(on_page, on_page))


def controls_of(given: Any, models: Mapping[str, Mapping[str, Any]]) -> dict[str, list[Control]]:
    """`models` has each model's options, with their values, under its title. An option goes to
    every model that has it, unless it is in a dict under one model's title."""
    if not isinstance(given, Mapping):
        raise TypeError("options must be a dict, such as {'C': (0.01, 100), 'kernel': ['rbf']}")
    wanted: dict[str, dict[str, Any]] = {title: {} for title in models}
    for key, values in sorted(given.items(), key=lambda item: isinstance(item[1], Mapping)):
        if not isinstance(values, Mapping):
            for title in _having(key, models):
                wanted[title][key] = values
        elif key in models:
            for name in values:
                _having(name, {key: models[key]})
            wanted[key] |= values
        else:
            raise ValueError(
                f"options has a dict under {key!r}, but the models are {listed([*models])};"
                " put an option's values in a list"
            )
    return {
        title: [_control(_option(name, own), name, own[name], models[title][name]) for name in own]
        for title, own in wanted.items()
    }


def _having(name: Any, models: Mapping[str, Mapping[str, Any]]) -> list[str]:
    if titles := [title for title, own in models.items() if name in own]:
        return titles
    known = [*dict.fromkeys(one for own in models.values() for one in own)]
    close = [one for one in known if one.lower().split("__")[-1] == str(name).lower()]
    if close := close or get_close_matches(str(name), known, 1):
        advice = f"did you mean {' or '.join(map(repr, close))}?"
    elif known:
        advice = f"the options are {', '.join(known)}"
    else:
        advice = "an option is a keyword of a function, or an argument that a class keeps by name"
    raise ValueError(f"{name!r} is not an option of {' or '.join(models)}; {advice}")


def _control(option: Option, name: str, values: Any, own: Any) -> Control:
    if isinstance(values, range) and values.step == 1 and len(values) > 2:
        return _slider(option, name, values[0], values[-1], own, is_whole=True)
    if isinstance(values, tuple) and values and all(map(_is_number, values)):
        if len(values) != 2 or not -_LARGEST <= values[0] < values[1] <= _LARGEST:
            raise ValueError(
                f"the range of {name!r} must be (low, high), within ±{_LARGEST:g}, not {values};"
                " for a menu, give a list"
            )
        is_whole = all(isinstance(end, Integral) for end in values) and not isinstance(own, float)
        return _slider(option, name, float(values[0]), float(values[1]), own, is_whole)
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise TypeError(f"give {name!r} a range (low, high) or a list of values, not {values!r}")
    return _menu(option, name, values, own)


def _slider(
    option: Option, name: str, low: float, high: float, own: Any, is_whole: bool
) -> Control:
    """It starts at the model's own value, even if that is beyond its ends or is no number."""
    is_log = low > 0 and high >= _WIDE * low
    step = 1 if is_whole else 10.0 ** math.floor(math.log10((high - low) / _STEPS) + 1e-9)
    slider = Slider(low, high, _LOG_STEP if is_log else step, logarithmic=is_log)
    option = replace(option, slider=slider)
    number: Any = int if is_whole else float
    if own is None:
        return Control(name, option, number | None, None, {})
    has_place = _is_number(own) and abs(own) <= _LARGEST and (own > 0 or not is_log)
    if has_place and number(own) == own:
        return Control(name, option, number, number(own), {})
    title = _title(own).lower()  # as the page reads what is typed
    return Control(name, option, number | Literal[title], title, {title: own})


def _menu(option: Option, name: str, given: Any, own: Any) -> Control:
    """The model's own value is one of the choices."""
    if not hasattr(given, "__len__") or not 0 < len(given) <= _MOST_CHOICES:
        raise ValueError(f"give {name!r} a list of 1 to {_MOST_CHOICES} values, or (low, high)")
    values = given.tolist() if isinstance(given, np.ndarray) else [*given]
    values = values if any(_are_same(one, own) for one in values) else [own, *values]
    titled: dict[str, Any] = {}
    for at, value in enumerate(values, 1):
        # JavaScript would sort the titles that are whole numbers before the others.
        title = _title(value) + " " * _title(value).isdigit()
        titled[f"{title} #{at}" if title in titled else title] = value
    start = next(title for title, value in titled.items() if _are_same(value, own))
    titles = {title: title.strip() for title in titled}
    captions = {title: f"{option.label} = {shown}" for title, shown in titles.items()}
    option = replace(option, choices=titles, caption=captions)
    return Control(name, option, Literal[*titled], start, titled)


def _option(name: str, names: Iterable[str]) -> Option:
    """`svc__C` is labelled C, unless another of the model's controls is too."""
    step, _, last = name.rpartition("__")
    is_shared = sum(one.rpartition("__")[2] == last for one in names) > 1
    label = f"{last} of {step}" if step and is_shared else last
    # Under its own name, the page could take it for one of ours, such as `steps`.
    return Option(f"own_{name}", label, f"Your model's option {name}.")


def _title(value: Any) -> str:
    if _is_number(value) and not isinstance(value, Integral):
        return f"{value:.6g}"
    text = getattr(value, "__name__", None) or " ".join(str(value).split()) or repr(value)
    text = type(value).__name__ if " object at 0x" in text else text
    return shortened(text, _LONGEST_CHOICE)


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _are_same(one: Any, other: Any) -> bool:
    """1 is 1.0 but not True, and two estimators with the same options are the same."""
    if _is_number(one) and _is_number(other):
        return bool(one == other) or (one != one and other != other)
    return one is other or repr(one) == repr(other)
