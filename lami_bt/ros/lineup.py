"""Which device nodes a launch starts. `ros2 launch` may lack our requirements, so YAML must do."""

from pathlib import Path

from lami_bt.files.document import read_document

SENSORS = ("camera", "microphone")


def device_nodes(profile: Path | None, *, simulated: bool) -> list[str]:
    """Head and voice always have a node. The simulator takes the camera's place."""
    files = sorted(profile.glob("lami.*")) if profile else []
    path = next((file for file in files if file.suffix.lower() in (".yaml", ".yml")), None)
    devices = _entries(_entries(path and read_document(path).data).get("devices"))
    sensors = [name for name in SENSORS if devices.get(name) is not None]
    return ["head", "voice", *(name for name in sensors if not (simulated and name == "camera"))]


def _entries(section: object) -> dict[str, object]:
    """The nodes report what is wrong with a section."""
    return {k.lower(): value for k, value in section.items()} if isinstance(section, dict) else {}
