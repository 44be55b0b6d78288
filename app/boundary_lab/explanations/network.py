"""A network's layers, its forward pass for one point, and what each of its units responds to."""

from collections.abc import Iterator
from typing import TypedDict

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.explanations.base import Explanation, Overlay, Question
from boundary_lab.explanations.equations import MANY_INPUTS
from boundary_lab.explanations.polynomial import Scaling, scaling
from boundary_lab.explanations.strips import strips
from boundary_lab.maps.window import Window
from boundary_lab.models.decision import softmax
from boundary_lab.models.network import MLPClassifier
from boundary_lab.tracing.grid import cell_centres

# A weight that only the penalty acts on shrinks for ever. Below this it is shown as 0.
_NEGLIGIBLE = 1e-9
# The cells along each side of a unit's map, and fewer in a network with many units.
_CELLS, _FEWER_CELLS, _MANY_UNITS = 20, 12, 50
# A leap takes the loss to so many times its first value.
_LEAP = 5
# The last tenth of the epochs may add this share of the first loss, or make it of the whole fall.
_UNSETTLED = 0.02
_CORNERS = np.array([[0.0, 0], [1, 0], [1, 1], [0, 1], [0, 0]])


class Layer(TypedDict):
    w: Floats  #: A row for each unit. The last layer's units are the classes.
    b: Floats  #: In the last layer it includes the priors, and is null for a class that cannot win


class Pass(TypedDict):
    sums: Floats  #: a = W h + b; in the last layer, the scores
    outputs: Floats  #: f(a); in the last layer, the posteriors


class Parameters(TypedDict):
    scaling: Scaling | None  #: Null for categories alone
    layers: list[Layer]  #: From the inputs to the classes


class Working(Parameters):
    inputs: Floats  #: The standardised query
    forward: list[Pass]  #: For each layer


class NetworkExplanation(Explanation[MLPClassifier]):
    overlay_titles = ("Where each first-layer unit's sum is 0", "Each first-layer unit's line")

    def notes(self) -> list[str]:
        model, losses = self.model, self.model.losses_
        first, last_tenth = losses[0], np.diff(losses[-2 - len(losses) // 10 :])
        too_high = f"The rate {model.rate_:g} is too high"
        if model.ran_away_:
            return [
                f"{too_high}: the training diverges, and is stopped at epoch {len(losses) - 1}."
            ]
        if losses[-1] > first:
            return [f"{too_high}: the training diverges, and ends with more loss than it began."]
        if losses.max() > _LEAP * first or last_tenth.clip(min=0).sum() > _UNSETTLED * first:
            return [f"{too_high}: the loss jumps up and down."]
        if model.steps_taken_ == model.epochs and -last_tenth.sum() > _UNSETTLED * (
            first - losses[-1]
        ):
            return ["The loss is still falling at the last epoch; more epochs would lower it."]
        return []

    def parameters(self) -> Parameters:
        return {"scaling": scaling(self.preparation), "layers": self._layers()}

    def working(self, question: Question) -> Working:
        query, layers = self.preparation(question.query[None]), self._layers()
        values = [_shown(one[:, 0]) for one in self.model.outputs(query)[:-1]]
        values.append(
            self.fit.per_class(
                self.model.predict_proba(self.fit.as_table(question.query[None])), 0
            )[0]
        )
        passes = [
            Pass(sums=_shown(layer["w"] @ inputs + layer["b"]), outputs=outputs)
            for layer, inputs, outputs in zip(layers, values, values[1:], strict=False)
        ]
        return {**self.parameters(), "inputs": values[0], "forward": passes}

    def pictures(self, window: Window) -> list[Floats]:
        """For the inputs and each layer, every unit's output at the centres of a grid's cells,
        shaped (units, rows from the bottom, columns). The last layer's are the posteriors."""
        cells = _CELLS if sum(self.model.sizes_) <= _MANY_UNITS else _FEWER_CELLS
        *outputs, scores = self.model.outputs(
            self.preparation(window.queries(cell_centres(cells, window.dimensions)))
        )
        outputs.append(self.fit.per_class(softmax(scores.T + self.model.prior_shifts()), 0).T)
        maps = [one.reshape(len(one), -1, cells).round(2) + 0.0 for one in outputs]
        return maps if len(maps[0]) <= MANY_INPUTS else [maps[0][:0], *maps[1:]]

    def overlays(self, window: Window) -> list[Overlay]:
        paths: list[tuple[int, Floats]] = []
        if window.dimensions == 2 and not window.plane.has_bands:
            for unit, sides, shares in self._zeros(window.queries(_CORNERS)):
                paths.append((unit, _CORNERS[sides] + shares * np.diff(_CORNERS, axis=0)[sides]))
        for strip in strips(window):
            for unit, _, shares in self._zeros(strip.queries(_CORNERS[:2, :1])):
                paths.append((unit, strip.across(shares.item())))
        return [
            Overlay(
                shape="faint line",
                name=f"Unit {unit + 1}",
                label=None,
                path=window.coordinates(path),
            )
            for unit, path in paths
        ]

    def _zeros(self, corners: Floats) -> Iterator[tuple[int, Ints, Floats]]:
        """A unit's sum is linear, so it is 0 between two corners at which its signs differ. Gives
        the unit, those sides, and how far along each."""
        W, b = self.model.layers_[0]
        for unit, sums in enumerate(W @ self.preparation(corners).T + b):
            sides = np.flatnonzero(np.diff(sums > 0))
            if len(sides) and np.ptp(sums) > _NEGLIGIBLE:
                yield unit, sides, (sums[sides] / -np.diff(sums)[sides])[:, None]

    def _layers(self) -> list[Layer]:
        *hidden, last = (Layer(w=_shown(W), b=_shown(b[:, 0])) for W, b in self.model.layers_)
        w = self.fit.per_class(last["w"].T, 0).T
        return [
            *hidden,
            Layer(w=w, b=self.fit.per_class(last["b"] + self.model.prior_shifts(), -np.inf)),
        ]


def _shown(values: Floats) -> Floats:
    return np.where(np.abs(values) > _NEGLIGIBLE, values, 0.0)
