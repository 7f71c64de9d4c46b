"""One microphone, with the echo cancelled from what the voice played."""

import re

import numpy as np
import pytest

from benchmarks.hearing import BLOCK, REPLIES, SEATS, halts, listen
from emulators.acoustics import LAPTOP, Acoustics, Line, Loudspeaker, background
from lami_bt.hardware.hearing.alignment import LEAD, Aligner
from lami_bt.hardware.hearing.echo_check import measure
from lami_bt.hardware.hearing.settings import MicrophoneSettings
from lami_bt.hardware.recognisers.engines import RATE_HZ
from lami_bt.hardware.sound_cards import Played
from lami_bt.scene.names import plain_words
from lami_bt.scene.scene import ROBOT

ONE = MicrophoneSettings()
HISS = background(6 * RATE_HZ, 1, seed=0)[:, 0] * 30
LAST_SECOND = slice(-RATE_HZ - 1000, -1000)


@pytest.fixture(scope="module")
def laptop():
    return Acoustics(SEATS, [LAPTOP])


def align(heard, first=lambda start: start + 10**9):
    aligner, aligned = Aligner(), []
    for start in range(0, len(heard), BLOCK):
        aligner.add(Played(first(start), HISS[start : start + BLOCK]))
        aligned.append(aligner.align(heard[start : start + BLOCK]))
    return aligner, np.concatenate(aligned)


def is_aligned(aligned, heard):
    """To a fifth of a sample: the first differences are alike only then."""
    ours, theirs = (np.diff(sound)[LAST_SECOND] for sound in (np.roll(aligned, LEAD), heard))
    return np.corrcoef(ours, theirs)[0, 1] > 0.95


@pytest.mark.parametrize(("delay_s", "drift_ppm"), [(0.05, 0), (0.2, 150), (0.9, -150)])
def test_an_unknown_and_drifting_delay_is_followed(delay_s, drift_ppm):
    heard = Loudspeaker(delay_s, drift_ppm, drive=0.01).sound(HISS)
    aligner, aligned = align(heard)
    assert aligner.in_step and is_aligned(aligned, heard)


def test_dropped_samples_and_a_voice_that_starts_again_are_caught_up_with():
    heard, cut = Loudspeaker(drive=0.01).sound(HISS), 80 * BLOCK
    late = np.concatenate([heard[:cut], heard[cut - 333 : -333]])
    assert is_aligned(align(late)[1], late)
    assert is_aligned(align(heard, lambda start: start - cut * (start >= cut))[1], heard)


def test_without_an_echo_or_without_news_of_the_voice_it_is_not_in_step():
    aligner, aligned = align(background(2 * RATE_HZ, 1, seed=1)[:, 0])
    assert not aligner.in_step and not aligned.any()
    aligner, _ = align(Loudspeaker().sound(HISS)[: 2 * RATE_HZ])
    aligner.align(np.zeros(RATE_HZ, np.float32))
    assert not aligner.in_step


def test_stop_and_a_whole_sentence_are_heard_over_the_robot(laptop, whisper):
    first = Line(0.5, ROBOT, REPLIES[0])
    second = Line(first.end_s + 1, ROBOT, REPLIES[1])
    stop = Line(3.5, "Felix", "Stop!", 1)
    sentence = Line(second.at_s + 0.8, "Daniel", "I had a long day at work.", 2)
    lines = [first, stop, second, sentence]
    sound, played = laptop.record_laptop(lines, Loudspeaker())
    result = listen(sound, ONE, whisper, lines, partials=False, played=played)
    assert len(halts(result, [stop])) == 1
    assert [plain_words(said.words) for _, said in result.said[1:]] == [plain_words(sentence.text)]


@pytest.mark.parametrize("mishap", ["louder", "late", "unreported"])
def test_the_robot_does_not_answer_itself_when_the_cancelling_fails(laptop, whisper, mishap):
    lines, cut = [Line(0.5, ROBOT, REPLIES[0])], 3 * RATE_HZ
    sound, played = laptop.record_laptop(lines, Loudspeaker())
    if mishap == "louder":
        sound[:cut] *= 0.3
    elif mishap == "late":
        sound[cut:] = sound[cut - 333 : -333].copy()
    else:
        played = played[:cut]
    assert not listen(sound, ONE, whisper, lines, partials=False, played=played).said


def test_the_check_tells_the_delay_and_what_is_wrong(laptop):
    sound, played = laptop.record_laptop([Line(0.2, ROBOT, REPLIES[0])], Loudspeaker(delay_s=0.25))

    def check(heard):
        starts = range(0, len(played) - RATE_HZ, BLOCK)
        pairs = ((Played(s, played[s : s + BLOCK]), heard[s : s + BLOCK, 0]) for s in starts)
        return measure(happening for pair in pairs for happening in pair)

    good = check(sound)
    assert good.level == "ok" and re.match(r"It comes after 0\.2[56] s", good.text)
    assert "clipped" in check(np.clip(sound * 4, -1, 1)).text
    assert "no echo" in check(background(len(sound), 1, seed=0)).text
