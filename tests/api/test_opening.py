"""The settings that a table opens with."""

import numpy as np
import pytest
from sklearn.datasets import load_digits, load_iris

from boundary_lab.api.context import Context
from boundary_lab.api.endpoints.tables import dataset
from boundary_lab.api.registry import SPECS
from tests.support.opening import BOUND, as_csv, import_bytes, imported, validated

SCALABLE = [spec for spec in SPECS if "standardize" in spec.schema.model_fields]
ALL = {spec.type: {"standardize": True} for spec in SCALABLE}
Y = np.arange(200) % 2
NOISE = np.random.default_rng(0).normal(size=(200, 2))


def opening(X, y=Y, **options):
    return import_bytes(as_csv(X, y), **options).opening


def errors(X, y=Y):
    return {one.title: one for one in validated(import_bytes(as_csv(X, y)), SCALABLE)}


def test_numbers_in_unlike_units_or_beside_categories_are_standardised():
    assert opening(NOISE * [1, 10]) == opening(NOISE[:6] * [1, 10], Y[:6]) == ALL
    assert dataset("wine", Context())["opening"] == ALL
    words = [["left" if a < 0 else "right", b] for a, b in NOISE.tolist()]
    assert opening(words) == ALL
    assert opening([row[:1] for row in words]) == {}


def test_a_small_exercise_and_a_second_file_stay_as_they_are():
    assert opening([[1, 2], [2, 1.5], [6, 5], [5, 3]], [0, 0, 1, 1]) == {}
    assert opening([[1, 0.3], [2, 0.1 + 0.2]], [0, 1]) == {}
    content = as_csv(NOISE * [1, 10], Y)
    assert import_bytes(content, labelled=False).opening == {}


@pytest.mark.parametrize("load", [load_iris, load_digits])
def test_features_whose_spreads_mean_something_keep_them(load):
    assert opening(*load(return_X_y=True)) == {"perceptron": {"standardize": True}}


def test_one_narrow_feature_that_parts_the_classes_is_not_drowned():
    wide = np.random.default_rng(1).normal(size=(200, 3)) * 1000
    assert opening(np.c_[wide, NOISE[:, 0] + 4 * Y]) == ALL


def test_a_table_that_cannot_be_fitted_still_opens():
    assert "knn" not in opening(NOISE * 1e-95)


def test_heights_and_weights_and_age_and_salary_open_well():
    bodies = errors((NOISE + 2.7 * Y[:, None]) * [6, 8] + [162, 58])
    assert bodies["Perceptron"].opening < 0.06
    buyers = errors((NOISE + [2.8, 0.8] * Y[:, None]) * [6, 20_000] + [30, 60_000])
    nearest = buyers["Nearest mean"]
    assert nearest.opening == nearest.scaled < nearest.unscaled / 2


@pytest.mark.long
@pytest.mark.parametrize(
    "name", ["PlayTennis.csv", "titanic.csv", "kidney.csv", "wine", "iris.data", "synth.tr"]
)
def test_no_classifier_opens_much_worse_than_with_the_better_scaling(name):
    found = validated(imported(name), SCALABLE)
    assert {one.title: one.excess for one in found if one.excess > BOUND} == {}


@pytest.mark.long
def test_a_standardised_window_is_wide_enough_for_many_categories():
    (parzen,) = validated(imported("telco.csv"), [one for one in SPECS if one.type == "parzen"])
    assert parzen.excess <= BOUND
