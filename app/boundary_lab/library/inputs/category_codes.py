"""Finds the columns of numbers that a model takes as categories, such as a class of 1, 2 or 3.

Between two such numbers its encoder would raise an error, or quietly see no category at all.
"""

import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from inspect import isclass, ismodule
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from boundary_lab.arrays import Floats, Ints
from boundary_lab.features.table import Table
from boundary_lab.library.inputs.columns import Source
from boundary_lab.library.inputs.table import UserTable
from boundary_lab.planes.slice import MOST_CODES, median_row

_PROBED_ROWS, _FEWER_ROWS = 100, 4
# A step that single precision still shows, and the least change of an answer that is no drift.
_HAIR, _JUMP = 2.0**-20, 1e-3
# A package whose objects can hold no estimator, and may be large.
_DATA_PACKAGES = ("numpy", "pandas", "polars", "scipy", "torch", "logging")
_PLAIN_TYPES = {int, float, str, bool, type(None), np.int64, np.ndarray}
Answer = TypeVar("Answer")


def with_named_levels(table: UserTable, model: Any) -> UserTable:
    """`table`, with `levels` in each column that a scikit-learn encoder in `model` names."""
    if not any(isinstance(source.name, str) for source in table.sources):
        return table
    found: dict[Any, list[float]] = {}
    strict: set[Any] = set()  # the columns in which any other value is an error
    for encoder in _encoders(model, set()):
        names = getattr(encoder, "feature_names_in_", [])
        if getattr(encoder, "handle_unknown", None) == "error":
            strict.update(names)
        for name, categories in zip(names, encoder.categories_, strict=False):
            numbers = [one for one in categories.tolist() if isinstance(one, int | float)]
            # Each fold of a search or a calibration has an encoder, which may lack a rare value.
            found.setdefault(name, []).extend(filter(np.isfinite, numbers))

    def with_levels(at: int, source: Source) -> Source:
        levels, known = found.get(source.name, []), table.known(at)
        # An earlier step may have put other numbers under the same name.
        if source.labels or 2 * np.isin(known, levels).sum() <= len(known):
            return source
        return replace(
            source, levels=np.union1d(levels, levels if source.name in strict else known)
        )

    if not found:
        return table
    return replace(table, sources=[with_levels(*one) for one in enumerate(table.sources)])


def _encoders(part: Any, seen: set[int]) -> Iterator[Any]:
    """The fitted encoders that are anywhere in `part`, whatever it is that holds them."""
    if id(part) in seen or isclass(part) or ismodule(part):
        return
    seen.add(id(part))
    if isinstance(part, list | tuple | dict):
        for one in part.values() if isinstance(part, dict) else part:
            if type(one) not in _PLAIN_TYPES:
                yield from _encoders(one, seen)
    elif hasattr(part, "__dict__") and not type(part).__module__.startswith(_DATA_PACKAGES):
        if hasattr(part, "__sklearn_clone__") and isinstance(vars(part).get("categories_"), list):
            yield part
        else:
            yield from _encoders(vars(part), seen)


def possible_codes(
    table: UserTable, features: Iterable[int], answer: Callable[[Floats], NDArray[Any]]
) -> list[int]:
    """Those of `features` that are worth probing. One call rules out most: a model that takes a
    column as categories answers alike just inside its two ends, or else fails there."""
    doubtful = [at for at in features if _could_be_codes(table, at)]
    if len(doubtful) < 2:
        return doubtful
    rows = _sample(table, doubtful[0], np.arange(1))[::_FEWER_ROWS]
    probes = np.tile(rows, (len(doubtful), 2, 1, 1))
    for own, at in zip(probes, doubtful, strict=True):
        values = np.unique(table.known(at))
        own[..., at] = values[[0, -1], None] + _step(values) * np.array([[1], [-1]])
    if (answers := attempt(answer, probes.reshape(-1, rows.shape[1]))) is None:
        return doubtful
    pairs = zip(doubtful, np.split(answers, len(doubtful)), strict=True)
    return [at for at, own in pairs if _are_alike(np.split(own, 2))]


def probed_levels(
    table: UserTable, at: int, answer: Callable[[Floats], NDArray[Any]]
) -> Floats | None:
    """The values in a column, if the model's `answer` shows that it takes them as categories.

    It then raises an error at any other value, or answers alike whatever that is, and yet not as
    it does at the values themselves. This needs no look inside the model.
    """
    values, firsts = np.unique(table.known(at), return_index=True)
    rows = _sample(table, at, firsts)

    def answer_at(*places: Floats | float) -> list[NDArray[Any]] | None:
        probes = np.tile(rows, (len(places), 1))
        probes[:, at] = np.concatenate([np.broadcast_to(one, len(rows)) for one in places])
        answers = attempt(answer, probes)
        return None if answers is None else np.split(answers, len(places))

    own, low, high, step = rows[:, at], values[0], values[-1], _step(values)
    between = answer_at(own + np.where(own < high, step, -step), low + step, high - step)
    if (between and not _are_alike(between)) or not (on := answer_at(own)):
        return None
    if not between:
        return values
    # A threshold on the lowest or the highest value would look the same from between them.
    beyond = None if _are_alike([*on, between[0]]) else answer_at(low - step, high + step)
    return values if beyond and _are_alike([*beyond, *between]) else None


def suspected_codes(table: UserTable, answer: Callable[[Floats], NDArray[Any]]) -> list[int]:
    """The columns that could be codes, if the model fails or jumps just beside their values.

    That takes one call for them all.
    """
    doubtful = [at for at in range(len(table.columns)) if _could_be_codes(table, at)]
    if not doubtful:
        return []
    rows = _sample(table, doubtful[0], np.arange(1))
    own, beside = rows[:, doubtful], rows.copy()
    # Downwards, since a tree's threshold may be one of the values, and holds those below it.
    steps = _HAIR * np.maximum(np.abs(own), np.ptp(own, axis=0))
    beside[:, doubtful] += np.where(own > own.min(axis=0), -steps, steps)
    answers = attempt(answer, np.concatenate([rows, beside]))
    return [] if answers is not None and _are_alike(np.split(answers, 2), _JUMP) else doubtful


def attempt(ask: Callable[..., Answer], *given: Any) -> Answer | None:
    """None if the model fails on what it is given."""
    with warnings.catch_warnings(), suppress(Exception):  # each model refuses in its own way
        warnings.simplefilter("ignore")
        return ask(*given)
    return None


def _could_be_codes(table: UserTable, at: int) -> bool:
    if table.columns[at].categories or table.sources[at].levels is not None:
        return False
    values = np.unique(known := table.known(at))
    are_repeated = 2 * len(values) <= len(known) and (values == values.round()).all()
    return len(values) > 1 and bool(are_repeated or len(values) <= MOST_CODES)


def _step(values: Floats) -> float:
    """From any of these sorted values, it leads to none of the others."""
    return float(np.diff(values).min() / 64)


def _sample(table: UserTable, at: int, wanted: Ints) -> Floats:
    """Of the rows with a value in that column, the `wanted` and some others, with no gaps."""
    known = np.flatnonzero(~np.isnan(table.values[:, at]))
    chosen = np.union1d(known[:: 1 + len(known) // _PROBED_ROWS], known[wanted[:_PROBED_ROWS]])
    rows = table.values[chosen]
    if not (is_gap := np.isnan(rows)).any():
        return rows
    return np.where(is_gap, median_row(Table(rows, table.columns)), rows)


def _are_alike(answers: list[NDArray[Any]], within: float = 1e-8) -> bool:
    first, *others = answers
    if first.dtype.kind == "f":
        return all(np.allclose(first, other, atol=within) for other in others)
    return all(np.array_equal(first, other) for other in others)
