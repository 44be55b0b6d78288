"""Known distributions: each class's prior and its Gaussian components."""

from typing import Annotated, Self

import numpy as np
from pydantic import AfterValidator, Field, ValidationInfo, model_validator

from boundary_lab.api.schemas.fields import (
    ByClass,
    Covariance,
    Numbers,
    Strict,
    Weight,
    at_most,
    limits,
    no_more_than,
)
from boundary_lab.models.densities import Mixture
from boundary_lab.numerics.covariance import check_covariances


class Component(Strict):
    mean: Numbers = Field(description="A value for each feature.")
    covariance: Covariance = Field(description="Symmetric and positive definite.")
    weight: Weight = Field(1, description="Beside the class's other components.")

    @model_validator(mode="after")
    def _is_a_gaussian(self) -> Self:
        size, covariance = len(self.mean), self.covariance
        if covariance.shape != (size, size):
            raise ValueError(f"the covariance must be {size} by {size}, to go with the mean")
        check_covariances(covariance)
        return self


class Distribution(Strict):
    prior: Weight = Field(description="Beside those of the other classes.")
    components: Annotated[
        list[Component],
        Field(fail_fast=True, min_length=1, description="The Gaussians that it is a mixture of."),
        no_more_than("max_components", "components"),
    ]

    @model_validator(mode="after")
    def _has_weight(self) -> Self:
        if not any(component.weight for component in self.components):
            raise ValueError("at least one component needs a weight above 0")
        return self

    def mixture(self) -> Mixture:
        components = [component for component in self.components if component.weight]
        weights = np.array([component.weight for component in components], dtype=float)
        covariances = np.array([component.covariance for component in components])
        return Mixture(
            weights / weights.sum(),
            np.array([component.mean for component in components]),
            (covariances + covariances.swapaxes(1, 2)) / 2,
        )


def _fits_together(truth: dict[str, Distribution], info: ValidationInfo) -> dict[str, Distribution]:
    sizes = [len(part.mean) for distribution in truth.values() for part in distribution.components]
    at_most(len(sizes), limits(info).max_components, "components")
    if len(set(sizes)) > 1:
        raise ValueError("every mean must have the same number of features")
    return truth


Truth = Annotated[ByClass[Distribution], Field(min_length=1), AfterValidator(_fits_together)]


def truth_features(truth: dict[str, Distribution]) -> int:
    return len(next(iter(truth.values())).components[0].mean)


def mixtures(truth: dict[str, Distribution]) -> dict[str, tuple[float, Mixture]]:
    return {name: (one.prior, one.mixture()) for name, one in truth.items()}
