"""The voice's own process. Any failure ends it, since only a new one finds a replugged card."""

import math
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from lami_bt.child import Parent
from lami_bt.errors import LamiError
from lami_bt.hardware.device import State
from lami_bt.hardware.sound_cards import find_card, open_sounddevice
from lami_bt.hardware.voice.engine import open_engine
from lami_bt.hardware.voice.messages import Finished
from lami_bt.hardware.voice.playlist import Playlist
from lami_bt.hardware.voice.settings import VoiceSettings
from lami_bt.hardware.voice.synthesis import BLOCK_S, Synthesis

LATENCY_S = 0.08  # a busy machine empties a shorter buffer, and a longer one delays a hush
UNREPORTED_BLOCKS = 2  # PortAudio's latency leaves out the period that is being played
BLOCKS_PER_STATE = 10


def speak(parent: Parent, settings: VoiceSettings, language: str, folder: Path) -> None:
    """Plays silence between lines: an unplugged card is noticed, and none falls asleep."""
    with open_output(settings.card) as stream:  # before the voice, so that a retry costs little
        synthesis = Synthesis(
            open_engine(settings, language, folder), stream.samplerate, settings.volume
        )
        playlist = Playlist(synthesis, math.ceil(stream.latency / BLOCK_S) + UNREPORTED_BLOCKS)
        stream.start()
        for blocks in count():
            if parent.gone.is_set():
                return
            if blocks % BLOCKS_PER_STATE == 0:
                parent.send(State("ok"))
            for script in parent.take()[-1:]:
                playlist.follow(script)
            synthesis.raise_failure()
            stream.write(np.repeat(playlist.next_block()[:, None], stream.channels, axis=1))
            for number in playlist.finished():
                parent.send(Finished(number))


@contextmanager
def open_output(card: str | int | None) -> Iterator[Any]:
    """A stream at the card's own rate, not yet started."""
    sounddevice, number = open_sounddevice(), find_card(card, "output")
    about = sounddevice.query_devices(number)
    try:
        stream = sounddevice.OutputStream(
            device=number,
            channels=min(about["max_output_channels"], 2),
            blocksize=round(BLOCK_S * about["default_samplerate"]),
            latency=LATENCY_S,
        )
        with closing(stream):
            yield stream
    except sounddevice.PortAudioError as error:
        raise LamiError(
            f'The sound card "{about["name"]}" does not play: {error}\n'
            "Plug it in again, and close any program that has it to itself."
        ) from None
