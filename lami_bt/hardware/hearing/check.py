"""`lami check` for the microphones: a second of sound, and the recogniser's model."""

import math
from contextlib import closing
from itertools import islice
from pathlib import Path

import numpy as np

from lami_bt.child import Parent
from lami_bt.errors import LamiError
from lami_bt.hardware.device import Check
from lami_bt.hardware.hearing.device import require_libraries
from lami_bt.hardware.hearing.settings import MicrophoneSettings
from lami_bt.hardware.recognisers import whisper_models
from lami_bt.hardware.recognisers.engines import open_recogniser
from lami_bt.hardware.trying import try_out

BLOCKS = 30
CLIPPED = 0.01  # of the samples


def check(settings: MicrophoneSettings, language: str, folder: Path) -> list[Check]:
    require_libraries(settings)
    too_slow = "The card does not answer, or the model is slow to load. Plug it in again."
    return try_out(f"{__name__}:_try_out", settings, language, folder, too_slow=too_slow)


def _try_out(parent: Parent, settings: MicrophoneSettings, language: str, folder: Path) -> None:
    try:
        parent.send(_sound(settings, folder))
    except LamiError as error:
        parent.send(Check("failed", str(error)))
    engine, model = settings.recogniser.engine, settings.recogniser.model
    if engine == "whisper" and not whisper_models.find_ready(whisper_models.locate(model, folder)):
        parent.send(Check("warning", "The first start fetches the model. Be online for it."))
    else:
        open_recogniser(settings.recogniser, language, folder)
        parent.send(Check("ok", f'{engine} has a model for the language "{language}".'))


def _sound(settings: MicrophoneSettings, folder: Path) -> Check:
    from lami_bt.hardware.hearing.sources import blocks

    with closing(blocks(settings, folder)) as source:
        sound = np.concatenate(list(islice(source, BLOCKS)))
    if settings.file:
        return Check("ok", f"{settings.file} has {sound.shape[1]} channels.")
    channels = settings.microphones or [0]
    if mute := [
        str(channel) for channel in channels if not (settings.gated or sound[:, channel].any())
    ]:
        fix = "Unmute it, allow this program to use it, or for a noise gate set gated: true."
        return Check("failed", f"Channel {', '.join(mute)} has only zeros. {fix}")
    if (abs(sound[:, channels]) > 0.99).mean() > CLIPPED:
        return Check("warning", "The sound is clipped. Lower the gain.")
    levels = (f"{10 * math.log10(np.mean(sound[:, c] ** 2.0) + 1e-20):.0f}" for c in channels)
    return Check("ok", f"It records. The level is {', '.join(levels)} dBFS.")
