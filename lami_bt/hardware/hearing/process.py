"""Hearing's own process. The recogniser has a thread, so that it keeps no sound waiting."""

import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import numpy as np

from lami_bt.child import Parent
from lami_bt.errors import LamiError
from lami_bt.hardware.device import State
from lami_bt.hardware.hearing.ears import Ears
from lami_bt.hardware.hearing.messages import Heard, RobotSays, Seating
from lami_bt.hardware.hearing.settings import MicrophoneSettings
from lami_bt.hardware.hearing.sources import BLOCK_S, blocks
from lami_bt.hardware.hearing.tape import AudioRecorder
from lami_bt.hardware.hearing.transcriber import MAX_WAITING, Transcriber
from lami_bt.hardware.recognisers.engines import open_recogniser
from lami_bt.phrases import Phrases

PULSE_S = 0.5
MUTE_S = 2.0
SLOW_S, HUNG_S = 6.0, 40.0  # for one round of the recogniser
MUTE = State("lost", "It sends only zeros. Unmute it, or for a noise gate set gated: true.")
BEHIND = State("lost", "Recognition is far behind. Choose a smaller model, or a faster computer.")


def listen(
    parent: Parent, settings: MicrophoneSettings, phrases: Phrases, language: str, folder: Path
) -> None:
    with closing(blocks(settings, folder)) as trial:  # so that a retry costs little
        next(trial)
    transcriber = Transcriber(open_recogniser(settings.recogniser, language, folder), phrases)
    ears, reporter = Ears(settings, transcriber.add), _Reporter(parent, transcriber)
    recorder, microphones = (
        AudioRecorder(settings.keep and folder / settings.keep),
        settings.microphones or [0],
    )
    zeros_s = np.zeros(len(microphones))
    for block in blocks(settings, folder):
        if parent.gone.is_set():
            return
        for message in parent.take():
            if isinstance(message, Seating):
                ears.places, transcriber.hints = message.places, message.hints
            elif isinstance(message, RobotSays):
                ears.robot_says = message.text
        recorder.add(block)
        if behind := transcriber.waiting >= MAX_WAITING:
            ears.end()
        else:
            ears.feed(block)
        zeros_s = np.where(block[:, microphones].any(axis=0), 0.0, zeros_s + BLOCK_S)
        mute = zeros_s.max() > MUTE_S and not (settings.file or settings.gated)
        reporter.step(BEHIND if behind else MUTE if mute else recorder.state)
    ears.end()
    while not parent.gone.wait(BLOCK_S):
        reporter.step(State("ok"), ended=not transcriber.waiting)


class _Reporter:
    def __init__(self, parent: Parent, transcriber: Transcriber) -> None:
        self._parent, self._transcriber = parent, transcriber
        self._thread, self._working = ThreadPoolExecutor(1), Future[None]()
        self._working.set_result(None)
        self._sent, self._due, self._began = Heard([], []), 0.0, 0.0

    def step(self, state: State, *, ended: bool = False) -> None:
        """Raises what the recogniser has raised."""
        if self._working.done():
            self._working.result()
            self._working, self._began = (
                self._thread.submit(self._transcriber.work),
                time.monotonic(),
            )
        if (working_s := time.monotonic() - self._began) > HUNG_S:
            raise LamiError("The recogniser hangs. It is being started again.")
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + PULSE_S
            self._parent.send(BEHIND if working_s > SLOW_S else state)
        heard = Heard(*self._transcriber.report(), ended)
        if heard.finished or heard != self._sent:
            self._parent.send(heard)
            self._sent = Heard([], heard.under_way, ended)
