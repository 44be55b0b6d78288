"""The poorest host that the static site must work on: no compression, no headers about caching,
and no media types but those that any page needs."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

KNOWN = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}


class Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def guess_type(self, path):
        return KNOWN.get(Path(path).suffix, "text/plain")

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    def handle_error(self, *_):
        """A tab that closes breaks its connections."""


@contextmanager
def file_host(folder):
    """Gives its address, which has no slash at the end."""
    with Host(("127.0.0.1", 0), partial(Handler, directory=folder)) as host:
        threading.Thread(target=host.serve_forever, args=(0.02,)).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}"
        finally:
            host.shutdown()
