import traceback

import numpy as np
import pytest

from boundary_lab.foreign import adapt

X = np.array([[0.0, 0], [1, 0], [0, 1], [5, 5], [6, 5], [5, 6]])
CODES, NAMES = np.repeat([0, 1], 3), np.repeat(["cat", "dog"], 3)
QUERIES = np.array([[6.0, 6], [0.5, 0.5]])


def nearest_to_one(X, y, query):
    return y[np.linalg.norm(X - query, axis=1).argmin()]


def nearest(X, y, queries):
    return [nearest_to_one(X, y, query) for query in queries]


class Nearest:
    def fit(self, X, y):
        self.X, self.y = X, y

    def predict(self, queries):
        return nearest(self.X, self.y, queries)


class OfOneRow(Nearest):
    def predict(self, x):
        return nearest_to_one(self.X, self.y, x)


class OnlyCodes(Nearest):
    def predict(self, queries):
        return [np.bincount([label]).argmax() for label in super().predict(queries)]


class GivesPositions(Nearest):
    def predict(self, queries):
        return np.searchsorted(np.unique(self.y), super().predict(queries))


LEARNERS = [nearest, nearest_to_one, Nearest, Nearest(), OfOneRow(), OnlyCodes(), GivesPositions()]


@pytest.mark.parametrize("y", [CODES, NAMES, CODES + 1])
@pytest.mark.parametrize("thing", LEARNERS)
def test_whatever_learns_is_fitted_and_gives_the_labels_of_y(thing, y):
    model = adapt(thing).fit(X, y)
    assert model.predict(QUERIES).tolist() == [y[-1], y[0]]
    assert model.fresh().fit(X, y[::-1]).predict(QUERIES).tolist() == [y[0], y[-1]]
    assert model.predict(QUERIES).tolist() == [y[-1], y[0]]
    assert not hasattr(thing, "X")


@pytest.mark.parametrize(
    "function",
    [
        lambda rows: rows[:, 0] + rows[:, 1] > 5,
        lambda row: row[0] + row[1] > 5,
        lambda row: 1 if row[0] > 3 else 0,
        lambda row: np.linalg.norm(row) > 4,
        lambda row: [-np.linalg.norm(row), -np.linalg.norm(row - 5)],
    ],
)
def test_a_function_of_one_row_is_told_from_one_of_many_though_rows_and_columns_are_as_many(
    function,
):
    assert adapt(function).predict(QUERIES[::-1]).tolist() == [0, 1]


def of_many(X, y, queries):
    first = queries[:, 0]
    return first + undefined  # noqa: F821


def of_one(X, y, query):
    first = float(query[0])
    return first + undefined  # noqa: F821


@pytest.mark.parametrize("y", [CODES, NAMES])
@pytest.mark.parametrize("function", [of_many, of_one])
def test_a_mistake_comes_through_as_its_own_exception_at_its_own_line(function, y):
    with pytest.raises(NameError) as caught:
        adapt(function).fit(X, y).predict(QUERIES)
    assert traceback.extract_tb(caught.tb)[-1].line.startswith("return first + undefined")
    assert caught.value.__context__ is None


def stops_early(X, y, queries):
    for query in queries:
        return [nearest_to_one(X, y, query)]
    return None


@pytest.mark.parametrize(
    ("function", "advice"),
    [
        (stops_early, r"the shape \(1,\) for 6 rows"),
        (lambda X, y, queries: np.ones((len(queries), 3)) / 3, "a column for each class"),
    ],
)
def test_a_wrong_shape_is_not_read_in_another_way(function, advice):
    with pytest.raises(ValueError, match=advice):
        adapt(function).fit(X, CODES)
