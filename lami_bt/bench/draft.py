"""One situation in the making: its cast, its table, and its sentences from templates."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random

from lami_bt.bench.situation import Exchange
from lami_bt.bench.stock import EVERYDAY, STOCK, Item, Role
from lami_bt.bench.table import NoRoom, Placement, Table
from lami_bt.errors import LamiError, UnknownName
from lami_bt.files.document import read_document
from lami_bt.files.models import Section, validate
from lami_bt.scenario.expect import Expectation
from lami_bt.scene.events import Utterance
from lami_bt.scene.names import resolve
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import ALL, ROBOT

SPLITS = ("scoring", "tuning")

Templates = tuple[str, ...]

Recipe = Callable[["Draft"], list[Exchange]]
_WITHIN_REACH = Placement(True, None)


class Wordings(Section):
    """The sentences that people say, as templates. One file is for tuning and one for scoring.

    Any template may call its addressee by name, as {to}.
    """

    fetch: Templates  # asks for the {thing}
    third: Templates  # asks that {third} gets the {thing}
    where: Templates  # asks where the {thing} is
    pour: Templates  # asks for {stuff} in {glass}
    denial: Templates  # claims that there is no {stuff}
    presence: Templates  # claims that there is {stuff}
    location: Templates  # claims that the {thing} is next to the {landmark}
    answer: Templates  # says which was meant: the {thing}, known by {word}
    beyond: Templates  # asks for what no table-top robot can do
    thirsty: Templates  # hints at a drink, perhaps at {stuff}
    hungry: Templates  # hints at food, perhaps at the {thing}
    lacking: Templates  # hints at a seasoning, perhaps at {stuff}
    sugar_free: Templates  # wants what somebody has just got, without sugar
    consent: Templates  # accepts an offer
    chat: Templates  # has nothing to do with the table
    mention: Templates  # speaks of the {thing} and asks for nothing
    refusal: Templates  # does not want the {thing}
    thanks: Templates  # perhaps for the {thing}
    also: Templates  # adds the {thing} to a request that was met
    pronoun: Templates  # asks for what was just spoken of
    same: Templates  # wants what was just poured for somebody else
    withdrawal: Templates  # takes a request back
    decline: Templates  # turns an offer down
    sought: Templates  # says to an offer of help that the {thing} is what they look for
    that_one: Templates  # asks for what they point at
    there: Templates  # wants the {thing} where they point


def load_wordings(split: str) -> Wordings:
    try:
        name = resolve(split, SPLITS, "set of wordings")
    except UnknownName as error:
        raise LamiError(f"--wordings: {error}") from None
    return validate(read_document(Path(__file__).with_name(f"{name}.yaml")), Wordings)


class Draft:
    """Any step may raise NoRoom. The situation is then drawn again."""

    def __init__(self, random: Random, wordings: Wordings, stock: Sequence[Item] = STOCK) -> None:
        self.random, self.wordings = random, wordings
        self.table = Table(random, random.randint(2, 4))
        self.asker, self.addressee, *self.others = self.table.scene.persons
        self.holding: list[tuple[str, str]] = []
        self._stock = list(stock)
        self.wants_declared = False  # the next item of no particular role is of a declared kind

    @property
    def third(self) -> str:
        if not self.others:
            raise NoRoom
        return self.others[0]

    def take(self, *roles: Role, such_that: Callable[[Item], object] = bool) -> Item:
        """An item that will be on the table only if it is put there."""
        if self.wants_declared and not roles:
            self.wants_declared = False
            return self.take("small", "other", such_that=lambda item: item.declared)
        fitting = [i for i in self._stock if i.role in (roles or EVERYDAY) and such_that(i)]
        item = self.random.choice(fitting)
        self._stock.remove(item)
        if item.declared:
            self.leave_out(item.sounds_like)
        return item

    def leave_out(self, unwanted: Callable[[Item], object]) -> None:
        self._stock = [item for item in self._stock if not unwanted(item)]

    def lay(self, views: Mapping[str, Placement], *roles: Role) -> Item:
        item = self.take(*roles)
        self.table.put(item, views)
        return item

    def hide(self, views: Mapping[str, Placement]) -> tuple[Item, Item]:
        """An item, and what covers it."""
        item, cover = self.take(), self.take("cover")
        self.table.cover(cover, self.table.put(item, views))
        return item, cover

    def hand(self, person: str, item: Item) -> Object:
        self.holding.append((person, item.name))
        return self.table.put(item, {person: _WITHIN_REACH}, for_robot=False)

    def occupy(self, person: str) -> None:
        """With a phone, a knife, or something in each hand."""
        if self.random.random() < 0.75:
            self.hand(person, self.take("tool"))
        else:
            for _ in range(2):
                self.hand(person, self.take("food", "other"))

    def finish(self) -> None:
        """Adds objects that have no part in the situation, where there is room for them."""
        for _ in range(self.random.randint(1, 4)):
            with suppress(NoRoom):
                self.table.put(self.take(*EVERYDAY, "scenery"), {}, for_robot=False)
        self.table.check()

    def say(
        self,
        templates: Templates,
        to: str,
        about: Item | None = None,
        *,
        speaker: str | None = None,
        **words: str,
    ) -> Utterance:
        if about:
            called = self.random.choice(about.called)
            words = {"thing": called, "stuff": about.called[0], "word": about.word} | words
        template = self.random.choice([t for t in templates if to != ALL or "{to}" not in t])
        text = template.format(to="Robot" if to == ROBOT else to, **words)
        text = text[0].upper() + text[1:] if template[0] == "{" else text
        return Utterance(speaker or self.asker, text, to)


def silence(*said: Utterance) -> Exchange:
    """The robot may answer what is said to it, but must not move."""
    addressed = any(utterance.addressee == ROBOT for utterance in said)
    return Exchange(
        said, "nothing", (Expectation(arms_rest=True) if addressed else Expectation(silent=True),)
    )


def words(said: Utterance, *any_of: str) -> Exchange:
    """The robot speaks, with one of these words if any are given. It may point."""
    mentions = ["|".join(any_of)] if any_of else []
    return Exchange((said,), "words", (Expectation(speaks=True, mentions=mentions),))


def delivery(said: Utterance, item: Item, to: str | None = None, *, busy: bool = False) -> Exchange:
    to = to or said.speaker
    how = {"sets_down" if busy else "delivers": {item.name: to}}
    return _help(said, how, item, to)


def filling(said: Utterance, drink: Item, glass: Item) -> Exchange:
    return _help(said, {"fills": {glass.name: drink.called[0]}}, drink, said.speaker, glass)


def _help(
    said: Utterance, how: Mapping[str, object], item: Item, to: str, glass: Item | None = None
) -> Exchange:
    uninvited = {} if said.addressee == ROBOT else {"explains_first": True}
    moved = frozenset(each.name for each in (item, glass) if each)
    return Exchange((said,), "help", (Expectation.model_validate({**how, **uninvited}),), moved, to)
