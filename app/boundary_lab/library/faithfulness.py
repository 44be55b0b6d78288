"""The model's own labels for the rows of X, and where a picture shows others."""

from dataclasses import dataclass

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.library.inputs.labels import Classes
from boundary_lab.library.inputs.predictor import Predictor
from boundary_lab.numerics.repeats import distinct_rows
from boundary_lab.planes.choosing import Plane, colours_under, faithfulness
from boundary_lab.planes.slice import Slice, median_row

MOST_JUDGED = 10_000


class Judge:
    """Of very many rows it has a sample, and it has no row with a gap on which the model fails."""

    def __init__(self, predictor: Predictor, most: int | None = MOST_JUDGED) -> None:
        values = predictor.table.values
        self.predictor, self.classes = predictor, Classes(predictor.labels)
        self.rows: Ints = np.sort(np.random.default_rng(0).permutation(len(values))[:most])
        try:
            self.labels = self.classify(values[self.rows])
        except Exception:
            gaps, usual = np.isnan(values[self.rows]), median_row(predictor.table)
            failing = [
                at
                for at in np.flatnonzero(gaps.any(axis=0)).tolist()
                if predictor.fails_on_gap(at, usual)
            ]
            whole = self.rows[~gaps[:, failing].any(axis=1)]
            if len(whole) in (0, len(self.rows)):
                raise
            self.predictor, self.rows = predictor.without_gaps(failing), whole
            self.labels = self.classify(values[whole])

    def classify(self, rows: Floats) -> Ints:
        return self.predictor.predict(rows, self.classes, may_reject=True)

    def verdict(self, plane: Plane) -> "Verdict":
        rows = self.predictor.table.values[self.rows]
        if isinstance(plane, Slice):  # where many rows share a place
            firsts, kinds = distinct_rows(plane.places(rows))
            colours = colours_under(plane, rows[firsts], self.classify)[kinds]
        else:
            colours = colours_under(plane, rows, self.classify)
        return Verdict(self.rows, self.labels, colours, self.classes)


@dataclass(frozen=True)
class Verdict:
    rows: Ints  # positions in X
    labels: Ints  # the model's own
    colours: Ints  # the label at each one's place
    classes: Classes

    @property
    def faithful(self) -> float:
        return faithfulness(self.colours, self.labels)
