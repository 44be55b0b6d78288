"""The engine that `scripts/build-engine` wrote, as the server and the static site offer it."""

import hashlib
import json
from collections.abc import Iterator
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

from boundary_lab.api.limits import Limits

MANIFEST = "engine.json"
_NOT_IN_THE_ENGINE = {"__pycache__", "cli.py", "library", "server", "static", "templates"}


def files_under(folder: Traversable, skipped: set[str]) -> Iterator[tuple[str, bytes]]:
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.name in skipped or entry.name.startswith("."):
            continue
        if entry.is_dir():
            inside = files_under(entry, skipped)
            yield from ((f"{entry.name}/{path}", content) for path, content in inside)
        else:
            yield entry.name, entry.read_bytes()


def core_files() -> dict[str, bytes]:
    """The part of this package that runs in the engine."""
    return dict(files_under(resources.files("boundary_lab"), _NOT_IN_THE_ENGINE))


def fingerprint(files: dict[str, bytes]) -> str:
    return hashlib.sha256(repr(list(files.items())).encode()).hexdigest()[:12]


def read_manifest(folder: Path) -> dict[str, Any]:
    """Raises ValueError unless the engine there gives the same answers as this code."""
    if not (folder / MANIFEST).is_file():
        raise ValueError("it holds no engine; run scripts/build-engine")
    manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_text())
    if manifest.pop("source", None) != fingerprint(core_files()):
        raise ValueError("it was built from other code; run scripts/build-engine again")
    return manifest


def describe_engine(folder: Path, limits: Limits) -> dict[str, Any]:
    """For the catalogue."""
    return read_manifest(folder) | {"limits": limits.model_dump(include=set(Limits.model_fields))}
