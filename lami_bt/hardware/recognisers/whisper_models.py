"""Finds a Whisper model in a folder or on the hub, and converts it once if it has to be."""

import hashlib
import re
import tempfile
from pathlib import Path

from lami_bt.errors import LamiError
from lami_bt.files import hub

DEFAULT = "openai/whisper-base"
_SIZE = re.compile(r"(tiny|base|small|medium)(\.en)?|large(-v\d(-turbo)?)?")
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_READY = ("model.bin", "config.json", "tokenizer.json")


def locate(model: str | None, folder: Path) -> Path | str:
    """A folder on this machine, or else a name on the hub. It fetches nothing."""
    if model is None:
        return DEFAULT
    path = folder / Path(model).expanduser()
    if path.is_dir():
        if not (_is_ready(path) or any(path.glob("model*.safetensors"))):
            raise LamiError(
                f"{path} is no Whisper model. "
                f"Name a folder with model.safetensors, or one with {', '.join(_READY)}."
            )
        return path
    if _SIZE.fullmatch(model):
        return f"openai/whisper-{model}"
    if path.exists() or not _HUB_NAME.fullmatch(model):
        raise LamiError(
            f"recogniser.model: There is no folder {path}. "
            f"Name a Whisper model's folder, or a model on the hub such as {DEFAULT}."
        )
    return model


def find_ready(source: Path | str) -> Path | None:
    """The folder that faster-whisper can load, if nothing is left to fetch or convert."""
    candidates = [_converted(source), source if isinstance(source, Path) else _fetched(source)]
    return next((path for path in candidates if path and _is_ready(path)), None)


def make_ready(source: Path | str) -> Path:
    """Needs the network only the first time."""
    if ready := find_ready(source):
        return ready
    folder = source if isinstance(source, Path) else _fetch(source)
    if _is_ready(folder):
        return folder
    _convert(folder, target := _converted(source), source)
    return target


def _is_ready(folder: Path) -> bool:
    return all((folder / name).is_file() for name in _READY)


def _fetched(repository: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    weights = try_to_load_from_cache(repository, "model.bin")
    if isinstance(weights, str) and any(Path(weights).parent.glob("vocabulary.*")):
        return Path(weights).parent
    return None


def _fetch(repository: str) -> Path:
    """The small files come first, so that a model of another kind is refused before its weights."""
    config = hub.fetch_file(repository, "config.json").read_text(errors="replace")
    if "encoder_layers" not in config and "suppress_ids" in config:
        return hub.fetch(repository, [*_READY, "preprocessor_config.json", "vocabulary.*"])
    if '"whisper"' not in config:
        raise LamiError(f"{repository} is no Whisper model. Name one such as {DEFAULT}.")
    # Some repositories hold the weights a second time, as model.fp32-*.
    return hub.fetch(repository, ["*.json", "model.safetensors", "model-*.safetensors"])


def _converted(source: Path | str) -> Path:
    """A folder's weights may be trained further, and are then converted again."""
    if isinstance(source, str):
        return hub.cache_folder() / "whisper" / source.replace("/", "--")
    files = sorted(source.resolve().glob("model*.safetensors"))
    version = repr([(file, file.stat().st_size, file.stat().st_mtime_ns) for file in files])
    return hub.cache_folder() / "whisper" / hashlib.sha256(version.encode()).hexdigest()[:16]


def _convert(folder: Path, target: Path, source: Path | str) -> None:
    """`target` appears whole or not at all, also when two processes convert at once."""
    from safetensors import SafetensorError

    from lami_bt.hardware.recognisers.whisper_conversion import convert

    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as unfinished:
            (model := Path(unfinished) / "model").mkdir()
            convert(folder, model)
            if target.exists() and not _is_ready(target):
                target.rename(Path(unfinished) / "damaged")
            model.rename(target)
    except OSError as error:
        if not _is_ready(target):
            raise LamiError(
                f"Cannot convert {source}: {error}\n"
                f"Check that the model is whole, and that {target.parent} can be written."
            ) from None
    except (KeyError, TypeError, ValueError, AttributeError, SafetensorError) as error:
        raise LamiError(
            f"Cannot convert {source}: {type(error).__name__}: {str(error)[:100]}\n"
            "Name a Whisper model with 16- or 32-bit float safetensors, or one for faster-whisper."
        ) from None
