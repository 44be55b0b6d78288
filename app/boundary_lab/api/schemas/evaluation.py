"""What `evaluate` answers."""

from typing import Literal

from pydantic import BaseModel, Field

from boundary_lab.api.schemas.resume import Resume
from boundary_lab.api.schemas.scene import FitAnswer


class Counted(BaseModel):
    confusion: list[list[int]] = Field(description="Rows are the truth, columns the decision.")
    error: float = Field(description="The share of all the points that is decided wrongly.")
    risk: float
    rejected: float = Field(description="The share that is not decided.")
    rejections: list[int] = Field(description="How many of each true class that is.")


class CrossValidation(Counted):
    folds: int
    errors: list[float] = Field(
        description="Each fold's own. There are fewer if not all are judged."
    )
    spread: float | None = Field(
        description="The standard deviation of `errors`, if there are two."
    )
    assignment: list[int] = Field(description="Each point's fold, from 0.")


class Figures(BaseModel):
    training: list[float]
    validated: list[float]
    test: list[float] | None


class Curves(Figures):
    risk: Figures = Field(description="The same three, for the risk in place of the error.")
    notes: list[str] = Field(description="Those of the answer's notes that are about the curves.")


class Sweep(Curves):
    knob: str
    values: list[int | float | str | None] = Field(description="Null is no limit.")
    method: Literal["leave_one_out", "cross_validation"]
    folds: int | None


class LearningCurve(Curves):
    sizes: list[int] = Field(description="The numbers of training points.")
    folds: int


class BiasVariance(BaseModel):
    refits: int
    error: float = Field(description="The refits' mean error, which the next three add up to.")
    bayes: float
    bias: float = Field(description="What the refits' majority adds to the Bayes error.")
    variance: float = Field(description="The rest. It can be negative.")


class Cost(BaseModel):
    error: float
    risk: float


class Integrated(Cost):
    confusion: list[list[float]] = Field(description="P(truth i and decision j).")
    rejected: float
    rejections: list[float]


class WholeRule(BaseModel):
    thresholds: list[float]
    labels: list[str | None]


class Theoretical(Integrated):
    rule: WholeRule | None = Field(description="With one feature: the classifier, as a `trial`.")
    densities: Literal["truth", "fitted"]
    bayes: Cost = Field(description="The least error and the least risk under those densities.")


class ByK(BaseModel):
    k: list[int]
    training: list[float]
    leave_one_out: list[float]


class Roc(BaseModel):
    positive: str
    source: Literal["test", "cross_validation", "training", "simulated"]
    folds: int | None = Field(description="Under cross-validation, it is the mean of their curves.")
    curve: list[tuple[float, float]] = Field(description="False and true positive rates.")
    operating_point: tuple[float, float]
    area: float


class Baseline(BaseModel):
    """The errors of always deciding the commonest class of the points."""

    label: str
    training: float
    test: float | None


class EvaluateAnswer(FitAnswer):
    baseline: Baseline | None
    training: Counted | None
    test: Counted | None
    leave_one_out: Counted | None
    theoretical: Theoretical | None
    by_k: ByK | None
    roc: Roc | None
    cross_validation: CrossValidation | None
    sweep: Sweep | None
    learning_curve: LearningCurve | None
    bias_variance: BiasVariance | None
    trial: Integrated | None
    trial_training: Counted | None
    trial_test: Counted | None
    resume: Resume | None
