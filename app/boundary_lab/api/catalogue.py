"""All that the page needs to know before its first request, as one cacheable file."""

import json
from importlib import resources
from importlib.resources.abc import Traversable

from boundary_lab.api.context import Context
from boundary_lab.api.encoding import Json
from boundary_lab.api.palette import palette
from boundary_lab.api.registry.your_code import YOUR_CODE
from boundary_lab.data.datasets import DATASETS
from boundary_lab.data.presets import PRESETS

OPENING_PRESET = "blobs"
THUMBNAIL_SIZE = 72


def catalogue(context: Context) -> Json:
    limits = context.limits
    return {
        "limits": {
            "bodyBytes": limits.max_body_bytes,
            "points": limits.max_points,
            "features": limits.max_features,
            "cells": limits.max_cells,
            "classes": limits.max_classes,
            "components": limits.max_components,
            "nameLength": limits.max_name_length,
            "value": limits.max_value,
        },
        "classifiers": [spec.describe() for spec in (*context.specs.values(), YOUR_CODE)],
        "palette": palette(),
        "presets": [
            {
                "name": name,
                "title": preset.title,
                "description": preset.description,
                "size": preset.size,
                "thumbnail": _drawn(name, THUMBNAIL_SIZE, noise=0.6),
            }
            for name, preset in PRESETS.items()
        ],
        "opening": {"name": OPENING_PRESET} | _drawn(OPENING_PRESET, PRESETS[OPENING_PRESET].size),
        "datasets": [{"name": name, **vars(dataset)} for name, dataset in DATASETS.items()],
        "lessons": lessons_in(resources.files("boundary_lab.static") / "lessons"),
    }


def _drawn(name: str, size: int, noise: float = 1) -> Json:
    made = PRESETS[name].generate(size, noise, 1)
    return {"points": made.points, "labels": made.labels, "truth": made.truth}


def _title(file: Traversable) -> str:
    """Of a deck, or of the lesson in an older scene. A file with none goes by its name, and the
    page says what is wrong with it when it is opened."""
    try:
        stored = json.loads(file.read_bytes())
        title = (stored.get("lesson") or stored.get("deck") or stored)["title"]
    except (ValueError, AttributeError, KeyError, TypeError):
        title = None
    return title if title and isinstance(title, str) else file.name.removesuffix(".json")


def lessons_in(folder: Traversable) -> list[Json]:
    files = sorted(folder.iterdir(), key=lambda file: file.name)
    return [{"file": one.name, "title": _title(one)} for one in files if one.name.endswith(".json")]
