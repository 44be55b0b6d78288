"""The decision at each training point, of a fit to all the other points.

No classifier here is really fitted n times. The priors and the preparation stay those of all
the points, since frequencies that moved would give away the missing label.
"""

from dataclasses import dataclass, field

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import batches
from boundary_lab.fit import Fit
from boundary_lab.models import (
    GaussianClassifier,
    KNeighborsClassifier,
    LogisticRegression,
    ParzenClassifier,
)
from boundary_lab.models.base import Classifier
from boundary_lab.models.bayes import with_priors
from boundary_lab.models.decision import Decision, conditional_risks, least_risk, regrets, softmax
from boundary_lab.models.densities import log_gaussian
from boundary_lab.models.naive_bayes import NaiveBayes, gaussians, log_densities, smoothed_shares
from boundary_lab.numerics.leave_one_out import logistic as refits
from boundary_lab.numerics.leave_one_out.gaussian import CovarianceEstimator, distances_without_each
from boundary_lab.numerics.leave_one_out.naive_bayes import spreads_without_each
from boundary_lab.numerics.logarithms import log
from boundary_lab.numerics.parzen.box_counts import BoxCounts
from boundary_lab.numerics.parzen.gaussian_sums import GaussianSums


@dataclass(frozen=True)
class LeftOut:
    decision: Decision  # among the model's own classes
    notes: list[str] = field(default_factory=list)


def knn(fit: Fit[KNeighborsClassifier]) -> LeftOut:
    """One search finds k + 1 neighbours, of which each point is one itself."""
    model, search, count = fit.model, fit.model.search_, len(fit.problem.points)
    k = min(model.k_, count - 1)
    others = (found.without(search.unique_point_of) for found in search.around(model.X_, k + 1))
    decision = model.vote((search.as_voters(found, k) for found in others), count)
    note = f"Leave-one-out used k = {k}, since only that many points remain."
    return LeftOut(decision, [note] if k < model.k_ else [])


def parzen(fit: Fit[ParzenClassifier]) -> LeftOut:
    """Each point's own window is left out of its class's sum. The width stays as it is."""
    model = fit.model
    assert isinstance(model.sums_, GaussianSums | BoxCounts)  # a scene has no weights
    log_sums, _ = model.sums_.logarithms(model.X_, leave_out=True)
    counts = model.class_counts_ - np.eye(len(model.classes_))[model.y_]
    scores = log_sums - np.log(np.maximum(counts, 1))
    return _by_bayes_rule(model, model.y_, scores)


def gaussian(fit: Fit[GaussianClassifier]) -> LeftOut:
    model, X, y = fit.model, fit.model.preparation_(fit.problem.points), fit.own_y
    if model.naive_:
        return _by_bayes_rule(model, y, _naive_log_likelihoods(model.naive_, X, y))
    estimator = CovarianceEstimator(
        model.covariance, model.lost_, model.ridge_, model.preparation_.scale
    )
    own = model.densities_.covariances if model.densities_ and not model.widened_.any() else None
    squares, log_determinants = distances_without_each(X, y, own, estimator)
    return _by_bayes_rule(model, y, log_gaussian(squares, log_determinants, X.shape[1]))


def _naive_log_likelihoods(naive: NaiveBayes, X: Floats, y: Ints) -> Floats:
    """Each point is taken off its own class's counts and sums."""
    numbers, classes = X[:, naive.is_number], len(naive.counts)
    logs = np.empty((len(X), classes))
    # A refit does not know a category that only the missing point has.
    has = (X[:, ~naive.is_number] == 1) & (naive.counts.sum(axis=0) > 1)
    for batch in batches(len(X), 2 * classes * X.shape[1]):
        rows = np.arange(len(X))[batch]
        spreads = spreads_without_each(numbers, y, naive.spreads, rows)
        means, variances, _ = gaussians(spreads, naive.lost, naive.scale)
        own = (y[rows, None] == np.arange(classes))[..., None] & has[rows, None]
        counts, totals = naive.counts - own, naive.totals - own
        shares = smoothed_shares(counts, totals, naive.categories, naive.smoothing)
        logs[rows] = log_densities(numbers[rows, None], means, variances).sum(axis=2)
        logs[rows] += log(shares).sum(axis=2, where=has[rows, None])
    return logs


def _by_bayes_rule(model: Classifier, y: Ints, log_likelihoods: Floats) -> LeftOut:
    scores = with_priors(log_likelihoods, model.priors_)
    # A class that has lost its only point cannot win, unless no other has a prior.
    for row in np.flatnonzero((model.class_counts_[y] == 1) & (model.priors_[y] < 1)):
        others = np.where(np.arange(len(model.priors_)) == y[row], 0, model.priors_)
        scores[row] = with_priors(log_likelihoods[[row]], others)
    return LeftOut(least_risk(softmax(scores), model.loss_, scores=scores))


def logistic(fit: Fit[LogisticRegression]) -> LeftOut | None:
    """Its labels are those of n whole refits. A descent that is stopped has no such shortcut."""
    model, counts = fit.model, fit.model.class_counts_[:, None]
    if model.steps is not None:
        return None
    targets = fit.problem.y == model.classes_[:, None]
    whole = (model.preparation_(fit.problem.points).T, targets, model.weights_, model.penalties_)
    scores, error = refits.after_one_step(*whole)
    # A refit learns a lower frequency for the missing point's class. This makes up for that.
    shifts = targets * np.log(counts / np.maximum(counts - 1, 1)) + model.prior_shifts()[:, None]

    if len(counts) > 1:
        posteriors = softmax((scores + shifts).T)
        in_doubt = refits.label_in_doubt(conditional_risks(posteriors, regrets(model.loss_)), error)
        if fit.problem.reject is not None:
            in_doubt |= refits.rejection_in_doubt(
                posteriors, model.loss_ - fit.problem.reject, error
            )
        in_doubt |= (targets & (counts == 1)).any(axis=0)
        scores[:, in_doubt] = refits.after_whole_refits(*whole, np.flatnonzero(in_doubt))
    return LeftOut(_decide(model, (scores + shifts).T))


def _decide(model: Classifier, scores: Floats) -> Decision:
    # If the point left out was the only one of the only class with a prior, none can win.
    scores[np.isneginf(scores).all(axis=1)] = log(model.priors_)
    return least_risk(softmax(scores), model.loss_, scores=scores)
