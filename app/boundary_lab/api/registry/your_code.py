"""The entry of "Your code". The page is told of it, but only `boundary_lab.sandbox` can fit it."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from boundary_lab.api.classifier_spec import STANDARDIZE, ClassifierSpec, Option
from boundary_lab.models.base import Classifier

LONGEST_SOURCE = 20_000


@dataclass(eq=False)
class CodeOptions(Classifier):
    source: Annotated[str, Field(max_length=LONGEST_SOURCE)] = ""
    standardize: bool | None = None


YOUR_CODE = ClassifierSpec(
    type="code",
    title="Your code",
    family="Write it yourself",
    description="A classifier that you write in Python. It runs in your browser.",
    model=CodeOptions,
    options=[
        Option(
            "source",
            "Code",
            "Python with numpy: a class with fit and predict, a function f(X, y, queries), or a"
            " function of one row.",
            caption="",
        ),
        STANDARDIZE,
    ],
    advice="use fewer points, or let numpy do the work of your loops",
    smooth=False,
)
