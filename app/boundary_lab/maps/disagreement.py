"""Where several classifiers do not all give the same label."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.fit import Fit
from boundary_lab.maps.tracer import RegionTracer
from boundary_lab.maps.window import Window
from boundary_lab.tracing.boxes import trace_boxes
from boundary_lab.tracing.grid import nudged
from boundary_lab.tracing.intervals import Intervals
from boundary_lab.tracing.polygons import BAND_PRECISION, trace
from boundary_lab.tracing.tiling import Tiling
from boundary_lab.tracing.wedges import trace_wedges

DISPUTED = 0
# Two Fibonacci numbers. A lattice made from them is even, and has rows in no direction.
_SAMPLES, _SAMPLE_STEP = 46_368, 28_657


def disputed_area(fits: Sequence[Fit[Any]], window: Window) -> tuple[Tiling, float]:
    """A tiling with the label `DISPUTED` where they disagree, and that part's share of it."""
    tracers = [RegionTracer(fit, window) for fit in fits]

    # Where they agree the classes stay apart, so that a thin dispute lies on a boundary.
    def classify(unit: Floats) -> Ints:
        labels = np.array([tracer.classify(unit) for tracer in tracers])
        return np.where((labels == labels[0]).all(axis=0), 1 + labels[0], DISPUTED)

    seeds = np.unique(np.concatenate([tracer.seeds() for tracer in tracers]), axis=0)
    cuts = [window.unit_cuts(fit.cuts) for fit in fits if fit.cuts is not None]
    apexes = [apex for tracer in tracers if (apex := tracer.apex()) is not None]
    if len(apexes) == len(fits) and not np.ptp(apexes, axis=0).any():
        tiling = trace_wedges(classify, apexes[0], seeds)
    elif len(cuts) == len(fits):
        tiling = trace_boxes(classify, list(map(np.concatenate, zip(*cuts, strict=True))), seeds)
    else:
        smooth = not cuts and all(fit.smooth for fit in fits)
        tiling = trace(classify, seeds, smooth=smooth, precision=BAND_PRECISION if smooth else None)
        if apexes:
            # Wedges that are too thin for this grid to draw can still add up.
            return tiling, float(np.mean(classify(_lattice()) == DISPUTED))
    return tiling, tiling.area(DISPUTED)


def _lattice() -> Floats:
    steps = np.arange(_SAMPLES, dtype=np.int64)
    return nudged(np.array([steps + 0.5, steps * _SAMPLE_STEP % _SAMPLES + 0.5]).T / _SAMPLES)


def disputed_intervals(fits: Sequence[Fit[Any]], window: Window) -> Intervals:
    """Labelled 1 where they disagree, and 0 where they agree."""
    each = [RegionTracer(fit, window).intervals() for fit in fits]
    ends = np.unique(np.concatenate([one.ends for one in each]).round(8))
    middles = (ends[:-1] + ends[1:]) / 2
    labels = np.array([one.labels[np.searchsorted(one.ends, middles) - 1] for one in each])
    disputed = (labels != labels[0]).any(axis=0).astype(np.intp)
    new = np.r_[True, disputed[1:] != disputed[:-1]]
    return Intervals(np.r_[ends[:-1][new], 1], disputed[new])
