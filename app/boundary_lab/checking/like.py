"""Reads `like`: a classifier as the API has it, and a few keys that only a check takes."""

from collections.abc import Mapping
from typing import Any, Literal

from pydantic import BaseModel, Field

from boundary_lab.api.encoding import as_json
from boundary_lab.api.refusals import checked
from boundary_lab.api.registry import SPEC_OF_TYPE
from boundary_lab.checking.densities import Gaussians, Windows
from boundary_lab.checking.knn import Neighbours
from boundary_lab.checking.logistic import Logistic
from boundary_lab.checking.perceptron import Perceptrons
from boundary_lab.checking.textbook import Textbook

TEXTBOOKS: dict[str, type[Textbook]] = {
    "knn": Neighbours,
    "gaussian": Gaussians,
    "parzen": Windows,
    "perceptron": Perceptrons,
    "logistic": Logistic,
}
_MOST = {"k": 50, "epochs": 1000, "steps": 2000}


class _Scope(BaseModel, strict=True):
    labels: list[int] | None = Field(None, min_length=2, max_length=12)
    priors: Literal["equal"] | None = None
    ties: Literal["any"] | None = None
    standardize: bool | None = None  # logistic regression has no such option of its own


def read_like(like: Mapping[str, Any]) -> Textbook:
    """Raises `ValueError` for what cannot be checked fairly."""
    if not isinstance(like, Mapping):
        raise TypeError('like must be a dict such as {"type": "knn", "k": 3}')
    stated = {name: one for name, one in as_json(dict(like)).items() if one is not None}
    if (kind := stated.get("type")) not in list(TEXTBOOKS):
        raise ValueError(
            f"Code cannot be checked against {kind!r}. The type must be one of"
            f" {', '.join(map(repr, TEXTBOOKS))}, where the textbook settles each step."
        )
    spec = SPEC_OF_TYPE[kind]
    own = {name: one for name, one in stated.items() if name not in _Scope.model_fields}
    if "standardize" in stated and "standardize" in spec.schema.model_fields:
        own["standardize"] = stated["standardize"]
    checked(stated, _Scope, "like")
    options = spec.schema(**checked(own, spec.schema, "like"))
    if cause := _why_not(stated):
        raise ValueError(f"Code cannot be checked against this {spec.title} classifier: {cause}.")
    return TEXTBOOKS[kind](spec.unfitted(options), stated, own)


def _why_not(stated: dict[str, Any]) -> str | None:
    kind, labels = stated["type"], stated.get("labels", ())
    takes = reference.takes if (reference := SPEC_OF_TYPE[kind].as_reference) else ()
    if "reduce" in stated or stated.get("degree", 1) > 1:
        return "leave out `reduce` and `degree`"
    if kind == "parzen" and "width" not in stated:
        return "state its `width`"
    if kind == "logistic" and "steps" in stated and "rate" not in stated:
        return "state its `rate` along with its `steps`"
    if "priors" in stated and "priors" not in takes:
        return "it has no `priors` to set"
    if "ties" in stated and "ties" not in takes:
        return "it has no tied votes, so leave out `ties`"
    if len(set(labels)) < len(labels):
        return "its `labels` must all differ"
    for name, most in _MOST.items():
        if isinstance(stated.get(name), int) and stated[name] > most:
            return f"`{name}` can be at most {most:,}"
    return None
