"""The pocket algorithm, for a perceptron that does not settle.

Its last weights then fit whichever rows came last. So the rule is run again, on rows that are drawn
at random, and the best weights that it meets are kept "in the pocket". Numbers are
standardised for this run, or those with large units would drown the others and the bias.
"""

import numpy as np

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.features.moments import Standardizer
from boundary_lab.models.decision import one_hot
from boundary_lab.numerics.pocket import in_rounds, mistake_costs, rounds_to_try
from boundary_lab.numerics.repeats import sorted_rows
from boundary_lab.numerics.rounding import TOLERANCE
from boundary_lab.numerics.weights import Weights, as_counts

ROUNDS = 400
ROWS_PER_ROUND = 64
_DECAY = 0.99  # of the rate in each round, so that it can settle between classes that lie close


def pocket(
    X: Floats,
    y: Ints,
    prices: Floats,
    is_number: Bools | None = None,
    sample_weight: Weights = None,
) -> Floats:
    """A row of weights for each class. Rows of X end in a 1, and `prices[i, j]` is the cost of
    deciding j at a point of class i."""
    Z, order = sorted_rows(X[:, :-1], y)  # so that the order they came in plays no part
    y, classes = y[order], len(prices)
    counts = np.ones(len(y)) if sample_weight is None else as_counts(sample_weight[order])
    scaling = Standardizer(Z, is_number, counts)
    Z = scaling(Z)
    Z, Y = np.column_stack([Z, np.ones(len(Z))]), one_hot(y, classes)
    # Taken off the scores, so that the true class loses a tie and the first rival takes it.
    ties = TOLERANCE * np.where(Y, classes, np.arange(classes))

    # A point whose mistakes cost more is drawn more often.
    chances = counts * prices.sum(axis=1)[y] + 1e-12
    drawn = np.random.default_rng(0).choice(
        len(y), (ROUNDS, ROWS_PER_ROUND), p=chances / chances.sum()
    )
    tried = _train(Z, Y, ties, drawn)
    costs = mistake_costs(tried, Z, ties, counts[:, None] * prices[y])
    best = tried[costs.round(6).argmin()]

    w = best[:, :-1] / scaling.scale  # in the features' own units
    return np.column_stack([w, best[:, -1] - w @ scaling.mean])


def _train(Z: Floats, Y: Floats, ties: Floats, drawn: Ints) -> Floats:
    """The weights to try, the latest first. Each round makes the updates of its rows together."""
    W, total = np.zeros((2, Z.shape[1], Y.shape[1]))  # with a column for each class
    rates, as_one_hot = np.power(_DECAY, np.arange(ROUNDS)), np.eye(Y.shape[1])
    tried, path, means = rounds_to_try(ROUNDS, Y.size, W.size), [], []
    for done, (z, y, tie, rate_z) in enumerate(in_rounds(drawn, rates, Z, Y, ties)):
        decided = as_one_hot.take((z.dot(W) - tie).argmax(axis=1), axis=0)
        # The true class gains x and the decided one loses it, if they are not the same.
        W = W + rate_z.dot(y - decided)
        total += W
        if done in tried:
            path.append(W)
            means.append(total / (done + 1))  # which is steadier than any one of them
    return np.array([*path, *means][::-1]).mT
