"""Leave-one-out for Parzen windows: each point's own window is left out of its class's sum.

The width, like the priors and any standardising, stays that of all the points.
"""

import numpy as np

from boundary_lab.evaluation.leave_one_out import LeftOut
from boundary_lab.fit import Fit
from boundary_lab.models.decision import least_risk, softmax
from boundary_lab.models.parzen import ParzenClassifier


def leave_one_out(fit: Fit[ParzenClassifier]) -> LeftOut:
    model = fit.model
    log_sums, _ = model.sums_.logarithms(model.X_, leave_out=True)
    counts = model.class_counts_ - np.eye(len(model.classes_))[model.y_]
    scores = model.with_priors(log_sums - np.log(np.maximum(counts, 1)))
    # A class that has lost its only point cannot win, unless no other has a prior.
    others_can = (counts > 0) @ model.priors_ > 0
    scores[(counts == 0) & others_can[:, None]] = -np.inf
    return LeftOut(least_risk(softmax(scores), model.loss_, scores=scores))
