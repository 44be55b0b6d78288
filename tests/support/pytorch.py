"""PyTorch, which uv.lock leaves out: on Linux, PyPI's build of it comes with 3 GB of CUDA.

pip takes the small CPU build where its own settings offer one.
"""

import subprocess
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT, VERSION = Path(__file__).parents[2], "2.13.0"
FOLDER = ROOT / "build" / f"torch-{VERSION}-{sys.implementation.cache_tag}"


def pytorch():
    if not FOLDER.exists():
        FOLDER.parent.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=FOLDER.parent) as scratch:
            pip = ROOT / "scripts" / "uv", "tool", "run", "--python", sys.executable, "pip"
            target = Path(scratch) / "packages"
            install = "install", "--quiet", "--no-compile", "--target", target, f"torch=={VERSION}"
            subprocess.run([*pip, *install], check=True)
            with suppress(OSError):  # another worker has finished first
                target.rename(FOLDER)
    sys.path.append(str(FOLDER))
    return import_module("torch")
