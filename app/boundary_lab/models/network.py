"""A multilayer perceptron, trained by backpropagation.

Each hidden layer turns the outputs h of the layer before into f(W h + b), starting from the
standardised features. The last layer gives the scores g = W h + b, whose softmax is the posteriors.
Each epoch takes one step of gradient descent with momentum, over all the points, on

    J = (−Σ m ln P(label of x | x) + (penalty / 2) Σ ‖W‖²) / n

A point counts m times, which is once unless it has a `sample_weight`, and n is Σ m. Within the
network, arrays have a row for each unit and a column for each point.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Annotated, Literal, NamedTuple, Self

import numpy as np
from pydantic import Field

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import paced
from boundary_lab.features.preparation import Recipe
from boundary_lab.models.base import DiscriminantClassifier, ProbabilisticClassifier
from boundary_lab.models.decision import cross_entropy, one_hot
from boundary_lab.models.stepwise import Steps, Stepwise
from boundary_lab.numerics import descent
from boundary_lab.numerics.layers import Layer, as_layers, as_vector, in_batches
from boundary_lab.numerics.repeats import sorted_rows

MOMENTUM = 0.9


class Activation(NamedTuple):
    f: Callable[[Floats], Floats]
    slope: Callable[[Floats], Floats]  # f′(a), from h = f(a)
    gain: float  # scales the first weights into the range in which f bends
    rate: float  # suits one small layer


ACTIVATIONS = {
    "tanh": Activation(np.tanh, lambda h: 1 - h * h, gain=1, rate=0.5),
    "relu": Activation(lambda a: np.maximum(a, 0), np.sign, gain=1, rate=0.2),
    # This is 1 / (1 + exp(−a)), with no overflow.
    "sigmoid": Activation(lambda a: (1 + np.tanh(a / 2)) / 2, lambda h: h * (1 - h), 4, rate=1),
}


def forward(layers: list[Layer], activation: Activation, Z: Floats) -> list[Floats]:
    """The inputs, the outputs of each hidden layer, and last the scores."""
    outputs = [Z]
    for W, b in layers[:-1]:
        outputs.append(activation.f(W @ outputs[-1] + b))  # h = f(a), with a = W h + b
    W, b = layers[-1]
    return [*outputs, W @ outputs[-1] + b]


def cost(
    layers: list[Layer], scores: Floats, Y: Floats, m: Floats, penalty: float
) -> tuple[float, Floats]:
    """n J, and the posteriors. Y is 1 for each point's own class, and otherwise 0."""
    entropy, P = cross_entropy(scores.T, Y.T, m)
    squares = sum(np.vdot(W, W) for W, _ in layers)
    return float(entropy + penalty / 2 * squares), P.T


def backpropagate(
    layers: list[Layer], activation: Activation, Z: Floats, Y: Floats, m: Floats, penalty: float
) -> tuple[float, list[Layer]]:
    """J, and its gradient in each layer: a forward pass, and the chain rule on the way back."""
    *inputs, scores = forward(layers, activation, Z)
    total, P = cost(layers, scores, Y, m, penalty)

    n = float(m.sum())
    gradients: list[Layer] = []
    dJ_da = m * (P - Y) / n  # the last layer's sums a are the scores
    for (W, _), h in zip(reversed(layers), reversed(inputs), strict=True):
        dJ_dW = dJ_da @ h.T + penalty / n * W  # a = W h + b, so ∂a/∂W is h,
        dJ_db = dJ_da.sum(axis=1, keepdims=True)  # ∂a/∂b is 1,
        gradients.insert(0, Layer(dJ_dW, dJ_db))
        if h is not Z:
            dJ_dh = W.T @ dJ_da  # and ∂a/∂h is W
            dJ_da = dJ_dh * activation.slope(h)  # h = f(a) in the layer before
    return total / n, gradients


Units = Annotated[int, Field(ge=1, le=64, title="layer")]


@dataclass(eq=False)
class MLPClassifier(DiscriminantClassifier, ProbabilisticClassifier, Stepwise):
    """A neural network. Beside the options of `Classifier`, it takes:

    hidden: the number of units in each hidden layer.
    activation: f, which is "tanh", "relu" or "sigmoid".
    rate: η. By default it suits the layers and the data.
    penalty: the price of large weights.
    epochs: how many steps it takes.
    seed: fixes the random weights that it starts from.
    steps: stop after so many epochs, and keep the weights of each.
    """

    hidden: Annotated[tuple[Units, ...], Field(min_length=1, max_length=4, strict=False)] = (8,)
    activation: Literal["tanh", "relu", "sigmoid"] = "tanh"
    rate: Annotated[float, Field(gt=0, le=1000)] | None = None
    penalty: Annotated[float, Field(ge=0, le=1e6)] = 0.1
    epochs: Annotated[int, Field(ge=1, le=10_000)] = 500
    seed: Annotated[int, Field(ge=0, lt=2**32)] = 1
    steps: Steps = None

    def _recipe(self) -> Recipe:
        return Recipe(standardize=True)

    def _fit(self, X: Floats, y: Ints) -> None:
        X, order = sorted_rows(X, y)  # so that their order cannot even change the rounding
        Z, Y, m = X.T, one_hot(y[order], len(self.classes_)).T, self.sample_weight_[order]
        self.sizes_ = [len(Z), *map(int, self.hidden), len(Y)]
        self.rate_ = self.rate or self._usual_rate(Z, m)

        theta = as_vector(self._first_layers())
        layers, velocity = as_layers(theta, self.sizes_), np.zeros_like(theta)
        one_pass = partial(backpropagate, layers, ACTIVATIONS[self.activation])
        epochs = self.epochs if self.steps is None else min(self.steps, self.epochs)
        if self.steps is not None:
            descent.check_room(epochs, len(theta))
        path, losses, self.ran_away_ = [], [], False
        for epoch in paced(range(epochs + 1)):
            J, gradient = in_batches(one_pass, Z, Y, m, self.penalty, max(self.sizes_[1:]))
            losses.append(J)
            if self.steps is not None:
                path.append(theta.copy())
            velocity = MOMENTUM * velocity - self.rate_ * gradient  # v ← 0.9 v − η ∇J
            self.ran_away_ = epoch < epochs and descent.has_run_away(theta + velocity)
            if epoch == epochs or self.ran_away_:
                break
            theta += velocity  # θ ← θ + v

        self.layers_, self.steps_taken_ = layers, epoch
        self.path_, self.losses_ = np.array(path), np.array(losses)

    def outputs(self, X: Floats) -> list[Floats]:
        return forward(self.layers_, ACTIVATIONS[self.activation], X.T)

    def _scores(self, X: Floats) -> Floats:
        return self.outputs(X)[-1].T + self.prior_shifts()

    def _values_per_query(self) -> int:
        return sum(self.sizes_)

    def training_loss(self, X: Floats, y: Ints) -> float:
        scores, Y, m = self.outputs(X)[-1], one_hot(y, len(self.classes_)).T, np.ones(len(X))
        return cost(self.layers_, scores, Y, m, self.penalty)[0] / len(X)

    def _go_to(self, steps: int) -> Self:
        self._need_steps()
        self.layers_, self.steps_taken_ = as_layers(self.path_[steps], self.sizes_), steps
        return self

    def _first_layers(self) -> list[Layer]:
        """Uniform within ±√(6 / (inputs + units)), which keeps the layers' sums of a like size."""
        random, layers = np.random.default_rng(self.seed), []
        gains = [ACTIVATIONS[self.activation].gain] * len(self.hidden) + [1]
        for (inputs, units), gain in zip(pairwise(self.sizes_), gains, strict=True):
            reach = gain * np.sqrt(6 / (inputs + units))
            drawn = reach * random.uniform(-1, 1, (units, inputs + 1))
            layers.append(Layer(drawn[:, :-1], drawn[:, -1:]))
        return layers

    def _usual_rate(self, Z: Floats, m: Floats) -> float:
        """Depth, width, correlated features and the penalty all make J curve more sharply."""
        depth, units = len(self.hidden), sum(self.sizes_[1:-1])
        size = max(1, depth**2 / 2, units / 16, descent.largest_mean_square(Z.T, m) / 2)
        curvature = max(size / ACTIVATIONS[self.activation].rate, self.penalty / m.sum())
        return descent.two_digits(1 / curvature)
