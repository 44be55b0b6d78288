"""Logistic regression and its wrong versions, at its minimum or after some steps of descent."""

from typing import Any, ClassVar

import numpy as np

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.checking.textbook import (
    CLOSE,
    Decide,
    Textbook,
    Unsettled,
    Version,
    Working,
    highest,
    with_ones,
)
from boundary_lab.models.decision import softmax
from boundary_lab.models.logistic import gradient, hessian
from boundary_lab.numerics.descent import largest_mean_square

# A solver stops short of the minimum, so scores that are closer than this may swap.
_SOLVED = 0.05
# Between these curvatures, a thousand steps at the rate 0.1 come close to the minimum.
_FLATTEST, _STEEPEST = 0.03, 50
_OF_DESCENT = {
    "summed": "The gradient is summed over the points. It should be their mean.",
    "bias summed": "The bias's gradient is summed over the points. It should be their mean.",
    "uphill": "Each step goes up the slope. It should go down.",
    "one step": "It gets no further than its first step. Each step needs a new gradient.",
    "step too few": "It takes one step too few.",
    "step too many": "It takes one step too many.",
    "no rate": "The rate is left out. Each step should be η times the gradient.",
    "no sigmoid": "The gradient has the score where it should have the probability.",
    "sigmoid sign": "The probability has the wrong sign in its exponent. It is 1 / (1 + exp(−g)).",
    "rounded": "The gradient has the decided class where it should have the probability.",
    "squared error": "The gradient has a factor p (1 − p), as for the squared error.",
    "signs": "The gradient has p − y with y = ±1. It needs y = 0 or 1.",
}


class Logistic(Textbook):
    own_mistakes: ClassVar = {
        "no bias": "There is no bias, or it never changes.",
        "bias unused": "The bias is learnt, but left out of a query's score.",
        "bias penalised": "The bias is penalised. Only the weights should be.",
        "whole penalty": "The penalty is n times too strong, as when it is added to the mean loss.",
        "unpenalised": "The penalty is left out.",
        "score above half": "The score is compared with ½. That is the threshold for the"
        " probability, and the score's is 0.",
        "swapped": "The least probable class wins. The most probable should.",
    }
    conventions: ClassVar = {
        "raw": "the features are not standardised",
        "one vector": "two classes share one vector of weights",
        "no penalty": "there is no penalty",
    }
    is_for_two_classes = True

    def standardizes(self, version: Version) -> bool:
        if "standardize" not in self.stated:
            return "raw" not in version
        return bool(
            self.stated["standardize"] != bool(version & {"standardised", "unstandardised"})
        )

    def open_choices(self) -> list[list[str]]:
        scaling = ["sample deviation"] if self.stated.get("standardize", True) else []
        return [
            scaling if "standardize" in self.stated else [*scaling, "raw"],
            ["one vector"],
            [] if "penalty" in self.stated else ["no penalty"],
        ]

    def mistakes(self) -> dict[str, str]:
        every = super().mistakes() | ({} if self.model.steps is None else _OF_DESCENT)
        del every["standardised" if self.stated.get("standardize", True) else "unstandardised"]
        if "standardize" not in self.stated:
            del every["unstandardised"]
        return every

    def options(self, reading: Version, classes: int) -> dict[str, Any]:
        rate, penalty = self._for_vector_each(reading, classes)
        return {"penalty": penalty or 1e-9} | ({"rate": rate} if self.model.steps else {})

    def _for_vector_each(self, version: Version, classes: int) -> tuple[float, float]:
        """The rate and the penalty. Two classes' vectors move apart twice as fast as one moves,
        and each is half as long."""
        times = 2 if classes == 2 and "one vector" in version else 1
        penalty = 0 if version & {"no penalty", "unpenalised"} else self.model.penalty
        return (1 if "no rate" in version else self.model.rate or 1) / times, penalty * times

    def _fit(self, X: Floats, y: Ints, version: Version, working: Working) -> Decide:
        if not np.isfinite(X).all() or not y.any():
            raise Unsettled
        rows, Y = with_ones(X), np.eye(y.max() + 1)[y]
        rows[:, -1] = "no bias" not in version
        rate, penalty = self._for_vector_each(version, y.max() + 1)
        penalties = np.r_[
            np.full(X.shape[1], float(penalty)), penalty * ("bias penalised" in version)
        ]
        penalties *= len(X) if "whole penalty" in version else 1
        if self.model.steps is None:
            W = _minimum(rows, Y, penalties)
        else:
            W = self._descend(rows, Y, rate, penalties, version)
        W[:, -1] *= "bias unused" not in version
        W[0, -1] += 0.5 * ("score above half" in version)
        W *= -1 if "swapped" in version else 1
        is_one = len(W) == 2 and "one vector" in version
        working["weights, with the bias last"] = W[1] - W[0] if is_one else W

        def decide(queries: Floats) -> tuple[Ints, Bools]:
            scores, size = with_ones(queries) @ W.T, np.abs(with_ones(queries)) @ np.abs(W.T)
            working["probabilities"] = softmax(scores)
            share = _SOLVED if self.model.steps is None else CLOSE
            labels, is_settled = highest(scores, share * (1 + size.max(axis=1)))
            # Beyond this, a plain exp overflows.
            return labels, is_settled & (np.ptp(scores, axis=1) < 500)

        return decide

    def _descend(
        self, rows: Floats, Y: Floats, rate: float, penalties: Floats, version: Version
    ) -> Floats:
        steps = self.model.steps + ("step too many" in version) - ("step too few" in version)
        rates = np.full(rows.shape[1], -rate if "uphill" in version else rate) / len(rows)
        rates *= len(rows) if "summed" in version else 1
        rates[-1] *= len(rows) if "bias summed" in version else 1
        is_two = Y.shape[1] == 2
        if "signs" in version and is_two:
            Y = Y + Y[:, :1] * [1, -1]

        def weights(rates: Floats) -> Floats:
            W = np.zeros((Y.shape[1], rows.shape[1]))
            for _ in range(1 if "one step" in version else steps):
                scores = rows @ W.T
                P = softmax(-scores if "sigmoid sign" in version else scores)
                if "no sigmoid" in version:
                    P = 2 * scores + [1, 0] if is_two else scores
                if "rounded" in version:
                    P = np.eye(len(W))[scores.argmax(axis=1)]
                errors = (P - Y) * P * (1 - P) if "squared error" in version else P - Y
                W -= rates * (errors.T @ rows + penalties * W)
            return W

        # Steps that are too long for the curvature can blow a rounding error up.
        overshoot = rate * largest_mean_square(rows) / 4
        if overshoot > 25:
            raise Unsettled
        W = weights(rates)
        may_swing = overshoot > 0.9 or version & {"summed", "bias summed", "no sigmoid"}
        if may_swing and not np.allclose(W, weights(rates * (1 + 1e-9)), rtol=1e-6):
            raise Unsettled
        return W


def _minimum(rows: Floats, Y: Floats, penalties: Floats) -> Floats:
    """By Newton's method. Only a minimum that plain gradient descent would reach settles anything:
    one in a bowl that is neither flat nor steep. Without a penalty, there may be none at all."""
    W = np.zeros((Y.shape[1], rows.shape[1]))
    for _ in range(12 if largest_mean_square(rows) < _STEEPEST else 0):
        P, slope = softmax(rows @ W.T), gradient(W, rows, Y, penalties).ravel()
        if np.abs(slope).max() < 1e-6:
            X, p = with_ones(rows[:, :-1]), P.max(axis=1)
            curvatures = np.linalg.eigvalsh((p * (1 - p) * X.T) @ X + np.diag(penalties / 2))
            if curvatures.min() / len(X) > _FLATTEST:
                return W
            break
        H = hessian(P, rows, penalties).reshape(W.size, -1)
        W -= np.linalg.solve(H + 1e-8 * np.eye(W.size), slope).reshape(W.shape)
    raise Unsettled
