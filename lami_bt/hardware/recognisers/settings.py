"""`devices.microphone.recogniser` in lami.yaml."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from lami_bt.files.models import Section, any_case


class RecogniserSettings(Section):
    engine: Annotated[Literal["vosk", "whisper"], BeforeValidator(any_case)] = "vosk"
    # A folder or a model's name. By default the language chooses one.
    model: str | None = Field(None, min_length=1, max_length=1000)
