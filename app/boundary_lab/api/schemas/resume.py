"""How far some work has got: an answer gives it, and the next request sends it back."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Annotated

import numpy as np
from pydantic import Field

from boundary_lab.api.encoding import Json, encode
from boundary_lab.api.schemas.fields import Strict
from boundary_lab.api.schemas.scene import Fitted
from boundary_lab.evaluation.pieces import Pieces, Progress

Count = Annotated[int, Field(ge=0, le=2**31)]


class Resume(Strict):
    """`done` of so many `steps` are done. The rest is the server's own: `work`, `counts`,
    `refused` and `is_retry`."""

    done: Count = 0
    steps: Count = 0
    work: str = Field("", max_length=100)
    counts: list[Count] = Field([], fail_fast=True)
    refused: list[Annotated[str, Field(max_length=500)] | None] = Field([], fail_fast=True)
    is_retry: bool = False


@dataclass(frozen=True)
class Resumed:
    work: str
    pieces: Pieces

    def rest(self, was_too_costly: bool = False) -> Json | None:
        """The answer's `resume`."""
        if not (rest := self.pieces.rest(was_too_costly)):
            return None
        refused = [rest.refused.get(at) for at in range(max(rest.refused, default=-1) + 1)]
        return vars(rest) | {"work": self.work, "refused": refused}


class Resumable(Strict):
    resume: Resume | None = Field(
        None, description="That of the last answer to the same request, to go on from there."
    )

    def resumed(self, began: float, fitted: Fitted, *fields: object) -> Resumed:
        """The work depends on the fit and `fields`. If those differ, it starts afresh."""
        # By the rows themselves, since a request can name the same ones in many ways.
        problem = fitted.fit.problem
        rest = vars(problem) | {"points": None, "truth": problem.truth and problem.truth.by_class()}
        digest = sha256(encode([rest, repr(fitted.options), fields]))
        digest.update(problem.points.tobytes())
        work, given = digest.hexdigest(), self.resume
        progress = Progress() if given else None
        if given and given.work == work:
            refused = {at: cause for at, cause in enumerate(given.refused) if cause}
            counts = np.array(given.counts, dtype=np.int64)
            progress = Progress(given.done, given.steps, counts, refused, given.is_retry)
        return Resumed(work, Pieces(progress, began))
