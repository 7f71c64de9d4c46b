import subprocess
import sys

import pytest

from lami_bt.ros.lineup import device_nodes


@pytest.mark.parametrize(
    ("text", "real", "simulated"),
    [
        ("", [], []),
        ("devices: {camera: {}, Microphone: {}}", ["camera", "microphone"], ["microphone"]),
        ("Devices:\n  camera:\n  microphone: {file: talk.wav}", ["microphone"], ["microphone"]),
        ("devices: [camera]", [], []),
    ],
)
def test_a_launch_starts_the_sensors_that_the_profile_names(tmp_path, text, real, simulated):
    (tmp_path / "lami.yaml").write_text(text, encoding="utf-16")
    assert device_nodes(tmp_path, simulated=False) == ["head", "voice", *real]
    assert device_nodes(tmp_path, simulated=True) == ["head", "voice", *simulated]


def test_it_needs_no_library_but_yaml():
    code = "import sys, lami_bt.ros.lineup; print({'pydantic', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
