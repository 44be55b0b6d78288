"""The endpoints that take JSON, by name."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, ValidationError

from boundary_lab.api.context import Context
from boundary_lab.api.encoding import Json
from boundary_lab.api.endpoints.change import ChangeAnswer, ChangeRequest, change
from boundary_lab.api.endpoints.disagreement import (
    DisagreementAnswer,
    DisagreementRequest,
    disagreement,
)
from boundary_lab.api.endpoints.evaluate import EvaluateAnswer, EvaluateRequest, evaluate
from boundary_lab.api.endpoints.explain import ExplainAnswer, ExplainRequest, explain
from boundary_lab.api.endpoints.formulas import FormulasAnswer, FormulasRequest, formulas
from boundary_lab.api.endpoints.model import ModelAnswer, ModelRequest, model
from boundary_lab.api.endpoints.planes import PlanesAnswer, PlanesRequest, planes
from boundary_lab.api.endpoints.predict import PredictAnswer, PredictRequest, predict
from boundary_lab.api.endpoints.presets import Sample, SampleRequest, sample
from boundary_lab.api.endpoints.refits import RefitsAnswer, RefitsRequest, refits
from boundary_lab.api.endpoints.regions import RegionsAnswer, RegionsRequest, regions
from boundary_lab.api.endpoints.surfaces import SurfacesAnswer, SurfacesRequest, surfaces
from boundary_lab.api.refusals import Invalid
from boundary_lab.api.schemas.kept import fetch_kept
from boundary_lab.budget import checkpoint
from boundary_lab.refusal import Refusal


@dataclass(frozen=True)
class Endpoint:
    function: Callable[[Any, Context], Json]
    takes: type[BaseModel]
    gives: type
    topic: str

    def read(self, fields: object, context: Context) -> BaseModel:
        try:
            return self.takes.model_validate(fields, context=context)
        except ValidationError as error:
            raise Invalid(error) from None


ENDPOINTS = {
    "predict": Endpoint(predict, PredictRequest, PredictAnswer, "Classify"),
    "regions": Endpoint(regions, RegionsRequest, RegionsAnswer, "Classify"),
    "planes": Endpoint(planes, PlanesRequest, PlanesAnswer, "Classify"),
    "surfaces": Endpoint(surfaces, SurfacesRequest, SurfacesAnswer, "Classify"),
    "disagreement": Endpoint(disagreement, DisagreementRequest, DisagreementAnswer, "Classify"),
    "explain": Endpoint(explain, ExplainRequest, ExplainAnswer, "Show the working"),
    "change": Endpoint(change, ChangeRequest, ChangeAnswer, "Show the working"),
    "model": Endpoint(model, ModelRequest, ModelAnswer, "Show the working"),
    "evaluate": Endpoint(evaluate, EvaluateRequest, EvaluateAnswer, "Show the working"),
    "refits": Endpoint(refits, RefitsRequest, RefitsAnswer, "Show the working"),
    "sample": Endpoint(sample, SampleRequest, Sample, "Data"),
    "formulas": Endpoint(formulas, FormulasRequest, FormulasAnswer, "Text"),
}


def answer(name: str, fields: object, context: Context) -> Json:
    """Raises `Refusal` if there is none."""
    request = ENDPOINTS[name].read(fields, context)
    # As Python's lists, the points take many times the memory of the request's arrays.
    del fields
    hashes: dict[str, str] = {}
    try:
        fetch_kept(request, context, hashes)
        checkpoint()
        found = ENDPOINTS[name].function(request, context)
    except Refusal as refusal:
        # The lists are kept all the same, so a request that is mended need not send them again.
        refusal.more |= {"hashes": hashes} if hashes else {}
        raise
    return found | {"hashes": hashes} if hashes else found
