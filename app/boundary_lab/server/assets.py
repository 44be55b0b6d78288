"""The page's files, compressed once and cached for good under a versioned address."""

import gzip
import io
import shutil
from importlib import metadata, resources
from threading import Lock
from typing import IO

from boundary_lab.server.folders import files_under, fingerprint
from boundary_lab.server.joining import join_modules

MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}
PLOTLY = "plotly.min.js"
# Later rules win.
_SHEETS = (
    *("base", "controls", "header", "layout", "plot", "footer", "toolbar", "tables", "working"),
    *("data", "import", "overlays", "dialogs", "classifier", "player", "trees", "neurons"),
    *("validation", "boundary", "presenting", "export", "images", "prose", "questions"),
    *("lessons", "course", "deck", "results", "code"),
)


class Assets:
    def __init__(self, generated: dict[str, bytes]) -> None:
        found = files_under(resources.files("boundary_lab.static"), {"__pycache__"})
        self.own = {path: text for path, text in found if path.endswith(tuple(MEDIA_TYPES))}
        self.own |= generated | _joined(self.own)
        self.root = f"/static/{fingerprint(self.own)}"
        # Plotly changes far less often than the page, so it has a version of its own.
        self.plotly = f"/static/plotly-{metadata.version('plotly')}/{PLOTLY}"
        self._prepared = {(path, False): content for path, content in self.own.items()}
        self._preparing = {path: Lock() for path in (*self.own, PLOTLY)}

    def __contains__(self, path: str) -> bool:
        return path in self._preparing

    def ready(self, path: str, is_packed: bool) -> bytes | None:
        """The file, gzipped or not, unless `prepare` has yet to make that."""
        return self._prepared.get((path, is_packed))

    def prepare(self, path: str, is_packed: bool) -> bytes:
        # A class that arrives all at once should not compress Plotly thirty times over.
        with self._preparing[path]:
            if (path, is_packed) not in self._prepared:
                with self._open(path) as file:
                    self._prepared[path, is_packed] = _gzipped(file) if is_packed else file.read()
        return self._prepared[path, is_packed]

    def _open(self, path: str) -> IO[bytes]:
        if path == PLOTLY:
            return resources.files("plotly").joinpath("package_data", PLOTLY).open("rb")
        return io.BytesIO(self.own[path])


def _joined(files: dict[str, bytes]) -> dict[str, bytes]:
    """What the page loads: one script and one style sheet."""
    # Byte for byte: with a single wide character, a string would take four times the memory.
    sources = {path.removeprefix("js/"): text.decode("latin-1") for path, text in files.items()}
    modules = join_modules(sources)
    joined = {f"joined/{path}": text.encode("latin-1") for path, text in modules.items()}
    return joined | {"joined/page.css": b"".join(files[f"css/{name}.css"] for name in _SHEETS)}


def _gzipped(file: IO[bytes]) -> bytes:
    # Piece by piece, so that the whole of Plotly is never in memory.
    packed = io.BytesIO()
    with gzip.open(packed, "wb", 6) as packer:
        shutil.copyfileobj(file, packer)
    return packed.getvalue()
