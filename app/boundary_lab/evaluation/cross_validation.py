"""k-fold cross-validation: each fold is classified by a fit to all the other folds.

If that would cost too much, only the first folds are judged. The folds are dealt at random and
each fit is the same as before, so the error is less precise, but leans neither way.
"""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from boundary_lab.arrays import Ints
from boundary_lab.budget import Pace, TooCostly, expect
from boundary_lab.data.resampling import deal_folds, subset
from boundary_lab.evaluation.learner import MOST_SECONDS, SURE_SHARE, Learner
from boundary_lab.evaluation.outcomes import Outcomes, outcomes, tally
from boundary_lab.evaluation.pieces import Pieces
from boundary_lab.models.decision import Decision
from boundary_lab.problem import Problem


@dataclass(frozen=True)
class OutOfFold:
    fold: Ints  # each point's
    tallies: Ints  # one for each fold that is judged
    decisions: dict[int, Decision]  # at the points of each fold that this request judged
    notes: list[str]


class CrossValidated(Outcomes):
    folds: int  #: How many there are
    errors: list[float]  #: That of each fold that was judged
    spread: float | None  #: Their standard deviation, if there are two
    assignment: Ints  #: Each point's fold


def out_of_fold(
    learner: Learner, problem: Problem, folds: int, seed: int, pieces: Pieces | None = None
) -> OutOfFold:
    pieces, fold, decisions = pieces or Pieces(), deal_folds(problem, folds, seed), {}
    classes = len(problem.classes)
    progress = pieces.begin(folds, folds * classes * (classes + 1))
    tallies = progress.counts.reshape(folds, classes, -1)

    def judge(held: int) -> None:
        fit = learner.fit(subset(problem, fold != held))
        decisions[held] = fit.decide(problem.points[fold == held])
        tallies[held] = tally(decisions[held].labels, problem.y[fold == held], problem)

    # The estimate says how many to judge in any case, and their pace whether the rest can follow.
    each = learner.seconds(len(fold) - len(fold) // folds, len(fold) // folds)
    first, pace = min(max(int(MOST_SECONDS / each), 1), folds), Pace()
    expect(SURE_SHARE * first * each, learner.advice)
    pieces.run(judge, learner.advice, first)
    with suppress(TooCostly):
        pace.expect(len(decisions), folds - progress.done)
        pieces.run(judge, learner.advice)

    notes, done = [], progress.done
    if done < folds:
        judged = f"{done} of the {folds} folds {'is' if done == 1 else 'are'} judged"
        points = f"{np.count_nonzero(fold < done):,} of the {len(fold):,} points"
        notes.append(f"To save time, only {judged}: {points}.")
    if lone := np.flatnonzero(problem.groups_per_class == 1).tolist():
        notes.append(
            f"In cross-validation, a class's only {problem.unit} meets a fit without that class:"
            f" {', '.join(f'“{problem.classes[code]}”' for code in lone)}."
        )
    return OutOfFold(fold, tallies[:done], decisions, notes)


def summary(found: OutOfFold, problem: Problem) -> CrossValidated:
    """The error is over all the judged points. The spread is the folds' standard deviation."""
    errors = [outcomes(one, problem)["error"] for one in found.tallies]
    return {
        **outcomes(found.tallies.sum(axis=0), problem),
        "folds": int(found.fold.max()) + 1,
        "errors": errors,
        "spread": float(np.std(errors, ddof=1)) if len(errors) > 1 else None,
        "assignment": found.fold[np.argsort(problem.rows)],
    }
