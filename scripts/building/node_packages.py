"""Installs the locked npm packages, unless they are there. It needs only the standard library."""

import fcntl
import subprocess
from pathlib import Path

LOCK = Path(__file__).parents[2] / "package-lock.json"
# npm notes there what it has installed, once it has finished.
INSTALLED = LOCK.with_name("node_modules") / ".package-lock.json"

if __name__ == "__main__":
    with LOCK.open() as turn:
        # `npm ci` first deletes the packages, which another script may be installing or using.
        fcntl.flock(turn, fcntl.LOCK_EX)
        if not INSTALLED.exists() or LOCK.stat().st_mtime > INSTALLED.stat().st_mtime:
            raise SystemExit(subprocess.call(["npm", "ci", "--silent"], cwd=LOCK.parent))
