"""Where several classifiers do not all give the same label."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.fit import Fit
from boundary_lab.maps.tracer import SLOW_MAP_SECONDS, RegionTracer
from boundary_lab.maps.window import Window
from boundary_lab.tracing.boxes import trace_boxes
from boundary_lab.tracing.in_time import trace_if_slow
from boundary_lab.tracing.intervals import Intervals
from boundary_lab.tracing.polygons import BAND_PRECISION, trace
from boundary_lab.tracing.tiling import Tiling
from boundary_lab.tracing.wedges import trace_wedges

DISPUTED = 0
_SAMPLES, _FEWEST_SAMPLES = 40_000, 4
# Multiples of these spread evenly over the unit square: 1/ρ and 1/ρ², where ρ³ = ρ + 1.
_EVEN_STEPS = np.array([[0.7548776662466927], [0.5698402909980532]])


def disputed_area(fits: Sequence[Fit[Any]], window: Window) -> tuple[Tiling, float]:
    """A tiling with the label `DISPUTED` where they disagree, and that part's share of it."""
    tracers = [RegionTracer(fit, window) for fit in fits]

    # Where they agree the classes stay apart, so that a thin dispute lies on a boundary.
    def classify(unit: Floats) -> Ints:
        labels = np.array([tracer.classify(unit) for tracer in tracers])
        return np.where((labels == labels[0]).all(axis=0), 1 + labels[0], DISPUTED)

    seeds = np.unique(np.concatenate([tracer.seeds() for tracer in tracers]), axis=0)
    cuts = [own for tracer in tracers if (own := tracer.cuts())]
    apexes = [apex for tracer in tracers if (apex := tracer.apex()) is not None]
    if len(apexes) == len(fits) and not np.ptp(apexes, axis=0).any():
        tiling = trace_wedges(classify, apexes[0], seeds)
    elif len(cuts) == len(fits):
        tiling = trace_boxes(classify, list(map(np.concatenate, zip(*cuts, strict=True))), seeds)
    elif any(fit.may_be_slow for fit in fits) and (
        rough := trace_if_slow(classify, seeds, SLOW_MAP_SECONDS)
    ):
        tiling = rough
    else:
        smooth = not cuts and all(fit.smooth for fit in fits)
        tiling = trace(classify, seeds, smooth=smooth, precision=BAND_PRECISION if smooth else None)
        if apexes:
            # Wedges that are too thin for this grid to draw can still add up.
            wedges = next(tracer for tracer in tracers if tracer.apex() is not None).tiling()
            points, areas = _sample(wedges)
            return tiling, float(areas[classify(points) == DISPUTED].sum())
    return tiling, tiling.area(DISPUTED)


def _sample(wedges: Tiling) -> tuple[Floats, Floats]:
    """Points spread over every wedge, however thin, and the area that each stands for."""
    rings = [ring for own in wedges.polygons.values() for (ring,) in own]
    triangles = [(ring[0], *side) for ring in rings for side in pairwise(ring[1:-1])]
    corner, second, third = wedges.vertices[triangles].transpose(1, 2, 0)
    u, v = second - corner, third - corner
    areas = (u[0] * v[1] - u[1] * v[0]) / 2  # negative for what a fan covers beyond its wedge
    counts = _FEWEST_SAMPLES + (_SAMPLES * np.abs(areas)).astype(np.intp)
    own = np.arange(len(areas)).repeat(counts)
    a, b = (0.5 + _EVEN_STEPS * np.arange(len(own))) % 1
    points = corner[:, own] + np.sqrt(a) * (u[:, own] + b * (v - u)[:, own])
    return points.T, (areas / counts)[own]


def disputed_intervals(fits: Sequence[Fit[Any]], window: Window) -> Intervals:
    """Labelled 1 where they disagree, and 0 where they agree."""
    each = [RegionTracer(fit, window).intervals() for fit in fits]
    ends = np.unique(np.concatenate([one.ends for one in each]).round(8))
    middles = (ends[:-1] + ends[1:]) / 2
    labels = np.array([one.labels[np.searchsorted(one.ends, middles) - 1] for one in each])
    return Intervals.merged(ends[:-1], (labels != labels[0]).any(axis=0).astype(np.intp))
