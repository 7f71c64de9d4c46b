"""The playlist and its synthesis, on an engine whose samples tell which text they belong to."""

import threading

import numpy as np
import pytest

from lami_bt.errors import LamiError
from lami_bt.hardware.voice.device import Line, Script

RATE_HZ, BUFFERED = 1000, 3


class Levels:
    """Says "0.5" as a tenth of a second at that level, and "wait" only once it is interrupted."""

    def __init__(self):
        self.asked, self._interrupted = [], threading.Event()

    def synthesise(self, text):
        self.asked.append(text)
        if text == "wait":
            self._interrupted.wait()
            text = "-1"
        return np.full(RATE_HZ // 10, float(text), np.float32), RATE_HZ

    def interrupt(self):
        self._interrupted.set()


@pytest.fixture
def engine():
    return Levels()


@pytest.fixture
def synthesis(sound, engine):
    from lami_bt.hardware.voice.process import Synthesis

    return Synthesis(engine, RATE_HZ, volume=1)


@pytest.fixture
def playlist(synthesis):
    from lami_bt.hardware.voice.process import Playlist

    return Playlist(synthesis, BUFFERED)


@pytest.fixture
def play_out(playlist, until):
    def play(number):
        blocks = []
        until(lambda: blocks.append(playlist.next_block()) or number in playlist.finished())
        return np.array(blocks)

    return play


def test_the_first_sentence_sounds_while_the_second_is_synthesised(playlist, until):
    playlist.follow(Script((Line(0, ("0.5", "wait")),)))
    until(lambda: playlist.next_block().any())
    assert playlist.finished() == []


def test_a_line_is_said_once_and_finishes_when_it_has_left_the_cards_buffer(playlist, play_out):
    for _ in range(2):
        playlist.follow(Script((Line(0, ("0.5",)),)))
    blocks = play_out(0)
    assert blocks.sum() == pytest.approx(0.5 * RATE_HZ / 10, rel=0.01)
    assert not blocks[-BUFFERED:].any()


def test_a_cut_line_fades_within_a_block_and_its_late_samples_never_sound(
    playlist, engine, until, play_out
):
    playlist.follow(Script((Line(0, ("-1", "wait", "-0.9")), Line(1, ("-0.8",)))))
    until(lambda: "wait" in engine.asked and playlist.next_block().any())
    playlist.follow(Script((Line(2, ("0.5",)),)))
    fade = playlist.next_block()
    assert (fade[0], fade[-1]) == pytest.approx((-1, 0), abs=0.01)
    assert play_out(2).min() >= 0
    assert engine.asked == ["-1", "wait", "0.5"]


def test_a_synthesis_that_hangs_is_reported(synthesis, monkeypatch, until):
    monkeypatch.setattr("lami_bt.hardware.voice.process.PATIENCE_S", 0)
    synthesis.begin(Line(0, ("wait",)))
    with pytest.raises(LamiError, match="smaller voice"):
        until(synthesis.raise_failure)


def test_an_engines_error_is_reported(synthesis, until):
    synthesis.begin(Line(0, ("no number",)))
    with pytest.raises(ValueError, match="no number"):
        until(synthesis.raise_failure)
