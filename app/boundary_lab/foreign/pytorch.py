"""A PyTorch module. The caller has imported PyTorch already."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boundary_lab.foreign.calling import one_for_each
from boundary_lab.foreign.interface import Interface
from boundary_lab.foreign.outputs import Output, UnclearError, by_class, kind_of

# PyTorch's names for the step that made a tensor.
_RESHAPING = ("Squeeze", "Unsqueeze", "View", "UnsafeView", "Reshape", "Select", "Slice")
_LINEAR = ("Addmm", "Mm", "Mv")


def network_interface(model: Any) -> Interface | None:
    if not all(hasattr(model, name) for name in ("forward", "parameters", "eval")):
        return None
    network = _Network(model)
    return Interface(network, kind_of=network.kind_of)


class _Network:
    def __init__(self, module: Any) -> None:
        self._torch = torch = sys.modules["torch"]
        # A tensor that a module has kept from a training step can be copied only without its graph.
        kept = [one for part in module.modules() for one in vars(part).values()]
        detached = {id(one): one.detach() for one in kept if torch.is_tensor(one)}
        self._module = deepcopy(module, detached).eval()
        tensors = [*self._module.parameters(), *self._module.buffers(), torch.empty(0)]
        self._like = next(one for one in tensors if one.is_floating_point())
        self._method: Any = None
        self._ends_linear = False

    def __call__(self, X: Any) -> NDArray[Any]:
        try:
            rows = np.array(X, dtype=np.float64)
        except ValueError as error:
            raise UnclearError(f"a network takes numbers; pass X as it gets it ({error})") from None
        self._method = self._method or self._choose(rows)
        with self._torch.no_grad():
            return one_for_each(self._method(rows), len(rows))

    def _tensor(self, rows: NDArray[Any]) -> Any:
        return self._torch.from_numpy(rows).to(self._like.device, self._like.dtype)

    def _forward(self, rows: NDArray[Any]) -> Any:
        output = self._module(self._tensor(rows))
        output = getattr(output, "logits", output)
        if not self._torch.is_tensor(output):
            raise UnclearError(
                f"the module gave a {type(output).__name__}, not one tensor of logits or"
                " probabilities; pass a function that picks it, as in"
                " lambda X: module(torch.tensor(X).float())[0]"
            )
        return output

    def _predict(self, rows: NDArray[Any]) -> Any:
        with suppress(TypeError, AttributeError):  # it may take arrays
            return self._module.predict(self._tensor(rows))
        return self._module.predict(rows)

    def _choose(self, rows: NDArray[Any]) -> Any:
        """`forward` has the probabilities, but a `predict` that decides otherwise is the model."""
        with suppress(Exception), self._torch.enable_grad():
            step = self._module(self._tensor(rows[:2]).requires_grad_()).grad_fn
            while step.name().startswith(_RESHAPING):
                step = step.next_functions[0][0]
            self._ends_linear = step.name().startswith(_LINEAR)
        if not hasattr(self._module, "predict"):
            return self._forward
        with suppress(Exception), self._torch.no_grad():
            outputs = one_for_each(self._forward(rows), len(rows))
            best = by_class(outputs, self.kind_of(outputs, None)).argmax(axis=1)
            if np.array_equal(best, one_for_each(self._predict(rows), len(rows)).ravel()):
                return self._forward
        self._ends_linear = False
        return self._predict

    def kind_of(self, outputs: NDArray[Any], y: Sequence[Any] | None) -> Output:
        """Logits may lie between 0 and 1 by chance, so its last step counts before their values."""
        if outputs.dtype.kind != "f" or self._method == self._predict:
            return kind_of(outputs, y)
        low, high, is_single = outputs.min(), outputs.max(), outputs.size == len(outputs)
        if self._ends_linear:
            if is_single and -0.5 < low < 0.25 and 0.75 < high < 1.5 and outputs.mean() > 0:
                raise UnclearError(
                    f"the module gave one number, from {low:.2g} to {high:.2g}, which may be a"
                    " logit or a regression on 0 and 1; end it with a sigmoid, or pass a function"
                    " that gives labels"
                )
            return Output.LOGITS
        is_squashed = low >= -1 and high <= 1  # by a tanh, or a sigmoid for each class
        if not is_single:
            kind = kind_of(outputs, y)
            return Output.LOGITS if kind is Output.SCORES and not is_squashed else kind
        if is_squashed:
            return Output.PROBABILITIES if low >= 0 else Output.SCORES
        return Output.LOGITS if low < 0 < high else kind_of(outputs, y)
