"""Keeps recent fits and rows, so that the requests about one scene share them."""

import sys
from collections.abc import Callable, Hashable
from contextlib import suppress
from math import prod
from threading import Lock
from time import monotonic
from typing import Generic, TypeVar

import numpy as np
from cachetools import TTLCache

KEPT_SECONDS = 60
_BYTES_BESIDE_ARRAYS = 20_000

Value = TypeVar("Value")


class Cache(Generic[Value]):
    """A value stays for a minute from its last use, unless the room is needed."""

    def __init__(self, most_bytes: int) -> None:
        self._kept: TTLCache[Hashable, tuple[Value, int]] = TTLCache(
            most_bytes, KEPT_SECONDS, monotonic, getsizeof=lambda entry: entry[1]
        )
        self._lock = Lock()

    def find(self, key: Hashable) -> Value | None:
        with self._lock:
            entry = self._kept.pop(key, None)
            if entry is None:
                return None
            self._kept[key] = entry
            return entry[0]

    def keep(self, key: Hashable, value: Value) -> Value:
        entry = value, _BYTES_BESIDE_ARRAYS + _bytes(value)
        with self._lock, suppress(ValueError):  # it is larger than the whole allowance
            self._kept[key] = entry
        return value

    def get(self, key: Hashable, make: Callable[[], Value]) -> Value:
        # `make` runs outside the lock, since a job may be paused while it fits.
        value = self.find(key)
        return self.keep(key, make()) if value is None else value

    def forget_old(self) -> None:
        with self._lock:
            self._kept.expire()


def _bytes(value: object) -> int:
    """In the attributes of our own objects, and in lists of those."""
    if isinstance(value, np.ndarray):
        # A broadcast repeats its values without holding them again.
        own = (size for size, stride in zip(value.shape, value.strides, strict=True) if stride)
        return value.itemsize * prod(own)
    if isinstance(value, str | int | float):  # a column of names can outweigh every array
        return sys.getsizeof(value)
    if isinstance(value, list | tuple):
        distinct = dict(zip(map(id, value), value, strict=True))
        return sys.getsizeof(value) + sum(map(_bytes, distinct.values()))
    is_ours = type(value).__module__.startswith("boundary_lab")
    return sum(map(_bytes, vars(value).values())) if is_ours else 0
