"""The loss, the training error and the rejected share after each step of a training."""

from typing import TypedDict

from boundary_lab.fit import Fit
from boundary_lab.models.stepwise import Stepwise

# Every step is measured if there are no more than this many, or fewer for many points.
MOST_MEASURED = 1000
FEWEST_MEASURED = 20
_POINTS_TO_CLASSIFY = 200_000


class History(TypedDict):
    #: From 0 to the last. A long training has its first steps and then even gaps: about 1,000, and
    #: fewer above 200 points.
    steps: list[int]
    loss: list[float]  #: The training loss after each
    error: list[float]  #: The training error after each
    rejected: list[float]  #: The share of the points that is rejected after each


def history(fit: Fit[Stepwise]) -> History:
    """From step 0, before any training, to the model's last."""
    model, X = fit.model, fit.model.preparation_(fit.problem.points)
    steps = _measured_steps(model.steps_taken_, len(X))
    found = History(steps=steps, loss=[], error=[], rejected=[])
    for decision, loss in model.stages(X, fit.own_y, steps):
        labels = fit.for_all_classes(decision).labels
        found["loss"].append(loss)
        found["error"].append(float(fit.problem.is_wrong(labels).mean()))
        found["rejected"].append(float((labels == len(fit.problem.classes)).mean()))
    return found


def _measured_steps(last: int, points: int) -> list[int]:
    """Of a long training: the first steps, in which most happens, and then even gaps."""
    most = min(max(_POINTS_TO_CLASSIFY // points, FEWEST_MEASURED), MOST_MEASURED)
    if last <= most:
        return list(range(last + 1))
    first = most // 4
    gaps = most - first
    return [*range(first), *(first + (last - first) * gap // gaps for gap in range(gaps + 1))]
