import numpy as np
import pandas as pd
import pytest
from shapely import contains_xy
from shapely.geometry import shape

import boundary_lab as bl
from boundary_lab.library.predictor import Predictor


@pytest.fixture(scope="session")
def table():
    """Two columns, in units that differ, and the codes of three classes."""
    random, codes = np.random.default_rng(0), np.repeat([0, 1, 2], 50)
    rows = np.array([[0, 0], [3, 0], [0, 3]])[codes] + random.normal(size=(150, 2))
    return pd.DataFrame(rows * [1, 2], columns=["wing span", "mass"]), codes


@pytest.fixture(scope="session")
def shows():
    """Holds that every function shows a model as `expected` does, which takes an array of rows and
    gives their probabilities or scores, with a column for each of `labels`."""

    def check(model, X, y, labels, expected, has="probabilities"):
        rows, labels = np.asarray(X, float), np.array(labels, object)
        places = np.random.default_rng(1).uniform(rows.min(axis=0), rows.max(axis=0), (500, 2))
        truth = np.asarray(expected(places))
        decided = labels[truth.argmax(axis=1)]
        assert len(set(decided)) > 1

        regions = bl.regions(model, X, y)
        assert set(regions) == set(labels)
        inside = {label: contains_xy(shape(one), *places.T) for label, one in regions.items()}
        assert np.mean([inside[label][at] for at, label in enumerate(decided)]) > 0.98

        predictor = Predictor.of(model, X, y=y)
        assert predictor.has_probabilities == (has == "probabilities")
        order = [predictor.labels.index(label) for label in labels] if has else []
        if has == "probabilities":
            assert predictor.probabilities(places)[:, order] == pytest.approx(truth, abs=1e-5)
        elif has == "scores":
            scores = predictor.scores_by_label(places)[:, order]
            assert np.diff(scores) == pytest.approx(np.diff(truth), abs=1e-5)

        assert bl.plane(model, X, "pca", y=y).faithful(X) == 1
        change = bl.nearest_change(model, X, places[0], y=y)
        moved = places[0].copy()
        for feature, (_, value) in change.changes.items():
            moved[
                [one.name for one in predictor.table.sources].index(feature)
                if isinstance(feature, str)
                else feature
            ] = value
        assert decided[0] != change.label
        assert change.label == labels[np.argmax(expected(moved[None] + 1e-6 * (moved - places[0])))]

    return check
