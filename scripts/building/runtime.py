"""The part of the engine that is not this project's: Pyodide, and the locked Python packages.

It needs only the standard library, so that Docker can build it before it has the source.
"""

import hashlib
import io
import json
import os
import re
import shutil
import subprocess
import zipfile
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.building.archives import ROOT, compile_python, files_in, write_archive, write_script

PYODIDE = ROOT / "node_modules" / "pyodide"
CACHE = ROOT / "build" / "runtime"
NOTICE = Path(__file__).with_name("notice.txt")
# Of the parts that come without their licence's text.
LICENCES = sorted(Path(__file__).with_name("licences").iterdir())

PACKAGES = {
    *("annotated-types", "cachetools", "chardet", "latex2mathml", "numpy"),
    *("pydantic", "pydantic-core", "python-calamine", "typing-extensions", "typing-inspection"),
    "xlrd",
}
# What nothing in the engine imports.
UNUSED_IN_PACKAGES = [
    *("bin", ".lock", "**/tests", "**/*.pyi", "**/*.pxd", "**/*.a", "**/*.ini"),
    *("**/*_tests.*.so", "pydantic/v1", "pydantic/mypy.py", "numpy/_core/include"),
    *("numpy/_core/lib", "numpy/_pyinstaller", "numpy/f2py", "numpy/fft", "numpy/testing"),
    *("numpy/linalg/lapack_lite.*", "numpy/random/_examples"),
    # latex2mathml reads its version from its own record.
    "[!l]*.dist-info",
]
UNUSED_IN_STANDARD_LIBRARY = [
    *("_pydatetime.py", "_pyio.py", "_pyrepl", "bdb.py", "configparser.py", "dbm", "doctest.py"),
    *("ftplib.py", "html", "imaplib.py", "mailbox.py", "multiprocessing", "optparse.py"),
    *("pdb.py", "pickletools.py", "plistlib.py", "poplib.py", "pydoc.py", "smtplib.py"),
    *("sqlite3", "tarfile.py", "unittest", "wsgiref", "xml/dom", "xmlrpc"),
    # latex2mathml imports xml.sax, and through that http.client.
    *("http/[!_c]*", "http/cookie*"),
]


def runtime() -> Path:
    """Its folder, which is built only if the locks or these scripts have changed."""
    requirements = _locked_requirements()
    scripts = (Path(__file__).with_name(name) for name in ("archives.py", "compile.py"))
    inputs = [*scripts, Path(__file__), NOTICE, *LICENCES, PYODIDE / "package.json"]
    key = hashlib.sha256(requirements.encode() + b"".join(path.read_bytes() for path in inputs))
    folder = CACHE / key.hexdigest()[:12]
    if not folder.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=CACHE) as scratch:
            built = _build(Path(scratch), requirements)
            with suppress(OSError):  # another build has finished first
                built.rename(folder)
    return folder


def _uv(*arguments: str | Path) -> str:
    command = [ROOT / "scripts" / "uv", *arguments, "--quiet"]
    # This machine's bytecode would be of no use in the engine.
    return subprocess.check_output(
        command, env=os.environ | {"UV_COMPILE_BYTECODE": "0"}, text=True
    )


def _locked_requirements() -> str:
    exported = _uv("export", "--frozen", "--no-dev", "--no-emit-project", "--no-annotate")
    entries = re.split(r"\n(?=\w)", exported)
    return "\n".join(entry for entry in entries if entry.partition("==")[0] in PACKAGES)


def _build(scratch: Path, requirements: str) -> Path:
    built, sources = scratch / "built", scratch / "sources"
    built.mkdir()
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_text())["info"]
    (scratch / "requirements.txt").write_text(requirements)
    _uv(
        *("pip", "install", "--require-hashes", "--no-deps", "--only-binary", ":all:"),
        *("--python-platform", f"wasm32-pyemscripten_{lock['abi_version']}"),
        *("--python-version", lock["python"]),
        *("--target", sources / "packages", "--requirements", scratch / "requirements.txt"),
    )
    (built / "licences.txt").write_bytes(_licences(sources / "packages", lock["python"]))
    shutil.unpack_archive(PYODIDE / "python_stdlib.zip", sources / "standard")
    _remove(sources / "packages", UNUSED_IN_PACKAGES)
    _remove(sources / "standard", UNUSED_IN_STANDARD_LIBRARY)
    compile_python(sources, strip_docstrings=True)

    python = {
        "pyodide.asm.wasm": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
        "python_stdlib.zip": _stored_zip(files_in(sources / "standard")),
        "pyodide-lock.json": json.dumps({"info": lock, "packages": {}}).encode(),
    }
    manifest = {
        "loader": write_script(built, "pyodide", (PYODIDE / "pyodide.mjs").read_bytes()),
        "module": write_script(built, "module", (PYODIDE / "pyodide.asm.mjs").read_bytes()),
        "python": write_archive(built, "python", python),
        "packages": write_archive(built, "packages", files_in(sources / "packages")),
    }
    (built / "engine.json").write_text(json.dumps(manifest))
    return built


def _remove(folder: Path, patterns: list[str]) -> None:
    for pattern in patterns:
        for path in sorted(folder.glob(pattern), reverse=True):
            shutil.rmtree(path) if path.is_dir() else path.unlink()


def _stored_zip(files: dict[str, bytes]) -> bytes:
    """Not compressed, since the archive around it does that better."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, content in files.items():
            archive.writestr(zipfile.ZipInfo(path), content)
    return packed.getvalue()


def licence_section(title: str, text: bytes) -> bytes:
    return f"{'=' * 80}\n{title}\n{'=' * 80}\n\n".encode() + text.strip() + b"\n\n"


def _licences(packages: Path, python: str) -> bytes:
    version = json.loads((PYODIDE / "package.json").read_text())["version"]
    notice = NOTICE.read_text(encoding="utf-8").format(version=version, python=python)
    sections = [licence_section("The engine", notice.encode())]
    sections += [licence_section(path.stem, path.read_bytes()) for path in LICENCES]
    for record in sorted(packages.glob("*.dist-info")):
        for path, text in files_in(record).items():
            if "licen" in path.lower():
                sections.append(licence_section(f"{record.stem}: {path}", text))
    return b"".join(sections)


if __name__ == "__main__":
    print(runtime())
