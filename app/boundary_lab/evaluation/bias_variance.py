"""Bias and variance: what a classifier would have learnt from other samples of the same size."""

from collections.abc import Callable
from typing import Any, TypedDict

import numpy as np

from boundary_lab.budget import expect
from boundary_lab.data.resampling import bootstrap_sample, fresh_sample, seeds
from boundary_lab.data.sampling import sample, share_out
from boundary_lab.evaluation.learner import MOST_SECONDS, Learner
from boundary_lab.evaluation.pieces import Pieces
from boundary_lab.evaluation.report import bayes_error
from boundary_lab.fit import Fit
from boundary_lab.models.decision import softmax
from boundary_lab.numerics.logarithms import log
from boundary_lab.problem import Problem, Truth

REFITS = 20
FEWEST_REFITS = 5
DRAWS = 5000


class BiasVariance(TypedDict):
    refits: int  #: How many fits to fresh samples there were
    error: float  #: Their mean error, which the next three add up to
    bayes: float  #: The least possible error
    bias: float  #: What the refits' majority adds to that
    variance: float  #: The rest. It can be negative.


def refit_seconds(learner: Learner, problem: Problem) -> float:
    """With its draws, or the places that its boundary is traced by."""
    return learner.seconds(len(problem.points), min(len(problem.points), DRAWS))


def refit_count(learner: Learner, problem: Problem) -> int:
    return max(min(REFITS, int(MOST_SECONDS / refit_seconds(learner, problem))), FEWEST_REFITS)


def few_refits(count: int) -> list[str]:
    there_are = "there is only 1 refit" if count == 1 else f"there are only {count} refits"
    return [f"To save time, {there_are}."] if count < REFITS else []


def other_sample(problem: Problem, seed: int, at: int) -> Problem:
    """Fresh from the true distributions, or else a bootstrap sample."""
    own, truth = seeds(seed, REFITS)[at], problem.truth
    return fresh_sample(problem, truth, own) if truth else bootstrap_sample(problem, own)


def split_error(
    learner: Learner,
    refit: Callable[[int], Fit[Any]],
    truth: Truth,
    problem: Problem,
    seed: int,
    pieces: Pieces,
) -> BiasVariance:
    """The refits' mean error, as the Bayes error + that of their majority beyond it + the rest.

    Deciding j at x is wrong with probability 1 − P(ωⱼ|x). That is averaged over draws of x, so
    no drawn label adds its own noise. Nothing is rejected, or the error could fall to 0.
    """
    X, _ = sample(truth.densities, share_out(DRAWS, truth.priors), seeds(seed, REFITS + 1)[-1])
    wrong = 1 - softmax(truth.densities.log_likelihoods(X) + log(truth.priors))
    count = refit_count(learner, problem)
    votes = pieces.begin(count, wrong.size).counts.reshape(wrong.shape)

    def vote(at: int) -> None:
        fit = refit(at)
        votes[np.arange(len(X)), fit.model.classes_[fit.model.decide(fit.as_table(X)).labels]] += 1

    if not pieces.is_resumed:
        expect(count * refit_seconds(learner, problem), learner.advice)
    pieces.run(vote, learner.advice)
    pieces.must_be_finished()

    least = wrong.min(axis=1)
    beyond = wrong - least[:, None]
    majority = votes == votes.max(axis=1, keepdims=True)
    bias = float(np.average(beyond, axis=1, weights=majority).mean())
    excess = float(np.average(beyond, axis=1, weights=votes).mean())
    bayes = bayes_error(truth, problem) if problem.features <= 2 else float(least.mean())
    return {
        "refits": count,
        "error": bayes + excess,
        "bayes": bayes,
        "bias": bias,
        "variance": excess - bias,
    }
