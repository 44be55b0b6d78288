"""A server's resident memory, as Linux reports it."""

from pathlib import Path

from tests.support.server import Server


def resident(server: Server) -> int:
    return _status(server, "VmRSS")


def peak(server: Server) -> int:
    """The most since it started. The kernel keeps this, so no spike can fall between samples."""
    return _status(server, "VmHWM")


def _status(server: Server, field: str) -> int:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return 1024 * int(status.split(f"{field}:")[1].split()[0])
