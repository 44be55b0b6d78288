"""The scripts work however the project was cloned, and from whichever folder they are run."""

import os
import shutil
import subprocess
import sys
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


def bare_checkout(folder, **programs):
    """The scripts alone, and an environment in which these stand for the installers."""
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    (folder / "package-lock.json").touch()
    (folder / "bin").mkdir()
    for name in ("dirname", "mkdir", "rm", "nice", "touch", "sleep", "cp"):
        (folder / "bin" / name).symlink_to(shutil.which(name))
    for name, script in programs.items():
        (folder / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / "bin" / name).chmod(0o755)
    return {"PATH": str(folder / "bin")}


def test_scripts_that_start_together_install_the_npm_packages_once(tmp_path):
    npm = "echo npm >>log; sleep 1; mkdir -p node_modules; touch node_modules/.package-lock.json"
    environment = bare_checkout(tmp_path, npm=npm, uv=f"echo '{sys.executable}'")
    command = [tmp_path / "scripts" / "build-site", "--help"]
    builds = [subprocess.Popen(command, env=environment) for _ in range(2)]
    assert [build.wait() for build in builds] == [0, 0]
    assert (tmp_path / "log").read_text() == "npm\n"


def test_the_server_and_its_engine_install_uv_once(tmp_path):
    # It makes a Python and a uv that do nothing, once the engine's build has had time to start.
    venv = "echo venv >>log; sleep 1; mkdir -p .uv/bin; cp bin/npm .uv/bin/python"
    environment = bare_checkout(tmp_path, npm="", python3=f"{venv}; cp bin/npm .uv/bin/uv")
    subprocess.run([tmp_path / "scripts" / "run"], env=environment, check=True)
    assert (tmp_path / "log").read_text() == "venv\n"
