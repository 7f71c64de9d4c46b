"""Draws a tree to a file."""

import re
import shutil
from pathlib import Path

from py_trees import display
from py_trees.behaviour import Behaviour

from lami_bt.errors import BadFile

PICTURES = (".svg", ".png", ".pdf")


def draw(root: Behaviour, path: Path) -> None:
    suffix = path.suffix.lower()
    if suffix == ".txt":
        data = display.unicode_tree(root).encode()
        data = re.sub(rb"\x1b\[[\d;]*m", b"", data)
    elif suffix == ".dot":
        data = display.dot_tree(root).to_string().encode()
    elif suffix not in PICTURES:
        raise BadFile(path, f"End the name in .txt, .dot, {', '.join(PICTURES)}.")
    elif shutil.which("dot"):
        data = display.dot_tree(root).create(format=suffix[1:])
    else:
        raise BadFile(path, "A picture needs Graphviz. Install it, or write a .dot or .txt file.")
    try:
        path.write_bytes(data)
    except OSError as error:
        raise BadFile(path, f"Cannot write it: {error.strerror}.") from None
