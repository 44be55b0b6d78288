"""The disputed area, where it is thin."""

import numpy as np
import pytest
from shapely.geometry import shape

from tests.support.scenes import blobs, fit

VIEW = {"x": [-5, 5], "y": [-5, 5]}


def test_a_hairline_between_two_boundaries_stays_whole(ask):
    scene = {"points": [[0, 0], [1, 2], [0.5, 1]] * 3 + [[3, 6]], "labels": [*"ABA" * 3, "B"]}
    both = [{"type": "logistic", "penalty": penalty} for penalty in (1, 1.01)]
    answer = ask("disagreement", scene, classifiers=both, view=VIEW)
    region = shape(answer["region"])
    assert len(region.geoms) == 1
    assert 0 < answer["share"] < 5e-4
    assert answer["share"] == pytest.approx(region.area / 100, rel=0.02)


@pytest.mark.parametrize("other", [{"metric": "cosine", "k": 9}, {"type": "gaussian"}])
def test_wedges_that_are_thinner_than_a_pixel_count(ask, other):
    scene, both = blobs(1, 1200), [{"metric": "cosine", "k": 1}, other]
    answer = ask("disagreement", scene, classifiers=both, view=VIEW)
    queries = np.random.default_rng(0).uniform(-5, 5, (100_000, 2))
    first, second = (fit(scene, classifier=one).classify(queries) for one in both)
    assert shape(answer["region"]).is_valid
    assert answer["share"] == pytest.approx((first != second).mean(), abs=0.004)
