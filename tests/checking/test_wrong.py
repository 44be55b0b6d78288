"""Each listed mistake is named, and shown in an example that is small, round and true."""

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

import boundary_lab as bl
from boundary_lab.checking.like import read_like
from boundary_lab.foreign import adapt
from tests.support import coursework as code
from tests.support.coursework import written

K3, K5 = {"type": "knn", "k": 3}, {"type": "knn", "k": 5}
QDA, LDA = {"type": "gaussian"}, {"type": "gaussian", "covariance": "shared"}
NAIVE = {"type": "gaussian", "covariance": "diagonal"}
PARZEN = {"type": "parzen", "width": 1.5}
BOX = PARZEN | {"kernel": "box"}
PERCEPTRON = {"type": "perceptron", "epochs": 5, "rate": 0.5}
DESCENT = {"type": "logistic", "rate": 0.2, "steps": 20}
PENALISED = DESCENT | {"penalty": 3}

SQUARES, WINNER = "((queries[:, None] - X) ** 2).sum(axis=2)", "votes.argmax(axis=1)"
FIRST = (WINNER, "(100 * votes - voters).argmax(axis=1)")
MANHATTAN = (SQUARES, "abs(queries[:, None] - X).sum(axis=2)")
FIVE = ("k=3", "k=5")
OWN = "= own\n"
ZERO = "t * (self.w @ x + self.b) <= 0"
SCALED = "X, queries = (X - X.mean(0)) / X.std(0), (queries - {0}.mean(0)) / {0}.std(0)\n    d = "

# The names of the mistakes, `like`, the right code, and what is replaced in it.
LISTED = [
    ("first class", K3, code.KNN, *FIRST),
    ("last class", K3, code.KNN, WINNER, "(100 * votes + voters).argmax(axis=1)"),
    ("farthest voter", K3, code.KNN, ":k]]", ":k]][:, ::-1]"),
    (
        "first to reach",
        K5,
        code.KNN,
        *FIVE,
        "voters[:, None]).sum",
        "voters[:, None]).__and__(np.tri(k, dtype=bool)).sum",
    ),
    ("one too few", K5, code.KNN, "k=3", "k=4"),
    ("one too many", K3, code.KNN, "k=3", "k=4"),
    ("one too many", K5, code.KNN, "k=3", "k=6"),
    ("nearest alone", K5, code.KNN, "k=3", "k=1"),
    ("no nearest", K3, code.KNN, ":k]]", "1 : k + 1]]"),
    ("farthest", K3, code.KNN, "argsort(d", "argsort(-d"),
    ("manhattan", K3, code.KNN, *MANHATTAN),
    ("chebyshev", K3, code.KNN, "** 2).sum", "** 2).max"),
    ("euclidean", K3 | {"metric": "manhattan"}, code.KNN),
    ("signed", K3, code.KNN, SQUARES, "(queries[:, None] - X).sum(axis=2) ** 2"),
    ("first class+manhattan", K3, code.KNN, *FIRST, *MANHATTAN),
    ("unweighted", K3 | {"weights": "distance"}, code.KNN),
    (
        "position",
        K3,
        code.KNN,
        "    d = ",
        "    y = np.unique(y, return_inverse=True)[1]\n    d = ",
    ),
    ("two features", K3, code.KNN, "** 2).sum", "** 2)[..., :2].sum"),
    ("no last point", K3, code.KNN, "- X)", "- X[:-1])"),
    ("standardised", K3, code.KNN, "d = ", SCALED.format("X")),
    ("unstandardised", K3 | {"standardize": True}, code.KNN),
    ("no priors", QDA, code.GAUSSIAN, " + np.log(prior)", ""),
    ("no logarithm", QDA, code.GAUSSIAN, "np.log(prior)", "prior"),
    ("frequencies", QDA | {"priors": "equal"}, code.GAUSSIAN),
    ("no determinant", QDA, code.GAUSSIAN, " - np.log(np.linalg.det(S)) / 2", ""),
    ("whole determinant", QDA, code.GAUSSIAN, "det(S)) / 2", "det(S))"),
    ("plus determinant", QDA, code.GAUSSIAN, "- np.log(np", "+ np.log(np"),
    ("bare determinant", QDA, code.GAUSSIAN, "np.log(np.linalg.det(S))", "np.linalg.det(S)"),
    ("no inverse", QDA, code.GAUSSIAN, "np.linalg.inv(S)", "S"),
    ("no half", QDA, code.GAUSSIAN, "square / 2", "square"),
    ("root", QDA, code.GAUSSIAN, "square / 2", "np.sqrt(square) / 2"),
    ("mle", QDA, code.GAUSSIAN, ".T)", ".T, bias=True)"),
    (
        "mle+no determinant",
        QDA,
        code.GAUSSIAN,
        ".T)",
        ".T, bias=True)",
        "det(S)) / 2",
        "det(S)) * 0",
    ),
    ("mle", LDA, code.GAUSSIAN, OWN, "= [pooled] * 99\n", "sum(sizes)", "len(y)"),
    ("unbiased", QDA | {"estimator": "mle"}, code.GAUSSIAN),
    ("shared", QDA, code.GAUSSIAN, OWN, "= [pooled] * 99\n"),
    ("diagonal", QDA, code.GAUSSIAN, OWN, "= [np.diag(np.diag(S)) for S in own]\n"),
    ("full", LDA, code.GAUSSIAN),
    ("plain mean", LDA, code.GAUSSIAN, OWN, "= [np.mean(own, axis=0)] * 99\n"),
    ("all points", LDA, code.GAUSSIAN, OWN, "= [np.cov(X.T)] * 99\n"),
    ("deviations", NAIVE, code.GAUSSIAN, OWN, "= [np.diag(np.diag(S) ** 0.5) for S in own]\n"),
    ("lowest", QDA, code.GAUSSIAN, "argmax", "argmin"),
    ("no priors", PARZEN, code.PARZEN, " * np.mean(y == c)", ""),
    ("priors twice", PARZEN, code.PARZEN, ".mean(axis=1)", ".sum(axis=1)"),
    ("no half", PARZEN, code.PARZEN, "-0.5 *", "-"),
    ("variance", PARZEN, code.PARZEN, "/ h", "/ h**0.5"),
    ("root", PARZEN, code.PARZEN, ".sum(axis=2)", ".sum(axis=2) ** 0.5"),
    ("too wide", BOX, code.BOX, "<= 0.5", "<= 1"),
    ("ball", BOX, code.BOX, "(np.abs(u) <= 0.5).all(axis=2)", "np.linalg.norm(u, axis=2) < 0.5"),
    ("other kernel", BOX, code.PARZEN),
    ("no bias", PERCEPTRON, code.PERCEPTRON, "self.b += rate * t", "pass"),
    ("bias sign", PERCEPTRON, code.PERCEPTRON, "self.b +=", "self.b -="),
    ("bias rate", PERCEPTRON, code.PERCEPTRON, "+= rate * t", "+= t"),
    ("bias unused", PERCEPTRON, code.PERCEPTRON, "@ self.w + self.b)", "@ self.w)"),
    ("wrong way", PERCEPTRON, code.PERCEPTRON, "rate=0.5", "rate=-0.5"),
    ("always", PERCEPTRON, code.PERCEPTRON, ZERO, "True"),
    ("never", PERCEPTRON, code.PERCEPTRON, "<= 0", "< 0"),
    ("one epoch", PERCEPTRON, code.PERCEPTRON, "range(5)", "range(1)"),
    ("one epoch", {"type": "perceptron"}, code.PERCEPTRON, "range(5)", "range(1)"),
    ("epoch too few", PERCEPTRON, code.PERCEPTRON, "range(5)", "range(1, 5)"),
    ("backwards", PERCEPTRON, code.PERCEPTRON, "zip(X, y)", "zip(X[::-1], y[::-1])"),
    ("restart", PERCEPTRON, code.PERCEPTRON, "+= rate * t", "+= rate * t; break"),
    ("margin", PERCEPTRON, code.PERCEPTRON, "<= 0", "<= 1"),
    ("zero and one", PERCEPTRON | {"labels": [0, 1]}, code.PERCEPTRON, "np.sign(", "0 < ("),
    ("summed", DESCENT, code.LOGISTIC, " / len(X)", "", "error.mean()", "error.sum()"),
    ("bias summed", DESCENT, code.LOGISTIC, "error.mean()", "error.sum()"),
    ("uphill", DESCENT, code.LOGISTIC, "p - y", "y - p"),
    ("no bias", DESCENT, code.LOGISTIC, "error.mean()", "0"),
    ("step too few", DESCENT, code.LOGISTIC, "range(steps)", "range(1, steps)"),
    ("no rate", DESCENT, code.LOGISTIC, "rate * ", ""),
    ("no sigmoid", DESCENT, code.LOGISTIC, "p - y", "X @ w + b - y"),
    ("sigmoid sign", DESCENT, code.LOGISTIC, "exp(-", "exp("),
    ("squared error", DESCENT, code.LOGISTIC, "p - y", "(p - y) * p * (1 - p)"),
    ("signs", DESCENT, code.LOGISTIC, "p - y", "p - (2 * y - 1)"),
    ("score above half", DESCENT, code.LOGISTIC, "b > 0", "b > 0.5"),
    ("unscaled queries", DESCENT, code.LOGISTIC, "(queries - mean) / deviation", "queries"),
    ("unpenalised", PENALISED, code.LOGISTIC),
    (
        "bias penalised",
        PENALISED,
        code.LOGISTIC,
        "@ error)",
        "@ error + 3 * w)",
        "error.mean()",
        "(error.mean() + 3 * b / len(X))",
    ),
]


@pytest.mark.parametrize("case", LISTED, ids=lambda case: f"{case[1]['type']}: {case[0]}")
def test_a_listed_mistake_is_named_and_shown(case):
    names, like, *source = case
    thing, textbook = written(*source), read_like(like)
    report = bl.check(thing, like)
    assert not report.agrees
    words = " ".join(textbook.mistakes()[one] for one in names.split("+"))
    assert words in (report.mistake or "").split(" Or: "), str(report)

    example = report.example
    assert len(example.y) <= (8 if like["type"] == "knn" else 12), str(report)
    values = np.vstack([example.X, example.query])
    assert np.array_equal(values, values.round(1)), str(report)
    mine = adapt(thing).fresh().model
    mine.fit(example.X, example.y)
    assert mine.predict(example.query[None])[0] == example.got != example.expected
    # The page's working, for the scene that it opens, comes to the same label.
    options = {name: one for name, one in report.classifier.items() if name != "type"}
    model = type(textbook.model)(**options, priors=report.to_json()["scene"]["priors"])
    assert model.fit(example.X, example.y).predict([example.query])[0] == example.expected


def test_scikit_learn_gives_tied_votes_to_the_first_class():
    report = bl.check(KNeighborsClassifier(3), K3)
    assert (
        report.mistake == "Tied votes go to the first class. They should go to the nearest voter."
    )


def test_mistakes_that_cannot_be_told_apart_are_both_given():
    mistake = bl.check(written(code.KNN, "k=3", "k=2"), K3).mistake
    assert mistake.startswith("Only the nearest")
    assert mistake.endswith(" Or: There is one neighbour too few.")


UNLISTED = {
    "cubes": (K3, code.KNN, SQUARES, "(abs(queries[:, None] - X) ** 3).sum(axis=2)"),
    "whole distances": (K3, code.KNN, "argsort(d", "argsort(d.astype(int)"),
    "rounded distances": (K3, code.KNN, "argsort(d", "argsort(d.round(2)"),
    "sizes alone": (K3, code.KNN, "queries[:, None] - X", "abs(queries[:, None]) - abs(X)"),
    "a cap": (K3, code.KNN, "argsort(d", "argsort(np.minimum(d, 9999)"),
    "the first 100 points": (K3, code.KNN, "- X)", "- X[:100])"),
    "no repeats": (K3, code.KNN_IN_LOOPS, "found.sort()", "found = sorted(set(found))"),
    "a tie rule that is listed only with two features": (
        K3,
        code.KNN,
        WINNER,
        "(100 * votes - voters * (X.shape[1] == 2)).argmax(axis=1)",
    ),
    "medians": (QDA, code.GAUSSIAN, "X[y == c].mean(axis=0)", "np.median(X[y == c], axis=0)"),
    "1/Σ": (QDA, code.GAUSSIAN, "np.linalg.inv(S)", "(1 / (S + 1e-9))"),
    "log10": (QDA, code.GAUSSIAN, "np.log(prior)", "np.log10(prior)"),
    "a large ridge": (QDA, code.GAUSSIAN, ".T)", ".T) + 0.01 * np.eye(X.shape[1])"),
    "a wider window": (PARZEN, code.PARZEN, "h=1.5", "h=1.55"),
    "a falling rate": (PERCEPTRON, code.PERCEPTRON, "rate * t", "t / (epoch + 1)"),
    "a start of ones": (PERCEPTRON, code.PERCEPTRON, "zeros", "ones"),
    "the bias a step ahead": (
        DESCENT,
        code.LOGISTIC,
        "error.mean()",
        "(1 / (1 + np.exp(-X @ w - b)) - y).mean()",
    ),
    "n − 1 in the gradient": (DESCENT, code.LOGISTIC, "/ len(X)", "/ (len(X) - 1)"),
}


@pytest.mark.parametrize("name", UNLISTED)
def test_another_mistake_is_caught_and_gets_no_name(name):
    like, *source = UNLISTED[name]
    report = bl.check(written(*source), like)
    assert (report.agrees, report.mistake, report.fault) == (False, None, None), str(report)
    assert len(report.example.y) <= 12 or name == "the first 100 points", str(report)
