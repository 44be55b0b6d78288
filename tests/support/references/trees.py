import math
from collections import Counter
from decimal import Decimal
from functools import cache
from itertools import pairwise

import numpy as np

from boundary_lab.numerics.forest_draws import child_keys, feature_orders, root_keys
from tests.support.references.base import Reference, decide, priors_of


def _impurity(rows, criterion):
    """Times the number of rows. A row is a label and a point."""
    shares = [count / len(rows) for count in Counter(label for label, _ in rows).values()]
    if criterion == "entropy":
        return -len(rows) * sum(p * math.log2(p) for p in shares)
    return len(rows) * (1 - sum(p * p for p in shares))


def _splits(rows, feature, options):
    for low, high in pairwise(sorted({x[feature] for _, x in rows})):
        sides = [[row for row in rows if (row[1][feature] <= low) == left] for left in (1, 0)]
        if min(map(len, sides)) >= options.get("min_leaf", 1):
            after = sum(_impurity(side, options.get("criterion")) for side in sides)
            yield after, feature, float((Decimal(str(low)) + Decimal(str(high))) / 2), sides


def _grow(rows, options, key=None, depth=0):
    """A leaf is a count of labels, and a split is a feature, a threshold and two more trees."""
    labels, features = Counter(label for label, _ in rows), len(rows[0][1])
    if len(labels) == 1 or depth == options.get("max_depth"):
        return labels
    order = range(features) if key is None else feature_orders(key, features)[0]
    tries, splits = features if key is None else math.isqrt(features), []
    for tried, feature in enumerate(order):
        if tried < tries or not splits:
            splits += _splits(rows, feature, options)
    if not splits:
        return labels
    least = min(split[0] for split in splits)
    _, feature, threshold, sides = next(split for split in splits if split[0] < least + 1e-9)
    keys = [None] * 2 if key is None else child_keys(key)[:, None]
    below = [_grow(side, options, own, depth + 1) for side, own in zip(sides, keys, strict=True)]
    return feature, threshold, below


@cache
def _trees(rows, options):
    options = dict(options)
    if options["type"] == "tree":
        return [_grow(rows, options)]
    seed, rows = options.get("seed", 1), sorted(rows, key=lambda row: (row[0], row[1][::-1]))
    random = np.random.default_rng(seed)
    return [
        _grow([rows[row] for row in random.integers(len(rows), size=len(rows))], options, key)
        for key in root_keys(seed, options.get("trees", 50))[:, None]
    ]


def trees(scene, query):
    """Of the one tree, or of the forest's."""
    labels, classes = scene["labels"], sorted(set(scene["labels"]))
    rows = tuple(zip(labels, map(tuple, scene["points"]), strict=True))
    votes = np.zeros(len(classes))
    for node in _trees(rows, tuple(scene["classifier"].items())):
        while isinstance(node, tuple):
            feature, threshold, (left, right) = node
            node = left if query[feature] <= threshold else right
        votes += [node[name] / node.total() for name in classes]
    votes *= priors_of(scene, classes) / [labels.count(name) for name in classes]
    return decide(scene, classes, votes / votes.sum())


REFERENCES = {"tree": Reference(trees), "forest": Reference(trees)}
