"""`X`, `y` and `model` of an explorer are what its page last reported."""

import numpy as np
import pandas as pd
from sklearn.base import clone

import boundary_lab as bl


def test_a_table_that_is_left_alone_comes_back_as_it_was(houses):
    model, X, y = houses
    with bl.explore(X, y, model, show=False) as lab:
        pd.testing.assert_frame_equal(lab.X, X.reset_index(drop=True))
        pd.testing.assert_series_equal(lab.y, y)
        assert lab.model is model
    with bl.explore(X, y, show=False) as lab:
        again = clone(lab.model).fit(X, y)
        assert again.predict(X).tolist() == lab.model.predict(lab.X).tolist()


def test_a_blank_canvas_has_no_points():
    with bl.explore(show=False) as lab:
        assert (lab.X.shape, lab.y.shape, lab.X.dtype) == ((0, 2), (0,), np.float64)
