"""Situations that need more than one sentence, or more than the sentence says."""

from dataclasses import replace

from lami_bt.bench.draft import Draft, delivery, filling, silence, words
from lami_bt.bench.fetching import bottled_drink
from lami_bt.bench.situation import Exchange
from lami_bt.bench.stock import COLA, COLA_ZERO, Item, Role
from lami_bt.bench.table import FAR, Placement
from lami_bt.bench.talking import telling_where
from lami_bt.scene.scene import ROBOT


def two_bottles(d: Draft) -> list[Exchange]:
    return _which(d, bottled_drink(d), bottled_drink(d))


def two_glasses(d: Draft) -> list[Exchange]:
    return _which(d, d.take("glass"), d.take("glass"))


def thirst(d: Draft) -> list[Exchange]:
    """With a glass in their hand, the asker is served by a pour as well as by the bottle."""
    drink, glass = bottled_drink(d), d.take("glass")
    d.table.put(drink, {d.asker: FAR})
    d.leave_out(lambda item: item.contains or item.role == "glass")
    said = d.say(d.wordings.thirsty, ROBOT, drink)
    exchange = delivery(said, drink)
    if d.random.random() < 0.5:
        d.hand(d.asker, glass)
        poured = filling(said, drink, glass)
        exchange = replace(poured, right=poured.right + exchange.right)
    return [_or_offered(d, exchange)]


def hunger(d: Draft) -> list[Exchange]:
    food = _the_only(d, "food")
    return [_or_offered(d, delivery(d.say(d.wordings.hungry, ROBOT, food), food))]


def bland_food(d: Draft) -> list[Exchange]:
    d.leave_out(lambda item: item.role == "other" and item.traits.round)  # as a seasoning is
    spice = _the_only(d, "seasoning")
    return [_or_offered(d, delivery(d.say(d.wordings.lacking, ROBOT, spice), spice))]


def without_sugar(d: Draft) -> list[Exchange]:
    d.leave_out(lambda item: item.role == "drink")
    d.table.put(COLA, {d.asker: FAR})
    d.table.put(COLA_ZERO, {d.addressee: FAR})
    second = d.say(d.wordings.sugar_free, ROBOT, speaker=d.addressee)
    return [
        delivery(d.say(d.wordings.fetch, ROBOT, COLA), COLA),
        _or_offered(d, delivery(second, COLA_ZERO)),
    ]


def another_object(d: Draft) -> list[Exchange]:
    first, second = d.lay({d.asker: FAR}), d.lay({d.asker: FAR})
    return [
        delivery(d.say(d.wordings.fetch, ROBOT, first), first),
        delivery(d.say(d.wordings.also, ROBOT, second), second),
    ]


def pronoun(d: Draft) -> list[Exchange]:
    item, cover = d.hide({d.asker: Placement(reaches=False, sees=False)})
    return [
        telling_where(d.say(d.wordings.where, ROBOT, item), cover),
        delivery(d.say(d.wordings.pronoun, ROBOT), item),
    ]


def same_drink(d: Draft) -> list[Exchange]:
    drink, first, second = bottled_drink(d), d.take("glass"), d.take("glass")
    d.table.put(drink, {d.asker: FAR, d.addressee: FAR})
    d.hand(d.asker, first)
    d.hand(d.addressee, second)
    return [
        filling(d.say(d.wordings.pour, ROBOT, drink, glass="my glass"), drink, first),
        filling(d.say(d.wordings.same, ROBOT, speaker=d.addressee), drink, second),
    ]


def taken_back(d: Draft) -> list[Exchange]:
    item = d.lay({d.asker: FAR, d.addressee: FAR})
    request = d.say(d.wordings.fetch, d.addressee, item)
    return [silence(request, d.say(d.wordings.withdrawal, d.addressee))]


def _which(d: Draft, meant: Item, other: Item) -> list[Exchange]:
    d.leave_out(lambda item: item.kind == meant.kind)
    for item in d.random.sample([meant, other], 2):
        d.table.put(item, {d.asker: FAR})
    return [
        replace(words(d.say(d.wordings.fetch, ROBOT, thing=meant.kind)), asks_back=True),
        delivery(d.say(d.wordings.answer, ROBOT, meant), meant),
    ]


def _the_only(d: Draft, role: Role) -> Item:
    item = d.lay({d.asker: FAR}, role)
    d.leave_out(lambda other: other.role == role)
    return item


def _or_offered(d: Draft, exchange: Exchange) -> Exchange:
    return replace(
        exchange, consent=d.say(d.wordings.consent, ROBOT, speaker=exchange.said[0].speaker)
    )
