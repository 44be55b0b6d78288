from fractions import Fraction
from functools import cache

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from tests.support.references.base import Reference, decide, priors_of


def logistic(scene, queries, leave_out=None):
    """scikit-learn's posteriors. A refit keeps the scaling and the frequencies of all the rows."""
    scaler = StandardScaler().fit(scene["points"])
    classes, codes = np.unique(scene["labels"], return_inverse=True)
    kept = np.arange(len(codes)) != leave_out
    inverse_penalty = (2 if len(set(codes[kept])) == 2 else 1) / scene["classifier"].get(
        "penalty", 1
    )
    model = LogisticRegression(C=inverse_penalty, solver="newton-cholesky", tol=1e-10)
    model.fit(scaler.transform(scene["points"])[kept], codes[kept])
    posteriors = np.zeros((len(queries), len(classes)))
    posteriors[:, model.classes_] = model.predict_proba(scaler.transform(queries))
    posteriors *= priors_of(scene, classes) / np.bincount(codes[kept], minlength=len(classes)).clip(
        1
    )
    return posteriors / posteriors.sum(axis=1, keepdims=True)


def by_hand(rows):
    """Each number as the decimal that it was typed as."""
    exact = [[Fraction(str(value)) for value in row] for row in np.asarray(rows).tolist()]
    return np.array(exact, dtype=object)


def perceptron_updates(X, y, W, rate, epochs, slack=0):
    """The rule in whatever arithmetic its arrays have. Changes `W`, and lists the mistaken rows."""
    mistaken = []
    for _ in range(epochs):
        before = len(mistaken)
        for row, (x, label) in enumerate(zip(X, y, strict=True)):
            scores = W @ x
            if len(W) == 1:
                sign = 1 if label else -1
                if sign * scores[0] <= slack:
                    W[0] += rate * sign * x
                    mistaken.append(row)
                continue
            others = [j for j in range(len(W)) if j != label]
            rival = next(j for j in others if scores[j] >= max(scores[others]) - slack)
            if scores[label] <= scores[rival] + slack:
                W[label] += rate * x
                W[rival] -= rate * x
                mistaken.append(row)
        if len(mistaken) == before:
            break
    return mistaken


def perceptron(scene, x):
    options, (classes, y) = scene["classifier"], np.unique(scene["labels"], return_inverse=True)
    scaler = StandardScaler(with_mean=(on := options.get("standardize", False)), with_std=on)
    rows = scaler.fit(scene["points"]).transform([*scene["points"], x])
    *X, query = np.roll(PolynomialFeatures(options.get("degree", 1)).fit_transform(rows), -1, 1)
    scores = _trained(tuple(map(tuple, X)), tuple(y)) @ query
    scores = np.r_[0, scores] if len(classes) == 2 else scores
    return classes[np.argmax(scores >= scores.max() - 1e-9)], scores


@cache
def _trained(X, y):
    W = np.zeros((1 if max(y) == 1 else max(y) + 1, len(X[0])))
    perceptron_updates(np.array(X), y, W, 1, 100, slack=1e-9)
    return W


REFERENCES = {
    "perceptron": Reference(
        perceptron,
        ignores_origin=lambda options: options.get("standardize", False),
        ignores_common_unit=lambda options: options.get("standardize", False),
        ignores_each_unit=lambda options: options.get("standardize", False),
    ),
    "logistic": Reference(
        lambda scene, x: decide(scene, sorted(set(scene["labels"])), logistic(scene, [x])[0]),
        lambda scene, row: logistic(scene, [scene["points"][row]], leave_out=row)[0],
    ),
}
