"""Classifiers as a student might write them. A wrong one is a right one with some text replaced."""

KNN = """
def predict(X, y, queries, k=3):
    d = np.sqrt(((queries[:, None] - X) ** 2).sum(axis=2))
    voters = y[np.argsort(d, axis=1)[:, :k]]
    votes = (voters[:, :, None] == voters[:, None]).sum(axis=2)
    return voters[np.arange(len(queries)), votes.argmax(axis=1)]
"""
KNN_IN_LOOPS = """
import math
from collections import Counter

class Mine:
    def __init__(self, k=3):
        self.k = k

    def fit(self, X, y):
        self.points = [(list(x), label) for x, label in zip(X, y)]

    def predict(self, queries):
        labels = []
        for q in queries:
            found = []
            for x, label in self.points:
                total = 0
                for a, b in zip(x, q):
                    total += (a - b) ** 2
                found.append((math.sqrt(total), label))
            found.sort()
            labels.append(Counter(label for _, label in found[: self.k]).most_common(1)[0][0])
        return labels
"""
KNN_OF_ONE_ROW = """
def predict(X, y, x, k=3):
    d = np.array([np.sqrt(np.sum((x - row) ** 2)) for row in X])
    voters = list(y[np.argsort(d)[:k]])
    return max(voters, key=voters.count)
"""
GAUSSIAN = """
class Mine:
    def fit(self, X, y):
        self.classes = np.unique(y)
        self.means = [X[y == c].mean(axis=0) for c in self.classes]
        self.priors = [np.mean(y == c) for c in self.classes]
        own = [np.cov(X[y == c].T) for c in self.classes]
        sizes = [np.sum(y == c) - 1 for c in self.classes]
        pooled = sum(n * S for n, S in zip(sizes, own)) / sum(sizes)
        self.covariances = own
        return self

    def predict(self, queries):
        scores = []
        for mean, S, prior in zip(self.means, self.covariances, self.priors):
            d = queries - mean
            square = np.sum(d @ np.linalg.inv(S) * d, axis=1)
            scores.append(-square / 2 - np.log(np.linalg.det(S)) / 2 + np.log(prior))
        return self.classes[np.argmax(scores, axis=0)]
"""
GAUSSIAN_OF_ONE_ROW = """
def predict(X, y, x):
    def joint(c):
        own = X[y == c]
        S = np.cov(own, rowvar=False) + 1e-6 * np.eye(len(x))
        d = x - own.mean(axis=0)
        density = np.exp(-0.5 * d @ np.linalg.solve(S, d)) / np.sqrt(np.linalg.det(2 * np.pi * S))
        return density * len(own) / len(X)
    return max(set(y), key=joint)
"""
PARZEN = """
def predict(X, y, queries, h=1.5):
    u = (queries[:, None] - X) / h
    windows = np.exp(-0.5 * (u**2).sum(axis=2))
    classes = np.unique(y)
    scores = [windows[:, y == c].mean(axis=1) * np.mean(y == c) for c in classes]
    return classes[np.argmax(scores, axis=0)]
"""
BOX = PARZEN.replace("np.exp(-0.5 * (u**2).sum(axis=2))", "(np.abs(u) <= 0.5).all(axis=2)")
PERCEPTRON = """
class Mine:
    def fit(self, X, y, rate=0.5):
        self.w, self.b = np.zeros(X.shape[1]), 0
        for epoch in range(5):
            for x, t in zip(X, y):
                if t * (self.w @ x + self.b) <= 0:
                    self.w = self.w + rate * t * x
                    self.b += rate * t

    def predict(self, queries):
        return np.sign(queries @ self.w + self.b)
"""
PERCEPTRON_OF_BITS = """
def predict(X, y, queries):
    w, b = [0.0] * len(X[0]), 0.0
    def decide(x):
        return 1 if sum(a * c for a, c in zip(w, x)) + b >= 0 else 0
    while True:
        errors = 0
        for x, label in zip(X, y):
            step = 0.1 * (label - decide(x))
            w, b = [a + step * c for a, c in zip(w, x)], b + step
            errors += step != 0
        if not errors:
            return [decide(q) for q in queries]
"""
LOGISTIC = """
def predict(X, y, queries, rate=0.2, steps=20):
    mean, deviation = X.mean(axis=0), X.std(axis=0)
    X, queries = (X - mean) / deviation, (queries - mean) / deviation
    w, b = np.zeros(X.shape[1]), 0
    for _ in range(steps):
        p = 1 / (1 + np.exp(-(X @ w + b)))
        error = p - y
        w = w - rate * (X.T @ error) / len(X)
        b = b - rate * error.mean()
    return (queries @ w + b > 0).astype(int)
"""
SOFTMAX = """
def predict(X, y, queries):
    classes = np.unique(y)
    X, queries = (np.c_[rows, np.ones(len(rows))] for rows in (X, queries))
    W = np.zeros((X.shape[1], len(classes)))
    for _ in range(20):
        P = np.exp(X @ W - (X @ W).max(axis=1, keepdims=True))
        P /= P.sum(axis=1, keepdims=True)
        W -= 0.2 * X.T @ (P - (y[:, None] == classes)) / len(X)
    return classes[(queries @ W).argmax(axis=1)]
"""


def written(source, *replacements):
    """Its class `Mine` or its function `predict`, with each old text and then its new one."""
    for old, new in zip(replacements[::2], replacements[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    names = {}
    exec(compile(f"import numpy as np{source}", "<mine>", "exec"), names)
    return names["Mine"]() if "Mine" in names else names["predict"]
