"""The package works on the lowest version of each dependency that pyproject.toml allows."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# Starlette's older test client needs httpx.
TOOLS = ["httpx", "httpx2", "matplotlib", "pandas", "playwright", "pytest", "scikit-learn"]
TOOLS += ["jsonschema", "orjson", "shapely", "websockets"]
# Between them they use every dependency, and the page on Plotly's script in 1, 2 and 3 dimensions.
TESTS = """
tests/api/test_cache.py
tests/api/test_kept.py
tests/api/test_refusals.py
tests/browser/test_drawing.py::test_shading_rings_and_the_bayes_boundary
tests/browser/test_exercises.py::test_two_bells_a_loss_and_a_trial_threshold
tests/browser/test_own_data.py::test_the_matrix_of_pairs_and_three_dimensions
tests/data/tables/test_encodings.py
tests/data/tables/test_workbooks.py
tests/features
tests/formulas
tests/library/test_explore.py
tests/library/test_in_browser.py::test_plotly_shows_names_as_they_are
tests/library/test_link.py
tests/library/test_plot.py
tests/models/test_cases.py
tests/planes
tests/server/test_reference.py
tests/server/test_server.py::test_a_caller_who_stops_in_the_headers_is_cut_off
"""


def floors():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return dict(requirement.split(">=") for requirement in project["dependencies"])


def run(*command):
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize(("name", "version"), [("numpy", (2, 1, 3)), ("plotly", (5, 24, 1))])
def test_installing_on_colab_upgrades_neither_numpy_nor_plotly(name, version):
    assert tuple(map(int, floors()[name].split("."))) <= version


@pytest.mark.long
def test_on_the_lowest_versions(tmp_path):
    uv, environment = ROOT / "scripts" / "uv", tmp_path / "venv"
    wanted, pinned = tmp_path / "wanted.in", tmp_path / "pinned.txt"
    wanted.write_text("\n".join([*map("==".join, floors().items()), *TOOLS]))
    run(uv, "venv", "--python", sys.executable, environment)
    # All else keeps its locked version, where that fits.
    run(uv, "export", "--frozen", "--no-emit-project", "--no-hashes", "--output-file", pinned)
    run(uv, "pip", "compile", "--python", environment, wanted, "--output-file", pinned)
    run(uv, "pip", "install", "--python", environment, "--requirements", pinned, "--editable", ".")
    # Old packages use what newer ones have deprecated, and that test client leaves streams open.
    quiet = ["-Wignore::DeprecationWarning", "-Wignore::ResourceWarning", "-pno:cacheprovider"]
    run(environment / "bin" / "pytest", *quiet, "-k", "not static", *TESTS.split())
