"""Grows the trees that `models/tree.py` describes, but a whole level of many trees at a time."""

import heapq

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import Pace, batches
from boundary_lab.numerics.forest_draws import Keys, child_keys, feature_orders, root_keys
from boundary_lab.numerics.rounding import TOLERANCE
from boundary_lab.numerics.tree_nodes import Integers, Nodes, joined
from boundary_lab.numerics.tree_splits import (
    Criterion,
    Longs,
    Members,
    SplitSearch,
    first_least,
    midpoints,
)

# Only where the classes take turns along a feature does a tree grow this deep.
_CHAIN_LEVELS = 200


class Grower:
    def __init__(
        self,
        X: Floats,
        y: Ints,
        max_depth: int | None,
        criterion: Criterion = "gini",
        min_leaf: int = 1,
    ) -> None:
        self.X, self.y, self.classes, self.max_depth = X, y, int(y.max()) + 1, max_depth
        self.search = SplitSearch(X, y, criterion, min_leaf)

    def tree(self) -> Nodes:
        """Of all the rows, with every feature tried at each node. It is numbered level by level."""
        return self._grow(np.ones((1, len(self.X)), dtype=np.uint8), self.X.shape[1], None)

    def forest(self, samples: Integers, tries: int, seed: int) -> Nodes:
        """With so many random features tried at each node. `samples` has a row for each tree,
        which says how often it drew each point."""
        keys = root_keys(seed, len(samples))
        groups = batches(len(samples), len(self.X) * max(tries, 4))
        return joined([self._grow(samples[group], tries, keys[group]) for group in groups])

    def _grow(self, samples: Integers, tries: int, keys: Keys | None) -> Nodes:
        tree, (node, row) = np.arange(len(samples)), np.nonzero(samples)
        members = self._members(node, row, samples[node, row].astype(np.int64), len(tree))
        levels, splits, numbered = [], [], 0
        pace, lengths = Pace(), []
        while len(tree):
            counts = members.counts
            levels.append((tree, counts.astype(np.min_scalar_type(len(self.X)))))
            impure = np.flatnonzero(np.count_nonzero(counts, axis=1) > 1)
            if not len(impure) or len(levels) - 1 == self.max_depth:
                break
            members, features = members.of(impure), self.X.shape[1]
            lengths.append(len(members.row))
            if len(lengths) % _CHAIN_LEVELS == 0:
                pace.expect(sum(lengths), _rest_of_chain(lengths))
            if keys is None:
                orders = np.arange(features)[:, None].repeat(len(impure), axis=1)
            else:
                orders = feature_orders(keys[impure], features).T
            able, feature, below, above = self._splits(members, orders, tries)
            parents = impure[able]
            splits.append((numbered + parents, feature, below, above))
            numbered += len(tree)

            members = self._children(members.of(able), feature, below)
            tree = tree[parents].repeat(2)
            keys = None if keys is None else child_keys(keys[parents])
        return self._as_nodes(levels, splits)

    def _members(self, node: Ints, row: Ints, weight: Longs, nodes: int) -> Members:
        counts = np.bincount(node * self.classes + self.y.take(row), weight, nodes * self.classes)
        return Members(node, row, weight, counts.astype(np.int64).reshape(nodes, self.classes))

    def _splits(self, members: Members, orders: Ints, tries: int) -> tuple[Ints, Ints, Ints, Ints]:
        """The nodes that can be split, with the feature and the rows beside the threshold."""
        totals, below, above = self.search.best(members, orders[:tries])
        chosen = first_least(totals), np.arange(orders.shape[1])
        feature, below, above = orders[chosen], below[chosen], above[chosen]
        is_able = np.isfinite(totals[chosen])
        if tries < len(orders) and not is_able.all():
            # Those go on to the next feature in their order that can split them.
            stuck = np.flatnonzero(~is_able)
            rest = orders[tries:, stuck]
            totals, next_below, next_above = self.search.best(members.of(stuck), rest)
            chosen = np.isfinite(totals).argmax(axis=0), np.arange(len(stuck))
            feature[stuck], is_able[stuck] = rest[chosen], np.isfinite(totals[chosen])
            below[stuck], above[stuck] = next_below[chosen], next_above[chosen]
        able = np.flatnonzero(is_able)
        return able, feature[able], below[able], above[able]

    def _children(self, members: Members, feature: Ints, below: Ints) -> Members:
        node, row, ranks = members.node, members.row, self.search.ranks
        own_ranks = ranks.take((feature * ranks.shape[1]).take(node) + row)
        goes_right = own_ranks > ranks[feature, below].take(node)
        return self._members(2 * node + goes_right, row, members.weight, 2 * len(feature))

    def _as_nodes(
        self, levels: list[tuple[Ints, Integers]], splits: list[tuple[Ints, Ints, Ints, Ints]]
    ) -> Nodes:
        tree, counts = (np.concatenate(part) for part in zip(*levels, strict=True))
        sizes = [len(level) for level, _ in levels]
        nodes = Nodes(
            feature=np.zeros(len(tree), dtype=np.min_scalar_type(self.X.shape[1])),
            threshold=np.full(len(tree), np.inf),
            left=np.arange(len(tree)),
            depth=np.arange(len(levels), dtype=np.min_scalar_type(len(levels))).repeat(sizes),
            counts=counts,
        )
        if splits:
            parents, feature, below, above = map(np.concatenate, zip(*splits, strict=True))
            nodes.feature[parents] = feature
            nodes.threshold[parents] = midpoints(self.X[below, feature], self.X[above, feature])
            nodes.left[parents] = sizes[0] + 2 * np.arange(len(parents))
        return nodes.pick(tree.argsort(kind="stable"))


def _rest_of_chain(lengths: list[int]) -> int:
    """The members of all the levels to come, if they go on falling as they have of late."""
    fall = max(lengths[-_CHAIN_LEVELS // 2] - lengths[-1], 1) / (_CHAIN_LEVELS // 2)
    return int(lengths[-1] ** 2 / (2 * fall))


def best_first(nodes: Nodes, impurities: Floats) -> Nodes:
    """The same tree, numbered as if it had always split the leaf with the most points × gain."""
    totals, splits = nodes.counts.sum(axis=1) * impurities, np.flatnonzero(~nodes.is_leaf)
    changes = totals[nodes.left[splits]] + totals[nodes.left[splits] + 1] - totals[splits]
    # Changes that differ only by rounding share a rank, and the older leaf then goes first.
    by_change = changes.argsort()
    ranks = np.zeros(len(nodes), dtype=np.intp)
    ranks[splits[by_change[1:]]] = (np.diff(changes[by_change]) > TOLERANCE).cumsum()

    rank, left = ranks.tolist(), nodes.left.tolist()
    order, waiting = [0], [(0, 0)] if len(splits) else []
    while waiting:
        first_child = left[order[heapq.heappop(waiting)[1]]]
        for child in (first_child, first_child + 1):
            if left[child] != child:
                heapq.heappush(waiting, (rank[child], len(order)))
            order.append(child)
    return nodes.pick(np.array(order))
