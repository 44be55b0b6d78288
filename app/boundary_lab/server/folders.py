"""Reads the package's own folders."""

import hashlib
from collections.abc import Iterator
from importlib.resources.abc import Traversable


def files_under(folder: Traversable, skipped: set[str]) -> Iterator[tuple[str, bytes]]:
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.name in skipped or entry.name.startswith("."):
            continue
        if entry.is_dir():
            inside = files_under(entry, skipped)
            yield from ((f"{entry.name}/{path}", content) for path, content in inside)
        else:
            yield entry.name, entry.read_bytes()


def fingerprint(files: dict[str, bytes]) -> str:
    digests = [(path, hashlib.sha256(content).digest()) for path, content in files.items()]
    return hashlib.sha256(repr(digests).encode()).hexdigest()[:12]
