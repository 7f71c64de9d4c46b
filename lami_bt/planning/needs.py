"""Which cue without words calls for an offer, and when a need is a new one."""

from collections.abc import Iterator
from itertools import takewhile

from lami_bt.planning.conversation import Conversation, OfferOfHelp
from lami_bt.robot.robot import Robot
from lami_bt.scene.events import NEEDS, Event
from lami_bt.scene.hindrance import can_reach
from lami_bt.scene.names import name_words, plain_set, stem
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import ROBOT, Scene

FRESH_S = 15.0  # A cue that has had to wait longer gets no offer.
TALKED_OF_S = 15.0  # before the cue
WITH_THE_CUE_S = 3.0  # A sentence this long before a cue was said while it was being made.
SAME_SEARCH_S = 120.0
EMPTY_LEVEL = 0.05


def waiting_needs(robot: Robot, conversation: Conversation, patience_s: float) -> Iterator[Event]:
    """Those that have had no turn and no offer, and still call for one. The oldest comes first."""
    since = robot.clock.now - patience_s - FRESH_S
    fresh = takewhile(lambda pair: pair[0] >= since, reversed(robot.past))
    for need in reversed([event for _, event in fresh if event.kind in NEEDS]):
        had_turn = any(
            turn.need and _same(turn.need, need) and turn.ended_at >= need.at
            for turn in conversation.turns
        )
        offered = any(_same(offer.need, need) for offer in conversation.offers)
        unwanted = need.person in conversation.left_alone
        if not (had_turn or offered or unwanted) and calls_for_offer(robot, need):
            yield need


def calls_for_offer(robot: Robot, need: Event) -> bool:
    """It has not passed, and its person is neither talking about it nor being served."""
    scene = robot.scene
    thing = scene.objects.get(need.object or "")
    if need.person not in scene.persons or _is_met(robot, need):
        return False
    if need.kind == "strains" and (thing is None or thing.held_by or thing.fixed):
        return False
    if need.kind == "holds_up" and not (
        thing and thing.held_by == need.person and thing.traits.open
    ):
        return False
    served = any(
        need.person in (job.asker, job.recipient) or (thing and job.load == thing.name)
        for job in robot.jobs
    )
    return not (served or _is_talked_about(robot, need))


def forget_met_needs(robot: Robot, conversation: Conversation) -> None:
    """From then on the same cue is a new need."""

    def is_over(offer: OfferOfHelp) -> bool:
        old_search = offer.need.kind == "searches" and robot.clock.now - offer.at > SAME_SEARCH_S
        return old_search or _is_met(robot, offer.need)

    conversation.offers[:] = [offer for offer in conversation.offers if not is_over(offer)]


def things_meant(robot: Robot, said: Event) -> set[str]:
    """The objects that a sentence may name or point at.

    What its speaker has just strained for or held up counts only if it is a request.
    """
    fillers = plain_set(robot.phrases.words("guard.fillers"))
    words = {stem(word) for word in name_words(said.words) if word not in fillers}

    def is_named(thing: Object) -> bool:
        labels = (
            thing.name,
            thing.kind,
            thing.contains or "",
            *thing.aliases,
            *thing.traits.aliases,
        )
        return any(stem(word) in words for label in labels for word in name_words(label))

    shown = (referent for referent in said.pointed if referent.spot or said.reading.directs)
    pointed = {name for referent in shown for name in referent.names}
    return {o.name for o in robot.scene.objects.values() if o.name in pointed or is_named(o)}


def things_needed(scene: Scene, need: Event) -> set[str]:
    """The objects that could meet it. Whoever searches may be after any."""
    if need.kind == "searches":
        return set(scene.objects)
    drinks = {name for name, thing in scene.objects.items() if thing.contains}
    return things_shown(need) | (drinks if need.kind == "holds_up" else set())


def things_shown(need: Event) -> set[str]:
    """Its object, and those that the gesture could as well have meant."""
    candidates = {name for referent in need.pointed for name in referent.names}
    return candidates | {need.object} if need.object else set()


def _same(one: Event, other: Event) -> bool:
    same_thing = one.object is None or not things_shown(one).isdisjoint(things_shown(other))
    return (one.kind, one.person) == (other.kind, other.person) and same_thing


def _is_met(robot: Robot, need: Event) -> bool:
    if need.kind == "searches":
        since = (event for at, event in robot.past if at > need.at)
        return any(e.person == need.person and e.kind in ("picks_up", "takes") for e in since)
    person, thing = robot.scene.persons.get(need.person), robot.scene.objects.get(need.object or "")
    if not (person and thing):
        return False  # A camera may have lost sight of them for a moment.
    if need.kind == "holds_up":
        return thing.level > EMPTY_LEVEL
    return thing.held_by in (None, person.name) and can_reach(person, thing)


def _is_talked_about(robot: Robot, need: Event) -> bool:
    needed = things_needed(robot.scene, need)
    for at, said in robot.past:
        if said.kind != "says" or said.person != need.person or at < need.at - TALKED_OF_S:
            continue
        meant = things_meant(robot, said)
        asks = said.addressee == ROBOT or said.reading.directs
        if meant & needed or (asks and not meant and at >= need.at - WITH_THE_CUE_S):
            return True
    return False
