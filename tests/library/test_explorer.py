"""How long the server behind `explore` lives, and how it ends."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import httpx2
import nbformat
import pytest
from nbclient import NotebookClient

import boundary_lab as bl

X, Y = [[0.1, 0.2], [1.3, 1.4]], ["a", "b"]


def test_an_answer_is_not_held_back_to_fill_a_packet():
    with bl.explore(X, Y, show=False) as lab, httpx2.Client(trust_env=False) as client:
        client.get(lab.url)
        (connection,) = lab.serve()._server.server_state.connections
        own = connection.transport.get_extra_info("socket")
        assert own.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_an_explorer_takes_the_port_of_an_earlier_one_but_of_nothing_else():
    with bl.explore(X, Y, show=False) as first:
        port = urlsplit(first.url).port
        with pytest.raises(ValueError, match="one label for each"):
            bl.explore(X, ["a"], port=port, show=False)
        assert first.is_open
        with bl.explore(X, Y, port=port, show=False) as second:
            assert httpx2.get(first.url, trust_env=False).status_code == 404
            first.close()
            assert httpx2.get(second.url, trust_env=False).status_code == 200
    with socket.create_server(("127.0.0.1", port)), pytest.raises(OSError, match=str(port)):
        bl.explore(X, Y, port=port, show=False)


def test_closing_during_a_request_says_nothing(caplog):
    called, finish = threading.Event(), threading.Event()

    def rule(rows):
        if (rows > 50).any():
            called.set()
            finish.wait(30)
        return ["a"] * len(rows)

    body = {"points": X, "labels": Y, "classifier": {"type": "own"}, "queries": [[99, 99]]}
    with bl.explore(X, Y, rule, show=False) as explorer, ThreadPoolExecutor() as pool:
        url = f"{explorer.url}api/v1/predict"
        request = pool.submit(httpx2.post, url, json=body, trust_env=False, timeout=30)
        assert called.wait(30)
        explorer.close()
        finish.set()
        assert caplog.messages == []
        assert isinstance(request.exception(), httpx2.TransportError)


def test_a_jupyter_cell_that_is_run_again_closes_its_own_explorers(tmp_path, monkeypatch):
    for variable in ("IPYTHONDIR", "JUPYTER_DATA_DIR"):
        monkeypatch.setenv(variable, str(tmp_path))
    one = f"opened.append(bl.explore({X}, {Y}))"
    two = f"{one}\n{one}"
    cells = ["import boundary_lab as bl\nopened = []", two, one, two, "[e.is_open for e in opened]"]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    NotebookClient(notebook, timeout=120).execute()
    assert notebook.cells[-1].outputs[0].data["text/plain"] == "[False, False, True, True, True]"


def test_a_notebook_that_runs_with_no_browser_keeps_a_picture_and_no_table(tmp_path, monkeypatch):
    for variable in ("IPYTHONDIR", "JUPYTER_DATA_DIR"):
        monkeypatch.setenv(variable, str(tmp_path))
    table = "X = np.random.default_rng(0).normal(size=(5000, 2))"
    cell = f"import boundary_lab as bl, numpy as np\n{table}\nbl.explore(X, X[:, 0] > 0)"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell)])
    NotebookClient(notebook, timeout=120).execute()
    _, picture, result = (output.data for output in notebook.cells[0].outputs)
    assert picture["image/jpeg"] in picture["text/html"]
    assert result["text/plain"] == "<Boundary Lab>"  # it has opened no port
    assert len(str(notebook.metadata.widgets)) < 20_000
