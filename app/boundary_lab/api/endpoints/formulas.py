"""formulas: LaTeX as MathML, for a deck's text."""

from typing import TypedDict

from pydantic import Field, field_validator

from boundary_lab.api.context import Context
from boundary_lab.api.encoding import Json
from boundary_lab.api.schemas.fields import Strict, at_most
from boundary_lab.api.schemas.scene import example
from boundary_lab.budget import checkpoint
from boundary_lab.formulas import Node, typeset
from boundary_lab.refusal import Refusal

# static/js/client/formulas.js keeps to these.
MOST_FORMULAS = 1000
MOST_CHARACTERS = 50_000


class FormulasRequest(Strict):
    model_config = example({}, formulas=[r"\frac{1}{2} \|\mathbf{w}\|^2"])

    formulas: list[str] = Field(
        max_length=MOST_FORMULAS,
        fail_fast=True,
        description=f"LaTeX, without the dollar signs: {MOST_CHARACTERS:,} characters in all.",
    )

    @field_validator("formulas")
    @classmethod
    def _short_enough(cls, formulas: list[str]) -> list[str]:
        at_most(sum(map(len, formulas)), MOST_CHARACTERS, "characters")
        return formulas


class Formula(TypedDict):
    pieces: list[Node] | None  #: A line may break between two
    problem: str | None  #: Why it could not be read, if there are none


class FormulasAnswer(TypedDict):
    formulas: list[Formula]  #: In the order of the request


def formulas(request: FormulasRequest, context: Context) -> Json:
    """Typeset LaTeX as trees of MathML elements."""
    return {"formulas": [_formula(latex) for latex in request.formulas]}


def _formula(latex: str) -> Formula:
    checkpoint("send fewer formulas")
    try:
        return {"pieces": typeset(latex), "problem": None}
    except Refusal as refusal:
        return {"pieces": None, "problem": refusal.cause}
