"""The manual is true: its examples run, its links lead somewhere, and its tables are complete."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from boundary_lab.server.settings import Settings
from scripts.building import option_table
from tests.support.server import Server

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
API = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
FIELDS = (ROOT / "docs" / "fields.md").read_text(encoding="utf-8")
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def examples(language):
    """Each block of code in the API's page, with the block of output that follows it."""
    blocks = FENCED.findall(API)
    pairs = list(zip(blocks[::2], blocks[1::2], strict=True))
    assert {(code[0], output[0]) for code, output in pairs} == {("sh", "json"), ("python", "text")}
    return [(code, output) for (kind, code), (_, output) in pairs if kind == language]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    with Server() as server:

        def run(interpreter, code):
            done = subprocess.run(
                [interpreter, "-c", code.replace("http://127.0.0.1:8000", server.url)],
                cwd=tmp_path_factory.mktemp("example"),
                env=os.environ | {"no_proxy": "127.0.0.1", "PYTHONUTF8": "1"},
                capture_output=True,
                encoding="utf-8",
                timeout=60,
            )
            assert done.returncode == 0, done.stderr
            return done.stdout

        yield run


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
@pytest.mark.parametrize(("code", "output"), examples("sh"), ids=range(len(examples("sh"))))
def test_a_curl_example_gives_the_answer_shown(run, code, output):
    rounded = json.loads(run("sh", code), parse_float=lambda text: float(f"{float(text):.4g}"))
    assert rounded == json.loads(output)


def test_the_python_examples_print_what_is_shown(run):
    code, output = map("".join, zip(*examples("python"), strict=True))
    assert run(sys.executable, code) == output


def test_every_endpoint_is_listed(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert [path for path in paths if f"{path}`" not in API] == []


def test_the_table_of_options_is_the_registrys():
    assert option_table.table() + "\n" in FIELDS


def test_every_setting_is_listed_with_its_default():
    page = (ROOT / "docs" / "deploying.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `BOUNDARY_LAB_(\w+)` \| (\S+) \|", page, re.MULTILINE)
    listed = {name.lower(): float(default) for name, default in rows}
    assert listed == Settings(engine=None).model_dump(exclude_none=True)


def prose(page):
    return FENCED.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_relative_links_resolve(page):
    broken = []
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []
