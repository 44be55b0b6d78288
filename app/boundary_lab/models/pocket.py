"""The pocket algorithm, for a perceptron that does not settle.

Its last weights then fit whichever rows came last. So the rule is run again, on rows that are drawn
at random, and the best weights that it meets are kept "in the pocket". Numbers are
standardised for this run, or those with large units would drown the others and the bias.
"""

import numpy as np

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.budget import batches
from boundary_lab.features.moments import Standardizer
from boundary_lab.numerics.bits import narrowed
from boundary_lab.numerics.repeats import row_order
from boundary_lab.numerics.rounding import TOLERANCE
from boundary_lab.numerics.weights import Weights, as_counts

ROUNDS = 400
ROWS_PER_ROUND = 64
_DECAY = 0.99  # of the rate in each round, so that it can settle between classes that lie close
# Of many points or weights, fewer rounds are tried: about so many scores, or weights, in all.
_MOST_SCORES, _MOST_WEIGHTS = 200_000, 1_000_000
_FEWEST_TRIED = 10


def pocket(
    X: Floats,
    y: Ints,
    prices: Floats,
    is_number: Bools | None = None,
    sample_weight: Weights = None,
) -> Floats:
    """A row of weights for each class. Rows of X end in a 1, and `prices[i, j]` is the cost of
    deciding j at a point of class i."""
    order = row_order(narrowed(X[:, :-1]), y)  # so that the order they came in plays no part
    Z, y = X.T.take(order, axis=1).T, y[order]
    counts = np.ones(len(y)) if sample_weight is None else as_counts(sample_weight[order])
    scaling = Standardizer(Z[:, :-1], is_number, counts)
    Z[:, :-1] = scaling(Z[:, :-1])
    classes = np.arange(len(prices))
    Y = (y[:, None] == classes).astype(float)  # 1 for each row's own class
    # Taken off the scores, so that the true class loses a tie and the first rival takes it.
    ties = TOLERANCE * np.where(Y, len(classes), classes)

    # A point whose mistakes cost more is drawn more often.
    chances = counts * prices.sum(axis=1)[y] + 1e-12
    drawn = np.random.default_rng(0).choice(
        len(y), (ROUNDS, ROWS_PER_ROUND), p=chances / chances.sum()
    )
    tried, costs = _train(np.ascontiguousarray(Z), Y, ties, drawn), []
    by_class, own_prices = ties.T.copy(), (counts * prices[y].T).ravel()
    for batch in batches(len(tried), 8 * Y.size):
        scores = tried[batch] @ Z.T - by_class
        is_decided = scores == scores.max(axis=1, keepdims=True)
        costs += (is_decided.reshape(-1, Y.size) @ own_prices).tolist()
    best = tried[np.round(costs, 6).argmin()]

    w = best[:, :-1] / scaling.scale  # in the features' own units
    return np.column_stack([w, best[:, -1] - w @ scaling.mean])


def _train(Z: Floats, Y: Floats, ties: Floats, drawn: Ints) -> Floats:
    """The weights to try, the latest first. Each round makes the updates of its rows together."""
    W, total = np.zeros((2, Z.shape[1], Y.shape[1]))  # with a column for each class
    count = max(min(_MOST_SCORES // Y.size, _MOST_WEIGHTS // W.size), _FEWEST_TRIED)
    tried = set(np.linspace(ROUNDS - 1, 0, min(count, ROUNDS)).astype(np.intp).tolist())
    rates, one_hot = _DECAY ** np.arange(ROUNDS), np.eye(Y.shape[1])
    path, means = [], []
    for batch in batches(ROUNDS, 4 * ROWS_PER_ROUND * sum(W.shape)):
        rounds = [rows.take(drawn[batch], axis=0) for rows in (Z, Y, ties)]
        rounds.append((rates[batch, None, None] * rounds[0]).mT)
        for done, (z, y, tie, rate_z) in enumerate(zip(*rounds, strict=True), batch.start):
            decided = one_hot.take((z.dot(W) - tie).argmax(axis=1), axis=0)
            # The true class gains x and the decided one loses it, if they are not the same.
            W = W + rate_z.dot(y - decided)
            total += W
            if done in tried:
                path.append(W)
                means.append(total / (done + 1))  # which is steadier than any one of them
    return np.array([*path, *means][::-1]).mT
