"""The engine that `scripts/build-engine` wrote, as the server and the static site offer it."""

import json
from importlib import resources
from pathlib import Path
from typing import Any

from boundary_lab.api.limits import Limits
from boundary_lab.server.folders import files_under, fingerprint

MANIFEST = "engine.json"
_NOT_IN_THE_ENGINE = {"__pycache__", "cli.py", "library", "server", "static", "templates"}


def core_files() -> dict[str, bytes]:
    """The part of this package that runs in the engine."""
    return dict(files_under(resources.files("boundary_lab"), _NOT_IN_THE_ENGINE))


def read_manifest(folder: Path) -> dict[str, Any]:
    """Raises ValueError unless the engine there gives the same answers as this code."""
    if not (folder / MANIFEST).is_file():
        raise ValueError("it must be a folder that scripts/build-engine has written")
    manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_text())
    if manifest.pop("source", None) != fingerprint(core_files()):
        raise ValueError("it was built from other code; run scripts/build-engine again")
    return manifest


def describe_engine(folder: Path, limits: Limits) -> dict[str, Any]:
    """For the catalogue."""
    return read_manifest(folder) | {"limits": limits.model_dump(include=set(Limits.model_fields))}
