"""Reads a line of dialogue as people type it: `Felix -> Daniel: Pass the salt.`"""

import re
import unicodedata

from lami_bt.errors import LamiError
from lami_bt.scene.events import Utterance
from lami_bt.scene.names import resolve
from lami_bt.scene.scene import ALL, ALSO_CALLED, ROBOT, Scene

MAX_LINE_CHARACTERS = 2000

_COLON = re.compile("[:\N{FULLWIDTH COLON}]")
_ARROW = re.compile(r"[-=–—]{1,3}>|[→⟶⇒➔➜➝]|\s(?:said|says)\s+to\s", re.IGNORECASE)


def parse_line(text: str, scene: Scene) -> Utterance:
    """Also `A → B: text`, `A said to B: text`, and `A: text`, which names no addressee."""
    if len(text) > MAX_LINE_CHARACTERS:
        raise LamiError(
            f"The line has {len(text)} characters; the limit is {MAX_LINE_CHARACTERS}. Split it."
        )
    # Control characters would reach the terminal, and line breaks would forge a second speaker.
    plain = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
    who, words = [*_COLON.split(" ".join(plain.split()), maxsplit=1), ""][:2]
    names = [name.strip() for name in _ARROW.split(who)]
    if not words.strip() or len(names) > 2 or not all(names):
        example = next(iter(scene.persons), "Felix")
        raise LamiError(f'Write who says what to whom, as in "{example} -> Robot: Pass the salt."')
    speaker = resolve(names[0], scene.persons, "person")
    if len(names) == 1:
        return Utterance(speaker, words.strip())
    listeners = [*scene.persons, ROBOT, ALL]
    addressee = resolve(names[1], listeners, "listener", aliases=ALSO_CALLED)
    if addressee == speaker:
        raise LamiError(f"{speaker} is both speaker and listener. Name somebody else, or All.")
    return Utterance(speaker, words.strip(), addressee)
