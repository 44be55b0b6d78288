"""The `boundary-lab` command."""

import argparse
import os

import uvicorn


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
        "app.main:create_app",
        factory=True,
        host=options.host,
        port=options.port,
        log_level="warning",
        # An address can hold the names of a user's columns.
        access_log=False,
    )
