"""The errors against one of a classifier's options."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

from boundary_lab.arrays import Ints
from boundary_lab.budget import TooCostly, expect, paced
from boundary_lab.data.resampling import deal_folds, subset
from boundary_lab.evaluation.by_k import ErrorsByK
from boundary_lab.evaluation.curves import (
    TOO_SLOW,
    VALIDATED,
    CurvePlaces,
    Curves,
    curves,
    judged,
    lacking,
    lacks_time,
)
from boundary_lab.evaluation.learner import (
    FEWEST_FOLDS,
    MOST_SECONDS,
    MOST_SECONDS_A_FIT,
    MOST_SECONDS_IN_PIECES,
    SURE_SHARE,
    Learner,
    thinner_plans,
)
from boundary_lab.evaluation.leave_one_out import LeftOut
from boundary_lab.evaluation.outcomes import Labelled, tally
from boundary_lab.evaluation.pieces import Pieces
from boundary_lab.fit import Fit
from boundary_lab.problem import Problem

Value = float | str | None

_VALUES = (20, 13, 10, 7, 5)
# A quick leave-one-out costs about as much as so many fits.
_LEAVE_ONE_OUT_FITS = 3


@dataclass(frozen=True)
class SweptOption:
    name: str
    label: str
    values: Callable[[int], list[Value]]  # about so many, across its range
    learner: Callable[[Value], Learner]


class Sweep(Curves):
    knob: str  #: The option that was varied
    values: Sequence[Value]  #: Its value at each place. Null is no limit.
    method: Literal["leave_one_out", "cross_validation"]  #: How `validated` was found
    folds: int | None  #: How many were used
    notes: list[str]  #: Those of the answer's notes that are about this curve


def sweep_of_k(name: str, errors: ErrorsByK) -> Sweep:
    return {
        **curves(errors["training"], errors["leave_one_out"], errors["test"]),
        "knob": name,
        "values": errors["k"],
        "method": "leave_one_out",
        "folds": None,
        "notes": [],
    }


def sweep(
    swept: SweptOption,
    problem: Problem,
    test: Labelled | None,
    leave_out: Callable[[Fit[Any]], LeftOut | None] | None,
    folds: int,
    seed: int,
    pieces: Pieces,
) -> Sweep:
    """Validated by `leave_out` if that applies and is quick, and otherwise on the same folds."""
    if leave_out:
        with suppress(TooCostly):
            if found := _by_leave_one_out(swept, problem, test, leave_out):
                return found
    return _by_folds(swept, problem, test, folds, seed, pieces)


def _by_leave_one_out(
    swept: SweptOption,
    problem: Problem,
    test: Labelled | None,
    leave_out: Callable[[Fit[Any]], LeftOut | None],
) -> Sweep | None:
    values, _, notes = _plan(swept, len(problem.points), None, in_pieces=False)
    advice = swept.learner(values[0]).advice
    places = CurvePlaces(problem, len(values), 1, advice)
    for place in paced(range(len(values)), advice):
        with places.attempt(place):
            fit = swept.learner(values[place]).fit(problem)
            places.tallies[place] = judged(fit, True, None, test)
        if place in places.kept:
            if not (left_out := leave_out(fit)):
                return None
            labels = fit.for_all_classes(left_out.decision).labels
            places.tallies[place, VALIDATED] = tally(labels, problem.y, problem)
    return _answer(swept, values, places, test, None, notes)


def _by_folds(
    swept: SweptOption,
    problem: Problem,
    test: Labelled | None,
    folds: int,
    seed: int,
    pieces: Pieces,
) -> Sweep:
    values, used, notes = _plan(swept, len(problem.points), folds, pieces.is_resumed)
    folds, learners = used or folds, [swept.learner(one) for one in values]
    fold = deal_folds(problem, folds, seed)
    others = lru_cache(1)(lambda held: subset(problem, fold != held))

    def judge(held: int, place: int) -> Ints:
        if held == folds:  # a last round fits all the points, for the training and test errors
            return judged(learners[place].fit(problem), True, None, test)
        unseen = Labelled(problem.points[fold == held], problem.y[fold == held])
        return judged(learners[place].fit(others(held)), False, unseen, None)

    places = CurvePlaces(problem, len(values), folds + 1, learners[0].advice, pieces)
    places.add_up(judge)
    return _answer(swept, values, places, test, folds, notes)


def _answer(
    swept: SweptOption,
    values: list[Value],
    places: CurvePlaces,
    test: Labelled | None,
    folds: int | None,
    notes: list[str],
) -> Sweep:
    if not places.kept and lacks_time(notes):
        raise _too_long(swept.learner(values[0]).advice)
    return {
        **places.curves(test is not None),
        "knob": swept.name,
        "values": [values[place] for place in places.kept],
        "method": "cross_validation" if folds else "leave_one_out",
        "folds": folds,
        "notes": notes + places.gaps(f"{swept.label} = {{}}", values),
    }


def _too_long(advice: str) -> TooCostly:
    return TooCostly("request", f"its many fits would take too long; {advice}")


def _plan(
    swept: SweptOption, points: int, folds: int | None, in_pieces: bool
) -> tuple[list[Value], int | None, list[str]]:
    """The values and the folds that the time allows, with notes on what that has cost."""

    def seconds(value: Value, folds: int | None) -> float:
        learner = swept.learner(value)
        if folds is None:
            return (1 + _LEAVE_ONE_OUT_FITS) * learner.seconds(points)
        held = points // folds
        return learner.seconds(points) + folds * learner.seconds(points - held, held)

    def is_affordable(value: Value) -> bool:
        if in_pieces:
            return swept.learner(value).seconds(points) <= MOST_SECONDS_A_FIT
        return seconds(value, folds and min(folds, FEWEST_FOLDS)) <= MOST_SECONDS / 2

    for count, fewer in thinner_plans(_VALUES, folds or FEWEST_FOLDS):
        tried, used = swept.values(count), folds and fewer
        values = [one for one in tried if is_affordable(one)]
        total = sum(seconds(one, used) for one in values)
        if total <= (MOST_SECONDS_IN_PIECES if in_pieces else MOST_SECONDS):
            break
    advice = swept.learner(tried[0]).advice
    if len(values) < min(len(tried), 2):
        raise _too_long(advice)
    expect(0 if in_pieces else SURE_SHARE * total, advice)
    notes = [f"To save time, the curve has {used} folds."] if used != folds else []
    if too_slow := [one for one in tried if one not in values]:
        notes.append(lacking(f"{swept.label} = {{}}", too_slow, TOO_SLOW))
    return values, used, notes
