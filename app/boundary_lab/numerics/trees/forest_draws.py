"""A forest's samples, and the random order in which each node tries the features.

That comes from a hash of the node's place in its tree, and not from one stream of numbers. So a
tree is the same however many are grown beside it, and a shallower one is the top of a deeper one.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from boundary_lab.arrays import Floats, Ints
from boundary_lab.numerics.weights import count_copies, uneven

Keys = NDArray[np.uint64]


def bootstraps(weights: Floats, seed: int) -> Iterator[Ints]:
    """For one tree after another, n rows drawn with replacement, with chances as their weights.

    The rows lie end to end along n places. Whole weights fill whole places, so only other weights
    need a second draw, within the place.
    """
    n, random = count_copies(weights), np.random.default_rng(seed)
    ends, within = weights.cumsum()[:-1] * (n / weights.sum()), np.random.default_rng([seed, 1])
    is_even = uneven(weights) is None
    while True:
        places = np.asarray(random.integers(n, size=n, dtype=np.int64))
        yield places if is_even else ends.searchsorted(places + within.random(n), "right")


def root_keys(seed: int, trees: int) -> Keys:
    return _numbers(np.array([seed], dtype=np.uint64), 0, trees).ravel()


def child_keys(keys: Keys) -> Keys:
    """Each node's left child, and then its right."""
    return _numbers(keys, 0, 2).ravel()


def feature_orders(keys: Keys, features: int) -> Ints:
    """Shaped (nodes, features)."""
    return _numbers(keys, 2, 2 + features).argsort(axis=1)


def _numbers(seeds: Keys, start: int, stop: int) -> Keys:
    """Those outputs of the SplitMix64 generator, in a row for each seed."""
    steps = np.arange(start + 1, stop + 1, dtype=np.uint64)
    z = seeds[:, None] + steps * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> 30)) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> 27)) * np.uint64(0x94D049BB133111EB)
    return np.asarray(z ^ (z >> 31))
