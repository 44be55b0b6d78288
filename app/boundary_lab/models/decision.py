"""The decision rule: from the posteriors P(ωᵢ|x), decide the class with the least risk.

Arrays have a row for each query and a column for each class. In the models, `order="F"` stores one
column by column, which is quicker and changes no value.
"""

from dataclasses import dataclass, fields, replace

import numpy as np

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.numerics.rounding import TOLERANCE, at_most

# How many times each row counts.
Times = Floats | float


@dataclass(frozen=True)
class Decision:
    labels: Ints  # (queries,) the position of the class decided; one past the last if rejected
    best: Bools  # the classes with the least risk; more than one in a row is a tie
    finalists: Bools  # what the tie-break leaves of them; the first is decided
    posteriors: Floats | None = None
    scores: Floats | None = None  # gᵢ(x), if the classifier has discriminant functions
    tie_break: Floats | None = None


def joined(parts: list[Decision]) -> Decision:
    """The decisions of several batches of queries, as one."""
    if len(parts) == 1:
        return parts[0]
    by_field = {one.name: [getattr(part, one.name) for part in parts] for one in fields(Decision)}
    given = {name: own for name, own in by_field.items() if all(one is not None for one in own)}
    return Decision(**{name: np.concatenate(own) for name, own in given.items()})


def taken(decision: Decision, rows: Ints) -> Decision:
    """Those of some of its queries."""
    return Decision(**{name: own[rows] for name, own in vars(decision).items() if own is not None})


def from_labels(labels: Ints, classes: int) -> Decision:
    """For a classifier that gives its labels outright, and so has no ties."""
    decided = labels[:, None] == np.arange(classes)
    return Decision(labels, decided, decided)


def zero_one_loss(classes: int) -> Floats:
    """Every mistake costs 1, so the risk is the probability of error."""
    return 1 - np.eye(classes)


def is_zero_one(loss: Floats) -> bool:
    return np.array_equal(loss, zero_one_loss(len(loss)))


def reweighted(shares: Floats, ratios: Floats, priors: Floats) -> Floats:
    """Shares of points are the posteriors if the priors are the frequencies. Other priors multiply
    each by its ratio, P(ωᵢ) / frequency."""
    weighted = np.multiply(shares, ratios, order="F")
    weighted[~weighted.any(axis=1)] = priors  # every class that is there has a prior of 0
    return weighted / weighted.sum(axis=1, keepdims=True)


def conditional_risks(posteriors: Floats, loss: Floats) -> Floats:
    """lⱼ(x) = Σᵢ λᵢⱼ P(ωᵢ|x): the loss to expect from deciding j. Rows of λ are the truth."""
    return np.matmul(posteriors, loss, order="F")


def regrets(loss: Floats) -> Floats:
    """The loss beyond that of the best decision. It decides alike, and is never negative."""
    return loss - loss.min(axis=1, keepdims=True)


def least_risk(
    posteriors: Floats,
    loss: Floats,
    *,
    tie_break: Floats | None = None,
    scores: Floats | None = None,
) -> Decision:
    """A tie goes to the class with the least `tie_break`, and then to the first in order."""
    best = finalists = _least(conditional_risks(posteriors, regrets(loss)))
    if tie_break is not None:
        finalists = best & _least(np.where(best, tie_break, np.inf))
    return Decision(finalists.argmax(axis=1), best, finalists, posteriors, scores, tie_break)


def or_reject(decision: Decision, loss: Floats, reject: float | None) -> Decision:
    """Chow's rule: decide nothing where the loss of that is less than every conditional risk."""
    if reject is None or decision.posteriors is None:
        return decision
    least = conditional_risks(decision.posteriors, loss).min(axis=1)
    rejected = reject + TOLERANCE * abs(reject) < least
    # A tie between classes no longer matters there.
    lone = decision.labels[:, None] == np.arange(len(loss))
    return replace(
        decision,
        labels=np.where(rejected, len(loss), decision.labels),
        best=np.where(rejected[:, None], lone, decision.best),
        finalists=np.where(rejected[:, None], lone, decision.finalists),
    )


def highest_score(scores: Floats) -> Decision:
    """For a classifier without posteriors, where no risk can be worked out."""
    best = scores == scores.max(axis=1, keepdims=True)
    return Decision(best.argmax(axis=1), best, best, scores=scores)


def softmax(scores: Floats) -> Floats:
    """P(ωᵢ|x) = exp(gᵢ) / Σⱼ exp(gⱼ). Taking off the largest score only prevents overflow."""
    powers = np.exp(scores - scores.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def one_hot(y: Ints, classes: int) -> Floats:
    """Y, which is 1 for each row's own class and otherwise 0."""
    return np.equal(y[:, None], np.arange(classes), order="F").astype(float)


def cross_entropy(scores: Floats, Y: Floats, m: Times = 1) -> tuple[float, Floats]:
    """−Σ m ln P(label of x | x), and the softmax P.

    ln P(ωᵢ|x) = gᵢ − ln Σⱼ exp(gⱼ), which holds even where P itself rounds to 0.
    """
    g = scores - scores.max(axis=1, keepdims=True)
    P = np.exp(g)
    totals = P.sum(axis=1, keepdims=True)
    P /= totals
    return float((m * (np.log(totals[:, 0]) - (Y * g).sum(axis=1))).sum()), P


def _least(values: Floats) -> Bools:
    return at_most(values, values.min(axis=1, keepdims=True))
