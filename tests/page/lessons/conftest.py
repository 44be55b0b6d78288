import subprocess
from pathlib import Path

import pytest

from tests.support.lessons import FOLDER, Page, steps_of


@pytest.fixture(scope="session")
def page(node_environment, client):
    command = ["node", Path(__file__).with_name("page.js")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=node_environment, encoding="utf-8", **pipes) as node:
        yield Page(node, client)


@pytest.fixture
def steps(page, request):
    """Of the lesson that the test is named after. The test must check every number in them."""
    name = request.node.name.removeprefix("test_").replace("_", "-")
    found = steps_of(FOLDER / f"{name}.json", page)
    yield found
    assert [words for step in found for words in step.unchecked()] == []
