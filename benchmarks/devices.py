"""The tick while `lami robot` delivers a bottle on emulated devices, beside the simulation's."""

import json
import os
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from statistics import fmean
from subprocess import DEVNULL

import psutil

from emulators.lab import Lab


def measure(name: str, record: Path, environment: Mapping[str, str], *arguments: object) -> None:
    command = [sys.executable, "-m", "lami_bt", *map(str, arguments), "--record", str(record)]
    process = psutil.Popen(command, env=os.environ | environment, stdin=DEVNULL, stdout=DEVNULL)
    cores = []
    while process.poll() is None:
        busy = sum(psutil.cpu_percent(1.0, percpu=True)) / 100
        cores += [busy] * (record.exists() and record.stat().st_size > 0)
    end = json.loads(record.read_text().splitlines()[-1])
    print(f"{name}: tick {end['tick_ms']}, late {end['late_ms']} ms; {fmean(cores):.1f} cores")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Lab(Path(folder)) as lab:
        sound, on_devices = (
            lab.card.environment,
            ("robot", "--arms", "simulated", "--profile", folder),
        )
        measure("Simulation (baseline)", lab.folder / "a.jsonl", sound, "run", "occluded_bottle")
        measure("All devices", lab.folder / "b.jsonl", sound, *on_devices)
