"""The error against k, and the ROC curve."""

import numpy as np

from app.arrays import Floats, Ints
from app.budget import expect
from app.classifiers.base import Facts
from app.classifiers.decision import Decision, decide
from app.classifiers.knn import NearestNeighbours

EVERY_K_UP_TO = 50
MOST_ROC_POINTS = 400


def errors_by_k(classifier: NearestNeighbours) -> Facts:
    """Every k up to 50, and then some more up to twice the present one."""
    problem = classifier.problem
    count = len(problem.points)
    beyond = np.geomspace(EVERY_K_UP_TO, max(EVERY_K_UP_TO, 2 * classifier.k), 12).round()
    wanted = {*range(1, EVERY_K_UP_TO), *map(int, beyond), classifier.k}
    ks = sorted({min(k, count - 1) for k in wanted})
    expect(2e-8 * count * sum(ks), "use fewer points, or a smaller k")

    wrong = {k: np.zeros(2) for k in ks}
    for k, points, *beliefs in classifier.beliefs_by_k(ks):
        labels = np.stack([decide(belief, problem.loss).labels for belief in beliefs])
        wrong[k] += (labels != problem.codes[points]).sum(axis=1)
    training, leave_one_out = np.array([wrong[k] for k in ks]).T / count
    return {"k": ks, "training": training, "leave_one_out": leave_one_out}


def roc(decision: Decision, codes: Ints) -> Facts | None:
    """False and true positive rates as a threshold on P(ω₂|x) falls. None without both classes."""
    positive = codes == 1
    if positive.all() or not positive.any():
        return None
    # Points with one score are called positive together, which makes a slanted step.
    scores, group = np.unique(-decision.posteriors[1].round(12), return_inverse=True)

    def rates(members: Ints) -> Floats:
        found = np.bincount(members, minlength=len(scores))
        return np.cumulative_sum(found, include_initial=True) / len(members)

    curve = np.column_stack([rates(group[~positive]), rates(group[positive])])
    kept = np.linspace(0, len(curve) - 1, min(len(curve), MOST_ROC_POINTS)).round().astype(int)
    return {
        "curve": curve[kept].round(5),
        "operating_point": (decision.labels[~positive].mean(), decision.labels[positive].mean()),
        "area": np.trapezoid(curve[:, 1], curve[:, 0]),
    }
