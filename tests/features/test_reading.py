"""Cells of numbers, text and gaps, as Python and the API take them."""

import datetime

import numpy as np
import pandas as pd
import pytest

from boundary_lab.api.calls import answer
from boundary_lab.api.context import Context
from boundary_lab.api.limits import Limits
from boundary_lab.features.reading import read_rows, read_table
from boundary_lab.numerics.repeats import row_order
from boundary_lab.refusal import Refusal

ROWS = [[1.5, "b"], [None, "a"], [3, None]]
VALUES = [[1.5, 1], [np.nan, 0], [3, np.nan]]


@pytest.mark.parametrize(
    "X",
    [
        ROWS,
        np.array(ROWS, dtype=object),
        [[np.float32(1.5), np.str_("b")], [float("nan"), "a"], [np.int64(3), float("nan")]],
        [[1.5, "b"], ["", "a"], [3, " "]],
        pd.DataFrame(ROWS),
        pd.DataFrame(ROWS).convert_dtypes(),
        pd.DataFrame(ROWS).astype({1: "category"}),
    ],
)
def test_each_way_to_write_a_table_gives_the_same(X):
    table = read_table(X)
    np.testing.assert_array_equal(table.values, VALUES)
    assert [column.categories for column in table.columns] == [None, ("a", "b")]


def test_columns_make_codes_into_categories_and_give_their_order():
    declared = [{"type": "category"}, {"categories": ["low", "high", "unused"]}, {"type": "number"}]
    table = read_table([[10, "high", " 1.5"], [2, "low", 2], ["2", "low", None]], declared)
    assert table.columns[0].categories == ("2", "10")
    np.testing.assert_array_equal(table.values, [[1, 1, 1.5], [0, 0, 2], [0, 0, np.nan]])
    np.testing.assert_array_equal(read_rows([[10.0, "odd", "7"]], table.columns), [[1, -1, 7]])


def test_a_pandas_categorical_declares_itself():
    sizes = pd.DataFrame({"size": pd.Categorical([3, 1, 3], categories=[3, 2, 1])})
    table = read_table(sizes)
    assert (table.columns[0].name, table.columns[0].categories) == ("size", ("3", "2", "1"))
    assert table.values[:, 0].tolist() == [0, 2, 0]


def test_the_columns_of_an_import_say_which_feature_each_is():
    declared = [
        {"name": "id", "feature": None},
        {"name": "kind", "feature": 1, "type": "text", "categories": ["b", "a"]},
        {"name": "mass", "feature": 0, "type": "number"},
    ]
    assert [column.name for column in read_table(ROWS, declared).columns] == ["mass", "kind"]


@pytest.mark.parametrize(
    ("X", "declared", "message"),
    [
        ([[1, datetime.date(2020, 1, 1)]], None, r"X\[0\]\[1\]: it is a date"),
        (np.array([[1, 2], [3, [4]]], dtype=object), None, r"X\[1\]\[1\]: it is a list"),
        ([["a", 1], ["b", float("inf")]], None, r"X\[1\]\[1\]: it is infinite"),
        (ROWS, {"a": "category"}, "columns: give a list"),
        (ROWS, [None, {"type": "words"}], "type of “column 2” must be"),
    ],
)
def test_python_names_the_fault(X, declared, message):
    with pytest.raises(ValueError, match=message):
        read_table(X, declared)


SCENE = {"points": [[1, "a"], [2, "b"], [3, "a"]], "labels": list("ABA"), "queries": [[1, "a"]]}
NUMBER, ONLY_A = {"type": "number"}, {"categories": ["a"]}


@pytest.mark.parametrize(
    ("change", "field", "cause"),
    [
        ({"points": [[1, "a"], ["4+", "b"], [3, "a"]]}, "points[1][0]", "“4+” is text among"),
        ({"points": [[1, "a"], [2, "b"], [3, 7]]}, "points[2][1]", "7 is a number among text"),
        ({"points": [[1, None], [2, "1"], [3, "2.5"]]}, "points[1][1]", "a number in quotes"),
        ({"points": [[1, "a"], [True, "b"], [3, "a"]]}, "points[1][0]", "number, text, or null"),
        ({"points": [[1, "a"], [2, ["b"]], [3, "a"]]}, "points[1][1]", "number, text, or null"),
        ({"columns": [None, NUMBER]}, "points[0][1]", "“a” is text, but its column is numbers"),
        ({"columns": [None, ONLY_A]}, "points[1][1]", "“b” is not one of the categories"),
        ({"columns": [None]}, "columns", "each of the 2 features once"),
        ({"columns": [{"feature": 1}, None]}, "columns", "each of the 2 features once"),
        ({"columns": [None, {"categories": ["a", "b", "a"]}]}, "columns", "must all differ"),
        ({"columns": [None, {"typ": "number"}]}, "columns[1].typ", "no such field"),
        ({"queries": [[1, "a"], ["1", "a"]]}, "queries[1][0]", "its column is numbers"),
        ({"queries": [[1, 0]]}, "queries[0][1]", "0 is a number, but its column is text"),
        ({"queries": [["1e99", "a"]], "columns": [NUMBER, None]}, "queries", "larger in size"),
        ({"queries": [["1e999", "a"]], "columns": [NUMBER, None]}, "queries[0][0]", "infinite"),
        ({"queries": [[1, "a"]] * 4}, "queries", "8 cells are more than the limit of 6"),
    ],
)
def test_the_api_names_the_cell(change, field, cause):
    with pytest.raises(Refusal) as refused:
        answer("predict", SCENE | change, Context(Limits(max_cells=6)))
    assert refused.value.field == field
    assert cause in refused.value.cause


@pytest.mark.parametrize("features", [2, 12])
def test_rows_sort_as_in_numpy(features):
    random = np.random.default_rng(0)
    X = random.choice([-np.inf, -2.5, -0.0, 0, 1e-300, 3, np.nan], (3000, features))
    X[:, 2:] = np.minimum(np.sign(X[:, 2:]), 0)  # so that the first features settle ties
    X[::2, -1] = random.normal(size=1500).round(3)  # of which some tie and some do not
    y = random.integers(3, size=len(X))
    np.testing.assert_array_equal(row_order(X, y), np.lexsort((*X.T, y)))
    np.testing.assert_array_equal(row_order(X), np.lexsort(X.T))


@pytest.mark.parametrize("declared", [{"name": "Class"}, {"type": "category"}])
def test_a_categorical_keeps_its_categories_whatever_else_is_declared(declared):
    X = pd.DataFrame({"class": pd.Categorical([1, 3], categories=[3, 2, 1])})
    assert read_table(X, [declared]).columns[0].categories == ("3", "2", "1")


def test_the_bins_of_pandas_are_categories():
    table = read_table(pd.DataFrame({"age": pd.cut([30, 5, np.nan], [0, 18, 65])}))
    assert table.columns[0].categories == ("(0, 18]", "(18, 65]")
    np.testing.assert_array_equal(table.values[:, 0], [1, 0, np.nan])
