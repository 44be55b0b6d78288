"""The moments of a set of points with each point left out in turn."""

import numpy as np

from app.arrays import Floats
from app.classifiers.covariance import Moments, outer


def moments_without_each(points: Floats) -> Moments:
    """A stack of n: entry i describes every point but the i-th.

    It joins the points before i to those after it. Subtracting point i from the total would be
    shorter, but leaves rounding noise just where the rest is constant or singular.
    """
    before, after = _running(points), _running(points[::-1])
    count_after, mean_after = after.count[::-1], after.mean[::-1]
    count = before.count + count_after
    share_after = count_after / np.maximum(count, 1)
    gap = mean_after - before.mean
    mean = np.where(before.count[:, None] > 0, before.mean + share_after[:, None] * gap, mean_after)
    between = (before.count * share_after)[:, None, None] * outer(gap)
    return Moments(count, mean, before.scatter + after.scatter[::-1] + between)


def _running(points: Floats) -> Moments:
    """Entry i describes the first i points, by Welford's update."""
    count = np.arange(len(points), dtype=float)
    offsets = points - points[0]
    mean = _sums_before(offsets) / np.maximum(count, 1)[:, None]
    growth = (count / (count + 1))[:, None, None] * outer(offsets - mean)
    return Moments(count, points[0] + mean, _sums_before(growth))


def _sums_before(terms: Floats) -> Floats:
    return np.cumulative_sum(terms[:-1], axis=0, include_initial=True)
