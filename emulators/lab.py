"""A profile whose every device is emulated, at the table of the scenario `occluded_bottle`."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

import soundfile
import yaml

from emulators.acoustics import ARRAY, Acoustics, Line
from emulators.realsense import record_table
from emulators.servo_bus import ServoBus
from emulators.sound_card import SoundCard
from emulators.speech import synthesise
from lami_bt.files.folders import builtin
from lami_bt.hardware.recognisers import whisper_models
from lami_bt.hardware.recognisers.engines import RATE_HZ
from lami_bt.hardware.voice.engine import choose_voice
from lami_bt.scenario.scenario import load_scenario

_SCENE = load_scenario(builtin("scenarios") / "occluded_bottle.yaml").scene
# The scenario has the phone where the box hides it from the camera too.
TABLE = _SCENE.with_(replace(_SCENE.objects["the_iPhone"], at=(-0.2, -0.35, 0.0)))
TAGS = {name: number for number, name in enumerate(TABLE.objects) if name != "lego_box"}
SEATS = {name: person.at for name, person in TABLE.persons.items()}
REQUEST = Line(3.0, "Felix", "Daniel, would you pass the fanta?", voice=1)


class Lab(ExitStack):
    """The box has no tag. A process needs `card.environment` to find the loudspeaker."""

    def __init__(self, folder: Path, lines: Sequence[Line] = (REQUEST,)) -> None:
        super().__init__()
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)
        self.devices: dict[str, Any] = record_table(folder / "table.db3", TABLE, TAGS)
        soundfile.write(folder / "talk.wav", Acoustics(SEATS).record(lines), RATE_HZ)
        self.card = self.enter_context(SoundCard(folder / "card"))
        self.bus = self.enter_context(ServoBus(folder, lost=0.05))
        self.devices |= {
            "seats": {name: {"at": list(at)} for name, at in SEATS.items()},
            "microphone": {"file": "talk.wav", "array": ARRAY, "recogniser": {"engine": "whisper"}},
            "voice": {},
            "head": {"port": self.bus.port},
        }
        self.write()

    def write(self, *without: str) -> None:
        """Saves `devices` as the profile's."""
        devices = {key: value for key, value in self.devices.items() if key not in without}
        (self.folder / "lami.yaml").write_text(yaml.safe_dump({"devices": devices}))


if __name__ == "__main__":  # Fetches its models, for the tests that have no network.
    synthesise(REQUEST.text, REQUEST.voice)
    choose_voice(None, "en", Path()).fetch()
    whisper_models.make_ready(whisper_models.DEFAULT)
