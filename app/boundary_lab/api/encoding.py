"""Requests from JSON, and answers as JSON."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from pydantic_core import from_json, to_json

from boundary_lab.api.limits import Limits
from boundary_lab.budget import BATCH_ELEMENTS, TooCostly
from boundary_lab.refusal import Refusal

# It may hold numpy's arrays and numbers.
Json = dict[str, Any]
# How a scene that is made for the page begins. docs/scenes.md describes the rest.
SCENE_FORMAT: Json = {"format": "boundary-lab-scene", "version": 4}

# What a value, and a list or an object around values, takes once it is parsed, beside its text.
_BYTES_PER_VALUE = 64
_BYTES_PER_CONTAINER = 600


def decode(body: bytes, limits: Limits) -> object:
    """Apart from validating, since pydantic's errors about JSON each copy what they are about."""
    containers = body.count(b"[") + body.count(b"{") + body.count(b":")
    needed = len(body) + _BYTES_PER_VALUE * body.count(b",") + _BYTES_PER_CONTAINER * containers
    # Half of the memory is left for the server itself, the queue and the answer.
    if needed > limits.max_memory_bytes / 2:
        raise TooCostly("body", "it holds too many values; send fewer points, queries or features")
    try:
        return from_json(body)
    except ValueError as error:
        raise Refusal("body", f"it is not valid JSON: {error}") from None


def encode(answer: object) -> bytes:
    """With null for a number that is not finite."""
    return to_json(answer, fallback=_plain, inf_nan_mode="null")


def as_json(fields: Json) -> Json:
    """With plain numbers and lists in place of numpy's."""
    return dict(from_json(encode(fields)))


def _plain(value: Iterable[object]) -> object:
    """What is large is written piece by piece, since as lists it takes many times the memory."""
    if isinstance(value, np.ndarray | np.generic):
        is_large = value.ndim > 1 and value.size > BATCH_ELEMENTS
        return (row.tolist() for row in value) if is_large else value.tolist()
    return (item for item in value)
