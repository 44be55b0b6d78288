"""What the sweep and the learning curve share: training, validated and test error along a curve."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Literal, TypedDict

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import TooCostly, checkpoint, cpu_seconds, expect
from boundary_lab.evaluation.outcomes import Labelled, Outcomes, outcomes, tally
from boundary_lab.evaluation.pieces import Pieces
from boundary_lab.fit import Fit
from boundary_lab.problem import Problem
from boundary_lab.refusal import Refusal

TRAINING, VALIDATED, TEST = range(3)
TOO_SLOW = "those fits would take too long"
# The rounds of one place differ a little in their cost.
_MARGIN = 1.2
_FEWEST_PLACES = 3


class Figures(TypedDict):
    training: list[float]  #: On the points of the fit, at each place of the curve
    validated: list[float]  #: On points that were left out
    test: list[float] | None  #: On the test set


class Curves(Figures):
    risk: Figures  #: The same three, for the risk in place of the error


def curves(
    training: Sequence[Outcomes], validated: Sequence[Outcomes], test: Sequence[Outcomes] | None
) -> Curves:
    def figures(measure: Literal["error", "risk"]) -> Figures:
        return {
            "training": [one[measure] for one in training],
            "validated": [one[measure] for one in validated],
            "test": [one[measure] for one in test] if test else None,
        }

    return {**figures("error"), "risk": figures("risk")}


def judged(fit: Fit[Any], on_own: bool, unseen: Labelled | None, test: Labelled | None) -> Ints:
    """A fit's tally for each of the three curves. The first is 0 unless `on_own` points."""
    problem = fit.problem
    tallies = np.zeros((3, len(problem.classes), len(problem.decisions)), dtype=np.int64)
    if on_own:
        tallies[TRAINING] = tally(fit.labels, problem.y, problem)
    for curve, given in ((VALIDATED, unseen), (TEST, test)):
        if given:
            tallies[curve] = tally(fit.classify(given.points), given.y, problem)
    return tallies


class CurvePlaces:
    """The places along the curves. Each adds up the decisions of one fit from every round."""

    def __init__(
        self, problem: Problem, count: int, rounds: int, advice: str, pieces: Pieces | None = None
    ) -> None:
        self._problem, self._rounds, self._advice = problem, rounds, advice
        self._pieces = pieces if pieces and pieces.is_resumed else Pieces()
        shape = (count, 3, len(problem.classes), len(problem.decisions))
        progress = self._pieces.begin(rounds * count, int(np.prod(shape)))
        self.tallies, self._refused = progress.counts.reshape(shape), progress.refused

    @property
    def kept(self) -> list[int]:
        return [place for place in range(len(self.tallies)) if place not in self._refused]

    def add_up(self, judge: Callable[[int, int], Ints]) -> None:
        """`judge` gives the tallies for a round and a place."""
        count, pieces = len(self.tallies), self._pieces

        def add(turn: int, place: int) -> float:
            """Returns its CPU time."""
            began = cpu_seconds()
            if place not in self._refused:
                with self.attempt(place):
                    self.tallies[place] += judge(turn, place)
            return cpu_seconds() - began

        if pieces.is_resumed:
            pieces.run(lambda step: add(*divmod(step, count)), self._advice)
            pieces.must_be_finished()
            return
        # Each round tries every place, so the first tells what the others will cost.
        for turn in range(self._rounds):
            seconds = np.array([add(turn, place) for place in range(count)])
            if left := self._rounds - turn - 1:
                self._drop_slowest(_MARGIN * left * seconds)

    @contextmanager
    def attempt(self, place: int) -> Iterator[None]:
        """A fit that is refused costs the curves only this place, unless the time is up, or the
        next piece may have more of it."""
        try:
            yield
        except Refusal as refusal:
            if not self._pieces.is_resumed:
                checkpoint(self._advice)
            elif isinstance(refusal, TooCostly) and not self._pieces.is_last_chance:
                raise
            self._refused[place] = refusal.cause

    def _drop_slowest(self, seconds: Floats) -> None:
        """Until the rest fits in the time that is left. So an estimate that was too low costs some
        places, and not the whole curve."""
        kept = sorted(self.kept, key=seconds.item)
        while True:
            try:
                return expect(float(seconds[kept].sum()), self._advice)
            except TooCostly:
                if len(kept) <= _FEWEST_PLACES:
                    raise
                self._refused[kept.pop()] = TOO_SLOW

    def curves(self, has_test: bool) -> Curves:
        """Through those that were not refused. Raises the first refusal if that is all of them."""
        if not self.kept:
            raise Refusal("request", self._refused[0])

        def along(curve: int) -> list[Outcomes]:
            return [outcomes(one, self._problem) for one in self.tallies[self.kept, curve]]

        return curves(along(TRAINING), along(VALIDATED), along(TEST) if has_test else None)

    def gaps(self, what: str, names: Sequence[object]) -> list[str]:
        """A note on the places that were refused, if there are any. `what` has {} for the names."""
        refused = [place for place in range(len(names)) if place in self._refused]
        lacked = [names[place] for place in refused]
        return [lacking(what, lacked, self._refused[refused[0]])] if refused else []


def lacks_time(notes: Sequence[str]) -> bool:
    """Whether they tell of gaps that more time would fill."""
    return any(note.endswith(f"{TOO_SLOW}.") for note in notes)


def lacking(what: str, names: Sequence[object], cause: str) -> str:
    shown = ("none" if one is None else f"{one:g}" if type(one) is float else one for one in names)
    return f"The curve lacks {what.format(', '.join(map(str, shown)))}: {cause}."
