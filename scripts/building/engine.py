"""`scripts/build-engine DIR`: the runtime, and the project's own code beside it."""

import json
import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from boundary_lab.server.engine_files import MANIFEST, core_files, source_version, worker_files
from boundary_lab.server.folders import fingerprint
from boundary_lab.server.security import SANDBOX_POLICY
from scripts.building.archives import compile_python, files_in, write_archive
from scripts.building.folders import run_command
from scripts.building.runtime import runtime


def build_engine(folder: Path) -> None:
    shutil.copytree(runtime(), folder, dirs_exist_ok=True)
    sources, version = core_files(), source_version()
    with TemporaryDirectory() as scratch:
        for name, content in sources.items():
            path = Path(scratch, "boundary_lab", name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        compile_python(Path(scratch), strip_docstrings=False)
        project = write_archive(folder, "project", files_in(Path(scratch)))
    manifest = json.loads((folder / MANIFEST).read_text())
    page = sandbox_page().encode()
    sandbox = f"sandbox-{fingerprint({'page': page})}.html"
    (folder / sandbox).write_bytes(page)
    manifest |= {"project": project, "sandbox": sandbox, "source": version}
    (folder / MANIFEST).write_text(json.dumps(manifest))


def sandbox_page() -> str:
    """It may fetch nothing, so it holds the worker's modules itself, as one plain script."""
    scripts = {name: text.decode() for name, text in worker_files().items()}
    frame = scripts.pop("frame.js")
    worker = re.sub(r"(?m)^import \{.*|^export ", "", "".join(scripts.values()))
    return (
        '<!doctype html><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{SANDBOX_POLICY}">'
        f'<script type="text/plain">"use strict";{worker}</script><script>{frame}</script>'
    )


if __name__ == "__main__":
    written = run_command("build-engine", "the engine that a server hands over to", build_engine)
    print(f"Start the server with BOUNDARY_LAB_ENGINE={written.resolve()}")
