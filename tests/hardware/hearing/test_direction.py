import re

import numpy as np
import pytest
import soundfile

from benchmarks.hearing import SEATS
from emulators.acoustics import ARRAY, Line, background
from lami_bt.errors import LamiError
from lami_bt.hardware.hearing.device import check_direction
from lami_bt.hardware.hearing.direction import check_yaw
from lami_bt.hardware.hearing.settings import ArraySettings, MicrophoneSettings
from lami_bt.hardware.seats import Seat

# The maker's channel order, on a board whose first microphone points along the table's x.
TURNED = {"microphones": {0: [-0.032, 0], 1: [0, -0.032], 2: [0.032, 0], 3: [0, 0.032]}}


def talk(room, name):
    return room.record([Line(1, name, "Please pour some cola into glass one.", 2)])


def advised(check):
    return int(re.search(r"yaw to (-?\d+)", check.text)[1])


@pytest.mark.parametrize("name", SEATS)
@pytest.mark.parametrize(("array", "right"), [(ARRAY | {"yaw": 70}, 0), (TURNED, 180)])
def test_the_yaw_is_found_from_a_voice_at_a_seat(room, name, array, right):
    sound = [talk(room, name)]
    yaw = advised(check_yaw(ArraySettings(**array), sound, name, SEATS[name]))
    assert abs((yaw - right + 180) % 360 - 180) <= 6
    assert check_yaw(ArraySettings(**array | {"yaw": yaw}), sound, name, SEATS[name]).level == "ok"


def test_noise_gives_no_yaw():
    check = check_yaw(ArraySettings(**ARRAY), np.split(background(48_000, 4, 0), 3), "Ada", (0, 1))
    assert check.level == "failed" and "Keep talking" in check.text


def test_the_check_listens_to_the_source_and_names_what_is_missing(room, tmp_path):
    soundfile.write(tmp_path / "in.wav", talk(room, "Felix"), 16000)
    settings, seats = MicrophoneSettings(file="in.wav", array=ARRAY), {"Felix": Seat(at=(0, -0.8))}
    assert [line.level for line in check_direction(settings, seats, "felix", tmp_path)] == ["ok"]
    with pytest.raises(LamiError, match="Felix"):
        check_direction(settings, seats, "Zoe", tmp_path)
    with pytest.raises(LamiError, match=r"devices\.microphone\.array"):
        check_direction(MicrophoneSettings(), seats, "Felix", tmp_path)
