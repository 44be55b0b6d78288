"""Mistakes that a model wrote without seeing the wrong versions, each with its right twin."""

import numpy as np
import pytest

import boundary_lab as bl
from tests.support.coursework import written

KNN_FANCY_VOTES = """
def predict(X, y, queries):
    classes, c = np.unique(y, return_inverse=True)
    out = []
    for q in queries:
        near = np.argsort(np.linalg.norm(X - q, axis=1))[:5]
        votes = np.zeros(len(classes))
        np.add.at(votes, c[near], 1)
        out.append(next(classes[j] for j in c[near] if votes[j] == votes.max()))
    return np.array(out)
"""
KNN_UNSORTED_WEIGHTS = """
def predict(X, y, queries):
    out = []
    for q in queries:
        d = np.linalg.norm(X - q, axis=1)
        votes = {}
        for rank, i in enumerate(np.argsort(d)[:3]):
            votes[y[i]] = votes.get(y[i], 0) + 1 / (d[i] + 1e-12)
        out.append(max(votes, key=votes.get))
    return np.array(out)
"""
KNN_DELETE_SHIFT = """
from collections import Counter
def predict(X, y, queries):
    out = []
    for q in queries:
        d, labels, near = list(np.linalg.norm(X - q, axis=1)), list(y), []
        for _ in range(min(3, len(d))):
            i = int(np.argmin(d))
            near.append(labels.pop(i))
            del d[i]
        out.append(Counter(near).most_common(1)[0][0])
    return np.array(out)
"""
KNN_QUERY_SCALING = """
from collections import Counter
class Mine:
    def fit(self, X, y):
        self.m, self.s = X.mean(0), np.where(X.std(0) > 0, X.std(0), 1)
        self.Z, self.y = (X - self.m) / self.s, np.asarray(y)
        return self
    def predict(self, Q):
        Q = (Q - self.m) / self.s
        near = np.argsort(((Q[:, None] - self.Z) ** 2).sum(2), axis=1)[:, :3]
        return np.array([Counter(r).most_common(1)[0][0] for r in self.y[near]])
"""
QDA_CHOLESKY = """
def predict(X, y, queries):
    classes, g = np.unique(y), []
    for c in classes:
        A = X[y == c]
        L = np.linalg.cholesky(np.atleast_2d(np.cov(A.T)))
        z = np.linalg.solve(L, (queries - A.mean(0)).T)
        g.append(-0.5 * (z ** 2).sum(0) - np.log(np.diag(L)).sum() + np.log(len(A) / len(X)))
    return classes[np.argmax(g, axis=0)]
"""
NB_COUNTER_PRIORS = """
from collections import Counter
class Mine:
    def fit(self, X, y):
        self.c, counts = np.unique(y), Counter(y)
        self.p = np.array([counts[c] for c in self.c]) / len(y)
        self.m = np.array([X[y == c].mean(0) for c in self.c])
        self.v = np.array([X[y == c].var(0, ddof=1) for c in self.c])
        return self
    def predict(self, Q):
        g = -0.5 * ((Q[:, None] - self.m) ** 2 / self.v + np.log(self.v)).sum(2)
        return self.c[(g + np.log(self.p)).argmax(1)]
"""
LDA_INT_MEANS = """
class Mine:
    def fit(self, X, y):
        X = np.asarray(X)
        self.c, c, n = np.unique(y, return_inverse=True, return_counts=True)
        M = np.zeros((len(n), X.shape[1]), dtype=float)
        for j in range(len(n)):
            M[j] = X[c == j].mean(0)
        R = X - M[c]
        self.W = np.linalg.solve(R.T @ R / (len(X) - len(n)), M.T)
        self.b = -0.5 * (M.T * self.W).sum(0) + np.log(n / len(X))
        return self
    def predict(self, Q):
        return self.c[(Q @ self.W + self.b).argmax(1)]
"""
PARZEN_SUM_PRODUCT = """
def predict(X, y, queries):
    classes, g = np.unique(y), []
    for c in classes:
        logk = -0.5 * ((queries[:, None] - X[y == c]) / 0.8) ** 2
        n = logk.shape[1]
        logp = (np.logaddexp.reduce(logk.sum(2), axis=1) - np.log(n))
        g.append(logp + np.log(n / len(X)))
    return classes[np.argmax(g, axis=0)]
"""
PARZEN_ABS_MAX = """
def predict(X, y, queries):
    classes, n = np.unique(y, return_counts=True)
    out = []
    for q in queries:
        u = (q - X) / 2.0
        inside = np.abs(u).max(1) < 0.5
        k = np.array([inside[y == c].sum() for c in classes])
        out.append(classes[np.argmax(k if k.any() else n)])
    return np.array(out)
"""
PARZEN_SHARED_STATE = """
class Mine:
    points = {}
    def fit(self, X, y):
        self.points = {}  # fresh
        for c in np.unique(y):
            self.points[c] = X[y == c]
        return self
    def predict(self, Q):
        names = list(self.points)
        squares = [((Q[:, None] - A) ** 2).sum(2) for A in self.points.values()]
        g = [np.logaddexp.reduce(-0.5 * one, axis=1) for one in squares]
        return np.array([names[j] for j in np.argmax(g, axis=0)])
"""
PERCEPTRON = """
class Mine:
    def fit(self, X, y):
        self.c = np.unique(y)
        t = np.where(y == self.c[-1], 1, -1)
        A = np.c_[X, np.ones(len(X))]
        w = np.zeros(A.shape[1])
        for epoch in range(20):
            wrong = False
            for a, s in zip(A, t):
                if s * (w @ a) <= 0:
                    w += s * a
                    wrong = True
            if not wrong:
                break
        self.w = w
        return self
    def predict(self, Q):
        return np.where(Q @ self.w[:-1] + self.w[-1] > 0, self.c[-1], self.c[0])
"""
PERCEPTRON_OF_MANY = """
class Mine:
    def fit(self, X, y):
        self.c, t = np.unique(y, return_inverse=True)
        self.W, self.b = np.zeros((len(self.c), X.shape[1])), np.zeros(len(self.c))
        for epoch in range(20):
            for x, j in zip(X, t):
                g = self.W @ x + self.b
                own, g[j] = g[j], -np.inf
                r = g.argmax()
                if own <= g[r]:
                    self.W[j] += x; self.b[j] += 1
                    self.W[r] -= x; self.b[r] -= 1
        return self
    def predict(self, Q):
        return self.c[(Q @ self.W.T + self.b).argmax(1)]
"""
SOFTMAX = """
class Mine:
    def fit(self, X, y):
        self.c, t = np.unique(y, return_inverse=True)
        self.m, self.s = X.mean(0), np.where(X.std(0) > 0, X.std(0), 1)
        Z, T, n = (X - self.m) / self.s, np.eye(len(self.c))[t], len(X)
        W, b = np.zeros((X.shape[1], len(self.c))), np.zeros(len(self.c))
        for _ in range(3000):
            S = Z @ W + b
            P = np.exp(S - S.max(axis=1, keepdims=True))
            P /= P.sum(axis=1, keepdims=True)
            gW, gb = (Z.T @ (P - T) + W) / n, (P - T).mean(axis=0)
            W, b = W - 0.5 * gW, b - 0.5 * gb
            if max(np.abs(gW).max(), np.abs(gb).max()) < 1e-7:
                break
        self.W, self.b = W, b
        return self
    def predict(self, Q):
        return self.c[((Q - self.m) / self.s @ self.W + self.b).argmax(1)]
"""

# `like`, the right code, and what is replaced in it.
CASES = {
    "knn_fancy_votes": (
        {"type": "knn", "k": 5},
        KNN_FANCY_VOTES,
        "np.add.at(votes, c[near], 1)",
        "votes[c[near]] += 1",
    ),
    "knn_unsorted_weights": (
        {"type": "knn", "k": 3, "weights": "distance"},
        KNN_UNSORTED_WEIGHTS,
        "votes[y[i]] = votes.get(y[i], 0) + 1 / (d[i] + 1e-12)",
        "votes[y[i]] = votes.get(y[i], 0) + 1 / (d[rank] + 1e-12)",
    ),
    "knn_delete_shift": (
        {"type": "knn", "k": 3},
        KNN_DELETE_SHIFT,
        "near.append(labels.pop(i))",
        "near.append(labels[i])",
    ),
    "knn_query_scaling": (
        {"type": "knn", "k": 3, "standardize": True},
        KNN_QUERY_SCALING,
        "Q = (Q - self.m) / self.s",
        "Q = (Q - Q.mean(0)) / self.s",
    ),
    "qda_cholesky": (
        {"type": "gaussian", "covariance": "full"},
        QDA_CHOLESKY,
        "z = np.linalg.solve(L, (queries - A.mean(0)).T)",
        "z = np.linalg.solve(L.T, (queries - A.mean(0)).T)",
    ),
    "nb_counter_priors": (
        {"type": "gaussian", "covariance": "diagonal"},
        NB_COUNTER_PRIORS,
        "self.p = np.array([counts[c] for c in self.c]) / len(y)",
        "self.p = np.array(list(counts.values())) / len(y)",
    ),
    "lda_int_means": (
        {"type": "gaussian", "covariance": "shared"},
        LDA_INT_MEANS,
        "M = np.zeros((len(n), X.shape[1]), dtype=float)",
        "M = np.zeros((len(n), X.shape[1]), dtype=X.dtype)",
    ),
    "parzen_sum_product": (
        {"type": "parzen", "width": 0.8},
        PARZEN_SUM_PRODUCT,
        "logp = (np.logaddexp.reduce(logk.sum(2), axis=1) - np.log(n))",
        "logp = (np.logaddexp.reduce(logk, axis=1) - np.log(n)).sum(1)",
    ),
    "parzen_abs_max": (
        {"type": "parzen", "kernel": "box", "width": 2.0},
        PARZEN_ABS_MAX,
        "inside = np.abs(u).max(1) < 0.5",
        "inside = np.abs(u.max(1)) < 0.5",
    ),
    "parzen_shared_state": (
        {"type": "parzen", "width": 1.0},
        PARZEN_SHARED_STATE,
        "        self.points = {}  # fresh\n",
        "",
    ),
    "perc_spent_zip": (
        {"type": "perceptron", "epochs": 20, "keep": "last"},
        PERCEPTRON,
        "        for epoch in range(20):\n",
        "        rows = zip(A, t)\n        for epoch in range(20):\n",
        "for a, s in zip(A, t):",
        "for a, s in rows:",
    ),
    "perc_inplace_row": (
        {"type": "perceptron", "epochs": 20, "keep": "last"},
        PERCEPTRON,
        "w += s * a",
        "a *= s\n                    w += a",
    ),
    "perc_stale_rival": (
        {"type": "perceptron", "epochs": 20, "keep": "last"},
        PERCEPTRON_OF_MANY,
        "self.W[r] -= x; self.b[r] -= 1",
        "self.W[r] -= x",
    ),
    "log_bias_axis": (
        {"type": "logistic", "penalty": 1},
        SOFTMAX,
        "gW, gb = (Z.T @ (P - T) + W) / n, (P - T).mean(axis=0)",
        "gW, gb = (Z.T @ (P - T) + W) / n, (P - T).mean()",
    ),
    "log_stop_abs": (
        {"type": "logistic", "penalty": 1},
        SOFTMAX,
        "if max(np.abs(gW).max(), np.abs(gb).max()) < 1e-7:",
        "if abs(gW.sum() + gb.sum()) < 1e-7:",
    ),
    "log_penalty_paren": (
        {"type": "logistic", "penalty": 1},
        SOFTMAX,
        "gW, gb = (Z.T @ (P - T) + W) / n, (P - T).mean(axis=0)",
        "gW, gb = Z.T @ (P - T) / n + W, (P - T).mean(axis=0)",
    ),
}
# These decide just as a listed wrong version does.
NAMED = {
    "knn_fancy_votes": "Only the nearest",
    "perc_spent_zip": "after one pass",
    "log_bias_axis": "There is no bias",
    "log_penalty_paren": "n times too strong",
}
CLUES = {
    "knn_delete_shift": "the order of the rows",
    "nb_counter_priors": "the order of the rows",
    "knn_unsorted_weights": "the order of the rows",
    "knn_query_scaling": "the other queries",
    "lda_int_means": "integers or floats",
}


@pytest.mark.parametrize("name", CASES)
def test_it_is_caught_and_given_no_wrong_name(name):
    like, source, *replacements = CASES[name]
    right, wrong = written(source), written(source, *replacements)
    assert bl.check(right, like)
    report = bl.check(wrong, like)
    assert not report
    assert NAMED[name] in report.mistake if name in NAMED else report.mistake is None
    assert "Where books differ" not in str(report)
    assert CLUES[name] in str(report) if name in CLUES else "depends on" not in str(report)
    if name == "parzen_shared_state":
        assert "belongs to the class" in report.fault
        return

    # The printed example, pasted back, parts the twins.
    example, pasted = report.example, {"np": np}
    exec(str(example), pasted)
    X, y, queries = pasted["X"], pasted["y"], pasted["queries"]
    assert len(y) <= 8
    answers = [
        one(X, y, queries) if callable(one) else one.fit(X, y).predict(queries)
        for one in (right, wrong)
    ]
    assert [one[0] for one in answers] == [example.expected, example.got]


def test_votes_that_are_left_from_the_query_before_get_a_clue():
    def predict(X, y, queries):
        out, votes = [], {}
        for query in queries:
            for at in np.linalg.norm(X - query, axis=1).argsort()[:5]:
                votes[y[at]] = votes.get(y[at], 0) + 1
            out.append(max(votes, key=votes.get))
        return out

    report = bl.check(predict, {"type": "knn", "k": 5})
    assert report.mistake is None
    assert "depends on the other queries" in str(report)
