"""Real notebook servers on loopback, and the widget's page within theirs."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import httpx2
import nbformat
import psutil
from playwright.sync_api import expect

from tests.support.browser import Lab

TOKEN = "for-the-tests"
WAIT_MS = 120_000
FRAME = 'iframe[title="Boundary Lab"]'
_SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
}


@contextmanager
def _serving(arguments, folder):
    """Runs a module of Python in `folder`, where it also keeps its settings. Gives its address."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    homes = ["IPYTHONDIR", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"]
    homes += ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"]
    environment = os.environ | dict.fromkeys(homes, str(folder / ".home"))
    command = [sys.executable, "-m", *arguments, f"--port={port}"]
    url, log = f"http://127.0.0.1:{port}/", folder / ".log"
    with log.open("w") as file:
        server = subprocess.Popen(command, cwd=folder, env=environment, stdout=file, stderr=file)
    try:
        deadline = time.monotonic() + WAIT_MS / 1000
        while not _answers(url):
            assert server.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield url
    finally:
        # A kernel has a session of its own.
        with suppress(psutil.NoSuchProcess):
            for process in psutil.Process(server.pid).children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        server.kill()
        server.wait()


def _answers(url):
    with suppress(httpx2.TransportError):
        return httpx2.get(url, trust_env=False)
    return None


def jupyter_lab(folder):
    for name, settings in _SETTINGS.items():
        file = folder / f".home/lab/user-settings/@jupyterlab/{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(settings))
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--expose-app-in-browser"]
    options += [f"--IdentityProvider.token={TOKEN}", "--LabApp.extension_manager=readonly"]
    return _serving(["jupyterlab", *options], folder)


def marimo(file):
    options = ["--headless", "--host=127.0.0.1", "--no-token"]
    return _serving(["marimo", "run", file.name, *options], file.parent)


@contextmanager
def page_kept_to(browser, url, width=1366, height=768):
    """Every other address, on this machine too, goes to a proxy that takes no connection."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        allowed = url.removeprefix("http://").strip("/")
        proxy = {
            "server": f"http://127.0.0.1:{closed.getsockname()[1]}",
            "bypass": f"<-loopback>,{allowed}",
        }
        viewport = {"width": width, "height": height}
        # Playwright would otherwise force its own colour scheme on every frame.
        with browser.new_context(viewport=viewport, proxy=proxy, color_scheme="null") as context:
            context.set_default_timeout(WAIT_MS)
            yield context.new_page()


class _InFrame:
    """A frame, with its page's mouse, keyboard and events."""

    def __init__(self, frame):
        self._frame = frame

    def __getattr__(self, name):
        is_own = name != "on" and hasattr(self._frame, name)
        return getattr(self._frame if is_own else self._frame.page, name)


class WidgetLab(Lab):
    def __init__(self, element):
        self.element = element
        element.scroll_into_view_if_needed()
        super().__init__(_InFrame(element.element_handle().content_frame()), None)
        self.settle()

    def show(self):
        self.element.evaluate("(frame) => frame.scrollIntoView({ block: 'center' })")
        return self.settle()

    @property
    def status(self):
        return self.element.locator("xpath=..").get_by_role("status")

    def module(self, path, expression, argument=None):
        return self.page.evaluate(
            f"""async (argument) => {{
              const {{ $modules }} = await import(document.getElementById("main-script").src);
              const it = $modules["{path}"];
              return {expression};
            }}""",
            argument,
        )


class Notebook:
    """One that is open in JupyterLab."""

    def __init__(self, page, url, file, sources=None):
        self.page, self.file = page, file
        if sources:
            cells = list(map(nbformat.v4.new_code_cell, sources))
            kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
            nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), file)
        page.goto(f"{url}doc/workspaces/{file.stem}/tree/{file.name}?token={TOKEN}&reset")
        self.wait_for_kernel()

    def wait_for_kernel(self):
        self.page.wait_for_function(
            """() => {
              const panel = window.jupyterapp?.shell.currentWidget;
              const kernel = panel?.sessionContext?.session?.kernel;
              return kernel?.status === "idle" && kernel.connectionStatus === "connected";
            }"""
        )

    def evaluate(self, expression):
        """With the notebook's panel as `panel`."""
        return self.page.evaluate(
            f"(async (panel) => {expression})(jupyterapp.shell.currentWidget)"
        )

    def command(self, name, **arguments):
        self.evaluate(
            f"void (await jupyterapp.commands.execute('{name}', {json.dumps(arguments)}))"
        )

    def cell(self, at):
        return self.page.locator(f'.jp-Cell[data-windowed-list-index="{at}"]')

    def start(self, at):
        self.evaluate(f"void (panel.content.activeCellIndex = {at})")
        self.evaluate("void (window.run = jupyterapp.commands.execute('notebook:run-cell'))")

    def run(self, at):
        """Gives what it printed."""
        self.start(at)
        self.evaluate("void (await run)")
        outputs = self.evaluate(f"panel.model.cells.get({at}).outputs.toJSON()")
        assert not [one for one in outputs if "traceback" in one], outputs
        return "".join("".join(one.get("text", "")) for one in outputs).strip()

    def widget(self, at):
        expect(self.cell(at).locator(FRAME)).to_have_count(1, timeout=WAIT_MS)
        return WidgetLab(self.cell(at).locator(FRAME)).show()

    def restart(self):
        self.evaluate("panel.sessionContext.restartKernel()")
        self.wait_for_kernel()

    def save(self):
        self.evaluate("panel.context.save()")
        return nbformat.read(self.file, as_version=4)
