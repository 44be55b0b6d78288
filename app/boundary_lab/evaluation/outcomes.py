"""From decisions to the confusion matrix, the error and the risk."""

from dataclasses import dataclass
from typing import TypedDict

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.numerics.rounding import zero_if_cancelled
from boundary_lab.problem import Problem


@dataclass(frozen=True)
class Labelled:
    points: Floats
    y: Ints


class Outcomes(TypedDict):
    #: A row for each true class and a column for each decision: counts, or in theory joint
    #: probabilities. Rejections are not in it.
    confusion: Floats | Ints
    error: float  #: The share of all that is decided wrongly
    risk: float  #: The mean loss
    rejected: float  #: The share that is not decided
    rejections: Floats | Ints  #: How much of each true class that is, in the unit of `confusion`


def outcomes(decided: Floats | Ints, problem: Problem) -> Outcomes:
    """From the count or probability of each truth (row) and decision (column), of which the last
    is to reject: the share of wrong decisions, and the mean loss."""
    classes = len(problem.classes)
    # Divided last, so that equal counts give exactly equal figures.
    total = decided.sum()
    losses = decided * np.column_stack([problem.loss, np.full(classes, problem.reject or 0)])
    return {
        "confusion": decided[:, :classes],
        "error": float(decided[:, :classes][~np.eye(classes, dtype=bool)].sum() / total),
        "risk": float(zero_if_cancelled(losses.sum(), np.abs(losses).sum()) / total),
        "rejected": float(decided[:, classes].sum() / total),
        "rejections": decided[:, classes],
    }


def tally(labels: Ints, y: Ints, problem: Problem) -> Ints:
    """The count of each truth and decision, as `outcomes` takes them."""
    classes, decisions = len(problem.classes), len(problem.decisions)
    decided = np.bincount(y * decisions + labels, minlength=classes * decisions)
    return decided.reshape(classes, decisions)


def counted(labels: Ints, y: Ints, problem: Problem) -> Outcomes:
    return outcomes(tally(labels, y, problem), problem)
