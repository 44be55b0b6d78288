"""The engine's files. Each is named after its content, so that it can be cached for good."""

import gzip
import hashlib
import io
import subprocess
import tarfile
from pathlib import Path

ROOT = Path(__file__).parents[2]


def compile_python(folder: Path, *, strip_docstrings: bool) -> None:
    script = Path(__file__).with_name("compile.js")
    subprocess.run(["node", script, folder, "2" if strip_docstrings else "0"], check=True)


def files_in(folder: Path) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write_archive(folder: Path, name: str, files: dict[str, bytes]) -> dict[str, object]:
    """A gzipped tar, which the page unpacks itself, since a host may not compress.

    It is not named .gz, because some hosts would then have the browser unpack it first.
    """
    tar = io.BytesIO()
    with tarfile.open(fileobj=tar, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for path, content in files.items():
            member = tarfile.TarInfo(path)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    packed = gzip.compress(tar.getvalue(), mtime=0)
    return {"file": _write(folder, name, ".bin", packed), "bytes": len(packed)}


def write_script(folder: Path, name: str, content: bytes) -> str:
    """As .js, since many hosts do not know .mjs, and with a gzipped copy for the server."""
    file = _write(folder, name, ".js", content)
    (folder / f"{file}.gz").write_bytes(gzip.compress(content, mtime=0))
    return file


def _write(folder: Path, name: str, suffix: str, content: bytes) -> str:
    file = f"{name}-{hashlib.sha256(content).hexdigest()[:12]}{suffix}"
    (folder / file).write_bytes(content)
    return file
