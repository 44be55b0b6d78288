"""Replays a first visit, from the page's files to its hand-over, as recorded in Chromium."""

import time
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from itertools import count
from queue import SimpleQueue
from urllib.parse import urlsplit

from playwright.sync_api import Browser

from benchmarks.support.caller import Caller, Request
from benchmarks.support.classroom import CONNECTIONS
from benchmarks.support.students import Edit
from tests.support.browser import Lab
from tests.support.server import Server

EDIT_SECONDS = 1
START_SECONDS = 4
# A student who is never kept waiting leaves after this.
LONGEST_STAY_SECONDS = 180
# As in static/js/pyodide/hand-over.js.
NOTICEABLE_SECONDS, WAITS, OVERDUE_SECONDS = 0.15, 3, 6


@dataclass(frozen=True)
class Visit:
    page: list[str]
    engine: list[str]  # and the lessons


def record_visit(browser: Browser, server: Server) -> Visit:
    def files() -> list[str]:
        fetched = (urlsplit(one).path for one in lab.addresses if one.startswith("http"))
        return [path for path in dict.fromkeys(fetched) if not path.startswith("/api/")]

    with browser.new_context() as context:
        lab = Lab(context.new_page(), server.url).open()
        page = files()
        busy = {"status": 503, "headers": {"Retry-After": "1"}}
        lab.page.route("**/regions", lambda route: route.fulfill(**busy))
        context.set_default_timeout(120_000)
        lab.click([0, 3])
        return Visit(page, files()[len(page) :])


class Visitor:
    def __init__(self, server: Server, visit: Visit, edit: Edit, number: int) -> None:
        self._visit, self._edit, self._number = visit, edit, number
        self._free: SimpleQueue[Caller] = SimpleQueue()
        for _ in range(CONNECTIONS):
            self._free.put(Caller(server))
        self._waits, self._counted_until = 0, 0.0
        self._download: Future[None] | None = None
        self.statuses: list[int] = []
        # From arrival, if every file came.
        self.page_seconds: float | None = None
        self.engine_seconds: float | None = None

    def attend(self, delay: float) -> None:
        time.sleep(delay)
        self._arrived = time.perf_counter()
        # One more thread is for the engine's download.
        with ThreadPoolExecutor(CONNECTIONS + 1) as self._threads:
            first, *rest = ((path, None) for path in self._visit.page)
            if self._send(first) and all(self._threads.map(self._send, rest)):
                self.page_seconds = self._stay()
                self._edit_until_handed_over()

    def _edit_until_handed_over(self) -> None:
        for step in count():
            began = time.perf_counter()
            for wave in self._edit.waves(step + self._number / 1000):
                self._ask(wave)
            time.sleep(max(0, began + EDIT_SECONDS - time.perf_counter()))
            if self._download.done() if self._download else self._stay() > LONGEST_STAY_SECONDS:
                return

    def _ask(self, wave: list[Request]) -> None:
        began = time.perf_counter()
        answers = [self._threads.submit(self._send, request) for request in wave]
        is_overdue = wait(answers, OVERDUE_SECONDS).not_done
        waited = time.perf_counter() - began
        if waited > NOTICEABLE_SECONDS and began > self._counted_until:
            self._waits += 1 + int(waited)
            self._counted_until = began + max(waited, 1)
        if is_overdue or self._waits >= WAITS or not all(one.result() for one in answers):
            self._download = self._download or self._threads.submit(self._fetch_engine)
        wait(answers)

    def _stay(self) -> float:
        return time.perf_counter() - self._arrived

    def _fetch_engine(self) -> None:
        """The student goes on editing until it has started."""
        if all(self._send((path, None)) for path in self._visit.engine):
            self.engine_seconds = self._stay()
        time.sleep(START_SECONDS)

    def _send(self, request: Request) -> bool:
        caller = self._free.get()
        status = caller.status_of(request)
        self._free.put(caller)
        self.statuses.append(status)
        return status == 200
