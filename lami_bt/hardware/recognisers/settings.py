"""`devices.microphone.recogniser` in lami.yaml."""

from typing import Literal

from pydantic import Field

from lami_bt.files.models import Section


class RecogniserSettings(Section):
    engine: Literal["vosk", "whisper"] = "vosk"
    # A folder or a model's name. By default the language chooses one.
    model: str | None = Field(None, min_length=1, max_length=1000)
