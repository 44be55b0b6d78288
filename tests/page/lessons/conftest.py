import subprocess
from pathlib import Path

import pytest

from tests.support.lessons import NUMBER, steps_of


@pytest.fixture(scope="session")
def page(node_environment):
    command = ["node", Path(__file__).parent.with_name("lesson-requests.js")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=node_environment, encoding="utf-8", **pipes) as node:
        yield node


@pytest.fixture
def steps(ask, page, request):
    """Of the lesson that the test is named after. The test must check every number in them."""
    file = request.node.name.removeprefix("test_").replace("_", "-") + ".json"
    found = list(steps_of(file, ask, page))
    yield found
    lines = [line for step in found for line in step.unchecked.splitlines()]
    assert [line for line in lines if NUMBER.search(line)] == []
