"""Replaces an earlier build, and never anything else."""

import argparse
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

# It lists what the build wrote.
RECORD = ".boundary-lab-build"


def run_command(name: str, product: str, build: Callable[[Path], None]) -> Path:
    """Builds into the folder that the command line names, and gives that."""
    parser = argparse.ArgumentParser(prog=f"scripts/{name}", description=f"Build {product}.")
    parser.add_argument("folder", type=Path, metavar="DIR", help="new, empty or an earlier build")
    folder = parser.parse_args().folder
    with replacing(folder) as built:
        build(built)
    return folder


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """An empty folder to build in. Once that has succeeded, its files replace the last build's.

    Files that somebody added to a build, such as a `CNAME` or `.git`, are left as they are.
    """
    record = folder / RECORD
    if folder.exists() and not record.is_file() and (folder.is_file() or any(folder.iterdir())):
        sys.exit(f"{folder} is not empty, and holds no earlier build; name a new folder")
    old = {folder / name for name in record.read_text().splitlines()} if record.exists() else set()
    with TemporaryDirectory() as scratch:
        yield (built := Path(scratch))
        names = sorted(path.relative_to(built) for path in built.rglob("*") if path.is_file())
        if taken := [
            name for name in names if (folder / name).exists() and folder / name not in old
        ]:
            sys.exit(f"{folder / taken[0]} is not from an earlier build; move it away")
        _remove(old & set(folder.rglob("*")))
        folder.mkdir(parents=True, exist_ok=True)
        record.write_text("".join(f"{name.as_posix()}\n" for name in names))
        for name in names:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(built / name, folder / name)


def _remove(files: set[Path]) -> None:
    """With the folders that this leaves empty. The record keeps the top one from being empty."""
    for file in files:
        file.unlink()
        parent = file.parent
        while not any(parent.iterdir()):
            parent.rmdir()
            parent = parent.parent
