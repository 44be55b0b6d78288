"""P(ωᵢ) ∫ p(x|ωᵢ) dx over each decision region Rⱼ: the probability of each kind of outcome.

The regions are traced wherever the densities have any mass, whatever is on screen, and each
Gaussian is then integrated over them in closed form.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import checkpoint, paced
from boundary_lab.evaluation.mass import interval_masses, triangle_masses
from boundary_lab.fit import Fit
from boundary_lab.maps.landmarks import extent
from boundary_lab.maps.tracer import THRESHOLD_PRECISION, RegionTracer
from boundary_lab.maps.window import Window
from boundary_lab.models.densities import Densities
from boundary_lab.planes.slice import Slice
from boundary_lab.problem import Truth
from boundary_lab.refusal import Refusal

# Under 1e-8 of a Gaussian lies further out than this many standard deviations.
REACH = 6
# A Gaussian that is narrower than this share of the common window gets a window of its own.
NARROW = 1 / 60
SMOOTH_PRECISION = 2.0**-17
# A standard deviation must span so many floating-point numbers, or rounding decides the integral.
LEAST_STEPS = 1000
ADVICE = "use fewer components, or fewer narrow ones"


@dataclass(frozen=True)
class Rule:
    """A classifier of one feature: its labels from left to right, and where they change."""

    thresholds: Floats
    labels: Ints


def reference_densities(fit: Fit[Any]) -> Truth | None:
    """The true densities, or else the classifier's own, with the priors that go with them."""
    problem = fit.problem
    if problem.truth is not None:
        priors = problem.truth.priors if problem.priors is None else problem.priors
        return Truth(priors, problem.truth.densities)
    return Truth(fit.priors, fit.densities) if fit.densities else None


def same_densities(first: Densities, second: Densities) -> bool:
    parts = ("component_class", "weights", "means", "covariances")
    return all(np.array_equal(getattr(first, name), getattr(second, name)) for name in parts)


def whole_rule(fit: Fit[Any], densities: Densities) -> Rule:
    """What a classifier of one feature decides, wherever `densities` have any mass."""
    _check_resolution(densities)
    starts, labels = np.array([-np.inf]), np.zeros(1, dtype=np.intp)
    # A narrower window is traced more finely, so it overwrites its part of the wider ones.
    windows = sorted(_windows(densities), key=lambda pair: -pair[0].sides[0, 0])
    for position, (window, _) in enumerate(_paced(windows)):
        intervals = RegionTracer(fit, window).intervals()
        ends = window.coordinates(intervals.ends[:, None])[:, 0]
        ends[np.abs(ends) < THRESHOLD_PRECISION * window.sides[0, 0]] = 0
        if position == 0:
            starts, labels = np.r_[-np.inf, ends[1:-1]], intervals.labels
            continue
        before, after = np.searchsorted(starts, ends[0]), np.searchsorted(starts, ends[-1], "right")
        starts = np.r_[starts[:before], ends, starts[after:]]
        labels = np.r_[labels[:before], intervals.labels, labels[after - 1 :]]
    changes = np.r_[True, labels[1:] != labels[:-1]]
    return Rule(starts[changes][1:], labels[changes])


def outcome_probabilities(fit: Fit[Any], truth: Truth) -> Floats:
    """P(the truth is i and the decision is j), for one or two features. The last j is to reject."""
    densities = truth.densities
    if fit.problem.features == 1:
        return rule_probabilities(whole_rule(fit, densities), truth)
    _check_resolution(densities)
    masses = np.zeros((len(densities.component_class), densities.classes + 1))
    for window, components in _paced([pair for pair in _windows(densities) if len(pair[1])]):
        masses[components] = _plane_masses(RegionTracer(fit, window), densities, components)
    return _by_class(masses, truth)


def rule_probabilities(rule: Rule, truth: Truth) -> Floats:
    """The same for a rule on one feature."""
    densities = truth.densities
    ends = (np.r_[-np.inf, rule.thresholds, np.inf] - densities.means) * densities.whitening[:, 0]
    masses = [np.bincount(rule.labels, row, densities.classes + 1) for row in interval_masses(ends)]
    return _by_class(np.array(masses), truth)


def _paced(windows: list[tuple[Window, Ints]]) -> Iterator[tuple[Window, Ints]]:
    checkpoint(ADVICE)
    yield from windows[:1]
    # The first may hold many components, and says little of the cost of the others.
    yield from paced(windows[1:], ADVICE)


def _check_resolution(densities: Densities) -> None:
    deviations = 1 / np.linalg.norm(densities.whitening, axis=1)
    if (deviations < LEAST_STEPS * np.spacing(np.abs(densities.means))).any():
        cause = "a Gaussian is too narrow for floating point at its position; move it towards 0"
        raise Refusal("theoretical", cause)


def _by_class(masses: Floats, truth: Truth) -> Floats:
    densities = truth.densities
    outcomes = np.zeros((densities.classes, densities.classes + 1))
    np.add.at(outcomes, densities.component_class, densities.weights[:, None] * masses)
    return truth.priors[:, None] * outcomes


def _windows(densities: Densities) -> Iterator[tuple[Window, Ints]]:
    """A window around all components and one for each narrow one, with those that each is for."""
    ends = extent(densities, REACH)
    low, high = ends.min(axis=(0, 1)), ends.max(axis=(0, 1))
    plane = Slice.of_numbers(low, range(len(low)))
    narrowest = 1 / np.linalg.norm(densities.whitening * (high - low), ord=2, axis=(1, 2))
    yield Window(plane, low, np.diag(high - low)), np.flatnonzero(narrowest >= NARROW)
    for component in np.flatnonzero(narrowest < NARROW):
        sides = 2 * REACH * np.linalg.inv(densities.whitening[component]).T
        corner = densities.means[component] - sides.sum(axis=0) / 2
        yield Window(plane, corner, sides), np.array([component])


def _plane_masses(tracer: RegionTracer, densities: Densities, components: Ints) -> Floats:
    window = tracer.window
    tiling = tracer.tiling(SMOOTH_PRECISION if tracer.fit.smooth else None)
    labels, starts, ends = np.array(
        [
            (label, start, end)
            for label, polygons in tiling.polygons.items()
            for polygon in polygons
            for ring in polygon
            for start, end in pairwise(ring)
        ]
    ).T
    offsets = tiling.vertices @ window.sides

    masses = []
    for mean, white in zip(
        densities.means[components], densities.whitening[components], strict=True
    ):
        checkpoint()
        standard = (offsets + (window.low - mean)) @ white.T
        triangles = triangle_masses(standard[starts], standard[ends])
        masses.append(np.bincount(labels, triangles, densities.classes + 1).clip(0))
    return np.array(masses)
