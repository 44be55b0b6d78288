"""Other training sets from a problem's: folds, smaller sets, bootstrap samples and fresh ones.

All are stratified: each keeps the classes' shares of the points.
"""

from dataclasses import replace

import numpy as np

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.data.sampling import sample
from boundary_lab.features.encoding import columns_for_parts
from boundary_lab.numerics.repeats import row_order
from boundary_lab.problem import Problem, Truth


def subset(problem: Problem, chosen: Bools | Ints) -> Problem:
    """Only these points, of which some may repeat. It keeps every class, with points or not."""
    problem = replace(problem, columns=columns_for_parts(problem.table))
    return _with_points(problem, problem.points[chosen], problem.y[chosen], problem.rows[chosen])


def deal_folds(problem: Problem, folds: int, seed: int) -> Ints:
    """Each point's fold. The points are shuffled, and dealt out like cards, class after class.

    Classes of one size start at the same fold, so they stay level in every fit. Or else a fit
    would have most of the class that its fold has least of.
    """
    if problem.groups is not None:
        leaders, leader_of = one_of_each_group(problem)
        return deal_folds(leaders, folds, seed)[leader_of]
    fold, dealt = np.empty(len(problem.y), dtype=np.intp), 0
    starts: dict[int, int] = {}
    for own in _shuffled_classes(problem, seed):
        start = starts.setdefault(len(own), dealt) if len(own) > 1 else dealt
        fold[own], dealt = (start + np.arange(len(own))) % folds, dealt + len(own)
    return fold


def one_of_each_group(problem: Problem) -> tuple[Problem, Ints]:
    """A point to stand for each group, and for each of the problem's points, which one does.

    It is of the group's rarest class, so that a rare class is spread over the folds.
    """
    assert problem.groups is not None
    by_place = row_order(problem.points)
    y = problem.y[by_place]
    # Of classes that are as rare, the same one stands for every group that has it.
    _, starts, own = np.unique(y, return_index=True, return_inverse=True)
    rarest_first = by_place[np.lexsort((starts[own], problem.counts[y]))]
    firsts = rarest_first[np.unique(problem.groups[rarest_first], return_index=True)[1]]
    leaders = np.sort(firsts)  # as a subset has them
    return subset(problem, leaders), leaders.searchsorted(firsts[problem.groups])


def growing_order(problem: Problem, seed: int) -> Ints:
    """The points in an order whose every start is stratified, with one of each class first."""
    classes = _shuffled_classes(problem, seed)
    share_before = np.concatenate([np.arange(len(own)) / len(own) for own in classes])
    return np.concatenate(classes)[np.argsort(share_before, kind="stable")]


def bootstrap_sample(problem: Problem, seed: int) -> Problem:
    """From each class, as many points as it has, drawn with replacement."""
    random = np.random.default_rng(seed)
    drawn = [
        own[random.integers(len(own), size=len(own), dtype=np.int64)]
        for own in _shuffled_classes(problem, seed)
    ]
    return subset(problem, np.concatenate(drawn))


def fresh_sample(problem: Problem, truth: Truth, seed: int) -> Problem:
    """Each point gives its place to a new draw from its class's distribution."""
    points, y = sample(truth.densities, problem.counts.tolist(), seed)
    return _with_points(problem, points, y, problem.rows)


def seeds(seed: int, count: int) -> list[int]:
    """For so many independent draws. Asking for more keeps the first."""
    drawn: list[int] = np.random.default_rng(seed).integers(2**62, size=count).tolist()
    return drawn


def _shuffled_classes(problem: Problem, seed: int) -> list[Ints]:
    """The points of each class that has any. Neither the rows' order nor the names play a part."""
    by_place = row_order(problem.points)
    shuffled = by_place[np.argsort(np.random.default_rng(seed).random(len(by_place)))]
    y = problem.y[shuffled]
    return [shuffled[y == code] for code in dict.fromkeys(y.tolist())]


def _with_points(problem: Problem, points: Floats, y: Ints, rows: Ints) -> Problem:
    order = row_order(points, y)
    in_own_numbering = np.argsort(np.argsort(rows[order], kind="stable"))
    counts = np.bincount(y, minlength=len(problem.classes))
    points, y = points[order], y[order]
    return replace(problem, points=points, y=y, rows=in_own_numbering, counts=counts, groups=None)
