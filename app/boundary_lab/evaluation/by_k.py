"""The training, leave-one-out and test errors of k-NN at many k, from one neighbour search."""

from dataclasses import replace
from typing import TypedDict

import numpy as np

from boundary_lab.arrays import Ints
from boundary_lab.budget import batches, expect
from boundary_lab.evaluation.outcomes import Labelled, Outcomes, outcomes, tally
from boundary_lab.fit import Fit
from boundary_lab.models import KNeighborsClassifier
from boundary_lab.numerics.neighbours.voters import Neighbours

EVERY_K_UP_TO = 50


class ErrorsByK(TypedDict):
    k: list[int]
    training: list[Outcomes]
    leave_one_out: list[Outcomes]
    test: list[Outcomes] | None


def errors_by_k(fit: Fit[KNeighborsClassifier], test: Labelled | None = None) -> ErrorsByK:
    """Every k up to 50, and then some more up to twice the present one."""
    problem, model, search = fit.problem, fit.model, fit.model.search_
    count, classes = len(problem.points), len(problem.classes)
    beyond = np.geomspace(EVERY_K_UP_TO, max(EVERY_K_UP_TO, 2 * model.k_), 12).round()
    wanted = {*range(1, EVERY_K_UP_TO), *map(int, beyond), model.k_}
    ks = sorted({min(k, count - 1) for k in wanted})
    queries = count + (len(test.points) if test else 0)
    expect(1e-7 * queries * ks[-1], "use fewer points, or a smaller k")

    def tallies(found: Neighbours, y: Ints) -> Ints:
        """Shaped (ks, classes, decisions)."""
        own_y, total = y[found.queries], np.zeros((len(ks), classes, classes + 1), dtype=np.int64)
        for rows in batches(len(own_y), classes * ks[-1]):
            arrays = {
                name: getattr(found, name)[rows] for name in ("points", "distances", "counts")
            }
            labels = _labels(fit, replace(found, **arrays), ks)
            total += [tally(at_k, own_y[rows], problem) for at_k in labels.T]
        return total

    training, left_out, tested = np.zeros((3, len(ks), classes, classes + 1), dtype=np.int64)
    for found in search.around(model.X_, ks[-1] + 1):
        training += tallies(found, problem.y)
        left_out += tallies(found.without(search.unique_point_of), problem.y)
    if test:
        tested += sum(
            tallies(one, test.y) for one in search.around(model.preparation_(test.points), ks[-1])
        )
    return {
        "k": ks,
        "training": [outcomes(at_k, problem) for at_k in training],
        "leave_one_out": [outcomes(at_k, problem) for at_k in left_out],
        "test": [outcomes(at_k, problem) for at_k in tested] if test else None,
    }


def _labels(fit: Fit[KNeighborsClassifier], neighbours: Neighbours, ks: list[int]) -> Ints:
    """Shaped (queries, ks). The votes for each k are a running total along the neighbours."""
    model = fit.model
    voters, classes = model.search_.as_voters(neighbours, ks[-1]), len(model.classes_)
    weights, last_voter = model.vote_weights(voters), neighbours.last_voters(ks)
    running_totals = (np.cumsum(weights * (voters.classes == i), axis=1) for i in range(classes))
    votes = np.array([np.take_along_axis(own, last_voter, axis=1) for own in running_totals])
    nearest_voter = np.where(votes > 0, voters.by_class(weights, classes)[1].T[..., None], np.inf)
    decision = model.decide_by_shares(
        votes.reshape(classes, -1).T, nearest_voter.reshape(classes, -1).T
    )
    return fit.for_all_classes(decision).labels.reshape(last_voter.shape)
