"""Gives the engine's replies to a file of requests. It runs in Pyodide."""

import json
import sys
from base64 import b64decode
from pathlib import Path
from types import SimpleNamespace

from boundary_lab.engine import Engine


def reply_to_all(requests):
    engine = Engine("{}")

    def reply(path, parameters, body):
        content = SimpleNamespace(to_bytes=lambda: b64decode(body))
        return json.loads(engine.reply(json.dumps([path, parameters]), content, lambda: False))

    return [reply(*request) for request in requests]


if __name__ == "__main__":
    file = Path(__file__).with_name(sys.argv[1])
    file.write_text(json.dumps(reply_to_all(json.loads(file.read_text()))))
