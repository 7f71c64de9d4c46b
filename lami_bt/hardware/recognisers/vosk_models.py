"""Finds a Vosk model on this machine. Vosk's own search would download one, or end the process."""

import os
import re
from pathlib import Path

from lami_bt.errors import LamiError

CATALOGUE = "https://alphacephei.com/vosk/models"
SMALL_MODELS = {"en": "vosk-model-small-en-us-0.15", "de": "vosk-model-small-de-0.15"}
_VOSK_CODES = {"zh": "cn", "vi": "vn", "kk": "kz"}  # where its names leave ISO 639-1
_LAYOUTS = (("am/final.mdl", "conf/model.conf"), ("final.mdl", "mfcc.conf"))
_OR_WHISPER = "Or set recogniser: {engine: whisper}, which fetches its own model."


def locate(model: str | None, language: str, folder: Path) -> Path:
    """`model` is a folder, or the name of one in Vosk's folders."""
    if model is None:
        return _for_language(language)
    path = folder / os.path.expanduser(model)  # noqa: PTH111 (pathlib raises for an unknown user)
    for place in (path, *(shelf / model for shelf in _shelves())):
        if found := _model_in(place):
            return found
    if os.path.isfile(path):  # noqa: PTH113 (pathlib raises for a name that is too long)
        cause = f"{path} is a file. Unpack it, and name the folder."
    elif os.path.isdir(path):  # noqa: PTH112
        cause = f"{path} is no Vosk model. Name the folder that has am/final.mdl in it."
    else:
        cause = f"There is no folder {path}. Unpack a model from {CATALOGUE} there."
    raise LamiError(f"recogniser.model: {cause}\n{_OR_WHISPER}")


def _for_language(language: str) -> Path:
    """Small models come first: they load in a second and keep up on one core."""
    code = _VOSK_CODES.get(language, language)
    named = re.compile(rf"vosk-model(-small)?-{re.escape(code)}(-|$)")
    for shelf in _shelves():
        places = [place for place in shelf.glob("vosk-model-*") if named.match(place.name)]
        for place in sorted(places, key=lambda place: ("-small-" not in place.name, place.name)):
            if found := _model_in(place):
                return found
    name = SMALL_MODELS.get(language)
    wanted = f"{CATALOGUE}/{name}.zip" if name else f"a small one from {CATALOGUE}"
    raise LamiError(
        f'There is no Vosk model for the language "{language}". '
        f"Download {wanted} and unpack it in {_shelves()[-1]}.\n{_OR_WHISPER}"
    )


def _shelves() -> list[Path]:
    """Where Vosk itself keeps models."""
    own = os.environ.get("VOSK_MODEL_PATH")
    usual = [
        Path("/usr/share/vosk"),
        Path.home() / "AppData/Local/vosk",
        Path.home() / ".cache/vosk",
    ]
    return [Path(own), *usual] if own else usual


def _model_in(folder: Path) -> Path | None:
    """Some tools unpack an archive's folder into another one of the same name."""
    for place in (folder, folder / folder.name):
        if any(all(os.access(place / file, os.R_OK) for file in files) for files in _LAYOUTS):
            return place
    return None
