"""Keeps a page's requests waiting, as a slow server would."""

import re
from contextlib import suppress

from playwright.sync_api import Error as PlaywrightError

POLL_MS = 20
PATIENCE_MS = 30_000
PROBE = """async () => {
  while ((await fetch("?probe", { cache: "no-store" })).status !== 204);
}"""


class Held:
    """The requests to the addresses that `pattern` gives, if their bodies hold `words`."""

    def __init__(self, lab, pattern="**/api/v1/**", words=""):
        self.page, self.words, self.routes, self.is_holding = lab.page, words.encode(), [], True
        lab.page.route(pattern, self._take)
        # An open page's requests can slip past its first route for a moment after that is set.
        if lab.page.url.startswith(lab.url):
            with lab.page.route(re.compile(r"\?probe$"), lambda route: route.fulfill(status=204)):
                lab.page.evaluate(PROBE)

    def _take(self, route):
        if self.is_holding and self.words in (route.request.post_data_buffer or b""):
            self.routes.append(route)
        else:
            route.fallback()

    def first(self):
        """Waits for it: a request reaches its route a while after the step that makes it."""
        for _ in range(PATIENCE_MS // POLL_MS):
            if self.routes:
                return self.routes[0]
            self.page.wait_for_timeout(POLL_MS)
        raise TimeoutError("no request came")

    def release(self):
        self.is_holding = False
        for route in self.routes:
            # The page may have given the request up, or the test answered it.
            with suppress(PlaywrightError):
                route.fallback()
