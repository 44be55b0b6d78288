"""The perceptron and its wrong versions. Books differ on what a score of exactly 0 does."""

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

# Unless `epochs` is stated, a scene counts only if it settles in so many. Any code allows those.
_FEW_EPOCHS = 10


class Perceptrons(Textbook):
    own_mistakes: ClassVar = {
        "no bias": "The bias never changes. At each mistake it should gain η y.",
        "bias sign": "The bias moves the wrong way. It should gain η y.",
        "bias up": "The bias always grows by η. It should gain η y.",
        "bias rate": "The bias gains y. It should gain η y, like the weights.",
        "bias unused": "The bias is learnt, but left out of a query's score.",
        "wrong way": "The update is subtracted. The weights should gain η y x.",
        "always": "Every row updates the weights. Only a mistake should.",
        "never": "The weights never move. They start with every score at 0, which must count as a"
        " mistake, or as one of the classes.",
        "zero and one": "Only the positive class's mistakes move the weights, as when y is 0 or 1"
        " in the update. It should be −1 or +1.",
        "one epoch": "It stops after one pass over the rows.",
        "epoch too few": "It makes one pass too few.",
        "epoch too many": "It makes one pass too many.",
        "batch": "A pass's updates are made together at its end. Each should be made at once.",
        "restart": "After an update it goes back to the first row. It should go on to the next.",
        "backwards": "The rows are visited from the last to the first.",
        "margin": "It updates whenever y (w·x + b) is below 1. It should only up to 0.",
        "swapped": "The two classes are swapped. A positive score should give the larger label.",
    }
    conventions: ClassVar = {
        "positive": "in training, a score of 0 decides the positive class",
        "negative": "in training, a score of 0 decides the negative class",
        "half": "in training, a score of 0 makes half an update",
        "against the rest": "each class has a perceptron of its own against the rest",
    }
    is_for_two_classes = True

    def open_choices(self) -> list[list[str]]:
        # "half" is w ← w + η (y − sign(w·x + b)) x, where the sign of 0 is 0.
        zero = [] if "zero" in self.stated else ["positive", "negative", "half"]
        return [*super().open_choices(), zero, ["against the rest"]]

    def options(self, reading: Version, classes: int) -> dict[str, Any]:
        return {"keep": "last", "zero": self._zero(reading)}

    def _zero(self, version: Version) -> str:
        return next((one for one in ("positive", "negative") if one in version), self.model.zero)

    def _fit(self, X: Floats, y: Ints, version: Version, working: Working) -> Decide:
        rows, classes = with_ones(X), np.arange(y.max() + 1)
        if len(classes) < 2 or not np.isfinite(X).all():
            raise Unsettled
        if len(classes) == 2:
            W = np.array([np.zeros(rows.shape[1]), self._train(rows, 2 * y - 1, version)])
        elif "against the rest" in version:
            W = np.array([self._train(rows, np.where(y == i, 1, -1), version) for i in classes])
        else:
            W = self._train_together(rows, y, version)
        W[:, -1] *= "bias unused" not in version
        W *= -1 if "swapped" in version else 1
        working["weights, with the bias last"] = W[1] if len(W) == 2 else W

        def decide(queries: Floats) -> tuple[Ints, Bools]:
            rows = with_ones(queries)
            # Weights of 0 settle nothing, but code that never learns is to be told so.
            if "never" in version and not W.any():
                return np.full(len(rows), "positive" in version, np.intp), np.ones(len(rows), bool)
            return highest(rows @ W.T, CLOSE * np.max(np.abs(rows) @ np.abs(W.T), axis=1))

        return decide

    def _epochs(self, version: Version) -> int:
        epochs: int = self.stated.get("epochs", _FEW_EPOCHS)
        epochs += ("epoch too many" in version) - ("epoch too few" in version)
        return 1 if "one epoch" in version else epochs

    def _end_unsettled(self, version: Version) -> None:
        """The last weights are the answer only if the number of passes is known."""
        is_known = "epochs" in self.stated or version & {"one epoch", "never"}
        if not is_known or self.model.keep == "best":
            raise Unsettled

    def _train(self, rows: Floats, signs: Ints, version: Version) -> Floats:
        rate, zero = self.model.rate, self._zero(version)
        w = (
            np.zeros(rows.shape[1])
            if self.model.start is None
            else np.array(self.model.start, float)
        )
        if len(w) != rows.shape[1]:
            raise Unsettled
        signs = np.maximum(signs, 0) if "zero and one" in version else signs
        moves = rate * signs[:, None] * rows * (-1 if "wrong way" in version else 1)
        bias = {"no bias": 0, "bias sign": -rate * signs, "bias up": rate, "bias rate": signs}
        moves[:, -1] = next((bias[one] for one in bias if one in version), moves[:, -1])
        limit = np.inf if "always" in version else -np.inf if "never" in version else 0
        visits = list(zip(rows, signs.tolist(), moves, strict=True))
        tiny, updates = 1e-9 * rate * np.max(rows**2), 0

        for _ in range(self._epochs(version)):
            before, updates_before = w, updates
            for x, sign, move in visits[:: -1 if "backwards" in version else 1]:
                if updates == self.model.steps:
                    return w
                score = float((before if "batch" in version else w) @ x)
                # After an update, rounding may put a score of 0 on either side.
                has_moved = updates_before if "batch" in version else updates
                if has_moved and abs(score) < tiny:
                    raise Unsettled
                is_right_at_0 = not score and zero == ("positive" if sign > 0 else "negative")
                if sign * score <= limit + ("margin" in version) and not is_right_at_0:
                    w = w + move / (2 if not score and "half" in version else 1)
                    updates += 1
                    if "restart" in version:
                        break
            if updates == updates_before:
                return w
        self._end_unsettled(version)
        return w

    def _train_together(self, rows: Floats, y: Ints, version: Version) -> Floats:
        """The true class's weights gain η x, and its best rival's lose it."""
        if self.model.start is not None or self.model.steps is not None:
            raise Unsettled
        W = np.zeros((y.max() + 1, rows.shape[1]))
        for _ in range(self._epochs(version)):
            is_clean = True
            for x, label in zip(rows, y, strict=True):
                scores = W @ x
                own, scores[label] = scores[label], -np.inf
                if own <= scores.max():
                    W[label] += self.model.rate * x
                    W[scores.argmax()] -= self.model.rate * x
                    is_clean = False
            if is_clean:
                return W
        self._end_unsettled(version)
        return W
