"""A server that offers the engine, and the folders that builds are written to."""

import gzip
import json
import os
import subprocess

import httpx2
import numpy as np
import pytest
from fastapi.testclient import TestClient

import boundary_lab as bl
from boundary_lab.server.application import create_app
from boundary_lab.server.settings import Settings
from scripts.building.folders import RECORD, replacing
from scripts.building.runtime import PACKAGES
from tests.support.server import COMMAND

CATALOGUE = "/static/any/catalogue.json"


def test_the_engine_is_served_compressed_for_good_and_within_its_size(engine_folder, client):
    hosted = TestClient(create_app(Settings(engine=engine_folder, max_points=77)))
    engine = hosted.get(CATALOGUE).json()["engine"]
    assert engine["limits"]["max_points"] == 77
    archives = [engine[name]["file"] for name in ("python", "packages", "project")]
    sent = 0
    for file in [*archives, engine["loader"], engine["module"]]:
        response = hosted.get(f"/engine/{file}")
        assert response.content == (engine_folder / file).read_bytes()
        assert "immutable" in response.headers["cache-control"]
        sent += int(response.headers["content-length"])
    assert sent < 14e6
    assert b"boundary_lab/engine.pyc" in gzip.decompress((engine_folder / archives[2]).read_bytes())
    plain = hosted.get(f"/engine/{engine['loader']}", headers={"Accept-Encoding": ""})
    assert "content-encoding" not in plain.headers
    assert "'wasm-unsafe-eval'" in hosted.get("/").headers["content-security-policy"]
    licences = hosted.get("/engine/licences.txt").text
    assert [name for name in PACKAGES if f"\n{name.replace('-', '_')}" not in licences] == []
    assert "Mozilla Public License Version 2.0" in licences
    for missing in ("project-older.bin", RECORD, "%2E%2E/engine.json"):
        assert hosted.get(f"/engine/{missing}").status_code == 404

    assert "engine" not in client.get(CATALOGUE).json()
    assert client.get(f"/engine/{archives[0]}").status_code == 404


def test_explore_never_offers_the_engine(engine_folder, monkeypatch):
    monkeypatch.setenv("BOUNDARY_LAB_ENGINE", str(engine_folder))
    with bl.explore(np.eye(2), [0, 1], lambda rows: rows[:, 0] > 0.5, show=False) as explorer:
        assert "engine" not in httpx2.get(explorer.url + CATALOGUE[1:]).json()


@pytest.mark.parametrize(
    ("is_stale", "cause"), [(False, "it must be"), (True, "it was built from other code")]
)
def test_a_missing_or_stale_engine_is_one_line_and_an_exit(
    engine_folder, tmp_path, is_stale, cause
):
    if is_stale:
        manifest = json.loads((engine_folder / "engine.json").read_text())
        (tmp_path / "engine.json").write_text(json.dumps(manifest | {"source": "other"}))
    settings = os.environ | {"BOUNDARY_LAB_ENGINE": str(tmp_path)}
    ended = subprocess.run([COMMAND], env=settings, capture_output=True, text=True, timeout=60)
    assert (ended.returncode, ended.stderr.count("\n")) == (1, 1)
    assert f"BOUNDARY_LAB_ENGINE is '{tmp_path}', but {cause}" in ended.stderr


def build(folder, *names):
    with replacing(folder) as built:
        for name in names:
            (built / name).parent.mkdir(exist_ok=True)
            (built / name).write_text("built")


def contents(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*"))


def test_a_build_replaces_its_own_files_and_no_others(tmp_path):
    build(site := tmp_path / "new" / "site", "index.html", "old/main.js", "kept/a.js")
    for name in ("CNAME", "kept/notes.txt"):
        (site / name).write_text("mine")
    build(site, "index.html", "new/main.js")
    after = [RECORD, "CNAME", "index.html", "kept", "kept/notes.txt", "new", "new/main.js"]
    assert contents(site) == after

    with pytest.raises(SystemExit, match="CNAME is not from an earlier build"):
        build(site, "CNAME")
    with pytest.raises(OSError, match="full"), replacing(site):
        raise OSError("the disk is full")
    assert (contents(site), (site / "CNAME").read_text()) == (after, "mine")


@pytest.mark.parametrize("target", [".", "index.html"])
def test_a_build_refuses_a_folder_that_is_not_its_own(tmp_path, target):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(SystemExit, match="holds no earlier build"):
        build(tmp_path / target, "index.html")
    assert (contents(tmp_path), (tmp_path / "index.html").read_text()) == (["index.html"], "mine")
