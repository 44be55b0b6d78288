"""The perceptron's weights, and the table of its updates as one writes it by hand."""

from typing import NotRequired, TypedDict

import numpy as np

from boundary_lab.arrays import Floats
from boundary_lab.explanations.base import Explanation, Overlay, Question
from boundary_lab.explanations.equations import MANY_INPUTS
from boundary_lab.explanations.polynomial import Quadratic, Terms, as_quadratic, terms
from boundary_lab.features.moments import Standardizer
from boundary_lab.maps.window import Window
from boundary_lab.models.perceptron import Perceptron
from boundary_lab.wording import counted

FIRST_LISTED = 50
LAST_LISTED = 10


class Weights(TypedDict):
    """The only `w` and `b` or, with more than two classes, those of an update's label."""

    w: Floats | None  #: Null in `updates`, with over 64 inputs
    b: float  #: The bias
    rival_w: NotRequired[Floats | None]  #: With more than two classes, the rival's
    rival_b: NotRequired[float]  #: Likewise


class Update(Weights):
    """With the weights that it left. With more than two classes, `w` and `b` are its label's."""

    step: int  #: From 1
    epoch: int  #: From 1
    index: int  #: The point that was a mistake
    label: str  #: Its class
    rival: str  #: The class that it was taken for
    margin: float  #: Before it: y (w·x + b), or the label's score less the rival's


class LastUpdate(Update):
    inputs: Floats  #: The point's
    before: Weights  #: Those that it changed


class Learnt(TypedDict):
    w: Floats | list[Floats | None]  #: The weights, or with more than two classes each one's
    b: float | list[float | None]  #: The bias, likewise


class State(Terms, Learnt):
    pocket: bool  #: Whether those are the pocket's, and not those of the last update
    settled: bool  #: Whether no point is a mistake
    last_update: LastUpdate | None  #: Null before the first


class Parameters(State):
    updates: list[Update]  #: The first 50 and the latest 10


class Working(State):
    inputs: Floats  #: What the weights multiply at the query


class PerceptronExplanation(Explanation[Perceptron]):
    overlay_titles = ("The point of the last update", "w, and the point of the last update")

    def notes(self) -> list[str]:
        model = self.model
        if model.updates_.settled or model.steps_taken_ < len(model.updates_):
            return []
        epochs = counted(model.epochs, "epoch")
        shape = "straight boundary" if model.degree == 1 else f"boundary of degree {model.degree}"
        note = f"It has not settled in {epochs}: it needs more, or no {shape} parts the classes."
        if model.is_pocketed:
            note += " It keeps the best weights of a second run, on shuffled rows."
        return [note]

    def polynomials(self) -> dict[int, Quadratic] | None:
        model = self.model
        if model.degree > 2:
            return None
        rows = model.scores_of_two(model.weights_[0]).T if self._is_pair else model.weights_
        unit = Standardizer(self.preparation.inputs_of(self.problem.points)).scale
        return {
            code: as_quadratic(weights, terms(self.preparation), unit)
            for code, weights in zip(model.classes_.tolist(), rows, strict=True)
        }

    def parameters(self) -> Parameters:
        made = self.model.steps_taken_
        first = range(1, min(made, FIRST_LISTED) + 1)
        last = range(max(made - LAST_LISTED, len(first)) + 1, made + 1)
        steps = sorted({0, last.start - 1, *first, *last})
        models = dict(zip(steps, self.model.after_each(steps), strict=True))
        updates = [self._update(models[step - 1], models[step]) for step in (*first, *last)]
        if len(self.preparation.inputs) > MANY_INPUTS:
            for update in updates:
                update.update({"w": None} if self._is_pair else {"w": None, "rival_w": None})
        return {**self._state(), "updates": updates}

    def working(self, question: Question) -> Working:
        return {**self._state(), "inputs": self.preparation(question.query[None])[0, :-1]}

    def overlays(self, window: Window) -> list[Overlay]:
        if not self.model.steps_taken_ or self.model.is_pocketed:
            return []
        row = self.model.updates_.rows[[self.model.steps_taken_ - 1]].astype(np.intp)
        path = window.plane.places(self.problem.points[self.problem.rows == row])
        return [Overlay(shape="rings", name="Last update", label=None, path=path, points=row)]

    @property
    def _is_pair(self) -> bool:
        return len(self.model.classes_) == 2

    def _state(self) -> State:
        model, made = self.model, self.model.steps_taken_
        learnt: Learnt
        if self._is_pair:
            learnt = {"w": model.weights_[0, :-1], "b": model.weights_[0, -1]}
        else:
            own = dict(zip(model.classes_.tolist(), model.weights_, strict=True))
            codes = range(len(self.problem.classes))
            learnt = {
                "w": [own[code][:-1] if code in own else None for code in codes],
                "b": [own[code][-1] if code in own else None for code in codes],
            }
        return {
            **terms(self.preparation),
            **learnt,
            "pocket": model.is_pocketed,
            "settled": model.updates_.settled and made == len(model.updates_),
            "last_update": self._last_update() if made else None,
        }

    def _last_update(self) -> LastUpdate:
        log, at = self.model.updates_, self.model.steps_taken_ - 1
        before, row = self.model.after(at), log.rows[at]
        return {
            **self._update(before, self.model),
            "inputs": log.X[row, :-1],
            "before": self._weights(before, log.y[row], log.rivals[at]),
        }

    def _update(self, before: Perceptron, after: Perceptron) -> Update:
        log = before.updates_
        row, rival = log.rows[before.steps_taken_], log.rivals[before.steps_taken_]
        label, (scores,) = log.y[row], before._scores(log.X[[row]])
        return {
            "step": after.steps_taken_,
            "epoch": int(np.searchsorted(log.epoch_ends, after.steps_taken_)) + 1,
            "index": int(row),
            "label": self.fit.name_of(label),
            "rival": self.fit.name_of(rival),
            "margin": scores[label] - scores[rival],
            **self._weights(after, label, rival),
        }

    def _weights(self, model: Perceptron, label: int, rival: int) -> Weights:
        W = model.updated_weights_
        if self._is_pair:
            return Weights(w=W[0, :-1], b=W[0, -1])
        return Weights(w=W[label, :-1], b=W[label, -1], rival_w=W[rival, :-1], rival_b=W[rival, -1])
