"""How many folds the points allow, and what a user should know about them."""

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.data.resampling import one_of_each_group
from boundary_lab.evaluation.outcomes import Labelled
from boundary_lab.features.table import has_categories
from boundary_lab.numerics.repeats import distinct_rows
from boundary_lab.problem import Problem
from boundary_lab.wording import counted

# With fewer, each fit loses too much of the large classes for the sake of a small one.
_ENOUGH_FOLDS = 5
_NOTABLE_COPIES = 0.05  # as a share of the points


def possible_folds(problem: Problem, wanted: int) -> tuple[int, list[str]]:
    """A fold that lacks a class is judged by a fit that has too much of it, and so leans away from
    the fold's own labels. So the smallest class limits the folds."""
    unit, counts = problem.unit, problem.groups_per_class
    if problem.groups is not None:
        problem, _ = one_of_each_group(problem)
    counts = np.where(counts > 0, counts, len(problem.points))
    smallest, largest = int(counts.argmin()), int(problem.counts.max())
    size = int(counts[smallest])
    if largest < 2:
        most, cause = len(problem.points), f"one for each {unit}"
    elif largest < _ENOUGH_FOLDS:
        most, cause = largest, f"since no class has more than {largest} {unit}s"
    else:
        most = max(size, _ENOUGH_FOLDS)
        cause = f"since “{problem.classes[smallest]}” has only {counted(size, unit)}"
    return (wanted, []) if wanted <= most else (most, [f"There are {most} folds, {cause}."])


def copies_across(problem: Problem, fold: Ints, judged: int) -> list[str]:
    """A note if a row of the first `judged` folds is, with its label, in another fold too."""
    same_as = _same_as(Labelled(problem.points, problem.y))
    folds_of_row = np.bincount(np.unique(same_as * (fold.max() + 1) + fold) // (fold.max() + 1))
    count = int((folds_of_row[same_as[fold < judged]] > 1).sum())
    return _note(count, f"{fold.max() + 1}-fold") if _are_beyond_chance(problem) else []


def copies_left_in(problem: Problem) -> list[str]:
    """The same for leave-one-out. That is always on show, so a few chance copies go unsaid."""
    count = _copies(problem.points, problem.y)
    is_notable = count >= _NOTABLE_COPIES * len(problem.y) and _are_beyond_chance(problem)
    return _note(count, "leave-one-out") if is_notable else []


def copies_in_test(problem: Problem, test: Labelled) -> list[str]:
    both = Labelled(np.vstack([problem.points, test.points]), np.r_[problem.y, test.y])
    trained, tested = np.split(_same_as(both), [len(problem.y)])
    count, chance = int(np.isin(tested, trained).sum()), 0
    if has_categories(problem.columns):  # the test set's rows coincide as the points' own do
        chance = _copies(problem.points, problem.y) * len(tested) // len(trained)
        chance += int(_NOTABLE_COPIES * len(tested))
    return _note(count, "test") if count > chance else []


def _are_beyond_chance(problem: Problem) -> bool:
    """Rows of a few categories coincide by themselves. Shuffling each column within each class
    shows how often."""
    if not has_categories(problem.columns):
        return True
    random, points, y = np.random.default_rng(0), problem.points, problem.y
    shuffled = np.column_stack([own[np.lexsort((random.random(len(y)), y))] for own in points.T])
    return _copies(points, y) - _copies(shuffled, y) >= _NOTABLE_COPIES * len(y)


def _copies(points: Floats, y: Ints) -> int:
    same_as = _same_as(Labelled(points, y))
    return int((np.bincount(same_as)[same_as] > 1).sum())


def _same_as(rows: Labelled) -> Ints:
    """A row with a gap equals no other, since nothing shows that they are one record."""
    return distinct_rows(np.column_stack([rows.points, rows.y]))[1].astype(np.int64)


def _note(count: int, figure: str) -> list[str]:
    if not count:
        return []
    judged = "1 point is" if count == 1 else f"{count:,} points are"
    return [
        f"{judged} judged by a fit that has seen a copy. If copies are one record, the {figure}"
        " error is too low."
    ]
