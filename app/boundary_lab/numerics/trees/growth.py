"""Grows the trees that `models/tree.py` describes, but a whole level of many trees at a time, since
numpy is slow on small nodes. The tests hold the two to the same trees."""

import heapq
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import Pace, batches
from boundary_lab.numerics.rounding import TOLERANCE
from boundary_lab.numerics.trees.forest_draws import Keys, child_keys, feature_orders
from boundary_lab.numerics.trees.nodes import Asks, Integers, Nodes
from boundary_lab.numerics.trees.splits import (
    Criterion,
    Longs,
    Members,
    SplitSearch,
    first_least,
    in_units,
    midpoints,
)
from boundary_lab.numerics.weights import uneven

# Only where the classes take turns along a feature does a tree grow this deep.
_CHAIN_LEVELS = 200
# Where no feature that was drawn can split a node, the draw grows by this factor.
_MORE_TRIES = 3


class Grower:
    def __init__(
        self,
        X: Floats,
        y: Ints,
        asks: Sequence[Asks],
        max_depth: int | None,
        criterion: Criterion = "gini",
        min_leaf: int = 1,
    ) -> None:
        self.X, self.y, self.classes, self.max_depth = X, y, int(y.max()) + 1, max_depth
        self.search = SplitSearch(X, y, asks, criterion, min_leaf)

    def tree(self, weights: Floats) -> Nodes:
        """Of all the rows, with every feature tried at each node. It is numbered level by level."""
        if uneven(weights) is None:
            self.search.count_to(len(self.X))
            return self._grow(np.ones((1, len(self.X)), dtype=np.uint8), self.X.shape[1], None)
        units, per_point = in_units(weights)
        self.search.count_to(int(units.sum()), units, per_point)
        nodes = self._grow(units[None], self.X.shape[1], None)
        return replace(nodes, counts=np.asarray(nodes.counts / per_point))

    def forest(self, samples: Integers, tries: int, keys: Keys) -> list[Nodes]:
        """Groups of trees, with so many random features tried at each node. `samples` has a row
        for each tree, which says how often it drew each point."""
        self.search.count_to(int(samples[0].sum()))
        groups = batches(len(samples), len(self.X) * max(tries, 4))
        return [self._grow(samples[group], tries, keys[group]) for group in groups]

    def _grow(self, samples: Integers, tries: int, keys: Keys | None) -> Nodes:
        tree, (node, row) = np.arange(len(samples)), np.nonzero(samples)
        members = self._members(node, row, samples[node, row].astype(np.int64), len(tree))
        answer = np.zeros(len(tree), dtype=np.intp)
        levels, splits, numbered = [], [], 0
        pace, lengths, count_type = Pace(), [], np.min_scalar_type(members.counts[0].sum())
        while len(tree):
            counts = members.counts
            levels.append((tree, answer, counts.astype(count_type)))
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
            members, branches, answer = self._children(members.of(able), feature, below)

            parents = impure[able]
            splits.append((numbered + parents, feature, below, above, branches))
            numbered += len(tree)
            tree = tree[parents].repeat(branches)
            keys = None if keys is None else child_keys(keys[parents])
        return self._as_nodes(levels, splits)

    def _members(self, node: Ints, row: Ints, weight: Longs, nodes: int) -> Members:
        counts = np.zeros((nodes, self.classes), dtype=np.int64)
        np.add.at(counts.ravel(), node * self.classes + self.y.take(row), weight)
        return Members(node, row, weight, counts)

    def _splits(self, members: Members, orders: Ints, tries: int) -> tuple[Ints, Ints, Ints, Ints]:
        """The nodes that can be split, with the feature and the ranks beside the threshold."""
        totals, below, above = self.search.best(members, orders[:tries])
        chosen = first_least(totals), np.arange(orders.shape[1])
        feature, below, above = orders[chosen], below[chosen], above[chosen]
        is_able = np.isfinite(totals[chosen])
        # The others go on to the next feature in their order that can split them.
        while tries < len(orders) and not is_able.all():
            stuck = np.flatnonzero(~is_able)
            more = orders[tries : _MORE_TRIES * tries, stuck]
            totals, next_below, next_above = self.search.best(members.of(stuck), more)
            chosen = np.isfinite(totals).argmax(axis=0), np.arange(len(stuck))
            feature[stuck], is_able[stuck] = more[chosen], np.isfinite(totals[chosen])
            below[stuck], above[stuck] = next_below[chosen], next_above[chosen]
            tries *= _MORE_TRIES
        able = np.flatnonzero(is_able)
        return able, feature[able], below[able], above[able]

    def _children(self, members: Members, feature: Ints, below: Ints) -> tuple[Members, Ints, Ints]:
        """With each node's number of branches, and each child's answer."""
        search, node, row, rows = self.search, members.node, members.row, len(self.X)
        rank, asked = search.ranks.take((feature * rows).take(node) + row), below.take(node)
        given, asks = rank > asked, search.asks.take(feature)
        if search.most_asked == Asks.WHICH:
            pairs = node.astype(np.int64) * rows + np.where(asks.take(node), rank, given)
            pairs, child = np.unique(pairs, return_inverse=True)
            parent, answer = (one.astype(np.intp) for one in np.divmod(pairs, rows))
            answer = np.where(asks[parent], search.values(feature[parent], answer), answer)
            branches = np.bincount(parent)
        else:
            if search.most_asked == Asks.IS:
                given |= (rank < asked) & (asks.take(node) > 0)
            child, answer = 2 * node + given, np.arange(2 * len(feature)) & 1
            branches = np.full(len(feature), 2)
        return self._members(child, row, members.weight, len(answer)), branches, answer

    def _as_nodes(
        self, levels: list[tuple[Ints, Ints, Integers]], splits: Sequence[tuple[Ints, ...]]
    ) -> Nodes:
        tree, answer, counts = (np.concatenate(part) for part in zip(*levels, strict=True))
        sizes = [len(level[0]) for level in levels]
        nodes = Nodes(
            feature=np.zeros(len(tree), dtype=np.min_scalar_type(self.X.shape[1])),
            asks=np.zeros(len(tree), dtype=np.uint8),
            threshold=np.full(len(tree), np.inf),
            left=np.arange(len(tree)),
            branches=np.zeros(len(tree), dtype=np.min_scalar_type(int(answer.max()) + 1)),
            answer=answer.astype(np.min_scalar_type(int(answer.max()))),
            depth=np.arange(len(levels), dtype=np.min_scalar_type(len(levels))).repeat(sizes),
            counts=counts,
        )
        if splits:
            parents, feature, below, above, branches = map(
                np.concatenate, zip(*splits, strict=True)
            )
            asks, threshold = self.search.asks[feature], self.search.values(feature, below)
            own = np.flatnonzero(asks == Asks.AT_MOST)
            threshold[own] = midpoints(threshold[own], self.search.values(feature[own], above[own]))
            nodes.feature[parents], nodes.asks[parents] = feature, asks
            nodes.threshold[parents], nodes.branches[parents] = threshold, branches
            nodes.left[parents] = sizes[0] + branches.cumsum() - branches
        return nodes.pick(tree.argsort(kind="stable"))


def _rest_of_chain(lengths: list[int]) -> int:
    """The members of all the levels to come, if they go on falling as they have of late."""
    fall = max(lengths[-_CHAIN_LEVELS // 2] - lengths[-1], 1) / (_CHAIN_LEVELS // 2)
    return int(lengths[-1] ** 2 / (2 * fall))


def best_first(nodes: Nodes, impurities: Floats) -> Nodes:
    """The same tree, numbered as if it had always split the leaf with the most points × gain."""
    totals, splits = nodes.counts.sum(axis=1) * impurities, nodes.splits
    changes = np.add.reduceat(totals, nodes.left[splits]) - totals[splits]
    # Changes that differ only by rounding share a rank, and the older leaf then goes first.
    by_change = changes.argsort()
    ranks = np.zeros(len(nodes), dtype=np.intp)
    ranks[splits[by_change[1:]]] = (np.diff(changes[by_change]) > TOLERANCE).cumsum()

    rank, left, branches = ranks.tolist(), nodes.left.tolist(), nodes.branches.tolist()
    order, waiting = [0], [(0, 0)] if len(splits) else []
    while waiting:
        node = order[heapq.heappop(waiting)[1]]
        for child in range(left[node], left[node] + branches[node]):
            if branches[child]:
                heapq.heappush(waiting, (rank[child], len(order)))
            order.append(child)
    return nodes.pick(np.array(order))
