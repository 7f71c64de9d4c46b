"""The nodes of a launch, and their parameters. `ros2 launch` may lack our requirements."""

import json
from collections.abc import Mapping
from pathlib import Path
from tempfile import NamedTemporaryFile

from lami_bt.files.document import read_document

SENSORS = ("camera", "microphone")


def device_nodes(profile: Path | None, *, simulated: bool) -> list[str]:
    """Head and voice always have a node. The simulator takes the camera's place."""
    files = sorted(profile.glob("lami.*")) if profile else []
    path = next((file for file in files if file.suffix.lower() in (".yaml", ".yml")), None)
    devices = _entries(_entries(path and read_document(path).data).get("devices"))
    sensors = [name for name in SENSORS if devices.get(name) is not None]
    return ["head", "voice", *(name for name in sensors if not (simulated and name == "camera"))]


def parameter_file(values: Mapping[str, object]) -> Path:
    """JSON is YAML with all text quoted. launch_ros leaves 08 and N bare: a number and a no."""
    with NamedTemporaryFile("w", encoding="utf-8", prefix="lami_params_", delete=False) as file:
        json.dump({"/**": {"ros__parameters": values}}, file, ensure_ascii=False)
    return Path(file.name)


def _entries(section: object) -> dict[str, object]:
    """The nodes report what is wrong with a section."""
    return {k.lower(): value for k, value in section.items()} if isinstance(section, dict) else {}
