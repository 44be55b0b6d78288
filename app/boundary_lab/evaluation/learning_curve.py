"""The errors against the number of training points."""

from functools import lru_cache

import numpy as np

from boundary_lab.arrays import Ints
from boundary_lab.budget import expect
from boundary_lab.data.resampling import deal_folds, growing_order, seeds, subset
from boundary_lab.evaluation.curves import CurvePlaces, Curves, judged
from boundary_lab.evaluation.learner import (
    MOST_SECONDS,
    MOST_SECONDS_IN_PIECES,
    Learner,
    thinner_plans,
)
from boundary_lab.evaluation.outcomes import Labelled
from boundary_lab.evaluation.pieces import Pieces
from boundary_lab.problem import Problem

_SIZES = (10, 8, 6, 5)
_FEWEST_PER_CLASS = 2


class LearningCurve(Curves):
    sizes: list[int]  #: The number of training points at each place
    folds: int  #: How many were used
    notes: list[str]  #: Those of the answer's notes that are about this curve


def learning_curve(
    learner: Learner, problem: Problem, test: Labelled | None, folds: int, seed: int, pieces: Pieces
) -> LearningCurve:
    """Each fold is classified by fits to ever more of the other folds' points."""
    for count, used in thinner_plans(_SIZES, folds):
        sizes = _sizes(problem, count, used, seed)
        total = used * sum(map(learner.seconds, sizes))
        if total <= (MOST_SECONDS_IN_PIECES if pieces.is_resumed else MOST_SECONDS):
            break
    expect(0 if pieces.is_resumed else total, learner.advice)
    fold = deal_folds(problem, used, seed)

    @lru_cache(1)
    def others_in_order(held: int) -> tuple[Problem, Ints]:
        others = subset(problem, fold != held)
        return others, growing_order(others, seeds(seed, used)[held])

    def judge(held: int, place: int) -> Ints:
        others, order = others_in_order(held)
        unseen = Labelled(problem.points[fold == held], problem.y[fold == held])
        return judged(learner.fit(subset(others, order[: sizes[place]])), True, unseen, test)

    places = CurvePlaces(problem, len(sizes), used, learner.advice, pieces)
    places.add_up(judge)
    notes = [f"To save time, the learning curve has {used} folds."] if used < folds else []
    return {
        **places.curves(test is not None),
        "sizes": [sizes[place] for place in places.kept],
        "folds": used,
        "notes": notes + places.gaps("{} points", sizes),
    }


def _sizes(problem: Problem, count: int, folds: int, seed: int) -> list[int]:
    """In equal ratios, from a few of each class to all that the largest fold leaves."""
    points = len(problem.points)
    most = points - int(np.bincount(deal_folds(problem, folds, seed)).max())
    fewest = min(_FEWEST_PER_CLASS * int(np.count_nonzero(problem.counts)), (most + 1) // 2)
    return sorted({round(size) for size in np.geomspace(fewest, most, count).tolist()})
