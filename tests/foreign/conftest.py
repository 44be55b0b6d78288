import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from shapely import contains_xy
from shapely.geometry import shape

import boundary_lab as bl
from boundary_lab.library.inputs.predictor import Predictor


@pytest.fixture(scope="session")
def table():
    """Two columns, in units that differ, and the codes of three classes."""
    random, codes = np.random.default_rng(0), np.repeat([0, 1, 2], 50)
    rows = np.array([[0, 0], [3, 0], [0, 3]])[codes] + random.normal(size=(150, 2))
    return pd.DataFrame(rows * [1, 2], columns=["wing span", "mass"]), codes


@pytest.fixture(scope="module")
def shows(start):
    """Holds that every function shows a model as `expected` does. That takes an array of rows, and
    gives what the model `has`, with a column for each of `labels`."""

    def check(model, X, y, labels, expected, has="probabilities"):
        rows, labels = np.asarray(X, float), np.array(labels, object)
        places = np.random.default_rng(1).uniform(rows.min(axis=0), rows.max(axis=0), (300, 2))
        truth = np.asarray(expected(places), float)
        truth = np.column_stack([1 - truth, truth]) if truth.ndim == 1 else truth
        decided = labels[truth.argmax(axis=1)]
        assert len(set(decided)) > 1

        regions = bl.regions(model, X, y)
        assert set(regions) == set(labels)
        inside = {label: contains_xy(shape(one), *places.T) for label, one in regions.items()}
        assert np.mean([inside[label][at] for at, label in enumerate(decided)]) > 0.98

        ax = bl.plot(model, X, y, confidence=has is not None, ax=Figure().subplots())
        assert {one.get_text() for one in ax.get_legend().texts} == set(map(str, labels))
        assert bl.plane(model, X, "pca", y=y).faithful(X) == 1

        change, moved = bl.nearest_change(model, X, places[0], y=y), places[0].copy()
        for feature, (_, value) in change.changes.items():
            moved[list(X.columns).index(feature) if hasattr(X, "columns") else feature] = value
        there = np.ravel(expected(moved[None] + 1e-6 * (moved - places[0])))
        assert decided[0] != change.label
        assert change.label == labels[there.argmax() if len(there) > 1 else int(there[0] > 0.5)]

        answer = start(X, y, model).ask("predict", queries=places.tolist())
        assert answer["labels"] == list(map(str, decided))
        if has == "probabilities":
            order = [answer["classes"].index(str(label)) for label in labels]
            assert np.array(answer["posteriors"])[:, order] == pytest.approx(truth, abs=1e-5)
        else:
            predictor = Predictor.of(model, X, y=y)
            assert (predictor.has_probabilities, predictor.has_scores) == (False, has == "scores")
        if has == "scores":
            scores = predictor.scores_by_label(places)[:, list(map(predictor.labels.index, labels))]
            assert np.diff(scores) == pytest.approx(np.diff(truth), abs=1e-4)

    return check
