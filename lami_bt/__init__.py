"""A behaviour-tree controller for a table-top robot that overhears a group and helps.

Public are the names that this package exports, listed in `api.py`, and `lami_bt.testing`.
Everything else may change. The names load on first use, so that the worker processes start light.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from lami_bt.version import VERSION as __version__  # noqa: F401

if TYPE_CHECKING:
    from lami_bt.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> Any:
        private = name.startswith("_") and name != "__all__"
        if private or find_spec(f"{__name__}.{name}"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.api"), name)
