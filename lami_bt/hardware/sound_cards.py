"""Finds a sound card through PortAudio, and describes what one has played.

PortAudio lists the cards once, when it is loaded. Only a new process sees one plugged in later.
"""

from dataclasses import dataclass
from typing import Any, Literal

from lami_bt.errors import LamiError
from lami_bt.hardware.recognisers.engines import Samples


@dataclass(frozen=True, eq=False)
class Played:
    """Sound on its way to the loudspeaker, at the recogniser's rate. Silence may be left out."""

    start: int  # how many samples the card was given before these
    samples: Samples


def open_sounddevice() -> Any:
    """The `sounddevice` module."""
    try:
        import sounddevice
    except OSError:
        raise LamiError(
            "Sound needs the PortAudio library. On Debian or Ubuntu, run: "
            "sudo apt install libportaudio2"
        ) from None
    return sounddevice


def find_card(name: str | int | None, direction: Literal["input", "output"]) -> int:
    """PortAudio's number for a card: by that number, by a part of its name, or the default."""
    sounddevice = open_sounddevice()
    cards: dict[int, str] = {
        number: card["name"]
        for number, card in enumerate(sounddevice.query_devices())
        if card[f"max_{direction}_channels"]
    }
    if not cards:
        raise LamiError(
            f"There is no sound card with an {direction}. "
            "Plug one in, and close any program that has it to itself."
        )
    if isinstance(name, str):
        wanted = name.strip().casefold()
        found = [number for number, card in cards.items() if wanted == card.casefold()]
        found = found[:1] or [number for number, card in cards.items() if wanted in card.casefold()]
    else:
        number = sounddevice.default.device[direction] if name is None else name
        found = [number] if number in cards else []
    if len(found) == 1:
        return found[0]
    which = "is the default" if name is None else f'matches "{name}"'
    listed = ", ".join(f'{number} "{cards[number]}"' for number in found or cards)
    if found:
        raise LamiError(f"More than one sound {direction} {which}. Name one of: {listed}.")
    raise LamiError(f"No sound {direction} {which}. Plug it in, or name one of: {listed}.")
