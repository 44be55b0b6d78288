"""The command, the documentation, and what goes over the wire."""

import re
import socket
import time

import httpx2
import pytest
from fastapi.routing import APIRoute
from pydantic import TypeAdapter

from app.main import ROUTERS
from tests.support.server import Server

ROUTES = [route for routers in ROUTERS.values() for router in routers for route in router.routes]


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.path)
def test_the_example_in_the_docs_works_and_gives_what_they_say(client, route: APIRoute):
    description = client.get("/openapi.json").json()
    path = f"/api/v1{route.path}"
    ((method, operation),) = description["paths"][path].items()
    for parameter in operation.get("parameters", []):
        if parameter["in"] == "path":
            path = path.replace("{name}", parameter["schema"]["examples"][0])
    body = {}
    if content := operation.get("requestBody", {}).get("content"):
        offered = next(iter(content.values()))
        if "example" in offered:
            body = {"content": offered["example"]}
        else:
            schema = description["components"]["schemas"][offered["schema"]["$ref"].split("/")[-1]]
            body = {"json": schema["examples"][0]}
    response = client.request(method, path, **body)
    assert response.status_code == 200, response.text
    TypeAdapter(route.response_model).validate_json(response.content)


def test_the_docs_load_nothing_from_another_host(client):
    page = client.get("/docs").text
    assert "://" not in page
    for address in re.findall(r'(?:src|href)="([^"]+)"', page):
        assert client.get(address).status_code == 200


def test_the_page_allows_only_its_own_scripts_and_caches_them(client):
    page = client.get("/")
    policy = page.headers["content-security-policy"]
    assert policy.startswith("default-src 'self';")
    assert "script-src" not in policy
    for address in set(re.findall(r'"(/static/[^"]+\.\w+)"', page.text)):
        asset = client.get(address)
        assert asset.headers["content-encoding"] == "gzip"
        assert "immutable" in asset.headers["cache-control"]
    assert client.get("/static/older/catalogue.json").headers["cache-control"] == "no-store"
    assert client.get("/static/x/__init__.py").status_code == 404


def test_other_sites_may_call_without_credentials(client):
    headers = client.post("/api/v1/regions", headers={"Origin": "https://course.example"}).headers
    assert headers["access-control-allow-origin"] == "*"
    assert "access-control-allow-credentials" not in headers


def test_the_command_prints_its_address_and_none_of_the_users_data():
    with Server() as server:
        httpx2.post(f"{server.url}/api/v1/import?label=secret", content="x,secret\n1,a\n2,b\n")
        httpx2.post(f"{server.url}/api/v1/regions", json={"points": [["secret"]]})
        assert server.stop() == f"Boundary Lab is at {server.url}/\n"


def test_a_slow_sender_is_cut_off():
    with (
        Server(transfer_seconds=0.2) as server,
        socket.create_connection(("127.0.0.1", server.port), 20) as caller,
    ):
        caller.sendall(b"POST /api/v1/regions HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{")
        assert caller.recv(100).startswith(b"HTTP/1.1 408")


def test_a_caller_who_stops_reading_holds_its_answer_only_for_a_while():
    # Some 19 MB of posteriors, which is more than the sockets will buffer.
    scene = {"points": [[code] for code in range(20)], "labels": list("ABCDEFGHIJKLMNOPQRST")}
    scene |= {"classifier": {"type": "logistic"}, "queries": [[0.1]] * 45_000}
    with (
        Server(transfer_seconds=4, max_queued_bytes=1_000_000) as server,
        httpx2.Client(base_url=server.url, headers={"Accept-Encoding": ""}, timeout=60) as client,
        client.stream("POST", "/api/v1/predict", json=scene) as stalled,
    ):
        second = scene | {"queries": [[0.1]] * 1000}
        refused = client.post("/api/v1/predict", json=second)
        assert (stalled.status_code, refused.status_code) == (200, 503)
        assert refused.headers["Retry-After"]
        assert client.post("/api/v1/predict", json=scene | {"queries": [[0]]}).is_success

        for _ in range(300):
            if (answer := client.post("/api/v1/predict", json=second)).is_success:
                break
            time.sleep(0.1)
        assert len(answer.json()["labels"]) == 1000
        with pytest.raises(httpx2.RemoteProtocolError):
            stalled.read()
