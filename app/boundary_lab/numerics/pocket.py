"""The pocket algorithm's bookkeeping: each round's rows, and what the weights' mistakes cost."""

from collections.abc import Iterator

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import batches

# Of many points or weights, fewer rounds are tried: about so many scores, or weights, in all.
_MOST_SCORES, _MOST_WEIGHTS = 200_000, 1_000_000
_FEWEST_TRIED = 10


def rounds_to_try(rounds: int, scores: int, weights: int) -> set[int]:
    """Evenly spread, for a model with so many scores at its points, and so many weights."""
    count = max(min(_MOST_SCORES // scores, _MOST_WEIGHTS // weights), _FEWEST_TRIED)
    return set(np.linspace(rounds - 1, 0, min(count, rounds)).astype(np.intp).tolist())


def in_rounds(drawn: Ints, rates: Floats, *arrays: Floats) -> Iterator[tuple[Floats, ...]]:
    """For each round, the rows of each array that it drew, and then η Zᵀ for the first array Z."""
    arrays = tuple(map(np.ascontiguousarray, arrays))
    width = sum(one.shape[1] for one in arrays[:2])
    for batch in batches(len(drawn), 4 * drawn.shape[1] * width):
        rounds = [one.take(drawn[batch], axis=0) for one in arrays]
        yield from zip(*rounds, (rates[batch, None, None] * rounds[0]).mT, strict=True)


def mistake_costs(tried: Floats, Z: Floats, ties: Floats, prices: Floats) -> Floats:
    """For each W that is tried. `prices` has the cost of deciding each class at each row of Z."""
    by_class, flat_prices, costs = ties.T.copy(), prices.T.ravel(), []
    for batch in batches(len(tried), 8 * ties.size):
        scores = tried[batch] @ Z.T - by_class
        is_decided = scores == scores.max(axis=1, keepdims=True)
        costs.append(is_decided.reshape(-1, ties.size) @ flat_prices)
    return np.concatenate(costs)
