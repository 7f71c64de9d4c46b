"""`lami check` for the voice. It makes no sound."""

from pathlib import Path

from lami_bt.child import Parent
from lami_bt.errors import LamiError
from lami_bt.hardware.device import Check
from lami_bt.hardware.sound_cards import open_sounddevice
from lami_bt.hardware.trying import try_out
from lami_bt.hardware.voice.engine import open_engine, require_engine
from lami_bt.hardware.voice.piper_voices import choose_voice
from lami_bt.hardware.voice.settings import VoiceSettings


def check(settings: VoiceSettings, language: str, folder: Path) -> list[Check]:
    """One line for the card, and one for the voice."""
    require_engine(settings, language, folder)
    too_slow = "The sound card does not answer. Plug it in again, and check once more."
    return try_out(f"{__name__}:_try_out", settings, language, folder, too_slow=too_slow)


def _try_out(parent: Parent, settings: VoiceSettings, language: str, folder: Path) -> None:
    try:
        parent.send(_card(settings))
    except LamiError as error:
        parent.send(Check("failed", str(error)))
    parent.send(_voice(settings, language, folder))


def _card(settings: VoiceSettings) -> Check:
    from lami_bt.hardware.voice.process import open_output

    with open_output(settings.card) as stream:
        name = open_sounddevice().query_devices(stream.device)["name"]
        return Check("ok", f'The sound card "{name}" plays at {stream.samplerate:.0f} Hz.')


def _voice(settings: VoiceSettings, language: str, folder: Path) -> Check:
    name = settings.name or language
    if settings.engine == "piper":
        voice = choose_voice(settings.name, language, folder)
        name = voice.name
        if not voice.is_here:
            return Check("warning", f"The first start fetches the voice {name}. Be online for it.")
    open_engine(settings, language, folder)
    return Check("ok", f"{settings.engine} speaks with the voice {name}.")
