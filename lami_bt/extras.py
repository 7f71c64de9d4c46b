"""Says what to install when an optional part is missing."""

from importlib.util import find_spec

from lami_bt.errors import LamiError


def require(what: str, extra: str, *modules: str) -> None:
    """Imports nothing, so the tree's process can ask on behalf of another."""
    if missing := [module for module in modules if not find_spec(module)]:
        raise LamiError(
            f"{what} needs {', '.join(missing)}. "
            f'In the checkout of lami_bt, run: pip install ".[{extra}]"'
        )
