"""How much of a standard normal distribution lies in an interval, or in a polygon."""

import math

import numpy as np
from numpy.polynomial.legendre import leggauss

from boundary_lab.arrays import Floats
from boundary_lab.budget import batches

_NODES, _WEIGHTS = leggauss(24)
# Beyond so many standard deviations, a Gaussian is under 1e-16 of its peak.
_REACH = 8.6


def upper_tail(x: Floats) -> Floats:
    """Q(x) = 1 − Φ(x), which keeps its digits however small it is."""
    doubled = np.fromiter(map(math.erfc, (x.ravel() / math.sqrt(2)).tolist()), float, x.size)
    return np.asarray(doubled.reshape(x.shape) / 2)


def owens_t(h: Floats, a: Floats) -> Floats:
    """T(h, a) = 1/2π ∫₀ᵃ exp(−h²(1 + x²)/2) / (1 + x²) dx, for h > 0."""
    slope = np.abs(a)
    steep = slope > 1
    # For a > 1, T(h, a) = (Q(h) + Q(ah))/2 − Q(h) Q(ah) − T(ah, 1/a).
    ah = slope * h
    t = _integrate(np.where(steep, ah, h), np.where(steep, 1 / np.maximum(slope, 1), slope))
    near, far = upper_tail(h[steep]), upper_tail(ah[steep])
    t[steep] = (near + far) / 2 - near * far - t[steep]
    return np.copysign(t, a)


def _integrate(h: Floats, a: Floats) -> Floats:
    """T(h, a) for 0 ≤ a ≤ 1, by Gauss-Legendre quadrature over the part that has any mass."""
    a, t = np.minimum(a, _REACH / h), np.empty(len(h))
    for batch in batches(len(h), len(_NODES)):
        spread = 1 + ((_NODES[:, None] + 1) / 2 * a[batch]) ** 2
        t[batch] = _WEIGHTS @ (np.exp(-(h[batch] ** 2) / 2 * spread) / spread)
    return t * a / (4 * np.pi)


def interval_masses(ends: Floats) -> Floats:
    """Φ(b) − Φ(a) between consecutive `ends`."""
    tails = upper_tail(np.abs(ends))
    # Φ is a step at 0, less a tail. Kept apart, the step cannot swallow a small tail.
    above = ends > 0
    return np.diff(above.astype(float)) - np.diff(np.where(above, tails, -tails))


def triangle_masses(starts: Floats, ends: Floats) -> Floats:
    """The mass of the triangle from the origin to each edge, negative if it runs clockwise.

    Summed over the edges of a polygon, this is the polygon's mass, as with the shoelace formula
    for its area. A triangle is its wedge less what lies beyond the edge: Owen's T function.
    """
    along = ends - starts
    along /= np.maximum(np.hypot(*along.T), 1e-300)[:, None]
    height = starts[:, 0] * along[:, 1] - starts[:, 1] * along[:, 0]
    distance = np.maximum(np.abs(height), 1e-100)

    def from_foot(points: Floats) -> Floats:
        slope = (points * along).sum(axis=1) / distance
        mass: Floats = np.arctan(slope) / (2 * np.pi) - owens_t(distance, slope)
        return mass

    masses: Floats = np.sign(height) * (from_foot(ends) - from_foot(starts))
    return masses
