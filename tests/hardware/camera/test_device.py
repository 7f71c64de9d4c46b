import os
import signal
import threading
import time
from contextlib import closing

import pyrealsense2 as rs
import pytest

from emulators.lab import TABLE, TAGS
from emulators.realsense import EYE, SoftwareCamera, attach, record_table
from emulators.rendering import Renderer, look_at
from lami_bt.app.settings import DeviceSettings
from lami_bt.errors import LamiError
from lami_bt.hardware.camera import device, source
from lami_bt.hardware.camera.settings import CameraSettings
from lami_bt.hardware.camera.watching import MOVED, NO_TABLE, BumpGuard
from lami_bt.scene.scene import Scene

SMALL = {"size": (424, 240), "depth_size": (424, 240), "fps": 15}


@pytest.fixture(scope="module")
def devices(tmp_path_factory):
    path = tmp_path_factory.mktemp("camera") / "table.db3"
    return DeviceSettings.model_validate(record_table(path, TABLE, TAGS))


@pytest.fixture
def attached(monkeypatch):
    """A software device that sends frames for as long as `sending` is set."""
    picture = Renderer(look_at(EYE, (0, 0, 0)), 424, 240).render(TABLE, {})
    camera, over = SoftwareCamera(picture, 15), threading.Event()
    camera.sending, context = True, attach(camera)
    monkeypatch.setattr(rs, "context", lambda: context)

    def send():
        while not over.wait(1 / 15):
            if camera.sending:
                camera.show(picture)

    (thread := threading.Thread(target=send)).start()
    yield camera
    over.set()
    thread.join()


def test_frames_that_stop_are_an_error_and_a_hanging_stop_is_left_behind(attached):
    opened = source.Source(CameraSettings(**SMALL))
    assert opened.next().depth_m.shape == (240, 424)
    attached.sending = False
    with pytest.raises(LamiError, match="stopped sending"):
        for _ in range(9):
            opened.next()
    stop, released = opened._stop, threading.Event()
    opened._stop = released.wait
    opened.close()
    released.set()
    opened._stalled = False
    stop()


@pytest.mark.parametrize(
    ("settings", "words"),
    [({"serial": "7", **SMALL}, "one of: 0123456789"), ({}, r"offers \[424, 240\] at 15 fps")],
)
def test_a_camera_that_does_not_fit_says_what_there_is(attached, settings, words):
    with pytest.raises(LamiError, match=words):
        source.Source(CameraSettings(**settings))


def test_no_camera_and_a_bad_recording_are_named(monkeypatch, tmp_path):
    context = attach()
    monkeypatch.setattr(rs, "context", lambda: context)
    with pytest.raises(LamiError, match="No RealSense camera"):
        source.Source(CameraSettings())
    (tmp_path / "bad.db3").write_text("hello")
    with pytest.raises(LamiError, match="Cannot play it"):
        source.Source(CameraSettings(recording=tmp_path / "bad.db3"))


def test_a_hung_camera_goes_stale_is_restarted_and_still_shuts_down(
    devices, tmp_path, until, monkeypatch
):
    monkeypatch.setattr(device, "SILENCE_S", 3.0)
    with closing(device.Camera(devices.camera, devices.objects, {}, Scene(), tmp_path)) as camera:
        until(lambda: camera.state.level == "ok" and camera.latest())
        assert camera.latest().poses.objects.keys() == {*TAGS, "unknown_object_1"}
        os.kill(hung := camera._process.pid, signal.SIGSTOP)
        until(lambda: camera.state.level == "lost")
        assert time.monotonic() - camera.latest().stamp > 2
        until(lambda: camera.state.level == "ok" and time.monotonic() - camera.latest().stamp < 1)
        os.kill(second := camera._process.pid, signal.SIGSTOP)
    for pid in (hung, second):
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)


def test_a_bumped_or_covered_camera_is_not_trusted():
    true = look_at(EYE, (0, 0, 0))
    guard = BumpGuard(device.Setup(CameraSettings(), {}, {}, Scene(), None, true))

    def state_after(pose):
        frame = Renderer(pose).render(TABLE, {})
        return [guard.trusts(frame) for _ in range(8)][-1], guard.state.text

    assert state_after(true) == (True, "")
    assert state_after(look_at(EYE, (0.15, 0, 0))) == (False, MOVED)
    assert state_after(look_at(EYE, (-3, 0, 0))) == (False, NO_TABLE)
    assert state_after(true) == (True, "")
