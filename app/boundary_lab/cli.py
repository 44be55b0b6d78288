"""The `boundary-lab` command."""

import argparse
import gc
import os
import socket
import sys
from functools import partial
from typing import Any, TypeVar, cast

import uvicorn
from fastapi import FastAPI
from pydantic import ValidationError
from pydantic_settings import BaseSettings

from boundary_lab.refusal import cause_of
from boundary_lab.server.connections import Connection
from boundary_lab.server.heap import reuse_freed_memory
from boundary_lab.server.settings import Process, Settings

Group = TypeVar("Group", bound=BaseSettings)


def main() -> None:
    parser = argparse.ArgumentParser(prog="boundary-lab", description="Serve Boundary Lab.")
    parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    parser.add_argument("--port", help="default: $PORT, or 8000")
    options = parser.parse_args()
    # All that can go wrong is tried here, since a worker that fails is started again for ever.
    process = _read(Process, **({"port": options.port} if options.port else {}))
    settings = _read(Settings)
    _check_address(options.host, process.port)

    # The matrices are small, and threads that spin on them would use up a fraction of a CPU.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    host = f"[{options.host}]" if ":" in options.host else options.host
    print(f"Boundary Lab is at http://{host}:{process.port}/", flush=True)
    uvicorn.run(
        "boundary_lab.cli:start_worker",
        factory=True,
        host=options.host,
        port=process.port,
        workers=process.web_concurrency,
        http=cast(Any, partial(Connection, settings.transfer_seconds)),
        log_level="warning",
        # An address can hold the names of a user's columns.
        access_log=False,
    )


def _read(group: type[Group], **given: Any) -> Group:  # noqa: ANN401
    try:
        return group(**given)
    except ValidationError as errors:
        error = errors.errors()[0]
        field = str(error["loc"][0])
        variable = f"{group.model_config['env_prefix']}{field}".upper()
        name = f"--{field}" if field in given else variable
        sys.exit(f"boundary-lab: {name} is {error['input']!r}, but {cause_of(error)}")


def _check_address(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except (OSError, TypeError) as error:
        sys.exit(f"boundary-lab: it cannot listen on port {port} of {host!r}: {error}")


def start_worker() -> FastAPI:
    """The application, in a process that is tuned to run nothing else."""
    # Imported here, since numpy reads its number of threads as it loads.
    from boundary_lab.server.application import create_app

    app = create_app()
    # All that is loaded by now stays for good, so no collection needs to look through it.
    gc.freeze()
    # A small job lets go of the GIL at each numpy call. Beside a large job in plain Python, it
    # would wait 5 ms each time to get it back.
    sys.setswitchinterval(1e-4)
    reuse_freed_memory()
    return app
