"""For `scripts/run`: builds the engine beside a running server, unless it is up to date."""

import shutil
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from boundary_lab.server.engine_files import source_version
from scripts.building.engine import build_engine
from scripts.building.runtime import runtime


def update_engine(builds: Path) -> None:
    """It gets its name in one step, so that a server finds either all of it or nothing."""
    folder = builds / source_version()
    if all((folder / file.name).exists() for file in runtime().iterdir()):
        return
    for old in builds.glob("?" * len(folder.name)):
        shutil.rmtree(old, ignore_errors=True)
    with TemporaryDirectory(dir=builds, prefix="unfinished-") as scratch:
        build_engine(built := Path(scratch, "engine"))
        with suppress(OSError):  # another build has finished first
            built.rename(folder)


if __name__ == "__main__":
    update_engine(Path(sys.argv[1]))
