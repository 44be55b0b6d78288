"""Runs the tests of judging, which need no browser, against a real server."""

import subprocess
from pathlib import Path

from tests.support.server import Server


def test_judging(node_environment):
    command = [
        "node",
        "--test",
        "--test-reporter=spec",
        Path(__file__).with_name("judging.test.js"),
    ]
    with Server() as server:
        environment = node_environment | {"SERVER": server.url}
        ran = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
    assert ran.returncode == 0, ran.stdout + ran.stderr
