"""A language model on this machine, behind an embedded llama.cpp server."""

from lami_bt.planning.local.server import LocalServer
from lami_bt.planning.local.store import DEFAULT_MODEL

__all__ = ["DEFAULT_MODEL", "LocalServer"]
