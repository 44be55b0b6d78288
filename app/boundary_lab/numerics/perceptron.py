"""The perceptron's bookkeeping: its rows cut up for the rule, the record of its updates, and the
allowance for rounding that makes it agree with a hand calculation.

Rows end in a 1, and weights have a row for each class, or one row for two classes.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, count, cycle, pairwise
from typing import Any

import numpy as np

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.budget import checkpoint

# The error that thousands of updates leave in a weight, as a share of the largest update.
DRIFT = 1e-12
# The error of one sum of products, as a share of its terms.
ROUNDING = 1e-15
_BLOCK = 48  # rows
# The error of a score that has been moved through a block, as a share of its largest move.
_MOVED_ROUNDING = 2e-14
_LARGEST_EXACT_MOVE = 2**53 / _BLOCK

# A row's number, its x, its class, a view of its scores, and the highest lead that is a mistake.
# With two classes, x is y x.
Visit = tuple[int, Floats, int, "memoryview[float]", float]
# From the weights and the visits, it moves the weights and adds to a list of the mistakes.
Epoch = Callable[[Floats, Iterable[Visit], list[int]], None]


class _Blocks:
    """A call into numpy costs more than a short row's arithmetic, so each update makes only one
    for each class that it moves, and a visit makes none.

    A row of `W` has a class's weights, and then its scores at a block of rows. Each x goes on in
    the same way, with its products with those rows. So adding x moves the scores too, and they are
    read through Python's own views.
    """

    def __init__(self, X: Floats, y: Ints, start: Floats, zeros: Floats, is_rough: Bools) -> None:
        """At a row that `is_rough`, a moved score would round too much."""
        (rows, width), size = X.shape, min(len(X), _BLOCK)
        moves = np.zeros((-(-rows // size) * size, width + size))
        moves[:rows, :width] = X
        blocks = moves.reshape(-1, size, width + size)
        np.matmul(blocks[..., :width], blocks[..., :width].mT, out=blocks[..., width:])

        self.W = np.hstack([start, np.zeros((len(start), size))])
        self.weights, self.scores = self.W[:, :width], self.W[:, width:]
        views = cycle(own.data for own in self.scores.T)
        visits: list[Any] = list(zip(count(), moves, y.tolist(), views, zeros.tolist()))
        self.blocks = [
            (block[:, :width].T, visits[row : row + size], is_rough[row : row + size].any())
            for row, block in zip(count(0, size), blocks)
        ]

    def visits(self, mistakes: list[int]) -> Iterator[Iterable[Visit]]:
        """Those of each block in turn."""
        for columns, visits, is_rough in self.blocks:
            np.matmul(self.weights, columns, self.scores)
            yield self._scored_afresh(columns, visits, mistakes) if is_rough else visits

    def _scored_afresh(
        self, columns: Floats, visits: list[Visit], mistakes: list[int]
    ) -> Iterator[Visit]:
        for visit in visits:
            made = len(mistakes)
            yield visit
            if len(mistakes) > made:
                np.matmul(self.weights, columns, self.scores)


class Updates:
    """The row and the rival of each update, from which the weights at any step follow."""

    def __init__(self, X: Floats, y: Ints, start: Floats, rate: float, positive: int) -> None:
        self.X, self.y, self.start, self.rate = np.ascontiguousarray(X), y, start, rate
        self.positive, self.classes = positive, int(y.max()) + 1
        # How far rounding can take each weight. In floating point 0.1 + 0.2 − 0.3 is above 0, which
        # would skip an update that is made by hand. Whole numbers add up exactly.
        drifts = [
            0 if (terms == np.floor(terms)).all() else DRIFT * np.abs(terms).max()
            for terms in map(np.concatenate, zip(start.T / rate, X.T, strict=True))
        ]
        self.drift: Floats = rate * np.array(drifts)
        sizes = np.abs(X)
        self._slack, moves = sizes @ drifts, sizes @ sizes.max(axis=0)
        self._is_rough = np.where(
            self._slack > 0, self._slack < _MOVED_ROUNDING * moves, moves > _LARGEST_EXACT_MOVE
        )

    def __len__(self) -> int:
        return len(self.rows)

    def record(self, epoch: Epoch, most: int, class_at_zero: int | None) -> None:
        """Runs epochs until one makes no update. One past the `most` only tells if it would."""
        zeros, is_pair, epochs = self._slack, self.classes == 2, list[Any]()
        signs = np.where(is_pair & (self.y != self.positive), -1, 1)[:, None]
        if is_pair:
            zeros = np.where(self.y == class_at_zero, np.nextafter(-zeros, -1e300), zeros)
        blocks = _Blocks(signs * self.X, self.y, self.start / self.rate, zeros, self._is_rough)
        while True:
            checkpoint()
            mistakes: list[int] = []
            epoch(blocks.W, chain.from_iterable(blocks.visits(mistakes)), mistakes)
            made = np.fromiter(mistakes, np.int32, len(mistakes))
            if not len(made) or len(epochs) == most:
                break
            epochs.append(made)
        self.settled, every = not len(made), np.concatenate([made[:0], *epochs])
        self.rows = every if is_pair else every[::2].copy()
        self.rivals = (1 - self.y[every] if is_pair else every[1::2]).astype(np.int32)
        # How many updates there are by each epoch's end.
        self.epoch_ends = np.cumsum([len(one) for one in epochs]) // (1 if is_pair else 2)

    def weights(self, steps: list[int]) -> Iterator[Floats]:
        """w = start + η Σ α x after each of `steps`, which rise. A row's α is how often it was
        added, less how often it was taken away."""
        n = len(self.X)
        alphas = np.zeros((self.classes, n))
        for first, last in pairwise([0, *steps]):
            rows = self.rows[first:last]
            np.add.at(alphas.ravel(), self.y[rows] * n + rows, 1.0)
            np.add.at(alphas.ravel(), self.rivals[first:last] * n + rows, -1.0)
            own = alphas[[self.positive]] if self.classes == 2 else alphas
            W = self.start + self.rate * (own @ self.X)
            yield np.where(np.abs(W) > self.drift, W, 0.0)


def exact_scores(W: Floats, drift: Floats, X: Floats) -> Floats:
    """wᵢ·x + bᵢ, shaped (weights' rows, rows). What is 0 by hand is 0, and what ties, ties."""
    sizes = np.abs(W).max(axis=0)
    slack = np.where(sizes > 0, drift + ROUNDING * sizes, 0) @ np.abs(X.T)
    scores = W @ X.T
    scores[np.abs(scores) <= slack] = 0
    highest = scores.max(axis=0)
    return np.where(scores >= highest - slack, highest, scores)
