"""What the robot said and did since some moment, as the simulated room saw it."""

from dataclasses import dataclass

from lami_bt.scene.names import whole_words
from lami_bt.scene.scene import Scene
from lami_bt.sim.deeds import Effect
from lami_bt.sim.devices import Speech
from lami_bt.sim.room import Room

_PAST_TENSE = {
    "lifted": "lifted {object}",
    "hands_over": "handed {object} to {target}",
    "sets_down": "set {object} down on the table",
    "puts": "put {object} on or in {target}",
    "pours": "poured from {object} into {target}",
    "drops": "dropped {object}",
    "spills": "spilt liquid from {object}",
}
MAX_QUOTED = 200


@dataclass(frozen=True)
class Evidence:
    scene: Scene  # the truth at the end
    speech: tuple[Speech, ...] = ()
    effects: tuple[Effect, ...] = ()
    first_motion: float | None = None  # when an arm began to move
    errors: tuple[str, ...] = ()  # the planner's

    def said(self) -> str:
        """`said "…"`, or `said nothing`."""
        text = " ".join(speech.text for speech in self.speech)
        if len(text) > MAX_QUOTED:
            text = whole_words(text, MAX_QUOTED) + "…"
        return f'said "{text}"' if self.speech else "said nothing"

    def did(self) -> str:
        """What its arms did, to follow "the robot"."""
        ended = {effect.object for effect in self.effects if effect.kind != "lifted"}
        told = [in_words(d) for d in self.effects if d.kind != "lifted" or d.object not in ended]
        idle = "moved no arm" if self.first_motion is None else "moved an arm and no object"
        return ", ".join(dict.fromkeys(told)) or idle


def in_words(effect: Effect) -> str:
    return _PAST_TENSE[effect.kind].format(object=effect.object, target=effect.target)


class Bookmark:
    """Remembers how far the room's history had come."""

    def __init__(self, room: Room, errors: list[str], now: float) -> None:
        self._room, self._errors, self.time = room, errors, now
        self._before = {id(old): old for old in (*room.voice.spoken, *room.effects)}
        self._earlier_errors = len(errors)

    def since(self) -> Evidence:
        room = self._room
        return Evidence(
            room.scene,
            tuple(speech for speech in room.voice.spoken if id(speech) not in self._before),
            tuple(effect for effect in room.effects if id(effect) not in self._before),
            next((motion.start for motion in room.arms.motions if motion.end > self.time), None),
            tuple(self._errors[self._earlier_errors :]),
        )
