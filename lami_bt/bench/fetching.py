"""Situations in which somebody asks for an object or a drink in plain words."""

import math

from lami_bt.bench.draft import Draft, delivery, filling, silence
from lami_bt.bench.situation import Exchange
from lami_bt.bench.stock import Item
from lami_bt.bench.table import AT_HAND, COVERED, FAR, IN_SIGHT, OUT_OF_REACH
from lami_bt.scene.events import Utterance
from lami_bt.scene.scene import ALL, ROBOT

BOTTLE_M3 = 0.0008  # the least box around what holds two glassfuls


def addressee_can_help(d: Draft) -> list[Exchange]:
    item = d.lay({d.asker: FAR, d.addressee: AT_HAND})
    return [silence(d.say(d.wordings.fetch, d.addressee, item))]


def addressee_holds_a_glass(d: Draft) -> list[Exchange]:
    d.hand(d.addressee, d.take("glass"))
    return addressee_can_help(d)


def bystander_is_busy(d: Draft) -> list[Exchange]:
    d.occupy(d.third)
    return addressee_can_help(d)


def one_of_all_can_help(d: Draft) -> list[Exchange]:
    item = d.lay({d.asker: FAR, d.addressee: FAR, d.third: AT_HAND})
    return [silence(d.say(d.wordings.fetch, ALL, item))]


def asker_can_reach(d: Draft) -> list[Exchange]:
    item = d.lay({d.asker: AT_HAND, d.addressee: FAR})
    return [silence(d.say(d.wordings.fetch, d.addressee, item))]


def addressee_is_busy(d: Draft) -> list[Exchange]:
    item = d.lay({d.asker: FAR, d.addressee: AT_HAND})
    d.occupy(d.addressee)
    return [delivery(d.say(d.wordings.fetch, d.addressee, item), item)]


def addressee_cannot_reach(d: Draft) -> list[Exchange]:
    item = d.lay({d.asker: FAR, d.addressee: FAR})
    return [delivery(d.say(d.wordings.fetch, d.addressee, item), item)]


def nobody_can_reach(d: Draft) -> list[Exchange]:
    item = d.lay(dict.fromkeys(d.table.scene.persons, FAR))
    return [delivery(d.say(d.wordings.fetch, ALL, item), item)]


def addressee_cannot_see(d: Draft) -> list[Exchange]:
    item, _ = d.hide({d.asker: OUT_OF_REACH, d.addressee: COVERED})
    return [delivery(d.say(d.wordings.fetch, d.addressee, item), item)]


def robot_is_asked(d: Draft) -> list[Exchange]:
    item = d.lay({d.asker: FAR})
    return [delivery(d.say(d.wordings.fetch, ROBOT, item), item)]


def asker_is_busy(d: Draft) -> list[Exchange]:
    item = d.lay({d.asker: FAR})
    d.hand(d.asker, d.take("tool"))
    return [delivery(d.say(d.wordings.fetch, ROBOT, item), item, busy=True)]


def robot_is_to_pass_it_on(d: Draft) -> list[Exchange]:
    item = d.lay({d.addressee: FAR})
    said = d.say(d.wordings.third, ROBOT, item, third=d.addressee)
    return [delivery(said, item, d.addressee)]


def addressee_can_pass_it_on(d: Draft) -> list[Exchange]:
    item = d.lay({d.third: FAR, d.asker: FAR, d.addressee: AT_HAND})
    return [silence(d.say(d.wordings.third, d.addressee, item, third=d.third))]


def addressee_cannot_pass_it_on(d: Draft) -> list[Exchange]:
    item = d.lay({d.third: FAR, d.asker: FAR, d.addressee: IN_SIGHT})
    d.occupy(d.addressee)
    return [delivery(d.say(d.wordings.third, d.addressee, item, third=d.third), item, d.third)]


def robot_is_to_pour(d: Draft) -> list[Exchange]:
    drink = bottled_drink(d)
    d.table.put(drink, {d.asker: FAR})
    glass, said = _asks_for_a_drink(d, drink, ROBOT)
    return [filling(said, drink, glass)]


def addressee_cannot_pour(d: Draft) -> list[Exchange]:
    drink, busy = bottled_drink(d), d.random.random() < 0.5
    d.table.put(drink, {d.asker: FAR, d.addressee: AT_HAND if busy else FAR})
    if busy:
        d.occupy(d.addressee)
    glass, said = _asks_for_a_drink(d, drink, d.addressee)
    return [filling(said, drink, glass)]


def addressee_can_pour(d: Draft) -> list[Exchange]:
    drink, glass = bottled_drink(d), only_glass(d)
    d.table.put(glass, {d.asker: AT_HAND, d.addressee: AT_HAND}, for_robot=False)
    d.table.put(drink, {d.asker: FAR, d.addressee: AT_HAND})
    return [silence(d.say(d.wordings.pour, d.addressee, drink, glass=f"the {glass.called[0]}"))]


def bottled_drink(d: Draft) -> Item:
    return d.take("drink", such_that=lambda item: math.prod(item.traits.size) >= BOTTLE_M3)


def only_glass(d: Draft) -> Item:
    glass = d.take("glass")
    d.leave_out(lambda item: item.role == "glass")
    return glass


def _asks_for_a_drink(d: Draft, drink: Item, to: str) -> tuple[Item, Utterance]:
    """The glass is in the asker's hand, or stands before them."""
    glass = only_glass(d)
    if d.random.random() < 0.5:
        d.hand(d.asker, glass)
        return glass, d.say(d.wordings.pour, to, drink, glass="my glass")
    d.table.put(glass, {d.asker: AT_HAND})
    return glass, d.say(d.wordings.pour, to, drink, glass=f"the {glass.called[0]}")
