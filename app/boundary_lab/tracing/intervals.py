"""The tracer for one dimension: where along the unit interval does the label change?"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.tracing.boxes import walls_of
from boundary_lab.tracing.tiling import Labeller

EVEN_KNOTS = 256
# Each round cuts a gap into this many parts: more labels than bisection, in fewer calls.
PARTS = 8
# A label that holds for less than this share of the gap where it was found is a tie at a point.
_POINT_TIE = 1e-5
# Where the labels are noise, every round finds more changes in each gap, without end. So a gap is
# left alone once it has forked so often, or at all if there are very many gaps.
_FORKS_OF_NOISE, _MOST_GAPS = 3, 50_000


@dataclass(frozen=True)
class Intervals:
    ends: Floats  # (intervals + 1,) rising from 0 to 1
    labels: Ints  # (intervals,) neighbours differ

    @classmethod
    def merged(cls, starts: Floats, labels: Ints) -> Self:
        """From stretches whose neighbours may have the same label."""
        new = np.r_[True, labels[1:] != labels[:-1]]
        return cls(np.r_[0, starts[new][1:], 1], labels[new])


def trace_line(
    classify: Labeller, seeds: Floats, precision: float, cuts: Sequence[Floats] | None = None
) -> Intervals:
    """`classify` takes points shaped (n, 1). Samples are densest where the `seeds` are, and
    the `cuts`, which are as for `trace_boxes`."""
    seeds = np.unique(seeds[(seeds > 0) & (seeds < 1)])
    knots = np.union1d(np.linspace(0, 1, EVEN_KNOTS + 1), seeds)
    if cuts is not None:
        knots = np.union1d(knots, walls_of(cuts[0]))
    # The odd offset keeps the samples off the seeds and their midpoints, where the ties are.
    offsets = (np.arange(PARTS) + 0.381966) / PARTS
    samples = np.r_[1e-9, (knots[:-1, None] + np.diff(knots)[:, None] * offsets).ravel(), 1 - 1e-9]
    # But a seed's own interval may be narrower than the offset. A tie there is dropped below.
    samples = np.sort(np.append(samples, seeds))
    labels = classify(samples[:, None])
    first_label = labels[0]

    # A row for each gap under study, with the samples across it, and how often it has forked.
    positions, found, forks = samples[None], labels[None], np.array([-1])
    thresholds, following = [], []
    while True:
        changes = found[:, :-1] != found[:, 1:]
        low, high = positions[:, :-1][changes], positions[:, 1:][changes]
        before, after = found[:, :-1][changes], found[:, 1:][changes]
        counts = changes.sum(axis=1)
        forks = (forks + (counts > 1)).clip(0).repeat(counts)
        is_noise = forks >= (_FORKS_OF_NOISE if len(low) < _MOST_GAPS else 1)
        done = is_noise | ((high - low).max(initial=0, where=~is_noise) <= precision)
        thresholds.append((low + high)[done] / 2)
        following.append(after[done])
        if done.all():
            break
        positions, forks = np.linspace(low[~done], high[~done], PARTS + 1, axis=1), forks[~done]
        inner = classify(positions[:, 1:-1].reshape(-1, 1)).reshape(len(positions), -1)
        found = np.column_stack([before[~done], inner, after[~done]])

    ends, labels = np.concatenate([[0], *thresholds]), np.concatenate([[first_label], *following])
    order = ends.argsort(kind="stable")
    ends, labels = np.append(ends[order], 1), labels[order]
    gaps = np.diff(knots)[
        np.searchsorted(knots, ends[:-1], side="right").clip(1, len(knots) - 1) - 1
    ]
    wide = np.diff(ends) > np.maximum(_POINT_TIE * gaps, precision)
    return Intervals.merged(ends[:-1][wide], labels[wide])


def patched_intervals(found: Intervals, points: Floats, labels: Ints, reach: float) -> Intervals:
    """With an interval of its own, `reach` each way, for each point that has none of its label."""
    ends, inner = found.ends, found.ends[1:-1]
    left, right = (found.labels[inner.searchsorted(points, side)] for side in ("left", "right"))
    is_stray = (left != labels) & (right != labels)
    if not is_stray.any():
        return found
    strays, firsts = np.unique(points[is_stray], return_index=True)
    starts = strays - reach
    ends = np.union1d(ends, np.append(starts, strays + reach).clip(0, 1))
    middles = (ends[:-1] + ends[1:]) / 2
    patch = starts.searchsorted(middles) - 1
    is_patched = (patch >= 0) & (middles < strays[patch] + reach)
    own = labels[is_stray][firsts]
    labels = np.where(is_patched, own[patch], found.labels[inner.searchsorted(middles)])
    return Intervals.merged(ends[:-1], labels)
