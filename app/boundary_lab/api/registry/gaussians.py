"""The entries of Bayes' rule on Gaussians, fitted or known."""

from boundary_lab import models
from boundary_lab.api.kind import Kind, Option, Variant
from boundary_lab.evaluation import leave_one_out
from boundary_lab.explanations.bayes import BayesExplanation
from boundary_lab.explanations.gaussian import GaussianExplanation

GAUSSIAN = Kind(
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
    ],
    family="A Gaussian for each class",
    variants=[
        Variant(
            "QDA", "Bayes' rule on a Gaussian of any shape for each class.", {"covariance": "full"}
        ),
        Variant(
            "Naive Bayes",
            "Bayes' rule, taking the features to be independent within a class.",
            {"covariance": "diagonal"},
        ),
        Variant(
            "LDA",
            "Bayes' rule on Gaussians of one shape, so the boundaries are straight.",
            {"covariance": "shared"},
        ),
        Variant(
            "Nearest mean",
            "Bayes' rule on round Gaussians of one size. Under equal priors the nearest mean wins.",
            {"covariance": "spherical"},
        ),
    ],
    knob="covariance",
    comparisons={
        "Covariance models": [
            {"covariance": one} for one in ("full", "diagonal", "shared", "spherical")
        ]
    },
    explanation=GaussianExplanation,
    leave_one_out=leave_one_out.gaussian,
)

BAYES = Kind(
    type="bayes",
    title="Bayes optimal",
    description="Bayes' rule on the true distributions, which no classifier can beat.",
    model=models.BayesClassifier,
    explanation=BayesExplanation,
    family="For reference",
    from_truth=True,
)
