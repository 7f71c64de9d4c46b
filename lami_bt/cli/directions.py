"""The slash commands of a chat: what people do, and the operator's halt."""

from collections.abc import Callable

from lami_bt.app.session import Session
from lami_bt.errors import LamiError
from lami_bt.expression.thoughts import plain
from lami_bt.planning import facts
from lami_bt.scenario.layout import with_person
from lami_bt.scene.names import resolve
from lami_bt.scene.persons import Person

MAX_METRES = 5.0

USAGE = {
    "holds": "PERSON OBJECT",
    "puts_down": "PERSON OBJECT",
    "gives": "PERSON OBJECT PERSON",
    "pours": "PERSON OBJECT OBJECT",
    "moves": "OBJECT X Y",
    "arrives": "NAME X Y",
    "leaves": "PERSON",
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
    if len(words) != len(slots):
        raise LamiError(f"Write /{verb} {USAGE[verb]}".rstrip() + ".")
    arms = session.robot.arms
    operator: dict[str, Callable[[], str | None]] = {
        "halt": arms.halt,
        "go": arms.resume,
        "down": arms.put_down,
        "scene": lambda: describe_scene(session),
        "quit": lambda: "Write /quit on its own.",
        "help": lambda: "\n".join(f"  /{name} {usage}" for name, usage in USAGE.items()),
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


def _name(slot: str, word: str, session: Session) -> str:
    scene = session.room.scene
    if slot == "NAME":
        with_person(
            scene, Person(word, (MAX_METRES * 2, 0.0))
        )  # refuses a name that cannot be used
        return word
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
