"""Times requests to a real server, with a client thin enough to add next to nothing."""

import gzip
import time
from collections.abc import Iterable
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from statistics import median

import orjson

from benchmarks.support.scenes import Json
from tests.support.server import Server

# A path and a body; and if that names its rows by a hash, the one for a server that lacks them.
Request = tuple[str, bytes | None] | tuple[str, bytes, bytes]

NO_ANSWER, NOT_KEPT = 0, 409
# As a browser sends them.
HEADERS = {"Content-Type": "application/json", "Accept-Encoding": "gzip"}


@dataclass(frozen=True)
class Reply:
    status: int
    body: bytes
    seconds: float  # from sending the first byte to having unpacked the last

    def answer(self) -> Json:
        assert self.status == 200, self.body
        return orjson.loads(self.body)


class Caller:
    """One connection, kept alive."""

    def __init__(self, server: Server) -> None:
        self.connection = HTTPConnection("127.0.0.1", server.port, timeout=120)

    def send(self, path: str, body: bytes | None = None) -> Reply:
        started = time.perf_counter()
        try:
            return self._exchange(path, body, started)
        except ConnectionError:
            # The server closes a connection that has been idle. A browser opens another too.
            self.connection.close()
            return self._exchange(path, body, started)

    def status_of(self, request: Request) -> int:
        """`NO_ANSWER` if the connection fails."""
        path, body, *again = request
        try:
            status = self.send(path, body).status
            return self.send(path, *again).status if status == NOT_KEPT else status
        except (OSError, HTTPException):
            self.connection.close()
            return NO_ANSWER

    def regions(self, request: Json) -> Reply:
        return self.send("/api/v1/regions", orjson.dumps(request))

    def time_regions(self, requests: Iterable[Json]) -> tuple[float, Json]:
        """The median time, and the last answer."""
        replies = [self.regions(request) for request in requests]
        answers = [reply.answer() for reply in replies]
        return median(reply.seconds for reply in replies), answers[-1]

    def _exchange(self, path: str, body: bytes | None, started: float) -> Reply:
        self.connection.request("GET" if body is None else "POST", path, body, HEADERS)
        response = self.connection.getresponse()
        content = response.read()
        if response.getheader("Content-Encoding") == "gzip":
            content = gzip.decompress(content)
        return Reply(response.status, content, time.perf_counter() - started)
