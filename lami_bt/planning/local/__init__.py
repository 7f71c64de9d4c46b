"""A language model on this machine, behind an embedded llama.cpp server."""

from lami_bt.planning.local.server import LocalServer

__all__ = ["LocalServer"]
