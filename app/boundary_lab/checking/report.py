"""What a check found, in words and as a scene of the page."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boundary_lab.api.encoding import SCENE_FORMAT, Json
from boundary_lab.arrays import Floats, Ints
from boundary_lab.wording import symbol_of

_MOST_LISTED = 12


@dataclass(frozen=True)
class Example:
    X: NDArray[Any]  # floats, unless the code fails only on integers
    y: Ints
    queries: Floats  # only `query`, unless the code fails just when it gets these together
    query: Floats
    # The labels there, and the functions that give them. With a fault, there are none.
    expected: int | None = None
    got: float | None = None
    working: dict[str, Floats] = field(default_factory=dict)  # the textbook's, on the way there
    by_textbook: Callable[[Floats], Ints] | None = field(default=None, repr=False)
    by_code: Callable[[Floats], Floats] | None = field(default=None, repr=False)

    @property
    def view(self) -> list[list[float]]:
        """Along the first two features, with the query in it."""
        places = np.vstack([self.X, self.query])[:, :2]
        margin = np.ptp(places, axis=0).max() / 4 or 1
        return [[float(own.min() - margin), float(own.max() + margin)] for own in places.T]

    def __str__(self) -> str:
        if len(self.y) > _MOST_LISTED:
            return f"The example has {len(self.y)} points of {self.X.shape[1]} features."
        kind = "float" if self.X.dtype.kind == "f" else "int"
        lines = [f"X = np.array({_written(self.X)}, {kind})", f"y = np.array({_written(self.y)})"]
        if len(self.queries) > _MOST_LISTED:
            return "\n".join([*lines, f"It is asked about {len(self.queries)} queries at once."])
        return "\n".join([*lines, f"queries = np.array({_written(self.queries)}, float)"])


@dataclass(frozen=True, repr=False)
class Report:
    """It is true if the code agrees, so `assert report, str(report)` is a test."""

    classifier: Json  # the reference, as in the API, with the conventions that the code follows
    has_equal_priors: bool = False
    example: Example | None = None
    mistake: str | None = None  # only if the code agrees everywhere with that wrong version
    fault: str | None = None  # it raises, is random, changes its input or gives no labels
    line: int | None = None  # of the code, where it raised
    notes: list[str] = field(default_factory=list)

    @property
    def agrees(self) -> bool:
        return self.example is None and self.fault is None

    def __bool__(self) -> bool:
        return self.agrees

    def __repr__(self) -> str:
        working = self.example.working.items() if self.example else ()
        lines = (f"The textbook's {name}: {_written(values, 4)}" for name, values in working)
        return "\n".join([self._message(), *lines])

    def _message(self) -> str:
        """Without the working, which the page has in full."""
        if not (example := self.example):
            return self.fault or " ".join(["The code agrees with the textbook.", *self.notes])
        lines = [self.mistake or self.fault or "The code differs from the textbook."]
        if example.got is not None:
            odd = "" if example.got in example.y else ", which is not one of the labels"
            lines.append(
                f"At {_written(example.query)} the textbook decides {example.expected}, and the"
                f" code gives {example.got:g}{odd}."
            )
        return "\n".join([*lines, *self.notes, str(example)])

    def to_json(self) -> Json:
        example = self.example and {
            "X": self.example.X.tolist(),
            "y": self.example.y.tolist(),
            "query": self.example.query.tolist(),
            "expected": self.example.expected,
            "got": self.example.got if np.isfinite(self.example.got or 0) else None,
        }
        words = {"message": self._message(), "mistake": self.mistake, "fault": self.fault}
        return {"agrees": self.agrees, **words, "line": self.line} | {
            "example": example,
            "scene": self.example and self._scene(self.example),
        }

    def _scene(self, example: Example) -> Json:
        classes, labels = np.unique(example.y, return_inverse=True)
        options, features = dict(self.classifier), example.X.shape[1]
        kind = options.pop("type")
        return {
            **SCENE_FORMAT,
            "features": list(map(symbol_of, range(features))),
            "classes": [{"name": str(name), "style": at} for at, name in enumerate(classes)],
            "points": example.X.tolist(),
            "labels": labels.tolist(),
            "classifiers": [{"type": kind, "options": {kind: options}}],
            "priors": [1] * len(classes) if self.has_equal_priors else None,
            "query": example.query.tolist(),
            "slice": example.query.tolist() if features > 2 else None,
            "view": example.view,
        }


def _written(values: Any, digits: int | None = None) -> str:
    """By default exactly, so that it can be pasted back."""
    if np.ndim(values):
        return f"[{', '.join(_written(one, digits) for one in values)}]"
    return f"{values + 0:.{digits}g}" if digits else repr(float(values) + 0).removesuffix(".0")
