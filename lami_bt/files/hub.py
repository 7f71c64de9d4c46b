"""Fetches models from the Hugging Face hub, and says where converted ones are kept."""

import os
from pathlib import Path

from lami_bt.errors import LamiError


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "lami_bt"


def fetch(repository: str, files: list[str]) -> Path:
    """The folder that has the files, which may be patterns."""
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(repository, allow_patterns=files))
    except Exception as error:  # the hub's client, its HTTP library and Xet each have their own
        cause = (str(error).strip().splitlines() or [type(error).__name__])[0][:200]
        raise LamiError(
            f"Cannot fetch {repository} from the hub: {cause}\n"
            "Check the name and the network, or name a model on this machine."
        ) from None


def fetch_file(repository: str, file: str) -> Path:
    """Needs no network once the file has been fetched."""
    from huggingface_hub import try_to_load_from_cache

    cached = try_to_load_from_cache(repository, file)
    if isinstance(cached, str):
        return Path(cached)
    if not (path := fetch(repository, [file]) / file).is_file():
        raise LamiError(f"{repository} on the hub has no file {file}. Check the name.")
    return path
