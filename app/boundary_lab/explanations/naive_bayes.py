"""The working of naive Bayes, one column at a time: its table of counts, and each factor."""

from typing import Any, Literal, TypedDict

import numpy as np

from boundary_lab.arrays import Bools, Floats
from boundary_lab.explanations.columns import first_inputs, most_telling
from boundary_lab.fit import Fit
from boundary_lab.models.naive_bayes import NaiveBayes
from boundary_lab.numerics.logarithms import log


class Counted(TypedDict):
    """A category. Its arrays have an entry for each class."""

    input: int  #: Its position
    count: Floats  #: The rows that have it
    total: Floats  #: The rows that have no gap in its column
    categories: int  #: How many its column has
    share: Floats  #: After smoothing


class Bell(TypedDict):
    """A number, with each class's `mean` and standard `deviation`."""

    input: int  #: Its position
    total: Floats  #: The rows that have no gap in its column
    mean: Floats
    deviation: Floats
    widened: Bools  #: Whether the deviation had to be


class Factor(TypedDict):
    estimate: Counted | Bell  #: As in `model`
    value: float  #: The input, at the query
    log_factor: Floats  #: Per class


class Omitted(TypedDict):
    """A `feature` that gives no factor, and the `cause`."""

    feature: int
    cause: Literal["gap", "unknown"]


class Product(TypedDict):
    """In logarithms, since a product of many factors is too small for a number. ln 0 is null."""

    factors: list[Factor]  #: Of more than 30 columns, the 10 most telling
    others: int  #: How many are not listed
    log_rest: Floats  #: Their product, per class
    omitted: list[Omitted]  #: For a gap or an unknown category in the query
    log_likelihood: Floats  #: The product of all, per class
    log_product: Floats  #: The same with the prior


def estimates(fit: Fit[Any], naive: NaiveBayes, inputs: list[int]) -> list[Counted | Bell]:
    numbers_before = np.cumsum(naive.is_number) - naive.is_number

    def estimate(at: int) -> Counted | Bell:
        own = numbers_before[at] if naive.is_number[at] else at - numbers_before[at]

        def column(values: Floats | Bools) -> Any:  # noqa: ANN401
            return fit.per_class(values[:, own], 0)

        if naive.is_number[at]:
            return Bell(
                input=at,
                total=column(naive.spreads.count),
                mean=column(naive.means),
                deviation=np.sqrt(column(naive.variances)),
                widened=column(naive.widened),
            )
        return Counted(
            input=at,
            count=column(naive.counts),
            total=column(naive.totals),
            categories=naive.categories[own],
            share=column(naive.shares),
        )

    return list(map(estimate, inputs))


def product(fit: Fit[Any], naive: NaiveBayes, row: Floats) -> Product:
    preparation = fit.model.preparation_
    x = preparation(row[None])[0]
    logs = naive.log_factors(x[None])[..., 0]
    has_factor = x == 1
    has_factor[naive.is_number] = ~np.isnan(x[naive.is_number] + naive.means[0])
    used = np.flatnonzero(has_factor)
    # A factor tells by how much it differs between the classes.
    listed = used[most_telling(np.ptp(logs[:, used].clip(min=-1e30), axis=0))]
    with_factor = {preparation.inputs[at].feature for at in used}
    features = (preparation.inputs[at].feature for at in first_inputs(preparation))
    return Product(
        factors=[
            Factor(estimate=estimate, value=x[at], log_factor=fit.per_class(logs[:, at], -np.inf))
            for at, estimate in zip(listed, estimates(fit, naive, listed.tolist()), strict=True)
        ],
        others=len(used) - len(listed),
        log_rest=fit.per_class(np.delete(logs, listed, axis=1).sum(axis=1), -np.inf),
        omitted=[
            Omitted(feature=feature, cause="gap" if np.isnan(row[feature]) else "unknown")
            for feature in features
            if feature not in with_factor
        ],
        log_likelihood=fit.per_class(logs.sum(axis=1), -np.inf),
        log_product=fit.per_class(logs.sum(axis=1), -np.inf) + log(fit.priors),
    )
