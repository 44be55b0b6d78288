"""Runs the tests of marking, which need no browser, against a real server."""

import subprocess
from pathlib import Path

import pytest

from tests.support.server import Server

FILES = [
    pytest.param(path, marks=[pytest.mark.long] * path.name.startswith("offered"), id=path.name)
    for path in sorted(Path(__file__).parent.glob("*.test.js"))
]


@pytest.fixture(scope="module")
def server():
    with Server() as running:
        yield running


@pytest.mark.parametrize("path", FILES)
def test_marking(path, server, node_environment):
    command = ["node", "--test", "--test-reporter=spec", path]
    environment = node_environment | {"SERVER": server.url}
    ran = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
    assert ran.returncode == 0, ran.stdout + ran.stderr
