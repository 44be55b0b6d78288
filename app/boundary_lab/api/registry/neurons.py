"""The entries of the classifiers that are made of weighted sums."""

from boundary_lab import models
from boundary_lab.api.kind import Kind, Option, Slider
from boundary_lab.evaluation import leave_one_out
from boundary_lab.explanations.logistic import LogisticExplanation
from boundary_lab.numerics.logistic_leave_one_out import seconds_per_step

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

KINDS = (LOGISTIC,)
