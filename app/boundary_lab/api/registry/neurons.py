"""The entries of the classifiers that are made of weighted sums."""

from boundary_lab import models
from boundary_lab.api.kind import STANDARDIZE, Kind, Option, Slider, Training
from boundary_lab.evaluation import leave_one_out
from boundary_lab.explanations.logistic import LogisticExplanation
from boundary_lab.explanations.perceptron import PerceptronExplanation
from boundary_lab.models.perceptron import Perceptron
from boundary_lab.models.polynomial import MOST_MONOMIALS, count_monomials
from boundary_lab.numerics.logistic_leave_one_out import seconds_per_step

DEGREE = Option(
    "degree",
    "Degree",
    "Adds the features' powers and products up to this degree, so that the boundary can bend.",
    slider=Slider(1, 10, 1),
    caption={str(degree): f"degree {degree}" for degree in range(2, 11)},
)


def _monomials(features: int, degree: int) -> int:
    """With too many, the model refuses before it does any work, and says how many."""
    count = count_monomials(features, degree)
    return count if count <= MOST_MONOMIALS else 0


def _perceptron_seconds(model: Perceptron, points: int, features: int, classes: int) -> float:
    """If it never settles."""
    width = _monomials(features, model.degree) + 1
    if width <= 3:
        visit = 1.5e-7 * classes
    else:
        visit = 7e-7 + 5e-10 * width if classes == 2 else 1.5e-6 + classes * (6e-8 + 3e-10 * width)
    return visit * points * model.epochs


LOGISTIC = Kind(
    type="logistic",
    title="Logistic",
    description="The softmax of one linear score per class, fitted on standardised features.",
    model=models.LogisticRegression,
    options=[
        Option(
            "penalty",
            "Penalty",
            "The price of large weights. A higher one makes the classifier less sure.",
            slider=Slider(0.001, 1000, 0.05, logarithmic=True),
            caption="penalty {}",
        )
    ],
    knob="penalty",
    explanation=LogisticExplanation,
    leave_one_out=leave_one_out.logistic,
    fit_seconds=lambda _, *sizes: 8 * seconds_per_step(*sizes),
)

PERCEPTRON = Kind(
    type="perceptron",
    title="Perceptron",
    description="Visits the points in their order, and moves its weights at each mistake.",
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
        STANDARDIZE,
    ],
    knob="degree",
    explanation=PerceptronExplanation,
    training=Training("update", "The mean of how far each point's score falls short"),
    fit_seconds=_perceptron_seconds,
    advice="use fewer epochs or points, or a lower degree",
)

KINDS = (LOGISTIC, PERCEPTRON)
