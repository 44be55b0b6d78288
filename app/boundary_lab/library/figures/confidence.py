"""How sure a model is across a view: as lines of equal probability or score, and as shading."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.library.figures.log_axes import StretchedWindow
from boundary_lab.library.inputs.labels import Classes
from boundary_lab.library.inputs.predictor import REJECTED, Predictor
from boundary_lab.maps.window import Window
from boundary_lab.tracing.few_calls import trace_in_few_calls
from boundary_lab.tracing.grid import cell_centres
from boundary_lab.tracing.intervals import trace_line

MOST_LEVELS = 11
_SHADING_CELLS = 128
_PRECISION = 1e-6


@dataclass(frozen=True)
class Level:
    value: float
    is_score: bool  # or else a probability
    of: Any  # the second label of two, or None if it is of whichever is highest
    side: Any  # the label that it favours, if any
    rank: int  # among those on its side, from the boundary outwards


def read_levels(given: Any, predictor: Predictor) -> list[Level]:
    """Probabilities if the model has them and each could be one, and else scores."""
    labels, has_probabilities = predictor.labels, predictor.has_probabilities
    are_two = len(labels) == 2
    if given is True:
        usual = ([0.1, 0.9], [0.9]) if has_probabilities else ([-1, 1], [1])
        given = usual[not are_two]
    try:
        values = np.unique(np.array(given, dtype=float))
    except (TypeError, ValueError):
        values = np.array([np.nan])
    if len(values) > MOST_LEVELS or not np.isfinite(values).all():
        raise ValueError(f"levels must be True, or up to {MOST_LEVELS} numbers, not {given!r}")
    inner = values[(values > 0) & (values < 1)]
    is_score = not (has_probabilities and len(inner) and 0 <= values[0] <= values[-1] <= 1)
    values = values if is_score else inner  # a probability never crosses 0 or 1
    if is_score and len(values) and not predictor.has_scores:
        raise ValueError("this model has only probabilities, so levels must lie between 0 and 1")
    if not are_two:
        return [Level(one, is_score, None, None, at) for at, one in enumerate(values.tolist())]
    leads = values - (0 if is_score else 0.5)
    sides = [labels[int(lead > 0)] if lead else None for lead in leads]
    ranks = [int(((leads * lead > 0) & (np.abs(leads) < abs(lead))).sum()) for lead in leads]
    each = zip(values.tolist(), sides, ranks, strict=True)
    return [Level(value, is_score, labels[1], side, rank) for value, side, rank in each]


def trace_levels(
    predictor: Predictor, window: StretchedWindow, levels: list[Level]
) -> list[list[Floats]]:
    """The paths of each. They are the borders of the regions that lie between two levels."""
    first, values = levels[0], [level.value for level in levels]

    def band(unit: Floats) -> Ints:
        ask = predictor.scores if first.is_score else predictor.probabilities
        found = ask(window.queries(unit)).reshape(len(unit), -1)
        return np.searchsorted(values, found.max(axis=1) if first.of is None else found[:, -1])

    if window.dimensions == 1:
        intervals = trace_line(band, np.empty(0), _PRECISION)
        ends = window.coordinates(intervals.ends[1:-1, None])[:, 0]
        paths = [np.array([[end, 0], [end, 1]]) for end in ends]
        sides = list(zip(intervals.labels[:-1], intervals.labels[1:], strict=True))
    else:
        tiling = trace_in_few_calls(band, np.empty((0, 2)))
        places = window.coordinates(tiling.vertices)
        paths = window.bent(places, [border.path for border in tiling.borders])
        sides = [(border.left, border.right) for border in tiling.borders]
    # A tree's probability may jump over several levels at once.
    return [
        [path for path, two in zip(paths, sides, strict=True) if min(two) <= at < max(two)]
        for at in range(len(levels))
    ]


def doubt(predictor: Predictor, window: Window) -> Floats:
    """From 0 where the model is sure to 1 where it is guessing, with the bottom row first."""
    rows = window.queries(cell_centres(_SHADING_CELLS, window.dimensions))
    if not predictor.has_probabilities:
        return _doubt_of_scores(predictor.scores(rows)).reshape(-1, _SHADING_CELLS)
    probabilities = predictor.probabilities(rows)
    if predictor.labels:
        # Under a tuned threshold or a loss, the label that is decided is not the most probable.
        decided = predictor.predict(rows, Classes(predictor.labels), may_reject=True)
        is_decided = decided[:, None] == np.arange(probabilities.shape[1])
        probabilities = probabilities * is_decided
        # The rejected area is not faded, since it is grey to begin with.
        probabilities[decided == REJECTED] = 1
    chance = 1 / max(probabilities.shape[1], 2)
    shares: Floats = ((1 - probabilities.max(axis=1)) / (1 - chance)).clip(0, 1)
    return shares.reshape(-1, _SHADING_CELLS)


def _doubt_of_scores(scores: Floats) -> Floats:
    """Scores have no unit, so the winner's lead is set against its median in the view."""
    leads = np.abs(scores) if scores.ndim == 1 else np.diff(np.sort(scores)[:, -2:])[:, 0]
    return np.asarray(0.25 ** (leads / (np.median(leads) or 1)))


def is_graded(predictor: Predictor) -> bool:
    return predictor.has_probabilities or predictor.has_scores
