"""Replaces source with bytecode, which takes a fraction of the time to import."""

import py_compile
from pathlib import Path


def compile_folder(folder: str, optimize: int) -> None:
    for source in sorted(Path(folder).rglob("*.py")):
        py_compile.compile(
            str(source),
            cfile=f"{source}c",
            dfile=str(source.relative_to(folder)),
            doraise=True,
            optimize=optimize,
            invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
        )
        source.unlink()
