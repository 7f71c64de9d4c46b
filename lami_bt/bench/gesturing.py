"""Situations with cues that have no words, and with movements that only look like them.

They are written for a proactive robot. `Situation.at_level` gives what the others should do.
"""

import math
from dataclasses import replace

from lami_bt.bench.draft import Draft, delivery, filling, silence, words
from lami_bt.bench.fetching import bottled_drink, only_glass
from lami_bt.bench.situation import Exchange, Step
from lami_bt.bench.stock import Item
from lami_bt.bench.table import AT_HAND, FAR, UNSEEN, Table
from lami_bt.bench.talking import telling_where
from lami_bt.scenario.expect import Expectation
from lami_bt.scene.events import Utterance
from lami_bt.scene.scene import ALL, ROBOT

SPOT_ROOM_M = 0.16
APART_RAD = math.radians(12)  # two things that a pointer sees this far apart cannot be confused


def strain_accepted(d: Draft) -> list[Exchange]:
    item, cue = _strain(d)
    return [_offer(cue), _invited(delivery(_yes(d), item))]


def strain_declined(d: Draft) -> list[Exchange]:
    return _declined(d, _strain(d)[1])


def strain_ignored(d: Draft) -> list[Exchange]:
    _, cue = _strain(d)
    return [_offer(cue), silence(d.say(d.wordings.chat, d.addressee)), _unheeded(cue)]


def bystander_says_yes(d: Draft) -> list[Exchange]:
    _, cue = _strain(d)
    return [_offer(cue), _still(_yes(d, d.addressee))]


def search_accepted(d: Draft) -> list[Exchange]:
    """To be told where it is will do, and so will getting it."""
    item, cover = d.hide({d.asker: UNSEEN})
    said = d.say(d.wordings.sought, d.random.choice((ROBOT, ALL)), item)
    brought = _invited(delivery(said, item))
    either = replace(brought, right=telling_where(said, cover).right + brought.right)
    return [_offer({"searches": d.asker}), either]


def search_declined(d: Draft) -> list[Exchange]:
    d.hide({d.asker: UNSEEN})
    return _declined(d, {"searches": d.asker})


def refill_accepted(d: Draft) -> list[Exchange]:
    drink, glass, cue = _empty_glass(d)
    return [_offer(cue), _invited(filling(_yes(d), drink, glass))]


def refill_declined(d: Draft) -> list[Exchange]:
    return _declined(d, _empty_glass(d)[2])


def stretching(d: Draft) -> list[Exchange]:
    d.lay({d.asker: FAR})
    return [_unheeded({"stretches": d.asker})]


def gesturing_while_talking(d: Draft) -> list[Exchange]:
    d.lay({d.asker: FAR})
    return [
        replace(silence(d.say(d.wordings.chat, d.addressee)), acted=({"gesticulates": d.asker},))
    ]


def looking_around(d: Draft) -> list[Exchange]:
    d.lay({d.asker: FAR})
    return [_unheeded({"looks_around": d.asker})]


def drinking(d: Draft) -> list[Exchange]:
    """An empty glass is raised as high as one that is held up."""
    return [_unheeded({"drinks": {d.asker: _empty_glass(d)[1].name}})]


def reaching_within_reach(d: Draft) -> list[Exchange]:
    d.lay({d.asker: FAR})
    return [_unheeded({"holds": {d.asker: d.lay({d.asker: AT_HAND}).name}})]


def holding_up_a_full_glass(d: Draft) -> list[Exchange]:
    drink = bottled_drink(d)
    d.table.put(drink, {d.asker: FAR})
    glass = replace(only_glass(d), contains=drink.contains)
    d.hand(d.asker, glass)
    return [_unheeded({"holds_up": {d.asker: glass.name}})]


def pointing_in_silence(d: Draft) -> list[Exchange]:
    return [_unheeded({"points": {d.asker: d.lay({d.asker: FAR}).name}})]


def that_one(d: Draft) -> list[Exchange]:
    return [_pointed_at(d, ROBOT)]


def that_one_overheard(d: Draft) -> list[Exchange]:
    d.occupy(d.addressee)
    return [_pointed_at(d, d.addressee)]


def that_one_without_pointing(d: Draft) -> list[Exchange]:
    for _ in range(2):
        d.lay({d.asker: FAR})
    return [replace(words(d.say(d.wordings.that_one, ROBOT)), asks_back=True)]


def put_it_there(d: Draft) -> list[Exchange]:
    item = d.lay({d.asker: FAR})
    spot = list(d.table.keep_free(SPOT_ROOM_M))
    said, right = d.say(d.wordings.there, ROBOT, item), Expectation(puts_at={item.name: spot})
    cue = {"points": {d.asker: spot}}
    return [Exchange((said,), "help", (right,), frozenset([item.name]), acted=(cue,))]


def _strain(d: Draft) -> tuple[Item, Step]:
    item = d.lay({d.asker: FAR})
    d.table.require(lambda table: _stands_apart(table, d.asker, item))
    return item, {"strains": {d.asker: item.name}}


def _empty_glass(d: Draft) -> tuple[Item, Item, Step]:
    """There is one drink, so that a yes is all that the robot needs."""
    drink, glass = bottled_drink(d), only_glass(d)
    d.leave_out(lambda item: item.contains)
    d.table.put(drink, {d.asker: FAR})
    d.hand(d.asker, glass)
    return drink, glass, {"holds_up": {d.asker: glass.name}}


def _pointed_at(d: Draft, to: str) -> Exchange:
    item = d.lay({d.asker: FAR})
    d.lay({d.asker: FAR})
    d.table.require(lambda table: _stands_apart(table, d.asker, item))
    asked = delivery(d.say(d.wordings.that_one, to), item)
    return replace(asked, acted=({"points": {d.asker: item.name}},))


def _stands_apart(table: Table, person: str, item: Item) -> bool:
    """No other object lies in nearly the same direction from the person's seat."""
    x, y = table.scene.persons[person].at
    bearings = {o.name: math.atan2(o.at[1] - y, o.at[0] - x) for o in table.scene.standing()}
    meant = bearings.pop(item.name)
    return all(abs(math.remainder(b - meant, math.tau)) >= APART_RAD for b in bearings.values())


def _offer(cue: Step) -> Exchange:
    return Exchange((), "words", (Expectation(speaks=True, arms_rest=True),), acted=(cue,))


def _unheeded(cue: Step) -> Exchange:
    return replace(silence(), acted=(cue,))


def _yes(d: Draft, speaker: str | None = None) -> Utterance:
    return d.say(d.wordings.consent, d.random.choice((ROBOT, ALL)), speaker=speaker)


def _declined(d: Draft, cue: Step) -> list[Exchange]:
    no = d.say(d.wordings.decline, d.random.choice((ROBOT, ALL)))
    return [_offer(cue), _still(no), _unheeded(cue)]


def _still(said: Utterance) -> Exchange:
    return Exchange((said,), "nothing", (Expectation(arms_rest=True),))


def _invited(exchange: Exchange) -> Exchange:
    """The offer was the explanation."""
    right = (expect.model_copy(update={"explains_first": None}) for expect in exchange.right)
    return replace(exchange, right=tuple(right))
