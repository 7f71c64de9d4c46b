"""Talk at tables of declared kinds, which every planner built on the `Policy` must get right.

`tables.txt` has the dialogues, and says how they are written. They are model-labelled.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path

from lami_bt.scene.events import Referent
from lami_bt.scene.kinds import Kind
from lami_bt.scene.objects import Object
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import Scene

KINDS = {
    "dowel": Kind(size=(0.06, 0.01, 0.01), aliases=("peg", "wooden pin")),
    "allen_key": Kind(size=(0.08, 0.02, 0.005), aliases=("hex wrench",)),
    "panel": Kind(size=(0.2, 0.05, 0.1)),
    "booklet": Kind(size=(0.1, 0.07, 0.005), aliases=("instructions",)),
    "poker_chip": Kind(size=(0.04, 0.04, 0.004), round=True),
    "playing_card": Kind(size=(0.09, 0.06, 0.003)),
    "die": Kind(size=(0.02, 0.02, 0.02)),
    "beaker": Kind(size=(0.07, 0.07, 0.1), round=True, open=True),
    "flask": Kind(size=(0.07, 0.07, 0.2), round=True, container=True),
}
STEPS = "Step 1: Lay out the parts. Step 2: Push in 4 dowels. Step 3: Give me the knife."
TABLES = {
    "workshop": [
        *((f"dowel_{number}", "dowel", {}) for number in range(1, 5)),
        ("long_dowel", "dowel", {"size": (0.2, 0.01, 0.01)}),
        ("tool", "allen_key", {}),
        ("board", "panel", {}),
        ("manual", "booklet", {"text": STEPS}),
        ("knife", "knife", {}),
        ("dowel_tray", "tray", {}),
    ],
    "games": [
        *((f"red_chip_{number}", "poker_chip", {"color": "red"}) for number in range(1, 5)),
        *((f"chip_{number}", "poker_chip", {"color": "blue"}) for number in (5, 6)),
        ("ace_of_spades", "playing_card", {"text": "Ace of spades"}),
        ("two_of_clubs", "playing_card", {"text": "Two of clubs"}),
        ("queen_of_hearts", "playing_card", {"text": "Queen of hearts"}),
        ("white_die", "die", {}),
        ("black_die", "die", {}),
        ("card_box", "bin", {}),
    ],
    "lab": [
        ("beaker", "beaker", {"held_by": "Ada"}),
        ("flask", "flask", {"contains": "water"}),
        ("key", "allen_key", {}),
        ("peg", "dowel", {}),
    ],
    "labels": [(name, "dowel", {}) for name in ("tube_a", "tube_b", "screw1", "screw2", "pen")],
    "hidden": [
        ("peg", "dowel", {"at": (0.0, 0.06, 0.0)}),
        ("carton", "box", {"at": (0.0, 0.0, 0.0), "size": (0.2, 0.06, 0.2)}),
        ("key", "allen_key", {}),
    ],
}


@dataclass
class Talk:
    title: str
    table: str
    dialogues: list[str] = field(default_factory=list)


def scene_of(table: str) -> Scene:
    """The things lie in rows of four, 0.2 m apart and out of everybody's reach."""
    seats = {"Ada": (0.0, -1.3), "Ben": (1.3, 0.0), "Zoë": (0.0, 1.3)}
    things = []
    for index, (name, kind, details) in enumerate(TABLES[table]):
        details = {"at": (-0.3 + 0.2 * (index // 4), -0.3 + 0.2 * (index % 4)), **details}
        things.append(Object.of_kind(name, kind, declared=KINDS.get(kind), **details))
    return Scene.of(*(Person(*seat) for seat in seats.items()), *things)


def converse(new_table, talk: Talk) -> dict[str, str]:
    """What went wrong, of the dialogues as written and as a speech recogniser gives them."""
    table, wrong = new_table(), {}
    for dialogue in talk.dialogues:
        turns, expected = dialogue.split(" => ")
        for bare in (False, True):
            table.forget()
            table.scene = scene_of(talk.table)
            for turn in turns.split(" >> "):
                done = _play(table, turn, bare)
                table.succeeds()
            moves, _, speech = expected.partition(": ")
            if not (re.fullmatch(moves, done) and speech in table.speech):
                wrong[f"{turns} {'(bare)' * bare}"] = f"{done}: {table.speech}"
    return wrong


def _play(table, turn: str, bare: bool) -> str:
    if turn.startswith("!"):
        table.initiative = "proactive"
        kind, *thing = turn[1:].split()
        return table.notices(kind, "Ada", *thing)
    who, _, words = re.sub(r" [{<].*", "", turn).rpartition(":: ")
    pointed = tuple(map(_referent, re.findall(r"{(.*?)}", turn)))
    looked = next(map(_referent, re.findall(r"<(.*?)>", turn)), None)
    words = re.sub(r"[,.!?]", "", words).lower() if bare else words
    return table.hears(f"{who or 'Ada>Robot'}: {words}", pointed=pointed, looked=looked)


def _referent(text: str) -> Referent:
    names = tuple(name for name in text.split() if name != "spot")
    return Referent(names, (0.35, 0.5) if "spot" in text else None)


def _talks() -> list[Talk]:
    talks = []
    for line in (
        Path(__file__).with_name("sentences").joinpath("tables.txt").read_text("utf-8").splitlines()
    ):
        if line.startswith("= "):
            talks.append(Talk(line[2:], line[2:].partition(":")[0]))
        elif line and not line.startswith("#"):
            talks[-1].dialogues.append(line)
    return talks


TALKS = _talks()
