"""A real server in a process of its own, on the loopback address."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx2

COMMAND = Path(sys.executable).with_name("boundary-lab")


class Server:
    def __init__(self, command=(COMMAND,), path="", **settings):
        self.command = command
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}{path}"
        self.settings = {f"BOUNDARY_LAB_{key.upper()}": str(v) for key, v in settings.items()}

    def start(self):
        self.process = subprocess.Popen(
            self.command,
            env=os.environ
            | self.settings
            | dict.fromkeys(["PORT", "UVICORN_PORT"], str(self.port)),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        for _ in range(3000):
            try:
                socket.create_connection(("127.0.0.1", self.port)).close()
                # With nothing listening yet, a socket that is given this port connects to itself.
                health = httpx2.get(f"{self.url}/healthz")
            except (ConnectionError, httpx2.TransportError):
                assert self.process.poll() is None, self.process.communicate()[0]
                time.sleep(0.01)
            else:
                health.raise_for_status()
                return self
        raise TimeoutError("the server did not start")

    def stop(self):
        """Gives all that the server printed."""
        self.process.kill()
        return self.process.communicate()[0]

    __enter__ = start

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.stop()
