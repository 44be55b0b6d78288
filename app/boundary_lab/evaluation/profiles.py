"""The curves of the one-feature view: posteriors or scores, and prior-weighted densities."""

from typing import Any, TypedDict

import numpy as np

from boundary_lab.arrays import Floats
from boundary_lab.evaluation.integrals import reference_densities, same_densities
from boundary_lab.fit import Fit
from boundary_lab.maps.landmarks import long_axes
from boundary_lab.maps.window import Window
from boundary_lab.models.densities import Densities
from boundary_lab.tracing.grid import nudged
from boundary_lab.tracing.intervals import Intervals

EVEN_SAMPLES = 301
MOST_THRESHOLDS = 500
MOST_SAMPLES = 3000
# A stretch of a curve is halved while it rises or falls by more than this share of the peak.
_STEEP = 0.02
_MOST_HALVINGS = 8
_BESIDE_CUT = 1e-6


class Profiles(TypedDict):
    """Each curve has a row for each class, at the positions `x`."""

    x: Floats
    posteriors: Floats | None  #: P(ωᵢ|x)
    scores: Floats | None  #: In place of posteriors
    truth: Floats | None  #: P(ωᵢ) p(x|ωᵢ), from the scene's `truth`
    fitted: Floats | None  #: The same from the model's densities, if it has any


def profiles(fit: Fit[Any], window: Window, intervals: Intervals) -> Profiles:
    problem = fit.problem
    truth = reference_densities(fit) if problem.truth else None
    fitted = fit.densities
    if truth and fitted and same_densities(fitted, truth.densities):
        fitted = None

    # Beside even samples: the thresholds, where shading ends, and the flanks of narrow peaks.
    unit = np.union1d(np.linspace(0, 1, EVEN_SAMPLES), intervals.ends[:MOST_THRESHOLDS])
    for densities in filter(None, (truth.densities if truth else None, fitted)):
        unit = np.union1d(unit, window.unit(long_axes(densities, window.slice)).clip(0, 1))
    if (steps := window.plane.cuts(fit.cuts)[0]) is not None:
        (cuts,) = window.unit_cuts([steps])
        cuts = np.unique(cuts[(cuts > _BESIDE_CUT) & (cuts < 1 - _BESIDE_CUT)])
        if 2 * len(cuts) <= MOST_SAMPLES:
            # On both sides of each step, and not on it, where a box's edge makes a dip.
            apart = np.abs(unit - cuts[:, None]).min(axis=0, initial=1) > _BESIDE_CUT
            unit = np.union1d(unit[apart], [cuts - _BESIDE_CUT, cuts + _BESIDE_CUT])
    estimated = None
    if hasattr(fit.model, "log_densities") and fit.is_plain:
        unit, estimated = _estimated(fit, window, unit)
    queries = window.queries(unit[:, None])
    if fit.preparation and fit.is_plain:
        queries = fit.preparation.inputs_of(queries)  # with its gaps filled

    def weighted(densities: Densities, priors: Floats) -> Floats:
        return priors[:, None] * np.exp(np.minimum(densities.log_likelihoods(queries).T, 700))

    decision = fit.decide(window.queries(nudged(unit[:, None])))
    posteriors, scores = decision.posteriors, decision.scores
    return {
        "x": window.coordinates(unit[:, None])[:, 0],
        "posteriors": None if posteriors is None else posteriors.T.round(4),
        "scores": scores.T if posteriors is None and scores is not None else None,
        "truth": weighted(truth.densities, truth.priors) if truth else None,
        "fitted": weighted(fitted, fit.priors) if fitted else estimated,
    }


def _estimated(fit: Fit[Any], window: Window, unit: Floats) -> tuple[Floats, Floats]:
    """P(ωᵢ) p(x|ωᵢ) for densities that are no Gaussians, with more samples where they are steep."""

    def weighted(unit: Floats) -> Floats:
        logs = fit.model.log_densities(fit.model.preparation_(window.queries(unit[:, None])))
        return fit.per_class(fit.model.priors_ * np.exp(np.minimum(logs, 700)), 0).T

    curves = weighted(unit)
    # A peak may be too narrow for the even samples, but it has a point under it.
    added = np.setdiff1d(window.unit(window.plane.places(fit.problem.points)).clip(0, 1), unit)
    added = added[:: 1 + 3 * len(added) // MOST_SAMPLES]
    for _ in range(_MOST_HALVINGS if fit.cuts is None else 0):
        unit, order = np.unique(np.concatenate([unit, added]), return_index=True)
        curves = np.hstack([curves, weighted(added)])[:, order]
        steep = np.abs(np.diff(curves)).max(axis=0) > _STEEP * curves.max()
        added = ((unit[:-1] + unit[1:]) / 2)[steep]
        if not 0 < len(added) <= MOST_SAMPLES - len(unit):
            break
    return unit, curves
