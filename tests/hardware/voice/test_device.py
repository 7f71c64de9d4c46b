import os
import signal

import numpy as np
import pytest

from lami_bt.hardware.voice import device
from lami_bt.hardware.voice.engine import open_engine
from lami_bt.hardware.voice.settings import VoiceSettings

LONG = "The salt is behind the box, next to the bottle. " * 30


def loud(samples):
    return np.flatnonzero(abs(samples) > 0.01)


def energy(samples, rate_hz):
    return float(np.square(samples).sum()) / rate_hz


@pytest.fixture
def expected_energy(tmp_path):
    engine = open_engine(VoiceSettings(engine="espeak-ng", speed=2), "en", tmp_path)
    return lambda text: energy(*engine.synthesise(text))


@pytest.fixture
def say(card, until):
    """What has sounded by the time `is_speaking` turns false."""

    def say(speaker, *texts):
        start = len(card.played())
        for text in texts:
            speaker.say(text)
        assert speaker.is_speaking()
        until(lambda: not speaker.is_speaking())
        assert speaker.failed is None
        return card.played()[start:]

    return say


def test_texts_said_during_the_start_have_all_sounded_when_it_stops_speaking(
    make_speaker, card, say, expected_energy
):
    heard = say(make_speaker(volume=0.5, card="EMULATED"), "Here you are.", "Enjoy.")
    whole = expected_energy("Here you are.") + expected_energy("Enjoy.")
    assert energy(heard, card.rate_hz) == pytest.approx(whole * 0.5**2, rel=0.02)


def test_a_hush_ends_the_sound_and_leaves_nothing_for_the_next_text(
    make_speaker, card, say, until, expected_energy
):
    speaker = make_speaker(volume=1)
    speaker.say(LONG)
    speaker.say("And this was waiting.")
    until(lambda: len(loud(card.played())))
    speaker.hush()
    assert not speaker.is_speaking()
    assert speaker.failed is None
    until(lambda: len(played := card.played()) - loud(played)[-1] > 0.7 * card.rate_hz)
    heard = say(speaker, "Stopped.")
    assert energy(heard, card.rate_hz) == pytest.approx(expected_energy("Stopped."), rel=0.02)


def test_piper_is_cut_off_in_mid_synthesis_and_says_the_next_text(
    piper_files, make_speaker, card, say, until
):
    speaker = make_speaker(engine="piper")
    speaker.say(LONG)
    until(lambda: len(loud(card.played())))
    speaker.hush()
    assert len(loud(say(speaker, "Stopped [[here]] 🙂")[card.rate_hz // 4 :])) > 1000


@pytest.mark.parametrize(
    ("how", "cause"), [(signal.SIGKILL, "has ended"), (signal.SIGSTOP, "stopped answering")]
)
def test_a_dead_or_hung_process_fails_the_text_and_is_replaced(
    make_speaker, card, say, until, how, cause, expected_energy
):
    speaker = make_speaker(volume=1)
    speaker.say(LONG)
    until(lambda: len(loud(card.played())))
    os.kill(speaker.pid, how)
    until(lambda: not speaker.is_speaking())
    assert cause in speaker.failed
    until(lambda: speaker.state.level == "ok")
    heard = say(speaker, "Back.")
    assert energy(heard, card.rate_hz) == pytest.approx(expected_energy("Back."), rel=0.02)


def test_an_unplugged_card_fails_each_text_until_it_is_back(make_speaker, card, say, until):
    speaker = make_speaker()
    speaker.say(LONG)
    until(lambda: len(loud(card.played())))
    card.unplug()
    until(lambda: not speaker.is_speaking())
    assert "Plug" in speaker.failed
    until(lambda: "no sound card" in speaker.state.text)
    speaker.say("Anybody?")
    assert not speaker.is_speaking()
    assert "no sound card" in speaker.failed
    card.plug_in()
    until(lambda: speaker.state.level == "ok")
    assert len(loud(say(speaker, "Back.")))


def test_a_voice_that_loads_for_too_long_fails_the_text_and_never_says_it_late(
    make_speaker, card, say, until, expected_energy
):
    seconds = [0.0]
    speaker = make_speaker(now=lambda: seconds[0], volume=1)
    os.kill(speaker.pid, signal.SIGSTOP)
    speaker.say(LONG)
    assert speaker.is_speaking()
    seconds[0] = device.LOADING_PATIENCE_S + 1
    assert not speaker.is_speaking()
    assert "still loading" in speaker.failed
    assert speaker.state.level == "lost"
    os.kill(speaker.pid, signal.SIGCONT)
    until(lambda: speaker.state.level == "ok")
    say(speaker, "Ready.")
    assert energy(card.played(), card.rate_hz) == pytest.approx(expected_energy("Ready."), rel=0.02)


def test_texts_without_words_or_with_too_many_are_refused_at_once(make_speaker):
    speaker = make_speaker()
    for text, cause in [("", "no words"), ("?! 🙂", "no words"), ("word " * 10**6, "too much")]:
        speaker.say(text)
        assert not speaker.is_speaking()
        assert cause in speaker.failed
    speaker.say(LONG)
    assert speaker.failed is None
    speaker.say(LONG)
    assert "too much" in speaker.failed


def test_what_is_played_is_reported_for_the_echo_canceller(make_speaker, say, card):
    speaker, reported = make_speaker(), []
    speaker.on_played = reported.append
    sounded = say(speaker, "Here is the salt.")
    starts, sizes = np.array([(played.start, len(played.samples)) for played in reported]).T
    assert (np.diff(starts) == sizes[:-1]).all()
    samples = np.concatenate([played.samples for played in reported])
    assert energy(samples, 16_000) == pytest.approx(energy(sounded, card.rate_hz), rel=0.05)
