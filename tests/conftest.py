from contextlib import ExitStack

import httpx2
import pytest
from fastapi.testclient import TestClient

import boundary_lab as bl
from boundary_lab.server.application import create_app
from scripts.building.engine import build_engine
from tests.support.explored import Page


def pytest_configure(config):
    if not config.option.markexpr and config.args_source == config.ArgsSource.TESTPATHS:
        config.option.markexpr = "not long"


def pytest_pycollect_makeitem(name, obj):
    """A list of cases that is looped over, or added to another, would pass if it were empty."""
    if name.isupper() and isinstance(obj, list | tuple | set | dict) and not obj:
        pytest.fail(f"{name} has no cases", pytrace=False)


@pytest.fixture(scope="session")
def client():
    with TestClient(create_app()) as client:
        yield client


@pytest.fixture(scope="session")
def engine_folder(tmp_path_factory):
    build_engine(folder := tmp_path_factory.mktemp("engine"))
    return folder


@pytest.fixture(scope="session")
def ask(client):
    """Post to an endpoint, and give its answer, which must be a success."""

    def post(endpoint, scene, **fields):
        response = client.post(f"/api/v1/{endpoint}", json=scene | fields)
        assert response.status_code == 200, response.text
        return response.json()

    return post


@pytest.fixture(scope="module")
def start():
    """Takes the arguments of `explore`, and gives its page."""
    with ExitStack() as stack:
        client = stack.enter_context(httpx2.Client(trust_env=False, timeout=60))

        def start(*arguments, **options):
            explorer = stack.enter_context(bl.explore(*arguments, show=False, **options))
            return Page(client, explorer.url)

        yield start
