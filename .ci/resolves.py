"""Checks that the core resolves to wheels alone on each system that docs/how-to/install.md names.

What resolves with the constraints also does without. The argument is the uv program.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from runpy import run_path
from unittest.mock import Mock

ROOT = Path(__file__).parents[1]
SYSTEMS = (
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "x86_64-pc-windows-msvc",
)
PYTHONS = ("3.10", "3.11", "3.12", "3.13", "3.14")
LEFT_OUT = {("x86_64-apple-darwin", "3.14")}  # onnxruntime has no wheel for it

# uv, held to wheels, would not run setup.py.
sys.modules["setuptools"] = setuptools = Mock(find_packages=lambda **_: [])
run_path(str(ROOT / "setup.py"))
requirements = "\n".join(setuptools.setup.call_args.kwargs["install_requires"])


def fault(target: tuple[str, str]) -> str | None:
    system, python = target
    command = [sys.argv[1], "pip", "compile", "-q", "-", "-c", str(ROOT / "constraints.txt")]
    command += ["--only-binary=:all:", f"--python-platform={system}", f"--python-version={python}"]
    command += ["--no-python-downloads", f"--python={sys.executable}"]
    done = subprocess.run(
        command,
        input=requirements,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": "14.0"},
    )
    if done.returncode:
        return f"{system}, Python {python}: {done.stderr}"
    if "linux" in system and python != "3.14" and "\nompl==" not in done.stdout:
        return f"{system}, Python {python}: OMPL is left out, though it has a wheel."
    return None


targets = sorted({*product(SYSTEMS, PYTHONS)} - LEFT_OUT)
with ThreadPoolExecutor(8) as pool:  # Each mostly waits for the registry.
    if faults := [*filter(None, pool.map(fault, targets))]:
        sys.exit("\n".join(faults))
print(f"The core resolves to wheels for {len(targets)} pairs of system and Python.")
