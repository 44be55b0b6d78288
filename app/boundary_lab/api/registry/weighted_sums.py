"""The entries of the classifiers that are made of weighted sums."""

from itertools import pairwise

from boundary_lab.api.classifier_spec import (
    STANDARDIZE,
    AsReference,
    ClassifierSpec,
    Option,
    Section,
    Slider,
    Training,
)
from boundary_lab.arrays import Bools
from boundary_lab.evaluation import leave_one_out
from boundary_lab.explanations.logistic import LogisticExplanation
from boundary_lab.explanations.network import NetworkExplanation
from boundary_lab.explanations.perceptron import PerceptronExplanation
from boundary_lab.features.monomials import MOST_MONOMIALS, count_monomials
from boundary_lab.models.logistic import LogisticRegression
from boundary_lab.models.network import MLPClassifier
from boundary_lab.models.perceptron import Perceptron
from boundary_lab.models.perceptron_start import StartOfRefit
from boundary_lab.numerics.descent import most_steps
from boundary_lab.numerics.newton import SLOW_STEP_SECONDS, seconds_per_product, seconds_per_step

# A fit holds about three copies of the monomials, and the perceptron more for each row.
_BYTES_PER_INPUT, _BYTES_PER_ROW = 25, 700

DEGREE = Option(
    "degree",
    "Degree",
    "Adds the features' powers and products up to this degree, so that the boundary can bend.",
    slider=Slider(1, 10, 1),
    caption={str(degree): f"degree {degree}" for degree in range(2, 11)},
)


def _monomials(features: int, degree: int) -> int:
    """At most, since categories have fewer."""
    return min(count_monomials(features, degree), max(features, MOST_MONOMIALS))


def _is_refused(features: int, degree: int) -> bool:
    """Most likely, and before any work. A sweep must not be thinned for the cost of such a fit."""
    return degree > 1 and count_monomials(features, degree) > MOST_MONOMIALS


def _input_seconds(points: int, terms: int) -> float:
    return 1e-3 + 2e-8 * points * terms


def _input_bytes(
    model: LogisticRegression | Perceptron, points: int, features: int, classes: int
) -> float:
    return points * (_BYTES_PER_ROW + _BYTES_PER_INPUT * _monomials(features, model.degree))


def _logistic_seconds(model: LogisticRegression, points: int, features: int, classes: int) -> float:
    if _is_refused(features, model.degree):
        return 0
    terms = _monomials(features, model.degree)
    axes = terms**2 * (3e-11 * points + 2.5e-10 * terms)
    if model.steps is not None:
        step = 2e-5 + points * (6e-9 * classes + (6e-10 + 1e-10 * classes) * terms)
        seconds = axes + step * min(model.steps + 1, most_steps(classes * (terms + 1)))
    elif (step := seconds_per_step(points, terms, classes)) <= SLOW_STEP_SECONDS:
        seconds = 8 * step
    else:
        seconds = axes + (20 + 7 * classes) * seconds_per_product(points, terms, classes)
    return _input_seconds(points, terms) + seconds


def _network_seconds(model: MLPClassifier, points: int, features: int, classes: int) -> float:
    sizes = [features, *model.hidden, classes]
    weights = sum(inputs * units for inputs, units in pairwise(sizes))
    point = 4e-9 * sum(sizes[1:]) + 2e-9 * classes + 5e-10 * features + 1.3e-10 * weights
    return model.epochs * (1.2e-5 * len(sizes) + 5e-9 * weights + points * point)


def _perceptron_seconds(model: Perceptron, points: int, features: int, classes: int) -> float:
    """If it never settles."""
    if _is_refused(features, model.degree):
        return 0
    width = _monomials(features, model.degree) + 1
    visit = 3e-7 + 3e-10 * width if classes == 2 else 5e-7 + classes * (2.5e-8 + 1.5e-10 * width)
    pocket = 0 if model.keep == "last" else 0.006 + 1e-9 * width * (points + 3000) * classes
    return _input_seconds(points, width) + visit * points * model.epochs + pocket


def _perceptron_refit(model: Perceptron, whole: Perceptron, kept: Bools) -> dict[str, object]:
    start = model.start and StartOfRefit(whole.updates_.start, whole.preparation_, kept)
    return {"start": start, "keep": model.keep_for(len(whole.updates_.X))}


_UPDATES = Section("updates", "Updates of the weights", shows_errors=True)

LOGISTIC = ClassifierSpec(
    type="logistic",
    title="Logistic",
    family="Weighted sums",
    description="Scores each class by a weighted sum, and turns the scores into probabilities.",
    model=LogisticRegression,
    options=[
        Option(
            "penalty",
            "Penalty",
            "The price of large weights. A higher one makes the classifier less sure.",
            slider=Slider(0.001, 1000, 0.05, logarithmic=True),
            caption="penalty {}",
        ),
        DEGREE,
        Option(
            "rate",
            "Rate",
            "The size η of a step of gradient descent, which takes the place of Newton's method"
            " when it trains in steps. By default it is one that cannot overshoot.",
            slider=Slider(0.01, 100, 0.05, logarithmic=True),
            caption="rate {}",
            with_steps=True,
        ),
    ],
    swept_option="penalty",
    explanation=LogisticExplanation,
    as_reference=AsReference(),
    sections=[_UPDATES],
    leave_one_out=leave_one_out.logistic,
    training=Training("step", "The mean cross-entropy, with the penalty"),
    fit_seconds=_logistic_seconds,
    fit_bytes=_input_bytes,
    advice="use fewer points, features or classes, or a lower degree",
)

PERCEPTRON = ClassifierSpec(
    type="perceptron",
    title="Perceptron",
    family="Weighted sums",
    description="Visits the points in turn, and nudges its boundary at each mistake.",
    model=Perceptron,
    options=[
        DEGREE,
        Option(
            "epochs",
            "Epochs",
            "The most passes that it makes over the points.",
            slider=Slider(1, 1000, 0.05, logarithmic=True),
            advanced=True,
        ),
        Option(
            "rate",
            "Rate",
            "The size η of an update. From a start of zeros it only scales the weights.",
            slider=Slider(0.01, 10, 0.05, logarithmic=True),
            advanced=True,
        ),
        Option(
            "start",
            "Start w, b",
            "The weights and then the bias before the first update; with more than two classes,"
            " those of each class in turn. By default they are 0.",
            advanced=True,
            caption={},
        ),
        Option(
            "zero",
            "A score of 0",
            "With two classes, books differ on a point whose score is exactly 0: it is always a"
            " mistake, or it is decided as one of the classes.",
            choices={"mistake": "Is a mistake", "positive": "Decides +1", "negative": "Decides −1"},
            two_classes=True,
            advanced=True,
            caption={"positive": "0 decides +1", "negative": "0 decides −1"},
        ),
        Option(
            "keep",
            "If unsettled",
            "The weights that it ends with if it never settles: the best of a second run on"
            " shuffled rows, or those of its last update. By default it keeps the best, unless"
            " epochs × points is at most 200, as in an exercise.",
            choices={"auto": "Automatic", "best": "Keep the best", "last": "Keep the last"},
            advanced=True,
            caption={"best": "best weights", "last": "last weights"},
        ),
        STANDARDIZE,
    ],
    swept_option="degree",
    explanation=PerceptronExplanation,
    as_reference=AsReference(),
    sections=[_UPDATES],
    training=Training("update", "The mean of how far each point's score falls short"),
    refit_options=_perceptron_refit,
    fit_seconds=_perceptron_seconds,
    fit_bytes=_input_bytes,
    advice="use fewer epochs or points, or a lower degree",
)

NETWORK = ClassifierSpec(
    type="network",
    title="Network",
    family="Weighted sums",
    description="Layers of simple units, which together learn a boundary of any shape.",
    model=MLPClassifier,
    options=[
        Option(
            "hidden",
            "Units",
            "How many units each hidden layer has. More of them can follow a finer boundary.",
            caption="{} units",
        ),
        Option(
            "activation",
            "Activation",
            "The curve that each hidden unit applies to its weighted sum.",
            choices={"tanh": "tanh", "relu": "ReLU", "sigmoid": "Sigmoid"},
        ),
        Option(
            "penalty",
            "Penalty",
            "The price of large weights. A higher one makes the boundary smoother.",
            slider=Slider(0.001, 100, 0.05, logarithmic=True),
            caption="penalty {}",
        ),
        Option(
            "rate",
            "Rate",
            "The size η of a step of gradient descent. By default it suits the network.",
            slider=Slider(0.001, 100, 0.05, logarithmic=True),
            advanced=True,
            caption="rate {}",
        ),
        Option(
            "epochs",
            "Epochs",
            "How many steps it takes, each over all the points.",
            slider=Slider(10, 10_000, 0.05, logarithmic=True),
            advanced=True,
        ),
        Option("seed", "Seed", "Fixes the random weights that it starts from.", advanced=True),
    ],
    swept_option="penalty",
    comparisons={"Hidden units": [{"hidden": [*one]} for one in ([1], [3], [8], [16, 16])]},
    explanation=NetworkExplanation,
    sections=[Section("diagram", "Diagram")],
    training=Training("epoch", "The mean cross-entropy, with the penalty"),
    fit_seconds=_network_seconds,
    advice="use fewer epochs, units or points",
)
