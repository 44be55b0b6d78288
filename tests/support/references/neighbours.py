import math

import numpy as np

from tests.support.references.base import Reference, decide, priors_of


def _distance(options, points):
    metric = options.get("metric", "euclidean")
    if metric == "mahalanobis":
        inverse = np.linalg.inv(np.atleast_2d(np.cov(points.T)))
        return lambda a, b: math.sqrt((a - b) @ inverse @ (a - b))
    if metric == "cosine":

        def chord(a, b):
            if not a.any() or not b.any():
                return math.sqrt(2)
            return math.dist(a / math.hypot(*a), b / math.hypot(*b))

        return chord
    p = {"euclidean": 2, "manhattan": 1, "chebyshev": np.inf}.get(metric) or options["p"]
    return lambda a, b: np.linalg.norm(a - b, p)


def knn(scene, query, leave_out=None):
    """The label and the posteriors. A row left out changes neither scale, Σ nor frequencies."""
    options, labels = scene["classifier"], scene["labels"]
    points, query, classes = np.array(scene["points"]), np.array(query), sorted(set(labels))
    if options.get("standardize"):
        mean, deviation = points.mean(axis=0), points.std(axis=0)
        points, query = (points - mean) / deviation, (query - mean) / deviation
    distance = _distance(options, points)
    slack = 1e-12 if options.get("metric") == "cosine" else 0

    ranked = sorted(
        (distance(query, points[row]), labels[row])
        for row in range(len(points))
        if row != leave_out
    )
    kth = ranked[options.get("k", 5) - 1][0]
    voters = [(d, label, 1) for d, label in ranked if d <= kth * (1 + 1e-9) + slack]
    if options.get("weights") == "distance":
        touching = [voter for voter in voters if voter[0] <= slack]
        voters = touching or [(d, label, 2 / d**2 if slack else 1 / d) for d, label, _ in voters]

    votes = np.array([sum(w for _, label, w in voters if label == name) for name in classes])
    votes = votes * priors_of(scene, classes) / [labels.count(name) for name in classes]
    nearest = [min((d for d, label, _ in voters if label == c), default=math.inf) for c in classes]
    return decide(scene, classes, votes / votes.sum(), nearest, slack)


REFERENCES = {
    "knn": Reference(
        knn,
        lambda scene, row: knn(scene, scene["points"][row], leave_out=row)[1],
        ignores_origin=lambda options: options.get("metric") != "cosine",
        ignores_each_unit=lambda options: (
            options.get("standardize") or options.get("metric") == "mahalanobis"
        ),
    ),
}
