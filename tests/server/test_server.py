"""The command, the documentation, and what goes over the wire."""

import os
import re
import socket
import subprocess
import time

import httpx2
import psutil
import pytest

from tests.support.server import COMMAND, Server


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


@pytest.mark.parametrize("before", [b"", b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"])
def test_a_caller_who_stops_in_the_headers_is_cut_off(before):
    with (
        Server(transfer_seconds=0.5) as server,
        socket.create_connection(("127.0.0.1", server.port), 20) as caller,
    ):
        caller.sendall(before)
        received = b""
        while before and not received.endswith(b"}"):
            received += caller.recv(1000)
        caller.sendall(b"POST /api/v1/regions HTTP/1.1\r\nHo")
        assert caller.recv(100) == b""


# Some 19 MB of posteriors, which is more than the sockets will buffer.
LONG_ANSWER = {
    "points": [[code] for code in range(20)],
    "labels": list("ABCDEFGHIJKLMNOPQRST"),
    "classifier": {"type": "logistic"},
    "queries": [[0.1]] * 45_000,
}


def test_a_caller_who_stops_reading_holds_its_answer_only_for_a_while():
    scene = LONG_ANSWER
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
        port = stalled.extensions["network_stream"].get_extra_info("client_addr")[1]
        sockets = psutil.Process(server.process.pid).net_connections()
        assert port not in [one.raddr.port for one in sockets if one.raddr]


def test_a_caller_who_stops_reading_does_not_hold_up_a_shutdown():
    with (
        Server(transfer_seconds=600) as server,
        httpx2.Client(base_url=server.url, headers={"Accept-Encoding": ""}, timeout=60) as client,
        client.stream("POST", "/api/v1/predict", json=LONG_ANSWER),
    ):
        server.process.terminate()
        assert server.process.communicate(timeout=60)[0] == f"Boundary Lab is at {server.url}/\n"


@pytest.mark.parametrize(
    ("name", "value"),
    [("BOUNDARY_LAB_MAX_POINTS", "many"), ("WEB_CONCURRENCY", "0"), ("PORT", "99999")],
)
def test_a_bad_setting_is_one_line_and_an_exit(name, value):
    settings = os.environ | {"WEB_CONCURRENCY": "2", name: value}
    ended = subprocess.run([COMMAND], env=settings, capture_output=True, text=True, timeout=60)
    assert (ended.returncode, ended.stdout, ended.stderr.count("\n")) == (1, "", 1)
    assert f"{name} is '{value}', but it must be" in ended.stderr


def test_a_port_in_use_is_one_line_and_an_exit():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [COMMAND, "--port", str(taken.getsockname()[1])]
        ended = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (ended.returncode, ended.stdout, ended.stderr.count("\n")) == (1, "", 1)
    assert "in use" in ended.stderr


@pytest.mark.parametrize("path", ["/healthz/", "/docs/", "/api/v1/presets/"])
def test_a_trailing_slash_is_answered_without_a_redirect(client, path):
    response = client.get(path, follow_redirects=False)
    assert (response.status_code, response.text) == (200, client.get(path[:-1]).text)


@pytest.mark.parametrize("path", ["/", "/static/any/js/main.js", "/api/v1/presets/moons"])
@pytest.mark.parametrize(
    ("accepted", "encoding"),
    [
        ("gzip;q=0", None),
        ("br, gzip ; q=0.000", None),
        ("identity", None),
        ("br;q=1, GZIP;q=0.05", "gzip"),
        ("gzip;q=1.0", "gzip"),
    ],
)
def test_gzip_is_sent_only_to_callers_who_take_it(client, path, accepted, encoding):
    response = client.get(path, headers={"Accept-Encoding": accepted})
    assert response.headers.get("content-encoding") == encoding
