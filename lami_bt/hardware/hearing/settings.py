"""`devices.microphone` in lami.yaml. Channels count from 0."""

from pathlib import Path
from typing import Annotated

from pydantic import Field, model_validator

from lami_bt.files.models import Section
from lami_bt.files.values import list_of, metres
from lami_bt.hardware.recognisers.engines import RecogniserSettings
from lami_bt.hardware.voice.settings import Card

MAX_CHANNELS = 32

Channel = Annotated[int, Field(ge=0, lt=MAX_CHANNELS)]
Offset = Annotated[list[Annotated[float, metres(0.5)]], list_of("[x, y]", 2)]
Place = Annotated[list[Annotated[float, metres(4.0)]], list_of("[x, y]", 2)]


class ArraySettings(Section):
    """A level array. Its own axes are the table's, turned by `yaw` degrees."""

    microphones: dict[Channel, Offset] = Field(min_length=2, max_length=8)  # from its middle
    at: Place = Field(default=[-0.45, 0.0])
    yaw: float = Field(default=0.0, ge=-360, le=360)

    @model_validator(mode="after")
    def _apart(self) -> "ArraySettings":
        if len({tuple(place) for place in self.microphones.values()}) < len(self.microphones):
            raise ValueError("Two microphones are in the same place. Give each its own.")
        return self


class MicrophoneSettings(Section):
    card: Card | None = None  # a part of its name, or its number; None: the default
    file: Path | None = None  # played once, in place of a card
    recogniser: RecogniserSettings = RecogniserSettings()
    channel: Channel | None = None  # the one to recognise, such as an array's processed one
    array: ArraySettings | None = None
    persons: dict[str, Channel] = Field(default={}, max_length=8)  # a microphone each
    loopback: Channel | None = None  # carries what the loudspeaker plays
    keep: Path | None = None  # a folder for the sound of each run; by default none is stored
    gated: bool = False  # It sends zeros between words, so zeros do not mean that it is muted.
    pause_s: float = Field(default=0.6, ge=0.2, le=3.0)  # ends a sentence

    @model_validator(mode="after")
    def _one_of_each(self) -> "MicrophoneSettings":
        if self.card is not None and self.file:
            raise ValueError("Give a card or a file, not both.")
        if self.persons and (self.array or self.channel is not None):
            raise ValueError("With a microphone per person, leave array and channel out.")
        if len(set(self.persons.values())) < len(self.persons):
            raise ValueError("Two persons have the same channel. Give each their own.")
        if self.loopback in self.microphones:
            raise ValueError(f"Channel {self.loopback} is both the loopback and a microphone.")
        return self

    @property
    def channels(self) -> int:
        """How many the source must have."""
        return 1 + max(*self.microphones, self.loopback or 0, 0)

    @property
    def recognised(self) -> int | None:
        """The one channel to recognise. None is the mean of all, or one for each person."""
        if self.channel is not None or self.persons:
            return self.channel
        if self.array:
            return next(iter(self.array.microphones))
        return None if self.loopback is None else int(self.loopback == 0)

    @property
    def needs_played(self) -> bool:
        """Only what the voice plays can take its echo out of this microphone."""
        return self.loopback is None and not (self.array or self.persons)

    @property
    def microphones(self) -> list[int]:
        """Empty if no channel is named."""
        named = [*self.persons.values(), *(self.array.microphones if self.array else ())]
        return named if self.recognised is None else sorted({*named, self.recognised})
