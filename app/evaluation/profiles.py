"""The curves of the one-feature view: posteriors and prior-weighted densities along a line."""

import numpy as np

from app.arrays import Floats
from app.classifiers.base import Classifier, Facts
from app.classifiers.densities import Densities
from app.evaluation.integrals import reference_densities
from app.maps.window import Window
from app.regions.grid import nudged
from app.regions.intervals import Intervals

EVEN_SAMPLES = 301
MOST_THRESHOLDS = 500


def profiles(classifier: Classifier, window: Window, intervals: Intervals) -> Facts:
    problem = classifier.problem
    truth = reference_densities(classifier) if problem.truth else None
    fitted = classifier.densities
    if truth and fitted is truth.densities:
        fitted = None

    # Beside even samples: the thresholds, where shading ends, and the flanks of narrow peaks.
    unit = np.union1d(np.linspace(0, 1, EVEN_SAMPLES), intervals.ends[:MOST_THRESHOLDS])
    for densities in filter(None, (truth.densities if truth else None, fitted)):
        unit = np.union1d(unit, window.unit(densities.landmarks(window.at, window.axes)).clip(0, 1))
    queries = window.queries(unit[:, None])

    def weighted(densities: Densities, priors: Floats) -> Floats:
        return priors[:, None] * np.exp(np.minimum(densities.log_likelihoods(queries), 700))

    return {
        "x": queries[:, window.axes[0]],
        "posteriors": classifier.believe(window.queries(nudged(unit[:, None]))).posteriors.round(4),
        "truth": weighted(truth.densities, truth.priors) if truth else None,
        "fitted": weighted(fitted, classifier.priors) if fitted else None,
    }
