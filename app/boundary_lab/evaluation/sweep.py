"""The errors against one of a classifier's options, its knob."""

from collections.abc import Callable, Sequence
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
    gaps,
    lacking,
    make_time,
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
from boundary_lab.refusal import Refusal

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
    """Validated by `leave_out` if there is one, and otherwise on the same folds at every value."""
    values, used, notes = _plan(knob, len(problem.points), None if leave_out else folds)
    learners, places = [knob.learner(one) for one in values], [Place(problem) for _ in values]
    advice, points = learners[0].advice, Labelled(problem.points, problem.y)
    fold = deal_folds(problem, used or 1, seed)

    def fit_to_all(learner: Learner, place: Place) -> None:
        fit = learner.fit(problem)
        place.classify("training", fit, points)
        place.classify("test", fit, test)
        if leave_out:
            if not (left_out := leave_out(fit)):
                raise Refusal("knob", "leave-one-out does not apply there")
            labels = fit.for_all_classes(left_out.decision).labels
            place.add("validated", tally(labels, problem.y, problem))

    # Each round tries every value, so the first tells what the others will cost.
    for held in range(used or 0):
        others = subset(problem, fold != held)
        unseen = Labelled(problem.points[fold == held], problem.y[fold == held])
        for learner, place in zip(learners, places, strict=True):
            if not place.refusal:
                with place.attempt(advice):
                    place.classify("validated", learner.fit(others), unseen)
        make_time(places, (used or 0) - held, advice)
    last_round = [pair for pair in zip(learners, places, strict=True) if not pair[1].refusal]
    for learner, place in paced(last_round, advice):
        with place.attempt(advice):
            fit_to_all(learner, place)

    return {
        **curves_through(places, test is not None),
        "knob": knob.name,
        "values": [one for one, place in zip(values, places, strict=True) if not place.refusal],
        "method": "leave_one_out" if leave_out else "cross_validation",
        "folds": used,
        "notes": notes + gaps(f"{knob.label} = {{}}", values, places),
    }


def _plan(knob: Knob, points: int, folds: int | None) -> tuple[list[Value], int | None, list[str]]:
    """The values and the folds that the time allows, with notes on what that has cost."""

    def seconds(value: Value, folds: int | None) -> float:
        learner = knob.learner(value)
        if folds is None:
            return (1 + _LEAVE_ONE_OUT_FITS) * learner.seconds(points)
        return learner.seconds(points) + folds * learner.seconds(points - points // folds)

    def is_affordable(value: Value) -> bool:
        return seconds(value, folds and min(folds, FEWEST_FOLDS)) <= MOST_SECONDS / 2

    folds = folds and min(folds, points)
    for count, fewer in thinner_plans(_VALUES, folds or FEWEST_FOLDS):
        tried, used = knob.values(count), folds and fewer
        values = [one for one in tried if is_affordable(one)]
        total = sum(seconds(one, used) for one in values)
        if total <= MOST_SECONDS:
            break
    advice = knob.learner(tried[0]).advice
    if len(values) < min(len(tried), 2):
        raise TooCostly("request", f"its many fits would take too long; {advice}")
    expect(total, advice)
    notes = [f"To save time, the curve has {used} folds."] if used != folds else []
    if dear := [one for one in tried if one not in values]:
        notes.append(lacking(f"{knob.label} = {{}}", dear, TOO_SLOW))
    return values, used, notes
