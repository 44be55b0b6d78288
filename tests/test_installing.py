"""Installed as a user would, outside the checkout and with no Node.js, it runs its tour."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from tests.support.pytorch import pytorch

pytestmark = pytest.mark.long
ROOT = Path(__file__).parents[1]
UV = ROOT / "scripts" / "uv"
FOR_THE_TOUR = ["pip", "nbclient", "ipykernel", "scikit-learn", "pandas", "matplotlib", "shapely"]
FRAMEWORKS = ["xgboost" + "-cpu" * (sys.platform != "darwin"), "lightgbm", "statsmodels"]
AFTERWARDS = """import shutil, sys
assert bl.__file__.startswith(sys.prefix)
assert not shutil.which("node")
print(*theirs, sep=", ")"""


def run(*command, cwd=ROOT, env=None):
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class User:
    """Has the locked versions of what the package and its tour need, and git alone on PATH."""

    def __init__(self, home, more):
        self.home, venv = home, home / "venv"
        run(UV, "venv", "--python", sys.executable, venv)
        export = UV, "export", "--frozen", "--no-emit-project", "--no-hashes", "--output-file"
        run(*export, needed := home / "needed.txt", "--no-dev")
        run(*export, locked := home / "locked.txt")
        run(
            UV, "pip", "install", "--python", venv, "-r", needed, "-c", locked, *FOR_THE_TOUR, *more
        )
        (venv / "bin" / "git").symlink_to(shutil.which("git"))
        (self.packages,) = venv.glob("lib/*/site-packages")
        self.env = os.environ | dict.fromkeys(["IPYTHONDIR", "JUPYTER_DATA_DIR"], str(home))
        self.env |= {"PATH": str(venv / "bin"), "PYTHONPATH": "", "OMP_NUM_THREADS": "1"}

    def run(self, *command):
        return run(*command, cwd=self.home, env=self.env)

    def tours(self):
        """Gives the titles of the frameworks' models that the tour has drawn."""
        notebook = nbformat.read(ROOT / "examples" / "tour.ipynb", as_version=4)
        notebook.cells.append(nbformat.v4.new_code_cell(AFTERWARDS))
        nbformat.write(notebook, file := self.home / "tour.ipynb")
        self.run("jupyter-execute", "--inplace", "--timeout=600", file)

        cells = nbformat.read(file, as_version=4).cells
        outputs = [output for cell in cells for output in cell.get("outputs", [])]
        assert [output.text for output in outputs if output.get("name") == "stderr"] == []
        for cell in cells:
            shown = {kind for output in cell.get("outputs", []) for kind in output.get("data", ())}
            if cell.cell_type == "code" and "bl.explore(" in cell.source:
                assert "application/vnd.jupyter.widget-view+json" in shown, cell.source
            elif cell.cell_type == "code" and "bl.plot(" in cell.source:
                assert shown & {"application/vnd.plotly.v1+json", "image/png"}, cell.source
        assert any("Tied votes go to the first class" in str(output) for output in outputs)
        return outputs[-1].text.strip().split(", ")


def test_from_a_wheel_with_every_framework(tmp_path):
    user = User(tmp_path, FRAMEWORKS)
    (user.packages / "torch.pth").write_text(str(Path(pytorch().__file__).parents[1]))
    run(UV, "build", "--out-dir", tmp_path)
    user.run("pip", "install", *tmp_path.glob("*.whl"))

    sources = run("git", "ls-files", "app/boundary_lab", "static", "templates").split()
    names = [name.removeprefix("app/boundary_lab/") for name in sources]
    assert [name for name in names if not (user.packages / "boundary_lab" / name).exists()] == []
    assert user.tours() == ["k-means", "XGBoost", "LightGBM", "statsmodels", "PyTorch"]


def test_from_a_git_url_with_none(tmp_path):
    user, commit = User(tmp_path, []), run("git", "rev-parse", "HEAD").strip()
    user.run("pip", "install", f"git+{ROOT.as_uri()}@{commit}")
    assert user.tours() == ["k-means"]
