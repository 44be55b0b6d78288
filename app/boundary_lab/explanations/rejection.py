"""The edges of the rejected region, where deciding a class risks just the loss λ of rejecting.

With two classes, i beats rejecting where λᵢᵢ P(ωᵢ|x) + λⱼᵢ P(ωⱼ|x) ≤ λ, so its edge is

    gᵢ(x) − gⱼ(x) = ln((λⱼᵢ − λ) / (λ − λᵢᵢ))

With more, a risk is a sum over several posteriors, and its edge follows no polynomial.
"""

from dataclasses import replace
from math import log
from typing import Any

import numpy as np

from boundary_lab.explanations.base import Explanation
from boundary_lab.explanations.equations import Equation, equation_between
from boundary_lab.models.decision import least_risk, or_reject


def reject_edges(explanation: Explanation[Any]) -> list[Equation] | None:
    """For a classifier that has an equation of its boundary. Above 0, deciding the first class
    risks less than rejecting. None if nothing is rejected, or with more than two classes."""
    model, reject = explanation.model, explanation.problem.reject
    if reject is None or not hasattr(model, "predict_proba"):
        return None
    g = explanation.polynomials() or {}
    codes = model.classes_.tolist()
    able = [at for at, code in enumerate(codes) if code in g]
    if len(able) != 2:
        return None
    loss = model.loss_[np.ix_(able, able)]

    # The least risk is highest where the two tie, or else where one class is certain.
    stakes = np.array([loss[1, 0] - loss[1, 1], loss[0, 1] - loss[0, 0]])
    worst = least_risk(np.vstack([stakes / stakes.sum(), np.eye(2)]), loss)
    if len(loss) not in or_reject(worst, loss, reject).labels:
        return None

    edges = []
    for i, j in [(0, 1), (1, 0)]:
        saved, lost = reject - loss[i, i], loss[j, i] - reject
        # Along the edge the posteriors are as lost : saved. It is none if j is decided there.
        if saved * lost <= 0 or np.average(loss[[i, j], j], weights=[lost, saved]) < reject:
            continue
        own, other = codes[able[i]], codes[able[j]]
        between = explanation.problem.classes[own], explanation.problem.classes[other]
        # Where a wrong decision costs less than the right one, the less likely class is decided.
        first, second = (own, other) if saved > 0 else (other, own)
        loss_term = log(saved / lost if saved > 0 else lost / saved)
        weighed = replace(g[first], constant=g[first].constant + loss_term)
        edges.append(equation_between(between, weighed, g[second], loss_term))
    return edges
