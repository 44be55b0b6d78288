"""The working of Parzen windows: the densities at the query, and each point's share of them."""

from typing import TypedDict

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import batches
from boundary_lab.explanations.base import Explanation, Question
from boundary_lab.explanations.columns import ByColumn, by_column, is_short_vector
from boundary_lab.models.parzen import ParzenClassifier
from boundary_lab.numerics.logarithms import log
from boundary_lab.numerics.parzen.box_counts import box_edges
from boundary_lab.numerics.rounding import zero_if_cancelled

MOST_LISTED = 200
# A Gaussian window counts as reaching a point that adds this share of the most that any adds.
_WORTH_LISTING = 1e-9
_FEW_POINTS = 20


class Share(TypedDict):
    index: int  #: The point's
    label: str  #: Its class
    u: float  #: (x − xₖ) / h: its length, or for a box its largest entry
    window: float  #: φ(u)
    share: float  #: Of its class's density


class Size(TypedDict):
    widths: Floats  #: h along each feature, in its own unit
    volume: float  #: V
    log_volume: float  #: ln V, which still tells a V that is too small or large for a number


class Parameters(Size):
    width: float  #: h
    held: float | None  #: If h was left to the data, how many points it was chosen to hold


class Working(Size):
    counts: Ints  #: nᵢ for each class
    window_sums: Floats  #: Σφ for each class
    log_window_sums: Floats  #: Their logarithms
    densities: Floats  #: p(x|ωᵢ) for each class
    log_densities: Floats  #: Their logarithms
    reached: int  #: How many points count
    shares: list[Share]  #: The nearest 200 of those
    by_column: ByColumn | None  #: For the nearest point's ‖u‖², or for a box the entries of u


def cuts(model: ParzenClassifier) -> list[Floats] | None:
    """The edges of the boxes."""
    if model.kernel != "box":
        return None
    return list(np.concatenate([model.X_ - model.widths_ / 2, model.X_ + model.widths_ / 2]).T)


class ParzenExplanation(Explanation[ParzenClassifier]):
    def notes(self) -> list[str]:
        is_box = self.model.kernel == "box" and len(self.model.classes_) > 1
        return ["Where no box reaches, the posteriors are the priors."] if is_box else []

    def parameters(self) -> Parameters:
        return {"width": self.model.width_, "held": self.model.held_ or None, **self._size()}

    def working(self, question: Question) -> Working:
        model, problem, query = self.model, self.problem, self.preparation(question.query[None])[0]
        parts = [self._windows(query, rows) for rows in batches(*model.X_.shape)]
        lengths, logs = np.concatenate(parts, axis=1)
        if model.kernel == "box":
            rows = np.flatnonzero(logs == 0)
        else:
            # A hand calculation on a few points has a line for every one.
            few = len(logs) <= _FEW_POINTS
            rows = np.flatnonzero(few | (logs >= logs.max() + np.log(_WORTH_LISTING)))
        # In single precision, so that points that are equally near keep the user's order.
        ranks = (lengths[rows] / (lengths[rows].max(initial=0) or 1)).astype(np.float32)
        listed = rows[np.lexsort((problem.rows[rows], ranks))][:MOST_LISTED]

        peaks = np.full(len(model.classes_), -np.finfo(float).max)
        np.maximum.at(peaks, model.y_, logs)
        relative = np.exp(logs - peaks[model.y_])
        totals = np.bincount(model.y_, relative).astype(float)
        log_densities = model.log_densities(query[None])[0]
        with np.errstate(over="ignore"):
            densities = np.exp(log_densities)
        return Working(
            **self._size(),
            counts=problem.counts,
            window_sums=self.fit.per_class(totals * np.exp(peaks), 0),
            log_window_sums=self.fit.per_class(log(totals) + peaks, -np.inf),
            densities=self.fit.per_class(densities, 0),
            log_densities=self.fit.per_class(log_densities, -np.inf),
            reached=len(rows),
            shares=[
                Share(
                    index=problem.rows[row],
                    label=problem.classes[problem.y[row]],
                    u=lengths[row],
                    window=np.exp(logs[row]),
                    share=relative[row] / totals[model.y_[row]],
                )
                for row in listed
            ],
            by_column=self._by_column(question, query, listed[0]) if len(listed) else None,
        )

    def _u(self, query: Floats, points: Floats) -> Floats:
        return zero_if_cancelled(query - points, np.abs(query) / 100) / self.model.widths_

    def _windows(self, query: Floats, rows: slice) -> tuple[Floats, Floats]:
        """The size of u, and ln φ(u), for some of the points."""
        points = self.model.X_[rows]
        if self.model.kernel == "box":
            low, high = box_edges(points, self.model.widths_)
            is_inside = ((low <= query) & (query < high)).all(axis=1)
            return np.abs(self._u(query, points)).max(axis=1), np.where(is_inside, 0.0, -np.inf)
        lengths = np.linalg.norm(self._u(query, points), axis=1)
        return lengths, -0.5 * lengths**2

    def _by_column(self, question: Question, query: Floats, row: int) -> ByColumn | None:
        if is_short_vector(self.preparation, np.stack([question.query, self.problem.points[row]])):
            return None
        u = self._u(query, self.model.X_[row])
        if self.model.kernel == "box":
            return by_column(self.preparation, np.abs(u), np.maximum)
        return by_column(self.preparation, u**2)

    def _size(self) -> Size:
        model = self.model
        with np.errstate(over="ignore"):
            volume = float(np.exp(model.log_volume_))
        logarithm = float(zero_if_cancelled(model.log_volume_, 1))
        return Size(widths=model.widths_, volume=volume, log_volume=logarithm)
