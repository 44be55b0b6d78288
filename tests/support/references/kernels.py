from itertools import combinations

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.neighbors import KernelDensity
from sklearn.svm import SVC

from tests.support.references.base import Reference, decide, prices_of, priors_of


def _standardised(scene, query):
    points, query = np.array(scene["points"], float), np.array(query, float)
    if not scene["classifier"].get("standardize"):
        return points, query
    mean, deviation = points.mean(axis=0), points.std(axis=0)
    return (points - mean) / deviation, (query - mean) / deviation


def _usual_width(scene, points, is_box):
    rows = np.array(scene["points"])
    distinct = sorted({tuple(row[::-1]): at for at, row in enumerate(rows)}.items())
    points = points[[at for _, at in distinct]]
    count, features = points.shape
    held = int(count ** (0.8 if features == 1 else 0.5))
    ranked = np.sort(cdist(points, points, "chebyshev" if is_box else "euclidean"))
    radius = np.median(ranked[:, held - 1] + ranked[:, held]) / 2
    return 2 * radius if is_box else radius / np.sqrt(features + 2)


def parzen(scene, query, leave_out=None):
    """A row left out changes neither the scale, the width nor the priors."""
    options, labels = scene["classifier"], np.array(scene["labels"])
    points, query = _standardised(scene, query)
    classes, is_box = sorted(set(scene["labels"])), options.get("kernel") == "box"
    width = options.get("width") or _usual_width(scene, points, is_box)
    groups = [points[(labels == name) & (np.arange(len(labels)) != leave_out)] for name in classes]

    def log_density(own):
        if not is_box:
            # In one leaf, since the tree's bounds lose a density that is very small.
            estimate = KernelDensity(bandwidth=width, leaf_size=len(own)).fit(own)
            return estimate.score_samples([query])[0]
        inside = (abs(own - query) < width / 2 * (1 - 1e-9)).all(axis=1)
        return np.log(inside.mean()) if inside.any() else -np.inf

    logs = np.array([log_density(own) if len(own) else -np.inf for own in groups])
    present = [len(own) > 0 for own in groups]
    likelihoods = np.exp(logs - logs.max()) if logs.max() > -np.inf else present
    joint = priors_of(scene, classes) * likelihoods
    return decide(scene, classes, joint / joint.sum())


def gram(options, points):
    """The SVM's kernel, as a function of two sets of rows."""
    variance = points.var() if options.get("kernel") == "polynomial" else points.var(axis=0).mean()
    gamma = options.get("gamma") or 1 / (points.shape[1] * variance)
    return {
        "rbf": lambda A, B: np.exp(-gamma * cdist(A, B, "sqeuclidean")),
        "linear": lambda A, B: A @ B.T,
        "polynomial": lambda A, B: (1 + gamma * A @ B.T) ** options.get("degree", 3),
    }[options.get("kernel", "rbf")]


def _coefficients(K, y, C):
    """α y and b from scikit-learn. It keeps the kernel in single precision, so the equations of the
    points that it finds on the margin are then solved once more."""
    found = SVC(kernel="precomputed", tol=1e-8).fit(K, y, sample_weight=C)
    beta, b = np.zeros(len(y)), found.intercept_[0]
    beta[found.support_] = found.dual_coef_[0]
    free = (abs(beta) > 1e-6 * C) & (abs(beta) < C * (1 - 1e-6))
    if not free.any():
        return beta, b
    system = np.pad(K[np.ix_(free, free)], (0, 1), constant_values=1)
    system[-1, -1] = 0
    change = np.linalg.lstsq(system, np.r_[(y - K @ beta - b)[free], -beta.sum()], 1e-12)[0]
    beta[free] += change[:-1]
    return beta, b + change[-1]


def svm(scene, query):
    options, labels = scene["classifier"], np.array(scene["labels"])
    points, query = _standardised(scene, query)
    classes, kernel = sorted(set(scene["labels"])), gram(options, points)
    votes, leads = np.zeros((2, len(classes)))
    prices = prices_of(scene, classes)
    for i, j in combinations(range(len(classes)), 2):
        rows = np.isin(labels, [classes[i], classes[j]])
        own, y = points[rows], np.where(labels[rows] == classes[j], 1, -1)
        price = np.where(y > 0, prices[j, i], prices[i, j])
        beta, b = _coefficients(kernel(own, own), y, options.get("C", 1) * price)
        f = kernel(query[None], own)[0] @ beta + b
        votes[j if f > 1e-7 else i] += 1
        leads[[i, j]] += -f, f
    scores = [0, leads[1]] if len(classes) == 2 else votes + leads / (3 * (abs(leads) + 1))
    return classes[np.round(scores, 7).argmax()], np.array(scores)


def _is_standardised(options):
    return bool(options.get("standardize"))


REFERENCES = {
    "parzen": Reference(
        parzen,
        lambda scene, row: parzen(scene, scene["points"][row], leave_out=row)[1],
        ignores_each_unit=_is_standardised,
    ),
    "svm": Reference(
        svm,
        ignores_origin=lambda options: (
            _is_standardised(options) or options.get("kernel") != "polynomial"
        ),
        ignores_common_unit=lambda options: (
            _is_standardised(options) or options.get("kernel") != "linear"
        ),
        ignores_each_unit=_is_standardised,
    ),
}
