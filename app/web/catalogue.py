"""All that the page needs to know before its first request, as one cacheable file."""

from importlib import resources

import orjson

from app.data.datasets import DATASETS
from app.data.presets import PRESETS
from app.web.computing import Json
from app.web.settings import Settings

OPENING_PRESET = "blobs"
THUMBNAIL_SIZE = 72


def catalogue(settings: Settings) -> Json:
    return {
        "limits": {
            "bodyBytes": settings.max_body_bytes,
            "points": settings.max_points,
            "features": settings.max_features,
            "classes": settings.max_classes,
            "components": settings.max_components,
            "nameLength": settings.max_name_length,
            "value": settings.max_value,
        },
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
        "lessons": _lessons(),
    }


def _drawn(name: str, size: int, noise: float = 1) -> Json:
    made = PRESETS[name].generate(size, noise, 1)
    return {"points": made.points, "labels": made.labels, "truth": made.truth}


def _lessons() -> list[Json]:
    files = resources.files("app.static").joinpath("lessons").iterdir()
    return [
        {"file": file.name, "title": orjson.loads(file.read_bytes())["lesson"]["title"]}
        for file in sorted(files, key=lambda file: file.name)
        if file.name.endswith(".json")
    ]
