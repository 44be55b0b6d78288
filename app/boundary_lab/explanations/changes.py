"""Changes to one row: how large they are, and whether they change a model's decision.

A *move* has an entry for each feature, which is 0 where the row stays as it is. For a number it
is the step, in standard deviations. For a category it says which other one is taken.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.budget import batches
from boundary_lab.features.encoding import identifiers, medians
from boundary_lab.features.table import Table

# A crossing is found to this share of its distance, and no nearer to the row than `_NEAREST`.
PRECISION, _NEAREST = 2e-7, 1e-9
LOWEST_SCORE = -1e100  # stands for −∞, so that scores can be subtracted
_MOST_DIGITS = 9
# In a move, category i is i + 2.
_TO_GAP, _TO_FIRST = 1, 2


@dataclass(frozen=True)
class Judge:
    """Any model, as functions of a table's rows. A label is the column of its score, if it has
    one: a rejection has none."""

    labels: Callable[[Floats], Ints]
    scores: Callable[[Floats], Floats] | None = None
    needs_range: bool = False  # it fails beyond the table's values, as a logarithm does below 0


@dataclass(frozen=True)
class Change:
    row: Floats
    label: int
    distance: float
    features: list[int]  # those that differ, from the largest change down
    steps: list[float | None]  # for each, how much more it is; None for a category or a gap


class Changes:
    """A gap in a number counts as the median, and a number that never varies stays as it is."""

    def __init__(self, judge: Judge, table: Table, row: Floats) -> None:
        self.judge, self.values, self.row = judge, table.values, row
        self.is_category = np.array([one.categories is not None for one in table.columns])
        self.low, self.high = np.fmin.reduce(self.values), np.fmax.reduce(self.values)
        self.is_number = ~self.is_category & (self.low < self.high)
        self.numbers = np.flatnonzero(self.is_number)
        self.sigma, self.medians = np.ones(len(row)), np.zeros(len(row))
        self.sigma[self.numbers] = np.nanstd(self.values[:, self.numbers], axis=0)
        self.medians[self.numbers] = medians(self.values[:, self.numbers])
        self.origin = np.where(np.isnan(row), self.medians, row)
        self.still = np.zeros((1, len(row)))

        # Every other category that the table has, but for names and ids.
        features = np.setdiff1d(np.flatnonzero(self.is_category), identifiers(table)).tolist()
        flips = [
            (at, entry, count)
            for at in features
            for entry, count in Counter(_to_category(self.values[:, at], row[at]).tolist()).items()
            if entry
        ]
        self.flip_features, self.flip_entries, self.flip_counts = (
            np.array(sorted(flips), np.intp).reshape(-1, 3).T
        )
        self.flips_to_gap = self.flip_entries == _TO_GAP

        self.asked = 0  # how many rows the model has been given
        self.label = int(self.labels(self.still)[0])

    # Moves and rows.

    def moves_to(self, rows: Floats) -> Floats:
        steps = (np.where(np.isnan(rows), self.medians, rows) - self.origin) / self.sigma
        return np.where(self.is_category, _to_category(rows, self.row), steps * self.is_number)

    def rows(self, moves: Floats) -> Floats:
        rows = self.origin + moves * self.sigma
        for end in (self.low, self.high):  # or rounding could take a step to there past it
            np.copyto(rows, end, where=moves == (end - self.origin) / self.sigma)
        if self.judge.needs_range:
            rows = rows.clip(np.fmin(self.low, self.origin), np.fmax(self.high, self.origin))
        entries = moves[:, self.is_category]
        rows[:, self.is_category] = np.where(entries == _TO_GAP, np.nan, entries - _TO_FIRST)
        return np.where(moves == 0, self.row, rows)

    def with_entry(self, moves: Floats, features: Ints, entries: ArrayLike) -> Floats:
        """For each of `features`, a copy of its move, or of the only one, with that entry set."""
        copies = np.broadcast_to(moves, (len(features), len(self.row))).copy()
        copies[np.arange(len(features)), features] = entries
        return copies

    # Distances.

    def squares(self, moves: Floats) -> Floats:
        """Each feature's part of the squared distance. A changed category counts 1."""
        return np.where(self.is_category, moves != 0, moves**2)

    def distances(self, moves: Floats) -> Floats:
        return np.asarray(np.sqrt(self.squares(moves).sum(axis=-1)))

    def by_distance(self, moves: Floats) -> Ints:
        """Those that are as far but for rounding stay in their order."""
        return np.argsort(self.distances(moves).round(11), kind="stable")

    def at_distance(self, moves: Floats, distances: Floats | float) -> Floats:
        """With the numbers' steps scaled to reach so far, or to 0 if the categories do."""
        steps, flips = moves * self.is_number, moves * self.is_category
        left = np.sqrt(np.maximum(np.square(distances) - np.count_nonzero(flips, axis=1), 0))
        lengths = np.linalg.norm(steps, axis=1)
        return np.asarray(flips + steps * (left / np.where(lengths > 0, lengths, 1))[:, None])

    # Asking the model.

    def labels(self, moves: Floats) -> Ints:
        self.asked += len(moves)
        parts = batches(len(moves), len(self.row) // 4) if len(moves) else ()
        found = [self.judge.labels(self.rows(moves[part])) for part in parts]
        return np.concatenate([np.empty(0, np.intp), *found])

    def scores(self, moves: Floats) -> Floats:
        assert self.judge.scores
        self.asked += len(moves)
        parts = batches(len(moves), len(self.row) // 4)
        found = np.concatenate([self.judge.scores(self.rows(moves[part])) for part in parts])
        return np.asarray(np.nan_to_num(found, nan=LOWEST_SCORE).clip(LOWEST_SCORE, -LOWEST_SCORE))

    def work(self, moves: Floats) -> Bools:
        """Whether each changes the decision."""
        return np.asarray(self.labels(moves) != self.label)

    def crossings(self, starts: Floats, ends: Floats, precision: float = PRECISION) -> Floats:
        """Bisection. Each of `ends` works, and has the categories of its start. Gives the first
        move on the way that was seen to work."""
        spans, lengths = ends - starts, np.linalg.norm(ends - starts, axis=1)
        low, high = np.zeros(len(ends)), np.where(self.work(starts), 0.0, 1.0)

        def wanted(shares: Floats) -> Floats:
            return np.asarray(np.maximum(precision * shares, _NEAREST / lengths.clip(_NEAREST)))

        while len(at := np.flatnonzero(high - low > wanted(high))):
            # A call has its own cost, so a few ways are cut into more than two parts at once.
            parts = int(np.clip(48 // len(at), 2, 8))
            cuts = np.linspace(low[at], high[at], parts + 1, axis=1)
            tried = starts[at, None] + cuts[:, 1:-1, None] * spans[at, None]
            works = self.work(tried.reshape(-1, len(self.row))).reshape(len(at), -1)
            first = np.column_stack([works, np.ones(len(at), bool)]).argmax(axis=1)
            low[at], high[at] = cuts[range(len(at)), first], cuts[range(len(at)), first + 1]
        # A cut can fall on the boundary itself, where the last bit would decide.
        shares = np.where(high > 0, high + wanted(high), 0)[:, None]
        past = np.where(shares < 1, starts + shares * spans, ends)
        return np.where(self.work(past)[:, None], past, ends)

    def nearest_crossings(self, starts: Floats, ends: Floats) -> Floats:
        """Of many ways straight out from the row, the nearest crossing and some others. A way is
        dropped if it does not work at the distance of the best so far."""
        found = self.still[:0]
        while len(ends):
            found = np.concatenate([found, self.crossings(starts[:8], ends[:8])])
            best = self.distances(found).min()
            hopeful = 8 + np.flatnonzero(self.distances(starts[8:]) < best)
            starts, ends = starts[hopeful], ends[hopeful]
            too_far = self.distances(ends) > best
            ends[too_far] = self.at_distance(ends[too_far], best)
            works = self.work(ends)
            starts, ends = starts[works], ends[works]
        return found

    # Answers.

    def whole(self, moves: Floats) -> Floats:
        """Those that still work when each step in a column of whole numbers is rounded up."""
        is_count = self.is_number & (self.origin % 1 == 0) & ~(self.values % 1 > 0).any(axis=0)
        steps = np.copysign(_ceiling(np.abs(moves * self.sigma)), moves)
        moves = np.where(is_count, steps / self.sigma, moves)
        return moves[self.work(moves)]

    def first_change(self, moves: Floats, digits: int | None) -> Change | None:
        """The nearest of them that works when the model is given that very row alone."""
        for move in moves[self.by_distance(moves)]:
            roundings = () if digits is None else range(digits, _MOST_DIGITS)
            for own in (*roundings, None):
                if change := self._checked(move, own):
                    return change
        return None

    def _checked(self, move: Floats, digits: int | None) -> Change | None:
        row = self.rows(move[None])[0]
        move = self.moves_to(row) if self.judge.needs_range else move
        steps, features = move * self.sigma, np.flatnonzero(move)
        numbers = features[self.is_number[features]]
        if digits is not None:
            was_inside = (self.low <= row) & (row <= self.high)
            for at in numbers.tolist():
                steps[at] = _rounded_up(steps[at], self.sigma[at] / 10, digits)
                row[at] = float(f"{self.origin[at] + steps[at]:.15g}")
            if len(features) == 1 and (was_inside & ((row < self.low) | (row > self.high))).any():
                return None
            move = np.where(self.is_number, steps / self.sigma, move)
        label = int(self.judge.labels(row[None])[0])
        if label == self.label:
            return None
        features = features[np.argsort(-self.squares(move)[features].round(11), kind="stable")]
        has_step = self.is_number & ~np.isnan(self.row)
        own = [float(steps[at]) if has_step[at] else None for at in features]
        return Change(row, label, float(self.distances(move)), features.tolist(), own)


def _to_category(values: Floats, own: Floats) -> Floats:
    """The entries of the moves from the category `own` to `values`."""
    entries, stay = (np.where(np.isnan(one), _TO_GAP, one + _TO_FIRST) for one in (values, own))
    return np.where((entries == stay) & ~(own < 0), 0, entries)


def _rounded_up(step: float, least: float, digits: int) -> float:
    """Away from 0, to so many digits of itself, or of `least` if it is smaller."""
    places = digits - 1 - int(np.floor(np.log10(max(abs(step), least))))
    return float(f"{np.copysign(_ceiling(abs(step) * 10.0**places), step):.0f}e{-places}")


def _ceiling(sizes: ArrayLike) -> Floats:
    """A whole number stays, though the way through standard deviations has left it a hair over."""
    return np.asarray(np.ceil(np.multiply(sizes, 1 - 1e-13)))
