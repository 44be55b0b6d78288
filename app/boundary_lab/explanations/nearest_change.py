"""The nearest row that a model decides otherwise, and the least change of one feature alone.

If a score is linear, the nearest row lies straight along its weights, after the best few changes
of category. For any other model, that is one start among several: the table's own rows are others.
Each start is pulled in to the boundary, trimmed of what it does not need, and slid along the
boundary towards the row. The scores only suggest directions. Whether a move works is always asked
of the labels, so priors, losses, rejecting and thresholds need nothing more.
"""

from dataclasses import dataclass, replace

import numpy as np

from boundary_lab.arrays import Floats
from boundary_lab.budget import batches
from boundary_lab.explanations.changes import LOWEST_SCORE, PRECISION, Change, Changes, Judge
from boundary_lab.features.table import Table

_MOST_ASKED, _MOST_CELLS_ASKED = 40_000, 12_000_000
# In standard deviations, how far to look where nothing in the table is decided otherwise.
_REACHES = (4.0, 32.0, 1e3, 1e6)
# Of the way from a move's direction to a better one, and of its distance: the shares to try.
_TURNS = np.array([1, 0.5, 0.25, 0.1, 0.03])
_SHORTER = np.array([0.6, 0.85, 0.95, 0.99, 0.999])
_ROUNDS = 12
_FEW_FEATURES, _GROUPS, _NEIGHBOURS = 12, 32, 20
_ROUGHLY = 1e-3


@dataclass(frozen=True)
class Found:
    label: int  # of the row as it is
    nearest: Change | None
    single: Change | None  # of one feature, within the range of the table
    is_exact: bool  # whether `nearest` is known to be the nearest there is


def nearest_change(
    judge: Judge,
    table: Table,
    row: Floats,
    digits: int | None = None,
    row_seconds: float = 0,
    in_range: bool = False,
) -> Found:
    """With `digits`, each step is rounded up to so many, or to more if it would no longer work.
    `row_seconds` is about what the model takes for a row, if that is known. With `in_range`, a
    change that cannot be exact stays within the range of the table, and with `digits` too, one
    feature alone that holds whole numbers keeps to them."""
    search = _Search(judge, table, row, _effort(table, row_seconds))
    singles = search.singles()
    moves = search.with_points(singles)
    is_exact = False
    if judge.scores:
        moves, is_exact = search.with_projections(moves)
    if not is_exact:
        if in_range:
            search.judge = replace(judge, needs_range=True)
            moves = search.moves_to(search.rows(moves))
            moves = moves[search.work(moves)]
        moves = search.improved(moves)
    # A single change comes first, and so wins a tie.
    nearest = search.first_change(np.concatenate([singles, moves]), digits)
    single = search.first_change(search.whole(singles) if in_range and digits else singles, digits)
    if nearest and single and single.distance <= nearest.distance:  # as rounding may have it
        nearest = single
    return Found(search.label, nearest, single, is_exact)


def _effort(table: Table, row_seconds: float) -> int:
    """About how many rows the model is given: a second's worth, if it visits every point. It is a
    count and not a time, so that every machine gives one answer."""
    points, features = table.values.shape
    inputs = sum(column.inputs(points) for column in table.columns)
    seconds = max(row_seconds, points * (5e-9 + 5e-11 * inputs))
    return int(min(1 / seconds, _MOST_ASKED, _MOST_CELLS_ASKED / features))


class _Search(Changes):
    """Every move that a method takes or gives is one that works."""

    def __init__(self, judge: Judge, table: Table, row: Floats, effort: int) -> None:
        super().__init__(judge, table, row)
        self.effort, self.random = effort, np.random.default_rng(0)
        parts = batches(len(table.values), len(row))
        self.points = np.concatenate([self.moves_to(table.values[part]) for part in parts])
        self.points = self.points[self.by_distance(self.points)]
        self.probe_count = len(self.numbers) + len(self.flip_features) + 1

    def least(self, moves: Floats) -> float:
        return float(self.distances(moves).min(initial=np.inf))

    # Where to start.

    def singles(self) -> Floats:
        """Every other category, and each number along its range in both directions."""
        flips = self.with_entry(self.still, self.flip_features, self.flip_entries)
        works = self.work(flips)
        # All are as far. The one that most rows have comes first, and a gap last.
        flips = flips[works][np.lexsort([-self.flip_counts[works], self.flips_to_gap[works]])]

        count = int(np.clip(self.effort // (18 * len(self.numbers) + 1), 2, 200))
        ends = []
        for part in np.array_split(self.numbers, 1 + len(self.numbers) * count // 1000):
            grids = [self._grid(at, count) for at in part.tolist()]
            features = np.repeat(part, list(map(len, grids)))
            tried = self.with_entry(self.still, features, np.concatenate([[], *grids]))
            tried = tried[self.work(tried)]
            tried = tried[self.by_distance(tried)]
            # The nearest on each side of each feature.
            sides = np.sign(tried) @ np.arange(1, len(self.row) + 1)
            ends.append(tried[np.unique(sides, return_index=True)[1]])
        firsts = np.concatenate(ends)
        firsts = firsts[self.by_distance(firsts)]
        # From outside its range, a number's way starts at the edge.
        edges = self.moves_to(np.clip(self.origin, self.low, self.high)[None])
        return np.concatenate([flips, self.nearest_crossings(edges * (firsts != 0), firsts)])

    def _grid(self, feature: int, count: int) -> Floats:
        """Even steps; the table's own values, of which there is one between any two cuts of a
        tree; and those halfway between, where k-NN has its slivers."""
        values = np.unique(self.values[:, feature])
        values = values[~np.isnan(values)]
        some = values[np.linspace(0, len(values) - 1, count).round().astype(np.intp)]
        halfway = (some[1:] + some[:-1]) / 2 if count > 2 else some
        grid = np.unique(np.concatenate([some, halfway, np.linspace(some[0], some[-1], count)]))
        return np.asarray((grid - self.origin[feature]) / self.sigma[feature])

    def with_points(self, moves: Floats) -> Floats:
        """And rows of the table: the nearest, some from all over, and any that could be best."""
        count = max(self.effort // 20, 50)
        is_tried = np.zeros(len(self.points), bool)
        is_tried[:count] = is_tried[:: 1 + len(self.points) // count] = True
        some = self.points[is_tried]
        moves = np.concatenate([moves, some[self.work(some)][:100]])
        rest = np.flatnonzero(~is_tried)
        for start in range(0, len(rest), count):
            some = self.points[rest[start : start + count]]
            if self.least(some) >= self.least(moves):
                break
            moves = np.concatenate([moves, some[self.work(some)][:100]])
        return moves

    def with_projections(self, moves: Floats) -> tuple[Floats, bool]:
        """And the nearest move to each class, were the scores linear. Also whether that is all."""
        (scores,), (slopes,), (gains,) = self._linearised(self.still, 1.0)
        pairs = [self._pair(scores, at) for at in np.flatnonzero(scores > LOWEST_SCORE).tolist()]
        best = self.least(moves)
        for reach in _REACHES if np.isinf(best) else [best]:
            ways = [self._ways(slopes @ pair, gains @ pair, reach) for pair in pairs]
            ends = self.at_distance(np.concatenate([self.still, *ways]), reach)
            if len(ends := ends[self.work(ends)]):
                break
        moves = np.concatenate([moves, self.nearest_crossings(ends * self.is_category, ends)])
        if len(pairs) != 2 or not len(moves):
            return moves, False
        pair = pairs[0]
        return moves, self._is_linear(pair, scores @ pair, slopes @ pair, gains @ pair, moves)

    # The scores, as if they were linear.

    def _linearised(self, moves: Floats, step: float) -> tuple[Floats, Floats, Floats]:
        """At each move: the scores, their slopes along each feature, and what each other category
        gains over the row's own. The last axis is that of the classes."""
        categories = np.unique(self.flip_features)
        features = np.concatenate([self.numbers, categories, self.flip_features])
        probes = []
        for move in moves:
            entries = [move[self.numbers] + step, 0 * categories, self.flip_entries]
            probes += [move[None], self.with_entry(move, features, np.concatenate(entries))]
        found = self.scores(np.concatenate(probes)).reshape(len(moves), len(features) + 1, -1)
        ends = np.cumsum([1, len(self.numbers), len(categories)])
        here, stepped, own, others = np.split(found, ends, axis=1)
        slopes = np.zeros((len(moves), len(self.row), found.shape[2]))
        slopes[:, self.numbers] = (stepped - here) / step
        return here[:, 0], slopes, others - own[:, np.searchsorted(categories, self.flip_features)]

    def _pair(self, scores: Floats, rival: int) -> Floats:
        """+1 for a rival and −1 for the row's label. The best other class stands in for a
        rejection, and for the label if that is the rival."""
        ranked = np.argsort(-scores.round(9), kind="stable").tolist()
        if rival >= len(scores):
            rival = next((at for at in ranked if at != self.label), 0)
        own = next((at for at in (self.label, *ranked) if at != rival and at < len(scores)), rival)
        pair = np.zeros(len(scores))
        pair[rival], pair[own] = 1, -1
        return pair

    def _ways(self, slopes: Floats, gains: Floats, reach: float) -> Floats:
        """Along the slopes, after the m changes of category that gain most, for each m in reach."""
        order = np.argsort(-gains.round(9), kind="stable")
        best = order[np.sort(np.unique(self.flip_features[order], return_index=True)[1])]
        best = best[gains[best] > 0][: int(min(reach**2 + 1e-9, len(best)))]
        flips = self.with_entry(self.still, self.flip_features[best], self.flip_entries[best])
        # What is left of a slope of 0 by rounding must not become a step.
        slopes = np.where(np.abs(slopes) > 1e-9 * np.abs(slopes).max(), slopes, 0)
        slopes /= np.abs(slopes).max() or 1
        return np.asarray(np.concatenate([self.still, flips]).cumsum(axis=0) + slopes)

    def _is_linear(
        self, pair: Floats, score: float, slopes: Floats, gains: Floats, moves: Floats
    ) -> bool:
        """Whether the weights give the score at the table's rows and all around this one, and the
        score alone says which of those keep the label."""
        best = moves[self.by_distance(moves)[:1]]
        tried = np.concatenate(
            [
                self.still,
                best,
                self.points[:: 1 + len(self.points) // 100],
                self._scattered(200, self.least(best)),
            ]
        )
        flipped = tried[:, self.flip_features] == self.flip_entries
        expected, scores = score + tried @ slopes + flipped @ gains, self.scores(tried) @ pair
        if not np.abs(scores - expected).max() < 1e-7 * np.ptp(scores):
            return False
        works = self.work(tried)
        low, high = scores[~works].min(), scores[~works].max()
        return not (works & (low <= scores) & (scores <= high)).any()

    # Improving on the starts.

    def improved(self, moves: Floats) -> Floats:
        """And a better one. Many starts get a round or two, and the best few get the rest."""
        count = int(np.clip(self.effort // (40 * min(self.probe_count, _GROUPS)), 1, 48))
        sliding = int(np.clip(self.effort // (40 * self.probe_count), 1, 48))
        starts, kept, idle = moves[self.by_distance(moves)], self.still[:0], 0
        for done in range(_ROUNDS):
            best = self.least(np.concatenate([moves, kept]))
            around = self._scattered(self.effort // 60, best if best < np.inf else _REACHES[0])
            fresh = around[self.work(around)][:count]
            # A corner of a tree's box cannot slide, so there the effort goes into more starts.
            is_corner = len(kept) > 0 and 2 * np.count_nonzero(kept[0]) < len(self.row)
            if is_corner or not done:
                fresh, starts = np.concatenate([starts[:count], fresh]), starts[count:]
            kept = np.concatenate([kept, self._trimmed(self._pulled(fresh))])
            kept = self._best(kept, max(sliding >> (done + 1), min(sliding, 3)))
            if len(kept):
                kept = self._slid(kept, None if is_corner and done % 4 else 0.5 ** (1 + done % 4))
            idle = 0 if self.least(kept) < best * (1 - _ROUGHLY) else idle + 1
            if self.asked > self.effort or (idle >= 4 and not (is_corner and len(starts))):
                break
        last = self._trimmed(self._best(kept, 1), PRECISION)
        return np.concatenate([moves, self._pulled(last, PRECISION)])

    def _slid(self, moves: Floats, spread: float | None) -> Floats:
        slid = moves.copy()
        if self.judge.scores and self.asked + self.probe_count < self.effort:
            slid = self._along_scores(slid)
        if spread and len(self.numbers) > 1:
            slid = self._along_labels(self._along_points(slid), spread)
        has_moved = self.distances(slid) < self.distances(moves)
        slid[has_moved] = self._trimmed(self._pulled(slid[has_moved]))
        return slid

    def _best(self, moves: Floats, count: int) -> Floats:
        """Leaving out any that has come to the same place as a better one."""
        moves = moves[self.by_distance(moves)]
        close = np.linalg.norm(moves[:, None] - moves, axis=2) <= 0.05 * self.least(moves)
        return np.asarray(moves[~np.tril(close, -1).any(axis=1)][:count])

    def _scattered(self, count: int, reach: float) -> Floats:
        """Random moves within reach, most of them of a few features. These need not work."""
        shape = (count, len(self.row))
        sizes = 1 + self.random.geometric(0.4, (count, 1))
        is_chosen = self.random.random(shape) * len(self.row) < sizes
        others = self.points[self.random.integers(len(self.points), size=count, dtype=np.int32)]
        flips = others * is_chosen * np.isin(np.arange(shape[1]), self.flip_features)
        flips *= (flips != 0).cumsum(axis=1) < reach**2 - 1e-9
        steps = self.random.normal(size=shape) * is_chosen * self.is_number
        return self.at_distance(flips + steps, reach * self.random.uniform(0.7, 1, count))

    def _pulled(self, moves: Floats, precision: float = _ROUGHLY) -> Floats:
        """Straight in, to the boundary."""
        return self.crossings(moves * self.is_category, moves, precision)

    def _trimmed(self, moves: Floats, precision: float = 0.03) -> Floats:
        """With features put back that need not change, and a few others each as far as it can go.
        That finds the nearest corner of a tree's box."""
        for _ in range(4):
            # Many features are tried in groups, which get smaller as others go back.
            is_changed = moves != 0
            counts = is_changed.sum(axis=1, keepdims=True)
            groups = (is_changed.cumsum(axis=1) - 1) * _GROUPS // np.maximum(counts, _GROUPS)
            members = is_changed[:, None] & (groups[:, None] == np.arange(_GROUPS)[:, None])
            owners, which = np.nonzero(members.any(axis=2))
            stay = ~self.work(np.where(members[owners, which], 0, moves[owners]))
            members[owners[stay], which[stay]] = False
            if not members.any():
                break
            moves = self._with_most(moves, np.where(members.any(axis=1), 0, moves))
        steps = moves * self.is_number
        owners, features = np.nonzero(
            steps * (np.count_nonzero(steps, 1) <= _FEW_FEATURES)[:, None]
        )
        starts = self.with_entry(moves[owners], features, 0)
        least, targets = self.crossings(starts, moves[owners], precision), moves.copy()
        targets[owners, features] = least[range(len(owners)), features]
        return self._with_most(moves, targets)

    def _with_most(self, moves: Floats, targets: Floats) -> Floats:
        """Each entry of `targets` works alone. Takes as many as work together, the best first."""
        savings = (self.squares(moves) - self.squares(targets)).round(11)
        ranks = np.argsort(-savings, axis=1, kind="stable").argsort(axis=1)
        counts = np.ceil(np.outer((savings > 0).sum(axis=1), np.arange(1, 9) / 8))
        tried = np.where(ranks[:, None] < counts[..., None], targets[:, None], moves[:, None])
        return self._nearest_of(moves, list(tried))

    def _along_scores(self, moves: Floats) -> Floats:
        """Towards the foot of the perpendicular on the boundary's tangent plane."""
        reaches, tried = self.distances(moves), []
        linear = self._linearised(moves, max(self.least(moves), 1e-3) * 1e-4)
        for move, label, reach, scores, slopes, gains in zip(
            moves, self.labels(moves).tolist(), reaches, *linear, strict=True
        ):
            pair = self._pair(scores, label)
            ways = self._ways(slopes @ pair, gains @ pair, reach)
            turned = self._turned(move, ways[0])
            # Where the scores are flat, other categories are tried with the steps that it has.
            ways = ways if ways[0].any() else ways + move * self.is_number
            tried.append(self._shorter(np.concatenate([ways, turned]), reach))
        return self._nearest_of(moves, tried)

    def _along_labels(self, moves: Floats, spread: float) -> Floats:
        """The same without scores: of random steps from the boundary, those that work lean along
        its normal. Wide steps see past the small facets of k-NN and of forests."""
        count = min(10 * len(self.numbers), self.effort // (20 * len(moves)) + 10)
        noise = self.random.normal(size=(count, len(self.row))) * self.is_number
        noise = np.concatenate([noise, -noise]) / np.sqrt(len(self.numbers))
        widths = spread * np.linalg.norm(moves * self.is_number, axis=1)
        probes = moves[:, None] + widths[:, None, None] * noise
        works = self.work(probes.reshape(-1, len(self.row))).reshape(len(moves), -1)
        normals = (works[:, :count] * 1.0 - works[:, count:]) @ noise[:count]
        tried = [
            self._shorter(self._turned(move, normal), reach)
            for move, normal, reach in zip(moves, normals, self.distances(moves), strict=True)
        ]
        return self._nearest_of(moves, tried)

    def _along_points(self, moves: Floats) -> Floats:
        """The same, taking the boundary to lie halfway between the nearest points on its two sides.
        Among hundreds of features, no affordable number of random steps tells as much."""
        orders = [np.argsort(self._apart(move).round(9), kind="stable") for move in moves]
        nearest, tried = self.points[np.array(orders)[:, :_NEIGHBOURS]], []
        verdicts = self.work(np.concatenate(nearest)).reshape(len(moves), -1)
        for move, reach, near, works in zip(
            moves, self.distances(moves), nearest, verdicts, strict=True
        ):
            if works.all() or not works.any():
                tried.append(self.still[:0])
                continue
            normal = (near[works][0] - near[~works][0]) * self.is_number
            # The model may measure in standard deviations, or in the features' own units.
            ways = [self._turned(move, normal), self._turned(move, normal * self.sigma**2)]
            tried.append(self._shorter(np.concatenate(ways), reach))
        return self._nearest_of(moves, tried)

    def _apart(self, move: Floats) -> Floats:
        """The squared distance from there to each point."""
        parts = batches(len(self.points), len(move))
        return np.concatenate([self.squares(self.points[own] - move).sum(axis=1) for own in parts])

    def _turned(self, move: Floats, towards: Floats) -> Floats:
        if not towards.any():
            return self.still[:0]
        old, new = self.at_distance(np.array([move * self.is_number, towards]), 1)
        return np.asarray(move * self.is_category + old + _TURNS[:, None] * (new - old))

    def _shorter(self, moves: Floats, reach: float) -> Floats:
        return np.concatenate([self.at_distance(moves, reach * share) for share in _SHORTER])

    def _nearest_of(self, moves: Floats, tried: list[Floats]) -> Floats:
        """For each move, the nearest that works among itself and those tried in its place."""
        works = self.work(np.concatenate([self.still[:0], *tried]))
        moves, ends = moves.copy(), np.cumsum([len(own) for own in tried], dtype=np.intp)
        for move, own, end in zip(moves, tried, ends, strict=True):
            working = np.concatenate([move[None], own[works[end - len(own) : end]]])
            move[:] = working[self.by_distance(working)[0]]
        return moves
