"""The scripts work however the project was cloned, and from whichever folder they are run."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def test_a_clone_on_windows_has_the_same_bytes(tmp_path):
    def git(*arguments):
        subprocess.run(["git", "-c", "core.autocrlf=true", *arguments], cwd=tmp_path, check=True)

    names = ["Dockerfile", "scripts/uv", "scripts/run", "tests/data/tables/files/birds.xls"]
    for name in [".gitattributes", *names]:
        shutil.copy(ROOT / name, tmp_path)
    git("init", "--quiet")
    git("add", ".")
    git("checkout-index", "--all", "--prefix=clone/")
    for name in names:
        assert (tmp_path / "clone" / Path(name).name).read_bytes() == (ROOT / name).read_bytes()


@pytest.mark.parametrize("product", ["site", "engine"])
def test_a_build_runs_its_own_code_in_the_folder_of_another_checkout(tmp_path, product):
    other = tmp_path / "scripts" / "building"
    other.mkdir(parents=True)
    for name in ("__init__", product):
        (other / f"{name}.py").write_text("print('the other checkout')")
    command = [ROOT / "scripts" / f"build-{product}", "--help"]
    assert subprocess.check_output(command, cwd=tmp_path).startswith(b"usage: scripts/build-")


def test_nor_does_cdpath_lead_it_there(tmp_path):
    (tmp_path / "scripts").mkdir()
    environment = os.environ | {"CDPATH": str(tmp_path)}
    printed = subprocess.check_output(["scripts/build-site", "--help"], cwd=ROOT, env=environment)
    assert printed.startswith(b"usage: scripts/build-site")
