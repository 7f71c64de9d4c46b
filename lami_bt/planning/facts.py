"""The narrator's findings as sentences, for the queries and the brief. Names must be exact."""

import re
from collections.abc import Iterable

from lami_bt.planning.skills import Finding
from lami_bt.robot.robot import Robot
from lami_bt.scene import hindrance
from lami_bt.scene.hindrance import sight as line_of_sight
from lami_bt.scene.names import name_words, whole_words
from lami_bt.scene.scene import TABLE

MAX_TEXT_LENGTH = 800  # so that it can be said in one call, with some words around it


def persons(robot: Robot) -> str:
    names = ", ".join(robot.scene.persons)
    return robot.phrases("facts.persons" if names else "facts.no_persons", persons=names)


def objects(robot: Robot, names: Iterable[str] | None = None) -> str:
    """All objects or the named ones, each with whatever its name does not tell."""
    names = robot.scene.objects if names is None else names
    listed = "; ".join(details(robot, name, whole=True) for name in names)
    return robot.phrases("facts.objects" if listed else "facts.no_objects", objects=listed)


def busy(robot: Robot, person: str) -> Finding:
    state = hindrance.busy(robot.scene, robot.scene.persons[person])
    holds = robot.phrases.join([thing.name for thing in robot.scene.held_by(person)])
    key = f"busy_{state.cause}" if state else "idle_holding" if holds else "idle"
    activity = state.activity if state else None
    said = robot.phrases(f"facts.{key}", person=person, holds=holds, activity=activity)
    return Finding(said, state is not None)


def sight(robot: Robot, person: str, thing: str) -> Finding:
    hidden = _hidden(robot, person, thing)
    key = "facts.cannot_see" if hidden else "facts.can_see"
    return Finding(robot.phrases(key, person=person, objects=hidden or thing), bool(hidden))


def reach(robot: Robot, person: str, thing: str) -> Finding:
    near = hindrance.can_reach(robot.scene.persons[person], robot.scene.objects[thing])
    key = "facts.can_reach" if near else "facts.cannot_reach"
    return Finding(robot.phrases(key, person=person, objects=thing), not near)


def robot_reach(robot: Robot, thing: str) -> Finding:
    near = robot.arms.kinematics.reaches(robot.scene.objects[thing])
    key = "facts.robot_can_reach" if near else "facts.robot_cannot_reach"
    return Finding(robot.phrases(key, object=thing), not near)


def text(robot: Robot, thing: str) -> str:
    """What is written on it, as a quotation."""
    written = robot.scene.objects[thing].text or ""
    key = "text_begins" if excerpt(written) != _one_line(written) else "text"
    return robot.phrases(
        f"facts.{key if written.strip() else 'no_text'}", object=thing, text=excerpt(written)
    )


def excerpt(written: str) -> str:
    """As much as can be said at once. It ends with a sentence, unless that would lose too much."""
    whole = _one_line(written)
    if len(whole) <= MAX_TEXT_LENGTH:
        return whole
    ends = [stop.end() for stop in re.finditer(r"[.!?](?= )|[。！？]", whole[:MAX_TEXT_LENGTH])]
    if ends and ends[-1] > MAX_TEXT_LENGTH / 2:
        return whole[: ends[-1]]
    return whole_words(whole, MAX_TEXT_LENGTH - 1) + "…"


def _one_line(written: str) -> str:
    """With no line or quotation mark of its own, it cannot pass for anything but a quotation."""
    return " ".join(written.replace('"', "'").split())


def situation(robot: Robot, person: str, names: Iterable[str] | None = None) -> str:
    """Whether the person is busy, and which of all or the named objects they cannot get at."""
    names = list(robot.scene.objects if names is None else names)
    hidden = [said for name in names if (said := _hidden(robot, person, name))]
    far = [name for name in names if reach(robot, person, name).hindered]
    sentences = [busy(robot, person).text]
    for key, found in (("facts.cannot_see", hidden), ("facts.cannot_reach", far)):
        if found:
            listed = robot.phrases.join(found, "or")
            sentences.append(robot.phrases(key, person=person, objects=listed))
    key = "facts.rest_unhindered" if hidden or far else "facts.unhindered"
    if len(names) > max(len(hidden), len(far)):
        sentences.append(robot.phrases(key, person=person))
    return " ".join(sentences)


def _hidden(robot: Robot, person: str, thing: str) -> str | None:
    scene = robot.scene
    occluder = line_of_sight(scene, scene.persons[person], scene.objects[thing]).hidden_by
    return robot.phrases("facts.hidden", object=thing, occluder=occluder) if occluder else None


def details(
    robot: Robot, name: str, place: str | None = None, *, short: bool = False, whole: bool = False
) -> str:
    """Such as `glass_one (red, empty, held by Ada)`. `short` leaves out the obvious.

    Only `whole` says what a bottle contains if its name does too.
    """
    scene, phrases, thing = robot.scene, robot.phrases, robot.scene.objects[name]
    words = (None if short else thing.kind, thing.color)
    details = [word for word in words if word and word not in name.lower()]
    if thing.aliases:
        details.append(phrases("facts.aliases", names=phrases.join(thing.aliases, "or")))
    if thing.contains and thing.level > 0:
        named = set(name_words(thing.contains)) <= set(name_words(name))
        if whole or thing.traits.open or not named:
            details.append(phrases("facts.contains", contents=thing.contains))
    elif thing.contains or (thing.traits.open and not short):
        details.append(phrases("facts.empty"))
    if thing.held_by:
        details.append(phrases("facts.held", person=thing.held_by))
    elif thing.at[2] > 0 and (support := scene.support_of(thing) or TABLE) != TABLE:
        inside = scene.objects[support].traits.takes == "in"
        details.append(phrases("facts.inside" if inside else "facts.on_top", support=support))
    details += [place] if place else []
    return f"{name} ({', '.join(details)})" if details else name
