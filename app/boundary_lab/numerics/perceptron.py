"""What makes the perceptron agree with a hand calculation, and quick on a plane.

Rows end in a 1, and weights have a row for each class, or one row for two classes.
"""

from collections.abc import Iterator

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.numerics.rounding import TOLERANCE

# The error that thousands of updates leave in a weight, as a share of the largest update.
DRIFT = 1e-12
# The error of one sum of products, as a share of its terms.
ROUNDING = 1e-15

# For each pass over the rows: a mistaken row and its rival class, then the next two, and so on.
Passes = Iterator[list[int]]


def drift(start: Floats, X: Floats) -> Floats:
    """How far rounding can take each weight, as rows are added to `start`.

    In floating point 0.1 + 0.2 − 0.3 is above 0, which would skip an update that is made by hand.
    Whole numbers add up exactly.
    """
    terms = np.abs(np.vstack([start, X]))
    return np.where((terms == np.floor(terms)).all(axis=0), 0, DRIFT * terms.max(axis=0))


def exact_weights(W: Floats, error: Floats) -> Floats:
    return np.where(np.abs(W) > error, W, 0.0)


def exact_scores(W: Floats, error: Floats, X: Floats) -> Floats:
    """wᵢ·x + bᵢ, shaped (weights' rows, rows). What is 0 by hand is 0, and what ties, ties."""
    sizes = np.abs(W).max(axis=0)
    slack = np.where(sizes > 0, error + ROUNDING * sizes, 0) @ np.abs(X.T)
    scores = W @ X.T
    scores[np.abs(scores) <= slack] = 0
    highest = scores.max(axis=0)
    return np.where(scores >= highest - slack, highest, scores)


def decided_strictly(each_W: Floats, Z: Floats, y: Ints) -> Iterator[Ints]:
    """Each set of weights' labels for standardised rows. The true class loses a tie, and the first
    rival takes it, however the scores were rounded."""
    classes = np.arange(each_W.shape[1])
    handicaps = TOLERANCE * np.where(y[:, None] == classes, len(classes), classes)
    return ((Z @ W.T - handicaps).argmax(axis=1) for W in each_W)


def passes_on_a_plane(W: Floats, X: Floats, y: Ints, slack: Floats) -> Passes:
    """The model's own passes, for one or two features.

    A call into numpy costs more than a whole row of three numbers does in plain Python. Two
    classes get the weights −w and w, under which the rule for many classes is the rule for two.
    """
    W = np.vstack([-W, W]) if len(W) == 1 else W
    if X.shape[1] == 2:
        W, X = (np.insert(rows, 1, 0, axis=1) for rows in (W, X))
    weights = [[*row, code] for code, row in enumerate(W.tolist())]
    # From the last to the first, so that the first takes a tie.
    rivals = [[other for other in reversed(weights) if other is not own] for own in weights]
    rows = [
        (row, x1, x2, tiny, weights[label], rivals[label])
        for row, ((x1, x2, _), tiny, label) in enumerate(
            zip(X.tolist(), slack.tolist(), y.tolist(), strict=True)
        )
    ]
    while True:
        mistakes: list[int] = []
        for row, x1, x2, tiny, own, others in rows:
            to_beat = own[0] * x1 + own[1] * x2 + own[2] - tiny
            rival = None
            for other in others:
                score = other[0] * x1 + other[1] * x2 + other[2]
                if score >= to_beat:
                    to_beat, rival = score - tiny, other
            if rival is not None:
                own[0] += x1
                own[1] += x2
                own[2] += 1.0
                rival[0] -= x1
                rival[1] -= x2
                rival[2] -= 1.0
                mistakes.append(row)
                mistakes.append(rival[3])
        yield mistakes
