"""Blocks of sound at the recogniser's rate, from a card or a file."""

import time
from collections.abc import Generator, Iterable, Iterator
from pathlib import Path

import numpy as np
import soxr

from lami_bt.errors import BadFile, LamiError
from lami_bt.hardware.hearing.settings import MAX_CHANNELS, MicrophoneSettings
from lami_bt.hardware.recognisers.protocol import RATE_HZ, Samples
from lami_bt.hardware.sound_cards import find_card, open_sounddevice

BLOCK_S = 0.032
BUFFER_S = 0.25  # a busy machine must not lose sound
LOWEST_HZ, HIGHEST_HZ = 8000, 192_000


def blocks(settings: MicrophoneSettings, folder: Path) -> Generator[Samples]:
    """(samples, channels), as fast as they sound. Only a file ends."""
    if not settings.file:
        yield from _card_blocks(settings)
        return
    due = time.monotonic()
    for block in file_blocks(folder / settings.file.expanduser(), settings.channels):
        due += len(block) / RATE_HZ
        time.sleep(max(due - time.monotonic(), 0.0))
        yield block


def file_blocks(path: Path, channels: int) -> Iterator[Samples]:
    import soundfile

    if not path.is_file():
        raise BadFile(path, "There is no such file. Mend devices.microphone.file.")
    try:
        with soundfile.SoundFile(path) as file:
            if not channels <= file.channels <= MAX_CHANNELS:
                raise BadFile(path, _too_few(file.channels, channels))
            if not LOWEST_HZ <= (rate_hz := file.samplerate) <= HIGHEST_HZ:
                raise BadFile(path, f"Its rate is {rate_hz} Hz. Save it at 8 to 48 kHz.")
            size = round(BLOCK_S * rate_hz)
            read = file.blocks(size, dtype="float32", always_2d=True)
            yield from _resampled(read, rate_hz, file.channels)
    except soundfile.SoundFileError:
        raise BadFile(path, "This is no sound file. Save it as WAV.") from None


def _card_blocks(settings: MicrophoneSettings) -> Iterator[Samples]:
    sounddevice, number = open_sounddevice(), find_card(settings.card, "input")
    about = sounddevice.query_devices(number)
    name, has = f'The sound card "{about["name"]}"', about["max_input_channels"]
    if has < settings.channels:
        raise LamiError(f"{name}: {_too_few(has, settings.channels)}")
    try:
        with sounddevice.InputStream(
            device=number, channels=settings.channels, dtype="float32", latency=BUFFER_S
        ) as stream:
            size = round(BLOCK_S * stream.samplerate)
            read = (stream.read(size)[0] for _ in iter(int, 1))
            yield from _resampled(read, stream.samplerate, settings.channels)
    except sounddevice.PortAudioError as error:
        fix = "Plug it in again, and close any program that has it to itself."
        raise LamiError(f"{name} does not record: {error}\n{fix}") from None


def _resampled(read: Iterable[Samples], rate_hz: float, channels: int) -> Iterator[Samples]:
    resampler = soxr.ResampleStream(rate_hz, RATE_HZ, channels)
    for block in read:
        yield resampler.resample_chunk(np.nan_to_num(block))
    yield resampler.resample_chunk(np.zeros((0, channels), np.float32), last=True)


def _too_few(has: int, needs: int) -> str:
    return (
        f"It has {has} channels, and devices.microphone needs {needs} to {MAX_CHANNELS}. "
        "Channels count from 0."
    )
