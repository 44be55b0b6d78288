"""A model whose training can be stopped, and gone through again, step by step."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from copy import copy
from typing import Annotated, Self

from pydantic import Field

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import paced
from boundary_lab.models.base import Classifier
from boundary_lab.models.decision import Decision
from boundary_lab.refusal import OptionError

# No training is this long, so it stands for "every step".
MOST_STEPS = 10**9
Steps = Annotated[int, Field(ge=0, le=MOST_STEPS)] | None


class Stepwise(Classifier, ABC):
    """Trains in steps, and stops after `steps` of them if that option is set."""

    steps: int | None
    steps_taken_: int

    def after(self, steps: int) -> Self:
        """A copy as it was after so many of its steps, or after all if it took fewer."""
        if not hasattr(self, "steps_taken_") or steps < 0:
            raise ValueError("`after` needs a fitted model, and a number of steps from 0 up")
        return copy(self)._go_to(min(steps, self.steps_taken_))

    def after_each(self, steps: list[int]) -> Iterator[Self]:
        """The same for several steps that it has taken, in rising order."""
        return map(self.after, steps)

    @abstractmethod
    def _go_to(self, steps: int) -> Self:
        """Becomes as it was after so many steps, and sets `steps_taken_`."""

    @abstractmethod
    def training_loss(self, X: Floats, y: Ints) -> float:
        """What the training makes small. X is prepared, and `y` holds positions in `classes_`."""

    def stages(self, X: Floats, y: Ints, steps: list[int]) -> Iterator[tuple[Decision, float]]:
        """The decisions at the prepared training points, and the loss, after each of `steps`."""
        for _, earlier in zip(paced(steps), self.after_each(steps), strict=True):
            yield earlier.decide_prepared(X), earlier.training_loss(X, y)

    def _need_steps(self) -> None:
        """For a model that keeps its earlier steps only if `steps` is set."""
        if self.steps is None:
            raise OptionError("steps", "set it before the fit, so that each step is kept")
