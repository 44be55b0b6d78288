"""The errors against one of a classifier's options, its knob."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from boundary_lab.budget import TooCostly, expect
from boundary_lab.data.resampling import deal_folds, subset
from boundary_lab.evaluation.by_k import ErrorsByK
from boundary_lab.evaluation.curves import (
    TOO_SLOW,
    Curves,
    Place,
    curves,
    curves_through,
    drop_slowest,
    gaps,
    lacking,
)
from boundary_lab.evaluation.learner import (
    FEWEST_FOLDS,
    MOST_SECONDS,
    Learner,
    paced,
    thinner_plans,
)
from boundary_lab.evaluation.leave_one_out import LeftOut
from boundary_lab.evaluation.outcomes import Labelled, tally
from boundary_lab.fit import Fit
from boundary_lab.problem import Problem

Value = float | str | None

_VALUES = (20, 13, 10, 7, 5)
# A quick leave-one-out costs about as much as so many fits.
_LEAVE_ONE_OUT_FITS = 3


@dataclass(frozen=True)
class Knob:
    name: str
    label: str
    values: Callable[[int], list[Value]]  # about so many, across its range
    learner: Callable[[Value], Learner]


class Sweep(Curves):
    knob: str
    values: Sequence[Value]
    method: Literal["leave_one_out", "cross_validation"]
    folds: int | None
    notes: list[str]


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
    knob: Knob,
    problem: Problem,
    test: Labelled | None,
    leave_out: Callable[[Fit[Any]], LeftOut | None] | None,
    folds: int,
    seed: int,
) -> Sweep:
    """Validated by `leave_out` if that applies and is quick, and otherwise on the same folds."""
    if leave_out:
        with suppress(TooCostly):
            if found := _by_leave_one_out(knob, problem, test, leave_out):
                return found
    return _by_folds(knob, problem, test, folds, seed)


def _by_leave_one_out(
    knob: Knob,
    problem: Problem,
    test: Labelled | None,
    leave_out: Callable[[Fit[Any]], LeftOut | None],
) -> Sweep | None:
    values, _, notes = _plan(knob, len(problem.points), None)
    places = [Place(problem) for _ in values]
    advice = knob.learner(values[0]).advice
    for value, place in paced(list(zip(values, places, strict=True)), advice):
        if not (fit := _fit_to_all(knob.learner(value), place, problem, test)):
            continue
        if not (left_out := leave_out(fit)):
            return None
        labels = fit.for_all_classes(left_out.decision).labels
        place.add("validated", tally(labels, problem.y, problem))
    return _answer(knob, values, places, test, None, notes)


def _by_folds(knob: Knob, problem: Problem, test: Labelled | None, folds: int, seed: int) -> Sweep:
    values, used, notes = _plan(knob, len(problem.points), folds)
    folds, learners = used or folds, [knob.learner(one) for one in values]
    fold, places = deal_folds(problem, folds, seed), [Place(problem) for _ in values]
    # Each round tries every value, so the first tells what the others will cost.
    for held in range(folds):
        others = subset(problem, fold != held)
        unseen = Labelled(problem.points[fold == held], problem.y[fold == held])
        for learner, place in zip(learners, places, strict=True):
            if not place.refusal:
                with place.attempt(learner.advice):
                    place.classify("validated", learner.fit(others), unseen)
        drop_slowest(places, folds - held, learners[0].advice)
    kept = [pair for pair in zip(learners, places, strict=True) if not pair[1].refusal]
    for learner, place in paced(kept, learners[0].advice):
        _fit_to_all(learner, place, problem, test)
    return _answer(knob, values, places, test, folds, notes)


def _fit_to_all(
    learner: Learner, place: Place, problem: Problem, test: Labelled | None
) -> Fit[Any] | None:
    """Counts its training and test errors. None if it is refused."""
    with place.attempt(learner.advice):
        fit = learner.fit(problem)
        place.classify("training", fit, Labelled(problem.points, problem.y))
        place.classify("test", fit, test)
    return None if place.refusal else fit


def _answer(
    knob: Knob,
    values: list[Value],
    places: list[Place],
    test: Labelled | None,
    folds: int | None,
    notes: list[str],
) -> Sweep:
    return {
        **curves_through(places, test is not None),
        "knob": knob.name,
        "values": [one for one, place in zip(values, places, strict=True) if not place.refusal],
        "method": "cross_validation" if folds else "leave_one_out",
        "folds": folds,
        "notes": notes + gaps(f"{knob.label} = {{}}", values, places),
    }


def _plan(knob: Knob, points: int, folds: int | None) -> tuple[list[Value], int | None, list[str]]:
    """The values and the folds that the time allows, with notes on what that has cost."""

    def seconds(value: Value, folds: int | None) -> float:
        learner = knob.learner(value)
        if folds is None:
            return (1 + _LEAVE_ONE_OUT_FITS) * learner.seconds(points)
        held = points // folds
        return learner.seconds(points) + folds * learner.seconds(points - held, held)

    def is_affordable(value: Value) -> bool:
        return seconds(value, folds and min(folds, FEWEST_FOLDS)) <= MOST_SECONDS / 2

    for count, fewer in thinner_plans(_VALUES, folds or FEWEST_FOLDS):
        tried, used = knob.values(count), folds and fewer
        values = [one for one in tried if is_affordable(one)]
        total = sum(seconds(one, used) for one in values)
        if total <= MOST_SECONDS:
            break
    advice = knob.learner(tried[0]).advice
    if len(values) < min(len(tried), 2):
        raise TooCostly("request", f"its many fits would take too long; {advice}")
    # Leaving out often costs far less than is allowed for it, so its pace is left to tell. Or else
    # a small sweep would wait behind large jobs.
    expect(total if folds else total / (1 + _LEAVE_ONE_OUT_FITS), advice)
    notes = [f"To save time, the curve has {used} folds."] if used != folds else []
    if too_slow := [one for one in tried if one not in values]:
        notes.append(lacking(f"{knob.label} = {{}}", too_slow, TOO_SLOW))
    return values, used, notes
