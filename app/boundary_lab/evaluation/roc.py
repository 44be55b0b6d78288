"""The ROC curve: the true against the false positive rate, as a threshold falls."""

from typing import TypedDict

import numpy as np

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.models.decision import Decision
from boundary_lab.numerics.logarithms import log
from boundary_lab.numerics.rounding import TOLERANCE

MOST_POINTS = 400


class Curve(TypedDict):
    curve: Floats  #: Pairs of a false and a true positive rate
    operating_point: tuple[float, float]  #: The classifier's own pair
    area: float  #: Under the curve


def roc_curve(
    decision: Decision, y: Ints, positive_class: int, fold: Ints | None = None
) -> Curve | None:
    """None without points of both classes, or without anything to rank them by.

    Scores of different fits are not on one scale, so each `fold` gets a curve of its own.
    """
    # The scores are log-odds, which still differ where the posteriors round to 0 and 1.
    scores = decision.scores
    if scores is None and decision.posteriors is not None:
        scores = log(decision.posteriors)
    if scores is None:
        return None
    against = scores[:, 1 - positive_class] - scores[:, positive_class]
    positive, fold = y == positive_class, 0 * y if fold is None else fold
    with_both = np.intersect1d(fold[positive], fold[~positive])
    if not len(with_both):
        return None
    curve = _mean([_curve(against[fold == one], positive[fold == one]) for one in with_both])
    kept = np.linspace(0, len(curve) - 1, min(len(curve), MOST_POINTS)).round().astype(int)
    called_positive = decision.labels == positive_class
    return {
        "curve": curve[kept].round(5),
        "operating_point": (called_positive[~positive].mean(), called_positive[positive].mean()),
        "area": float(np.trapezoid(curve[:, 1], curve[:, 0])),
    }


def _curve(against: Floats, positive: Bools) -> Floats:
    # Points with one score are called positive together, which makes a slanted step.
    distinct, rank = np.unique(against, return_inverse=True)
    tied = np.isclose(distinct[1:], distinct[:-1], rtol=TOLERANCE, atol=TOLERANCE)
    group = np.cumsum(np.r_[0, ~tied])[rank]

    def rates(members: Ints) -> Floats:
        found = np.bincount(members, minlength=group.max() + 1)
        return np.asarray(np.cumsum(np.r_[0, found]) / len(members))

    return np.column_stack([rates(group[~positive]), rates(group[positive])])


def _mean(curves: list[Floats]) -> Floats:
    """The mean true positive rate at each false positive rate, so its area is the mean area."""
    if len(curves) == 1:
        return curves[0]
    false = np.unique(np.concatenate([curve[:, 0] for curve in curves]))
    # Where a curve goes straight up, np.interp gives its top, and from the other end its foot.
    tops = np.mean([np.interp(false, x, y) for x, y in map(np.transpose, curves)], axis=0)
    backwards = (curve[::-1].T for curve in curves)
    feet = np.mean([np.interp(-false, -x, y) for x, y in backwards], axis=0)
    both = np.column_stack([false, feet, false, tops]).reshape(-1, 2)
    return both[np.r_[True, np.abs(np.diff(both, axis=0)).max(axis=1) > TOLERANCE]]
