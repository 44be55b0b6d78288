"""The answers that come from counting decisions, of one fit or of many."""

from typing import Literal

from pydantic import BaseModel, Field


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
