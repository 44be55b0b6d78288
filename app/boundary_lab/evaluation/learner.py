"""A classifier that can be fitted again and again, and what that may cost."""

from collections.abc import Sequence
from typing import Any, Protocol

from boundary_lab.fit import Fit
from boundary_lab.problem import Problem

# Work that can be thinned is, until it is estimated at no more than this. The estimate comes from
# the sizes alone, so that a fast machine and a slow one give the same answer.
MOST_SECONDS = 2.5
# The same for work that is asked for in pieces, and for any one of its fits.
MOST_SECONDS_IN_PIECES, MOST_SECONDS_A_FIT = 20, 4
FEWEST_FOLDS = 3
# Fits often cost far less than their estimate, so only this share of it is grounds for a refusal.
# Their pace tells the rest.
SURE_SHARE = 0.2


class Learner(Protocol):
    """A classifier with its options. Those that are left to the data are chosen in each fit."""

    @property
    def advice(self) -> str:
        """For fits that would cost too much."""

    def fit(self, problem: Problem) -> Fit[Any]: ...

    def seconds(self, points: int, queries: int | None = None) -> float:
        """About the CPU time to fit so many points, and to classify as many or `queries`."""


def thinner_plans(places: Sequence[int], folds: int) -> list[tuple[int, int]]:
    """How many places on a curve to validate, and with how many folds, from the best plan down.

    `places` falls. The folds give way only once half of those numbers have been tried.
    """
    half = len(places) // 2
    fewer = min(folds, 5)
    return [
        *((count, folds) for count in places[: half + 1]),
        *((count, fewer) for count in places[half:]),
        (places[-1], min(folds, FEWEST_FOLDS)),
    ]
