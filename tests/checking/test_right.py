"""Right classifiers pass, in whatever style, and under whatever convention `like` leaves open."""

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression, Perceptron
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import boundary_lab as bl
from boundary_lab.checking.like import read_like
from tests.support import coursework as code
from tests.support.coursework import written

KNN = {"type": "knn", "k": 3}
QDA = {"type": "gaussian"}
PERCEPTRON = {"type": "perceptron", "epochs": 5}
DESCENT = {"type": "logistic", "rate": 0.2, "steps": 20}
RAW = ("X, queries = (X", "_ = (X")

RIGHT = {
    "k-NN, vectorised": (written(code.KNN), KNN),
    "k-NN, in loops": (written(code.KNN_IN_LOOPS), KNN),
    "k-NN, as a class": (type(written(code.KNN_IN_LOOPS)), KNN),
    "k-NN, of one row": (written(code.KNN_OF_ONE_ROW), KNN),
    "k-NN, in 32 bits": (written(code.KNN, "axis=2))", "axis=2)).astype('f')"), KNN),
    "k-NN, two classes": (
        written(code.KNN, "return voters[", "return np.sign(voters.sum(axis=1))  # "),
        KNN | {"labels": [-1, 1]},
    ),
    "QDA": (written(code.GAUSSIAN), QDA),
    "QDA, by densities": (written(code.GAUSSIAN_OF_ONE_ROW), QDA),
    "LDA": (
        written(code.GAUSSIAN, "= own\n", "= [pooled] * len(own)\n"),
        QDA | {"covariance": "shared"},
    ),
    "Parzen": (written(code.PARZEN), {"type": "parzen", "width": 1.5}),
    "Parzen, a closed box": (written(code.BOX), {"type": "parzen", "width": 1.5, "kernel": "box"}),
    "perceptron, ±1": (written(code.PERCEPTRON), PERCEPTRON),
    "perceptron, 0 and 1, to the end": (written(code.PERCEPTRON_OF_BITS), {"type": "perceptron"}),
    "perceptron, 0 is negative": (
        written(code.PERCEPTRON_OF_BITS, ">= 0", "> 0"),
        {"type": "perceptron"},
    ),
    "perceptron, by np.sign": (
        written(
            code.PERCEPTRON,
            "if t * (self.w @ x + self.b) <= 0:",
            "if t := t - np.sign(self.w @ x + self.b):",
        ),
        PERCEPTRON,
    ),
    "descent": (written(code.LOGISTIC), DESCENT),
    "descent, on raw features": (written(code.LOGISTIC, *RAW), DESCENT),
    "descent, ±1": (
        written(
            code.LOGISTIC,
            *("error = p - y", "error = -y / (1 + np.exp(y * (X @ w + b)))"),
            *("(queries @ w + b > 0).astype(int)", "np.sign(queries @ w + b)"),
        ),
        DESCENT,
    ),
    "descent, penalised": (
        written(code.LOGISTIC, "(X.T @ error)", "(X.T @ error + 3 * w)"),
        DESCENT | {"penalty": 3},
    ),
    "descent, softmax": (written(code.SOFTMAX), DESCENT),
    "descent, to the minimum": (
        written(code.LOGISTIC, "rate=0.2, steps=20", "rate=1, steps=500"),
        {"type": "logistic"},
    ),
    "sklearn, 1-NN": (KNeighborsClassifier(1), {"type": "knn", "k": 1}),
    "sklearn, any tie": (
        KNeighborsClassifier(p=1),
        KNN | {"k": 5, "metric": "manhattan", "ties": "any"},
    ),
    "sklearn, weighted": (
        KNeighborsClassifier(3, weights="distance"),
        KNN | {"weights": "distance"},
    ),
    "sklearn, standardised": (
        make_pipeline(StandardScaler(), KNeighborsClassifier(1, metric="cosine")),
        KNN | {"k": 1, "metric": "cosine", "standardize": True},
    ),
    "sklearn, QDA": (QuadraticDiscriminantAnalysis(), QDA | {"estimator": "mle"}),
    "sklearn, LDA": (
        LinearDiscriminantAnalysis("lsqr"),
        QDA | {"covariance": "shared", "estimator": "mle"},
    ),
    "sklearn, naive Bayes": (GaussianNB(), QDA | {"covariance": "diagonal", "estimator": "mle"}),
    "sklearn, nearest mean": (
        NearestCentroid(),
        QDA | {"covariance": "spherical", "priors": "equal"},
    ),
    "sklearn, perceptron": (Perceptron(shuffle=False, max_iter=5, tol=None), PERCEPTRON),
    "sklearn, logistic": (LogisticRegression(), {"type": "logistic"}),
    "sklearn, logistic, standardised": (
        make_pipeline(StandardScaler(), LogisticRegression(C=4)),
        {"type": "logistic", "penalty": 0.25, "standardize": True},
    ),
}


@pytest.mark.parametrize("name", RIGHT)
def test_right_code_agrees(name):
    report = bl.check(*RIGHT[name])
    assert report.agrees, str(report)
    assert (report.example, report.mistake, report.fault) == (None, None, None)


@pytest.mark.parametrize(
    "like",
    [
        {"type": "knn"},
        {"type": "knn", "k": 4, "metric": "chebyshev"},
        {"type": "knn", "k": 15, "metric": "minkowski", "p": 3, "standardize": True},
        {"type": "knn", "k": 3, "metric": "mahalanobis", "weights": "distance"},
        *({"type": "gaussian", "covariance": one} for one in ("full", "shared", "diagonal")),
        {"type": "gaussian", "covariance": "spherical", "standardize": True, "estimator": "mle"},
        {"type": "parzen", "width": 0.02},
        {"type": "parzen", "width": 1, "kernel": "box", "standardize": True},
        {"type": "perceptron"},
        {"type": "perceptron", "epochs": 3, "keep": "last", "zero": "negative"},
        {"type": "perceptron", "start": [1, -1, 0.5], "rate": 0.3, "steps": 4},
        {"type": "logistic", "penalty": 2},
        {"type": "logistic", "rate": 0.5, "steps": np.int64(10)},
    ],
    ids=str,
)
def test_the_plain_formulas_are_the_models(like):
    report = bl.check(read_like(like).model, like)
    assert report.agrees, str(report)
