"""Finds the GGUF file for a model's name, fetching and converting it the first time."""

import hashlib
import re
from collections.abc import Callable
from pathlib import Path

from lami_bt.errors import LamiError
from lami_bt.files.hub import cache_folder, fetch, fetch_file

READER_MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
LLM_MODEL = "HuggingFaceTB/SmolLM3-3B"

_HUB_NAME = re.compile(r"(\w[\w.-]*/\w[\w.-]*)(?:/(.+\.gguf))?")
_DESCRIPTION = ["config.json", "tokenizer.json", "tokenizer_config.json", "chat_template.jinja"]


def find_model(name: str) -> Path:
    """`name` is a .gguf file, a model's folder, `owner/repository` or `owner/repository/x.gguf`."""
    path = Path(name).expanduser()
    hub = _HUB_NAME.fullmatch(name)
    try:
        if path.is_file():
            return _checked(path)
        if path.is_dir():
            stamps = [(f.name, f.stat().st_size, f.stat().st_mtime) for f in sorted(path.iterdir())]
            stamp = hashlib.sha256(repr(stamps).encode()).hexdigest()[:12]
            return _converted(f"{path.resolve().name}-{stamp}", name, lambda _: path)
        if hub and hub[2]:
            return _checked(fetch_file(hub[1], hub[2]))
        if hub and not name.endswith(".gguf"):
            return _converted(name.replace("/", "--"), name, lambda files: fetch(name, files))
    except OSError as error:
        raise LamiError(f"Cannot prepare the model {name}: {error}") from None
    raise LamiError(
        f'No model "{name}". Name a .gguf file, a model\'s folder, or a model on the hub such as '
        f"{READER_MODEL}."
    )


def _checked(path: Path) -> Path:
    with path.open("rb") as file:
        if file.read(4) != b"GGUF":
            raise LamiError(f"{path} is not a GGUF file. Name one, or the model's folder.")
    return path


def _converted(label: str, name: str, folder_with: Callable[[list[str]], Path]) -> Path:
    for quantisation in ("Q8_0", "Q4_0"):
        if (target := cache_folder() / f"{label}-{quantisation}.gguf").is_file():
            return target

    from filelock import FileLock

    from lami_bt.planning.local.convert import convert, quantisation_for

    quantisation = quantisation_for(folder_with(_DESCRIPTION), name)
    target = cache_folder() / f"{label}-{quantisation}.gguf"
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_suffix(".part")
    with FileLock(target.with_suffix(".lock")):
        try:
            if not target.is_file():  # another run may have been quicker
                convert(folder_with([*_DESCRIPTION, "model*.safetensors"]), partial, quantisation)
                partial.replace(target)
        except (KeyError, ValueError) as error:
            raise LamiError(f"{name}: The model's files are damaged ({error}).") from None
        finally:
            partial.unlink(missing_ok=True)
    return target
