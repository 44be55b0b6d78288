"""The normal distribution's masses, beside SciPy's."""

import numpy as np
import pytest
from scipy import integrate, special

from boundary_lab.evaluation.mass import interval_masses, owens_t


def test_both_tails_keep_their_digits():
    ends = np.r_[-np.inf, np.linspace(-37, 0, 75)]
    expected = np.diff(special.ndtr(ends))
    assert interval_masses(ends) == pytest.approx(expected, rel=1e-12, abs=0)
    assert interval_masses(-ends[::-1]) == pytest.approx(expected[::-1], rel=1e-12, abs=0)
    assert interval_masses(np.array([-1.0, 2])) == pytest.approx(np.diff(special.ndtr([-1, 2])))


def test_owens_t_is_scipys():
    slopes = np.r_[0, 1, np.geomspace(1e-9, 1e9, 90), np.linspace(0.5, 2, 30), 1e100]
    heights = np.r_[1e-100, np.geomspace(1e-6, 1, 20), np.linspace(1, 36, 71), 1e9]
    h, a = (axis.ravel() for axis in np.meshgrid(heights, np.r_[slopes, -slopes]))
    assert owens_t(h, a) == pytest.approx(special.owens_t(h, a), rel=1e-12, abs=1e-16)


@pytest.mark.parametrize("h", [0.1, 3, 8, 12, 30])
def test_owens_t_is_its_integral_far_into_the_tails(h):
    def integrand(x):
        return np.exp(-h * h * (1 + x * x) / 2) / (1 + x * x) / (2 * np.pi)

    slopes = np.array([1e-9, 0.01, 0.3, 0.99, 1, 1.01, 5])
    expected = [integrate.quad(integrand, 0, a, epsabs=0, epsrel=1e-13)[0] for a in slopes]
    assert owens_t(np.full(len(slopes), h), slopes) == pytest.approx(expected, rel=1e-12, abs=0)
