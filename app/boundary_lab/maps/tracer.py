"""Runs the right tracer over a classifier, and notes what the user should know of the result."""

from collections.abc import Collection
from typing import Any

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import batches
from boundary_lab.fit import Fit
from boundary_lab.maps.landmarks import landmarks
from boundary_lab.maps.window import Window
from boundary_lab.models.decision import Decision
from boundary_lab.tracing.boxes import trace_boxes
from boundary_lab.tracing.grid import cell_centres
from boundary_lab.tracing.intervals import Intervals, trace_line
from boundary_lab.tracing.polygons import BAND_PRECISION, sketch, trace
from boundary_lab.tracing.surfaces import Surface, trace_surfaces
from boundary_lab.tracing.tiling import Tiling
from boundary_lab.tracing.wedges import trace_wedges

THRESHOLD_PRECISION = 1e-12
_NEAR_ZERO = 1e-5
# A tied area gets a note if it covers this share of the view. Among boxes, small ones are usual.
_NOTABLE_TIE, _NOTABLE_TIE_OF_BOXES = 0.002, 0.1
_TIE_SAMPLES = 1024


class RegionTracer:
    def __init__(self, fit: Fit[Any], window: Window) -> None:
        self.fit = fit
        self.window = window
        self._met_a_tie = False

    def classify(self, unit: Floats) -> Ints:
        """The labels at points of the unit square."""
        labels = np.empty(len(unit), dtype=np.intp)
        # A map's first call is one batch in any number of features, so that the classifier's own
        # pace sees all of it.
        for batch in batches(len(unit), len(self.window.at) // 8 + len(self.fit.problem.classes)):
            decision = self.fit.decide(self.window.queries(unit[batch]))
            labels[batch] = decision.labels
            self._met_a_tie |= _any_decided_by_name(decision)
        return labels

    def intervals(self) -> Intervals:
        found = trace_line(self.classify, self.seeds()[:, 0], THRESHOLD_PRECISION, self.cuts())
        # The tolerance of a tie moves a threshold a little, which shows only if it is at 0.
        zero = self.window.unit(np.zeros((1, 1)))
        near = np.flatnonzero(np.abs(found.ends[1:-1] - zero[0]) < _NEAR_ZERO) + 1
        query = np.where(np.arange(len(self.window.at)) == self.window.axes[0], 0, self.window.at)
        if len(near) == 1 and _any_decided_by_name(self.fit.decide(query[None])):
            found.ends[near] = zero[0].clip(0, 1)
        return found

    def tiling(self, precision: float | None = None) -> Tiling:
        smooth = self.fit.smooth and self.fit.cuts is None
        if smooth and self.fit.problem.reject is not None:
            precision = precision or BAND_PRECISION
        return self._exact_tiling() or trace(
            self.classify, self.seeds(), smooth=smooth, precision=precision
        )

    def sketch(self) -> Tiling:
        return self._exact_tiling() or sketch(self.classify, self.seeds())

    def surfaces(self, size: int) -> list[Surface]:
        return trace_surfaces(self.classify, size, self.cuts())

    def apex(self) -> Floats | None:
        """In the unit square's terms, if the regions in this window are wedges."""
        apex = self.fit.apex
        if apex is None or len(apex) != 2:
            return None
        return self.window.unit(apex[list(self.window.axes)])

    def cuts(self) -> list[Floats] | None:
        """In the unit square's terms, if the regions in this window are boxes."""
        cuts = self.fit.cuts
        return self.window.unit_cuts(cuts) if cuts is not None and self.window.is_upright else None

    def _exact_tiling(self) -> Tiling | None:
        """If the fit says what shape its regions have."""
        if (apex := self.apex()) is not None:
            return trace_wedges(self.classify, apex, self.seeds())
        if cuts := self.cuts():
            return trace_boxes(self.classify, cuts, self.seeds())
        return None

    def notes(self, winners: Collection[int]) -> list[str]:
        classes = self.fit.problem.classes
        if set(winners) == {len(classes)}:
            return ["All of this view is rejected. Raise the loss of rejecting to see the classes."]
        notes = [
            f"“{name}” wins nowhere in this view."
            for code, name in enumerate(classes)
            if code not in winners
        ]
        if self._has_tied_area():
            notes.append(
                "A whole area is exactly tied, and goes to the class whose name sorts first."
            )
        return notes

    def _has_tied_area(self) -> bool:
        if not self._met_a_tie:
            return False
        axes = len(self.window.axes)
        places = cell_centres(round(_TIE_SAMPLES ** (1 / axes)), axes)
        finalists = self.fit.decide(self.window.queries(places)).finalists
        notable = _NOTABLE_TIE if self.fit.cuts is None else _NOTABLE_TIE_OF_BOXES
        return bool(np.mean(finalists.sum(axis=1) > 1) > notable)

    def seeds(self) -> Floats:
        return self.window.unit(landmarks(self.fit, self.window.at, self.window.axes))


def _any_decided_by_name(decision: Decision) -> bool:
    return bool(np.count_nonzero(decision.finalists) > len(decision.labels))
