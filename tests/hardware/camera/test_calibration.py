import math

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from scipy.spatial.transform import Rotation

from emulators.realsense import write_recording
from emulators.rendering import Renderer, Sheet, look_at
from lami_bt.hardware.camera import printing
from lami_bt.hardware.camera.calibration import PoorCalibration, calibrate
from lami_bt.hardware.camera.pose_file import read_pose
from lami_bt.hardware.frame import Frame
from lami_bt.hardware.objects.tags import find_tags
from lami_bt.scene.scene import Scene

POSE = look_at((-0.7, 0.25, 0.85), (0.0, 0.05, 0.0))


def printed(page):
    page.figure.set_dpi(100)
    (canvas := FigureCanvasAgg(page.figure)).draw()
    return np.array(canvas.buffer_rgba())[..., :3]


def frames(scale=1.0, at=(0.0, 0.0), count=9):
    """Of the page that `lami tags` prints, with its top away from the robot."""
    size = (0.210 * scale, 0.297 * scale)
    sheet = Sheet.lying(printed(printing._board_page()), at, size, -math.pi / 2)
    renderer = Renderer(POSE, 1280, 720)
    return [renderer.render(Scene(), {}, sheets=[sheet]) for _ in range(count)]


def test_lami_calibrate_finds_the_pose_prints_the_error_and_keeps_the_old_file(lami, tmp_path):
    write_recording(tmp_path / "board.db3", frames(at=(-0.1, 0.1)), 15, depth_width=848)
    (tmp_path / "lami.yaml").write_text("devices: {camera: {recording: board.db3}}")
    (tmp_path / "calibration.yaml").write_text("# mine")
    done = lami("calibrate", "--profile", ".", "--at", -0.1, 0.1)
    assert done.returncode == 0 and "pixels" in done.stdout
    error = np.linalg.inv(read_pose(tmp_path / "calibration.yaml")) @ POSE
    assert np.linalg.norm(error[:3, 3]) < 0.015
    assert math.degrees(Rotation.from_matrix(error[:3, :3]).magnitude()) < 0.5
    assert (tmp_path / "calibration.1.yaml").read_text() == "# mine"


@pytest.mark.parametrize(
    ("shown", "words"),
    [
        ({"scale": 0.94}, "Print it at 100%"),
        ({"at": (-0.25, 0.3)}, "--at"),
        ({"scale": 0.2}, "tags"),
    ],
)
def test_a_board_that_is_shrunk_misplaced_or_unseen_is_refused(shown, words):
    with pytest.raises(PoorCalibration, match=words):
        calibrate(frames(**shown, count=3), (0.0, 0.0), Scene())


def test_lami_tags_prints_each_tag_at_its_size(lami, tmp_path):
    profile = """devices:
      objects: {cola: {kind: bottle, tag: [4, 5]}}
      seats: {Ada: {at: [0, -0.8], tag: 9}}"""
    (tmp_path / "lami.yaml").write_text(profile)
    assert "3 of your tags" in lami("tags", "--profile", ".").stdout
    assert (tmp_path / "tags.pdf").read_bytes().startswith(b"%PDF")
    (page,) = printing._card_pages([printing.Card(4, 0.05, "cola", "front")])
    (corners,) = find_tags(Frame(printed(page), None, None, 0.0)).values()
    assert math.dist(*corners[:2]) / 100 * 25.4 == pytest.approx(50, abs=0.5)
