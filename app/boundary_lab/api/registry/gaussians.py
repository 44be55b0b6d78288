"""The entries of Bayes' rule on Gaussians, fitted or known."""

from dataclasses import replace

from boundary_lab import models
from boundary_lab.api.classifier_spec import (
    STANDARDIZE,
    AsReference,
    ClassifierSpec,
    Option,
    Section,
    Slider,
    Variant,
)
from boundary_lab.evaluation import leave_one_out
from boundary_lab.explanations.bayes import BayesExplanation
from boundary_lab.explanations.gaussian import GaussianExplanation
from boundary_lab.models.densities import LARGEST_MATRIX


def _matrices(model: models.GaussianClassifier, classes: int) -> int:
    return {"full": classes, "diagonal": 0}.get(model.covariance, 1)


def _seconds(model: models.GaussianClassifier, points: int, inputs: int, classes: int) -> float:
    """With few inputs, the allowance for any fit covers it."""
    scatters = (model.covariance in ("full", "shared")) * (1e-10 * points + 1e-8 * classes)
    squares = scatters + 3e-10 * inputs * _matrices(model, classes)
    return (inputs > LARGEST_MATRIX) * inputs * (3e-8 * points + squares * inputs)


def _bytes(model: models.GaussianClassifier, points: int, inputs: int, classes: int) -> float:
    return 72.0 * _matrices(model, classes) * inputs**2


GAUSSIAN = ClassifierSpec(
    type="gaussian",
    title="Gaussian",
    description="Bayes' rule on a Gaussian fitted to each class.",
    model=models.GaussianClassifier,
    options=[
        Option(
            "covariance",
            "Covariance",
            "Which shapes the classes' Gaussians may have.",
            choices={
                "full": "Full (QDA)",
                "diagonal": "Diagonal (naive Bayes)",
                "shared": "Shared (LDA)",
                "spherical": "Spherical (nearest mean)",
            },
            caption="{}",
        ),
        Option(
            "estimator",
            "Estimator",
            "What a class's scatter is divided by.",
            choices={"unbiased": "Unbiased (n − 1)", "mle": "Maximum likelihood (n)"},
            advanced=True,
            caption={"mle": "maximum likelihood"},
        ),
        Option(
            "smoothing",
            "Smoothing",
            "Keeps a category that a class never had from ruling that class out. Naive Bayes adds"
            " it to each count, and QDA and LDA add to the variances in proportion to it.",
            slider=Slider(0, 10, 0.1),
            only_if={"covariance": ["full", "diagonal", "shared"]},
            with_categories=True,
            advanced=True,
            caption="smoothing {}",
        ),
        replace(STANDARDIZE, only_if={"covariance": ["spherical"]}),
    ],
    family="A Gaussian for each class",
    variants=[
        Variant(
            "QDA",
            "Fits a bell of any shape to each class, so the boundaries can curve.",
            {"covariance": "full"},
        ),
        Variant(
            "Naive Bayes",
            "Fits bells, or counts categories, one feature at a time, as if they were unrelated.",
            {"covariance": "diagonal"},
        ),
        Variant(
            "LDA",
            "Fits bells of one shape to all the classes, so the boundaries are straight.",
            {"covariance": "shared"},
        ),
        Variant(
            "Nearest mean",
            "Fits round bells of one size. Under equal priors the nearest class mean wins.",
            {"covariance": "spherical"},
        ),
    ],
    swept_option="covariance",
    comparisons={
        "Covariance models": [
            {"covariance": one} for one in ("full", "diagonal", "shared", "spherical")
        ]
    },
    explanation=GaussianExplanation,
    as_reference=AsReference(takes=["priors"]),
    sections=[Section("estimate", "Covariance, worked out")],
    leave_one_out=leave_one_out.gaussian,
    fit_seconds=_seconds,
    fit_bytes=_bytes,
    advice="use fewer features or classes, `reduce`, or naive Bayes",
)

BAYES = ClassifierSpec(
    type="bayes",
    title="Bayes optimal",
    description="The best that any classifier can do: it is told the true distributions.",
    model=models.BayesClassifier,
    explanation=BayesExplanation,
    family="For reference",
    from_truth=True,
)
