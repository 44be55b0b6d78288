"""Logistic regression with each point left out in turn, without n whole refits.

One point barely moves a fit of many, so a single Newton step from the whole fit nearly reaches
each refit, and its error can be bounded. Only where that error could change a label, or the
order on the ROC curve, does the fit have to be made in full.

`inputs` is shaped (features + 1, n), and `targets`, whether a point has a class, (classes, n).
"""

import numpy as np

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.budget import TooCostly, batches, checkpoint, expect
from boundary_lab.numerics.newton import (
    MOST_STEPS,
    MOST_WEIGHTS,
    SETTLED,
    invertible,
    seconds_per_step,
    solve,
)
from boundary_lab.numerics.rounding import TOLERANCE

# A log-odds that may be further off than this is always refitted, and so is every point of a
# scene that is small enough to be checked by hand.
LARGEST_ERROR = 0.05
FEW_POINTS = 50
MOST_HALVINGS = 40
# With more weights than this, a Hessian for each refit costs more than many steps without one.
_MANY_WEIGHTS = 24
_USE_FOLDS = "use cross-validation"
_MOST_CHEAP_STEPS, _REMEMBERED_STEPS = 60, 8
# Newton's last step squares its error and a cheap step does not, so those go on for longer.
_CHEAPLY_SETTLED = SETTLED**2


class _Refits:
    """The objective of several fits at once, each on the points that its row of `used` marks.

    Weights have the shape (fits, classes, features + 1).
    """

    def __init__(self, inputs: Floats, targets: Bools, used: Bools, penalties: Floats) -> None:
        self.inputs, self.penalties = inputs, penalties
        self.used = used[:, None, :]  # (fits, 1, n)
        self.targets = targets & self.used  # (fits, classes, n)
        # A class whose only point is left out takes no part in that fit.
        self.absent_classes = np.where(self.targets.any(axis=2, keepdims=True), 0, -np.inf)

    def evaluate(self, weights: Floats) -> tuple[Floats, Floats]:
        """The objective of each fit, and the posteriors at the points that it uses."""
        scores = weights @ self.inputs + self.absent_classes
        scores -= scores.max(axis=1, keepdims=True)
        powers = np.exp(scores)
        totals = powers.sum(axis=1, keepdims=True)
        cross_entropy = np.where(self.targets, np.log(totals) - scores, 0).sum(axis=(1, 2))
        objective = cross_entropy + (self.penalties * weights**2).sum(axis=(1, 2)) / 2
        return objective, powers * (self.used / totals)

    def hessian(self, posteriors: Floats) -> Floats:
        fits, classes, count = posteriors.shape
        width = len(self.inputs)
        hessian = np.zeros((fits, classes, width, classes, width))
        for batch in batches(count, classes * width):
            weighted = posteriors[:, :, None, batch] * self.inputs[:, batch]
            flat = weighted.reshape(fits, classes * width, -1)
            hessian -= (flat @ flat.swapaxes(1, 2)).reshape(hessian.shape)
            for own in range(classes):
                hessian[:, own, :, own] += weighted[:, own] @ self.inputs[:, batch].T
        hessian += np.diag(np.tile(self.penalties, classes)).reshape(hessian.shape[1:])
        return hessian

    def gradient(self, weights: Floats, posteriors: Floats) -> Floats:
        return np.asarray((posteriors - self.targets) @ self.inputs.T + self.penalties * weights)

    def minimise(self, weights: Floats) -> Floats:
        objective, posteriors = self.evaluate(weights)
        for _ in range(MOST_STEPS):
            gradient = self.gradient(weights, posteriors)
            step = solve(self.hessian(posteriors), gradient)
            if (gradient * step).sum(axis=(1, 2)).max() < SETTLED:
                return np.asarray(weights - step)
            weights, objective, posteriors = self._advance(weights, step, objective)
        return weights

    def minimise_cheaply(self, weights: Floats, inverse: Floats) -> tuple[Floats, Bools]:
        """By L-BFGS, from the `inverse` of the whole fit's Hessian. Also gives which fits have
        settled; the others keep the weights that they came with."""
        found, settled = weights.copy(), np.zeros(len(weights), dtype=bool)
        refits, going = self, np.arange(len(weights))
        objective, posteriors = self.evaluate(weights)
        gradient = self.gradient(weights, posteriors)
        memory: list[tuple[Floats, Floats]] = []
        for _ in range(_MOST_CHEAP_STEPS):
            step = _quasi_newton_step(gradient, inverse, memory)
            done = np.abs(_dot(gradient, step)).ravel() < _CHEAPLY_SETTLED
            if done.any():
                found[going[done]], settled[going[done]] = (weights - step)[done], True
                going, weights, objective = going[~done], weights[~done], objective[~done]
                gradient, step = gradient[~done], step[~done]
                if not len(going):
                    break
                memory = [(moved[~done], turned[~done]) for moved, turned in memory]
                refits = _Refits(
                    self.inputs, self.targets[going], self.used[going, 0], self.penalties
                )
            weights, objective, posteriors = refits._advance(weights, step, objective)
            before, gradient = gradient, refits.gradient(weights, posteriors)
            # Scaled so that their product is 1. A step that rounding has swallowed teaches nothing.
            product = _dot(step, before - gradient)
            scale = np.where(product > 1e-100, product, np.inf) ** -0.5
            memory = [*memory, (step * scale, (before - gradient) * scale)][-_REMEMBERED_STEPS:]
        return found, settled

    def _advance(
        self, weights: Floats, step: Floats, objective: Floats
    ) -> tuple[Floats, Floats, Floats]:
        """Halves each fit's `step` in place until it does not overshoot, and takes it."""
        for _ in range(MOST_HALVINGS):
            checkpoint()
            reached, posteriors = self.evaluate(weights - step)
            overshot = reached > objective + SETTLED
            if not overshot.any():
                break
            step[overshot] /= 2
        return weights - step, reached, posteriors


def _dot(a: Floats, b: Floats) -> Floats:
    return np.asarray(np.einsum("fij,fij->f", a, b))[:, None, None]


def _quasi_newton_step(
    gradient: Floats, inverse: Floats, memory: list[tuple[Floats, Floats]]
) -> Floats:
    """L-BFGS's two loops. `memory` holds earlier steps, each with the change in the gradient."""
    shares = []
    for moved, turned in reversed(memory):
        shares.append(_dot(moved, gradient))
        gradient = gradient - shares[-1] * turned
    step = (gradient.reshape(len(gradient), -1) @ inverse).reshape(gradient.shape)
    for (moved, turned), share in zip(memory, reversed(shares), strict=True):
        step += (share - _dot(turned, step)) * moved
    return step


def _whole_fit(
    inputs: Floats, targets: Bools, weights: Floats, penalties: Floats
) -> tuple[Floats, Floats]:
    """Its posteriors, and the inverse of its Hessian."""
    whole = _Refits(inputs, targets, np.ones((1, inputs.shape[1]), dtype=bool), penalties)
    posteriors = whole.evaluate(weights[None])[1]
    return posteriors[0], np.asarray(np.linalg.inv(invertible(whole.hessian(posteriors))[0]))


def after_whole_refits(
    inputs: Floats, targets: Bools, weights: Floats, penalties: Floats, left_out: Ints
) -> Floats:
    """The scores of each point in `left_out` from a fit to all the others: (classes, points)."""
    classes, count = targets.shape
    if not len(left_out):
        return np.empty((classes, 0))
    expect(4 * len(left_out) * seconds_per_step(count, len(inputs) - 1, classes), _USE_FOLDS)

    def without(points: Ints) -> _Refits:
        return _Refits(inputs, targets, np.arange(count) != points[:, None], penalties)

    found = np.repeat(weights[None], len(left_out), axis=0)
    settled = np.zeros(len(left_out), dtype=bool)
    if weights.size > _MANY_WEIGHTS:
        _, inverse = _whole_fit(inputs, targets, weights, penalties)
        for batch in batches(len(left_out), 4 * (classes * count + weights.size)):
            refits = without(left_out[batch])
            found[batch], settled[batch] = refits.minimise_cheaply(found[batch], inverse)
    if len(rest := np.flatnonzero(~settled)):
        for batch in batches(len(rest), weights.size * max(count, weights.size)):
            found[rest[batch]] = without(left_out[rest[batch]]).minimise(found[rest[batch]])
    is_absent = targets[:, left_out] & (targets.sum(axis=1, keepdims=True) == 1)
    return np.where(is_absent, -np.inf, np.einsum("fcw,wf->cf", found, inputs[:, left_out]))


def after_one_step(
    inputs: Floats, targets: Bools, weights: Floats, penalties: Floats
) -> tuple[Floats, Floats]:
    """Each point's scores one Newton step towards the fit without it, shaped (classes, n), and a
    bound on the error of its log-odds.

    Leaving out x takes its residual r = p − y from the gradient, and A = diag(p) − ppᵀ from the
    Hessian H. With G = xᵀH⁻¹x, Woodbury's identity gives its scores the step (I − GA)⁻¹Gr.
    """
    classes, width = weights.shape
    count, identity = inputs.shape[1], np.eye(classes)
    if weights.size > MOST_WEIGHTS:
        raise TooCostly("request", f"it takes at most {MOST_WEIGHTS:,} weights; {_USE_FOLDS}")
    expect(4 * seconds_per_step(count, width - 1, classes), _USE_FOLDS)
    posteriors, inverse = _whole_fit(inputs, targets, weights, penalties)
    # Only differences between the classes' scores matter.
    centring = np.kron(identity - 1 / classes, np.eye(width))
    inverse = (centring @ inverse @ centring).reshape(classes, width, -1)

    scores = weights @ inputs
    squared_step, reach, leverage = np.empty((3, count))
    for batch in batches(count, classes**2 * width):
        x, p = inputs[:, batch].T, posteriors[:, batch].T[:, :, None]
        g = np.einsum("anbd,nd->nab", (x @ inverse).reshape(classes, len(x), classes, width), x)
        ga = g @ (p * identity - p @ p.swapaxes(1, 2))
        leverage[batch] = np.trace(ga, axis1=1, axis2=2)
        reach[batch] = np.sqrt(2 * np.abs(np.trace(g, axis1=1, axis2=2)))
        # A point that holds up the fit alone leaves no Hessian to step by.
        ga[leverage[batch] > 0.5] = 0
        residual = p - targets[:, batch].T[:, :, None]
        step = np.linalg.solve(identity - ga, g @ residual)
        squared_step[batch] = np.abs((residual * step).sum(axis=(1, 2)))
        scores[:, batch] += step[:, :, 0].T

    # Lengths are in the Hessian's norm, in which a step of 1 moves a point's log-odds by at most
    # its `reach`. Along a step that moves no log-odds by more than t, the Hessian changes by a
    # factor of at most eᵗ. So for a small t, the step misses by less than t times its length.
    length = np.sqrt(squared_step)
    t = 2 * reach.max() * length
    error = 2 * reach * t * length
    return scores, np.where((leverage > 0.5) | (t > 0.5), np.inf, error)


def label_in_doubt(risks: Floats, error: Floats) -> Bools:
    """Whether the two least `risks`, which are from 0 up, could change places."""
    least, second = np.sort(risks, axis=1).T[:2]
    factor = np.exp(np.minimum(error, LARGEST_ERROR) + 2 * TOLERANCE)
    in_doubt: Bools = (error > LARGEST_ERROR) | (second <= least * factor)
    return in_doubt | (len(error) <= FEW_POINTS)


def rejection_in_doubt(posteriors: Floats, excess: Floats, error: Floats) -> Bools:
    """Whether the least risk could pass the loss of rejecting. `excess` is the loss less that."""
    risks, sizes = posteriors @ excess, posteriors @ np.abs(excess)
    # No posterior is off by more than a factor of exp(error).
    reach = np.expm1(np.minimum(error, LARGEST_ERROR) + 2 * TOLERANCE)[:, None] * sizes
    return np.asarray(((risks - reach).min(axis=1) <= 0) & ((risks + reach).min(axis=1) >= 0))
