"""`devices.voice` in lami.yaml."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, StringConstraints

from lami_bt.files.models import Section, any_case

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1000)]
Card = Annotated[int | Name, Field(union_mode="left_to_right")]  # A file gives its number as text.


class VoiceSettings(Section):
    engine: Annotated[Literal["piper", "espeak-ng"], BeforeValidator(any_case)] = "piper"
    name: Name | None = None  # the engine's voice, or Piper's .onnx file; None: by the language
    card: Card | None = None  # a part of its name, or its number; None: the default
    volume: float = Field(0.8, ge=0, le=1)  # of the card's full scale
    speed: float = Field(1.0, ge=0.5, le=2)  # times the voice's own
