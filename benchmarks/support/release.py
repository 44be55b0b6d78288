"""The last release, installed from git under build/, to be timed in turn with the checkout."""

import subprocess
from pathlib import Path

from tests.support.server import Server

COMMIT = "e1b4446"
NEEDED = ["app", "static", "templates", "pyproject.toml", "uv.lock", "README.md", "LICENSE"]
ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "build" / f"release-{COMMIT}"


def release_server() -> Server:
    command = FOLDER / ".venv" / "bin" / "boundary-lab"
    if not command.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        archive = subprocess.check_output(["git", "archive", COMMIT, *NEEDED], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=FOLDER, check=True)
        install = ["sync", "--quiet", "--frozen", "--no-dev", "--project", str(FOLDER)]
        subprocess.run([str(ROOT / "scripts" / "uv"), *install], check=True)
    return Server([command])
