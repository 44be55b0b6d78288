"""How much further the nearest change that is found is than the true one.

python -m benchmarks.changes [ROWS]
"""

import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from sklearn import datasets
from sklearn.ensemble import RandomForestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import boundary_lab as bl
from benchmarks.support.figures import print_table
from boundary_lab.arrays import Floats, Ints
from tests.support import true_changes


def cases(X: Floats, y: Ints) -> Iterator[tuple[str, Any, Callable[[Floats, float], float]]]:
    """Each model, with a function from a row and the distance found to the true one."""
    tree = DecisionTreeClassifier(random_state=0).fit(X, y)
    yield "Tree", tree, lambda row, _: true_changes.of_tree(tree, X, row)
    neighbour = KNeighborsClassifier(1).fit(X, y)
    yield "1-NN", neighbour, lambda row, _: true_changes.of_nearest_neighbour(X, y, row)
    svm = SVC(C=10).fit(X, y == 1)
    yield "RBF SVM", svm, lambda row, _: true_changes.of_smooth_score(svm, X, row, starts=4)
    if X.shape[1] == 2:
        forest = RandomForestClassifier(30, random_state=0)
        for name, model in [("5-NN", KNeighborsClassifier(5)), ("Forest", forest)]:
            predict = model.fit(X, y).predict
            yield name, model, lambda *own, f=predict: true_changes.on_a_grid(f, X, *own)


def excesses(rows: int) -> Iterator[list[str]]:
    for name, (X, y) in {
        "Moons": datasets.make_moons(300, noise=0.3, random_state=0),
        "Iris": datasets.load_iris(return_X_y=True),
        "Wine": datasets.load_wine(return_X_y=True),
        "Breast cancer": datasets.load_breast_cancer(return_X_y=True),
        "Digits": datasets.load_digits(return_X_y=True),
    }.items():
        held, kept = np.split(np.random.default_rng(0).permutation(len(X)), [rows])
        X = X[:, X[kept].std(axis=0) > 0]
        X = StandardScaler().fit(X[kept]).transform(X)
        for kind, model, truth in cases(X[kept], y[kept]):
            began = time.process_time()
            found = [bl.nearest_change(model, X[kept], row).distance for row in X[held]]
            seconds = (time.process_time() - began) / rows
            true = np.array([truth(*one) for one in zip(X[held], found, strict=True)])
            true = np.where(np.isfinite(true), true, found)  # the grid holds nothing nearer
            # A held-out row can lie on a tree's very cut.
            excess = (found - true) / np.maximum(true, 1e-3)
            shares = [f"{share:z.1%}" for share in np.quantile(excess, [0, 0.5, 1])]
            yield [f"{name}, {X.shape[1]} features", kind, *shares, f"{seconds:.2f}"]


if __name__ == "__main__":
    headings = ["Data", "Model", "Least excess", "Median", "Most", "CPU, s"]
    print_table(headings, excesses(int(sys.argv[1]) if sys.argv[1:] else 20))
