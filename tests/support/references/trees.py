import math
from collections import Counter
from decimal import Decimal
from functools import cache
from itertools import pairwise

import numpy as np

from boundary_lab.numerics.trees.forest_draws import child_keys, feature_orders, root_keys
from tests.support.references.base import Reference, decide, priors_of

_GAP = "~"


def _impurity(rows, criterion):
    """Times the number of rows. A row is a label and a point."""
    shares = [count / len(rows) for count in Counter(label for label, _ in rows).values()]
    if criterion == "entropy":
        return -len(rows) * sum(p * math.log2(p) for p in shares)
    return len(rows) * (1 - sum(p * p for p in shares))


def _questions(values, options):
    """Each gives a value's branch. Categories are text, and sort before a gap's `_GAP`."""
    if not isinstance(values[0], str):
        for low, high in pairwise(values):
            middle = float((Decimal(str(low)) + Decimal(str(high))) / 2)
            yield lambda value, middle=middle: value <= middle
    elif options.get("branches") == "each":
        yield lambda value: value
    else:
        for category in values:
            yield lambda value, category=category: value == category


def _splits(rows, feature, options):
    for question in _questions(sorted({x[feature] for _, x in rows}), options):
        sides = {}
        for row in rows:
            sides.setdefault(question(row[1][feature]), []).append(row)
        if len(sides) > 1 and min(map(len, sides.values())) >= options.get("min_leaf", 1):
            after = sum(_impurity(side, options.get("criterion")) for side in sides.values())
            yield after, feature, question, sides


def _grow(rows, options, key=None, depth=0):
    """A count of labels, and for a split a feature, a question and a tree for each answer."""
    labels, features = Counter(label for label, _ in rows), len(rows[0][1])
    if len(labels) == 1 or depth == options.get("max_depth"):
        return labels, None, None, {}
    order = range(features) if key is None else feature_orders(key, features)[0]
    tries, splits = features if key is None else math.isqrt(features), []
    for tried, feature in enumerate(order):
        if tried < tries or not splits:
            splits += _splits(rows, feature, options)
    if not splits:
        return labels, None, None, {}
    least = min(split[0] for split in splits)
    _, feature, question, sides = next(split for split in splits if split[0] < least + 1e-9)
    keys = {} if key is None else dict(zip((True, False), child_keys(key)[:, None], strict=True))
    below = {one: _grow(side, options, keys.get(one), depth + 1) for one, side in sides.items()}
    return labels, feature, question, below


def _filled(points, query):
    """A gap becomes the median, or a category."""
    known = [[cell for cell in column if cell is not None] for column in zip(*points, strict=True)]
    fills = [_GAP if isinstance(own[0], str) else float(np.median(own)) for own in known]
    return [
        tuple(fill if cell is None else cell for cell, fill in zip(row, fills, strict=True))
        for row in [*points, query]
    ]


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
    *points, query = _filled(scene["points"], query)
    rows, votes = tuple(zip(labels, points, strict=True)), np.zeros(len(classes))
    for counts, feature, question, below in _trees(rows, tuple(scene["classifier"].items())):
        while below and question(query[feature]) in below:
            counts, feature, question, below = below[question(query[feature])]
        votes += [counts[name] / counts.total() for name in classes]
    votes *= priors_of(scene, classes) / [labels.count(name) for name in classes]
    return decide(scene, classes, votes / votes.sum())


REFERENCES = {"tree": Reference(trees), "forest": Reference(trees)}
