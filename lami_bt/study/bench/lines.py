"""Makes a situation of each labelled line: Felix says it while Daniel is on the phone."""

import unicodedata
from collections.abc import Collection
from pathlib import Path

from lami_bt.errors import BadFile, LamiError, UnknownName
from lami_bt.scene.events import Utterance
from lami_bt.scene.names import resolve
from lami_bt.scene.objects import Object
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import ROBOT, Scene
from lami_bt.sim.lines import parse_line
from lami_bt.study.bench.draft import silence
from lami_bt.study.bench.lines_file import HINT, LABELS, OTHER_TALK, LabelledLine, read_lines
from lami_bt.study.bench.situation import Exchange, Situation
from lami_bt.study.layout import check_name
from lami_bt.study.scenario_file import Expectation

_SPEAKER, _LISTENER = Person("Felix", (0.0, -0.8)), Person("Daniel", (0.65, 0.15))
_PLACES = ((-0.2, 0.35), (-0.25, 0.1), (0.0, 0.45), (-0.05, 0.22))  # beyond the speaker's reach
_PHONE_AT = (0.3, 0.1)
_UNMENTIONED = ("stapler", "candle")  # so that the only object is never the right guess
_DRINKS = ("beer", "coffee", "cola", "juice", "lemonade", "milk", "sherry", "tea", "water", "wine")


def situations(path: Path, kinds: Collection[str] = (), *, bare: bool = False) -> list[Situation]:
    """In the file's order, and named after their line in it."""
    try:
        chosen = {resolve(kind, LABELS, "label") for kind in kinds} or set(LABELS)
    except UnknownName as error:
        raise LamiError(f"--kind: {error}") from None
    found = []
    for number, line in read_lines(path).items():
        try:
            found.append(_situation(f"line-{number}", line, bare))
        except LamiError as error:
            raise BadFile(path, str(error), number) from None
    if not any(situation.kind in chosen for situation in found):
        raise BadFile(path, f"No line is labelled {' or '.join(sorted(chosen))}. Change --kind.")
    return [situation for situation in found if situation.kind in chosen]


def _situation(name: str, line: LabelledLine, bare: bool) -> Situation:
    scene = Scene.of(_SPEAKER, _LISTENER)
    for words, at in zip(dict.fromkeys([*line.objects, *_UNMENTIONED]), _PLACES, strict=False):
        check_name(scene, _name(words))
        drink = words if words.split()[-1] in _DRINKS else None
        scene = scene.with_(Object.of_kind(_name(words), "can", at, contains=drink))
    phone = _name("handset" if "mobile" in line.objects else "mobile")
    check_name(scene, phone)
    scene = scene.with_(Object.of_kind(phone, "phone", _PHONE_AT))
    to = ROBOT if line.label == HINT else _LISTENER.name
    said = parse_line(f"{_SPEAKER.name} -> {to}: {_bare(line.text) if bare else line.text}", scene)
    holding = ((_LISTENER.name, phone),)
    return Situation(name, line.label, line.label, scene, holding, (_exchange(line, said),))


def _exchange(line: LabelledLine, said: Utterance) -> Exchange:
    if line.label in OTHER_TALK:
        return silence(said)
    wanted, is_hint = line.objects[0], line.label == HINT
    served = Expectation(delivers={_name(wanted): said.speaker})
    right = (served, Expectation(arms_rest=True, mentions=[wanted])) if is_hint else (served,)
    named = frozenset(map(_name, line.objects))
    return Exchange((said,), "help", right, named, said.speaker, asks_back=is_hint)


def _name(words: str) -> str:
    return "_".join(["the", *words.split()])


def _bare(text: str) -> str:
    """As a recogniser writes it: in lower case, and with no punctuation but the apostrophe."""
    text = text.lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    return "".join(c if c == "'" or unicodedata.category(c)[0] not in "PS" else " " for c in text)
