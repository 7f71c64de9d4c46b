import math
from dataclasses import replace
from itertools import chain, cycle

import cv2
import numpy as np
import pytest

from emulators.webcam import LENS, write_video
from lami_bt.cli import calibrating_webcam
from lami_bt.hardware.camera import table_tags
from lami_bt.hardware.camera.calibration import PoorCalibration
from lami_bt.hardware.camera.lens_calibration import POSES, LensGuide
from lami_bt.hardware.camera.pose_file import read_pose, read_webcam, write_pose
from lami_bt.hardware.camera.settings import CameraSettings
from lami_bt.hardware.camera.webcam import Undistortion
from lami_bt.scene.scene import Scene

AT = (0.1, -0.1)


@pytest.fixture(scope="module")
def held(webcam):
    return list(webcam.board_held())


@pytest.fixture(scope="module")
def lying(webcam):
    return webcam.board_lying(AT)


def guided(pictures):
    guide = LensGuide()
    for picture in pictures:
        guide.see(picture)
    return guide


def test_lami_calibrate_leads_through_the_poses_and_finds_lens_mirror_and_place(
    lami, tmp_path, webcam, held, lying
):
    write_video(tmp_path / "board.mjpeg", (picture[:, ::-1] for picture in held + lying))
    (tmp_path / "lami.yaml").write_text("devices: {camera: {webcam: board.mjpeg}}")
    done = lami("calibrate", "--profile", ".", "--at", *AT)
    assert done.returncode == 0 and all(pose in done.stdout for pose in POSES)
    lens, places = read_webcam(tmp_path / "calibration.yaml")
    assert lens.mirrored and lens.focal == pytest.approx(LENS.focal, rel=0.003)
    assert lens.distortion[0] == pytest.approx(LENS.distortion[0], abs=0.01)
    assert math.dist(read_pose(tmp_path / "calibration.yaml")[:3, 3], webcam.pose[:3, 3]) < 0.005
    assert all(math.dist(places[n], at) < 0.003 for n, at in webcam.table_tags.items())


def test_a_video_that_lacks_poses_is_refused_with_the_next_one(lami, tmp_path, held):
    write_video(tmp_path / "short.mjpeg", held[:6])
    (tmp_path / "lami.yaml").write_text("devices: {camera: {webcam: no_such.avi}}")
    done = lami("calibrate", "--profile", ".", "--video", "short.mjpeg")
    assert done.returncode == 1 and "2 of 9" in done.stderr and "to your right" in done.stderr
    assert not (tmp_path / "calibration.yaml").exists()


def test_a_board_that_moves_or_is_far_away_gives_no_view(held, lying):
    moving, far = guided(held[::3]), guided(lying[:2])
    assert moving.missing == far.missing == list(POSES)
    assert "still" in moving.hint and "nearer" in far.hint


def test_a_bent_board_is_refused(held):
    columns, rows = np.meshgrid(*(np.arange(n, dtype=np.float32) for n in LENS.size))
    wavy = columns + 3 * np.sin(rows / 45), rows
    pictures = (p for number, p in enumerate(held) if number % 3)
    with pytest.raises(PoorCalibration, match="stiff"):
        guided(cv2.remap(picture, *wavy, cv2.INTER_LINEAR) for picture in pictures).lens()


def test_live_the_lens_is_kept_and_a_poor_place_is_tried_again(
    tmp_path, webcam, lying, monkeypatch, capsys
):
    write_pose(tmp_path / "calibration.yaml", webcam.pose, LENS, {212: (0, 0)})
    dark = [np.zeros_like(lying[0])] * (1 + calibrating_webcam.FRAMES)
    live = (picture for picture in chain(dark, cycle(lying)))
    monkeypatch.setattr(calibrating_webcam, "every_picture", lambda _: live)
    monkeypatch.setattr("builtins.input", (asked := []).append)
    settings = CameraSettings(webcam=0).resolved(tmp_path)
    lens, found = calibrating_webcam.calibrate_webcam(settings, AT, Scene(), new_lens=False)
    assert lens == LENS and len(asked) == 2 and "0 of the board's" in capsys.readouterr().err
    assert np.allclose(found.table_from_camera, webcam.pose, atol=0.004)


def test_a_misplaced_board_another_lens_and_hidden_table_tags_are_refused(lying):
    frame = Undistortion(LENS).frame(lying[0])
    with pytest.raises(PoorCalibration, match="beside the table"):
        table_tags.place_camera([frame], (0.1, 0.2), Scene())
    other = Undistortion(LENS.model_copy(update={"focal": (700, 700)})).frame(lying[0])
    with pytest.raises(PoorCalibration, match="--lens"):
        table_tags.place_camera([other], AT, Scene())
    frame.colour[:, :500] = 0
    with pytest.raises(PoorCalibration, match="2 of the table's 4"):
        table_tags.place_camera([frame], AT, Scene())


def test_a_camera_that_is_turned_shifted_mirrored_or_covered_is_noticed(webcam, lying):
    frame = Undistortion(LENS).frame(lying[0])

    def cause(colour=frame.colour, pose=webcam.pose, places=webcam.table_tags):
        return table_tags.misplaced(replace(frame, colour=colour), pose, places)

    shifted = webcam.pose.copy()
    shifted[1, 3] += 0.02
    assert cause() is None
    assert cause(places=webcam.table_tags | {212: (0.0, 0.0)}) is None
    assert cause(pose=shifted) == cause(np.roll(frame.colour, 12, axis=0)) == table_tags.MOVED
    assert cause(frame.colour[:, ::-1].copy()) == table_tags.MIRRORED
    assert cause(frame.colour * 0) == table_tags.UNSEEN
