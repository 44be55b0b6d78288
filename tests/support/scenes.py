"""Seeded scenes, and the classifiers that every contract is checked over."""

import json

import numpy as np

from app.web.schemas.scene import Scene
from app.web.settings import Settings

METRICS = [
    {"metric": "euclidean"},
    {"metric": "manhattan"},
    {"metric": "chebyshev"},
    {"metric": "minkowski", "p": 3.5},
    {"metric": "cosine"},
    {"metric": "mahalanobis"},
]
COVARIANCES = ["full", "shared", "diagonal", "spherical"]
KNN = [{"type": "knn"} | metric for metric in METRICS]
GAUSSIAN = [{"type": "gaussian", "covariance": model} for model in COVARIANCES]
FITTED = [
    *KNN,
    {"type": "knn", "weights": "distance", "standardize": True},
    {"type": "knn", "weights": "distance", "metric": "cosine", "standardize": True},
    *GAUSSIAN,
    {"type": "gaussian", "estimator": "mle"},
    {"type": "logistic"},
]


def named(options):
    return "-".join(map(str, options.values()))


def blobs(seed, size=60, classes=3, features=2, lattice=False):
    """Overlapping classes. On a lattice there are repeated rows and ties everywhere."""
    random = np.random.default_rng(seed)
    codes = np.arange(size) % classes
    centres = random.normal(0, 1.5, (classes, features))
    shapes = np.eye(features) + random.normal(0, 0.3, (classes, features, features))
    points = centres[codes] + (shapes[codes] @ random.normal(size=(size, features, 1)))[..., 0]
    points = np.round(1.5 * points) if lattice else points
    return {"points": points.tolist(), "labels": [chr(ord("A") + code) for code in codes]}


def stakes(seed, classes=3):
    """Uneven priors and a loss matrix with no pattern."""
    random = np.random.default_rng(seed)
    names = [chr(ord("A") + code) for code in range(classes)]
    return {
        "priors": {name: random.uniform(0.2, 1) for name in names},
        "loss": {a: {b: random.uniform(0.5, 3) for b in names if a != b} for a in names},
    }


def gaussian(mean, covariance, prior=0.5):
    return {"prior": prior, "components": [{"mean": mean, "covariance": covariance}]}


BELLS = {
    "classifier": {"type": "bayes"},
    "truth": {"A": gaussian([0], [[0.5]]), "B": gaussian([1], [[0.5]])},
}


def fit(scene, **fields):
    return Scene.model_validate_json(json.dumps(scene | fields), context=Settings()).fit()
