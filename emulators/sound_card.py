"""A sound card beyond the real PortAudio and ALSA.

ALSA's `file` plugin copies all sound, played or captured, into a pipe. The pipe is tiny and is
emptied at the card's rate, so it holds the program back as a card's clock would.
"""

import contextlib
import fcntl
import os
import threading
import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

SAMPLE_BYTES = 4  # float32
OUTPUT_CHANNELS = 2
PIPE_BYTES = 4096  # the least that Linux allows
SILENCE_S = 3600
STEP_S, CATCH_UP_S = 0.004, 0.05


class SoundCard:
    """A loudspeaker, and with `capture` a microphone, for a process started with `environment`.

    That process finds no other card and no sound server; this one is also its default.
    Each time the input is opened, it plays the WAV file `capture` from its start, then silence.
    Open it as float32, at the file's rate and with all its channels: when ALSA has to convert,
    its `file` plugin skips samples.
    """

    name = "emulated_card"

    def __init__(self, folder: Path, capture: Path | None = None, rate_hz: int = 48_000) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.rate_hz, self._folder = rate_hz, folder.resolve()
        self._configuration = self._folder / "asound.conf"
        self.environment = {
            "ALSA_CONFIG_PATH": str(self._configuration),
            "JACK_DEFAULT_SERVER": "no_server_for_the_emulated_card",
            "JACK_NO_START_SERVER": "1",
            "PULSE_SERVER": f"unix:{self._folder / 'no_server'}",
            "PIPEWIRE_REMOTE": str(self._folder / "no_server"),
        }
        self._formats = {"playback": (rate_hz, OUTPUT_CHANNELS)}
        if capture:
            import soundfile

            samples, capture_hz = soundfile.read(capture, dtype="float32", always_2d=True)
            samples.tofile(self._folder / "capture.raw")
            # Past the file's end ALSA repeats its last buffer. A hole in a file takes no room.
            silence_bytes = SILENCE_S * capture_hz * samples.shape[1] * SAMPLE_BYTES
            os.truncate(self._folder / "capture.raw", samples.nbytes + silence_bytes)
            self._formats["capture"] = (capture_hz, samples.shape[1])
        self._played = bytearray()
        self._clocks: list[threading.Thread] = []
        self._unplugged = threading.Event()
        self.plug_in()

    def played(self) -> NDArray[np.float32]:
        """The left channel of all that has sounded so far, silence included, at `rate_hz`."""
        data = self._played[:]
        frames = len(data) // (SAMPLE_BYTES * OUTPUT_CHANNELS)
        return np.frombuffer(data, np.float32, frames * OUTPUT_CHANNELS)[::OUTPUT_CHANNELS]

    def plug_in(self) -> None:
        self._unplugged.clear()
        for direction, (rate_hz, channels) in self._formats.items():
            path = self._folder / f"{direction}.pipe"
            path.unlink(missing_ok=True)
            os.mkfifo(path)
            pipe = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, PIPE_BYTES)
            kept = self._played if direction == "playback" else None
            arguments = (pipe, rate_hz, channels * SAMPLE_BYTES, kept)
            self._clocks.append(threading.Thread(target=self._drain, args=arguments, daemon=True))
            self._clocks[-1].start()
        streams = " ".join(map(self._stream, self._formats))
        self._configure(f'pcm.{self.name} {{ type asym {streams} }}\npcm.default "{self.name}"\n')

    def unplug(self) -> None:
        """An open stream fails, and a new process finds no card."""
        self._configure("pcm.gone { type none }\n")  # ALSA aborts on an empty list
        self._unplugged.set()
        while self._clocks:
            self._clocks.pop().join()

    def __enter__(self) -> "SoundCard":
        return self

    def __exit__(self, *_: object) -> None:
        self.unplug()

    def _configure(self, text: str) -> None:
        draft = self._configuration.with_suffix(".new")
        draft.write_text(text)
        draft.replace(self._configuration)

    def _stream(self, direction: str) -> str:
        rate_hz, channels = self._formats[direction]
        source = f'infile "{self._folder}/capture.raw"' if direction == "capture" else ""
        pipe = f'file "{self._folder}/{direction}.pipe"'
        copy = f"type file format raw {pipe} {source} slave.pcm {{ type null }}"
        card = f"pcm {{ {copy} }} format FLOAT_LE rate {rate_hz} channels {channels}"
        return f"{direction}.pcm {{ type plug slave {{ {card} }} }}"

    def _drain(self, pipe: int, rate_hz: int, frame_bytes: int, kept: bytearray | None) -> None:
        due_bytes, then = 0.0, time.monotonic()
        while not self._unplugged.is_set():
            now = time.monotonic()
            due_bytes, then = due_bytes + (now - then) * rate_hz * frame_bytes, now
            data = None
            with contextlib.suppress(BlockingIOError):
                data = os.read(pipe, max(int(due_bytes), 1))
            if data:
                due_bytes -= len(data)
                if kept is not None:
                    kept += data
            # A writer that is late may catch up a little. Time with no stream open does not count.
            due_bytes = 0.0 if data == b"" else min(due_bytes, CATCH_UP_S * rate_hz * frame_bytes)
            time.sleep(STEP_S)
        os.close(pipe)
