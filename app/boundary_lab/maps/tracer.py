"""Runs the right tracer over a classifier, and notes what the user should know of the result."""

from collections.abc import Collection
from typing import Any

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import batches
from boundary_lab.fit import Fit
from boundary_lab.maps.geojson import intervals_true_at, true_at
from boundary_lab.maps.landmarks import (
    across_stripes,
    colours_of_points,
    landmarks,
    long_axes,
    one_of_each,
)
from boundary_lab.maps.window import Window
from boundary_lab.models.decision import Decision
from boundary_lab.numerics.repeats import distinct_rows
from boundary_lab.planes.flat import Flat
from boundary_lab.planes.slice import Slice
from boundary_lab.tracing.boxes import trace_boxes, walls_of
from boundary_lab.tracing.grid import cell_centres, first_nodes, is_in_square
from boundary_lab.tracing.in_time import trace_if_slow
from boundary_lab.tracing.intervals import Intervals, trace_line
from boundary_lab.tracing.polygons import BAND_PRECISION, DRAFT_PRECISION, sketch, trace
from boundary_lab.tracing.surfaces import Surface, trace_surfaces
from boundary_lab.tracing.tiling import Tiling
from boundary_lab.tracing.wedges import trace_wedges
from boundary_lab.wording import with_and

THRESHOLD_PRECISION = 1e-12
_NEAR_ZERO = 1e-5
# A tied area gets a note if it covers this share of the view. Among boxes, small ones are usual.
_NOTABLE_TIE, _NOTABLE_TIE_OF_BOXES = 0.002, 0.1
_TIE_SAMPLES = 1024
_FEW_POINTS = 500
_SEEDS_PER_BAND, _MOST_SEEDS_IN_BANDS, _PRECISION_IN_BANDS = 32, 200, 1e-5
# What a map may take, if its classifier is slow. A sketch is one of many, or of a moving scene.
SLOW_MAP_SECONDS, _SLOW_SKETCH_SECONDS = 3, 0.3


class RegionTracer:
    def __init__(self, fit: Fit[Any], window: Window) -> None:
        self.fit, self.window, plane = fit, window, window.plane
        self._slice = plane if isinstance(plane, Slice) else None
        self._met_a_tie = self._is_rough = False
        self._has_boxes = bool(self._slice) and (fit.cuts is not None or plane.has_bands)
        # On a tilted plane, the label jumps where a category does, and a sheet has creases.
        is_even = self._slice or (isinstance(plane, Flat) and plane.space.encoding.is_number.all())
        self._is_smooth = bool(fit.smooth and fit.cuts is None and is_even and not plane.has_bands)

    def classify(self, unit: Floats) -> Ints:
        """The labels at points of the unit square."""
        return self._classify_at(self.window.coordinates(unit))

    def _classify_at(self, places: Floats) -> Ints:
        labels = np.empty(len(places), dtype=np.intp)
        # A map's first call is one batch in any number of features, so that the classifier's own
        # pace sees all of it.
        for batch in batches(
            len(places), self.fit.problem.features // 8 + len(self.fit.problem.classes)
        ):
            decision = self.fit.decide(self.window.plane.rows(places[batch]))
            labels[batch] = decision.labels
            self._met_a_tie |= _any_decided_by_name(decision)
        return labels

    def intervals(self) -> Intervals:
        found = trace_line(self.classify, self.seeds()[:, 0], THRESHOLD_PRECISION, self.cuts())
        # The tolerance of a tie moves a threshold a little, which shows only if it is at 0.
        zero = self.window.unit(np.zeros((1, 1)))
        near = np.flatnonzero(np.abs(found.ends[1:-1] - zero[0]) < _NEAR_ZERO) + 1
        query = self.window.plane.rows(np.zeros((1, 1)))
        if len(near) == 1 and _any_decided_by_name(self.fit.decide(query)):
            found.ends[near] = zero[0].clip(0, 1)
        return found

    def intervals_to_draw(self, digits: int) -> Intervals:
        """With every point in an interval of its own label, even once the ends are rounded."""
        points = self._points_in_view()
        labels = self._classify_at(points)
        return intervals_true_at(points, labels, self.intervals(), self.window, digits)

    def tiling_to_draw(self, colours: Ints | None = None) -> Tiling:
        """With every point in the region of the label at its place, which may be known already."""
        if rough := self._rough(SLOW_MAP_SECONDS):
            self._is_rough = True
            return rough
        if colours is None and not self._slice:
            colours = colours_of_points(self.fit, self.window.plane)
        if colours is None:
            points, colours = self._points_in_view(), np.empty(0, dtype=np.intp)
        else:
            points = self.window.plane.places(self.fit.problem.points)
            shown = np.flatnonzero(is_in_square(self.window.unit(points)))
            shown = shown[distinct_rows(points[shown])[0]] if len(shown) else shown
            points, colours = points[shown], colours[shown]
        others = self._other_seeds()
        seeds = np.concatenate([self.window.unit(points), others])
        if (tiling := self._exact_tiling(seeds)) is None:
            # In one call, so that a search prepares itself once for the whole view.
            others = np.concatenate([others, first_nodes()])
        unknown = np.concatenate([points[len(colours) :], self.window.coordinates(others)])
        labels = np.concatenate([colours, self._classify_at(unknown)])
        tiling = tiling or self._traced(seeds, labels)
        return true_at(points, labels[: len(points)], tiling, self.window)

    def draft(self) -> Tiling:
        """Sooner, for a scene that is still changing. It may lack small details."""
        problem = self.fit.problem
        if self._is_smooth and len(problem.points) <= _FEW_POINTS:
            # It is quick anyway, and a sketch would break its slivers into dots.
            return self.tiling_to_draw()
        points = one_of_each(self.window.unit(self.window.plane.places(problem.points)), problem.y)
        seeds = np.concatenate([points, self._other_seeds()])
        tiling = self._exact_tiling(seeds) or self._rough(_SLOW_SKETCH_SECONDS)
        return tiling or sketch(self.classify, seeds, DRAFT_PRECISION)

    def tiling(self, precision: float | None = None) -> Tiling:
        seeds = self.seeds()
        return self._exact_tiling(seeds) or self._traced(seeds, None, precision)

    def _traced(self, seeds: Floats, known: Ints | None, precision: float | None = None) -> Tiling:
        smooth = self._is_smooth
        if smooth and self.fit.problem.reject is not None:
            precision = precision or BAND_PRECISION
        return trace(self.classify, seeds, known, smooth=smooth, precision=precision)

    def sketch(self) -> Tiling:
        seeds = self.seeds()
        tiling = self._exact_tiling(seeds) or self._rough(_SLOW_SKETCH_SECONDS)
        return tiling or sketch(self.classify, seeds)

    def _rough(self, seconds: float) -> Tiling | None:
        """If the usual tracers would take more than so many seconds."""
        if not self.fit.may_be_slow or self._has_boxes:
            return None
        return trace_if_slow(self.classify, self.window.unit(self._points_in_view()), seconds)

    def surfaces(self, size: int) -> list[Surface]:
        return trace_surfaces(self.classify, size, self.cuts())

    def apex(self) -> Floats | None:
        """In the unit square's terms, if the regions in this window are wedges."""
        apex = self.fit.apex
        if apex is None or len(apex) != 2 or not self._slice:
            return None
        return self.window.unit(self.window.plane.places(apex[None])[0])

    def cuts(self) -> list[Floats] | None:
        """In the unit square's terms, if the regions in this window are boxes."""
        window = self.window
        along = window.plane.cuts(self.fit.cuts)
        known = [own for own in along if own is not None]
        if len(known) == len(along) and window.is_upright:
            return window.unit_cuts(known)
        if len(along) == 2 and known:
            cuts = window.unit_cuts([known[0], known[0]])
            across = int(along[0] is None)
            cuts[1 - across] = self._thresholds_in_bands(cuts[across], across)
            return cuts
        return None

    def _thresholds_in_bands(self, edges: Floats, across: int) -> Floats:
        """Across a category's band nothing changes, so one line along each finds its thresholds.
        The lines are laid end to end, and traced as one."""
        walls = walls_of(edges)
        middles, count = (walls[:-1] + walls[1:]) / 2, len(walls) - 1

        def classify(line: Floats) -> Ints:
            band, along = np.divmod(line[:, 0] * count, 1)
            unit = np.column_stack([middles[band.astype(np.intp)], along])
            return self.classify(unit[:, ::-1] if across else unit)

        points = self.window.unit(self._points_in_view())
        points = points[:: 1 + len(points) // _MOST_SEEDS_IN_BANDS]
        own = walls[1:-1].searchsorted(points[:, across]) + points[:, 1 - across]
        seeds = np.append(own, np.arange(0, count, 1 / _SEEDS_PER_BAND)) / count
        return np.asarray(trace_line(classify, seeds, _PRECISION_IN_BANDS / count).ends * count % 1)

    def _exact_tiling(self, seeds: Floats) -> Tiling | None:
        """If the fit says what shape its regions have."""
        if (apex := self.apex()) is not None:
            return trace_wedges(self.classify, apex, seeds)
        if cuts := self.cuts():
            return trace_boxes(self.classify, cuts, seeds)
        return None

    def notes(self, winners: Collection[int]) -> list[str]:
        classes = self.fit.problem.classes
        if set(winners) == {len(classes)}:
            return ["All of this view is rejected. Raise the loss of rejecting to see the classes."]
        losers = [f"“{name}”" for code, name in enumerate(classes) if code not in winners]
        notes = [_wins_nowhere(losers)] if losers else []
        if self._is_rough:
            notes.append("The regions are rough, since the classifier is slow.")
        if self._has_tied_area():
            notes.append(
                "A whole area is exactly tied, and goes to the class whose name sorts first."
            )
        return notes

    def _has_tied_area(self) -> bool:
        if not self._met_a_tie:
            return False
        axes = self.window.dimensions
        places = cell_centres(round(_TIE_SAMPLES ** (1 / axes)), axes)
        finalists = self.fit.decide(self.window.queries(places)).finalists
        notable = _NOTABLE_TIE_OF_BOXES if self._has_boxes else _NOTABLE_TIE
        return bool(np.mean(finalists.sum(axis=1) > 1) > notable)

    def seeds(self) -> Floats:
        points = landmarks(self.fit, self.window.plane)
        return np.concatenate([self.window.unit(points), self._other_seeds()])

    def _points_in_view(self) -> Floats:
        points = landmarks(self.fit, self.window.plane)
        if self.window.plane.has_bands:  # where most of them coincide
            points = points[distinct_rows(points)[0]]
        return points[is_in_square(self.window.unit(points))]

    def _other_seeds(self) -> Floats:
        window, densities = self.window, self.fit.densities
        seeds = [np.empty((0, window.dimensions))]
        if densities and self._slice:
            seeds.append(window.unit(long_axes(densities, self._slice)))
        if not self._has_boxes and self.apex() is None:
            seeds.append(across_stripes(window.sides))
        every = np.concatenate(seeds)
        return every[is_in_square(every)]


def _any_decided_by_name(decision: Decision) -> bool:
    return bool(np.count_nonzero(decision.finalists) > len(decision.labels))


def _wins_nowhere(names: list[str]) -> str:
    """One short sentence, however many classes there are."""
    if len(names) == 1:
        return f"{names[0]} wins nowhere in this view."
    shown = names if len(names) <= 3 else [*names[:2], f"{len(names) - 2} other classes"]
    return f"{with_and(shown)} win nowhere in this view."
