"""The tracer for one dimension: where along the unit interval does the label change?"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.tracing.boxes import walls_of
from boundary_lab.tracing.tiling import Labeller

EVEN_KNOTS = 256
# Each round cuts a gap into this many parts: more labels than bisection, in fewer calls.
PARTS = 8
# A label that holds for less than this share of the gap where it was found is a tie at a point.
_POINT_TIE = 1e-5


@dataclass(frozen=True)
class Intervals:
    ends: Floats  # (intervals + 1,) rising from 0 to 1
    labels: Ints  # (intervals,) neighbours differ


def trace_line(
    classify: Labeller, seeds: Floats, precision: float, cuts: Sequence[Floats] | None = None
) -> Intervals:
    """`classify` takes points shaped (n, 1). Samples are densest where the `seeds` are, and
    the `cuts`, which are as for `trace_boxes`."""
    if cuts is not None:
        seeds = np.append(seeds, walls_of(cuts[0]))
    knots = np.union1d(np.linspace(0, 1, EVEN_KNOTS + 1), seeds[(seeds > 0) & (seeds < 1)])
    # The odd offset keeps the samples off the seeds and their midpoints, where the ties are.
    offsets = (np.arange(PARTS) + 0.381966) / PARTS
    samples = np.r_[1e-9, (knots[:-1, None] + np.diff(knots)[:, None] * offsets).ravel(), 1 - 1e-9]
    samples.sort()
    labels = classify(samples[:, None])
    first_label = labels[0]

    # A row for each gap under study, with the samples across it.
    positions, found = samples[None], labels[None]
    while True:
        changes = found[:, :-1] != found[:, 1:]
        low, high = positions[:, :-1][changes], positions[:, 1:][changes]
        before, after = found[:, :-1][changes], found[:, 1:][changes]
        if not len(low) or (high - low).max() <= precision:
            break
        positions = np.linspace(low, high, PARTS + 1, axis=1)
        inner = classify(positions[:, 1:-1].reshape(-1, 1)).reshape(len(low), -1)
        found = np.column_stack([before, inner, after])

    ends, labels = np.r_[0, (low + high) / 2, 1], np.r_[first_label, after]
    gaps = np.diff(knots)[
        np.searchsorted(knots, ends[:-1], side="right").clip(1, len(knots) - 1) - 1
    ]
    wide = np.diff(ends) > np.maximum(_POINT_TIE * gaps, precision)
    starts, labels = ends[:-1][wide], labels[wide]
    new = np.r_[True, labels[1:] != labels[:-1]]
    return Intervals(np.r_[0, starts[new][1:], 1], labels[new])
