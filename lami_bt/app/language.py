"""Finds the phrases of a language. What its files leave out stays English."""

import re

from lami_bt.app.layers import YAML, Layers
from lami_bt.errors import BadFile, UnknownName
from lami_bt.files.document import read_document
from lami_bt.files.folders import builtin
from lami_bt.files.text import read_text
from lami_bt.phrases import ENGLISH_FILE, Phrases

ENGLISH = "en"
CODE = re.compile(r"[a-z]{2,3}([-_][a-z0-9]{2,8})?", re.IGNORECASE)


def family(language: str) -> str:
    """`de` for `de-AT` or `de_DE`."""
    return re.split(r"[-_]", language)[0].lower()


def read_phrases(layers: Layers, language: str) -> Phrases:
    """Raises UnknownName if there is no such file, and BadFile if it has no halt words."""
    own = {name.lower(): path for name, path in layers.own("prompts", *YAML).items()}
    shipped = {path.stem: path for path in builtin("prompts").glob("??.yaml")}
    names = dict.fromkeys([family(language), language.lower()] if CODE.fullmatch(language) else [])
    paths = [files[name] for name in names for files in (shipped, own) if name in files]
    if not paths:
        known = ", ".join(sorted(name for name in shipped | own if CODE.fullmatch(name)))
        raise UnknownName(
            f'No language "{language[:20]}", so there are no halt words. Choose from: {known}; '
            f"or write prompts/{language[:20]}.yaml."
        )
    phrases = Phrases(dict.fromkeys([ENGLISH_FILE, *paths]), _own_code(layers))
    if family(language) != ENGLISH and not any(
        ("commands", "halt") in read_document(path).lines for path in paths
    ):
        raise BadFile(paths[-1], "It has no halt words. List them as commands: {halt: [...]}.", 1)
    return phrases


def _own_code(layers: Layers) -> str:
    files = (path for folder in ("skills", "trees") for path in layers.own(folder, ".py").values())
    return "\n".join(map(read_text, files))
