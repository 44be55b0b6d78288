"""The `boundary-lab` command."""

import argparse
import ctypes
import gc
import os
import platform
import sys

import uvicorn
from fastapi import FastAPI

# The numbers of glibc's `mallopt` options.
_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8


def main() -> None:
    parser = argparse.ArgumentParser(prog="boundary-lab", description="Serve Boundary Lab.")
    parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    parser.add_argument(
        "--port", type=int, default=os.environ.get("PORT", "8000"), help="default: $PORT, or 8000"
    )
    options = parser.parse_args()

    # The matrices are small, and threads that spin on them would use up a fraction of a CPU.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    host = f"[{options.host}]" if ":" in options.host else options.host
    print(f"Boundary Lab is at http://{host}:{options.port}/", flush=True)
    uvicorn.run(
        "app.cli:start_worker",
        factory=True,
        host=options.host,
        port=options.port,
        log_level="warning",
        # An address can hold the names of a user's columns.
        access_log=False,
    )


def start_worker() -> FastAPI:
    """The application, in a process that is tuned to run nothing else."""
    # Imported here, since numpy reads its number of threads as it loads.
    from app.main import create_app

    app = create_app()
    # All that is loaded by now stays for good, so no collection needs to look through it.
    gc.freeze()
    # A small job lets go of the GIL at each numpy call. Beside a large job in plain Python, it
    # would wait 5 ms each time to get it back.
    sys.setswitchinterval(1e-4)
    if platform.libc_ver()[0] == "glibc":
        _reuse_freed_memory()
    return app


def _reuse_freed_memory() -> None:
    """By default, each step's arrays go back to the system and are faulted in again for the next,
    and what one thread has freed is of no use to the others."""
    mallopt = ctypes.CDLL(None).mallopt
    mallopt(_MMAP_THRESHOLD, 4_000_000)
    mallopt(_TRIM_THRESHOLD, 16_000_000)
    mallopt(_ARENA_MAX, 1)
