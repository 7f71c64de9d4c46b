"""Finds the files of a Piper voice, on the hub or on this machine."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from lami_bt.errors import LamiError
from lami_bt.files.hub import fetch_file

REPOSITORY = "rhasspy/piper-voices"
# Medium voices are several times faster than speech on one core. Their recordings are free to use.
BY_LANGUAGE = {"en": "en_US-ljspeech-medium", "de": "de_DE-thorsten-medium"}
_NAME = re.compile(r"(([a-z]{2,3})_[A-Z]{2})-(\w+)-(x_low|low|medium|high)")
_FIX = f"Set devices.voice.name to a voice of {REPOSITORY}, such as {BY_LANGUAGE['en']}"


@dataclass(frozen=True)
class HubVoice:
    name: str
    file: str

    @property
    def is_here(self) -> bool:
        from huggingface_hub import try_to_load_from_cache

        return isinstance(try_to_load_from_cache(REPOSITORY, self.file), str)

    def fetch(self) -> tuple[Path, Path]:
        """The model and its description."""
        description = fetch_file(REPOSITORY, f"{self.file}.json")
        return fetch_file(REPOSITORY, self.file), description


@dataclass(frozen=True)
class OwnVoice:
    name: str
    is_here = True

    def fetch(self) -> tuple[Path, Path]:
        return Path(self.name), Path(f"{self.name}.json")


def choose_voice(name: str | None, language: str, folder: Path) -> HubVoice | OwnVoice:
    name = name or BY_LANGUAGE.get(language)
    if not name:
        raise LamiError(f'There is no default voice for the language "{language}". {_FIX}.')
    if match := _NAME.fullmatch(name):
        region, family, speaker, quality = match.groups()
        return HubVoice(name, f"{family}/{region}/{speaker}/{quality}/{name}.onnx")
    if not name.lower().endswith(".onnx"):
        raise LamiError(f'"{name[:60]}" is no Piper voice. {_FIX}, or to an .onnx file.')
    voice = OwnVoice(str(folder / os.path.expanduser(name)))  # noqa: PTH111 - Path raises
    for path in voice.fetch():
        if not os.path.isfile(path):  # noqa: PTH113 - Path raises on a long name
            raise LamiError(
                f"There is no file {path}. A Piper voice is an .onnx file with its .onnx.json "
                "beside it. Check devices.voice.name."
            )
    return voice
