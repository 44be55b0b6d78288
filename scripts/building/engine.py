"""`scripts/build-engine DIR`: the runtime, and the project's own code beside it."""

import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from boundary_lab.server.engine_files import MANIFEST, core_files, fingerprint
from scripts.building.archives import compile_python, files_in, write_archive
from scripts.building.folders import run_command
from scripts.building.runtime import runtime


def build_engine(folder: Path) -> None:
    shutil.copytree(runtime(), folder, dirs_exist_ok=True)
    sources = core_files()
    with TemporaryDirectory() as scratch:
        for name, content in sources.items():
            path = Path(scratch, "boundary_lab", name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        compile_python(Path(scratch), strip_docstrings=False)
        project = write_archive(folder, "project", files_in(Path(scratch)))
    manifest = json.loads((folder / MANIFEST).read_text())
    manifest |= {"project": project, "source": fingerprint(sources)}
    (folder / MANIFEST).write_text(json.dumps(manifest))


if __name__ == "__main__":
    written = run_command("build-engine", "the engine that a server hands over to", build_engine)
    print(f"Start the server with BOUNDARY_LAB_ENGINE={written.resolve()}")
