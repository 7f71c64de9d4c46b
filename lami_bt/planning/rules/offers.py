"""What the robot offers to someone who strains, searches or holds up a glass, and says nothing."""

from lami_bt.planning.rules.case import ASKING, Case, Decision
from lami_bt.planning.rules.grounding import has_liquid
from lami_bt.planning.rules.intent import Description, Intent
from lami_bt.planning.rules.memory import Gap, Question
from lami_bt.planning.rules.places import whereabouts
from lami_bt.scene.events import Event
from lami_bt.scene.hindrance import sight
from lami_bt.scene.objects import Object


def offer_help(case: Case, need: Event) -> Decision:
    """A question, whose answer carries the request out. `case` is that of the person in need."""
    scene, thing = case.scene, case.scene.objects.get(need.object or "")
    person = scene.persons.get(need.person)
    brings = "hand_over" in case.roles or "set_down" in case.roles
    if person and need.kind == "searches":
        hidden = [o for o in scene.standing() if not (o.fixed or sight(scene, person, o).visible)]
        if len(hidden) != 1 or not brings:
            return _offer(case, Intent("where"), "sought", [], "search")
        place = whereabouts(case.phrases, scene, hidden[0], [person.name])
        name = case.called(hidden[0])
        return _offer(case, Intent("bring"), "thing", hidden, "hidden", thing=name, place=place)
    if person and thing and need.kind == "strains" and brings:
        meant = {name for gesture in need.pointed for name in gesture.names} - {thing.name}
        things = [thing, *(o for o in scene.standing() if o.name in meant and not o.fixed)]
        listed = case.listed(things, "or")
        return _offer(case, Intent("bring"), "thing", things, "reach", things=listed)
    drinks = _drinks(case) if "pour" in case.roles else []
    if person and thing and need.kind == "holds_up" and thing.traits.open and drinks:
        pour = Intent("pour", target=Description(names=(thing.name,)))
        liquids = case.phrases.join([str(drink.contains) for drink in drinks], "or")
        return _offer(case, pour, "thing", drinks, "pour", liquids=liquids)
    return case.silence("no_request")


def ask_what_is_sought(case: Case) -> Decision:
    return _offer(case, Intent("where"), "sought", [], "sought")


def _drinks(case: Case) -> list[Object]:
    """One vessel of each."""
    drinks = {
        thing.contains: thing
        for thing in case.scene.standing()
        if has_liquid(thing)
        and not (thing.traits.open or thing.fixed)
        and not case.lexicon.has("not_drinkable", str(thing.contains).split())
    }
    return list(drinks.values())


def _offer(
    case: Case, intent: Intent, gap: Gap, options: list[Object], key: str, **values: str
) -> Decision:
    names = case.memory.topic = tuple(thing.name for thing in options)
    case.memory.ask(Question(case.meaning(intent).request, gap, names, aside=True))
    return case.say(case.phrase(f"offer.{key}", **values), case.phrase("why.offered"), ASKING)
