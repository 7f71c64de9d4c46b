"""Saves a clip from the editor into the profile."""

import os
import re
import tempfile
from pathlib import Path

import yaml

from lami_bt.app.layers import YAML
from lami_bt.app.profile import Profile
from lami_bt.console.commands import MAX_KEYFRAMES, SaveClip
from lami_bt.errors import BadFile, LamiError
from lami_bt.expression.clips import Clip, load_clip
from lami_bt.files.folders import refuse_reserved_name
from lami_bt.scene.names import name_words

FOLDER = "animations"


def save_clip(edited: SaveClip, profile: Profile) -> tuple[Clip, Path]:
    """The file is whole and valid, or it is left as it was. This waits for the disk."""
    if profile.layers.profile is None:
        raise LamiError(profile.phrases("console.clips.no_profile"))
    _check_contents(edited)
    folder = profile.layers.profile / FOLDER
    try:
        path = _path_for(edited, folder, profile)
        folder.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".saving_", dir=folder) as scratch:
            draft = Path(scratch) / path.name
            with draft.open("w", encoding="utf-8") as file:
                file.write(_as_yaml(edited))
                file.flush()
                os.fsync(file.fileno())
            clip = load_clip(draft, profile.settings.robot.head)
            draft.replace(path)
    except BadFile as error:
        raise LamiError(error.message) from None
    except OSError as error:
        raise BadFile(folder, f"Cannot save the clip here: {error.strerror}.") from None
    return clip, path


def _check_contents(edited: SaveClip) -> None:
    if not re.fullmatch(r"[^\W\d_][\w-]{0,39}", edited.name):
        raise LamiError("Name the clip with up to 40 letters, digits and _, a letter first.")
    refuse_reserved_name(edited.name)
    if not edited.description.strip():
        raise LamiError("Describe the clip in a sentence. The model chooses clips by that.")
    if not edited.keyframes:
        raise LamiError("The clip has no keyframes. Click on a joint's line to add one.")
    if any(len(frames) > MAX_KEYFRAMES for frames in edited.keyframes.values()):
        raise LamiError(f"A joint takes at most {MAX_KEYFRAMES} keyframes. Split the clip.")


def _path_for(edited: SaveClip, folder: Path, profile: Profile) -> Path:
    name = edited.name
    taken = profile.layers.all(FOLDER, *YAML)
    alike = [other for other in taken if "".join(name_words(other)) == "".join(name_words(name))]
    if alike and name not in alike:
        raise LamiError(f'"{name}" reads like the clip "{alike[0]}". Choose another name.')
    if alike and not edited.replace:
        raise LamiError(f'There is a clip "{name}" already. Open it, or choose another name.')
    path = profile.layers.own(FOLDER, *YAML).get(name, folder / f"{name}.yaml")
    if path.is_symlink() or not folder.resolve().is_relative_to(folder.parent.resolve()):
        raise LamiError(f"{path} leads elsewhere through a link. Use a real file and folder.")
    return path


def _as_yaml(edited: SaveClip) -> str:
    """One line per joint, like the built-in clips."""
    rows = [
        "format: 1",
        f"description: {_inline(' '.join(edited.description.split()))}",
        "keyframes:",
    ]
    for joint, frames in edited.keyframes.items():
        rounded = [[round(seconds, 3), round(angle, 2)] for seconds, angle in frames]
        rows.append(f"  {_inline(joint)}: {_inline(rounded)}")
    return "\n".join(rows) + "\n"


def _inline(value: object) -> str:
    flow = yaml.safe_dump([value], default_flow_style=True, allow_unicode=True, width=2**20)
    return flow.strip()[1:-1]
