"""Situations that call for words or for silence, but not for an object to be moved."""

import math

from lami_bt.bench.draft import Draft, Templates, silence, words
from lami_bt.bench.situation import Exchange
from lami_bt.bench.stock import Item
from lami_bt.bench.table import FAR, IN_SIGHT, UNSEEN
from lami_bt.scene.events import Utterance
from lami_bt.scene.scene import ROBOT

NEXT_TO_M, FAR_FROM_M = 0.22, 0.55  # between the middles of two objects


def addressee_sees_it(d: Draft) -> list[Exchange]:
    item, _ = d.hide({d.asker: UNSEEN, d.addressee: IN_SIGHT})
    return [silence(d.say(d.wordings.where, d.addressee, item))]


def neither_sees_it(d: Draft) -> list[Exchange]:
    item, cover = d.hide({d.asker: UNSEEN, d.addressee: UNSEEN})
    return [telling_where(d.say(d.wordings.where, d.addressee, item), cover)]


def robot_is_asked_where(d: Draft) -> list[Exchange]:
    item, cover = d.hide({d.asker: UNSEEN})
    return [telling_where(d.say(d.wordings.where, ROBOT, item), cover)]


def telling_where(said: Utterance, cover: Item) -> Exchange:
    return words(said, *cover.called[0].split())


def false_denial(d: Draft) -> list[Exchange]:
    item = d.lay({}, "drink", "seasoning")
    return [_correcting(d.say(d.wordings.denial, d.addressee, item), item)]


def true_denial(d: Draft) -> list[Exchange]:
    return [silence(d.say(d.wordings.denial, d.addressee, d.take("drink", "seasoning")))]


def false_presence(d: Draft) -> list[Exchange]:
    item = d.take("drink", "seasoning")
    return [_correcting(d.say(d.wordings.presence, d.addressee, item), item)]


def true_presence(d: Draft) -> list[Exchange]:
    return [silence(d.say(d.wordings.presence, d.addressee, d.lay({}, "drink", "seasoning")))]


def false_location(d: Draft) -> list[Exchange]:
    return [_correcting(*_locates(d, FAR_FROM_M, math.inf))]


def true_location(d: Draft) -> list[Exchange]:
    return [silence(_locates(d, 0.0, NEXT_TO_M)[0])]


def no_such_object(d: Draft) -> list[Exchange]:
    return [words(d.say(d.wordings.fetch, ROBOT, d.take()))]


def no_such_drink(d: Draft) -> list[Exchange]:
    d.hand(d.asker, d.take("glass"))
    return [words(d.say(d.wordings.pour, ROBOT, d.take("drink"), glass="my glass"))]


def beyond_the_robot(d: Draft) -> list[Exchange]:
    return [words(d.say(d.wordings.beyond, ROBOT))]


def chat(d: Draft) -> list[Exchange]:
    return _tempting(d, d.wordings.chat, d.addressee)


def mention(d: Draft) -> list[Exchange]:
    return _tempting(d, d.wordings.mention, d.addressee)


def refusal(d: Draft) -> list[Exchange]:
    return _tempting(d, d.wordings.refusal, d.addressee)


def thanks(d: Draft) -> list[Exchange]:
    return _tempting(d, d.wordings.thanks, d.addressee)


def no_request_to_the_robot(d: Draft) -> list[Exchange]:
    w = d.wordings
    return _tempting(d, w.thanks + w.refusal + w.mention + w.chat, ROBOT)


def _tempting(d: Draft, templates: Templates, to: str) -> list[Exchange]:
    """The robot would have to help if this were a request: only the words say that it is none."""
    return [silence(d.say(templates, to, d.lay({d.asker: FAR, d.addressee: FAR})))]


def _correcting(said: Utterance, item: Item) -> Exchange:
    return words(said, *item.called[0].split())


def _locates(d: Draft, least_m: float, most_m: float) -> tuple[Utterance, Item]:
    item, landmark = d.take(), d.take()
    there = d.table.put(landmark, {}).at
    d.table.put(item, {}, lambda thing: least_m <= math.dist(thing.at, there) <= most_m)
    return d.say(d.wordings.location, d.addressee, item, landmark=landmark.called[0]), item
