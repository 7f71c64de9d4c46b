"""Opens the recogniser that the settings choose."""

from pathlib import Path

from lami_bt import extras
from lami_bt.hardware.recognisers import vosk_models, whisper_models
from lami_bt.hardware.recognisers.protocol import Recogniser
from lami_bt.hardware.recognisers.settings import RecogniserSettings

_MODULES = {"vosk": ("vosk",), "whisper": ("faster_whisper", "huggingface_hub", "safetensors")}


def require_engine(settings: RecogniserSettings) -> None:
    """Says which extra to install. Imports nothing."""
    extras.require(f"Hearing with {settings.engine}", settings.engine, *_MODULES[settings.engine])


def open_recogniser(settings: RecogniserSettings, language: str, folder: Path) -> Recogniser:
    """Takes seconds, and minutes if it has to fetch a model."""
    require_engine(settings)
    if settings.engine == "vosk":
        from lami_bt.hardware.recognisers.vosk import Vosk

        return Vosk(vosk_models.locate(settings.model, language, folder))
    from lami_bt.hardware.recognisers.whisper import Whisper

    source = whisper_models.locate(settings.model, folder)
    return Whisper(whisper_models.make_ready(source), language)
