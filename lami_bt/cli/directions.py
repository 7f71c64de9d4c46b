"""The slash commands of a chat: what people do, and the operator's halt."""

from collections.abc import Callable

from lami_bt.app.session import Session
from lami_bt.errors import LamiError
from lami_bt.expression.thoughts import plain
from lami_bt.planning import facts
from lami_bt.scenario.layout import with_person
from lami_bt.scene.names import resolve
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import ROBOT

MAX_METRES = 5.0

USAGE = {
    "holds": "PERSON OBJECT",
    "puts_down": "PERSON OBJECT",
    "gives": "PERSON OBJECT PERSON",
    "pours": "PERSON OBJECT OBJECT",
    "moves": "OBJECT X Y",
    "arrives": "NAME X Y",
    "leaves": "PERSON",
    "points": "PERSON TARGET",
    "looks_at": "PERSON TARGET",
    "strains": "PERSON OBJECT",
    "searches": "PERSON",
    "holds_up": "PERSON OBJECT",
    "scene": "",
    "halt": "",
    "go": "",
    "down": "",
    "help": "",
    "quit": "",
}


def direct(line: str, session: Session) -> str | None:
    """Carry out a line such as `/holds Daniel iPhone`, and return what there is to show."""
    given, *words = line.removeprefix("/").split() or ["help"]
    verb = resolve(given, USAGE, "command")
    slots = USAGE[verb].split()
    if slots[-1:] == ["TARGET"] and len(words) > len(slots):
        slots[-1:] = "X", "Y"
    if len(words) != len(slots):
        raise LamiError(f"Write {_usage(verb)}.")
    arms = session.robot.arms
    operator: dict[str, Callable[[], str | None]] = {
        "halt": arms.halt,
        "go": arms.resume,
        "down": arms.put_down,
        "scene": lambda: describe_scene(session),
        "quit": lambda: "Write /quit on its own.",
        "help": lambda: "\n".join(f"  {_usage(name)}" for name in USAGE),
    }
    if verb in operator:
        return operator[verb]()
    if not session.staged:
        raise LamiError(f"/{verb} needs a simulated table. With a camera, just do it.")
    names = [
        _name(slot, word, session)
        for slot, word in zip(slots, words, strict=True)
        if slot not in "XY"
    ]
    place = [(_metres(words[-2]), _metres(words[-1]))] if "X" in slots else []
    session.room.act(verb, *names, *place)
    return None


def describe_scene(session: Session) -> str:
    robot = session.robot
    lines = [facts.objects(robot), *(facts.situation(robot, name) for name in robot.scene.persons)]
    return "\n".join(plain(line, robot.scene, robot.phrases.article) for line in lines)


def _usage(verb: str) -> str:
    form = f"/{verb} {USAGE[verb]}".rstrip()
    return f"{form}, or {form.replace('TARGET', 'X Y')}" if "TARGET" in form else form


def _name(slot: str, word: str, session: Session) -> str:
    scene = session.room.scene
    if slot == "NAME":
        with_person(
            scene, Person(word, (MAX_METRES * 2, 0.0))
        )  # refuses a name that cannot be used
        return word
    if slot == "TARGET":
        return resolve(word, [*scene.objects, *scene.persons, ROBOT], "target", partial=True)
    return resolve(
        word, scene.persons if slot == "PERSON" else scene.objects, slot.lower(), partial=True
    )


def _metres(word: str) -> float:
    try:
        if abs(float(word)) <= MAX_METRES:
            return float(word)
    except ValueError:
        pass
    raise LamiError(f'Give metres from the centre of the table, such as 0.25, not "{word}".')
