import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_wine
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC

from tests.support.browser import chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def wine():
    """A pipeline that was fitted on a data frame with text labels, and that data."""
    X, y = load_wine(return_X_y=True, as_frame=True)
    y = y.map({0: "Barolo", 1: "Grignolino", 2: "Barbera"})
    return make_pipeline(StandardScaler(), SVC()).fit(X, y), X, y


@pytest.fixture(scope="session")
def houses():
    """The same, with text, categories, booleans, codes, gaps and a shuffled index."""
    random = np.random.default_rng(0)
    X = pd.DataFrame(
        {
            "town": random.choice(["Ayr", "Bath", "Cork"], 120, p=[0.2, 0.6, 0.2]),
            "area": random.normal(90, 20, 120),
            "age": random.uniform(0, 100, 120),
            "rooms": np.repeat([2, 3], 60),
            "garden": random.random(120) < 0.7,
            "heating": pd.Categorical(random.choice(["oil", "gas"], 120), ["oil", "gas", "wood"]),
        },
        index=random.permutation(120),
    )
    y = pd.Series(np.where(X.area - X.age / 2 + 30 * (X.town == "Cork") > 70, "dear", "cheap"))
    X.iloc[:3, 1] = np.nan
    columns = make_column_transformer(
        (OneHotEncoder(), ["town", "rooms", "garden", "heating"]),
        remainder=make_pipeline(SimpleImputer(), StandardScaler()),
    )
    return make_pipeline(columns, LogisticRegression()).fit(X, y), X, y


@pytest.fixture(scope="session")
def decades():
    """A faultless model of points that spread over four powers of ten, and those points."""
    X = 10 ** np.random.default_rng(0).uniform([0, -2], [4, 2], (300, 2))
    y = (X[:, 1] > 0.01 * X[:, 0] + 0.05).astype(int)
    return LogisticRegression(C=1e9, max_iter=10_000, tol=1e-10).fit(X, y), X, y
