"""Generated points: the presets, and samples from distributions of your own."""

from typing import TypedDict

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, field_validator

from boundary_lab.api.context import Context
from boundary_lab.api.encoding import Json
from boundary_lab.api.schemas.fields import Seed, Strict, at_most, limits
from boundary_lab.api.schemas.scene import Answer, example
from boundary_lab.api.schemas.truth import Distribution, Truth, mixtures, truth_features
from boundary_lab.data.presets import PRESETS
from boundary_lab.data.sampling import draw
from boundary_lab.names import name_order
from boundary_lab.problem import make_problem
from boundary_lab.refusal import NotFound, Refusal


class PresetSummary(TypedDict):
    name: str  #: For the address
    title: str  #: For people
    description: str  #: What it shows
    size: int  #: Its usual number of points


class PresetOptions(BaseModel):
    model_config = ConfigDict(extra="forbid")

    size: int | None = Field(None, ge=1, description="The number of points, by default its own.")
    noise: float = Field(1, ge=0.1, le=3, description="Multiplies the usual scatter.")
    seed: Seed = 1


class Sample(Answer):
    points: list[list[float]]  #: As in a scene
    labels: list[str]  #: Likewise


class PresetAnswer(Sample):
    truth: dict[str, Distribution] | None  #: If the classes are Gaussians, or mixtures of them


class SampleRequest(Strict):
    model_config = example(
        {"size": 10},
        truth={
            "A": {"prior": 0.5, "components": [{"mean": [0], "covariance": [[0.5]]}]},
            "B": {"prior": 0.5, "components": [{"mean": [1], "covariance": [[0.5]]}]},
        },
    )

    truth: Truth = Field(description="Each class's distribution.")
    size: int = Field(ge=1, description="The number of points.")
    seed: Seed = 1

    @field_validator("size")
    @classmethod
    def _within_the_limit(cls, size: int, info: ValidationInfo) -> int:
        at_most(size, limits(info).max_points, "points")
        return size


def presets() -> list[PresetSummary]:
    """List the generated examples."""
    return [
        PresetSummary(name=name, title=one.title, description=one.description, size=one.size)
        for name, one in PRESETS.items()
    ]


def preset(name: str, options: PresetOptions, context: Context) -> Json:
    """Generate an example. The same options always give the same points."""
    if name not in PRESETS:
        raise NotFound("name", f"there is no such preset; choose from {', '.join(PRESETS)}")
    size = options.size or PRESETS[name].size
    if size > (limit := context.limits.max_points):
        raise Refusal("size", f"it is more than the limit of {limit:,} points")
    made = PRESETS[name].generate(size, options.noise, options.seed)
    return {
        "classes": name_order(made.truth or made.labels),
        "notes": [],
        "points": made.points,
        "labels": made.labels,
        "truth": made.truth,
    }


def sample(request: SampleRequest, context: Context) -> Json:
    """Draw points from known distributions, in the proportions of their priors."""
    no_points = np.empty((0, truth_features(request.truth)))
    if request.size * no_points.shape[1] > (cells := context.limits.max_cells):
        raise Refusal("size", f"its points would be more than the limit of {cells:,} cells")
    problem = make_problem(no_points, [], truth=mixtures(request.truth))
    assert problem.truth is not None
    points, codes = draw(problem.truth, request.size, request.seed)
    if np.abs(points).max() > (limit := context.limits.max_value):
        cause = f"its points would be larger in size than the limit of {limit:g}"
        raise Refusal("truth", f"{cause}; use a larger unit")
    labels = [problem.classes[code] for code in codes]
    return {"classes": problem.classes, "notes": [], "points": points, "labels": labels}
