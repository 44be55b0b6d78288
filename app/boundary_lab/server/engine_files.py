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


def worker_files() -> dict[str, bytes]:
    """The scripts from which the sandbox's page is made."""
    return dict(files_under(resources.files("boundary_lab.static") / "js/pyodide/worker", set()))


def source_version() -> str:
    return fingerprint(core_files() | worker_files())


def read_manifest(folder: Path) -> dict[str, Any]:
    """Raises ValueError unless the engine there gives the same answers as this code."""
    if not (folder / MANIFEST).is_file():
        raise ValueError("it must be a folder that scripts/build-engine has written")
    manifest = _load(folder)
    if manifest.pop("source", None) != source_version():
        raise ValueError("it was built from other code; run scripts/build-engine again")
    return manifest


def describe_engine(folder: Path, limits: Limits) -> dict[str, Any]:
    """For the catalogue."""
    return _with_limits(read_manifest(folder), limits)


class EngineBuild:
    """An engine that `scripts/run` may still be building. The page uses it only to run code."""

    def __init__(self, builds: Path, limits: Limits) -> None:
        self.folder, self._limits = builds / source_version(), limits

    def describe(self) -> dict[str, Any]:
        """With `engine`, or `failure`, or nothing so far."""
        if (self.folder / MANIFEST).exists():
            return {"engine": _with_limits(_load(self.folder), self._limits)}
        if (self.folder.parent / "failed").exists():
            return {"failure": "The engine could not be built. See build/engines/log.txt."}
        return {}


def _load(folder: Path) -> dict[str, Any]:
    return dict(json.loads((folder / MANIFEST).read_text()))


def _with_limits(manifest: dict[str, Any], limits: Limits) -> dict[str, Any]:
    return manifest | {"limits": limits.model_dump(include=set(Limits.model_fields))}
