"""Fetches models from the Hugging Face hub, and says where converted ones are kept."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from fnmatch import fnmatch
from pathlib import Path

from lami_bt.errors import LamiError


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "lami_bt"


def fetch(repository: str, patterns: list[str]) -> Path:
    """The folder that has the files. They come one by one, so that each shows its progress."""
    from huggingface_hub import hf_hub_download, list_repo_files, snapshot_download

    with _asking_for(repository):
        try:
            listed = [file for file in list_repo_files(repository) if "/" not in file]
        except Exception:  # what was fetched before may do
            return Path(snapshot_download(repository, allow_patterns=patterns))
        files = [file for file in listed if any(fnmatch(file, p) for p in patterns)]
        paths = [hf_hub_download(repository, file) for file in files]
    if not paths:
        raise LamiError(f"{repository} on the hub has no {patterns[0]}. Check the name.")
    return Path(paths[0]).parent


def fetch_file(repository: str, file: str) -> Path:
    """Needs no network once the file has been fetched."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    cached = try_to_load_from_cache(repository, file)
    with _asking_for(f"{repository}/{file}"):
        return Path(cached if isinstance(cached, str) else hf_hub_download(repository, file))


@contextmanager
def _asking_for(name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the hub's client, its HTTP library and Xet each have their own
        cause = (str(error).strip().splitlines() or [type(error).__name__])[0][:200]
        raise LamiError(
            f"Cannot fetch {name} from the hub: {cause}\n"
            "Check the name and the network, or name a model on this machine."
        ) from None
